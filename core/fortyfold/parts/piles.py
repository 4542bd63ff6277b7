"""Putting a pile's rule together from parts, narrowing a rule, and the simple piles."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from attrs import evolve

from fortyfold.engine.rules import Allows, PileRule, Refusal
from fortyfold.engine.traits import (
    Builds,
    HoldsOne,
    HoldsSome,
    Lifts,
    Traits,
    Veto,
    covering,
    declare,
    traits_of,
)
from fortyfold.i18n import _
from fortyfold.model.cards import Card, Cards
from fortyfold.model.moves import Move
from fortyfold.model.piles import Pile, kind_of
from fortyfold.model.position import Position
from fortyfold.parts.keys import checked, key_sentence, paragraph
from fortyfold.rulefile.column_keys import Cells
from fortyfold.rulefile.foundation_keys import Foundations
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.words import ALL_SOURCES, rank_number

_Function = TypeVar("_Function")


def pile(*parts: PileRule) -> PileRule:
    """Return the rule that has the sentences and vetoes of all these parts.

    One of them may say what leaves the pile, and one what arrives.
    """
    return PileRule(
        paragraph(*(part.description for part in parts)),
        _the_one("lifts", [part.lifts for part in parts]),
        _the_one("accepts", [part.accepts for part in parts]),
        all_of(*(part.allows for part in parts)),
        pulls=_the_one("pulls", [part.pulls for part in parts]),
        examples=next((part.examples for part in parts if part.examples is not None), None),
    )


def top_card(description: str) -> PileRule:
    """Return the part that lets a pile's top card leave, if it is face up."""
    return PileRule(description, lift_top_card)


def cell(rules: Rules, pile: Pile, holds: int | str = 1, rank: str = "any", move: str = "one") -> PileRule:
    """Return the part that takes single cards until the pile is full. The rest are the keys of [cells]."""
    keys = checked(Cells, holds=holds, rank=rank, move=move)
    is_single = keys.move == "one"
    holding = key_sentence(rules, keys, "holds" if is_single else "move")
    if is_single and keys.holds == 1 and getattr(rules.group_of(pile).table, "cards", 1) > 1:
        holding = _("The top card of a cell may be played. A cell takes a card only while it is empty.")
    return PileRule(
        paragraph(holding, key_sentence(rules, keys, "rank")),
        lift_top_card if is_single else _lift_face_up,
        _cell_accepts(keys, rules.group_of(pile).key),
    )


def sources(rules: Rules, pile: Pile, kinds: Sequence[str]) -> PileRule:
    """Return the part that lets cards arrive only from these kinds of pile, as the key `sources` does."""
    keys = checked(Foundations, piles=1, sources=kinds)
    givers = {kind_of(name) for name in rules.groups} | ({"waste"} if rules.stock.to == "waste" else set())
    givers |= {"stock"} if rules.stock.to == "play" else set()
    bars_none = pile.kind == "foundation" and givers <= set(keys.sources)  # so it only lets cards cross
    return PileRule(
        "" if bars_none else key_sentence(rules, keys, "sources"),
        allows=only_from(rules.group_of(pile).names, keys.sources),
    )


def limit(rule: PileRule, allows: Callable[[Position, Move], object], reason: str) -> PileRule:
    """Return a rule that also refuses, with this reason, the moves that `allows` finds false.

    The test sees the whole table. So the solver takes no shortcuts, unless the test declares a `Veto`.
    """
    refusal = Refusal(reason)

    def veto(position: Position, move: Move) -> bool | Refusal:
        return bool(allows(position, move)) or refusal

    return pile(rule, PileRule(reason, allows=declare(veto, traits_of(allows))))


def restrict(rule: PileRule, fits: Callable[[Card | None, Card], object], reason: str) -> PileRule:
    """Return a rule that also refuses, with this reason, the cards that `fits` finds false.

    The test sees only the pile's top card, or None, and the deepest card that arrives. So a column keeps
    its autoplay, and the solver most of its shortcuts.
    """
    if (usual := rule.accepts) is None:
        return rule
    refusal = Refusal(reason)

    def accepts(cards: Cards, arriving: Cards) -> bool | Refusal:
        return usual(cards, arriving) and (bool(fits(cards[-1] if cards else None, arriving[0])) or refusal)

    if isinstance(traits := traits_of(usual), Builds):
        declare(accepts, Builds(only_down=traits.only_down, made_from=(fits, *traits.made_from)))
    return evolve(rule, description=paragraph(rule.description, reason), accepts=accepts)


