"""How one game has gone: its figures, a chart, the top ten and past deals."""

from collections.abc import Callable, Iterator
from functools import partial

from kivy.uix.widget import Widget

from fortyfold import Game, Variant
from fortyfold.app import Bests, Record, Statistics, describe_help
from fortyfold.i18n import N_, _, format_number, ngettext, pgettext
from fortyfold_kivy.play.notices import clock_text
from fortyfold_kivy.screens.dialogs import ConfirmPage
from fortyfold_kivy.screens.gallery import GalleryPage
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.charts import Chart, Figure, figures
from fortyfold_kivy.widgets.controls import Entry, PushButton
from fortyfold_kivy.widgets.dates import day_text
from fortyfold_kivy.widgets.parts import chips, flow, grid, heading, note, row

_CHARTED, _AT_A_TIME = 30, 10


def count_figures(totals: Statistics) -> Iterator[Figure]:
    """Yield the figures that one game and all games have alike."""
    yield Figure("played", _("Played"), totals.played)
    yield Figure("won", _("Won"), totals.won)
    yield Figure("lost", _("Not won"), totals.played - totals.under_way - totals.won)
    yield Figure("under way", _("Under way"), totals.under_way)
    yield Figure("win rate", _("Win rate"), win_rate_text(totals))
    yield Figure("assisted", _("Assisted"), totals.assisted)


def win_rate_text(totals: Statistics) -> str | None:
    """Return the share of decided games that were won, or None if there are none."""
    rate = totals.win_rate
    return None if rate is None else _("{percent}%").format(percent=round(100 * rate))


