"""What a pile of cards can give and take, as bit masks: one `&` then tells whether a move is worth a look.

A mask has a bit for each card in each of a few lanes. The lane is the kind of place that the card goes to,
so that a pile can offer a card to some kinds of place only.
"""

from collections.abc import Iterable

from attrs import define, frozen

from fortyfold.engine.movegen import liftable
from fortyfold.engine.traits import TakesCards, TakesSets
from fortyfold.engine.variant import Variant
from fortyfold.model.cards import ALL_CARDS, Cards
from fortyfold.model.piles import Pile
from fortyfold.solver.facts.assumptions import trait_of
from fortyfold.solver.facts.guesses import Guesses
from fortyfold.solver.memory import Memo

_FACES = [card for card in ALL_CARDS if card.face_up]
BITS = {card: 1 << _FACES.index(card.up) for card in ALL_CARDS}

# Multiply a card's bit by a lane, or by several joined with `|`.
BUILD, HOME, GAP, CELL = (1 << len(_FACES) * lane for lane in range(4))
ANYWHERE = BUILD | HOME | GAP | CELL
WHOLE_RUN = 1 << len(_FACES) * 4  # a single bit, for a group as long as a suit

_BASE_FILTERS = {
    rank: ~(sum(BITS[card] for card in _FACES if card.rank != rank) * HOME)
    for rank in {card.rank for card in _FACES}
}


@define
class Offer:
    """Cards that may leave a pile together."""

    mask: int  # where they are offered
    group: Cards
    rest: Cards  # what stays behind, with its top card turned up if that is sure to happen
    if_splitting: int  # more places, but only if the card beneath them then goes home


@define
class PileMoves:
    """All that one pile of cards can give and take."""

    takes: int
    gives: int  # the masks of all offers, joined
    offers: list[Offer]


@frozen(kw_only=True)
class Policy:
    """Which legal moves are offered."""

    turns_up: bool  # an uncovered card is known to turn face up
    shortlist: bool = False  # leave out cards taken back, cell to cell, and whole columns into gaps
    splitting: int = 0  # the lanes in which part of a run moves only to let the card beneath it go home
    single_cards: bool = False  # groups are mere shorthand for single moves
    supermoves: bool = False  # offer runs although cards move singly


class PileMovesTable(Memo[Cards, PileMoves]):
    """The `PileMoves` of any cards that lie on piles with one rule. A column is judged by its top card."""

    def __init__(self, variant: Variant, pile: Pile, guesses: Guesses, policy: Policy) -> None:
        super().__init__(self._pile_moves)
        self._name, self._kind, self._rule = pile.name, pile.kind, variant.pile_rule(pile.name)
        self._guesses, self._policy = guesses, policy
        self._run_length = len(variant.rules.rank_order)
        self._turns_up = policy.turns_up and pile.kind in ("tableau", "reserve")
        self._place_may_matter = guesses.place_may_matter(pile)
        self._lanes = HOME if policy.shortlist and guesses.goes_only_home(pile) else ANYWHERE
        self._takes_by_top = trait_of(self._rule.accepts, TakesCards)
        self._only_top_counts = pile.kind == "tableau" or bool(trait_of(self._rule.accepts, TakesSets))
        self._taken = Memo(self._cards_taken)

    def _pile_moves(self, cards: Cards) -> PileMoves:
        offers = [] if self._kind == "foundation" and self._policy.shortlist else self._offers(cards)
        gives = 0
        for offer in offers:
            gives |= offer.mask | offer.if_splitting
        return PileMoves(self._takes(cards), gives, offers)

    def _takes(self, cards: Cards) -> int:
        if not self._rule.accepts:
            return 0
        if self._takes_by_top and cards:  # any pile of this height with this top card will do
            taken = self._taken[cards[-1:] * (1 if self._takes_by_top.endless else len(cards))]
        else:
            taken = self._taken[cards[-1:] if self._only_top_counts else cards]
        if self._kind == "foundation":
            return taken * HOME if taken or cards else WHOLE_RUN
        return taken * (BUILD if cards else CELL if self._kind == "cell" else GAP)

    def _cards_taken(self, cards: Cards) -> int:
        return sum([BITS[card] for card in self._guesses.taken_by(self._rule, cards)])

    def _offers(self, cards: Cards) -> list[Offer]:
        policy, counts = self._policy, liftable(self._rule, cards)
        if policy.supermoves and self._kind == "tableau" and counts == [1]:
            while self._continues_a_run(cards, counts[-1]):
                counts.append(counts[-1] + 1)
        offers = []
        for count in counts[:1] if policy.single_cards else counts:
            lanes = self._lanes if count == 1 else self._lanes & (BUILD | GAP)
            if policy.shortlist and self._kind == "cell":
                lanes &= ~CELL
            if (
                policy.shortlist
                and self._kind == "tableau"
                and count == len(cards)
                and not self._place_may_matter
            ):
                lanes &= ~GAP
            splits = policy.splitting and count + 1 in counts and self._is_joined(cards, count)
            splitting = policy.splitting if splits else 0
            bit, rest = BITS[cards[-count]], cards[:-count]
            if self._turns_up and rest and not rest[-1].face_up:
                rest = (*rest[:-1], rest[-1].up)
            mask = bit * (lanes & ~splitting) | (WHOLE_RUN if count == self._run_length > 1 else 0)
            offers.append(Offer(mask, cards[-count:], rest, bit * (splitting & self._lanes)))
        return offers

    def _is_joined(self, cards: Cards, depth: int) -> bool:
        """Return whether the card at this depth lies where it may stay, and not just where it fits."""
        if not self._continues_a_run(cards, depth):
            return False
        return not self._guesses.sorts_runs or self._guesses.joins(
            self._name, cards[-depth - 1], cards[-depth]
        )

    def _continues_a_run(self, cards: Cards, depth: int) -> bool:
        """Return whether the card at this depth fits the one beneath it."""
        return depth < len(cards) and bool(self._taken[cards[-depth - 1 : -depth]] & BITS[cards[-depth]])


def base_filter(foundations: Iterable[Cards]) -> int:
    """Return the mask to which empty piles are held, where all foundations start with the same rank."""
    base = next(filter(None, foundations), None)
    return _BASE_FILTERS[base[0].rank] if base else -1


def pile_moves_of(variant: Variant, guesses: Guesses, policy: Policy) -> list[PileMovesTable]:
    """Return a table for each pile. Piles with the same rule share one."""
    shared: dict[object, PileMovesTable] = {}
    tables = []
    for pile in variant.piles:
        rule = variant.pile_rule(pile.name)
        if (key := (pile.kind, id(rule.lifts), id(rule.accepts), id(rule.allows))) not in shared:
            shared[key] = PileMovesTable(variant, pile, guesses, policy)
        tables.append(shared[key])
    return tables
