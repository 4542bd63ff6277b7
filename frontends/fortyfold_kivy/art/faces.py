"""Card faces, full and compact."""

from PIL import Image

from .aces import print_ace
from .blank import blank_card
from .canvas import CARD_HEIGHT, CARD_WIDTH, Size, centered_side, stamp
from .courts import JACK, KING, court_emblem, print_court
from .lettering import rank_mask
from .palette import Color, suit_color
from .pips import PIP_LAYOUTS, pip_side
from .suits import suit_mask

_ACE = 1


def paint_face(
    rank: int, suit: str, size: Size, *, compact: bool = False, four_color: bool = False
) -> Image.Image:
    """The face of rank 1 to 13 in suit C, D, H or S. Compact suits cards under about 64 pixels wide."""
    if not _ACE <= rank <= KING or suit not in ("C", "D", "H", "S"):
        raise ValueError(f"There is no card of rank {rank!r} and suit {suit!r}.")
    card = blank_card(size)
    color = suit_color(suit, four_color)
    if compact:
        _print_compact_symbol(card, rank, suit, four_color)
        _print_compact_index(card, rank, suit, color)
        return card
    if rank == _ACE:
        print_ace(card, suit, color)
    elif rank >= JACK:
        print_court(card, rank, suit, four_color)
    else:
        _print_pips(card, rank, suit, color)
    _print_indices(card, rank, suit, color)
    return card


def _units(card: Image.Image) -> tuple[float, float]:
    return card.width / CARD_WIDTH, card.height / CARD_HEIGHT


def _print_pips(card: Image.Image, rank: int, suit: str, color: Color) -> None:
    across, down = _units(card)
    side = centered_side(card.width, pip_side(rank))
    left, top = (card.width - side) // 2, (card.height - side) // 2
    for x, y in PIP_LAYOUTS[rank]:
        card.paste(color, (left + round(x * across), top + round(y * down)), suit_mask(suit, side, y > 0))


def _print_indices(card: Image.Image, rank: int, suit: str, color: Color) -> None:
    """Rank and suit both fall inside the top 20% and inside the left 27%, for columns and for fans."""
    across, down = _units(card)
    letter = rank_mask(rank, round(18 * down), round(22 * across))
    marks = (
        (letter, 15 if rank == 10 else 13.5, 5.5),
        (suit_mask(suit, round(12 * across)), 13.5, 28),
        (suit_mask(suit, round(16 * across)), 86.5, 6),
    )
    for mask, center_x, top_y in marks:
        left, top = round(center_x * across - mask.width / 2), round(top_y * down)
        card.paste(color, (left, top), mask)
        opposite = card.width - left - mask.width, card.height - top - mask.height
        card.paste(color, opposite, mask.rotate(180))


def _print_compact_index(card: Image.Image, rank: int, suit: str, color: Color) -> None:
    across, down = _units(card)
    margin, top, cap_height = max(2, round(6 * across)), max(2, round(7 * down)), round(36 * down)
    symbol = suit_mask(suit, round(37 * across))
    symbol_left = card.width - margin - symbol.width
    letter = rank_mask(rank, cap_height, symbol_left - margin - 1)
    # A narrow rank moves in a little; the Ten needs all the room.
    card.paste(color, (margin if rank == 10 else margin + 1, top), letter)
    card.paste(color, (symbol_left, top + (cap_height - symbol.height) // 2), symbol)


def _print_compact_symbol(card: Image.Image, rank: int, suit: str, four_color: bool) -> None:
    center_y = card.height * 0.66
    side = centered_side(card.width, 72 if rank >= JACK else 66)
    if rank >= JACK:
        corner = (card.width - side) // 2, round(center_y - side / 2)
        card.paste(court_emblem(rank, suit, side, four_color), corner)
    else:
        stamp(card, suit_mask(suit, side), (card.width / 2, center_y), suit_color(suit, four_color))
