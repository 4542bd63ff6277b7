"""Drawing text in any script: what Roboto, the window's own font, lacks is drawn in another."""

import os
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kivy.core.image import ImageData
from kivy.core.text import Label as CoreLabel

if TYPE_CHECKING:
    from PIL import Image

_PUNCTUATION = "\u2013\u2014\u2018\u2019\u201a\u201c\u201d\u201e\u2026\u202f"  # dashes, quotes and the like
_HEBREW = "\u0590-\u05ff\ufb1d-\ufb4f"
_ARABIC = "\u0600-\u06ff\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc"
_EMOJI = (
    "\U0001f000-\U0001faff\u231a\u231b\u23e9-\u23f3\u26bd-\u26fd\u2705\u270a\u270b\u2728\u274c\u274e"
    "\u2753-\u2757\u2795-\u2797\u2b00-\u2bff"
)
_SCRIPTS = {
    # U+FE0F asks for the character before it as an emoji, and U+200D joins two into one.
    "emoji": f"(?:(?:.\ufe0f\u20e3?|[{_EMOJI}])\u200d?)+",
    "symbols": "[\u2190-\u27bf]",  # suits and arrows
    "han": "[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]+",
    "korean": "[\uac00-\ud7af]+",
    # These two run from right to left, and take along the spaces, marks and numbers among their words.
    "hebrew": rf"[{_HEBREW}](?:[ -@]*[{_HEBREW}\d])*",
    "arabic": rf"[{_ARABIC}](?:[ -@\u200c]*[{_ARABIC}\d])*",
}
_ANY_SCRIPT = "|".join(f"(?P<{script}>{pattern})" for script, pattern in _SCRIPTS.items())
_RIGHT_TO_LEFT = {"hebrew": "Hebr", "arabic": "Arab"}  # with the names that the shaper knows them by

_SPARE_FONT = "data/fonts/DejaVuSans.ttf"  # Kivy ships it. It has symbols, Hebrew, Arabic and a few emoji.
_WINDOWS_FONTS = Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")
_EAST_ASIAN_FONTS = (
    "/system/fonts/NotoSansCJK-Regular.ttc",  # Android
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",  # Debian and Ubuntu
    "/usr/share/fonts/google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",  # Fedora
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",  # Arch
    "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",  # macOS
)
SYSTEM_FONTS = {
    "han": (_WINDOWS_FONTS / "msyh.ttc", *_EAST_ASIAN_FONTS),
    "korean": (_WINDOWS_FONTS / "malgun.ttf", *_EAST_ASIAN_FONTS),
    "emoji": (
        _WINDOWS_FONTS / "seguiemj.ttf",
        "/system/fonts/NotoColorEmojiLegacy.ttf",  # Android, where the plain name is in a newer format
        "/system/fonts/NotoColorEmoji.ttf",
        "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf",  # Debian and Ubuntu
        "/usr/share/fonts/google-noto-color-emoji-fonts/NotoColorEmoji.ttf",  # Fedora
        "/usr/share/fonts/noto/NotoColorEmoji.ttf",  # Arch
        "/System/Library/Fonts/Apple Color Emoji.ttc",
    ),
}
_EMOJI_SIZES = (109, 96)  # a font of pictures opens only at their own size: Noto's, or one of Apple's


def drawable(text: str) -> str:
    """Return a text without the characters that SDL cannot be given."""
    return text.encode(errors="replace").decode().replace("\0", "")


def _is_plain(text: str) -> bool:
    """Return whether Roboto surely has a whole text. Nearly all are so, and need no search for scripts."""
    return all(character < _HEBREW[0] or character in _PUNCTUATION for character in text)


