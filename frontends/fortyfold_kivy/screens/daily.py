"""The calendar of Daily Challenges, and the page that shows it for one game."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial

from kivy.uix.widget import Widget

from fortyfold import Variant
from fortyfold.app import Dailies
from fortyfold.i18n import N_, _
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.charts import Figure, figures
from fortyfold_kivy.widgets.controls import PushButton
from fortyfold_kivy.widgets.dates import day_text, month_text
from fortyfold_kivy.widgets.month import Legend, Month, Outcome
from fortyfold_kivy.widgets.parts import Line, Text, flow, note, row


class CalendarPage(Page):
    """A page with a calendar of `days`, which a wide window shows in a second column."""

    days: Dailies

    def __init__(self, shell: Navigator) -> None:
        super().__init__(shell)
        self.day = date.today()  # the one that is lit
        self._month = self.day.replace(day=1)

    def choose_day(self, day: date) -> None:
        """Do what a tap on a day does."""
        raise NotImplementedError

    @property
    def _is_wide(self) -> bool:
        width, height = self.shell.size
        return width > max(height, dp(760))

    def rebuild(self) -> None:
        self.widest = 960 if self._is_wide else 560
        super().rebuild()

    def side_width(self) -> int:
        return max(self.outer * 9 // 20, dp(340)) if self._is_wide else 0

    def side(self) -> Iterator[Widget]:
        return self.calendar(self.side_width())

    def streaks(self) -> Widget:
        """Build the row of figures."""
        counts = [
            Figure("streak", _("Streak"), self.days.streak),
            Figure("best streak", _("Best streak"), self.days.best_streak),
            Figure("won", _("Days won"), len(self.days.won)),
        ]
        return figures(counts, self.inner)

    def calendar(self, width: int) -> Iterator[Widget]:
        """Build the month, with its buttons and its legend."""
        is_past = self._month < date.today().replace(day=1)
        earlier = PushButton("", partial(self._turn_month, -1), "back", name="earlier month")
        later = PushButton("", partial(self._turn_month, 31), "next", name="later month", enabled=is_past)
        yield row([earlier, Line(month_text(self._month), 16, align=0.5), later])
        yield Month(self._month, self.day, width, self.outcome_of, self.choose_day)
        yield flow([Legend("won", _("Won")), Legend("assisted", _("Assisted")), Legend("begun", _("Begun"))])
        yield note(_("Tap a day that you missed to play it."), width)

    def outcome_of(self, day: date) -> Outcome | None:
        """Return how a day stands."""
        if day in self.days.won:
            return "won"
        if day in self.days.assisted:
            return "assisted"
        return "begun" if day in self.days.begun else None

    def play(self, day: date, address: str) -> None:
        """Go to the table with a challenge."""
        self.shell.to_table(partial(self.presenter.daily, day, address))

    def _turn_month(self, days: int) -> None:
        self._month = (self._month + timedelta(days)).replace(day=1)
        self.refresh()


class DailyPage(CalendarPage):
    """One game's challenge of today, its own streak, and its days to catch up on."""

    title = N_("Daily Challenge")

    def __init__(self, shell: Navigator, variant: Variant) -> None:
        super().__init__(shell)
        self._variant, self.days = variant, self.profile.dailies(variant)

    def choose_day(self, day: date) -> None:
        self.play(day, self._variant.rules.address)

    def content(self) -> Iterator[Widget]:
        yield Text(self._variant.name, self.inner, 24, bold=True)
        promise = _("{day}: the same deal for everyone, and it can be won.")
        yield note(promise.format(day=day_text(self.day)), self.inner)
        labels = {None: _("Play today's deal"), "begun": _("Go on with today's deal")}
        label = labels.get(self.outcome_of(self.day), _("Play today's deal again"))
        play = partial(self.choose_day, self.day)
        yield PushButton(label, play, "play", "primary", name="today", size_hint_x=1)
        yield self.streaks()
        if not self.side_width():
            yield from self.calendar(self.inner)
