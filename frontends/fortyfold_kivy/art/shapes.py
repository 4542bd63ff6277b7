"""Flat pictures described as data. Inks are named, so one drawing has many outfits."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .canvas import Canvas, Ink
from .curves import Point, mirror, polar, spelled, star, trace


class Shape(NamedTuple):
    ink: str
    path: str
    width: float = 0  # of a line; 0 fills the outline
    radius: float = 0  # if set, every point of the path is the centre of a dot
    paired: bool = False  # drawn again, reflected in x = 0
    half: bool = False  # the path is the right half of one symmetric outline
    rounded: bool = False  # the line has round ends and corners


Drawing = tuple[Shape, ...]


def fill(ink: str, path: str) -> Shape:
    """Return a filled outline."""
    return Shape(ink, path)


def whole(ink: str, right_half: str) -> Shape:
    """Return a filled, symmetric outline, given its right half."""
    return Shape(ink, right_half, half=True)


def line(ink: str, width: float, path: str) -> Shape:
    """Return a stroke along a path."""
    return Shape(ink, path, width=width)


def dots(ink: str, radius: float, centers: str) -> Shape:
    """Return a disc at each point of "x y x y ..."."""
    return Shape(ink, f"M{centers}", radius=radius)


def stroke(ink: str, width: float, path: str) -> Shape:
    """Return a line with round ends and corners."""
    return Shape(ink, path, width=width, rounded=True)


def sector(ink: str, center: Point, radius: float, start: int, end: int) -> Shape:
    """Return a slice of a disc, between two angles in degrees, clockwise from straight up."""
    rim = (polar(center, radius, degrees / 360) for degrees in range(start, end + 1, 3))
    return fill(ink, "M" + spelled((center, *rim)))


def sparkle(ink: str, center: Point, radius: float, rays: int = 4, waist: float = 0.28) -> Shape:
    """Return a star. `waist` is the share of the radius at which its rays meet."""
    return fill(ink, "M" + spelled(star(center, radius, radius * waist, rays)))


def beads(ink: str, size: float, center: Point, radius: float, degrees: range) -> Shape:
    """Return discs of radius `size` along an arc."""
    return dots(ink, size, spelled(polar(center, radius, angle / 360) for angle in degrees))


def pair(shape: Shape) -> Shape:
    """Return the shape together with its reflection."""
    return shape._replace(paired=True)


def draw(canvas: Canvas, shapes: Iterable[Shape], inks: Mapping[str, Ink]) -> None:
    """Draw shapes from back to front."""
    for shape in shapes:
        ink = inks[shape.ink]
        points = trace(shape.path)
        if shape.half:
            points += mirror(points)
        for outline in (points, mirror(points)) if shape.paired else (points,):
            if shape.radius:
                for center in outline:
                    canvas.disc(center, shape.radius, ink)
            elif shape.rounded:
                canvas.stroke(outline, ink, shape.width)
            elif shape.width:
                canvas.line(outline, ink, shape.width)
            else:
                canvas.fill(outline, ink)
