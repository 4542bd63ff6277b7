"""Other ways to set out a variant's piles, for screens that its own layout does not suit.

Only rows of piles are rearranged. A figure such as a pyramid or a grid keeps its shape.
"""

from collections.abc import Sequence
from math import ceil

from attrs import evolve

from fortyfold import Pile

Layout = Sequence[Pile]


def width_of(piles: Layout) -> float:
    return max(pile.x for pile in piles) + 1


def columns_of(piles: Layout) -> list[Pile]:
    return [pile for pile in piles if pile.fan == "down"]


def is_shelved(piles: Layout) -> bool:
    """Whether this is the usual table: columns, and every other pile on shelves above them."""
    columns = columns_of(piles)
    shelf = [pile for pile in piles if pile.fan != "down"]
    top = min((pile.y for pile in columns), default=-1)
    return bool(columns) and all(pile.y + 1 <= top and pile.kind != "tableau" for pile in shelf)


def is_cramped(piles: Layout) -> bool:
    """Whether a pile that should fan sideways has no room to."""
    fanned = [pile for pile in piles if pile.fan == "right"]
    return any(other.y == pile.y and 0 < other.x - pile.x < 2 for pile in fanned for other in piles)


def reshelved(piles: Layout, width: int, column_rows: int = 1) -> Layout | None:
    """The same piles in `width` places, on as many shelves as that takes. None if they do not fit."""
    shelf = [pile for pile in piles if pile.fan != "down"]
    foundations = [pile for pile in shelf if pile.kind == "foundation"]
    for count in range(1, 5):
        right = ceil(len(foundations) / count)
        left = _flowed([pile for pile in shelf if pile.kind != "foundation"], width - right)
        if right <= width and left is not None and len(left) <= count:
            break
    else:
        return None
    placed = [evolve(pile, x=x, y=y) for y, row in enumerate(left) for x, pile in enumerate(row) if pile]
    for y, homes in enumerate(_chunks(foundations, right)):
        start = width - len(homes) if left else (width - len(homes)) / 2
        placed += [evolve(pile, x=start + x, y=y) for x, pile in enumerate(homes)]

    columns = sorted(columns_of(piles), key=lambda pile: (pile.y, pile.x))
    rows = _chunks(columns, ceil(len(columns) / column_rows))
    if len(rows[0]) > width:
        return None
    pitch = min((width - 1) / max(len(rows[0]) - 1, 1), 1.2)
    for number, row in enumerate(rows):
        first = (width - 1 - pitch * (len(row) - 1)) / 2
        placed += [evolve(pile, x=max(first + x * pitch, 0), y=count + number) for x, pile in enumerate(row)]
    order = {pile.name: number for number, pile in enumerate(piles)}
    return sorted(placed, key=lambda pile: order[pile.name])


def mirrored(piles: Layout) -> Layout:
    """Left for right, but with the tableau still reading from the left."""
    right = width_of(piles) - 1
    tableau = [pile.x for pile in piles if pile.kind == "tableau"] or [0]
    shift = right - max(tableau) - min(tableau)
    return [evolve(p, x=max(p.x + shift if p.kind == "tableau" else right - p.x, 0)) for p in piles]


def _flowed(piles: list[Pile], width: int) -> list[list[Pile | None]] | None:
    """Rows that keep each kind together. None stands for the room that a pile fans into."""
    groups: dict[str, list[Pile | None]] = {}
    for pile in piles:
        group = groups.setdefault("stock" if pile.kind == "waste" else pile.kind, [])
        group += [pile, None] if pile.fan == "right" else [pile]
    if groups and width < max(len(groups.get("stock", [])), 1):
        return None
    rows: list[list[Pile | None]] = []
    for group in groups.values():
        if rows and len(rows[-1]) + len(group) <= width:
            rows[-1] += group
        else:
            size = ceil(len(group) / ceil(len(group) / width))
            rows += [group[start : start + size] for start in range(0, len(group), size)]
    return rows


def _chunks(piles: list[Pile], size: int) -> list[list[Pile]]:
    return [piles[start : start + size] for start in range(0, len(piles), size or 1)]
