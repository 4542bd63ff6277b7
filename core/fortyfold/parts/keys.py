"""What the parts take from the declarations of keys: the values that are allowed, and their sentences."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, TypeVar

from fortyfold.errors import Fault
from fortyfold.model.cards import rank_name
from fortyfold.parts.phrases import has_places
from fortyfold.rulefile.column_keys import Columns
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.sentences import place_sentence
from fortyfold.rulefile.shapes import Topic, table_of
from fortyfold.rulefile.values import structure, unstructure
from fortyfold.rulefile.words import RANKS, a_rank, rank_number

_Table = TypeVar("_Table")


def checked(table: type[_Table], **keys: object) -> _Table:
    """Return a part's arguments as a table. Raise `ValueError` for one that no rule file could hold."""
    cls: type = table
    read: _Table = _read(cls, *((name, tuple(v) if isinstance(v, list) else v) for name, v in keys.items()))
    return read


@lru_cache(maxsize=256)
def _read(table: type, *keys: tuple[str, object]) -> Any:
    faults: list[Fault] = []
    read = structure(table, unstructure(dict(keys)), faults)
    if faults:
        raise ValueError(f"{faults[0].key}: {faults[0].message}")
    return read


def key_sentences(rules: Rules, table: Any, topic: Topic = "play") -> Iterator[str]:
    """Yield the sentences that the keys of a table declare for their values, in the order of the keys."""
    keys = (key for key in table_of(type(table)).keys if key.says and key.topic == topic)
    return (key_sentence(rules, table, key.name) for key in keys)


def key_sentence(rules: Rules, table: Any, name: str) -> str:
    """Return the sentence that one key of a table declares for its value."""
    key, value = next(key for key in table_of(type(table)).keys if key.name == name), getattr(table, name)
    if isinstance(table, Columns) and (said := place_sentence(name, value)) and has_places(rules):
        return said
    low, high = rules.ranks[0], rules.ranks[-1]
    return key.sentence(
        value,
        low=rank_name(rank_number(low)),
        high=rank_name(rank_number(high)),
        a_high=a_rank(high),
        a_value=a_rank(value) if value in RANKS else "",
    )


def paragraph(*sentences: str) -> str:
    """Join sentences, leaving out empty ones and repeats."""
    return " ".join(dict.fromkeys(filter(None, sentences)))
