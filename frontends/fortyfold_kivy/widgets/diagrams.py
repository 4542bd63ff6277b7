"""Pictures of cards with marks on them, for the help and the review."""

from collections.abc import Iterator, Mapping, Sequence
from math import atan2, cos, sin

from kivy.graphics import Color, SmoothLine

from fortyfold import Example, Move, Pile, Position, Variant
from fortyfold.i18n import _, ngettext
from fortyfold_kivy import theme
from fortyfold_kivy.table.boxes import Box, Point
from fortyfold_kivy.table.frame import Frame
from fortyfold_kivy.theme import Colour, dp
from fortyfold_kivy.widgets.parts import Still
from fortyfold_kivy.widgets.pictures import StillTable, paint_example
from fortyfold_kivy.widgets.textures import draw_panel, draw_symbol, draw_text, line_of_text

_COLOURS: dict[str, Colour] = {  # of each kind of pile's outline and label
    "stock": theme.FOCUS,
    "waste": theme.WARNING,
    "cell": theme.GOOD,
    "reserve": (0.85, 0.75, 1, 1),
    "foundation": theme.GOLD,
    "tableau": theme.TEXT,
}
_LABEL = 20  # dp: the height of a label
_PADDING = 6  # dp of felt round a board


class ExamplePicture(Still):
    """Cards arriving on a pile, with a tick if the rules allow it or a cross if not."""

    def __init__(self, example: Example, widest: int) -> None:
        padding, cards = dp(9), len(example.arriving)
        room = widest if cards > 1 else (widest + dp(8)) // 4 - dp(8)  # four single cards fit in a row
        width = min(dp(64), int((room - 2 * padding) / (1 + 0.3 * cards)))
        super().__init__(paint_example(example, width, round(width * 1.85)), padding)
        self.example = example

    def draw(self) -> None:
        super().draw()
        x, y = self.right - dp(15), self.top - dp(15)
        allowed = self.example.allowed
        draw_panel(theme.GOOD if allowed else theme.WARNING, x - dp(12), y - dp(12), dp(24), dp(24))
        draw_symbol("yes" if allowed else "no", theme.ON_GOLD, x, y, 17)


def table_within(
    variant: Variant, dealt: Position, size: tuple[int, int], table: Frame, deepest: Position | None = None
) -> StillTable:
    """Return a `StillTable` for boards of this size."""
    return StillTable(
        variant, dealt, (size[0] - 2 * dp(_PADDING), size[1] - 2 * dp(_PADDING)), table, deepest
    )


class _Board(Still):
    """A position on the felt. Its boxes count from the widget's top left corner."""

    def __init__(self, table: StillTable, position: Position, above: int, trim: bool) -> None:
        padding = dp(_PADDING)
        super().__init__(table.paint(position, trim), padding, above)
        self.boxes = {
            name: [box._replace(x=box.x + padding, y=box.y + padding + above) for box in boxes]
            for name, boxes in table.boxes(position).items()
        }

    def _outline(self, box: Box, colour: Colour, grown: float, thickness: float) -> None:
        x, y = self.x + box.x - grown, self.top - box.bottom - grown
        draw_panel(colour, x, y, box.width + 2 * grown, box.height + 2 * grown, radius=7, outline=thickness)


