"""What a game seems to be like, found by trying its rules out.

Guesses only guide a search, so they serve games whose rules declare nothing. No proof may rest on one.
A plugin's rule need not cope with a pile or a position that its game never has, so a failure counts as no.
"""

from collections.abc import Hashable
from contextlib import suppress
from functools import cache, cached_property
from itertools import cycle, product

from fortyfold.engine.movegen import liftable
from fortyfold.engine.probe import accepted_by
from fortyfold.engine.rules import PileRule
from fortyfold.engine.traits import Veto
from fortyfold.engine.variant import Variant
from fortyfold.model.cards import Card, Cards
from fortyfold.model.moves import Move
from fortyfold.model.piles import Pile
from fortyfold.model.position import Position
from fortyfold.parts.conditions import tests_in
from fortyfold.rulefile.entry_keys import selectors_in
from fortyfold.solver.facts.assumptions import trait_of

_MANY_REDEALS = 1000


class Guesses:
    """Each guess is made when it is first needed."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._order_on = cache(self._ranks_taken_in_turn)
        self._starters = cache(lambda rule: self.taken_by(rule, ()))
        self.dealt = variant.deal(1)  # a sample
        self.faces = tuple(dict.fromkeys(variant.rules.deck))
        self._columns = self.dealt.names("tableau")
        self._column = variant.pile_rule(self._columns[-1]) if self._columns else PileRule("")

    def role(self, pile: Pile) -> Hashable:
        """Return the same value for piles that seem alike: they are of one group, and begin alike.

        The places of a grid never do, since a rule that sees the table may go by their neighbours.
        """
        rule = self._variant.pile_rule(pile.name)
        is_in_grid = pile.kind == "tableau" and pile.fan == "none" and rule.allows
        if is_in_grid:
            return pile.name
        group, starters = self._variant.group_of(pile.name).names, self._starters(rule)
        return group, starters, *(pile.name in names for names in self.named_by_goal)

    @cached_property
    def first_like(self) -> dict[str, str]:
        """For each column, the first that gives and takes cards by the same functions."""
        rules = {name: self._variant.pile_rule(name) for name in self._columns}
        firsts: dict[tuple[int, int], str] = {}
        return {name: firsts.setdefault((id(r.lifts), id(r.accepts)), name) for name, r in rules.items()}

    @cached_property
    def named_by_goal(self) -> list[frozenset[str]]:
        """The sets of piles that a written goal treats alike."""
        rules = self._variant.rules
        tests = () if isinstance(rules.goal, str) else tests_in(rules.goal)
        return [frozenset(rules.select(text)) for test in tests for text in selectors_in(test)]

    def place_may_matter(self, pile: Pile) -> bool:
        """Return whether it may help to move a whole column to an empty one."""
        rule = self._variant.pile_rule(pile.name)
        veto = trait_of(rule.allows, Veto)
        if rule.allows and (not veto or "tableau" in veto.singles_out):
            return True
        return any(
            0 < len(names.intersection(self._columns)) < len(self._columns) for names in self.named_by_goal
        )

    def goes_only_home(self, pile: Pile) -> bool:
        """Return whether the rule file lets nothing but foundations take cards from a pile."""
        groups, rules = self._variant.compiled.rules.groups, self._variant.compiled.pile_rules
        takers = [
            each.name for each in self._variant.piles if each.kind != "foundation" and each.name in rules
        ]
        return not any(
            rules[name].accepts and pile.kind in getattr(groups.get(name), "sources", [pile.kind])
            for name in takers
        )

    def taken_by(self, rule: PileRule, cards: Cards) -> Cards:
        """Return the single cards that a pile accepts."""
        return accepted_by(rule, cards, self.faces)

    @cached_property
    def gap_ranks(self) -> frozenset[int]:
        """The ranks that may fill an empty column."""
        return frozenset(card.rank for card in self.taken_by(self._column, ()))

    @cached_property
    def gaps_take_any(self) -> bool:
        """Whether any card may fill an empty column."""
        return self.gap_ranks == {card.rank for card in self.faces}

    @cached_property
    def builds(self) -> bool:
        """Whether cards are put on one another in the columns."""
        return bool(self._fit_on_middle)

    @cached_property
    def has_heaps(self) -> bool:
        """Whether any card may be put on any other in the columns."""
        return len(self._fit_on_middle) == len(self.faces)

    @cached_property
    def moves_runs(self) -> bool:
        """Whether a run can leave a column in one move."""
        return any(self._lifts_both(self._middle, card) for card in self._fit_on_middle)

    @cached_property
    def lifts_heaps(self) -> bool:
        """Whether cards that are not in sequence can leave a column together."""
        return self._lifts_both(self._middle, self._middle)

    @cached_property
    def builds_in_suit(self) -> bool:
        """Whether only cards of its own suit fit on a card in a column."""
        return {card.suit for card in self._fit_on_middle} == {self._middle.suit}

    @cached_property
    def splits_freely(self) -> bool:
        """Whether it often pays to split a run.

        It does if loose cards move together, columns build both ways, or the goal looks at the columns.
        """
        middle = self._middle
        both_ways = any(middle in self.taken_by(self._column, (card,)) for card in self._fit_on_middle[:1])
        is_sorted = any(not names.isdisjoint(self._columns) for names in self.named_by_goal)
        return both_ways or self.lifts_heaps or is_sorted

    @cached_property
    def refills_columns(self) -> bool:
        """Whether a column that is emptied gets another card at once."""
        with suppress(Exception):
            source, target = self._columns[:2]
            move = Move(source, target, len(self.dealt[source]) or 1)
            emptied = self.dealt.transfer(source, target, move.count)
            return bool(self._variant.compiled.after_move(emptied, move)[source])
        return False

    def fits(self, name: str, under: Card, card: Card) -> bool:
        """Return whether a card may be put on another in a column."""
        return self._variant.prober.accepts(name, (under,), (card,))

    def joins(self, name: str, under: Card, card: Card) -> bool:
        """Return whether a card fits on another for good: they move together, and may go home together."""
        if not self.fits(name, under, card) or (self.sorts_runs and under.rank == card.rank):
            return False
        if self._suits_in_home_runs and (under.suit, card.suit) not in self._suits_in_home_runs:
            return False
        return not self.moves_runs or self._lifts_both(under, card, self._variant.pile_rule(name))

    def home_orders(self, position: Position) -> tuple[tuple[int, ...], ...]:
        """Return each order in which ranks go home, given the cards that have started the foundations."""
        if self.sorts_runs:
            return (self._variant.rules.rank_order,)
        piles = {pile.name: pile for pile in self._variant.piles}
        starts = {
            (self.role(piles[name]), position[name] and position[name][0].rank): name
            for name in position.names("foundation")
        }
        orders = [self._order_on(name, position[name][:1]) for name in starts.values()]
        return tuple(sorted({order for order in orders if len(order) > 2}))

    @cached_property
    def sorts_runs(self) -> bool:
        """Whether the game is won by sorting the cards into whole runs."""
        return bool(self.run_foundations) or self._variant.rules.goal == "runs"

    @cached_property
    def _suits_in_home_runs(self) -> frozenset[tuple[str, ...]]:
        """The suits that may follow one another in a run that goes home. Empty if none goes home."""
        ranks, suits = self._variant.rules.rank_order, {card.suit for card in self.faces if not card.joker}
        return frozenset(
            pair
            for pair in product(suits, repeat=2)
            for name in self.run_foundations
            if self._variant.prober.accepts(name, (), tuple(map(Card, reversed(ranks), cycle(pair))))
        )

    @cached_property
    def run_foundations(self) -> frozenset[str]:
        """The foundations that take whole runs: they accept something, but no single card."""
        rules = {name: self._variant.pile_rule(name) for name in self.dealt.names("foundation")}
        empty = [name for name, rule in rules.items() if rule.accepts and not self.dealt[name]]
        return frozenset(name for name in empty if not self.taken_by(rules[name], ()))

    @cached_property
    def deals_rows(self) -> bool:
        """Whether a draw puts cards from the stock on several piles."""
        drawn = self._variant.compiled.draw(self.dealt) or None
        return drawn is not None and len(_changed(self.dealt, drawn) & {"stock", *self._columns[:2]}) == 3

    @cached_property
    def endless_stock(self) -> bool:
        """Whether drawing goes round the stock and the waste for ever."""
        position = self.dealt.replace({}, redeals_used=_MANY_REDEALS)
        seen = set()
        for _ in range(2 * len(self._variant.rules.deck) + 2):
            seen.add(position.piles)
            drawn = self._drawn(position)
            if drawn is None or _changed(position, drawn) != {"stock", "waste"}:
                return False
            if drawn.piles in seen:
                return True
            position = drawn
        return False

    @cached_property
    def _middle(self) -> Card:
        ranks = self._variant.rules.rank_order
        return next((card for card in self.faces if card.rank == ranks[len(ranks) // 2]), self.faces[0])

    @cached_property
    def _fit_on_middle(self) -> Cards:
        return self.taken_by(self._column, (self._middle,))

    def _ranks_taken_in_turn(self, name: str, cards: Cards) -> tuple[int, ...]:
        """Return the ranks of a foundation that is built on for as long as just one rank fits."""
        while len(cards) < len(self._variant.rules.rank_order):
            taken = self.taken_by(self._variant.pile_rule(name), cards)
            if len({card.rank for card in taken}) != 1:
                break
            cards += taken[:1]
        return tuple(card.rank for card in cards)

    def _lifts_both(self, under: Card, card: Card, rule: PileRule | None = None) -> bool:
        with suppress(Exception):
            return 2 in liftable(rule or self._column, (under, card))
        return False

    def _drawn(self, position: Position) -> Position | None:
        with suppress(Exception):
            return self._variant.compiled.draw(position) or None
        return None


def _changed(before: Position, after: Position) -> set[str]:
    return {name for name, cards in before.items() if after.get(name) != cards}
