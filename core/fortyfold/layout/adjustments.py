"""Changes to piles that have their places already: making room for fans, and mirroring."""

from collections.abc import Collection, Iterable
from itertools import product

from fortyfold.layout.blocks import Direction, Place, Places

_TRANSPOSED: dict[Direction, Direction] = {
    "none": "none",
    "down": "right",
    "right": "down",
    "up": "left",
    "left": "up",
}
_MIRRORED: dict[Direction, Direction] = {"right": "left", "left": "right"}
_CLEAR = 0.99  # piles this far apart do not touch


def make_room(places: Places) -> Places:
    """Push piles to the right and down, until every fan has its reach."""
    return push_down(_transposed(push_down(_transposed(places))))


def push_down(places: Places) -> Places:
    """Push down whatever lies under a fan or a label. A row of fans, or another kind, moves as one.

    If that would put one pile on another, as it may where kinds are interwoven, nothing is changed.
    """
    kinds_in_rows = {name[0] for name, place in places.items() if place.fan == "down"}
    kinds_in_rows |= {name[0] for name, place in places.items() if _hides_label(places, place)}
    rows: dict[tuple[str, float], Places] = {}
    for name, place in sorted(places.items(), key=lambda item: item[1].y):
        rows.setdefault((name[0], place.y if name[0] in kinds_in_rows else 0), {})[name] = place

    pushing: list[tuple[Place, float]] = []  # piles that fan or have moved, and how far they have moved
    pushed: Places = {}
    for row in rows.values():
        shifts = [
            moved + (max(upper.bottom - lower.top, 0) if _juts_down(upper) else 0)
            for (upper, moved), lower in product(pushing, row.values())
            if upper.y < lower.y and abs(upper.x - lower.x) < _CLEAR
        ]
        shift = max(shifts, default=0)
        pushing += [(place, shift) for place in row.values() if shift or _juts_down(place)]
        pushed |= {name: place._replace(y=place.y + shift) for name, place in row.items()}
    return places if _collide(places, pushed) else pushed


def mirrored(places: Places, unturned: Iterable[Collection[str]]) -> Places:
    """Swap left and right. Each group in `unturned` changes sides, but still reads from the left.

    If that would put one pile on another, as it may inside a lopsided figure, nothing is changed.
    """
    width = max(place.right for place in places.values())
    turned = {
        name: Place(width - 1 - x, y, _MIRRORED.get(fan, fan), reach, _MIRRORED.get(label, label))
        for name, (x, y, fan, reach, label) in places.items()
    }
    for names in filter(None, unturned):
        shift = width - max(places[name].right for name in names) - min(places[name].left for name in names)
        turned |= {name: places[name]._replace(x=places[name].x + shift) for name in names}
    return places if _collide(places, turned) else turned


def _collide(before: Places, after: Places) -> bool:
    """Return whether a change has put a pile on one that it was clear of."""
    moved = [name for name in before if after[name][:2] != before[name][:2]]
    return any(
        _touch(after[one], after[other]) and not _touch(before[one], before[other])
        for one, other in product(moved, before)
    )


def _hides_label(places: Places, lower: Place) -> bool:
    """Return whether a pile lies straight under another, on its label."""
    labelled = (place for place in places.values() if place.label == "down")
    return any(upper.x == lower.x and upper.y + _CLEAR < lower.y < upper.bottom for upper in labelled)


def _juts_down(place: Place) -> bool:
    return "down" in (place.fan, place.label)


def _touch(one: Place, other: Place) -> bool:
    return abs(one.x - other.x) < _CLEAR and abs(one.y - other.y) < _CLEAR


def _transposed(places: Places) -> Places:
    return {
        name: Place(y, x, _TRANSPOSED[fan], reach, _TRANSPOSED[label])
        for name, (x, y, fan, reach, label) in places.items()
    }
