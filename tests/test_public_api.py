"""Front ends and bundled variants use only what a stranger can, and the manual covers all of that."""

import ast
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from fortyfold import FortyfoldError

ROOT = Path(__file__).parents[1]
MANUAL = "\n".join(file.read_text(encoding="utf-8") for file in (ROOT / "docs").glob("*.md"))
PUBLIC = {
    name: import_module(name).__all__
    for name in (
        "fortyfold",
        *(
            f"fortyfold.{each}"
            for each in [
                "app",
                "authoring",
                "choosing",
                "measuring",
                "i18n",
                "parts",
                "puzzles",
                "solver",
                "standard",
                "testing",
                "tours",
                "traits",
            ]
        ),
    )
}
HELD_AS = {"session", "profile", "game", "variant", "position", "rules", "hint", "review", "listing"}
INTERNAL_MEMBERS = re.compile(r"profile\.(catalog|listeners|saves|address_of)\b|\.compiled\b")


def private_uses(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "fortyfold":
            for alias in node.names:
                full_name = f"{node.module}.{alias.name}"
                if alias.name not in PUBLIC.get(node.module, ()) and full_name not in PUBLIC:
                    yield full_name
        elif isinstance(node, ast.Import):
            modules = (alias.name for alias in node.names if alias.name.startswith("fortyfold."))
            yield from (module for module in modules if module not in PUBLIC)
    yield from (found[0] for found in INTERNAL_MEMBERS.finditer(source))


def test_front_ends_and_variants_use_only_public_names():
    files = [file for top in ("frontends", "variants") for file in (ROOT / top).rglob("*.py")]
    found = [(file.name, name) for file in files for name in private_uses(file.read_text(encoding="utf-8"))]
    assert found == []


@pytest.mark.parametrize(
    "source",
    [
        "from fortyfold.model.cards import Card",
        "from fortyfold import model",
        "import fortyfold.engine",
        "profile.catalog",
    ],
)
def test_a_private_use_is_noticed(source):
    assert list(private_uses(source))


@pytest.mark.parametrize("module", PUBLIC)
def test_every_public_name_is_in_the_manual(module):
    assert [name for name in PUBLIC[module] if not is_in_the_manual(name)] == []


def is_in_the_manual(name):
    return re.search(rf"`(@|[\w.]+\.)?{name}\b", MANUAL)


def members_used(source):
    """Yield each member that some source takes from one of the core's objects, known by its usual name."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute):
            holder = getattr(node.value, "id", getattr(node.value, "attr", "")).lstrip("_")
            if holder in HELD_AS and not node.attr.startswith("__"):
                yield f"{holder}.{node.attr}"


def test_front_ends_and_variants_use_only_members_that_the_manual_shows():
    files = [file for top in ("frontends", "variants") for file in (ROOT / top).rglob("*.py")]
    used = {member for file in files for member in members_used(file.read_text(encoding="utf-8"))}
    assert "session.undo" in used
    assert sorted(member for member in used if not is_in_the_manual(member.partition(".")[2])) == []


def test_every_error_that_we_raise_can_be_caught_by_its_public_name():
    raised = {
        each.__name__ for each in FortyfoldError.__subclasses__() if each.__module__ == "fortyfold.errors"
    }
    assert "SaveError" in raised
    assert raised <= set(PUBLIC["fortyfold"])


def test_the_front_end_and_the_bot_of_the_manual_play(home):
    page = (ROOT / "docs" / "front-ends.md").read_text(encoding="utf-8")
    bot, front_end = re.findall(r"(?ms)^```python.*?\n(.*?)^```$", page)[:2]

    def run(*arguments, typed=""):
        command = [sys.executable, "-X", "utf8", "-c", *arguments]
        return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", check=True).stdout

    assert run(bot) == "1\n"
    said = run(front_end, "klondike", typed="undo hint\nt1-t1\ndraw\n")
    assert (said.count("Type a move"), said.count("Try "), said.count("there already")) == (3, 1, 1)
