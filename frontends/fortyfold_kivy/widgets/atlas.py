"""All the cards in one texture, each painted at its real size when it is first shown."""

from collections.abc import Callable
from functools import partial

from kivy.graphics.texture import Texture
from PIL import Image

from fortyfold import Card
from fortyfold_kivy import art
from fortyfold_kivy.pictures import paint_card
from fortyfold_kivy.table.places import Sign
from fortyfold_kivy.widgets.textures import Picture

Region = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the texture

_COLUMNS, _ROWS = 9, 6  # room for 52 faces and a back; the shadow goes beside them
_BACK = Card(1, "S").down


class Atlas:
    def __init__(self, size: tuple[int, int], compact: bool, back: str, four_color: bool) -> None:
        self.style = size, compact, back, four_color
        self.size = width, height = size
        self.margin = max(width // 12, 4)  # how far a shadow or a glow reaches
        self._glow: Picture | None = None
        self._places: dict[Sign, Picture] = {}
        self._regions: dict[Card, Region] = {}
        self._painters: list[Callable[[], Region]] = []
        # A clear pixel parts the cards, so that one that is turned or stretched shows nothing of the next.
        self._pitch = width + 2, height + 2
        sheet = self._pitch[0] * (_COLUMNS + 1) + 2 * self.margin, self._pitch[1] * _ROWS
        self.texture = Texture.create(size=sheet, colorfmt="rgba")
        self.texture.add_reload_observer(self._paint_again)
        self.shadow = self._add(partial(art.paint_shadow, size, self.margin), _COLUMNS, 0)

    @property
    def glow(self) -> Texture:
        self._glow = self._glow or Picture(art.paint_glow(self.size, self.margin))
        return self._glow.texture

    def place(self, sign: Sign) -> Texture:
        if sign not in self._places:
            self._places[sign] = Picture(art.paint_place(self.size, sign.label, sign.tint))
        return self._places[sign].texture

    def card(self, card: Card) -> Region:
        shown = card if card.face_up else _BACK
        if shown not in self._regions:
            row, column = divmod(len(self._regions), _COLUMNS)
            self._regions[shown] = self._add(partial(paint_card, shown, *self.style), column, row)
        return self._regions[shown]

    def _add(self, paint: Callable[[], Image.Image], column: int, row: int) -> Region:
        self._painters.append(
            partial(_blit, self.texture, paint, column * self._pitch[0], row * self._pitch[1])
        )
        return self._painters[-1]()

    def _paint_again(self, _texture: Texture) -> None:
        for paint in self._painters:
            paint()


def _blit(texture: Texture, paint: Callable[[], Image.Image], x: int, y: int) -> Region:
    image = paint()
    framed = image.crop((-1, -1, image.width + 1, image.height + 1))
    texture.blit_buffer(framed.tobytes(), size=framed.size, pos=(x, y), colorfmt="rgba")
    width, height = texture.size
    return (x + 1) / width, (y + 1) / height, (x + 1 + image.width) / width, (y + 1 + image.height) / height
