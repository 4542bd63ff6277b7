"""Safe moves where cards only leave the table, alone or in pairs.

Such a game has no use for a card but as another's partner, and a card that goes only frees others. So a card
that pairs with none may leave at once, and so may two cards that have no other partner left.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from fortyfold.engine.rules import PileRule
from fortyfold.engine.traits import Lifts, TakesSets
from fortyfold.engine.variant import Variant
from fortyfold.model.cards import Card
from fortyfold.model.moves import Move
from fortyfold.model.position import Position
from fortyfold.solver.facts.assumptions import trait_of


def only_pairs_leave(variant: Variant) -> bool:
    """Return whether the traits prove that every move takes a top card or two to the only foundation."""

    def is_plain(rule: PileRule) -> bool:
        lifts = trait_of(rule.lifts, Lifts)
        gives_top = not rule.lifts or (lifts and lifts.groups == "one")
        return bool(gives_top and (not rule.accepts or trait_of(rule.accepts, TakesSets)))

    homes = [variant.pile_rule(pile.name) for pile in variant.piles if pile.kind == "foundation"]
    return len(homes) == 1 and not homes[0].lifts and all(map(is_plain, variant.compiled.pile_rules.values()))


class LastPairs:
    """Finds those moves. `sources` are the places in `position.piles` whose top cards may go."""

    def __init__(self, variant: Variant, sources: Sequence[int]) -> None:
        self._rules, deck = variant.compiled.pile_rules, variant.rules.deck
        self._sources = [(place, variant.piles[place].name) for place in sources]
        self._heap = next(pile.name for pile in variant.piles if pile.kind == "foundation")
        takers = {rule.accepts for name, rule in self._rules.items() if name != self._heap}
        faces = list(dict.fromkeys(deck))
        # Cards that are linked by any chain of partners are one family, and share its number.
        self._family = {card: number for number, card in enumerate(faces)}
        self._single = set(faces)
        for under in faces:
            for card in faces:
                if any(accepts and accepts((under,), (card,)) for accepts in takers):
                    self._join(under, card)
        self._sizes = Counter(map(self._family.__getitem__, deck))

    def move(self, position: Position) -> Move | None:
        """Return a safe move, if there is one."""
        piles, family = position.piles, self._family
        gone = Counter(map(family.get, position[self._heap]))
        showing: dict[int, list[str]] = {}  # for each family of which two cards are left
        for place, name in self._sources:
            if (cards := piles[place]) and (number := family.get(cards[-1])) is not None:
                if cards[-1] in self._single:
                    if self._is_legal(position, move := Move(name, self._heap)):
                        return move
                elif self._sizes[number] - gone[number] == 2:
                    showing.setdefault(number, []).append(name)
        moves = (Move(*ends) for names in showing.values() for ends in permutations(names, 2))
        return next((move for move in moves if self._is_legal(position, move)), None)

    def _join(self, one: Card, other: Card) -> None:
        self._single -= {one, other}
        if (old := self._family[one]) != (new := self._family[other]):
            self._family = {card: new if each == old else each for card, each in self._family.items()}

    def _is_legal(self, position: Position, move: Move) -> bool:
        source, target = self._rules[move.source], self._rules[move.target]
        fits = target.accepts and target.accepts(position[move.target], position[move.source][-1:])
        return bool(fits) and all(rule.allows(position, move) for rule in (source, target) if rule.allows)
