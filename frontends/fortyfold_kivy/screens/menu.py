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
from fortyfold_kivy.widgets.controls import Entry, PushButton
from fortyfold_kivy.widgets.parts import Line, Text, grid

# The name of each page in the index, its symbol, its title and what it is for.
_PAGES = (
    ("gallery", "games", N_("Games"), N_("Find a game, or continue one")),
    ("help", "book", N_("How to play"), N_("The rules beside the table, and a lesson")),
    ("daily", "calendar", N_("Daily Challenge"), N_("Today's deal, your streak and missed days")),
    ("review", "review", N_("Review"), N_("Go back over this deal, move by move")),
    ("find", "search", N_("Find a card"), N_("Lights it on the table")),
    ("deals", "number", N_("Deals"), N_("Choose, share or watch a deal")),
    ("statistics", "chart", N_("Statistics"), N_("Wins, streaks and past deals")),
    ("house rules", "pencil", N_("House rules"), N_("Change this game and keep it")),
    ("options", "options", N_("Options"), N_("Scoring, cards, table and sound")),
    ("backup", "export", N_("Back up and move"), N_("Take everything to another machine")),
    ("shortcuts", "keys", N_("Shortcuts"), N_("Keys and gestures")),
    ("paused", "pause", N_("Pause"), N_("Stop the clock and hide the cards")),
)


class MenuPage(Page):
    """The way to every other page."""

    title = "Fortyfold"

    def content(self) -> Iterator[Widget]:
        yield grid(self._entries(), self.inner, 300)

    def _entries(self) -> Iterator[Widget]:
        shell, presenter, game = self.shell, self.presenter, self.presenter.game
        on_the_table = _("{game}, deal {number}").format(game=game.variant.name, number=game.deal)
        yield Entry(_("Continue"), on_the_table, shell.to_table, "play", name="continue")
        yield Entry(
            _("Can I still win?"),
            _("Looks at hidden cards; counts as assisted"),
            partial(shell.to_table, presenter.assistant.ask_can_win),
            "search",
            name="can win",
            enabled=not (game.over or presenter.watching),
        )
        is_marked = game.cursor in game.bookmarks
        yield Entry(
            _("Unmark") if is_marked else _("Bookmark"),
            _("Keep this position, to return to it in Review"),
            partial(shell.to_table, presenter.toggle_bookmark),
            "bookmark",
            name="bookmark",
            enabled=not presenter.watching,
        )
        for name, symbol, title, detail in _PAGES:
            yield Entry(_(title), _(detail), partial(shell.open, name), symbol, name=name)
        if alerts := presenter.notices.alerts:
            page = ProblemsPage(shell, _("Problems"), alerts)
            detail = shorten(alerts[-1], 80, placeholder="…")
            yield Entry(page.title, detail, partial(shell.open, page), "no", name="problems")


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
