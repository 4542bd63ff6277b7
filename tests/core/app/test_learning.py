import pytest

from fortyfold import DRAW, IllegalMoveError, Move
from fortyfold.app import Profile, Session
from fortyfold.app.lesson import plan_lesson
from fortyfold.engine.jobs import run
from tests.support import GAME_IDS, house_rule, variant_of

FAMOUS = ["rouge-forty", "klondike", "freecell", "pyramid", "calculation", "crescent"]


def deeds(variant):
    lesson = run(plan_lesson(variant, "none"))
    return {(kind.deed, kind.group) for step in lesson.steps for kind in step.kinds}


@pytest.mark.parametrize(
    "game_id", [pytest.param(each, marks=[] if each in FAMOUS else pytest.mark.soak) for each in GAME_IDS]
)
def test_every_game_has_a_short_lesson_that_can_be_followed_to_its_end(game_id):
    lesson = run(plan_lesson(variant_of(game_id), "none"))
    assert 1 <= len(lesson.steps) <= 8
    while step := lesson.step:
        assert step.rule
        lesson.play(step.move)
        lesson.go_on()
    assert lesson.done == len(lesson.steps)


def test_a_lesson_reaches_the_moves_that_come_late_in_a_game():
    columns, colours, runs = "tableau", "foundations.color", "foundations.runs"
    assert deeds(variant_of("rouge-forty")) == {
        *(("to", group) for group in (columns, colours, runs)),
        *((deed, columns) for deed in ("run", "gap")),
        ("draw", "stock"),
    }


def test_the_lesson_of_a_house_rule_shows_what_it_adds():
    assert deeds(house_rule("klondike", "cells.piles = 2")) - deeds(variant_of("klondike")) == {
        ("to", "cells")
    }


def test_a_step_takes_any_move_of_its_kind_and_no_other():
    lesson = run(plan_lesson(variant_of("freecell"), "none"))
    with pytest.raises(IllegalMoveError, match="try this one first"):
        lesson.play(Move("t1", "c1"))
    while lesson.step.move.target != "c1":
        lesson.play(lesson.step.move)
        lesson.go_on()
    lesson.play(Move("t2", "c4"))
    assert lesson.game.position["c4"]


def test_a_lesson_never_counts_and_the_first_move_ends_the_first_deal(home):
    with Session.open("klondike", 1, profile=Profile(home)) as session:
        lesson = session.lesson()
        lesson.play(lesson.step.move)
        assert (session.game.cursor, session.statistics().played, session.is_first_deal) == (0, 0, True)
        session.new_deal(2)
        assert session.is_first_deal
        session.play(DRAW)
        session.new_deal(3)
        assert not session.is_first_deal
