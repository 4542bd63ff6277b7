"""The famous games with rules of their own: what makes each one that game."""

from collections import Counter

import pytest

from fortyfold import DRAW, Game, IllegalMoveError, Label, RuleError, parse_cards
from fortyfold.engine.jobs import run
from fortyfold.help import as_text, how_to_play
from fortyfold.hints.adviser import Adviser
from fortyfold.solver.strategy import strategy_of
from fortyfold.testing import arrange
from tests.support import after, house_rule, legal, variant_of


def played(variant, position, *moves):
    return variant.read_position(after(variant, position, *moves))


def only(variant, redeals_used=0, **piles):
    """A position with all other cards home, face up on f1."""
    position = arrange(variant, rest="f1", redeals_used=redeals_used, **piles)
    return position.replace({"f1": [card.up for card in position["f1"]]})


def test_la_belle_lucie_shuffles_into_threes_twice_and_the_same_after_a_save():
    variant = variant_of("la-belle-lucie")
    first = variant.deal(5)
    once = variant.apply(first, DRAW)
    assert [len(once[name]) for name in once.names("tableau")] == [3] * 17 + [1]
    assert once.piles != first.piles
    assert once == variant.apply(variant.read_position(variant.write_position(first)), DRAW)
    twice = variant.apply(once, DRAW)
    assert [variant.status(each) for each in (first, once, twice)] == [
        "2 redeals left",
        "1 redeal left",
        "No redeals left",
    ]
    assert DRAW not in variant.legal_moves(twice)


@pytest.mark.parametrize(
    ("game", "t1", "t2"), [("cruel", "3C 4C 5C 6C", "7D 8D 2C"), ("perseverance", "2C 3C 4C 5C", "6C 7D 8D")]
)
def test_the_order_of_an_unshuffled_redeal(game, t1, t2):
    variant = variant_of(game)
    dealt = after(variant, only(variant, t1="2C 3C 4C 5C 6C", t2="7D 8D"), "draw")
    assert (dealt["t1"], dealt["t2"], dealt["t3"]) == (t1, t2, "")


def test_gather_waits_for_the_wastes_own_redeals():
    variant = house_rule("klondike", 'plugins = ["gather"]\nstock.redeals = 1\ngather.redeals = 1')
    turned = played(variant, only(variant, t1="2C 3C", waste="9D"), "draw")
    assert (turned["stock"], turned["t1"]) == (parse_cards("<9D>"), parse_cards("2C 3C"))
    gathered = played(variant, turned, "draw", "draw")
    assert (gathered["t1"], gathered["t2"], gathered["waste"]) == tuple(map(parse_cards, ("2C", "3C", "9D")))
    assert DRAW not in variant.legal_moves(gathered)


def test_a_merci_pulls_one_buried_card_once_after_the_last_redeal():
    variant = variant_of("three-shuffles-and-a-draw")
    piles = {"t1": "5H 9C KD", "t2": "6H", "t3": "TC"}
    assert legal(variant, only(variant, 1, **piles)) == {"draw"}
    position = only(variant, 2, **piles)
    assert legal(variant, position) == {"t1-t2x3", "t1-t3x2"}
    assert variant.moving(position, "t1", 3) == parse_cards("5H")
    assert "1 buried card" in variant.status(position)
    pulled = played(variant, position, "t1-t2x3")
    assert (pulled["t1"], pulled["t2"]) == (parse_cards("9C KD"), parse_cards("6H 5H"))
    assert legal(variant, pulled) == set()


def test_a_merci_is_refused_where_runs_move():
    with pytest.raises(RuleError, match="only one card moves at a time"):
        house_rule("perseverance", 'plugins = ["merci"]')


def test_crescent_passes_cards_across_but_never_the_first():
    variant = variant_of("crescent")
    position = arrange(
        variant, rest="t16", f1="AC 2C", f5="KC QC JC TC 9C 8C 7C 6C 5C 4C 3C", f2="AD", t1="2D"
    )
    assert {move for move in legal(variant, position) if move[0] == "f"} == {"f1-f5", "f5-f1"}


def test_st_helena_lifts_its_limits_at_the_first_redeal():
    variant = variant_of("st-helena")
    piles = {"f1": "AC", "f5": "KC", "t1": "2C", "t5": "2C", "t7": "QC"}
    homeward = [
        {
            move
            for move in legal(variant, arrange(variant, rest="t12", redeals_used=used, **piles))
            if "f" in move
        }
        for used in (0, 1)
    ]
    assert homeward == [{"t5-f1"}, {"t1-f1", "t5-f1", "t7-f5"}]


def test_a_gap_is_marked_with_the_one_card_that_it_takes():
    variant = variant_of("montana")
    for number in range(1, 4):
        position = variant.deal(number)
        taken = {
            move.target: position[move.source][0] for move in variant.legal_moves(position) if move.count
        }
        for name in (name for name in position.names("tableau") if not position[name]):
            mark = variant.mark(position, name).text
            is_start = int(name[1:]) % 13 == 1
            assert mark == ("2" if is_start else taken[name].label if name in taken else "")


