"""The table's pictures as raw pixels, kept on disk so that a launch neither paints nor imports Pillow."""

import os
import struct
import sys
import zlib
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from PIL import Image

Subject = Literal[
    "back", "face", "glow", "lamplight", "own_table", "place", "rounded", "shade", "shadow", "symbol", "table"
]

MOST_FILES = 200  # a table shows about 80 pictures
_HEADER = struct.Struct("<III")  # the width, the height, and a checksum of the pixels

_folder: Path | None = None


class Bitmap(NamedTuple):
    """A picture's pixels, as RGBA, from the top row down."""

    size: tuple[int, int]
    pixels: bytes

    @classmethod
    def of(cls, image: "Image.Image") -> "Bitmap":
        return cls(image.size, image.tobytes())


def keep_in(folder: Path | None) -> None:
    """Keep pictures in this folder from now on, or with None, nowhere."""
    global _folder
    _folder = folder


def painted(subject: Subject, *arguments: object) -> Bitmap:
    """Return what `painters.paint_SUBJECT(*arguments)` paints, from the disk if it was painted before."""
    if _folder is None:
        return _paint(subject, arguments)
    key = blake2b(repr((_art_version(), arguments)).encode(), digest_size=12).hexdigest()
    file = _folder / f"{subject}-{key}.rgba"
    bitmap = _read(file)
    if bitmap is None:
        bitmap = _paint(subject, arguments)
        if subject == "own_table":  # each is megabytes, and a window that is resized asks for many
            forget(subject)
        with suppress(OSError):  # on a full or read-only disk, it is painted again next time
            _write(file, bitmap)
    return bitmap


def forget(*subjects: Subject) -> None:
    """Delete the kept pictures of these subjects."""
    if _folder is None:
        return
    with suppress(OSError):
        for subject in subjects:
            for file in _folder.glob(f"{subject}-*.rgba"):
                file.unlink()


def _paint(subject: Subject, arguments: tuple[object, ...]) -> Bitmap:
    from fortyfold_kivy.art import painters  # only now, since it loads Pillow

    return Bitmap.of(getattr(painters, f"paint_{subject}")(*arguments))


@cache
def _art_version() -> list[float]:
    """Return when the code that paints was last changed. In a frozen build, it is inside the program."""
    files = [sys.executable] if hasattr(sys, "frozen") else Path(__file__).parent.glob("*.py*")
    return sorted(map(os.path.getmtime, files))


def _read(file: Path) -> Bitmap | None:
    """Return the picture in a file, or None if it is missing, half written or damaged."""
    try:
        content = file.read_bytes()
        width, height, checksum = _HEADER.unpack_from(content)
    except (OSError, struct.error):
        return None
    pixels = content[_HEADER.size :]
    is_whole = len(pixels) == 4 * width * height > 0 and zlib.crc32(pixels) == checksum
    return Bitmap((width, height), pixels) if is_whole else None


def _write(file: Path, bitmap: Bitmap) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    _make_room(file.parent)
    file.write_bytes(_HEADER.pack(*bitmap.size, zlib.crc32(bitmap.pixels)) + bitmap.pixels)


def _make_room(folder: Path) -> None:
    """Delete the older half of the pictures if the folder is full. Each size of window has its own."""
    with os.scandir(folder) as entries:
        files = [entry for entry in entries if entry.name.endswith(".rgba")]
    if len(files) >= MOST_FILES:
        for file in sorted(files, key=os.path.getmtime)[: -MOST_FILES // 2]:
            Path(file).unlink(missing_ok=True)