def runs(text: str) -> Iterator[tuple[str, str]]:
    """Cut a line into pieces of one script each, from left to right. Roboto's script is called ""."""
    start = 0
    for found in () if _is_plain(text) else re.finditer(_ANY_SCRIPT, text):
        script = found.lastgroup or ""
        if found.start() > start:
            yield text[start : found.start()], ""
        start = found.end()
        if script in _RIGHT_TO_LEFT:
            pieces = re.split(r"(\d+(?:[.,:]\d+)*)", found[0])  # a number still reads from the left
            scripts = [(piece, "symbols" if place % 2 else script) for place, piece in enumerate(pieces)]
            yield from (each for each in reversed(scripts) if each[0])
        else:
            yield found[0], script
    if start < len(text):
        yield text[start:], ""


class Lettering(CoreLabel):
    """Kivy's text renderer, with a font and a direction for each script in a line."""

    def get_extents(self, text: str) -> tuple[int, int]:
        width, height = super().get_extents(text)
        return width if _is_plain(text) else sum(self._width(*run) for run in runs(text)), height

    def _width(self, run: str, script: str) -> int:
        if script == "emoji" and (picture := self._emoji(run)):
            return picture.width
        return int(self._in_script(script).get_extents(run)[0] if script else super().get_extents(run)[0])

    def _render_begin(self) -> None:
        super()._render_begin()
        self._pictures: list[tuple[Image.Image, tuple[int, int]]] = []

    def _render_text(self, text: str, x: int, y: int) -> None:
        for run, script in runs(text):
            if script == "emoji" and (picture := self._emoji(run)):
                self._pictures.append((picture, (int(x), int(y))))
            else:
                font = self._in_script(script) if script else self
                self._surface.render(font, run, x, y + self.get_ascent() - font.get_ascent())
            x += self._width(run, script)

    def _render_end(self) -> Any:
        drawn = super()._render_end()
        if not self._pictures:
            return drawn
        from PIL import Image

        whole = Image.frombytes("RGBA", drawn.size, bytes(drawn.data))
        for picture, corner in self._pictures:
            whole.alpha_composite(picture, corner)
        return ImageData(*drawn.size, "rgba", whole.tobytes())

    def _in_script(self, script: str) -> Any:
        options = self.options
        script = "symbols" if script == "emoji" else script  # where the system has no font of emoji
        return _renderer(script, options["font_size"], options["bold"], tuple(options["color"]))

    def _emoji(self, run: str) -> "Image.Image | None":
        return _emoji_picture(run, super().get_extents(" ")[1])


class _ScriptRenderer(CoreLabel):
    """Kivy's text renderer for one script."""

    def get_extents(self, text: str) -> Any:
        # A font measures in the script that it last drew, and joined Arabic is narrower than loose letters.
        self._size = 1, 1
        self._render_begin()
        self._render_text(" ", 0, 0)
        return super().get_extents(text)


@lru_cache(maxsize=64)
def _renderer(script: str, size: float, bold: bool, colour: tuple[float, ...]) -> _ScriptRenderer:
    return _ScriptRenderer(
        font_name=_system_font(script) or _SPARE_FONT,
        font_size=size,
        bold=bold,
        color=colour,
        font_direction="rtl" if script in _RIGHT_TO_LEFT else "ltr",
        font_script_name=_RIGHT_TO_LEFT.get(script, "Latn"),
    )


@cache
def _system_font(script: str) -> str | None:
    return next((str(file) for file in SYSTEM_FONTS.get(script, ()) if os.access(file, os.R_OK)), None)


@lru_cache(maxsize=64)
def _emoji_picture(emoji: str, height: int) -> "Image.Image | None":
    """Paint emoji in the system's font, if it has one. SDL cannot scale such a font, but Pillow can."""
    from PIL import Image, ImageDraw, ImageFont

    if not (file := _system_font("emoji")):
        return None
    for size in _EMOJI_SIZES:
        try:
            font = ImageFont.truetype(file, size)
            picture = Image.new("RGBA", (max(round(font.getlength(emoji)), 1), sum(font.getmetrics())))
            ImageDraw.Draw(picture).text((0, 0), emoji, font=font, embedded_color=True)
        except OSError:
            continue
        return picture.resize((max(round(picture.width * height / picture.height), 1), height))
    return None