def test_a_redeal_keeps_the_settled_cards_and_leaves_a_gap_after_them():
    variant = variant_of("red-moon")
    game = Game(variant, 1)
    game.play(next(move for move in variant.legal_moves(game.position) if move.target == "t2"))
    before = game.position
    game.play(DRAW)
    assert [name for name in before.names("tableau") if not game.position[name]] == [
        "t3",
        "t16",
        "t30",
        "t44",
    ]
    assert (game.position["t2"], game.score) == (before["t2"], 5)


def test_blue_moon_starts_its_rows_with_aces_that_never_move():
    variant = variant_of("blue-moon")
    position = variant.deal(3)
    for name in ("t1", "t15", "t29", "t43"):
        assert (position[name][0].rank, variant.lifts(position, name)) == (1, [])


def test_hints_keep_a_shuffle_until_no_card_can_move():
    game = Game(variant_of("montana"), 1)
    adviser = Adviser(game)
    while (hint := run(adviser.hints())[0]).move != DRAW:
        game.play(*hint.moves)
    assert len(game.moves) > 5
    assert all(
        move.source[1:] in ("1", "14", "27", "40") for move in game.variant.legal_moves(game.position)[:-1]
    )


def test_montanas_help_shows_no_ace_and_no_list_of_ones():
    variant = variant_of("montana")
    examples = [
        each for section in how_to_play(variant) for part in section.paragraphs for each in part.examples
    ]
    assert [(each.arriving[0].label, each.allowed) for each in examples] == [("3♥", True), ("4♥", False)]
    assert "1, 1" not in as_text(variant)


def test_calculation_shows_the_rank_that_each_foundation_wants():
    variant = variant_of("calculation")
    position = arrange(variant, f1="AS", f2="2S", f3="3S 6S 9S QS", f4="4S")
    assert [label.text for label in variant.labels(position)] == ["Next: 2", "Next: 4", "Next: 2", "Next: 8"]


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        ("sultan", {"r1": "KH", "f1": "KC", "f4": "KD", "f5": "AH", "f6": "KH", "f8": "KS"}),
        ("grandfathers-clock", {"f1": "TH", "f4": "KC", "f5": "2H", "f12": "9C"}),
        ("betsy-ross", {"r1": "AS", "r2": "2H", "r3": "3S", "r4": "4H"}),
    ],
)
def test_the_cards_that_are_set_out(game, expected):
    variant = variant_of(game)
    for number in range(1, 6):
        assert expected.items() <= variant.write_position(variant.deal(number)).items()


def test_a_marker_that_the_foundations_have_taken_is_a_fault():
    with pytest.raises(RuleError, match=r'markers: the deal has no "KC" left to place on r1'):
        house_rule("sultan", 'markers.cards = ["KC"]')


def test_clock_plays_itself_to_the_fourth_king():
    variant = variant_of("clock")
    strategy, outcomes = strategy_of(variant), Counter()
    for number in range(1, 27):
        game = Game(variant, number)
        while move := strategy.safe_move(game.position):
            game.play(move)
        assert game.over
        assert [card.rank for card in game.position["t13"]] == [13] * 4
        assert (
            game.won
            == (game.score == 52)
            == all(card.face_up for pile in game.position.piles for card in pile)
        )
        outcomes[game.won] += 1
    assert 0 < outcomes[True] < outcomes[False]


def test_windmills_hub_never_takes_two_corner_cards_running():
    variant = variant_of("windmill")
    position = arrange(variant, f1="AC", f2="KD 2D", f3="KS 3S", f4="KH 4H", waste="3H")
    crossed = played(variant, position, "f2-f1")
    assert "f3-f1" not in legal(variant, crossed)
    assert "f4-f1" in legal(variant, played(variant, crossed, "waste-f1"))


def test_terrace_completes_its_deal_with_the_first_move():
    variant = variant_of("terrace")
    first = variant.deal(1)
    assert {move.source for move in variant.legal_moves(first)} == {"t1", "t2", "t3", "t4"}
    with pytest.raises(IllegalMoveError, match="before a foundation is started"):
        variant.apply(first, DRAW)
    chosen = played(variant, first, "t2-f1")
    assert [chosen[name][0].down for name in ("t9", "t8", "t7", "t6", "t5", "t2")] == list(
        first["stock"][-6:]
    )


def test_braids_first_card_sets_the_direction_of_all():
    variant = variant_of("braid")
    position = arrange(variant, f1="7H", f2="7S", c1="6H", c2="8S", c3="6S")
    assert {"c1-f1", "c2-f2", "c3-f2"} <= legal(variant, position)
    chosen = played(variant, position, "c1-f1")
    assert ({"c2-f2", "c3-f2"} & legal(variant, chosen), variant.status(chosen)) == (
        {"c3-f2"},
        "2 redeals left · Foundations go down",
    )


