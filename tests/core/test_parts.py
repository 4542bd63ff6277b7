"""The public parts, and the two model plugins that are made of them."""

import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from fortyfold import Move, Pile, PileRule, Rules, parse_cards, parts, traits
from fortyfold.app import Profile
from fortyfold.authoring import create_plugin
from fortyfold.engine.jobs import Budget, paced, run
from fortyfold.help import as_text
from fortyfold.hints.autoplay import autoplay_move, finishing_line
from fortyfold.plugins.catalog import Catalog
from fortyfold.rulefile.writer import resolved
from fortyfold.solver.strategy import strategy_of
from fortyfold.testing import arrange
from tests.core.rules.test_language import ALL_SMALL_GAMES, small_game
from tests.core.solver.test_brute_force import check_shortcuts, check_verdicts, explore
from tests.core.solver.test_vocabulary import EIGHT_CARDS
from tests.support import BUNDLED, add_plugin, house_rule
from tests.test_docs import blocks

FROM_PARTS = """
    @hookimpl
    def fortyfold_deal(rules):
        return parts.deal(rules, parts.rows(rules, rules.column_groups[0], [2, 3], "top"))

    @hookimpl
    def fortyfold_move_rule(rules, pile):
        if pile.kind == "waste":
            return parts.top_card("Play the top card.")
        fit = parts.fit(rules, "down", "alternate-color")
        return parts.column(rules, pile, fit, parts.lift(rules, "run"), parts.gap(rules, "king"))

    @hookimpl
    def fortyfold_foundation_rule(rules, pile):
        return parts.ladder(rules, pile)

    @hookimpl
    def fortyfold_stock_rule(rules):
        return parts.draw(rules, parts.turn(rules, 1), redeal=parts.turn_over(rules, "unlimited"))
"""
SMALL = EIGHT_CARDS + "tableau = {piles = 2, cards = 3}\nfoundations.suits.piles = 2"
SORTED = {"t1": "4H 3S 2H AS", "t2": "4S 3H 2S AH"}
WRAPPER = """
    def anywhere(position, move):
        return bool(position[move.target]) or move.source != "waste" or move.target[0] == "f"

    @hookimpl(wrapper=True)
    def fortyfold_move_rule(pile):
        rule = yield
        return {} if pile.kind == "tableau" else rule
"""
RESTRICTED = 'parts.restrict(rule, lambda top, card: card.suit == "H" or card.rank == 3, "Not that.")'
LIMITED = 'parts.limit(rule, anywhere, "Not that.")'
DECLARED = 'parts.limit(rule, traits.declare(anywhere, traits.Veto(limits_moves=True)), "Not that.")'


def load(home, code, rules):
    add_plugin(home, "mine", code, rules)
    return Catalog(home).load("mine")


def wrapped(home, answer):
    add_plugin(home, "mine", WRAPPER.format(answer), "")
    return Catalog(home).load_text('plugins = ["standard", "mine"]\n' + SMALL, "small")


def random_game(variant):
    random, position, seen = Random(1), variant.deal(1), []
    while len(seen) < 40 and (moves := variant.legal_moves(position)):
        position = variant.apply(position, random.choice(moves))
        seen.append((moves, position))
    return seen


@pytest.mark.parametrize("model", ["forty-thieves", "rouge-forty"])
@pytest.mark.parametrize("name", ALL_SMALL_GAMES)
def test_a_model_heeds_every_key_as_the_standard_rules_do(model, name):
    standard = small_game(name)
    data = resolved(standard.rules)
    data["plugins"] = [model if each == "standard" else each for each in data["plugins"]]
    modelled = BUNDLED.restore(data, "small", "small")
    assert "standard" not in modelled.rules.plugins
    assert random_game(modelled) == random_game(standard)
    assert strategy_of(modelled).plain == strategy_of(standard).plain
    if not any(group.take_back for group in standard.rules.foundations.values()):
        assert as_text(modelled) == as_text(standard)


def test_a_strangers_game_from_parts_gets_autoplay_finish_and_shortcuts(home):
    variant = load(home, FROM_PARTS, SMALL + '\nstock.redeals = "unlimited"')
    strategy = strategy_of(variant)
    assert autoplay_move(strategy, arrange(variant, t1="AS")) == Move("t1", "f1")
    assert run(paced(finishing_line(strategy, arrange(variant, **SORTED)), Budget()))
    assert strategy.assumptions.all_is_known
    assert strategy.assumptions.role(variant.piles[2]) == strategy.assumptions.role(variant.piles[3])
    assert "Build down in alternating colours" in as_text(variant)
    explored = explore(variant, positions=600)
    check_verdicts(*explored)
    check_shortcuts(*explored)


