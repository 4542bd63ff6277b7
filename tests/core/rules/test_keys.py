"""What the keys of rule files do in play, and what is made from their declarations."""

import pytest

from fortyfold import DRAW, Game, Position, parse_cards, standard
from fortyfold.help import as_text
from fortyfold.parts import fits
from fortyfold.plugins.catalog import Catalog
from fortyfold.rulefile.schema import RULE_FILE, WORDING
from fortyfold.rulefile.shapes import Choice, ListOf, Named, OneOf, Table
from fortyfold.rulefile.writer import fingerprint, to_toml
from fortyfold.solver.strategy import strategy_of
from fortyfold.storage.exchange import export_game, import_game
from fortyfold.testing import arrange
from tests.support import BUNDLED, add_plugin, after, house_rule, legal, run_of, variant_of

TWO_GROUPS = '[tableau.up]\npiles = 2\nbuild = "up"\nmatch = "same-suit"\n'


def game_of(game):
    """A bundled game by its id, or a house rule as (parent, keys)."""
    return variant_of(game) if isinstance(game, str) else house_rule(*game)


@pytest.mark.parametrize(
    ("game", "piles", "allowed", "refused"),
    [
        ("lady-betty", {"waste": "KH", "t1": "2C", "t2": "9D"}, "waste-t1 waste-t3", "t1-t2 t1-t3 draw"),
        ("lady-betty", {"f1": "AH 2H", "t1": "3C"}, "draw", "f1-t1 f1-t2"),
        ("assembly", {"waste": "KH", "t1": "8C", "t2": "9D"}, "waste-t3 t1-t2", "t1-t3"),
        ("gotham", {"f1": "5H", "t1": "8C", "c1": "2D"}, "c1-t2 stock-t2 stock-c1", "t1-t2 t1-c2 c1-c2 draw"),
        ("double-line", {"waste": "KH", "t1": "2C", "t2": "9D 3S"}, "waste-t1", "waste-t2"),
        ("batsford", {"c1": "KH KS", "t1": "KC", "t2": "QC"}, "t1-c1 c1-t3", "t2-c1 c1-t3x2"),
        ("batsford", {"c1": "KH KS KD", "t1": "KC"}, "c1-t2", "t1-c1"),
        (
            "rainbow",
            {"f1": "2H", "t1": "9C 8C 7C", "t2": "TD", "t3": "9D", "t4": "8D"},
            "t1-t2x3 t1-t4",
            "t1-t3x2",
        ),
        ("tarantula", {"t1": "8H 7D", "t2": "8S 7D", "t3": "9C"}, "t1-t3x2", "t2-t3x2"),
        ("fair-maids", {"t1": "8H 7H", "t2": "8S 7D", "t3": "9C"}, "t2-t3x2", "t1-t3x2"),
        ("martha", {"rest": "t12", "t12": "KC", "t1": "8H 7S", "t2": "9C"}, "t1-t3 t1-t2x2", "t1-t3x2"),
        ("kingsley", {"t1": "AH 2S", "t2": "KC"}, "t1-t3x2 t2-f1", "t2-t3"),
        ("agnes-bernauer", {"f1": "AH", "t1": "KC QD", "t2": "QC"}, "t1-t3x2", "t2-t3 t1-t3"),
        ("chessboard", {"rest": "t10", "t10": "KC", "t1": "8H", "t2": "3C"}, "t1-f1 t2-f4", ""),
        ("chessboard", {"rest": "t10", "t10": "KC", "f3": "8S", "t1": "8H", "t2": "3C"}, "t1-f1", "t2-f1"),
        ("odd-and-even", {"f1": run_of("A3579JK", "C"), "r1": "2C", "r2": "AC"}, "r1-f1 r1-f5", "r2-f1"),
        ("contradance", {"f1": "5C 4C 3C 2C AC", "waste": "KC"}, "waste-f1", ""),
        ("contradance", {"f1": "5C 4C 3C 2C AC KC", "waste": "QC"}, "", "waste-f1"),
        (
            "double-freecell",
            {"rest": "t2", "t2": "5H", "f1": run_of("A23456789TJQK", "C"), "t1": "AC"},
            "t1-f1",
            "t1-f2",
        ),
        ("bobby", {"f1": "5H", "waste": "QC"}, "waste-f2", "waste-f1"),
        ("big-divorce", {"t1": run_of("32AKQJT987654", "H")}, "t1-f1x13", ""),
        ("big-spider", {"t1": run_of("32AKQJT987654", "H")}, "", "t1-f1x13"),
        (("klondike", TWO_GROUPS), {"t8": "5H", "t1": "6H", "t2": "4S"}, "t1-t8 t2-t9", "t2-t8 t2-t3"),
        (("klondike", "tableau.step = 3"), {"t1": "9H", "t2": "6S", "t3": "8S"}, "t2-t1", "t3-t1"),
        (
            ("canfield", 'tableau = {move = "whole-pile", empty_sources = ["waste"]}'),
            {"f1": "2H", "t1": "9C 8D 7C", "t2": "9S", "waste": "KH"},
            "waste-t3",
            "t1-t2x2 t2-t3",
        ),
        (
            (
                "wheatsheaf",
                'foundations.suits.take_back = "all-but-first"\nfoundations.kings.sources = ["foundation"]',
            ),
            {"f1": run_of("A23456789TJQ", "C"), "f2": "AD", "f5": "KC", "t1": "QC"},
            "f1-f5 f1-t2",
            "f2-t2 t1-f5",
        ),
    ],
)
def test_moves(game, piles, allowed, refused):
    variant = game_of(game)
    position = arrange(variant, **piles)
    if variant.rules.stock.to == "play":
        position = position.replace({"stock": [*position["stock"][:-1], position["stock"][-1].up]})
    moves = legal(variant, position)
    assert set(allowed.split()) <= moves
    assert not set(refused.split()) & moves


