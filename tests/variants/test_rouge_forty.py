import pytest

from fortyfold import DRAW
from fortyfold.testing import arrange
from tests.support import after, house_rule, legal, run_of, variant_of

GAME = variant_of("rouge-forty")
WHOLE_RUN = run_of("KQJT98765432A", "SH")


def allows(move, **piles):
    return move in legal(GAME, arrange(GAME, **piles))


def foundations_for(**piles):
    return {move for move in legal(GAME, arrange(GAME, **piles)) if "-f" in move}


def test_ten_columns_of_four_show_only_their_top_cards_and_there_is_no_waste():
    position = GAME.deal(1)
    columns = [position[name] for name in position.names("tableau")]
    assert [[card.face_up for card in column] for column in columns] == [[False, False, False, True]] * 10
    assert len(position["stock"]) == 64
    assert "waste" not in position


def test_an_uncovered_card_turns_up():
    assert after(GAME, arrange(GAME, t1="<2C> <4D> 8H", t2="9S"), "t1-t2")["t1"] == "<2C> 4D"


@pytest.mark.parametrize(
    ("under", "card", "fits"),
    [("9H", "8S", True), ("9C", "8D", True), ("9H", "8D", False), ("9H", "TS", False), ("AH", "KS", False)],
)
def test_columns_build_down_in_alternating_colours(under, card, fits):
    assert allows("t1-t2", t1=card, t2=under) == fits


def test_any_proper_run_moves_whole_or_in_part():
    piles = {"t1": "9H 8S 7D", "t2": "TS", "t3": "9D", "t4": "8C"}
    assert {"t1-t2x3", "t1-t3x2", "t1-t4"} <= legal(GAME, arrange(GAME, **piles))


@pytest.mark.parametrize("cards", ["9H 8H", "9H 7S", "<9H> 8S"])
def test_other_groups_do_not_move(cards):
    assert not allows("t1-t2x2", t1=cards, t2="TS")


def test_only_a_king_fills_an_empty_column_alone_or_heading_a_run():
    assert allows("t1-t2", t1="3C KH")
    assert allows("t1-t2x2", t1="3C KH QS")
    assert not allows("t1-t2", t1="3C KH QS")


def test_red_aces_start_f1_and_f3_and_black_aces_f2_and_f4():
    assert foundations_for(t1="AH", t2="AS", t3="2H") == {"t1-f1", "t1-f3", "t2-f2", "t2-f4"}


def test_ace_foundations_build_up_by_colour_whatever_the_suit():
    assert foundations_for(f1="AH", t1="2D", t2="2H", t3="2S", t4="3D") == {"t1-f1", "t2-f1"}


def test_the_last_four_foundations_take_a_whole_run_in_one_move():
    moves = foundations_for(t1=f"<5C> {WHOLE_RUN}")
    assert moves == {"t1-f2", "t1-f4", *(f"t1-f{number}x13" for number in range(5, 9))}
    moved = after(GAME, arrange(GAME, t1=f"<5C> {WHOLE_RUN}"), "t1-f5x13")
    assert (moved["t1"], moved["f5"]) == ("5C", WHOLE_RUN)


@pytest.mark.parametrize(
    "cards", ["KS", WHOLE_RUN[3:], WHOLE_RUN[:-3], f"<KS> {WHOLE_RUN[3:]}", run_of("KQJT98765432A", "S")]
)
def test_they_take_nothing_less(cards):
    assert not any(move.startswith("t1-f5") for move in foundations_for(t1=cards))


def test_a_full_run_foundation_takes_no_second_run():
    assert not allows("t1-f5x13", t1=WHOLE_RUN, f5=WHOLE_RUN)


def test_the_stock_deals_face_up_onto_every_column_empty_ones_too():
    dealt = after(GAME, arrange(GAME, t2="KD", stock="<3C> <2C> <AC>"), "draw")
    assert (dealt["t1"], dealt["t2"], dealt["t3"]) == ("AC", "KD 2C", "3C")


def test_six_deals_of_ten_then_four_cards_to_the_first_four_columns():
    position, sizes = GAME.deal(1), []
    while DRAW in GAME.legal_moves(position):
        position = GAME.apply(position, DRAW)
        sizes.append([len(position[name]) for name in position.names("tableau")])
    assert sizes == [[size] * 10 for size in range(5, 11)] + [[11] * 4 + [10] * 6]


def test_cards_leave_a_foundation_only_if_the_rule_file_says_so():
    piles = {"f1": "AH 2D", "f5": WHOLE_RUN, "t1": "3S"}
    assert not any(move.startswith("f") for move in legal(GAME, arrange(GAME, **piles)))
    kinder = house_rule(
        "rouge-forty", "foundations.color.take_back = true\nfoundations.runs.take_back = true"
    )
    moves = legal(kinder, arrange(kinder, **piles))
    assert {"f1-t1", "f5-t2x13"} <= moves
    assert "f5-f6x13" not in moves
