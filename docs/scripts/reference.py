"""`make reference`: write the parts of the manual that are made from the code, and the JSON Schema."""

import json
import re
from pathlib import Path

import attrs

from fortyfold.rulefile import json_schema
from fortyfold.rulefile.entry_keys import Condition, StepKeys, Test
from fortyfold.rulefile.schema import RULE_FILE
from fortyfold.rulefile.shapes import Between, Choice, ListOf, Named, OneOf, Plain, Table, table_of
from fortyfold.rulefile.values import unstructure
from tests.support import BUNDLED, GAME_IDS, variant_of

DOCS = Path(__file__).parents[1]
SHARED_HEADINGS = {StepKeys: "The keys of a step", Condition: "The keys of a condition"}


def key_tables():
    """Return each table of keys by its heading in the manual, those of the bundled plugins too."""
    tables = dict(_tables_in(RULE_FILE, ""))
    for game in GAME_IDS:
        for name, options in variant_of(game).rules.options.items():
            tables.update(_tables_in(table_of(type(options)), name))
    return tables


def _tables_in(shape, path):
    if isinstance(shape, Named):
        yield from _tables_in(shape.item, f"{path}.NAME")
    elif isinstance(shape, ListOf) and isinstance(shape.item, Table):
        yield SHARED_HEADINGS.get(shape.item.cls, f"`[[{path}]]`"), shape.item
    elif isinstance(shape, Table):
        yield f"`[{path}]`" if path else "Top-level keys", shape
        for key in shape.keys:
            yield from _tables_in(key.shape, f"{path}.{key.name}".lstrip("."))


def _key_table(table):
    rows = ["| Key | Values | Default | Meaning |", "|---|---|---|---|"]
    for key in table.keys:
        if not isinstance(key.shape.item if isinstance(key.shape, Named) else key.shape, Table):
            rows.append(f"| `{key.name}` | {_values(key.shape)} | {_default(key)} | {key.about} |")
    return "\n".join(rows) + "\n"


def _values(shape):
    match shape:
        case Between(least, most):
            return str(least) if least == most else f"{least} to {most}"
        case Choice(words):
            return re.sub(
                r"`A`, `2`, .* (`Q`(?!, `K`)|`K`)", r"`A` to \1", ", ".join(f"`{word}`" for word in words)
            )
        case Plain(kind):
            return {bool: "`true`, `false`", str: "text", float: "a number"}[kind]
        case ListOf(item):
            return f"a list ({_values(item)})"
        case Named(item):
            return f"a table of names, each with {_values(item)}"
        case OneOf(shapes):
            return "; ".join(map(_values, shapes))
        case Table(cls) if issubclass(cls, Test):
            return "a condition"
    return "a table"


def _default(key):
    if key.default is attrs.NOTHING:
        return "required"
    if key.default is None or key.default == {}:
        return "none"
    if isinstance(key.shape, ListOf) and key.default == getattr(key.shape.item, "words", None):
        return "all"
    return f"`{json.dumps(unstructure(key.default))}`"


def _games():
    families = {}
    for game in sorted(map(BUNDLED.listing, GAME_IDS), key=lambda game: game.name.casefold()):
        also = f" Also called {', '.join(game.aliases)}." if game.aliases else ""
        families.setdefault(game.family, []).append(f"- **{game.name}** `{game.id}`: {game.summary}{also}\n")
    index = " · ".join(
        f"[{family}](#{re.sub(r'[^a-z ]', '', family.lower()).replace(' ', '-')}) {len(families[family])}"
        for family in sorted(families)
    )
    lists = (f"## {family}\n\n{''.join(families[family])}" for family in sorted(families))
    return "\n".join([f"There are {len(GAME_IDS)} games: {index}.\n", *lists])


def generated_files():
    """Return the text that each file with generated parts should have."""
    files = {file: file.read_text(encoding="utf-8") for file in DOCS.glob("*.md")}
    for heading, table in key_tables().items():
        section = re.compile(rf"(?m)(^#+ {re.escape(heading)}\n(?:(?!#|\| Key ).*\n)*)(?:\|.*\n)+")
        pages = [file for file, text in files.items() if section.search(text)]
        assert pages, f"the manual needs a heading {heading}, over a table that starts with | Key |"
        files[pages[0]] = section.sub(
            lambda found, table=table: found[1] + _key_table(table), files[pages[0]]
        )
    games = DOCS / "games.md"
    files[games] = re.sub(
        r"(?ms)^There are \d+ games.*?(?=^## Where rule books differ)",
        lambda found: _games() + "\n",
        files[games],
    )
    return files | {json_schema.SHIPPED: json_schema.json_schema()}


if __name__ == "__main__":
    for file, text in generated_files().items():
        if file.read_text(encoding="utf-8") != text:
            file.write_text(text, encoding="utf-8")
