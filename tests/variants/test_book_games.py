"""The games from the patience books: what their deals set out, and the rules that set them apart."""

from itertools import product

import pytest

from fortyfold import DRAW
from fortyfold.plugins.search import search
from fortyfold.testing import arrange
from tests.support import BUNDLED, after, legal, variant_of

DEALS = range(1, 6)


def moves_in(game, **piles):
    return legal(variant_of(game), arrange(variant_of(game), **piles))


def played(game, *moves, **piles):
    return after(variant_of(game), arrange(variant_of(game), **piles), *moves)


def cards_in(position, kind):
    return [card for name in position.names(kind) for card in position[name]]


def holds(written, **piles):
    return {name: written[name] for name in piles} == piles


@pytest.mark.parametrize(
    ("game", "piles"),
    [
        ("matrimony", {"f1": "", "f2": "QD", "f5": "", "f6": "JD"}),
        ("royal-marriage", {"t1": "QH", "t52": "KH"}),
        ("clover-leaf", {"f1": "AC", "f2": "AS", "f3": "KD", "f4": "KH"}),
        ("big-ben", {"f1": "6C", "f4": "9D", "f8": "KD", "f9": "2C", "f12": "5D"}),
        ("algerian-patience", {"f1": "", "f5": "KC", "f8": "KS"}),
        ("boudoir", {"f1": "", "f9": "", "f13": "QC", "f16": "QS"}),
        ("royal-rendezvous", {"f1": "AC", "f5": "AC", "f12": "2S"}),
        ("spaces-and-aces", {"t1": "", "t15": "", "t29": "", "t43": ""}),
    ],
)
def test_the_deal_sets_out_its_cards(game, piles):
    variant = variant_of(game)
    assert all(holds(variant.write_position(variant.deal(number)), **piles) for number in DEALS)


@pytest.mark.parametrize(
    ("game", "ranks"),
    [
        ("virginia-reel", {"t1": 2, "t9": 3, "t17": 4}),
        ("intrigue", {"t1": 12}),
        ("precedence", {"f1": 13}),
    ],
)
def test_the_deal_sets_out_its_ranks(game, ranks):
    for dealt in map(variant_of(game).deal, DEALS):
        assert {name: dealt[name][0].rank for name in ranks} == ranks


def test_corners_starts_each_suit_and_der_kleine_napoleon_one_rank():
    for number in DEALS:
        assert [card.suit for card in cards_in(variant_of("corners").deal(number), "foundation")] == [*"CDHS"]
        bases = cards_in(variant_of("der-kleine-napoleon").deal(number), "foundation")
        assert (len(bases), len({card.rank for card in bases})) == (4, 1)


@pytest.mark.parametrize(("game", "lowest"), [("lady-of-the-manor", 2), ("archway", 1)])
def test_the_arch_is_sorted_by_rank(game, lowest):
    dealt = variant_of(game).deal(1)
    assert len(cards_in(dealt, "reserve")) == 48
    for rank, name in enumerate(dealt.names("reserve"), lowest):
        assert all(card.rank == rank and card.face_up for card in dealt[name])


@pytest.mark.parametrize("game", ["cats-tail", "snake"])
def test_each_king_starts_a_column(game):
    for dealt in map(variant_of(game).deal, DEALS):
        columns = [dealt[name] for name in dealt.names("tableau")]
        assert [place for cards in columns for place, card in enumerate(cards) if card.rank == 13] == [0] * 8


@pytest.mark.parametrize(("game", "count"), [("intelligence", 54), ("troika", 48), ("dieppe", 24)])
def test_no_ace_is_dealt_to_the_tableau(game, count):
    for dealt in map(variant_of(game).deal, DEALS):
        cards = cards_in(dealt, "tableau")
        assert len(cards) == count
        assert all(card.rank != 1 for card in cards)


@pytest.mark.parametrize("game", ["parallels", "british-blockade", "archway", "algerian-patience"])
def test_a_card_crosses_to_the_other_foundation_of_its_suit_and_nowhere_else(game):
    up = "AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC"

    def off_foundations(**piles):
        return {move for move in moves_in(game, rest="t1", **piles) if move[0] == "f"}

    assert off_foundations(f1=up, f5="KC QC") == {"f1-f5", "f5-f1"}
    assert off_foundations(f1=f"{up} QC", f5="KC") == {"f1-f5"}


def test_the_first_card_home_in_nine_across_cannot_be_taken_back():
    assert "f1-t1" not in moves_in("nine-across", f1="5H", t1="6S")
    assert "f1-t1" in moves_in("nine-across", f1="4H 5H", t1="6S")


def test_a_redeal_of_fascination_fan_shows_only_the_top_cards():
    variant = variant_of("fascination-fan")
    redealt = variant.apply(variant.deal(1), DRAW)
    faces = [[card.face_up for card in redealt[name]] for name in redealt.names("tableau")]
    assert faces == [[False, False, True]] * 17 + [[True]]


def test_parallels_deals_down_to_its_tenth_row():
    variant = variant_of("parallels")
    written = after(variant, variant.deal(1), *["draw"] * 9)
    assert [bool(written[f"t{number}"]) for number in range(1, 101)] == [True] * 96 + [False] * 4


def test_heads_and_tails_refills_from_the_nearest_reserve_to_the_left_going_round():
    others = {f"t{number}": rank + suit for number, (rank, suit) in enumerate(product("89TJ", "CDHS"), 1)}
    piles = {**others, "t3": "AC", "rest": "r4", "r8": "<3H>"}
    assert holds(played("heads-and-tails", "t3-f1", r1="<2H>", **piles), t3="2H")
    assert holds(played("heads-and-tails", "t3-f1", **piles), t3="3H")


def test_runs_move_left_one_after_another_before_a_card_turns_up():
    position = played("moving-left", "t1-f1", t1="AC", t2="9H 8S", t3="<7C> 6H 5S", t4="KD")
    assert holds(position, t1="9H 8S", t2="6H 5S", t3="7C", t4="KD")


def test_matrimony_deals_out_one_pile_at_a_time_from_the_last():
    piles = {"rest": "t8", "t15": "5C", "t16": "2C 3C 4C"}
    assert holds(played("matrimony", "draw", **piles), t15="5C", t16="2C", t1="3C", t2="4C")
    assert holds(played("matrimony", "draw", redeals_used=2, **piles), t15="5C", t16="2C 3C 4C")
    assert "draw" in moves_in("matrimony", redeals_used=15, **piles)
    assert "draw" not in moves_in("matrimony", redeals_used=16, **piles)


def test_piles_of_devils_grip_swap_only_to_bring_one_to_its_row():
    piles = {"t1": "3H 6H 9H QH", "t2": "7S", "t9": "8C JC", "t17": "9D"}
    assert holds(played("devils-grip", "t9-t1", **piles), t1="8C JC", t9="3H 6H 9H QH")
    assert moves_in("devils-grip", **piles) == {"t1-t9", "t9-t1", "draw"}


def test_a_move_of_devils_grip_that_could_swap_or_build_builds():
    position = played("devils-grip", "t1-t9", t1="5H", t9="2H", stock="<KS>")
    assert holds(position, t1="KS", t9="2H 5H")


@pytest.mark.parametrize("game", ["matrimony", "clover-leaf"])
def test_a_game_is_found_before_another_that_has_its_name_as_an_alias(game):
    assert search(BUNDLED.listings(), variant_of(game).name)[0].id == game
