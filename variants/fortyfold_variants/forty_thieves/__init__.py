"""Forty Thieves, made from parts: a model for a plugin of your own.

Each hook takes its numbers and words from forty-thieves.toml, so a house rule can change any of them. The
comments give the game's own values. The hooks are marked `trylast`, so that any other plugin that a rule
file names comes first.
"""

from collections.abc import Callable, Iterable
from importlib.resources import files
from importlib.resources.abc import Traversable

from fortyfold import Deal, Draw, Pile, PileRule, Rules, Variant, hookimpl, parts, standard
from fortyfold.solver import Strategy
from fortyfold_variants.forty_thieves.strategy import strategy_for


@hookimpl
def fortyfold_rule_files() -> Iterable[Traversable]:
    return [files(__name__) / "forty-thieves.toml"]


@hookimpl(trylast=True)
def fortyfold_deal(rules: Rules) -> Deal:
    """The forty thieves are four rows of ten cards, all face up. The other cards are the stock."""
    columns, keys = rules.column_groups[0], rules.tableau
    thieves = parts.rows(rules, columns, keys.cards, keys.face_up, keys.send_home)
    return parts.deal(rules, parts.start_foundations(rules), thieves, *parts.other_piles(rules))


@hookimpl(trylast=True)
def fortyfold_move_rule(rules: Rules, pile: Pile) -> PileRule:
    if pile.kind != "tableau":
        return standard.move_rule(rules, pile)  # the waste gives its top card
    keys = rules.group_of(pile).table
    return parts.column(
        rules,
        pile,
        parts.fit(rules, keys.build, keys.match, keys.step, keys.wrap, keys.sum),  # build down in suit,
        parts.lift(rules, keys.move, keys.takes),  # one card at a time,
        parts.gap(rules, keys.empty, keys.empty_sources),  # and put any card in a gap
        sources=keys.sources,
        holds=keys.holds,
    )


@hookimpl(trylast=True)
def fortyfold_foundation_rule(rules: Rules, pile: Pile) -> PileRule:
    keys = rules.group_of(pile).table
    if keys.takes != "card":
        return standard.foundation_rule(rules, pile)  # a house rule has added another kind
    return parts.pile(
        parts.ladder(rules, pile),  # up in suit from the Ace,
        parts.sources(rules, pile, keys.sources),  # from the columns or the waste,
        parts.take_back(rules, pile, keys.take_back),  # and there a card stays
    )


@hookimpl(trylast=True)
def fortyfold_stock_rule(rules: Rules) -> Draw:
    stock = rules.stock
    if stock.to != "waste":
        return standard.stock_rule(rules)  # a house rule has done away with the waste
    return parts.draw(
        rules,
        parts.turn(rules, stock.draw),  # turn one card to the waste,
        redeal=parts.turn_over(rules, stock.redeals, stock.shuffle),  # in a single pass
    )


@hookimpl
def fortyfold_strategy() -> Callable[[Variant], Strategy]:
    return strategy_for
