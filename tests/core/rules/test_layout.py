"""The key `layout`."""

import pytest

from fortyfold import Label, RuleError
from fortyfold.rulefile.writer import fingerprint
from tests.support import house_rule, variant_of


def laid_out(entries, parent="freecell"):
    return house_rule(parent, f"layout = [{entries}]")


def places(variant, *names):
    return [next((pile.x, pile.y) for pile in variant.piles if pile.name == name) for name in names]


def test_rows_follow_names_ranges_and_gaps():
    variant = laid_out('{ piles = "T8-t6, . t1", at = [1, 5], across = 3, step = [2, 1.5], fan = "right" }')
    assert places(variant, "t8", "t7", "t6", "t1", "t2") == [(1, 5), (3, 5), (5, 5), (3, 6.5), (1, 1)]
    assert [pile.name for pile in variant.piles if pile.fan == "right"] == ["t1", "t6", "t7", "t8"]


def test_a_ring_runs_clockwise_and_ends_at_the_top():
    variant = laid_out('{ piles = "f", at = [0, 5], ring = [2, 1] }')
    assert places(variant, "f1", "f2", "f3", "f4") == [(4, 6), (2, 7), (0, 6), (2, 5)]


def test_labels_marks_and_hidden_piles():
    variant = laid_out('{ piles = "c1 c2", label = ["A", "B"], mark = "?" }, { piles = "c4", hidden = true }')
    position = variant.deal(1)
    assert variant.labels(position) == [Label("c1", "A"), Label("c2", "B")]
    assert [variant.mark(position, name).text for name in ("c1", "c3", "f1")] == ["?", "", "A"]
    assert variant.mark(position, "c4") is None


def test_a_layout_changes_neither_the_game_nor_its_fingerprint():
    variant, usual = laid_out('{ piles = "t", at = [0, 3], across = 2 }'), variant_of("freecell")
    assert (fingerprint(variant.rules), variant.deal(1)) == (fingerprint(usual.rules), usual.deal(1))


def test_a_pile_that_the_layout_covers_is_moved_aside():
    assert places(laid_out('{ piles = "t1", at = [0, 0] }'), "t1", "c1") == [(0, 0), (8, 0)]


@pytest.mark.parametrize(
    ("parent", "change", "is_kept"),
    [
        ("calculation", "tableau.piles = 5", True),
        ("st-helena", "gather.redeals = 1", True),
        ("wall", "scoring.turn_up = 1", True),  # its cards overlap on purpose
        ("parallels", "stock.redeals = 0", True),
        ("sultan", "cells = { piles = 6, filled = 6 }", False),  # it names piles that are gone
        ("sultan", "cells.piles = 9", False),  # it has no place for the ninth
        ("aces-up", "tableau.piles = 5", False),  # the fifth would lie on the heap
        ("beleaguered-castle", "cells.piles = 1", False),  # a column lies where the cell would
    ],
)
def test_a_house_rule_inherits_a_bundled_layout_only_if_it_suits_its_piles(parent, change, is_kept):
    assert house_rule(parent, change).rules.layout == (variant_of(parent).rules.layout if is_kept else ())


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('piles = "t9"', "names t9, but the game has no such pile. Its piles are t1-t8, f1-f4 and c1-c4"),
        ('piles = "t", at = [1]', r'`at` of "t" must be two numbers'),
        ('piles = "t", across = 2', "needs `at`"),
        ('piles = "t", at = [-1, 0]', r"t1 would lie at \[-1, 0\]"),
        ('piles = "t", at = [0, 0], step = [1e200, 0]', "t2 would lie at"),
        ('piles = "f", label = ["a"]', "one for each pile: 4"),
        ('piles = "t", fan = "left"', '"left" is not allowed'),
        ("at = [0, 0]", "piles: is missing"),
    ],
)
def test_a_faulty_entry_is_named_with_its_line(entry, message):
    with pytest.raises(RuleError, match=f"line 2: layout.*{message}"):
        laid_out(f"{{ {entry} }}")
