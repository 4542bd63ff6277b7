"""The rules that set single classics apart."""

import pytest

from fortyfold import DRAW, parse_cards
from fortyfold.help import as_text
from fortyfold.testing import arrange
from tests.support import after, house_rule, legal, run_of, variant_of


def moves_in(game, **piles):
    return legal(variant_of(game), arrange(variant_of(game), **piles))


def played(game, *moves, **piles):
    return after(variant_of(game), arrange(variant_of(game), **piles), *moves)


def faces(position, kind):
    return " ".join("".join("DU"[c.face_up] for c in position[name]) or "-" for name in position.names(kind))


@pytest.mark.parametrize(
    ("number", "row"),
    [(1, "JD 2D 9H JC 5D 7H 7C 5H"), (617, "7D AD 5C 3S 5S 8C 2D AH"), (11982, "AH AS 4H AC 2D 6S TS JS")],
)
def test_freecell_deals_are_microsofts(number, row):
    position = variant_of("freecell").deal(number)
    assert tuple(position[name][0] for name in position.names("tableau")) == parse_cards(row)


def test_freecell_deals_do_not_repeat_after_microsofts_end():
    assert variant_of("freecell").deal(2**31 + 1) != variant_of("freecell").deal(1)


@pytest.mark.parametrize(("cells", "gaps", "longest"), [(0, 0, 1), (2, 0, 3), (1, 1, 4), (1, 2, 8)])
def test_freecell_moves_as_long_a_run_as_there_is_room_for(cells, gaps, longest):
    blocked = [f"c{n}" for n in range(cells + 1, 5)] + [f"t{n}" for n in range(3, 8 - gaps)]
    ranks = "KQJT9876543"
    for count in (longest, longest + 1):
        piles = {"t1": run_of(ranks[1 : count + 1], "HS"), "t2": "KC", "t8": "AC"}
        piles |= dict(zip(blocked, run_of("23456789T", "D").split(), strict=False))
        move = "t1-t2" + (f"x{count}" if count > 1 else "")
        assert (move in moves_in("freecell", rest="t8", **piles)) == (count == longest)


def test_the_empty_column_that_a_run_goes_to_gives_no_room():
    piles = dict(zip([f"t{n}" for n in range(3, 9)], run_of("234567", "D").split(), strict=True))
    moves = moves_in("freecell", rest="t8", t1="9H 8S 7H", c1="2C", c2="3C", c3="4C", **piles)
    assert "t1-t2x2" in moves
    assert "t1-t2x3" not in moves


def test_empty_columns_give_no_room_where_only_kings_fill_them():
    piles = {"t1": "9H 8H", "t2": "TH", "t10": "AC", "c1": "2C", "c2": "3C", "c3": "4C"}
    assert "t1-t2x2" in moves_in("seahaven-towers", rest="t10", **piles)
    assert "t1-t2x2" not in moves_in("seahaven-towers", rest="t10", c4="5C", **piles)


def test_bakers_dozen_sinks_its_kings_and_says_so():
    variant = variant_of("bakers-dozen")
    for number in range(10):
        for column in variant.deal(number).piles:
            kings = [card.rank == 13 for card in column]
            assert kings == sorted(kings, reverse=True)
    assert "King is then moved to the bottom" in as_text(variant)


def test_strata_gathers_the_last_column_first_and_only_twice():
    variant = variant_of("strata")
    first = variant.deal(1)
    gathered = variant.apply(first, DRAW)
    assert tuple(gathered[name][0] for name in first.names("tableau")) == first["t8"]
    assert DRAW not in variant.legal_moves(variant.apply(gathered, DRAW))


def test_strata_goes_from_ace_to_seven():
    assert {"t1-f1", "t2-t1"} <= moves_in("strata", rest="t8", t8="KC", f1="AH", t1="7H", t2="AS")


def test_courtyard_refills_from_the_waste_then_the_stock_and_then_takes_any_card():
    assert played("courtyard", "t1-f1", t1="AH", waste="5C 9D")["t1"] == "9D"
    assert played("courtyard", "t1-f1", t1="AH", stock="<4S>")["t1"] == "4S"
    assert played("courtyard", "t1-f1", "t2-t1", rest="t2", t1="AH", t2="6D")["t1"] == "6D"


