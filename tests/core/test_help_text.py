"""The help says only what is true, and says it once."""

import pytest

from fortyfold import Game
from fortyfold.help import as_text, how_to_play, rule_of_pile
from tests.support import house_rule, variant_of


@pytest.mark.parametrize(
    ("game", "sentence", "times"),
    [
        ("windmill", "The top card may move to another foundation.", 1),
        ("windmill", "take cards back into play", 0),
        ("windmill", "for each card taken back", 0),
        ("contradance", "take cards back into play", 0),
        ("contradance", "for each card taken back", 0),
        ("crescent", "for each card taken back", 1),
        ("grandfathers-clock", "Foundation 7: Start with the 4 of diamonds. End with a 7.", 1),
        ("grandfathers-clock", "Build up in the same suit", 1),
        ("sultan", "End with a Queen.", 1),
        ("big-ben", "After the King, go on counting from the Ace.", 1),
        ("parallels", "There are 100 places.", 1),
        ("parallels", "column", 0),
        ("parallels", "Cards may come here only", 0),
        ("maze", "column", 0),
        ("devils-grip", "Count in steps of 3.", 1),
        ("devils-grip", "There are 24 columns", 1),
        ("algerian-patience", "A cell holds one card.", 0),
        ("big-bertha", "Only cards of that rank go here.", 1),
        ("intelligence", "You cannot draw", 0),
        ("valentine", "You must play each card", 0),
        ("clover-leaf", "Any card may fill an empty column. The special rules below set limits on this.", 1),
        ("wall", "53 columns", 0),
        ("betsy-ross", "End with a King.", 1),
        ("royal-cotillion", "on the Ace of hearts. Count in steps of 2.", 1),
        ("terrace", "The first move must be", 1),
        ("pyramid", "Two cards leave together", 1),
        ("thieves", "one deck (52 cards). It also has 2 jokers.", 1),
        ("montana", "The ranks are 2, 3,", 1),
    ],
)
def test_how_often_a_sentence_is_said(game, sentence, times):
    assert as_text(variant_of(game)).count(sentence) == times


def test_a_pile_that_goes_round_twice_is_told_by_its_size():
    text = as_text(house_rule("forty-thieves", "foundations.suits = { piles = 4, holds = 26 }"))
    assert "A foundation is complete with 26 cards." in text


def test_no_points_are_promised_for_a_move_that_the_columns_refuse():
    assert "from the waste to the tableau" not in as_text(
        house_rule("klondike", 'tableau.sources = ["tableau"]')
    )


def test_a_stock_of_every_card_is_not_called_the_other_cards():
    assert "All the cards form the stock." in as_text(variant_of("sir-tommy"))


def test_each_pile_of_the_clock_names_its_rank():
    variant = variant_of("clock")
    assert [label.text for label in variant.labels(variant.deal(1))] == list(variant.rules.ranks)


@pytest.mark.parametrize(
    ("game_id", "by_name", "words"),
    [
        ("rouge-forty", False, "Foundations 1 and 2: Start with an Ace. The first card must be red."),
        ("rouge-forty", True, "Foundations f1 and f3: Start with an Ace. The first card must be red."),
        ("crescent", False, "Foundations 1 to 4: Start with a King."),
        ("crescent", True, "Foundations f5 to f8: Start with a King."),
        ("canfield", False, "There are 4 foundations. One of them is dealt one card."),
        ("poker-squares", False, "Royal flush: 100"),
    ],
)
def test_the_help_speaks_of_what_the_player_sees(game_id, by_name, words):
    sections = how_to_play(variant_of(game_id), by_name=by_name)
    assert any(words in paragraph.text for section in sections for paragraph in section.paragraphs)


def test_the_rule_of_a_pile_has_the_limits_that_name_it():
    game, limit = Game(variant_of("clover-leaf"), 1), "Only an Ace or a King may fill a gap."
    assert rule_of_pile(game, "t1").endswith(limit)
    assert limit not in rule_of_pile(game, "f1")
