"""Pictures and lines of text as textures, and the shapes that controls are drawn from."""

from functools import lru_cache, partial
from typing import Any

from kivy.graphics import BorderImage, Color, Rectangle
from kivy.graphics.texture import Texture

from fortyfold_kivy.art.bitmaps import Bitmap, painted
from fortyfold_kivy.theme import Colour, dp
from fortyfold_kivy.widgets.fonts import Lettering, drawable


class Picture:
    """A texture that outlives a loss of the GL context, for as long as this object is kept."""

    def __init__(self, bitmap: Bitmap) -> None:
        self._bytes = bitmap.pixels
        self.texture = Texture.create(size=bitmap.size, colorfmt="rgba")
        self.texture.flip_vertical()
        self.texture.add_reload_observer(self._blit)
        self._blit(self.texture)

    def _blit(self, texture: Texture) -> None:
        texture.blit_buffer(self._bytes, colorfmt="rgba")


class _KeepsOwner:
    """Makes a shape keep the label or `Picture` that it shows, which a cache may drop at any time.

    After a loss of the GL context, only that owner can fill the texture again.
    """

    def __init__(self, owner: Any, **options: Any) -> None:
        super().__init__(**options, texture=owner.texture)  # type: ignore[call-arg]
        self.owner = owner


class _Rectangle(_KeepsOwner, Rectangle):
    pass


class _BorderImage(_KeepsOwner, BorderImage):
    pass


@lru_cache(maxsize=128)
def _symbol(name: str, side: int) -> Picture:
    return Picture(painted("symbol", name, side))


@lru_cache(maxsize=128)
def _rounded(radius: int, outline: int) -> Picture:
    return Picture(painted("rounded", radius, outline))


@lru_cache(maxsize=96)
def line_of_text(text: str, size: int, bold: bool = False, widest: int | None = None) -> Any:
    """Render one line in white, to be tinted. A line wider than `widest` ends in an ellipsis."""
    shown = drawable(" ".join(text.split())[:200]) or " "
    make = partial(Lettering, text=shown, font_size=size, bold=bold)
    label = make()
    label.refresh()
    if widest is None or label.texture.width <= widest:
        return label
    label = make(text_size=(max(widest, size), None), shorten=True, shorten_from="right")
    label.refresh()
    return label


@lru_cache(maxsize=96)
def wrapped_text(text: str, size: int, width: int, bold: bool = False) -> Any:
    """Render text in white, on as many lines as it needs."""
    shown = drawable(" ".join(text.split())[:400]) or " "
    label = Lettering(text=shown, font_size=size, bold=bold, text_size=(max(width, size), None))
    label.refresh()
    return label


def cut_to_lines(text: str, size: int, width: float, lines: int) -> str:
    """Return as much of a text as fits on some lines, ending in an ellipsis if that is not all."""
    extents = Lettering(font_size=size).get_cached_extents()
    words, used, line = text.split(), 0, 1
    space = extents(" ")[0]
    for count, word in enumerate(words):
        length = extents(drawable(word[:100]))[0]
        is_last = count == len(words) - 1
        if used and used + length > width - (size if line == lines and not is_last else 0):
            line, used = line + 1, 0
        if line > lines:
            return " ".join(words[:count]).rstrip(",.;:") + "…"
        used += length + space
    return text


def draw_text(label: Any, colour: Colour, x: float, middle: float, align: float = 0.5) -> None:
    """Draw rendered text on the current canvas. `align` is the share of it that lies left of `x`."""
    width, height = label.texture.size
    Color(*colour)
    _Rectangle(
        label,
        pos=(round(x - width * align), round(middle - height / 2)),
        size=(width, height),
    )


def draw_picture(picture: Picture, x: float, y: float) -> None:
    """Draw a picture on the current canvas at its own size, from its bottom left corner."""
    Color(1, 1, 1, 1)
    _Rectangle(picture, pos=(round(x), round(y)), size=picture.texture.size)


def draw_symbol(name: str, colour: Colour, x: float, y: float, side: float = 24) -> None:
    """Draw a symbol on the current canvas, centred on a point. `side` is in dp."""
    pixels = dp(side)
    Color(*colour)
    _Rectangle(
        _symbol(name, pixels),
        pos=(round(x - pixels / 2), round(y - pixels / 2)),
        size=(pixels, pixels),
    )


def draw_panel(
    colour: Colour, x: float, y: float, width: float, height: float, *, radius: float = 12, outline: float = 0
) -> None:
    """Draw a rounded panel on the current canvas: filled, or only its outline."""
    corner = max(min(dp(radius), int(min(width, height) / 2)), 1)
    Color(*colour)
    _BorderImage(
        _rounded(corner, dp(outline)),
        border=(corner,) * 4,
        pos=(round(x), round(y)),
        size=(round(width), round(height)),
    )
