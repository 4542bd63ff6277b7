"""The help's picture of the deal."""

from itertools import combinations

import pytest

from fortyfold_kivy.table.frame import Frame
from fortyfold_kivy.widgets.diagrams import LabelledDeal
from tests.support import variant_of


@pytest.mark.parametrize("table", [Frame(1280, 740), Frame(390, 732), Frame(430, 390)])
def test_in_a_narrow_panel_no_label_covers_a_pile_or_another_label(start, table):
    start()
    for variant in map(variant_of, ("forty-thieves", "klondike")):
        diagram = LabelledDeal(variant, variant.deal(1), 270, table)
        labels = list(diagram.labels.values())
        cards = [box for boxes in diagram.boxes.values() for box in boxes]
        assert len(labels) == 4
        assert not any(label.share_of(card) for label in labels for card in cards), variant.id
        assert not any(one.share_of(other) for one, other in combinations(labels, 2))
