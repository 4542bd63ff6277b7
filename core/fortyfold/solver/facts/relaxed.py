"""Proving a position lost by playing a relaxed game, in which no move ever spoils anything.

A card that has once been uncovered stays in reach, and takes any number of cards. A foundation that has once
wanted a card goes on wanting it. So no order of moves need be tried: everything is done that can be. If some
card still cannot go home, it cannot in the real game either. A deal of Klondike is lost, for example, if
a red 9 lies on both black 10s and a lower card of its own suit.

Sets of cards are bit masks, so this serves only games in which no two cards are the same.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial, reduce
from operator import or_
from typing import NamedTuple

from fortyfold.engine.movegen import liftable
from fortyfold.engine.rules import PileRule
from fortyfold.engine.traits import Lifts, TakesCards, TakesRuns
from fortyfold.engine.variant import Variant
from fortyfold.model.cards import Card, Cards
from fortyfold.model.piles import Pile
from fortyfold.model.position import Position
from fortyfold.parts.fits import Fit
from fortyfold.solver.facts.assumptions import Assumptions, trait_of
from fortyfold.solver.memory import Memo

# What has become possible is one number, with a bit for each card in each of these lanes.
_LANE = 54
_CARDS = (1 << _LANE) - 1  # the first lane: the card has been uncovered
_LIFTS = _LANE  # it can be lifted with others on it
_LANDS = 2 * _LANE  # some column takes it
_WANTED = 3 * _LANE  # some foundation takes it
_ANYTHING = -1

_PRICE = 24  # with no luck, one position in so many is asked about
_REWARD = 12 * _PRICE  # for each that proves lost
_MOST_CREDIT = 10 * _REWARD


class _Start(NamedTuple):
    """What one pile brings to the relaxed game."""

    possible: int
    freed_by: dict[int, int]  # for each card, what becomes possible once it has left
    due: int  # the cards that must go home
    in_place: int = 0  # those that could go home in a run without leaving the card beneath them


def relaxed_game(variant: Variant, known: Assumptions) -> "RelaxedGame | None":
    """Return the relaxed game, unless the traits do not allow for one or it would always be won."""
    deck, draws = variant.rules.deck, known.draws
    if not (known.all_is_known and known.goal_is_usual and draws) or draws.to == "foundation":
        return None
    takers = [trait_of(variant.pile_rule(pile.name).accepts, TakesRuns) for pile in variant.piles]
    if not all(_fit_of(taker) for taker in takers if taker):
        return None
    has_cells = any(variant.pile_rule(pile.name).accepts for pile in variant.piles if pile.kind == "cell")
    return None if has_cells or len(set(deck)) < len(deck) else RelaxedGame(variant, known)


class RelaxedGame:
    """Every pile is given the best of the rules of its kind, and no veto is asked."""

    def __init__(self, variant: Variant, known: Assumptions) -> None:
        self._variant, self._known, self._deck = variant, known, variant.rules.deck
        self._bits = {side: 1 << bit for bit, card in enumerate(self._deck) for side in (card, card.down)}
        self._columns, self._homes = (self._rules_of(kind) for kind in ("tableau", "foundation"))
        # A refill may bring any card to a pile that has been emptied.
        self._gap = (_CARDS if known.refills_from else self._taken(self._columns, ())) << _LANDS
        self._riders = self._for_sets(lambda card: self._taken(self._columns, (card,)) << _LANDS)
        self._rungs = {rule.accepts: self._climbed(rule) for rule in self._homes}
        followers = dict.fromkeys(self._deck, 0)
        for rungs in self._rungs.values():
            for (card, _height), cards in rungs.items():
                followers[card] |= cards << _WANTED
        self._followers = self._for_sets(followers.__getitem__)
        self._starters = self._taken(self._homes, ())
        fits = [fit for rule in self._homes if (fit := _fit_of(trait_of(rule.accepts, TakesRuns)))]
        self._takes_runs = bool(fits)
        self._next_in_run = self._for_sets(
            lambda card: self._mask(each for fit in fits for each in fit.followers[card])
        )
        self._lifts_heaps = any(_lifts_heaps(rule) for rule in self._columns)
        self._is_run = cache(lambda *pair: any(2 in liftable(rule, pair) for rule in self._columns))
        self._needs_every_card = bool(known.goal and known.goal.needs == "foundations")
        self._piles = [
            (place, Memo(partial(self._pile, pile), entries=1000))
            for place, pile in enumerate(variant.piles)
            if pile.kind not in ("stock", "waste")
        ]
        self._parents = cache(self._cards_that_take)
        self._talons = Memo(self._talon)
        self._may_redeal = Memo(self._redeals_after)

    def is_lost(self, position: Position) -> bool:
        """Return whether even the relaxed game cannot be won."""
        piles, passes_again = position.piles, self._may_redeal[position.redeals_used]
        talon, later = self._talons[position.get("stock"), position.get("waste"), passes_again]
        possible, freed_by, due, in_place = talon.possible, talon.freed_by.copy(), talon.due, talon.in_place
        for place, starts in self._piles:
            start = starts[piles[place]]
            possible |= start.possible
            freed_by.update(start.freed_by)
            due |= start.due
            in_place |= start.in_place
        possible |= self._first_cards(position) << _WANTED

        riders, followers = self._riders, self._followers
        # The cards that have left their place; gone home; landed on a column; come forward in the stock.
        left = home = placed = shifted = 0
        while True:
            before, uncovered = possible, possible & _CARDS
            homeward = (uncovered & possible >> _WANTED) ^ home
            home |= homeward
            movable = (uncovered | possible >> _LIFTS) & possible >> _LANDS & _CARDS
            landing = (movable & uncovered) ^ placed
            placed |= landing
            possible |= followers[homeward] | riders[landing]
            leaving = (homeward | movable) & ~left
            if self._takes_runs and not leaving:
                leaving = self._heads_of_whole_runs(due & ~left, left | in_place)
            left |= leaving
            if not due & ~(left | in_place if self._takes_runs else home):
                return False
            if not leaving and possible == before:
                return True
            while leaving:
                leaving ^= (bit := leaving & -leaving)
                possible |= freed_by[bit]
                if bit in later:  # with two cards gone before it, any card of the stock may come up
                    possible |= shifted & later[bit]
                    shifted |= later[bit]

    def _first_cards(self, position: Position) -> int:
        """Return the cards that may start the foundations that are empty."""
        homes = [position[name] for name in position.names("foundation")]
        if all(homes):
            return 0
        base = next(filter(None, homes), None) if self._known.shares_base else None
        return self._starters & (self._mask(c for c in self._deck if c.rank == base[0].rank) if base else -1)

    def _heads_of_whole_runs(self, heads: int, gathered: int) -> int:
        """Return those of some cards on which a whole run can be made from the gathered ones."""
        found = 0
        while heads:
            heads ^= (head := heads & -heads)
            ends, length = head, 1
            while length < len(self._variant.rules.rank_order) and (
                ends := self._next_in_run[ends] & gathered
            ):
                length += 1
            found |= head if ends else 0
        return found

    def _pile(self, pile: Pile, cards: Cards) -> _Start:
        bits = [self._bits[card] for card in cards]
        if pile.kind == "tableau":
            return self._column(cards, bits)
        if pile.kind != "foundation":
            emptied = self._gap if self._known.refills_from else 0
            return _stacked(bits, [emptied, *bits], sum(bits) * self._needs_every_card)
        rule = self._variant.pile_rule(pile.name)
        if trait_of(rule.accepts, TakesRuns):
            return _stacked(bits, [sum(bits) * bool(rule.lifts)] * (len(bits) + 1), 0)
        if any(_rung(rule, cards[: top + 1]) not in self._rungs[rule.accepts] for top in range(len(cards))):
            return _stacked(bits, [_ANYTHING] * (len(bits) + 1), 0)  # it was not built by its rule
        on_top = [0, *(self._followers[bit] | bit * bool(rule.lifts) for bit in bits)]
        if (lifts := trait_of(rule.lifts, Lifts)) and lifts.groups != "one":
            on_top[-1] |= sum(bits) | self._starters << _WANTED
        elif liftable(rule, cards[:1]):
            on_top[0] = self._starters << _WANTED
        return _stacked(bits, on_top, 0)

    def _column(self, cards: Cards, bits: list[int]) -> _Start:
        on_top, run, in_place = [self._gap], 0, 0
        for height, (card, bit) in enumerate(zip(cards, bits, strict=True)):
            if height and self._takes_runs and self._next_in_run[bits[height - 1]] & bit:
                in_place |= bit
            joins = height and cards[height - 1].face_up and self._is_run(cards[height - 1], card.up)
            run = run | bits[height - 1] if joins and not self._lifts_heaps else 0
            on_top.append(bit | self._riders[bit] | run << _LIFTS)
        start = _stacked(bits, on_top, sum(bits))._replace(in_place=in_place)
        return self._with_heaps(start, cards, bits) if self._lifts_heaps else start

    def _with_heaps(self, start: _Start, cards: Cards, bits: list[int]) -> _Start:
        """Let each face-up card leave. If all its places lie on it, it must first be parted from one."""
        possible, above = start.possible, 0
        for height in reversed(range(len(cards))):
            if cards[height].face_up:
                bit = bits[height]
                parents = self._parents(bit)
                if parents & ~above or self._gap & bit << _LANDS:
                    possible |= bit << _LIFTS
                else:
                    for between in bits[height + 1 :]:
                        start.freed_by[between] |= bit << _LIFTS if parents else 0
                        parents &= ~between
            above |= bits[height]
        return start._replace(possible=possible)

    def _talon(self, piles: tuple[Cards, Cards, bool]) -> tuple[_Start, dict[int, int]]:
        """Return the stock and the waste as one pile, and the cards that each of them could bring forward."""
        stock, waste, passes_again = piles
        draws, bits = self._known.draws, [self._bits[card] for card in waste + stock[::-1]]
        assert draws
        start = _stacked(bits, [0, *bits], sum(bits) * self._needs_every_card)
        is_even = draws.to == "waste" and "stock" not in self._known.refills_from
        step = draws.count if is_even else 1
        possible = start.possible | sum(bits[len(waste) + step - 1 :: step])
        possible |= bits[len(waste) - 1] if waste else 0
        later: dict[int, int] = {}
        if draws.to == "tableau":
            return start._replace(possible=possible | self._riders[possible], in_place=possible), later
        if passes_again and (step == 1 or draws.shuffles):
            possible = sum(bits)
        elif passes_again:
            possible |= sum(bits[step - 1 :: step])
            one_late, rest = sum(bits[step::step]), sum(bits)
            for bit in bits:
                later[bit] = rest = rest ^ bit
                start.freed_by[bit] |= rest & one_late
        return start._replace(possible=possible), later

    def _redeals_after(self, used: int) -> bool:
        """Ask the stock's rule whether it would turn a waste over, if no column were empty."""
        table = dict.fromkeys([pile.name for pile in self._variant.piles], self._deck[:1]) | {"stock": ()}
        draws = self._known.draws
        if not draws or not draws.redeals:
            return False
        return draws.to != "waste" or bool(self._variant.compiled.draw(Position(table, used)))

    def _cards_that_take(self, bit: int) -> int:
        return self._mask(card for card in self._deck if self._riders[self._bits[card]] & bit << _LANDS)

    def _climbed(self, rule: PileRule) -> dict[tuple[Card, int], int]:
        """Return the cards that a foundation takes, for each top card and height that it can come to."""
        rungs: dict[tuple[Card, int], int] = {}
        piles: list[Cards] = [()]
        for pile in piles:
            taken = [card for card in self._deck if rule.accepts and rule.accepts(pile, (card,))]
            if pile:
                rungs[_rung(rule, pile)] = self._mask(taken)
            for higher in [(*pile, card) for card in taken if len(pile) < len(self._deck)]:
                if _rung(rule, higher) not in rungs:
                    rungs[_rung(rule, higher)] = 0
                    piles.append(higher)
        return rungs

    def _rules_of(self, kind: str) -> list[PileRule]:
        rules = [self._variant.pile_rule(pile.name) for pile in self._variant.piles if pile.kind == kind]
        return list({(id(rule.lifts), id(rule.accepts)): rule for rule in rules}.values())

    def _taken(self, rules: list[PileRule], pile: Cards) -> int:
        tests = [rule.accepts for rule in rules if rule.accepts]
        return self._mask([card for accepts in tests for card in self._deck if accepts(pile, (card,))])

    def _mask(self, cards: Iterable[Card]) -> int:
        return reduce(or_, [self._bits.get(card, 0) for card in cards], 0)

    def _for_sets(self, of_card: Callable[[Card], int]) -> Memo[int, int]:
        """Return a table from any set of cards to all that a function gives for them."""
        singles = cache(lambda bit: of_card(self._deck[bit.bit_length() - 1]))

        def of_set(cards: int) -> int:
            joined = 0
            while cards:
                cards ^= (bit := cards & -cards)
                joined |= singles(bit)
            return joined

        return Memo(of_set)


