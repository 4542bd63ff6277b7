from datetime import date

import pytest

from fortyfold import Game
from fortyfold.app import Profile
from fortyfold.storage.dailies import Dailies, dailies_of
from fortyfold.storage.exchange import export_game, import_game
from fortyfold.storage.statistics import Statistics
from tests.core.storage.helpers import QUICK, QUICK_RULES, daily, go_home, marked, played, quick, timed
from tests.support import BUNDLED, add_plugin, variant_of


def counts(store):
    statistics = store.statistics(QUICK)
    return statistics.played, statistics.won, statistics.streak, statistics.best_streak


def save_all(store, *games):
    for game in games:
        store.save(game)


def test_a_deal_with_no_move_is_not_played(store):
    save_all(store, quick(1, moves=0), quick(2, moves=0))
    assert (store.statistics(QUICK), store.past(QUICK)) == (Statistics(), [])


def test_a_streak_breaks_only_when_a_begun_deal_is_given_up(store):
    save_all(store, quick(1), quick(2, moves=0), quick(3), begun := quick(4, moves=1))
    assert counts(store) == (3, 2, 2, 2)
    store.save(begun.retry())
    assert counts(store) == (3, 2, 2, 2)
    store.save(quick(5, moves=0))
    assert counts(store) == (3, 2, 0, 2)
    store.save(quick(4, moves=0))  # going back to it later does not undo the loss
    store.save(quick(6))
    assert counts(store) == (4, 3, 1, 2)
    assert [(each.deal, each.won) for each in store.past(QUICK, 3)] == [(6, True), (4, False), (3, True)]


def test_a_win_counts_once_whatever_follows(store):
    game = quick(1)
    for action in (lambda: None, game.undo, game.redo, game.undo):
        action()
        store.save(game)
        assert counts(store) == (1, 1, 1, 1)
    for later in (go_home(game.retry()), go_home(game.retry(), 1), quick(2, moves=0), quick(1)):
        store.save(later)
        assert counts(store) == (1, 1, 1, 1)


def test_tries_at_one_deal_are_one_game(store):
    save_all(store, first := quick(1, moves=2), go_home(first.retry()))
    assert counts(store) == (1, 1, 1, 1)


def test_new_and_retry_can_be_taken_back(store):
    save_all(store, quick(1), game := quick(2, moves=1))
    before = store.statistics(QUICK), [record.id for record in store.past(QUICK)]
    for mistakes in ([quick(3, moves=1), quick(4, moves=1)], [go_home(game.retry(), 1)]):
        save_all(store, *mistakes, game)
        assert (store.statistics(QUICK), [record.id for record in store.past(QUICK)]) == before
        assert store.resume("quick", BUNDLED).moves == game.moves


def test_taking_back_forgets_neither_a_win_nor_an_older_loss(store):
    save_all(store, quick(1, moves=1), game := quick(2, moves=1))
    save_all(store, store.open(store.past(QUICK)[-1].id, BUNDLED), quick(3), game)
    assert counts(store)[:2] == (3, 1)


def test_bests_come_from_unassisted_wins(store):
    for deal, seconds, assisted in ((1, 90, False), (2, 50, False), (3, 40, True)):
        game = quick(deal, scoring="timed")
        game.set_clock(seconds)
        game.assisted = assisted
        store.save(game)
    found = store.statistics(QUICK, "timed")
    assert (found.won, found.assisted, found.best_seconds, found.best_moves) == (3, 1, 50, 4)
    assert found.best_score == 40 - 10 + 700_000 // 50


def test_statistics_follow_the_rules_and_not_the_wording(store):
    store.save(played("golf"))
    reworded = BUNDLED.load_text('extends = "golf"\nname = "Links"', "links")
    house_rule = BUNDLED.load_text('extends = "golf"\n[tableau]\ncards = 4', "golf")
    counted = [store.statistics(each).played for each in (variant_of("golf"), reworded, house_rule)]
    assert counted == [1, 1, 0]


