"""The folder of the player's own decks, backs and tables. Only the window reads what the files show."""

import re
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from fortyfold.errors import SaveError
from fortyfold.i18n import _
from fortyfold.storage.files import reason_for, write_atomically

FOLDER = "looks"
MOST_BYTES = 100_000_000  # of all of them together

_SUFFIXES = {"deck": ".zip", "back": ".png", "table": ".jpg"}
_NAME = re.compile(r"(deck|back|table)-[0-9a-f]{12}\.(zip|png|jpg)")


class OwnPictures:
    """Files of the kinds "deck", "back" and "table".

    A file is named after its content and never changes, so its name also shows whether it is whole.
    """

    def __init__(self, home: Path) -> None:
        self._folder = home / FOLDER

    def files(self, kind: str = "") -> list[Path]:
        """Return the whole files of one kind or of all, the oldest first."""
        with suppress(OSError):
            files = [file for file in self._folder.iterdir() if self.find(kind, file.name)]
            return sorted(files, key=lambda file: (file.stat().st_mtime, file))
        return []

    def find(self, kind: str, name: str) -> Path | None:
        """Return the file that a setting names, or None if it is missing, damaged or of another kind."""
        with suppress(OSError):
            if _NAME.fullmatch(name) and name.startswith(kind) and (file := self._folder / name).is_file():
                status = file.stat()
                if status.st_size <= MOST_BYTES and _is_whole(file, status.st_mtime_ns, status.st_size):
                    return file
        return None

    def add(self, kind: str, content: bytes) -> str:
        """Keep a file and return its name. Raises `SaveError` if there is no room for it."""
        name = _name_of(kind, content)
        if self.find(kind, name):
            return name
        try:
            if sum(file.stat().st_size for file in self.files()) + len(content) > MOST_BYTES:
                message = _("Your own pictures may take {size} MB in all. Delete one of them first.")
                raise SaveError(message.format(size=MOST_BYTES // 1_000_000))
            self._folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self._folder / name, content)
        except OSError as error:
            raise self._refusal(error) from error
        return name

    def delete(self, name: str) -> None:
        """Delete a file. Raises `SaveError` if the disk refuses."""
        try:
            if file := self.find("", name):
                file.unlink()
        except OSError as error:
            raise self._refusal(error) from error

    def _refusal(self, error: OSError) -> SaveError:
        message = _("{file} cannot be used ({reason}).")
        return SaveError(message.format(file=self._folder, reason=reason_for(error)))


def kind_of(name: str, content: bytes) -> str | None:
    """Return the kind of a picture, or None if this is not the content that its name stands for."""
    match = _NAME.fullmatch(name)
    return match[1] if match and _name_of(match[1], content) == name else None


def _name_of(kind: str, content: bytes) -> str:
    return f"{kind}-{sha256(content).hexdigest()[:12]}{_SUFFIXES[kind]}"


@lru_cache(maxsize=1024)
def _is_whole(file: Path, _changed: int, _size: int) -> bool:
    return kind_of(file.name, file.read_bytes()) is not None