@pytest.mark.parametrize(
    ("game", "piles", "move", "result"),
    [
        (
            "spike",
            {"stock": "<3C> <2C>", "r1": "9H", "rest": "t1", "t1": "KS"},
            "draw",
            {"r1": "9H 2C", "r2": "3C", "r3": ""},
        ),
        (
            "incompatibility",
            {"stock": "<3C> <2C>", "t2": "9H", "t4": "8H"},
            "draw",
            {"t1": "", "t2": "9H 2C", "t4": "8H 3C"},
        ),
        ("incompatibility", {"stock": "<3C> <2C>"}, "draw", {"t1": "2C", "t2": ""}),
        ("gold-rush", {"stock": "<4C> <3C> <2C>", "redeals_used": 1}, "draw", {"waste": "2C 3C"}),
        ("kingdom", {"r1": "AH", "waste": "5C 9D"}, "r1-f1", {"r1": "9D", "waste": "5C"}),
        ("thirty-two-cards", {"t1": "AC", "stock": "<4S>"}, "t1-f1", {"t1": "4S"}),
        (
            ("squadron", 'cells.refill = ["stock"]'),
            {"c2": "AH", "stock": "<4S>"},
            "c2-f1",
            {"c1": "", "c2": "4S"},
        ),
        (
            ("shady-lanes", 'tableau.refill = ["reserve"]'),
            {"t1": "AH", "r1": "9D", "waste": "5C"},
            "t1-f1",
            {"t1": "9D", "r1": "5C", "waste": ""},
        ),
    ],
)
def test_what_a_move_leaves(game, piles, move, result):
    written = after(game_of(game), arrange(game_of(game), **piles), move)
    assert {name: written[name] for name in result} == result


def test_an_open_stock_shows_its_next_card_and_is_never_drawn():
    variant = variant_of("strategerie")
    first = variant.deal(1)
    second = variant.apply(first, variant.parse_move("stock-t1"))
    for position in (first, second):
        assert [card.face_up for card in position["stock"][-2:]] == [False, True]
        assert DRAW not in variant.legal_moves(position)


def test_runs_in_place_win_only_when_every_card_is_in_one():
    variant = variant_of("yukon-kings")
    runs = {f"t{n}": run_of("KQJT98765432A", suits) for n, suits in enumerate(("SH", "HS", "CD", "DC"), 1)}
    position = arrange(variant, rest="t7", **runs)
    assert variant.is_won(position)
    assert not variant.is_won(position.transfer("t1", "t5"))


def test_a_card_that_goes_home_in_the_deal_leaves_its_column_short_unless_there_is_a_stock():
    citadel, frog = variant_of("citadel").rules, variant_of("frog").rules

    def dealt(rules, text) -> Position:
        rest = list(rules.deck[::-1])
        for card in parse_cards(text):
            rest.remove(card)
        return standard.deal(rules)((*parse_cards(text), *rest))

    position = dealt(citadel, "3H 2H 2C 3C")
    assert (position["t1"][0], position["f3"][:2], position["f1"][:3]) == (
        *parse_cards("3H"),
        parse_cards("AH 2H"),
        parse_cards("AC 2C 3C"),
    )
    assert [len(position[name]) < 6 for name in ("t2", "t3", "t4")] == [True] * 3
    position = dealt(frog, "AH 2H AS")
    assert (position["f1"], position["f2"], position["r1"][0]) == (
        parse_cards("AH"),
        parse_cards("AS"),
        *parse_cards("2H"),
    )
    assert len(position["r1"]) == 13


