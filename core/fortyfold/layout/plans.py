"""The ways in which a game's groups of piles can be put together into a table."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from fortyfold.layout.adjustments import make_room
from fortyfold.layout.blocks import (
    CENTER,
    LEFT,
    RIGHT,
    Block,
    Direction,
    Place,
    above,
    around,
    beside,
    in_rows,
    shelf_over,
)
from fortyfold.layout.groups import Group, Groups
from fortyfold.model.piles import Pile

# What each kind of plan is worth beside the usual table. A plan that is less familiar to the player
# has to earn its place with larger cards.
_EXTRA_ROW = 0.97  # for each further shelf, or further row of columns
_AT_THE_SIDES = 0.93  # the stock and foundations beside the columns
_FOLDED = 0.87  # the columns in more than one row
_WRAPPED = 0.72  # each row of a grid on two lines
_WASTE_ROW = 1.25  # a long waste along the foot of the table, which is worth some size

_MOST_SHELVES, _MOST_ROWS, _TALLEST_SIDE = 4, 8, 8
_LONG_ROW = 10  # the most piles side by side that a phone can show well
_SHELF_GAP, _ROW_GAP, _SIDE_GAP, _WIDE_GAP = 0.06, 0.12, 0.2, 0.3
_LOOSEST = 1.15  # how far the body is stretched to match a wider shelf


class Plan(NamedTuple):
    name: tuple[str, int, int]  # its kind, and which body and shelf it has: the same at any size
    block: Block
    worth: float = 1
    at_foot: Sequence[str] = ()  # piles that belong at the bottom edge, however tall the table is
    is_authors: bool = False  # whether it is the layout that the game's author drew


class Planner:
    """Lists the plans for one game. The arguments are those of `lay_out`."""

    def __init__(
        self,
        groups: Groups,
        depths: Mapping[str, float],
        steps: tuple[float, float],
        labels: Mapping[str, Direction],
    ) -> None:
        self._groups, self._depths, self._steps, self._labels = groups, depths, steps, labels

    def plans(self, long_waste: bool) -> Iterator[Plan]:
        """Yield every plan, the most familiar first."""
        groups = self._groups
        if not groups.is_usual:
            rest = (groups.body, groups.foundations, *groups.others)
            piles = [*groups.draw, *(pile for group in rest for pile in group.piles)]
            yield Plan(("drawn", 0, 0), self._as_drawn(piles), is_authors=True)
        shelves, sides = list(self._shelves()), list(self._sides())
        at_foot = [pile.name for pile in groups.draw]
        for shape, (body, worth) in enumerate(self._bodies()):
            for number, (left, right) in enumerate(shelves):
                loose = body
                if not groups.body.is_figure and 1 < body.width < left.width + right.width:
                    loose = body.stretched(min((left.width + right.width - 1) / (body.width - 1), _LOOSEST))
                block = shelf_over(loose, left, right, _SHELF_GAP)
                yield Plan(("shelf", shape, number), block, worth * _EXTRA_ROW**number)
            for number, (left, right) in enumerate(sides):
                block = beside(left, body, right, gap=_SIDE_GAP)
                yield Plan(("sides", shape, number), block, worth * _AT_THE_SIDES, at_foot)
            if long_waste and len(groups.draw) == 2 and body.width > 4:
                yield Plan(("waste row", shape, 0), self._over_waste_row(body), worth * _WASTE_ROW, at_foot)

    def over_thumb(self, plan: Plan, draw: Sequence[Pile]) -> Plan:
        """Return a plan that was made without the stock and the waste, with those beneath it at the right."""
        reach = max(plan.block.width - 2 - _SIDE_GAP, 0)
        places = (
            {pile.name: Place(0, 0) if pile.fan == "none" else Place(0, 0, "left", reach)}
            for pile in reversed(draw)
        )
        row = beside(*map(around, places), gap=_SIDE_GAP)
        return plan._replace(
            block=above(plan.block, row, gap=_WIDE_GAP, align=RIGHT), at_foot=[p.name for p in draw]
        )

    def _over_waste_row(self, body: Block) -> Block:
        """Return the body under a shelf of the other piles, and over a row for the stock and waste alone."""
        groups = self._groups
        others = beside(*(block for group in groups.others for block in self._blocks(group)))
        table = shelf_over(body, others, beside(*self._blocks(groups.foundations)), _SHELF_GAP)
        stock, waste = groups.draw
        row = around({stock.name: Place(0, 0), waste.name: Place(1, 0, "right", table.width - 2)})
        return above(table, row)

    def _bodies(self) -> Iterator[tuple[Block, float]]:
        """Yield each shape that the body can take, and what it is worth."""
        body = self._groups.body
        if body.is_figure:
            yield self._as_drawn(body.piles), 1
            if wrapped := _wrapped_grid(body.piles):
                yield wrapped, _WRAPPED
            return
        yield from self._rows([self._single(pile) for pile in body.piles])
        if any(pile.fan == "right" for pile in body.piles):
            # Such a fan shows the same when it is turned downwards, and a narrow screen needs that.
            yield from self._rows([self._single(pile, "down") for pile in body.piles])

    def _rows(self, blocks: list[Block]) -> Iterator[tuple[Block, float]]:
        """Yield the blocks of the body's piles in one row, in two rows, and so on."""
        # Reserves and cells stand a little apart, or they would pass for columns.
        apart = sum(pile.kind != "tableau" for pile in self._groups.body.piles) % max(len(blocks), 1)
        others, columns = beside(*blocks[:apart]), blocks[apart:]
        are_columns = bool(blocks) and blocks[-1].height > 1
        # The fewer columns there are, the more a player expects them in one row.
        folded = _FOLDED * min(len(blocks) / (_LONG_ROW + 1), 1) ** 2 if are_columns else _FOLDED
        gap = _ROW_GAP if are_columns else 0
        yield beside(others, beside(*columns), gap=_WIDE_GAP), 1
        for count in range(2, min(len(blocks) // 2, _MOST_ROWS) + 1):
            worth = folded * _EXTRA_ROW ** (count - 2)
            stacked = in_rows(blocks[:apart], count, LEFT, gap)
            yield beside(stacked, in_rows(columns, count, CENTER, gap), gap=_WIDE_GAP), worth
            if apart > 1:
                yield above(others, in_rows(columns, count - 1, CENTER, gap), gap=_ROW_GAP), worth

    def _shelves(self) -> Iterator[tuple[Block, Block]]:
        """Yield the two ends of the shelf: in one row, in two rows, and so on."""
        groups = self._groups
        draw = beside(*map(self._single, groups.draw))
        if any(pile.fan == "right" for pile in groups.draw):  # or its top card would pass for a neighbour
            draw = beside(draw, Block(width=_SIDE_GAP))
        others = [block for group in groups.others for block in self._blocks(group)]
        foundations = self._blocks(groups.foundations)
        for count in range(1, min(max(len(foundations), len(others) + 1), _MOST_SHELVES) + 1):
            if count == 1 or not others:
                left = beside(draw, *others)
            else:
                left = above(draw, in_rows(others, count - bool(groups.draw)), align=0)
            yield left, in_rows(foundations, count, RIGHT if left.width else CENTER)

    def _sides(self) -> Iterator[tuple[Block, Block]]:
        """Yield the blocks to the left and to the right of the body, the tallest first."""
        groups = self._groups
        draw = above(*(self._single(pile, "up") for pile in reversed(groups.draw)))
        others = [block for group in groups.others for block in self._blocks(group, "down")]
        foundations = self._blocks(groups.foundations)
        for count in range(min(max(len(foundations), len(others), 1), _TALLEST_SIDE), 0, -1):
            left, right = in_rows(foundations, count), in_rows(others, count)
            yield left, beside(right, draw)
            if others and groups.draw:
                yield left, above(right, draw, align=RIGHT)
                yield above(left, right, gap=_SIDE_GAP), draw

    def _blocks(self, group: Group, turned: Direction | None = None) -> list[Block]:
        if group.is_figure:
            return [self._as_drawn(group.piles)]
        return [self._single(pile, turned) for pile in group.piles]

    def _single(self, pile: Pile, turned: Direction | None = None) -> Block:
        fan = turned if turned and pile.fan != "none" else pile.fan
        return around({pile.name: self._place(pile, fan)})

    def _as_drawn(self, piles: Sequence[Pile]) -> Block:
        return around(make_room({pile.name: self._place(pile, pile.fan) for pile in piles}))

    def _place(self, pile: Pile, fan: Direction) -> Place:
        across, down = self._steps
        reach = 0 if fan == "none" else self._depths.get(pile.name, 0) * (across if fan == "right" else down)
        return Place(pile.x, pile.y, fan, reach, self._labels.get(pile.name, "none"))


def _wrapped_grid(piles: Sequence[Pile]) -> Block | None:
    """Wrap each row of a wide grid onto two lines, like text. Return None for any other figure."""
    rows: dict[float, list[Pile]] = {}
    for pile in sorted(piles, key=lambda pile: (pile.y, pile.x)):
        rows.setdefault(pile.y, []).append(pile)
    across = {tuple(pile.x for pile in row) for row in rows.values()}
    length = len(piles) // len(rows)
    if len(across) > 1 or length < _LONG_ROW or any(pile.fan != "none" for pile in piles):
        return None
    half = ceil(length / 2)
    lines = [
        around({pile.name: Place(n % half + n // half / 2, n // half) for n, pile in enumerate(row)})
        for row in rows.values()
    ]
    return above(*lines, gap=_WIDE_GAP)
