import json

import pytest

from fortyfold.app import Session
from tests.core.storage.helpers import QUICK_RULES
from tests.frontends.cli.running import fortyfold, play
from tests.support import winning_game


@pytest.fixture(autouse=True)
def _some_games(home):
    game, moves = winning_game("forty-thieves")
    with Session.open("golf", deal=1) as session:
        session.play("draw")
        session.begin(game)
        session.play(*moves)
        session.new_deal(2)
        session.play("draw")


def played_and_won(game):
    figures = json.loads(fortyfold("stats", game, "--json").stdout)
    return figures["played"], figures["won"]


def test_one_game_and_all():
    assert played_and_won("forty-thieves") == (2, 1)
    assert played_and_won("klondike") == (0, 0)
    assert set(json.loads(fortyfold("stats", "--json").stdout)) == {"forty-thieves", "golf"}
    assert "Forty Thieves: 1 won of 2 played." in fortyfold("stats").stdout


@pytest.mark.parametrize("answer", ["", "\n", "n\n"])
def test_a_reset_needs_a_yes(answer):
    result = fortyfold("stats", "forty-thieves", "--reset", typed=answer)
    assert result.exit_code == 1
    assert "Reset the statistics of Forty Thieves?" in result.stderr
    assert played_and_won("forty-thieves") == (2, 1)


def test_a_reset_touches_one_game_and_keeps_its_deal():
    assert fortyfold("stats", "forty-thieves", "--reset", typed="y\n").exit_code == 0
    assert (played_and_won("forty-thieves"), played_and_won("golf")) == ((0, 0), (1, 0))
    assert "deal 2. 1 move" in play("forty-thieves").stdout


def test_a_reset_needs_a_game():
    assert fortyfold("stats", "--reset", typed="y\n").exit_code == 2
    assert played_and_won("golf") == (1, 0)


def test_the_terminal_says_that_another_deal_was_under_way_and_goes_back_to_it():
    said = play("golf", "undo", deal=9).stdout
    assert said.index("Deal 1 was under way.") < said.index("Golf, deal 1. 1 move")


def test_a_win_is_compared_with_the_earlier_ones(home):
    (home / "games" / "quick.toml").write_text(QUICK_RULES)
    first, second, helped = play(
        "quick", "finish", "new", "finish", "new", "can i win", "finish"
    ).stdout.split("You won!")[1:]
    assert "best" not in first
    assert "2 wins in a row.\n" in second
    assert "That is your longest streak.\nYour best score is 40." in second.replace(
        "Your best time is 0 seconds.\n", ""
    )
    assert "adds to no streak" in helped
    assert "Top ten\n   1. Deal " in fortyfold("stats", "quick").stdout


def test_a_missed_day_can_be_played_and_the_deal_under_way_waits():
    said = play(
        "golf", "daily 2026-03-01", "draw", "draw", "new", "daily 2026-03-01", "daily 9999-01-01"
    ).stdout
    _, begun, resumed = said.split("This is the Daily Challenge of 2026-03-01.")
    assert begun.index("Golf, deal 1. 1 move") < begun.index("2 moves")
    assert "not in the future" in resumed


def test_moving_to_another_machine(tmp_path, monkeypatch):
    before = fortyfold("stats", "--json").stdout
    assert fortyfold("backup", tmp_path / "all.zip").exit_code == 0
    monkeypatch.setenv("FORTYFOLD_HOME", str(tmp_path / "new machine"))
    assert fortyfold("restore", tmp_path / "all.zip").stdout.startswith("Added ")
    assert fortyfold("stats", "--json").stdout == before
    assert "Forty Thieves, deal 2. 1 move" in fortyfold("play", "--text").stdout


def test_restored_plugins_run_only_once_the_player_says_so(home, tmp_path, monkeypatch):
    (home / "plugins" / "mine.py").write_text("")
    assert fortyfold("backup", tmp_path / "all.zip").exit_code == 0
    monkeypatch.setenv("FORTYFOLD_HOME", str(tmp_path / "new machine"))
    for flags, told in (([], "again with --plugins"), (["--plugins"], "are in use")):
        assert told in fortyfold("restore", tmp_path / "all.zip", *flags).stdout
        assert (tmp_path / "new machine" / "plugins" / "mine.py").exists() == bool(flags)
