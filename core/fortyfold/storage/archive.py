"""The zip file of a backup: writing its members, and reading them whatever has packed it since."""

import io
import json
import os
import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from fortyfold.engine.lines import JOINED, MoveTree
from fortyfold.errors import SaveError
from fortyfold.i18n import _
from fortyfold.storage import progress, rows
from fortyfold.storage.files import reason_for
from fortyfold.storage.migration import NONSENSE, Converter
from fortyfold.storage.progress import Progress
from fortyfold.storage.rows import Play, SavedGame, Summary

FORMAT = 2
MANIFEST, GAMES, PROGRESS, SETTINGS = "fortyfold.json", "games.jsonl", "progress.jsonl", "settings.toml"
LARGEST_PART = 64 * 1024 * 1024  # bytes of one file or one game; there may be any number of them

_DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, *NONSENSE)


class PackedGame(NamedTuple):
    """A line of `games.jsonl`. Rules that games share come with the first of them."""

    game: SavedGame
    turn: int | None  # of its slot, if it was on the table


def packed(game: SavedGame, turn: int | None) -> bytes:
    """Return a game as a line of `games.jsonl`."""
    line = {
        "game": game.summary._asdict(),
        "play": game.play and game.play._asdict(),
        "rules": game.rules,
        "turn": turn,
    }
    return json.dumps(line, default=os.fsdecode, separators=(",", ":")).encode() + b"\n"


def packed_progress(found: Mapping[str, Progress]) -> str:
    """Return the content of `progress.jsonl`."""
    return "".join(json.dumps([name, *row]) + "\n" for name, row in found.items())


class Archive:
    """A backup that is open for reading. Use it inside `blaming`."""

    def __init__(self, file: Path) -> None:
        if file.stat() and not file.is_file():
            raise BadZipFile("not a regular file")
        try:
            self._zip = ZipFile(file, metadata_encoding="utf-8")  # macOS writes that without saying so
        except UnicodeDecodeError:
            self._zip = ZipFile(file)
        try:
            self._members = _members_of(self._zip)
            self.format = json.loads(self.read(MANIFEST))["format"]
            if self.format > FORMAT:
                message = _("{file} is from a newer release of Fortyfold. Upgrade to read it.")
                raise SaveError(message.format(file=file))
        except BaseException:
            self._zip.close()
            raise
        self.size = sum(member.file_size for member in self._members.values())  # unpacked
        self.progress = 0.0  # how far `games` has come

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._zip.close()

    def names(self) -> list[str]:
        """Return the path of each file but the games, such as "games/ours.toml"."""
        return [name for name in self._members if name != GAMES]

    def read(self, name: str) -> bytes:
        """Return the content of a file."""
        if self._members[name].file_size > LARGEST_PART:
            raise BadZipFile("larger than any that we write")
        with self._zip.open(self._members[name]) as stream:
            return stream.read(LARGEST_PART)

    def read_progress(self) -> dict[str, Progress]:
        """Return the rows of `progress`, of which an older backup has none."""
        lines = self.read(PROGRESS).splitlines() if PROGRESS in self._members else []
        return dict(progress.checked(json.loads(line)) for line in lines if line.strip())

    def games(self) -> Iterator[PackedGame]:
        """Yield the games, in the present format."""
        unpack = _unpacked if self.format == FORMAT else partial(_unpacked_format_1, Converter())
        member, done = self._members[GAMES], 0
        with self._zip.open(member) as stream:
            for line in _lines(stream):
                done += len(line)
                self.progress = min(done / member.file_size, 1.0)
                data = json.loads(line)
                if game := unpack(data):
                    yield PackedGame(SavedGame(*game, _text(data["rules"])), _turn(data["turn"]))


@contextmanager
def blaming(file: Path) -> Iterator[None]:
    """Turn trouble with a backup into a `SaveError` that names the file."""
    try:
        yield
    except OSError as error:
        culprit = file if str(error.filename).endswith(".draft") else error.filename or file
        message = _("{file} cannot be used ({reason}).")
        raise SaveError(message.format(file=culprit, reason=reason_for(error))) from error
    except _DAMAGE as error:
        message = _("{file} is not a backup of Fortyfold, or is damaged. Nothing was changed.")
        raise SaveError(message.format(file=file)) from error


def _members_of(archive: ZipFile) -> dict[str, ZipInfo]:
    """Return the files by their path from the manifest's folder, without those that a system has added."""
    members = {}
    for member in archive.infolist():
        path = re.sub(r"^(\./)+", "", member.filename.replace("\\", "/"))
        if not path.endswith("/") and not re.search(r"(^|/)(\.|__MACOSX/)", path):
            members[path] = member
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members.values()):
        raise BadZipFile("other methods unpack without a limit")
    top = min((path for path in members if path.rpartition("/")[2] == MANIFEST), key=len).removesuffix(
        MANIFEST
    )
    return {path.removeprefix(top): member for path, member in members.items() if path.startswith(top)}


def _lines(stream: Any) -> Iterator[bytes]:
    # A member's own `readline` is slow with a limit, as it then reads a few bytes at a time.
    buffered = io.BufferedReader(stream, 256 * 1024)
    return filter(bytes.strip, iter(partial(buffered.readline, LARGEST_PART), b""))


def _unpacked(data: dict[str, Any]) -> tuple[Summary, Play | None]:
    game, play = data["game"], data["play"]
    game["address"], game["variant"] = os.fsencode(game["address"]), os.fsencode(game["variant"])
    summary = rows.checked(Summary, [game[name] for name in Summary._fields])
    if play is None:
        return summary, None
    play = rows.checked(Play, [play[name] for name in Play._fields])
    if "@" in play.tree or not play.tree.startswith("deal "):  # any other text is one line of moves
        MoveTree(play.tree)
    return summary, play._replace(uid=summary.uid)


def _unpacked_format_1(converter: Converter, data: dict[str, Any]) -> tuple[Summary, Play | None] | None:
    moves = [f"{move}{JOINED if joined else ''}" for move, joined in data["steps"]]
    return converter.convert(data["game"], data["positions"], moves, data["turn"] is not None)


def _text(value: object) -> str | None:
    return value.encode().decode() if isinstance(value, str) else None


def _turn(value: Any) -> int | None:
    if value is not None and (type(value) is not int or abs(value) >> 62):
        raise ValueError("a turn is a number")
    return value
