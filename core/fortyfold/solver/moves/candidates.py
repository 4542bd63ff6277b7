"""The moves most worth trying, found many times faster than `Variant.legal_moves` lists them all."""

from collections.abc import Callable
from functools import cache
from operator import getitem, not_
from typing import TypeAlias

from fortyfold.engine.rules import PileRule
from fortyfold.engine.traits import Sweeps, Traits, Veto, traits_of, undescribed
from fortyfold.engine.variant import Variant
from fortyfold.model.cards import Cards
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.position import Position
from fortyfold.model.supermoves import plan_supermove
from fortyfold.solver.facts.assumptions import Assumptions, has_unknown_veto, trait_of
from fortyfold.solver.facts.guesses import Guesses
from fortyfold.solver.memory import Memo
from fortyfold.solver.moves.offers import BITS, BUILD, GAP, HOME, Offer, Policy, base_filter, pile_moves_of
from fortyfold.solver.moves.stock_turns import StockTurns, Turn, split_stock, talon

# A turn that changes just two piles: the moves, then each pile's index and its new cards. Its position is
# built only if it proves to be new.
Step: TypeAlias = tuple[tuple[Move, ...], int, Cards, int, Cards]
_Targets: TypeAlias = list[tuple[int, int]]  # the index of each pile that takes anything, and its mask
_Wanted: TypeAlias = list[tuple[int, Offer, int]]  # a pile's index, its offer, and where that is to go


