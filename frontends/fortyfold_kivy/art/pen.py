"""Numerals and letters as the strokes of a pen. A round pen writes them plainly, a broad one finely."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from .canvas import Canvas
from .curves import Points, trace

_O = "M38 0 C62 0 76 22 76 50 C76 78 62 100 38 100 C14 100 0 78 0 50 C0 22 14 0 38 0"
# The middle lines of the strokes, from y = 0 at the top to 100 at the foot. After the bar come the serifs.
_GLYPHS = {
    "2": "M2 24 C4 8 16 0 30 0 C46 0 57 10 57 26 C57 52 20 66 2 100 L60 100 | M60 100 L62 84",
    "3": "M4 14 C10 4 19 0 30 0 C45 0 55 9 55 23 C55 38 43 47 24 47 C46 47 59 56 59 73 "
    "C59 90 46 100 29 100 C17 100 6 95 0 84",
    "4": "M50 100 L50 0 0 72 68 72 | M40 100 L60 100",
    "5": "M54 0 L11 0 6 44 C13 38 21 36 30 36 C48 36 59 49 59 67 C59 87 47 100 28 100 C17 100 7 96 0 87",
    "6": "M46 0 C18 8 0 36 0 68 C0 88 13 100 30 100 C47 100 60 87 60 68 C60 51 48 40 32 40 C20 40 9 45 2 56",
    "7": "M0 0 L60 0 C42 30 26 62 22 100 | M0 0 L-1 16",
    "8": "M30 46 C14 46 5 36 5 23 C5 9 16 0 30 0 C44 0 55 9 55 23 C55 36 46 46 30 46 C12 46 0 56 0 73 "
    "C0 90 13 100 30 100 C47 100 60 90 60 73 C60 56 48 46 30 46",
    "9": "M14 100 C42 92 60 64 60 32 C60 12 47 0 30 0 C13 0 0 13 0 32 C0 49 12 60 28 60 C40 60 51 55 58 44",
    "10": "M0 14 L16 0 16 100 M78 0 C96 0 104 22 104 50 C104 78 96 100 78 100 C60 100 52 78 52 50 "
    "C52 22 60 0 78 0 | M4 100 L28 100",
    "A": "M0 100 L37 0 74 100 M12 70 L62 70 | M-7 100 L10 100 M64 100 L81 100",
    "B": "M0 0 L0 100 30 100 C50 100 60 89 60 74 C60 57 48 47 28 47 L0 47 28 47 C44 47 54 38 54 23 "
    "C54 8 44 0 26 0 L0 0 | M-10 0 L0 0 M-10 100 L0 100",
    "D": "M0 0 L0 100 22 100 C52 100 68 80 68 50 C68 20 52 0 22 0 L0 0 | M-10 0 L0 0 M-10 100 L0 100",
    "E": "M52 0 L0 0 0 100 52 100 M0 48 L42 48 | M-10 0 L0 0 M-10 100 L0 100",
    "J": "M48 0 L48 72 C48 92 38 100 24 100 C12 100 3 94 0 80 | M35 0 L60 0",
    "K": "M0 0 L0 100 M58 0 L0 60 M21 41 L63 100 | M-10 0 L10 0 M-10 100 L10 100 M48 0 L66 0 M54 100 L71 100",
    "O": _O,
    "Q": _O + " M42 70 C54 80 62 100 84 104",
    "R": "M0 100 L0 0 28 0 C46 0 57 10 57 27 C57 44 46 54 26 54 L0 54 M28 54 L62 100 "
    "| M-10 0 L0 0 M-10 100 L10 100 M62 100 L70 100",
    "V": "M0 0 L36 100 72 0 | M-8 0 L10 0 M62 0 L80 0",
}


class Pen(NamedTuple):
    """The size of its nib, as shares of a capital's height."""

    width: float
    height: float
    has_serifs: bool = False

    def can_write(self, text: str) -> bool:
        return text in _GLYPHS


@lru_cache(maxsize=64)
def written_mask(pen: Pen, text: str, cap_height: int, max_width: int) -> Image.Image:
    """Return a rank as a mask. One that is too wide is condensed, and its strokes keep their weight."""
    strokes = _strokes(text, pen.has_serifs)
    left, right = (edge(x for stroke in strokes for x, _y in stroke) for edge in (min, max))
    foot = max(y for stroke in strokes for _x, y in stroke)
    nib_width = min(pen.width * cap_height, max_width * (0.2 if text == "10" else 0.3))
    nib_height = min(max(pen.height * cap_height, 1.25), nib_width)  # a finer line would fade away
    down = max(cap_height - nib_height, 1) / 100
    across = min(down * 1.12, (max_width - nib_width) / (right - left))
    size = max(round((right - left) * across + nib_width), 1), max(round(foot * down + nib_height), 1)

    # The nib is round on a canvas that is too tall, and becomes oval as the canvas is squashed.
    stretch = nib_width / nib_height
    tall = size[0], round(size[1] * stretch)
    canvas = Canvas(tall, (0, 0, *tall), 0)
    for stroke in strokes:
        points = tuple(
            ((x - left) * across + nib_width / 2, y * down * stretch + nib_width / 2) for x, y in stroke
        )
        canvas.stroke(points, 255, nib_width)
    return canvas.finish().resize(size, Image.Resampling.BOX)


def _strokes(text: str, with_serifs: bool) -> list[Points]:
    body, _bar, serifs = _GLYPHS[text].partition("|")
    return [trace(f"M{path}") for path in (body + serifs if with_serifs else body).split("M")[1:]]
