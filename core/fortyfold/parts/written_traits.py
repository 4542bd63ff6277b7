"""Which traits hold for the limits, draws and goals that a rule file writes.

Each function looks at the keys that an entry uses. One that it does not know promises nothing, so a new key
can make the solver slower, but never wrong.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve

from fortyfold.engine.traits import Detail, Draws, Gathers, Goal, Veto
from fortyfold.model.piles import Kind, kind_of
from fortyfold.parts.conditions import tests_in
from fortyfold.parts.fits import detail_of, finest
from fortyfold.rulefile.entry_keys import Conditions, Limit, StepKeys, Test, selectors_in
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.selectors import OWN, card_words, is_relative, words_of
from fortyfold.rulefile.values import unstructure

_JOINING = {"any", "not"}
# The keys of conditions that see no card, that see only a pile's ends and height, and that see more.
_BLIND = {"from", "to", "single", "empty", "filled"}
_SHALLOW = _BLIND | {"whole", "cards", "top", "bottom", "fits", "fits_bottom", "each", "total", "min", "max"}
_SHALLOW |= {"only", "build", "match", "step", "wrap"}
_DEEP = _SHALLOW | {"fits_any", "runs", "in_order", "one_way"}
_PLAIN_DEAL = {"deal", "packet", "reverse", "rounds", "most", "when", "otherwise"}


def veto_of(rules: Rules, limits: Sequence[Limit]) -> Veto | None:
    """Return what the solver may assume of some limits on moves."""
    tests = [test for limit in limits for each in (limit.when, limit.needs) for test in tests_in(each)]
    keys = _keys_of(tests) - _JOINING
    texts = [text for limit in limits for text in selectors_in(limit)]
    kinds = _kinds_in(rules, texts) | {kind for limit in limits for kind in _own_kinds(rules, limit)}
    # A search forgets the covered cards of a foundation.
    sees_covered = not keys <= _SHALLOW or any(test.only and (test.each or test.total) for test in tests)
    if not keys <= _DEEP or (sees_covered and "foundation" in kinds):
        return None
    filters = [limit.cards for limit in limits] + [text for test in tests for text in (test.cards, test.only)]
    details = [detail_of(test.match or "any") for test in tests] + [
        _detail_of_cards(text) for text in filters
    ]
    sees: Detail = "suit" if "in_order" in keys else finest(*details)
    if keys <= _BLIND and not any(filters) and all(_only_sorts_arrivals(rules, limit) for limit in limits):
        return Veto(limits_moves=True, sees=sees)
    return Veto(singles_out=tuple(sorted(kinds)), limits_moves=True, sees=sees)


def draws_of(rules: Rules, no_draw: Draws) -> Draws | None:
    """Return the traits of the steps of `draw`, if they only deal to the columns or only to the reserves."""
    tests = [test for step in rules.draw for test in tests_in(step.when)]
    counts_stock = all(test.total == "stock" for test in tests) and _keys_of(tests) <= {"total", "min", "max"}
    kinds = _kinds_in(rules, (step.deal or "" for step in rules.draw))
    if not (counts_stock and _keys_of(rules.draw) <= _PLAIN_DEAL and kinds in ({"tableau"}, {"reserve"})):
        return None
    return evolve(no_draw, to="tableau" if kinds == {"tableau"} else "reserves")


def gathers_of(rules: Rules, draws: Draws) -> Gathers | None:
    """Return the traits of a draw whose `redeal` only collects cards in play and deals them again."""
    if rules.stock.redeal_early or not _keys_of(rules.redeal) <= _PLAIN_DEAL - {"when"} | {
        "collect",
        "take",
        "shuffle",
    }:
        return None
    if "foundation" in _kinds_in(rules, (text for step in rules.redeal for text in selectors_in(step))):
        return None
    collects = [step for step in rules.redeal if step.collect]
    shuffles = bool(collects) and all(step.shuffle for step in collects)
    return Gathers(draws=draws, shuffles=shuffles, redeals=redeals_of(rules))


def redeals_of(rules: Rules) -> int | None:
    """Return how many redeals a rule file allows, or None if there is no end to them."""
    return rules.stock.redeals if isinstance(rules.stock.redeals, int) else None


def only_deal_from(steps: Iterable[StepKeys], *givers: str) -> bool:
    """Return whether some steps do nothing while these piles are empty."""
    return all(step.deal and set(words_of(step.from_ or "stock")) <= set(givers) for step in steps)


def goal_of(rules: Rules, conditions: Conditions) -> Goal | None:
    """Return the traits of a goal that only wants so many cards home, and some kinds of pile empty."""
    tests = list(tests_in(conditions))
    if not _keys_of(tests) <= {"total", "min", "max", "empty"}:
        return None
    counted, emptied = (
        [test.total for test in tests if test.total],
        [test.empty for test in tests if test.empty],
    )
    kinds = _kinds_in(rules, emptied)
    if not all(_is_whole_kinds(rules, text) for text in counted + emptied) or "foundation" in kinds:
        return None
    if _kinds_in(rules, counted) - {"foundation"} or any(test.max not in (None, test.min) for test in tests):
        return None
    # A search draws several times at once, and would pass the moment at which only one of these is empty.
    is_passed = "waste" in rules.select.names and len(kinds & {"stock", "waste"}) == 1
    return None if is_passed else Goal(needs="counts", sees="rank")


def _keys_of(entries: Iterable[Test | StepKeys]) -> set[str]:
    written: Iterable[Any] = (unstructure(entry, wording=False) for entry in entries)
    return {key for entry in written for key in entry}


def _kinds_in(rules: Rules, texts: Iterable[str]) -> set[Kind]:
    words = (word.removeprefix(OWN) for text in texts for word in words_of(text))
    return {kind_of(name) for word in words if not is_relative(word) for name in rules.select(word)}


def _own_kinds(rules: Rules, limit: Limit) -> set[Kind]:
    """Return the kinds of pile that relative words may name, or that the limit binds."""
    words = [word for text in selectors_in(limit) for word in words_of(text)]
    if (
        (limit.from_ or "source" not in words)
        and (limit.to or "target" not in words)
        and (limit.from_ or limit.to)
    ):
        return set()  # its `from` and `to` name them all
    return set(map(kind_of, rules.select.names))


def _is_whole_kinds(rules: Rules, text: str) -> bool:
    if any(map(is_relative, words_of(text))):
        return False
    kinds = _kinds_in(rules, [text])
    return set(rules.select(text)) == {name for name in rules.select.names if kind_of(name) in kinds}


def _only_sorts_arrivals(rules: Rules, limit: Limit) -> bool:
    """Return whether a limit does no more than `sources` and `empty_sources` could do."""
    tests = [*tests_in(limit.when), *tests_in(limit.needs)]
    places = [limit.from_, limit.to, *(text for test in tests for text in (test.from_, test.to))]
    return (
        bool(limit.to)
        and _kinds_in(rules, [limit.to or ""]) <= {"tableau", "cell"}
        and all(_is_whole_kinds(rules, text) for text in places if text)
        and all(text in (None, "target", "own") for test in tests for text in (test.empty, test.filled))
    )


def _detail_of_cards(text: str | None) -> Detail:
    words = card_words(text or "")
    if any(word.suit or word.card for word in words):
        return "suit"
    return "color" if any(word.color for word in words) else "rank"
