"""Words for the piles and the cards that a selector names, to be put into the sentences of the help."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from fortyfold.i18n import N_, _, game_text, listed, ngettext
from fortyfold.model.cards import rank_name
from fortyfold.model.piles import kind_of
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.selectors import OWN, CardWord, Group, card_words, is_relative, steps_away, words_of
from fortyfold.rulefile.words import RANKS, a_rank, rank_number

# Translators: these name piles after a preposition, as in "from {piles}", "to {piles}" and "in {piles}".
_PILES = {
    "stock": N_("the stock"),
    "waste": N_("the waste"),
    "tableau": N_("the columns"),
    "foundation": N_("the foundations"),
    "cell": N_("the cells"),
    "reserve": N_("the reserves"),
    "own": N_("that pile"),
    "source": N_("the pile played from"),
    "target": N_("the pile played to"),
    "previous": N_("the pile before it"),
    "next": N_("the pile after it"),
    "earlier": N_("the piles before it"),
    "later": N_("the piles after it"),
    "left": N_("the place to its left"),
    "right": N_("the place to its right"),
    "above": N_("the place above it"),
    "below": N_("the place below it"),
    "same-row": N_("the places in its row"),
    "same-column": N_("the places above and below it"),
    "touching": N_("the places that touch it"),
    "covering": N_("the places that cover it"),
}
_THE_ONLY = {
    "tableau": N_("the column"),
    "foundation": N_("the foundation"),
    "cell": N_("the cell"),
    "reserve": N_("the reserve"),
}
_SUITS_AND_COLORS = {
    "red": N_("a red card"),
    "black": N_("a black card"),
    "clubs": N_("a club"),
    "diamonds": N_("a diamond"),
    "hearts": N_("a heart"),
    "spades": N_("a spade"),
}


def piles_phrase(rules: Rules, text: str, last: str = "and") -> str:
    """Return words such as "the stock and columns 1 to 4". `last` is "and" or "or"."""
    phrases: list[str] = []
    for are_relative, words in groupby(words_of(text), key=is_relative):
        if are_relative:
            phrases += (_relative(rules, word) for word in words)
        else:
            # A deal has a stock to deal from, even in a game that has none afterwards.
            names = [name for word in words for name in ((word,) if word == "stock" else rules.select(word))]
            phrases += _named(rules, names, last)
    return listed(dict.fromkeys(phrases), last)


def is_one_pile(rules: Rules, text: str) -> bool:
    """Return whether a selector never names more than one pile."""
    word, *others = words_of(text) or [""]
    if others or is_relative(word):
        return not others and word not in (
            "earlier",
            "later",
            "same-row",
            "same-column",
            "touching",
            "covering",
        )
    return word == "stock" or len(rules.select(word)) == 1


def cards_phrase(text: str) -> str:
    """Return words such as "an Ace or a King"."""
    return listed(map(_card_word, card_words(text)), "or")


def has_places(rules: Rules) -> bool:
    """Return whether the tableau is of single cards, as in a pyramid: its piles are places, not columns."""
    tables = [group.table for group in rules.column_groups if group.names]
    if tables and all(each.holds == 1 for each in tables):
        return True
    heaping = [
        *(step for step in rules.deal if step.rounds not in (None, 1) or step.packet not in (None, 1)),
        *rules.draw,
        *rules.after,
    ]
    rows = (step.deal for step in heaping if step.deal and step.up_to != 1)
    if any(word == "source" or word.startswith("t") for text in rows for word in words_of(text)):
        return False
    stay_single = (
        each.cards in (0, 1) and (each.build == "none" or (each.across and each.holds == "unlimited"))
        for each in tables
    )
    return bool(tables) and all(stay_single) and (rules.stock.to != "tableau" or bool(rules.draw))


def spoken_numbers(numbers: Sequence[int], last: str = "and", prefix: str = "") -> str:
    """Return a list as it is spoken: "1 and 3", or "5 to 8" for an unbroken row. Each has the prefix."""
    words = [f"{prefix}{number}" for number in numbers]
    if len(numbers) > 3 and list(numbers) == list(range(numbers[0], numbers[-1] + 1)):
        return _("{first} to {last}").format(first=words[0], last=words[-1])
    return listed(words, last)


def sentence(clause: str) -> str:
    """Make a sentence of a clause: give it a capital and a full stop."""
    return f"{clause[:1].upper()}{clause[1:]}." if clause else ""


def _named(rules: Rules, names: Sequence[str], last: str) -> Iterator[str]:
    for kind in dict.fromkeys(map(kind_of, names)):
        chosen = {name for name in names if kind_of(name) == kind}
        group = next((each for each in rules.all_groups if set(each.names) == chosen), None)
        if group and group.table.title:
            # Translators: the title of a group of piles, after a preposition.
            yield _("“{title}”").format(title=game_text(group.table.title))
        elif kind == "tableau" and has_places(rules) and len(chosen) == len(rules.select(kind)) > 1:
            yield _("the tableau")
        elif kind in ("stock", "waste") or chosen == set(rules.select(kind)):
            yield _(_THE_ONLY[kind]) if len(chosen) == 1 and kind in _THE_ONLY else _(_PILES[kind])
        elif group and kind == "foundation" and (base := _own_base(rules, group)):
            # The help numbers foundations as they lie, which may not be the order of their names.
            yield _("the foundations that start with {rank}").format(rank=a_rank(base))
        else:
            numbers, count = spoken_numbers(sorted(int(name[1:]) for name in chosen), last), len(chosen)
            # Translators: these too follow a preposition.
            yield {
                "tableau": ngettext("place {numbers}", "places {numbers}", count)
                if has_places(rules)
                else ngettext("column {numbers}", "columns {numbers}", count),
                "foundation": ngettext("foundation {numbers}", "foundations {numbers}", count),
                "cell": ngettext("cell {numbers}", "cells {numbers}", count),
                "reserve": ngettext("reserve {numbers}", "reserves {numbers}", count),
            }[kind].format(numbers=numbers)


def _own_base(rules: Rules, group: Group[Any]) -> str | None:
    """Return the rank that starts a group of foundations, if each other group starts with another."""
    bases = [each.table.base for each in rules.foundation_groups]
    is_own = all(base in RANKS for base in bases) and bases.count(group.table.base) == 1
    return str(group.table.base) if is_own and len(group.names) > 1 else None


def _relative(rules: Rules, word: str) -> str:
    if word.startswith(OWN):
        return _("its own pile among {piles}").format(piles=piles_phrase(rules, word.removeprefix(OWN)))
    if (steps := steps_away(word)) is None:
        return _(_PILES[word])
    if abs(steps) == 1:
        return _(_PILES["next" if steps > 0 else "previous"])
    message = _("the pile {count} places after it") if steps > 0 else _("the pile {count} places before it")
    return message.format(count=abs(steps))


def _card_word(word: CardWord) -> str:
    if word.card:
        return word.card.label
    if len(word.ranks) > 2:
        low, high = (rank_name(rank_number(word.ranks[end])) for end in (0, -1))
        return _("a card from {low} to {high}").format(low=low, high=high)
    return (
        listed(map(a_rank, word.ranks), "or") if word.ranks else _(_SUITS_AND_COLORS[word.suit or word.color])
    )
