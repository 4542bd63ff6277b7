"""The SQLite file: opening it, and coping when it is older, newer, damaged, or cannot be written."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from fortyfold.i18n import _
from fortyfold.storage import schema
from fortyfold.storage.connections import (
    SIDE_FILES,
    TROUBLE,
    DamagedError,
    building,
    code_of,
    connect,
    has_log,
    is_damage,
)
from fortyfold.storage.files import locked, reason_for, replacing
from fortyfold.storage.repair import repair

_Result = TypeVar("_Result")


class UnavailableError(Exception):
    """The database cannot be used just now. The text says why."""


class Database:
    """Runs transactions, connecting again whenever the last attempt failed or the file was replaced."""

    def __init__(self, file: Path, notify: Callable[[str], None]) -> None:
        self.file = file
        self.generation = 0  # goes up whenever another file takes this one's place
        self._notify = notify
        self._connection: sqlite3.Connection | None = None
        self._inode: int | None = None

    def write(self, work: Callable[[sqlite3.Connection], _Result]) -> _Result:
        """Do all of `work` or none of it. It may be called twice. Raise `UnavailableError`."""
        return self._run("BEGIN IMMEDIATE", work)

    def read(self, work: Callable[[sqlite3.Connection], _Result]) -> _Result:
        """Return what `work` reads, also from a disk that takes no writes. Raise `UnavailableError`."""
        try:
            return self._run("BEGIN", work)
        except UnavailableError:
            # SQLite's side files cannot be written now. Read those that a crash left, or do without.
            with_log = ["mode=ro&readonly_shm=1"] if os.path.lexists(f"{self.file}-wal") else []
            for options in [*with_log, "immutable=1"]:
                with suppress(*TROUBLE), closing(connect(self.file, options)) as connection:
                    self._check_format(connection)
                    return _read_as_upgraded(connection, work)
            raise

    def close(self) -> None:
        """Let go of the file. The next transaction opens it again."""
        if self._connection is not None:
            with suppress(sqlite3.Error):
                self._connection.close()
        self._connection = None

    def _run(self, begin: str, work: Callable[[sqlite3.Connection], _Result]) -> _Result:
        try:
            try:
                return self._transact(begin, work)
            except TROUBLE as error:
                # Closing empties the log, and on a disk that is nearly full that makes room for the work.
                self.close()
                if is_damage(error):
                    self._repair()
                elif code_of(error) not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                    raise
            return self._transact(begin, work)
        except TROUBLE as error:
            self.close()
            message = _("{file} cannot be used ({reason}).")
            raise UnavailableError(message.format(file=self.file, reason=reason_for(error))) from error

    def _transact(self, begin: str, work: Callable[[sqlite3.Connection], _Result]) -> _Result:
        if self._connection is None or self._inode != _inode_of(self.file):
            self.close()
            self.file.parent.mkdir(parents=True, exist_ok=True)
            with locked(self.file.parent):
                self._connection = self._open()
        with self._connection as connection:
            connection.execute(begin)
            self._refuse_newer(connection)  # a newer release may have upgraded it since we connected
            return work(connection)

    def _open(self) -> sqlite3.Connection:
        if is_missing := not self.file.exists():
            with replacing(self.file) as draft:
                with building(draft) as connection:
                    schema.upgrade(connection)
                for suffix in SIDE_FILES:  # those of a deleted database must not be applied to this one
                    Path(f"{self.file}{suffix}").unlink(missing_ok=True)
        status = self.file.stat()
        if is_missing or status.st_ino != self._inode:
            self.generation += 1
        self._inode = status.st_ino
        if not status.st_size:
            raise DamagedError("the file is empty")
        connection = connect(self.file, "mode=rw")
        try:
            self._check_format(connection)
            _check_content(connection, self.file, status.st_size)
            # A commit then survives the death of the process without waiting for the disk.
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.execute("PRAGMA cache_size = -256")  # KiB; the system caches the file anyway
            connection.execute("PRAGMA secure_delete = ON")  # so that a repair finds no rows of the past
            if schema.format_of(connection) < schema.FORMAT:
                with connection:
                    connection.execute("BEGIN IMMEDIATE")
                    schema.upgrade(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _check_format(self, connection: sqlite3.Connection) -> None:
        self._refuse_newer(connection)
        version = schema.format_of(connection)
        if version < 1 or schema.columns_of(connection) != schema.columns_in_format(version):
            raise DamagedError("its tables are not ours")

    def _refuse_newer(self, connection: sqlite3.Connection) -> None:
        if schema.format_of(connection) > schema.FORMAT:
            message = _(
                "{file} is from a newer release of Fortyfold, and is left untouched. "
                "Upgrade to go on with your saved games."
            )
            raise UnavailableError(message.format(file=self.file))

    def _repair(self) -> None:
        with locked(self.file.parent):
            if self._inode == _inode_of(self.file):  # or another window has seen to it
                for notice in repair(self.file):
                    self._notify(notice)


def _read_as_upgraded(
    connection: sqlite3.Connection, work: Callable[[sqlite3.Connection], _Result]
) -> _Result:
    """Read a database that cannot be written. One of an older format is upgraded in memory."""
    if schema.format_of(connection) == schema.FORMAT:
        return work(connection)
    with closing(connect(None, "mode=memory")) as copy:
        connection.backup(copy)
        schema.upgrade(copy)
        return work(copy)


def _check_content(connection: sqlite3.Connection, file: Path, size: int) -> None:
    """Look for damage where that is worth the time: in a file of an odd size, and before an upgrade."""
    # SQLite reads what is missing of a page as zeros. After a full disk, the log still holds that page.
    is_cut = size % connection.execute("PRAGMA page_size").fetchone()[0] > 0
    if is_cut and not has_log(file):
        raise DamagedError("the file is cut short")
    is_old = schema.format_of(connection) < schema.FORMAT
    if (is_cut or is_old) and connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise DamagedError("a page is damaged")


def _inode_of(file: Path) -> int | None:
    try:
        return file.stat().st_ino
    except FileNotFoundError:
        return None
