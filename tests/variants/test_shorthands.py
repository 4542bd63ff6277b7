"""Each shorthand plays as the plugin of its name did in release 1.1.0, under every option."""

import pytest

from fortyfold.plugins.catalog import Catalog
from fortyfold.rulefile.writer import resolved
from tests.support import DATA, add_plugin, legal, variant_of
from tests.variants.shorthand_cases import CASES, digest_of

LINES = (DATA / "shorthand-pins.txt").read_text(encoding="utf-8").splitlines()
PINS = {case: digest for digest, case in (line.split(" ", 1) for line in LINES)}
SAMPLE = [
    pytest.param(case, marks=[pytest.mark.soak] * bool(number % 6)) for number, case in enumerate(CASES)
]


@pytest.mark.parametrize("case", SAMPLE)
def test_a_shorthand_plays_as_it_was_released(home, case):
    assert digest_of(case, home) == PINS[case]


def test_the_rules_that_plugins_and_saves_see_stay_as_written():
    variant = variant_of("la-belle-lucie")
    data = resolved(variant.rules)
    assert (data["redeal"], data["stock"]["redeals"], data["gather"]["order"]) == ([], 0, "shuffled")
    assert variant.compiled.rules.redeal[0].shuffle


def test_any_plugin_can_stand_for_keys(home):
    code = """
        @hookimpl
        def fortyfold_keys():
            return {"tableau": {"empty": "any"}, "limits": [{"to": "f", "needs": {"empty": "stock"}}]}
    """
    add_plugin(home, "mine", code)
    variant = Catalog(home).load("mine")
    position = variant.deal(1).replace({"t1": (), "stock": variant.deal(1)["t1"] + variant.deal(1)["stock"]})
    assert {"t2-t1", "t7-t1"} <= legal(variant, position)
    assert variant.compiled.limits == (
        "A card may move to the foundations only if there is no card in the stock.",
    )
