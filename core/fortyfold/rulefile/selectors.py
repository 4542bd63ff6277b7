"""The short texts with which a rule file picks out piles, such as "t1-t4 waste", or cards, such as "A K"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import frozen

from fortyfold.i18n import _, listed
from fortyfold.model.cards import ALL_CARDS, SUIT_NAMES, Card, card_from
from fortyfold.model.piles import Kind, kind_of
from fortyfold.rulefile.figures import NEIGHBOURS, places
from fortyfold.rulefile.spelling import did_you_mean, find, find_value
from fortyfold.rulefile.words import RANKS, rank_number

KIND_WORDS: dict[str, Kind] = {
    **dict.fromkeys(("t", "tableau", "columns"), "tableau"),
    **dict.fromkeys(("f", "foundation", "foundations"), "foundation"),
    **dict.fromkeys(("c", "cell", "cells"), "cell"),
    **dict.fromkeys(("r", "reserve", "reserves"), "reserve"),
}
RELATIVE_WORDS = ("own", "source", "target", "previous", "next", "earlier", "later", *NEIGHBOURS)
OWN = "own:"
_RANGE = re.compile(r"([tfcr])([0-9]{1,3})-\1?([0-9]{1,3})")
_STEPS_AWAY = re.compile(r"(previous|next)(?:-([1-9][0-9]{0,2}))?")
_Table = TypeVar("_Table")


class SelectorError(ValueError):
    """A text names piles or cards that the game does not have. The message is for its author."""


@frozen(cache_hash=True)
class Group(Generic[_Table]):
    """Some piles that one table of a rule file describes."""

    key: str  # dotted, such as "foundations.suits"
    table: _Table
    names: tuple[str, ...]


class Viewpoint(NamedTuple):
    """What words such as "own", "left" and "target" refer to. None where there is no such pile."""

    own: str | None = None
    source: str | None = None
    target: str | None = None


def words_of(text: str) -> list[str]:
    """Split a selector into its words."""
    return text.lower().replace(",", " ").split()


def steps_away(word: str) -> int | None:
    """Return -3 for "previous-3", 1 for "next", and None for any other kind of word."""
    found = _STEPS_AWAY.fullmatch(word)
    return int(found[2] or 1) * (1 if found[1] == "next" else -1) if found else None


def is_relative(word: str) -> bool:
    """Return whether a word names other piles from one viewpoint than from another."""
    return word in RELATIVE_WORDS or word.startswith(OWN) or steps_away(word) is not None


class PileSelector:
    """Finds the piles that a text names, among those of one game."""

    def __init__(self, names: Sequence[str], groups: Sequence[Group[Any]]) -> None:
        self.names = tuple(names)
        self._groups = [group for group in groups if group.names]
        self._selected: dict[tuple[str, str | None], tuple[str, ...]] = {}

    def __call__(self, text: str, viewpoint: Viewpoint | None = None) -> tuple[str, ...]:
        """Return the piles in the order that the text names them. Raise `SelectorError` if it cannot."""
        own, source, target = viewpoint or Viewpoint()
        found: list[str] = []
        for word in words_of(text):
            if word in ("source", "target"):
                word, viewed_from = "own", source if word == "source" else target
            else:
                viewed_from = own
            if (word, viewed_from) not in self._selected:
                self._selected[word, viewed_from] = self._select(word, viewed_from, text)
            found += self._selected[word, viewed_from]
        return tuple(found)

    def group_named(self, word: str) -> Group[Any] | None:
        """Return the group that a word such as "aces" or "foundations.aces" names."""
        by_name = {group.key.partition(".")[2]: group for group in reversed(self._groups)}
        by_name |= {group.key: group for group in self._groups if "." in group.key}
        return None if word in KIND_WORDS else by_name.get(find(word, by_name) or "?")

    def _select(self, word: str, own: str | None, text: str) -> tuple[str, ...]:
        if word in KIND_WORDS:
            return self._of_kind(KIND_WORDS[word])
        if is_relative(word):
            if own is None:
                raise SelectorError(
                    _('"{piles}" needs a pile or a move to go by, and has none here.').format(piles=text[:40])
                )
            return self._relative(word, own, text)
        if found := _RANGE.fullmatch(word):
            first, last = int(found[2]), int(found[3])
            step = 1 if first <= last else -1
            names = tuple(f"{found[1]}{number}" for number in range(first, last + step, step))
        else:
            group = None if word in self.names else self.group_named(word)
            names = group.names if group else (word,)
        if unknown := [name for name in names if name not in self.names]:
            raise SelectorError(self._why_unknown(text, unknown[0]))
        return names

    def _relative(self, word: str, own: str, text: str) -> tuple[str, ...]:
        group = next((each for each in self._groups if own in each.names), None)
        fellows = group.names if group else self._of_kind(kind_of(own)) or (own,)
        place, table = fellows.index(own), group.table if group else None
        shape = getattr(table, "shape", "row")
        if word.startswith(OWN):
            others = self._select(word.removeprefix(OWN), None, text)
            return others and (others[place % len(others)],)
        if (steps := steps_away(word)) is not None:
            is_there = shape == "ring" or 0 <= place + steps < len(fellows)
            return (fellows[(place + steps) % len(fellows)],) if is_there else ()
        if word in NEIGHBOURS:
            spots = dict(zip(fellows, places(shape, len(fellows), getattr(table, "across", 0)), strict=False))
            left, top = spots.get(own, (0, 0))
            return tuple(name for name, (x, y) in spots.items() if NEIGHBOURS[word](x - left, y - top))
        return {"own": (own,), "earlier": fellows[:place], "later": fellows[place + 1 :]}.get(word, ())

    def _of_kind(self, kind: Kind) -> tuple[str, ...]:
        return tuple(name for name in self.names if kind_of(name) == kind)

    def _why_unknown(self, text: str, pile: str) -> str:
        message = _('"{piles}" names {pile}, but the game has no such pile. Its piles are {known}.')
        words = [*(group.key.rpartition(".")[2] for group in self._groups), *RELATIVE_WORDS]
        return message.format(piles=text[:40], pile=pile[:40], known=listed(self._ranges())) + did_you_mean(
            pile, words
        )

    def _ranges(self) -> Iterator[str]:
        for letter in dict.fromkeys(name[0] for name in self.names):
            first, *others = (name for name in self.names if name[0] == letter)
            yield f"{first}-{others[-1]}" if others else first


class CardWord(NamedTuple):
    """One word of a text that picks out cards. Exactly one field is set."""

    ranks: tuple[str, ...] = ()
    suit: str = ""
    color: str = ""
    card: Card | None = None

    def names(self, card: Card) -> bool:
        """Return whether this word names a card."""
        has_rank = card.rank in map(rank_number, self.ranks)
        return (
            has_rank
            or SUIT_NAMES.get(card.suit) == self.suit
            or card.color == self.color
            or card is self.card
        )


def card_words(text: str) -> list[CardWord]:
    """Read ranks ("K"), ranges of ranks ("2-10"), suits, colours and single cards ("QH")."""
    found = []
    for word in words_of(text):
        ends = [find_value(end, RANKS) for end in word.split("-", 1)]
        if ends[0] and ends[-1] and (ranks := RANKS[RANKS.index(ends[0]) : RANKS.index(ends[-1]) + 1]):
            found.append(CardWord(ranks=ranks))
        elif suit := find_value(word, SUIT_NAMES.values()):
            found.append(CardWord(suit=suit))
        elif word in ("red", "black"):
            found.append(CardWord(color=word))
        elif card := card_from(word):
            found.append(CardWord(card=card))
        else:
            message = _('"{text}" names no cards. Write words such as "K", "2-10", "hearts", "red" or "QH".')
            raise SelectorError(message.format(text=word[:20]))
    return found


@lru_cache(maxsize=256)
def select_cards(text: str) -> frozenset[Card]:
    """Return the cards that any word of a text names, both face up and face down."""
    words = card_words(text)
    return frozenset(card for card in ALL_CARDS if any(word.names(card.up) for word in words))
