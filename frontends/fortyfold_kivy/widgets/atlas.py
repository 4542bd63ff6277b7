"""All the cards in one texture, each painted at its real size when it is first shown."""

from kivy.graphics.texture import Texture

from fortyfold import Card
from fortyfold_kivy import art
from fortyfold_kivy.pictures import paint_card
from fortyfold_kivy.table.places import Sign
from fortyfold_kivy.widgets.textures import Picture

_COLUMNS, _ROWS = 9, 6  # room for 52 faces and a back
_BACK = Card(1, "S").down


class Atlas:
    def __init__(self, size: tuple[int, int], compact: bool, back: str, four_color: bool) -> None:
        self.style = size, compact, back, four_color
        self.size = size
        self.margin = max(size[0] // 12, 4)  # how far a shadow or a glow reaches
        self._shadow = Picture(art.paint_shadow(size, self.margin))
        self._glow: Picture | None = None
        self._places: dict[Sign, Picture] = {}
        self._regions: dict[Card, Texture] = {}
        self._sheet = Texture.create(size=(size[0] * _COLUMNS, size[1] * _ROWS), colorfmt="rgba")
        self._sheet.mag_filter = "nearest"  # so that no card shows an edge of its neighbour
        self._sheet.add_reload_observer(self._paint_again)

    @property
    def shadow(self) -> Texture:
        return self._shadow.texture

    @property
    def glow(self) -> Texture:
        self._glow = self._glow or Picture(art.paint_glow(self.size, self.margin))
        return self._glow.texture

    def place(self, sign: Sign) -> Texture:
        if sign not in self._places:
            self._places[sign] = Picture(art.paint_place(self.size, sign.label, sign.tint))
        return self._places[sign].texture

    def card(self, card: Card) -> Texture:
        shown = card if card.face_up else _BACK
        if shown not in self._regions:
            self._regions[shown] = self._sheet.get_region(*self._paint(shown, len(self._regions)), *self.size)
            self._regions[shown].flip_vertical()
        return self._regions[shown]

    def _paint(self, card: Card, slot: int) -> tuple[int, int]:
        corner = slot % _COLUMNS * self.size[0], slot // _COLUMNS * self.size[1]
        self._sheet.blit_buffer(
            paint_card(card, *self.style).tobytes(), size=self.size, pos=corner, colorfmt="rgba"
        )
        return corner

    def _paint_again(self, _texture: Texture) -> None:
        for slot, card in enumerate(self._regions):
            self._paint(card, slot)
