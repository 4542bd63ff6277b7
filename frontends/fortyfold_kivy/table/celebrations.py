"""What the cards do when a game is won. They keep to a stage, which the panel of the win leaves free."""

from collections.abc import Callable, Sequence
from math import atan2, cos, degrees, hypot, pi, sin, tau
from typing import NamedTuple

from fortyfold_kivy.table.boxes import Box, Point
from fortyfold_kivy.table.sprites import Sprite

SECONDS = 6.0

_TALLEST_CARD = 0.24  # of the stage's shorter side


class Pose(NamedTuple):
    """One card's part at one moment. `x` and `y` are in pixels from the middle of the stage."""

    x: float
    y: float
    angle: float = 0  # degrees, against the clock
    scale: float = 1


# Takes a card's place in the pack and the time, both from 0 to 1, and how far a card may go each way.
Figure = Callable[[float, float, Point], Pose]


def _wheel(place: float, time: float, reach: Point) -> Pose:
    across, down = min(reach[0], reach[1] * 2), min(reach[1], reach[0] * 2)
    turns = place + time * 0.7
    return Pose(across * sin(tau * turns), -down * cos(tau * turns), 360 * (round(place + 0.35) - turns))


def _fountain(place: float, time: float, reach: Point) -> Pose:
    """Two streams leap from the middle, and bounce away to the sides."""
    stream, behind = divmod(place * 2, 1)
    side, way = 1 if stream else -1, (behind + time * 1.3) % 1
    bounces = 3 * way**1.6
    height = abs(sin(pi * bounces)) * 0.55 ** int(bounces)
    return Pose(side * reach[0] * way, reach[1] * (1 - 2 * height), -side * 50 * way, _swelling(way, 0.05))


def _fireworks(place: float, time: float, reach: Point) -> Pose:
    """Three rockets burst in turn, each at its own spot, into thirteen rays of sparks."""
    rocket, spark = divmod(place * 3, 1)
    ray, along = divmod(spark * 13, 1)
    age, widest, turns = (time * 3 + rocket / 3) % 1, min(*reach, max(reach) * 0.55), ray / 13
    radius = widest * (0.3 + 0.7 * along) * (1 - (1 - age) ** 4)
    across, down = ((-0.9, -0.2), (0.9, -1), (0.1, 1))[int(rocket)]
    x, y = across * (reach[0] - widest), down * (reach[1] - widest)
    scale = (0.25 + 0.35 * along) * _swelling(age, 0.2)
    return Pose(x + radius * sin(tau * turns), y - radius * cos(tau * turns), -360 * turns, scale)


def _ribbon(place: float, time: float, reach: Point) -> Pose:
    """A band across the stage, with a wave running along it."""
    height, waves = min(reach[1], reach[0]) * 0.85, 1 if reach[0] < 2 * reach[1] else 2
    phase = tau * (waves * place - 2.2 * time)
    slope = atan2(height * tau * waves * cos(phase), 2 * reach[0])
    return Pose(reach[0] * (2 * place - 1), height * sin(phase), -0.7 * degrees(slope))


def _heart(place: float, time: float, reach: Point) -> Pose:
    """The cards run round the outline of a heart, which beats."""
    turn = tau * (place + time * 0.25)
    x = 16 * sin(turn) ** 3
    y = 5 * cos(2 * turn) + 2 * cos(3 * turn) + cos(4 * turn) - 13 * cos(turn) - 2.5
    unit = min(reach[0] / 16, reach[1] / 14.5) * (0.9 + 0.1 * sin(pi * 7 * time) ** 8)
    return Pose(x * unit, y * unit, -x, 0.6)


def _swelling(age: float, share: float) -> float:
    """Return a size that grows from nothing and shrinks again, so that a card can start over unseen."""
    return min(age / share, (1 - age) / share, 1)


CELEBRATIONS: dict[str, Figure] = {
    "wheel": _wheel,
    "fountain": _fountain,
    "fireworks": _fireworks,
    "ribbon": _ribbon,
    "heart": _heart,
}


def pose(name: str, place: float, time: float, stage: Box, card_size: Point) -> tuple[Box, float]:
    """Return a card's box and its angle. However it is turned, it lies within the stage."""
    shrunk = min(min(stage.width, stage.height) * _TALLEST_CARD / card_size[1], 1)
    margin = hypot(*card_size) * shrunk / 2 + 2
    reach = max(stage.width / 2 - margin, 1), max(stage.height / 2 - margin, 1)
    x, y, angle, scale = CELEBRATIONS[name](place, time, reach)
    width, height = (side * shrunk * scale for side in card_size)
    return Box(stage.center[0] + x - width / 2, stage.center[1] + y - height / 2, width, height), angle


def perform(name: str, sprites: Sequence[Sprite], time: float, stage: Box, card_size: Point) -> None:
    """Move the cards from their piles into a celebration and home again, as `time` goes from 0 to 1."""
    for number, sprite in enumerate(sprites):
        place = number / len(sprites)
        out = max(min((time - place * 0.12) * 12, (0.88 + place * 0.12 - time) * 12, 1), 0)
        out = out * out * (3 - 2 * out)
        box, angle = pose(name, place, time, stage, card_size)
        sprite.jump(sprite.goal)
        sprite.at, sprite.angle = sprite.goal.towards(box, out), angle * out


def share_table(table: Box, panel_size: Point, gap: float) -> tuple[Box, Box]:
    """Return the box of the win's panel, and the stage. On a low table they are side by side."""
    width, height = panel_size
    above = table._replace(height=max(table.height - height - gap, 0))
    beside = table._replace(width=max(table.width - width - gap, 0))
    if above.height >= min(table.height / 2, beside.width):
        return Box(table.center[0] - width / 2, above.bottom, width, height), above
    return Box(beside.right, table.center[1] - height / 2, width, height), beside
