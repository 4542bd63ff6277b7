"""One player's folder: the games on offer, saved games, statistics and settings."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Self

from fortyfold.app.events import Alert, Listener, Listeners, SavingChanged, SettingsChanged
from fortyfold.app.today import Today, arrange_day
from fortyfold.engine.game import Game
from fortyfold.engine.jobs import Job, run
from fortyfold.engine.variant import Variant
from fortyfold.errors import FortyfoldError, SaveError
from fortyfold.i18n import _, listed, set_language
from fortyfold.plugins import paths
from fortyfold.plugins.catalog import Catalog
from fortyfold.plugins.listing import Listing
from fortyfold.plugins.related import Related, related_games
from fortyfold.plugins.search import search
from fortyfold.storage import own_files, scores, statistics
from fortyfold.storage.backup import restore_backup, write_backup
from fortyfold.storage.copies import DailyCopy, dated_copies
from fortyfold.storage.dailies import Dailies, DailyOutcome, dailies_of, outcomes_on, played_lately
from fortyfold.storage.exchange import export_game, import_game
from fortyfold.storage.files import reason_for
from fortyfold.storage.own_pictures import OwnPictures
from fortyfold.storage.progress import Progress
from fortyfold.storage.records import Record
from fortyfold.storage.settings import (
    Settings,
    SettingsFile,
    difficulties_in,
    difficulty_entries,
    stored_language,
)
from fortyfold.storage.statistics import GameStatistics, Statistics
from fortyfold.storage.store import FILE_NAME, Store

if TYPE_CHECKING:
    from fortyfold.tours import Guide

AnyPath = str | os.PathLike[str]
GameName = str | os.PathLike[str]  # an id, or the path of a rule file


class Profile:
    """All that a player has, apart from the game on the table. Files are opened when first needed.

    `bundled` maps plugin names to modules, for builds that have no entry points.
    """

    def __init__(self, home: AnyPath | None = None, *, bundled: Mapping[str, str] | None = None) -> None:
        self.catalog = Catalog(home, bundled)  # internal, as are `listeners` and all under "For the session"
        self.listeners = Listeners()
        self.home = self.catalog.home
        self.own_pictures = OwnPictures(self.home)
        self.unsaved: str | None = None  # why play, or an option, is not being saved just now
        self._bundled = bundled
        self._store: Store | None = None
        self._saves_folder = self.home
        self._daily_copy = DailyCopy(self.home)
        self._settings: SettingsFile | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Write whatever is still unsaved, make today's automatic backup, and let go of the files."""
        if self._store:
            self._daily_copy.finish()
            self._store.close()
        self._catch_up()

    def subscribe(self, listener: Listener) -> None:
        """Call a function with each `Event` of this profile and of its session."""
        self.listeners.add(listener)

    # Games

    def games(self) -> list[Listing]:
        """List every game on offer, without loading any. A faulty rule file is listed too."""
        self.catalog.refresh()
        return self.catalog.listings()

    def search(self, text: str) -> list[Listing]:
        """List the games that match what a player typed, best first. It knows their other names."""
        return search(self.catalog.listings(), text)

    def related(self, variant: Variant) -> list[Related]:
        """List the games that are most like this one, each with a line on how it differs."""
        return related_games(variant, self.catalog)

    def twins(self, variant: Variant) -> list[Listing]:
        """List the games that a game's file names as its twins, nearest first. It reads only their files."""
        return self.catalog.twins(variant.rules)

    def load(self, game: GameName) -> Variant:
        """Load a game as its rule file reads now."""
        return self.catalog.load(game)

    @property
    def problems(self) -> list[str]:
        """Why some plugins and rule files were left out."""
        return self.catalog.problems

    def guide(self) -> "Guide":
        """Return the tours as they are now, with the player's place in each."""
        from fortyfold.tours import Guide  # the launch need not wait for it

        return Guide(self.catalog, self.saves)

    # Settings

    @property
    def settings(self) -> Settings:
        return self._settings_file().value

    def change_settings(self, **fields: object) -> None:
        """Change and save some options. Raises `ValueError` for a wrong one."""
        file = self._settings_file()
        file.change(**fields)
        if "language" in fields:
            set_language(file.value.language)
        self._report_trouble()
        self.listeners.send(SettingsChanged())

    def _settings_file(self) -> SettingsFile:
        if self._settings is None:
            self._settings = SettingsFile(self.home)
            self._report_trouble()
        return self._settings

    # Statistics

    def statistics(self, variant: Variant) -> Statistics:
        """Return a game's statistics, with the best score of the scoring that a new deal would have."""
        with self.saves() as store:
            return store.statistics(variant, variant.scoring_mode(self.settings.scoring))

    def all_statistics(self) -> list[GameStatistics]:
        """List the statistics of each game that was played, the most played first."""
        with self.saves() as store:
            return store.read(statistics.of_each_game, [])

    def overall_statistics(self) -> Statistics:
        """Return the counts of all games added up, with the longest of their streaks."""
        return statistics.summed([game.statistics for game in self.all_statistics()])

    def top_games(self, variant: Variant) -> list[Record]:
        """List a game's ten best unassisted results: by score, and then by time."""
        scoring = variant.scoring_mode(self.settings.scoring)
        with self.saves() as store:
            return store.read(lambda connection: scores.top_games(connection, variant, scoring), [])

    def dailies(self, variant: Variant | None = None) -> Dailies:
        """Return the calendar of Daily Challenges of one game, or of all together."""
        address, today = variant.rules.address if variant else None, date.today()
        with self.saves() as store:
            return store.read(lambda connection: dailies_of(connection, address, today), Dailies())

    def today(self, day: date | None = None) -> Today:
        """Return the challenges of today, or of another day, across the games. It loads no game."""
        day = day or date.today()
        with self.saves() as store:
            outcomes = store.read(lambda connection: outcomes_on(connection, day), dict[str, DailyOutcome]())
            lately, last = store.read(played_lately, list[str]()), store.last_record()
        chosen = [*self.settings.favorites, *([last.address] if last else [])]
        return arrange_day(day, self.catalog.banked(), outcomes, chosen, lately, self.dailies())

    def reset_statistics(self, variant: Variant | None = None) -> None:
        """Start the statistics of one game, or of all, afresh. Deals under way and days won are kept."""
        with self.saves() as store:
            store.change(lambda connection: statistics.reset(connection, variant))

    def reset_total(self, variant: Variant) -> None:
        """Start a game's running total afresh, from its deal under way."""
        with self.saves() as store:
            store.change(lambda connection: scores.reset_total(connection, variant))

    # Saved games

    def history(self, variant: Variant, limit: int = 50) -> list[Record]:
        """List the deals played of one game, newest first."""
        with self.saves() as store:
            return store.past(variant, limit)

    def unfinished(self) -> list[Record]:
        """List each game's deal under way, newest first."""
        with self.saves() as store:
            return store.unfinished()

    def open_saved(self, record: Record) -> Game:
        """Return a saved game as it was left."""
        with self.saves() as store:
            return store.open(record.id, self.catalog)

    def export(self, game: GameName | None = None) -> str:
        """Return the latest deal of a game, or of the one played last, as TOML."""
        with self.saves() as store:
            record = store.last_record(None if game is None else self.address_of(game))
        if record is not None:
            return export_game(self.open_saved(record))
        if game is None:
            raise SaveError(_("There is nothing to export: no game has been played yet."))
        raise SaveError(_("There is nothing to export: {game} has not been played yet.").format(game=game))

    def read_export(self, source: str | Path | BinaryIO) -> Game:
        """Return the game in an export, checked move by move. A `str` is the text itself."""
        return import_game(source, self.catalog)

    # Progress with anything but a saved game. It is internal; docs/stored-data.md lists the topics.

    def progress(self, topic: str) -> dict[str, Progress]:
        """Return all progress on a topic, by key."""
        with self.saves() as store:
            found, start = store.all_progress().items(), f"{topic}/"
        return {name.removeprefix(start): row for name, row in found if name.startswith(start)}

    def progress_at(self, topic: str, key: str) -> Progress | None:
        """Return the progress under one key, without reading any other."""
        with self.saves() as store:
            return store.progress_at(f"{topic}/{key}")

    def note_progress(self, topic: str, key: str, stage: int = 0, note: str = "") -> None:
        """Save progress. The note takes the place of the one before, but a stage is never lowered."""
        with self.saves() as store:
            store.note_progress(f"{topic}/{key}", stage, note)

    # Backups

    def back_up(self, file: AnyPath) -> str:
        """Write all that the player has to a new file, or into a folder. Return what to tell the player."""
        return run(self.backing_up(file))

    def backing_up(self, file: AnyPath) -> Job[str]:
        with self.saves() as store:
            return (yield from write_backup(Path(file), self.home, store, self.settings))

    def restore(self, file: AnyPath) -> str:
        """Add what a backup holds, without harming what is here. Return what to tell the player."""
        return run(self.restoring(file))

    def restoring(self, file: AnyPath) -> Job[str]:
        with self.saves() as store:
            report, options = yield from restore_backup(Path(file), self.home, store, self.settings)
        self.catalog.refresh()
        self.change_settings(**options)
        return report

    def automatic_backups(self) -> list[Path]:
        """List the backups that were made on the latest days of play, newest first."""
        return dated_copies(self.home)

    @property
    def waiting_plugins(self) -> list[str]:
        """The plugins' files that a restore has set aside. They do not run until `accept_plugins`."""
        return own_files.waiting_plugins(self.home)

    def accept_plugins(self) -> str:
        """Put the waiting plugins to use, and return what to tell the player. None replaces another."""
        with _blaming_the_disk():
            own_files.accept_plugins(self.home)
        self.find_plugins_again()
        if not (waiting := self.waiting_plugins):
            return _("The plugins are in use.")
        message = _("You have other plugins of the same names, so these stay in {folder}: {names}.")
        return message.format(folder=self.home / own_files.SET_ASIDE, names=listed(waiting))

    def discard_plugins(self) -> None:
        """Delete the waiting plugins. They are still in the backup that they came from."""
        if self.waiting_plugins:
            with _blaming_the_disk():
                shutil.rmtree(self.home / own_files.SET_ASIDE)

    # For the session

    def keep_saves_in(self, folder: Path) -> None:
        """Keep saves and statistics in another folder from now on, apart from the player's own."""
        self.close()
        self._saves_folder, self._store = folder, None

    def find_plugins_again(self) -> None:
        """Read the plugins that are single files again, and look for new ones."""
        self.catalog = Catalog(self.home, self._bundled)

    def address_of(self, game: GameName) -> str:
        """Return where a game's saves are filed, even if its rule file is now broken or gone."""
        try:
            return self.former_address(game, variant := self.load(game)) or variant.rules.address
        except FortyfoldError:
            for address in (os.fspath(game), os.path.abspath(os.path.expanduser(game))):  # noqa: PTH100, PTH111
                if self.has_saves(address):
                    return address
            raise

    def former_address(self, game: GameName, variant: Variant) -> str | None:
        """Return the address that a name once loaded, if that was played later than what it loads now.

        So the save of a player's game outlives its file even if a bundled game has the same id.
        """
        if variant.rules.address == os.fspath(game):
            return None
        with self.saves() as store:
            if (former := store.last_record(os.fspath(game))) is None:
                return None
            present = store.last_record(variant.rules.address)
        return former.address if present is None or present.played_at < former.played_at else None

    def has_saves(self, address: str) -> bool:
        """Return whether a game has been on the table."""
        if not (self._store or (self._saves_folder / FILE_NAME).exists()):
            return False
        with self.saves() as store:
            return store.last_record(address) is not None

    def move_saves(self, old: str, new: str) -> None:
        """Let a game's saves, calendar, star and difficulty follow it to another address."""
        if self.has_saves(old):
            with self.saves() as store:
                store.move_games(old, new)
        if old in (favorites := self.settings.favorites):
            self.change_settings(favorites=tuple(new if each == old else each for each in favorites))
        if old in (chosen := difficulties_in(self.settings)):
            chosen[new] = chosen.pop(old)
            self.change_settings(difficulty=difficulty_entries(chosen))

    @contextmanager
    def saves(self) -> Iterator[Store]:
        """Lend out the store, then tell the listeners of any trouble that it met."""
        store = self._store = self._store or Store(self._saves_folder)
        try:
            yield store
        finally:
            self._request_daily_copy(store)
            self._catch_up()

    def _request_daily_copy(self, store: Store) -> None:
        if store.has_new_moves and not store.unsaved and self._saves_folder == self.home:
            settings = self._settings_file()
            self._daily_copy.request(  # pictures would leave no room for a week of copies
                lambda file: write_backup(file, self.home, store, settings.value, with_pictures=False),
                store.notify,
            )

    def _catch_up(self) -> None:
        """Write the options that the disk refused, and report how saving stands."""
        if self._settings:
            self._settings.catch_up()
        self._report_trouble()

    def _report_trouble(self) -> None:
        files = [file for file in (self._store, self._settings) if file]
        for file in files:
            for text in file.take_notices():
                if text != file.unsaved:
                    self.listeners.send(Alert(text))
        unsaved = next((file.unsaved for file in files if file.unsaved), None)
        if unsaved != self.unsaved:
            self.unsaved = unsaved
            self.listeners.send(SavingChanged(unsaved))


@contextmanager
def _blaming_the_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = _("{file} cannot be used ({reason}).")
        raise SaveError(message.format(file=error.filename, reason=reason_for(error))) from error


def use_chosen_language(home: Path | None = None) -> None:
    """Switch to the language in the player's options. Call it first: a loaded game keeps its sentences."""
    set_language(stored_language(Path(home or paths.home())))


def list_games() -> list[Listing]:
    """List every game on offer, without loading any."""
    return Profile().games()
