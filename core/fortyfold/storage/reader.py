"""From a game's rows to a `Game`, by replaying its moves and comparing the result."""

import json
import math
import os
from collections.abc import Iterable, Iterator
from datetime import date
from sqlite3 import Connection, Row
from typing import NamedTuple, get_args

from fortyfold.engine.game import Game
from fortyfold.engine.scoring import GameScoring
from fortyfold.engine.variant import Variant
from fortyfold.errors import FortyfoldError, SaveError
from fortyfold.i18n import _, listed
from fortyfold.model.moves import parse_move
from fortyfold.plugins.catalog import Catalog
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.writing import fingerprint, resolved
from fortyfold.storage.slots import slot
from fortyfold.storage.writer import digest_of

MOST_KEPT_TRIED = 5

_POSITIONS = ("first", "at_cursor", "last")
_NONSENSE = (ValueError, TypeError, RecursionError)  # SQLite lets any column hold anything


class Save(NamedTuple):
    """One game's rows, not yet trusted."""

    row: Row
    steps: list[tuple[str, bool]]


def read_save(connection: Connection, record_id: int) -> Save | None:
    """Return a game's rows, if there is such a game."""
    row = connection.execute(
        """SELECT games.*, resolved, first, at_cursor, last FROM games
        LEFT JOIN rules ON digest = games.rules LEFT JOIN positions ON game = id WHERE id = ?""",
        (record_id,),
    ).fetchone()
    steps = connection.execute("SELECT move, joined FROM steps WHERE game = ? ORDER BY number", (record_id,))
    return None if row is None else Save(row, [(move, bool(joined)) for move, joined in steps])


def read_current(connection: Connection, address: str, daily: str | None) -> Save | None:
    """Return the game in a slot, if it holds one."""
    row = connection.execute("SELECT game FROM current WHERE slot = ?", (slot(address, daily),)).fetchone()
    return None if row is None else read_save(connection, row["game"])


def read_kept(connection: Connection, address: str, daily: str | None) -> list[Save]:
    """Return the latest saves that wait for a slot: they did not open, or came from a backup."""
    rows = connection.execute(
        """SELECT id FROM games WHERE kept AND address = ? AND (daily IS ? OR legacy AND ? IS NULL) AND length
        AND id NOT IN (SELECT game FROM current) ORDER BY id DESC LIMIT ?""",
        (os.fsencode(address), daily, daily, MOST_KEPT_TRIED),
    ).fetchall()
    return [save for row in rows if (save := read_save(connection, row["id"]))]


def rebuild(save: Save, catalog: Catalog, loaded: Variant | None = None) -> Game:
    """Return the game in a save. Raise `SaveError`, which says why it cannot go on."""
    try:
        return _rebuild(save, catalog, loaded)
    except FortyfoldError as error:
        reason = str(error)
    except _NONSENSE:
        reason = _("Its data is damaged.")
    message = _("Your saved game of {game}, deal {number}, cannot be opened, and is kept as it is. {reason}")
    raise SaveError(message.format(game=save.row["name"], number=save.row["deal"], reason=reason))


def is_whole(save: Save) -> bool:
    """Return whether a save has all its parts, and each makes sense. Its moves are not replayed."""
    row = save.row
    try:
        return (
            row["scoring"] in get_args(GameScoring)
            and all(type(row[column]) is int for column in ("deal", "cursor"))
            and 0 <= row["cursor"] <= row["length"] == len(save.steps)
            and 0 <= row["seconds"] < math.inf
            and (row["daily"] is None or date.fromisoformat(row["daily"]).isoformat() == row["daily"])
            and all(type(mark) is int for mark in json.loads(row["bookmarks"]))
            and all(isinstance(json.loads(row[column]), dict) for column in _POSITIONS)
            and all(isinstance(move, str) and parse_move(move) for move in {step[0] for step in save.steps})
        )
    except _NONSENSE:
        return False


def _rebuild(save: Save, catalog: Catalog, loaded: Variant | None) -> Game:
    if not is_whole(save):
        raise ValueError("a part is missing, or makes no sense")
    row = save.row
    variant = loaded if loaded and _is_saved_with(row, loaded.rules) else _variant_of(row, catalog)
    first, at_cursor, last = (variant.read_position(json.loads(row[column])) for column in _POSITIONS)
    game = Game(variant, row["deal"], first=first, scoring=row["scoring"])
    try:
        replay(game, save.steps)
        if (game.position_at(row["cursor"]), game.position) != (at_cursor, last):
            raise SaveError(_("Its moves now lead to another position."))
    except SaveError as error:
        message = _("One of its plugins ({plugins}) has changed, or the save is damaged. {reason}")
        raise SaveError(message.format(plugins=listed(variant.rules.plugins), reason=error)) from error
    game.go_to(row["cursor"])
    game.assisted, game.imported = bool(row["assisted"]), bool(row["imported"])
    game.daily = row["daily"]
    game.bookmarks = frozenset(mark for mark in json.loads(row["bookmarks"]) if 0 <= mark <= len(game.steps))
    game.set_clock(row["seconds"])
    return game


def _is_saved_with(row: Row, rules: Rules) -> bool:
    saved = os.fsdecode(row["variant"]), os.fsdecode(row["address"]), row["resolved"]
    return saved == (rules.id, rules.address, json.dumps(resolved(rules)))


def _variant_of(row: Row, catalog: Catalog) -> Variant:
    address = os.fsdecode(row["address"])
    if not isinstance(row["resolved"], str) or digest_of(row["resolved"]) != row["rules"]:
        # Many games share these rules. They are damaged, but the rule file may still say the same.
        variant = catalog.load(address)
        if fingerprint(variant.rules) != row["fingerprint"]:
            raise ValueError("the rules are lost")
        return variant
    rules = json.loads(row["resolved"])
    if not isinstance(rules, dict):
        raise TypeError("the rules are not a table")
    return catalog.restore(rules, os.fsdecode(row["variant"]), address)


def replay(game: Game, steps: Iterable[tuple[str, bool]]) -> None:
    """Play moves, each given with whether it is joined to the one before. Raise `SaveError`."""
    for turn in _turns(steps):
        try:
            game.play(*map(game.variant.parse_move, turn))
        except FortyfoldError as error:
            raise _blame(game, turn, error) from error


def _turns(steps: Iterable[tuple[str, bool]]) -> Iterator[list[str]]:
    # Whole turns, as they were played: a goal may be met in the middle of one.
    turn: list[str] = []
    for move, joined in steps:
        if turn and not joined:
            yield turn
            turn = []
        turn.append(move)
    if turn:
        yield turn


def _blame(game: Game, turn: list[str], error: FortyfoldError) -> SaveError:
    """Return an error that names the move at which a turn was refused."""
    position, culprit = game.position, 0
    for index, text in enumerate([] if game.over else turn):
        try:
            position = game.variant.apply(position, game.variant.parse_move(text))
        except FortyfoldError:
            culprit = index
            break
    message = _("Move {number}, {move}, cannot be made: {reason}")
    number, move = game.cursor + culprit + 1, repr(turn[culprit])[:40]
    return SaveError(message.format(number=number, move=move, reason=error))
