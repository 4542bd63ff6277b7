"""The session that every front end plays through."""

import sqlite3

import pytest

from fortyfold import DRAW, IllegalMoveError, NotationError, UnknownGameError, Variant
from fortyfold.app import Alert, Dealt, Moved, Rewound, SavingChanged, Session, SettingsChanged, list_games
from tests.support import GAME_IDS, winning_game

pytestmark = pytest.mark.usefixtures("home")

TINY = 'ranks = ["A", "2"]\n[tableau]\npiles = 8\n[foundations.main]\npiles = 4\n[stock]\nto = "none"\n'


def listen(session):
    events = []
    session.subscribe(events.append)
    return events


def test_games_are_listed_without_building_any(monkeypatch):
    monkeypatch.delattr(Variant, "__init__")
    games = {game.id: game for game in list_games()}
    assert list(games) == GAME_IDS
    assert (games["klondike"].name, games["klondike"].family) == ("Klondike", "Klondike")
    assert all(game.summary for game in games.values())


def test_a_move_is_saved_before_it_returns_and_no_card_moves_by_itself():
    with Session.open("klondike", deal=3) as session:
        session.play("draw", DRAW)  # two Aces lie ready, and autoplay is on
        with Session.open("klondike") as other:
            assert (other.game.deal, other.game.moves) == (3, [DRAW, DRAW])
        assert session.undo()
        assert session.game.moves == []
        assert not session.undo()


@pytest.mark.parametrize(("move", "error"), [("t3-t4", IllegalMoveError), ("jump", NotationError)])
def test_a_turn_with_a_bad_move_is_not_made_at_all(move, error):
    with Session.open("klondike", deal=3) as session:
        events = listen(session)
        with pytest.raises(error):
            session.play("draw", move)
        assert (session.game.moves, events) == ([], [])


def test_each_change_is_an_event():
    with Session.open("klondike", deal=3) as session:
        events = listen(session)
        session.play("draw")
        session.undo()
        session.change_settings(scoring="none")
        assert session.game.scoring == "none"
        session.new_deal(4)
        assert events == [Moved((DRAW,)), Rewound(), SettingsChanged(), Dealt(session.game)]


def test_trouble_met_while_opening_reaches_the_first_listener(home):
    (home / "games.sqlite").write_bytes(b"not a database" * 100)
    with Session.open("golf") as session:
        assert any(isinstance(event, Alert) and "damaged" in event.text for event in listen(session))


def test_the_end_of_saving_and_its_return_are_each_told_once(home):
    with Session.open("golf") as session:
        events = listen(session)
        other = sqlite3.connect(home / "games.sqlite")
        other.execute("BEGIN IMMEDIATE")
        session.play("draw")
        session.play("draw")
        other.close()
        session.play("draw")
        problems = [event.problem for event in events if isinstance(event, SavingChanged)]
        assert [problem is None for problem in problems] == [False, True]


def test_a_deal_asked_for_by_number_can_be_taken_back_until_a_move_is_made():
    with Session.open("golf", deal=1) as session:
        session.play("draw")
    with Session.open("golf", deal=2) as session:
        session.new_deal()
        assert session.undo()
        assert (session.game.deal, session.game.moves) == (1, [DRAW])
        session.new_deal(5)
        session.play("draw")
        assert not session.take_back()


def test_a_daily_under_way_is_not_restarted():
    with Session.open("forty-thieves") as session:
        assert session.daily()
        session.play("draw")
        session.daily()
        assert session.game.moves == [DRAW]


def test_an_unbegun_deal_keeps_its_number_after_a_rule_edit(home):
    file = home / "games" / "mine.toml"
    file.write_text('extends = "klondike"')
    Session.open("mine", deal=77).close()
    file.write_text('extends = "klondike"\nstock.draw = 2')
    with Session.open() as session:
        assert (session.game.deal, session.game.variant.rules.stock.draw) == (77, 2)


def test_the_best_known_game_opens_when_the_last_was_won_and_its_file_is_gone(home):
    file = home / "games" / "tiny.toml"
    file.write_text(TINY)
    with Session.open("tiny") as session:
        assert session.outlook().finish
        assert session.finish()
        assert (session.hint(), session.statistics().won) == (None, 1)
    file.unlink()
    with Session.open() as session:
        assert session.game.variant.id == "forty-thieves"


def test_a_failed_switch_leaves_the_game_running():
    with Session.open("golf") as session:
        with pytest.raises(UnknownGameError):
            session.switch("nothing-like-it")
        session.play("draw")
        assert session.game.variant.id == "golf"


def test_an_export_can_be_played_on():
    game, moves = winning_game("forty-thieves")
    with Session.open("golf") as session:
        session.begin(game)
        session.play(*moves[:-1])
        text = session.export()
        session.switch("golf")
        session.begin(session.read_shared(text))
        assert session.solve().result == "won"
        assert session.game.assisted
        assert session.autoplay() == 1
        assert session.game.won


def test_resuming_compiles_the_saved_rules_only_if_the_file_has_changed(home, monkeypatch):
    file = home / "games" / "mine.toml"
    file.write_text('extends = "klondike"\n[stock]\nredeals = 1\n')
    with Session.open("mine", deal=3) as session:
        session.play(DRAW)
    built, build = [], Variant.__init__
    monkeypatch.setattr(Variant, "__init__", lambda *parts: built.append(parts) or build(*parts))

    for redeals, times in ((1, 1), (20, 2)):
        file.write_text(f'extends = "klondike"\n[stock]\nredeals = {redeals}\n')
        built.clear()
        with Session.open("mine") as session:
            assert (session.game.moves, session.game.variant.rules.stock.redeals) == ([DRAW], 1)
        assert len(built) == times
