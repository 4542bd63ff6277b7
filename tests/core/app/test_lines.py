"""Lines of play, and what a result records."""

import random

import pytest

from fortyfold import DRAW, Game, IllegalMoveError
from fortyfold.app import Session
from fortyfold.engine import game as game_module
from fortyfold.engine.lines import MoveTree
from fortyfold.storage.statistics import Bests
from tests.core.storage.helpers import QUICK_RULES, essence, lines_of
from tests.support import variant_of


def test_going_on_from_an_earlier_move_keeps_the_line_and_its_bookmarks(home):
    with Session.open("spider", deal=12) as session:
        for _ in range(3):
            session.play("draw")
            session.toggle_bookmark()
        session.toggle_bookmark(2)
        session.go_to(1)
        session.play("t6-t7")
        assert (session.game.bookmarks, session.game.can_redo) == ({1}, False)
    with Session.open("spider") as session:
        left, present = session.game.lines
        assert (left.moves, left.bookmarks, left.shared, left.present) == ((DRAW,) * 3, {1, 3}, 1, False)
        assert (len(present.moves), present.present) == (2, True)
        assert (session.game.along(left).cursor, session.game.cursor) == (3, 2)
        session.toggle_bookmark(2, left)
        session.go_to(2, left)
    with Session.open("spider") as session:
        assert (session.game.moves, session.game.bookmarks) == ([DRAW, DRAW], {1, 2, 3})
        assert (
            lines_of(session.profile.read_export(session.export())).items() >= lines_of(session.game).items()
        )


def test_making_an_undone_move_again_makes_no_second_line():
    game = Game(variant_of("golf"), 1)
    for _ in range(3):
        game.go_to(0)
        game.play(DRAW, DRAW)
    assert lines_of(game) == {"draw draw": set()}


def test_any_line_is_the_game_that_its_moves_make():
    chance, game, seen = random.Random(1), Game(variant_of("klondike"), 7), set()
    for _ in range(150):
        line = chance.choice(game.lines)
        game.go_to(chance.randint(len(line.moves) // 2, len(line.moves)), line)
        game.play(*chance.sample(game.variant.legal_moves(game.position), 1))
        seen.add(tuple(game.moves))
    assert {line.moves[:cursor] for line in game.lines for cursor in range(1, len(line.moves) + 1)} == seen
    for line in game.lines:
        fresh = Game(game.variant, 7)
        for move in line.moves:
            fresh.play(move)
        assert essence(game.along(line)) == essence(fresh)
    assert str(MoveTree(str(game.tree))) == str(game.tree)


def test_a_game_takes_no_more_moves_than_an_export_can_hold(monkeypatch):
    monkeypatch.setattr(game_module, "MOST_MOVES", 2)
    game = Game(variant_of("golf"), 1)
    game.play(DRAW, DRAW)
    with pytest.raises(IllegalMoveError, match="at most 2 moves"):
        game.play(DRAW)


@pytest.fixture
def session(home):
    (home / "games" / "quick.toml").write_text(QUICK_RULES)
    with Session.open("quick", deal=1, now=lambda: 0) as opened:
        yield opened


def test_a_game_that_the_solver_played_out_is_not_the_players_win(session):
    first, *others = session.solve().moves
    session.play(first, by_solver=True)
    session.play(*others)
    [record] = session.profile.history(session.game.variant)
    assert (session.game.won, session.result().played_out, record.played_out, record.won) == (
        True,
        True,
        True,
        False,
    )
    assert (session.statistics().played, session.statistics().win_rate) == (1, 0)
    session.go_to(0)
    session.finish()
    assert (session.game.played_out, session.statistics().won, session.statistics().assisted) == (False, 1, 1)


def test_a_result_records_hints_and_undos_and_bests_without_hints_are_kept_apart(session):
    def win(deal, seconds):
        session.game.set_clock(seconds)
        session.finish()
        result = session.result()
        session.new_deal(deal + 1)
        return result

    win(1, 90)
    session.hint(), session.hint()  # the same one twice
    session.autoplay(most=1)
    session.hint(), session.undo(), session.redo(), session.go_to(0), session.go_to(1)
    hinted, plain = win(2, 30), win(3, 60)
    assert (hinted.hints, hinted.undos, "time" in hinted.records, hinted.records_without_hints) == (
        2,
        2,
        True,
        set(),
    )
    assert (plain.without_hints.seconds, "time" in plain.records, plain.records_without_hints) == (
        90,
        False,
        {"time"},
    )
    assert (session.statistics().best_seconds, session.statistics().without_hints) == (30, Bests(60, 4, 40))
    records = session.profile.history(session.game.variant)
    assert [(record.hints, record.undos) for record in records] == [(0, 0), (2, 2), (0, 0)]