class LabelledDeal(_Board):
    """A deal in which each kind of pile is outlined in a colour of its own, and named."""

    def __init__(self, variant: Variant, position: Position, width: int, frame: Frame) -> None:
        height = (
            width * 4 // 5 if frame.is_upright else width * 3 // 5 + dp(60)
        )  # what is not needed is trimmed
        table = table_within(variant, position, (width, height), frame)
        super().__init__(table, position, dp(_LABEL), trim=True)
        shown = [pile for pile in variant.piles if pile.name in self.boxes]
        kinds = {kind: piles for kind in _COLOURS if (piles := [pile for pile in shown if pile.kind == kind])}
        self._piles = {kind: [Box.around(self.boxes[pile.name]) for pile in kinds[kind]] for kind in kinds}
        self._texts = {kind: line_of_text(_name_of(kinds[kind]), dp(12), True) for kind in kinds}
        self.labels: dict[str, Box] = {}
        for kind in self._piles:
            self.labels[kind] = min(self._spots_for(kind), key=lambda spot: self._clutter(spot, kind))

    def _spots_for(self, kind: str) -> Iterator[Box]:
        """Yield where a label could go: above, beneath or beside all its piles, and then any one of them."""
        width, height, gap = self._texts[kind].texture.width + dp(12), dp(_LABEL), dp(3)
        # A label that is wider than its pile may have to make way for that of a neighbour.
        aside = [x for label in self.labels.values() for x in (label.right + gap, label.x - width - gap)]
        for box in (Box.around(self._piles[kind]), *self._piles[kind]):
            across = box.center[0] - width / 2, box.x, box.right - width, *aside
            spots = [(x, y) for x in across for y in (box.y - height - gap, box.bottom + gap)]
            spots += [(x, box.center[1] - height / 2) for x in (box.right + gap, box.x - width - gap)]
            spots += [(x, box.bottom - height) for x in across]
            for x, y in spots:
                x, y = min(max(x, 2), self.width - width - 2), min(max(y, 2), self.height - height - 2)
                yield Box(x, y, width, height)

    def _clutter(self, spot: Box, kind: str) -> float:
        """Return how badly a label would lie: on another label, on other piles, or away from its own."""
        labels = sum(label.share_of(spot) for label in self.labels.values())
        cards = sum(
            box.share_of(spot) * (1 if each == kind else 2)
            for each, boxes in self._piles.items()
            for box in boxes
        )
        grown = Box(spot.x - dp(6), spot.y - dp(6), spot.width + dp(12), spot.height + dp(12))
        is_adrift = not any(box.share_of(grown) for box in self._piles[kind])
        return round(100 * labels + cards + 10 * is_adrift, 2)

    def draw(self) -> None:
        super().draw()
        for kind, boxes in self._piles.items():
            for box in boxes if kind != "tableau" else ():  # the columns are all that is left
                self._outline(box, _COLOURS[kind], 1, 2)
        for kind, box in self.labels.items():
            draw_panel(_COLOURS[kind], self.x + box.x, self.top - box.bottom, box.width, box.height)
            x, y = self.x + box.center[0], self.top - box.center[1]
            draw_text(self._texts[kind], theme.ON_GOLD, x, y)


def _name_of(piles: Sequence[Pile]) -> str:
    """Return what the help calls some piles of one kind."""
    if len({pile.title for pile in piles}) == 1 and piles[0].title:
        return piles[0].title
    count = len(piles)
    names = {
        "stock": _("Stock"),
        "waste": _("Waste"),
        "cell": ngettext("Cell", "Cells", count),
        "reserve": ngettext("Reserve", "Reserves", count),
        "foundation": ngettext("Foundation", "Foundations", count),
        "tableau": _("Columns") if piles[0].fan != "none" else _("Tableau"),
    }
    return names[piles[0].kind]


class MovesOnBoard(_Board):
    """A position, with some moves drawn as outlined cards and arrows, each in its colour."""

    def __init__(self, table: StillTable, position: Position, moves: Mapping[Move, Colour]) -> None:
        super().__init__(table, position, 0, trim=False)
        self.position, self.moves, self._places = position, moves, table.places

    def tip_of(self, move: Move) -> Box | None:
        """Return the box that a move's arrow points at. A draw has none, and neither has a hidden pile."""
        boxes = self.boxes.get(self._places.landing(self.position, move))
        return boxes[-1] if boxes and move.count else None

    def draw(self) -> None:
        super().draw()
        for number, (move, colour) in enumerate(self.moves.items()):
            source = self.boxes.get(move.source, [])[-max(move.count, 1) :]
            if source:  # a hidden pile has no box
                grown = dp(3 + 4 * number)
                self._outline(Box.around(source), theme.ON_GOLD, grown + dp(1), 5)
                self._outline(Box.around(source), colour, grown, 3)
            if source and (tip := self.tip_of(move)):
                self._arrow(Box.around(source).center, tip.center, colour)

    def _arrow(self, start: Point, end: Point, colour: Colour) -> None:
        tail, tip = ((self.x + x, self.top - y) for x, y in (start, end))
        angle = atan2(tail[1] - tip[1], tail[0] - tip[0])
        barbs = [
            (tip[0] + dp(14) * cos(angle + turn), tip[1] + dp(14) * sin(angle + turn)) for turn in (-0.5, 0.5)
        ]
        for ink, width in ((theme.ON_GOLD, dp(4)), (colour, dp(2.5))):  # edged, to show on cards and on felt
            Color(*ink)
            for point in (tail, *barbs):
                SmoothLine(points=[*point, *tip], width=width)
