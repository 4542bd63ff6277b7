"""Rule files as people write them."""

import tomllib
from collections import ChainMap
from contextlib import suppress

import pytest
import tomli_w
from hypothesis import example, given, settings
from hypothesis import strategies as st

from fortyfold import RuleError
from fortyfold.help import as_text
from fortyfold.rulefile.schema import RULE_FILE
from fortyfold.rulefile.shapes import Between, Choice, ListOf, Named, OneOf, Plain, Table
from fortyfold.rulefile.source import Source
from fortyfold.rulefile.writer import differences, fingerprint, resolved, to_toml
from tests.support import BUNDLED, GAME_IDS, house_rule, variant_of

PLAIN = """name = "Café"
extends = "klondike"
[tableau]
match = "alternate-color"
face_up = "all"
[foundations.suits]
base = "K"
match = "same-suit"
suits = ["clubs", "diamonds", "hearts", "spades"]
"""
EXPECTED = BUNDLED.load_text(PLAIN, "mine").rules


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_encodings_and_line_ends_read_alike(tmp_path, encoding, newline):
    file = tmp_path / "mine.toml"
    file.write_bytes(PLAIN.replace("\n", newline).encode(encoding))
    assert BUNDLED.load(file).rules == EXPECTED


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("alternate-color", "Alternate Colour"),
        ("alternate-color", " ALTERNATING colors "),
        ("same-suit", "same_suit"),
        ("same-suit", "sameSuit"),
        ("same-suit", "same\u2013suit"),
        ('"K"', '"king"'),
        ("spades", "♠"),
        ("face_up", "Face-Up"),
        ("[tableau]", "[Tableau]"),
        ("foundations.suits", "FOUNDATIONS.Suits"),
        ('extends = "klondike"', 'Extends = "Klondike"'),
        ("é", "e\u0301"),
    ],
)
def test_spellings_read_alike(usual, other):
    assert BUNDLED.load_text(PLAIN.replace(usual, other), "mine").rules == EXPECTED


def test_tables_merge_other_values_replace_and_wording_is_not_inherited():
    rules = house_rule("klondike", "tableau.cards = 2").rules
    assert (rules.tableau.cards, rules.tableau.piles, rules.family) == (2, 7, "Klondike")
    assert (rules.name, rules.summary, rules.tips) == ("House", "", ())


@pytest.mark.parametrize(
    ("parent", "text", "kind", "left"),
    [
        ("rouge-forty", "foundations.runs.piles = 0\nfoundations.more.piles = 5", "foundation", 9),
        ("squadron", "cells.piles = 0", "cell", 0),
        ("king-albert", 'reserves.piles = 0\nstock.to = "waste"', "reserve", 0),
    ],
)
def test_zero_piles_removes_a_group(parent, text, kind, left):
    assert len(house_rule(parent, text).deal(1).names(kind)) == left


def test_the_help_follows_a_house_rule():
    text = as_text(
        house_rule("forty-thieves", 'stock.redeals = 2\ntableau.empty = "king"\nscoring.bonus = 0')
    )
    assert "into a new stock twice" in text
    assert "only a King fills" in text
    assert "A win after" not in text


def test_only_rules_change_the_fingerprint():
    original = fingerprint(variant_of("klondike").rules)
    assert fingerprint(house_rule("klondike", 'name = "X"\ntips = ["Y"]\nstock.draw = 1').rules) == original
    assert fingerprint(house_rule("klondike", "stock.draw = 2").rules) != original


def test_differences_are_what_a_child_must_set():
    parent, child = (resolved(variant_of(game).rules) for game in ("interchange", "unlimited"))
    changed = differences(parent, child)
    assert (changed["stock"], "tableau" in changed) == ({"redeals": "unlimited"}, False)


JUNK = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)


def settings_in(shape, path=()):
    """For each key, a strategy for its dotted path and a value that is mostly of the right shape."""
    match shape:
        case Table(_, keys, _):
            for key in keys:
                yield from settings_in(key.shape, (*path, key.name))
        case Named(item):
            yield from settings_in(item, (*path, "suits"))
        case _:
            yield st.tuples(st.just(path), values_of(shape))


def values_of(shape):
    match shape:
        case Between(least, most):
            return st.integers(least, min(most, least + 8)) | st.just(most)
        case Choice(words):
            return st.sampled_from(words)
        case Plain(kind):
            words = st.sampled_from(["gather", "pairing", "kings-sink", "t", "f1-f2", "QS"])
            return {bool: st.booleans(), float: st.integers(-1, 9), str: words}[kind]
        case Table(_, keys):
            first, *others = ({key.name: values_of(key.shape)} for key in keys)
            return st.fixed_dictionaries(first, optional=dict(ChainMap(*others)))
        case ListOf(item):
            return st.lists(values_of(item), max_size=4)
        case OneOf(shapes):
            return st.one_of(*map(values_of, shapes))


SETTINGS = st.one_of(*settings_in(RULE_FILE))
SPOILT = st.tuples(SETTINGS.map(lambda setting: setting[0]), JUNK)


@settings(max_examples=60)
@given(st.sampled_from(GAME_IDS), st.lists(SETTINGS, max_size=4), st.lists(SPOILT, max_size=1) | st.just([]))
@example("klondike", [], [])
def test_any_keys_give_a_game_that_plays_or_faults_in_the_file(parent, sound, spoilt):
    data = {"extends": parent}
    for (*tables, key), value in sound + spoilt:
        table = data
        for name in tables:
            table = table.setdefault(name, {})
        table[key] = value
    try:
        variant = BUNDLED.load_text(tomli_w.dumps(data), "mine")
    except RuleError as error:
        assert sound or spoilt
        assert all(fault.file and " raised " not in fault.message for fault in error.faults)
        return
    position = variant.deal(1)
    for _ in range(10):
        if moves := variant.legal_moves(position):
            position = variant.apply(position, moves[-1])
    assert as_text(BUNDLED.load_text(to_toml(variant.rules), "mine")) == as_text(variant)


@given(
    st.integers(0, len(PLAIN)),
    st.integers(0, 9),
    st.binary(max_size=4) | st.sampled_from(b"\" ' [ ] \n . = #".split(b" ")),
)
@example(0, 0, b"\n")
@example(len(PLAIN.encode()), 0, b"#")
def test_a_damaged_file_gives_a_game_or_a_rule_error(start, length, noise):
    raw = PLAIN.encode()
    damaged = raw[:start] + noise + raw[start + length :]
    rules = data = None
    with suppress(RuleError):
        rules = BUNDLED.load_text(Source.decode(damaged, "mine").text, "mine").rules
    with suppress(ValueError):
        data = tomllib.loads(damaged.decode())
    if data == tomllib.loads(PLAIN):  # the damage changed nothing that TOML sees
        assert rules == EXPECTED
