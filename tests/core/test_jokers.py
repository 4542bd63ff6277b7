"""Jokers, and decks with cards taken out."""

import pytest

from fortyfold import Card, RuleError, parse_cards
from fortyfold.help import as_text
from fortyfold.testing import arrange
from tests.support import house_rule, legal, run_of, variant_of

KLONDIKE = house_rule("klondike", "jokers = 2")


def test_jokers_read_back_and_have_names():
    red, black = parse_cards("xr <XB>")
    assert (red is Card(0, "R"), red.joker, red.color, red.name) == (True, True, "red", "red Joker")
    assert (repr(black), black.color, black.label) == ("<XB>", "black", "Joker")
    assert KLONDIKE.rules.deck[-2:] == (red, black.up)


def test_a_joker_is_wild_in_columns_and_stays_off_the_foundations():
    moves = legal(KLONDIKE, arrange(KLONDIKE, t1="XR", t2="9D", f1="AS"))
    assert {"t1-t2", "t2-t1", "t1-t3"} <= moves
    assert not {"t1-f1", "t1-f2"} & moves
    assert "A joker is wild" in as_text(KLONDIKE)


def test_the_goal_does_not_wait_for_jokers():
    homes = {f"f{number}": run_of("A23456789TJQK", suit) for number, suit in enumerate("CDHS", 1)}
    assert KLONDIKE.is_won(arrange(KLONDIKE, **homes))
    assert not KLONDIKE.is_won(arrange(KLONDIKE, **(homes | {"f4": homes["f4"][:-3]})))


def test_a_joker_never_stands_in_a_whole_run():
    variant = house_rule("spider", "jokers = 2")
    run = run_of("KQJT98765432A", "S")
    assert "t1-f1x13" in legal(variant, arrange(variant, t1=run))
    assert "t1-f1x13" not in legal(variant, arrange(variant, t1=run.replace("7S", "XB")))


def test_a_joker_bridges_any_gap_in_thieves_and_pairs_with_anything_in_pyramid():
    thieves, pyramid = variant_of("thieves"), variant_of("joker-pyramid")
    assert legal(thieves, arrange(thieves, t1="XR", t2="9D", f1="3S")) == {"t1-f1", "draw"}
    assert "t2-f1" in legal(thieves, arrange(thieves, t2="9D", f1="XB"))
    assert legal(pyramid, arrange(pyramid, t22="XR", t23="4D")) == {"t22-t23", "t23-t22", "draw"}


def test_without_takes_out_one_copy_for_each_mention():
    variant = house_rule("forty-thieves", 'without = ["KS", "k♥", "kh", "kd"]')
    deck = variant.rules.deck
    assert [deck.count(card) for card in parse_cards("KS KH KD KC")] == [1, 0, 1, 2]
    assert "Move all 100 cards" in as_text(variant)


@pytest.mark.parametrize(
    ("parent", "text", "message"),
    [
        ("klondike", 'without = ["KS", "KS"]', "without: the decks have no K♠ left"),
        ("klondike", 'without = ["King"]', 'without: "King" is not a card'),
        ("freecell", "jokers = 2", "jokers: the deal uses 52 cards, but the decks hold 54"),
        ("canfield", "jokers = 1", "could be a joker"),
    ],
)
def test_a_deck_that_does_not_fit_is_a_fault(parent, text, message):
    with pytest.raises(RuleError, match=f"line 2: .*{message}"):
        house_rule(parent, text)
