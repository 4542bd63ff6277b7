"""Draws the table that the cards lie on: one of ours, or the player's picture."""

from math import ceil

from kivy.graphics import Canvas, Color, Rectangle

from fortyfold_kivy.art.bitmaps import Subject, painted
from fortyfold_kivy.table.boxes import Box
from fortyfold_kivy.theme import TABLES, look
from fortyfold_kivy.widgets.textures import Picture

_STEP = 256  # pixels: a player's picture is painted again only when the window has grown or shrunk by this
_LARGEST = 2560  # pixels: on a larger table, the picture is stretched


class Backdrop:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._lamplight = Picture(painted("lamplight"))
        self._shown: tuple[object, Picture] | None = None

    def draw(self, area: Box) -> None:
        """Fill an area of the window."""
        if look.table_picture:
            scale = max(max(area.width, area.height) / _LARGEST, 1)
            size = tuple(max(ceil(side / scale / _STEP), 1) * _STEP for side in area[2:])
            texture = self._picture("own_table", look.table_picture, size).texture
            scale = max(area.width / size[0], area.height / size[1])
        else:
            texture = self._picture("table", TABLES[look.table]).texture
            texture.wrap, scale = "repeat", max(look.density * 0.75, 1)
        across, down = area.width / scale / texture.width, area.height / scale / texture.height
        left, top = ((1 - across) / 2, (1 - down) / 2) if look.table_picture else (0, 0)
        corners = left, top + down, left + across, top + down, left + across, top, left, top
        self._canvas.clear()
        with self._canvas:
            Color(1, 1, 1, 1)
            Rectangle(texture=texture, pos=area[:2], size=area[2:], tex_coords=corners)
            Rectangle(texture=self._lamplight.texture, pos=area[:2], size=area[2:])

    def _picture(self, subject: Subject, *arguments: object) -> Picture:
        if self._shown is None or self._shown[0] != arguments:
            self._shown = arguments, Picture(painted(subject, *arguments))
        return self._shown[1]
