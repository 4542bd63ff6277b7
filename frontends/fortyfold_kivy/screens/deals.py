"""Choosing a deal by number or by difficulty, and sharing or watching one."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from fortyfold.i18n import N_, _
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.system import clipboard
from fortyfold_kivy.widgets.controls import Entry, PushButton
from fortyfold_kivy.widgets.field import Field
from fortyfold_kivy.widgets.parts import grid, heading, note, row


class DealsPage(Page):
    """Other deals of the game on the table, and what can be done with this one."""

    title = N_("Deals")
    _typed = ""

    def key(self, name: str, shift: bool) -> bool:
        if name == "ctrl+v":  # a whole game would not fit in the field
            self._paste()
        return name == "ctrl+v" or super().key(name, shift)

    def content(self) -> Iterator[Widget]:
        yield from self._other_deals()
        yield from self._this_deal()

    def _other_deals(self) -> Iterator[Widget]:
        presenter = self.presenter
        yield heading(_("Play {game}").format(game=presenter.session.game.variant.name))
        field = Field(_("Deal number"), self._typed, self._type, self._play_typed, digits=True, name="number")
        yield row([field, PushButton(_("Play"), self._play_typed, "play", "primary", name="play")])
        yield note(_("A deal number gives the same cards to everyone, on every device."), self.inner)
        yield Entry(
            _("A winnable deal"),
            _("One that is proven to come out"),
            partial(self.shell.to_table, presenter.winnable_deal),
            "yes",
            name="winnable",
        )
        if levels := presenter.session.levels:
            yield grid(map(self._level_button, levels), self.inner, columns=len(levels))
            yield note(_("Deals of every level can be won."), self.inner)
        yield Entry(
            _("Paste"), _("A deal or a whole game from the clipboard"), self._paste, "paste", name="paste"
        )

    def _level_button(self, level: str) -> Widget:
        labels = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}
        deal = partial(self.shell.to_table, partial(self.presenter.winnable_deal, level))
        return PushButton(labels[level], deal, name=f"level: {level}")

    def _this_deal(self) -> Iterator[Widget]:
        session = self.presenter.session
        game = session.game
        deal = f"{game.variant.id} #{game.deal}"
        yield heading(_("Deal {number}").format(number=game.deal))
        yield Entry(
            _("Copy the deal"),
            deal,
            lambda: self._copy(deal, _("The deal is on the clipboard.")),
            "copy",
            name="copy deal",
        )
        yield Entry(
            _("Copy the whole game"),
            _("Its rules, cards and moves"),
            lambda: self._copy(session.export(), _("The game is on the clipboard.")),
            "copy",
            name="copy game",
        )
        yield Entry(
            _("Watch it again"),
            _("Plays the moves from the start"),
            partial(self.shell.to_table, partial(self.presenter.watch, game)),
            "play",
            name="watch",
            enabled=game.can_undo,
        )

    def _type(self, text: str) -> None:
        self._typed = text

    def _play_typed(self) -> None:
        self._play(self._typed)

    def _paste(self) -> None:
        self._play(clipboard.paste())

    def _play(self, text: str) -> None:
        with self.reporting():
            game = self.presenter.session.read_shared(text)
            self.shell.to_table()
            if game.won:
                self.presenter.watch(game)
            else:
                remark = _("Game pasted, at move {number}.").format(number=game.cursor)
                self.presenter.begin(game, remark if game.cursor else "")

    def _copy(self, text: str, remark: str) -> None:
        clipboard.copy(text)
        self.say(remark)
