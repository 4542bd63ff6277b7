"""Damaged files, newer files, and disks that cannot be written."""

import os
import queue
import random
import shutil
import sqlite3
import sys
import threading
from contextlib import closing, suppress
from pathlib import PureWindowsPath

import pytest

from fortyfold import DRAW, Game
from fortyfold.app import Session
from fortyfold.errors import SaveError
from fortyfold.storage import connections, schema
from fortyfold.storage import store as store_module
from tests.core.storage.helpers import (
    QUICK,
    essence,
    full_disk,
    go_home,
    play_on,
    played,
    public_folder,
    quick,
    read_only,
    tamper,
)
from tests.support import BUNDLED, variant_of

PAGE = 4096


@pytest.fixture
def file(home, store):
    """A closed database of 60 wins."""
    for deal in range(60):
        store.save(quick(deal))
    store.close()
    return home / "games.sqlite"


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda raw: raw[:1],
        lambda raw: raw[:50],
        lambda raw: raw[:5000],
        lambda _: b"junk" * 999,
    ],
    ids=["empty", "one byte", "half a header", "truncated", "not a database"],
)
def test_a_damaged_file_is_kept_and_play_is_saved_again(home, file, open_store, damage):
    file.write_bytes(damaged := damage(file.read_bytes()))
    (home / "games.damaged-1.sqlite").write_text("an earlier one")
    store = open_store()
    [notice] = store.take_notices()
    assert "games.damaged-2.sqlite" in notice
    assert (home / "games.damaged-2.sqlite").read_bytes() == damaged
    store.save(game := played())
    assert essence(open_store().resume("bundled:forty-thieves", BUNDLED)) == essence(game)
    assert (store.unsaved, store.take_notices()) == (None, [])


def test_a_missing_table_is_damage(home, file, open_store):
    tamper(home, "DROP TABLE plays")
    store = open_store()
    assert "damaged" in store.take_notices()[0]
    assert store.statistics(QUICK).won == 60


def test_games_are_rescued_from_a_file_cut_short(file, open_store):
    file.write_bytes(file.read_bytes()[:-PAGE])
    store = open_store()
    assert "rescued" in store.take_notices()[-1]
    assert store.statistics(QUICK).won > 30
    assert store.open(1, BUNDLED).won


