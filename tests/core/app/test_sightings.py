import pytest

from fortyfold import NotationError, Position, parse_cards
from fortyfold.app.sightings import find_cards

PILES = {"stock": "<QH>", "t1": "<QS> QH TC", "t2": "QD XR", "f1": "AH"}
POSITION = Position({name: parse_cards(cards) for name, cards in PILES.items()})


def found(text):
    return [(each.pile, each.index, repr(each.card)) for each in find_cards(POSITION, text)]


@pytest.mark.parametrize("text", ["QH", "qh", " q♥ ", "Queen of Hearts", "queen hearts", "q of heart"])
def test_a_card_is_found_by_any_of_its_names(text):
    assert found(text) == [("t1", 1, "QH")]


@pytest.mark.parametrize(
    ("text", "cards"),
    [("10c", "TC"), ("tc", "TC"), ("queens", "QH QD"), ("q", "QH QD"), ("hearts", "QH AH"), ("joker", "XR")],
)
def test_ranks_suits_and_jokers_are_found(text, cards):
    assert [card for _, _, card in found(text)] == cards.split()


def test_a_face_down_card_is_no_more_found_than_a_missing_one():
    assert found("QS") == found("2S") == []


@pytest.mark.parametrize("text", ["", "<QS>", "queen of cups", "1"])
def test_what_names_no_card_is_refused(text):
    with pytest.raises(NotationError, match="is not a card"):
        find_cards(POSITION, text)
