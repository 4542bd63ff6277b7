"""The Daily Challenge of one game: today's deal, the streak, and a calendar of days to catch up on."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial

from kivy.uix.widget import Widget

from fortyfold.app import Dailies
from fortyfold.i18n import N_, _
from fortyfold_kivy.screens.dialogs import play_game
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.charts import Figure, figures
from fortyfold_kivy.widgets.controls import PushButton
from fortyfold_kivy.widgets.dates import day_text, month_text
from fortyfold_kivy.widgets.month import Legend, Month, Outcome
from fortyfold_kivy.widgets.parts import Line, Text, chips, flow, heading, note, row


class DailyPage(Page):
    """Offers only games with a bank of proven deals, so that every day can be won."""

    title = N_("Daily Challenge")

    def __init__(self, shell: Navigator) -> None:
        super().__init__(shell)
        banked = (game for game in self.profile.games() if game.has_bank)
        self._games = {
            game.address: game for game in sorted(banked, key=lambda game: (not game.featured, game.featured))
        }
        on_the_table = self.presenter.session.game.variant.rules.address
        self._address = on_the_table if on_the_table in self._games else next(iter(self._games), "")
        self._days = self._days_of(self._address) if self._games else Dailies()
        self._month = date.today().replace(day=1)

    @property
    def _is_wide(self) -> bool:
        width, height = self.shell.size
        return width > max(height, dp(760)) and bool(self._games)

    def rebuild(self) -> None:
        self.widest = 960 if self._is_wide else 560
        super().rebuild()

    def side_width(self) -> int:
        return self.outer // 2 if self._is_wide else 0

    def side(self) -> Iterator[Widget]:
        return self._calendar(self.side_width())

    def content(self) -> Iterator[Widget]:
        if not self._games:
            yield note(_("No game that is installed has a Daily Challenge."), self.inner)
            return
        today, days = date.today(), self._days
        yield Text(self._games[self._address].name, self.inner, 24, bold=True)
        yield note(
            _("{day}: the same deal for everyone, and it can be won.").format(day=day_text(today)), self.inner
        )
        labels = {None: _("Play today's deal"), "begun": _("Go on with today's deal")}
        label = labels.get(_outcome(days, today), _("Play today's deal again"))
        yield PushButton(label, partial(self._play, today), "play", "primary", name="today", size_hint_x=1)
        counts = [
            Figure("streak", _("Streak"), days.streak),
            Figure("best streak", _("Best streak"), days.best_streak),
            Figure("won", _("Days won"), len(days.won)),
        ]
        yield figures(counts, self.inner)
        if not self.side_width():
            yield from self._calendar(self.inner)
        yield heading(_("Games with a Daily Challenge"))
        names = {address: game.name for address, game in self._games.items()}
        yield flow(chips("game", names, self._address, self._choose))

    def _calendar(self, width: int) -> Iterator[Widget]:
        today = date.today()
        earlier = PushButton("", partial(self._turn_month, -1), "back", name="earlier month")
        is_past = self._month < today.replace(day=1)
        later = PushButton("", partial(self._turn_month, 31), "next", name="later month", enabled=is_past)
        yield row([earlier, Line(month_text(self._month), 16, align=0.5), later])
        yield Month(self._month, today, width, partial(_outcome, self._days), self._play)
        yield flow([Legend("won", _("Won")), Legend("assisted", _("Assisted")), Legend("begun", _("Begun"))])
        yield note(_("Tap a day that you missed to play it."), width)

    def _days_of(self, address: str) -> Dailies:
        variant = self.presenter.session.game.variant
        return self.profile.dailies(
            variant if variant.rules.address == address else self.profile.load(address)
        )

    def _play(self, day: date) -> None:
        daily = partial(self.presenter.daily, day)
        if self._address == self.presenter.session.game.variant.rules.address:
            self.shell.to_table(daily)
        else:
            play_game(self.shell, self._address, daily)

    def _choose(self, address: str) -> None:
        with self.reporting():
            self._days, self._address = self._days_of(address), address
            self.refresh(0)

    def _turn_month(self, days: int) -> None:
        self._month = (self._month + timedelta(days)).replace(day=1)
        self.refresh()


def _outcome(days: Dailies, day: date) -> Outcome | None:
    if day in days.won:
        return "won"
    if day in days.assisted:
        return "assisted"
    return "begun" if day in days.begun else None
