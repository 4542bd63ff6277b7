"""The values that several keys share, and their names in sentences and under House rules."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import Annotated, Literal, TypeAlias, get_args

from fortyfold.i18n import N_, _, listed
from fortyfold.rulefile.shapes import Between

Rank: TypeAlias = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
Suit: TypeAlias = Literal["clubs", "diamonds", "hearts", "spades"]
Match: TypeAlias = Literal["any", "same-suit", "same-color", "alternate-color", "other-suit"]
FitMatch: TypeAlias = Match | Literal["same-suit-or-rank"]
Build: TypeAlias = Literal["down", "up", "up-or-down", "any", "none", "same-rank", "higher", "lower"]
Source: TypeAlias = Literal["tableau", "waste", "stock", "reserve", "cell"]
PileCount: TypeAlias = Annotated[int, Between(0, 200)]
CardCount: TypeAlias = Annotated[int, Between(0, 104)]
Capacity: TypeAlias = Annotated[int, Between(1, 200)]
Step: TypeAlias = Annotated[int, Between(1, 12)]

RANKS: tuple[Rank, ...] = get_args(Rank)
ALL_SOURCES: tuple[Source, ...] = get_args(Source)

RANK_TITLES = {"A": N_("Ace"), "J": N_("Jack"), "Q": N_("Queen"), "K": N_("King")}
SUIT_TITLES = {
    "clubs": N_("Clubs"),
    "diamonds": N_("Diamonds"),
    "hearts": N_("Hearts"),
    "spades": N_("Spades"),
}
MATCH_TITLES = {
    "any": N_("Any suit"),
    "same-suit": N_("Same suit"),
    "same-color": N_("Same colour"),
    "alternate-color": N_("Alternate colours"),
    "other-suit": N_("Any other suit"),
    "same-suit-or-rank": N_("Same suit or rank"),
}
BUILD_TITLES = {
    "down": N_("Down"),
    "up": N_("Up"),
    "up-or-down": N_("Up or down"),
    "any": N_("Any rank"),
    "none": N_("No building"),
    "same-rank": N_("Same rank"),
    "higher": N_("Any higher rank"),
    "lower": N_("Any lower rank"),
}
PILE_TITLES = {
    "tableau": N_("Tableau"),
    "waste": N_("Waste"),
    "stock": N_("Stock"),
    "reserve": N_("Reserves"),
    "reserves": N_("Reserves"),
    "cell": N_("Cells"),
    "foundation": N_("Foundations"),
}
UNLIMITED = {"unlimited": N_("Unlimited")}

# Translators: these fill {rank} in sentences such as "Start with {rank}." and "Only {rank} fills it."
_A_RANK = {"A": N_("an Ace"), "8": N_("an 8"), "J": N_("a Jack"), "Q": N_("a Queen"), "K": N_("a King")}
# Translators: these fill {places} in sentences such as "Cards may come here only {places}."
_FROM = {
    "tableau": N_("from the tableau"),
    "waste": N_("from the waste"),
    "stock": N_("from the stock"),
    "reserve": N_("from a reserve"),
    "cell": N_("from a cell"),
    "foundation": N_("from another foundation"),
}


def rank_number(label: str) -> int:
    """Return the number of a rank: 12 for "Q"."""
    return RANKS.index(label) + 1


def a_rank(rank: str) -> str:
    """Return a rank with its article: "an Ace", "a 7"."""
    # Translators: a card of the rank 2 to 10, as in "a 7".
    return _(_A_RANK[rank]) if rank in _A_RANK else _("a {number}").format(number=rank)


def from_any_of(kinds: Iterable[str]) -> str:
    """Return words such as "from the waste or from a cell"."""
    return listed((_(_FROM[kind]) for kind in kinds), "or")


def from_first_of(kinds: Sequence[str]) -> str:
    """Return words such as "from the waste, or else from the stock"."""
    first, *others = kinds
    if not others:
        return _(_FROM[first])
    return _("{place}, or else {other}").format(place=_(_FROM[first]), other=from_first_of(others))


def in_usual_order(sources: Iterable[str]) -> tuple[str, ...]:
    """Sort a list of sources, so that their order in a file does not make another game."""
    return tuple(kind for kind in _FROM if kind in sources)


def whole_decks(decks: int, suits: int) -> int:
    """Return how many four-suit decks hold as many cards: eight decks of spades alone count as two."""
    return ceil(decks * suits / len(SUIT_TITLES))
