"""Which rule file each game's name means: a bundled one, a package's, or the player's own."""

import unicodedata
from collections.abc import Mapping
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, Literal, NamedTuple

from attrs import evolve

from fortyfold.i18n import _
from fortyfold.plugins.discovery import Plugins
from fortyfold.plugins.names import PREFIX
from fortyfold.plugins.paths import files_in
from fortyfold.rulefile.source import Source

Origin = Literal["bundled", "package", "own", "elsewhere"]


class GameFile(NamedTuple):
    """A rule file, and the address that its saves are filed under."""

    file: Traversable
    id: str
    address: str
    origin: Origin


def id_of(file: Traversable) -> str:
    """Return a file's name without its ending, which an editor may have added twice."""
    stem = file.name.rpartition(".")[0] or file.name
    return unicodedata.normalize("NFC", stem[:-5] if stem.lower().endswith(".toml", 1) else stem)


def rule_files_in(folder: Path) -> list[Path]:
    """Return the rule files in a folder."""
    return [file for file in files_in(folder) if file.name.lower().endswith(".toml")]


def find_games(plugins: Plugins, folder: Path) -> tuple[dict[str, GameFile], list[str]]:
    """Return all games by address, and a message for each file that is left out because its id is taken."""
    found = [
        *(_listed(file, "bundled") for file in plugins.bundled_files),
        *(_listed(file, "package") for file in plugins.other_files),
        *(_listed(file, "own") for file in rule_files_in(folder)),
    ]
    games: dict[str, GameFile] = {}
    left_out = []
    for game in found:
        takes_prefix = game.origin != "bundled" and game.address.startswith(PREFIX)
        first = None if takes_prefix else games.setdefault(game.address.casefold(), game)
        if first is not game and (first is None or str(first.file) != str(game.file)):
            message = _('{file} is not listed: there is a game "{id}" already. Rename it.')
            left_out.append(message.format(file=game.file, id=game.id))
    return {game.address: game for game in games.values()}, left_out


def _listed(file: Traversable, origin: Origin) -> GameFile:
    game_id = id_of(file)
    return GameFile(file, game_id, PREFIX + game_id if origin == "bundled" else game_id, origin)


class Sources:
    """Parses rule files, each of them again only when it has changed."""

    def __init__(self) -> None:
        self._parsed: dict[str, tuple[object, Source]] = {}

    def read(self, game: GameFile) -> Source:
        """Return a parsed rule file. A bundled one builds only on bundled games and plugins."""
        key, is_bundled = str(game.file), game.origin == "bundled"
        stamp = "bundled" if is_bundled else _stamp_of(game.file)
        if key not in self._parsed or self._parsed[key][0] != stamp:
            source = Source.read(game.file)
            if is_bundled:
                source = evolve(source, data=_with_bundled_names(source.data), is_bundled=True)
            self._parsed[key] = stamp, source
        return self._parsed[key][1]


def _stamp_of(file: Traversable) -> tuple[int, int] | None:
    try:
        status = file.stat() if isinstance(file, Path) else None
    except OSError:
        return None
    return status and (status.st_mtime_ns, status.st_size)


def _with_bundled_names(data: Mapping[str, Any]) -> dict[str, Any]:
    named = dict(data)
    if "extends" in data:
        named["extends"] = PREFIX + data["extends"]
    if "plugins" in data:
        named["plugins"] = [name if name == "standard" else PREFIX + name for name in data["plugins"]]
    return named
