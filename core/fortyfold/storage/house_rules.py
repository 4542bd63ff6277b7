"""Finding names for a backup's house rules among those that are here already."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from fortyfold.errors import RuleError
from fortyfold.plugins.game_files import id_of, rule_files_in
from fortyfold.plugins.names import PREFIX
from fortyfold.rulefile.editing import with_keys
from fortyfold.rulefile.reading import entry
from fortyfold.rulefile.source import Source
from fortyfold.rulefile.spelling import canonical
from fortyfold.storage.files import can_hold, numbered

# What a path is made of, and what Windows refuses in a file's name.
_UNSAFE_IN_A_NAME = re.compile(r'(?i)[/\\:*?"<>|\x00-\x1f]|^\.|^(?=(?:con|prn|aux|nul|com\d|lpt\d)\.)')


def place_house_rules(files: Mapping[str, bytes], folder: Path) -> tuple[dict[Path, bytes], dict[str, str]]:
    """Return the rule files that are missing here, and the new ids of those whose names are taken.

    A file that extends a renamed one is changed to follow it, so that it stays the same game.
    """
    present = {file.name.casefold(): file for file in rule_files_in(folder)}
    parents = _parents(files)
    missing: dict[Path, bytes] = {}
    renamed: dict[str, str] = {}
    for name in sorted(files, key=lambda name: _count_ancestors(id_of(Path(name)), parents)):
        game_id, content = id_of(Path(name)), files[name]
        parent = parents.get(game_id)
        if parent in renamed:
            content = _extending(content, renamed[parent])
        for candidate in numbered(folder / _UNSAFE_IN_A_NAME.sub("_", name)):
            path = present.get(candidate.name.casefold(), candidate)
            if parent == game_id != id_of(path):  # by its own name, it meant the bundled game
                content = _extending(content, PREFIX + game_id)
            if path not in missing and can_hold(path, content):
                break
        present[path.name.casefold()] = path
        if not path.exists():
            missing[path] = content
        if id_of(path) != game_id:
            renamed[game_id] = id_of(path)
    return missing, renamed


def _parents(files: Mapping[str, bytes]) -> dict[str, str]:
    """Return, by id, the parent of each file that extends one of these."""
    ids = {name: id_of(Path(name)) for name in files}
    by_spelling = {canonical(game_id): game_id for game_id in ids.values()}
    parents = {}
    for name, content in files.items():
        with suppress(RuleError):  # a file that cannot be read extends nothing
            written = entry(Source.decode(content, name).data, "extends")
            if isinstance(written, str) and canonical(written) in by_spelling:
                parents[ids[name]] = written if written in ids.values() else by_spelling[canonical(written)]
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
