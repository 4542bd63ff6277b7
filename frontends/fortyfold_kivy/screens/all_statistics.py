"""The statistics of all games together, and a line for each that was played."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from fortyfold.i18n import N_, _
from fortyfold_kivy.screens.dialogs import ConfirmPage
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.screens.statistics import StatisticsPage, count_figures, win_rate_text
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.charts import Figure, figures
from fortyfold_kivy.widgets.controls import Entry, PushButton
from fortyfold_kivy.widgets.parts import flow, grid, heading, note

_AT_A_TIME = 20


class AllStatisticsPage(Page):
    """The games are listed with the most played first."""

    title = N_("All games")
    _listed = _AT_A_TIME

    def content(self) -> Iterator[Widget]:
        games, totals = self.profile.all_statistics(), self.profile.overall_statistics()
        tried = Figure("games", _("Games tried"), len({game.address for game in games}))
        streak = Figure("best streak", _("Best streak"), totals.best_streak)
        yield figures([*count_figures(totals), streak, tried], self.inner)
        if not games:
            yield note(_("Play a deal, and it will show here."), self.inner)
            return
        yield heading(_("Game by game"))
        entries = []
        for game in games[: self._listed]:
            counts = game.statistics
            won = _("{won} won of {played} finished").format(
                won=counts.won, played=counts.played - counts.under_way
            )
            detail = " · ".join(filter(None, [won, win_rate_text(counts)]))
            entries.append(
                Entry(game.name, detail, partial(self._open, game.address), name=f"game: {game.address}")
            )
        yield grid(entries, self.inner, 220)
        if len(games) > self._listed:
            yield PushButton(_("Show more"), self._show_more, name="more", size_hint_x=1)
        reset = PushButton(_("Reset all statistics"), self._ask_to_reset, "delete", name="reset")
        yield flow([reset], padding=(0, dp(16), 0, 0))

    def _open(self, address: str) -> None:
        with self.reporting():
            self.shell.open(StatisticsPage(self.shell, self.profile.load(address)))

    def _ask_to_reset(self) -> None:
        question = _("Reset the statistics of every game? Deals under way and Daily Challenges are kept.")
        self.shell.open(ConfirmPage(self, _("Reset"), question, partial(self.profile.reset_statistics, None)))

    def _show_more(self) -> None:
        self._listed += 2 * _AT_A_TIME
        self.refresh()
