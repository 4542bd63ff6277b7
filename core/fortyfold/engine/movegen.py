"""Listing the moves between piles, quickly: each pile's rule is asked once about the same cards."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from fortyfold.engine.rules import PileRule
from fortyfold.i18n import _
from fortyfold.model.cards import Card, Cards
from fortyfold.model.moves import Move
from fortyfold.model.position import Position

_REMEMBERED_PILES = 1024  # for each rule


def liftable(rule: PileRule, cards: Cards) -> list[int]:
    """Return how many top cards a rule lets leave, without counts that the pile does not hold."""
    counts = rule.lifts(cards) if rule.lifts and cards else ()
    if counts is None or isinstance(counts, int):
        raise TypeError(_("`lifts` must return a list of counts, such as [1], or [] for none"))
    return sorted({count for count in counts if 0 < count <= len(cards)})


def pullable(rule: PileRule, position: Position, name: str) -> list[int]:
    """Return the depths of the buried cards that may be pulled out of a pile alone."""
    if not (rule.pulls and rule.pulls(position)):
        return []
    cards = position[name]
    lifted = liftable(rule, cards)
    return [depth for depth in range(2, len(cards) + 1) if cards[-depth].face_up and depth not in lifted]


class _PileCache(dict[Card | Cards, bool]):
    """What one pile of cards can give, and whether it takes each group offered to it so far."""

    __slots__ = ("accepts", "cards", "groups")

    def __init__(self, rule: PileRule, cards: Cards) -> None:
        self.accepts, self.cards = rule.accepts, cards
        # A lone card stands for itself, as it hashes faster than a tuple.
        self.groups = [(n, cards[-1] if n == 1 else cards[-n:]) for n in liftable(rule, cards)]

    def __missing__(self, group: Any) -> bool:
        accepts = self.accepts  # most of the time of a listing is spent here, so it makes no other call
        if accepts and accepts(self.cards, group if type(group) is tuple else (group,)):
            self[group] = True
            return True
        self[group] = False
        return False


def _functions(rule: PileRule) -> tuple[int, int]:
    """Return the same value for rules that give and take cards by the same functions."""
    return id(rule.lifts), id(rule.accepts)


class MoveLister:
    """Lists the legal moves between piles. Draws are not its concern."""

    def __init__(self, names: Sequence[str], rules: Mapping[str, PileRule]) -> None:
        caches: dict[tuple[int, int], Callable[[Cards], _PileCache]] = {
            _functions(rule): lru_cache(_REMEMBERED_PILES)(partial(_PileCache, rule))
            for rule in rules.values()
        }
        self._piles = [
            (number, caches[_functions(rules[name])]) for number, name in enumerate(names) if name in rules
        ]
        self._names = [name for name in names if name in rules]
        self._targets = [place for place, name in enumerate(self._names) if rules[name].accepts]
        self._vetoes = {name: rule.allows for name, rule in rules.items() if rule.allows}
        self._pulling = [(name, rule) for name, rule in rules.items() if rule.pulls]
        self._moves = lru_cache(maxsize=None)(self._moves_from)

    def _moves_from(self, source: str, count: int) -> list[Move | None]:
        targets = (self._names[place] for place in self._targets)
        return [None if target == source else Move(source, target, count) for target in targets]

    def __call__(self, position: Position) -> list[Move]:
        piles = position.piles
        cached = [look_up(piles[number]) for number, look_up in self._piles]
        targets = [cached[place] for place in self._targets]
        moves = [
            move
            for name, source in zip(self._names, cached, strict=True)
            for count, group in source.groups
            for move, target in zip(self._moves(name, count), targets, strict=True)
            if target[group] and move
        ]
        for name, rule in self._pulling:
            moves += [
                move
                for depth in pullable(rule, position, name)
                for move, target in zip(self._moves(name, depth), targets, strict=True)
                if target[position[name][-depth]] and move
            ]
        if not self._vetoes:
            return moves
        veto = self._vetoes.get
        return [
            move
            for move in moves
            if (not (leave := veto(move.source)) or leave(position, move))
            and (not (arrive := veto(move.target)) or arrive is leave or arrive(position, move))
        ]
