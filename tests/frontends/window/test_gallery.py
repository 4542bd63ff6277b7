import pytest
from attrs import evolve

from fortyfold.app import Profile
from fortyfold.plugins.solver_files import WinShare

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
    driver.press("filter: two decks")
    assert set(listed(driver)) == {f"game: {game.id}" for game in games if game.decks == 2}
    driver.press("filter: more decks")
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


def test_the_solvers_share_is_worded_as_a_lower_bound_and_sorts_games_into_three_filters(start, monkeypatch):
    driver = start()
    profile = driver.presenter.profile
    shares = {"golf": 12, "klondike": 11, "spider": 4, "yukon": 3, "canfield": 0}
    shares = {game_id: WinShare(won, 20, lost=20 - won) for game_id, won in shares.items()}
    shares["scorpion"] = WinShare(2, 20, lost=7)  # mostly "could not tell"
    games = [evolve(game, solver_wins=shares.get(game.id)) for game in profile.games()]
    monkeypatch.setattr(profile, "games", lambda: games)
    driver.key("g")
    facts = [driver.control(f"known: {game_id}").content.facts for game_id in ("klondike", "freecell")]
    assert facts == ["At least 11 of 20 winnable", ""]
    assert "is not known" in shares["scorpion"].sentence
    for name, ids in (
        ("often", ["golf"]),
        ("sometimes", ["klondike", "spider"]),
        ("seldom", ["canfield", "yukon"]),
    ):
        driver.press(f"filter: {name} won")
        assert listed(driver) == [f"game: {game_id}" for game_id in ids]
        driver.press(f"filter: {name} won")
    driver.shell.to_table(lambda: driver.presenter.open("golf"))
    driver.key("f1")
    assert WinShare(12, 20).sentence in driver.texts()