def test_the_help_tells_the_full_deal_and_then_what_goes_home():
    text = as_text(variant_of("citadel"))
    assert "There are 8 columns of 6 cards each." in text
    assert "goes there as it is dealt. No other card is dealt in its stead." in text


def test_further_groups_of_columns_are_dealt_written_and_fingerprinted_without_their_names():
    variant = house_rule("klondike", TWO_GROUPS)
    assert [len(pile) for name, pile in variant.deal(1).items() if name in ("t7", "t8", "t9")] == [7, 1, 1]
    assert BUNDLED.load_text(to_toml(variant.rules), "again").rules == variant.rules
    renamed, removed = (
        house_rule("klondike", TWO_GROUPS.replace(*change)) for change in ((".up", ".b"), ("2", "0"))
    )
    assert fingerprint(renamed.rules) == fingerprint(variant.rules) != fingerprint(removed.rules)
    assert fingerprint(removed.rules) == fingerprint(variant_of("klondike").rules)
    assert "Columns 8 and 9: Build up in the same suit" in as_text(variant)


def test_the_order_of_sources_does_not_make_another_game():
    one, other = (
        house_rule("klondike", f"tableau.sources = {kinds}")
        for kinds in (["cell", "waste"], ["Waste", "cells"])
    )
    assert one.rules == other.rules


def test_a_rule_reads_as_a_person_would_write_it():
    assert variant_of("forty-thieves").pile_rule("t1").description == (
        "Build down in the same suit: the 9 of hearts goes on the 10 of hearts. "
        "Only one card moves at a time. Any card may fill an empty column."
    )


def test_no_cache_keeps_a_sentence_in_the_last_language(monkeypatch):
    before = BUNDLED.load("squadron")
    monkeypatch.setattr(fits, "_", lambda message: f"*{message}")
    later = BUNDLED.load("squadron")
    for name in ("t1", "f1"):
        assert "*Build" in later.pile_rule(name).description
        assert "*Build" not in before.pile_rule(name).description


def test_every_choice_of_the_standard_tables_has_a_name_for_house_rules():
    def unnamed(key, shape):
        match shape:
            case Choice(words):
                return [(key.name, word) for word in words if word not in key.labels and not word.isdigit()]
            case ListOf(item) | Named(item):
                return unnamed(key, item)
            case OneOf(shapes):
                return [each for shape in shapes for each in unnamed(key, shape)]
            case Table(_, keys, _):
                return [
                    each
                    for key in keys
                    if key.name not in (*WORDING, "layout")
                    for each in unnamed(key, key.shape)
                ]
        return []

    assert unnamed(None, RULE_FILE) == []


def test_a_strategy_may_not_count_on_one_king_to_a_foundation_that_holds_two():
    variant = house_rule("rouge-forty", "foundations.color.holds = 26")
    runs = [run_of("KQJT98765432A", suits) for suits in ("HS", "HS", "DC")]
    position = arrange(variant, **dict(zip(("f5", "f6", "f7"), runs, strict=True)))
    assert strategy_of(variant_of("rouge-forty")).why_lost(position)
    assert not strategy_of(variant).why_lost(position)


READS_LATE = """
    from fortyfold.solver import Strategy

    @attrs.frozen
    class Options:
        depth: int = 3

    @hookimpl
    def fortyfold_strategy(rules):
        def strategy(variant):
            assert rules.read("late", Options) == variant.rules.read("late", Options) == Options()
            return Strategy(variant)
        return strategy
"""


def test_a_strategy_that_reads_a_table_spoils_neither_exports_nor_the_fingerprint(home):
    add_plugin(home, "reader", READS_LATE)
    catalog = Catalog(home)
    variant = catalog.load("reader")
    written, before = to_toml(variant.rules), fingerprint(variant.rules)
    strategy_of(variant)
    assert (to_toml(variant.rules), fingerprint(variant.rules)) == (written, before)
    assert import_game(export_game(Game(variant, 5)), catalog).position == variant.deal(5)
