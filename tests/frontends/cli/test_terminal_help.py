"""Lessons, review, lines of play, finding a card and hiding the clock, in the terminal."""

import tomllib
from contextlib import closing

import pytest

from fortyfold.app.lesson import plan_lesson
from fortyfold.engine.jobs import run
from fortyfold.storage.store import Store
from tests.core.hints.helpers import stalled_klondike
from tests.core.hints.test_winnability import golf_thrown_away
from tests.frontends.cli.running import fortyfold, play
from tests.support import variant_of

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


def test_a_first_deal_states_the_goal_and_show_me_teaches_without_counting():
    moves = [str(step.move) for step in run(plan_lesson(variant_of("golf"), "own")).steps]
    said = play("golf", "show me", "t1-t2", *moves, "history", deal=1).stdout
    assert "Clear every card from the tableau. Type show me for a short lesson." in said
    assert (said.count("Step 1 of 2."), said.count("Step 2 of 2."), said.count("Now you can play.")) == (
        2,
        1,
        1,
    )
    assert said.endswith("No move has been made.\n")
    play("golf", "draw")
    assert "show me" not in play("golf", "new").stdout


def test_a_pile_has_its_own_rule():
    assert play("freecell", "rules c2").stdout.endswith("A cell holds one card.\n")


def test_the_hint_is_played_and_cards_are_sent_home():
    said = play("forty-thieves", "home", "home", "play hint", "history", deal=1).stdout
    assert "No card can go to a foundation now." in said
    assert "1. t7-f1: Ace of spades to empty f1." in said
    suggested = said.split("Try ")[1].split(":")[0]
    assert f". {suggested}: " in said.split("Try ")[1]


def test_a_line_that_was_left_is_listed_and_taken_up_again():
    typed = "draw", "draw", "bookmark", "go to 0", "t7-f", "lines", "line 3", "line 1", "history"
    said = play("forty-thieves", *typed, deal=1).stdout
    assert "Line 1: 2 moves, differs from move 1 on, 1 bookmark.\nLine 2: 1 move, on the table.\n" in said
    assert "Give a number from 1 to 2." in said
    assert said.endswith("2. draw: play the stock. Bookmarked.\n")