@pytest.mark.parametrize(
    ("answer", "keeps_autoplay"), [(RESTRICTED, True), (LIMITED, False), (DECLARED, True)]
)
def test_a_wrapper_loses_only_what_its_change_could_make_untrue(home, answer, keeps_autoplay):
    variant = wrapped(home, answer)
    rule = variant.pile_rule("t1")
    assert variant.refusal(arrange(variant, waste="2S"), Move("waste", "t1")) == "Not that."
    assert rule.description.endswith("Not that.")
    assert isinstance(traits.traits_of(rule.lifts), traits.Lifts)
    assert isinstance(traits.traits_of(rule.accepts), traits.Builds)
    assert bool(strategy_of(variant).safe_move(arrange(variant, t1="AS"))) == keeps_autoplay
    explored = explore(variant, positions=600)
    check_verdicts(*explored)
    check_shortcuts(*explored)


@pytest.mark.soak
def test_the_scaffold_and_the_examples_of_the_manual_pass_strict_type_checking(home, tmp_path):
    folder = tmp_path / "checked"
    folder.mkdir()
    create_plugin(Profile(home), folder / "my-plugin")
    for _, title, text in blocks("plugins.md"):
        if title.endswith(".py"):
            (folder / Path(title).name).write_text(text, encoding="utf-8")
    files = [file for file in folder.rglob("*.py") if "tests" not in file.parts]
    command = [sys.executable, "-m", "mypy", "--strict", f"--cache-dir={folder / 'cache'}", *files]
    done = subprocess.run(command, capture_output=True, text=True, cwd=folder)
    assert (len(files), done.returncode) == (5, 0), done.stdout


def test_a_fit_can_be_asked_about_two_cards():
    fit = parts.fit(Rules(), "up-or-down", "same-color", wrap=True)
    king, *others = parse_cards("KH AD QH AS JH")
    assert [fit(king, card) for card in others] == [True, True, False, False]


def test_a_misspelt_argument_is_named_with_what_was_meant():
    with pytest.raises(ValueError, match=r'build: "dwon" is not allowed.*Did you mean "down"'):
        parts.fit(Rules(), "dwon")


def test_two_parts_cannot_both_say_what_leaves_a_pile():
    with pytest.raises(ValueError, match="only one part of a pile may have `lifts`"):
        parts.pile(parts.top_card("One."), parts.cell(Rules(), Pile("c1", 0, 0)), PileRule("Three."))


def test_a_group_is_split_where_a_plugin_gives_its_piles_different_rules(home):
    variant = wrapped(home, 'parts.top_card("Mine.") if pile.name == "t1" else rule')
    assert [variant.group_of(name).names for name in ("t1", "t2", "f2")] == [("t1",), ("t2",), ("f1", "f2")]


@pytest.mark.parametrize(
    ("answer", "are_alike"),
    [
        ('attrs.evolve(rule, description=f"This is {pile.name}.")', True),
        ('parts.limit(rule, lambda position, move: move.target != pile.name, f"Not on {pile.name}.")', True),
        ('parts.restrict(rule, lambda top, card: pile.name == "t1" or card.suit == "H", "Hearts.")', False),
        (
            'parts.limit(rule, lambda position, move: pile.name == "t1" or move.target[0] == "t", "No.")',
            False,
        ),
    ],
)
def test_piles_are_alike_by_what_their_rules_do_and_not_by_their_words(home, answer, are_alike):
    assert ("t2" in wrapped(home, answer).group_of("t1").names) == are_alike


def test_a_foundation_of_one_card_says_nothing_of_building():
    variant = house_rule("golf", '[foundations.queens]\npiles = 4\nbase = "Q"\nholds = 1')
    said = variant.pile_rule("f2").description
    assert said == "Start with a Queen. A foundation is complete with 1 card. Cards cannot be taken back."


@pytest.mark.parametrize(("build", "empty"), [("up-or-down", "none"), ("none", "none"), ("down", "any")])
def test_a_waste_that_is_built_on_is_not_called_a_column(build, empty):
    rules = BUNDLED.load("klondike").rules
    made = parts.fit(rules, build), parts.lift(rules), parts.gap(rules, empty)
    assert parts.column(rules, Pile("waste", 0, 0), *made).description.endswith("an empty place.")


@pytest.mark.parametrize("part", [parts.ladder, parts.whole_run])
def test_a_foundations_part_refuses_another_pile(part):
    with pytest.raises(ValueError, match="t1 is not a foundation"):
        part(BUNDLED.load("klondike").rules, Pile("t1", 0, 0))