class StatisticsPage(Page):
    """The statistics of one game: by default, the one on the table."""

    title = N_("Statistics")

    def __init__(self, shell: Navigator, variant: Variant | None = None) -> None:
        super().__init__(shell)
        self._variant = variant or self.presenter.game.variant
        self._shows_top_ten = False
        self._listed = _AT_A_TIME

    def content(self) -> Iterator[Widget]:
        shell, variant = self.shell, self._variant
        choose = Entry(variant.name, _("Choose another game"), self._choose_game, "games", name="choose")
        everything = partial(shell.open, "all statistics")
        overall = Entry(_("All games"), _("Your totals, game by game"), everything, "chart", name="all games")
        yield grid([choose, overall], self.inner, 300)

        totals = self.profile.statistics(variant)
        yield figures(self._figures(totals), self.inner)
        if totals.under_way:
            yield note(_("The win rate counts only finished deals, not those under way."), self.inner)
        if totals.without_hints != Bests():
            yield heading(_("Without hints"))
            yield figures(self._bests(totals.without_hints, totals.scoring, "unhinted "), self.inner)
        if totals.total is not None:
            yield self._running_total(totals.total)
        past = self.profile.history(variant, max(self._listed + 1, _CHARTED))
        if not past:
            yield note(_("Play a deal, and it will show here."), self.inner)
            return
        yield Chart(past[:_CHARTED][::-1], totals.scoring, partial(self._score_text, totals.scoring))
        lists = {False: _("Past deals"), True: _("Top ten")}
        yield flow(chips("top ten", lists, self._shows_top_ten, self._show_list), padding=(0, dp(10), 0, 0))
        yield from self._top_ten() if self._shows_top_ten else self._past_deals(past)
        reset = PushButton(_("Reset these statistics"), self._ask_to_reset, "delete", name="reset")
        yield flow([reset], padding=(0, dp(16), 0, 0))

    # Figures

    def _figures(self, totals: Statistics) -> Iterator[Figure]:
        yield from count_figures(totals)
        yield Figure("streak", _("Streak"), totals.streak)
        yield Figure("best streak", _("Best streak"), totals.best_streak)
        yield from self._bests(
            Bests(totals.best_seconds, totals.best_moves, totals.best_score), totals.scoring
        )

    def _bests(self, bests: Bests, scoring: str, prefix: str = "") -> Iterator[Figure]:
        time = None if bests.seconds is None else clock_text(bests.seconds)
        score = None if bests.score is None else self._score_text(scoring, bests.score)
        yield Figure(f"{prefix}best time", _("Best time"), time)
        yield Figure(f"{prefix}best moves", _("Fewest moves"), bests.moves)
        yield Figure(f"{prefix}best score", _("Best score"), score)

    def _running_total(self, total: int) -> Widget:
        title = _("Running total: {score}").format(score=self._score_text("own", total))
        return Entry(title, _("Start it again from nothing"), self._ask_to_reset_total, "retry", name="total")

    def _score_text(self, scoring: str, points: int) -> str:
        own = self._variant.score
        return own.format(points) if own and scoring == "own" else format_number(points)

    # Lists of deals

    def _top_ten(self) -> Iterator[Widget]:
        best = self.profile.top_games(self._variant)
        for place, record in enumerate(best, 1):
            title = _("{place}. Deal {number}").format(place=place, number=record.deal)
            yield self._deal_row(record, title)
        if not best:
            yield note(_("Your best games without assistance will be listed here."), self.inner)

    def _past_deals(self, past: list[Record]) -> Iterator[Widget]:
        under_way = {record.id for record in self.profile.unfinished()}
        for record in past[: self._listed]:
            if record.won:
                title = _("Deal {number}: won, assisted") if record.assisted else _("Deal {number}: won")
            elif record.played_out:
                title = _("Deal {number}: played out by the solver")
            elif record.id in under_way or record.daily:  # a day's challenge stays open
                title = _("Deal {number}: under way")
            else:
                title = _("Deal {number}: not won")
            yield self._deal_row(record, title.format(number=record.deal))
        if len(past) > self._listed:
            yield PushButton(_("Show more"), self._show_more, name="more", size_hint_x=1)

    def _deal_row(self, record: Record, title: str) -> Widget:
        """Return a deal's line, which watches it if it was won or else goes on with it; and its Retry."""
        facts = [
            day_text(record.played_at.date()),
            clock_text(record.seconds),
            ngettext("{count} move", "{count} moves", record.moves).format(count=record.moves),
        ]
        if record.scoring != "none":
            facts.append(_("score {score}").format(score=self._score_text(record.scoring, record.score)))
        if record.hints is not None and record.undos is not None:
            facts.append(describe_help(record.hints, record.undos))
        if record.daily:
            facts.append(_("Daily Challenge"))
        use = partial(self._open, record, self.presenter.watch if record.won else self.presenter.begin)
        entry = Entry(title, " · ".join(facts), use, name=f"deal: {record.id}")
        retry = partial(self._open, record, lambda game: self.presenter.begin(game.retry()))
        label = pgettext("play a past deal from its start", "Retry")
        button = PushButton(label, retry, "retry", "bar", name=f"again: {record.id}", size_hint_y=1)
        box = row([entry, button], 62, 4)
        entry.bind(height=box.setter("height"))
        return box

    # What the player does

    def _open(self, record: Record, use: Callable[[Game], object]) -> None:
        with self.reporting():
            self.shell.to_table(partial(use, self.profile.open_saved(record)))

    def _choose_game(self) -> None:
        def look_at(address: str) -> None:
            with gallery.reporting():
                self._variant = self.profile.load(address)
                self.shell.back()

        gallery = GalleryPage(self.shell, look_at)
        self.shell.open(gallery)

    def _ask_to_reset(self) -> None:
        question = _("Reset the statistics of {game}? Its deal under way and its Daily Challenges are kept.")
        self._confirm(question, self.profile.reset_statistics)

    def _ask_to_reset_total(self) -> None:
        self._confirm(_("Start the running total of {game} again?"), self.profile.reset_total)

    def _confirm(self, question: str, reset: Callable[[Variant], object]) -> None:
        question = question.format(game=self._variant.name)
        self.shell.open(ConfirmPage(self, _("Reset"), question, partial(reset, self._variant)))

    def _show_list(self, top_ten: bool) -> None:
        self._shows_top_ten = top_ten
        self.refresh()

    def _show_more(self) -> None:
        self._listed += 2 * _AT_A_TIME
        self.refresh()
