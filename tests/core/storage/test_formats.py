"""Files as each format version wrote them. They must open for ever, so they are never rewritten."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from fortyfold import DRAW, parse_cards
from fortyfold.app import Session
from fortyfold.errors import SaveError
from fortyfold.storage import archive, exchange, schema, settings
from fortyfold.storage.settings import Settings, SettingsFile
from fortyfold.storage.statistics import Bests, Statistics
from tests.core.storage.helpers import QUICK, essence, full_disk, go_home, lines_of, marked, play_on, tamper
from tests.support import BUNDLED, DATA, variant_of

FORMATS = DATA / "formats"
WASTE = parse_cards("TD 3D KS 7C KC 2D KD 4D 6D 2H")


@pytest.mark.parametrize(
    "name",
    [
        f"games-{schema.FORMAT}.sqlite",
        f"settings-{settings.FORMAT}.toml",
        f"export-{exchange.FORMAT}.toml",
        f"backup-{archive.FORMAT}.zip",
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


@pytest.mark.parametrize("name", ["games-2.sqlite", "backup-1.zip", "games-3.sqlite", "backup-2.zip"])
def test_games_of_later_formats(home, profile, name):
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


@pytest.mark.parametrize("name", ["settings-1.toml", "settings-2.toml"])
def test_settings(home, name):
    shutil.copy(FORMATS / name, home / "settings.toml")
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


@pytest.mark.parametrize("name", ["games-3.sqlite", "backup-2.zip", "export-2.toml"])
def test_lines_hints_and_undos(home, profile, name):
    if name.endswith(".zip"):
        profile.restore(FORMATS / name)
    elif name.endswith(".sqlite"):
        shutil.copy(FORMATS / name, home / "games.sqlite")
    game = profile.read_export(FORMATS / name if name.endswith(".toml") else profile.export("spider"))
    assert lines_of(game) == {"draw draw draw": {3}, "draw t6-t7": set()}
    assert (game.cursor, game.hints_used, game.undos_used) == (2, 1, 2)


def counted(profile):
    games = {each.address: each.statistics for each in profile.all_statistics()}
    return {address: (each.played, each.won, each.under_way, each.streak) for address, each in games.items()}


@pytest.mark.parametrize("sources", [["home"], ["backup"], ["home", "backup"]])
def test_a_home_of_the_second_release_counts_as_it_did_and_its_backup_holds_the_same_games(
    home, profile, sources
):
    if "home" in sources:
        shutil.copytree(FORMATS / "home-2", home, dirs_exist_ok=True)
    if "backup" in sources:
        report = profile.restore(FORMATS / "home-2" / "backup.zip")
        assert (report == "Added 0 saved games.") == ("home" in sources)
    vegas = "bundled:klondike-vegas-by-threes"
    expected = {
        "quick": (4, 4, 0, 3),
        "bundled:golf": (3, 0, 2, 0),
        "gate": (1, 0, 1, 0),
        vegas: (1, 0, 1, 0),
    }
    assert counted(profile) == expected
    assert profile.statistics(profile.load(vegas)).total == -52
    assert profile.statistics(QUICK).without_hints == Bests()  # nobody knows how many they had
    assert profile.settings.favorites == ("bundled:golf", "gate", "bundled:calculation")
    with Session.open("golf", profile=profile) as session:
        game = session.game
        assert (game.deal, game.cursor, len(game.steps), game.bookmarks, game.assisted) == (
            2,
            2,
            3,
            {1},
            True,
        )
        session.daily(date(2026, 3, 2))
        assert session.game.cursor == 1
        session.switch("gate")
        assert (session.game.variant.name, session.game.cursor) == ("My Gate", 2)


def test_a_database_is_copied_before_it_is_upgraded_and_a_repair_draws_on_the_copy(home, profile):
    shutil.copytree(FORMATS / "home-2", home, dirs_exist_ok=True)
    before = counted(profile)
    profile.close()
    with closing(sqlite3.connect(home / "backups" / "games-format-2.sqlite")) as copy:
        assert (schema.actual_format(copy), copy.execute("SELECT count(*) FROM games").fetchone()) == (
            2,
            (13,),
        )
    (home / "games.sqlite").write_bytes(b"")
    assert counted(profile) == before


@pytest.mark.parametrize("move", ["drax", "t1-t2"])
def test_a_move_that_was_spoilt_in_the_second_release_is_mended_by_its_backup(home, profile, move):
    shutil.copytree(FORMATS / "home-2", home, dirs_exist_ok=True)
    tamper(home, "UPDATE steps SET move = ? WHERE number = 0", move)
    [gate] = [record for record in profile.unfinished() if record.address == "gate"]
    with pytest.raises(SaveError, match="damaged"):
        profile.open_saved(gate)
    profile.restore(home / "backup.zip")
    assert profile.open_saved(gate).moves == [DRAW, DRAW]


def test_a_game_that_makes_no_sense_is_reported_by_the_upgrade(home, open_store):
    shutil.copytree(FORMATS / "home-2", home, dirs_exist_ok=True)
    tamper(home, "UPDATE games SET deal = 'junk' WHERE id = 1")
    [notice] = open_store().take_notices()
    assert "1 saved game was damaged" in notice


@pytest.mark.parametrize(
    ("game_id", "column", "redeals"), [("gathered", "KH KC 5C 6S", 2), ("silenced", "JC", 1)]
)
def test_a_house_rule_that_the_first_release_read_otherwise_opens_as_it_was_played(
    home, profile, game_id, column, redeals
):
    shutil.copytree(FORMATS / "home-1-gather", home, dirs_exist_ok=True)
    with Session.open(game_id) as session:
        saved = session.game
        assert (saved.cursor, saved.position["t1"], saved.position.redeals_used) == (
            9,
            parse_cards(column),
            redeals,
        )
        assert profile.read_export(home / f"{game_id}-export.toml").position == saved.position
        assert profile.read_export(session.export()).position == saved.position
        session.go_to(3)
    with Session.open(game_id) as session:
        assert (session.game.cursor, session.game.position_at(9)) == (3, saved.position_at(9))
    assert counted(profile)[game_id] == (1, 0, 1, 0)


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
