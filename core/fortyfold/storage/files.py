"""Handling a player's files so that neither a crash, a full disk nor a second window spoils them."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path

LOCK_SECONDS = 2.0


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other Fortyfold processes waiting. Where no lock can be had, the work goes on without it."""
    with ExitStack() as stack:
        # SQLite's lock is the one that works on every platform and ends with its process.
        with suppress(sqlite3.Error):
            lock = stack.enter_context(closing(sqlite3.connect(folder / ".lock", timeout=LOCK_SECONDS)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """Yield a hidden draft, which takes the file's place if the block ends well, and is deleted if not."""
    draft = file.with_name(f".{file.name}.draft")
    draft.unlink(missing_ok=True)  # left by a crash
    try:
        yield draft
        with draft.open("r+b") as stream:
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_atomically(file: Path, content: bytes) -> None:
    """Write a file so that, whenever this is interrupted, it is wholly old or wholly new."""
    with replacing(Path(os.path.realpath(file))) as draft:  # a link into a folder of dotfiles stays a link
        draft.write_bytes(content)


def keep_damaged(file: Path, content: bytes) -> Path:
    """Keep a damaged file's content beside it, and return where. No earlier copy is overwritten."""
    names = (file.with_name(f"{file.stem}.damaged-{number}{file.suffix}") for number in count(1))
    copy = next(name for name in names if can_hold(name, content))
    write_atomically(copy, content)
    return copy


def can_hold(file: Path, content: bytes) -> bool:
    """Return whether writing a file would lose nothing: there is none, or it has this very content."""
    if not os.path.lexists(file):
        return True
    return file.is_file() and file.stat().st_size == len(content) and file.read_bytes() == content


def numbered(file: Path) -> Iterator[Path]:
    """Yield "a.zip", "a-2.zip", "a-3.zip" and so on."""
    yield file
    yield from (file.with_stem(f"{file.stem}-{number}") for number in count(2))


def reason_for(error: Exception) -> str:
    """Describe a disk or database error in a few words, without its number."""
    return (error.strerror if isinstance(error, OSError) else None) or str(error)
