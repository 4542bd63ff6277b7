"""The four suit symbols and the jokers' star, in a square from -50 to 50."""

from functools import lru_cache

from PIL import Image

from .canvas import Canvas
from .curves import mirror, star, trace

SUITS, JOKER_SUITS = ("C", "D", "H", "S"), ("R", "B")
JOKER, ACE, JACK, QUEEN, KING = 0, 1, 11, 12, 13

_RIGHT_HALVES = {
    "C": "M0 -49 C13 -49 22 -39 22 -28 C22 -21 19 -15 14 -10 C31 -19 48 -8 48 10 C48 23 38 32 27 32"
    "C17 32 9 27 4 18 C5 33 9 42 18 49 L0 49",
    "D": "M0 -50 Q17 -22 41 0 Q17 22 0 50",
    "H": "M0 -25 C4 -39 13 -46 24 -46 C38 -46 47 -35 47 -21 C47 4 17 21 0 48",
    "S": "M0 -50 C14 -27 44 -12 44 11 C44 24 35 32 24 32 C15 32 8 28 4 20 C5 34 9 42 18 49 L0 49",
}


@lru_cache(maxsize=128)
def suit_mask(suit: str, side: int, upside_down: bool = False) -> Image.Image:
    """Return the symbol as a square mask. It is shared, so do not draw on it."""
    if upside_down:
        return suit_mask(suit, side).rotate(180)
    canvas = Canvas((max(1, side), max(1, side)), (-50, -50, 50, 50), 0)
    if suit in JOKER_SUITS:
        canvas.fill(star((0, 4), 52, 22, 5), 255)
    else:
        half = trace(_RIGHT_HALVES[suit])
        canvas.fill(half + mirror(half), 255)
    return canvas.finish()
