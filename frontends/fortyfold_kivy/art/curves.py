"""Outlines as points: from SVG-style path text, or from a formula."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache

Point = tuple[float, float]
Points = tuple[Point, ...]

_COMMAND = re.compile(r"([MLQC])([^MLQC]+)")
_STEPS = [step / 10 for step in range(1, 11)]
_CUBIC_WEIGHTS = [((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3) for t in _STEPS]
_QUADRATIC_WEIGHTS = [((1 - t) ** 2, 2 * t * (1 - t), t * t) for t in _STEPS]


@lru_cache(maxsize=512)
def trace(path: str) -> Points:
    """Flatten a path of absolute M, L, Q and C commands. An L may list several points."""
    points: list[Point] = []
    for command, text in _COMMAND.findall(path):
        numbers = [float(word) for word in text.split()]
        if command == "C":
            x0, y0 = points[-1]
            x1, y1, x2, y2, x3, y3 = numbers
            points += [
                (a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3)
                for a, b, c, d in _CUBIC_WEIGHTS
            ]
        elif command == "Q":
            x0, y0 = points[-1]
            x1, y1, x2, y2 = numbers
            points += [(a * x0 + b * x1 + c * x2, a * y0 + b * y1 + c * y2) for a, b, c in _QUADRATIC_WEIGHTS]
        else:
            points += zip(numbers[::2], numbers[1::2], strict=True)
    return tuple(points)


def mirror(points: Points) -> Points:
    """Return the reflection in x = 0, reversed so that it continues the original outline."""
    return tuple([(-x, y) for x, y in reversed(points)])


def spelled(points: Iterable[Point]) -> str:
    """Return points as a path has them: "x y x y ..."."""
    return " ".join(f"{x:.2f} {y:.2f}" for x, y in points)


def polar(center: Point, radius: float, turns: float) -> Point:
    """Return the point at `turns` of a full circle, clockwise from straight up."""
    return center[0] + radius * math.sin(turns * math.tau), center[1] - radius * math.cos(turns * math.tau)


def star(center: Point, outer: float, inner: float, rays: int) -> Points:
    """Return the outline of a star whose first ray points up."""
    corners = 2 * rays
    return tuple(polar(center, inner if i % 2 else outer, i / corners) for i in range(corners))
