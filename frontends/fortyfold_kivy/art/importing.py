"""Turns a player's picture or deck into a file for `Profile.own_pictures`, or says why it cannot."""

import warnings
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from PIL import Image, ImageOps

from fortyfold import Card, FortyfoldError
from fortyfold.app import Job
from fortyfold.i18n import _

from .blank import corner_radius, rounded_mask
from .canvas import Size
from .card_names import Face, back_among, faces_among
from .palette import PAPER
from .suits import ACE, KING, SUITS

SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".ppm")
MEGABYTE = 1_000_000
LARGEST_PICTURE = 50 * MEGABYTE
MOST_PIXELS = 70_000_000
LARGEST_ZIP = 500 * MEGABYTE

_LARGEST_KEPT = 2560, 2560  # a picture is reduced to fit in this
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "PPM")
_CARD = 360, 504  # at most
_STRETCHABLE = 1.2, 1.65  # heights for a width of 1, at which a picture may be stretched to a card's shape
_ZIP_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)

Opener = Callable[[], IO[bytes]]


class Deck(NamedTuple):
    faces: bytes  # a zip of pictures, for `stored_face` to read
    back: bytes | None


def table_from(file: Path) -> bytes:
    """Return a picture for the table."""
    return _encoded(picture_in(file), "JPEG")


