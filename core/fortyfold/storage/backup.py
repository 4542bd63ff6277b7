"""All of a player's data in one zip file, to take to another machine. Reading it runs no code."""

import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from pathlib import Path
from sqlite3 import Connection, IntegrityError
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from attrs import asdict

from fortyfold.errors import SaveError
from fortyfold.i18n import _, ngettext
from fortyfold.plugins.game_files import rule_files_in
from fortyfold.plugins.paths import files_in
from fortyfold.rulefile.shapes import LONGEST_LIST
from fortyfold.rulefile.source import LARGEST_FILE
from fortyfold.storage.files import numbered, reason_for, replacing, write_atomically
from fortyfold.storage.house_rules import place_house_rules
from fortyfold.storage.merge import Merger, packed_games
from fortyfold.storage.settings import Settings, read_settings, written
from fortyfold.storage.store import Store

FORMAT = 2
MIB = 1024 * 1024
LARGEST_BACKUP = 64 * MIB
LARGEST_UNPACKED = 256 * MIB
MOST_HOUSE_RULES = 5000

_LARGEST_GAME = 8 * MIB
_MANIFEST, _GAMES, _SETTINGS, _HOUSE_RULES = "fortyfold.json", "games.jsonl", "settings.toml", "games/"
_DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, OverflowError, RuntimeError)


def write_backup(file: Path, home: Path, store: Store, settings: Settings) -> str:
    """Write a backup to a new file, or into a folder, and return what to tell the player."""
    if file.is_dir():
        file = next(name for name in numbered(file / f"fortyfold-{date.today()}.zip") if not name.exists())
    if os.path.lexists(file):
        raise SaveError(_("{file} exists already. Name a new file.").format(file=file))

    def write(connection: Connection) -> bool:
        with _blaming(file), replacing(file) as draft:
            with ZipFile(draft, "w", ZIP_DEFLATED) as archive:
                archive.writestr(_MANIFEST, json.dumps({"format": FORMAT}))
                archive.writestr(_SETTINGS, written(settings))
                for rule_file in filter(Path.is_file, rule_files_in(home / "games")):
                    name = rule_file.name.encode(errors="replace").decode()
                    archive.writestr(_HOUSE_RULES + name, rule_file.read_bytes())
                with archive.open(_GAMES, "w") as lines:
                    for game in packed_games(connection):
                        lines.write(json.dumps(game, default=os.fsdecode).encode() + b"\n")
            _opened(draft, file).close()  # better to hear of a limit now than on the other machine
        return True

    if not store.read(write, False):
        raise SaveError(_("No backup was written, because your saved games cannot be read."))
    sentences = [_("Wrote your games, statistics, settings and house rules to {file}.").format(file=file)]
    if files_in(home / "plugins"):
        sentences.append(
            _("It holds no code, so copy your plugins from {folder} yourself.").format(
                folder=home / "plugins"
            )
        )
    return " ".join(sentences)


def read_backup(file: Path, home: Path, store: Store, settings: Settings) -> tuple[str, dict[str, Any]]:
    """Add a backup's games and house rules. Return what to tell the player, and the settings to change.

    Nothing that is there is replaced, and nothing is added twice, so it is safe to try again.
    """
    with _blaming(file), _opened(file, file) as archive:
        adopted = _settings_to_adopt(_member(archive, _SETTINGS), settings)
        house_rules, renamed = place_house_rules(_house_rules_in(archive), home / "games")

        def merge(connection: Connection) -> int:
            merger = Merger(connection, renamed, is_old=json.loads(_member(archive, _MANIFEST))["format"] < 2)
            with _blaming(file), archive.open(_GAMES) as lines:
                return sum(
                    merger.add(json.loads(line)) for line in iter(partial(lines.readline, _LARGEST_GAME), b"")
                )

        games = store.change(merge)
        for path, content in house_rules.items():
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, content)
    return _report(games, len(house_rules), renamed), adopted


def _report(games: int, house_rules: int, renamed: dict[str, str]) -> str:
    added_games = ngettext("Added {count} saved game.", "Added {count} saved games.", games)
    added_rules = ngettext("Added {count} house rule.", "Added {count} house rules.", house_rules)
    sentences = [added_games.format(count=games)]
    if house_rules:
        sentences.append(added_rules.format(count=house_rules))
    sentences += (
        _('"{old}" is called "{new}" here.').format(old=old, new=new) for old, new in renamed.items()
    )
    return " ".join(sentences)


def _opened(file: Path, label: Path) -> ZipFile:
    """Open a backup, if it is one that this release reads and is within the limits."""
    too_large = _(
        "{file} is too large. A backup may have {packed} MiB, {unpacked} MiB unpacked, "
        "and {count} house rules."
    )
    refusal = SaveError(
        too_large.format(
            file=label, packed=LARGEST_BACKUP // MIB, unpacked=LARGEST_UNPACKED // MIB, count=MOST_HOUSE_RULES
        )
    )
    if file.stat().st_size > LARGEST_BACKUP:
        raise refusal
    if not file.is_file():
        raise BadZipFile("not a regular file")
    archive = ZipFile(file)
    try:
        members = archive.infolist()
        house_rules = sum(member.filename.startswith(_HOUSE_RULES) for member in members)
        if sum(member.file_size for member in members) > LARGEST_UNPACKED or house_rules > MOST_HOUSE_RULES:
            raise refusal
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise BadZipFile("other methods unpack without a limit")
        if json.loads(_member(archive, _MANIFEST))["format"] > FORMAT:
            raise SaveError(
                _("{file} is from a newer release of Fortyfold. Upgrade to read it.").format(file=label)
            )
    except BaseException:
        archive.close()
        raise
    return archive


def _member(archive: ZipFile, name: str) -> bytes:
    """Return a small member. One that is too long for a rule file is cut, and stays too long."""
    with archive.open(name) as stream:
        return stream.read(LARGEST_FILE + 1)


def _house_rules_in(archive: ZipFile) -> dict[str, bytes]:
    return {
        member.removeprefix(_HOUSE_RULES): _member(archive, member)
        for member in archive.namelist()
        if member.startswith(_HOUSE_RULES) and member.lower().endswith(".toml")
    }


def _settings_to_adopt(raw: bytes, here: Settings) -> dict[str, Any]:
    """Return the backup's options where the player has not changed them here, and all favourites."""
    theirs, default = read_settings(raw), Settings()
    adopted = {
        key: value
        for key, value in asdict(theirs).items()
        if key != "window" and getattr(here, key) == getattr(default, key)  # another screen has another size
    }
    return adopted | {"favorites": tuple(dict.fromkeys(here.favorites + theirs.favorites))[:LONGEST_LIST]}


@contextmanager
def _blaming(file: Path) -> Iterator[None]:
    """Turn trouble with a backup into a `SaveError` that names the file."""
    try:
        yield
    except OSError as error:
        culprit = file if ".draft-" in str(error.filename) else error.filename or file
        raise SaveError(
            _("{file} cannot be used ({reason}).").format(file=culprit, reason=reason_for(error))
        ) from error
    except (*_DAMAGE, IntegrityError) as error:
        message = _("{file} is not a backup of Fortyfold, or is damaged. Nothing was changed.")
        raise SaveError(message.format(file=file)) from error
