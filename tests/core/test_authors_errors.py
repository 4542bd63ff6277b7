"""The slips that authors make get a message that says how to mend them."""

import pytest

from fortyfold import DRAW, FortyfoldError, Game, RuleError, load_variant
from tests.support import BUNDLED, add_plugin, house_rule


@pytest.mark.parametrize(
    ("parent", "text", "advice"),
    [
        ("klondike", '[layout]\npiles = "f"', "Start each entry with [[layout]]"),
        ("klondike", 'layout = [{ piles = ["f1", "f2"] }]', 'Write "f1 f2".'),
        ("montana", "stock.redeals = 5", "redeals are set by gaps.redeals."),
        ("la-belle-lucie", "stock.redeals = 5", "redeals are set by gather.redeals."),
        ("blue-moon", 'without = ["AH"]', "To leave a rank out, use `ranks`."),
        ("klondike", 'without = ["QS"]', "K♠ has no card left to lie on"),
        ("forty-thieves", 'without = ["5D"]', "6♦ has no card left to lie on"),
    ],
)
def test_a_slip_in_a_rule_file(parent, text, advice):
    with pytest.raises(RuleError) as raised:
        house_rule(parent, text)
    assert advice in str(raised.value)


@pytest.mark.parametrize(("parent", "cards"), [("klondike", '["KS", "QS"]'), ("golf", '["QS"]')])
def test_cards_that_no_other_needs_may_be_left_out(parent, cards):
    assert "Q♠" not in [card.label for card in house_rule(parent, f"without = {cards}").rules.deck]


@pytest.mark.parametrize(
    ("hook", "body", "advice"),
    [
        ("help", "return {'foundations': 'x'}", 'Did you mean "foundation"?'),
        ("move_rule", "return PileRule('x', lifts=lambda cards: 1)", "`lifts` must return a list of counts"),
        ("move_rule", "yield", "fortyfold_move_rule of slip must return a PileRule"),
        ("after_move", "return lambda position, move: setitem(position.state, 'a', 1)", "position.replace()"),
        ("after_move", "return lambda position, move: setitem(position, 't1', ())", "position.replace()"),
        ("after_move", "return lambda position, move: position['t9']", "the game has no pile t9."),
        ("after_move", "return lambda position, move: position.transfer('t1', 'c1')", "has no pile c1."),
        ("after_move", "return lambda position, move: position.replace({'r1': ()})", "has no pile r1."),
        ("after_move", "return lambda position, move: position.names('foundations')", "'foundation', 'cell'"),
        ("deal", "pass\n@hookimpl\ndef is_hit(): pass", "Only a hook may be marked with @hookimpl."),
    ],
)
def test_a_slip_in_a_plugin(home, hook, body, advice):
    def play_a_move():
        game = Game(load_variant("slip"), 1)
        game.play(game.variant.legal_moves(game.position)[0])

    add_plugin(home, "slip", f"from operator import setitem\n@hookimpl\ndef fortyfold_{hook}():\n    {body}")
    with pytest.raises(FortyfoldError) as raised:
        play_a_move()
    assert advice in str(raised.value)


def test_squares_is_a_game_before_it_has_a_score():
    game = Game(BUNDLED.load_text('plugins = ["squares"]\nsquares.side = 2', "tiny"), 1)
    game.play(*(game.variant.parse_move(f"waste-t{number}") for number in range(1, 5)))
    assert game.won


@pytest.mark.parametrize(
    ("text", "line"), [('plugins = ["merci"]', 2), ('plugins = ["merci"]\n\n[tableau]\nwrap = true', 4)]
)
def test_a_fault_is_never_blamed_on_a_bundled_parent(text, line):
    with pytest.raises(RuleError) as raised:
        house_rule("klondike", text)
    (fault,) = raised.value.faults
    assert (fault.file, fault.line, fault.key) == ("house.toml", line, "tableau.move")
    assert "inherited from klondike" in fault.message


@pytest.mark.parametrize(
    ("code", "first_line"),
    [
        ("\nx = (", "line 4: SyntaxError: '(' was never closed"),
        ("import random\nrandom.choice([])", "line 4: IndexError: Cannot choose from an empty sequence"),
        ("@hookimpl\ndef fortyfold_deal(): {}['t']", "line 4: KeyError: 't'"),
        (
            "@hookimpl\ndef fortyfold_after_move(): return lambda p, move: p['t']",
            "line 4: KeyError: 'the game has no pile t.'",
        ),
    ],
)
def test_a_plugins_exception_begins_with_its_file_line_and_message(home, code, first_line):
    add_plugin(home, "slip", code)
    with pytest.raises(FortyfoldError) as raised:
        Game(load_variant("slip"), 1).play(DRAW)
    assert str(raised.value).splitlines()[0] == f"{home / 'plugins' / 'slip.py'}, {first_line}"