def back_from(file: Path) -> bytes:
    """Return a back: the middle of a picture, inside a white border."""
    picture = picture_in(file)
    border = _CARD[0] // 20
    inner = _CARD[0] - 2 * border, _CARD[1] - 2 * border
    back = Image.new("RGB", _CARD, PAPER)
    panel = ImageOps.fit(picture, inner, Image.Resampling.LANCZOS)
    back.paste(panel, (border, border), rounded_mask(inner, corner_radius(_CARD) - border // 2))
    return _encoded(back, "PNG")


def deck_from(source: Path) -> Job[Deck]:
    """Read the deck in a folder or a zip file. It yields its progress, from 0 to 1, after each card."""
    with _folders_in(source) as folders:
        files = _only_deck(source.name, folders)
        faces, packed = faces_among(files), BytesIO()
        _check_whole(source.name, faces)
        with ZipFile(packed, "w") as archive:
            for count, (face, name) in enumerate(sorted(faces.items()), 1):
                archive.writestr(ZipInfo(_member_name(face)), _card_from(name, files[name]))
                yield count / len(faces)
        back = back_among(files)
        return Deck(packed.getvalue(), _card_from(back, files[back]) if back else None)


def stored_face(deck: Path, face: Face) -> Image.Image | None:
    """Return one card of a deck that was kept, or None if it has no such card that can be read."""
    with suppress(FortyfoldError), _folders_in(deck) as folders:
        if folders and (opener := folders[0].get(_member_name(face))):
            return _read(deck.name, opener, _CARD)
    return None


def picture_in(file: Path, largest: Size = _LARGEST_KEPT) -> Image.Image:
    """Return the picture in a file. Raises `FortyfoldError` if it is none, or is past the limits."""
    return _read(file.name, _opener(file), largest)


def _opener(file: Path) -> Opener:
    return lambda: file.open("rb")


def _read(name: str, opener: Opener, largest: Size) -> Image.Image:
    """Return a picture the right way up, on paper, and no larger than `largest`."""
    try:
        with opener() as stream:
            content = stream.read(LARGEST_PICTURE + 1)
    except OSError as error:
        raise _unusable(name, error) from error
    too_large = FortyfoldError(
        _("{file} is too large. A picture may have {size} MB and {pixels} million pixels.").format(
            file=name, size=LARGEST_PICTURE // MEGABYTE, pixels=MOST_PIXELS // 1_000_000
        )
    )
    if len(content) > LARGEST_PICTURE:
        raise too_large
    try:
        with warnings.catch_warnings(action="ignore"):  # of sizes that we refuse anyway, and of odd tags
            picture = Image.open(BytesIO(content), formats=_FORMATS)
            if picture.width * picture.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            return _on_paper(picture, largest)
    except (Image.DecompressionBombError, MemoryError) as error:
        raise too_large from error
    except Exception as error:  # Pillow's readers raise errors of many kinds
        message = _("{file} is damaged, or is not a picture in PNG, JPEG, GIF, WebP, BMP or PPM.")
        raise FortyfoldError(message.format(file=name)) from error


def _unusable(name: str, error: OSError) -> FortyfoldError:
    return FortyfoldError(
        _("{file} cannot be used ({reason}).").format(file=name, reason=error.strerror or error)
    )


def _member_name(face: Face) -> str:
    return "{:02}{}.png".format(*face)


def _on_paper(picture: Image.Image, largest: Size) -> Image.Image:
    picture.draft(None, largest)  # a JPEG can be decoded small, in a fraction of the time and memory
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
        picture = picture.convert("I").point(lambda level: level / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail(largest, Image.Resampling.LANCZOS)
    return Image.alpha_composite(Image.new("RGBA", picture.size, PAPER), picture).convert("RGB")


def _card_from(name: str, opener: Opener) -> bytes:
    picture = _read(name, opener, _CARD)
    if not _STRETCHABLE[0] <= picture.height / picture.width <= _STRETCHABLE[1]:
        card, picture = picture, Image.new("RGB", _CARD, PAPER)
        scale = min(_CARD[0] / card.width, _CARD[1] / card.height)
        card = card.resize((max(round(card.width * scale), 1), max(round(card.height * scale), 1)))
        picture.paste(card, ((_CARD[0] - card.width) // 2, (_CARD[1] - card.height) // 2))
    return _encoded(picture, "PNG")


def _encoded(picture: Image.Image, kind: str) -> bytes:
    """Return the pixels alone, without such notes as where a photograph was taken."""
    stream = BytesIO()
    picture.info.clear()
    picture.save(stream, kind, quality=90, compress_level=3)
    return stream.getvalue()


@contextmanager
def _folders_in(source: Path) -> Iterator[list[dict[str, Opener]]]:
    """Yield the pictures in a folder, or those in each folder of a zip file, by their names."""
    try:
        if source.is_dir():
            files = (file for file in sorted(source.iterdir()) if _is_picture(file.name) and file.is_file())
            yield [{file.name: _opener(file) for file in files}]
            return
        if source.stat().st_size > LARGEST_ZIP:
            message = _("{file} is too large. A zip file of cards may have {size} MB.")
            raise FortyfoldError(message.format(file=source.name, size=LARGEST_ZIP // MEGABYTE))
        with ZipFile(source) as archive:
            yield _folders_of(archive)
    except OSError as error:
        raise _unusable(source.name, error) from error
    except _ZIP_DAMAGE as error:
        message = _(
            "{file} cannot be read as a zip file. If it opens elsewhere, unpack it and choose its folder."
        )
        raise FortyfoldError(message.format(file=source.name)) from error


def _folders_of(archive: ZipFile) -> list[dict[str, Opener]]:
    folders: dict[PurePosixPath, dict[str, Opener]] = defaultdict(dict)
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        path = PurePosixPath(member.filename.replace("\\", "/"))
        if _is_picture(path.name):
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile("other methods unpack without a limit")
            folders[path.parent][path.name] = partial(archive.open, member)
    return list(folders.values())


def _is_picture(name: str) -> bool:
    return name.lower().endswith(SUFFIXES) and not name.startswith(".")  # macOS adds hidden twins


def _only_deck(source: str, folders: list[dict[str, Opener]]) -> dict[str, Opener]:
    """Return the folder with the most cards, unless several have a whole deck."""
    if sum(not _missing(faces_among(files)) for files in folders) > 1:
        message = _("{file} holds several decks. Unpack it, and choose the folder of one of them.")
        raise FortyfoldError(message.format(file=source))
    return max(folders, key=lambda files: len(faces_among(files)), default={})


def _check_whole(source: str, faces: Mapping[Face, str]) -> None:
    missing = _missing(faces)
    if len(missing) == KING * len(SUITS):
        message = _("{file} holds no cards. Their names must be like 01c.gif, QH.png or king_of_spades.jpg.")
    elif any(rank > KING for rank, _suit in faces):
        message = _("{file} has more than 13 ranks, as a tarot deck has. Choose a deck of 52 cards.")
    elif missing:
        message = _("{file} is not a whole deck. These cards are missing: {cards}")
    else:
        return
    cards = " ".join(Card(*face).label for face in missing[:KING]) + " …" * (len(missing) > KING)
    raise FortyfoldError(message.format(file=source, cards=cards))


def _missing(faces: Mapping[Face, str]) -> list[Face]:
    return [(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1) if (rank, suit) not in faces]
