"""`fortyfold puzzles` and `make-puzzles`, and puzzles in terminal play."""

import pytest

from fortyfold.app import Profile, Session
from tests.core.test_puzzles import a_puzzle, lose_a_game, tempting_move
from tests.frontends.cli.running import fortyfold, play

pytestmark = pytest.mark.usefixtures("home")


def test_a_puzzle_is_played_between_two_moves_of_a_deal():
    puzzle = a_puzzle()
    moves = [tempting_move(puzzle), "hint", "back", *puzzle.line]
    said = play(
        "klondike", "draw", "puzzle black-hole 1", *moves, "leave", "puzzles black-hole", deal=1
    ).stdout
    assert "Black Hole, Puzzle 1 · Easy. Find the way to win" in said
    assert said.count("That move loses.") == 2
    assert "Solved! 1 wrong move, 0 hints." in said
    assert "Klondike, deal 1. 1 move" in said.rpartition("Solved!")[2]
    assert "Puzzle 1 · Easy: solved.\nPuzzle 2 · Easy: not played yet." in said


def test_quit_ends_the_program_and_the_puzzle_goes_on_later():
    puzzle = a_puzzle()
    said = play("black-hole", "puzzle easy", tempting_move(puzzle), "quit", "look").stdout
    assert (said.count("Black Hole, deal"), said.count("That move loses.")) == (1, 1)
    assert "That move loses." in fortyfold("puzzles", "--play").stdout


def test_a_puzzle_of_your_own_names_its_hidden_cards(home):
    assert "When Review finds" in fortyfold("puzzles", "mine").stderr
    with Session.open("golf", 1, profile=Profile(home)) as session:
        review = lose_a_game(session)
        card = session.game.position_at(review.winnable)["stock"][0]
    said = fortyfold("puzzles", "mine", 1, typed=f"{review.played}\n").stdout
    assert f"stock: {card.up.name} (face down)" in said
    assert "That is the move that lost your game." in said


def test_puzzles_are_made_beside_a_rule_file_and_found_there(tmp_path):
    (game := tmp_path / "lucie.toml").write_text('name = "Lucie"\nextends = "la-belle-lucie"\n')
    assert fortyfold("make-puzzles", game, "--check").stderr == "Lucie has no puzzles.\n"
    made = fortyfold("make-puzzles", game, "--puzzles", 1, "--jobs", 1).stdout
    assert f"Puzzles in {tmp_path / 'lucie.puzzles.txt'}: 1 " in made
    assert "gave a puzzle" not in fortyfold("make-puzzles", game, "--puzzles", 1, "--jobs", 1).stdout
    assert ": proved. Moves: " in fortyfold("make-puzzles", game, "--check").stdout
    assert "Lucie, Puzzle 1" in fortyfold("puzzles", game, 1).stdout
    assert fortyfold("puzzles", game, 2).stderr == "Give a number from 1 to 1.\n"
