"""Fitting a game's piles to a table of any size and shape."""

from collections.abc import Mapping, Sequence
from math import inf

from attrs import frozen

from fortyfold.layout.adjustments import mirrored, push_down
from fortyfold.layout.blocks import Direction, Places
from fortyfold.layout.groups import group_piles
from fortyfold.layout.plans import Plan, Planner
from fortyfold.model.piles import Pile

_AUTHORS = 1.15  # what the author's own layout is worth beside the usual table, once its cards are too small
_LARGE_ENOUGH = 1.5  # what it is worth that a finger can hit the cards
_LOOSEST = 1.22  # how far apart piles are drawn to fill a wide table


@frozen
class Layout:
    """Cards of `scale` times the full size, and each pile's `x`, `y` and `fan`, in units of those cards."""

    scale: float
    places: Places
    is_authors: bool = False  # the piles lie as the game's author laid them out
    plan: object = None  # for `like`, as is the next
    without_stock: bool = False


def lay_out(
    piles: Sequence[Pile],
    size: tuple[float, float],
    depths: Mapping[str, float],
    *,
    steps: tuple[float, float] = (0.28, 0.2),
    labels: Mapping[str, Direction] | None = None,
    left_handed: bool = False,
    without_stock: bool = False,
    long_waste: bool = False,
    smallest: float = 0.26,
    written: bool = False,
    fold: bool = False,
    like: Layout | None = None,
) -> Layout:
    """Arrange piles so that the cards are as large as they can be, up to their full size.

    A layout that the game's author gave is kept, unless its cards would be under `smallest` times their
    full size. `written` says that it is the author's even if it looks just like the usual table.
    With `fold`, the columns go into several rows if only that brings the cards up to `smallest`.

    `size` is the width and height of the table, in full-sized cards. `depths` says how many covered cards
    each fan should have room to show, and `steps` how much of each shows: across and down.
    `labels` names the piles that need room for a line of text, and on which side.
    `without_stock` leaves out the stock and the pile that it is drawn onto, for the caller to place.
    `long_waste` asks for a row of its own for the waste, if the cards need not shrink much for it.
    `like` is another layout of these piles, whose arrangement is kept at any size, as a picture of it needs.
    If that one is without its stock, this has the stock at the bottom right.
    """
    groups = group_piles(piles, written)
    draw = groups.draw
    if without_stock or (like and like.without_stock):
        groups = groups._replace(draw=())
    if not groups.body.piles and (without_stock or not draw):
        return Layout(1, {}, without_stock=without_stock)

    def scale_of(plan: Plan) -> float:
        return min(size[0] / plan.block.width, size[1] / plan.block.height, 1)

    def merit(plan: Plan) -> float:
        scale = scale_of(plan)
        if plan.is_authors:
            return inf if scale >= smallest else scale * _AUTHORS
        return scale * plan.worth * (_LARGE_ENOUGH if fold and scale >= smallest else 1)

    planner = Planner(groups, depths, steps, labels or {})
    same = (each for each in planner.plans(long_waste=True) if each.name == like.plan) if like else iter(())
    plan = next(same, None) or max(planner.plans(long_waste), key=merit)
    if like and like.without_stock:
        plan = planner.over_thumb(plan, draw)
    scale, places = scale_of(plan), dict(plan.block.places())
    places = _fill_height(places, plan, size[1] / scale, is_compact=like is not None)
    if left_handed:
        unturned = (groups.body, groups.foundations, *groups.others)
        places = mirrored(places, [[pile.name for pile in group.piles] for group in unturned])
    return Layout(scale, _fill_width(places, size[0] / scale), plan.is_authors, plan.name, without_stock)


def _fill_height(places: Places, plan: Plan, height: float, is_compact: bool) -> Places:
    """Share the spare height among the rows of fans. With no fans, centre the table in it.

    The piles at the foot go to the bottom edge or, in a compact table, no lower than the others reach.
    """
    spare = height - plan.block.height
    rows = {place.y for place in places.values() if place.fan == "down" and place.reach}
    if not rows:
        return {name: place._replace(y=place.y + spare / 2) for name, place in places.items()}
    grown = {
        name: place._replace(reach=place.reach + min(spare / len(rows), place.reach))
        for name, place in places.items()
        if place.fan == "down" and place.reach
    }
    at_foot = {name: places[name] for name in plan.at_foot}
    pushed = push_down(places | grown)
    if all(place.bottom <= height + 0.001 for place in pushed.values()):
        places = pushed
    foot = max(place.bottom for place in places.values()) if is_compact else height
    drop = foot - max((place.bottom for place in at_foot.values()), default=0)
    return places | {name: place._replace(y=place.y + drop) for name, place in at_foot.items()}


def _fill_width(places: Places, width: float) -> Places:
    """Draw the piles apart if there is room and anything fans, and centre them."""
    used = max(place.right for place in places.values())
    loosest = _LOOSEST if any(place.reach and name != "waste" for name, place in places.items()) else 1.03
    stretch = min((width - 1) / (used - 1), loosest) if used > 1 else 1
    margin = (width - 1 - (used - 1) * stretch) / 2
    return {name: place._replace(x=margin + place.x * stretch) for name, place in places.items()}
