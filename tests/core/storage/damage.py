"""Damaging a database, and judging its repair by what SQLite's own map of the sound file says."""

import random
import re
import sqlite3
from contextlib import closing, suppress
from functools import partial
from types import SimpleNamespace

import pytest
from attrs import frozen

from fortyfold.errors import SaveError
from fortyfold.storage.rows import read_game
from fortyfold.storage.store import Store
from tests.core.storage.helpers import essence, played
from tests.support import variant_of

PAGE = 4096
_TABLES = ("games", "plays")
_REPLAYED = {}
# Compiling the same rules for each game would take most of the time.
_CATALOG = SimpleNamespace(load=variant_of, restore=lambda rules, game_id, address: variant_of(game_id))


@frozen
class Original:
    """A sound database, its games by id, and the table and games of each page."""

    raw: bytes
    games: dict
    pages: dict

    @classmethod
    def make(cls, folder, games):
        made = [played("golf" if deal % 2 else "klondike", deal, moves=12) for deal in range(1, games + 1)]
        with closing(Store(folder)) as store:
            for game in made:
                store.save(game)
        with closing(sqlite3.connect(folder / "games.sqlite")) as connection:
            pages = {
                page: (table, ids) for table in _TABLES for page, ids in _games_by_page(connection, table)
            }
        return cls((folder / "games.sqlite").read_bytes(), dict(enumerate(map(essence, made), 1)), pages)

    def pages_of(self, table):
        return [page for page, (owner, _) in self.pages.items() if owner == table]

    def pages_without_games(self):
        return [page for page in range(1, len(self.raw) // PAGE + 1) if page not in self.pages]


def _games_by_page(connection, table):
    """Walk a table's tree in order, and deal its rows out to the pages that hold them."""
    try:
        tree = connection.execute("SELECT path, pageno, pagetype, ncell FROM dbstat WHERE name = ?", (table,))
    except sqlite3.OperationalError:
        pytest.skip("this SQLite has no dbstat table")
    _root, *leaves = sorted(tree)
    assert {kind for _, _, kind, _ in leaves} == {"leaf"}, "the tree must be two levels deep"
    ids = [game for (game,) in connection.execute(f"SELECT id FROM {table} ORDER BY 1")]
    for _, page, _, cells in leaves:
        yield page, set(ids[:cells])
        del ids[:cells]


def damaged(raw, pages, size=PAGE, fill=None):
    """Overwrite some pages, or `size` bytes somewhere in each, with noise or with one byte."""
    chance, result = random.Random(pages[0]), bytearray(raw)
    for page in pages:
        start = (page - 1) * PAGE + chance.randint(0, PAGE - size)
        result[start : start + size] = fill * size if fill else chance.randbytes(size)
    return bytes(result)


def repaired(store):
    """Read every page, so that the store meets any damage now."""

    def check(connection):
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            error = sqlite3.DatabaseError("as SQLite raises it at a bad page")
            error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
            raise error

    store.read(check, None)
    return store


def opened_games(store, ids):
    """The games that open. Replaying is slow, so rows that have been replayed before are not again."""
    games = {}
    for record_id in ids:
        if save := store.read(partial(read_game, number=record_id), None):
            with suppress(SaveError):
                games[record_id] = _REPLAYED[save] = _REPLAYED.get(save) or essence(
                    store.open(record_id, _CATALOG)
                )
    return games


def check_repair(folder, original, raw, bad_pages):
    """Check that every game off the bad pages opens as it was, and that the notice counts those that open."""
    (folder / "games.sqlite").write_bytes(raw)
    with closing(Store(folder)) as store:
        notices = " ".join(repaired(store).take_notices())
        games = opened_games(store, original.games)
        assert store.unsaved is None
    hit = set().union(*(original.pages[page][1] for page in bad_pages if page in original.pages))
    spared = original.games.keys() - hit
    assert {each: games.get(each) for each in spared} == {each: original.games[each] for each in spared}
    if notices:  # noise in the unused part of a page is no damage
        assert int(re.search(r"(\d+) saved games? (?:was|were) rescued", notices)[1]) == len(games)
        assert (folder / "games.damaged-1.sqlite").read_bytes() == raw
    return len(games)
