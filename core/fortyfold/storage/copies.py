"""The backups that are made without being asked for, in the folder `backups`."""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing
from datetime import date
from pathlib import Path

from fortyfold.engine.jobs import Job
from fortyfold.errors import SaveError
from fortyfold.i18n import _
from fortyfold.storage.connections import connect
from fortyfold.storage.files import reason_for, replacing

FOLDER = "backups"
MOST_COPIES = 7
MOST_BYTES = 200 * 1024 * 1024  # of the dated copies together; the newest is kept whatever its size
DELAY_SECONDS = 60.0  # from the first move, since a phone may end the app without closing it

_PAUSE_SECONDS = 0.01  # between two slices of work, which leaves the interpreter to the window


class DailyCopy:
    """Backs up once on each day of play: a minute after the first move, or on closing if that comes first."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._day: date | None = None
        self._hurry = threading.Event()
        self._thread: threading.Thread | None = None

    def request(self, back_up: Callable[[Path], Job[str]], notify: Callable[[str], None]) -> None:
        """See to it that today gets its copy."""
        if self._day != date.today():
            self.finish()
            self._day = date.today()
            file = self._home / FOLDER / f"fortyfold-{self._day}.zip"
            if not file.exists():
                self._thread = threading.Thread(target=self._write, args=(file, back_up, notify), daemon=True)
                self._thread.start()

    def finish(self) -> None:
        """Make the copy that is due, and wait for it."""
        if self._thread:
            self._hurry.set()
            self._thread.join()
            self._hurry.clear()
            self._thread = None

    def _write(self, file: Path, back_up: Callable[[Path], Job[str]], notify: Callable[[str], None]) -> None:
        self._hurry.wait(DELAY_SECONDS)
        try:
            file.parent.mkdir(exist_ok=True)
            if not file.exists():  # or another window has seen to it
                for _progress in back_up(file):
                    self._hurry.wait(_PAUSE_SECONDS)
            _delete_oldest(self._home, file)
        except (OSError, SaveError) as error:
            notify(_("Today's automatic backup was not made: {reason}").format(reason=reason_for(error)))


def dated_copies(home: Path) -> list[Path]:
    """Return the daily copies, newest first."""
    return sorted((home / FOLDER).glob("fortyfold-????-??-??.zip"), reverse=True)


def copies_before_upgrades(home: Path) -> list[Path]:
    """Return the databases as they were before each migration, newest first."""
    return sorted((home / FOLDER).glob("games-format-*.sqlite"), reverse=True)


def keep_before_upgrade(connection: sqlite3.Connection, file: Path, version: int) -> Path:
    """Copy a database as it is, so that the release that wrote it can still open it. Return the copy."""
    copy = file.with_name(FOLDER) / f"games-format-{version}.sqlite"
    copy.parent.mkdir(exist_ok=True)
    with replacing(copy) as draft, closing(connect(draft, "mode=rwc")) as target:
        target.execute("PRAGMA journal_mode = OFF")
        connection.backup(target)
    return copy


def _delete_oldest(home: Path, newest: Path) -> None:
    size = newest.stat().st_size
    for count, file in enumerate((file for file in dated_copies(home) if file != newest), 2):
        size += file.stat().st_size
        if count > MOST_COPIES or size > MOST_BYTES:
            file.unlink()
    for left_by_a_crash in newest.parent.glob(".fortyfold-*.draft"):
        left_by_a_crash.unlink()
