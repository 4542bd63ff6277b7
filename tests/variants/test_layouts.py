"""Well-known games lie on a wide table as their players know them, and in rows on a phone."""

import pytest

from fortyfold import RuleError
from fortyfold.app import lay_out
from tests.support import house_rule, variant_of

DESKTOP, PHONE = (6.9, 2.9), (3.2, 4.4)  # in cards of the full size


def table(game, size=DESKTOP):
    variant = variant_of(game)
    depths = {name: len(cards) for name, cards in variant.deal(1).items()}
    return lay_out(variant.piles, size, depths, written=True, smallest=0.26 if size == DESKTOP else 0.4)


def spots(places, kind):
    return [place for name, place in places.items() if name[0] == kind and name[1:].isdigit()]


def test_crescent_is_an_arc_over_its_foundations():
    places = table("crescent").places
    heights = [place.y for place in sorted(spots(places, "t"))]
    assert heights == heights[::-1]
    assert heights[:8] == sorted(set(heights), reverse=True)
    assert all(places["t1"].x < place.x < places["t16"].x for place in spots(places, "f"))
    assert min(place.y for place in spots(places, "f")) >= places["t8"].bottom


@pytest.mark.parametrize("game", ["beleaguered-castle", "streets-and-alleys", "fortress", "congress"])
def test_two_wings_have_the_foundations_between_them(game):
    places = table(game).places
    left, right = sorted({place.x for place in spots(places, "t")})
    assert all(left < place.x < right for place in spots(places, "f"))


def test_the_stock_of_calculation_lies_beside_its_foundations():
    places = table("calculation").places
    assert places["stock"].y == places["waste"].y == places["f1"].y
    assert places["f1"].x - places["waste"].x < 2


@pytest.mark.parametrize("game", ["crescent", "beleaguered-castle", "black-hole"])
def test_a_shape_made_of_fans_falls_back_to_rows_on_a_phone(game):
    layout = table(game, PHONE)
    assert not layout.is_authors
    assert layout.scale >= 0.39


def test_an_entry_for_one_screen_moves_piles_only_there():
    entries = '{ screen = "upright", piles = "c", at = [0, 9] }, { piles = "c", at = [9, 0], room = 3 }'
    variant = house_rule("freecell", f"layout = [{entries}]")
    usual, upright = (
        {pile.name: pile for pile in piles} for piles in (variant.piles, *variant.screens.values())
    )
    assert (usual["c2"].x, usual["c2"].y, usual["c2"].room) == (10, 0, 3)
    assert (upright["c2"].x, upright["c2"].y, upright["c2"].room) == (1, 9, 3)
    assert (list(variant.screens), upright["t1"]) == (["upright"], usual["t1"])


def test_an_entry_for_one_screen_cannot_change_what_piles_show():
    with pytest.raises(RuleError, match="has a `screen`, so it can only place piles"):
        house_rule("freecell", 'layout = [{ screen = "low", piles = "c", hidden = true }]')


def test_a_house_rule_with_other_piles_loses_its_parents_layouts_for_screens():
    assert house_rule("backbone", "stock.redeals = 2").screens
    assert not house_rule("backbone", "tableau.piles = 9").screens
