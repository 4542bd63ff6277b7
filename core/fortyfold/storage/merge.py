"""Joining two copies of a game. Neither their order nor doing it twice makes a difference."""

from contextlib import suppress
from sqlite3 import Connection
from typing import Any, Literal

from fortyfold.engine.lines import MoveTree
from fortyfold.storage import rows
from fortyfold.storage.connections import DamagedError
from fortyfold.storage.rows import Play, SavedGame, Summary

Change = Literal["added", "updated", "unchanged"]

_FIELDS = Summary._fields
_PROGRESS = _FIELDS[_FIELDS.index("changed_at") : _FIELDS.index("won_at")]
WIN = (*_FIELDS[_FIELDS.index("won_at") : _FIELDS.index("begun")], "score_kind", "legacy")

_LONG_AGO = 2**40  # in turns, so that the game played last here stays the one that opens


def add_game(connection: Connection, game: SavedGame, turn: int | None) -> Change:
    """Add a game from a backup, or join it to its copy here. It has a `turn` if it was on the table."""
    number, here = rows.find(connection, game.summary.uid) or (rows.next_number(connection), None)
    play_here, summary, play = None, game.summary, game.play
    if here is not None:
        with suppress(DamagedError):  # the backup mends it
            play_here = rows.read_play(connection, number)
        summary = joined_summary(here, summary)
        plays = (play, play_here) if _progress(game.summary) > _progress(here) else (play_here, play)
        play = joined_play(*plays)
    if summary != here:
        rows.write(connection, number, summary)
    if play and play != play_here:
        rows.write(connection, number, play)
    if turn is not None:
        _offer_slot(connection, number, summary, turn)
    return "added" if here is None else "unchanged" if (summary, play) == (here, play_here) else "updated"


def joined_summary(here: Summary, other: Summary) -> Summary:
    """Return a game where the later copy left it, with the earlier win, and counted if either counts."""
    if here == other:
        return here
    wins = [each for each in (here, other) if each.won_at is not None]
    fields = part_of(max(here, other, key=_progress), _PROGRESS)
    if wins:
        fields |= part_of(min(wins, key=lambda each: (each.won_at, ascii(part_of(each, WIN)))), WIN)
    return here._replace(
        **fields,
        started_at=max(here.started_at, other.started_at),  # a migration's guess is never too late
        begun=here.begun | other.begun,
        assisted=here.assisted | other.assisted,
        hints=_higher_count(here.hints, other.hints),
        undos=_higher_count(here.undos, other.undos),
        left_at=max(here.left_at, other.left_at),
        statistics_reset=here.statistics_reset & other.statistics_reset,
        total_reset=here.total_reset & other.total_reset,
    )


def joined_play(later: Play | None, earlier: Play | None) -> Play | None:
    """Return the later copy's present line, with the lines and bookmarks of both."""
    if later is None or earlier is None or later.tree == earlier.tree:
        return later or earlier
    tree = MoveTree(later.tree)
    tree.merge(MoveTree(earlier.tree))
    return later._replace(tree=str(tree))


def part_of(summary: Summary, fields: tuple[str, ...]) -> dict[str, Any]:
    """Return some of a summary's fields, by name."""
    return {name: getattr(summary, name) for name in fields}


def _progress(game: Summary) -> tuple[Any, ...]:
    """Return a key by which the copy that went further is the greater."""
    return game.won_at is not None, game.begun, *part_of(game, _PROGRESS).values()


def _higher_count(one: int | None, other: int | None) -> int | None:
    """Return the higher of two counts. An unknown one may be more than 0."""
    return max(one, other, key=lambda count: 0.5 if count is None else count)


def _offer_slot(connection: Connection, number: int, game: Summary, turn: int) -> None:
    """Put a game on the table, unless a deal is under way there. Then it waits until that one is over."""
    if (held := rows.read_slot(connection, game.slot)) is None:
        rows.write_slot(connection, game.slot, number, turn - _LONG_AGO)
    elif game.is_under_way:
        holders = rows.summaries(connection, "id = ?", held[0]).values()
        if not any(holder.is_under_way for holder in holders):
            rows.write_slot(connection, game.slot, number, held[1])
