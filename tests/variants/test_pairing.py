import pytest

from fortyfold import DRAW, Game, RuleError
from fortyfold.app import MoveTargets
from fortyfold.testing import arrange, check_variant
from tests.support import after, house_rule, legal, variant_of

PYRAMID, TRIPEAKS, MONTE_CARLO = map(variant_of, ("pyramid", "tripeaks", "monte-carlo"))


def test_a_pyramid_has_rows_of_one_to_seven_cards():
    rows = [pile.y for pile in PYRAMID.piles if pile.kind == "tableau"]
    assert [rows.count(y) for y in sorted(set(rows))] == [1, 2, 3, 4, 5, 6, 7]


def test_two_cards_that_make_thirteen_leave_together_and_a_king_alone():
    position = arrange(PYRAMID, t22="6H", t23="7S", t24="KD", t25="8C", waste="5C")
    assert legal(PYRAMID, position) == {"t22-t23", "t23-t22", "t24-f1", "t25-waste", "waste-t25", "draw"}
    piles = after(PYRAMID, position, "t22-t23", "waste-t25")
    assert (piles["t22"], piles["t23"], piles["waste"], piles["f1"]) == ("", "", "", "7S 6H 8C 5C")


@pytest.mark.parametrize("cover", ["t2", "t3"])
def test_a_covered_card_neither_gives_nor_takes(cover):
    assert legal(PYRAMID, arrange(PYRAMID, t1="6H", waste="7S", **{cover: "2C"})) == {"draw"}
    assert legal(PYRAMID, arrange(PYRAMID, t1="6H", **{cover: "7S"})) == {"draw"}


@pytest.mark.parametrize(("scoring", "points"), [("standard", 20), ("own", 110)])
def test_clearing_the_pyramid_wins_and_scores(scoring, points):
    game = Game(PYRAMID, 1, first=arrange(PYRAMID, t1="6H", waste="7S"), scoring=scoring)
    game.play(PYRAMID.parse_move("waste-t1"))
    assert (game.won, game.score) == (True, points)


def test_tripeaks_shows_only_its_front_row():
    position = TRIPEAKS.deal(1)
    assert [position[name][0].face_up for name in position.names("tableau")] == [False] * 18 + [True] * 10
    assert (len(position["f1"]), len(position["stock"])) == (1, 23)


def test_a_peak_card_turns_up_when_both_its_covers_have_gone():
    position = arrange(TRIPEAKS, t1="<9C>", t4="AS", t5="2D", f1="KH")
    assert legal(TRIPEAKS, position) == {"t4-f1", "draw"}
    assert after(TRIPEAKS, position, "t4-f1")["t1"] == "<9C>"
    assert after(TRIPEAKS, position, "t4-f1", "t5-f1")["t1"] == "9C"


def test_monte_carlo_pairs_touch_at_a_side_or_a_corner():
    position = arrange(MONTE_CARLO, t1="5H", t7="5S", t3="9C", t4="9D", t5="2C", t6="2D", t25="5C")
    assert legal(MONTE_CARLO, position) == {"t1-t7", "t7-t1", "t3-t4", "t4-t3", "draw"}


def test_monte_carlo_closes_its_gaps_and_fills_up_from_the_stock():
    piles = after(MONTE_CARLO, arrange(MONTE_CARLO, t2="5H", t9="6S", stock="<3C> <2C>"), "draw")
    assert [piles[f"t{number}"] for number in range(1, 5)] == ["5H", "6S", "2C", "3C"]
    assert DRAW not in MONTE_CARLO.legal_moves(MONTE_CARLO.deal(1))


def test_monte_carlo_is_won_with_the_last_pair():
    position = arrange(MONTE_CARLO, rest="f1", t1="5H", t2="5S")
    assert not MONTE_CARLO.is_won(position)
    assert MONTE_CARLO.is_won(MONTE_CARLO.apply(position, MONTE_CARLO.parse_move("t1-t2")))


@pytest.mark.parametrize(
    "text",
    [
        'extends = "pyramid"\ntableau.piles = 21\npairing.hide_covered = true',
        'extends = "pyramid"\npairing = { shape = "peaks", pairs = "same-rank" }',
        'extends = "monte-carlo"\ntableau.piles = 36\npairing.pairs = "thirteen"',
    ],
)
def test_house_rules_mix_shapes_and_pairs(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text)
    assert check_variant(tmp_path / "mine.toml", deals=2, moves=30).moves


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tableau.piles = 27", '27 cards do not make the shape "pyramid"'),
        ('tableau.move = "run"', "`move` has no meaning in a pairing game"),
        ("cells.piles = 2", "no place for cells"),
        ('pairing.pairs = "none"', "needs exactly one foundation"),
    ],
)
def test_keys_that_pairing_cannot_heed_are_refused(text, message):
    with pytest.raises(RuleError, match=message) as caught:
        house_rule("pyramid", text)
    assert len(caught.value.faults) == 1


def test_a_covered_king_is_refused_because_it_is_covered():
    pyramid = variant_of("pyramid")
    position = arrange(pyramid, t17="KD", t18="5H", t23="2C", t24="3C")
    assert pyramid.refusal(position, pyramid.parse_move("t17-f1")) == "K♦ is covered."
    assert MoveTargets(pyramid, position, "t17", 1).refusal() == "K♦ is covered."
    assert MoveTargets(pyramid, position, "t18", 1).refusal("t23") == "5♥ is covered."
