"""Which traits hold for the conditions, limits, sets, steps and goals that a rule file writes.

Each function looks at the keys that an entry uses. One that it does not know promises nothing, so a new key
can make the solver slower, but never wrong.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from fortyfold.engine.traits import (
    Depth,
    Detail,
    Draws,
    Footprint,
    Gathers,
    Goal,
    Traits,
    Veto,
    covering,
    finest,
    joined,
)
from fortyfold.model.piles import Kind, kind_of
from fortyfold.parts.conditions import REDEALS, tests_in
from fortyfold.parts.fits import detail_of
from fortyfold.rulefile.entry_keys import (
    CardSet,
    Condition,
    Conditions,
    Limit,
    StepKeys,
    Test,
    listed_tables,
    selectors_in,
)
from fortyfold.rulefile.figures import OVERLAPPING
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.selectors import OWN, card_words, is_relative, words_of
from fortyfold.rulefile.values import unstructure

_JOINING = {"any", "not"}
# The keys of conditions that see no card, and all those that see no counter.
_BLIND = {"from", "to", "single", "empty", "filled"}
_ON_CARDS = _BLIND | {
    "whole",
    "cards",
    "top",
    "bottom",
    "each",
    "total",
    "min",
    "max",
    "only",
    "runs",
    "in_order",
}
_ON_CARDS |= {"fits", "fits_bottom", "fits_any", "one_way", "build", "match", "step", "wrap"}
_PLAIN_DEAL = {"deal", "packet", "reverse", "rounds", "most", "when", "otherwise"}
_KNOWN_TESTS = _ON_CARDS | _JOINING | {"draw", "counter"}
_KNOWN_SETS = {
    "size",
    "cards",
    "sum",
    "court",
    "ranks",
    "match",
    "play",
    "from",
    "reach",
    "between",
    "to",
    "when",
}
_KNOWN_STEPS = _PLAIN_DEAL | {"collect", "place", "sink", "send_home", "close_up", "turn_up", "count", "set"}
_KNOWN_STEPS |= {"from", "take", "up_to", "where", "face_down", "starts", "by_rank", "skip", "home"}
_KNOWN_STEPS |= {"shuffle", "keep_sorted", "cards", "like"}
# For each key that names piles: how much of them it sees or moves, and whether their order matters.
_LOOKS: dict[str, tuple[Depth, bool]] = {
    **dict.fromkeys(("from_", "to", "empty", "filled", "each", "total"), ("height", False)),
    **dict.fromkeys(("top", "bottom", "fits", "fits_bottom"), ("ends", False)),
    "fits_any": ("cards", False),
    "runs": ("order", False),
    **dict.fromkeys(("in_order", "one_way"), ("order", True)),
}
_HANDLES: dict[str, tuple[Depth, bool]] = {
    "face_down": ("height", False),
    "deal": ("height", True),
    **dict.fromkeys(("sink", "turn_up"), ("order", False)),
    **dict.fromkeys(("from_", "collect", "place", "like", "send_home", "close_up"), ("order", True)),
}
_BLIND_TRAITS = Traits(sees="rank", footprint=Footprint())


class _Viewpoint(NamedTuple):
    """The piles that the words "own" and "target" may name in an entry."""

    own: Sequence[str] = ()
    targets: Sequence[str] = ()


def conditions_traits(rules: Rules, conditions: Conditions | None, own: Sequence[str] = ()) -> Traits:
    """Return what some conditions on the table can tell. "own" is any of the piles `own`."""
    return _tests_traits(rules, conditions, _Viewpoint(own))


def limits_traits(rules: Rules, limits: Sequence[Limit]) -> Traits:
    """Return what the solver may assume of some limits, all on moves or all on the draw."""
    parts = []
    for limit in limits:
        targets = () if limit.draw else rules.select(limit.to) if limit.to else rules.select.names
        view = _Viewpoint(rules.select(limit.from_) if limit.from_ and not limit.to else targets, targets)
        concerns = Condition(from_=limit.from_, to=limit.to, cards=limit.cards)
        parts += [_tests_traits(rules, each, view) for each in ((concerns,), limit.when, limit.needs)]
    return covering(None if any(limit.draw for limit in limits) else _veto_of(rules, limits), *parts)


def set_traits(rules: Rules, keys: CardSet, *, finds_partners: bool) -> Traits:
    """Return what one entry of `sets` can tell. It `finds_partners` if it picks further cards by itself."""
    if not _keys_of([keys]) <= _KNOWN_SETS:
        return Traits()
    givers, homes = (
        rules.select(keys.from_) if keys.from_ else rules.select.names,
        rules.select(keys.to or "f"),
    )
    view = _Viewpoint([name for name in givers if name[0] != "f"], rules.select.names)
    is_figure = any(group.table.shape in OVERLAPPING for group in rules.column_groups)
    goes_by_place = finds_partners or is_figure or keys.reach or keys.between or keys.play == "ends"
    kinds: dict[Kind, object] = {
        "tableau": goes_by_place,
        "cell": keys.play in ("tray", "any-to-tray"),
        "foundation": len(rules.select("f")) > 1,
    }
    details = [detail_of(keys.match or "any"), detail_of(keys.between or "any"), _detail_of_cards(keys.cards)]
    own = Traits(
        sees="suit" if len(homes) > 1 else finest(*details),
        footprint=Footprint(singles_out=tuple(kind for kind, is_named in kinds.items() if is_named)),
    )
    return joined(own, _selector_traits(rules, keys.from_, view), _tests_traits(rules, keys.when, view))


def steps_traits(rules: Rules, steps: Sequence[StepKeys]) -> Traits:
    """Return what a list of steps can tell."""
    if not _keys_of(steps) <= _KNOWN_STEPS:
        return Traits()
    return joined(*(traits for step in steps for traits in _step_traits(rules, step)))


def _step_traits(rules: Rules, step: StepKeys) -> Iterator[Traits]:
    arrivals = (test.to for test in listed_tables(step.when or ()) if test.to)
    fixed = next((text for text in arrivals if not any(map(is_relative, words_of(text)))), None)
    targets = rules.select(fixed) if fixed else rules.select.names
    view = _Viewpoint(targets, targets)
    # In `from` and `where`, "own" is the pile that is dealt to.
    dealt_to = _Viewpoint(_piles_named(rules, step.deal or "", view), targets)
    yield _tests_traits(rules, step.when, view)
    yield _tests_traits(rules, step.where, dealt_to)
    for key, (depth, in_order) in _HANDLES.items():
        yield _selector_traits(
            rules, getattr(step, key), dealt_to if key == "from_" else view, depth, in_order
        )
    filters = [step.starts, step.skip, *(step.cards if isinstance(step.cards, tuple) else [step.cards])]
    footprint = Footprint(counts_redeals=bool(step.shuffle))  # the shuffle's seed counts them
    yield Traits(
        sees="suit" if step.keep_sorted else finest(*map(_detail_of_cards, filters)), footprint=footprint
    )
    if step.home or step.send_home:  # the first foundation that takes a card gets it
        yield Traits(footprint=Footprint(singles_out=("foundation",), foundations="ends"))
    if step.place:  # it searches the piles in order
        yield Traits(sees="rank", footprint=Footprint(singles_out=("tableau", "cell", "reserve")))


def _tests_traits(rules: Rules, conditions: Conditions | None, view: _Viewpoint) -> Traits:
    tests, parts = list(tests_in(conditions)), []
    if not _keys_of(tests) <= _KNOWN_TESTS:
        return Traits()
    for test in tests:
        for key, (depth, in_order) in _LOOKS.items():
            depth = "cards" if test.only and key in ("each", "total") else depth
            parts.append(_selector_traits(rules, getattr(test, key), view, depth, in_order))
        details = detail_of(test.match or "any"), _detail_of_cards(test.cards), _detail_of_cards(test.only)
        footprint = Footprint(counts_redeals=test.counter == REDEALS)
        parts.append(Traits(sees="suit" if test.in_order else finest(*details), footprint=footprint))
    return joined(*parts)


def _selector_traits(
    rules: Rules, text: str | None, view: _Viewpoint, depth: Depth = "height", in_order: bool = False
) -> Traits:
    """Return what a key can tell by naming some piles."""
    if not text:
        return _BLIND_TRAITS
    words = words_of(text)
    fixed = rules.select(" ".join(word for word in words if not is_relative(word)))
    # A pile that is named twice counts twice.
    even = (group for group in rules.all_groups if len(set(map(fixed.count, group.names))) == 1)
    alike = {name for group in even if len(group.names) == 1 or not in_order for name in group.names}
    apart = set(fixed) - alike
    for word in words:
        if is_relative(word) and word not in ("own", "source", "target"):  # it goes by the piles' places
            apart.update(view.own, _piles_named(rules, word, view))
    # A foundation that gives cards is remembered whole, so it does not matter that "source" may name one.
    seen = _piles_named(rules, " ".join(word for word in words if word != "source"), view)
    depth = depth if any(kind_of(name) == "foundation" for name in seen) else "height"
    kinds = tuple(sorted(set(map(kind_of, apart)) - {"stock", "waste"}))
    return Traits(sees="rank", footprint=Footprint(singles_out=kinds, foundations=depth))


def _piles_named(rules: Rules, text: str, view: _Viewpoint) -> list[str]:
    """Return every pile that a selector may name, in any move."""
    kinds = set(map(kind_of, view.own))
    fellows = [name for name in rules.select.names if kind_of(name) in kinds]
    of_move = {"source": rules.select.names, "target": view.targets}
    return [
        name
        for word in words_of(text)
        for fixed in [word.removeprefix(OWN)]
        for name in (of_move.get(word, fellows) if is_relative(fixed) else rules.select(fixed))
    ]


def _veto_of(rules: Rules, limits: Sequence[Limit]) -> Veto | None:
    """Return the promise of some limits on moves, if they see no counter."""
    tests = [test for limit in limits for each in (limit.when, limit.needs) for test in tests_in(each)]
    keys = _keys_of(tests) - _JOINING
    texts = [text for limit in limits for text in selectors_in(limit)]
    kinds = _kinds_in(rules, texts) | {kind for limit in limits for kind in _own_kinds(rules, limit)}
    if not keys <= _ON_CARDS:
        return None
    filters = [limit.cards for limit in limits] + [text for test in tests for text in (test.cards, test.only)]
    if keys <= _BLIND and not any(filters) and all(_only_sorts_arrivals(rules, limit) for limit in limits):
        return Veto(limits_moves=True)
    relents = all(_only_waits(rules, limit) for limit in limits)
    return Veto(singles_out=tuple(sorted(kinds)), limits_moves=True, relents=relents)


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


def _keys_of(entries: Iterable[Test | StepKeys | CardSet]) -> set[str]:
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


def _only_waits(rules: Rules, limit: Limit) -> bool:
    """Return whether a limit only holds back the cards of some piles, until others in play are empty."""
    tests, kinds = list(tests_in(limit.needs)), _kinds_in(rules, selectors_in(limit))
    is_plain = not (limit.to or limit.cards or limit.when) and _keys_of(tests) - {"any"} == {"empty"}
    names_move = any(word in ("source", "target") for test in tests for word in words_of(test.empty or ""))
    return bool(limit.from_) and is_plain and not names_move and "foundation" not in kinds


def _detail_of_cards(text: str | None) -> Detail:
    words = card_words(text or "")
    if any(word.suit or word.card for word in words):
        return "suit"
    return "color" if any(word.color for word in words) else "rank"