def test_damage_anywhere_never_stops_saving(tmp_path, file, open_store):
    chance, raw = random.Random(2), file.read_bytes()
    for page in range(len(raw) // PAGE):
        start, size = page * PAGE + chance.choice([0, chance.randrange(PAGE - 200)]), 200
        folder = tmp_path / str(page)
        folder.mkdir()
        (folder / file.name).write_bytes(raw[:start] + chance.randbytes(size) + raw[start + size :])
        store = open_store(folder)
        store.save(game := played())
        store.statistics(QUICK), store.unfinished(), store.result(game)
        for record in store.past(QUICK, 2):
            with suppress(SaveError):
                store.open(record.id, BUNDLED)
        store.save(play_on(game))
        assert essence(store.resume("bundled:forty-thieves", BUNDLED)) == essence(game)
        assert store.unsaved is None


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets no open file be deleted")
def test_a_file_deleted_in_mid_game_is_written_again(home, store, open_store):
    store.save(game := played())
    (home / "games.sqlite").unlink()
    store.save(game)
    store.close()
    assert essence(open_store().resume("bundled:forty-thieves", BUNDLED)) == essence(game)


def upgrade_to_a_newer_format(home):
    tamper(home, "CREATE TABLE trophies (done)")
    tamper(home, f"PRAGMA user_version = {schema.FORMAT + 1}")


@pytest.mark.parametrize(("byte", "bit"), [(62, 0), (63, 0), (63, 2), (18, 2)])
def test_a_flipped_version_number_does_not_lock_the_player_out(file, open_store, byte, bit):
    raw = bytearray(file.read_bytes())
    raw[byte] ^= 1 << bit
    file.write_bytes(raw)
    store = open_store()
    store.save(quick(60))
    assert (store.statistics(QUICK).won, store.unsaved) == (61, None)
    assert "60 saved games were rescued." in store.take_notices()


def test_a_newer_file_is_left_untouched(home, file, open_store):
    upgrade_to_a_newer_format(home)
    before = file.read_bytes()
    store = open_store()
    store.save(played())
    assert (store.statistics(QUICK).played, store.last_record()) == (0, None)
    store.close()
    assert store.take_notices() == [store.unsaved]
    assert "newer release" in store.unsaved
    assert file.read_bytes() == before


def test_a_file_upgraded_in_mid_game_is_written_no_more(home, store):
    store.save(game := played())
    upgrade_to_a_newer_format(home)
    store.save(play_on(game))
    assert "newer release" in store.unsaved
    assert tamper(home, "SELECT moves FROM games") == [(5,)]


def test_play_goes_on_with_a_full_disk_and_is_caught_up(store, open_store):
    store.save(first := quick(1, moves=1))
    with full_disk():
        store.save(go_home(first, 3))
        for game in (quick(2), third := quick(3, moves=1), quick(4, moves=1), third, played()):
            store.save(game)
        unsaved, resumed = store.unsaved, store.resume("quick", BUNDLED)
    assert "not being saved" in unsaved
    assert resumed is third
    store.save(game)
    later = open_store()
    assert store.unsaved is None
    assert [(each.deal, each.won) for each in later.past(QUICK)] == [(3, False), (2, True), (1, True)]
    assert essence(later.resume("bundled:forty-thieves", BUNDLED)) == essence(game)


def test_a_first_start_on_a_full_disk_leaves_nothing_damaged(open_store):
    with full_disk():
        store = open_store()
        store.save(game := played())
    assert "not being saved" in store.take_notices()[0]
    store.close()
    later = open_store()
    assert essence(later.resume("bundled:forty-thieves", BUNDLED)) == essence(game)
    assert store.take_notices() + later.take_notices() == []


def test_a_read_only_folder_still_gives_its_saves(open_store):
    with public_folder() as folder:
        with closing(open_store(folder)) as store:
            store.save(game := played())
        with read_only(folder):
            store = open_store(folder)
            resumed = store.resume("bundled:forty-thieves", BUNDLED)
            assert essence(resumed) == essence(game)
            store.save(play_on(resumed))
            assert "not being saved" in store.unsaved
        store.close()
        assert essence(store.resume("bundled:forty-thieves", BUNDLED)) == essence(resumed)
        assert len(store.past(game.variant)) == 1


@pytest.mark.parametrize("trouble", [read_only, lambda _: full_disk()], ids=["read-only", "full"])
def test_the_last_moves_before_a_crash_are_read_from_a_disk_that_refuses_writes(
    home, store, open_store, trouble
):
    store.save(game := played())
    with public_folder() as folder:
        shutil.copytree(home, folder, dirs_exist_ok=True)  # as a crash leaves it: the moves are in the log
        with trouble(folder):
            resumed = open_store(folder).resume("bundled:forty-thieves", BUNDLED)
    assert essence(resumed) == essence(game)


def test_a_home_that_cannot_be_made(tmp_path, open_store):
    (tmp_path / "file").touch()
    store = open_store(tmp_path / "file" / "home")
    store.save(played())
    assert "not being saved" in store.unsaved


@pytest.fixture
def other_program(home, store):
    """It holds the lock until it is closed."""
    with closing(sqlite3.connect(home / "games.sqlite", check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield other


@pytest.fixture
def flushed(monkeypatch):
    """Each file that is forced onto the disk is put here, with the thread that waited for that."""
    calls, fsync = queue.Queue(), os.fsync

    def noting(descriptor):
        fsync(descriptor)
        calls.put((os.fstat(descriptor).st_ino, threading.current_thread()))

    monkeypatch.setattr(os, "fsync", noting)
    return calls


def next_flush(flushed, home):
    """Wait for the log of this home to be flushed, and return the thread that did it."""
    while (call := flushed.get(timeout=60))[0] != (home / "games.sqlite-wal").stat().st_ino:
        pass
    return call[1]


def test_a_move_is_flushed_soon_by_another_thread_and_on_a_pause_at_once(home, flushed):
    assert store_module.FLUSH_SECONDS < 1
    with Session.open("golf", 9) as session:
        assert next_flush(flushed, home) is not threading.current_thread()
        session.play("draw")
        assert next_flush(flushed, home) is not threading.current_thread()
        session.pause()
        assert next_flush(flushed, home) is threading.current_thread()


def test_a_long_log_is_emptied_between_moves(home, store, flushed):
    game = Game(variant_of("unlimited"), 1)
    while (home / "games.sqlite-wal").stat().st_size < 2.5 * 2**20 and game.cursor < 200:
        game.play(DRAW)
        store.save(game)
    store.save(play_on(game))
    while (home / "games.sqlite-wal").stat().st_size > 2 * 2**20:
        next_flush(flushed, home)
    assert essence(store.resume(game.variant.rules.address, BUNDLED)) == essence(game)


def test_moves_made_under_another_programs_lock_are_written_when_it_lets_go(
    home, store, other_program, flushed
):
    store.save(played())
    assert "Another program" in store.unsaved
    other_program.close()
    while store.unsaved:
        next_flush(flushed, home)
    assert tamper(home, "SELECT moves FROM games") == [(5,)]


def test_closing_waits_for_the_lock(home, store, other_program, monkeypatch):
    monkeypatch.setattr(connections, "BUSY_SECONDS", 0.01)
    store.save(played())
    threading.Timer(0.2, other_program.close).start()
    store.close()
    assert tamper(home, "SELECT moves FROM games") == [(5,)]


@pytest.mark.parametrize("room", [70_000, 100_000, 200_000])
def test_saving_does_not_stop_and_start_by_turns_on_a_disk_that_is_nearly_full(store, room):
    store.close()
    game, failed = Game(variant_of("unlimited"), 1), []
    with full_disk(room):
        for _ in range(150):
            game.play(*[DRAW] * 10)
            store.save(game)
            failed.append(store.unsaved is not None)
    assert failed == sorted(failed)
    assert not failed[0]


def test_a_home_on_a_network_share_has_a_uri_without_a_host():
    assert connections.uri_of(PureWindowsPath(r"\\server\share\a b")) == "file:////server/share/a%20b"
    assert connections.uri_of(PureWindowsPath(r"C:\a")) == "file:///C:/a"
