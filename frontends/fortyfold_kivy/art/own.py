"""Paints the player's own deck, back and table, from the files that `importing` made.

Such a file may have come in a backup, so it is read with the same care. If it fails, ours is painted.
"""

from contextlib import suppress
from pathlib import Path

from PIL import Image, ImageOps

from fortyfold import FortyfoldError
from fortyfold_kivy.theme import TABLES

from .blank import blank_card, print_to_the_edge
from .canvas import Size
from .classic import Classic
from .importing import picture_in, stored_face
from .tables import paint_table, repeated

_LARGEST_TILE = 512  # pixels each way; a picture no larger than this is repeated
_BRIGHTEST = 135  # of 255, for all but the highlights: white captions must be readable on it


class OwnDeck(Classic):
    """A card that the deck has no picture for, such as a joker, is the classic one."""

    def paint(self) -> Image.Image:
        picture = stored_face(Path(self.style.deck), (self.rank, self.suit))
        if picture is None:
            return super().paint()
        if self.style.design != "large":
            return _card_of(picture, self.size)
        # The deck's own index is too small to read, so its picture goes beneath a large one.
        self.card, (width, height) = self.blank(), self.size
        left, top, foot = round(width * 0.12), round(width * self.style.strip) + 1, max(width // 20, 2)
        size = width - 2 * left, max(height - top - foot, 1)
        self.card.paste(picture.resize(size, Image.Resampling.LANCZOS), (left, top))
        self.print_large_index()
        return self.card


def own_back(file: Path, size: Size) -> Image.Image | None:
    """Paint a back, or return None if its file cannot be read."""
    with suppress(FortyfoldError):
        return _card_of(picture_in(file), size)
    return None


def paint_own_table(file: Path, size: Size) -> Image.Image:
    """Paint a picture so that it fills `size`, darkened if it is bright."""
    try:
        picture = picture_in(file)
    except FortyfoldError:
        picture = paint_table(TABLES["dark"]).convert("RGB")
    if max(picture.size) > _LARGEST_TILE:
        table = ImageOps.fit(picture, size, Image.Resampling.BICUBIC)
    else:
        table = repeated(picture, size)
    levels = sorted(table.convert("L").resize((32, 32)).tobytes())
    share = min(_BRIGHTEST / max(levels[len(levels) * 9 // 10], 1), 1)
    return table.point(lambda level: round(level * share)).convert("RGBA")


def _card_of(picture: Image.Image, size: Size) -> Image.Image:
    card = blank_card(size)
    print_to_the_edge(card, picture.resize(size, Image.Resampling.LANCZOS).convert("RGBA"))
    return card