class DeadEnds:
    """Asks the relaxed game about the positions of one search, as often as that pays.

    It costs about as much as examining a position, and in many games it never finds anything.
    """

    def __init__(self, game: RelaxedGame) -> None:
        self._is_lost, self._credit = game.is_lost, 0

    def are_worth_a_look(self) -> bool:
        """Return whether to ask about the next position."""
        self._credit += 1
        return self._credit >= _PRICE

    def include(self, position: Position) -> bool:
        """Return whether a position is proved lost."""
        is_lost = self._is_lost(position)
        self._credit = min(self._credit - _PRICE + _REWARD * is_lost, _MOST_CREDIT)
        return is_lost


def _stacked(bits: list[int], on_top: list[int], due: int) -> _Start:
    """Return a pile that makes `on_top[height]` possible once it has come down to that height."""
    return _Start(on_top[-1], dict(zip(bits, on_top, strict=False)), due)


def _fit_of(taker: TakesRuns | None) -> Fit | None:
    """Return how the cards of a whole run follow one another, if a part made the rule that takes it."""
    return next((part for part in taker.made_from if isinstance(part, Fit)), None) if taker else None


def _rung(rule: PileRule, cards: Cards) -> tuple[Card, int]:
    """Return all that matters of a foundation's cards."""
    takes = trait_of(rule.accepts, TakesCards)
    return cards[-1], 0 if takes and takes.endless else len(cards)


def _lifts_heaps(rule: PileRule) -> bool:
    lifts = trait_of(rule.lifts, Lifts)
    return bool(lifts and lifts.groups not in ("one", "run"))
