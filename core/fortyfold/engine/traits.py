"""Traits: what a rule declares about itself, so that the solver and the hints may take shortcuts.

Traits are filed under the very function that they describe. A wrapper is another function, even one made
by `functools.wraps`, so it starts with none; and of a function without traits nothing is assumed.
"""

from collections.abc import Callable
from types import FunctionType
from typing import Any, Literal, TypeAlias, TypeVar, get_args
from weakref import WeakKeyDictionary

from attrs import evolve, frozen

from fortyfold.engine.rules import Described
from fortyfold.model.piles import Kind

Detail: TypeAlias = Literal["rank", "color", "suit"]
# How much of a pile is seen: its height, also its first and top cards, also which cards it holds, or all.
Depth: TypeAlias = Literal["height", "ends", "cards", "order"]
_Function = TypeVar("_Function", bound=Callable[..., Any])


@frozen(kw_only=True)
class Footprint:
    """All that a rule can tell about the table, whatever it does with it.

    Apart from what is named here, it treats the piles of a group alike. It never changes the seed.
    """

    singles_out: tuple[Kind, ...] = ()  # the kinds of pile whose names or order matter to it
    in_turn: tuple[
        Kind, ...
    ] = ()  # those whose gaps it fills in order, so that they are alike only if all are
    foundations: Depth = "height"  # how much of them it reads or moves
    counts_redeals: bool = False


@frozen(kw_only=True)
class Traits:
    """What any rule may declare. The defaults promise nothing; each subclass is a promise."""

    sees: Detail = "suit"  # the finest difference between two cards that the rule can tell
    made_from: tuple[object, ...] = ()  # what a part made the rule from; equal for rules that behave alike
    footprint: Footprint | None = None  # in place of the one that the subclass implies, if any


@frozen(kw_only=True)
class Lifts(Traits):
    """A `lifts` that gives up face-up cards: the top one, any top part of a run, any number, or all."""

    groups: Literal["one", "run", "face-up", "whole", "one-or-whole"]


@frozen(kw_only=True)
class Builds(Traits):
    """A column's `accepts`: a group that may move fits if its deepest card fits the column's top card."""

    only_down: bool  # a card fits only on the next higher rank, and the ranks do not wrap round


class HoldsOne(Traits):
    """A cell's `accepts`: any single card, while the cell is empty."""


class HoldsSome(Traits):
    """A cell's `accepts`: single cards, whatever lies there, until the cell is full."""


@frozen(kw_only=True)
class TakesCards(Traits):
    """A foundation's `accepts`: single cards, judged by the pile's top card and its height alone."""

    endless: bool  # the pile is never full, so its height does not matter


@frozen(kw_only=True)
class TakesRuns(Traits):
    """A foundation's `accepts`: one whole run, while the pile is empty."""

    length: int


class TakesSets(Traits):
    """An `accepts`: just the card that makes a pair with the top card or, on a foundation, leaves alone."""


@frozen(kw_only=True)
class Veto(Traits):
    """An `allows` that looks only at the move, at which piles are empty, and at `singles_out`."""

    singles_out: tuple[Kind, ...] = ()  # the kinds of pile that it knows by name; it treats others alike
    only_across: bool = False  # it refuses nothing but moves from one foundation to another
    shares_base: tuple[str, ...] = ()  # an empty one of these takes only the rank that started another
    limits_moves: bool = False  # it may refuse a single card that a column or a cell accepts
    counts_room: bool = False  # it allows a group just when cells and gaps could shift it card by card
    # Though it singles out piles, it refuses no more once cards have gone, and what may move may go home.
    relents: bool = False


@frozen(kw_only=True)
class Draws(Traits):
    """A stock rule that takes cards off the stock whatever they are, and may turn the waste over."""

    # Each column or reserve in turn, or the first foundation. With "uneven-waste", the size of a draw
    # changes from pass to pass, or a full waste refuses it.
    to: Literal["waste", "uneven-waste", "tableau", "reserves", "foundation", "none"]
    count: int  # the most cards in a draw
    redeals: bool
    shuffles: bool
    endless: bool  # drawing goes round the same cards for ever, and is never refused
    needs_full_columns: bool


@frozen(kw_only=True)
class RunsOut(Traits):
    """A stock rule that may do anything, but refuses once the stock is empty and the redeals are used."""

    redeals: int | None = None  # None if there is no end to them


