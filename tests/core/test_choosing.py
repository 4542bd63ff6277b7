"""The classes that a survey puts a game in, and choosing by them."""

import pytest
from attrs import evolve

from fortyfold import DRAW, Move
from fortyfold.app import Profile, Session, WinShare
from fortyfold.choosing import Chooser
from fortyfold.measuring import CarelessGame, Trial, moves_by_hand, play_carelessly, summed_up, try_deal
from fortyfold.solver import Strategy, solve
from tests.support import BUNDLED, variant_of


@pytest.mark.parametrize(
    ("won", "lost", "odds", "sentence"),
    [
        (38, 0, "almost-always", "Almost every deal"),
        (31, 8, "usually", "About 8 deals in 10"),
        (23, 0, "often", "At least 5 deals in 10"),
        (5, 28, "sometimes", "At least 1 deal in 10"),
        (0, 40, "seldom", "Few deals"),
        (8, 2, None, "is not known"),
        (2, 18, None, "is not known"),
    ],
)
def test_odds_are_said_as_a_player_would(won, lost, odds, sentence):
    share = WinShare(won, 40, lost)
    assert share.odds == odds
    assert sentence in share.sentence


def test_what_the_solver_could_not_tell_never_makes_a_game_hard_or_a_matter_of_luck():
    shares = [WinShare(won, 40, lost, 0, 50) for won in range(41) for lost in range(41 - won)]
    unclear = [share for share in shares if share.unknown > 20]
    assert {share.odds for share in unclear} == {None, "often"}
    assert {share.skill for share in unclear} == {None, "skill"}


def test_a_game_that_careless_play_nearly_always_wins_is_not_called_luck():
    assert [WinShare(won, 40, 40 - won, won - 2, 50).skill for won in (40, 10)] == ["relaxing", "luck"]


def test_fewer_than_forty_deals_give_only_a_length():
    assert WinShare(39, 39, 0, careless=0, choices=90, moves=60).labels == ["Mid-length"]


@pytest.mark.parametrize(
    ("game_id", "member", "known"),
    [
        ("freecell", "skill", "skill"),
        ("spider", "skill", "skill"),
        ("klondike", "skill", "mixed"),
        ("clock", "skill", "luck"),
        ("golf", "length", "quick"),
        ("tripeaks", "length", "quick"),
        ("spider", "length", "long"),
        ("forty-thieves", "length", "long"),
        ("freecell", "odds", "almost-always"),
        ("clock", "odds", "seldom"),
        ("klondike", "for_beginners", True),
        ("forty-thieves", "for_beginners", False),
    ],
)
def test_well_known_games_are_classed_as_their_players_know_them(game_id, member, known):
    assert getattr(BUNDLED.listing(game_id).solver_wins, member) == known


def test_careless_play_does_as_well_as_the_solver_where_there_is_no_choice():
    trials = [try_deal(variant_of("clock"), deal, 30) for deal in range(1, 31)]
    assert [trial.careless.won for trial in trials] == [trial.result == "won" for trial in trials]
    share = summed_up(trials, WinShare(0, 0))
    assert (share.won > 0, share.unknown, share.choices) == (True, 0, 0)


def test_careless_play_has_many_choices_in_freecell_and_repeats_itself():
    first, again = (play_carelessly(variant_of("freecell"), 3) for _ in range(2))
    assert first == again
    assert first.choices > first.turns / 2


def test_a_careless_win_counts_only_if_its_moves_are_legal(monkeypatch):
    variant = variant_of("golf")
    first = variant.deal(1)
    cleared = first.replace(dict.fromkeys(first.names("tableau"), ()))
    monkeypatch.setattr(Strategy, "turns", lambda strategy, position: [((DRAW,), cleared)])
    assert variant.is_won(cleared)
    assert play_carelessly(variant, 1) == CarelessGame(won=False, turns=1, choices=0)


def test_length_leaves_out_autoplay_and_counts_draws_in_a_row_once():
    freecell = variant_of("freecell")
    assert [card.label for card in freecell.deal(2)["t1"][-1:]] == ["A♠"]
    assert moves_by_hand(freecell, 2, [Move("t1", "f1"), Move("t3", "c1")]) == 1
    assert moves_by_hand(variant_of("golf"), 1, [DRAW] * 3) == 1


def test_trials_are_added_to_earlier_figures():
    trials = [Trial("won", 80, CarelessGame(True, 30, 30)), Trial("lost", 0, CarelessGame(False, 10, 2))]
    assert summed_up(trials, WinShare(0, 0)) == WinShare(1, 2, 1, careless=1, choices=80, moves=80)
    assert summed_up(trials, WinShare(2, 6, 3, 1, 40, 50)) == WinShare(3, 8, 4, 2, 50, 50)


@pytest.fixture
def chooser(home):
    shares = {
        "golf": WinShare(17, 40, 23, careless=1, choices=25, moves=45),
        "clock": WinShare(3, 40, 37, careless=3, choices=0, moves=1),
        "freecell": WinShare(40, 40, 0, careless=1, choices=90, moves=60),
        "spider": WinShare(30, 40, 0, careless=0, choices=90, moves=180),
        "yukon": None,
    }
    with Profile(home) as profile:
        chooser = Chooser(profile)
        chooser.games = [evolve(BUNDLED.listing(name), solver_wins=share) for name, share in shares.items()]
        yield chooser


@pytest.mark.parametrize(
    ("filters", "order", "found"),
    [
        (["quick"], None, "golf clock"),
        (["quick", "long"], "name", "clock golf spider"),
        (["quick", "long", "skill"], None, "spider"),
        (["open", "unplayed"], None, "freecell"),
        ([], "length", "clock golf freecell spider yukon"),
        ([], "odds", "freecell spider golf clock yukon"),
        (["luck", "mixed", "skill"], "skill", "freecell spider golf clock"),
    ],
)
def test_filters_and_orders(chooser, filters, order, found):
    assert [game.id for game in chooser.find("", filters, order)] == found.split()


def test_progress_counts_a_game_under_all_the_rules_that_it_has_had(home):
    file = home / "games" / "mine.toml"
    file.write_text('extends = "freecell"')
    with Session.open("mine", 1) as session:
        session.play(*solve(session.game.variant, session.game.position).moves)
        file.write_text('extends = "klondike"')
        for deal in (1, 2):
            session.switch("mine", deal)
            session.play("draw")
        chooser = Chooser(session.profile)
        mine = chooser.find(order="won")[0]
        assert (mine.id, chooser.progress(mine), chooser.statistics(mine).played) == ("mine", "Won 1 of 2", 3)
        assert [game for game in chooser.games if game not in chooser.find(filters=["unplayed"])] == [mine]


def test_a_surprise_is_any_game_that_can_be_played(home):
    (home / "games" / "typo.toml").write_text("dekcs = 2")
    chooser = Chooser(Profile(home))
    typo, golf, clock = (chooser.find(name)[0] for name in ("typo", "golf", "clock"))
    assert {chooser.surprise([typo, golf, clock]) for _ in range(30)} == {golf, clock}
    assert chooser.surprise([typo]) is None
