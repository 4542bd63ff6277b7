"""The painters of the pictures. They load Pillow, which a launch from kept bitmaps does without."""

from fortyfold_kivy.art.card_style import FaceStyle

from .backs import BACKS, paint_back
from .blank import paint_glow, paint_shade, paint_shadow
from .faces import FACES, paint_face
from .icon import paint_icon
from .places import paint_place
from .symbols import paint_felt, paint_rounded, paint_symbol

__all__ = [
    "BACKS",
    "FACES",
    "FaceStyle",
    "paint_back",
    "paint_face",
    "paint_felt",
    "paint_glow",
    "paint_icon",
    "paint_place",
    "paint_rounded",
    "paint_shade",
    "paint_shadow",
    "paint_symbol",
]
