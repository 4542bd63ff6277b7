"""From a stored game to a `Game`, by replaying its moves and comparing the positions."""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from sqlite3 import Connection
from typing import Any, cast

from fortyfold.engine.game import Game
from fortyfold.engine.lines import MoveTree
from fortyfold.engine.scoring import GameScoring
from fortyfold.engine.variant import Variant
from fortyfold.errors import FortyfoldError, SaveError
from fortyfold.i18n import _, listed
from fortyfold.plugins.catalog import Catalog
from fortyfold.rulefile.writer import fingerprint, resolved
from fortyfold.storage import rows
from fortyfold.storage.connections import DamagedError
from fortyfold.storage.migration import NONSENSE, readings_of
from fortyfold.storage.rows import Play, SavedGame, Summary
from fortyfold.storage.schema import UNDER_WAY

MOST_WAITING_TRIED = 5


def read_current(connection: Connection, key: bytes) -> tuple[int, SavedGame] | None:
    """Return the game in a slot, with its number."""
    if (held := rows.read_slot(connection, key)) is None:
        return None
    if (saved := rows.read_game(connection, held[0])) is None:
        raise DamagedError("a game is missing")
    return held[0], saved


def read_waiting(connection: Connection, address: str, daily: str | None) -> dict[int, SavedGame]:
    """Return the latest deals under way that wait for a slot: they did not open, or came from elsewhere."""
    waiting = rows.summaries(
        connection,
        f"""{UNDER_WAY} AND address = ? AND (daily IS ? OR legacy AND ? IS NULL) AND begun
        AND id NOT IN (SELECT game FROM current) ORDER BY changed_at DESC LIMIT ?""",
        *(os.fsencode(address), daily, daily, MOST_WAITING_TRIED),
    )
    return {number: saved for number in waiting if (saved := rows.read_game(connection, number))}


def rebuild(saved: SavedGame, catalog: Catalog, loaded: Variant | None = None) -> Game:
    """Return the game in a save. Raise `SaveError`, which says why it cannot go on.

    `loaded` spares compiling the save's rules, if it has just those.
    """
    try:
        return _rebuild(saved, catalog, loaded)
    except FortyfoldError as error:
        reason = str(error)
    except (*NONSENSE, IndexError):
        reason = _("Its data is damaged.")
    message = _("Your saved game of {game}, deal {number}, cannot be opened, and is kept as it is. {reason}")
    raise SaveError(message.format(game=saved.summary.name, number=saved.summary.deal, reason=reason))


def as_played(rules: Mapping[str, Any], replay: Callable[[Mapping[str, Any]], Game]) -> Game:
    """Replay a game under the first reading of its resolved rules that fits its moves."""
    errors = []
    for reading in readings_of(rules):
        try:
            return replay(reading)
        except FortyfoldError as error:
            errors.append(error)
    raise errors[0]


def replay_line(game: Game, end: int) -> None:
    """Play a line of a game's tree, each move judged by the rules. Raise `SaveError` at one that fails."""
    try:
        game.follow(end)
    except FortyfoldError as error:
        number = min(len(game.steps) + 1, len(nodes := game.tree.path(end)) - 1)
        message = _("Move {number}, {move}, cannot be made: {reason}")
        move = repr(game.tree.move(nodes[number]))[:40]
        raise SaveError(message.format(number=number, move=move, reason=error)) from error


def _rebuild(saved: SavedGame, catalog: Catalog, loaded: Variant | None) -> Game:
    summary, play, text = saved
    game_id, address = os.fsdecode(summary.variant), os.fsdecode(summary.address)
    if play is None:
        raise ValueError("the moves are lost")
    if text is None:  # the rule file may still say the same
        variant = catalog.load(address)
        if fingerprint(variant.rules) != summary.fingerprint:
            raise ValueError("the rules are lost")
        return _replayed(variant, summary, play)
    if loaded and (loaded.id, loaded.rules.address, json.dumps(resolved(loaded.rules))) == (
        game_id,
        address,
        text,
    ):
        return _replayed(loaded, summary, play)
    if not isinstance(rules := json.loads(text), dict):
        raise TypeError("the rules are not a table")
    return as_played(
        rules, lambda reading: _replayed(catalog.restore(reading, game_id, address), summary, play)
    )


def _replayed(variant: Variant, summary: Summary, play: Play) -> Game:
    first = variant.read_position(json.loads(play.first))
    game = Game(variant, summary.deal, first=first, scoring=cast(GameScoring, summary.scoring))
    game.tree = MoveTree(play.tree)
    try:
        _replay_present_line(game, play)
    except SaveError as error:
        message = _("One of its plugins ({plugins}) has changed, or the save is damaged. {reason}")
        raise SaveError(message.format(plugins=listed(variant.rules.plugins), reason=error)) from error
    game.go_to(play.cursor)
    game.assisted, game.imported, game.daily = bool(summary.assisted), bool(summary.imported), summary.daily
    game.hints_used, game.undos_used = summary.hints or 0, summary.undos or 0
    game.set_clock(summary.seconds)
    return game


def _replay_present_line(game: Game, play: Play) -> None:
    expected = [game.variant.read_position(json.loads(text)) for text in (play.at_cursor, play.last)]

    def replay(end: int) -> None:
        replay_line(game, end)
        if len(game.steps) < play.cursor or [game.position_at(play.cursor), game.position] != expected:
            raise SaveError(_("Its moves now lead to another position."))

    if not 0 <= play.line_end <= len(game.tree):
        raise ValueError("there is no such line")
    try:
        replay(play.line_end)
    except SaveError:
        # A move may have been spoilt before there were checksums, and a restore has added the true line.
        with suppress(SaveError):
            return replay(len(game.tree))
        raise
