"""The plugin `gaps`: rows of single cards, sorted into suits by moving cards into the gaps between them."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Annotated, Literal

from attrs import frozen

from fortyfold import (
    Between,
    Card,
    Cards,
    Condition,
    Deal,
    Described,
    Draw,
    Example,
    Move,
    Pile,
    PileRule,
    Position,
    RuleError,
    Rules,
    Score,
    Status,
    Variant,
    hookimpl,
    seed_from,
    shuffle,
    standard,
)
from fortyfold.i18n import N_, _, listed, ngettext
from fortyfold_variants.mechanics.common import (
    grid,
    judged_by,
    option,
    redeals_sentence,
    top_card,
    whole_game_faults,
)

_DEALS = {
    "shuffled": N_("The cards are dealt face up in rows, with as many gaps as there are rows."),
    "moved": N_(
        "The cards are dealt face up in rows. The lowest then move to the start of the rows, leaving gaps."
    ),
    "set-out": N_("Each row is dealt one of the lowest cards, a gap, and then the other cards, all face up."),
    "after-gaps": N_("The cards are dealt face up in rows, with a gap at the start of each."),
}


@frozen
class GapsOptions:
    first_cards: Literal["shuffled", "moved", "set-out", "after-gaps"] = option(
        "shuffled",
        N_("First cards"),
        N_("Whether the lowest cards lie anywhere, or start the rows for good: moved there, or set out."),
        {
            "shuffled": N_("Shuffled"),
            "moved": N_("Moved to the start"),
            "set-out": N_("Set out first"),
            "after-gaps": N_("Shuffled, with the gaps at the start"),
        },
    )
    redeals: Annotated[int, Between(0, 99)] = option(
        2, N_("Redeals"), N_("How often the cards that are out of order may be shuffled.")
    )
    random_gaps: bool = option(
        False,
        N_("Random gaps"),
        N_("Whether a redeal leaves its gaps anywhere, and not after the settled cards."),
    )
    any_higher: bool = option(
        False, N_("Any higher card"), N_("Whether a gap takes any higher card of its left neighbour's suit.")
    )


class Rows:
    """The rows of one game: one for each suit of each deck, and one place longer than a suit."""

    def __init__(self, rules: Rules) -> None:
        self.options = rules.read("gaps", GapsOptions)
        self.ranks = rules.rank_order
        self.width = len(self.ranks) + 1
        self.piles = grid(len(rules.suits) * rules.decks * self.width, self.width)
        names = [pile.name for pile in self.piles]
        self.names = [names[start : start + self.width] for start in range(0, len(names), self.width)]
        self._next_rank = dict(pairwise(self.ranks))
        self.starts_are_fixed = self.options.first_cards in ("moved", "set-out")

    def follows(self, left: Cards, card: Card) -> bool:
        """Return whether a card belongs to the right of a place that holds `left`."""
        return bool(left) and card.suit == left[0].suit and card.rank == self._next_rank.get(left[0].rank)

    def fits(self, left: Cards, card: Card) -> bool:
        """Return whether a card may move to the right of a place that holds `left`."""
        if self.options.any_higher and left and card.suit == left[0].suit:
            return self.ranks.index(card.rank) > self.ranks.index(left[0].rank)
        return self.follows(left, card)

    def settled(self, position: Position, row: list[str]) -> int:
        """Return how many cards of a row are in order from its start."""
        left: Cards = ()
        for count, name in enumerate(row):
            cards = position[name]
            if not (cards and (self.follows(left, cards[0]) if left else cards[0].rank == self.ranks[0])):
                return count
            left = cards
        return len(row)

    def all_settled(self, position: Position) -> int:
        """Return how many cards are in order in all rows."""
        return sum(self.settled(position, row) for row in self.names)


@hookimpl
def fortyfold_piles(rules: Rules) -> Sequence[Pile]:
    if faults := whole_game_faults(rules, whole_suits=True):
        raise RuleError(*faults)
    rows = Rows(rules)
    return [Pile("stock", (rows.width - 1) / 2, len(rows.names)), *rows.piles]


@hookimpl
def fortyfold_deal(rules: Rules) -> Deal:
    rows = Rows(rules)
    starts = [row[0] for row in rows.names]
    others = [name for row in rows.names for name in row[1:]]

    def deal(deck: Cards) -> Position:
        lowest = [card for card in deck if card.rank == rows.ranks[0]]
        if rows.options.first_cards == "shuffled":
            dealt = list(zip(shuffle(starts + others, seed_from(deck)), deck, strict=False))
        elif rows.options.first_cards == "after-gaps":
            dealt = list(zip(others, deck, strict=True))
        elif rows.options.first_cards == "moved":
            dealt = [(name, card) for name, card in zip(others, deck, strict=True) if card not in lowest]
        else:
            names = [name for row in rows.names for name in row[2:]]
            dealt = list(zip(names, (card for card in deck if card not in lowest), strict=True))
        if rows.starts_are_fixed:
            dealt += zip(starts, lowest, strict=True)
        return Position({name: [card] for name, card in dealt}, seed=seed_from(deck))

    return deal


@hookimpl
def fortyfold_move_rule(rules: Rules, pile: Pile) -> PileRule:
    rows = Rows(rules)
    number, lowest = int(pile.name[1:]), rows.ranks[0]
    first, *later = (Card(rank, "H") for rank in rows.ranks)
    if rows.starts_are_fixed:
        start = _("The card at the start of a row never moves.")
    else:
        start = _("A gap at the start of a row takes a card of the lowest rank, such as the {card}.").format(
            card=first.name
        )
    if rows.options.any_higher:
        text = _("Any other gap takes any higher card of the same suit as its left neighbour.")
    else:
        text = _("Any other gap takes the card one higher, in the same suit, than its left neighbour.")
    description = " ".join(
        [start, text, _("A gap after the highest rank or after another gap takes nothing.")]
    )
    examples = [Example((first,), (card,), rows.fits((first,), card)) for card in later[:2]]

    def allows(position: Position, move: Move) -> bool:
        return move.target != pile.name or rows.fits(position[f"t{number - 1}"], position[move.source][-1])

    if (number - 1) % rows.width:
        return PileRule(description, top_card, lambda cards, new: not cards and new[0].rank != lowest, allows)
    lifts = None if rows.starts_are_fixed else top_card
    return PileRule(
        description, lifts, lambda cards, new: not cards and new[0].rank == lowest, examples=examples
    )


@hookimpl
def fortyfold_stock_rule(rules: Rules) -> Draw:
    rows = Rows(rules)
    options = rows.options

    def redeal(position: Position) -> Position | None:
        if position.redeals_used >= options.redeals:
            return None
        ends = [row[rows.settled(position, row) :] for row in rows.names]
        loose = [name for end in ends for name in end]
        cards = [card for name in loose for card in position[name]]
        seed = position.seed + position.redeals_used
        names = (
            shuffle(loose, seed)
            if options.random_gaps
            else shuffle((name for end in ends for name in end[1:]), seed)
        )
        dealt = {name: [card] for name, card in zip(names, cards, strict=False)}
        return position.replace(
            {name: dealt.get(name, []) for name in loose}, redeals_used=position.redeals_used + 1
        )

    sentences = [
        _("Draw from the empty stock to redeal, while a redeal is left."),
        _("A redeal shuffles all cards that are not yet in order from the start of a row."),
        _("The gaps fall at random.")
        if options.random_gaps
        else _("Each row gets a gap after its cards in order."),
        redeals_sentence(options.redeals),
    ]
    return Described(" ".join(sentences), redeal)


@hookimpl
def fortyfold_goal(rules: Rules) -> Condition:
    rows, total = Rows(rules), len(rules.deck)
    text = _("Sort each row into one suit, in order from the lowest card at the left.")
    return Described(text, lambda position: rows.all_settled(position) == total)


@hookimpl
def fortyfold_score(rules: Rules) -> Score:
    rows = Rows(rules)
    text = _("You score a point for each card that is in order from the start of its row.")
    return Score(text, lambda positions, moves: rows.all_settled(positions[-1]))


@hookimpl
def fortyfold_status(rules: Rules) -> Status:
    return standard.redeal_status(rules.read("gaps", GapsOptions).redeals)


@hookimpl
def fortyfold_help(rules: Rules) -> dict[str, str]:
    count = len(rules.deck)
    cards = ngettext("The game uses {count} card.", "The game uses {count} cards.", count).format(count=count)
    labels = (Card(rank, "H").rank_label for rank in rules.rank_order)
    ranks = _("The ranks are {ranks}, from low to high.").format(ranks=listed(labels))
    return {"deal": " ".join([cards, ranks, _(_DEALS[rules.read("gaps", GapsOptions).first_cards])])}


@hookimpl
def fortyfold_strategy(rules: Rules) -> Callable[[Variant], object]:
    rows = Rows(rules)

    return judged_by(lambda variant, position: _disorder(rows, position))


def _disorder(rows: Rows, position: Position) -> float:
    """Estimate the work left. Only settled cards survive a redeal, and a gap after a King is wasted."""
    cost = -8.0 * rows.all_settled(position)
    for row in rows.names:
        for left_name, name in pairwise(row):
            left, cards = position[left_name], position[name]
            if cards:
                cost -= rows.follows(left, cards[0])
            elif not left or left[0].rank == rows.ranks[-1]:
                cost += 3
    return cost
