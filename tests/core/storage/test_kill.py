"""A process dies at a random moment of play, an upgrade, a repair and a restore: 1,000 times in the soak."""

import mmap
import os
import random
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from itertools import islice

import pytest

from fortyfold import Game
from fortyfold.app import Profile
from fortyfold.storage import schema
from fortyfold.storage.store import Store
from tests.core.storage.damage import damaged
from tests.core.storage.helpers import QUICK, essence, lines_of, tamper
from tests.support import BUNDLED, DATA, variant_of

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")

KILLS_IN_ONE_HOME = 20


def kills(in_the_soak):
    return pytest.mark.parametrize("kills", [3, pytest.param(in_the_soak, marks=pytest.mark.soak)])


def is_killed(work, seconds):
    """Work in a child process for so much CPU time. An unhandled signal then ends it, as kill -9 does."""
    if not (child := os.fork()):
        try:
            signal.signal(signal.SIGPROF, signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_PROF, max(seconds, 1e-6))
            work()
            os._exit(0)
        finally:
            os._exit(1)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGPROF)
    return status != 0


def session(seed):
    """Endless play, the same for the same seed: the game to save after each action."""
    chance = random.Random(seed)
    for deal in range(seed * 10_000, (seed + 1) * 10_000):
        game = Game(chance.choice([QUICK, variant_of("klondike")]), deal)
        game.daily = chance.choice([None, None, "2026-03-01"])
        yield game
        for _ in range(chance.randint(1, 30)):
            legal = [] if game.won else game.variant.legal_moves(game.position)
            if legal and chance.random() < 0.8:
                game.play(chance.choice(legal), join=chance.random() < 0.2)
            else:
                chance.choice([game.undo, game.redo])()
            yield game


def saves_before_the_kill(home, seed, seconds):
    finished = memoryview(mmap.mmap(-1, 8)).cast("q")  # shared with the child

    def play():
        store = Store(home)
        for game in session(seed):
            store.save(game)
            finished[0] += 1

    assert is_killed(play, seconds)
    return finished[0]


def seen_in(home):
    with closing(Store(home)) as store:
        figures = [store.statistics(variant) for variant in (QUICK, variant_of("klondike"))]
        last = (record := store.last_record()) and (
            essence(game := store.open(record.id, BUNDLED)),
            lines_of(game),
        )
        assert store.take_notices() == []
    return last, [(each.played, each.won, each.streak, each.best_scores) for each in figures]


@kills(in_the_soak=400)
def test_every_finished_move_survives(tmp_path, kills):
    chance, saves = random.Random(9), 0
    variant_of("klondike")  # loaded once, and not in each child
    for seed in range(kills):
        home, undisturbed = (tmp_path / f"{name}-{seed // KILLS_IN_ONE_HOME}" for name in ("killed", "calm"))
        finished = saves_before_the_kill(home, seed, chance.uniform(0, 0.06))
        found, actions = seen_in(home), session(seed)
        with closing(Store(undisturbed)) as store:
            for game in islice(actions, finished):
                store.save(game)
            if found != seen_in(undisturbed):  # killed after a save, but before it could say so
                store.save(next(actions))
        assert found == seen_in(undisturbed)
        assert tamper(home, "PRAGMA integrity_check") == [("ok",)]
        saves += finished
    print(f"{kills} kills in {saves} saves")


def rows_after_opening(home):
    Store(home).close()
    return [
        tamper(home, f"SELECT * FROM {table} ORDER BY 1, 2")
        for table in ("rules", "games", "plays", "current", "progress")
    ]


def check_opening_survives_kills(tmp_path, raw, kills):
    """However the first opening of a file is stopped, the next must give what an undisturbed one gives."""

    def fresh_home():
        shutil.rmtree(home := tmp_path / "home", ignore_errors=True)
        home.mkdir()
        (home / "games.sqlite").write_bytes(raw)
        return home

    home, chance, began = fresh_home(), random.Random(4), time.process_time()
    Store(home).close()
    seconds, expected = time.process_time() - began, rows_after_opening(home)
    while kills:
        home = fresh_home()
        kills -= is_killed(lambda: Store(home).close(), chance.uniform(0, seconds))  # noqa: B023
        assert rows_after_opening(home) == expected
        yield home
    assert len(expected[1]) > 100


@kills(in_the_soak=200)
def test_an_upgrade_survives(tmp_path, kills):
    old = shutil.copy(DATA / "formats" / "home-1" / "games.sqlite", tmp_path)
    columns = ", ".join(schema.columns_in_format(1)["games"][1:])
    with closing(sqlite3.connect(old)) as connection, connection:
        for _ in range(7):  # so many rows that the upgrade takes most of the time
            connection.execute(f"INSERT INTO games ({columns}) SELECT {columns} FROM games")
    for home in check_opening_survives_kills(tmp_path, (tmp_path / "games.sqlite").read_bytes(), kills):
        assert not list(home.glob("*damaged*"))
        with closing(sqlite3.connect(home / "backups" / "games-format-1.sqlite")) as copy:
            assert copy.execute("SELECT count(*) FROM games").fetchall() == tamper(
                home, "SELECT count(*) FROM games"
            )


@kills(in_the_soak=200)
def test_a_repair_survives(tmp_path, original, kills):
    raw = damaged(original.raw, [1, original.pages_of("plays")[1]])
    for home in check_opening_survives_kills(tmp_path, raw, kills):
        assert [file.read_bytes() for file in home.glob("*damaged*.sqlite")] == [raw]


@kills(in_the_soak=200)
def test_a_restore_harms_nothing_and_is_finished_by_the_next(tmp_path, original, kills):
    theirs, ours, file = tmp_path / "theirs", tmp_path / "ours", tmp_path / "backup.zip"
    for home in (theirs, ours):
        (home / "games").mkdir(parents=True)
        (home / "games" / "mine.toml").write_text(f'extends = "golf"  # {home.name}')
    (theirs / "games.sqlite").write_bytes(original.raw)
    with Profile(theirs) as profile:
        profile.back_up(file)
    with closing(Store(ours)) as store:
        for game in islice(session(1), 40):
            store.save(game)

    def restore():
        with Profile(tmp_path / "home", bundled={}) as profile:
            profile.restore(file)
        return rows_after_opening(profile.home), sorted(
            each.read_text() for each in profile.home.glob("games/[!.]*")
        )

    def fresh_home():
        shutil.rmtree(tmp_path / "home", ignore_errors=True)
        return shutil.copytree(ours, tmp_path / "home")

    chance, before, began = random.Random(5), rows_after_opening(fresh_home()), time.process_time()
    expected, seconds = restore(), time.process_time() - began
    while kills:
        home = fresh_home()
        kills -= is_killed(restore, chance.uniform(0, seconds))
        assert all(
            set(old) <= set(new) for old, new in zip(before[1:3], rows_after_opening(home)[1:3], strict=True)
        )
        assert restore() == expected
