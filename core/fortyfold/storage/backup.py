"""Writing all of a player's data to one zip file, and adding what such a file holds. Neither runs code."""

import json
import os
import shutil
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from functools import partial
from itertools import islice
from pathlib import Path
from sqlite3 import Connection
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from attrs import asdict

from fortyfold.engine.jobs import Job
from fortyfold.errors import SaveError
from fortyfold.i18n import _, ngettext
from fortyfold.rulefile.shapes import LONGEST_LIST
from fortyfold.storage import archive, progress, rows
from fortyfold.storage.archive import GAMES, MANIFEST, PROGRESS, SETTINGS, Archive, PackedGame, blaming
from fortyfold.storage.files import numbered, replacing
from fortyfold.storage.merge import Change, add_game
from fortyfold.storage.own_files import Placement, files_to_back_up
from fortyfold.storage.rows import SavedGame
from fortyfold.storage.settings import Settings, difficulties_in, difficulty_entries, read_settings, written
from fortyfold.storage.store import Store

_AT_A_TIME = 40  # games in one transaction, and so in one step of a job
_CHECKING = 0.3  # the share of a restore that goes on reading the backup before anything is changed


class Restored(NamedTuple):
    """What a restore has done, and what is left to do."""

    report: str
    options: dict[str, Any]  # the settings to change


def write_backup(
    file: Path, home: Path, store: Store, settings: Settings, with_pictures: bool = True
) -> Job[str]:
    """Write a backup to a new file, or into a folder, and return what to tell the player."""
    if file.is_dir():
        file = next(name for name in numbered(file / f"fortyfold-{date.today()}.zip") if not name.exists())
    if os.path.lexists(file):
        raise SaveError(_("{file} exists already. Name a new file.").format(file=file))
    sentences = [
        _("Wrote your games, statistics, settings, house rules and plugins to {file}.").format(file=file)
    ]
    with (
        blaming(file),
        replacing(file) as draft,
        ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as backup,
    ):
        # These entries carry no date, since a zip file refuses that of a clock which was reset to 1970.
        backup.writestr(ZipInfo(MANIFEST), json.dumps({"format": archive.FORMAT}), ZIP_DEFLATED)
        backup.writestr(ZipInfo(SETTINGS), written(settings), ZIP_DEFLATED)
        backup.writestr(ZipInfo(PROGRESS), archive.packed_progress(store.all_progress()), ZIP_DEFLATED)
        for name, own_file in files_to_back_up(home, with_pictures):
            if os.access(own_file, os.R_OK) and own_file.stat().st_size <= archive.LARGEST_PART:
                backup.write(own_file, name)
            else:
                message = _("{file} was left out, because it cannot be read or has more than {size} MiB.")
                sentences.append(message.format(file=own_file, size=archive.LARGEST_PART >> 20))
            yield 0.0
        with backup.open(GAMES, "w", force_zip64=True) as lines:
            yield from _write_games(lines, store)
    return " ".join(sentences)


def _write_games(lines: IO[bytes], store: Store) -> Job[None]:
    def overview(connection: Connection) -> tuple[list[int], dict[int, int]]:
        numbers = [
            number for (number,) in connection.execute("SELECT id FROM games ORDER BY started_at, uid")
        ]
        return numbers, dict(connection.execute("SELECT game, turn FROM current ORDER BY turn"))

    def read(connection: Connection, batch: list[int]) -> dict[int, SavedGame]:
        return {number: game for number in batch if (game := rows.read_game(connection, number))}

    unreadable = SaveError(_("No backup was written, because your saved games cannot be read."))
    if (found := store.read(overview, None)) is None:
        raise unreadable
    numbers, turns = found
    rules_written: set[str] = set()
    for start in range(0, len(numbers), _AT_A_TIME):
        if (games := store.read(partial(read, batch=numbers[start : start + _AT_A_TIME]), None)) is None:
            raise unreadable
        for number, game in games.items():
            is_repeated = game.summary.rules in rules_written
            lines.write(archive.packed(game._replace(rules=None) if is_repeated else game, turns.get(number)))
            rules_written.add(game.summary.rules)
        yield start / len(numbers)


def restore_backup(file: Path, home: Path, store: Store, settings: Settings) -> Job[Restored]:
    """Add what a backup holds to what is here. A restore that was stopped can simply be done again."""
    with blaming(file), Archive(file) as backup:
        home.mkdir(parents=True, exist_ok=True)
        if backup.size > shutil.disk_usage(home).free:
            message = _("{file} holds {size} MiB, and there is no room for that in {folder}.")
            raise SaveError(message.format(file=file, size=backup.size >> 20, folder=home))
        theirs = read_settings(backup.read(SETTINGS))
        yield from _read_through(backup)
        # This comes first, so that no file is added where no game can be.
        store.change(partial(progress.join_all, rows=backup.read_progress()))

        placement = Placement(home)
        for _name in placement.place(backup):
            yield _CHECKING
        changes: Counter[Change] = Counter()
        for batch in _batches(backup.games()):
            try:
                changes.update(store.change(partial(_add_games, batch=batch, renamed=placement.renamed)))
            except SaveError as error:
                message = _("The restore is not complete: {reason} Nothing is lost, so you can run it again.")
                raise SaveError(message.format(reason=error.__cause__)) from error
            yield _CHECKING + (1 - _CHECKING) * backup.progress
    store.flush()
    return Restored(_report(changes, placement), _options_to_adopt(theirs, settings, placement.renamed))


def _read_through(backup: Archive) -> Job[None]:
    """Read all of a backup, so that one that is damaged changes nothing."""
    for name in backup.names():
        backup.read(name)
        yield 0.0
    for _batch in _batches(backup.games()):
        yield _CHECKING * backup.progress


def _batches(games: Iterator[PackedGame]) -> Iterator[list[PackedGame]]:
    return iter(lambda: list(islice(games, _AT_A_TIME)), [])


def _add_games(connection: Connection, batch: list[PackedGame], renamed: Mapping[str, str]) -> list[Change]:
    changes = []
    for game, turn in batch:
        if game.rules is not None:
            rows.write_rules(connection, game.rules)
        if address := renamed.get(os.fsdecode(game.summary.address)):
            game = game._replace(summary=game.summary._replace(address=os.fsencode(address)))
        changes.append(add_game(connection, game, turn))
    return changes


def _options_to_adopt(theirs: Settings, here: Settings, renamed: Mapping[str, str]) -> dict[str, Any]:
    """Return the backup's options where the player has not changed them here, and all favourites."""
    default = Settings()
    adopted = {
        key: value
        for key, value in asdict(theirs).items()
        if key != "window" and getattr(here, key) == getattr(default, key)  # another screen has another size
    }
    favorites = (*here.favorites, *(renamed.get(address, address) for address in theirs.favorites))
    difficulties = {renamed.get(address, address): each for address, each in difficulties_in(theirs).items()}
    return adopted | {
        "favorites": tuple(dict.fromkeys(favorites))[:LONGEST_LIST],
        "difficulty": difficulty_entries(difficulties | difficulties_in(here)),
    }


def _report(changes: Counter[Change], placement: Placement) -> str:
    added, updated = changes["added"], changes["updated"]
    sentences = [
        ngettext("Added {count} saved game.", "Added {count} saved games.", added).format(count=added)
    ]
    if updated:
        message = ngettext("Updated {count} saved game.", "Updated {count} saved games.", updated)
        sentences.append(message.format(count=updated))
    return " ".join([*sentences, *placement.sentences()])
