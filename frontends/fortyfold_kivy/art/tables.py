"""The tables: tiles of cloth, wood, leather and stone that repeat without a seam, and the light on them.

Each material is a grey relief, in which mid grey stands for the table's own colour.
"""

from collections.abc import Callable
from math import cos, pi, sin
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from fortyfold_kivy.theme import Table

from .canvas import Canvas, Size, tinted
from .shapes import dots, draw, fill, line, pair, whole

_GREY = 128
_SMALL, _LARGE = (512, 512), (1024, 1024)  # a tablet repeats a texture only if its sides are powers of two
_PLANKS = 4


def paint_table(table: Table) -> Image.Image:
    """Paint one tile of a table."""
    relief = _MATERIALS[table.material](Random(table.color))
    bands = [
        relief.point([min(round(full * level / _GREY), 255) for level in range(256)])
        for full in bytes.fromhex(table.color)
    ]
    return Image.merge("RGB", bands).convert("RGBA")


def paint_lamplight() -> Image.Image:
    """Paint the dusk that gathers towards the table's edges. It is small, and is stretched over the table."""
    distance = Image.radial_gradient("L").resize((128, 128))
    return tinted(distance.point(lambda level: level * level // 680), (0, 0, 0))


def repeated(tile: Image.Image, size: Size) -> Image.Image:
    """Return a picture that is covered with a tile."""
    row, table = Image.new(tile.mode, (size[0], tile.height)), Image.new(tile.mode, size)
    for x in range(0, size[0], tile.width):
        row.paste(tile, (x, 0))
    for y in range(0, size[1], tile.height):
        table.paste(row, (0, y))
    return table


def _noise(chance: Random, size: Size, across: int, down: int) -> Image.Image:
    """Return smooth noise with so many bumps each way. Its opposite edges match."""
    bumps = Image.frombytes("L", (across, down), chance.randbytes(across * down))
    return bumps if bumps.size == size else _enlarged(bumps, size)


def _enlarged(tile: Image.Image, size: Size) -> Image.Image:
    inside = 2, 2, tile.width + 2, tile.height + 2
    return _wrapped(tile, 2).resize(size, Image.Resampling.BICUBIC, inside)


def _wrapped(tile: Image.Image, margin: int) -> Image.Image:
    """Return a tile with a margin of its neighbours, so that a filter leaves no seam."""
    return repeated(ImageChops.offset(tile, margin), (tile.width + 2 * margin, tile.height + 2 * margin))


def _layered(*layers: tuple[float, Image.Image]) -> Image.Image:
    """Add up reliefs, each with its strength."""
    total = Image.new("L", layers[0][1].size, _GREY)
    for strength, layer in layers:
        weakened = layer.point([round(_GREY + (level - _GREY) * strength) for level in range(256)])
        total = ImageChops.add(total, weakened, offset=-_GREY)
    return total


def _lit_from_above(heights: Image.Image) -> Image.Image:
    return ImageChops.subtract(heights, ImageChops.offset(heights, 1, 1), offset=_GREY)


def _felt(chance: Random) -> Image.Image:
    fibres = Image.new("L", _SMALL, _GREY)
    pen = ImageDraw.Draw(fibres)
    for _half in range(2):
        for _fibre in range(2500):
            x, y, angle = chance.uniform(0, _SMALL[0]), chance.uniform(0, _SMALL[1]), chance.uniform(0, pi)
            pen.line((x, y, x + 7 * cos(angle), y + 7 * sin(angle)), chance.choice((40, 255)))
        fibres.paste(ImageChops.offset(fibres, _SMALL[0] // 2))  # so that fibres cross the edges too
    return _layered(
        (0.06, _noise(chance, _SMALL, *_SMALL)),
        (0.04, _noise(chance, _SMALL, 256, 256)),
        (0.012, _noise(chance, _SMALL, 40, 40)),
        (0.05, fibres),
    )


def _linen(chance: Random) -> Image.Image:
    over_and_under = Image.frombytes("L", (256, 256), (b"\x00\xff" * 128 + b"\xff\x00" * 128) * 128)
    return _layered(
        (0.075, _noise(chance, _SMALL, 20, 256)),
        (0.075, _noise(chance, _SMALL, 256, 20)),
        (0.025, over_and_under.resize(_SMALL, Image.Resampling.NEAREST)),
        (0.04, _noise(chance, _SMALL, *_SMALL)),
    )


_FLOWER = (
    pair(line("sheen", 1.2, "M0 -50 C4 -30 46 -28 50 0 C46 28 4 30 0 50")),
    whole("sheen", "M0 -27 C9 -16 8 -5 0 6"),
    pair(fill("sheen", "M2 8 C6 -8 20 -16 27 -4 C29 2 24 7 19 5 C22 -3 10 -3 2 8")),
    pair(fill("sheen", "M2 12 C9 9 15 12 16 18 C10 19 5 17 2 12")),
    whole("sheen", "M0 13 Q5 21 0 29"),
    pair(dots("sheen", 1.7, "12 -17 34 0")),
)


def _damask(chance: Random) -> Image.Image:
    canvas = Canvas((128, 171), (-50, -50, 50, 50), 0)
    draw(canvas, _FLOWER, {"sheen": 255})
    flower = canvas.finish()
    flowers = ImageChops.lighter(flower, ImageChops.offset(flower, 64, 85))
    pattern = Image.new("L", _SMALL)
    for column in range(4):
        for row in range(3):
            pattern.paste(flowers, (column * _SMALL[0] // 4, row * _SMALL[1] // 3))
    ground, figure = _noise(chance, _SMALL, 512, 90), _noise(chance, _SMALL, 90, 512)  # woven crosswise
    return _layered((0.055, pattern), (0.06, Image.composite(figure, ground, pattern)))


def _leather(chance: Random) -> Image.Image:
    """The creases are where smooth noise passes through mid grey."""
    creases = [min(abs(level - _GREY) * 5, 200) for level in range(256)]
    grain = ImageChops.darker(*(_noise(chance, _SMALL, n, n).point(creases) for n in (96, 130)))
    return _layered((0.1, _lit_from_above(grain)), (0.04, grain), (0.04, _noise(chance, _SMALL, 12, 12)))


def _stone(chance: Random) -> Image.Image:
    """Slate splits in thin sheets: the heights are cut into terraces, whose edges catch the light."""
    scales = (0.5, 4, 9), (0.25, 11, 22), (0.11, 32, 52), (0.05, 96, 128), (0.02, 256, 256)
    heights = _layered(*((strength, _noise(chance, _LARGE, *bumps)) for strength, *bumps in scales))
    terraces = heights.point([level // 20 * 20 for level in range(256)])
    return _layered(
        (0.55, _lit_from_above(terraces)),
        (0.11, terraces),
        (0.045, _noise(chance, _LARGE, *_LARGE)),
        (0.03, _noise(chance, _LARGE, 200, 340)),
    )


def _wood(chance: Random) -> Image.Image:
    wood = Image.new("L", _LARGE)
    size = _LARGE[0], _LARGE[1] // _PLANKS
    for number in range(_PLANKS):
        plank = _layered(
            (0.2, _year_rings(chance, size)),
            (0.1, _noise(chance, size, 4, 12)),
            (0.09, _noise(chance, size, 12, 128)),
            (0.08, _noise(chance, size, 110, size[1])),  # the pores
            (0.07, Image.new("L", size, chance.randrange(256))),
        )
        plank.paste(76, (0, 0, size[0], 1))  # the joint
        wood.paste(plank, (0, number * size[1]))
    return wood


def _year_rings(chance: Random, size: Size) -> Image.Image:
    """Return a plank's figure: a saw's cut through a trunk that is not quite straight."""
    across, down, pith = 16, 16, chance.uniform(0.25, 0.75)
    sway, bend = chance.uniform(0, 2 * pi), chance.uniform(0, 2 * pi)
    radii = Image.new("F", (across, down))
    for x in range(across):
        turn = 2 * pi * x / across
        depth = 0.24 + 0.11 * sin(turn + sway) + 0.025 * sin(2 * turn + bend)
        for y in range(down):
            radius = ((y / down - pith + 0.03 * sin(turn + bend)) ** 2 + depth**2) ** 0.5
            radii.putpixel((x, y), 256 * 26 * (radius + chance.uniform(0, 0.009)))
    # Only the two ends must match, since a joint hides the rest.
    radii = _wrapped(radii, 2).crop((0, 2, across + 4, down + 2))
    rings = radii.resize(size, Image.Resampling.BICUBIC, (2, 0, across + 2, down)).convert("I")
    year = [round(190 - 180 * (day / 255) ** 2.5) for day in range(256)]  # pale in spring, dark by autumn
    return rings.point(year * 256, "L").filter(ImageFilter.SMOOTH)


_MATERIALS: dict[str, Callable[[Random], Image.Image]] = {
    "damask": _damask,
    "felt": _felt,
    "leather": _leather,
    "linen": _linen,
    "stone": _stone,
    "wood": _wood,
}
