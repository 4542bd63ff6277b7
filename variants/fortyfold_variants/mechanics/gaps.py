"""The shorthand `gaps`: rows of single cards, sorted into suits by moving cards into the gaps between them.

Its rules are keys of the language. Only its score and what guides the solver need Python.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter
from typing import Annotated, Any, Literal

from attrs import evolve, frozen

from fortyfold import (
    DRAW,
    Between,
    Card,
    Cards,
    Example,
    Move,
    Pile,
    PileRule,
    Position,
    RuleError,
    Rules,
    Score,
    Variant,
    Wrapper,
    hookimpl,
    parts,
)
from fortyfold.i18n import N_, _, listed, ngettext
from fortyfold.solver import Strategy, Turn
from fortyfold_variants.mechanics.common import grid, option, whole_game_faults

_ROWS_REMEMBERED = 4000
_FIXED_STARTS = ("moved", "set-out")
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
        self.ranks = rules.rank_order
        self.width = len(self.ranks) + 1
        self.piles = grid(len(rules.suits) * rules.decks * self.width, self.width)
        names = [pile.name for pile in self.piles]
        self.names = [names[start : start + self.width] for start in range(0, len(names), self.width)]

    def places(self, start: int, stop: int | None = None) -> str:
        """Return the selector of this stretch of every row."""
        return " ".join(f"{row[start]}-{row[:stop][-1]}" for row in self.names if row[start:stop])

    def all_settled(self, position: Position) -> int:
        """Return how many cards are in order from the starts of the rows."""
        return sum([parts.sorted_length(map(position.__getitem__, row), self.ranks) for row in self.names])


@hookimpl
def fortyfold_keys(rules: Rules) -> dict[str, Any]:
    options = rules.read("gaps", GapsOptions)
    if faults := whole_game_faults(rules, whole_suits=True):
        raise RuleError(*faults)
    rows = Rows(rules)
    starts, others = rows.places(0, 1), rows.places(1)
    set_out = {"place": starts, "cards": rules.ranks[0]}
    deals: dict[str, list[dict[str, Any]]] = {
        "shuffled": [{"collect": "t"}, {"deal": f"{starts} {others}", "shuffle": True}],
        "moved": [set_out],
        "set-out": [set_out, {"collect": others}, {"deal": rows.places(2)}],
        "after-gaps": [],
    }
    gathered = _("A redeal shuffles all cards that are not yet in order from the start of a row.")
    dealt: dict[str, Any] = {"deal": "t", "up_to": 1, "shuffle": True, "says": _("The gaps fall at random.")}
    if not options.random_gaps:
        dealt |= {
            "where": {"not": {"filled": "left"}},
            "says": _("Each row gets a gap after its cards in order."),
        }
    won = _("each row is one suit, in order from the lowest card at the left")
    cards = [0, *[1] * len(rules.ranks)] * len(rows.names)
    return {
        "tableau": {"piles": len(cards), "across": rows.width, "cards": cards, "build": "none"},
        "stock": {"to": "none", "redeals": options.redeals},
        "deal": deals[options.first_cards],
        "limits": _limits(rules, options, starts, others),
        "redeal": [{"collect": "t", "keep_sorted": True, "says": gathered}, dealt],
        "goal": {"empty": rows.places(-1), "in_order": "t", "says": won},
    }


def _limits(rules: Rules, options: GapsOptions, starts: str, others: str) -> list[dict[str, Any]]:
    if options.any_higher:
        fits = _("A gap within a row takes any higher card of the same suit as its left neighbour.")
    else:
        fits = _("A gap within a row takes the card one higher, in the same suit, than its left neighbour.")
    dead = _("A gap after the highest rank or after another gap takes nothing.")
    follows = {"fits": "left", "build": "higher" if options.any_higher else "up", "match": "same-suit"}
    if options.first_cards in _FIXED_STARTS:
        at_start: dict[str, Any] = {"from": starts, "says": _("The card at the start of a row never moves.")}
    else:
        text = _("A gap at the start of a row takes a card of the lowest rank, such as the {card}.")
        says = text.format(card=Card(rules.rank_order[0], "H").name)
        at_start = {"to": starts, "needs": {"cards": rules.ranks[0]}, "says": says}
    return [at_start, {"to": others, "needs": follows, "says": f"{fits} {dead}"}]


@hookimpl
def fortyfold_piles(rules: Rules) -> Sequence[Pile]:
    rows = Rows(rules)
    return [Pile("stock", (rows.width - 1) / 2, len(rows.names)), *rows.piles]


@hookimpl(wrapper=True)
def fortyfold_move_rule(rules: Rules, pile: Pile) -> Wrapper[PileRule]:
    first, *later = (Card(rank, "H") for rank in rules.rank_order[:3])
    options, rule = rules.read("gaps", GapsOptions), (yield)
    examples = [Example((first,), (card,), options.any_higher or card is later[0]) for card in later]
    if options.first_cards in _FIXED_STARTS and pile.x == 0:  # it cannot even be picked up
        rule = evolve(rule, lifts=None)
    return evolve(rule, description=_("Move one card at a time into a gap."), examples=examples)


@hookimpl
def fortyfold_score(rules: Rules) -> Score:
    rows = Rows(rules)
    text = _("You score a point for each card that is in order from the start of its row.")
    return Score(text, lambda positions, moves: rows.all_settled(positions[-1]))


@hookimpl
def fortyfold_help(rules: Rules) -> dict[str, str]:
    count = len(rules.deck)
    cards = ngettext("The game uses {count} card.", "The game uses {count} cards.", count).format(count=count)
    labels = (Card(rank, "H").rank_label for rank in rules.rank_order)
    ranks = _("The ranks are {ranks}, from low to high.").format(ranks=listed(labels))
    return {"deal": " ".join([cards, ranks, _(_DEALS[rules.read("gaps", GapsOptions).first_cards])])}


@hookimpl
def fortyfold_strategy() -> Callable[[Variant], object]:
    return FillTheGaps


class FillTheGaps(Strategy):
    """Looks only at the cards that the gaps wait for, and redeals when none is left."""

    def __init__(self, variant: Variant) -> None:
        super().__init__(variant)
        rules = variant.rules
        self._rows, self._row_cost = Rows(rules), lru_cache(_ROWS_REMEMBERED)(self._disorder)
        any_higher = rules.read("gaps", GapsOptions).any_higher
        self._next = parts.fit(rules, "up", "same-suit").followers
        self._fitting = parts.fit(rules, "higher", "same-suit").followers if any_higher else self._next
        self._lowest = frozenset(card for card in rules.deck if card.rank == rules.rank_order[0])
        self._starts = {row[0] for row in self._rows.names}
        self._left_of = {name: left for row in self._rows.names for left, name in pairwise(row)}
        names = [pile.name for pile in variant.piles]
        self._cards_of = [itemgetter(*map(names.index, row)) for row in self._rows.names]

    def pile_cost(self, pile: Pile, cards: Cards) -> float:
        return 0.0

    def table_cost(self, position: Position) -> float:
        return sum([self._row_cost(row(position.piles)) for row in self._cards_of])

    def turns(self, position: Position) -> Iterable[Turn]:
        moves = [
            Move(source, gap)
            for gap in [name for name, cards in position.items() if not cards]
            if (wanted := self._wanted(position, gap))
            for source, cards in position.items()
            if cards and cards[0] in wanted
        ]
        moves = [move for move in moves if not self.variant.refusal(position, move)]
        turns: list[Turn] = [((move,), self.after(position, move)) for move in moves]
        if all(move.source in self._starts for move in moves) and not self.variant.refusal(position, DRAW):
            turns.append(((DRAW,), self.after(position, DRAW)))
        return turns

    def _wanted(self, position: Position, gap: str) -> Container[Card]:
        if gap in self._starts:
            return self._lowest
        left = position[self._left_of[gap]] if gap in self._left_of else ()
        return self._fitting[left[0]] if left else ()

    def _disorder(self, row: tuple[Cards, ...]) -> float:
        """Estimate the work left. Only settled cards survive a redeal, and a gap after a King is wasted."""
        cost = -8.0 * parts.sorted_length(row, self._rows.ranks)
        for left, cards in pairwise(row):
            if cards:
                cost -= bool(left) and cards[0] in self._next[left[0]]
            elif not left or not self._next[left[0]]:
                cost += 3
        return cost
