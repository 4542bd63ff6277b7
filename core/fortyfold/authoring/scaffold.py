"""Writing a new rule file or plugin package for an author to start from."""

import errno
import os
import re
import shutil
import unicodedata
from contextlib import suppress
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from string import Template

from fortyfold.app.profile import AnyPath, GameName, Profile
from fortyfold.errors import FortyfoldError
from fortyfold.i18n import _
from fortyfold.plugins.paths import files_in, spelt_as_on_disk
from fortyfold.rulefile.json_schema import SHIPPED
from fortyfold.rulefile.reader import name_from
from fortyfold.rulefile.spelling import find
from fortyfold.rulefile.starter import starter
from fortyfold.storage.files import write_atomically

_DELETED = "deleted"
_LONGEST_ID = 60
_WORDS = r"[^\W_]+(?:[-_][^\W_]+)*"
_PLUGIN_FILES = {
    "pyproject.toml": "pyproject.toml.txt",
    "README.md": "README.md.txt",
    "{package}/__init__.py": "plugin.py.txt",
    "{package}/games/{id}.toml": "game.toml.txt",
    "tests/conftest.py": "conftest.py.txt",
    "tests/test_rules.py": "test_rules.py.txt",
}


def create_game(profile: Profile, game_id: str, parent: GameName) -> Path:
    """Write a rule file that extends `parent` into the player's games folder, and return its path."""
    game_id = unicodedata.normalize("NFC", game_id)
    _check_id(game_id, profile)
    rules = profile.load(parent).rules
    return write_new_game(profile, game_id, starter(game_id, rules, profile.catalog.id_for(rules.address)))


def write_new_game(profile: Profile, game_id: str, text: str) -> Path:
    """Write a new game's rule file. It does not inherit the saves of a former game that had its id."""
    file = profile.home / "games" / f"{game_id}.toml"
    write_new_file(file, text)
    if profile.has_saves(game_id):
        profile.move_saves(game_id, str(place_for_deleted(profile, file.name)))
    return file


def deleted_folders(profile: Profile) -> list[Path]:
    """Return the numbered folders of the games that the player has deleted, the latest first."""
    folders = files_in(spelt_as_on_disk(profile.home.absolute()) / _DELETED)
    return sorted((each for each in folders if each.name.isdecimal()), key=lambda each: -int(each.name))


def place_for_deleted(profile: Profile, name: str) -> Path:
    """Return a path for a deleted game's file in a new folder. Its saves are filed under it too."""
    number = max((int(each.name) for each in deleted_folders(profile)), default=0) + 1
    folder = spelt_as_on_disk(profile.home.absolute()) / _DELETED / str(number)
    with suppress(OSError):  # moving the file there will tell
        folder.mkdir(parents=True)
    return folder / name


def create_plugin(profile: Profile, folder: AnyPath) -> str:
    """Write an installable plugin, with a game and tests, into a new folder, and return its name."""
    folder = Path(folder)
    plugin_id = _plugin_id(folder)
    package = "fortyfold_" + plugin_id.replace("-", "_")
    _check_id(plugin_id, profile)
    if find(plugin_id, profile.catalog.plugin_names()) or find_spec(package):
        message = _('The name "{name}" is taken by a plugin or package. Choose another folder.')
        raise FortyfoldError(message.format(name=plugin_id))
    # Hidden files may stay, so that a fresh repository or a folder with a .venv will do.
    if any(not file.name.startswith(".") for file in folder.glob("*")):
        raise FortyfoldError(_("{folder} is not empty. Name a new folder.").format(folder=folder))
    names = {"id": plugin_id, "package": package, "name": name_from(plugin_id)}
    try:
        for path, template in _PLUGIN_FILES.items():
            text = (files("fortyfold.authoring") / "templates" / template).read_text(encoding="utf-8")
            write_new_file(folder / path.format_map(names), Template(text).substitute(names))
        write_new_file(folder / SHIPPED.name, SHIPPED.read_text(encoding="utf-8"))
    except FortyfoldError:  # half a package would stand in the way of the next try
        for name in {Path(path.format_map(names)).parts[0] for path in _PLUGIN_FILES}:
            _remove(folder / name)
        raise
    return plugin_id


def write_new_file(file: Path, text: str) -> None:
    """Write a file that must not exist yet. If that fails, no part of it is left."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        if os.path.lexists(file):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
        write_atomically(file, text.encode(errors="replace"))  # a name made from a file's may not be Unicode
    except OSError as error:
        message = _("Cannot write {file}: {reason}.")
        raise FortyfoldError(message.format(file=file, reason=error.strerror)) from None


def is_device_name(stem: str) -> bool:
    """Tell whether Windows keeps this file name for a device."""
    return bool(re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem, re.IGNORECASE))


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()


def _plugin_id(folder: Path) -> str:
    """Return the folder's name in the plain letters that pip and entry points need."""
    letters = unicodedata.normalize("NFKD", folder.resolve().name.casefold())
    words = re.findall("[a-z0-9]+", "".join(each for each in letters if not unicodedata.combining(each)))
    if not words:
        raise FortyfoldError(
            _("The plugin is named after its folder, so put some letters a to z in that name.")
        )
    return "-".join(words).removeprefix("fortyfold-")


def _check_id(game_id: str, profile: Profile) -> None:
    # An id becomes a file's name, so it must be one on every system, and never a path.
    if len(game_id) > _LONGEST_ID or not re.fullmatch(_WORDS, game_id) or is_device_name(game_id):
        message = _("{text} cannot be an id. Use up to {most} letters, digits and hyphens, such as my-game.")
        raise FortyfoldError(message.format(text=repr(game_id[:100]), most=_LONGEST_ID))
    if taken := find(game_id, profile.catalog.taken_ids()):
        raise FortyfoldError(_('There is a game "{game}" already. Choose another name.').format(game=taken))
