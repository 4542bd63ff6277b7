import random
import sys

import pytest

from fortyfold import DRAW, Game
from fortyfold.errors import SaveError
from fortyfold.plugins.catalog import Catalog
from tests.core.storage.helpers import (
    FROM_THE_BOTTOM,
    FROM_THE_TOP,
    QUICK,
    essence,
    play_on,
    played,
    quick,
    tamper,
)
from tests.support import BUNDLED, sample_ids, variant_of

WASTE_TAKES_CARDS_BACK = """
import fortyfold

@fortyfold.hookimpl
def fortyfold_move_rule(rules, pile):
    return fortyfold.PileRule("Anything goes.", lambda cards: [1], lambda pile, cards: True)
"""


def test_every_game_comes_back_as_it_was(store, open_store):
    later = open_store()
    for game_id in sample_ids():
        game = played(game_id, moves=8)
        game.undo()
        store.save(game)
        assert essence(later.resume(game.variant.rules.address, BUNDLED)) == essence(game)


def test_each_save_of_a_winding_history_comes_back(store, open_store):
    chance, later = random.Random(1), open_store()
    game = Game(variant_of("klondike"), 7, scoring="timed")
    game.daily = "2026-01-31"
    for turn in range(80):
        for _ in range(chance.randint(1, 3)):  # not every change need be saved by itself
            move = chance.choice(game.variant.legal_moves(game.position))
            if action := chance.choice([game.undo, game.redo, None, None]):
                action()
            else:
                game.play(move, join=chance.random() < 0.3)
        game.assisted = turn > 40
        game.bookmarks |= {game.cursor} if turn % 7 == 0 else set()
        store.save(game)
        assert essence(later.resume("bundled:klondike", BUNDLED, game.daily)) == essence(game)


def test_joined_moves_that_loop_score_alike_when_replayed(home, store):
    (home / "plugins" / "lax.py").write_text(WASTE_TAKES_CARDS_BACK)
    variant = Catalog(home).load_text('extends = "forty-thieves"\nplugins = ["lax"]', "lax")
    game = Game(variant, 1, scoring="standard")
    for text in ("t1-waste", "waste-t2", "t2-waste", "waste-t2"):
        game.play(variant.parse_move(text), join=True)
    store.save(game)
    assert store.resume("lax", Catalog(home)).score == game.score == 5


def test_clock_and_score_come_back(store, open_store):
    time = [0.0]
    game = played(moves=30, now=lambda: time[0])
    store.save(game)
    time[0] = 3000.0
    store.save(game)
    resumed = open_store().resume("bundled:forty-thieves", BUNDLED)
    assert 3000 <= resumed.seconds < 4000
    resumed.pause()
    resumed.set_clock(3000)
    assert resumed.score == game.score


def test_a_late_move_writes_no_more_rows_than_an_early_one(store):
    game = Game(variant_of("unlimited"), 1)

    def rows_written_by_a_move():
        store.save(game)
        before = store._database._connection.total_changes
        game.play(DRAW)
        store.save(game)
        return store._database._connection.total_changes - before

    early = rows_written_by_a_move()
    game.play(*[DRAW] * 500)
    assert rows_written_by_a_move() == early


def test_a_long_run_of_deals_is_not_kept_in_memory(store):
    for deal in range(10):
        store.save(quick(deal, moves=1))
    assert len(store._dealt[b"quick"]) == 1
    assert store.statistics(QUICK).under_way == 1


def test_each_game_keeps_its_own_deal(store):
    assert (store.last_record(), store.resume("bundled:klondike", BUNDLED), store.unfinished()) == (
        None,
        None,
        [],
    )
    klondike = played("klondike")
    for game in (klondike, played("spider"), played("golf", moves=0), quick(1)):
        store.save(game)
    assert [record.address for record in store.unfinished()] == ["bundled:spider", "bundled:klondike"]
    assert (store.last_record().address, store.resume("quick", BUNDLED)) == ("quick", None)
    assert store.open(store.last_record().id, BUNDLED).won
    store.save(klondike)
    assert store.last_record().address == "bundled:klondike"
    with pytest.raises(SaveError, match="no saved game 99"):
        store.open(99, BUNDLED)


def test_resuming_the_game_on_the_table_makes_no_second_record(store):
    store.save(game := played())
    resumed = store.resume("bundled:forty-thieves", BUNDLED)
    store.save(game)
    store.save(play_on(resumed))
    assert [record.moves for record in store.past(game.variant)] == [6]


