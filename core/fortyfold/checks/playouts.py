"""Seeded random games that show what a variant's rules do, in the end game as well as in the opening."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from fortyfold.engine.variant import Variant
from fortyfold.errors import PluginError
from fortyfold.model.cards import Card
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.position import Position

DEALS = 24
_LONGEST_PLAYOUT = 300
_CLEARING = 0.02  # the share of luck that empties a column


class Sample(NamedTuple):
    """A position, its legal moves, and the position that one of them led to."""

    position: Position
    legal: list[Move]
    after: Position


class _Style(NamedTuple):
    """How often a playout does each of these, where it can. Its other moves are chosen at random."""

    luck: float  # changes two cards over, so that one can be played, or empties a column
    home: float
    draw: float


# Fair play seldom gets far. With luck, columns empty and foundations fill; by drawing, the redeals run out.
_STYLES = (_Style(0.9, 0.9, 0.2), _Style(0, 0.5, 0.1), _Style(0.3, 0.2, 0.8), _Style(0.4, 0.3, 0.1))


class Playouts:
    """Yields the same samples each time. They are played only as far as they are asked for."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._samples: list[Sample] = []
        self._unplayed = (sample for deal in range(1, DEALS + 1) for sample in self._playout(deal))

    def __iter__(self) -> Iterator[Sample]:
        yield from self._samples
        for sample in self._unplayed:
            self._samples.append(sample)
            yield sample

    def _playout(self, deal: int) -> Iterator[Sample]:
        variant, random, style = self._variant, Random(deal), _STYLES[deal % len(_STYLES)]
        position, is_fair = variant.deal(deal), True
        for _move in range(_LONGEST_PLAYOUT):
            try:
                if variant.is_over(position):
                    yield Sample(position, variant.legal_moves(position), position)
                    return
                legal = variant.legal_moves(position)
                if random.random() < style.luck or (style.luck and not legal):
                    is_fair = False
                    position = _luckier(variant, position, random)
                    legal = variant.legal_moves(position)
                after = (
                    variant.apply(position, _choose(position, legal, style, random)) if legal else position
                )
            except PluginError:
                if is_fair:
                    raise
                return  # a rule need not cope with a position that its game never has
            yield Sample(position, legal, after)
            if not legal and not style.luck:
                return
            position = after


def _choose(position: Position, legal: list[Move], style: _Style, random: Random) -> Move:
    homes = position.names("foundation")
    homeward = [move for move in legal if move.target in homes and move.source not in homes]
    if homeward and random.random() < style.home:
        return random.choice(homeward)
    if DRAW in legal and random.random() < style.draw:
        return DRAW
    onward = [move for move in legal if move.source not in homes]
    return random.choice(onward if onward and random.random() < 0.9 else legal)


def _with_a_gap(position: Position, random: Random) -> Position | None:
    """Return a position in which one column of several cards has been slipped under another."""
    columns = [name for name in position.names("tableau") if len(position[name]) > 1]
    if len(columns) < 2:
        return None
    emptied, grown = random.sample(columns, 2)
    return position.replace({emptied: (), grown: position[emptied] + position[grown]})


def _luckier(variant: Variant, position: Position, random: Random) -> Position:
    """Return a position in which a top card has changed places with another, if possible a wanted one."""
    homes = position.names("foundation")
    spots = [(name, place) for name in position if name not in homes for place in range(len(position[name]))]
    tops = [(name, place) for name, place in spots if place == len(position[name]) - 1 and name != "stock"]
    if not tops:
        return position
    if random.random() < _CLEARING and (cleared := _with_a_gap(position, random)):
        return cleared

    def card_at(spot: tuple[str, int]) -> Card:
        return position[spot[0]][spot[1]]

    random.shuffle(spots)
    home = random.choice(homes) if homes else None
    wanted = (
        spot for spot in spots if home and variant.prober.accepts(home, position[home], (card_at(spot).up,))
    )
    one, other = random.choice(tops), next(wanted, spots[0])
    piles = {name: list(position[name]) for name in (one[0], other[0])}
    for here, there in ((one, other), (other, one)):
        piles[here[0]][here[1]] = card_at(there).up if card_at(here).face_up else card_at(there).down
    return position.replace(piles)
