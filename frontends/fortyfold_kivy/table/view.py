"""Zooming and panning: which part of the table is on the screen."""

from fortyfold_kivy.table.boxes import Box, Point
from fortyfold_kivy.table.geometry import Geometry

_LARGEST_CARD = 170  # dp: zooming in ends when a card is this wide,
_LEAST_OF_MOST_ZOOM = 1.5  # but any table can be enlarged this much
_NEARLY_FIT = 1.08  # a pinch that ends under this zoom was meant to show the whole table


class View:
    """Turns points of the screen into points of the table, and back. The screen never leaves the table."""

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self.zoom = 1.0
        self._corner: Point = (0, 0)  # the point of the table at the top left of the screen

    @property
    def visible(self) -> Box:
        """The part of the table that is on the screen."""
        frame = self.geometry.frame
        return Box(*self._corner, frame.width / self.zoom, frame.height / self.zoom)

    def on_table(self, point: Point) -> Point:
        """Return the point of the table that shows at a point of the screen."""
        return self._corner[0] + point[0] / self.zoom, self._corner[1] + point[1] / self.zoom

    def on_screen(self, point: Point) -> Point:
        """Return where a point of the table shows."""
        return (point[0] - self._corner[0]) * self.zoom, (point[1] - self._corner[1]) * self.zoom

    def shown(self, box: Box) -> Box:
        """Return where a box of the table shows."""
        return Box(*self.on_screen((box.x, box.y)), box.width * self.zoom, box.height * self.zoom)

    def fit(self) -> None:
        """Show the whole table."""
        self.zoom, self._corner = 1.0, (0, 0)

    def fit_if_nearly(self) -> None:
        """Show the whole table if that is nearly what shows."""
        if self.zoom < _NEARLY_FIT:
            self.fit()

    def pin(self, table_point: Point, screen_point: Point, zoom: float) -> None:
        """Zoom, and show a point of the table at a point of the screen, as far as the limits allow."""
        frame = self.geometry.frame
        most = max(_LARGEST_CARD * frame.dp / self.geometry.card_width, _LEAST_OF_MOST_ZOOM)
        self.zoom = zoom = min(max(zoom, 1), most)
        self._corner = (
            min(max(table_point[0] - screen_point[0] / zoom, 0), frame.width - frame.width / zoom),
            min(max(table_point[1] - screen_point[1] / zoom, 0), frame.height - frame.height / zoom),
        )

    def pan(self, across: float, down: float) -> None:
        """Look so many pixels of the screen further to the right and down."""
        self.pin(self.on_table((across, down)), (0, 0), self.zoom)
