"""How the cards are to look. The table needs this without loading Pillow."""

from typing import NamedTuple

from fortyfold import Card
from fortyfold_kivy.table.geometry import Geometry
from fortyfold_kivy.theme import look

ANY_BACK = Card(1, "S").down


class FaceStyle(NamedTuple):
    """`strip` is how much of a covered large face shows, as a share of its width. Its index fits that."""

    design: str = "classic"
    four_color: bool = False
    strip: float = 0.48


def face_style(geometry: Geometry) -> FaceStyle:
    """Return the player's choice of faces, or the large design where the cards are too small for it."""
    return FaceStyle("large" if geometry.has_large_faces else look.face, look.four_color, geometry.strip)
