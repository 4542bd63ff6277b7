"""A player's games and plugins, and bundled ones of the same names."""

import shutil
import sys
from contextlib import closing
from types import ModuleType

import pytest

from fortyfold import DRAW, Game, RuleError, hookimpl
from fortyfold.app import Profile, Session
from fortyfold.errors import SaveError
from fortyfold.plugins.catalog import Catalog
from fortyfold.rulefile.writer import fingerprint, to_toml
from fortyfold.storage.exchange import export_game, import_game
from fortyfold.storage.store import Store
from tests.core.storage.helpers import FROM_THE_BOTTOM, essence, play_on
from tests.support import BUNDLED, DATA, variant_of

RELEASED_HOME = DATA / "formats" / "home-1"  # the examples of the 1.0 manual, played with 1.0
OURS = {
    "calculation": 'extends = "klondike"\nplugins = ["calculation"]',
    "accordion": 'extends = "calculation"\nstock.draw = 2',
    "betsy-ross": 'extends = "calculation"\nplugins = ["accordion"]',
}


@pytest.fixture
def catalog(home, tmp_path, monkeypatch):
    """Open the home with a release that bundles games and plugins named `calculation` and `accordion`."""
    for game_id, text in OURS.items():
        (tmp_path / f"{game_id}.toml").write_text(text)
    modules = {"classics": "fortyfold_variants.later", "calculation": "", "accordion": ""}
    for name in modules:
        modules[name] = modules[name] or f"fortyfold_variants.mechanics.later_{name}"
        monkeypatch.setitem(sys.modules, modules[name], ModuleType(modules[name]))
    files = [BUNDLED._games[f"bundled:{each}"].file for each in ("klondike", "golf")]
    sys.modules[modules["classics"]].fortyfold_rule_files = hookimpl(
        lambda: [*tmp_path.glob("*.toml"), *files]
    )
    return lambda **packages: Catalog(home, modules | packages)


@pytest.fixture
def store(home):
    shutil.copytree(RELEASED_HOME, home, dirs_exist_ok=True)
    with closing(Store(home)) as opened:
        yield opened


def remove_own_files(home):
    for file in [*home.glob("games/*"), *home.glob("plugins/*")]:
        file.unlink()


@pytest.mark.parametrize(("game_id", "played", "moves"), [("calculation", 2, 8), ("accordion", 1, 3)])
def test_the_players_game_keeps_its_id_saves_and_statistics(catalog, store, game_id, played, moves):
    games = catalog()
    theirs, ours = games.load(game_id), games.load(f"bundled:{game_id}")
    assert (theirs.rules.plugins, ours.rules.plugins[-1]) == (("standard", game_id), "bundled:calculation")
    assert store.resume(theirs.rules.address, games).cursor == moves
    assert store.resume(ours.rules.address, games) is None
    assert (store.statistics(theirs).played, store.statistics(ours).played) == (played, 0)
    assert [games.listing(each).own for each in games.ids() if game_id in each] == [False, True]
    assert games.problems == []


def test_a_bundled_game_keeps_its_save_as_the_players_files_come_and_go(home, catalog, store):
    remove_own_files(home)
    store.save(game := play_on(Game(catalog().load("calculation"), 5), 5))
    for folder in ("games", "plugins"):
        shutil.copytree(RELEASED_HOME / folder, home / folder, dirs_exist_ok=True)
    assert essence(store.resume(catalog().load("bundled:calculation").rules.address, catalog())) == essence(
        game
    )
    assert store.resume(catalog().load("calculation").rules.address, catalog()).deal == 2
    remove_own_files(home)
    assert essence(store.resume(catalog().load("calculation").rules.address, catalog())) == essence(game)


def test_a_save_waits_for_the_players_plugin_and_never_gets_ours(home, catalog, store):
    remove_own_files(home)
    with pytest.raises(SaveError, match='no plugin "calculation"'):
        store.resume("calculation", catalog())


def test_an_export_gets_the_plugin_and_the_slot_that_it_was_played_with(catalog, store):
    theirs = import_game(RELEASED_HOME / "calculation-export.toml", catalog())
    ours = import_game(export_game(Game(catalog().load("bundled:calculation"), 1)), catalog())
    assert (theirs.cursor, theirs.variant.rules.address) == (8, "calculation")
    assert ours.variant.rules.address == ours.variant.rules.plugins[-1] == "bundled:calculation"


def test_the_players_files_never_break_a_bundled_game(home, catalog):
    before = catalog().load("betsy-ross").rules
    for name in ("calculation", "accordion"):
        (home / "games" / f"{name}.toml").write_text("not TOML")
        (home / "plugins" / f"{name}.py").write_text("1 / 0")
    assert catalog().load("betsy-ross").rules == before
    with pytest.raises(RuleError, match="ZeroDivisionError"):
        catalog().load_text('extends = "golf"\nplugins = ["calculation"]', "mine")


