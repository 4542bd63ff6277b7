"""Telling how one game differs from another, from their rules alone."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from attrs import evolve

from fortyfold.engine.rules import description_of
from fortyfold.engine.variant import Variant
from fortyfold.errors import RuleError
from fortyfold.i18n import N_, _, listed, ngettext
from fortyfold.parts.deals import is_face_up, pile_sizes
from fortyfold.parts.draws import turning_sentence
from fortyfold.parts.foundations import foundation_piles
from fortyfold.parts.keys import key_sentence
from fortyfold.rulefile.column_keys import Columns, Reserves
from fortyfold.rulefile.foundation_keys import Foundations
from fortyfold.rulefile.schema import RULE_FILE, Rules
from fortyfold.rulefile.shapes import table_of
from fortyfold.rulefile.words import RANKS, a_rank, whole_decks
from fortyfold.standard.outcome import after_move, goal
from fortyfold.standard.plugin import deal, foundation_rule, move_rule, stock_rule

_COLUMNS = {
    "down": N_("Columns are built down."),
    "up": N_("Columns are built up."),
    "up-or-down": N_("Columns are built up or down."),
    "any": N_("A column takes any rank."),
    "none": N_("Nothing is built on the columns."),
    "same-rank": N_("A card goes on one of its own rank."),
    "higher": N_("A card goes on any lower card."),
    "lower": N_("A card goes on any higher card."),
}
_COLUMN_SUITS = {
    "any": N_("Suits do not matter in the columns."),
    "same-suit": N_("Columns are built in suit."),
    "same-color": N_("Columns are built in one colour."),
    "alternate-color": N_("Columns are built in alternating colours."),
    "other-suit": N_("Columns are built in any suit but the same."),
    "same-suit-or-rank": N_("A card must share its suit or its rank with the one beneath it."),
}
_FOUNDATION_SUITS = {
    "any": N_("Suits do not matter on the foundations."),
    "same-suit": N_("Foundations are built in suit."),
    "same-color": N_("Foundations are built in one colour."),
    "alternate-color": N_("Foundations are built in alternating colours."),
    "other-suit": N_("Foundations are built in any suit but the same."),
}
_BASES = {
    "dealt": N_("The deal sets the rank that starts the foundations."),
    "chosen": N_("You choose the rank that starts the foundations."),
    "any": N_("Any rank may start a foundation."),
}
_GOALS = {
    "foundations": N_("Every card must reach the foundations."),
    "clear-tableau": N_("Clearing the tableau wins."),
    "runs": N_("The cards are sorted in the columns."),
}
# The keys whose sentence would mislead here, or that a fact below tells better.
_TOLD_OTHERWISE = ("base", "to", "wrap", "take_back")
_NEED_THEIR_TABLE = ("sources", "step")  # their sentences do not name the piles
# For keys that say nothing at their default.
_AT_DEFAULT = {
    "refill": N_("Gaps are not refilled."),
    "waste_holds": N_("You may draw without playing the last card."),
    "gaps": N_("A deal covers empty columns too."),
}


def differences(rules: Rules, other: Rules) -> list[str]:
    """Return sentences about `other` that are not true of `rules`, the weightiest first."""
    facts = list(_facts(rules))
    new = [fact for fact in dict.fromkeys(_facts(other)) if fact not in facts]
    return [*new, *_key_differences(rules, other), *_small_differences(rules, other)]


def plugin_differences(variant: Variant, other: Variant) -> tuple[list[str], list[str]]:
    """Return sentences for the rules that plugins add to `other`, and for those that only `variant` has."""
    ours, theirs = _plugin_sentences(variant), _plugin_sentences(other)
    added = [sentence for sentence in theirs if sentence not in ours]
    return added, [] if added else [_dropped(sentence) for sentence in ours if sentence not in theirs]


def _facts(rules: Rules) -> Iterator[str]:
    """Yield the main facts of a game. Each is a sentence that stands alone."""
    decks = whole_decks(rules.decks, len(rules.suits))
    yield ngettext("It uses one deck.", "It uses {count} decks.", decks).format(count=decks)
    jokers = ngettext("It also has a joker.", "It also has {count} jokers.", rules.jokers)
    yield _count(rules.jokers, _("It has no jokers."), jokers)
    if len(rules.suits) < len(Rules().suits):
        yield _("It is played in {suits} only.").format(suits=listed(_(suit) for suit in rules.suits))
    else:
        yield _("It is played in all four suits.")
    yield _(_GOALS[rules.goal]) if isinstance(rules.goal, str) else _("It has a goal of its own.")
    columns = [group.table for group in rules.column_groups if group.names]
    count = sum(table.piles for table in columns)
    yield _count(
        count, _("It has no columns."), ngettext("It has one column.", "It has {count} columns.", count)
    )
    for table in columns:
        yield _(_COLUMNS[table.build])
        yield _(_COLUMN_SUITS[table.match]) if table.build != "none" else _(_COLUMNS["none"])
    yield from _foundation_facts(list(foundation_piles(rules).values()))
    count = rules.cells.piles
    yield _count(count, _("It has no cells."), ngettext("It has one cell.", "It has {count} cells.", count))
    count = rules.reserves.piles
    yield _count(
        count, _("It has no reserve."), ngettext("It has one reserve.", "It has {count} reserves.", count)
    )
    yield turning_sentence(rules.stock) or key_sentence(rules, rules.stock, "to")
    if columns:
        hides = any(map(_hidden_cards, columns))
        yield _("Some cards start face down.") if hides else _("The columns are dealt face up.")


def _foundation_facts(piles: list[Foundations]) -> Iterator[str]:
    if not piles:
        yield _("It has no foundations.")
    for pile in piles:
        if pile.takes == "sets":
            yield _("Cards leave the table in pairs or sets.")
            continue
        if pile.order or pile.build == "any":
            yield _("Foundations have an order of their own.")
        elif pile.takes == "complete-run":
            yield _("Cards go home in whole runs.")
        elif pile.build == "up-or-down":
            yield _("Foundations are built up or down.")
        elif pile.base in RANKS:
            up = pile.build == "up"
            message = _("Foundations go up from {rank}.") if up else _("Foundations go down from {rank}.")
            yield message.format(rank=a_rank(pile.base))
        else:
            yield _(_BASES[str(pile.base)])
        yield _(_FOUNDATION_SUITS[pile.match])
    steps = sorted({pile.step for pile in piles})
    if steps == [1]:
        yield _("Foundations are built one rank at a time.")
    elif steps:
        yield _("Foundations are built in steps of {counts}.").format(counts=listed(map(str, steps)))


def _key_differences(rules: Rules, other: Rules) -> Iterator[str]:
    """Yield the sentence that a key declares for its other value or, if it has none, what no longer holds."""
    for title, ours, theirs in _common_tables(rules, other):
        for key in table_of(type(theirs)).keys:
            if (
                key.says
                and key.name not in _TOLD_OTHERWISE
                and getattr(ours, key.name) != getattr(theirs, key.name)
            ):
                old, new = key_sentence(rules, ours, key.name), key_sentence(other, theirs, key.name)
                sentence = new or _(_AT_DEFAULT.get(key.name, "")) or (_dropped(old) if old else "")
                if new and key.name in _NEED_THEIR_TABLE:
                    sentence = _("{piles}: {rule}").format(piles=title, rule=new)
                if sentence:
                    yield sentence


def _small_differences(rules: Rules, other: Rules) -> Iterator[str]:
    """Yield differences in the deal, and others that seldom decide a game."""
    homes, other_homes = (list(each.foundations.values()) for each in (rules, other))
    wraps, other_wraps = (
        each.tableau.wrap or any(g.wrap for g in each.foundations.values()) for each in (rules, other)
    )
    if wraps != other_wraps:
        yield _("Building may turn the corner.") if other_wraps else _("Building does not turn the corner.")
    started, other_started = (
        sum(g.piles if g.start else g.filled for g in each) for each in (homes, other_homes)
    )
    if other_homes and _share(started, homes) != _share(other_started, other_homes):
        count = other_started
        yield _count(
            count,
            _("No foundation is started for you."),
            ngettext("One foundation is started for you.", "{count} foundations are started for you.", count),
        )
    if other.cells.piles and rules.cells.filled != other.cells.filled:
        count = other.cells.filled
        yield _count(
            count,
            _("The cells start empty."),
            ngettext("One cell starts full.", "{count} cells start full.", count),
        )
    yield from _deal_differences(rules, other)
    gives_back, other_gives_back = (any(g.take_back for g in each) for each in (homes, other_homes))
    if homes and other_homes and gives_back != other_gives_back:
        yield (
            _("Cards may come back from the foundations.")
            if other_gives_back
            else _("No card comes back from the foundations.")
        )


def _deal_differences(rules: Rules, other: Rules) -> Iterator[str]:
    ours, theirs = rules.tableau, other.tableau
    if ours.piles and theirs.piles:
        dealt, hidden = sum(pile_sizes(theirs)), _hidden_cards(theirs)
        if set(pile_sizes(ours)) != set(pile_sizes(theirs)) and sum(pile_sizes(ours)) != dealt:
            count = dealt
            yield _count(
                count,
                _("The columns start empty."),
                ngettext(
                    "One card is dealt to the columns.", "{count} cards are dealt to the columns.", count
                ),
            )
        elif ours.piles == theirs.piles and pile_sizes(ours) != pile_sizes(theirs):
            yield _("The columns are dealt in another shape.")
        elif ours.piles == theirs.piles and 0 < _hidden_cards(ours) != hidden > 0:
            yield ngettext("One card starts face down.", "{count} cards start face down.", hidden).format(
                count=hidden
            )
    if rules.reserves.piles == other.reserves.piles > 0:
        if sum(pile_sizes(rules.reserves)) != (held := sum(pile_sizes(other.reserves))):
            yield ngettext("One card is in reserve.", "{count} cards are in reserve.", held).format(
                count=held
            )
        if bool(_hidden_cards(rules.reserves)) != (hides := bool(_hidden_cards(other.reserves))):
            yield _("The reserve is face down.") if hides else _("The reserve is face up.")


def _common_tables(rules: Rules, other: Rules) -> Iterator[tuple[str, Any, Any]]:
    """Yield the title and both versions of each table whose piles both games have."""
    titles = {key.name: _(key.title) for key in RULE_FILE.keys}
    for name in ("tableau", "cells", "reserves"):
        if getattr(rules, name).piles and getattr(other, name).piles:
            yield titles[name], getattr(rules, name), getattr(other, name)
    if other.stock.to == "waste" or rules.stock.to == other.stock.to:
        yield titles["stock"], rules.stock, other.stock
    if rules.foundations and other.foundations:
        # The steps of all foundations are among the main facts.
        ours, theirs = (evolve(foundation_piles(each)["f1"], step=1) for each in (rules, other))
        yield titles["foundations"], ours, theirs


def _plugin_sentences(variant: Variant) -> list[str]:
    """Return the sentences of a game's rules that come from its plugins, or from lists such as `limits`."""
    rules, compiled = variant.rules, variant.compiled
    usual: list[str] = []
    for make in (deal, stock_rule, after_move, goal):
        with suppress(RuleError):  # the file makes sense only with its plugin
            usual.append(description_of(make(rules)))
    piles = [pile for pile in variant.piles if pile.name in compiled.pile_rules]
    for pile in piles:
        with suppress(RuleError):
            usual.append(
                (foundation_rule if pile.kind == "foundation" else move_rule)(rules, pile).description
            )
    told = [compiled.pile_rules[pile.name].description for pile in piles]
    told += [description_of(compiled.draw), compiled.help.get("deal") or description_of(compiled.deal)]
    told += map(description_of, (compiled.goal, compiled.after_move, compiled.shuffle))
    told += compiled.limits
    standard = _sentences_in(usual)
    return [sentence for sentence in _sentences_in(told) if sentence not in standard]


def _sentences_in(texts: list[str]) -> list[str]:
    return list(dict.fromkeys(each for text in texts for each in re.split(r"(?<=\.) ", text) if each))


def _dropped(sentence: str) -> str:
    return _("It does without this rule: {rule}").format(rule=sentence)


def _hidden_cards(table: Columns | Reserves) -> int:
    sizes = pile_sizes(table)
    shown = table.face_up if isinstance(table.face_up, tuple) else (table.face_up,) * len(sizes)
    return sum(
        not is_face_up(each, above) for each, size in zip(shown, sizes, strict=False) for above in range(size)
    )


def _share(started: int, groups: list[Foundations]) -> float:
    return started / (sum(group.piles for group in groups) or 1)


def _count(count: int, none: str, some: str) -> str:
    return some.format(count=count) if count else none
