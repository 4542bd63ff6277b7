"""The Daily Challenge's own slot, leaving a decided game, and a deal's help and stake."""

from datetime import date

import pytest

from fortyfold import DRAW
from fortyfold.app import Profile, Session
from tests.core.storage.helpers import QUICK_RULES

DAY, DAY_BEFORE = date(2026, 3, 2), date(2026, 3, 1)


@pytest.fixture
def session(home):
    """A game of four moves, one of them made, after a win."""
    (home / "games" / "quick.toml").write_text(QUICK_RULES)
    with Session.open("quick", deal=1) as opened:
        opened.finish()
        opened.new_deal(2)
        opened.autoplay(most=1)
        yield opened


def test_a_daily_neither_displaces_the_deal_under_way_nor_ends_the_streak(home):
    with Session.open("golf", deal=2) as session:
        session.play("draw")
        for day in (DAY, DAY_BEFORE):
            session.daily(day)
            session.play("draw", "draw")
        assert session.statistics().under_way == session.statistics().played == 3
    with Session.open() as session:
        assert (session.game.daily, session.game.cursor) == (DAY_BEFORE.isoformat(), 2)
        session.new_deal()
        assert (session.game.deal, session.game.moves) == (2, [DRAW])
        session.daily(DAY)
        assert (session.game.daily, session.game.cursor) == (DAY.isoformat(), 2)
    with Session.open("golf") as session:
        assert (session.game.deal, session.game.moves) == (2, [DRAW])


def test_undo_leads_back_from_a_daily_that_is_not_begun(session):
    session.daily(DAY)
    assert session.undo()
    assert (session.game.deal, session.game.cursor, session.statistics().streak) == (2, 1, 1)


@pytest.mark.parametrize("helped", [False, True])
def test_only_an_unassisted_win_earns_the_day(session, helped):
    session.daily(DAY)
    if helped:
        session.solve()
    session.finish()
    calendar = session.profile.dailies(session.game.variant)
    assert (calendar.won, calendar.assisted) == ((set(), {DAY}) if helped else ({DAY}, set()))


@pytest.mark.parametrize(
    "leave", [Session.new_deal, Session.retry, lambda session: session.switch("quick", deal=9)]
)
def test_leaving_a_decided_game_is_a_win(session, leave):
    session.pause()
    leave(session)
    assert (session.game.cursor, session.statistics().won, session.statistics().streak) == (0, 2, 2)


def test_leaving_any_other_game_is_not(home):
    with Session.open("golf", deal=1) as session:
        session.play("draw")
        session.new_deal()
        assert session.statistics().win_rate == 0


def test_a_daily_that_is_not_begun_stays_assisted(home):
    for step in (Session.solving, lambda session: (session.play("draw"), session.retry()), None):
        with Session.open("tripeaks") as session:
            session.daily(DAY)
            assert session.game.assisted == (step is not Session.solving)
            step and step(session)


def test_help_belongs_to_the_deal_and_not_to_the_attempt(home):
    with Session.open("tripeaks", 12) as session:
        session.play("draw")
        session.hint(), session.solving()
        for deal, had_help in ((12, True), (13, False), (12, True)):
            session.new_deal(deal)
            assert session.game.assisted == session.game.hints_used == had_help


def test_help_in_another_window_makes_a_win_assisted(session):
    with Session.open("quick") as other:
        other.solving()
    session.finish()
    assert session.statistics().assisted == 1


VEGAS = "klondike-vegas-by-threes"


def test_a_random_deal_that_gives_way_to_a_winnable_one_costs_no_stake(home):
    with Profile() as profile:
        profile.change_settings(winnable_deals=True)
    with Session.open(VEGAS) as session:
        assert session.awaits_deal
        session.new_deal(12)
        assert session.running_total() == -52
        session.new_deal(13)
        assert session.running_total() == -104


def test_a_deal_in_two_windows_costs_one_stake(home):
    with Session.open(VEGAS, 12) as first:
        first.play("draw")
        with Session.open(VEGAS) as second:
            first.play("draw")
            second.play("draw", "draw")
        assert first.running_total() == -52


def test_a_deal_that_is_dealt_again_after_an_edit_costs_one_stake(home):
    for name in ("Mine", "Renamed"):
        (home / "games" / "mine.toml").write_text(f'extends = "{VEGAS}"\nname = "{name}"')
        with Session.open("mine") as session:
            assert (session.game.variant.name, session.running_total()) == (name, -52)
