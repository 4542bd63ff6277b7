"""Card backs: a patterned panel inside a border."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from .blank import blank_card, corner_radius, rounded_mask, rounded_outline
from .canvas import Canvas, Size
from .curves import polar, star, trace
from .own import own_back
from .palette import BLACK, CREAM, EDGE, GOLD, PAPER, Color, mix

_CENTER = (0, 0)
_SMALL_PIXELS = 64


def _grid(step: float) -> list[tuple[float, float]]:
    """Return the points of a staggered grid over the whole card, row by row from the top."""
    rows, columns = int(150 / step) + 1, int(50 / step) + 1
    return [
        ((column + row % 2 / 2) * step, row * step / 2)
        for row in range(-rows, rows + 1)
        for column in range(-columns, columns + 1)
    ]


def _linked_rings(canvas: Canvas, ground: Color, step: float) -> None:
    thread, spark = mix(ground, (150, 190, 255), 0.42), mix(ground, GOLD, 0.85)
    for center in _grid(step):
        canvas.ring(center, step * 0.52, thread, step * 0.04)
        canvas.disc(center, step * 0.05, spark)


def _harlequin(canvas: Canvas, ground: Color, step: float) -> None:
    thread, tile, spark = mix(ground, CREAM, 0.35), mix(ground, BLACK, 0.2), mix(ground, GOLD, 0.85)
    for x, y in _grid(step):
        center_y, wide, tall = y * 1.4, step / 2, step * 0.7
        corners = ((x, center_y - tall), (x + wide, center_y), (x, center_y + tall), (x - wide, center_y))
        if round(2 * y / step) % 2:
            canvas.fill(corners, tile)
            canvas.line((*corners, corners[0]), thread, step * 0.035)
        else:
            canvas.fill(star((x, center_y), step * 0.2, step * 0.07, 4), spark)


def _scallops(canvas: Canvas, ground: Color, step: float) -> None:
    thread, rim = mix(ground, (170, 230, 190), 0.3), mix(ground, GOLD, 0.7)
    for center in _grid(step):
        canvas.disc(center, step * 0.52, ground)
        canvas.ring(center, step * 0.52, rim, step * 0.04)
        for share in (0.37, 0.22):
            canvas.ring(center, step * share, thread, step * 0.04)


def _sunburst(canvas: Canvas, ground: Color, step: float) -> None:
    beam, thread = mix(ground, CREAM, 0.1), mix(ground, GOLD, 0.6)
    rays = 4 * round(150 / step)
    for ray in range(rays):
        edges = (polar(_CENTER, 100, (ray + side) / rays) for side in (-0.25, 0.25))
        canvas.fill((_CENTER, *edges), beam)
    for lozenge in ("M0 -58 L36 0 0 58 -36 0 0 -58", "M0 -50 L31 0 0 50 -31 0 0 -50"):
        canvas.fill(trace(lozenge), ground)
        canvas.line(trace(lozenge), thread, 0.9)
    for y in (-31, 31):
        canvas.fill(star((0, y), 6, 1.6, 4), GOLD)


def _petals(canvas: Canvas, ground: Color, step: float) -> None:
    """Discs that overlap in petals, round a flower in the poster deck's colours."""
    ochre = mix(ground, (210, 110, 10), 0.45)
    centers = [(x, y) for x in (-45, -15, 15, 45) for y in (-75, -45, -15, 15, 45, 75)]
    for center in centers:
        canvas.disc(center, 15, CREAM)
    for x, y in centers:
        for turn in range(4):  # the gaps between the next layer of discs
            corner = polar((x, y), 15 * 2**0.5, (2 * turn + 1) / 8)
            canvas.fill(
                ((x, y), *(polar(corner, 15, (turn + 2 + part / 12) / 4) for part in range(13))), ochre
            )
    canvas.disc(_CENTER, 25, CREAM)
    canvas.disc(_CENTER, 22, (28, 45, 88))
    for petal in range(8):
        canvas.disc(polar(_CENTER, 12.4, petal / 8), 4.4, (206, 48, 44) if petal % 2 else CREAM)
    canvas.disc(_CENTER, 6, ground)


