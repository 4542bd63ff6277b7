"""Still pictures made of real cards: a game's deal, and examples of its rules."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from PIL import Image

from fortyfold import Card, Cards, Example, Position, Variant
from fortyfold.app import PilePlaces
from fortyfold.i18n import game_text
from fortyfold_kivy.art import painters
from fortyfold_kivy.art.card_style import ANY_BACK, chosen_style, face_style
from fortyfold_kivy.art.lettering import label_mask
from fortyfold_kivy.art.tables import repeated
from fortyfold_kivy.table.boxes import Box
from fortyfold_kivy.table.frame import LAPTOP, Frame
from fortyfold_kivy.table.geometry import Geometry
from fortyfold_kivy.table.marks import Signs
from fortyfold_kivy.table.places import ASPECT
from fortyfold_kivy.theme import TABLES, look

_Size = tuple[int, int]


def paint_card(card: Card, size: _Size, face: painters.FaceStyle, back: str | Path) -> Image.Image:
    """Paint whichever side of a card is up."""
    return (
        painters.paint_face(card.rank, card.suit, size, face)
        if card.face_up
        else painters.paint_back(back, size)
    )


_small_card = lru_cache(maxsize=512)(paint_card)
_small_place = lru_cache(maxsize=64)(painters.paint_place)


class StillTable:
    """A table for pictures of a deal, whose piles lie as they do when it is played in the frame `table`.

    It is laid out once, with room for the cards as they are `dealt`. For a game that has gone on, it makes
    room for its `deepest` position, and fans the waste if the table does.
    """

    def __init__(
        self,
        variant: Variant,
        dealt: Position,
        size: _Size,
        table: Frame = LAPTOP,
        deepest: Position | None = None,
    ) -> None:
        fan_waste = table.fan_waste and deepest is not None
        frame = Frame(*size, look.density * 0.8, fan_waste, table.left_handed, is_picture=True)
        self.variant, self.size = variant, size
        self.places = PilePlaces(variant, dealt)
        self._geometry = Geometry(variant, deepest or dealt, frame, like=Geometry(variant, dealt, table))
        self._signs = Signs(variant, self.places)

    def boxes(self, position: Position) -> dict[str, list[Box]]:
        """Return where the cards of each pile that shows are painted, or its empty place."""
        geometry = self._geometry
        geometry.seat(self.places.of(position))
        return {
            name: geometry.spots(name, position[name]) or [place] for name, place in geometry.places.items()
        }

    def captions(self, position: Position) -> list[tuple[Box, str]]:
        """Return the text beside piles, and where it belongs."""
        return [
            (self._geometry.label_box(label.pile, label.side), game_text(label.text))
            for label in self.variant.labels(position)
            if label.text.strip() and label.pile in self._geometry.places
        ]

    def paint(self, position: Position, trim: bool = True) -> Image.Image:
        """Paint a position on a clear ground. `trim` cuts off the empty table beneath it."""
        *_steps, picture = self.painting(position)
        used, margin = picture.getbbox(), self._geometry.frame.margin
        return picture.crop((0, 0, self.size[0], used[3] + margin)) if trim and used else picture

    def painting(self, position: Position) -> Iterator[Image.Image]:
        """Yield one and the same picture after each card is added, so that a page can keep scrolling."""
        boxes, card_size = self.boxes(position), self._geometry.card_size
        picture, face = Image.new("RGBA", self.size), face_style(self._geometry)
        yield picture
        for name, sign in self._signs.of(position).items():
            _lay(picture, _small_place(card_size, *sign), *boxes[name][0][:2])
        for name, spots in boxes.items():
            for spot, card in dict(zip(spots, position[name], strict=False)).items():
                _lay(picture, _card(card, card_size, face), spot.x, spot.y)
                yield picture


def paint_deal(variant: Variant, position: Position, size: _Size) -> Image.Image:
    """Paint one position on a clear ground of this size."""
    return StillTable(variant, position, size).paint(position, trim=False)


def paint_table(variant: Variant, position: Position, width: int) -> Image.Image:
    """Paint a position on the felt, with its captions. The picture is as tall as its cards need."""
    table = StillTable(variant, position, (width, round(width * 0.75)))
    cards = table.paint(position, trim=False)
    for box, text in table.captions(position):
        mask = label_mask(text, round(min(box.width * 0.15, box.height * 0.45)), round(box.width))
        ink = Image.new("RGBA", mask.size, "white")
        ink.putalpha(mask)
        _lay(cards, ink, box.center[0] - mask.width / 2, box.center[1] - mask.height / 2)
    _left, top, _right, bottom = cards.getbbox() or (0, 0, *cards.size)
    margin = round(width * 0.025)
    cards = cards.crop((0, top - margin, width, bottom + margin))
    felt = repeated(painters.paint_table(TABLES[look.table]), cards.size)
    return Image.alpha_composite(felt, cards).convert("RGB")


def paint_example(example: Example, width: int, height: int) -> Image.Image:
    """Paint the arriving cards on the pile or its empty place. A whole run is fanned sideways."""
    size = width, round(width * ASPECT)
    across = round(width * 0.28)
    picture = Image.new("RGBA", (width + across * len(example.arriving), height))
    face = chosen_style()._replace(design="plain" if look.face == "large" else look.face)
    _lay(picture, _card(example.pile[-1], size, face) if example.pile else _small_place(size, "", None), 0, 0)
    for number, card in enumerate(example.arriving, 1):
        _lay(picture, _card(card, size, face), number * across, height - size[1])
    return picture


def paint_row(cards: Cards, width: int) -> Image.Image:
    """Paint cards side by side, as the player's options have them."""
    size, step = (width, round(width * ASPECT)), round(width * 1.1)
    picture = Image.new("RGBA", (step * (len(cards) - 1) + width, size[1]))
    for number, card in enumerate(cards):
        _lay(picture, _card(card, size, chosen_style()), number * step, 0)
    return picture


def _card(card: Card, size: _Size, face: painters.FaceStyle) -> Image.Image:
    return _small_card(card if card.face_up else ANY_BACK, size, face, look.back)


def _lay(picture: Image.Image, image: Image.Image, x: float, y: float) -> None:
    picture.alpha_composite(image, (max(int(x), 0), max(int(y), 0)))
