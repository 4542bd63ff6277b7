"""Find a card: choose it here, and it is lit on the table."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from fortyfold.i18n import N_, _
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.widgets.controls import PushButton
from fortyfold_kivy.widgets.parts import chips, flow, grid, note


class FindPage(Page):
    """A suit narrows the search, and a rank starts it."""

    title = N_("Find a card")
    widest = 520

    def __init__(self, shell: Navigator) -> None:
        super().__init__(shell)
        self._suit = ""

    def content(self) -> Iterator[Widget]:
        deck = self.presenter.game.variant.rules.deck
        cards = [card for card in deck if not card.joker]
        suits = {"": _("Any suit")} | {card.suit: card.label[-1] for card in cards}
        ranks = {repr(card)[0] + self._suit: card.rank_label for card in cards}
        if joker := next((card for card in deck if card.joker), None):
            ranks["joker"] = joker.label
        yield note(_("Cards that lie face down are never shown."), self.inner)
        yield flow(chips("suit", suits, self._suit, self._choose_suit))
        buttons = [
            PushButton(label, partial(self._find, text), name=f"find: {text}")
            for text, label in ranks.items()
        ]
        yield grid(buttons, self.inner, 64)

    def _choose_suit(self, suit: str) -> None:
        self._suit = suit
        self.refresh()

    def _find(self, text: str) -> None:
        self.shell.to_table(partial(self.presenter.find, text))
