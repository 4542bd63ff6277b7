"""Files as each format version wrote them. They must open for ever, so they are never rewritten."""

import shutil
from datetime import date

import pytest

from fortyfold import parse_cards
from fortyfold.app import Session
from fortyfold.storage import backup, exchange, schema, settings
from fortyfold.storage.settings import Settings, SettingsFile
from fortyfold.storage.statistics import Statistics
from tests.core.storage.helpers import QUICK, essence, full_disk, go_home, marked, play_on, tamper
from tests.support import BUNDLED, DATA, variant_of

FORMATS = DATA / "formats"
WASTE = parse_cards("TD 3D KS 7C KC 2D KD 4D 6D 2H")


@pytest.mark.parametrize(
    "name",
    [
        f"games-{schema.FORMAT}.sqlite",
        f"settings-{settings.FORMAT}.toml",
        f"export-{exchange.FORMAT}.toml",
        f"backup-{backup.FORMAT}.zip",
    ],
)
def test_each_current_format_has_a_fixture(name):
    assert (FORMATS / name).is_file()


def test_games_of_format_1(home, open_store, profile):
    shutil.copy(FORMATS / "games-1.sqlite", home / "games.sqlite")
    store = open_store()
    games = [store.resume(record.address, BUNDLED) for record in store.unfinished()]
    assert [game.variant.id for game in games] == ["forty-thieves", "rouge-forty", "freecell", "pyramid"]
    game = games[0]
    assert (game.deal, game.cursor, game.can_redo, game.position["waste"]) == (42, 22, True, WASTE)
    assert store.statistics(QUICK) == Statistics(1, 1, 0, 0, 1, 1, 42, 4, "standard", {"standard": 40})
    assert store.statistics(variant_of("forty-thieves")).played == 1
    assert profile.dailies(QUICK).won == {date(2026, 3, 1)}
    store.save(play_on(game))
    assert essence(open_store().resume("bundled:forty-thieves", BUNDLED)) == essence(game)
    assert store.take_notices() == []


def test_wins_streaks_and_days_stay_as_format_1_counted_them(home, profile):
    shutil.copytree(FORMATS / "home-1", home, dirs_exist_ok=True)
    found = profile.statistics(QUICK)  # as 1.0 gave them: dailies and assisted wins are in the streak
    assert (found.played, found.won, found.assisted, found.streak, found.best_streak) == (6, 4, 2, 3, 3)
    assert (found.best_seconds, found.best_scores) == (30, {"standard": 40, "timed": 14030})
    assert profile.dailies(QUICK).won == {date(2026, 3, 2), date(2026, 3, 3)}
    assert tamper(home, "PRAGMA user_version") == [(schema.FORMAT,)]


def test_a_daily_under_way_in_format_1_goes_on_under_the_new_rules(home, open_store, profile):
    shutil.copytree(FORMATS / "home-1", home, dirs_exist_ok=True)
    store = open_store()
    game = store.resume("quick", BUNDLED)
    assert essence(store.resume("quick", BUNDLED, "2026-03-04")) == essence(game)
    store.save(marked(go_home(game, 2), assisted=True))
    assert (profile.statistics(QUICK).won, profile.statistics(QUICK).streak) == (5, 3)
    assert profile.dailies(QUICK).assisted == {date(2026, 3, 4)}


def test_a_save_of_format_1_keeps_its_scoring(home, open_store):
    shutil.copytree(FORMATS / "home-1", home, dirs_exist_ok=True)
    assert open_store().resume("bundled:golf", BUNDLED).scoring == "standard"


def test_format_1_is_read_from_a_full_disk_and_upgraded_later(home, open_store):
    shutil.copy(FORMATS / "games-1.sqlite", home / "games.sqlite")
    with full_disk():
        store = open_store()
        game = store.resume("bundled:forty-thieves", BUNDLED)
    assert (game.cursor, tamper(home, "PRAGMA user_version")) == (22, [(1,)])
    store.save(play_on(game))
    assert essence(open_store().resume("bundled:forty-thieves", BUNDLED)) == essence(game)
    assert store.statistics(game.variant).played == 1


def test_a_damaged_file_of_format_1_is_repaired_and_upgraded(home, profile):
    (home / "games.sqlite").write_bytes(bytes(100) + (FORMATS / "home-1" / "games.sqlite").read_bytes()[100:])
    assert (profile.statistics(QUICK).streak, len(profile.dailies(QUICK).won)) == (3, 2)


@pytest.mark.parametrize("name", ["games-2.sqlite", "backup-1.zip"])
def test_games_of_format_2(home, profile, name):
    if name.endswith(".zip"):
        profile.restore(FORMATS / name)
    else:
        shutil.copy(FORMATS / name, home / "games.sqlite")
    with Session.open(profile=profile) as session:
        game = session.game
        assert (game.variant.id, game.deal, game.cursor, game.bookmarks) == ("klondike", 7, 9, {3, 8})
        assert profile.statistics(QUICK) == Statistics(4, 3, 1, 1, 1, 1, 20, 4, "standard", {"standard": 40})
        calendar = profile.dailies(QUICK)
        assert (calendar.won, calendar.begun) == ({date(2026, 3, 1)}, {date(2026, 3, 2)})


def test_settings_of_format_1(home):
    shutil.copy(FORMATS / "settings-1.toml", home / "settings.toml")
    opened = SettingsFile(home)
    assert opened.take_notices() == []
    assert opened.value == Settings(
        scoring="standard",
        autoplay=False,
        winnable_deals=True,
        move_runs=True,
        fan_waste=False,
        table="wine",
        back="forest",
        four_color=True,
        animation="fast",
        sound=False,
        left_handed=True,
        scale=125,
        window=(768, 1024),
        favorites=("bundled:golf", "bundled:spider"),
    )


def test_export_of_format_1():
    game = exchange.import_game(FORMATS / "export-1.toml", BUNDLED)
    assert (game.variant.id, game.deal, game.cursor, game.position["waste"]) == (
        "forty-thieves",
        42,
        22,
        WASTE,
    )
    game.undo()
    assert game.cursor == 20
