"""Review, finding a card and hiding the clock, in the terminal."""

import tomllib
from contextlib import closing

import pytest

from fortyfold.storage.store import Store
from tests.core.hints.helpers import stalled_klondike
from tests.core.hints.test_winnability import golf_thrown_away
from tests.frontends.cli.running import fortyfold, play

pytestmark = pytest.mark.usefixtures("home")


def test_find_names_the_pile_of_a_face_up_card_only():
    said = play("golf", "find QC", "find king of clubs", "find 10c", "find cups", deal=1).stdout
    assert said.splitlines()[-4:] == [
        "Queen of clubs: on top of t1.",
        "King of clubs: in t1, under 1 card.",
        "No such card is in view.",
        "'cups' is not a card. Name a card, a rank or a suit, such as QH, queen or hearts.",
    ]


def test_a_hint_comes_with_its_reason():
    assert "It frees the King of clubs." in play("golf", "hint", deal=1).stdout


def test_without_a_hint_or_a_proof_the_player_is_told_to_ask(home):
    with closing(Store(home)) as store:
        store.save(stalled_klondike())
    said = fortyfold("play", "--text", typed="hint\n").stdout
    assert "No good move was found. To look further, ask: can I win" in said
    assert "No useful move" not in said


def test_the_clock_stays_hidden_until_it_is_shown_again():
    assert "0 seconds" in play("golf", "clock", deal=1).stdout
    assert "second" not in play("golf", "look").stdout
    assert "0 seconds" in play("golf", "clock", "look").stdout


def test_a_review_shows_both_moves_and_leads_back(home):
    game = golf_thrown_away()
    with closing(Store(home)) as store:
        store.save(game)
    said = fortyfold("play", "--text", typed="review\nback\ncan I win\n").stdout
    for words in (
        "lost it.",
        "You played draw:",
        "A move that wins is t",
        "Back at move",
        "Yes. The next move",
    ):
        assert words in said
    assert tomllib.loads(fortyfold("export").stdout)["assisted"]
