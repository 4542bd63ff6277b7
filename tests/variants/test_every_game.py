"""What holds for all bundled games."""

import re
from collections import Counter
from itertools import combinations, count
from operator import attrgetter

import pytest

from docs.scripts.pins import pin_of, read_pins
from fortyfold.help import as_text
from fortyfold.rulefile.writer import fingerprint, to_toml
from fortyfold.testing import check_variant
from tests.support import BUNDLED, GAME_IDS, ROOT, house_rule, sampled_games, variant_of

PINS = read_pins()
each_game = pytest.mark.parametrize("game", GAME_IDS)
some_games = pytest.mark.parametrize("game", sampled_games())


def test_all_games_load_and_differ_in_rules_name_and_summary():
    assert BUNDLED.problems == []
    games = [variant_of(game).rules for game in GAME_IDS]
    games_to_see = [(fingerprint(rules), rules.layout) for rules in games]  # hiding cards makes another game
    assert len(set(games_to_see)) == len(games)
    for describe in (attrgetter("name"), attrgetter("summary")):
        assert [each for each, count in Counter(map(describe, games)).items() if count > 1] == []


@pytest.mark.soak
@each_game
def test_a_game_is_the_same_when_it_is_opened_by_the_path_of_its_file(game):
    (path,) = (each for each in (ROOT / "variants").rglob(f"{game}.toml") if "tours" not in each.parts)
    opened = BUNDLED.load(path)
    assert (fingerprint(opened.rules), opened.deal(1)) == (
        PINS[game]["fingerprint"],
        variant_of(game).deal(1),
    )


def test_every_game_is_pinned():
    assert set(GAME_IDS) - set(PINS) == set(), "run: make pins"


@pytest.mark.parametrize("game", PINS)
def test_its_fingerprint_deals_and_play_never_change(game):
    assert pin_of(variant_of(game)) == PINS[game]


@pytest.mark.parametrize("game", ["breakwater", "forty-thieves"])
def test_a_pin_notices_one_more_redeal(game):
    changed = pin_of(house_rule(game, "stock.redeals = 1"))
    assert changed["fingerprint"] != PINS[game]["fingerprint"]
    assert changed["draws"] != PINS[game]["draws"]


@some_games
def test_it_keeps_the_plugin_contract(game):
    deals = next(deal for deal in count(1) if variant_of(game).legal_moves(variant_of(game).deal(deal)))
    assert check_variant(game, deals=deals, moves=30).moves


def test_a_game_with_jokers_can_be_checked():
    assert check_variant("thieves", deals=1, moves=30).moves


@some_games
def test_its_resolved_rules_load_back_equal(game):
    variant = variant_of(game)
    again = BUNDLED.load_text(to_toml(variant.rules), game)
    assert again.rules == variant.rules
    assert (again.deal(1), as_text(again)) == (variant.deal(1), as_text(variant))


@each_game
def test_it_has_its_own_words(game):
    rules, listing = variant_of(game).rules, BUNDLED.listing(game)
    assert (listing.name, listing.family, listing.summary) == (rules.name, rules.family, rules.summary)
    assert rules.family != "Other"
    assert rules.summary.endswith(".")


@some_games
def test_its_help_is_whole_sentences(game):
    text = as_text(variant_of(game))
    lines = [line.strip() for line in text.splitlines() if line.startswith("  ")]
    assert all(re.fullmatch(r"[A-Z].*[.?]", line) and "  " not in line for line in lines)
    assert not re.search(r"plugin|None|(of|top) 1 card|\ba [A8]", text)


@pytest.mark.parametrize(
    "game", ["tripeaks", "elevens", "la-belle-lucie", "crescent", "st-helena", "mod3", "chequers", "ants"]
)
def test_its_help_has_one_word_for_a_pile_of_the_tableau_and_never_its_name(game):
    text = as_text(variant_of(game))
    generated = text.partition("\nGoal")[2].partition("\nTips")[0]
    words = re.findall(r"(?<!its )\b(column|pile|place)s?\b", generated.lower())
    assert len(set(words)) == 1
    assert not re.search(r"\b[tfcr][0-9]", text)


@each_game
def test_its_piles_overlap_only_in_a_figure(game):
    variant = variant_of(game)
    shape = getattr(variant.rules.options.get("pairing"), "shape", variant.rules.tableau.shape)
    is_figure = shape in ("pyramid", "peaks", "funnel") or game in ("wall", "parallels", "british-blockade")
    for one, other in combinations(variant.piles, 2):
        if not (is_figure and one.kind == other.kind == "tableau"):
            assert abs(one.x - other.x) >= 1 or abs(one.y - other.y) >= 1
