"""The player's house rules, banks, tours, plugins and pictures: on their way into a backup, and out."""

import os
import re
import shutil
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path

from fortyfold.errors import RuleError, SaveError
from fortyfold.i18n import _, ngettext
from fortyfold.plugins.game_files import id_of, rule_files_in
from fortyfold.plugins.names import PREFIX
from fortyfold.plugins.paths import files_in
from fortyfold.plugins.solver_files import BANK, PUZZLES
from fortyfold.rulefile.reader import entry
from fortyfold.rulefile.source import Source
from fortyfold.rulefile.spelling import canonical, find
from fortyfold.rulefile.text_edits import with_keys
from fortyfold.storage import own_pictures, own_tours
from fortyfold.storage.archive import Archive
from fortyfold.storage.files import can_hold, numbered, write_atomically

SET_ASIDE = "restored-plugins"  # nothing in this folder is ever run

# What a path is made of, and what Windows refuses in a file's name.
_UNSAFE_IN_A_NAME = re.compile(r'(?i)[/\\:*?"<>|\x00-\x1f]|^$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(\.|$))')


def files_to_back_up(home: Path, with_pictures: bool) -> Iterator[tuple[str, Path]]:
    """Yield each file of the player's, after its name in a backup."""
    games = (
        file for file in files_in(home / "games") if file.name.lower().endswith((".toml", BANK, PUZZLES))
    )
    plugins = chain(_files_under(home / "plugins"), _files_under(home / SET_ASIDE))
    pictures = own_pictures.OwnPictures(home).files() if with_pictures else []
    for file in chain(filter(Path.is_file, chain(games, own_tours.all_files(home))), plugins, pictures):
        yield file.relative_to(home).as_posix().encode(errors="replace").decode(), file


def waiting_plugins(home: Path) -> list[str]:
    """Return the files that restores have set aside, by their path in the plugins' folder."""
    return [file.relative_to(home / SET_ASIDE).as_posix() for file in _files_under(home / SET_ASIDE)]


def accept_plugins(home: Path) -> None:
    """Move the waiting plugins to where they run. One goes on waiting if another has its name there."""
    for name in waiting_plugins(home):
        waiting, target = home / SET_ASIDE / name, home / "plugins" / name
        if can_hold(target, waiting.read_bytes()):
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(waiting, target)


