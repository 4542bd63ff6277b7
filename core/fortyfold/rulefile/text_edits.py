"""Changing some keys in the text of a rule file. Its other keys, comments and layout stay as they are."""

from collections.abc import Mapping, MutableMapping
from typing import Any

import tomlkit

from fortyfold.rulefile.spelling import find


def with_keys(text: str, keys: Mapping[str, Any]) -> str:
    """Return the text with these keys set."""
    document = tomlkit.parse(with_plain_line_ends(text))
    _merge(document, keys)
    return tomlkit.dumps(document)


def with_entry_keys(text: str, list_key: str, changes: Mapping[int, Mapping[str, Any]]) -> str:
    """Return the text with keys set in some entries of a list of tables, which are given by their index."""
    document = tomlkit.parse(with_plain_line_ends(text))
    entries: Any = document[find(list_key, document) or list_key]
    for index, keys in changes.items():
        _merge(entries[index], keys)
    return tomlkit.dumps(document)


def with_plain_line_ends(text: str) -> str:
    """Return the text with every line ending in a line feed."""
    return text.replace("\r\n", "\n").rstrip() + "\n"


def _merge(table: MutableMapping[str, Any], keys: Mapping[str, Any]) -> None:
    for key, value in keys.items():
        written = find(key, table) or key  # the file may spell it another way
        if isinstance(value, Mapping) and isinstance(table.get(written), MutableMapping):
            _merge(table[written], value)
        else:
            table[written] = value
