"""Giving a font to the characters that Roboto, the window's own, lacks."""

import os
import re
from functools import cache
from pathlib import Path

from kivy.utils import escape_markup

_SYMBOL_FONT = "data/fonts/DejaVuSans.ttf"  # Kivy ships it
_SYMBOLS = "\u2190-\u27bf"  # suits and arrows
_CHINESE_AND_JAPANESE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_KOREAN = "\uac00-\ud7af"
_LACKING = f"(?P<symbols>[{_SYMBOLS}]+)|(?P<han>[{_CHINESE_AND_JAPANESE}]+)|(?P<korean>[{_KOREAN}]+)"

_WINDOWS_FONTS = Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")
_FOR_ALL_THREE = (
    "/system/fonts/NotoSansCJK-Regular.ttc",  # Android
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",  # Debian and Ubuntu
    "/usr/share/fonts/google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",  # Fedora
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",  # Arch
    "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",  # macOS
)
SYSTEM_FONTS = {
    "han": (_WINDOWS_FONTS / "msyh.ttc", *_FOR_ALL_THREE),
    "korean": (_WINDOWS_FONTS / "malgun.ttf", *_FOR_ALL_THREE),
}


def lettered(text: str) -> tuple[str, bool]:
    """Make any text safe to draw, and return whether it became markup to give some of it another font."""
    plain = text.encode(errors="replace").decode().replace("\0", "")
    if max(plain, default="") < _SYMBOLS[0]:  # as nearly all text is, so the slow pattern is seldom compiled
        return plain, False
    marked, changes = re.subn(_LACKING, _with_font, escape_markup(plain))
    return (marked, True) if changes else (plain, False)


def _with_font(characters: re.Match[str]) -> str:
    return f"[font={_font_for(characters.lastgroup)}]{characters[0]}[/font]"


@cache
def _font_for(script: str) -> str:
    """Return the system's font for a script. Without one, its characters are drawn as boxes."""
    return next(
        (str(file) for file in SYSTEM_FONTS.get(script, ()) if os.access(file, os.R_OK)), _SYMBOL_FONT
    )
