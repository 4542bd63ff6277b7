"""Telling whether a game's rules are the standard ones for its rule file."""

from fortyfold.engine.traits import Traits, traits_of
from fortyfold.engine.variant import Variant
from fortyfold.errors import RuleError
from fortyfold.standard.layout import piles
from fortyfold.standard.outcome import after_move, goal
from fortyfold.standard.plugin import foundation_rule, move_rule, stock_rule


def is_plain(variant: Variant) -> bool:
    """Return whether every rule of play is the one that the rule file asks for, and declares its traits.

    The deal and the places of the piles do not count.
    """
    rules, compiled = variant.rules, variant.compiled
    if variant.actions:
        return False
    try:
        if {pile.name for pile in piles(rules)} != {pile.name for pile in variant.piles}:
            return False
        pairs: list[tuple[object, object]] = [
            (compiled.draw, stock_rule(rules)),
            (compiled.after_move, after_move(rules)),
            (compiled.goal, goal(rules)),
        ]
        for pile in variant.piles:
            if pile.kind != "stock":
                real = compiled.pile_rules[pile.name]
                asked = (foundation_rule if pile.kind == "foundation" else move_rule)(rules, pile)
                pairs += [
                    (real.lifts, asked.lifts),
                    (real.accepts, asked.accepts),
                    (real.allows, asked.allows),
                    (real.pulls, asked.pulls),
                ]
    except RuleError:  # the file makes sense only with its plugin
        return False
    return all(_promise_the_same(real, asked) for real, asked in pairs)


def _promise_the_same(real: object, asked: object) -> bool:
    if real is None or asked is None:
        return real is asked
    return type(traits_of(real)) is not Traits and traits_of(real) == traits_of(asked)
