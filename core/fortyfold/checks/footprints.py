"""Trying the footprints that rules declare: a rule must answer alike for tables that it cannot tell apart."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from attrs import evolve

from fortyfold.engine.traits import Footprint, Traits, traits_of
from fortyfold.engine.variant import Variant
from fortyfold.model.cards import Cards
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.piles import kind_of
from fortyfold.model.position import Position
from fortyfold.solver.facts.assumptions import roles_within


class FootprintTrial:
    """Asks a rule about a position, and about a twin that differs in all that the rule claims not to see."""

    def __init__(self, variant: Variant, random: Random) -> None:
        self._variant, self._random, self._faces = variant, random, variant.prober.faces
        self._rules = variant.compiled.pile_rules
        cards = dict.fromkeys(variant.rules.deck)  # with the jokers, which `faces` leaves out
        self._lookalikes = {
            (sees, card): [each for each in cards if _look((each,), sees) == _look((card,), sees)]
            for sees in ("rank", "color", "suit")
            for card in cards
        }

    def tests(self, position: Position, moves: Sequence[Move]) -> Iterator[tuple[object, Iterator[str]]]:
        """Yield each rule of the whole table, with the cases that its footprint rules out."""
        variant, compiled = self._variant, self._variant.compiled
        for rule in (
            compiled.draw,
            compiled.goal,
            compiled.end,
            *(each.pulls for each in self._rules.values()),
        ):
            yield rule, self._differences(rule, position, None)
        for move in moves:
            for allows in {self._rules[name].allows for name in (move.source, move.target)}:
                yield allows, self._differences(allows, position, move)
        for move in (*moves, DRAW):
            if traits_of(compiled.after_move).footprint and variant.refusal(position, move) is None:
                moved = variant.shift(position, move)
                yield compiled.after_move, self._differences(compiled.after_move, moved, move)

    def disguised(self, cards: Cards, traits: Traits) -> Cards:
        """Return other cards of the game, which a rule with these traits cannot tell from these."""
        others = (self._random.choice(self._lookalikes[traits.sees, card.up]) for card in cards)
        return tuple(other if card.face_up else other.down for other, card in zip(others, cards, strict=True))

    def _differences(
        self, rule: Callable[..., object] | None, position: Position, move: Move | None
    ) -> Iterator[str]:
        traits = traits_of(rule)
        if not (rule and (footprint := traits.footprint)):
            return
        roles = roles_within(self._variant, footprint)
        one = self._random.choice(position.names())
        other = self._random.choice([name for name in position if roles[name] == roles[one]])
        swapped, moving = {one: other, other: one}, (move.source, move.target) if move else ()
        piles = {
            swapped.get(name, name): self.disguised(
                cards if name in moving else self._forgotten(name, cards, footprint), traits
            )
            for name, cards in position.items()
        }
        twin = position.replace(piles, redeals_used=position.redeals_used + (not footprint.counts_redeals))

        def gist(start: Position, answer: object) -> object:
            if not isinstance(answer, Position):
                return bool(answer)
            seen = (
                (str(roles[name]), str(len(cards) if name[0] == "f" else _look(cards, traits.sees)))
                for name, cards in answer.items()
            )
            return sorted(seen), answer.redeals_used - start.redeals_used, answer.state

        if move:
            source, target = (swapped.get(name, name) for name in moving)
            answer, twins = rule(position, move), rule(twin, evolve(move, source=source, target=target))
        else:
            answer, twins = rule(position), rule(twin)
        if (
            gist(position, answer) != gist(twin, twins)
            or getattr(answer, "seed", position.seed) != position.seed
        ):
            yield f"{move or ''} {position!r} / {twin!r}".strip()

    def _forgotten(self, name: str, cards: Cards, footprint: Footprint) -> Cards:
        """Change whatever a rule does not see of a foundation that gives nothing back."""
        if kind_of(name) != "foundation" or self._rules[name].lifts or footprint.foundations == "order":
            return cards
        if footprint.foundations == "height":
            return tuple(self._random.choices(self._faces, k=len(cards)))
        inner, random = cards[1:-1], self._random
        is_known = footprint.foundations == "cards"
        others = random.sample(inner, len(inner)) if is_known else random.choices(self._faces, k=len(inner))
        return (*cards[:1], *others, *cards[1:][-1:])


def _look(cards: Cards, sees: str) -> list[tuple[object, ...]]:
    return [(card.rank, getattr(card, sees), card.face_up) for card in cards]
