"""The plugin `standard`: the four rules that every game needs, made from parts as the rule file says."""

from attrs import evolve

from fortyfold import parts
from fortyfold.engine.hookspecs import hookimpl
from fortyfold.engine.rules import Deal, Draw, PileRule, description_of
from fortyfold.i18n import _
from fortyfold.model.piles import Pile
from fortyfold.parts.keys import key_sentence
from fortyfold.rulefile.schema import Rules


def deal(rules: Rules) -> Deal:
    """Return the rule that lays out a deck: first the base cards, then columns, reserves and cells."""
    keys = rules.tableau
    columns = parts.rows(rules, rules.column_groups[0], keys.cards, keys.face_up, keys.send_home)
    return parts.deal(rules, parts.start_foundations(rules), columns, *parts.other_piles(rules))


def move_rule(rules: Rules, pile: Pile) -> PileRule:
    """Return what may leave a pile and arrive on it."""
    keys = rules.group_of(pile).table
    match pile.kind:
        case "tableau":
            fit = parts.fit(rules, keys.build, keys.match, keys.step, keys.wrap, keys.sum)
            lift, gap = (
                parts.lift(rules, keys.move, keys.takes),
                parts.gap(rules, keys.empty, keys.empty_sources),
            )
            return parts.column(rules, pile, fit, lift, gap, sources=keys.sources, holds=keys.holds)
        case "cell":
            cell = parts.pile(
                parts.cell(rules, pile, keys.holds, keys.rank, keys.move),
                parts.sources(rules, pile, keys.sources),
            )
            return cell if keys.sources else evolve(cell, accepts=None, allows=None)
        case "stock":
            return parts.top_card(description_of(stock_rule(rules)))
        case "waste" if rules.sets or rules.builds:
            return parts.top_card(_("Only the top card of the waste may be played."))
        case "waste":
            return parts.top_card(
                _("Only the top card of the waste may be played, and nothing is put there.")
            )
    if keys.move == "none":
        return PileRule(key_sentence(rules, keys, "move"))
    if keys.face_up == "none":
        return parts.top_card(_("The top card of a reserve may be played only once it has turned face up."))
    if rules.sets or rules.builds or rules.pulls:
        return parts.top_card(_("The top card of a reserve may be played."))
    return parts.top_card(_("Only the top card of a reserve may be played, and nothing is put there."))


def foundation_rule(rules: Rules, pile: Pile) -> PileRule:
    """Return what a foundation takes and gives back."""
    keys = rules.group_of(pile).table
    if keys.takes == "sets":
        return parts.heap()
    takes = parts.whole_run(rules, pile) if keys.takes == "complete-run" else parts.ladder(rules, pile)
    return parts.pile(
        takes, parts.sources(rules, pile, keys.sources), parts.take_back(rules, pile, keys.take_back)
    )


def stock_rule(rules: Rules) -> Draw:
    """Return the rule for a draw. It gives None when the player cannot draw."""
    stock = rules.stock
    match stock.to:
        case "waste":
            redeal = parts.turn_over(rules, stock.redeals, stock.shuffle)
            return parts.draw(rules, parts.turn(rules, stock.draw), redeal=redeal)
        case "foundation":
            return parts.draw(rules, parts.turn(rules, stock.draw, stock.to))
        case "tableau" | "reserves":
            return parts.draw(rules, parts.deal_row(rules, stock.to))
    return parts.draw(rules)


@hookimpl
def fortyfold_deal(rules: Rules) -> Deal:
    return deal(rules)


@hookimpl
def fortyfold_move_rule(rules: Rules, pile: Pile) -> PileRule:
    return move_rule(rules, pile)


@hookimpl
def fortyfold_foundation_rule(rules: Rules, pile: Pile) -> PileRule:
    return foundation_rule(rules, pile)


@hookimpl
def fortyfold_stock_rule(rules: Rules) -> Draw:
    return stock_rule(rules)
