"""Smooth drawing in design units. Pillow does not anti-alias, so we draw large and reduce."""

from itertools import pairwise
from math import dist

from PIL import Image, ImageDraw

from .curves import Point, Points
from .palette import Color

Size = tuple[int, int]
# Left, top, right and bottom of what a canvas shows, in design units.
View = tuple[float, float, float, float]
Ink = Color | int

# A card is designed 100 units wide and 140 high, with x = 0 down its middle.
CARD_WIDTH = 100
CARD_HEIGHT = 140

_LARGE_PIXELS = 150


class Canvas:
    """An RGB picture if the background is a colour, a mask if it is a grey level, and clear for None."""

    def __init__(self, size: Size, view: View, background: Ink | None) -> None:
        width, height = size
        self._zoom = 3 if width > _LARGE_PIXELS else 4
        mode = "RGBA" if background is None else "L" if isinstance(background, int) else "RGB"
        self._image = Image.new(mode, (width * self._zoom, height * self._zoom), background or 0)
        self._draw = ImageDraw.Draw(self._image)
        left, top, right, bottom = view
        self._scale = self._image.width / (right - left), self._image.height / (bottom - top)
        self._origin = left, top

    def fill(self, points: Points, ink: Ink) -> None:
        self._draw.polygon(self._pixels(points), fill=ink)

    def line(self, points: Points, ink: Ink, width: float) -> None:
        self._draw.line(self._pixels(points), fill=ink, width=self._thickness(width))

    def stroke(self, points: Points, ink: Ink, width: float) -> None:
        """Draw a line with round ends and corners."""
        for start, end in pairwise(points):
            length = dist(start, end) or 1
            x, y = (start[1] - end[1]) * width / 2 / length, (end[0] - start[0]) * width / 2 / length
            sides = (start, 1), (end, 1), (end, -1), (start, -1)
            self.fill(tuple((at[0] + x * side, at[1] + y * side) for at, side in sides), ink)
        for point in points:
            self.disc(point, width / 2, ink)

    def disc(self, center: Point, radius: float, ink: Ink) -> None:
        self._draw.ellipse(self._square(center, radius), fill=ink)

    def ring(self, center: Point, radius: float, ink: Ink, width: float) -> None:
        self._draw.ellipse(self._square(center, radius), outline=ink, width=self._thickness(width))

    def finish(self) -> Image.Image:
        """Return the picture at its real size."""
        return self._image.reduce(self._zoom)

    def _pixels(self, points: Points) -> list[Point]:
        left, top = self._origin
        scale_x, scale_y = self._scale
        return [((x - left) * scale_x, (y - top) * scale_y) for x, y in points]

    def _square(self, center: Point, radius: float) -> list[Point]:
        x, y = center
        return self._pixels(((x - radius, y - radius), (x + radius, y + radius)))

    def _thickness(self, width: float) -> int:
        return max(1, round(width * self._scale[0]))


def centered_side(card_width: int, units: float) -> int:
    """Return `units` in pixels, odd or even like the card's width so that it can be centred exactly."""
    return card_width - 2 * round(card_width * (1 - units / CARD_WIDTH) / 2)


def stamp(image: Image.Image, mask: Image.Image, center: Point, color: Color) -> None:
    """Print a mask on an opaque image, on whole pixels so that it stays crisp."""
    image.paste(color, (int(center[0] - mask.width / 2), int(center[1] - mask.height / 2)), mask)


def tinted(mask: Image.Image, color: Color) -> Image.Image:
    """Return the colour with the mask as its alpha. Filtering such a texture leaves no dark fringe."""
    image = Image.new("RGBA", mask.size, color)
    image.putalpha(mask)
    return image
