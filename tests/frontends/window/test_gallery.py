from unittest.mock import ANY

import pytest
from attrs import evolve

from fortyfold.app import Profile
from fortyfold.plugins.solver_files import WinShare
from fortyfold.solver import solve

ENDLESS = """
from fortyfold import hookimpl

@hookimpl
def fortyfold_deal(rules):
    def deal(*arguments):
        while True:
            pass
    return deal
"""


def tiles(driver):
    return [control for control in driver.controls() if hasattr(control, "content")]


def listed(driver):
    """The name of every tile of the page, whether it is in view or not."""
    driver.frames()
    grids = (each for each in driver.shell.screen.walk() if hasattr(each, "view_adapter"))
    return [item["content"].name for grid in grids for item in grid.data]


def choose(driver, *buttons):
    for name in ("filters", *buttons, "show"):
        driver.press(name)


def paint(driver):
    for _ in range(3000):
        if all(tile.painted for tile in tiles(driver)):
            return tiles(driver)
    raise AssertionError("some tiles were never painted")


def test_it_opens_on_continue_favourites_the_well_known_games_and_the_families(start):
    driver = start("yukon", favorites=("bundled:golf",))
    driver.presenter.session.play(*driver.presenter.session.hint().moves)
    driver.key("g")
    names = listed(driver)
    assert names[:4] == ["continue: yukon", "favourites: golf", "known: forty-thieves", "known: rouge-forty"]
    families = {f"family: {game.family}" for game in driver.presenter.profile.games()}
    assert set(names[-len(families) :]) == families


def test_a_family_opens_and_back_returns_to_where_it_was(start):
    driver = start()
    driver.key("g", "down", "end")
    page, family = driver.shell.screen, tiles(driver)[-1].content.game.family
    scrolled = page.scrolled
    driver.press(f"family: {family}")
    members = {f"game: {game.id}" for game in driver.presenter.profile.games() if game.family == family}
    assert set(listed(driver)) == members
    driver.key("escape")
    driver.frames()
    assert (driver.shell.screen, page.scrolled) == (page, pytest.approx(scrolled))


def test_a_star_makes_a_favourite_and_takes_it_back(start):
    driver = start()
    driver.key("g")
    driver.press("favourite: klondike")
    assert driver.presenter.settings.favorites == ("bundled:klondike",)
    driver.press("favourite: klondike")
    assert driver.presenter.settings.favorites == ()


def test_filters_of_one_kind_widen_the_choice(start):
    driver = start()
    games = driver.presenter.profile.games()
    driver.key("g")
    choose(driver, "filter: two-decks")
    assert set(listed(driver)) == {f"game: {game.id}" for game in games if game.decks == 2}
    choose(driver, "filter: more-decks")
    assert set(listed(driver)) == {f"game: {game.id}" for game in games if game.decks >= 2}


def test_typing_searches_wherever_the_focus_is_and_finds_another_name(start):
    driver = start("golf")
    driver.key("g", "down", "4")
    driver.type("40 thieves")
    driver.key("enter")
    assert (driver.game.variant.id, driver.shell.pages) == ("forty-thieves", [])


def test_only_the_tiles_near_the_view_exist_and_each_shows_its_own_game(start):
    driver = start(size=(390, 844))
    driver.key("g")
    driver.press("shelf: all")
    first = {tile.name: tile.picture for tile in paint(driver)}
    driver.key("end")
    last = {tile.name: tile.picture for tile in paint(driver)}
    assert [*first, *last] == listed(driver)[: len(first)] + listed(driver)[-len(last) :]
    assert 6 <= len(last) <= 10
    assert len({None, *first.values(), *last.values()}) == 1 + len(first) + len(last)


def test_the_longest_names_show_in_full_on_a_phone(start, home):
    name = "Grandmother Wilhelmina's Wednesday Morning Window Patience 2"  # as long as the field allows
    (home / "games" / "long.toml").write_text(f'name = "{name}"\nextends = "klondike"\n')
    games = sorted(Profile(home).games(), key=lambda game: len(game.name))[-4:]
    driver = start(size=(390, 844), favorites=tuple(game.address for game in games))
    driver.key("g")
    for game in games:
        tile = driver.control(f"favourites: {game.id}")
        assert tile.title.text == game.name
        assert tile.title.texture.height + 10 <= tile.height


