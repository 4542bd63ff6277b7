"""Which card may lie on which. Columns and foundations share this one test."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from attrs import evolve, field, frozen

from fortyfold.engine.traits import Detail
from fortyfold.i18n import N_, _
from fortyfold.model.cards import ALL_CARDS, JOKER, JOKER_SUITS, SUIT_NAMES, SUITS, Card, Cards
from fortyfold.parts.keys import checked, key_sentence, paragraph
from fortyfold.rulefile.column_keys import Columns
from fortyfold.rulefile.entry_keys import FitKeys
from fortyfold.rulefile.schema import Rules

Followers = Mapping[Card, frozenset[Card]]

WILD_JOKERS = N_("A joker is wild: it goes on any card, and any card goes on it.")
_EXAMPLE_RANK = 10
MATCHES: dict[str, Callable[[Card, Card], bool]] = {
    "any": lambda under, over: True,
    "same-suit": lambda under, over: under.suit == over.suit,
    "same-color": lambda under, over: under.color == over.color,
    "alternate-color": lambda under, over: under.color != over.color,
    "other-suit": lambda under, over: under.suit != over.suit,
    "same-suit-or-rank": lambda under, over: under.suit == over.suit or under.rank == over.rank,
}
# `build` and `match` are told together. The cards are an example, such as "9 of hearts".
_BUILDING = {
    ("down", "any"): N_("Build down in any suit: the {card} goes on the {under}."),
    ("down", "same-suit"): N_("Build down in the same suit: the {card} goes on the {under}."),
    ("down", "same-color"): N_("Build down in the same colour: the {card} goes on the {under}."),
    ("down", "alternate-color"): N_("Build down in alternating colours: the {card} goes on the {under}."),
    ("down", "other-suit"): N_("Build down in any suit but the same: the {card} goes on the {under}."),
    ("up", "any"): N_("Build up in any suit: the {card} goes on the {under}."),
    ("up", "same-suit"): N_("Build up in the same suit: the {card} goes on the {under}."),
    ("up", "same-color"): N_("Build up in the same colour: the {card} goes on the {under}."),
    ("up", "alternate-color"): N_("Build up in alternating colours: the {card} goes on the {under}."),
    ("up", "other-suit"): N_("Build up in any suit but the same: the {card} goes on the {under}."),
    ("up-or-down", "any"): N_("Build up or down in any suit: the {card} or the {other} goes on the {under}."),
    ("up-or-down", "same-suit"): N_(
        "Build up or down in the same suit: the {card} or the {other} goes on the {under}."
    ),
    ("up-or-down", "same-color"): N_(
        "Build up or down in the same colour: the {card} or the {other} goes on the {under}."
    ),
    ("up-or-down", "alternate-color"): N_(
        "Build up or down in alternating colours: the {card} or the {other} goes on the {under}."
    ),
    ("up-or-down", "other-suit"): N_(
        "Build up or down in any suit but the same: the {card} or the {other} goes on the {under}."
    ),
    ("any", "any"): N_("Any card may go on any card."),
    ("any", "same-suit"): N_("Any card may go on a card of the same suit."),
    ("any", "same-color"): N_("Any card may go on a card of the same colour."),
    ("any", "alternate-color"): N_("Any card may go on a card of the other colour."),
    ("any", "other-suit"): N_("Any card may go on a card of another suit."),
}


# For the rarer ways of building, each has a sentence of its own.
_BY_RANK = {
    "down": N_("Build down."),
    "up": N_("Build up."),
    "up-or-down": N_("Build up or down."),
    "any": "",
    "same-rank": N_("A card goes on one of its own rank."),
    "higher": N_("A card goes on any lower card."),
    "lower": N_("A card goes on any higher card."),
    "sum": N_("A card goes on one with which it adds up to {sum} (Ace 1, Jack 11, Queen 12, King 13)."),
}
BY_SUIT = {
    "any": N_("Suits do not matter."),
    "same-suit": N_("A card must be of the same suit as the one beneath it."),
    "same-color": N_("A card must be of the same colour as the one beneath it."),
    "alternate-color": N_("A card must differ in colour from the one beneath it."),
    "other-suit": N_("A card must differ in suit from the one beneath it."),
    "same-suit-or-rank": N_("A card must share its suit or its rank with the one beneath it."),
}


@frozen(cache_hash=True)
class Fit:
    """A test of which card may lie on which. Call it with the card beneath and the card to put on it."""

    ranks: tuple[int, ...]  # from low to high
    build: str
    match: str
    step: int = 1
    wrap: bool = False
    wild: bool = False  # whether jokers fit everywhere
    sum: int = 0  # in place of `build`: what two cards add up to
    description: str = field(default="", eq=False)

    @property
    def followers(self) -> Followers:
        """For every card, those that may lie on it. Nothing lies on a face-down card."""
        return _followers(self)

    @property
    def sees(self) -> Detail:
        """The finest difference between two cards that this test can tell."""
        return detail_of(self.match)

    def __call__(self, under: Card, card: Card) -> bool:
        return card in self.followers[under]


def fit(
    rules: Rules, build: str = "down", match: str = "any", step: int = 1, wrap: bool = False, sum: int = 0
) -> Fit:
    """Return the test of which card may lie on which. The arguments are the keys of [tableau]."""
    keys = checked(Columns, build=build, match=match, step=step, wrap=wrap, sum=sum)
    tame = Fit(rules.rank_order, "sum" if sum else keys.build, keys.match, step, wrap, sum=sum)
    wild = bool(rules.jokers) and tame.build != "none"
    description = paragraph(
        building_sentence(rules, tame, _EXAMPLE_RANK),
        _(WILD_JOKERS) if wild else "",
        *(key_sentence(rules, keys, name) for name in ("step", "wrap")),
    )
    return evolve(tame, wild=wild, description=description)


def written_fit(rules: Rules, keys: FitKeys) -> Fit:
    """Return the test that a condition writes. What it leaves out does not matter."""
    return Fit(rules.rank_order, keys.build or "any", keys.match or "any", keys.step or 1, bool(keys.wrap))


def run_length(cards: Cards, follows: Followers) -> int:
    """Count the top cards that are face up and in sequence."""
    if not cards or not cards[-1].face_up:
        return 0
    length = 1
    while length < len(cards) and cards[-length] in follows[cards[-length - 1]]:
        length += 1
    return length


def sorted_length(piles: Iterable[Cards], ranks: Sequence[int]) -> int:
    """Count the piles at the start of a row whose top cards are of one suit, and have these ranks in turn."""
    length, suit = 0, ""
    for cards, rank in zip(piles, ranks, strict=False):
        if not cards or cards[-1].rank != rank or (length and cards[-1].suit != suit):
            break
        length, suit = length + 1, cards[-1].suit
    return length


def detail_of(match: str) -> Detail:
    """Return the finest difference between cards that a test of suits can tell."""
    if match == "any":
        return "rank"
    return "color" if match in ("same-color", "alternate-color") else "suit"


def building_sentence(rules: Rules, fit: Fit, rank: int, suit_order: str = "HSDC") -> str:
    """Say how a pile is built. The example lies on a card of this rank and the first suit, if it can."""
    if fit.build != "none" and (fit.build, fit.match) not in _BUILDING:
        return paragraph(_(_BY_RANK[fit.build]).format(sum=fit.sum), _(BY_SUIT[fit.match]))
    suits = [suit for suit in dict.fromkeys(suit_order + SUITS) if SUIT_NAMES[suit] in rules.suits]
    ranks = sorted(rules.rank_order, key=lambda each: abs(each - rank))
    for under in (Card(each, suits[0]) for each in ranks):
        # The suit of the card beneath comes last, so that the example shows what else is allowed.
        fitting = sorted(
            (card for card in fit.followers[under] if card.suit in suits),
            key=lambda card: (card.suit == under.suit, suits.index(card.suit), card.rank),
        )
        if fitting and (
            fit.build != "up-or-down" or len({card.rank for card in fitting}) > 1 or len(ranks) < 3
        ):
            other = next((card for card in fitting if card.rank != fitting[0].rank), fitting[-1])
            return _(_BUILDING[fit.build, fit.match]).format(
                card=fitting[0].name, other=other.name, under=under.name
            )
    return _("Nothing is built here.")


@lru_cache(maxsize=128)
def _followers(fit: Fit) -> Followers:
    table: dict[Card, frozenset[Card]] = dict.fromkeys(ALL_CARDS, frozenset())
    for under_rank in fit.ranks:
        near = [Card(rank, suit) for rank in _ranks_on(fit, under_rank) for suit in SUITS]
        for under in (Card(under_rank, suit) for suit in SUITS):
            table[under] = frozenset(over for over in near if MATCHES[fit.match](under, over))
    jokers = frozenset(Card(JOKER, suit) for suit in JOKER_SUITS)
    if fit.build == "same-rank":
        table |= dict.fromkeys(jokers, jokers)
    if fit.wild:
        face_up = frozenset(card for card in ALL_CARDS if card.face_up)
        table |= {card: face_up if card.joker else table[card] | jokers for card in face_up}
    return table


def _ranks_on(fit: Fit, rank: int) -> Sequence[int]:
    """Return the ranks that may lie on a rank."""
    ranks, place = fit.ranks, fit.ranks.index(rank)
    unstepped = {
        "any": ranks,
        "same-rank": [rank],
        "higher": ranks[place + 1 :],
        "lower": ranks[:place],
        "sum": [each for each in ranks if each + rank == fit.sum],
    }
    if fit.build in unstepped:
        return unstepped[fit.build]
    directions = {"down": (-1,), "up": (1,), "up-or-down": (-1, 1)}.get(fit.build, ())
    places = (place + direction * fit.step for direction in directions)
    return [ranks[each % len(ranks)] for each in places if fit.wrap or 0 <= each < len(ranks)]
