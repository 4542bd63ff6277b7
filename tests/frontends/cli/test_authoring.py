import json
import os
import re
import subprocess
import sys
import tomllib
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from click.testing import CliRunner
from jsonschema import validate
from PIL import Image

from fortyfold import Game, load_variant
from fortyfold.app import Profile, read_position, use_chosen_language
from fortyfold.authoring import create_plugin
from fortyfold.rulefile.json_schema import SHIPPED
from fortyfold.rulefile.writer import fingerprint
from fortyfold.storage.exchange import export_game
from fortyfold_cli import main
from tests.support import add_plugin, variant_of


def run(*words):
    return CliRunner().invoke(main, [str(word) for word in words])


def files_under(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_check_passes_a_sound_game():
    result = run("check", "golf", "--deals", 2)
    assert result.exit_code == 0
    assert re.match(r"Golf passes: \d+ random moves in 2 deals", result.stdout)


def test_check_reports_every_fault_of_a_file(tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "golf"\ndecks = true\nstock.drew = 1')
    result = run("check", tmp_path / "mine.toml")
    assert result.exit_code == 1
    assert re.findall(r"line \d: [\w.]+", result.stderr) == ["line 2: decks", "line 3: stock.drew"]


def test_check_reports_a_plugin_that_fails_in_play(home):
    code = "@hookimpl\ndef fortyfold_after_move(): return lambda p, move: p.replace({'f1': ()})"
    add_plugin(home, "leaky", code)
    result = run("check", "leaky")
    assert result.exit_code == 1
    assert re.match(r"The move .*lacks A.*\nIt happened in Leaky, deal \d+, after:\n", result.stderr)


@pytest.mark.parametrize("parent", ["forty-thieves", "rouge-forty", "strata", "canfield", "tripeaks"])
def test_a_starter_is_its_parent_with_or_without_its_comment_signs(home, parent):
    assert run("new-game", "déjà-vu", "--from", parent).exit_code == 0
    file, expected = home / "games" / "déjà-vu.toml", fingerprint(variant_of(parent).rules)
    assert (load_variant("déjà-vu").name, fingerprint(load_variant("déjà-vu").rules)) == ("Déjà Vu", expected)
    text, keys = re.subn(r"(?m)^# (?=\w+ = )", "", file.read_text(encoding="utf-8"))
    file.write_text(text, encoding="utf-8")
    assert keys > 30
    assert fingerprint(load_variant("déjà-vu").rules) == expected
    with open(url2pathname(urlparse(text.split()[1]).path)) as schema:  # noqa: PTH123
        validate(tomllib.loads(text), json.load(schema))


def test_a_starter_from_a_path_stands_alone(home, tmp_path):
    parent = tmp_path / "golf.toml"
    parent.write_text('extends = "klondike"\nstock.draw = 2')
    assert run("new-game", "mine", "--from", parent).exit_code == 0
    parent.unlink()
    assert load_variant("mine").rules.stock.draw == 2


@pytest.mark.parametrize(
    "game_id",
    ["../out", "a/b", "a\\b", "a.toml", "", ".", "nul", "x" * 300, "a\n", "mine", "MINE"],
)
def test_new_game_never_overwrites_and_never_takes_a_path(home, game_id):
    (home / "games" / "mine.toml").write_text("precious")
    before = files_under(home.parent)
    result = run("new-game", game_id, "--from", "golf")
    assert result.exit_code == 1
    assert re.search("cannot be an id|already", result.stderr)
    assert files_under(home.parent) == before


def test_new_game_writes_nothing_without_a_parent(home):
    assert 'mean "golf"' in run("new-game", "mine", "--from", "gulf").stderr
    assert files_under(home) == {}


def test_a_new_plugin_passes_its_own_tests_and_fetches_no_fortyfold(tmp_path):
    folder = tmp_path / "2 Étoiles"
    assert run("new-plugin", folder).exit_code == 0
    project = tomllib.loads((folder / "pyproject.toml").read_text())
    assert project["project"]["entry-points"] == {"fortyfold": {"2-etoiles": "fortyfold_2_etoiles"}}
    assert "fortyfold" not in str(project["project"]["dependencies"] + project["build-system"]["requires"])
    (game,) = folder.glob("*/games/*.toml")
    assert (game.parent / game.read_text().split()[1]).read_text() == SHIPPED.read_text()
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"],
        cwd=folder,
        env={**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert "2 passed" in ran.stdout


@pytest.mark.soak
def test_a_new_plugin_is_strictly_typed_with_its_tests(tmp_path):
    assert run("new-plugin", tmp_path / "mine").exit_code == 0
    command = [sys.executable, "-m", "mypy", "--strict", "."]
    ran = subprocess.run(command, cwd=tmp_path / "mine", capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout


@pytest.mark.parametrize("name", ["full", "full/notes.txt", "standard", "cli", "日本"])
def test_new_plugin_refuses_a_used_folder_or_name(tmp_path, name):
    (tmp_path / "full").mkdir()
    (tmp_path / "full" / "notes.txt").write_text("precious")
    before = files_under(tmp_path)
    result = run("new-plugin", tmp_path / name)
    assert result.exit_code != 0
    assert "bug" not in result.stderr
    assert files_under(tmp_path) == before


def test_check_fails_a_game_with_a_finding_that_still_opens(home):
    (home / "games" / "mine.toml").write_text(
        'extends = "golf"\nlayout = [{ piles = "t", at = [0, 1], step = [0, 0] }]'
    )
    result = run("check", "mine", "--deals", 1, "--seconds", 0.01)
    assert (result.exit_code, run("show", "mine").exit_code) == (1, 0)
    assert "mine.toml, line 2: layout: piles lie on one another" in result.stderr
    verdict, autoplay = result.stdout.split("Autoplay is off")
    assert re.fullmatch(r"Mine does not pass: 1 finding\.\n.*The solver won \d of 1 deal;.*\n", verdict)
    assert "The goal is not the usual one" in autoplay


def test_show_draws_a_deal_without_a_window(tmp_path):
    script = "import sys, fortyfold_cli\ntry: fortyfold_cli.main()\nfinally: print('kivy' in sys.modules)"
    arguments = ["show", "calculation", "--image", tmp_path / "a.PNG", "--width", "400"]
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=True
    )
    assert done.stdout.endswith("False\n")
    with Image.open(tmp_path / "a.PNG") as picture:
        assert picture.width == 400 > picture.height
        assert sum(picture.convert("L").histogram()[240:]) > 5000  # the white of five cards
    assert "must end in .png" in run("show", "golf", "--image", tmp_path / "a.txt").stderr


def test_the_terminal_watches_too(home, monkeypatch):
    file, lines = home / "games" / "mine.toml", iter(["t1-c4", "look", "quit"])
    file.write_text('extends = "freecell"')

    def typed(prompt):
        if (line := next(lines)) == "look":
            file.write_text('extends = "freecell"\ncells.piles = 3')
        return line

    monkeypatch.setattr("builtins.input", typed)
    assert "Reloaded, without 1 move" in run("play", "mine", "--watch", "--text").stdout
    assert "needs a GAME" in run("play", "--watch").stderr


def test_any_path_may_be_given_as_text(home, tmp_path):
    use_chosen_language(str(home))
    with Profile(str(home)) as profile:
        assert profile.home == home
        profile.back_up(str(tmp_path / "backup.zip"))
        assert profile.restore(str(tmp_path / "backup.zip"))
        assert create_plugin(profile, str(tmp_path / "texts")) == "texts"
        (tmp_path / "game.toml").write_text(export_game(Game(variant_of("golf"), 7)))
        assert read_position(profile, str(tmp_path / "game.toml")).deal == 7
    (tmp_path / "offered.toml").write_text('extends = "golf"')
    add_plugin(
        home, "offers", f"@hookimpl\ndef fortyfold_rule_files(): return [{str(tmp_path / 'offered.toml')!r}]"
    )
    assert load_variant("offered").name == "Offered"


def test_piles_are_called_as_the_game_calls_them(home):
    code = """
        @hookimpl(wrapper=True)
        def fortyfold_piles():
            return [attrs.evolve(p, title="Wing") if p.name in ("t1", "t8") else p for p in (yield)]
    """
    add_plugin(home, "wings", code, 'extends = "freecell"\ncells.title = "Pockets"')
    said = CliRunner().invoke(main, ["play", "wings", "--text"], input="look c1\nrules\n").stdout
    for text in ("\nt8 (Wing): ", "\nc1 (Pockets): empty.", "Columns t1 and t8 (Wing): ", "\n  Pockets: "):
        assert text in said
