"""Cards and their notation."""

from collections.abc import Iterable
from typing import Literal, NoReturn, TypeAlias

from fortyfold.errors import NotationError
from fortyfold.i18n import N_, _, pgettext

Color: TypeAlias = Literal["red", "black"]

JOKER, ACE, JACK, QUEEN, KING = 0, 1, 11, 12, 13
SUITS = "CDHS"
JOKER_SUITS = "RB"  # a joker has a colour in place of a suit
SUIT_NAMES = {"C": N_("clubs"), "D": N_("diamonds"), "H": N_("hearts"), "S": N_("spades")}
SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
RANK_LABELS = dict(enumerate(("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"), ACE))
RANK_NAMES = RANK_LABELS | {ACE: N_("Ace"), JACK: N_("Jack"), QUEEN: N_("Queen"), KING: N_("King")}
_RANK_LETTERS = "XA23456789TJQK"  # indexed by rank


def rank_name(rank: int) -> str:
    """Return a rank in the player's language: "Queen", "7"."""
    return _("Joker") if rank == JOKER else _(RANK_NAMES[rank])


def rank_label(rank: int) -> str:
    """Return a rank as the corner of a card has it in the player's language: "Q", or "D" in German."""
    letters = {
        ACE: pgettext("the letter on an Ace", "A"),
        JACK: pgettext("the letter on a Jack", "J"),
        QUEEN: pgettext("the letter on a Queen", "Q"),
        KING: pgettext("the letter on a King", "K"),
    }
    return letters.get(rank, str(rank))


def suit_name(suit: str) -> str:
    """Return a suit in the player's language: "hearts" for "H"."""
    return _(SUIT_NAMES[suit])


class Card:
    """A rank from 1 to 13, a suit from "CDHS", and which side is up. A joker has rank 0 and suit "R" or "B".

    There is one object for each combination, so positions hash and compare by identity.
    """

    __slots__ = ("color", "down", "face_up", "joker", "rank", "suit", "up")

    rank: int
    suit: str
    color: Color
    joker: bool
    face_up: bool
    up: "Card"
    down: "Card"

    def __new__(cls, rank: int, suit: str, face_up: bool = True) -> "Card":
        try:
            return _CARDS[rank, suit, face_up]
        except KeyError:
            message = _("No card has rank {rank} and suit {suit}.")
            raise NotationError(message.format(rank=repr(rank), suit=repr(suit))) from None

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A card cannot change. Use card.up or card.down to turn it.")

    def __reduce__(self) -> tuple[type["Card"], tuple[int, str, bool]]:
        return Card, (self.rank, self.suit, self.face_up)

    def __repr__(self) -> str:
        face = _RANK_LETTERS[self.rank] + self.suit
        return face if self.face_up else f"<{face}>"

    @property
    def rank_label(self) -> str:
        """The rank as printed in the corner, in the player's language: "10", "Q"."""
        return rank_name(JOKER) if self.joker else rank_label(self.rank)

    @property
    def label(self) -> str:
        """The short name, in the player's language: "10♥". What is stored or typed is `repr(card)`."""
        return self.rank_label + SUIT_SYMBOLS.get(self.suit, "")

    @property
    def name(self) -> str:
        """The full name, in the player's language: "Queen of hearts"."""
        if self.joker:
            return _("red Joker") if self.color == "red" else _("black Joker")
        return _("{rank} of {suit}").format(rank=rank_name(self.rank), suit=suit_name(self.suit))


Cards: TypeAlias = tuple[Card, ...]


def _make_cards() -> dict[tuple[int, str, bool], Card]:
    faces = [(rank, suit) for suit in SUITS for rank in RANK_LABELS] + [(JOKER, suit) for suit in JOKER_SUITS]
    cards = {(rank, suit, up): object.__new__(Card) for rank, suit in faces for up in (True, False)}
    for (rank, suit, face_up), card in cards.items():
        fields = {
            "rank": rank,
            "suit": suit,
            "color": "red" if suit in "DHR" else "black",
            "joker": rank == JOKER,
            "face_up": face_up,
            "up": cards[rank, suit, True],
            "down": cards[rank, suit, False],
        }
        for name, value in fields.items():
            object.__setattr__(card, name, value)
    return cards


_CARDS = _make_cards()
ALL_CARDS: Cards = tuple(_CARDS.values())  # face up and face down, jokers included
_BY_NOTATION = {repr(card): card for card in ALL_CARDS}


def parse_cards(text: str) -> Cards:
    """Read "<4C> KH": bottom to top, face-down cards in angle brackets. The jokers are XR and XB."""
    try:
        return tuple(_BY_NOTATION[word] for word in text.upper().split())
    except KeyError as error:
        message = _(
            "{text} is not a card. Write a rank from {ranks} and a suit from {suits}, such as TH, "
            "or <TH> when it lies face down."
        )
        word = repr(error.args[0][:20])
        raise NotationError(message.format(text=word, ranks=_RANK_LETTERS[ACE:], suits=SUITS)) from None


def card_from(text: str) -> Card | None:
    """Return the face-up card that a person means by "TH", "10h" or "10♥", or None if it is no card."""
    word = text.strip().upper().replace("10", "T")
    for suit, symbol in SUIT_SYMBOLS.items():
        word = word.replace(symbol, suit)
    card = _BY_NOTATION.get(word)
    return card.up if card else None


def format_cards(cards: Iterable[Card]) -> str:
    """Write cards as `parse_cards` reads them."""
    return " ".join(map(repr, cards))