@pytest.mark.parametrize("edit", ['extends = "spider"', "not toml", None])
def test_a_save_outlives_its_rule_file(home, store, edit):
    file = home / "games" / "mine.toml"
    file.write_text('extends = "forty-thieves"\n[stock]\nredeals = 1')
    game = play_on(Game(Catalog(home).load("mine"), 3), 9)
    store.save(game)
    file.unlink() if edit is None else file.write_text(edit)
    assert essence(store.resume("mine", Catalog(home))) == essence(game)


@pytest.mark.parametrize("name", ["x'); DROP TABLE games; --x", "é ?#%20", "\udce9"])
def test_any_file_name_is_an_address(tmp_path, open_store, name):
    if sys.platform != "linux":
        pytest.skip("other systems refuse these names")
    file = tmp_path / f"{name}.toml"
    file.write_text('extends = "golf"')
    game = play_on(Game(BUNDLED.load(file), 1))
    open_store(tmp_path / name).save(game)
    later = open_store(tmp_path / name)
    assert essence(later.resume(later.last_record().address, BUNDLED)) == essence(game)
    assert later.last_record().address == str(file)


@pytest.fixture
def plugin_game(home, store):
    (home / "plugins" / "dealer.py").write_text(FROM_THE_TOP)
    (home / "games" / "mine.toml").write_text('extends = "forty-thieves"\nplugins = ["dealer"]')
    game = Game(Catalog(home).load("mine"), 3)
    game.play(DRAW)
    store.save(game)
    return game


@pytest.mark.parametrize(
    ("plugin", "why"),
    [
        (None, 'no plugin "dealer"'),
        ("1 / 0", "ZeroDivisionError"),
        (FROM_THE_BOTTOM, r"dealer\) has changed"),
    ],
    ids=["missing", "broken", "changed"],
)
def test_a_save_waits_for_its_plugin(home, store, plugin_game, plugin, why):
    file = home / "plugins" / "dealer.py"
    file.unlink() if plugin is None else file.write_text(plugin)
    with pytest.raises(SaveError, match=f"kept.*{why}"):
        store.resume("mine", Catalog(home))
    file.write_text(FROM_THE_TOP)
    assert essence(store.resume("mine", Catalog(home))) == essence(plugin_game)


def test_a_changed_plugin_is_noticed_in_undone_moves(home, store, plugin_game):
    plugin_game.undo()
    store.save(plugin_game)
    (home / "plugins" / "dealer.py").write_text(FROM_THE_BOTTOM)
    with pytest.raises(SaveError, match="another position"):
        store.resume("mine", Catalog(home))


def test_a_kept_save_returns_after_another_deal_took_its_place(home, store, open_store, plugin_game):
    (home / "plugins" / "dealer.py").write_text(FROM_THE_BOTTOM)
    with pytest.raises(SaveError):
        store.resume("mine", Catalog(home))
    store.save(Game(Catalog(home).load("mine"), 4))
    assert open_store().resume("mine", Catalog(home)).deal == 4

    (home / "plugins" / "dealer.py").write_text(FROM_THE_TOP)
    later = open_store()
    returned = later.resume("mine", Catalog(home))
    assert essence(returned) == essence(plugin_game)
    later.save(returned)
    assert [record.deal for record in later.unfinished()] == [3]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE plays SET tree = replace(tree, 'deal', 'deal drax') WHERE id = 1",
        "UPDATE plays SET tree = x'ff' WHERE id = 1",
        "UPDATE plays SET at_cursor = first WHERE id = 1",
        "UPDATE plays SET cursor = 1.5 WHERE id = 1",
        "DELETE FROM plays WHERE id = 1",
    ],
)
def test_one_bad_save_harms_no_other(home, store, statement):
    bad, good = played("klondike"), played("spider")
    store.save(bad)
    store.save(good)
    tamper(home, statement)
    with pytest.raises(SaveError, match="kept"):
        store.resume("bundled:klondike", BUNDLED)
    assert essence(store.resume("bundled:spider", BUNDLED)) == essence(good)
    assert store.unfinished()[0].address == "bundled:spider"
    assert store.statistics(bad.variant).played == 1


def test_damaged_rules_are_taken_from_the_rule_file_if_that_is_unchanged(home, store):
    (file := home / "games" / "mine.toml").write_text('extends = "klondike"')
    store.save(game := play_on(Game(Catalog(home).load("mine"), 1), 5))
    tamper(home, "UPDATE rules SET resolved = replace(resolved, 'tableau', 'tab?eau')")
    assert essence(store.resume("mine", Catalog(home))) == essence(game)
    file.write_text('extends = "golf"')
    with pytest.raises(SaveError, match="damaged"):
        store.resume("mine", Catalog(home))
