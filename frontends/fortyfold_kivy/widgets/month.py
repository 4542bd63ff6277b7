"""A month of Daily Challenges, in which each day up to today can be pressed."""

import calendar
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Literal

from kivy.uix.gridlayout import GridLayout
from kivy.uix.widget import Widget

from fortyfold.i18n import _
from fortyfold_kivy import theme
from fortyfold_kivy.theme import TOUCH, dp
from fortyfold_kivy.widgets.controls import Drawn, Pressable
from fortyfold_kivy.widgets.dates import WEEKDAYS
from fortyfold_kivy.widgets.parts import Line
from fortyfold_kivy.widgets.textures import draw_panel, draw_text, line_of_text

Outcome = Literal["won", "assisted", "begun"]
# The colour of a day's disc, and the width of its outline if it is not filled.
_DISCS = {"won": (theme.GOLD, 0), "assisted": (theme.FAINT, 0), "begun": (theme.GOLD, 2)}


def _draw_disc(outcome: Outcome, x: float, y: float, side: int) -> None:
    colour, outline = _DISCS[outcome]
    draw_panel(colour, x - side / 2, y - side / 2, side, side, radius=side, outline=outline)


class Day(Pressable):
    """One day of the calendar. Today is underlined."""

    def __init__(self, day: date, outcome: Outcome | None, today: date, play: Callable[[], object]) -> None:
        super().__init__(f"day: {day}", play, enabled=day <= today)
        self.day, self.outcome, self._is_today = day, outcome, day == today

    def draw(self) -> None:
        self.draw_button(theme.RAISED if self._is_today else theme.CLEAR)
        if self.outcome:
            _draw_disc(self.outcome, self.center_x, self.center_y, dp(38))
        ink = theme.ON_GOLD if self.outcome == "won" else theme.TEXT if self.enabled else theme.FAINT
        bold = self._is_today or self.outcome == "won"
        draw_text(line_of_text(str(self.day.day), dp(15), bold), ink, *self.center)
        if self._is_today:
            draw_panel(ink, self.center_x - dp(7), self.center_y - dp(12), dp(14), dp(2))


class Month(Drawn, GridLayout):
    """Seven columns of days. On the narrowest screens it reaches into the margins, to suit a finger."""

    def __init__(
        self,
        first: date,
        today: date,
        width: int,
        outcome: Callable[[date], Outcome | None],
        play: Callable[[date], object],
    ) -> None:
        super().__init__(
            cols=7,
            size_hint=(None, None),
            width=7 * max(width // 7, dp(TOUCH)),
            padding=(0, dp(4)),
            pos_hint={"center_x": 0.5},
        )
        self.bind(minimum_height=self.setter("height"))
        for name in WEEKDAYS:
            self.add_widget(Line(_(name), 12.5, theme.MUTED, 0.5, size_hint_y=None, height=dp(30)))
        for day in calendar.Calendar().itermonthdates(first.year, first.month):
            inside = day.month == first.month
            self.add_widget(Day(day, outcome(day), today, partial(play, day)) if inside else Widget())

    def draw(self) -> None:
        draw_panel(theme.RAISED, *self.pos, *self.size)


class Legend(Drawn):
    """A day's disc, and what it means."""

    def __init__(self, outcome: Outcome, text: str) -> None:
        self._outcome, self._label = outcome, line_of_text(text, dp(13))
        super().__init__(size_hint=(None, None), size=(self._label.texture.width + dp(32), dp(24)))

    def draw(self) -> None:
        _draw_disc(self._outcome, self.x + dp(8), self.center_y, dp(14))
        draw_text(self._label, theme.MUTED, self.x + dp(22), self.center_y, 0)
