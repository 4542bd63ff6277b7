"""How far each fan may spread, and how its cards share that room."""

from collections.abc import Iterable, Mapping
from itertools import accumulate

from fortyfold import Cards
from fortyfold_kivy.table.boxes import Box
from fortyfold_kivy.table.places import Direction, Slot

_THINNEST_BACK = 0.18  # of the usual step of a face-down card


def fan_rooms(slots: Mapping[str, Slot], felt: Box, obstacles: Iterable[Box]) -> dict[str, float]:
    """Return how far each pile may fan before it meets another pile, an obstacle or the edge of the felt."""
    taken = {name: _extended(slot.box, slot.fan, slot.reach) for name, slot in slots.items()}
    fixed, rooms = list(obstacles), {}
    # Columns have the first claim on free felt.
    for name in sorted(slots, key=lambda name: slots[name].fan != "down"):
        box, fan, _reach = slots[name]
        if fan != "none":
            others = [*fixed, *(other for other_name, other in taken.items() if other_name != name)]
            rooms[name] = _room(
                _facing_down(box, fan),
                _facing_down(felt, fan),
                (_facing_down(other, fan) for other in others),
            )
            taken[name] = _extended(box, fan, rooms[name])
    return rooms


def offsets(cards: Cards, room: float, face_up: float, face_down: float) -> list[float]:
    """Return how far each card lies from the first, given the usual steps. Backs give way before faces."""
    ups = sum(card.face_up for card in cards[:-1])
    downs = max(len(cards) - 1 - ups, 0)
    if ups * face_up + downs * face_down > room:
        left_for_backs = max((room - ups * face_up) / (downs or 1), face_down * _THINNEST_BACK)
        face_down = min(left_for_backs, face_down, room / (ups + downs))
        face_up = min((room - downs * face_down) / (ups or 1), face_up)
    steps = (face_up if card.face_up else face_down for card in cards[:-1])
    return list(accumulate(steps, initial=0.0))[: len(cards)]


def waste_offsets(count: int, room: float, step: float, limit: int | None) -> list[float]:
    """Return the offsets of a pile that shows only its last cards: `limit` of them, or as many as fit."""
    shown = min(count, limit or int(room / step + 0.05) + 1)
    step = min(step, room / max(shown - 1, 1))
    return [max(number - count + shown, 0) * step for number in range(count)]


def _room(box: Box, felt: Box, others: Iterable[Box]) -> float:
    gap = min(box.width, box.height) * 0.07
    ahead = [
        other.y - gap
        for other in others
        if other.y > box.y and other.x < box.right - 1 and box.x < other.right - 1
    ]
    return max(min([felt.bottom, *ahead]) - box.bottom, 0)


def _facing_down(box: Box, direction: Direction) -> Box:
    """Return a box as it lies once the table is turned so that `direction` points down."""
    if direction in ("left", "right"):
        box = Box(box.y, box.x, box.height, box.width)
    return box._replace(y=-box.bottom) if direction in ("left", "up") else box


def _extended(box: Box, direction: Direction, length: float) -> Box:
    x, y, width, height = box
    if direction in ("left", "right"):
        return Box(x - length if direction == "left" else x, y, width + length, height)
    return Box(x, y - length if direction == "up" else y, width, height + length)
