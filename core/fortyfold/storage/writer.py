"""From a `Game` to its rows."""

import json
import os
import time
from sqlite3 import Connection

from attrs import define

from fortyfold.engine.game import Game
from fortyfold.model.position import Position
from fortyfold.rulefile.writer import fingerprint, resolved
from fortyfold.storage import rows
from fortyfold.storage.merge import WIN, joined_play, joined_summary, part_of
from fortyfold.storage.rows import MOMENT, Play, SavedGame, Summary


@define(eq=False)
class Link:
    """Ties one `Game` object to its rows."""

    latest: SavedGame  # the game as it was last handed in or loaded
    written: SavedGame | None = None  # and as it was last stored
    revision: int | None = None  # the checksum of its stored moves then, which shows another window's change
    has_all_lines: bool = True  # False once another window, or a restore, has added to the stored ones
    dealt_here: bool = True  # False for a game that was loaded: its past cannot be taken back

    @property
    def uid(self) -> int:
        return self.latest.summary.uid


def new_game(game: Game) -> SavedGame:
    """Return what never changes of a game that has not been stored yet."""
    rules = game.variant.rules
    text = json.dumps(resolved(rules))
    summary = Summary(
        uid=int.from_bytes(os.urandom(8)) >> 1,
        started_at=time.time(),
        address=os.fsencode(rules.address),
        variant=os.fsencode(rules.id),
        name=rules.name.encode(errors="replace").decode(),
        rules=rows.digest_of(text),
        fingerprint=fingerprint(rules),
        deal=game.deal,
        imported=int(game.imported),
        daily=game.daily,
    )
    return SavedGame(summary, None, text)


def snapshot(game: Game, before: SavedGame) -> SavedGame:
    """Return a game as it is now, in values that another thread can write while play goes on."""
    now, old = time.time(), before.summary
    summary = old._replace(
        changed_at=now,
        seconds=game.seconds + 0.0,
        played_at=now,
        score=int(game.score),
        scoring=game.scoring,
        score_kind=game.score_kind,
        moves=game.cursor,
        finished=int(game.over),
        played_out=int(game.played_out),
        taken_back=0,
        legacy=0,
        begun=int(bool(game.tree)),
        assisted=int(game.assisted),
        hints=game.hints_used or old.hints,
        undos=game.undos_used or old.undos,
    )
    if game.won and not summary.played_out and old.won_at is None:
        summary = summary._replace(
            won_at=now,
            win_seconds=summary.seconds,
            win_score=summary.score,
            win_moves=summary.moves,
            win_assisted=summary.assisted,
            win_hints=summary.hints,
            win_undos=summary.undos,
        )
    elif old.won_at is not None:
        summary = summary._replace(**part_of(old, WIN))

    def written(position: Position) -> str:
        return json.dumps(game.variant.write_position(position))

    first, at_cursor = before.play.first if before.play else written(game.first), written(game.position)
    last = written(game.steps[-1].position) if game.can_redo else at_cursor
    return SavedGame(
        summary, Play(old.uid, game.end, game.cursor, first, at_cursor, last, str(game.tree)), before.rules
    )


def is_idle(game: SavedGame, link: Link) -> bool:
    """Return whether nothing but a game's clock has changed since it was stored."""

    def state(saved: SavedGame) -> object:
        return saved.play, part_of(saved.summary, ("scoring", "assisted", "hints", "undos", "won_at"))

    return link.written is not None and state(game) == state(link.written)


def write_game(connection: Connection, game: SavedGame, link: Link) -> tuple[int, bool]:
    """Store a game as the deal in its slot. Return its revision, and whether it has all the stored lines.

    If another window has played on in it, the lines of both are kept.
    """
    summary, play = game.summary, game.play
    number, stored = rows.find(connection, link.uid) or (rows.next_number(connection), None)
    if summary.won_at is not None and (stored is None or stored.won_at is None):
        assisted, hints = help_with(connection, summary)  # another window may have had some since the deal
        summary = summary._replace(
            win_assisted=summary.assisted | assisted, win_hints=hints or summary.win_hints
        )
    if stored is None:
        summary = summary if link.written else _after_all_others(connection, summary)
        if game.rules is not None:
            rows.write_rules(connection, game.rules)
    else:
        summary = _played_on(stored, summary)
        if not (link.has_all_lines and _revision_of(connection, number) == link.revision):
            play = joined_play(play, rows.read_play(connection, number))
    assert play is not None
    rows.write(connection, number, summary)
    rows.write_slot(connection, summary.slot, number)
    return rows.write(connection, number, play), play == game.play


