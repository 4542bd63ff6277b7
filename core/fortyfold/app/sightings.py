"""Finding a card on the table by its name, without giving away one that lies face down."""

from attrs import frozen

from fortyfold.errors import NotationError
from fortyfold.i18n import _
from fortyfold.model.cards import (
    ALL_CARDS,
    RANK_LABELS,
    RANK_NAMES,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    Card,
    rank_name,
    suit_name,
)
from fortyfold.model.position import Position


@frozen
class Sighting:
    """A face-up card, and where it lies. Index 0 is the bottom of the pile."""

    pile: str
    index: int
    card: Card


def find_cards(position: Position, text: str) -> list[Sighting]:
    """Return the face-up cards that a text names: one card, a rank or a suit."""
    typed = _folded(text)
    wanted = {card for card in ALL_CARDS if card.face_up and typed in map(_folded, _spellings(card))}
    if not wanted:
        message = _("{text} is not a card. Name a card, a rank or a suit, such as QH, queen or hearts.")
        raise NotationError(message.format(text=repr(text[:40])))
    return [
        Sighting(name, index, card)
        for name, cards in position.items()
        for index, card in enumerate(cards)
        if card in wanted
    ]


def _spellings(card: Card) -> list[str]:
    """Return every way to name a card, in English and in the player's language."""
    if card.joker:
        return [repr(card), card.name, card.label, "joker", "jokers"]
    english, suit = RANK_NAMES[card.rank], SUIT_NAMES[card.suit]
    ranks = [repr(card)[0], RANK_LABELS[card.rank], english, rank_name(card.rank)]
    suits = [card.suit, SUIT_SYMBOLS[card.suit], suit, suit.removesuffix("s"), suit_name(card.suit)]
    both = [rank + word + each for rank in ranks for word in ("", "of") for each in suits]
    return [card.name, card.label, *ranks, *suits, *both, *([f"{english}s"] if english.isalpha() else [])]


def _folded(text: str) -> str:
    return "".join(text.casefold().split())
