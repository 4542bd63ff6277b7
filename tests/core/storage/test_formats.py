"""Files as each format version wrote them. They must open for ever, so they are never rewritten."""

import shutil
from datetime import date

import pytest

from fortyfold import parse_cards
from fortyfold.storage import exchange, schema, settings
from fortyfold.storage.settings import Settings, SettingsFile
from fortyfold.storage.store import Statistics
from tests.core.storage.helpers import QUICK, essence, play_on
from tests.support import BUNDLED, DATA, variant_of

FORMATS = DATA / "formats"
WASTE = parse_cards("TD 3D KS 7C KC 2D KD 4D 6D 2H")


@pytest.mark.parametrize(
    "name",
    [f"games-{schema.FORMAT}.sqlite", f"settings-{settings.FORMAT}.toml", f"export-{exchange.FORMAT}.toml"],
)
def test_each_current_format_has_a_fixture(name):
    assert (FORMATS / name).is_file()


def test_games_of_format_1(home, open_store):
    shutil.copy(FORMATS / "games-1.sqlite", home / "games.sqlite")
    store = open_store()
    games = [store.resume(record.address, BUNDLED) for record in store.unfinished()]
    assert [game.variant.id for game in games] == ["forty-thieves", "rouge-forty", "freecell", "pyramid"]
    game = games[0]
    assert (game.deal, game.cursor, game.can_redo, game.position["waste"]) == (42, 22, True, WASTE)
    assert store.statistics(QUICK) == Statistics(1, 1, 0, 1, 1, 42, 40)
    assert store.statistics(variant_of("forty-thieves")).played == 1
    assert store.dailies_won() == {date(2026, 3, 1)}
    store.save(play_on(game))
    assert essence(open_store().resume("forty-thieves", BUNDLED)) == essence(game)
    assert store.take_notices() == []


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
        favorites=("golf", "spider"),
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
