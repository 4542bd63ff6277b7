"""The JSON Schema with which editors complete and check rule files.

After a change to the vocabulary, `make reference` writes the shipped copy again.
"""

import json
from pathlib import Path
from typing import Any

import attrs

from fortyfold.rulefile.entry_keys import Condition, StepKeys, Test
from fortyfold.rulefile.schema import RULE_FILE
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
from fortyfold.rulefile.values import unstructure

# Players' rule files point to this path in their `#:schema` line, so it must not move.
SHIPPED = Path(__file__).parents[1] / "rules" / "rule-file.schema.json"

_SHARED = (Test, Condition, StepKeys)  # tables that occur in many places, and are defined once
_PLAIN: dict[type, dict[str, Any]] = {
    bool: {"type": "boolean"},
    str: {"type": "string", "maxLength": LONGEST_TEXT},
    float: {"type": "number"},
}


def json_schema() -> str:
    """Return the schema of every key, as JSON text."""
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",  # the draft that TOML editors all know
        "title": "Fortyfold rule file",
        **_schema_of(RULE_FILE),
        "additionalProperties": {"description": "A plugin's own table.", "type": "object"},
        "definitions": {cls.__name__: _table_schema(table_of(cls)) for cls in _SHARED},
    }
    return json.dumps(schema, indent=2) + "\n"


def _schema_of(shape: Shape) -> dict[str, Any]:
    match shape:
        case Between(least, most):
            return {"type": "integer", "minimum": least, "maximum": most}
        case Choice(words):
            return {"enum": list(words)}
        case Plain(kind):
            return _PLAIN[kind]
        case ListOf(item):
            return {"type": "array", "items": _schema_of(item), "maxItems": LONGEST_LIST}
        case OneOf(shapes):
            return {"anyOf": [_schema_of(each) for each in shapes]}
        case Named(item):
            return {"type": "object", "additionalProperties": _schema_of(item)}
        case Table(cls):
            return {"$ref": f"#/definitions/{cls.__name__}"} if cls in _SHARED else _table_schema(shape)


def _table_schema(table: Table) -> dict[str, Any]:
    # No key is required, since a parent may supply it.
    properties = {key.name: _property(key) for key in table.keys}
    others = _schema_of(table.groups) if table.groups else False
    return {"type": "object", "properties": properties, "additionalProperties": others}


def _property(key: Key) -> dict[str, Any]:
    has_default = key.default not in (attrs.NOTHING, None) and not isinstance(key.shape, Table | Named)
    default = {"default": unstructure(key.default)} if has_default else {}
    return {"description": key.about, **_schema_of(key.shape), **default}
