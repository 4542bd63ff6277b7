"""The rule files in the player's folder: adding, changing, sharing and deleting them."""

import re
import shutil
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from fortyfold.app.profile import Profile
from fortyfold.authoring.scaffold import deleted_folders, is_device_name, place_for_deleted, write_new_game
from fortyfold.errors import FortyfoldError, RuleError, UnknownGameError
from fortyfold.i18n import _, listed
from fortyfold.plugins.game_files import id_of, rule_files_in
from fortyfold.plugins.solver_files import BANK, PUZZLES, file_beside
from fortyfold.rulefile.reader import entry, name_from
from fortyfold.rulefile.source import Source
from fortyfold.rulefile.spelling import find
from fortyfold.rulefile.text_edits import with_keys, with_plain_line_ends
from fortyfold.rulefile.writer import to_toml
from fortyfold.storage.files import reason_for, write_atomically


class OwnGame:
    """One of the player's own games. Its id never changes, so it keeps its saves."""

    def __init__(self, profile: Profile, game_id: str) -> None:
        files = _own_files(profile)
        if game_id not in files:
            raise UnknownGameError(_('"{game}" is not one of your own games.').format(game=game_id[:100]))
        self.id, self.file, self._profile = game_id, files[game_id], profile

    def change(self, keys: Mapping[str, Any]) -> None:
        """Set some keys of the file. Its other keys, its comments and its layout stay as they are."""
        text = with_keys(Source.read(self.file).text, keys)
        try:
            write_atomically(self.file, text.encode())
        except OSError as error:
            message = _("Cannot write {file}: {reason}.")
            raise FortyfoldError(message.format(file=self.file, reason=reason_for(error))) from None

    def rename(self, name: str) -> None:
        """Give the game a name that no other has."""
        check_name(self._profile, name, self.id)
        self.change({"name": name.strip()})

    def shared_text(self) -> str:
        """Return a rule file that another player can use: this one or, if it extends an own game, in full."""
        variant, source = self._profile.load(self.id), Source.read(self.file)
        parent = entry(source.data, "extends")
        if isinstance(parent, str) and find(parent, _own_files(self._profile)):
            return to_toml(variant.rules)
        return with_keys(source.text, {"name": variant.name})

    def delete(self) -> "DeletedGame":
        """Move the file to the folder `deleted`, unless another game extends it. Its saves go with it."""
        if children := self._children():
            message = _("This game cannot be deleted while others are built on it: {games}.")
            raise FortyfoldError(message.format(games=listed(children)))
        target = place_for_deleted(self._profile, self.file.name)
        _move(self._profile, self.file, target, self.id, str(target))
        return DeletedGame(self._profile, target)

    def _children(self) -> list[str]:
        files, names = _own_files(self._profile), []
        for game_id, file in files.items():
            with suppress(RuleError):  # a file that cannot be read extends nothing
                parent = entry(Source.read(file).data, "extends")
                is_like = isinstance(parent, str) and find(parent, [self.id])
                if game_id != self.id and is_like and find(parent, files) == self.id:
                    names.append(self._profile.catalog.listing(game_id).name)
        return names


class DeletedGame:
    """A game that the player has deleted, and can have back."""

    def __init__(self, profile: Profile, file: Path) -> None:
        self.file, self._profile = file, profile

    @property
    def name(self) -> str:
        name = None
        with suppress(RuleError):
            name = entry(Source.read(self.file).data, "name")
        return name if isinstance(name, str) and name.strip() else name_from(id_of(self.file))

    def bring_back(self) -> str:
        """Make it one of the player's games again, with its saves. Return its id, which is new if need be."""
        game_id = _unused(id_of(self.file), self._profile.catalog.taken_ids())
        target = self._profile.home / "games" / f"{game_id}.toml"
        _move(self._profile, self.file, target, str(self.file), game_id)
        return game_id


def deleted_games(profile: Profile) -> list[DeletedGame]:
    """List the games that the player has deleted, the latest first."""
    return [
        DeletedGame(profile, file) for folder in deleted_folders(profile) for file in rule_files_in(folder)
    ]


def add_game(profile: Profile, text: str) -> str:
    """Check the text of a rule file, save it as a new game of the player's, and return its id."""
    name = profile.catalog.load_text(text, "shared-game").name
    check_name(profile, name)
    game_id = _free_id(profile, name)
    write_new_game(profile, game_id, with_plain_line_ends(text))
    profile.catalog.refresh()
    return game_id


def check_name(profile: Profile, name: str, game_id: str | None = None) -> None:
    """Raise `FortyfoldError` unless a new game, or the one with this id, can have a name."""
    name = name.strip()
    if not name:
        raise FortyfoldError(_("Give the game a name."))
    if any(game.name.casefold() == name.casefold() and game.id != game_id for game in profile.games()):
        raise FortyfoldError(_("There is a game called {name} already.").format(name=name))


def _free_id(profile: Profile, name: str) -> str:
    """Make an id from a name: plain letters, so that it is a file's name on every system."""
    ascii_name = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z0-9]+", ascii_name.replace("'", "")[:60])) or "house-rule"
    if is_device_name(stem):
        stem += "-game"
    return _unused(stem, profile.catalog.ids())


def _unused(stem: str, taken: list[str]) -> str:
    ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(game_id for game_id in ids if not find(game_id, taken))


def _move(profile: Profile, file: Path, target: Path, old_address: str, new_address: str) -> None:
    """Move a rule file with its bank, its puzzles and its saves."""
    profile.move_saves(old_address, new_address)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(file, target)
    except OSError as error:
        profile.move_saves(new_address, old_address)
        message = _("Cannot move {file}: {reason}.")
        raise FortyfoldError(message.format(file=file, reason=reason_for(error))) from None
    for ending in (BANK, PUZZLES):
        if beside := file_beside(file.absolute(), ending):
            with suppress(OSError):  # the game plays without it
                shutil.move(beside, target.with_name(f"{id_of(target)}{ending}"))
    profile.catalog.refresh()


def _own_files(profile: Profile) -> dict[str, Path]:
    listed_ids = {game.id for game in profile.games() if game.own}
    return {id_of(file): file for file in rule_files_in(profile.home / "games") if id_of(file) in listed_ids}
