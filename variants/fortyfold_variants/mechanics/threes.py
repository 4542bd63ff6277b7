"""The plugin `threes`: three rows are built in place, up in suit by threes, from Twos, Threes and Fours."""

from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from fortyfold import (
    AfterMove,
    Cards,
    Condition,
    Deal,
    Described,
    Draw,
    Example,
    Fault,
    Move,
    Pile,
    PileRule,
    Position,
    RuleError,
    Rules,
    Score,
    Variant,
    hookimpl,
)
from fortyfold.i18n import N_, _
from fortyfold_variants.mechanics.common import grid, judged_by, option, top_card, whole_game_faults

_ACE = 1
_STEP = 3
_FIRST_RANKS = (2, 3, 4)  # of the three rows of the gallery


@frozen
class ThreesOptions:
    refill: bool = option(
        True,
        N_("Refills"),
        N_("Whether an empty pile of the bottom row is filled: from the stock, and then by you."),
    )
    swap: bool = option(
        False, N_("Swapping"), N_("Whether two single cards may change places if each then starts its pile.")
    )


class Gallery:
    """The piles of one game: three rows to build in, and a bottom row that the stock deals to."""

    def __init__(self, rules: Rules) -> None:
        self.options = rules.read("threes", ThreesOptions)
        self.width = len(rules.suits) * rules.decks
        self.piles = grid(4 * self.width, self.width)
        self.first_rank = {pile.name: _FIRST_RANKS[int(pile.y)] for pile in self.piles[: -self.width]}
        self.bottom_row = [pile.name for pile in self.piles[-self.width :]]

    def in_place(self, position: Position) -> int:
        """Return how many cards are discarded, or lie in a pile that was started correctly."""
        piles = ((position[name], rank) for name, rank in self.first_rank.items())
        return len(position["f1"]) + sum(
            len(cards) for cards, rank in piles if cards and cards[0].rank == rank
        )


@hookimpl
def fortyfold_piles(rules: Rules) -> Sequence[Pile]:
    faults = whole_game_faults(rules, whole_suits=True)
    if rules.ranks != Rules().ranks:
        faults.append(Fault("ranks", _("this game needs all thirteen ranks, in their usual order.")))
    if faults:
        raise RuleError(*faults)
    gallery = Gallery(rules)
    piles = [
        evolve(pile, fan="down", mark="") if pile.name in gallery.bottom_row else pile
        for pile in gallery.piles
    ]
    return [Pile("stock", gallery.width + 0.5, 3), *piles, Pile("f1", gallery.width + 0.5, 0)]


@hookimpl
def fortyfold_deal(rules: Rules) -> Deal:
    names = [pile.name for pile in Gallery(rules).piles]

    def deal(deck: Cards) -> Position:
        piles = {name: [card] for name, card in zip(names, deck, strict=False)}
        return Position({**piles, "stock": [card.down for card in reversed(deck[len(names) :])]})

    return Described(_("They form four rows. The upper three are the gallery."), deal)


@hookimpl
def fortyfold_move_rule(rules: Rules, pile: Pile) -> PileRule:
    gallery = Gallery(rules)
    if pile.name not in gallery.first_rank:
        return _bottom_rule(gallery.options)
    first, swap = gallery.first_rank[pile.name], gallery.options.swap

    def accepts(cards: Cards, new: Cards) -> bool:
        if cards and cards[0].rank == first:
            return new[0].suit == cards[-1].suit and new[0].rank == cards[-1].rank + _STEP
        return new[0].rank == first and (not cards or (swap and cards[0].rank in _FIRST_RANKS))

    def allows(position: Position, move: Move) -> bool:
        cards = position[pile.name]
        is_swap = move.target == pile.name and cards and cards[0].rank != first
        return not is_swap or (
            len(position[move.source]) == 1 and gallery.first_rank.get(move.source) == cards[0].rank
        )

    text = _(
        "In the gallery, a column in the top row starts with a 2, in the second row with a 3, and in the "
        "third with a 4. A column that starts so builds up in suit by threes. Any top card may move."
    )
    if swap:
        text = " ".join(
            [text, _("Two single cards change places if each then starts its column: put one on the other.")]
        )
    examples = [
        Example("2S", "5S"),
        Example("2S", "5H", allowed=False),
        Example("3H", "6H"),
        Example("4C", "7C"),
    ]
    return PileRule(text, top_card, accepts, allows if swap else None, examples=examples)


def _bottom_rule(options: ThreesOptions) -> PileRule:
    if not options.refill:
        return PileRule(
            _("In the bottom row nothing is built, and only the stock fills an empty column."), top_card
        )
    text = _(
        "In the bottom row nothing is built. The stock refills an empty column; after that, any card may "
        "go there."
    )
    return PileRule(text, top_card, lambda cards, new: not cards, examples=())


@hookimpl
def fortyfold_foundation_rule() -> PileRule:
    return PileRule(_("Aces are discarded here."), None, lambda cards, new: new[0].rank == _ACE, examples=())


@hookimpl
def fortyfold_stock_rule(rules: Rules) -> Draw:
    bottom_row = Gallery(rules).bottom_row

    def draw(position: Position) -> Position | None:
        if not (stock := position["stock"]):
            return None
        dealt = {
            name: (*position[name], card.up) for name, card in zip(bottom_row, reversed(stock), strict=False)
        }
        return position.replace({"stock": stock[: -len(bottom_row)], **dealt})

    return Described(
        _("The stock deals one card onto each column of the bottom row. There is no redeal."), draw
    )


@hookimpl
def fortyfold_after_move(rules: Rules) -> AfterMove:
    gallery = Gallery(rules)

    def swap_or_refill(position: Position, move: Move) -> Position:
        cards, stock = position[move.target], position["stock"]
        if move.target in gallery.first_rank and cards[0].rank != gallery.first_rank[move.target]:
            return position.replace({move.source: cards[:1], move.target: cards[1:]})
        if (
            gallery.options.refill
            and stock
            and move.source in gallery.bottom_row
            and not position[move.source]
        ):
            return position.replace({move.source: [stock[-1].up], "stock": stock[:-1]})
        return position

    return Described("", swap_or_refill)


@hookimpl
def fortyfold_goal(rules: Rules) -> Condition:
    gallery, total = Gallery(rules), len(rules.deck)
    text = _(
        "Build the gallery until it shows a row of Jacks, a row of Queens and a row of Kings. Discard the "
        "Aces."
    )
    return Described(text, lambda position: gallery.in_place(position) == total)


@hookimpl
def fortyfold_score(rules: Rules) -> Score:
    gallery = Gallery(rules)
    text = _(
        "You score a point for each card that is in its place in the gallery, and for each discarded Ace."
    )
    return Score(text, lambda positions, moves: gallery.in_place(positions[-1]))


@hookimpl
def fortyfold_strategy(rules: Rules) -> Callable[[Variant], object]:
    gallery = Gallery(rules)

    def work_left(variant: Variant, position: Position) -> float:
        blocked = sum(
            1
            for name, rank in gallery.first_rank.items()
            if position[name] and position[name][0].rank != rank
        )
        buried = sum(len(position[name][:-1]) for name in gallery.bottom_row)
        return 3.0 * blocked + buried - 4.0 * gallery.in_place(position)

    return judged_by(work_left)
