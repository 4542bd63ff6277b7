"""A difficulty that stays, the rating beside the table, and the twins that New offers."""

from fortyfold.solver.deals import Bank


def rating(driver):
    driver.frames()
    return driver.shell.play.toolbar.title.rating


def test_a_level_stays_through_new_and_a_restart_and_the_table_shows_it(start):
    driver = start("freecell")
    hard = Bank(driver.game.variant).numbers("hard")
    assert rating(driver) == ""
    driver.key("d")
    driver.press("deals: hard")
    first = driver.game.deal
    driver.press("New")
    assert driver.game.deal in set(hard) - {first}
    driver = start("freecell", None)
    assert rating(driver) == "winnable, hard"
    driver.key("d")
    assert driver.control("deals: hard").style == "primary"
    driver.press("deals: any")
    assert (driver.game.deal in hard, rating(driver)) == (False, "")


def test_new_deals_at_once_and_offers_the_twins_until_the_first_move(start):
    driver = start("spider")
    driver.press("New")
    assert (driver.game.deal != 1, driver.shell.pages) == (True, [])
    driver.press("twin: spider-1-suit")
    assert driver.game.variant.id == "spider-1-suit"
    driver.press("New")
    driver.key("spacebar")
    assert not [each for each in driver.controls() if each.name.startswith("twin")]
    driver.key("d")
    driver.press("twin: relaxed-spider")
    assert driver.game.variant.id == "relaxed-spider"
