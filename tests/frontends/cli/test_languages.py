"""The terminal in other languages: all its prose is translated, and nothing that a program reads is."""

import re

import pytest

from fortyfold.app import Profile, how_to_play
from fortyfold.rulefile.writer import fingerprint, to_toml
from fortyfold_cli.main import COMMANDS
from tests.frontends.cli.running import fortyfold, play
from tests.frontends.pseudo_language import plain_words, speak
from tests.support import BUNDLED, sample_ids, sampled_games

TYPED = ["help", "look t1", "moves", "hint", "t1-t2", "t1-f", "draw", "undo", "redo", "find queen", "auto"]
TYPED += ["finish", "t99-t1", "?!", "retry", "new 7", "rules"]


def own_words(game_id):
    """The names of a game, which are the same in every language."""
    rules = BUNDLED.load(game_id).rules
    return {rules.id, rules.name, *rules.aliases}


@pytest.mark.parametrize("game_id", sampled_games())
def test_the_generated_rules_are_translated(game_id, monkeypatch):
    speak("pseudo", monkeypatch)
    sections = how_to_play(BUNDLED.load(game_id))
    texts = [text for each in sections for text in (each.title, *(part.text for part in each.paragraphs))]
    assert plain_words("\n".join(texts), own_words(game_id)) == []


@pytest.mark.parametrize("game_id", ["forty-thieves", "spider", "freecell", "pyramid"])
def test_terminal_play_is_translated(home, game_id, monkeypatch):
    speak("pseudo", monkeypatch)
    said = play(game_id, *TYPED, deal=1).output
    twins = [f"game {twin}" for twin in BUNDLED.load(game_id).rules.twins]
    assert plain_words(said, {*own_words(game_id), *twins, "stock", "waste", "draw"}) == []


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_the_help_of_each_command_is_translated(command, monkeypatch):
    speak("pseudo", monkeypatch)
    prose = re.sub(r"-[\w-]+( \[[\w|]+\])?", "", fortyfold(*command.split(), "--help").output)
    assert plain_words(prose, {"fortyfold", "new", "make", *COMMANDS}) == []


@pytest.mark.parametrize(
    "arguments",
    ["play golff", "sow", "show", "show golf --del 1", "show golf --deal x", "export", "stats", "stats golf"],
)
def test_answers_and_errors_are_translated(home, arguments, monkeypatch):
    speak("pseudo", monkeypatch)
    said = fortyfold(*arguments.split()).output
    assert said
    assert (
        plain_words(
            said, {"fortyfold", "golf", "Golf", "show", "deal", "help", *re.findall(r"\w+", arguments)}
        )
        == []
    )


def test_what_programs_read_is_the_same_in_every_language(home, monkeypatch):
    def read_in(language):
        speak(language, monkeypatch)
        monkeypatch.setenv("FORTYFOLD_HOME", str(home / language))
        play("klondike", "draw", "undo", "d", deal=1)
        commands = ["list --json", "show golf --json", "stats klondike --json", "solve golf --json", "export"]
        printed = [fortyfold(*command.split()).stdout for command in commands]
        rules = [BUNDLED.load(game_id).rules for game_id in sample_ids()]
        return [re.sub(r"seconds = .*", "", text) for text in printed], [
            *map(to_toml, rules),
            *map(fingerprint, rules),
        ]

    english = read_in("en")
    assert '"draw"' in english[0][-1]
    assert read_in("pseudo") == english


def test_the_language_in_the_options_holds_for_the_commands(home, monkeypatch):
    speak("fr", monkeypatch)
    french = fortyfold("rules", "golf").output
    Profile().change_settings(language="de")
    german = fortyfold("rules", "golf").output
    assert (" et " in french, " und " in german) == (True, True)
    Profile().change_settings(language="system")
    assert fortyfold("rules", "golf").output == french
