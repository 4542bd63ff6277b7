"""A tour as a path: its stops beside a line that turns gold as they are won, and its tile in the list."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from fortyfold.i18n import game_text
from fortyfold.tours import Stop, Tour
from fortyfold_kivy import theme
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.controls import Drawn
from fortyfold_kivy.widgets.parts import grid
from fortyfold_kivy.widgets.textures import (
    draw_panel,
    draw_symbol,
    draw_text,
    line_of_text,
    wrapped_text,
)
from fortyfold_kivy.widgets.tiles import Tile, TileContent

_GAP, _INSET, _PADDING = 8, 6, 10  # dp: between tiles, round the felt, and round the words
_FOOT, _MARKER, _DISC = 24, 40, 30  # dp
_NARROWEST, _NARROWEST_LOW = 235, 340  # dp, of a tile with its picture above the words, or beside them


class _WholeTile(Tile):
    """A tile that is as tall as all of its words. A `low` one has the picture beside them."""

    def __init__(self, content: TileContent, width: int, low: bool, lit: bool = False) -> None:
        super().__init__()
        self.refresh_view_attrs(None, 0, {"content": content})
        self._low, self._lit = low, lit
        if low:
            self._felt = min(int(width * 0.36), dp(170)), dp(96)
        else:
            self._felt = width - 2 * dp(_INSET), round(width * 0.54)
        self._indent = (self._felt[0] + dp(_INSET) if low else 0) + dp(_PADDING + 2)
        self._room = width - self._indent - dp(_PADDING)
        self._lines = [(wrapped_text(content.title, dp(16), self._room, True), theme.TEXT)]
        if content.summary:
            self._lines.append((wrapped_text(content.summary, dp(13.5), self._room), theme.MUTED))
        words = sum(label.texture.height + dp(4) for label, _ink in self._lines) + 2 * dp(_PADDING)
        words += dp(_FOOT) if content.facts else 0
        felt = self._felt[1] + dp(_INSET)
        self.needed_height: int = max(words, felt + dp(_INSET)) if low else words + felt
        self.size_hint, self.width = (None, 1), width

    @property
    def felt_size(self) -> tuple[int, int]:
        return self._felt[0], max(self._felt[1], int(self.height - 2 * dp(_INSET)) if self._low else 0)

    def draw(self) -> None:
        _x, y = self.draw_felt()
        if self._lit and not self.focus:
            draw_panel(theme.GOLD, *self.pos, *self.size, radius=14, outline=2)
        left, top = self.x + self._indent, (self.top if self._low else y) - dp(_PADDING)
        for label, ink in self._lines:
            draw_text(label, ink, left, top - label.texture.height / 2, 0)
            top -= label.texture.height + dp(4)
        self.draw_foot(left, self.y + dp(_PADDING + _FOOT / 2 - 2), self._room)

    def draw_foot(self, left: float, middle: float, room: int) -> None:
        """Draw the line beneath the words."""
        draw_text(line_of_text(self.content.facts, dp(13), True, room), theme.GOLD, left, middle, 0)


class _TourTile(_WholeTile):
    """A tour in the list: the game that comes next, and the path in small."""

    def __init__(self, tour: Tour, choose: Callable[[], object], width: int, low: bool) -> None:
        pictured = (tour.next_stop() or tour.stops[-1]).game
        name, summary = game_text(tour.name), game_text(tour.summary)
        content = TileContent(f"tour: {tour.id}", pictured, name, summary, tour.progress, choose)
        super().__init__(content, width, low)
        self._tour = tour

    def draw_foot(self, left: float, middle: float, room: int) -> None:
        stops, ink = self._tour.stops, theme.GOLD if self._tour.won else theme.MUTED
        label = line_of_text(self.content.facts, dp(12), False, room)
        draw_text(label, ink, left + room, middle, 1)
        step = min((room - label.texture.width - dp(8)) / len(stops), dp(16))
        side = min(int(step * 0.7), dp(10))
        for index, stop in enumerate(stops if side >= dp(4) else ()):
            colour = theme.GOLD if stop.won else theme.FAINT
            draw_panel(colour, left + index * step, middle - side / 2, side, side, radius=5)


class _Marker(Drawn):
    """A stop's number or its tick, on its stretch of the path. That runs down beside `low` tiles."""

    def __init__(self, tour: Tour, stop: Stop, low: bool) -> None:
        super().__init__(size_hint=(None, 1) if low else (1, None), size=(dp(_MARKER), dp(_MARKER)))
        self._stop, self._low, self._is_next = stop, low, stop == tour.next_stop()
        self._before = tour.stops[stop.number - 2] if stop.number > 1 else None
        self._is_last = stop.number == len(tour.stops)

    def draw(self) -> None:
        stop, radius = self._stop, dp(_DISC / 2)
        x, y = (self.x + radius, self.center_y) if self._low else (self.center_x, self.top - radius)
        if self._before:
            self._draw_stretch(x, y, self._before.won, onwards=False)
        if not self._is_last:
            self._draw_stretch(x, y, stop.won, onwards=True)
        disc = x - radius, y - radius, 2 * radius, 2 * radius
        if stop.won:
            draw_panel(theme.GOLD, *disc, radius=_DISC)
            draw_symbol("yes", theme.ON_GOLD, x, y, 18)
        else:
            draw_panel(theme.GOLD if self._is_next else theme.FAINT, *disc, radius=_DISC, outline=2)
            ink = theme.GOLD if self._is_next else theme.MUTED
            draw_text(line_of_text(str(stop.number), dp(14), True), ink, x, y)

    def _draw_stretch(self, x: float, y: float, is_walked: bool, onwards: bool) -> None:
        """Draw the path from the disc at a point to halfway to its neighbour."""
        near, thick = dp(_DISC / 2 + 4), dp(2)
        far = ((self.height if self._low else self.width) + dp(_GAP)) / 2 + is_walked  # so gold has no seam
        colour = theme.GOLD if is_walked else theme.FAINT
        if self._low:
            draw_panel(colour, x - thick / 2, y - far if onwards else y + near, thick, far - near, radius=0)
        else:
            draw_panel(colour, x + near if onwards else x - far, y - thick / 2, far - near, thick, radius=0)


