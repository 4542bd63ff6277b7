"""Where a player's files live, and what they are called on disk."""

import os
import re
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path

from fortyfold.i18n import _
from fortyfold.rulefile.spelling import find

# What Notepad, TextEdit and word processors add to a file's name. Windows and macOS then hide it.
_ADDED_ENDING = re.compile(r"(?i)(.+)\.(?:toml|py)(\.(?:txt|rtfd?|docx?|odt|pages))")


def home() -> Path:
    """Return the folder of saves, settings, `games/` and `plugins/`."""
    if chosen := os.environ.get("FORTYFOLD_HOME"):
        return Path(chosen).expanduser()
    import platformdirs  # on Android the launcher names the folder, and this import is never paid

    usual = platformdirs.user_data_path("fortyfold", appauthor=False)
    return _home_on_macos(usual) if sys.platform == "darwin" else usual


def _home_on_macos(usual: Path) -> Path:
    """Return a folder that the terminal and the Finder both find.

    platformdirs obeys XDG_DATA_HOME, which only a shell sets. A player who has a folder there keeps it.
    """
    shared = Path.home() / "Library/Application Support/fortyfold"
    if usual == shared or not usual.is_dir():
        return shared
    with suppress(OSError):  # the Finder has a folder already
        shared.symlink_to(usual, target_is_directory=True)
    return usual


def files_in(folder: Path) -> list[Path]:
    """Return what a player put in a folder, without editors' hidden files. An unreadable folder is empty."""
    return [folder / name for name in sorted(_names_in(folder)) if not name.startswith(".")]


def misnamed_files(folder: Path) -> dict[str, str]:
    """Return a message for each file whose name an editor has spoilt, by the name that was meant."""
    message = _("{file} is not listed: save it as plain text, and take {ending} off the end of its name.")
    return {
        found[1]: message.format(file=file, ending=found[2])
        for file in files_in(folder)
        if (found := _ADDED_ENDING.fullmatch(file.name))
    }


def misnamed_as(name: str, folder: Path, ending: str) -> str:
    """Point out a file that was probably meant by a name but lacks the ending, or return ""."""
    stem, spoilt = name.partition(".")[0], misnamed_files(folder)
    if meant := find(name, spoilt) or find(stem, spoilt):
        return spoilt[meant]
    for file in files_in(folder):
        if find(stem, [file.stem]) and file.suffix.lower() not in (".toml", ".py") and file.is_file():
            return _("{file} is not listed: its name must end in {ending}.").format(file=file, ending=ending)
    return ""


def spelt_as_on_disk(path: Path) -> Path:
    """Return an absolute path in the letter case that it has on disk, without following links.

    Windows and macOS open `Mine.toml` as `mine.toml` too, and one file must have one slot for its saves.
    """
    spelt = Path(path.anchor.upper() if path.drive.endswith(":") else path.anchor)
    for part in path.parts[1:]:
        names = _names_in(spelt)
        alike = (name for name in sorted(names) if _caseless(name) == _caseless(part))
        spelt /= part if part in names else next(alike, part)
    return spelt


def _caseless(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _names_in(folder: Path) -> list[str]:
    try:
        return [file.name for file in folder.iterdir()]
    except (OSError, ValueError):  # ValueError: a null character in the path
        return []
