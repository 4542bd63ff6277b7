"""The shapes that a group of columns can have, and which of its piles are neighbours there.

The rules go by these places, never by `layout`, which only moves piles about on the screen.
"""

from collections.abc import Callable
from math import isqrt

Place = tuple[float, float]

OVERLAPPING = {"pyramid": (21, 28, 36), "funnel": (21, 28, 36), "peaks": (19, 28, 37)}  # with sizes that fit
_ROW = 0.5  # each row of such a figure covers half of the row behind it
_PEAK_ROWS = 3

# Whether a pile that lies so far to the right of another, and so far below it, is that kind of neighbour.
NEIGHBOURS: dict[str, Callable[[float, float], bool]] = {
    "left": lambda right, down: (right, down) == (-1, 0),
    "right": lambda right, down: (right, down) == (1, 0),
    "above": lambda right, down: (right, down) == (0, -1),
    "below": lambda right, down: (right, down) == (0, 1),
    "same-row": lambda right, down: right != 0 and down == 0,
    "same-column": lambda right, down: right == 0 and down != 0,
    "touching": lambda right, down: 0 < max(abs(right), abs(down)) <= 1,
    "covering": lambda right, down: abs(right) < 1 and down == _ROW,
}


def places(shape: str, count: int, across: int = 0) -> list[Place]:
    """Return where each pile lies, back row first. If `count` does not make the shape, there are fewer."""
    if shape in ("pyramid", "funnel"):
        rows = (isqrt(8 * count + 1) - 1) // 2
        widths = range(1, rows + 1) if shape == "pyramid" else range(rows, 0, -1)
        return [
            ((rows - width) / 2 + x, row * _ROW) for row, width in enumerate(widths) for x in range(width)
        ]
    if shape == "peaks":
        peaks = (count - 1) // 9
        tips = [
            (peak * _PEAK_ROWS + (_PEAK_ROWS - row) / 2 + x, row * _ROW)
            for row in range(_PEAK_ROWS)
            for peak in range(peaks)
            for x in range(row + 1)
        ]
        return tips + [(x, _PEAK_ROWS * _ROW) for x in range(peaks * _PEAK_ROWS + 1)]
    return [(number % (across or count), number // (across or count)) for number in range(count)]
