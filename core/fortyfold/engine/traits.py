"""Traits: what a rule declares about itself, so that the solver and the hints may take shortcuts.

Traits are filed under the very function that they describe. A wrapper is another function, even one made
by `functools.wraps`, so it starts with none; and of a function without traits nothing is assumed.
"""

from collections.abc import Callable
from types import FunctionType
from typing import Any, Literal, TypeAlias, TypeVar
from weakref import WeakKeyDictionary

from attrs import frozen

from fortyfold.engine.rules import Described
from fortyfold.model.piles import Kind

Detail: TypeAlias = Literal["rank", "color", "suit"]
_Function = TypeVar("_Function", bound=Callable[..., Any])


@frozen(kw_only=True)
class Traits:
    """What any rule may declare. The defaults promise nothing; each subclass is a promise."""

    sees: Detail = "suit"  # the finest difference between two cards that the rule can tell
    made_from: tuple[object, ...] = ()  # what a part made the rule from; equal for rules that behave alike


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

    order: tuple[int, ...]  # the ranks in the only order that they can arrive in; empty if that varies
    in_suit: bool
    endless: bool  # the pile is never full, so its height does not matter


@frozen(kw_only=True)
class TakesRuns(Traits):
    """A foundation's `accepts`: one whole run, while the pile is empty."""

    length: int


@frozen(kw_only=True)
class Veto(Traits):
    """An `allows` that looks only at the move, at which piles are empty, and at `singles_out`."""

    singles_out: tuple[Kind, ...] = ()  # the kinds of pile that it knows by name; it treats others alike
    only_across: bool = False  # it refuses nothing but moves from one foundation to another
    shares_base: tuple[str, ...] = ()  # an empty one of these takes only the rank that started another
    limits_moves: bool = False  # it may refuse a single card that a column or a cell accepts
    counts_room: bool = False  # it allows a group just when cells and gaps could shift it card by card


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
class DealsOn(Traits):
    """An after-move rule that does no more than `TurnsUp`, once the stock and the waste are empty."""

    refills_from: tuple[Kind, ...]


@frozen(kw_only=True)
class Goal(Traits):
    """A goal that only counts cards: all must be on foundations, or none in the tableau.

    With "counts", it wants some number on the foundations, or some kinds of pile to be empty.
    """

    needs: Literal["foundations", "clear-tableau", "counts"]


_NOTHING = Traits()
_DECLARED: WeakKeyDictionary[Callable[..., Any], Traits] = WeakKeyDictionary()


def declare(function: _Function, traits: Traits) -> _Function:
    """File traits under a function, and return that function."""
    _DECLARED[function] = traits
    return function


def traits_of(rule: object) -> Traits:
    """Return what a rule has declared. A description around it makes no difference."""
    function = undescribed(rule)
    return _DECLARED.get(function, _NOTHING) if isinstance(function, FunctionType) else _NOTHING


def undescribed(rule: Any) -> Any:
    """Unwrap a `Described` rule, to save one call in a search."""
    while type(rule) is Described:  # a subclass may do more than describe
        rule = rule.rule
    return rule