def lift_top_card(cards: Cards) -> Sequence[int]:
    """The `lifts` of a pile that gives up one card at a time."""
    return (1,) if cards and cards[-1].face_up else ()


def face_up_count(cards: Cards) -> int:
    """Count the top cards that are face up."""
    return next((count for count, card in enumerate(reversed(cards)) if not card.face_up), len(cards))


def _lift_face_up(cards: Cards) -> Sequence[int]:
    return range(1, face_up_count(cards) + 1)


declare(lift_top_card, Lifts(groups="one", sees="rank"))
declare(_lift_face_up, Lifts(groups="face-up", sees="rank"))


# These three are cached, so that the like piles of a group share one function and a search may swap them.


@lru_cache(maxsize=256)
def all_of(*vetoes: Allows | None) -> Allows | None:
    """Return a rule that allows what each of these does, or None if there is nothing to veto."""
    present = [veto for veto in vetoes if veto]
    if len(present) < 2:
        return present[0] if present else None

    def allows(position: Position, move: Move) -> bool | Refusal:
        for veto in present:
            if not (answer := veto(position, move)):
                return answer
        return True

    declared = list(map(traits_of, present))
    known = [traits for traits in declared if isinstance(traits, Veto)]
    together = Veto(
        singles_out=tuple(kind for traits in known for kind in traits.singles_out),
        shares_base=tuple(name for traits in known for name in traits.shares_base),
        limits_moves=any(traits.limits_moves for traits in known),
        relents=all(traits.relents or not traits.singles_out for traits in known),
        made_from=tuple(known),
    )
    return declare(allows, covering(together if known == declared else None, *declared))


@lru_cache(maxsize=64)
def only_from(
    targets: tuple[str, ...], kinds: tuple[str, ...], empty_kinds: tuple[str, ...] = ALL_SOURCES
) -> Allows | None:
    """Return the veto of the keys `sources` and `empty_sources` on moves to these piles."""
    onto_cards = set(kinds)
    into_empty = onto_cards.intersection([*empty_kinds, "foundation"])
    if into_empty.issuperset(ALL_SOURCES):
        return None

    def allows(position: Position, move: Move) -> bool:
        if move.target not in targets:
            return True
        kind = kind_of(move.source)
        if kind == "foundation" and kind_of(move.target) != "foundation":
            kind = "tableau"  # a card that is taken back counts as a column's
        return kind in (onto_cards if position[move.target] else into_empty)

    if any(kind_of(name) == "foundation" for name in targets):  # safe moves count on reaching a foundation
        return declare(allows, Veto(singles_out=("foundation",), sees="rank", made_from=(kinds,)))
    return declare(allows, Veto(limits_moves=True, sees="rank", made_from=(kinds, empty_kinds)))


@lru_cache(maxsize=64)
def _cell_accepts(keys: Cells, group: str) -> Callable[[Cards, Cards], bool]:
    most = None if keys.holds == "unlimited" else keys.holds
    rank = None if keys.rank == "any" else rank_number(keys.rank)

    def accepts(pile: Cards, cards: Cards) -> bool:
        return len(cards) == 1 and (most is None or len(pile) < most) and rank in (None, cards[0].rank)

    if keys.move != "one":
        return declare(lambda pile, cards: not pile and rank in (None, cards[0].rank), Traits(sees="rank"))
    holds_any_one = most == 1 and rank is None
    return declare(accepts, (HoldsOne if holds_any_one else HoldsSome)(sees="rank", made_from=(keys,)))


def _the_one(name: str, functions: Sequence[_Function | None]) -> _Function | None:
    present = [function for function in functions if function]
    if len(present) > 1:
        raise ValueError(_("only one part of a pile may have `{name}`").format(name=name))
    return present[0] if present else None