def test_a_game_with_a_players_plugin_is_painted_only_once_it_has_been_played(start, home):
    (home / "plugins" / "endless.py").write_text(ENDLESS)
    (home / "plugins" / "harmless.py").write_text("")
    (home / "games" / "a-1.toml").write_text('extends = "klondike"\nplugins = ["endless"]\n')
    (home / "games" / "a-2.toml").write_text('extends = "a-1"\n')
    (home / "games" / "a-3.toml").write_text('extends = "klondike"\nplugins = ["harmless"]\n')
    (home / "games" / "a-4.toml").write_text('extends = "klondike"\n')
    driver = start("a-3", size=(390, 844))
    driver.key("spacebar", "g")
    driver.press("shelf: all")
    pictured = {tile.name: bool(tile.picture) for tile in paint(driver)}
    assert [pictured[f"game: a-{number}"] for number in range(1, 5)] == [False, False, True, True]


def test_tiles_and_the_help_say_what_was_measured_and_no_more(start, monkeypatch):
    driver = start()
    profile = driver.presenter.profile
    shares = {
        "golf": WinShare(17, 40, lost=23, careless=1, choices=25, moves=45),
        "yukon": WinShare(2, 40, lost=7, careless=0, choices=90, moves=200),  # mostly "could not tell"
    }
    games = [evolve(game, solver_wins=shares.get(game.id)) for game in profile.games()]
    monkeypatch.setattr(profile, "games", lambda: games)
    driver.key("g")
    facts = [driver.control(f"known: {game_id}").content.facts for game_id in ("golf", "yukon", "freecell")]
    assert facts == ["Quick · Luck and skill\nOften winnable", "Long", ""]
    driver.press("filter: quick")
    assert listed(driver) == ["game: golf"]
    driver.shell.to_table(lambda: driver.presenter.open("golf"))
    driver.key("f1")
    assert "About 4 deals in 10 can be won with perfect play." in driver.texts()


def test_tiles_show_what_was_played_and_won_and_can_be_sorted_by_it(start):
    driver = start("yukon")
    session = driver.presenter.session
    session.switch("freecell", 1)
    session.play(*solve(session.game.variant, session.game.position).moves)
    for deal in (1, 2, 3):
        session.switch("klondike", deal)
        session.play("draw")
    driver.key("g")
    choose(driver, "sort: played")
    shown = [(tile.name, tile.content.progress()) for tile in tiles(driver)[:3]]
    assert shown == [("game: klondike", "2 deals played"), ("game: freecell", "Won 1 of 1"), (ANY, "")]
    everything = listed(driver)
    driver.press("filter: unplayed")
    assert listed(driver) == everything[2:]
    choose(driver, "reset")
    assert listed(driver)[0] == "continue: klondike"


def test_filters_start_at_the_top_and_back_returns_to_the_front_as_it_was(start):
    driver = start()
    driver.key("g", "down", "pagedown")
    page = driver.shell.screen
    scrolled = page.scrolled
    choose(driver, "filter: one-deck")
    assert scrolled > page.scrolled == 0
    driver.key("escape")
    driver.frames()
    assert (listed(driver)[0], page.scrolled) == ("known: forty-thieves", pytest.approx(scrolled))


def test_a_surprise_is_another_of_the_games_that_are_shown(start, home):
    for name in ("zebra-1", "zebra-2"):
        (home / "games" / f"{name}.toml").write_text('extends = "golf"')
    (home / "games" / "zebra-3.toml").write_text('extends = "forty-thieves"')
    driver = start("zebra-1")
    driver.key("g")
    driver.type("zebra")
    choose(driver, "filter: one-deck")
    driver.press("surprise")
    assert (driver.game.variant.id, driver.shell.pages) == ("zebra-2", [])