def test_an_imported_game_is_not_the_players_own_until_retried(store, open_store):
    store.save(import_game(export_game(quick(1, moves=3)), BUNDLED))
    later = open_store()
    later.save(game := go_home(later.resume("quick", BUNDLED), 1))
    assert later.statistics(QUICK) == Statistics()
    later.save(go_home(game.retry()))
    assert counts(later) == (1, 1, 1, 1)


def test_a_reset_touches_one_game_and_keeps_the_deal_under_way(store, profile):
    other = variant_of("golf")
    save_all(store, played("golf"), quick(1), begun := quick(2, moves=1))
    profile.reset_statistics(QUICK)
    assert (counts(store), store.statistics(other).played) == ((0, 0, 0, 0), 1)
    assert store.resume("quick", BUNDLED).moves == begun.moves
    store.save(go_home(begun, 3))
    assert counts(store) == (1, 1, 1, 1)


def test_a_win_that_was_reset_does_not_return_by_undo(store, profile):
    store.save(game := quick(1))
    profile.reset_statistics()
    for step in (game.undo, game.redo):
        step()
        store.save(game)
    assert store.statistics(QUICK).played == 0


def test_the_deal_under_way_does_not_lower_the_win_rate(store):
    store.save(quick(1, moves=1))
    assert store.statistics(QUICK).win_rate is None
    save_all(store, quick(2), quick(3, moves=1))
    found = store.statistics(QUICK)
    assert (found.played, found.under_way, found.win_rate) == (3, 1, 0.5)


def test_an_assisted_win_neither_adds_to_a_streak_nor_ends_it(store):
    save_all(store, quick(1), marked(quick(2), assisted=True), quick(3))
    assert counts(store) == (3, 3, 2, 2)


def test_a_daily_has_a_slot_of_its_own_and_is_no_part_of_the_streak(store):
    save_all(store, quick(1), begun := quick(2, moves=1), first := daily(1, moves=1), daily(2), daily(3, 2))
    assert store.resume("quick", BUNDLED).moves == begun.moves
    assert store.resume("quick", BUNDLED, first.daily).moves == first.moves
    assert [record.deal for record in store.unfinished()] == [2]
    assert (counts(store), store.statistics(QUICK).win_rate) == ((5, 2, 1, 1), 1)


def test_the_calendar_belongs_to_its_game_and_outlives_a_reset(store, profile):
    save_all(store, *map(daily, (1, 2, 3, 6, 7)), daily(4, moves=1), marked(daily(5), assisted=True))
    profile.reset_statistics(QUICK)

    def on(day, address="quick"):
        return store.read(lambda connection: dailies_of(connection, address, date(2026, 3, day)), None)

    def days(*numbers):
        return {date(2026, 3, number) for number in numbers}

    assert on(7) == on(8) == Dailies(days(1, 2, 3, 6, 7), days(5), days(4), streak=2, best_streak=3)
    assert (on(9).streak, on(7, "golf")) == (0, Dailies())
    save_all(store, daily(4), daily(5))  # the second stays assisted
    assert (on(4).streak, on(4).assisted) == (4, days(5))
    assert on(3).streak == on(2).streak == 4  # in a time zone where it is not that day yet


def test_all_games_are_listed_and_summed(store, profile):
    save_all(store, played("golf"), quick(1), quick(2))
    lines = [(game.address, game.name, game.statistics.played) for game in profile.all_statistics()]
    assert lines == [("quick", "Quick", 2), ("bundled:golf", "Golf", 1)]
    assert profile.overall_statistics() == Statistics(3, 2, under_way=1, streak=2, best_streak=2)


