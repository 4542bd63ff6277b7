"""The list of tours, and the path of one. Nothing is locked: any stop can be played."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from fortyfold.i18n import N_, _, game_text, ngettext
from fortyfold.tours import Stop, Tour
from fortyfold_kivy import theme
from fortyfold_kivy.screens.dialogs import ProblemsPage
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.controls import Entry, PushButton
from fortyfold_kivy.widgets.parts import Text, note
from fortyfold_kivy.widgets.thumbnails import Thumbnails
from fortyfold_kivy.widgets.tour_path import tour_path, tour_tiles


class _PicturePage(Page):
    """A page of tiles, whose pictures are painted as it rests."""

    widest = 1120

    def __init__(self, shell: Navigator) -> None:
        super().__init__(shell)
        self._thumbnails = Thumbnails(self, self.profile)

    @property
    def is_cramped(self) -> bool:
        """Whether pictures go beside their words, as they do on a phone."""
        return bool(min(self.size) < dp(540))

    def refresh(self, scrolled: float | None = None) -> None:
        super().refresh(scrolled)
        self._thumbnails.page_moved()


class ToursPage(_PicturePage):
    """Every tour, with those that are begun first."""

    title = N_("Tours")

    def __init__(self, shell: Navigator) -> None:
        super().__init__(shell)
        guide = self.profile.guide()
        self._tours = sorted(guide.tours(), key=lambda tour: not 0 < tour.won < len(tour.stops))
        self._problems = guide.problems

    def content(self) -> Iterator[Widget]:
        about = _("A tour is a row of deals, from an easy game to a hard one. Begin wherever you like.")
        yield note(about if self._tours else _("No tour is installed."), self.inner)
        if count := len(self._problems):
            page = ProblemsPage(self.shell, _("Problems"), self._problems)
            detail = ngettext("{count} file is left out.", "{count} files are left out.", count)
            show = partial(self.shell.open, page)
            yield Entry(page.title, detail.format(count=count), show, "no", name="problems")
        yield tour_tiles(self._tours, self._open, self.inner, self.is_cramped)

    def _open(self, tour: Tour) -> None:
        self.shell.open(TourPage(self.shell, tour))


class TourPage(_PicturePage):
    """One tour's stops: what each adds, which are won, and which comes next."""

    def __init__(self, shell: Navigator, tour: Tour) -> None:
        super().__init__(shell)
        self._tour = tour

    def shown_title(self) -> str:
        return game_text(self._tour.name)

    def header(self) -> Iterator[Widget]:
        return self._play_next() if self._is_wide else iter(())

    def content(self) -> Iterator[Widget]:
        tour = self._tour
        sentences = [game_text(tour.summary), _("Every deal can be won.") if tour.bundled else ""]
        if about := " ".join(filter(None, sentences)):
            yield note(about, self.inner)
        if tour.next_stop() is None:
            yield Text(tour.describe_win(), self.inner, 16, theme.GOLD, bold=True)
        if not self._is_wide:
            yield from self._play_next(size_hint_x=1)
        yield Widget(size_hint_y=None, height=dp(2))
        yield tour_path(tour, self._play, self.inner, self.is_cramped)

    @property
    def _is_wide(self) -> bool:
        return bool(self.width > dp(700))

    def _play_next(self, **options: float) -> Iterator[Widget]:
        if stop := self._tour.next_stop():
            label = _("Go on with {game}") if stop.under_way else _("Play {game}")
            play = partial(self._play, stop)
            yield PushButton(
                label.format(game=stop.game.name), play, "play", "primary", name="next", **options
            )

    def _play(self, stop: Stop) -> None:
        with self.reporting():
            self.presenter.stop_watching()
            self.presenter.session.play_stop(self._tour, stop)
            self.shell.to_table()
