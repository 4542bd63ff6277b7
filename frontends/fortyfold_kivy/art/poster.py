"""The poster deck: each card is solid in its suit's colour, with shapes cut from circles and triangles."""

from functools import lru_cache

from PIL import Image

from .blank import blank_card
from .canvas import Canvas
from .design import Upright
from .palette import BLACK, Color, mix
from .pen import Pen
from .poster_figures import FIGURES
from .shapes import Drawing, dots, draw, fill, pair, sector, sparkle, whole

_CREAM: Color = (253, 244, 222)
_YELLOW: Color = (246, 186, 58)
# The colour of a card, and the pale one that goes with it.
_RED, _NAVY = ((206, 48, 44), (250, 178, 160)), ((28, 45, 88), (132, 188, 220))
_TWO_COLORS = {"C": _NAVY, "D": _RED, "H": _RED, "S": _NAVY, "R": _RED, "B": _NAVY}
_CHARCOAL = (38, 40, 50), (172, 184, 200)
_FOUR_COLORS = _TWO_COLORS | {
    "C": ((20, 102, 180), (160, 212, 240)),
    "D": ((210, 102, 8), (255, 208, 160)),
    "S": _CHARCOAL,
    "B": _CHARCOAL,
}

_STAR = (sparkle("ink", (0, 4), 52, 5, 0.46),)
_SYMBOLS: dict[str, Drawing] = {
    "C": (dots("ink", 21.5, "0 -28 -27.5 11 27.5 11"), whole("ink", "M0 -10 L10 3 10 12 3 16 14 49 0 49")),
    "D": (whole("ink", "M0 -50 L42 0 0 50"),),
    "H": (pair(dots("ink", 26, "23 -19")), whole("ink", "M0 -19 L42.3 -1.6 0 46")),
    "S": (pair(dots("ink", 23, "22 11")), whole("ink", "M0 -50 L39.3 -4.2 3 18 17 49 0 49")),
    "R": _STAR,
    "B": _STAR,
}
# Behind the pips, each suit has a shape of its own, so that two of one colour differ at a glance.
_BACKDROPS: dict[str, Drawing] = {
    "C": (sector("tint", (0, 84), 50, -90, 90), whole("tint", "M0 84 L50 84 50 140 0 140")),
    "D": (fill("tint", "M50 30 L50 140 -60 140"),),
    "H": (dots("tint", 47, "0 87"),),
    "S": (whole("tint", "M0 30 L50 90 50 140 0 140"),),
}
# The pips are stacked like fruit: how many lie in each row, how large they are, and their steps apart.
_STACKS = {
    2: ((1, 1), 36, (0, 42)),
    3: ((1, 2), 33, (38, 37)),
    4: ((2, 2), 31, (37, 38)),
    5: ((2, 1, 2), 26, (46, 24)),
    6: ((1, 2, 3), 24, (28, 28)),
    7: ((2, 3, 2), 24, (28, 28)),
    8: ((3, 2, 3), 23, (27, 27)),
    9: ((3, 3, 3), 23, (27, 27)),
    10: ((1, 2, 3, 4), 19, (21.5, 22)),
}
_MIDDLE = 88  # of the pips, in card units from the top
_SUN = 0, 84  # the middle of an Ace
_SKINS = ((253, 216, 184), (240, 188, 154)), ((226, 166, 122), (204, 140, 100))  # lit, and in shade


class Poster(Upright):
    pen = Pen(0.19, 0.19)

    @property
    def ink(self) -> Color:
        return _CREAM

    @property
    def inks(self) -> dict[str, Color]:
        ground, pale = (_FOUR_COLORS if self.style.four_color else _TWO_COLORS)[self.suit]
        skin, shade = _SKINS[(self.rank + "CDHSRB".index(self.suit)) % 2]
        return {
            "ground": ground,
            "tint": mix(ground, pale, 0.17),
            "deep": mix(ground, BLACK, 0.62),
            "pale": pale,
            "cream": _CREAM,
            "robe": _CREAM,
            "fold": mix(_CREAM, ground, 0.14),
            "gold": _YELLOW,
            "ochre": (226, 150, 36),
            "skin": skin,
            "shade": shade,
            "blush": mix(shade, _RED[0], 0.25),
            "lips": _RED[0],
            "dark": BLACK,
        }

    @property
    def portrait(self) -> Drawing:
        return FIGURES[self.rank]

    def blank(self) -> Image.Image:
        ground = self.inks["ground"]
        return blank_card(self.size, ground, mix(ground, _CREAM, 0.7))

    def symbol(self, side: int) -> Image.Image:
        return _symbol(self.suit, max(side, 1))

    def print_ace(self) -> None:
        rays = (sector("tint", _SUN, 120, turn, turn + 15) for turn in range(-7, 353, 30))
        self.print_drawing([*rays, sector("gold", _SUN, 39, 0, 360), sector("cream", _SUN, 34, 0, 360)])
        self.print_pip_in_circle(_SUN, 46, self.inks["ground"])

    def print_pips(self) -> None:
        self.print_drawing(_BACKDROPS[self.suit])
        rows, side, (across, down) = _STACKS[self.rank]
        for row, count in enumerate(rows):
            y = _MIDDLE + (row - (len(rows) - 1) / 2) * down
            for column in range(count):
                self.print_pip(((column - (count - 1) / 2) * across, y), side)

    def print_court(self) -> None:
        self.print_drawing([dots("tint", 41, "0 72"), *self.portrait])


@lru_cache(maxsize=64)
def _symbol(suit: str, side: int) -> Image.Image:
    canvas = Canvas((side, side), (-50, -50, 50, 50), 0)
    draw(canvas, _SYMBOLS[suit], {"ink": 255})
    return canvas.finish()
