"""A scored game's pay table, printed on the felt where no card can come to lie."""

from collections.abc import Iterator

from fortyfold import Game
from fortyfold_kivy import theme
from fortyfold_kivy.table.boxes import Box
from fortyfold_kivy.table.geometry import Geometry
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.controls import Drawn
from fortyfold_kivy.widgets.textures import draw_text, line_of_text

_SIZES = (17, 14, 12, 11)  # dp: the largest that fits is taken
_LINE = 1.35  # of the size of the type


class PayTable(Drawn):
    """Lies beneath the table, and is as large. Without room it shows nothing; the rules have it too."""

    def __init__(self) -> None:
        super().__init__(size_hint=(None, None))
        self.lines: list[tuple[str, str]] = []
        self.box: Box | None = None  # from the table's top left corner
        self._size = 0

    def show(self, game: Game, geometry: Geometry) -> None:
        """Find the place for a game's pay table."""
        score = game.variant.score if game.scoring == "own" else None
        self.lines = [(name, score.format(points)) for name, points in score.pays] if score else []
        self.box = None
        self.redraw()
        if not self.lines:
            return
        taken = [geometry.drop_box(name, game.first[name]) for name in geometry.places]
        labels = (label for label in game.variant.labels(game.first) if label.pile in geometry.places)
        taken += [geometry.label_box(label.pile, label.side) for label in labels]
        for size in map(dp, _SIZES):
            if free := [box for box in self._boxes(size) if not any(map(box.share_of, taken))]:
                self.box, self._size = free[0], size
                return

    def _boxes(self, size: int) -> Iterator[Box]:
        """Yield the places at the table's edges where the lines could stand, the best first."""
        width = (
            max(line_of_text(f"{name} {points}", size).texture.width for name, points in self.lines) + size
        )
        height, edge = len(self.lines) * size * _LINE, size
        for y in ((self.height - height) / 2, self.height - height - edge / 2, edge / 2):
            for x in (self.width - width - 2 * edge, edge):
                if min(x, y) >= 0:
                    yield Box(x, y, width, height)

    def draw(self) -> None:
        if not (box := self.box):
            return
        for number, (name, points) in enumerate(self.lines):
            y = self.top - box.y - (number + 0.5) * self._size * _LINE
            draw_text(line_of_text(name, self._size), theme.MUTED, self.x + box.x, y, 0)
            draw_text(line_of_text(points, self._size, True), theme.GOLD, self.x + box.right, y, 1)
