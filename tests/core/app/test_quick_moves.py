import pytest

from fortyfold import DRAW, Game
from fortyfold.app import Profile, Session
from fortyfold.testing import arrange


@pytest.fixture
def table(home):
    with Session.open("klondike", 1, profile=Profile(home)) as session:

        def table(game_id, **piles):
            variant = session.profile.load(game_id)
            session.begin(Game(variant, 1, first=arrange(variant, **piles) if piles else None))
            return session

        yield table


def test_all_that_can_go_home_goes_as_one_turn(table):
    session = table("klondike", t1="<9C> 3S 2S", t2="AS", t3="<AH> 4S", waste="2H")
    assert session.send_home() == 6
    assert (session.game.position["t1"][-1].label, session.send_home()) == ("9♣", 0)
    session.undo()
    assert session.game.cursor == 0


def test_a_move_that_plainly_loses_is_not_made(table, monkeypatch):
    session = table("klondike", t1="AS", t2="AH")
    monkeypatch.setattr(session, "warning", lambda move: "It loses." if move.source == "t1" else None)
    assert (session.send_home(), len(session.game.position["t1"])) == (1, 1)


def test_a_waste_of_one_card_is_refilled_down_to_the_last_card_and_undone_with_the_move(table):
    session = table("calculation")
    assert not session.turn_next_card()
    while session.game.position["stock"]:
        session.play("waste-t1")
        assert session.turn_next_card()
    session.undo()
    assert [len(session.game.position[name]) for name in ("stock", "waste")] == [1, 1]


@pytest.mark.parametrize("game_id", ["forty-thieves", "klondike", "golf", "spider", "freecell"])
def test_a_draw_that_is_a_choice_is_left_to_the_player(table, game_id):
    session = table(game_id)
    assert not session.turn_next_card()
    assert DRAW not in session.game.moves