def write_clock(connection: Connection, game: SavedGame, link: Link) -> bool:
    """Store only the clock, since a window left open must not displace the moves made in another.

    Return False if the game is no longer in the database.
    """
    if (found := rows.find(connection, link.uid)) is None or _revision_of(connection, found[0]) is None:
        return False
    number, stored = found
    if _revision_of(connection, number) == link.revision:
        rows.write(
            connection, number, stored._replace(**part_of(game.summary, ("seconds", "score", "played_at")))
        )
    held = rows.read_slot(connection, stored.slot)
    rows.write_slot(connection, stored.slot, held[0] if held else number)
    return True


def leave(connection: Connection, link: Link, successor: Summary, *, unseen: bool) -> None:
    """Give a deal up for another. If it was `unseen`, or is only dealt again, it never counted."""
    if (found := rows.find(connection, link.uid)) is None or link.uid == successor.uid:
        return
    number, stored = found
    if not stored.begun and (unseen or stored.deal == successor.deal):
        _mark_taken_back(connection, number, stored)
    elif not stored.finished:
        rows.write(connection, number, stored._replace(left_at=max(successor.changed_at, stored.changed_at)))


def take_back(connection: Connection, link: Link) -> None:
    """Leave a deal out of the statistics, unless it was won or another window has played on in it."""
    found = rows.find(connection, link.uid)
    if (
        found
        and link.dealt_here
        and found[1].won_at is None
        and _revision_of(connection, found[0]) == link.revision
    ):
        _mark_taken_back(connection, *found)


def help_with(connection: Connection, game: Summary) -> tuple[int, int]:
    """Return whether the solver has helped in any attempt at a game's deal, and the most hints in one."""
    # A board that was read from a file has the number 0, but is not that deal.
    condition = "(assisted OR hints) AND fingerprint = ? AND deal = ? AND (deal OR NOT imported)"
    attempts = rows.summaries(connection, condition, game.fingerprint, game.deal).values()
    return int(any(each.assisted for each in attempts)), max(
        (each.hints or 0 for each in attempts), default=0
    )


def move_games(connection: Connection, old: str, new: str) -> None:
    """File the games of one address, and their slots, under another."""
    for number, stored in rows.summaries(connection, "address = ?", os.fsencode(old)).items():
        rows.write(connection, number, moved := stored._replace(address=os.fsencode(new)))
        if (held := rows.read_slot(connection, stored.slot)) and held[0] == number:
            rows.write_slot(connection, moved.slot, *held)
            connection.execute("DELETE FROM current WHERE slot = ?", (stored.slot,))
    connection.execute("DELETE FROM current WHERE slot = ?", (rows.slot(old),))


def _after_all_others(connection: Connection, game: Summary) -> Summary:
    """Return a new game that keeps its place in a streak, even if the computer's clock was set back."""
    last = rows.summaries(connection, "fingerprint = ? ORDER BY started_at DESC LIMIT 1", game.fingerprint)
    return game._replace(
        started_at=max([game.started_at, *(each.started_at + MOMENT for each in last.values())])
    )


def _played_on(stored: Summary, mine: Summary) -> Summary:
    """Return a stored game after a change. A reset game counts again, unless its win was reset."""
    is_won = stored.won_at is not None
    mine = mine._replace(
        **part_of(stored, WIN if is_won else ()),
        started_at=stored.started_at,
        changed_at=max(mine.changed_at, stored.changed_at + MOMENT, stored.left_at + MOMENT),
        statistics_reset=stored.statistics_reset if is_won else 0,
        total_reset=stored.total_reset,
    )
    return joined_summary(stored, mine)


def _mark_taken_back(connection: Connection, number: int, stored: Summary) -> None:
    rows.write(connection, number, stored._replace(taken_back=1, changed_at=stored.changed_at + MOMENT))


def _revision_of(connection: Connection, number: int) -> int | None:
    row = connection.execute("SELECT checksum FROM plays WHERE id = ?", (number,)).fetchone()
    return None if row is None else int(row[0])
