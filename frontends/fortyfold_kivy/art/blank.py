"""The rounded shape of a card: blank, and as its shadow, its glow and the shade that dims it."""

from functools import lru_cache

from PIL import Image, ImageChops, ImageFilter

from .canvas import Canvas, Size, tinted
from .palette import EDGE, PAPER, WHITE, Color

_SHADOW_OPACITY = 0.6
_SHADE_OPACITY = 0.36
_HALO_GAIN = 1.3


def corner_radius(size: Size) -> int:
    """Return the radius of a card's corners, in pixels."""
    return max(2, round(size[0] * 0.075))


@lru_cache(maxsize=32)
def _top_left_corner(radius: int) -> Image.Image:
    canvas = Canvas((radius, radius), (-1, -1, 0, 0), 0)
    canvas.disc((0, 0), 1, 255)
    return canvas.finish()


def rounded_mask(size: Size, radius: int, inset: int = 0) -> Image.Image:
    """Return a rounded rectangle `inset` pixels inside `size`. Only its corners are supersampled."""
    width, height = size
    mask = Image.new("L", size, 0)
    mask.paste(255, (inset, inset, width - inset, height - inset))
    radius = max(1, radius)
    corner = _top_left_corner(radius)
    right, bottom = width - inset - radius, height - inset - radius
    for position in ((inset, inset), (inset, bottom), (right, bottom), (right, inset)):
        mask.paste(corner, position)
        corner = corner.rotate(90)
    return mask


def rounded_outline(size: Size, radius: int, inset: int, thickness: int) -> Image.Image:
    """Return the outline of `rounded_mask`, as a mask."""
    hole = rounded_mask(size, radius - thickness, inset + thickness)
    return ImageChops.subtract(rounded_mask(size, radius, inset), hole)


def blank_card(size: Size, paper: Color = PAPER, edge: Color = EDGE) -> Image.Image:
    """Return a new card with a hairline edge, of warm white unless told otherwise."""
    return _shared_blank(size, paper, edge).copy()


def print_to_the_edge(card: Image.Image, picture: Image.Image) -> None:
    """Print an RGBA picture of the card's size on all of it but its hairline edge."""
    inside = rounded_mask(card.size, corner_radius(card.size) - 1, 1)
    card.paste(Image.alpha_composite(card, picture), (0, 0), inside)


@lru_cache(maxsize=8)
def _shared_blank(size: Size, paper: Color, edge: Color) -> Image.Image:
    radius = corner_radius(size)
    card = Image.new("RGBA", size, edge)
    card.paste(paper, (0, 0), rounded_mask(size, radius - 1, 1))
    card.putalpha(rounded_mask(size, radius))
    return card


def paint_shadow(size: Size, margin: int) -> Image.Image:
    """Paint a soft black card shape, `margin` pixels larger than the card on every side."""
    blurred = _silhouette(size, margin, 0).filter(ImageFilter.GaussianBlur(margin / 2.6))
    return tinted(blurred.point([round(level * _SHADOW_OPACITY) for level in range(256)]), (0, 0, 0))


def paint_shade(size: Size) -> Image.Image:
    """Paint a dark veil in the shape of a card."""
    veil = _silhouette(size, 0, 0).point([round(level * _SHADE_OPACITY) for level in range(256)])
    return tinted(veil, (8, 14, 20))


def paint_glow(size: Size, margin: int) -> Image.Image:
    """Paint a white outline on the card's edge, with a halo that fades within `margin`, to be tinted."""
    thickness = max(2, round(size[0] * 0.028))
    outside = min(thickness - 1, margin // 2)
    outer = _silhouette(size, margin, outside)
    blurred = outer.filter(ImageFilter.GaussianBlur((margin - outside) / 2.6))
    halo = blurred.point([min(255, round(level * _HALO_GAIN)) for level in range(256)])
    hole = _silhouette(size, margin, outside - thickness)
    return tinted(ImageChops.subtract(ImageChops.lighter(outer, halo), hole), WHITE)


def _silhouette(size: Size, margin: int, growth: int) -> Image.Image:
    padded = size[0] + 2 * margin, size[1] + 2 * margin
    return rounded_mask(padded, corner_radius(size) + growth, margin - growth)
