"""The painters of the pictures. They load Pillow, which a launch from kept bitmaps does without."""

from fortyfold_kivy.art.card_style import FaceStyle

from .backs import BACKS, paint_back
from .blank import paint_glow, paint_shade, paint_shadow
from .faces import DECKS, FACES, paint_face
from .icon import paint_icon
from .own import paint_own_table
from .places import paint_place
from .symbols import paint_rounded, paint_symbol
from .tables import paint_lamplight, paint_table

__all__ = [
    "BACKS",
    "DECKS",
    "FACES",
    "FaceStyle",
    "paint_back",
    "paint_face",
    "paint_glow",
    "paint_icon",
    "paint_lamplight",
    "paint_own_table",
    "paint_place",
    "paint_rounded",
    "paint_shade",
    "paint_shadow",
    "paint_symbol",
    "paint_table",
]