class CandidateMoves:
    """A shortlist that rests on guesses, so it can find a win but never prove a loss.

    It leaves out cards taken back, a second empty pile like the first, and most ways to split a run. It
    shifts a run through the empty piles as one turn, and draws on to the next card that has a place.
    """

    def __init__(
        self, variant: Variant, assumptions: Assumptions, guesses: Guesses, stock_turns: StockTurns
    ) -> None:
        compiled, draws = variant.compiled, assumptions.draws
        self._variant, self._guesses = variant, guesses
        self._draw: Callable[[Position], Position | None] = undescribed(compiled.draw)
        self._after_move: Callable[[Position, Move], Position] = undescribed(compiled.after_move)
        self._only_turns_up, self._refills = bool(assumptions.turns_up), bool(assumptions.refills_from)
        self._has_no_draw = bool(draws and draws.to == "none")
        self._skips_cards = bool(draws and draws.to == "waste" and not draws.needs_full_columns)
        # Any other after-move rule may act after each draw.
        self._skips_cards &= self._only_turns_up or isinstance(assumptions.settles, Sweeps)
        # Then it matters after which draw a pile is emptied.
        self._draws_refill = not {"stock", "waste"}.isdisjoint(assumptions.refills_from)
        self._stock_turns = stock_turns
        self._lists_every_move = bool(variant.has_pulls or variant.actions or compiled.end)
        self._supermoves = assumptions.spare_piles_are_free and not guesses.moves_runs and not self._refills
        self._supermoves &= guesses.gaps_take_any or any(pile.kind == "cell" for pile in variant.piles)
        splitting = 0 if guesses.splits_freely else BUILD | GAP
        policy = Policy(
            turns_up=self._only_turns_up, shortlist=True, splitting=splitting, supermoves=self._supermoves
        )
        self._pile_moves = pile_moves_of(variant, guesses, policy)

        self._names = [pile.name for pile in variant.piles]
        self._rules = [variant.pile_rule(name) for name in self._names]
        kinds = [pile.kind for pile in variant.piles]
        self._columns = [index for index, kind in enumerate(kinds) if kind == "tableau"]
        self._cells = [index for index, kind in enumerate(kinds) if kind == "cell"]
        self._waste = kinds.index("waste") if "waste" in kinds else -1
        self._sources = [
            index for index, rule in enumerate(self._rules) if rule.lifts and kinds[index] != "foundation"
        ]
        if guesses.endless_stock and self._waste in self._sources:
            self._sources.remove(self._waste)
        roles = [
            pile.name if has_unknown_veto(rule) else guesses.role(pile)
            for pile, rule in zip(variant.piles, self._rules, strict=True)
        ]
        self._bases = [
            index for index, kind in enumerate(kinds) if kind == "foundation" and assumptions.shares_base
        ]
        self._takers = [
            (index, 1 << roles.index(roles[index])) for index, rule in enumerate(self._rules) if rule.accepts
        ]
        # While rows are still to be dealt, it matters which gap is filled.
        self._takers_before_a_row = [
            (index, 0 if index in self._columns else role) for index, role in self._takers
        ]
        # The moves of single cards for which the masks say all, by source and target.
        self._sure_moves = Memo(self._sure_moves_from)
        # Other moves whose verdict holds for as long as the same piles are empty.
        self._verdicts = Memo[tuple[bool, ...], dict[tuple[int, int, int], tuple[Move, ...]]](
            lambda empty: {}, 200
        )
        self._is_steady = [_judges_by_gaps_alone(rule) for rule in self._rules]
        self._longest_sure_group = len(variant.rules.rank_order) - 1 if assumptions.column_rule else 1
        self._move = cache(self._one_move)
        self._supermove = cache(self._plan_supermove)

    def turns(self, position: Position) -> list[Turn]:
        """Return every candidate with the position that it leads to."""
        return _as_turns(position, *self.find(position))

    def find(
        self, position: Position, just_drew: bool = False, may_deal: bool = True
    ) -> tuple[list[Step], list[Turn]]:
        """Return the candidates: the simple ones as steps, and the others as turns.

        After a draw to the waste, moves that could as well have come before it are left out.
        Unless `may_deal`, a row is dealt only if there is no other move.
        """
        if self._lists_every_move:
            return [], [((move,), self.after(position, move)) for move in self._variant.legal_moves(position)]
        piles = position.piles
        pile_moves = list(map(getitem, self._pile_moves, piles))
        rows_remain = self._guesses.deals_rows and position["stock"]
        targets: _Targets = []
        wanted = empty_roles = 0
        starters = base_filter([piles[index] for index in self._bases]) if self._bases else -1
        for index, role in self._takers_before_a_row if rows_remain else self._takers:
            if takes := pile_moves[index].takes:
                if not piles[index]:
                    if role & empty_roles:
                        continue
                    empty_roles |= role
                    takes &= starters
                wanted |= takes
                targets.append((index, takes))

        offers: _Wanted = []
        turns: list[Turn] = []
        may_skip = self._skips_cards and position["stock"]
        is_late = just_drew and may_skip  # for any move that does not depend on the draw
        each_draw_counts = False
        for source in [self._waste] if is_late and not self._draws_refill else self._sources:
            if pile_moves[source].gives & wanted:
                for offer in pile_moves[source].offers:
                    if source != self._waste:
                        if is_late and offer.rest:
                            continue
                        if self._draws_refill and not offer.rest and offer.mask & wanted:
                            each_draw_counts = True
                    if mask := offer.mask & wanted:
                        offers.append((source, offer, mask))
                    if offer.if_splitting & wanted and BITS[offer.rest[-1]] * HOME & wanted:
                        turns += self._splits(position, source, offer, targets)
        steps = self._place(position, offers, targets, turns)

        if self._guesses.endless_stock:
            turns += self._plays_from_the_stock(position, targets, wanted)
        elif may_skip:
            turns.append(self._stock_turns.to_next_wanted(position, -1 if each_draw_counts else wanted))
        elif not self._has_no_draw and (may_deal or not (rows_remain and steps)):
            turns += self._draws(position) or (self._fill_and_deal(position) if rows_remain else [])
        return steps, turns

    def after(self, position: Position, move: Move) -> Position:
        """Return the position after a legal move, without the checks of `Variant.apply`."""
        return self._after_move(self._variant.shift(position, move), move)

    def _place(self, position: Position, offers: _Wanted, targets: _Targets, turns: list[Turn]) -> list[Step]:
        """Return the steps that these offers allow. Moves that set more off are added to `turns`."""
        piles, steps, verdicts = position.piles, [], None
        for source, offer, mask in offers:
            group, rest, sure = offer.group, offer.rest, self._sure_moves[source]
            count = len(group)
            for target, takes in targets:
                if not takes & mask:
                    continue
                moves: tuple[Move, ...] | None = sure[target] if count == 1 else ()
                if not moves:
                    if verdicts is None:
                        verdicts = self._verdicts[tuple(map(not_, piles))]
                    if (moves := verdicts.get((source, target, count))) is None:
                        moves = self._checked(position, source, target, group)
                        if (
                            count <= self._longest_sure_group
                            and self._is_steady[source]
                            and self._is_steady[target]
                        ):
                            verdicts[source, target, count] = moves
                if moves:
                    step = moves, source, rest, target, piles[target] + group
                    if self._only_turns_up and (rest or not self._refills or source == self._waste):
                        steps.append(step)
                    else:
                        (whole,) = self._move(source, target, len(group))
                        turns.append((moves, self._after_move(stepped(position, step), whole)))
        return steps

    def _checked(self, position: Position, source: int, target: int, group: Cards) -> tuple[Move, ...]:
        """Ask the rules themselves. Return the moves that shift the group, or none."""
        piles, rule = position.piles, self._rules[target]
        if source == target:
            return ()
        if len(group) > 1 and self._supermoves and target in self._columns:
            if not (rule.accepts and rule.accepts(piles[target] + group[:-1], group[-1:])):  # it may be full
                return ()
            spare = tuple(
                [index for index in self._cells + self._columns if not piles[index] and index != target]
            )
            return self._supermove(source, target, len(group), spare)
        moves = self._move(source, target, len(group))
        leave, arrive = self._rules[source].allows, rule.allows
        if (leave and not leave(position, *moves)) or (
            arrive and arrive is not leave and not arrive(position, *moves)
        ):
            return ()
        return moves if rule.accepts and rule.accepts(piles[target], group) else ()

    def _turns_of(
        self, position: Position, source: int, offer: Offer, mask: int, targets: _Targets
    ) -> list[Turn]:
        turns: list[Turn] = []
        return _as_turns(position, self._place(position, [(source, offer, mask)], targets, turns), turns)

    def _top_card_turns(self, position: Position, source: int, mask: int, targets: _Targets) -> list[Turn]:
        offers = self._pile_moves[source][position.piles[source]].offers
        return self._turns_of(position, source, offers[0], offers[0].mask & mask, targets) if offers else []

    def _splits(self, position: Position, source: int, offer: Offer, targets: _Targets) -> list[Turn]:
        """Move the end of a run away, and send home the card that it lay on."""
        return [
            (first + then, after)
            for first, split in self._turns_of(position, source, offer, offer.if_splitting, targets)
            for then, after in self._top_card_turns(split, source, BITS[offer.rest[-1]] * HOME, targets)
        ]

    def _plays_from_the_stock(self, position: Position, targets: _Targets, wanted: int) -> list[Turn]:
        """Go round an endless stock to any card that has a place, and play it."""
        cards, turns = talon(position["stock"], position["waste"]), []
        for draws, mask, height in self._stock_turns.stops(cards, len(position["waste"])):
            if mask & wanted:
                stock, waste = split_stock(cards, height)
                drawn = position.replace({"stock": stock, "waste": waste})
                turns += [
                    (draws + play, after)
                    for play, after in self._top_card_turns(drawn, self._waste, mask, targets)
                ]
        return turns

    def _draws(self, position: Position, moves: tuple[Move, ...] = ()) -> list[Turn]:
        if not (drawn := self._draw(position)):
            return []
        return [((*moves, DRAW), drawn if self._only_turns_up else self._after_move(drawn, DRAW))]

    def _fill_and_deal(self, position: Position) -> list[Turn]:
        """Fill each gap, splitting runs if need be, for a stock that deals only on full columns."""
        moves: tuple[Move, ...] = ()
        for gap in [index for index in self._columns if not position.piles[index]]:
            takes, piles = self._pile_moves[gap][()].takes, position.piles
            choices = [
                (source, offer)
                for source in self._columns
                for offer in self._pile_moves[source][piles[source]].offers
                if (offer.mask | offer.if_splitting) & takes
            ]
            if not choices:
                return []
            source, offer = max(
                choices, key=lambda choice: (not choice[1].if_splitting, choice[1].group[0].rank)
            )
            if not (filled := self._turns_of(position, source, offer, takes, [(gap, takes)])):
                return []
            moves, position = moves + filled[0][0], filled[0][1]
        return self._draws(position, moves) if moves else []

    def _sure_moves_from(self, source: int) -> list[tuple[Move, ...]]:
        sure = [_masks_suffice(rule) for rule in self._rules]
        return [
            self._move(source, target, 1) if sure[source] and sure[target] and source != target else ()
            for target in range(len(sure))
        ]

    def _one_move(self, source: int, target: int, count: int) -> tuple[Move]:
        return (Move(self._names[source], self._names[target], count),)

    def _plan_supermove(
        self, source: int, target: int, count: int, spare: tuple[int, ...]
    ) -> tuple[Move, ...]:
        names = self._names
        cells = [names[index] for index in spare if index in self._cells]
        gaps = [names[index] for index in spare if index in self._columns and self._guesses.gaps_take_any]
        return tuple(plan_supermove(names[source], names[target], count, cells, gaps) or ())


def stepped(position: Position, step: Step) -> Position:
    """Return the position after a step."""
    _, source, rest, target, grown = step
    piles = list(position.piles)
    piles[source], piles[target] = rest, grown
    return position.with_piles(tuple(piles))


def _as_turns(position: Position, steps: list[Step], turns: list[Turn]) -> list[Turn]:
    return [(step[0], stepped(position, step)) for step in steps] + turns


def _masks_suffice(rule: PileRule) -> bool:
    """Return whether a pile's masks say all about the single cards that leave it and arrive on it."""
    veto = trait_of(rule.allows, Veto)
    return _judges_by_gaps_alone(rule) and (not veto or veto.counts_room or veto.only_across)


def _judges_by_gaps_alone(rule: PileRule) -> bool:
    """Return whether nothing but a pile's masks, and which piles are empty, can refuse a move of its."""
    veto = trait_of(rule.allows, Veto)
    accepts_is_known = not rule.accepts or type(traits_of(rule.accepts)) is not Traits
    return accepts_is_known and (not rule.allows or bool(veto and not veto.singles_out))
