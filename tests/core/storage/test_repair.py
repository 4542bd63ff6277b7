"""Repairing a damaged database."""

import random
import shutil
import sqlite3
import sys
from contextlib import closing
from statistics import mean

import pytest

from fortyfold.storage import pages
from tests.core.storage.damage import PAGE, check_repair, damaged, repaired
from tests.core.storage.helpers import QUICK, essence, full_disk, played, quick, tamper
from tests.support import BUNDLED


def test_pages_are_read_as_sqlite_reads_them(tmp_path):
    chance = random.Random(1)
    numbers = [sign * 2**power for power in range(0, 63, 3) for sign in (1, -1)]
    rows = {n: [chance.choice([None, 0, 1, n, n / 7, b"\xff"]), "é" * chance.randrange(900)] for n in numbers}
    with closing(sqlite3.connect(tmp_path / "file")) as connection, connection:
        connection.executescript(
            """PRAGMA page_size = 512; PRAGMA secure_delete = OFF; CREATE TABLE gone (a);
            CREATE TABLE plain (a, b); CREATE TABLE keyed (n PRIMARY KEY, a, b) WITHOUT ROWID"""
        )
        for number, values in rows.items():
            connection.execute("INSERT INTO plain (rowid, a, b) VALUES (?, ?, ?)", (number, *values))
            connection.execute("INSERT INTO keyed VALUES (?, ?, ?)", (number, *values))
        connection.executemany("INSERT INTO gone VALUES (?)", [("deleted" * 20,)] * 50)
        connection.execute("DELETE FROM gone")
    found = list(pages.rows_in((tmp_path / "file").read_bytes()))
    assert {row.rowid: row.values for row in found if row.rowid} == rows
    assert {row.values[0]: row.values[1:] for row in found if not row.rowid} == rows
    assert len(found) == 2 * len(rows)


@pytest.mark.parametrize("table", ["games", "plays"])
def test_the_games_between_two_bad_pages_survive_and_the_count_is_true(home, original, table):
    leaves = original.pages_of(table)
    bad = [leaves[1], leaves[-2]]
    assert 0 < check_repair(home, original, damaged(original.raw, bad), bad) < 150


def test_no_game_is_lost_with_the_header_the_inner_pages_the_rules_and_the_slots(home, original):
    bad = original.pages_without_games()
    assert check_repair(home, original, damaged(original.raw, bad), bad) == 150


@pytest.mark.parametrize("size", [1024, 8192])
def test_no_game_is_lost_to_a_wrong_page_size_in_the_header(home, original, size):
    assert check_repair(home, original, original.raw[:16] + size.to_bytes(2) + original.raw[18:], [1]) == 150


@pytest.mark.soak
@pytest.mark.parametrize(("size", "fill"), [(PAGE, None), (PAGE, b"\0"), (200, None)])
def test_each_page_damaged_in_turn(tmp_path, original, size, fill):
    counts = []
    for page in range(1, len(original.raw) // PAGE + 1):
        (folder := tmp_path / str(page)).mkdir()
        counts.append(check_repair(folder, original, damaged(original.raw, [page], size, fill), [page]))
    print(f"{len(counts)} pages: at least {min(counts)} games opened, {mean(counts):.1f} on average")


def test_moves_that_damage_has_hidden_come_back_from_the_backup(home, profile, open_store):
    with profile.saves() as store:
        store.save(game := played())
    profile.close()
    tamper(home, "UPDATE plays SET id = 3")
    assert essence(open_store().resume("bundled:forty-thieves", BUNDLED)) == essence(game)


def test_the_deals_under_way_resume_when_their_slots_are_lost(home, original, open_store):
    (home / "games.sqlite").write_bytes(damaged(original.raw, original.pages_without_games()))
    store = open_store()
    assert store.last_record().id == 150
    assert essence(store.resume("bundled:klondike", BUNDLED)) == original.games[150]


@pytest.mark.parametrize("missing", [1, 100, PAGE])
def test_a_file_cut_short_is_noticed_at_once(home, original, open_store, missing):
    (home / "games.sqlite").write_bytes(original.raw[:-missing])
    assert "damaged" in open_store().take_notices()[0]
    assert (home / "games.damaged-1.sqlite").read_bytes() == original.raw[:-missing]


@pytest.mark.parametrize("room", [0, 30_000, "for the new file but not for the copy"])
def test_a_repair_that_runs_out_of_disk_is_finished_later(home, original, open_store, room):
    raw = damaged(original.raw, [1]) + bytes(100 * PAGE)
    (home / "games.sqlite").write_bytes(raw)
    with full_disk(room if isinstance(room, int) else len(raw) - PAGE):
        store = open_store()
        store.save(game := played("spider"))
    assert "not being saved" in store.unsaved
    assert (home / "games.sqlite").read_bytes() == raw
    store.save(game)
    assert "150 saved games were rescued." in store.take_notices()
    assert essence(open_store().resume("bundled:spider", BUNDLED)) == essence(game)
    assert [file.name for file in home.glob("*damaged*")] + list(home.glob("*draft*")) == [
        "games.damaged-1.sqlite"
    ]


def test_the_moves_in_the_log_of_a_crash_are_rescued_too(home, tmp_path, original, open_store):
    (home / "games.sqlite").write_bytes(original.raw)
    open_store().save(game := played("spider"))
    crashed = shutil.copytree(home, tmp_path / "crashed")
    (crashed / "games.sqlite").write_bytes(damaged(original.raw, [1]))
    store = repaired(open_store(crashed))
    assert essence(store.resume("bundled:spider", BUNDLED)) == essence(game)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets no open file be replaced")
def test_another_window_goes_on_in_the_repaired_file(home, store, open_store):
    store.save(quick(1))
    store.save(game := played())
    tamper(home, "DROP TABLE current")
    assert "damaged" in open_store().take_notices()[0]
    game.undo()
    store.save(game)
    later = open_store()
    assert essence(later.resume("bundled:forty-thieves", BUNDLED)) == essence(game)
    assert (later.statistics(QUICK).won, len(later.past(game.variant))) == (1, 1)
