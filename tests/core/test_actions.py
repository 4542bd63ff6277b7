"""Actions, refusals, counters and what a game remembers, from a plugin to saves, hints and the solver."""

import pytest

from fortyfold import (
    DRAW,
    Action,
    Game,
    IllegalMoveError,
    Move,
    NotationError,
    PluginError,
    Refusal,
    RuleError,
    description_of,
    load_variant,
    parse_cards,
)
from fortyfold.app import how_to_play, rule_of_pile
from fortyfold.engine.jobs import run
from fortyfold.hints.adviser import Adviser
from fortyfold.plugins.catalog import Catalog
from fortyfold.solver import Strategy, solve
from fortyfold.storage.exchange import export_game, import_game
from fortyfold.testing import arrange, check_variant
from tests.support import DISCARDS, DISCARDS_RULES, add_plugin, legal, variant_of


@pytest.fixture
def discards(home):
    add_plugin(home, "discards", DISCARDS, DISCARDS_RULES)
    return load_variant("discards")


def test_an_action_is_a_move_like_any_other(discards):
    position = arrange(discards, t1="<4C> KH", t2="5S", rest="f1")
    assert legal(discards, position) == {"do:discard-t1", "do:swap"}
    game = Game(discards, 1, first=position)
    game.play(discards.parse_move(" DO:Discard-T1 "))
    assert game.position["t1"] == parse_cards("4C")  # what follows a move has followed
    assert game.steps[-1].points == 10 + 5  # for a card that has gone home, and one that has turned up
    assert discards.counts(game.position) == [("Discarded", 1)]
    again = import_game(export_game(game), Catalog())
    assert (again.moves, again.position) == (game.moves, game.position)
    assert again.position.state["gone"] == parse_cards("KH")
    assert game.undo()
    assert game.position == position


def test_a_refused_action_says_why_and_one_that_is_not_offered_has_no_control(discards):
    position = arrange(discards, t1="KH", t2="5S", rest="f1", state={"swapped": 1})
    assert [action.name for action in discards.offered_actions(position)] == ["discard-t1", "discard-t2"]
    with pytest.raises(IllegalMoveError, match=r"^Only a red card may go\.$"):
        discards.apply(position, discards.parse_move("do:discard-t2"))
    assert discards.refusal(position, discards.parse_move("do:swap")) == (
        "“Swap” is not possible now. Once in a game, the two columns may change places."
    )


def test_the_rule_of_a_pile_includes_what_a_tap_on_it_does(discards):
    game, (tap, *_others) = Game(discards, 1), discards.actions
    rule = f"{discards.pile_rule('t1').description} {tap.title}: {description_of(tap.apply)}"
    assert rule_of_pile(game, "t1", by_name=True) == rule
    assert rule_of_pile(game, "t1") == f"Column 1: {rule}"
    assert rule_of_pile(game, "f1") == "Foundation 1: Discards lie here."


def test_something_is_remembered_without_naming_a_pile(discards):
    position = discards.deal(1)
    changed = position.replace(state={"turns": 1})
    assert (changed.piles, changed.state["turns"]) == (position.piles, 1)


def test_a_place_to_tap_keeps_its_outline(discards):
    assert discards.mark(discards.deal(1), "t1") is not None
    assert variant_of("golf").mark(variant_of("golf").deal(1), "t1") is None


@pytest.mark.parametrize("parent", ["forty-thieves", "freecell", "golf"])
def test_no_shortcut_of_the_solver_overlooks_an_action(home, parent):
    win = "lambda p: p.replace(dict.fromkeys(p, ()) | {'f1': [card for cards in p.piles for card in cards]})"
    hook = f"@hookimpl\ndef fortyfold_actions(): return [Action('win', 'Win', {win})]"
    add_plugin(home, "easy", hook, f'extends = "{parent}"')
    variant = load_variant("easy")
    assert solve(variant, variant.deal(1), nodes=5000).moves[-1].action == "win"


def test_a_game_with_an_action_is_not_plain(home):
    hook = "@hookimpl\ndef fortyfold_actions(): return [Action('wait', 'Wait', lambda position: position)]"
    add_plugin(home, "waiting", hook, 'extends = "rouge-forty"')
    assert (Strategy(variant_of("rouge-forty")).plain, Strategy(load_variant("waiting")).plain) == (
        True,
        False,
    )


