"""Layout as plain Python, with no window."""

from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fortyfold import Card
from fortyfold_kivy.pictures import examples
from fortyfold_kivy.table.boxes import Box
from fortyfold_kivy.table.geometry import Frame, Geometry
from fortyfold_kivy.table.places import Sign, signs
from tests.support import GAME_IDS, variant_of


@given(
    st.sampled_from(GAME_IDS), st.integers(240, 2600), st.integers(240, 1600), st.booleans(), st.booleans()
)
def test_the_longest_pile_stays_on_the_table_and_off_its_neighbours(game_id, width, height, fan, left):
    variant = variant_of(game_id)
    geometry = Geometry(variant.piles, Frame(width, height, fan_waste=fan, left_handed=left))
    long_pile = (Card(5, "S").down,) * 8 + (Card(5, "S"),) * 30
    boxes = {name: geometry.group_box(name, long_pile, 38) for name in geometry.places}
    for box in boxes.values():
        assert Box(0, 0, width, height).share_of(box) == pytest.approx(1)
    if variant.rules.family != "Pairing":  # whose cards overlap by design
        for one, other in combinations(boxes.values(), 2):
            assert one.share_of(other) < 0.03


def test_an_upright_phone_gets_cards_as_wide_as_fit_fanned_for_a_finger():
    variant = variant_of("forty-thieves")
    geometry = Geometry(variant.piles, Frame(390, 732))
    spots = geometry.spots("t1", variant.deal(1)["t1"])
    assert geometry.compact
    assert geometry.card_width * 10 > 390 * 0.88
    assert all(below[1] - above[1] >= 48 for above, below in pairwise(spots))


@pytest.mark.parametrize("size", [(1280, 740), (768, 912), (390, 732), (724, 366)])
def test_every_face_up_card_of_every_deal_can_be_read(size):
    for game_id in GAME_IDS:
        variant = variant_of(game_id)
        dealt = variant.deal(1)
        geometry = Geometry(variant.piles, Frame(*size), dealt)
        for name in dealt.names("tableau"):
            spots = geometry.spots(name, dealt[name])
            for card, (above, below) in zip(dealt[name], pairwise(spots), strict=False):
                assert not card.face_up or below[1] - above[1] >= geometry.readable_step - 1, game_id


def test_the_stock_is_top_left_and_the_foundations_top_right_unless_mirrored():
    piles = variant_of("forty-thieves").piles
    for left_handed in (False, True):
        places = Geometry(piles, Frame(1280, 740, left_handed=left_handed)).places
        across = [places[name].x for name in ("stock", "waste", "f1", "f8")]
        assert across == sorted(across, reverse=left_handed)
        assert places["stock"].y == places["f8"].y < places["t1"].y
        assert places["t1"].x < places["t10"].x


def test_a_squared_waste_shows_one_card():
    variant = variant_of("klondike-by-threes")
    for fan_waste, shown in ((True, 3), (False, 1)):
        geometry = Geometry(variant.piles, Frame(1280, 740, fan_waste=fan_waste))
        assert len(set(geometry.spots("waste", variant.deal(1)["waste"]))) == shown


def test_empty_places_show_what_they_take():
    def shown(game_id):
        return signs(variant_of(game_id), variant_of(game_id).deal(1))

    rouge = shown("rouge-forty")
    assert [rouge[name] for name in ("f1", "f2", "f5", "t1")] == [
        Sign("A", "red"),
        Sign("A", "black"),
        Sign("K–A"),
        Sign("K"),
    ]
    assert shown("forty-thieves")["t1"] == Sign()
    assert shown("canfield")["f2"].label == variant_of("canfield").deal(1)["f1"][0].label[:-1]
    assert "t1" not in shown("pyramid")


def test_the_pictures_in_the_help_pair_a_move_with_a_near_miss():
    shown = [(each.pile, each.arriving, each.allowed) for each in examples(variant_of("forty-thieves"), "t1")]
    assert shown[-2:] == [((Card(8, "S"),), (Card(7, "S"),), True), ((Card(8, "S"),), (Card(7, "H"),), False)]
