"""Two windows, or a window and a terminal, on one home."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from fortyfold.storage.store import Store
from tests.core.storage.helpers import QUICK, essence, go_home, lines_of, play_on, played, quick
from tests.support import BUNDLED


def test_both_lines_of_one_resumed_game_are_kept(store, open_store):
    store.save(played("klondike"))
    windows = [open_store(), open_store()]
    games = [window.resume("bundled:klondike", BUNDLED) for window in windows]
    for turn in range(6):
        for seed, (window, game) in enumerate(zip(windows, games, strict=True)):
            window.save(play_on(game, seed=seed * 10 + turn))
            assert essence(store.resume("bundled:klondike", BUNDLED)) == essence(game)
    assert games[0].moves != games[1].moves
    [record] = store.past(games[0].variant)
    assert lines_of(store.open(record.id, BUNDLED)) == lines_of(games[0]) | lines_of(games[1])
    assert store.statistics(games[0].variant).played == 1


def test_an_idle_windows_clock_does_not_displace_moves_made_elsewhere(store, open_store):
    store.save(played("klondike"))
    idle, busy = open_store(), open_store()
    waiting = idle.resume("bundled:klondike", BUNDLED)
    busy.save(moved := play_on(busy.resume("bundled:klondike", BUNDLED)))
    idle.save(waiting)
    assert essence(store.resume("bundled:klondike", BUNDLED)) == essence(moved)


def test_one_deal_won_in_both_counts_once(store, open_store):
    store.save(game := quick(1, moves=1))
    other = open_store()
    other.save(go_home(other.resume("quick", BUNDLED), 3))
    store.save(go_home(game, 3))
    assert store.statistics(QUICK).won == 1


def test_stores_that_start_together_lose_nothing(home, open_store):
    def play(first_deal):
        with closing(Store(home)) as store:
            for deal in range(first_deal, first_deal + 15):
                store.save(game := quick(deal, moves=1))
                store.save(go_home(game, 3))
        return store.take_notices()

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(play, (100, 200, 300))) == [[], [], []]
    assert open_store().statistics(QUICK).won == 45
