"""How to play a game, with pictures of real cards, and the games that are related to it."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from fortyfold import FortyfoldError, Game, Variant
from fortyfold.app import how_to_play
from fortyfold.i18n import N_, _, game_text, listed
from fortyfold_kivy import theme
from fortyfold_kivy.screens.dialogs import play_game
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.table.frame import Frame
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.controls import Control, Entry, PushButton
from fortyfold_kivy.widgets.diagrams import ExamplePicture, LabelledDeal
from fortyfold_kivy.widgets.parts import Text, flow, heading, note


class HelpPage(Page):
    """The rules of any game, which can be played from here."""

    title = N_("How to play")

    def __init__(self, shell: Navigator, variant: Variant) -> None:
        super().__init__(shell)
        self._variant = variant
        self._game: Game | None = None  # the deal that is being played by these rules

    def header(self) -> Iterator[Widget]:
        play = partial(play_game, self.shell, self._variant.rules.address)
        yield PushButton(_("Play"), play, style="primary", name="play")

    def content(self) -> Iterator[Widget]:
        yield from self._introduction()
        yield from self._rules()
        yield from self._related()

    def _related(self) -> Iterator[Widget]:
        if related := self.profile.related(self._variant):
            yield heading(_("Related games"))
        for game in related:
            yield Entry(game.name, game.difference, partial(self._show, game.id), name=f"related: {game.id}")

    def _introduction(self) -> Iterator[Widget]:
        rules = self._variant.rules
        yield Text(rules.name, self.inner, 26, bold=True)
        if rules.summary:
            yield Text(game_text(rules.summary), self.inner, colour=theme.MUTED)
        if rules.aliases:
            yield note(_("It is also called {names}.").format(names=listed(rules.aliases, "or")), self.inner)
        wins = next(
            (game.solver_wins for game in self.profile.games() if game.address == rules.address), None
        )
        if wins:
            yield note(wins.sentence, self.inner)

    def _rules(self) -> Iterator[Widget]:
        try:
            yield from self._sections()
        except FortyfoldError as error:
            yield Text(str(error), self.inner, colour=theme.WARNING)

    def _sections(self) -> Iterator[Widget]:
        variant, game = self._variant, self._game
        for section in how_to_play(variant, game.scoring if game else None):
            yield heading(section.title)
            for paragraph in section.paragraphs:
                yield Text(paragraph.text, self.inner, 16)
                if paragraph.examples:
                    yield flow(ExamplePicture(example, self.inner) for example in paragraph.examples)
            if section.key == "deal":
                first = game.first if game else variant.deal(1)
                yield LabelledDeal(variant, first, self.inner, self.shell.table_frame)

    def _show(self, game_id: str) -> None:
        with self.reporting():
            self.shell.open(HelpPage(self.shell, self.profile.load(game_id)))


class RulesPanel(HelpPage):
    """The rules of the game on the table, beside it. They follow the player from game to game."""

    title = N_("Rules")
    beside_table = True

    def __init__(self, shell: Navigator) -> None:
        super().__init__(shell, shell.presenter.game.variant)

    def rebuild(self) -> None:
        self._game = self.presenter.game
        self._variant = self._game.variant
        super().rebuild()

    def header(self) -> Iterator[Widget]:
        yield PushButton(_("Show me"), self._show_me, name="show me")

    def _show_me(self) -> None:
        if Frame(*self.shell.size, theme.look.density).is_small:  # the lesson needs the room
            self.go_back()
        self.presenter.show_me()

    def first_focus(self) -> Control | None:
        return None  # the keys stay with the cards

    def go_back(self) -> None:
        self.presenter.notices.announce("hide rules")

    def content(self) -> Iterator[Widget]:
        yield from self._rules()
        yield Widget(size_hint_y=None, height=dp(12))
        yield from self._introduction()
        yield from self._related()
