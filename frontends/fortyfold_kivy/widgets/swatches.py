"""Small pictures of the looks on offer, each a button that chooses it."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageOps

from fortyfold_kivy import theme
from fortyfold_kivy.art import painters
from fortyfold_kivy.art.bitmaps import Bitmap
from fortyfold_kivy.art.blank import rounded_mask
from fortyfold_kivy.art.canvas import Size
from fortyfold_kivy.table.boxes import Box
from fortyfold_kivy.table.celebrations import pose
from fortyfold_kivy.table.places import ASPECT
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.controls import Pressable
from fortyfold_kivy.widgets.textures import Picture, draw_panel, draw_picture, draw_text, line_of_text

_MARGIN, _LABEL = 8, 26  # dp
_HAND = (7, "D"), (11, "C"), (12, "H"), (13, "S")


class Swatch(Pressable):
    """A picture over its name, ringed in gold while it is the chosen one."""

    def __init__(
        self, image: Image.Image, label: str, is_chosen: bool, action: Callable[[], object], *, name: str
    ) -> None:
        size = image.width + 2 * dp(_MARGIN), image.height + dp(_MARGIN) + dp(_LABEL)
        super().__init__(name, action, size_hint_x=None, width=size[0], height=size[1])
        self.label, self.is_chosen, self._picture = label, is_chosen, Picture(Bitmap.of(image))

    @staticmethod
    def picture_width(row_width: int, on_a_phone: int, elsewhere: int) -> int:
        """Return how wide pictures must be for so many swatches to fill a row."""
        gap, columns = dp(8), on_a_phone if row_width < dp(500) else elsewhere
        return (row_width + gap) // columns - gap - 2 * dp(_MARGIN)

    def show(self, image: Image.Image) -> None:
        """Show another picture of the same size."""
        self._picture = Picture(Bitmap.of(image))
        self.redraw()

    def draw(self) -> None:
        self.draw_button(theme.RAISED)
        if self.is_chosen and not self.focus:
            draw_panel(theme.GOLD, *self.pos, *self.size, outline=2)
        draw_picture(self._picture, self.x + dp(_MARGIN), self.y + dp(_LABEL))
        label = line_of_text(self.label, dp(13), self.is_chosen, int(self.width - dp(_MARGIN)))
        draw_text(
            label, theme.GOLD if self.is_chosen else theme.TEXT, self.center_x, self.y + dp(_LABEL / 2 + 1)
        )


@lru_cache(maxsize=32)
def deck_picture(style: painters.FaceStyle, width: int) -> Image.Image:
    """Paint a few cards, fanned sideways."""
    card = width * 45 // 100
    picture = Image.new("RGBA", (width, round(card * ASPECT)))
    for number, face in enumerate(_HAND):
        left = (width - card) * number // (len(_HAND) - 1)
        picture.alpha_composite(painters.paint_face(*face, (card, picture.height), style), (left, 0))
    return picture


@lru_cache(maxsize=32)
def back_picture(back: str | Path, width: int) -> Image.Image:
    return painters.paint_back(back, (width, round(width * ASPECT)))


@lru_cache(maxsize=32)
def table_picture(table: str | Path, width: int) -> Image.Image:
    if isinstance(table, Path):
        picture = painters.paint_own_table(table, (width, width * 2 // 3))
    else:
        picture = painters.paint_table(theme.TABLES[table]).crop((0, 8, 240, 168))
    return framed(picture, width)


def framed(picture: Image.Image, width: int) -> Image.Image:
    """Return the middle of a picture, with rounded corners."""
    picture = ImageOps.fit(picture, (width, width * 2 // 3)).convert("RGBA")
    picture.putalpha(rounded_mask(picture.size, width // 16))
    return picture


@lru_cache(maxsize=16)
def celebration_picture(name: str, width: int) -> Image.Image:
    """Paint one moment of a celebration, with cards too small for faces."""
    size = width, width * 2 // 3
    stage = Box(0, 0, 2 * size[0], 2 * size[1])  # twice too large, for smooth edges
    picture, card_size = Image.new("RGBA", (2 * size[0], 2 * size[1])), (width // 6, width * 7 // 30)
    cards = [painters.paint_face(1, suit, card_size, painters.FaceStyle("plain")) for suit in "HS"]
    for number in range(78):
        box, angle = pose(name, (number + 0.9) / 78, 0.58, stage, card_size)
        card = cards[number % 2].resize(_whole(box[2:])).rotate(angle, Image.Resampling.BICUBIC, expand=True)
        picture.alpha_composite(
            card, _whole((box.center[0] - card.width / 2, box.center[1] - card.height / 2))
        )
    return picture.reduce(2)


def _whole(lengths: tuple[float, float]) -> Size:
    return max(round(lengths[0]), 1), max(round(lengths[1]), 1)
