"""Converting between TOML data and attrs objects. Types are strict: `true` and 3.9 are not counts."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import attrs

from fortyfold.errors import Fault, UnknownKey
from fortyfold.i18n import _, listed
from fortyfold.rulefile.advice import allowed, new_group_advice, shown, value_advice
from fortyfold.rulefile.shapes import (
    LONGEST_LIST,
    LONGEST_TEXT,
    Between,
    Choice,
    Key,
    ListOf,
    Named,
    OneOf,
    Plain,
    Shape,
    Table,
    table_of,
)
from fortyfold.rulefile.spelling import canonical, did_you_mean, find, find_value, nearest

_Class = TypeVar("_Class")
# A table under one of these names is a slip. Under any other it is a group, even if a key has that name too.
_FIRST_KEYS = ("piles", "cards", "face_up", "build", "match", "move", "empty", "refill")
_FAULTY: Any = object()  # in place of a value whose fault has been reported


def structure(cls: type[_Class], data: object, faults: list[Fault], key: str = "") -> _Class | None:
    """Build `cls` from TOML data, adding to `faults`. A faulty key keeps its default, if it has one."""
    built: _Class | None = read_table(table_of(cls), data, faults, key)
    return built


def read_table(table: Table, data: object, faults: list[Fault], key: str = "") -> Any:
    """Do as `structure` does, for a table that has more keys than its class."""
    value = _Reader(table, key, faults).read(table, data, key)
    return None if value is _FAULTY else value


def unstructure(value: Any, *, defaults: bool = True, wording: bool = True) -> Any:
    """Return the TOML data of an object, perhaps without default values, or texts that are no rules."""
    if attrs.has(type(value)):
        table = table_of(type(value))
        data = {
            key.name: unstructure(held, defaults=defaults, wording=wording)
            for key in table.keys
            if (held := getattr(value, key.attribute)) is not None
            and (defaults or held != key.default)
            and (wording or key.topic != "wording")
        }
        return data | (unstructure(value.groups, defaults=defaults, wording=wording) if table.groups else {})
    if isinstance(value, Mapping):
        return {name: unstructure(item, defaults=defaults, wording=wording) for name, item in value.items()}
    if isinstance(value, tuple | list):
        return [unstructure(item, defaults=defaults, wording=wording) for item in value]
    return value


def _tables_with_key(table: Table, name: str, path: str) -> Iterator[str]:
    """Yield the dotted names of the tables that have a key of this name."""
    for key in table.keys:
        if find(name, [key.name]):
            yield path
        if isinstance(key.shape, Table):
            yield from _tables_with_key(key.shape, name, _dotted(path, key.name))
        elif isinstance(key.shape, Named) and isinstance(key.shape.item, Table):
            yield from _tables_with_key(key.shape.item, name, _dotted(path, key.name, "NAME"))


def _dotted(*parts: str) -> str:
    return ".".join(filter(None, parts))


class _Reader(NamedTuple):
    """Reads data by its shape, and goes on after a fault so that all faults are reported together."""

    root: Table
    root_key: str
    faults: list[Fault]

    def read(self, shape: Shape, value: Any, key: str, siblings: Sequence[Key] = ()) -> Any:
        """Return the value as `shape` reads it, or report a fault. `siblings` are the keys beside it."""
        result = self._convert(shape, value, key)
        if result is not None:
            return result
        message = _("{value} is not allowed. Use {allowed}.").format(
            value=shown(value), allowed=allowed(shape)
        )
        return self._fault(key, f"{message} {value_advice(shape, value, siblings)}".strip())

    def _fault(self, key: str, message: str) -> Any:
        self.faults.append(Fault(key, message))
        return _FAULTY

    def _convert(self, shape: Shape, value: Any, key: str) -> Any:
        """Return the value as `shape` reads it, or None if it is not of that shape at all."""
        match shape:
            case Between(least, most) if type(value) is int and least <= value <= most:
                return value
            case Choice(words) if type(value) is str or (type(value) is int and 0 <= value < 100):
                return find_value(str(value), words)
            case Plain(kind) if kind is float and type(value) in (int, float) and abs(value) < 1e300:
                return None if math.isnan(value) else float(value)
            case Plain(kind) if type(value) is kind and kind is not float:
                return None if isinstance(value, str) and len(value) > LONGEST_TEXT else value
            case OneOf(shapes):
                attempts = (self._convert(each, value, key) for each in shapes)
                return next((result for result in attempts if result is not None), None)
            case ListOf(item) if isinstance(value, list):
                if len(value) > LONGEST_LIST:
                    message = _("has {count} items, and the limit is {limit}.")
                    return self._fault(key, message.format(count=len(value), limit=LONGEST_LIST))
                items = tuple(self.read(item, each, key) for each in value)
                return _FAULTY if _FAULTY in items else items
            case Named(item) if isinstance(value, Mapping):
                return self._named(item, value, key)
            case Table() if isinstance(value, Mapping):
                return self._table(shape, value, key)
        return None

    def _named(self, item: Shape, data: Mapping[str, Any], key: str) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for name, value in data.items():
            if isinstance(item, Table) and not isinstance(value, Mapping):
                groups = [f"[{key}.{each}]" for each in data if isinstance(data[each], Mapping)]
                example = listed(groups, "or") or f"[{key}.main]"
                message = _("must go in a named group, such as {example}.").format(example=example)
                self._fault(f"{key}.{name}", message)
            elif found and (missing := _missing_keys(item, value)):
                self._fault(f"{key}.{name}", new_group_advice(key, name, list(found), missing[0]))
            elif (result := self.read(item, value, f"{key}.{name}")) is not _FAULTY:
                found[name] = result
        return found

    def _table(self, table: Table, data: Mapping[str, Any], path: str) -> Any:
        keys = {key.name: key for key in table.keys}
        found, groups = {}, {}
        for written, value in data.items():
            name = find(written, keys)
            if table.groups and isinstance(value, Mapping) and name not in _FIRST_KEYS:
                groups[written] = value
            elif name:
                found[name] = self.read(keys[name].shape, value, _dotted(path, written), table.keys)
            else:
                self.faults.append(self._unknown_key(written, list(keys), path))
        if table.groups:
            found["groups"] = self._named(table.groups, groups, path)
        for name in _missing_keys(table, data):
            misspelt = any(nearest(written, keys) == name for written in data)  # and so reported already
            message = _("is missing. Give {allowed}.").format(allowed=allowed(keys[name].shape))
            found[name] = _FAULTY if misspelt else self._fault(_dotted(path, name), message)
        if any(found[key.name] is _FAULTY for key in table.keys if key.default is attrs.NOTHING):
            return _FAULTY
        try:
            return table.cls(
                **{
                    keys[name].attribute if name in keys else name: value
                    for name, value in found.items()
                    if value is not _FAULTY
                }
            )
        except (TypeError, ValueError) as error:  # a plugin's own attrs validator
            return self._fault(path, str(error.args[0]) if error.args else repr(error))

    def _unknown_key(self, written: str, keys: list[str], path: str) -> UnknownKey:
        if tables := list(_tables_with_key(self.root, written, self.root_key)):
            advice = " " + _where_it_belongs(tables)
            meant = [_dotted(table, written).partition(".NAME")[0] for table in tables]
        else:
            advice = did_you_mean(written, keys)
            meant = [_dotted(path, near)] if (near := nearest(written, keys)) else []
        known = _("The keys here are {keys}.").format(keys=listed(keys))
        return UnknownKey(_dotted(path, written), _("unknown key.") + f"{advice} {known}", meant=tuple(meant))


def _where_it_belongs(tables: Sequence[str]) -> str:
    headers = listed([f"[{table}]" for table in tables if table], "or")
    if all(tables):
        return _("It belongs under {tables}.").format(tables=headers)
    if not headers:
        return _("It belongs at the top, above every [table].")
    return _("It belongs at the top, above every [table], or under {tables}.").format(tables=headers)


def _missing_keys(shape: Shape, data: Mapping[str, Any]) -> list[str]:
    keys = shape.keys if isinstance(shape, Table) else ()
    return [key.name for key in keys if key.default is attrs.NOTHING and not find(key.name, data)]


def merged(parent: Mapping[str, Any], child: Mapping[str, Any]) -> dict[str, Any]:
    """Lay a child's keys over its parent's. Tables merge key by key, and other values are replaced."""
    result, spellings = dict(parent), {canonical(key): key for key in parent}
    for written, value in child.items():
        key = spellings.get(canonical(written), written)
        both_tables = isinstance(value, dict) and isinstance(result.get(key), dict)
        result[key] = merged(result[key], value) if both_tables else value
    return result