def tour_tiles(tours: Sequence[Tour], choose: Callable[[Tour], object], width: int, low: bool) -> Widget:
    """Return the list of tours."""
    columns = max(width // dp(_NARROWEST_LOW if low else _NARROWEST), 1)
    tiles = [_TourTile(tour, partial(choose, tour), _share(width, columns), low) for tour in tours]
    for tile in tiles:
        tile.size_hint_min_y = tile.needed_height
    return grid(tiles, width, columns=columns)


def tour_path(tour: Tour, play: Callable[[Stop], object], width: int, low: bool) -> Widget:
    """Return a tour's stops: one beneath the other if `low`, and otherwise in rows of about equal length."""
    count, most = len(tour.stops), max(width // dp(_NARROWEST), 1)
    columns = 1 if low else max(ceil(count / ceil(count / most)), min(most, 3))
    across = _share(width, columns) - (dp(_MARKER) if low else 0)
    cells = []
    for stop in tour.stops:
        state = "" if stop.won else tour.state_of(stop)  # the tick says that it is won
        name, adds = f"stop: {stop.number}", game_text(stop.adds)
        content = TileContent(name, stop.game, stop.game.name, adds, state, partial(play, stop))
        tile = _WholeTile(content, across, low, lit=stop == tour.next_stop())
        cell = BoxLayout(orientation="horizontal" if low else "vertical")
        cell.padding = 0, 0, 0, 0 if low else dp(12)
        cell.size_hint_min_y = tile.needed_height + (0 if low else dp(_MARKER) + dp(12))
        cell.add_widget(_Marker(tour, stop, low))
        cell.add_widget(tile)
        cells.append(cell)
    return grid(cells, width, columns=columns)


def _share(width: int, columns: int) -> int:
    return (width + dp(_GAP)) // columns - dp(_GAP)
