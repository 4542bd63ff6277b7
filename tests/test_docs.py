"""The manual for game authors stays in step with the code, and its examples run."""

import importlib
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import fortyfold
from docs.scripts.reference import generated_files
from fortyfold import standard, testing
from fortyfold.engine import hookspecs
from fortyfold.rulefile import draft, reader, shapes, source
from fortyfold.rulefile.writer import to_toml
from fortyfold_cli import main
from tests.support import BUNDLED

DOCS = Path(__file__).parents[1] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def blocks(name):
    """The language, the file that it is titled with (if any) and the text of each code block."""
    return re.findall(r'(?ms)^```(\w+)(?: title="(.*?)")?\n(.*?)^```$', page(name))


def first_table(text, heading):
    section = text.split(f"# {heading}\n")[1]
    return re.search(r"(?m)(^\|.*\n)+", section)[0].splitlines()[2:]


def test_the_keys_the_games_and_the_schema_are_in_step():
    stale = [
        file.name for file, text in generated_files().items() if file.read_text(encoding="utf-8") != text
    ]
    assert not stale, "run: make reference"


def test_the_reference_states_the_limits():
    assert [row.split(" | ")[1] for row in first_table(page("rule-files.md"), "Limits")] == [
        f"{source.LARGEST_FILE // 1024} KiB |",
        f"{source.DEEPEST_NESTING} levels |",
        f"{source.MOST_KEYS} |",
        f"{shapes.LONGEST_LIST} items |",
        f"{shapes.LONGEST_TEXT} characters |",
        f"{reader.LONGEST_CHAIN} files |",
        f"{draft.MOST_PILES} |",
        f"{draft.MOST_FAULTS} |",
    ]


@pytest.mark.parametrize("name", ["rule-files.md", "language.md", "mechanics.md"])
def test_the_examples_of_the_reference_load(name):
    examples = [text for language, _, text in blocks(name) if language == "toml"]
    assert examples
    for text in examples:
        assert to_toml(BUNDLED.load_text(text, "example").rules)


def test_every_hook_and_public_name_is_documented():
    hooks = [name for name in vars(hookspecs) if name.startswith("fortyfold_")]
    names = [*hooks, *fortyfold.__all__, *testing.__all__, *(f"standard.{each}" for each in standard.__all__)]
    manual = page("plugins.md") + page("hooks.md") + page("checking.md")
    assert [name for name in names if not re.search(rf"`@?{name}\b", manual)] == []


def test_the_example_plugins_keep_the_contract(home):
    for _, title, text in blocks("plugins.md"):
        if title:
            (home / title).write_text(text, encoding="utf-8")
    games = [file.stem for file in (home / "games").iterdir()]
    assert games
    for game in games:
        testing.check_variant(game, deals=2, moves=60)
    for language, title, text in blocks("plugins.md") + blocks("hooks.md") + blocks("checking.md"):
        if language == "python" and not title:
            exec(text, {"__name__": "fortyfold"})


def test_each_hook_has_an_example_and_each_example_makes_a_difference(home, monkeypatch):
    monkeypatch.setattr("fortyfold.checks.playouts.DEALS", 2)
    examples = {title: text for language, title, text in blocks("hooks.md") if title}
    hooks = [name for name in vars(hookspecs) if name.startswith("fortyfold_")]
    assert [hook for hook in hooks if f"\ndef {hook}(" not in page("hooks.md")] == []
    game = examples.pop("games/mine.toml")
    for title, text in examples.items():
        (home / title).write_text(text, encoding="utf-8")
        (home / "games" / "mine.toml").write_text(game.replace("open-deal", Path(title).stem))
        testing.check_variant("mine", deals=1, moves=30)
        assert testing.examine("mine", deals=0).findings == ()
        (home / title).unlink()


def run_command(command, site, monkeypatch):
    """What a command of the tutorial prints, run with no network or window. pip installs into `site`."""
    match shlex.split(command):
        case ["export", setting]:
            name, value = setting.split("=")
            monkeypatch.setenv(name, value.replace("$PWD", str(Path.cwd())))
        case ["mv", *files, folder]:
            for file in files:
                shutil.move(file, folder)
        case ["fortyfold", *words]:
            importlib.invalidate_caches()
            ran = CliRunner().invoke(main, words + ["--text"] * (words[0] == "play"))
            assert ran.exit_code == 0 or ".toml, line" in ran.stderr, ran.output  # mistakes made on purpose
            return ran.output
        case words:
            offline = ["--no-index", "--no-build-isolation", "--no-deps", "--no-cache-dir", "--target", site]
            arguments = [sys.executable, "-m", *words, *(offline if words[0] == "pip" else [])]
            done = subprocess.run(arguments, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout + done.stderr
            return done.stdout
    return ""


def test_the_tutorial_runs(tmp_path, monkeypatch):
    folder, site = tmp_path / "tutorial", tmp_path / "site"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.setenv("PIP_DISABLE_PIP_VERSION_CHECK", "1")
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    for language, title, text in blocks("tutorial.md"):
        file = folder / title
        if language == "console":
            for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", text):
                printed = run_command(command, site, monkeypatch)
                pieces = [piece.strip() for piece in re.split("…|\n", shown)]
                assert [piece for piece in pieces if piece not in printed] == [], printed
                assert (".toml, line" in printed) == (".toml, line" in shown), printed
        elif language == "diff":
            old, new = (re.sub(r"(?m)^.", "", re.sub(rf"(?m)^\{sign}.*\n", "", text)) for sign in "+-")
            assert old in file.read_text()
            file.write_text(file.read_text().replace(old, new))
        else:
            file.parent.mkdir(exist_ok=True)
            file.write_text(text, encoding="utf-8")
    assert list(site.rglob("hope.toml"))


def test_the_house_rule_and_the_plugin_of_the_readme_work_together(home):
    code = {language: text for language, _, text in blocks("../README.md")}
    (home / "plugins" / "no_kings_in_gaps.py").write_text(code["python"])
    (home / "games" / "mine.toml").write_text('plugins = ["no-kings-in-gaps"]\n' + code["toml"])
    variant = fortyfold.load_variant("mine")
    moves = variant.legal_moves(testing.arrange(variant, t1="2C KH", t2="2C QS"))
    assert {move.source for move in moves} == {"t2", "stock"}
    assert variant.rules.stock.redeals == 1
