"""Writing rules as TOML, and the fingerprint that statistics and deal banks are filed under."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

import tomli_w

from fortyfold.rulefile.schema import FORMAT, WORDING, Rules
from fortyfold.rulefile.values import unstructure


def resolved(rules: Rules) -> dict[str, Any]:
    """Return the data of a rule file with no parent: every key, defaults and plugins' tables included."""
    return {"format": FORMAT, **unstructure(rules), **unstructure(rules.options)}


def to_toml(rules: Rules) -> str:
    """Return the resolved rules as a text that loads back as the same game."""
    return tomli_w.dumps(resolved(rules))


def differences(parent: Mapping[str, Any], child: Mapping[str, Any]) -> dict[str, Any]:
    """Return the keys that a file must set to turn the resolved data of `parent` into `child`."""
    changed = {}
    for key, value in child.items():
        if isinstance(value, Mapping) and isinstance(parent.get(key), Mapping):
            if inner := differences(parent[key], value):
                changed[key] = inner
        elif value != parent.get(key):
            changed[key] = value
    return changed


def fingerprint(rules: Rules) -> str:
    """Return a hash of the rules. Wording, layout, group names and keys at their default do not count."""
    written = unstructure(rules, defaults=False, wording=False)
    data = {key: value for key, value in written.items() if key not in WORDING}
    # A game that gains a score of its own keeps its wins. Its scores are told apart by their kind.
    data.get("scoring", {}).pop("own", None)
    for kind, more in (("tableau", "more columns"), ("cells", "more cells"), ("reserves", "more reserves")):
        if groups := getattr(rules, kind).groups:
            data[more] = [data[kind].pop(name) for name in groups]
    for table in ("scoring", "cells", "reserves"):
        if data.get(table) == {}:
            del data[table]
    data["foundations"] = list(data.get("foundations", {}).values())
    data["options"] = {
        name: held for name, held in unstructure(rules.options, defaults=False).items() if held
    }
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]
