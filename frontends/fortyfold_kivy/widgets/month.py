"""Daily Challenges as discs: on the days of a month, and on the lines of a day's list."""

import calendar
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Literal

from kivy.uix.gridlayout import GridLayout
from kivy.uix.widget import Widget

from fortyfold.app import Challenge
from fortyfold.i18n import _
from fortyfold_kivy import theme
from fortyfold_kivy.theme import TOUCH, dp
from fortyfold_kivy.widgets.controls import Drawn, Entry, Pressable
from fortyfold_kivy.widgets.dates import WEEKDAYS
from fortyfold_kivy.widgets.parts import Line
from fortyfold_kivy.widgets.textures import draw_panel, draw_symbol, draw_text, line_of_text

Outcome = Literal["won", "assisted", "begun"]
# The colour of a day's disc, and the width of its outline if it is not filled.
_DISCS = {"won": (theme.GOLD, 0), "assisted": (theme.FAINT, 0), "begun": (theme.GOLD, 2)}


def _draw_disc(outcome: Outcome, x: float, y: float, side: int) -> None:
    colour, outline = _DISCS[outcome]
    draw_panel(colour, x - side / 2, y - side / 2, side, side, radius=side, outline=outline)


class Day(Pressable):
    """One day of the calendar. Today is underlined."""

    def __init__(self, day: date, outcome: Outcome | None, is_lit: bool, play: Callable[[], object]) -> None:
        super().__init__(f"day: {day}", play, enabled=day <= date.today())
        self.day, self.outcome, self._is_lit, self._is_today = day, outcome, is_lit, day == date.today()

    def draw(self) -> None:
        self.draw_button(theme.RAISED if self._is_lit else theme.CLEAR)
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
        lit: date,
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
            self.add_widget(Day(day, outcome(day), day == lit, partial(play, day)) if inside else Widget())

    def draw(self) -> None:
        draw_panel(theme.RAISED, *self.pos, *self.size)


class ChallengeEntry(Entry):
    """One game's challenge in a list. Once it is begun, it has the disc that a day would have."""

    def __init__(self, challenge: Challenge, play: Callable[[], object]) -> None:
        game, status = challenge.game, challenge.status if challenge.outcome else ""
        super().__init__(game.name, status, play, "play", name=f"challenge: {game.id}")
        self.challenge = challenge

    def draw_mark(self, x: float, y: float) -> None:
        if outcome := self.challenge.outcome:
            _draw_disc(outcome, x, y, dp(36))
        if self.challenge.done:
            draw_symbol("yes", theme.ON_GOLD if outcome == "won" else theme.TEXT, x, y, 22)
        else:
            super().draw_mark(x, y)


class Legend(Drawn):
    """A day's disc, and what it means."""

    def __init__(self, outcome: Outcome, text: str) -> None:
        self._outcome, self._label = outcome, line_of_text(text, dp(13))
        super().__init__(size_hint=(None, None), size=(self._label.texture.width + dp(32), dp(24)))

    def draw(self) -> None:
        _draw_disc(self._outcome, self.x + dp(8), self.center_y, dp(14))
        draw_text(self._label, theme.MUTED, self.x + dp(22), self.center_y, 0)
