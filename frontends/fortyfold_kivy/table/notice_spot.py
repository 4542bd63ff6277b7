"""Where a notice can float over the table and hide the least."""

from collections.abc import Sequence

from fortyfold import Position
from fortyfold_kivy.table.boxes import Box
from fortyfold_kivy.table.view import View

_HEIGHTS = 16  # that are tried, from the bottom up
_STOCK, _TOP_CARD, _COVERED_CARD, _EMPTY_PLACE = 6, 2, 0.5, 0.2  # the cost of hiding each
_SUBJECT = 100  # the cost of touching a card or a place that the notice is about
_AWAY = 0.3  # the cost of the very top, or of a side: a notice is looked for in the middle of the bottom


def quietest_place(
    view: View, position: Position, width: float, height: float, subjects: Sequence[Box] = ()
) -> Box:
    """Return the box of that size which covers the fewest cards, and keeps off its `subjects` if it can."""
    geometry, frame = view.geometry, view.geometry.frame
    subjects = [view.shown(subject) for subject in subjects]
    weighted: list[tuple[Box, float]] = []
    for name, place in geometry.places.items():
        cards = position[name]
        costs = {
            spot: _COVERED_CARD if card.face_up else _EMPTY_PLACE
            for spot, card in zip(geometry.spots(name, cards), cards, strict=True)
        }
        if name in ("stock", "waste"):
            costs[geometry.group_box(name, cards)] = _STOCK
        elif cards:
            costs[geometry.group_box(name, cards)] = _TOP_CARD
        weighted += ((view.shown(box), cost) for box, cost in (costs or {place: _EMPTY_PLACE}).items())

    edge = round(6 * frame.dp)
    lowest, middle = frame.height - edge - height, (frame.width - width) / 2
    lefts = {middle, min(edge, middle), max(frame.width - edge - width, middle)}
    tops = [round(lowest - (lowest - edge) * step / _HEIGHTS) for step in range(_HEIGHTS + 1)]
    boxes = [Box(round(x), top, width, height) for top in tops for x in sorted(lefts)]
    level_with: dict[float, list[tuple[Box, float]]] = {  # most cards are wholly above or below a box
        top: [(card, weight) for card, weight in weighted if top - card.height < card.y < top + height]
        for top in tops
    }

    def cost(box: Box) -> float:
        away = (lowest - box.y) / frame.height + abs(box.x - middle) / (middle or 1)
        hidden = sum(box.share_of(card) * weight for card, weight in level_with[box.y])
        touched = sum(1 + share for subject in subjects if (share := box.share_of(subject)))
        return hidden + touched * _SUBJECT + away * _AWAY

    return min(boxes, key=cost)
