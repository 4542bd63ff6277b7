"""The plugin `pairing`: games in which cards are taken away in pairs, or in chains from a figure.

A pair is an ordinary move of one card onto the other, which `fortyfold_after_move` then sweeps away.
"""

from collections.abc import Sequence
from functools import cache

from fortyfold import (
    Card,
    Cards,
    Described,
    Move,
    Pile,
    PileRule,
    Position,
    Refusal,
    Rules,
    hookimpl,
    standard,
)
from fortyfold.i18n import N_, _
from fortyfold_variants.mechanics.common import AfterMove, Deal, Draw, told, top_card
from fortyfold_variants.mechanics.pairing.options import PairingOptions, layout, read_options
from fortyfold_variants.mechanics.pairing.pairs import KING, PAIRS, has_third, missing_court_rank, showing
from fortyfold_variants.mechanics.pairing.shapes import covering, touching

_SHAPES = {
    "pyramid": N_("The places form a pyramid, in which each card is covered by the two in front of it."),
    "peaks": N_("The places form a row of peaks, in which each card is covered by the two in front of it."),
    "grid": N_("The places form a square."),
}


@hookimpl
def fortyfold_piles(rules: Rules) -> Sequence[Pile]:
    return layout(rules)


@hookimpl
def fortyfold_deal(rules: Rules) -> Deal | None:
    options = read_options(rules)
    if options.shape == "columns":
        return None
    deal = standard.deal(rules)
    covered = [name for name, covers in _covers(rules).items() if covers and options.hide_covered]

    def deal_and_hide(deck: Cards) -> Position:
        position = deal(deck)
        return position.replace({name: [position[name][0].down] for name in covered})

    return Described(told(deal, _(_SHAPES[options.shape])), deal_and_hide)


@hookimpl
def fortyfold_move_rule(rules: Rules, pile: Pile) -> PileRule:
    options, tableau = read_options(rules), _tableau(rules)
    covers = covering(pile, tableau) if pile.kind == "tableau" else ()
    near = touching(pile, tableau) if options.shape == "grid" and pile.kind == "tableau" else None
    all_covers = _covers(rules) if options.pairs == "eleven" else None

    @cache  # listing the legal moves meets many covered cards
    def covered(card: Card) -> Refusal:
        return Refusal(_("{card} is covered.").format(card=card.label))

    def allows(position: Position, move: Move) -> bool | Refusal:
        leaving = (move.source, move.target) if options.with_cover else ()
        for name in covers:
            if position[name] and name not in leaving:
                return bool(cards := position[pile.name]) and covered(cards[-1])
        if near and move.source == pile.name and move.target[0] == "t" and move.target not in near:
            return False
        return not all_covers or has_third(position, move, all_covers)

    if options.pairs == "none":
        return PileRule(_("An uncovered card may go to the foundation."), top_card, None, allows)
    pairs = PAIRS[options.pairs]

    def accepts(cards: Cards, arriving: Cards) -> bool:
        return bool(cards) and cards[-1].face_up and pairs.match(cards[-1], arriving[0])

    return PileRule(" ".join(_sentences(rules, options, pile)), top_card, accepts, allows)


@hookimpl
def fortyfold_foundation_rule(rules: Rules) -> PileRule | None:
    pairs = read_options(rules).pairs
    if pairs == "thirteen":
        text = _("Pairs come here by themselves; a King is played here alone.")
        return PileRule(text, None, lambda cards, arriving: arriving[0].rank == KING)
    return None if pairs == "none" else PileRule(_("Pairs come here by themselves."))


@hookimpl
def fortyfold_stock_rule(rules: Rules) -> Draw | None:
    if rules.stock.to != "tableau" or read_options(rules).shape == "columns":
        return None
    standard.stock_rule(rules)  # refuses keys that make no sense without a waste
    text = _("A draw closes the gaps, row by row, and fills the last places from the stock.")
    return Described(text, _close_gaps)


@hookimpl
def fortyfold_after_move(rules: Rules) -> AfterMove:
    options, covers = read_options(rules), _covers(rules)
    hidden = covers if options.hide_covered else {}
    # Columns and reserves are turned up and refilled in the usual way.
    settle = standard.after_move(rules) if options.shape == "columns" or rules.reserves.piles else None

    def sweep_and_turn(position: Position, move: Move) -> Position:
        givers = [move.source] if move.count else []
        if move.count and move.target != "f1":
            rank = missing_court_rank(*position[move.target][-2:]) if options.pairs == "eleven" else None
            position = position.transfer(move.target, "f1", 2)
            givers.append(move.target)
            if rank and (third := showing(position, rank, covers)):
                position = position.transfer(third, "f1")
                givers.append(third)
        for name in position.names() if settle else ():
            if settle and name in givers:
                position = settle(position, Move(name, "f1"))
        return _turn_uncovered(position, hidden)

    text = told(settle, _("A card turns face up when nothing covers it.") if hidden else "")
    if rules.tableau.cards == 1 and rules.tableau.refill == ("stock",) and not rules.reserves.piles:
        text = _("An emptied place is refilled at once from the stock, while there are cards.")
    return Described(text, sweep_and_turn)


def _sentences(rules: Rules, options: PairingOptions, pile: Pile) -> list[str]:
    if pile.kind == "waste":
        how = _("The top card of the waste pairs like any other.")
    elif pile.kind == "reserve":
        how = _("The top card of a reserve pairs like any other.")
    elif options.shape == "grid":
        how = _("Remove a pair of cards that touch at a side or a corner, by putting one on the other.")
    else:
        how = _("Remove a pair of uncovered cards, by putting one on the other.")
    sentences = [how, _(PAIRS[options.pairs].sentence)]
    if options.with_cover and pile.kind == "tableau":
        sentences.append(_("A card may also pair with the only card that covers it."))
    if rules.jokers:
        sentences.append(_("A joker pairs with any card."))
    return sentences


def _tableau(rules: Rules) -> list[Pile]:
    return [pile for pile in layout(rules) if pile.kind == "tableau"]


def _covers(rules: Rules) -> dict[str, tuple[str, ...]]:
    tableau = _tableau(rules)
    return {pile.name: covering(pile, tableau) for pile in tableau}


def _turn_uncovered(position: Position, covers: dict[str, tuple[str, ...]]) -> Position:
    for name, above in covers.items():
        cards = position[name]
        if cards and not cards[0].face_up and not any(position[each] for each in above):
            position = position.replace({name: [cards[0].up]})
    return position


def _close_gaps(position: Position) -> Position | None:
    names, stock = position.names("tableau"), list(position["stock"])
    piles = [position[name] for name in names if position[name]]
    while len(piles) < len(names):
        piles.append((stock.pop().up,) if stock else ())
    closed = position.replace({"stock": stock, **dict(zip(names, piles, strict=True))})
    return None if closed == position else closed