@frozen(kw_only=True)
class Gathers(RunsOut):
    """A stock rule that `draws` while the stock lasts, and then may gather cards in play and deal them again.

    It never takes a card from a foundation, and never looks at a card.
    """

    draws: Draws
    shuffles: bool  # all the gathered cards are shuffled


@frozen(kw_only=True)
class TurnsUp(Traits):
    """An after-move rule that only turns uncovered cards up and refills a pile that the move emptied."""

    refills_from: tuple[Kind, ...]


@frozen(kw_only=True)
class Settles(Traits):
    """An after-move rule that only turns cards up, once the piles of some kinds are empty.

    It may turn up more cards as the table empties, but never fewer.
    """

    awaits: tuple[Kind, ...]


class Sweeps(Settles):
    """An after-move rule that first takes the pair that a move has made to the only foundation."""


@frozen(kw_only=True)
class Goal(Traits):
    """A goal that only counts cards: all must be on foundations, or none in the tableau.

    With "counts", it wants some number on the foundations, or some kinds of pile to be empty.
    """

    needs: Literal["foundations", "clear-tableau", "counts"]


_NOTHING = Traits()
_DEALT_IN_ORDER: dict[str, tuple[Kind, ...]] = {
    "tableau": ("tableau",),
    "reserves": ("reserve",),
    "foundation": ("foundation",),
}
_DECLARED: WeakKeyDictionary[Callable[..., Any], Traits] = WeakKeyDictionary()


def declare(function: _Function, traits: Traits) -> _Function:
    """File traits under a function, and return that function."""
    _DECLARED[function] = traits
    return function


def traits_of(rule: object) -> Traits:
    """Return what a rule has declared. A description around it makes no difference."""
    function = undescribed(rule)
    return _DECLARED.get(function, _NOTHING) if isinstance(function, FunctionType) else _NOTHING


def footprint_of(traits: Traits) -> Footprint | None:
    """Return the footprint that traits declare or imply, or None if the rule could depend on anything."""
    if traits.footprint:
        return traits.footprint
    match traits:
        case Veto(singles_out=kinds):
            return Footprint(singles_out=kinds, foundations="ends" if "foundation" in kinds else "height")
        case Draws(to=to):
            counts = (traits.redeals and not traits.endless) or traits.shuffles or to == "uneven-waste"
            return Footprint(singles_out=_DEALT_IN_ORDER.get(to, ()), counts_redeals=counts)
        case TurnsUp(refills_from=kinds):
            return Footprint(singles_out=kinds)
        case TakesCards():
            return Footprint(foundations="ends")
        case Goal():
            return Footprint()
    return None


def joined(*all_traits: Traits) -> Traits:
    """Return what can be said of any rule that is made of rules with these traits."""
    sees = finest(*(traits.sees for traits in all_traits))
    known = [footprint for traits in all_traits if (footprint := footprint_of(traits))]
    if len(known) < len(all_traits):
        return Traits(sees=sees)
    footprint = Footprint(
        singles_out=tuple(sorted({kind for each in known for kind in each.singles_out})),
        in_turn=tuple(sorted({kind for each in known for kind in each.in_turn})),
        foundations=deepest(*(each.foundations for each in known)),
        counts_redeals=any(each.counts_redeals for each in known),
    )
    return Traits(sees=sees, footprint=footprint)


def covering(traits: Traits | None, *parts: Traits) -> Traits:
    """Return some traits, or none, together with all that these parts of the rule see."""
    both = joined(*parts)
    return evolve(traits, sees=both.sees, footprint=both.footprint) if traits else both


def finest(*details: Detail) -> Detail:
    """Return the finest of some differences between cards."""
    return max(details, key=get_args(Detail).index, default="rank")


def finest_seen(*rules: object) -> Detail:
    """Return the finest difference between cards that any of some rules can tell. None stands for no rule."""
    return finest(*(traits_of(rule).sees for rule in rules if rule))


def deepest(*depths: Depth) -> Depth:
    """Return the most that any of some rules sees of a pile."""
    return max(depths, key=get_args(Depth).index, default="height")


def undescribed(rule: Any) -> Any:
    """Unwrap a `Described` rule, to save one call in a search."""
    while type(rule) is Described:  # a subclass may do more than describe
        rule = rule.rule
    return rule
