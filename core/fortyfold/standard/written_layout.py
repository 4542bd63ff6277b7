"""Applying a rule file's `layout` to the piles that its plugins laid out."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, product, starmap
from typing import Any, NoReturn

from attrs import evolve

from fortyfold.errors import Fault, RuleError
from fortyfold.i18n import _, game_text
from fortyfold.model.piles import TABLE_SIZE, Pile, Screen
from fortyfold.rulefile.layout_keys import Placing
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.selectors import SelectorError, words_of

_GAP = "."


def placed(rules: Rules, piles: Sequence[Pile], screen: Screen | None = None) -> tuple[Pile, ...]:
    """Return the piles, in the same order, with their groups' titles and as `layout` places them.

    The entries for a `screen` are applied after those for all screens.
    """
    titles = {name: game_text(group.table.title) for group in rules.all_groups for name in group.names}
    by_name = {
        pile.name: evolve(pile, title=titles[pile.name]) if titles.get(pile.name) and not pile.title else pile
        for pile in piles
    }
    if not rules.layout:
        return tuple(by_name.values())
    moved: set[str] = set()
    for placing in _entries(rules, screen):
        names = _names(rules, placing.piles)
        _check(placing, names)
        for name, place in zip(names, _places(placing, len(names)), strict=False):
            if name != _GAP:
                by_name[name] = _at(by_name[name], *place)
                moved.add(name)
        for number, name in enumerate(each for each in names if each != _GAP):
            by_name[name] = evolve(by_name[name], **_looks(placing, number))
    by_name |= _out_of_the_way(list(by_name.values()), moved)
    return tuple(by_name.values())


def screens_of(rules: Rules) -> list[Screen]:
    """Return the shapes of screen that `layout` has entries for."""
    return sorted({placing.screen for placing in rules.layout if placing.screen})


def suits_the_piles(rules: Rules, piles: Sequence[Pile]) -> bool:
    """Return whether `rules.layout` places every pile of the kinds that it places, and covers no pile."""
    return all(_suits(rules, piles, screen) for screen in (None, *screens_of(rules)))


def _entries(rules: Rules, screen: Screen | None) -> list[Placing]:
    return [
        placing
        for each in dict.fromkeys((None, screen))
        for placing in rules.layout
        if placing.screen == each
    ]


def _suits(rules: Rules, piles: Sequence[Pile], screen: Screen | None) -> bool:
    try:
        laid = placed(rules, piles, screen)
    except RuleError:
        return False
    moved = {
        name for placing in _entries(rules, screen) if placing.at for name in _names(rules, placing.piles)
    }
    kinds = {pile.kind for pile in piles if pile.name in moved}
    ours = [pile for pile in laid if pile.name in moved]
    others = [pile for pile in piles if pile.name not in moved]
    pairs = [pair for pair in combinations(ours, 2) if not all(map(_is_part_of_a_figure, pair))]
    pairs += product(ours, others)
    return all(pile.kind not in kinds for pile in others) and not any(starmap(_touch, pairs))


def _is_part_of_a_figure(pile: Pile) -> bool:
    """Return whether a pile may overlap its like on purpose, as the cards of a wall do."""
    return pile.kind == "tableau" and pile.fan == "none"


def _touch(one: Pile, other: Pile) -> bool:
    apart = max(abs(one.x - other.x), abs(one.y - other.y))
    return round(apart, 3) < 1  # in floats, 8.2 - 7.2 is less than 1


def _names(rules: Rules, text: str) -> list[str]:
    try:
        return [name for word in words_of(text) for name in ((_GAP,) if word == _GAP else rules.select(word))]
    except SelectorError as error:
        _refuse(str(error))


def _check(placing: Placing, names: list[str]) -> None:
    piles = placing.piles[:40]
    for key, pair in (("at", placing.at), ("step", placing.step), ("ring", placing.ring)):
        if len(pair) != 2 and (pair or key == "step"):
            _refuse(_('`{key}` of "{piles}" must be two numbers, [x, y].').format(key=key, piles=piles))
    unplaced = Placing(placing.piles)
    if not placing.at and (placing.across, placing.step, placing.ring) != (0, unplaced.step, ()):
        _refuse(_('"{piles}" needs `at`, to say where its rows or its ring lie.').format(piles=piles))
    if placing.screen and (placing.label, placing.mark, placing.show_next, placing.hidden) != (None,) * 4:
        _refuse(_('"{piles}" has a `screen`, so it can only place piles and fan them.').format(piles=piles))
    count = len(names) - names.count(_GAP)
    for key, texts in (("label", placing.label), ("mark", placing.mark)):
        if isinstance(texts, tuple) and len(texts) != count:
            message = _('`{key}` of "{piles}" lists {listed}, but must have one for each pile: {count}.')
            _refuse(message.format(key=key, piles=piles, listed=len(texts), count=count))


def _places(placing: Placing, count: int) -> Iterator[tuple[float, float]]:
    if not placing.at:
        return
    left, top = placing.at
    for number in range(count):
        if placing.ring:
            angle = math.tau * (number + 1) / count
            yield (
                left + placing.ring[0] * (1 + math.sin(angle)),
                top + placing.ring[1] * (1 - math.cos(angle)),
            )
        else:
            row, column = divmod(number, placing.across or count)
            yield left + column * placing.step[0], top + row * placing.step[1]


def _looks(placing: Placing, number: int) -> dict[str, Any]:
    keys = ("fan", "room", "label", "mark", "show_next", "hidden")
    looks = {key: value for key in keys if (value := getattr(placing, key)) is not None}
    own = {key: value[number] if isinstance(value, tuple) else value for key, value in looks.items()}
    return own | {key: game_text(own[key]) for key in ("label", "mark") if key in own}


def _out_of_the_way(piles: list[Pile], moved: set[str]) -> dict[str, Pile]:
    """Return new places, right of the table, for piles that the layout forgot and then covered.

    A house rule may add a pile that its parent's layout knows nothing of.
    """
    shown = [pile for pile in piles if not pile.hidden]
    covered = [
        pile
        for pile in shown
        if pile.name not in moved and any(other.name in moved and _touch(pile, other) for other in shown)
    ]
    right = max((pile.x for pile in shown if pile not in covered), default=0)
    return {pile.name: _at(pile, right + number, 0) for number, pile in enumerate(covered, 1)}


def _at(pile: Pile, x: float, y: float) -> Pile:
    x, y = round(x, 3), round(y, 3)
    if not (0 <= x <= TABLE_SIZE and 0 <= y <= TABLE_SIZE):
        message = _("{pile} would lie at [{x}, {y}], but x and y run from 0 to {most}.")
        _refuse(message.format(pile=pile.name, x=f"{x:g}", y=f"{y:g}", most=TABLE_SIZE))
    return evolve(pile, x=x, y=y)


def _refuse(message: str) -> NoReturn:
    raise RuleError(Fault("layout", message, ("tableau", "foundations", "cells", "reserves", "stock")))
