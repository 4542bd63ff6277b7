"""A game's own score, from the keys of [scoring.own]."""

import re
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from fortyfold.engine.scoring import MoveByMove, Score
from fortyfold.errors import Fault
from fortyfold.i18n import N_, _, listed, ngettext
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.piles import PILE_NAME, Kind, Pile, kind_of
from fortyfold.model.position import Position
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.score_keys import OwnScore
from fortyfold.rulefile.values import unstructure

_EMPTYING = {
    "tableau": N_("Emptying column {numbers} scores {points}."),
    "foundation": N_("Emptying foundation {numbers} scores {points}."),
    "cell": N_("Emptying cell {numbers} scores {points}."),
    "reserve": N_("Emptying reserve {numbers} scores {points}."),
    "stock": N_("Emptying the stock scores {points}."),
    "waste": N_("Emptying the waste scores {points}."),
}


class _Tally(NamedTuple):
    keys: OwnScore
    ranks: int  # how many cards make a full foundation
    dealt: int  # how many cards the tableau began with
    position: Position
    earned: int = 0  # by the moves so far
    streak: int = 0  # cards sent home since the last draw

    def points(self) -> int:
        total = self.earned + self._worth(self.position)
        return max(total, 0) if self.keys.never_negative else total

    def after(self, move: Move, position: Position) -> "_Tally":
        keys, earned, streak = self.keys, self.earned, self.streak
        if move == DRAW:
            earned, streak = earned + keys.draw, 0
        elif kind_of(move.target) == "foundation" or (move.action and self._has_sent_home(position)):
            streak += 1
            earned += keys.streak * streak
        elif move.count and kind_of(move.source) == kind_of(move.target) == "tableau":
            earned += keys.move
        if keys.never_negative:
            earned = max(earned, -self._worth(position))
        return _Tally(keys, self.ranks, self.dealt, position, earned, streak)

    def _has_sent_home(self, position: Position) -> bool:
        return _count(position, "foundation") > _count(self.position, "foundation")

    def _worth(self, position: Position) -> int:
        """Return the points that depend only on where the cards lie."""
        keys, left = self.keys, _count(position, "tableau")
        homes = [len(position[name]) for name in position.names("foundation")]
        return (
            keys.start
            + keys.foundation * sum(homes)
            + keys.full_foundation * sum(size >= self.ranks for size in homes)
            + keys.tableau * left
            + keys.cleared * (self.dealt - left)
            + sum(points for name, points in keys.emptied.items() if not position[name])
            + (0 if left else keys.all_cleared + keys.spare_stock * len(position.get("stock")))
        )


def own_score(rules: Rules, piles: Sequence[Pile] = ()) -> Score | None:
    """Return the score that [scoring.own] describes, or None if the game has no such table.

    Given the game's `piles`, its description can point to them by where they lie.
    """
    if (keys := rules.scoring.own) is None:
        return None

    def start(first: Position) -> _Tally:
        return _Tally(keys, len(rules.ranks), _count(first, "tableau"), first)

    score = Score(
        "",
        MoveByMove(start),
        money=keys.money,
        lowest_wins=keys.lowest_wins,
        running_total=keys.running_total,
        round_length=keys.round_length,
        optional=keys.optional,
        edition=_edition(keys),
    )
    return evolve(score, description=" ".join(_sentences(keys, score, piles)))


def own_score_faults(rules: Rules, piles: Sequence[Pile]) -> Iterator[Fault]:
    """Yield a fault if the score names a pile that the game does not have."""
    names = {pile.name for pile in piles}
    if rules.scoring.own and (unknown := [name for name in rules.scoring.own.emptied if name not in names]):
        message = _("the game has no pile {pile}.").format(pile=unknown[0][:40])
        yield Fault("scoring.own.emptied", message, ("tableau",))


def _count(position: Position, kind: Kind) -> int:
    return sum(len(position[name]) for name in position.names(kind))


def _edition(keys: OwnScore) -> str:
    """Return a digest of the keys that decide a deal's score, so that a changed scoring has its own bests."""
    counted = evolve(keys, money=False, running_total=False, round_length=0, optional=False)
    return f"{zlib.crc32(repr(unstructure(counted, defaults=False)).encode()):08x}"


def _sentences(keys: OwnScore, score: Score, piles: Sequence[Pile]) -> Iterator[str]:
    def signed(points: int) -> str:
        return f"+{score.format(points)}" if points > 0 else score.format(points)

    if keys.start:
        yield _("Each deal starts at {points}.").format(points=score.format(keys.start))
    deeds = [
        (keys.foundation, _("{points} for each card on a foundation")),
        (keys.full_foundation, _("{points} for each full foundation")),
        (keys.tableau, _("{points} for each card left in the tableau")),
        (keys.cleared, _("{points} for each card cleared from the tableau")),
        (keys.move, _("{points} for each move from column to column")),
        (keys.draw, _("{points} for each draw")),
        (keys.all_cleared, _("{points} for clearing the whole tableau")),
    ]
    if items := [deed.format(points=signed(points)) for points, deed in deeds if points]:
        yield _("You score {deeds}.").format(deeds=listed(items))
    if keys.streak:
        message = _(
            "The first card of a streak scores {first}, the next {second}, and so on. A draw ends the streak."
        )
        yield message.format(first=signed(keys.streak), second=signed(2 * keys.streak))
    for points in dict.fromkeys(keys.emptied.values()):
        names = [name for name, each in keys.emptied.items() if each == points]
        yield from _emptying(names, signed(points), piles)
    if keys.spare_stock:
        message = _("Once the tableau is clear, each card left in the stock scores {points}.")
        yield message.format(points=signed(keys.spare_stock))
    if keys.never_negative:
        yield _("The score is never below 0.")
    if keys.lowest_wins:
        yield _("The lower the score, the better.")
    if keys.running_total and keys.round_length:
        message = ngettext(
            "The scores of {count} deal make a round.",
            "The scores of {count} deals add up to a round.",
            keys.round_length,
        )
        yield message.format(count=keys.round_length)
    elif keys.running_total:
        yield _("The score is carried from deal to deal, even from one that you give up.")


def _emptying(names: list[str], points: str, piles: Sequence[Pile]) -> Iterator[str]:
    """Say what emptying any of these piles scores, in a player's words and not by the piles' names."""
    places = [pile for pile in piles if pile.kind == "tableau" and pile.fan == "none"]
    top = min((pile.y for pile in places), default=0)
    if len(names) < len(places) and set(names) == {pile.name for pile in places if pile.y == top}:
        yield _("Emptying a place in the top row scores {points}.").format(points=points)
        return
    known = [name for name in names if re.fullmatch(PILE_NAME, name)]  # the others are reported as faults
    for kind in dict.fromkeys(map(kind_of, known)):
        numbers = listed((name[1:] for name in known if kind_of(name) == kind), "or")
        yield _(_EMPTYING[kind]).format(numbers=numbers, points=points)
