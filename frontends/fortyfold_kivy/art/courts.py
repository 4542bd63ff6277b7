"""The classic court cards and jokers: each figure in its suit's colours, printed both ways up."""

from functools import lru_cache

from PIL import Image

from . import court_props, figures
from .canvas import CARD_HEIGHT, Canvas, Ink, Size
from .curves import trace
from .palette import BLACK, BLUE, BRONZE, CREAM, CRIMSON, GOLD, NAVY, ORANGE, PAPER, Color, mix
from .shapes import draw
from .suits import JACK, JOKER, KING, QUEEN

_FIGURES = {JOKER: figures.JOKER, JACK: figures.JACK, QUEEN: figures.QUEEN, KING: figures.KING}
_HELD = {
    JOKER: {"R": court_props.BAUBLE, "B": court_props.BAUBLE},
    JACK: {
        "C": court_props.PENNANT,
        "D": court_props.HALBERD,
        "H": court_props.PENNANT,
        "S": court_props.HALBERD,
    },
    QUEEN: {"C": court_props.ROSE, "D": court_props.TULIP, "H": court_props.ROSE, "S": court_props.TULIP},
    KING: {
        "C": court_props.SCEPTRE,
        "D": court_props.SCEPTRE,
        "H": court_props.SWORD,
        "S": court_props.SWORD,
    },
}

_RAVEN, _CHESTNUT, _AUBURN, _SILVER = (50, 46, 62), (112, 68, 44), (172, 92, 44), (214, 216, 222)
_HAIR = {
    JOKER: {"R": _AUBURN, "B": _RAVEN},
    JACK: {"C": _AUBURN, "D": _RAVEN, "H": _CHESTNUT, "S": _CHESTNUT},
    QUEEN: {"C": _CHESTNUT, "D": _CHESTNUT, "H": _AUBURN, "S": _RAVEN},
    KING: {"C": _CHESTNUT, "D": _AUBURN, "H": _SILVER, "S": _SILVER},
}
_ROBES = {"C": NAVY, "D": CRIMSON, "H": CRIMSON, "S": NAVY, "R": CRIMSON, "B": NAVY}
_FOUR_COLOR_ROBES = _ROBES | {"C": BLUE, "D": ORANGE, "S": mix(NAVY, BLACK, 0.6)}
_COMMON_INKS = {
    "paper": PAPER,
    "cream": CREAM,
    "halo": (248, 238, 214),
    "gold": GOLD,
    "bronze": BRONZE,
    "ink": BLACK,
    "lips": CRIMSON,
    "skin": (248, 213, 180),
    "tan": (232, 184, 148),
    "blush": (243, 178, 158),
    "contour": (158, 98, 72),
    "steel": (198, 207, 220),
    "slate": (134, 149, 174),
    "leaf": (74, 134, 104),
}

# Everything that the upper figure covers, down to the slanted join under the sash.
_UPPER_AREA = "M-28 4 L28 4 45 30 45 77.2 -40 63.6 -40 40"
_HALF_HEIGHT = 80


def print_court(card: Image.Image, rank: int, suit: str, four_color: bool) -> None:
    """Print the double-headed figure on a blank card."""
    canvas = _half_canvas(card.size, PAPER)
    shapes = _FIGURES[rank] + _HELD[rank][suit] + court_props.HAND + figures.SASH
    draw(canvas, shapes, court_inks(rank, suit, four_color))
    half = canvas.finish()
    upper, lower = _area_masks(card.size)
    card.paste(half, (0, 0), upper)
    card.paste(half.rotate(180), (0, card.height - half.height), lower)


def court_inks(rank: int, suit: str, four_color: bool) -> dict[str, Color]:
    """Return the colours of a figure, by the names that its drawing uses."""
    robe = (_FOUR_COLOR_ROBES if four_color else _ROBES)[suit]
    hair = _HAIR[rank][suit]
    return _COMMON_INKS | {
        "robe": robe,
        "shade": mix(robe, BLACK, 0.25),
        # Only an accent: with more of it a red court could be taken for a black one.
        "tunic": NAVY if suit in "DHR" else CRIMSON,
        "hair": hair,
        "strand": mix(hair, PAPER, 0.22) if hair == _RAVEN else mix(hair, BLACK, 0.34),
    }


def _half_canvas(card_size: Size, background: Ink) -> Canvas:
    width, height = card_size
    rows = round(height * _HALF_HEIGHT / CARD_HEIGHT)
    return Canvas((width, rows), (-50, 0, 50, rows * CARD_HEIGHT / height), background)


@lru_cache(maxsize=4)
def _area_masks(card_size: Size) -> tuple[Image.Image, Image.Image]:
    canvas = _half_canvas(card_size, 0)
    canvas.fill(trace(_UPPER_AREA), 255)
    # Hard edges: two soft ones would let the paper show through the join.
    upper = canvas.finish().point([0] + [255] * 255)
    return upper, upper.rotate(180)