def test_the_help_tells_of_actions(discards):
    (section,) = [each for each in how_to_play(discards) if each.key == "actions"]
    assert [paragraph.text for paragraph in section.paragraphs] == [
        "Discard: Tap a red card to discard it.",
        "Swap: Once in a game, the two columns may change places.",
    ]


def test_an_unknown_action_is_named_with_those_that_there_are(discards):
    with pytest.raises(NotationError, match=r"no action 'fly'\. Write do:discard-t1, .* or do:swap\."):
        discards.parse_move("do:fly")
    assert "no action 'fly'" in discards.refusal(discards.deal(1), Action("fly", "Fly", print).move)


def test_the_solver_and_the_hints_take_actions(discards):
    position = arrange(discards, t1="KH", t2="2D", rest="f1")
    game = Game(discards, 1, first=position)
    game.play(*solve(discards, position).moves)
    assert game.won
    assert solve(discards, arrange(discards, t1="KH", t2="2S", rest="f1")).result == "lost"
    hints = run(Adviser(Game(discards, 1, first=position)).hints())
    assert {str(hint.move): hint.reason for hint in hints} == dict.fromkeys(
        ["do:discard-t1", "do:discard-t2"], "It empties a column."
    )
    assert check_variant("discards", deals=2).moves


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ('[Action("Go on", "Go", print)]', "cannot name an action"),
        ('[Action("go", "Go", print)] * 2', 'two actions are named "go"'),
        ('[Action("go", "Go", print, "t99")]', "t99"),
        ('Action("go", "Go", print)', "a list of Actions"),
    ],
)
def test_a_faulty_action_is_found_as_the_game_loads(home, actions, message):
    add_plugin(home, "bad", f"@hookimpl\ndef fortyfold_actions():\n    return {actions}")
    with pytest.raises(RuleError, match=message):
        load_variant("bad")


def test_an_action_that_loses_a_card_is_not_made(home):
    action = 'Action("burn", "Burn", lambda position: position.replace({"t1": ()}))'
    add_plugin(home, "burn", f"@hookimpl\ndef fortyfold_actions():\n    return [{action}]")
    variant = load_variant("burn")
    with pytest.raises(PluginError, match="lacks"):
        variant.apply(variant.deal(1), variant.parse_move("do:burn"))


def test_every_rule_that_refuses_may_say_why(home):
    code = """
        @hookimpl(wrapper=True)
        def fortyfold_move_rule(pile):
            rule = yield
            if pile.name == "t2":
                return attrs.evolve(rule, accepts=lambda cards, arriving: Refusal("Not on this one."))
            return attrs.evolve(rule, allows=lambda position, move: Refusal("Fill the gap first."))

        @hookimpl
        def fortyfold_stock_rule():
            return lambda position: Refusal("The stock is shut.")
    """
    add_plugin(home, "strict", code)
    variant = load_variant("strict")
    position = arrange(variant, t1="5H", t2="6S", t3="6C")
    assert variant.legal_moves(position) == []
    assert [variant.refusal(position, move) for move in (Move("t1", "t2"), Move("t1", "t3"), DRAW)] == [
        "Not on this one.",
        "Fill the gap first.",
        "The stock is shut.",
    ]
    assert solve(variant, position).result == "lost"


def test_a_refusal_is_false_and_has_a_reason():
    assert not Refusal("No.")
    with pytest.raises(TypeError, match="needs its reason"):
        Refusal("")


def test_state_holds_text_cards_and_tuples_and_reads_back(discards):
    state = {"trumps": "H", "turn": 3, "seen": [parse_cards("<4C> KH"), ("t1", 0)], "nothing": ()}
    position = discards.deal(1).replace({}, state=state | {f"t{number}": 1 for number in range(200)})
    assert discards.read_position(discards.write_position(position)) == position
    assert position.state["seen"] == (parse_cards("<4C> KH"), ("t1", 0))
    assert (position.state["nothing"], position.state.get("nothing", ())) == (0, ())
