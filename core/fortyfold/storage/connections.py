"""Connecting to an SQLite file, and telling what its errors mean."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath

BUSY_SECONDS = 1.0
# The sqlite3 module raises UnicodeDecodeError when an error message quotes damaged bytes.
TROUBLE = (sqlite3.Error, OSError, UnicodeDecodeError)
SIDE_FILES = ("-wal", "-shm")


class DamagedError(sqlite3.DatabaseError):
    """Damage that SQLite itself does not mind."""


def uri_of(file: PurePath) -> str:
    """Return an absolute path as SQLite wants it. The host of a UNC path must be part of the path."""
    uri = file.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def connect(file: Path | None, options: str) -> sqlite3.Connection:
    """Connect to a file, or with None to memory. Transactions are begun by hand, one thread at a time."""
    uri = f"{uri_of(file.absolute()) if file else 'file:'}?{options}"
    connection = sqlite3.connect(
        uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.row_factory = sqlite3.Row
    connection.text_factory = lambda raw: raw.decode(errors="replace")
    return connection


@contextmanager
def building(draft: Path) -> Iterator[sqlite3.Connection]:
    """Yield a new database, inside the one transaction that fills it."""
    with closing(connect(draft, "mode=rwc")) as connection, connection:
        connection.execute("PRAGMA journal_mode = MEMORY")
        connection.execute("PRAGMA synchronous = OFF")  # `replacing` waits for the disk
        connection.execute("BEGIN")
        yield connection


def has_log(file: Path) -> bool:
    """Return whether a database's write-ahead log holds anything."""
    log = Path(f"{file}-wal")
    return log.exists() and log.stat().st_size > 0


def code_of(error: Exception) -> int:
    """Return SQLite's primary code of an error, or 0."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: Exception, file: Path) -> bool:
    """Return whether an error means that the file needs a repair."""
    return (
        isinstance(error, DamagedError | UnicodeDecodeError)
        or code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or str(error) == "unsupported file format"  # a damaged header, for which SQLite has no code
        or (code_of(error) == sqlite3.SQLITE_READONLY and _forbids_writing(file))
    )


def _forbids_writing(file: Path) -> bool:
    """Return whether the header has a "write version" that SQLite never writes."""
    with suppress(OSError), file.open("rb") as stream:
        return stream.read(19)[18:] > b"\2"
    return False
