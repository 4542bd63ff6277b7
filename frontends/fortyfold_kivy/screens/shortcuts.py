"""The page of gestures and keys."""

from collections.abc import Iterator

from kivy.uix.widget import Widget

from fortyfold.i18n import N_, _
from fortyfold_kivy import theme
from fortyfold_kivy.screens.commands import COMMANDS, key_label
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.parts import Text, flow, heading

_GESTURES = (
    (N_("Drag"), N_("Move a card or a run; the piles that take it light up")),
    (
        N_("Tap or click"),
        N_("Send a card to its best place, or draw from the stock. If piles light up, tap one of them"),
    ),
    (N_("Long press, right-click"), N_("Give a pile's rule, and spread it out to be read")),
    (N_("Flick up or right-click on bare felt"), N_("Send home all that can go")),
    (N_("Pinch"), N_("Zoom the table; two fingers move it, and a double tap on the felt shows it all")),
    (N_("Hold Undo"), N_("Take back move after move")),
)
_MOVING_KEYS = (
    ("← →", N_("Choose a pile; with cards in hand, the next pile that takes them")),
    ("↑ ↓", N_("Take more or fewer cards, then go to the row above or below")),
    ("Enter", N_("Pick cards up, and put them down; twice sends them to their best place")),
    ("Esc", N_("Put the cards back")),
    ("Tab", N_("Go through the buttons")),
    (
        "1 – 9, 0",
        N_("Name a column to move from, then one to move to; twice sends cards to their best place"),
    ),
    ("X", N_("Show a key on every pile, to name it by")),
    ("Shift+1 – 9", N_("Press one of the buttons that some games have beneath the cards")),
)


class ShortcutsPage(Page):
    """Each gesture or key, beside what it does."""

    title = N_("Shortcuts")

    def content(self) -> Iterator[Widget]:
        yield heading(_("Touch and mouse"))
        yield from (self._line(_(gesture), _(does)) for gesture, does in _GESTURES)
        yield heading(_("Moving cards"))
        yield from (self._line(key_label(keys), _(does)) for keys, does in _MOVING_KEYS)
        yield heading(_("Keys"))
        yield from (
            self._line(", ".join(map(key_label, command.keys)), _(command.does)) for command in COMMANDS
        )
        yield self._line("F11", _("Full screen"))

    def _line(self, keys: str, does: str) -> Widget:
        left = min(dp(220), int(self.inner * 0.36))
        meaning = Text(does, self.inner - left - dp(12), colour=theme.MUTED)
        return flow([Text(keys, left, bold=keys[0].isalpha()), meaning])  # the arrows' font has no bold
