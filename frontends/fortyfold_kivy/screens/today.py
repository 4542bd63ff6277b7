"""Today: the day's challenges across the games, the streak, and the days to catch up on."""

from collections.abc import Iterable, Iterator
from datetime import date
from functools import partial

from kivy.uix.widget import Widget

from fortyfold.app import Challenge
from fortyfold.i18n import N_, _, ngettext
from fortyfold_kivy.screens.daily import CalendarPage, DailyPage
from fortyfold_kivy.screens.menu import TO_PLAY
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.widgets.controls import Entry, PushButton
from fortyfold_kivy.widgets.dates import day_text
from fortyfold_kivy.widgets.month import ChallengeEntry
from fortyfold_kivy.widgets.parts import heading, note, row

_LEADS_TO = ("puzzles", "tours")


class TodayPage(CalendarPage):
    """Shows the player's own games and the featured ones, and the rest on request. It loads no game."""

    title = N_("Today")

    def __init__(self, shell: Navigator) -> None:
        super().__init__(shell)
        self._today = self.profile.today(self.day)
        self.days = self._today.days
        self._shows_all = False

    def shown_title(self) -> str:
        return super().shown_title() if self.day == date.today() else day_text(self.day)

    def header(self) -> Iterator[Widget]:
        if self.day != date.today():
            yield PushButton(_("Today"), partial(self.choose_day, date.today()), name="today")

    def choose_day(self, day: date) -> None:
        self.day, self._today = day, self.profile.today(day)
        self.rebuild()
        self.refresh(0)

    def content(self) -> Iterator[Widget]:
        today = self._today
        yield self.streaks()
        yield note(today.summary, self.inner)
        yield from self._list(_("Your games"), today.yours)
        yield from self._list(_("Featured"), today.featured)
        if self._shows_all:
            yield from self._list(_("More games"), sorted(today.others, key=lambda each: each.game.name))
        elif count := len(today.others):
            label = ngettext("Show {count} more game", "Show {count} more games", count).format(count=count)
            yield PushButton(label, self._show_all, "plus", "flat", name="more", size_hint_x=1)
        if not self.side_width():
            yield from self._other_ways()
            yield heading(_("Calendar"))
            yield from self.calendar(self.inner)

    def side(self) -> Iterator[Widget]:
        yield from super().side()
        yield from self._other_ways()

    def _list(self, title: str, challenges: Iterable[Challenge]) -> Iterator[Widget]:
        if lines := [self._line(challenge) for challenge in challenges]:
            yield heading(title)
            yield from lines

    def _line(self, challenge: Challenge) -> Widget:
        game = challenge.game
        entry = ChallengeEntry(challenge, partial(self.play, self.day, game.address))
        calendar = partial(self._open_calendar, game.address)
        button = PushButton("", calendar, "calendar", "flat", name=f"calendar: {game.id}", size_hint_y=1)
        line = row([entry, button], 62, 4)
        entry.bind(height=line.setter("height"))
        return line

    def _other_ways(self) -> Iterator[Widget]:
        yield heading(_("More to play"))
        for name, symbol, title, detail in TO_PLAY:
            if name in _LEADS_TO:
                yield Entry(_(title), _(detail), partial(self.shell.open, name), symbol, name=name)

    def _show_all(self) -> None:
        self._shows_all = True
        self.refresh()

    def _open_calendar(self, address: str) -> None:
        with self.reporting():
            self.shell.open(DailyPage(self.shell, self.profile.load(address)))
