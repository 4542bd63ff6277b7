"""Where the cards in a player's hand may go, which place is best, and why there are no more."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from fortyfold.engine.rules import Refusal
from fortyfold.engine.variant import Variant
from fortyfold.errors import IllegalMoveError
from fortyfold.i18n import _, ngettext
from fortyfold.model.moves import Move
from fortyfold.model.piles import kind_of
from fortyfold.model.position import Position
from fortyfold.model.supermoves import plan_supermove

_FOUNDATION, _CARD, _EMPTY_PILE, _CELL = range(4)  # the kinds of target, best first


class MoveTargets:
    """The places for the top `count` cards of `source`. `plans` has the moves that reach each.

    With `move_runs`, a run may go one card at a time, by way of empty cells and columns.
    """

    def __init__(
        self, variant: Variant, position: Position, source: str, count: int, move_runs: bool = False
    ) -> None:
        self.variant, self.position, self.source, self.count = variant, position, source, count
        self.cards = variant.moving(position, source, count)
        legal = variant.legal_moves(position)
        self.plans: dict[str, Sequence[Move]] = {
            move.target: [move] for move in legal if (move.source, move.count) == (source, count)
        }
        self.lift_refusal = variant.lift_refusal(position, source, count)
        self._is_supermove = bool(move_runs and self.lift_refusal and self._is_run())
        if self._is_supermove:
            self.lift_refusal = None
            plans = {target: self._supermove(target) for target in self._columns_for_run()}
            self.plans = {target: plan for target, plan in plans.items() if plan}
        elif not (self.plans or self.lift_refusal):
            self.lift_refusal = self._why_held()

    def ranked(self) -> list[str]:
        """Return the targets, best first. Among equals the next to the right wins, so taps go round."""
        names = self.position.names()

        def rank(target: str) -> tuple[bool, int, bool, int]:
            pile, kind = self.position[target], kind_of(target)
            order = {"foundation": _FOUNDATION, "cell": _CELL}.get(kind, _CARD if pile else _EMPTY_PILE)
            other_suit = order == _CARD and pile[-1].suit != self.cards[0].suit
            onward = names.index(target) - (0 if order == _FOUNDATION else names.index(self.source))
            return self._is_pointless(target), order, other_suit, onward % len(names)

        return sorted(self.plans, key=rank)

    def best(self) -> str | None:
        """Return where a tap sends the cards."""
        return next((target for target in self.ranked() if not self._is_pointless(target)), None)

    def refusal(self, target: str | None = None) -> str:
        """Return why the cards cannot go to a target, or anywhere."""
        if self.lift_refusal:
            return self.lift_refusal
        if self._is_supermove:
            for place in self._columns_for_run():
                if target in (None, place) and place not in self.plans:
                    return self._lack_of_room(place)
            if target:
                return self._with_rule(_("{card} cannot go there.").format(card=self.cards[0].label), target)
        elif (
            target and (reason := self.variant.refusal(self.position, Move(self.source, target, self.count)))
        ) or (not self.plans and (reason := self.veto_reason(self.position.names()))):
            return reason
        message = _("{card} has nowhere better to go.") if self.plans else _("{card} has nowhere to go.")
        nowhere = message.format(card=self.cards[0].label)
        return (
            self._with_rule(nowhere, self.source) if self.variant.pile_rule(self.source).allows else nowhere
        )

    def veto_reason(self, targets: Sequence[str]) -> str | None:
        """Return the reason that a veto gives, if that alone keeps the cards from one of these piles."""
        for target in targets:
            pile = self.position[target]
            if target not in (self.source, "stock") and self.variant.prober.accepts(target, pile, self.cards):
                for name in (self.source, target):
                    if isinstance(answer := self._veto(name, target), Refusal):
                        return answer.reason
        return None

    def _why_held(self) -> str | None:
        """Return why the source lets the cards go nowhere at all, as with a covered card in a pyramid."""
        others = [name for name in self.position.names() if name not in (self.source, "stock")]
        answers = {self._veto(self.source, target) for target in others}
        return only.reason if len(answers) == 1 and isinstance(only := answers.pop(), Refusal) else None

    def _veto(self, name: str, target: str) -> bool | Refusal:
        allows = self.variant.pile_rule(name).allows
        with suppress(Exception):  # the move is imaginary, and a plugin's rule need not cope with it
            answer = allows(self.position, Move(self.source, target, self.count)) if allows else True
            return answer if isinstance(answer, Refusal) else bool(answer)
        return True

    def _with_rule(self, sentence: str, pile: str) -> str:
        return f"{sentence} {self.variant.pile_rule(pile).description}"

    def _is_pointless(self, target: str) -> bool:
        """Tell whether a whole pile would go to an empty one of its kind, and could come straight back."""
        if (
            self.position[target]
            or self.cards != self.position[self.source]
            or kind_of(target) != kind_of(self.source)
        ):
            return False
        moved = self.position.transfer(self.source, target, self.count)
        return (
            self._is_supermove or self.variant.refusal(moved, Move(target, self.source, self.count)) is None
        )

    def _fits(self, target: str, pile_top: int | None, card: int) -> bool:
        """Tell whether one card of the run could go there, were it alone in its column."""
        pile = self.position[target] if pile_top is None else (self.cards[pile_top],)
        imagined = self.position.replace({self.source: (self.cards[card],), target: pile})
        return self.variant.refusal(imagined, Move(self.source, target)) is None

    def _is_run(self) -> bool:
        others = [name for name in self.position.names("tableau") if name != self.source]
        return (
            kind_of(self.source) == "tableau"
            and bool(others)
            and self.variant.lifts(self.position, self.source) == [1]
            and all(card.face_up for card in self.cards)
            and all(self._fits(others[0], under, over) for under, over in pairwise(range(self.count)))
        )

    def _columns_for_run(self) -> list[str]:
        return [
            name
            for name in self.position.names("tableau")
            if name != self.source and self._fits(name, None, 0)
        ]

    def _spare_piles(self, target: str) -> tuple[list[str], list[str]]:
        empty = [name for name, cards in self.position.items() if not cards and name != target]
        cells, columns = (
            [name for name in empty if kind_of(name) == kind and self._fits(name, None, -1)]
            for kind in ("cell", "tableau")
        )
        return cells, columns

    def _supermove(self, target: str) -> list[Move] | None:
        plan = plan_supermove(self.source, target, self.count, *self._spare_piles(target))
        position = self.position
        try:
            for move in plan or ():
                position = self.variant.apply(position, move)
        except IllegalMoveError:
            return None
        return plan

    def _lack_of_room(self, target: str) -> str:
        cells, columns = self._spare_piles(target)
        needed = ((self.count - 1) // (len(cells) + 1)).bit_length()
        if needed <= len(columns):
            return self._with_rule(_("The run cannot be shifted card by card."), target)
        if self.position[target]:
            message = ngettext(
                "Moving {cards} cards needs {needed} empty column; you have {empty}.",
                "Moving {cards} cards needs {needed} empty columns; you have {empty}.",
                needed,
            )
        else:
            message = ngettext(
                "Moving {cards} cards needs {needed} empty column besides that one; you have {empty}.",
                "Moving {cards} cards needs {needed} empty columns besides that one; you have {empty}.",
                needed,
            )
        return message.format(cards=self.count, needed=needed, empty=len(columns))
