"""Handling a player's files so that neither a crash nor a second window spoils them."""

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


def name_for_damaged(file: Path) -> Path:
    """A free name beside a file, so that an earlier damaged copy is never overwritten."""
    names = (file.with_name(f"{file.stem}.damaged-{number}{file.suffix}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def write_atomically(file: Path, content: bytes) -> None:
    """Whenever this is interrupted, the file is wholly old or wholly new."""
    file = Path(os.path.realpath(file))  # a link into a folder of dotfiles stays a link
    draft = file.with_name(f".{file.name}.{os.getpid()}")
    try:
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        with suppress(OSError):
            draft.unlink()


def reason_for(error: Exception) -> str:
    """A disk or database error in a few words, without its number."""
    return (error.strerror if isinstance(error, OSError) else None) or str(error)