def test_canfield_refills_from_its_reserve_whose_next_card_turns_up():
    piles = played("canfield", "t1-f1", f1="7H", t1="8H", r1="<2C> 9D")
    assert (piles["t1"], piles["r1"]) == ("9D", "2C")


def test_canfield_starts_from_the_dealt_rank_and_turns_the_corner():
    moves = moves_in("canfield", f1="QH KH", t1="AH", t2="QS", t3="AS", t4="KD")
    assert {move for move in moves if "-f" in move} == {"t1-f1", "t2-f2", "t2-f3", "t2-f4"}
    assert "t4-t3" in moves


def test_the_card_that_sets_the_base_rank_cannot_be_taken_back():
    variant = house_rule("canfield", "foundations.suits.take_back = true")
    moves = legal(variant, arrange(variant, f1="7H", f2="7D", t1="8S"))
    assert "f2-t1" in moves
    assert "f1-t1" not in moves


def test_spider_deals_only_onto_full_columns_and_moves_runs_only_in_suit():
    moves = moves_in("spider", t1="9H 8H", t2="9S 8D", t3="TC")
    assert "t1-t3x2" in moves
    assert not {"t2-t3x2", "draw"} & moves


def test_yukon_moves_any_face_up_heap():
    assert "t1-t2x3" in moves_in("yukon", rest="t1", t1="9H 2C KD", t2="TS")


def test_only_relaxed_golf_turns_the_corner():
    piles = {"f1": "KH", "t1": "AS", "t2": "QC"}
    assert moves_in("golf", **piles) == {"t2-f1", "draw"}
    assert moves_in("relaxed-golf", **piles) == {"t1-f1", "t2-f1", "draw"}


def test_golf_is_won_with_cards_left_in_the_stock():
    variant = variant_of("golf")
    assert variant.is_won(arrange(variant, f1="5H"))
    assert not variant.is_won(arrange(variant, f1="5H", t7="2C"))


def test_black_hole_starts_with_the_ace_of_spades():
    assert variant_of("black-hole").deal(5)["f1"] == parse_cards("AS")


def test_klondike_by_threes_shows_the_last_card_turned_and_redeals_in_order():
    assert played("klondike-by-threes", "draw", stock="<3C> <2C> <AC>")["waste"] == "AC 2C 3C"
    piles = played("klondike-by-threes", "draw", rest="t1", t1="KS", waste="AC 2C 3C")
    assert (piles["stock"], piles["waste"], piles["redeals_used"]) == ("<3C> <2C> <AC>", "", 1)


@pytest.mark.parametrize(
    ("game", "columns", "foundations", "redeals"),
    [
        ("rouge-et-noir", "DDDDDDDU DDDDDDU DDDDDU DDDDU DDDU DDU DU U U -", "- " * 8, 0),
        ("lucas", "UUU " * 13, "U " * 8, 0),
        ("forty-and-eight", "UUUUU " * 8, "- " * 8, 1),
        ("courtyard", "U " * 12, "- " * 8, 0),
        ("single-interchange", "UDUDU " * 5, "- " * 4, 5),
    ],
)
def test_games_that_other_programs_deal_differently(game, columns, foundations, redeals):
    variant = variant_of(game)
    position = variant.deal(3)
    assert faces(position, "tableau") == columns.strip()
    assert faces(position, "foundation") == foundations.strip()
    while position.redeals_used < 5 and DRAW in variant.legal_moves(position):
        position = variant.apply(position, DRAW)
    assert position.redeals_used == redeals


@pytest.mark.parametrize("game", ["lucas", "forty-and-eight", "courtyard", "single-interchange"])
def test_of_those_only_single_interchange_moves_runs_and_wants_kings(game):
    moves = moves_in(game, t1="9H 8H", t2="TH", t3="9D")
    is_interchange = game == "single-interchange"
    assert ("t1-t2x2" in moves, "t1-t5" in moves) == (is_interchange, not is_interchange)
    assert "t1-t3" not in moves
