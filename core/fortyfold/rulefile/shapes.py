"""Declaring the keys of rule files, and those declarations as plain data.

A key is a field of an attrs class, with `metadata=declare(...)`. Its type gives the values that it allows.
The reader, the writer, the JSON Schema, the manual and the house-rules editor all work from these shapes, so
a key is declared once. cattrs would read the same classes, but stops at a faulty table, and we go on
to report every fault of a file together.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin, get_type_hints

import attrs
from attrs import frozen

from fortyfold.i18n import _

LONGEST_TEXT = 2000
LONGEST_LIST = 1000

# A message for each value that has one, or a function that words any value.
Says: TypeAlias = Mapping[Any, str] | Callable[[Any], str]
Topic: TypeAlias = Literal["play", "first-card", "deal", "after-move", "wording"]


def declare(
    title: str,
    about: str,
    *,
    labels: Mapping[str, str] | None = None,
    says: Says | None = None,
    topic: Topic = "play",
    advanced: bool = False,
) -> dict[str, Any]:
    """Return the metadata of a key. Texts are untranslated messages, marked with `N_`.

    title: the heading of its control under House rules.
    about: one line for the manual, the JSON Schema and House rules.
    labels: the names of its choices under House rules.
    says: its sentence in the help. A message may use {low}, {high} and {a_high} for "Ace", "King", "a King",
        and {a_value} for a value that is a rank.
    topic: the part of the help that gets that sentence; "wording" for a text that is no rule.
    advanced: few games use it, so House rules may fold it away.
    """
    return {
        "title": title,
        "about": about,
        "labels": labels or {},
        "says": says or {},
        "topic": topic,
        "advanced": advanced,
    }


@frozen
class Between:
    """The limits of a whole number: `Annotated[int, Between(1, 8)]`."""

    least: int = -(10**9)
    most: int = 10**9


@frozen
class Choice:
    """One of some words: `Literal["up", "down"]`."""

    words: tuple[str, ...]


@frozen
class Plain:
    """Any value of a type: true or false, a text, or a number that need not be whole."""

    type: type[bool] | type[str] | type[float]


@frozen
class ListOf:
    """A list of values of one shape: `tuple[int, ...]`."""

    item: "Shape"


@frozen
class OneOf:
    """A value of any of several shapes: a union."""

    shapes: tuple["Shape", ...]


@frozen
class Named:
    """A table whose keys are names of the author's choosing."""

    item: "Shape"


@frozen
class Key:
    """One key of a table. `declare` explains the fields from `title` on."""

    name: str
    attribute: str  # of the class: "from_" for the key `from`, which is a word of Python's
    shape: "Shape"
    default: Any  # attrs.NOTHING if the key is required
    title: str
    about: str
    labels: Mapping[str, str]
    says: Says
    topic: Topic
    advanced: bool

    @property
    def entry(self) -> "Table | None":
        """The table of each entry, if this key may hold a list of tables."""
        shapes = self.shape.shapes if isinstance(self.shape, OneOf) else (self.shape,)
        items = (shape.item for shape in shapes if isinstance(shape, ListOf))
        return next((item for item in items if isinstance(item, Table)), None)

    def label(self, word: str) -> str:
        """Return the name of one of this key's choices, in the player's language."""
        return _(self.labels[word]) if word in self.labels else _as_title(word)

    def sentence(self, value: object, **names: str) -> str:
        """Return what the help says of a value, or "". `names` fill the placeholders of its message."""
        if callable(self.says):
            return self.says(value)
        return _(self.says[value]).format(**names) if value in self.says else ""


@frozen
class Table:
    """An attrs class, and the keys that are read into it."""

    cls: type
    keys: tuple[Key, ...]
    groups: "Table | None" = None  # what any further table inside this one is read as, into `groups`


Shape: TypeAlias = Between | Choice | Plain | ListOf | OneOf | Named | Table


def table_of(cls: type) -> Table:
    """Return the keys of an attrs class. Fields with `metadata={"key": False}` are not read from files."""
    return _table_of(cls)


@lru_cache(maxsize=256)
def _table_of(cls: type) -> Table:
    hints = get_type_hints(cls, include_extras=True)
    fields = (field for field in attrs.fields(cls) if field.init and field.metadata.get("key", True))
    keys = tuple(_key_of(field, hints[field.name]) for field in fields)
    groups = next((field for field in attrs.fields(cls) if field.metadata.get("groups")), None)
    return Table(cls, keys, table_of(get_args(hints[groups.name])[1]) if groups else None)


def _key_of(field: "attrs.Attribute[Any]", hint: Any) -> Key:
    # A plugin's field may have no metadata, or only "about".
    declared = {
        name: field.metadata.get(name, blank) for name, blank in declare(_as_title(field.name), "").items()
    }
    return Key(field.name.rstrip("_"), field.name, _shape_of(hint), _default(field), **declared)


def _as_title(word: str) -> str:
    return word.replace("_", " ").replace("-", " ").replace("color", "colour").capitalize()


def _default(field: "attrs.Attribute[Any]") -> Any:
    factory = getattr(field.default, "factory", None)
    return factory() if factory else field.default


def _one_of(shapes: tuple[Shape, ...]) -> Shape:
    """Join the members of a union. Choices that stand side by side become one."""
    joined = [shapes[0]]
    for shape in shapes[1:]:
        if isinstance(shape, Choice) and isinstance(last := joined[-1], Choice):
            joined[-1] = Choice(last.words + shape.words)
        else:
            joined.append(shape)
    return OneOf(tuple(joined)) if len(joined) > 1 else joined[0]


def _shape_of(hint: Any) -> Shape:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        limits = [each for each in arguments if isinstance(each, Between)]
        return limits[0] if limits else _shape_of(arguments[0])
    if origin is Literal and all(isinstance(each, str) for each in arguments):
        return Choice(arguments)
    if origin in (Union, UnionType):
        shapes = tuple(_shape_of(each) for each in arguments if each is not NoneType)
        return _one_of(shapes)
    if origin in (list, Sequence) or (origin is tuple and arguments[1:] == (...,)):
        return ListOf(_shape_of(arguments[0]))
    if origin in (dict, Mapping):
        return Named(_shape_of(arguments[1]))
    if hint is int:
        return Between()
    if hint in (bool, str, float):
        return Plain(hint)
    if attrs.has(hint):
        return table_of(hint)
    raise TypeError(f"a rule file cannot hold a value of type {hint!r}")
