"""Sorting a game's piles into groups that can be moved about the table without losing their meaning."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from fortyfold.layout.usual import usual_table
from fortyfold.model.piles import Pile


class Group(NamedTuple):
    """Piles that move together. A figure, such as a ring or a pyramid, also keeps its shape."""

    piles: Sequence[Pile] = ()
    is_figure: bool = False


class Groups(NamedTuple):
    draw: Sequence[Pile]  # the stock, and the pile that it is drawn onto
    body: Group  # the tableau, or whatever takes its place in the middle
    foundations: Group
    others: Sequence[Group]  # cells and reserves
    is_usual: bool  # whether the game's author has left the layout to us


def group_piles(piles: Sequence[Pile], written: bool) -> Groups:
    """Group piles by kind. Kinds that the author has laid out among one another become one figure."""
    draw = _draw_piles(piles)
    has_columns = all(pile.fan == "down" for pile in piles if pile.kind == "tableau")
    is_usual = not written and has_columns and list(piles) == usual_table(piles)
    by_kind: dict[str, list[Pile]] = {}
    for pile in sorted(piles, key=lambda pile: pile.kind == "tableau"):
        if pile not in draw:
            is_column = has_columns and pile.kind != "foundation" and pile.fan == "down"
            by_kind.setdefault("tableau" if is_column else pile.kind, []).append(pile)
    # Rows of foundations keep the order in which they are read, since the help counts them by it.
    groups = [
        Group(sorted(kind, key=lambda pile: (pile.y, pile.x) if pile.kind == "foundation" else (0, 0)))
        if is_usual or _lie_in_rows(kind)
        else Group(kind, is_figure=not _is_fanned_tableau(kind))
        for kind in by_kind.values()
    ]
    if not is_usual:
        groups = _join_interlocking(groups)

    body = max(groups, key=lambda group: (_has(group, "tableau"), len(group.piles)), default=Group())
    rest = [group for group in groups if group is not body]
    foundations = next((group for group in rest if _has(group, "foundation")), Group())
    return Groups(draw, body, foundations, [group for group in rest if group is not foundations], is_usual)


def _draw_piles(piles: Sequence[Pile]) -> list[Pile]:
    stock = [pile for pile in piles if pile.kind == "stock"]
    waste = [pile for pile in piles if pile.kind == "waste"]
    foundations = [pile for pile in piles if pile.kind == "foundation"]
    if stock and not waste and len(foundations) == 1:
        is_adjacent = foundations[0].y == stock[0].y and abs(foundations[0].x - stock[0].x) < 1.5
        waste = foundations if is_adjacent else []
    return stock + waste if stock else []


def _has(group: Group, kind: str) -> bool:
    return any(pile.kind == kind for pile in group.piles)


def _is_fanned_tableau(piles: Sequence[Pile]) -> bool:
    """Return whether these are columns or fans. Whatever shape they lie in, they play as well in rows."""
    return any(pile.kind == "tableau" for pile in piles) and all(pile.fan != "none" for pile in piles)


def _lie_in_rows(piles: Sequence[Pile]) -> bool:
    """Return whether only the order of these piles matters. Squared tableau piles may have neighbours."""
    if any(pile.kind == "tableau" and pile.fan == "none" for pile in piles):
        return False
    rows = sorted({pile.y for pile in piles})
    if any(lower - upper < 1 for upper, lower in pairwise(rows)):
        return False
    steps = {
        round(right - left, 2)
        for y in rows
        for left, right in pairwise(sorted(pile.x for pile in piles if pile.y == y))
    }
    return len(steps) <= 1 or all(pile.fan != "none" for pile in piles)


def _join_interlocking(groups: list[Group]) -> list[Group]:
    for one, other in combinations([group for group in groups if not _is_fanned_tableau(group.piles)], 2):
        across = _overlap((pile.x for pile in one.piles), (pile.x for pile in other.piles))
        if across and _overlap((pile.y for pile in one.piles), (pile.y for pile in other.piles)):
            rest = [group for group in groups if group is not one and group is not other]
            return _join_interlocking([*rest, Group([*one.piles, *other.piles], is_figure=True)])
    return groups


def _overlap(ours: Iterable[float], theirs: Iterable[float]) -> bool:
    """Return whether the spans of two sets of cards overlap along one axis."""
    first, second = sorted(ours), sorted(theirs)
    return first[0] < second[-1] + 1 and second[0] < first[-1] + 1