def test_a_rule_file_extends_the_players_game_if_there_is_one(home, catalog, store):
    def plugins():
        return catalog().load_text('extends = "calculation"', "child").rules.plugins

    assert plugins() == ("standard", "calculation")
    remove_own_files(home)
    assert plugins() == ("standard", "bundled:calculation")


def test_a_house_rule_may_take_the_name_of_the_game_that_it_extends(home, catalog):
    (home / "games" / "calculation.toml").write_text('extends = "calculation"\nstock.draw = 2')
    rules = catalog().load("calculation").rules
    assert (rules.address, rules.stock.draw, rules.plugins[-1]) == ("calculation", 2, "bundled:calculation")


def test_an_installed_package_comes_first_too(tmp_path, catalog, monkeypatch):
    (file := tmp_path / "package" / "accordion.toml").parent.mkdir()
    file.write_text('extends = "golf"\nplugins = ["calculation"]')
    package = ModuleType("their_games")
    package.fortyfold_rule_files = hookimpl(lambda: [file])
    monkeypatch.setitem(sys.modules, "their_games", package)
    games = catalog(Calculation="their_games")
    assert games.load("accordion").rules.plugins == ("standard", "Calculation")
    assert games.load("betsy-ross").rules.plugins[1] == "bundled:calculation"


@pytest.mark.parametrize("name", ["klondike", "Klondike"])
def test_a_name_of_the_first_release_is_no_exception(home, store, name):
    (home / "games" / f"{name}.toml").write_text('extends = "klondike"\nstock.draw = 2')
    games = Catalog(home)
    theirs, ours = games.load("klondike").rules, games.load("bundled:klondike").rules
    assert (theirs.address, theirs.stock.draw, games.problems) == (name, 2, [])
    assert [ours, games.load("westcliff").rules] == [
        variant_of(each).rules for each in ("klondike", "westcliff")
    ]
    assert (store.resume(theirs.address, games), store.resume(ours.address, games).cursor) == (None, 9)


@pytest.mark.parametrize("name", ["kings-sink", "merci"])
def test_the_players_plugin_comes_first_and_each_export_keeps_its_own(home, name):
    ours = Game(Catalog(home).load_text(f'extends = "forty-thieves"\nplugins = ["{name}"]', "ours"), 1)
    (home / "plugins" / f"{name}.py").write_text(FROM_THE_BOTTOM)
    games = Catalog(home)
    theirs = Game(games.load_text(f'extends = "forty-thieves"\nplugins = ["{name}"]', "theirs"), 1)
    reached = games.load_text(f'extends = "forty-thieves"\nplugins = ["bundled:{name}"]', "ours")
    assert fingerprint(reached.rules) == fingerprint(ours.variant.rules) != fingerprint(theirs.variant.rules)
    assert games.load_text(to_toml(theirs.variant.rules), "theirs").rules == theirs.variant.rules
    assert games.load("bakers-dozen").rules == variant_of("bakers-dozen").rules
    for game in (ours, theirs):
        game.play(DRAW)
        assert essence(import_game(export_game(game), games)) == essence(game)
    assert ours.position != theirs.position


def test_a_game_that_is_bundled_later_never_takes_the_saves_of_the_players(home, tmp_path, catalog):
    (home / "games" / "gate.toml").write_text('extends = "golf"')
    with closing(Store(home)) as store:
        store.save(game := play_on(Game(catalog().load("gate"), 5), 5))
        (tmp_path / "gate.toml").write_text('extends = "klondike"')
        later = catalog()
        assert essence(store.resume(later.load("gate").rules.address, later)) == essence(game)
        assert store.resume(later.load("bundled:gate").rules.address, later) is None


@pytest.mark.parametrize(("game_id", "deal", "moves"), [("calculation", 2, 8), ("accordion", 1, 3)])
def test_with_the_games_that_are_really_bundled(home, store, game_id, deal, moves):
    def opened(name):
        with Session.open(name) as session:
            return session.game.variant.rules.address, session.game.deal, session.game.cursor

    with Session.open(f"bundled:{game_id}", deal=5) as session:
        session.play(session.game.variant.legal_moves(session.game.position)[0])
    theirs, ours = (game_id, deal, moves), (f"bundled:{game_id}", 5, 1)
    assert (opened(ours[0]), opened(game_id)) == (ours, theirs)

    (home / "games" / f"{game_id}.toml").unlink()  # the save outlives its file, until ours is played
    assert opened(None) == opened(game_id) == theirs
    with Profile() as profile:
        assert f"deal = {deal}\n" in profile.export(game_id)
    assert opened(ours[0]) == opened(game_id) == ours
