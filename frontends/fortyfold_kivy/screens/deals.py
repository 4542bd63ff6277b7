"""Choosing a deal by number, and sharing or watching one."""

from collections.abc import Iterator

from kivy.uix.widget import Widget

from fortyfold import FortyfoldError
from fortyfold.storage.exchange import export_game
from fortyfold_kivy import theme
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.sharing import deal_as_text, game_from_text
from fortyfold_kivy.theme import Colour
from fortyfold_kivy.widgets.controls import Entry, PushButton
from fortyfold_kivy.widgets.parts import Text, heading, row


class DealsPage(Page):
    title = "Deals"
    _typed = ""
    _said: tuple[str, Colour] = (
        "A deal number gives the same cards to everyone, on every device.",
        theme.MUTED,
    )

    def pinned(self) -> Iterator[Widget]:
        text, colour = self._said
        yield row([Text(text, self.inner, 14, colour, max_lines=3, pos_hint={"center_y": 0.5})], 54)

    def key(self, name: str, shift: bool) -> bool:
        if name == "ctrl+v":  # a whole game would not fit in the field
            self._paste()
        return name == "ctrl+v" or super().key(name, shift)

    def content(self) -> Iterator[Widget]:
        from fortyfold_kivy.widgets.field import Field  # slow to import, and most pages do without

        shell, session, game = self.shell, self.session, self.session.game
        assistant = session.assistant

        def play_typed() -> None:
            self._play(self._typed)

        yield heading(f"Play {game.variant.name}")
        field = Field(
            "Deal number", self._typed, lambda text: setattr(self, "_typed", text), play_typed, digits=True
        )
        yield row([field, PushButton("Play", play_typed, "play", "primary")])
        yield Entry(
            "Daily Challenge",
            "Today's deal, the same for everyone",
            lambda: shell.to_table(assistant.deal_daily),
            "calendar",
        )
        yield Entry(
            "A winnable deal",
            "One that is proven to come out",
            lambda: shell.to_table(session.winnable_deal),
            "yes",
        )
        yield Entry("Paste", "A deal or a whole game from the clipboard", self._paste, "paste")

        yield heading(f"Deal {game.deal}")
        yield Entry(
            "Copy the deal", deal_as_text(game), lambda: self._copy(deal_as_text(game), "The deal"), "copy"
        )
        yield Entry(
            "Copy the whole game",
            "Its rules, cards and moves",
            lambda: self._copy(export_game(game), "The game"),
            "copy",
        )
        yield Entry(
            "Watch it again",
            "Plays the moves from the start",
            lambda: shell.to_table(lambda: session.watch(game)),
            "play",
            enabled=game.can_undo,
        )

    def _play(self, text: str) -> None:
        try:
            game = game_from_text(text, self.session)
        except FortyfoldError as error:
            self._say(str(error), theme.WARNING)
        else:
            said = f"Game pasted, at move {game.cursor}." if game.cursor else ""
            self.shell.to_table(
                lambda: self.session.watch(game) if game.won else self.session.begin(game, said)
            )

    def _paste(self) -> None:
        from kivy.core.clipboard import Clipboard

        self._play(Clipboard.paste() or "")

    def _copy(self, text: str, what: str) -> None:
        from kivy.core.clipboard import Clipboard

        Clipboard.copy(text)
        self._say(f"{what} is on the clipboard.", theme.GOOD)

    def _say(self, text: str, colour: Colour) -> None:
        self._said = text, colour
        self.refresh()
