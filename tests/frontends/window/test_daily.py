"""The Today page, each game's calendar, and the panel of a won challenge."""

from datetime import date, timedelta

from fortyfold.solver.deals import daily_deal
from tests.frontends.window.staging import figures

TODAY = date.today()
YESTERDAY = TODAY - timedelta(1)


def press_day(driver, day):
    if day.month != TODAY.month:
        driver.press("earlier month")
    outcome = driver.control(f"day: {day}").outcome
    driver.press(f"day: {day}")
    return outcome


def open_calendar(driver):
    driver.key("c")
    driver.press(f"calendar: {driver.game.variant.id}")


def win(driver):
    day = date.fromisoformat(driver.game.daily)
    driver.presenter.session.play(*daily_deal(driver.game.variant, day).line)


def listed(driver):
    challenges = (each.challenge for each in driver.controls() if hasattr(each, "challenge"))
    return {each.game.id: each.outcome for each in challenges}


def test_a_missed_day_can_be_played_and_then_shows_in_the_calendar_and_the_streak(start):
    driver = start()
    open_calendar(driver)
    assert press_day(driver, YESTERDAY) is None
    first, *rest = daily_deal(driver.game.variant, YESTERDAY).line
    driver.presenter.session.play(first)
    open_calendar(driver)
    assert press_day(driver, YESTERDAY) == "begun"
    driver.presenter.session.play(*rest)
    open_calendar(driver)
    assert figures(driver) == {"streak": "1", "best streak": "1", "won": "1"}
    assert press_day(driver, YESTERDAY) == "won"


def test_a_won_challenge_tells_the_streak_across_games_and_leads_to_the_next(start):
    driver = start("golf", favorites=["bundled:tripeaks"])
    driver.key("c")
    press_day(driver, YESTERDAY)
    driver.press("challenge: tripeaks")
    win(driver)
    driver.presenter.daily(TODAY, "golf")
    win(driver)
    assert driver.notice.startswith("Today's challenge is done. Daily streak: 2 days.")
    following = driver.presenter.profile.today().next.game
    assert driver.control("Next").label == f"Next: {following.name}"
    driver.press("Next")
    assert (driver.game.variant.id, driver.game.daily) == (following.id, TODAY.isoformat())
    driver.key("c")
    assert figures(driver)["streak"] == "2"
    assert (listed(driver)["golf"], listed(driver)["tripeaks"]) == ("won", None)


def test_no_day_after_today_can_be_played(start):
    driver = start()
    driver.key("c")
    days = [control for control in driver.controls() if hasattr(control, "day")]
    assert max(each.day for each in days if each.enabled) == TODAY
    assert not driver.control("later month").enabled


def test_a_game_without_a_bank_is_offered_the_dailies_of_those_that_have_one(start, home):
    (home / "games" / "mine.toml").write_text('extends = "klondike"\n[tableau]\npiles = 1\ncards = 9\n')
    driver = start("mine")
    driver.key("c")
    assert len(listed(driver)) == 3
    driver.press("more")
    assert set(listed(driver)) == {game.id for game in driver.presenter.profile.games() if game.has_bank}
    driver.press("challenge: forty-thieves")
    assert (driver.game.variant.id, driver.game.daily) == ("forty-thieves", TODAY.isoformat())


def test_the_page_leads_on_to_the_tours(start):
    driver = start()
    driver.key("c")
    driver.press("tours")
    assert driver.texts().startswith("Tours")
