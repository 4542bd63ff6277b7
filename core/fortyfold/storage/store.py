"""A player's saved games. Trouble with the disk is reported, and never stops play."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar
from weakref import WeakKeyDictionary

from fortyfold.engine.game import Game
from fortyfold.engine.scoring import GameScoring
from fortyfold.engine.variant import Variant
from fortyfold.errors import SaveError
from fortyfold.i18n import _
from fortyfold.plugins.catalog import Catalog
from fortyfold.rulefile.writing import fingerprint
from fortyfold.storage import reader, records, scores, writer
from fortyfold.storage.database import Database, UnavailableError
from fortyfold.storage.records import Record
from fortyfold.storage.results import Result, figures_of, result_of
from fortyfold.storage.slots import slot, slot_of
from fortyfold.storage.statistics import Statistics, statistics_of
from fortyfold.storage.writer import Mark, Written

FILE_NAME = "games.sqlite"

_Value = TypeVar("_Value")


class Store:
    """Saves and loads games. Stores may share a home, and each belongs to the thread that made it."""

    def __init__(self, home: Path) -> None:
        self.unsaved: str | None = None  # why play is not being saved just now
        self._notices: list[str] = []
        self._database = Database(home / FILE_NAME, self._notify)
        self._written: WeakKeyDictionary[Game, Written] = WeakKeyDictionary()
        self._waiting: list[Game] = []  # for the disk, oldest first
        self._dealt: dict[bytes, list[Mark]] = {}  # each slot's deals in this run, oldest first
        try:
            self._database.write(lambda connection: None)
        except UnavailableError as error:
            self._notify(self._stop_saving(error))

    def take_notices(self) -> list[str]:
        """Return the messages for the player that have not been given yet."""
        notices, self._notices = self._notices, []
        return notices

    def close(self) -> None:
        """Try once more to write what is unsaved, and let go of the file."""
        self._catch_up()
        self._database.close()

    # Games

    def save(self, game: Game) -> None:
        """Make a game the deal in its slot and the last played, after any that are still unsaved.

        Saving a game again after newer deals in its slot takes those deals back.
        """
        if self._waiting and _supersedes(game, self._waiting[-1]):
            self._waiting.pop()
        self._waiting.append(game)
        self._catch_up()

    def resume(
        self, address: str, catalog: Catalog, daily: str | None = None, loaded: Variant | None = None
    ) -> Game | None:
        """Return a game's unfinished deal, or its challenge of a day. Raise `SaveError` if that cannot go on.

        Such a save is kept. It is resumed once it opens again and no other deal is under way.
        `loaded` spares compiling the save's rules, if it has just those.
        """
        for game in reversed(self._waiting):
            if slot_of(game) == slot(address, daily):
                return None if game.over else game
        current = self.read(lambda connection: reader.read_current(connection, address, daily), None)
        if current is None or current.row["finished"] or not current.steps:
            kept: list[reader.Save] = self.read(lambda rows: reader.read_kept(rows, address, daily), [])
            for save in kept:
                with suppress(SaveError):
                    return self._load(save, catalog)
        if current is None or current.row["finished"]:
            return None
        try:
            game = self._load(current, catalog, loaded)
        except SaveError:
            with suppress(UnavailableError):
                self._database.write(lambda connection: writer.keep(connection, current.row["id"]))
            raise
        if not current.row["kept"]:
            self._dealt.setdefault(slot_of(game), []).append(self._written[game].mark)
        return game

    def open(self, record_id: int, catalog: Catalog) -> Game:
        """Return any stored game, as it was left. Raise `SaveError` if it cannot be opened."""
        save = self.read(lambda connection: reader.read_save(connection, record_id), None)
        if save is None:
            raise SaveError(_("There is no saved game {number}.").format(number=record_id))
        return self._load(save, catalog)

    # Lists and figures

    def last_record(self, address: str | None = None) -> Record | None:
        """Return the deal that was on the table last, won or not, of one address or of any."""
        return self.read(lambda connection: records.latest(connection, address), None)

    def unfinished(self) -> list[Record]:
        """Return each game's deal that is begun and not over, newest first."""
        return self.read(records.unfinished, [])

    def past(self, variant: Variant, limit: int = 50) -> list[Record]:
        """Return the games that the statistics of these rules are made of, newest first."""
        return self.read(lambda connection: records.past(connection, fingerprint(variant.rules), limit), [])

    def statistics(self, variant: Variant, scoring: GameScoring | None = None) -> Statistics:
        """Return a game's statistics, with the best score of one scoring: by default, its rule file's."""
        mode = scoring or variant.scoring_mode()
        return self.read(lambda connection: statistics_of(connection, variant, mode), Statistics())

    def result(self, game: Game) -> Result:
        """Compare a game that was saved here with the player's others."""
        record_id = self._written.get(game, Written()).mark.id
        return self.read(lambda connection: result_of(connection, game, record_id), figures_of(game))

    def running_total(self, game: Game) -> int | None:
        """Return the running total that a game's score is part of, if it is part of one."""
        if game.scoring != "own" or game.daily or game.imported:
            return None
        return self.read(lambda connection: scores.running_total(connection, game.variant), None)

    # Any other work on the database

    def read(self, work: Callable[[Connection], _Value], otherwise: _Value) -> _Value:
        """Return what `work` reads or, with a notice to the player, `otherwise`."""
        try:
            return self._database.read(work)
        except UnavailableError as error:
            if self.unsaved is None:
                self._notify(_("Your saved games cannot be read: {reason}").format(reason=error))
            return otherwise

    def change(self, work: Callable[[Connection], _Value]) -> _Value:
        """Do all of `work` or none of it, after any games that are unsaved. Raise `SaveError` if none."""
        self._catch_up()
        try:
            return self._database.write(work)
        except UnavailableError as error:
            raise SaveError(_("Nothing was changed: {reason}").format(reason=error)) from error

    def _catch_up(self) -> None:
        while self._waiting:
            try:
                self._write(self._waiting[0])
            except UnavailableError as error:
                self._stop_saving(error)
                return
            del self._waiting[0]
            self.unsaved = None

    def _write(self, game: Game) -> None:
        written = self._written.setdefault(game, Written())
        dealt = self._dealt.setdefault(slot_of(game), [])
        is_newest = dealt[-1:] == [written.mark]
        place = len(dealt) - 1 if is_newest else [*dealt, written.mark].index(written.mark)

        def work(connection: Connection) -> Mark:
            if is_newest and written.is_up_to_date(game, self._database.generation):
                return writer.write_idle_game(connection, game, written)
            for newer in dealt[place + 1 :]:
                writer.take_back(connection, newer)
            return writer.write_game(connection, game, written)

        mark = self._database.write(work)
        written.note(game, mark, self._database.generation)
        dealt[place:] = [written.mark]

    def _load(self, save: reader.Save, catalog: Catalog, loaded: Variant | None = None) -> Game:
        game = reader.rebuild(save, catalog, loaded)
        written = self._written[game] = Written(Mark(save.row["id"], save.row["revision"], dealt_here=False))
        written.note(game, written.mark, self._database.generation)
        return game

    def _stop_saving(self, error: UnavailableError) -> str:
        self.unsaved = _("Play is not being saved: {reason}").format(reason=error)
        return self.unsaved

    def _notify(self, message: str) -> None:
        if message not in self._notices:
            self._notices.append(message)


def _supersedes(game: Game, waiting: Game) -> bool:
    """Return whether nothing is lost by writing only the later of two games."""
    return game is waiting or (not waiting.steps and slot_of(game) == slot_of(waiting))
