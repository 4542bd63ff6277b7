"""Moves that cannot cost the win, and positions that are plainly lost, as far as the traits prove it.

A card is safe to send home when nothing could ever need it in play: every copy of every card that might
come to lie on it is home, and so is every copy of the card before it, so that it takes no twin's place.
"""

from collections import Counter
from collections.abc import Callable

from fortyfold.engine.traits import Builds, HoldsOne, HoldsSome, Lifts, TakesCards, Veto, traits_of
from fortyfold.engine.variant import Variant
from fortyfold.i18n import _
from fortyfold.model.cards import Card, Cards
from fortyfold.model.moves import Move
from fortyfold.model.piles import Kind, Pile
from fortyfold.model.position import Position
from fortyfold.solver.facts.assumptions import Assumptions, trait_of
from fortyfold.solver.memory import Memo


class SafeMoves:
    """Finds safe moves. In a game for which none can be proved, `sources` is empty."""

    def __init__(self, variant: Variant, assumptions: Assumptions) -> None:
        self._variant = variant
        self._copies = Counter(variant.rules.deck)
        self._foundations = {
            place: pile.name for place, pile in enumerate(variant.piles) if pile.kind == "foundation"
        }
        self._wanted = Memo(self._safe_cards)
        self.sources: list[int] = []  # the places in `position.piles` whose top card may be sent home
        self.awaited: list[int] = []  # while any of these piles holds a card, no move is safe
        self._needs: dict[Card, set[Card]] = {}
        if order := self._provable_order(assumptions):
            self._needs = self._cards_needed_home(order)
            piles, awaited = list(enumerate(variant.piles)), self._awaited_kinds(assumptions)
            self.sources = [place for place, pile in piles if self._is_source(pile, assumptions)]
            self.awaited = [place for place, pile in piles if pile.kind in awaited]

    def __call__(self, position: Position) -> Move | None:
        """Return a safe move, if there is one."""
        piles = position.piles
        if not self.sources or any(piles[place] for place in self.awaited):
            return None
        wanted = self.safe_cards(tuple([piles[place] for place in self._foundations]))
        for place in self.sources:
            if (cards := piles[place]) and cards[-1] in wanted:
                return Move(position.names()[place], wanted[cards[-1]])
        return None

    def safe_cards(self, foundations: tuple[Cards, ...]) -> dict[Card, str]:
        """Return the cards that are safe to send to these foundations, each with the one that takes it."""
        return self._wanted[foundations]

    def _safe_cards(self, foundations: tuple[Cards, ...]) -> dict[Card, str]:
        counts = Counter([card for pile in foundations for card in pile])
        all_home = {card for card, count in counts.items() if count == self._copies[card]}
        wanted: dict[Card, str] = {}
        for card, needs in self._needs.items():
            if card not in all_home and needs <= all_home:
                for name, pile in zip(self._foundations.values(), foundations, strict=True):
                    if self._accepts(name, pile, card):
                        wanted.setdefault(card, name)
        return wanted

    def _provable_order(self, assumptions: Assumptions) -> tuple[int, ...]:
        """Return the order in which the ranks go home, or none if the proof does not fit this game."""
        draws, goal, variant = assumptions.draws, assumptions.goal, self._variant
        if not (assumptions.table_is_known and draws and goal):
            return ()
        if (
            goal.needs != "foundations"
            or draws.to == "foundation"
            or not all(map(self._is_known, variant.piles))
        ):
            return ()
        takers = [
            trait_of(variant.pile_rule(name).accepts, TakesCards) for name in self._foundations.values()
        ]
        orders = {taker.order if taker and taker.in_suit else () for taker in takers}
        order = orders.pop() if len(orders) == 1 else ()
        is_whole = set(order) == {card.rank for card in self._copies}
        return order if is_whole and self._each_base_has_its_place(order[0]) else ()

    def _is_known(self, pile: Pile) -> bool:
        """Return whether a pile takes cards only as a column, a cell or a foundation is known to."""
        rule = self._variant.pile_rule(pile.name)
        veto = trait_of(rule.allows, Veto)
        if veto and veto.singles_out:
            return False
        if pile.kind == "foundation" or not rule.accepts:
            return True
        usual = (Builds,) if pile.kind == "tableau" else (HoldsOne, HoldsSome)
        return bool(trait_of(rule.lifts, Lifts)) and isinstance(traits_of(rule.accepts), usual)

    def _each_base_has_its_place(self, rank: int) -> bool:
        """Return whether the choice of an empty foundation can never matter, and none is spare."""
        bases = [card for card in self._copies.elements() if card.rank == rank]
        piles = Counter(
            frozenset(card for card in bases if self._accepts(name, (), card))
            for name in self._foundations.values()
        )
        is_partition = sum(map(len, piles)) == len(set(bases)) == len(frozenset().union(*piles))
        return is_partition and all(sum(map(cards.__contains__, bases)) == n for cards, n in piles.items())

    def _is_source(self, pile: Pile, assumptions: Assumptions) -> bool:
        lifts, draws = trait_of(self._variant.pile_rule(pile.name).lifts, Lifts), assumptions.draws
        if pile.kind in ("foundation", "stock") or not lifts or lifts.groups == "whole":
            return False
        # Taking a card from the waste changes what later passes turn up, unless they show every card.
        return not (pile.kind == "waste" and draws and draws.redeals and (draws.count > 1 or draws.shuffles))

    def _awaited_kinds(self, assumptions: Assumptions) -> set[Kind]:
        """Return the piles whose cards may yet need any card: to fill a column, or to be carried off."""
        awaited: set[Kind] = set(assumptions.turns_up.refills_from if assumptions.turns_up else ())
        needs_full_columns = assumptions.draws and assumptions.draws.needs_full_columns
        if needs_full_columns or (assumptions.deals_rows and self._lifts_heaps()):
            awaited.add("stock")
        return awaited | {"stock", "waste"} if awaited & {"stock", "waste"} else awaited

    def _lifts_heaps(self) -> bool:
        """Return whether a card may have to leave with others on it that are not in sequence."""
        rules = [
            self._variant.pile_rule(pile.name) for pile in self._variant.piles if pile.kind != "foundation"
        ]
        kinds = [trait_of(rule.lifts, Lifts) for rule in rules if rule.lifts]
        return not all(lifts and lifts.groups in ("one", "run") for lifts in kinds)

    def _cards_needed_home(self, order: tuple[int, ...]) -> dict[Card, set[Card]]:
        """Return, for each card, those that must be home before it is safe."""
        variant, faces = self._variant, self._copies
        rules = {variant.pile_rule(pile.name): pile.name for pile in variant.piles if pile.kind == "tableau"}
        builds = [trait_of(rule.accepts, Builds) for rule in rules]
        # A base card can always go home instead of onto a column, unless it may carry others there.
        builds_down = all(each.only_down for each in builds if each) and order == variant.rules.rank_order
        base_may_ride = self._lifts_heaps() or not builds_down
        needs = {}
        for card in faces:
            riders = {
                other for other in faces for name in rules.values() if self._accepts(name, (card,), other)
            }
            needs[card] = {other for other in riders if base_may_ride or other.rank != order[0]}
            needs[card] |= {Card(rank, card.suit) for rank in order[: order.index(card.rank)]}
        # Cards may return from a foundation to carry others in turn, so needs are passed on.
        for between in faces:
            for wants in needs.values():
                if between in wants:
                    wants |= needs.get(between, set())
        return needs

    def _accepts(self, name: str, pile: Cards, card: Card) -> bool:
        accepts = self._variant.pile_rule(name).accepts
        return bool(accepts and accepts(pile, (card,)))


def dead_end_finder(variant: Variant, assumptions: Assumptions) -> Callable[[Position], str | None] | None:
    """Return a function that says why a position is lost, or None if this game has no such dead end."""
    draws, goal, turns_up = assumptions.draws, assumptions.goal, assumptions.turns_up
    if not (assumptions.table_is_known and draws and goal and turns_up):
        return None
    if not draws.needs_full_columns or goal.needs != "foundations" or "stock" in turns_up.refills_from:
        return None
    columns = sum(pile.kind == "tableau" for pile in variant.piles)
    givers = [
        place
        for place, pile in enumerate(variant.piles)
        if pile.kind != "stock" and (pile.kind != "foundation" or variant.pile_rule(pile.name).lifts)
    ]

    def why_lost(position: Position) -> str | None:
        piles = position.piles
        if position.get("stock") and sum([len(piles[place]) for place in givers]) < columns:
            return _("Too few cards are left to fill every column, so the stock can never be dealt.")
        return None

    return why_lost
