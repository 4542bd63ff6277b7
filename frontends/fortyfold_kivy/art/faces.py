"""Card faces in three designs."""

from PIL import Image

from fortyfold_kivy.art.card_style import FaceStyle

from .aces import print_ace
from .blank import blank_card
from .canvas import CARD_HEIGHT, CARD_WIDTH, Size, centered_side, stamp
from .courts import JACK, JOKER, KING, court_emblem, print_court
from .lettering import label_mask, rank_mask
from .palette import Color, suit_color
from .pips import PIP_LAYOUTS, pip_side
from .suits import JOKER_SUITS, SUITS, suit_mask

FACES = ("classic", "plain", "large")

_ACE = 1


def paint_face(rank: int, suit: str, size: Size, style: FaceStyle) -> Image.Image:
    """Paint rank 1 to 13 of suit C, D, H or S, or a joker: rank 0 of suit R or B."""
    if not (_ACE <= rank <= KING and suit in SUITS) and not (rank == JOKER and suit in JOKER_SUITS):
        raise ValueError(f"There is no card of rank {rank!r} and suit {suit!r}.")
    card = blank_card(size)
    color = suit_color(suit, style.four_color)
    if style.design == "large":
        _print_large_symbols(card, rank, suit, style)
        _print_large_index(card, rank, suit, style)
        return card
    if style.design == "plain":
        _print_symbol(card, rank, suit, style, (card.width / 2, card.height / 2), 56)
    elif rank == _ACE:
        print_ace(card, suit, color)
    elif _is_court(rank):
        print_court(card, rank, suit, style.four_color)
    else:
        _print_pips(card, rank, suit, color)
    _print_indices(card, rank, suit, color)
    return card


def _is_court(rank: int) -> bool:
    return rank >= JACK or rank == JOKER


def _print_pips(card: Image.Image, rank: int, suit: str, color: Color) -> None:
    across, down = card.width / CARD_WIDTH, card.height / CARD_HEIGHT
    side = centered_side(card.width, pip_side(rank))
    left, top = (card.width - side) // 2, (card.height - side) // 2
    for x, y in PIP_LAYOUTS[rank]:
        card.paste(color, (left + round(x * across), top + round(y * down)), suit_mask(suit, side, y > 0))


def _print_indices(card: Image.Image, rank: int, suit: str, color: Color) -> None:
    """Print rank and suit in the corners. Both show in the top 20% and in the left 27% of the card."""
    across, down = card.width / CARD_WIDTH, card.height / CARD_HEIGHT
    marks = [(suit_mask(suit, round(16 * across)), 86.5, 6.0)]
    if rank == JOKER:
        letters = [label_mask(letter, round(8.5 * down), round(12 * across)) for letter in "JOKER"]
        marks += [(suit_mask(suit, round(16 * across)), 13.5, 6)]
        marks += [(letter, 7, 25 + 10.5 * row) for row, letter in enumerate(letters)]
    else:
        marks += [(rank_mask(rank, round(18 * down), round(22 * across)), 15 if rank == 10 else 13.5, 5.5)]
        marks += [(suit_mask(suit, round(12 * across)), 13.5, 28)]
    for mask, center_x, top_y in marks:
        left, top = round(center_x * across - mask.width / 2), round(top_y * down)
        card.paste(color, (left, top), mask)
        opposite = card.width - left - mask.width, card.height - top - mask.height
        card.paste(color, opposite, mask.rotate(180))


def _print_large_index(card: Image.Image, rank: int, suit: str, style: FaceStyle) -> None:
    """Print the rank at the top left and the suit at the top right, as tall as the strip allows."""
    color, strip = suit_color(suit, style.four_color), card.width * style.strip
    margin, top = max(2, round(card.width * 0.06)), max(2, round(strip * 0.14))
    cap_height = max(round(strip * 0.9) - top, 1)
    symbol = suit_mask(suit, min(round(card.width * 0.37), cap_height + 1))
    symbol_left = card.width - margin - symbol.width
    letter = symbol if rank == JOKER else rank_mask(rank, cap_height, round(card.width * 0.49))
    # A narrow rank moves in a little; the Ten needs all the room.
    card.paste(color, (margin if rank == 10 else margin + 1, top), letter)
    card.paste(color, (symbol_left, top + (cap_height - symbol.height) // 2), symbol)


def _print_large_symbols(card: Image.Image, rank: int, suit: str, style: FaceStyle) -> None:
    """Print one large symbol. A court card repeats its suit at the left, for when it is fanned sideways."""
    middle = (card.height + card.width * style.strip) / 2
    if not _is_court(rank):
        _print_symbol(card, rank, suit, style, (card.width / 2, middle), 66)
        return
    _print_symbol(card, rank, suit, style, (card.width * 0.66, middle - card.width * 0.07), 56)
    pip = suit_mask(suit, round(card.width * 0.34))
    stamp(card, pip, (card.width * 0.24, middle + card.width * 0.19), suit_color(suit, style.four_color))


def _print_symbol(
    card: Image.Image, rank: int, suit: str, style: FaceStyle, center: tuple[float, float], units: float
) -> None:
    """Print the suit's symbol, or a court card's emblem."""
    side = centered_side(card.width, units)
    if _is_court(rank):
        corner = round(center[0] - side / 2), round(center[1] - side / 2)
        card.paste(court_emblem(rank, suit, side, style.four_color), corner)
    else:
        stamp(card, suit_mask(suit, side), center, suit_color(suit, style.four_color))
