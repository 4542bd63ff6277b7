"""The SQLite file: opening it, and coping when it is older, newer, damaged, or cannot be written."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from fortyfold.i18n import _, ngettext
from fortyfold.storage import connections, migration, schema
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
from fortyfold.storage.copies import keep_before_upgrade
from fortyfold.storage.files import locked, reason_for, replacing
from fortyfold.storage.repair import repair
from fortyfold.storage.rows import check_table

_LONG_LOG = 2 * 1024 * 1024  # bytes; at twice as many, SQLite would empty it in the middle of a move

_Result = TypeVar("_Result")
_Work = Callable[[sqlite3.Connection], _Result]


class UnavailableError(Exception):
    """The database cannot be used just now. The text says why."""


class BusyError(UnavailableError):
    """Another program has locked the database."""


class Database:
    """Runs transactions, connecting again whenever the last attempt failed or the file was replaced."""

    def __init__(self, file: Path, notify: Callable[[str], None]) -> None:
        self.file = file
        self._log = Path(f"{file}-wal")
        self._notify = notify
        self._connection: sqlite3.Connection | None = None
        self._audited: sqlite3.Connection | None = None
        self._inode: int | None = None

    def write(self, work: _Work[_Result], patience: float | None = None) -> _Result:
        """Do all of `work` or none of it. It may be called twice. Raise `UnavailableError`.

        `patience` is how many seconds to wait for another program's lock.
        """
        return self._run("BEGIN IMMEDIATE", work, patience)

    def read(self, work: _Work[_Result]) -> _Result:
        """Return what `work` reads, also from a disk that takes no writes. Raise `UnavailableError`."""
        try:
            return self._run("BEGIN", work, None)
        except UnavailableError:
            # SQLite's side files cannot be written now. Read those that a crash left, or do without.
            with_log = ["mode=ro&readonly_shm=1"] if os.path.lexists(self._log) else []
            for options in [*with_log, "immutable=1"]:
                with suppress(*TROUBLE), closing(connect(self.file, options)) as connection:
                    return _read_as_upgraded(connection, self._format_of(connection), work)
            raise

    def audited(self, work: _Work[_Result]) -> _Work[_Result]:
        """Return work that first checks the row of every game, once for each connection."""

        def checked_work(connection: sqlite3.Connection) -> _Result:
            if connection is not self._audited:
                check_table(connection, "games")
                self._audited = connection
            return work(connection)

        return checked_work

    def flush(self) -> None:
        """Wait until the log of the latest transactions is on the disk. Any thread may call this."""
        with suppress(OSError), self._log.open("r+b") as log:  # SQLite has no locks on it to disturb
            os.fsync(log.fileno())

    def shorten_log(self) -> None:
        """Move a long log into the file, which waits for the disk, so that no move has to."""
        with suppress(*TROUBLE, UnavailableError):
            if self._connection and self._log.stat().st_size > _LONG_LOG:
                self._connection.execute("PRAGMA busy_timeout = 0")
                self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                # The first write to an empty log waits for the disk too.
                self.write(lambda connection: connection.execute(f"PRAGMA user_version = {schema.FORMAT}"), 0)

    def close(self) -> None:
        """Let go of the file. The next transaction opens it again."""
        if self._connection is not None:
            with suppress(sqlite3.Error):
                self._connection.close()
        self._connection = None

    def _run(self, begin: str, work: _Work[_Result], patience: float | None) -> _Result:
        try:
            try:
                return self._transact(begin, work, patience)
            except TROUBLE as error:
                if code_of(error) == sqlite3.SQLITE_BUSY:
                    raise
                # Closing empties the log, and on a disk that is nearly full that makes room for the work.
                self.close()
                if is_damage(error, self.file):
                    self._repair()
                elif code_of(error) not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                    raise
            return self._transact(begin, work, patience)
        except TROUBLE as error:
            message = _("{file} cannot be used ({reason}).").format(file=self.file, reason=reason_for(error))
            if code_of(error) == sqlite3.SQLITE_BUSY:
                raise BusyError(message) from error
            self.close()
            raise UnavailableError(message) from error

    def _transact(self, begin: str, work: _Work[_Result], patience: float | None) -> _Result:
        seconds = connections.BUSY_SECONDS if patience is None else patience
        if self._connection is None or self._inode != _inode_of(self.file):
            self.close()
            self.file.parent.mkdir(parents=True, exist_ok=True)
            with locked(self.file.parent):
                self._connection = self._open()
        with self._connection as connection:
            connection.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
            connection.execute(begin)
            if schema.stated_format(connection) != schema.FORMAT:  # a newer release may have upgraded it
                self._format_of(connection)
            return work(connection)

    def _open(self) -> sqlite3.Connection:
        if not self.file.exists():
            with replacing(self.file) as draft:
                with building(draft) as connection:
                    schema.create(connection)
                for suffix in SIDE_FILES:  # those of a deleted database must not be applied to this one
                    Path(f"{self.file}{suffix}").unlink(missing_ok=True)
        status = self.file.stat()
        self._inode = status.st_ino
        if not status.st_size:
            raise DamagedError("the file is empty")
        connection = connect(self.file, "mode=rw")
        try:
            version = self._format_of(connection)
            _check_content(connection, self.file, status.st_size, version)
            # A commit then survives the death of the process without waiting for the disk.
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.execute("PRAGMA secure_delete = ON")  # so that a repair finds no rows of the past
            if version < schema.FORMAT:
                self._upgrade(connection, version)
            schema.complete(connection)
            check_table(connection, "current")
        except BaseException:
            connection.close()
            raise
        return connection

    def _upgrade(self, connection: sqlite3.Connection, version: int) -> None:
        copy = keep_before_upgrade(connection, self.file, version)
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            if self._format_of(connection) != version:  # another window was quicker
                return
            lost = migration.upgrade(connection, version)
        with suppress(sqlite3.Error):
            connection.execute("VACUUM")  # gives back the room of the old tables
        if lost:
            message = ngettext(
                "{count} saved game was damaged, and is now only in {file}.",
                "{count} saved games were damaged, and are now only in {file}.",
                lost,
            )
            self._notify(message.format(count=lost, file=copy))

    def _format_of(self, connection: sqlite3.Connection) -> int:
        """Return the format that both the header and the tables show, since either may be damaged."""
        stated, actual = schema.stated_format(connection), schema.actual_format(connection)
        if actual is None and stated > schema.FORMAT:
            message = _(
                "{file} is from a newer release of Fortyfold, and is left untouched. "
                "Upgrade to go on with your saved games."
            )
            raise UnavailableError(message.format(file=self.file))
        if actual != stated:
            raise DamagedError("its tables are not those of its format")
        return stated

    def _repair(self) -> None:
        with locked(self.file.parent):
            if self._inode == _inode_of(self.file):  # or another window has seen to it
                for notice in repair(self.file):
                    self._notify(notice)


def _read_as_upgraded(connection: sqlite3.Connection, version: int, work: _Work[_Result]) -> _Result:
    """Read a database that cannot be written. One of an older format is upgraded in memory."""
    if version == schema.FORMAT and schema.is_complete(connection):
        return work(connection)
    with closing(connect(None, "mode=memory")) as copy:
        connection.backup(copy)
        if version < schema.FORMAT:
            migration.upgrade(copy, version)
        schema.complete(copy)
        return work(copy)


def _check_content(connection: sqlite3.Connection, file: Path, size: int, version: int) -> None:
    """Look for damage where that is worth the time: in a file of an odd size, and before an upgrade."""
    # SQLite reads what is missing of a page as zeros. After a full disk, the log still holds that page.
    is_cut = size % connection.execute("PRAGMA page_size").fetchone()[0] > 0
    if is_cut and not has_log(file):
        raise DamagedError("the file is cut short")
    if (is_cut or version < schema.FORMAT) and connection.execute("PRAGMA quick_check(1)").fetchone()[
        0
    ] != "ok":
        raise DamagedError("a page is damaged")


def _inode_of(file: Path) -> int | None:
    try:
        return file.stat().st_ino
    except FileNotFoundError:
        return None
