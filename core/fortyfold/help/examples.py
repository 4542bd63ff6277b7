"""Examples for the help: a card that a pile takes, beside a near miss that it refuses."""

from collections.abc import Iterator, Sequence

from fortyfold.engine.rules import Example
from fortyfold.engine.variant import Variant
from fortyfold.model.cards import Card, Cards
from fortyfold.model.piles import kind_of
from fortyfold.model.position import Position

_MIDDLE_RANK = 8


def examples_for(variant: Variant, first: Position, names: Sequence[str]) -> tuple[Example, ...]:
    """Return examples for piles that share a rule: the plugin's own, or what the rule really allows."""
    rule = variant.pile_rule(names[0])
    if rule.examples is not None:
        return tuple(rule.examples)
    if not rule.accepts:
        return ()
    # The first pile of a figure is often covered, and some games allow little before their first move.
    if found := tuple(_found(variant, first, names[0])) or tuple(_found(variant, first, names[-1])):
        return found
    moves = variant.legal_moves(first)
    return tuple(_found(variant, variant.apply(first, moves[0]), names[0])) if moves else ()


def _found(variant: Variant, first: Position, name: str) -> Iterator[Example]:
    prober = variant.prober
    deck = sorted(
        prober.faces, key=lambda card: (abs(card.rank - _MIDDLE_RANK), card.rank, "SHCD".index(card.suit))
    )
    is_foundation = kind_of(name) == "foundation"
    # A foundation that is dealt a card and never gives it back is never empty.
    is_never_empty = is_foundation and first[name] and not variant.pile_rule(name).lifts
    starters = [] if is_never_empty else prober.wanted(first.replace({name: ()}), name)
    if starters and _start_every_deal(variant, name, starters[0]):
        yield Example((), starters[0])
        has_one_rank = len({cards[0].rank for cards in starters}) == 1
        misses = [card for card in deck if (card,) not in starters]
        misses = (
            misses if has_one_rank else [card for card in misses if not prober.accepts(name, (), (card,))]
        )
        yield from _nearest_miss((), starters[0][0], misses)

    base = (first[name][:1] or next(iter(starters), ())) if is_foundation else (deck[0],)
    position = first.replace({name: base})
    if base and (fitting := [card for card in deck if prober.takes(position, name, (card,))]):
        shown = next((card for card in fitting if card is not base[-1]), fitting[0])
        yield Example(base, (shown,))
        misses = [card for card in deck if card is not base[-1] and not prober.accepts(name, base, (card,))]
        yield from _nearest_miss(base, shown, misses)


def _start_every_deal(variant: Variant, name: str, cards: Cards) -> bool:
    """Return False if other deals show that an empty pile takes these cards only in some."""
    others = (variant.deal(number).replace({name: ()}) for number in (2, 3))
    return not variant.pile_rule(name).allows or all(
        variant.prober.takes(each, name, cards) for each in others
    )


def _nearest_miss(pile: Cards, fitting: Card, misses: list[Card]) -> Iterator[Example]:
    if misses:
        yield Example(pile, (min(misses, key=lambda card: abs(card.rank - fitting.rank)),), allowed=False)