@pytest.mark.parametrize("number", range(1, 6))
def test_deals_with_a_rule_of_their_own(number):
    penguin, nestor = variant_of("penguin").deal(number), variant_of("nestor").deal(number)
    assert {penguin[name][0].rank for name in ("t1", "f1", "f2", "f3")} == {penguin["t1"][0].rank}
    assert all(len({card.rank for card in nestor[name]}) == 6 for name in nestor.names("tableau"))


def test_elevens_takes_court_cards_in_threes_and_refills_from_the_lowest_place():
    variant = variant_of("elevens")
    piles = {"t1": "KC", "t2": "JD", "t3": "5S", "t4": "6S", "t5": "KH", "stock": "<3C> <2C> <AC>"}
    assert legal(variant, arrange(variant, **piles)) == {"t3-t4", "t4-t3"}
    taken = after(variant, arrange(variant, t6="QS", **piles), "t6-t2")
    assert (taken["t1"], taken["t2"], taken["t6"], taken["t5"]) == ("AC", "2C", "3C", "KH")
    assert sorted(taken["f1"].split()) == ["JD", "KC", "QS"]


def test_pyramid_pairs_with_the_only_cover_as_a_house_rule():
    usual, lenient = variant_of("pyramid"), house_rule("pyramid", "pairing.with_cover = true")
    piles = {"t1": "6H", "t2": "7S"}
    assert legal(usual, arrange(usual, **piles)) == {"draw"}
    assert legal(lenient, arrange(lenient, **piles)) == {"t1-t2", "t2-t1", "draw"}
    assert legal(lenient, arrange(lenient, t3="2D", **piles)) == {"draw"}
    assert legal(lenient, arrange(lenient, t4="2D", **piles)) == {"draw"}


def test_a_heap_that_takes_any_suit_is_not_marked_with_one():
    variant = variant_of("aces-up")
    assert variant.mark(arrange(variant, t1="KH", t2="3H"), "f1").text == ""


def test_poker_squares_ends_when_full_whatever_it_scores():
    game = Game(variant_of("poker-squares"), 1)
    game.play(*(game.variant.parse_move(f"waste-t{number}") for number in range(1, 26)))
    assert (game.over, game.won, game.variant.legal_moves(game.position)) == (True, False, [])
    assert (
        game.score
        == sum(int(label.text.split(" ")[0] or 0) for label in game.variant.labels(game.position))
        > 0
    )
    assert game.undo()
    assert not game.over


@pytest.mark.parametrize(
    ("hand", "points"),
    [
        ("2C 2D", 2),
        ("2C 2D 5H 5S 9C", 5),
        ("2C 2D 2H", 10),
        ("AC 2D 3H 4S 5C", 15),
        ("TC JD QH KS AC", 15),
        ("QC KD AH 2S 3C", ""),
        ("2C 4C 6C 8C", ""),
        ("2C 4C 6C 8C KC", 20),
        ("2C 2D 2H 5S 5C", 25),
        ("2C 2D 2H 2S", 50),
        ("9C TC JC QC KC", 75),
        ("TC JC QC KC AC", 100),
    ],
)
def test_poker_hands(hand, points):
    variant = variant_of("poker-squares")
    position = arrange(variant, **{f"t{number}": card for number, card in enumerate(hand.split(), 1)})
    captions = {pay: f"{pay} · {name}" for name, pay in variant.score.pays} | {"": ""}
    assert variant.labels(position)[0] == Label("t5", captions[points], "right")


@pytest.mark.parametrize(
    ("hand", "starter", "points"),
    [
        ("5C 5D 5H JS", "5S", 29),
        ("7C 8D 8H 9S", "KS", 12),
        ("2C 4C 6C 8C", "QD", 4),
        ("2C 4C 6C 8C", "QC", 5),
    ],
)
def test_cribbage_hands(hand, starter, points):
    variant = variant_of("cribbage-squares")
    others = [repr(card) for card in variant.rules.deck if repr(card) not in f"{hand} {starter}"]
    piles = {f"t{number}": card for number, card in enumerate([*hand.split(), *others[:12]], 1)}
    assert variant.labels(arrange(variant, waste=starter, **piles))[0].text == str(points)


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        ("montana", "stock.redeals = 3", "`redeals` has no meaning here"),
        ("montana", "jokers = 2", "no rule for jokers"),
        ("blue-moon", 'without = ["KH"]', "needs every card"),
        ("mod3", 'ranks = ["2", "5"]', "all thirteen ranks"),
        ("poker-squares", "squares.side = 4", "a square of side 5"),
        ("cribbage-squares", "squares.side = 5", "a square of side 4"),
        ("st-helena", "first_pass.barred.queens = [1]", 'no group of foundations "queens"'),
    ],
)
def test_a_house_rule_that_a_mechanic_cannot_follow_is_a_fault(game, text, message):
    with pytest.raises(RuleError, match=f"line 2: .*{message}"):
        house_rule(game, text)
