"""White shapes for the controls, which tint them as they draw: icons and rounded panels."""

from math import cos, radians, sin

from PIL import Image, ImageDraw

_FINE = 4  # drawn this many times too large, for smooth edges
_Stroke = list[tuple[float, float]]


def _arc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> _Stroke:
    steps = (start + (end - start) * step / 24 for step in range(25))
    return [(x + radius * cos(radians(angle)), y + radius * sin(radians(angle))) for angle in steps]


def _flipped(strokes: list[_Stroke]) -> list[_Stroke]:
    return [[(24 - x, y) for x, y in stroke] for stroke in strokes]


def _box(x: float, y: float, width: float, height: float) -> _Stroke:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]


_UNDO: list[_Stroke] = [[(9, 4), (4, 9), (9, 14)], [(4, 9), *_arc(14.5, 14.5, 5.5, -90, 90), (10, 20)]]
_BACK: list[_Stroke] = [[(15, 5), (8, 12), (15, 19)]]
_PAGE: list[_Stroke] = [[(12, 7), (9, 5), (3, 5), (3, 18), (9, 18), (12, 20), (12, 7)]]
_TRAY: _Stroke = [(4, 15), (4, 20), (20, 20), (20, 15)]
_STAR = [
    (12 + radius * sin(radians(36 * n)), 12.6 - radius * cos(radians(36 * n)))
    for n, radius in enumerate([9.5, 4.4] * 5 + [9.5])
]
# Strokes on a grid of 24.
_SYMBOLS: dict[str, list[_Stroke]] = {
    "undo": _UNDO,
    "redo": _flipped(_UNDO),
    "back": _BACK,
    "leave": [[(13, 4), (20, 4), (20, 20), (13, 20)], [(15, 12), (4, 12)], [(8, 8), (4, 12), (8, 16)]],
    "next": _flipped(_BACK),
    "hint": [[(9.5, 17), *_arc(12, 9, 6, 128, 412), (14.5, 17), (9.5, 17)], [(10.5, 21), (13.5, 21)]],
    "new": [_box(5.5, 3, 13, 18), [(12, 9), (12, 15)], [(9, 12), (15, 12)]],
    "retry": [[*_arc(12, 12, 8, 20, 325), (20, 8.5)], [(20, 3.5), (20, 8.5), (15, 8.5)]],
    "menu": [[(4, y), (20, y)] for y in (6, 12, 18)],
    "games": [_box(x, y, 6, 6) for x in (4, 14) for y in (4, 14)],
    "star": [_STAR],
    "starred": [_STAR],
    "plus": [[(12, 6), (12, 18)], [(6, 12), (18, 12)]],
    "minus": [[(6, 12), (18, 12)]],
    "yes": [[(5, 13), (10, 18), (19, 7)]],
    "no": [[(6, 6), (18, 18)], [(18, 6), (6, 18)]],
    "play": [[(8, 5), (19, 12), (8, 19), (8, 5)]],
    "pause": [[(x, 5), (x, 19)] for x in (8.5, 15.5)],
    "book": [*_PAGE, *_flipped(_PAGE)],
    "chart": [[(6, 20), (6, 13)], [(12, 20), (12, 4)], [(18, 20), (18, 9)]],
    "options": [
        [(3, 7), (12, 7)],
        _arc(15, 7, 3),
        [(18, 7), (21, 7)],
        [(3, 17), (6, 17)],
        _arc(9, 17, 3),
        [(12, 17), (21, 17)],
    ],
    "number": [[(10, 4), (8, 20)], [(16, 4), (14, 20)], [(5, 9), (20, 9)], [(4, 15), (19, 15)]],
    "calendar": [_box(4, 5, 16, 15), [(4, 10), (20, 10)], [(8, 3), (8, 6)], [(16, 3), (16, 6)]],
    "path": [
        _arc(5.5, 19, 2.5),
        [(8, 19), *_arc(16.5, 15.5, 3.5, 90, -90), *_arc(7.5, 8.5, 3.5, 90, 270), (16, 5)],
        _arc(18.5, 5, 2.5),
    ],
    "puzzle": [
        [
            *[(4, 20), (4, 8), (8.5, 8), *_arc(10, 5.5, 2.5, 125, 415), (11.5, 8), (16, 8)],
            *[(16, 12.5), *_arc(18.5, 14, 2.5, 215, 505), (16, 15.5), (16, 20), (4, 20)],
        ]
    ],
    "pencil": [[(4, 20), (5, 15), (16, 4), (20, 8), (9, 19), (4, 20)], [(13.5, 6.5), (17.5, 10.5)]],
    "keys": [
        _box(2.5, 6, 19, 12),
        [(8, 14.5), (16, 14.5)],
        *([(x, 10.0), (x + 0.1, 10.0)] for x in (7.0, 12.0, 17.0)),
    ],
    "search": [_arc(10.5, 10.5, 6.5), [(15.5, 15.5), (20.5, 20.5)]],
    "copy": [_box(9, 9, 11, 12), [(5, 15), (4, 15), (4, 3), (15, 3), (15, 5)]],
    "bookmark": [[(7, 4), (17, 4), (17, 20), (12, 16), (7, 20), (7, 4)]],
    "review": [_arc(12, 12, 8.5), [(12, 7), (12, 12), (15.5, 14)]],
    "delete": [[(4, 7), (20, 7)], [(6, 7), (7, 20), (17, 20), (18, 7)], [(9, 7), (9, 4), (15, 4), (15, 7)]],
    "export": [_TRAY, [(12, 15), (12, 4)], [(8, 8), (12, 4), (16, 8)]],
    "import": [_TRAY, [(12, 4), (12, 15)], [(8, 11), (12, 15), (16, 11)]],
    "folder": [[(3, 5), (9, 5), (11, 8), (21, 8), (21, 19), (3, 19), (3, 5)]],
    "paste": [[(8, 5), (5, 5), (5, 21), (19, 21), (19, 5), (16, 5)], _box(8.5, 3, 7, 4)],
}


def paint_symbol(name: str, side: int) -> Image.Image:
    unit = side * _FINE / 24
    mask = Image.new("L", (side * _FINE, side * _FINE))
    draw = ImageDraw.Draw(mask)
    for stroke in _SYMBOLS[name]:
        points = [(x * unit, y * unit) for x, y in stroke]
        draw.line(points, fill=255, width=round(2 * unit))
        for x, y in points:
            draw.ellipse((x - unit, y - unit, x + unit - 1, y + unit - 1), fill=255)
        if name == "starred":
            draw.polygon(points, fill=255)
    return _white(mask)


def paint_rounded(radius: int, outline: int = 0) -> Image.Image:
    """The four corners of a panel, two pixels apart: filled, or just an outline."""
    side = (2 * radius + 2) * _FINE
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).rounded_rectangle(
        (0, 0, side - 1, side - 1), radius * _FINE, None if outline else 255, 255, outline * _FINE
    )
    return _white(mask)


def _white(mask: Image.Image) -> Image.Image:
    small = mask.reduce(_FINE)
    image = Image.new("RGBA", small.size, "white")
    image.putalpha(small)
    return image