def test_the_top_ten_are_the_best_unassisted_deals(store, profile):
    save_all(store, *(timed(quick(deal), 100 - deal) for deal in range(12)), timed(quick(11), 95))
    save_all(store, marked(quick(20), assisted=True), quick(21, moves=3))
    assert [(each.deal, each.seconds) for each in profile.top_games(QUICK)] == [
        (deal, 100 - deal) for deal in range(11, 1, -1)
    ]


def test_a_win_is_compared_with_the_bests_before_it(store):
    results = []
    for deal, seconds, assisted in ((1, 60, False), (2, 70, False), (3, 50, False), (4, 5, True)):
        store.save(game := marked(timed(quick(deal), seconds), assisted=assisted))
        results.append(store.result(game))
    assert [(each.best_seconds, each.streak, each.records) for each in results] == [
        (None, 1, set()),
        (60, 2, {"streak"}),
        (60, 3, {"streak", "time"}),
        (50, 3, set()),
    ]


@pytest.mark.parametrize(("seconds", "is_record"), [(60.1, False), (59.9, True)])
def test_a_time_is_a_record_only_if_the_clock_shows_less(store, seconds, is_record):
    save_all(store, timed(quick(1), 60.9), game := timed(quick(2), seconds))
    assert ("time" in store.result(game).records) == is_record


SCORED = """
    def home(position):
        return sum(len(position[name]) for name in position.names("foundation"))

    @hookimpl
    def fortyfold_score():
        def points(positions, moves):
            return 5 * len(moves) - 12
        return Score("Five a move, from minus twelve.", points, {options})

    @hookimpl
    def fortyfold_end():
        return Described("It ends early.", lambda position: home(position) == {end})
"""


def scored(home, options, end=99):
    add_plugin(home, "scored", SCORED.format(options=options, end=end), 'extends = "quick"')
    (home / "games" / "quick.toml").write_text(QUICK_RULES)
    return Profile(home).load("scored")


def test_a_stake_is_paid_for_every_deal_until_the_total_is_reset(home, store, profile):
    variant = scored(home, "money=True, running_total=True")
    save_all(store, go_home(Game(variant, 1)), Game(variant, 2), game := go_home(Game(variant, 3), 1))
    save_all(store, Game(variant, 4), game)  # taken back
    assert store.statistics(variant).total == 8 - 12 - 7
    profile.reset_total(variant)
    assert (store.statistics(variant).total, store.statistics(variant).won) == (-7, 1)


def test_a_round_starts_anew_after_its_last_deal(home, store):
    variant, totals = scored(home, "running_total=True, round_length=2"), []
    for deal, moves in enumerate((1, 0, 2, 4, 1)):
        store.save(go_home(Game(variant, deal), moves))
        totals.append(store.statistics(variant).total)
    assert totals == [-7, -7, -9, 8, 1]


@pytest.mark.parametrize(("options", "best"), [("lowest_wins=True", 3), ("lowest_wins=False", 8)])
def test_a_game_that_ends_without_a_win_has_a_score_and_a_best(home, store, profile, options, best):
    ending = scored(home, options, end=3)
    store.save(ended := go_home(Game(ending, 1), 3))
    assert (ended.over, ended.won, store.resume("scored", Profile(home).catalog)) == (True, False, None)
    assert (store.statistics(ending).best_score, store.statistics(ending).win_rate) == (3, 0)
    winning = scored(home, options)
    save_all(store, go_home(Game(winning, 2)), go_home(Game(winning, 3), 1))
    assert store.statistics(winning).best_score == profile.top_games(winning)[0].score == best


def test_an_old_best_is_not_compared_with_a_new_kind(home, store):
    variant = scored(home, "edition='1'")
    save_all(store, go_home(Game(variant, 1, scoring="standard")), game := go_home(Game(variant, 2)))
    assert store.statistics(variant).best_scores == {"standard": 40, "own": 8}
    assert (store.result(game).best_score, "score" in store.result(game).records) == (None, False)
    later = store.statistics(scored(home, "edition='2'"))
    assert (later.best_score, later.won, later.streak) == (None, 2, 2)
