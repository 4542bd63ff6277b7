"""Rouge Forty, made from parts: a model with hidden cards, two kinds of foundation and no waste.

Each hook takes its numbers and words from rouge-forty.toml, so a house rule can change any of them. The
comments give the game's own values. The hooks are marked `trylast`, so that any other plugin that a rule
file names comes first.
"""

from collections.abc import Callable, Iterable
from importlib.resources import files
from importlib.resources.abc import Traversable

from fortyfold import Deal, Draw, Pile, PileRule, Rules, Variant, hookimpl, parts, standard
from fortyfold.solver import Strategy
from fortyfold_variants.rouge_forty.strategy import strategy_for


@hookimpl
def fortyfold_rule_files() -> Iterable[Traversable]:
    return [files(__name__) / "rouge-forty.toml"]


@hookimpl(trylast=True)
def fortyfold_deal(rules: Rules) -> Deal:
    keys = rules.tableau
    columns = parts.rows(
        rules,
        rules.column_groups[0],  # ten columns
        cards=keys.cards,  # of four cards,
        face_up=keys.face_up,  # all but the top one face down
        send_home=keys.send_home,
    )
    return parts.deal(rules, parts.start_foundations(rules), columns, *parts.other_piles(rules))


@hookimpl(trylast=True)
def fortyfold_move_rule(rules: Rules, pile: Pile) -> PileRule:
    if pile.kind != "tableau":
        return standard.move_rule(rules, pile)  # a house rule has added cells, reserves or a waste
    keys = rules.group_of(pile).table
    return parts.column(
        rules,
        pile,
        parts.fit(
            rules, keys.build, keys.match, keys.step, keys.wrap, keys.sum
        ),  # build down in alternation,
        parts.lift(rules, keys.move, keys.takes),  # move any run as a whole,
        parts.gap(rules, keys.empty, keys.empty_sources),  # and put only a King in a gap
        sources=keys.sources,
        holds=keys.holds,
    )


@hookimpl(trylast=True)
def fortyfold_foundation_rule(rules: Rules, pile: Pile) -> PileRule:
    """Four foundations take a whole run from King to Ace. The others go up in one colour, card by card."""
    keys = rules.group_of(pile).table
    if keys.takes == "sets":
        return parts.heap()  # a house rule lets cards leave in pairs
    takes = parts.whole_run(rules, pile) if keys.takes == "complete-run" else parts.ladder(rules, pile)
    return parts.pile(
        takes, parts.sources(rules, pile, keys.sources), parts.take_back(rules, pile, keys.take_back)
    )


@hookimpl(trylast=True)
def fortyfold_stock_rule(rules: Rules) -> Draw:
    if rules.stock.to != "tableau":
        return standard.stock_rule(rules)  # a house rule sends the stock's cards elsewhere
    return parts.draw(rules, parts.deal_row(rules, "tableau"))  # a card onto every column, and no redeal


@hookimpl
def fortyfold_strategy() -> Callable[[Variant], Strategy]:
    return strategy_for
