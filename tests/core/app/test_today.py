"""A day's challenges across the games, their streak, and what a win of one leads to."""

import shutil
from datetime import date, timedelta

import pytest

from fortyfold.app import Profile, Session
from fortyfold.plugins.catalog import Catalog
from fortyfold.solver import daily_deal
from tests.support import DATA

TODAY = date.today()
CHRISTMAS = date(2025, 12, 25)


def win_daily(session, game, days_ago=0, **how):
    day = TODAY - timedelta(days_ago)
    session.daily(day, game)
    session.play(*daily_deal(session.game.variant, day).line, **how)


def ids(challenges):
    return [each.game.id for each in challenges]


@pytest.fixture
def session(home):
    with Session.open("golf") as session:
        yield session


def test_every_game_with_a_bank_is_listed_once_and_none_is_loaded(session, monkeypatch):
    monkeypatch.delattr(Catalog, "load")
    banked = [game.id for game in session.profile.games() if game.has_bank]
    assert sorted(ids(session.profile.today().challenges)) == sorted(banked)


def test_the_featured_challenges_are_the_same_for_everyone_and_change_by_the_day(session, tmp_path):
    win_daily(session, "tripeaks")
    session.change_settings(favorites=["bundled:yukon"])
    with Profile(tmp_path / "stranger") as stranger:
        week = [stranger.today(TODAY - timedelta(days)).featured for days in range(7)]
    assert ids(session.profile.today().featured) == ids(week[0])
    assert len({tuple(ids(featured)) for featured in week}) > 3
    for featured in week:
        assert featured[0].game.featured
        assert len({each.game.family for each in featured}) == 3


def test_the_players_own_games_come_first(session):
    own = {"golf", "yukon", "freecell"}
    session.change_settings(favorites=["bundled:yukon", "bundled:eighty-thieves"])
    session.play("draw")
    session.switch("freecell")
    today = session.profile.today(CHRISTMAS)
    assert set(ids(today.yours)) == own - set(ids(today.featured))
    assert today.next == today.yours[0]


def test_one_streak_runs_across_the_games_and_each_game_keeps_its_own(session):
    for days_ago, game in enumerate(["golf", "tripeaks", "golf"]):
        win_daily(session, game, days_ago)
    win_daily(session, "tripeaks")
    assert session.profile.today().days.streak == session.profile.dailies().streak == 3
    assert session.profile.dailies(session.profile.load("golf")).streak == 1


def test_each_challenge_says_how_it_stands(session):
    win_daily(session, "golf")
    session.daily(game="tripeaks")
    session.play("draw")
    session.daily(game="pyramid")
    session.back_to_winnable()
    win_daily(session, "pyramid")
    session.daily(game="freecell")
    win_daily(session, "yukon", days_ago=1)
    played = {each.game.id: each.outcome for each in session.profile.today().challenges if each.outcome}
    assert played == {"golf": "won", "tripeaks": "begun", "pyramid": "assisted"}


def test_a_win_tells_the_streak_and_leads_to_the_next_challenge(session):
    win_daily(session, "golf", days_ago=1)
    assert session.milestones()[0].text == "That day's challenge is done. Daily streak: 1 day."
    win_daily(session, "golf")
    (milestone,) = session.milestones()
    assert milestone.text == "Today's challenge is done. Daily streak: 2 days."
    milestone.play_next()
    assert (session.game.variant.name, session.game.daily) == (milestone.next_name, TODAY.isoformat())
    assert session.game.variant.id != "golf"
    assert session.milestones() == []


def test_an_assisted_win_is_not_passed_off_as_part_of_the_streak(session):
    win_daily(session, "golf", days_ago=1)
    session.daily()
    session.back_to_winnable()
    win_daily(session, "golf")
    assert session.milestones()[0].text.endswith("Win one without help, and the day counts for your streak.")


def test_challenges_from_before_their_games_had_banks_still_count_and_go_on(home):
    shutil.copy(DATA / "formats" / "games-2-dailies.sqlite", home / "games.sqlite")  # by Fortyfold 1.1.0
    day = date(2026, 3, 2)
    with Session.open("golf") as session:
        then = session.profile.today(day)
        played = {each.game.id: each.outcome for each in then.challenges if each.outcome}
        assert (played, then.days.best_streak) == ({"bakers-game": "won", "canfield": "begun"}, 2)
        assert not session.daily(day, "canfield")
        assert (session.game.deal, session.game.cursor, session.rating) == (3941217, 1, None)
        assert session.daily(day, "bakers-game")


def test_neither_an_ordinary_win_nor_the_solvers_is_a_milestone(session):
    deal = daily_deal(session.game.variant, CHRISTMAS)
    session.new_deal(deal.number)
    session.play(*deal.line)
    assert (session.game.won, session.milestones()) == (True, [])
    win_daily(session, "golf", by_solver=True)
    assert (session.game.won, session.milestones()) == (True, [])


def test_the_streak_survives_a_move_to_another_machine(session, tmp_path):
    win_daily(session, "golf")
    session.profile.back_up(tmp_path / "backup.zip")
    with Session.open("tripeaks", profile=Profile(tmp_path / "other")) as other:
        win_daily(other, "tripeaks", days_ago=1)
        other.profile.restore(tmp_path / "backup.zip")
        assert other.profile.today().days.streak == 2
