"""The menu, and the page that covers a paused game."""

from collections.abc import Iterator
from functools import partial
from textwrap import shorten

from kivy.uix.widget import Widget

from fortyfold.i18n import N_, _
from fortyfold_kivy import theme
from fortyfold_kivy.play.notices import clock_text
from fortyfold_kivy.screens.dialogs import ProblemsPage
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.controls import Entry, PushButton, Style
from fortyfold_kivy.widgets.parts import Line, Text, flow, grid, heading

# The pages, in order of importance. Each has its name in the index, its symbol and its title.
# Those that lead to something to play come first and are large, with a line on what they are for.
TO_PLAY = (
    ("gallery", "games", N_("Games"), N_("Find a game, or continue one")),
    ("today", "calendar", N_("Today"), N_("Daily Challenges and your streak")),
    ("puzzles", "puzzle", N_("Puzzles"), N_("Few moves win: find the way")),
    ("tours", "path", N_("Tours"), N_("From a family's easiest game to its hardest")),
)
_FOR_THIS_GAME = (
    ("review", "review", N_("Review")),
    ("deals", "number", N_("Deals")),
    ("find", "search", N_("Find a card")),
    ("house rules", "pencil", N_("House rules")),
    ("paused", "pause", N_("Pause")),
)
_FOR_ALL_GAMES = (
    ("options", "options", N_("Options")),
    ("statistics", "chart", N_("Statistics")),
    ("backup", "export", N_("Back up and move")),
    ("shortcuts", "keys", N_("Shortcuts")),
)


class MenuPage(Page):
    """The way to every other page: first what there is to play, then this game's tools, then the rest."""

    title = "Fortyfold"

    def header(self) -> Iterator[Widget]:
        yield PushButton(_("Continue"), self.shell.to_table, "play", "primary", name="continue")

    def content(self) -> Iterator[Widget]:
        yield grid(self._ways_to_play(), self.inner, 300)
        game = self.presenter.game
        if puzzler := self.presenter.puzzler:
            yield heading(f"{game.variant.name}, {puzzler.attempt.puzzle.title}")
            yield grid(self._advice(), self.inner, 300)
        else:
            yield heading(_("{game}, deal {number}").format(game=game.variant.name, number=game.deal))
            yield grid(self._advice(), self.inner, 300)
            yield grid(self._tools(), self.inner, columns=3 if self.inner > dp(540) else 2)
        yield flow((self._button(*page, "flat") for page in _FOR_ALL_GAMES), 0, padding=(0, dp(10), 0, 0))

    def _ways_to_play(self) -> Iterator[Widget]:
        shell = self.shell
        for name, symbol, title, detail in TO_PLAY:
            yield Entry(_(title), _(detail), partial(shell.open, name), symbol, name=name)
        if alerts := self.presenter.notices.alerts:
            page = ProblemsPage(shell, _("Problems"), alerts)
            detail = shorten(alerts[-1], 80, placeholder="…")
            yield Entry(page.title, detail, partial(shell.open, page), "no", name="problems")

    def _advice(self) -> Iterator[Widget]:
        shell, presenter = self.shell, self.presenter
        yield Entry(
            _("How to play"),
            _("The rules beside the table, and a lesson"),
            partial(shell.open, "help"),
            "book",
            name="help",
        )
        if presenter.puzzler:
            leave = partial(shell.to_table, presenter.stop_watching)
            yield Entry(
                _("Back to my game"), _("The puzzle is kept as it stands"), leave, "back", name="leave"
            )
            return
        yield Entry(
            _("Can I still win?"),
            _("Looks at hidden cards; counts as assisted"),
            partial(shell.to_table, presenter.assistant.ask_can_win),
            "search",
            name="can win",
            enabled=not (presenter.game.over or presenter.watching),
        )

    def _tools(self) -> Iterator[Widget]:
        presenter, game = self.presenter, self.presenter.game
        yield from (self._button(*page) for page in _FOR_THIS_GAME)
        yield PushButton(
            _("Unmark") if game.cursor in game.bookmarks else _("Bookmark"),
            partial(self.shell.to_table, presenter.toggle_bookmark),
            "bookmark",
            name="bookmark",
            enabled=not presenter.watching,
        )

    def _button(self, page: str, symbol: str, title: str, style: Style = "raised") -> PushButton:
        return PushButton(_(title), partial(self.shell.open, page), symbol, style, name=page)


class PausedPage(Page):
    """The clock, with the cards out of sight."""

    title = N_("Paused")
    widest = 360

    def content(self) -> Iterator[Widget]:
        game = self.presenter.game
        yield Widget(size_hint_y=None, height=max(self.height / 2 - dp(190), 0))
        clock = clock_text(game.seconds) if self.profile.settings.show_clock else ""
        yield Line(clock, 56, theme.GOLD, 0.5, True, size_hint_y=None, height=dp(72))
        yield Text(game.variant.name, self.inner, 16, theme.MUTED, halign="center", padding=(0, dp(12)))
        yield PushButton(_("Resume"), self.shell.to_table, "play", "primary", name="resume", size_hint_x=1)

    def key(self, name: str, shift: bool) -> bool:
        if name == "p":
            self.shell.to_table()
        return name == "p" or super().key(name, shift)
