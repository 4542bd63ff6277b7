"""A position of a chain game, in small integers."""

from collections.abc import Iterable

from fortyfold.engine.traits import TakesCards
from fortyfold.engine.variant import Variant
from fortyfold.model.cards import Card
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.position import Position
from fortyfold.solver.facts.assumptions import Assumptions, trait_of
from fortyfold.solver.verdict import Verdict


def is_chain_game(variant: Variant, assumptions: Assumptions, position: Position) -> bool:
    """Return whether the traits prove that all a player can do is draw or play onto one endless pile."""
    column, draws, foundations = assumptions.column_rule, assumptions.draws, position.names("foundation")
    if (
        not (column and draws and len(foundations) == 1 and assumptions.goal_is_usual)
        or assumptions.refills_from
    ):
        return False
    pile = variant.pile_rule(foundations[0])
    takes = trait_of(pile.accepts, TakesCards)
    tops = [cards[-1] for name, cards in position.items() if cards and name != "stock"]
    return bool(
        takes
        and takes.endless
        and all(card.face_up for card in tops)
        and not (pile.lifts or pile.allows or column.allows or draws.needs_full_columns)
        and (draws.to == "foundation" or not position.get("stock"))
        and {each.kind for each in variant.piles} <= {"tableau", "foundation", "stock"}
        and column.lifts
        and not any(assumptions.fits_on.values())
        and not any(column.accepts and column.accepts((), (card,)) for card in assumptions.fits_on)
    )


class Chain:
    """Cards that no rule tells apart are one kind, and each kind has a number."""

    def __init__(self, variant: Variant, assumptions: Assumptions, position: Position) -> None:
        self._names = position.names("tableau")
        (self._foundation,) = position.names("foundation")
        self._needs_every_card = bool(assumptions.goal and assumptions.goal.needs == "foundations")
        accepts = variant.pile_rule(self._foundation).accepts
        faces = list(dict.fromkeys(variant.rules.deck))
        fitting = {
            under: frozenset([card for card in faces if accepts and accepts((under,), (card,))])
            for under in faces
        }
        starters = {
            card for card in faces if not position[self._foundation] and accepts and accepts((), (card,))
        }
        looks = {
            card: (fitting[card], *(card in each for each in (starters, *fitting.values()))) for card in faces
        }
        numbers = {look: number for number, look in enumerate(dict.fromkeys(looks.values()))}
        kind: dict[Card, int] = {card: numbers[look] for card, look in looks.items()}

        self.followers: list[set[int]] = [set() for _ in numbers]  # the kinds that fit on each kind
        for card in faces:
            self.followers[kind[card]].update(kind[each] for each in fitting[card])
        if pile := position[self._foundation]:
            self.top = kind[pile[-1]]
        else:  # the empty pile is a kind of its own
            self.top = len(self.followers)
            self.followers.append({kind[card] for card in starters})
        # Each column from its top card down.
        self.columns = [[kind[card.up] for card in reversed(position[name])] for name in self._names]
        self.draws: list[int] = []  # the top of the pile after each draw
        drawn = variant.compiled.draw(position)
        while drawn:
            self.draws.append(kind[drawn[self._foundation][-1]])
            drawn = variant.compiled.draw(drawn)

    def win(self, plays: Iterable[int | None]) -> Verdict:
        """Return the verdict for plays that clear the columns: each a column's index, or None for a draw."""
        moves = [DRAW if play is None else Move(self._names[play], self._foundation) for play in plays]
        last_draws = len(self.draws) - moves.count(DRAW) if self._needs_every_card else 0
        return Verdict("won", (*moves, *[DRAW] * last_draws))
