"""`fortyfold.testing` must catch each kind of bad variant."""

import pytest

from fortyfold import NotationError, testing
from fortyfold.checks import contract
from fortyfold.engine.variant import Variant
from fortyfold.testing import CheckError, arrange, check_variant
from tests.support import add_plugin, variant_of

PRELUDE = "import itertools\ncalls = itertools.count()\n@hookimpl\n"
BAD = {
    "unrepeatable deal": (
        "def fortyfold_shuffle(): return lambda deck, number: shuffle(deck, next(calls))",
        "gave different cards",
    ),
    "lost card": (
        "def fortyfold_after_move(): return lambda p, move: p.replace({'f1': ()})",
        "the position lacks",
    ),
    "invented card": (
        "def fortyfold_after_move(): return lambda p, move: p.replace({'f1': p['f1'] + p['t7']})",
        "has an extra",
    ),
    "raising rule": (
        "def fortyfold_goal(): return lambda p: 1 / (len(p['waste']) - 3) > 5",
        r"^\S+bad.py, line 6: ZeroDivisionError.*\n.*\n.*deal \d, after:\n.*draw",
    ),
    "changeable move rule": (
        "def fortyfold_foundation_rule(): return PileRule('?', None, lambda pile, new: next(calls) % 3 == 0)",
        "pure|cannot go",
    ),
    "rule with a memory": (
        "def fortyfold_after_move(): return lambda p, m: p.replace({}, seed=next(calls) // 10)",
        "another outcome",
    ),
    "changeable goal": (
        "def fortyfold_goal(): return lambda p: next(calls) > 20",
        "two answers",
    ),
    "changeable help": (
        "def fortyfold_goal(): return Described(f'Win {next(calls)}.', lambda p: False)",
        "help differs",
    ),
    "unwritable position": (
        "def fortyfold_after_move(): return lambda p, move: p.replace({}, seed=-1)",
        "seed must be a whole number",
    ),
    "options that do not read back": (
        "def fortyfold_goal(rules): rules.read('bad', Options)\n"
        "@attrs.frozen\nclass Options:\n    count: int = attrs.field(default=1, converter=lambda n: n + 1)",
        "resolved rules do not read back",
    ),
    "broken strategy": ("def fortyfold_strategy(): return lambda variant: 1 / 0", "ZeroDivisionError"),
    "won from the start": ("def fortyfold_goal(): return lambda p: True", "cannot be played"),
}


@pytest.mark.parametrize(("code", "message"), BAD.values(), ids=BAD)
def test_a_bad_variant_is_caught(home, code, message):
    add_plugin(home, "bad", PRELUDE + code)
    with pytest.raises(CheckError, match=message):
        check_variant("bad", deals=3, moves=40)


def test_notation_that_does_not_read_back_is_caught(monkeypatch):
    monkeypatch.setattr(Variant, "format_move", lambda self, move: "draw")
    with pytest.raises(CheckError, match="does not read back"):
        check_variant("klondike")


def test_a_save_that_does_not_read_back_is_caught(monkeypatch):
    export = contract.export_game
    monkeypatch.setattr(contract, "export_game", lambda game: export(game.retry()))
    with pytest.raises(CheckError, match="Its save reads back wrong"):
        check_variant("klondike", moves=5)


def test_a_sound_variant_passes():
    assert check_variant("klondike", deals=2, moves=25) == testing.Report("Klondike", 50)


def test_arrange_hides_the_other_cards_and_refuses_one_too_many():
    variant = variant_of("freecell")
    column = arrange(variant, rest="t8", t1="AS", t8="KH")["t8"]
    assert [card.face_up for card in column] == [False] * 50 + [True]
    with pytest.raises(NotationError, match="extra AS"):
        arrange(variant, rest="t8", t1="AS AS")
