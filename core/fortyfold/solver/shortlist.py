"""The moves most worth trying, found faster than all legal moves can be listed.

Only for a game that is just what its rule file says. Whether a card fits is still asked of the game's
own rules, but once for each top card instead of once for each pair of piles.
"""

from collections.abc import Iterator
from functools import cache, partial
from operator import getitem

from fortyfold.cards import Card, Cards
from fortyfold.movegen import liftable
from fortyfold.moves import DRAW, Move
from fortyfold.piles import Pile, PileRule
from fortyfold.position import Position
from fortyfold.runs import shuttle
from fortyfold.solver.memory import Memo
from fortyfold.solver.plainness import has_endless_stock, pile_role
from fortyfold.variant import Variant

Turn = tuple[tuple[Move, ...], Position]  # some moves, and the position that they lead to

# Cards that may leave together: the lowest, how many, the card that they lie on in sequence if any,
# and whether they must be shifted one at a time.
_Group = tuple[Card, int, Card | None, bool]
_Offer = tuple[list[_Group], Cards]  # what a pile gives, and the single cards that it takes


class Shortlist:
    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        rules = variant.rules
        self._faces = tuple(dict.fromkeys(rules.deck))
        self._names = [pile.name for pile in variant.piles]
        self._places = {
            kind: [place for place, pile in enumerate(variant.piles) if pile.kind == kind]
            for kind in ("tableau", "foundation", "cell", "reserve", "waste")
        }
        self._sources = [
            place for kind in ("tableau", "cell", "reserve", "waste") for place in self._places[kind]
        ]
        self._whole_run = len(rules.ranks)
        self._takes_runs = any(group.takes == "complete-run" for group in rules.foundations.values())
        self._endless = has_endless_stock(variant)
        self._keeps_splits = rules.tableau.move in ("one", "face-up")
        self._move = cache(Move)
        self._shuttle = cache(shuttle)
        self._takes = cache(self._cards_taken)
        self._passes = Memo(self._pass_through)
        pools: dict[object, Memo[Cards, _Offer]] = {}
        self._offers = [
            pools.setdefault(pile_role(variant, pile), Memo(partial(self._offer, pile)))
            for pile in variant.piles
        ]

    def turns(self, position: Position) -> Iterator[Turn]:
        piles, names, answers = position.piles, self._names, self._variant.answers
        offers: list[_Offer] = list(map(getitem, self._offers, piles))
        homes = {
            card: names[place] for place in self._places["foundation"][::-1] for card in offers[place][1]
        }
        takers: dict[Card, list[str]] = {}
        gaps: tuple[str, ...] = ()
        starters: Cards = ()
        for place in self._places["tableau"]:
            if piles[place]:
                for card in offers[place][1]:
                    takers.setdefault(card, []).append(names[place])
            else:
                gaps, starters = (*gaps, names[place]), offers[place][1]
        cells = tuple([names[place] for place in self._places["cell"] if not piles[place]])
        # Which gap is filled matters only while rows are still to be dealt.
        rows_to_come = self._variant.rules.stock.to == "tableau" and position["stock"]
        useful_gaps = gaps if rows_to_come else gaps[:1]

        for place in self._sources:
            source = names[place]
            if self._endless and source == "waste":
                continue
            for card, count, parent, singly in offers[place][0]:
                targets = []
                if parent is None or self._keeps_splits or parent in homes:
                    targets += takers.get(card, ())
                if gaps and card in starters and (parent is None or parent in homes):
                    whole_column = source[0] == "t" and count == len(piles[place])
                    targets += () if whole_column else useful_gaps
                if count == 1:
                    if card in homes:
                        targets.append(homes[card])
                    if cells and source[0] != "c":
                        targets.append(cells[0])
                elif count == self._whole_run and self._takes_runs and not singly:
                    targets += (names[each] for each in self._places["foundation"] if not piles[each])
                for target in targets:
                    if target == source:
                        continue
                    move = self._move(source, target, count)
                    moves: tuple[Move, ...] = (move,)
                    if singly:
                        spare = tuple([gap for gap in gaps if gap != target])
                        moves = tuple(self._shuttle(source, target, count, cells, self._usable(spare)) or ())
                    elif count > 1 and not self._allows(position, move):
                        continue
                    if count == 1 and target[0] == "f" and not self._allows(position, move):
                        continue
                    if moves:
                        yield moves, answers.after_move(position.transfer(source, target, count), move)

        if not self._endless:
            if (drawn := answers.draw(position)) is not None:
                yield (DRAW,), answers.after_move(drawn, DRAW)
            return
        for draws, stock, waste in self._passes[position["stock"], position["waste"]]:
            card = waste[-1]
            targets = [*takers.get(card, ()), *(useful_gaps if card in starters else ()), *cells[:1]]
            for target in [homes[card], *targets] if card in homes else targets:
                drawn = position.replace({"stock": stock, "waste": waste})
                move = self._move("waste", target, 1)
                if self._allows(drawn, move):
                    yield (*draws, move), answers.after_move(drawn.transfer("waste", target), move)

    def _usable(self, gaps: tuple[str, ...]) -> tuple[str, ...]:
        return gaps if self._variant.rules.tableau.empty == "any" else ()

    def _allows(self, position: Position, move: Move) -> bool:
        rule = self._variant.answers.pile_rules[move.target]
        return bool(
            rule.accepts
            and rule.accepts(position[move.target], position[move.source][-move.count :])
            and (not rule.allows or rule.allows(position, move))
        )

    def _offer(self, pile: Pile, cards: Cards) -> _Offer:
        if pile.kind == "stock":
            return [], ()
        rule = self._variant.pile_rule(pile.name)
        if pile.kind == "foundation":
            return [], self._cards_taken(rule, cards)
        counts = liftable(rule, cards)
        if pile.kind != "tableau":
            return [(cards[-1], 1, None, False)] if counts else [], ()
        tableau = self._variant.rules.tableau
        shuttles = tableau.move == "one" and not tableau.refill
        groups: list[_Group] = []
        for count in range(1, len(cards) + 1):
            if count not in counts and not (shuttles and groups and groups[-1][2]):
                continue
            card, under = cards[-count], cards[-count - 1 : -count]
            in_sequence = under and card in self._takes(rule, under)
            # A group that cannot take the card beneath it along is no part of a longer one.
            splits = in_sequence and (shuttles or count + 1 in counts)
            groups.append((card, count, under[0] if splits else None, count not in counts))
        return groups, self._takes(rule, cards[-1:])

    def _cards_taken(self, rule: PileRule, cards: Cards) -> Cards:
        return tuple([card for card in self._faces if rule.accepts and rule.accepts(cards, (card,))])

    def _pass_through(self, talon: tuple[Cards, Cards]) -> list[tuple[tuple[Move, ...], Cards, Cards]]:
        """Each way that drawing can leave the stock and the waste, with a card to play."""
        position: Position | None = Position({"stock": talon[0], "waste": talon[1]})
        found: dict[int, tuple[tuple[Move, ...], Cards, Cards]] = {}
        while position is not None and len(position["waste"]) not in found:
            found[len(position["waste"])] = (DRAW,) * len(found), position["stock"], position["waste"]
            position = self._variant.answers.draw(position)
        return [each for each in found.values() if each[2]]
