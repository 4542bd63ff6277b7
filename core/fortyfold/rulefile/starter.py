"""A rule file to start from: it plays at once, and shows every key that its author might change."""

import json
from collections.abc import Iterator
from typing import Any

import tomli_w
from attrs import evolve

from fortyfold.i18n import _
from fortyfold.rulefile.advice import allowed
from fortyfold.rulefile.json_schema import SHIPPED
from fortyfold.rulefile.reader import name_from
from fortyfold.rulefile.schema import WORDING, Rules
from fortyfold.rulefile.shapes import table_of
from fortyfold.rulefile.values import unstructure
from fortyfold.rulefile.writer import to_toml

_NO_RULES = (*WORDING, "plugins")


def starter(game_id: str, parent: Rules, parent_id: str | None) -> str:
    """Return the text of a rule file that extends `parent`, or copies it if it has no id to extend."""
    head = f"#:schema {SHIPPED.resolve().as_uri()}\n"
    name, summary = name_from(game_id), _("A variant of {game}.").format(game=parent.name)
    if parent_id is None:
        copy = evolve(parent, name=name, summary=summary, aliases=(), tips=(), featured=0, twins=())
        return head + to_toml(copy)
    own = tomli_w.dumps({"name": name, "summary": summary, "extends": parent_id})
    lines = ["", "# " + _("To change a rule, take the first # away from its line and edit the value.")]
    lines += _commented_keys(parent, _NO_RULES)
    own_score = parent.scoring.own
    headers: dict[str, Any] = {
        "tableau": parent.tableau,
        **{f"foundations.{_quoted_key(group)}": table for group, table in parent.foundations.items()},
        **{key: getattr(parent, key) for key in ("stock", "cells", "reserves", "scoring")},
        **{
            f"{kind}.{_quoted_key(group)}": table
            for kind in ("tableau", "cells", "reserves")
            for group, table in getattr(parent, kind).groups.items()
        },
        **({"scoring.own": own_score} if own_score and not own_score.optional else {}),
        **{_quoted_key(name): table for name, table in parent.options.items()},
    }
    for header, table in headers.items():
        lines += ["", f"[{header}]", *_commented_keys(table)]
    return head + own + "\n".join(lines) + "\n"


def _commented_keys(table: Any, left_out: tuple[str, ...] = ()) -> Iterator[str]:
    """Yield a comment line for each key of a table, with its value and the values that it allows."""
    for key in table_of(type(table)).keys:
        value = unstructure(getattr(table, key.attribute))
        if key.name not in left_out and value is not None and not _holds_table(value):
            setting = f"{key.name} = {json.dumps(value, ensure_ascii=False)}"
            yield f"# {setting:<28} # {allowed(key.shape)}"


def _holds_table(value: object) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(map(_holds_table, value)))


def _quoted_key(name: str) -> str:
    """Put a name in quotes if TOML needs them."""
    return tomli_w.dumps({name: 0}).rpartition(" = ")[0]
