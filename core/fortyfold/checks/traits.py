"""Trying the traits that rules declare. A false one would make the solver and autoplay wrong."""

import re
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from attrs import evolve

from fortyfold.checks.footprints import FootprintTrial
from fortyfold.engine.movegen import MoveLister, liftable
from fortyfold.engine.rules import PileRule
from fortyfold.engine.traits import (
    Builds,
    Draws,
    Gathers,
    Goal,
    HoldsOne,
    HoldsSome,
    Lifts,
    RunsOut,
    Settles,
    Sweeps,
    TakesCards,
    TakesRuns,
    TakesSets,
    Traits,
    TurnsUp,
    Veto,
    traits_of,
    undescribed,
)
from fortyfold.engine.variant import Variant
from fortyfold.errors import CodeFault
from fortyfold.i18n import _
from fortyfold.model.cards import Card, Cards, format_cards
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.piles import kind_of
from fortyfold.model.position import Position
from fortyfold.solver.facts.assumptions import trait_of

_SAMPLE = 4  # of the piles, and of the moves, in each position
_DRAWN_ONTO = {"uneven-waste": "waste", "reserves": "reserve"}  # the others are named as the kind of pile


class TraitTrial:
    """Looks for a case that a rule's traits rule out. Each of its tests yields such cases, as text."""

    def __init__(self, variant: Variant, random: Random) -> None:
        self._variant, self._random = variant, random
        self._rules = variant.compiled.pile_rules
        self._faces = variant.prober.faces
        unvetoed = {name: evolve(rule, allows=None) for name, rule in self._rules.items()}
        self._footprints = FootprintTrial(variant, random)
        self._disguised = self._footprints.disguised
        self._fitting_moves = MoveLister([pile.name for pile in variant.piles], unvetoed)

    def broken_promise(self, position: Position) -> CodeFault | None:
        """Return a fault for a rule that does not behave as it has declared, in or near this position."""
        for rule, cases in self._tests(position):
            if traits_of(rule) == Traits():
                continue
            if (case := next(cases, None)) is not None:
                return _fault(rule, case)
        return None

    def _tests(self, position: Position) -> Iterator[tuple[object, Iterator[str]]]:
        compiled = self._variant.compiled
        for name in self._some(list(self._rules)):
            rule = self._rules[name]
            yield rule.lifts, self._lifts(rule, position[name])
            yield rule.accepts, self._accepts(rule, position, name)
        for move in self._some(self._fitting_moves(position)):
            for name in (move.source, move.target):
                yield self._rules[name].allows, self._veto(self._rules[name].allows, position, move)
        for move in self._some(self._variant.legal_moves(position)):
            yield compiled.after_move, self._after_move(position, move)
            yield compiled.after_move, self._settling(position, move)
        yield compiled.draw, self._draw(position)
        yield compiled.draw, self._running_out(position)
        yield compiled.goal, self._goal(position)
        yield from self._footprints.tests(position, self._some(self._fitting_moves(position)))

    def _lifts(self, rule: PileRule, cards: Cards) -> Iterator[str]:
        traits, counts = traits_of(rule.lifts), liftable(rule, cards)
        holds = counts == liftable(rule, self._disguised(cards, traits))
        if isinstance(traits, Lifts):
            face_up = next((n for n, card in enumerate(reversed(cards)) if not card.face_up), len(cards))
            holds &= {
                "one": counts == [1][:face_up],
                "run": counts == list(range(1, len(counts) + 1)) and bool(counts) == bool(face_up),
                "face-up": counts == list(range(1, face_up + 1)),
                "whole": set(counts) <= {len(cards)},
                "one-or-whole": set(counts) <= {1, len(cards)},
            }[traits.groups] and max(counts, default=0) <= face_up
        if not holds:
            yield f'lifts("{format_cards(cards)}") = {counts}'

    def _accepts(self, rule: PileRule, position: Position, name: str) -> Iterator[str]:
        """Offer cards to a pile. A foundation is built on to its end, since random play seldom gets there."""
        accepts: Any = rule.accepts
        traits, pile = traits_of(accepts), position[name]
        columns = self._some(position.names("tableau"))
        groups = [position[each][-count:] for each in columns for count in liftable(rule, position[each])]
        for _height in range(len(self._variant.rules.rank_order) if isinstance(traits, TakesCards) else 1):
            taken = [card for card in self._faces if accepts(pile, (card,))]
            for cards in (*groups, *((card,) for card in self._some(taken) + self._some(self._faces))):
                answer = bool(accepts(pile, cards))
                alike = answer == bool(accepts(self._disguised(pile, traits), self._disguised(cards, traits)))
                if not (alike and self._may_answer(accepts, pile, cards, answer)):
                    yield f'accepts("{format_cards(pile)}", "{format_cards(cards)}") = {answer}'
            if not taken:
                return
            pile = (*pile, self._random.choice(taken))

    def _may_answer(self, accepts: Any, pile: Cards, cards: Cards, answer: bool) -> bool:
        """Return whether the traits of an `accepts` allow for this answer."""
        traits, ranks, card = traits_of(accepts), self._variant.rules.rank_order, cards[0]
        match traits:
            case Builds():
                goes_down = not pile or ranks.index(pile[-1].rank) == ranks.index(card.rank) + 1
                by_ends = answer == bool(accepts(pile[-1:], cards[:1]))
                return by_ends and (goes_down or not (answer and traits.only_down))
            case HoldsOne():
                return answer == (not pile and len(cards) == 1)
            case HoldsSome():
                return answer == (len(cards) == 1 and bool(accepts(pile[:1] * len(pile), cards)))
            case TakesCards():
                by_top = answer == bool(
                    accepts(pile[-1:] * (min(len(pile), 1) if traits.endless else len(pile)), cards)
                )
                return by_top and (not answer or len(cards) == 1)
            case TakesSets():
                return answer == (len(cards) == 1 and bool(accepts(pile[-1:], cards)))
            case TakesRuns():
                return not answer or (not pile and len(cards) == traits.length)
        return True

    def _veto(self, allows: Any, position: Position, move: Move) -> Iterator[str]:
        if not isinstance(traits := traits_of(allows), Veto):
            return
        answer, target = bool(allows(position, move)), kind_of(move.target)
        others = {
            name: self._random.choices(self._faces, k=self._random.randint(1, 4))
            for name, cards in position.items()
            if cards and name not in (move.source, move.target) and kind_of(name) not in traits.singles_out
        }
        elsewhere = position.replace(others, redeals_used=position.redeals_used + 1)
        is_across = kind_of(move.source) == target == "foundation"
        is_limit = move.count == 1 and target in ("tableau", "cell") and kind_of(move.source) != "foundation"
        may_refuse = (is_across or not traits.only_across) and (traits.limits_moves or not is_limit)
        in_play = [name for name in position if name not in (move.source, move.target) and name[0] != "f"]
        emptier = position.replace({name: position[name][:-1] for name in self._some(in_play)})
        is_stricter = answer and traits.relents and not allows(emptier, move)
        if answer != bool(allows(elsewhere, move)) or not (answer or may_refuse) or is_stricter:
            yield f"allows({move}) = {answer}"

    def _after_move(self, position: Position, move: Move) -> Iterator[str]:
        rule = self._variant.compiled.after_move
        if not isinstance(traits := traits_of(rule), TurnsUp) or move.action:
            return
        moved = self._variant.shift(position, move)
        after = rule(moved, move)
        changed = [name for name in moved if [c.up for c in moved[name]] != [c.up for c in after[name]]]
        is_refill = all(not moved[name] or kind_of(name) in traits.refills_from for name in changed)
        if after.counters != moved.counters or (changed and not (traits.refills_from and is_refill)):
            yield f"after_move({move})"

    def _settling(self, position: Position, move: Move) -> Iterator[str]:
        """Empty the piles that the rule awaits, since random play seldom gets so far."""
        rule = self._variant.compiled.after_move
        if not isinstance(traits := traits_of(rule), Settles) or move.action:
            return
        awaited = [name for name in position if kind_of(name) in traits.awaits]
        sweeps = isinstance(traits, Sweeps) and move.count
        # On a pile that is also built on, only the rule itself knows whether a move has made a pair.
        if move.target in awaited or (sweeps and not trait_of(self._rules[move.target].accepts, TakesSets)):
            return
        moved = self._variant.shift(position, move).replace(dict.fromkeys(awaited, ()))
        expected = moved.transfer(move.target, moved.names("foundation")[0], 2) if sweeps else moved
        after = rule(moved, move)
        if after.counters != moved.counters or _turned_up(after) != _turned_up(expected):
            yield f"after_move({move})"

    def _running_out(self, position: Position) -> Iterator[str]:
        """Empty the stock, and draw before and after the last redeal."""
        rule = self._variant.compiled.draw
        if not isinstance(traits := traits_of(rule), RunsOut):
            return
        emptied = position.replace({"stock": ()} if "stock" in position else {})
        if traits.redeals is not None and rule(emptied.replace(redeals_used=traits.redeals)):
            yield f"{DRAW}, redeals_used={traits.redeals}"
        gathered = (isinstance(traits, Gathers) and rule(emptied)) or emptied
        if any(gathered[name] != position[name] for name in position.names("foundation")):
            yield str(DRAW)

    def _draw(self, position: Position) -> Iterator[str]:
        rule, stock = self._variant.compiled.draw, position.get("stock")
        traits = traits_of(rule)
        traits = traits.draws if isinstance(traits, Gathers) and stock else traits
        if not isinstance(traits, Draws):
            return
        drawn = rule(position)
        if not drawn:
            holds = not (traits.endless and stock)
        else:
            other = rule(position.replace({"stock": self._random.sample(stock, len(stock))}))
            changed = {kind_of(name) for name in position if position[name] != drawn[name]}
            onto = _DRAWN_ONTO.get(traits.to, traits.to)
            holds = (
                changed <= {"stock", onto}
                and isinstance(other, Position)
                and list(map(len, other.piles)) == list(map(len, drawn.piles))
                and (onto != "waste" or len(stock) - len(drawn["stock"]) <= traits.count)
                and (traits.redeals or drawn.redeals_used == position.redeals_used)
                and drawn.state == position.state
            )
        if not holds:
            yield str(DRAW)

    def _goal(self, position: Position) -> Iterator[str]:
        """Ask the goal about this position, and about one in which every card has gone home."""
        rule = self._variant.compiled.goal
        if not isinstance(traits := traits_of(rule), Goal):
            return
        if traits.needs == "counts":  # so other cards in the same places must make no difference
            others = {
                name: self._random.choices(self._faces, k=len(cards)) for name, cards in position.items()
            }
            if bool(rule(position)) != bool(rule(position.replace(others))):
                yield f"goal = {bool(rule(position))}"
            return
        homes = position.names("foundation")
        home = {homes[0]: self._variant.rules.deck} if homes else {}
        for each in (position, position.replace(dict.fromkeys(position, ()) | home)):
            in_play = [name for name in each if name not in homes]
            counted = each.names("tableau") if traits.needs == "clear-tableau" else in_play
            if bool(rule(each)) == any(each[name] for name in counted):
                yield f"goal = {bool(rule(each))}"

    def _some(self, items: Any) -> list[Any]:
        return self._random.sample(items, min(len(items), _SAMPLE))


def _turned_up(position: Position) -> list[list[Card]]:
    return [[card.up for card in cards] for cards in position.piles]


def _fault(rule: object, case: str) -> CodeFault:
    function: Callable[..., object] = undescribed(rule)
    traits = evolve(traits_of(rule), made_from=())
    message = _("{function} does not keep the promise {traits}. This shows it: {case}").format(
        function=function.__name__,
        traits=re.sub(r", (made_from=\(\)|footprint=None)", "", repr(traits)),
        case=case,
    )
    return CodeFault(
        "plugins", message, file=function.__code__.co_filename, line=function.__code__.co_firstlineno
    )
