"""`fortyfold tours`, and tours in terminal play."""

import json

import pytest

from tests.core.test_tours import TINY, TOUR, add_tour
from tests.frontends.cli.running import fortyfold, play


@pytest.fixture(autouse=True)
def _a_tour(home):
    (home / "games" / "tiny.toml").write_text(TINY)
    add_tour(home, TOUR)


def test_a_tour_is_played_and_its_progress_is_listed():
    said = fortyfold("play", "--tour", "mine", "--text", typed="home\nnext\n").stdout
    assert "Two steps, stop 1 of 2. The first." in said
    assert "Two steps: 1 of 2 stops won.\nType next to play Tiny." in said
    assert "Two steps, stop 2 of 2." in said
    assert "mine: Two steps. 1 of 2 won.\n" in fortyfold("tours").stdout
    assert fortyfold("tours", "mine").stdout.splitlines()[1:] == [
        "1. Tiny, deal 1 (Won). The first.",
        "2. Tiny, deal 2 (Next stop).",
    ]
    [tour] = json.loads(fortyfold("tours", "mine", "--json").stdout)
    assert tour["stops"][0] == {"game": "tiny", "deal": 1, "adds": "The first.", "won": True}


def test_any_stop_can_be_typed():
    said = play("tiny", "t1-c1", "tour", "tour mine 3", "tour mine 2", deal=9).stdout
    assert "mine: Two steps. 0 of 2 won." in said
    assert "Give a number from 1 to 2." in said
    assert "Two steps, stop 2 of 2." in said
    assert "Deal 9 was under way." in said


def test_check_fails_until_the_tour_is_proved():
    checked = fortyfold("tours", "mine", "--check")
    assert (checked.exit_code, checked.stderr) == (1, "2 stops are not proven.\n")
    for flag in ("--prove", "--check"):
        ran = fortyfold("tours", "mine", flag)
        assert (ran.exit_code, ran.stdout.splitlines()[-1]) == (0, "Every deal can be won.")


@pytest.mark.parametrize("words", ["tours --check", "play golf --tour mine --text"])
def test_a_command_that_makes_no_sense_is_refused(words):
    assert fortyfold(*words.split()).exit_code == 2