def _moons(canvas: Canvas, ground: Color, step: float) -> None:
    """A sun between two crescents, among stars."""
    dim = mix(ground, GOLD, 0.45)
    for x, y in _grid(step):
        if abs(x) > 12 and x * x + y * y > 34**2:
            canvas.fill(star((x, y), step * 0.13, step * 0.04, 4), dim)
    rays = 8 * round(90 / step)
    for ray in range(rays):
        ends = polar(_CENTER, 17, ray / rays), polar(_CENTER, 24 if ray % 2 else 30, ray / rays)
        canvas.line(ends, GOLD, step * 0.05)
    canvas.disc(_CENTER, 13, GOLD)
    for side in (-1, 1):
        canvas.disc((0, 45 * side), 10, GOLD)
        canvas.disc((0, 49.5 * side), 8.6, ground)
        canvas.fill(star((0, 50 * side), 4.6, 1.3, 4), CREAM)


class _Back(NamedTuple):
    ground: Color
    pattern: Callable[[Canvas, Color, float], None]
    has_medallion: bool = True
    has_rule: bool = True  # a line of gold round the pattern
    paper: Color = PAPER
    edge: Color = EDGE


_DESIGNS = {
    "navy": _Back((26, 47, 94), _linked_rings),
    "crimson": _Back((156, 26, 44), _harlequin),
    "forest": _Back((18, 74, 56), _scallops),
    "charcoal": _Back((38, 41, 49), _sunburst),
    "poster": _Back((246, 186, 58), _petals, has_medallion=False, has_rule=False),
    "midnight": _Back((52, 40, 104), _moons, has_medallion=False, paper=(36, 27, 76), edge=(176, 146, 90)),
}
BACKS = tuple(_DESIGNS)


def paint_back(name: str | Path, size: Size) -> Image.Image:
    """Paint one of BACKS, or the player's own from its file."""
    if isinstance(name, Path):
        return own_back(name, size) or paint_back("navy", size)
    if name not in _DESIGNS:
        raise ValueError(f"There is no card back called {name!r}. Choose from {', '.join(BACKS)}.")
    back = _DESIGNS[name]
    ground = back.ground
    width, height = size
    small = width < _SMALL_PIXELS
    half_height = 50 * height / width
    canvas = Canvas(size, (-50, -half_height, 50, half_height), ground)
    # A fine pattern turns to noise on a small card.
    back.pattern(canvas, ground, 28 if small else 16)
    if back.has_medallion:
        _draw_medallion(canvas, ground)
    panel = canvas.finish()

    border = max(2, round(width * 0.05))
    radius = corner_radius(size) - border // 2
    if back.has_rule and not small:
        band = round(width * 0.028)
        panel.paste(ground, (0, 0), rounded_outline(size, radius + band, border - band, 2 * band))
        panel.paste(GOLD, (0, 0), rounded_outline(size, radius - band, border + band, max(1, width // 130)))
    card = blank_card(size, back.paper, back.edge)
    card.paste(panel, (0, 0), rounded_mask(size, radius, border))
    return card


def _draw_medallion(canvas: Canvas, ground: Color) -> None:
    canvas.disc(_CENTER, 21, ground)
    canvas.ring(_CENTER, 19.5, GOLD, 1)
    # Forty beads, for the game's name.
    for bead in range(40):
        canvas.disc(polar(_CENTER, 16.6, bead / 40), 0.55, GOLD)
    canvas.fill(star(_CENTER, 11, 4.6, 8), mix(ground, GOLD, 0.7))
    for quarter in range(4):
        tip = polar(_CENTER, 14.4, quarter / 4)
        for side, color in ((-1, GOLD), (1, CREAM)):
            canvas.fill((_CENTER, tip, polar(_CENTER, 4.2, quarter / 4 + side / 8)), color)
