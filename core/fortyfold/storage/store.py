"""A player's saved games. Trouble with the disk is reported, and never stops play."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import dropwhile
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from fortyfold.engine.game import Game
from fortyfold.engine.scoring import GameScoring
from fortyfold.engine.variant import Variant
from fortyfold.errors import SaveError
from fortyfold.i18n import _
from fortyfold.plugins.catalog import Catalog
from fortyfold.rulefile.writer import fingerprint
from fortyfold.storage import progress, reader, records, rows, scores, writer
from fortyfold.storage.database import BusyError, Database, UnavailableError
from fortyfold.storage.progress import Progress
from fortyfold.storage.records import Record
from fortyfold.storage.results import Result, figures_of, result_of
from fortyfold.storage.rows import SavedGame
from fortyfold.storage.statistics import Statistics, statistics_of
from fortyfold.storage.writer import Link

FILE_NAME = "games.sqlite"
FLUSH_SECONDS = 0.4  # from a move until the system is told to put it on the disk

_PATIENCE_OF_A_MOVE = 0.01  # seconds: enough for another window's move, and less than a frame

_Value = TypeVar("_Value")


class _Unsaved(NamedTuple):
    game: Game
    link: Link
    snapshot: SavedGame
    replaces_unseen: bool


class Store:
    """Saves and loads games. Several stores may share a home.

    A save is written before `save` returns, which makes it safe from a crash. What would hold up a frame is
    left to a timer's thread: waiting for the disk, and for another program that has locked the file.
    """

    def __init__(self, home: Path) -> None:
        self.unsaved: str | None = None  # why play is not being saved just now
        self.has_new_moves = False  # whether anything was played since this store was opened
        self._notices: list[str] = []
        self._database = Database(home / FILE_NAME, self.notify)
        self._links: WeakKeyDictionary[Game, Link] = WeakKeyDictionary()
        self._queue: list[_Unsaved] = []  # oldest first
        self._unsaved_progress: dict[str, Progress] = {}
        self._dealt: dict[bytes, list[Link]] = {}  # each slot's deals in this run, oldest first
        self._is_locked_out = False
        self._lock = threading.RLock()
        self._timer: threading.Timer | None = None
        try:
            self._database.write(lambda connection: None, _PATIENCE_OF_A_MOVE)
        except BusyError:
            pass  # nothing waits to be saved yet
        except UnavailableError as error:
            self.notify(self._stop_saving(error))

    def notify(self, message: str) -> None:
        """Keep a message for the player."""
        with self._lock:
            if message not in self._notices:
                self._notices.append(message)

    def take_notices(self) -> list[str]:
        """Return the messages for the player that have not been given yet."""
        with self._lock:
            notices, self._notices = self._notices, []
        return notices

    def flush(self) -> None:
        """Wait until all that is saved is on the disk, where a power cut cannot reach it."""
        self._database.flush()

    def close(self) -> None:
        """Write what is unsaved, for which another program's lock is waited out, and let go of the file."""
        with self._lock:
            self._catch_up()
            while self._is_locked_out:
                self._catch_up()
            if self._timer:
                self._timer.cancel()
                self._timer = None
            self.flush()
            self._database.close()

    # Games

    def save(self, game: Game, *, replaces_unseen: bool = False) -> None:
        """Make a game the deal in its slot and the last played, after any that are still unsaved.

        The deal that this store had there is given up, or never counted if the game `replaces_unseen`.
        Saving a game again after newer deals in its slot takes those deals back.
        """
        with self._lock:
            link = self._link_of(game)
            link.latest = writer.snapshot(game, link.latest)
            if self._queue and self._queue[-1].link is link:
                replaces_unseen |= self._queue.pop().replaces_unseen
            self._queue.append(_Unsaved(game, link, link.latest, replaces_unseen))
            self._catch_up(0 if self._is_locked_out else _PATIENCE_OF_A_MOVE)

    def resume(
        self, address: str, catalog: Catalog, daily: str | None = None, loaded: Variant | None = None
    ) -> Game | None:
        """Return a game's unfinished deal, or its challenge of a day. Raise `SaveError` if that cannot go on.

        Such a save is kept. It is resumed once it opens again and no other deal is under way.
        `loaded` spares compiling the save's rules, if it has just those.
        """
        key = rows.slot(address, daily)
        with self._lock:
            for unsaved in reversed(self._queue):
                if unsaved.snapshot.summary.slot == key:
                    return None if unsaved.game.over else unsaved.game
            current = self._look_up(partial(reader.read_current, key=key), None)
            if current is None or not current[1].summary.is_under_way:
                read_waiting = partial(reader.read_waiting, address=address, daily=daily)
                for number, waiting in (self._look_up(read_waiting, None) or {}).items():
                    with suppress(SaveError):
                        return self._load(number, waiting, catalog)
            if current is None or current[1].summary.finished:
                return None
            slot = current[1].summary.slot
            dealt = self._dealt.pop(slot, [])  # a save that does not open is not given up for the next deal
            game = self._load(*current, catalog, loaded)
            self._dealt[slot] = [*dealt, self._links[game]]
            return game

    def open(self, number: int, catalog: Catalog) -> Game:
        """Return any stored game, as it was left. Raise `SaveError` if it cannot be opened."""
        saved = self._look_up(partial(rows.read_game, number=number), None)
        if saved is None:
            raise SaveError(_("There is no saved game {number}.").format(number=number))
        return self._load(number, saved, catalog)

    def recall_help(self, game: Game) -> None:
        """Mark a game with the help that the player has had in any attempt at its deal."""
        summary = self._link_of(game).latest.summary
        assisted, hints = self._look_up(partial(writer.help_with, game=summary), (0, 0))
        game.assisted, game.hints_used = game.assisted or bool(assisted), max(game.hints_used, hints)

    def move_games(self, old: str, new: str) -> None:
        """File the games of one address under another. Raise `SaveError` if that cannot be done."""
        with self._lock:
            self.change(lambda connection: writer.move_games(connection, old, new))
            for link in self._links.values():
                if (summary := link.latest.summary).address == os.fsencode(old):
                    link.latest = link.latest._replace(summary=summary._replace(address=os.fsencode(new)))
                    if dealt := self._dealt.pop(summary.slot, None):
                        self._dealt[link.latest.summary.slot] = dealt
            self._dealt.pop(rows.slot(old), None)

    # Lists and figures

    def last_record(self, address: str | None = None) -> Record | None:
        """Return the deal that was on the table last, won or not, of one address or of any."""
        return self._look_up(lambda connection: records.latest(connection, address), None)

    def unfinished(self) -> list[Record]:
        """Return each game's deal that is begun and not over, newest first."""
        return self._look_up(records.unfinished, [])

    def past(self, variant: Variant, limit: int = 50) -> list[Record]:
        """Return the games that the statistics of these rules are made of, newest first."""
        return self.read(lambda connection: records.past(connection, fingerprint(variant.rules), limit), [])

    def statistics(self, variant: Variant, scoring: GameScoring | None = None) -> Statistics:
        """Return a game's statistics, with the best score of one scoring: by default, its rule file's."""
        mode = scoring or variant.scoring_mode()
        return self.read(lambda connection: statistics_of(connection, variant, mode), Statistics())

    def result(self, game: Game) -> Result:
        """Compare a game that was saved here with the player's others."""
        uid = self._link_of(game).uid
        return self.read(lambda connection: result_of(connection, game, uid), figures_of(game))

    def running_total(self, game: Game) -> int | None:
        """Return the running total that a game's score is part of, if it is part of one."""
        score = game.variant.score
        if game.scoring != "own" or game.daily or game.imported or not (score and score.running_total):
            return None
        return self.read(lambda connection: scores.running_total(connection, game.variant), None)

    # Progress

    def note_progress(self, name: str, stage: int, note: str) -> None:
        """Save a step of the player's. Like a move, it waits for as long as the disk refuses it."""
        name, news = progress.checked([name, stage, time.time(), note])
        with self._lock:
            self._unsaved_progress[name] = progress.following(self._unsaved_progress.get(name), news)
            self._catch_up(0 if self._is_locked_out else _PATIENCE_OF_A_MOVE)

    def progress_at(self, name: str) -> Progress | None:
        """Return the progress that is filed under a name, if there is any."""
        with self._lock:
            stored, news = (
                self._look_up(partial(progress.read, name=name), None),
                self._unsaved_progress.get(name),
            )
            return progress.following(stored, news) if news else stored

    def all_progress(self) -> dict[str, Progress]:
        """Return all progress, by name."""
        with self._lock:
            found = self._look_up(progress.read_all, None) or {}
            unsaved = self._unsaved_progress.items()
            return found | {name: progress.following(found.get(name), news) for name, news in unsaved}

    # Any other work on the database

    def read(self, work: Callable[[Connection], _Value], otherwise: _Value) -> _Value:
        """Return what `work` reads of games that have been checked or, with a notice, `otherwise`."""
        return self._look_up(self._database.audited(work), otherwise)

    def change(self, work: Callable[[Connection], _Value]) -> _Value:
        """Do all of `work` or none of it, after any games that are unsaved. Raise `SaveError` if none."""
        with self._lock:
            self._catch_up()
            try:
                done = self._database.write(self._database.audited(work))
            except UnavailableError as error:
                raise SaveError(_("Nothing was changed: {reason}").format(reason=error)) from error
            self._start_timer()
            return done

    def _look_up(self, work: Callable[[Connection], _Value], otherwise: _Value) -> _Value:
        """Do work that checks the few rows that it reads, so that a launch need not check them all."""
        with self._lock:
            try:
                return self._database.read(work)
            except UnavailableError as error:
                if self.unsaved is None:
                    self.notify(_("Your saved games cannot be read: {reason}").format(reason=error))
                return otherwise

    # Writing

    def _catch_up(self, patience: float | None = None) -> None:
        self._is_locked_out = False
        while self._queue or self._unsaved_progress:
            try:
                if self._queue:
                    self._write(self._queue[0], patience)
                    del self._queue[0]
                else:
                    self._write_progress(patience)
            except BusyError:
                message = _("Another program is using {file}. Your moves are saved as soon as it lets go.")
                self.unsaved, self._is_locked_out = message.format(file=self._database.file), True
                self._start_timer()
                return
            except UnavailableError as error:
                self._stop_saving(error)
                return
            self.unsaved = None

    def _write_progress(self, patience: float | None) -> None:
        def work(connection: Connection) -> None:
            for name, news in self._unsaved_progress.items():
                progress.write(connection, name, progress.following(progress.read(connection, name), news))

        self._database.write(work, patience)
        self.has_new_moves |= any(news.stage for news in self._unsaved_progress.values())
        self._unsaved_progress.clear()
        self._start_timer()

    def _write(self, unsaved: _Unsaved, patience: float | None) -> None:
        _game, link, snapshot, replaces_unseen = unsaved
        dealt = self._dealt.setdefault(snapshot.summary.slot, [])
        is_newest = dealt[-1:] == [link]
        place = len(dealt) - 1 if is_newest else [*dealt, link].index(link)
        is_idle = is_newest and writer.is_idle(snapshot, link)

        def work(connection: Connection) -> tuple[int | None, bool]:
            if is_idle and writer.write_clock(connection, snapshot, link):
                return link.revision, link.has_all_lines
            if dealt and not is_newest:
                writer.leave(connection, dealt[-1], snapshot.summary, unseen=replaces_unseen)
            for newer in dealt[place + 1 :]:
                writer.take_back(connection, newer)
            return writer.write_game(connection, snapshot, link)

        link.revision, link.has_all_lines = self._database.write(work, patience)
        link.written = snapshot
        dealt[place:] = [link]
        if not is_newest:  # deals before the oldest `Game` that is still about can no longer be taken back
            alive = set(self._links.values())
            dealt[:] = dropwhile(lambda each: each not in alive, dealt[:])
        if not is_idle:
            self.has_new_moves |= bool(snapshot.summary.begun)
            self._start_timer()

    def _start_timer(self) -> None:
        if self._timer is None:
            self._timer = threading.Timer(FLUSH_SECONDS, self._work_in_background)
            self._timer.daemon = True
            self._timer.start()

    def _work_in_background(self) -> None:
        with self._lock:
            self._timer = None
            if self._is_locked_out:
                self._catch_up(0)
            self._database.shorten_log()
        self.flush()

    def _link_of(self, game: Game) -> Link:
        if game not in self._links:
            self._links[game] = Link(writer.new_game(game))
        return self._links[game]

    def _load(self, number: int, saved: SavedGame, catalog: Catalog, loaded: Variant | None = None) -> Game:
        game = reader.rebuild(saved, catalog, loaded)
        latest, revision = writer.snapshot(game, saved), rows.checksum(number, saved.play or ())
        self._links[game] = Link(latest, latest, revision, dealt_here=False)
        return game

    def _stop_saving(self, error: UnavailableError) -> str:
        self.unsaved = _("Play is not being saved: {reason}").format(reason=error)
        return self.unsaved
