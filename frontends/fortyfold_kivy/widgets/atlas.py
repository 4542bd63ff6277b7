"""All the cards in one texture, each painted at its real size when it is first shown."""

from collections.abc import Callable
from functools import partial
from math import ceil
from pathlib import Path
from typing import NamedTuple

from kivy.graphics.texture import Texture

from fortyfold import Card
from fortyfold_kivy.art.bitmaps import Bitmap, painted
from fortyfold_kivy.art.card_style import ANY_BACK, FaceStyle
from fortyfold_kivy.table.marks import Sign
from fortyfold_kivy.widgets.textures import Picture

Region = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the texture
Size = tuple[int, int]

_COLUMNS, _PICTURES = 8, 56  # 52 faces, two jokers, a back and the shade; the shadow goes beside them
_WIDEST_CARDS = 400  # pixels, of all sizes together: the texture then stays within 4096


class AtlasStyle(NamedTuple):
    sizes: tuple[Size, ...]  # the table's cards, then any larger ones under the thumb
    face: FaceStyle
    back: str | Path
    zoom: float = 1  # the cards are painted so much larger, as far as a texture can hold them

    def pixels(self, size: Size) -> Size:
        """Return the size at which a card of the table is painted."""
        zoom = max(min(self.zoom, _WIDEST_CARDS / sum(width for width, _height in self.sizes)), 1)
        return round(size[0] * zoom), round(size[1] * zoom)


class Atlas:
    def __init__(self, style: AtlasStyle) -> None:
        self.style = style
        self.size = style.sizes[0]
        self.margin = max(self.size[0] // 12, 4)  # how far a shadow or a glow reaches
        self._glow: Picture | None = None
        self._places: dict[tuple[Sign, Size], Picture] = {}
        self._regions: dict[Size, dict[Card | None, Region]] = {size: {} for size in style.sizes}
        self._painters: list[Callable[[], Region]] = []
        # A clear pixel parts the cards, so that one that is turned or stretched shows nothing of the next.
        self._lefts, width = {}, 0
        for size in style.sizes:
            self._lefts[size] = width
            width += (style.pixels(size)[0] + 2) * _COLUMNS
        height = (max(style.pixels(size)[1] for size in style.sizes) + 2) * ceil(_PICTURES / _COLUMNS)
        self.texture = Texture.create(
            size=(width + self.size[0] + 2 * self.margin + 2, height), colorfmt="rgba"
        )
        self.texture.add_reload_observer(self._paint_again)
        self.shadow = self._add(partial(painted, "shadow", self.size, self.margin), width, 0)

    @property
    def glow(self) -> Texture:
        self._glow = self._glow or Picture(painted("glow", self.size, self.margin))
        return self._glow.texture

    @property
    def shade(self) -> Region:
        """The veil that is drawn over a dimmed card."""
        return self._region(None, self.size)

    def place(self, sign: Sign, size: Size) -> Texture:
        """Return the picture of an empty place."""
        if (sign, size) not in self._places:
            self._places[sign, size] = Picture(
                painted("place", self.style.pixels(size), sign.text, sign.tint)
            )
        return self._places[sign, size].texture

    def card(self, card: Card, size: tuple[float, float]) -> Region:
        """Return where a card's picture is. One of a size that the atlas lacks is to be stretched."""
        return self._region(card if card.face_up else ANY_BACK, size if size in self._regions else self.size)

    def _region(self, card: Card | None, wanted: tuple[float, float]) -> Region:
        size = int(wanted[0]), int(wanted[1])
        regions = self._regions[size]
        if card not in regions:
            row, column = divmod(len(regions), _COLUMNS)
            width, height = pixels = self.style.pixels(size)
            paint = partial(_bitmap_of, card, pixels, self.style)
            regions[card] = self._add(paint, self._lefts[size] + column * (width + 2), row * (height + 2))
        return regions[card]

    def _add(self, paint: Callable[[], Bitmap], x: int, y: int) -> Region:
        self._painters.append(partial(_blit, self.texture, paint, x, y))
        return self._painters[-1]()

    def _paint_again(self, _texture: Texture) -> None:
        for paint in self._painters:
            paint()


def _bitmap_of(card: Card | None, size: Size, style: AtlasStyle) -> Bitmap:
    """Return whichever side of a card is up or, for None, the shade."""
    if card is None:
        return painted("shade", size)
    if card.face_up:
        return painted("face", card.rank, card.suit, size, style.face)
    return painted("back", style.back, size)


def _blit(texture: Texture, paint: Callable[[], Bitmap], x: int, y: int) -> Region:
    (across, down), pixels = paint()
    frame = across + 2, down + 2
    texture.blit_buffer(bytes(4 * frame[0] * frame[1]), size=frame, pos=(x, y), colorfmt="rgba")
    texture.blit_buffer(pixels, size=(across, down), pos=(x + 1, y + 1), colorfmt="rgba")
    width, height = texture.size
    return (x + 1) / width, (y + 1) / height, (x + 1 + across) / width, (y + 1 + down) / height