class Placement:
    """Puts a backup's files among those that are here. None is replaced, and none is added twice."""

    def __init__(self, home: Path) -> None:
        self.renamed: dict[str, str] = {}  # the new ids of the house rules whose names were taken
        self._home = home
        self._house_rules = self._tours = self._plugins = self._pictures = 0
        self._beside: Counter[str] = Counter()  # the banks and files of puzzles added, by their ending
        self._pictures_refused = ""  # why some were left out
        self._present: dict[str, Path] = {}  # the rule files here, by their name in lower case
        self._kin: dict[str, list[Path]] = defaultdict(list)  # and by their id without "-2" and the like
        for file in rule_files_in(home / "games"):
            self._note(file)

    def place(self, backup: Archive) -> Iterator[str]:
        """Write the files that are missing here, and yield the name of each that has been seen to."""
        in_games = {
            name: unicodedata.normalize("NFC", _safe(name.removeprefix("games/")))
            for name in backup.names()
            if name.startswith("games/")
        }
        ids = {name: id_of(Path(file)) for name, file in in_games.items() if file.lower().endswith(".toml")}
        parents = _parents(backup, ids)
        for name in sorted(ids, key=lambda name: _count_ancestors(ids[name], parents)):
            self._place_house_rule(in_games[name], backup.read(name), parents.get(ids[name]))
            yield name
        for name in backup.names():
            folder, *path = name.split("/")
            if name in in_games and name.lower().endswith((BANK, PUZZLES)):
                ending = BANK if name.lower().endswith(BANK) else PUZZLES
                game_id = in_games[name][: -len(ending)]
                beside = self._home / "games" / f"{self.renamed.get(game_id, game_id)}{ending}"
                self._beside[ending] += _add(beside, backup.read(name))
            elif folder == own_tours.FOLDER and len(path) == 1 and name.lower().endswith(".toml"):
                self._place_tour(backup, name, _safe(path[0]))
            elif folder in ("plugins", SET_ASIDE) and path:
                self._set_aside(Path(*map(_safe, path)), backup.read(name))
            elif folder == own_pictures.FOLDER and len(path) == 1:
                self._place_picture(path[0], backup.read(name))
            yield name

    def sentences(self) -> Iterator[str]:
        """Yield what to tell the player."""
        if count := self._house_rules:
            yield ngettext("Added {count} house rule.", "Added {count} house rules.", count).format(
                count=count
            )
        if count := self._beside[PUZZLES]:
            message = ngettext(
                "Added the puzzles of {count} game.", "Added the puzzles of {count} games.", count
            )
            yield message.format(count=count)
        if count := self._beside[BANK]:
            yield ngettext("Added {count} deal bank.", "Added {count} deal banks.", count).format(count=count)
        if count := self._tours:
            yield ngettext("Added {count} tour.", "Added {count} tours.", count).format(count=count)
        if count := self._pictures:
            yield ngettext("Added {count} picture.", "Added {count} pictures.", count).format(count=count)
        if self._pictures_refused:
            yield _("Some pictures were left out. {reason}").format(reason=self._pictures_refused)
        for old, new in self.renamed.items():
            yield _('"{old}" is called "{new}" here.').format(old=old, new=new)
        if self._plugins:
            yield _("Its plugins are set aside, and do not run until you agree.")

    def _place_house_rule(self, name: str, content: bytes, parent: str | None) -> None:
        """Place a rule file. If its parent was renamed, it follows, so that it stays the same game."""
        game_id = id_of(Path(name))
        if parent in self.renamed:
            content = _extending(content, self.renamed[parent])

        def content_at(path: Path) -> bytes:  # by its own name, it meant the bundled game
            return _extending(content, PREFIX + game_id) if parent == game_id != id_of(path) else content

        # It may be here under another number, from an earlier restore in either direction.
        kin = sorted(self._kin[_without_number(game_id)], key=lambda file: id_of(file) != game_id)
        free = (
            self._present.get(each.name.casefold(), each) for each in numbered(self._home / "games" / name)
        )
        path = next(path for path in chain(kin, free) if can_hold(path, content_at(path)))
        if _add(path, content_at(path)):
            self._house_rules += 1
            self._note(path)
        if id_of(path) != game_id:
            self.renamed[game_id] = id_of(path)

    def _place_tour(self, backup: Archive, name: str, file_name: str) -> None:
        """Place a tour, unless it is here under any name, and add its proofs to those that are here."""
        folder = self._home / own_tours.FOLDER
        content = own_tours.with_games_renamed(backup.read(name), self.renamed)
        places = chain(rule_files_in(folder), numbered(folder / file_name))
        path = next(path for path in places if can_hold(path, content))
        self._tours += _add(path, content)
        if (proofs := own_tours.proofs_beside(Path(name)).as_posix()) in backup.names():
            own_tours.add_proofs(path, backup.read(proofs))

    def _place_picture(self, name: str, content: bytes) -> None:
        pictures = own_pictures.OwnPictures(self._home)
        if (kind := own_pictures.kind_of(name, content)) and not pictures.find(kind, name):
            try:
                pictures.add(kind, content)
                self._pictures += 1
            except SaveError as error:
                self._pictures_refused = str(error)

    def _note(self, file: Path) -> None:
        self._present[file.name.casefold()] = file
        self._kin[_without_number(id_of(file))].append(file)

    def _set_aside(self, path: Path, content: bytes) -> None:
        in_use = self._home / "plugins" / path
        if not (in_use.exists() and can_hold(in_use, content)):
            self._plugins += _add(self._home / SET_ASIDE / path, content)


def _files_under(folder: Path) -> Iterator[Path]:
    """Yield the files in a folder and its subfolders, without hidden ones and Python's caches."""
    for path in files_in(folder):
        if path.is_file():
            yield path
        elif path.name != "__pycache__" and not path.is_symlink():
            yield from _files_under(path)


def _add(file: Path, content: bytes) -> bool:
    """Write a file, under another number if its name is taken. Return False if it was here already."""
    file = next(each for each in numbered(file) if can_hold(each, content))
    if is_new := not os.path.lexists(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, content)
    return is_new


def _safe(name: str) -> str:
    return _UNSAFE_IN_A_NAME.sub("_", name)


def _without_number(game_id: str) -> str:
    return re.sub(r"(-[2-9])+$", "", game_id.casefold())


def _parents(backup: Archive, ids: Mapping[str, str]) -> dict[str, str]:
    """Return, by id, the parent of each rule file that extends one of these."""
    by_spelling: dict[str, list[str]] = defaultdict(list)
    for game_id in ids.values():
        by_spelling[canonical(game_id)].append(game_id)
    parents = {}
    for name, game_id in ids.items():
        with suppress(RuleError):  # a file that cannot be read extends nothing
            written = entry(Source.decode(backup.read(name), name).data, "extends")
            if isinstance(written, str) and (parent := find(written, by_spelling[canonical(written)])):
                parents[game_id] = parent
    return parents


def _count_ancestors(game_id: str, parents: Mapping[str, str]) -> int:
    """Count the files that a game is built on. They may go round in a circle."""
    seen = set()
    while game_id in parents and game_id not in seen:
        seen.add(game_id)
        game_id = parents[game_id]
    return len(seen)


def _extending(content: bytes, parent: str) -> bytes:
    return with_keys(Source.decode(content, "").text, {"extends": parent}).encode()
