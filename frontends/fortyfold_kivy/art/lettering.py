"""Text as masks, in the fonts that Kivy bundles."""

import importlib.util
import os
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_BOLD = "Roboto-Bold.ttf"
_SYMBOLS = "DejaVuSans.ttf"
_CAP_HEIGHT_PER_EM = 0.711
_NEVER_A_GLYPH = "\uffff"


@lru_cache(maxsize=64)
def rank_mask(rank: str, cap_height: int, max_width: int) -> Image.Image:
    """Return a rank cropped to its ink. One that is too wide is condensed, so all are equally tall."""
    font = _font(_BOLD, round(cap_height / _CAP_HEIGHT_PER_EM))
    if rank == "10":
        mask = _set_tight(_ink("1", font), _ink("0", font), gap=max(1, round(cap_height * 0.13)))
    else:
        mask = _ink(rank, font)
    return mask.resize((max_width, mask.height)) if mask.width > max_width else mask


def label_mask(text: str, cap_height: int, max_width: int) -> Image.Image:
    """Return a short text cropped to its ink, shrunk if it is too wide."""
    pixels = round(cap_height / _CAP_HEIGHT_PER_EM)
    if all(map(_bold_has, text)):
        mask = _ink(text, _font(_BOLD, pixels))
    else:
        # This font is light and its lone symbols are small, so match them to the bold letters.
        font = _font(_SYMBOLS, round(pixels * 1.35) if len(text) == 1 else pixels)
        mask = _ink(text, font, stroke=round(pixels / 50))
    if mask.width <= max_width:
        return mask
    return mask.resize((max_width, max(1, round(mask.height * max_width / mask.width))))


def _set_tight(first: Image.Image, second: Image.Image, gap: int) -> Image.Image:
    pair = Image.new("L", (first.width + gap + second.width, max(first.height, second.height)), 0)
    pair.paste(first, (0, (pair.height - first.height) // 2))
    pair.paste(second, (first.width + gap, 0))
    return pair


def _ink(text: str, font: ImageFont.FreeTypeFont, stroke: int = 0) -> Image.Image:
    left, top, right, bottom = map(int, font.getbbox(text, stroke_width=stroke))
    mask = Image.new("L", (max(1, right - left), max(1, bottom - top)), 0)
    ImageDraw.Draw(mask).text((-left, -top), text, fill=255, font=font, stroke_width=stroke)
    return mask.crop(mask.getbbox())


@lru_cache(maxsize=128)
def _bold_has(character: str) -> bool:
    # Pillow cannot list a font's glyphs, but every missing one is drawn as the same placeholder.
    font = _font(_BOLD, 16)
    return character == " " or _ink(character, font) != _ink(_NEVER_A_GLYPH, font)


@lru_cache(maxsize=16)
def _font(name: str, pixels: int) -> ImageFont.FreeTypeFont:
    file = str(_kivy_data() / "fonts" / name)
    return ImageFont.truetype(
        file, max(1, pixels), layout_engine=ImageFont.Layout.BASIC
    )  # no shaping to load


def _kivy_data() -> Path:
    """Find Kivy's data folder without importing Kivy, which has side effects. A frozen build moves it."""
    if moved := os.environ.get("KIVY_DATA_DIR"):
        return Path(moved)
    spec = importlib.util.find_spec("kivy")
    if spec is None or not spec.submodule_search_locations:
        raise ModuleNotFoundError("The cards are lettered in Kivy's fonts, but Kivy is not installed.")
    return Path(spec.submodule_search_locations[0], "data")
