"""Choosing a deal by number, the difficulty or a twin of the game, and sharing or watching a deal."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from fortyfold.i18n import N_, _, game_text
from fortyfold_kivy.screens.dialogs import play_game
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.system import clipboard
from fortyfold_kivy.widgets.controls import Entry, PushButton
from fortyfold_kivy.widgets.field import Field
from fortyfold_kivy.widgets.parts import chips, grid, heading, note, row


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
        yield from self._difficulties()
        yield from self._twins()
        yield from self._this_deal()

    def _other_deals(self) -> Iterator[Widget]:
        presenter = self.presenter
        yield heading(_("Play {game}").format(game=presenter.session.game.variant.name))
        field = Field(_("Deal number"), self._typed, self._type, self._play_typed, digits=True, name="number")
        yield row([field, PushButton(_("Play"), self._play_typed, "play", "primary", name="play")])
        yield note(_("A deal number gives the same cards to everyone, on every device."), self.inner)
        yield Entry(
            _("Paste"), _("A deal or a whole game from the clipboard"), self._paste, "paste", name="paste"
        )

    def _difficulties(self) -> Iterator[Widget]:
        session = self.presenter.session
        levels = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}
        kinds = {"any": _("Any deal"), "winnable": _("Any winnable")}
        labels = kinds | {level: levels[level] for level in session.levels}
        buttons = chips("deals", labels, session.difficulty, self._choose_difficulty)
        yield heading(_("New deals"))
        yield grid(buttons[: len(kinds)], self.inner, columns=len(kinds))
        sentences = [_("Your choice stays with this game.")]
        if rated := buttons[len(kinds) :]:
            yield grid(rated, self.inner, columns=len(rated))
            sentences.append(_("Deals of every level can be won."))
        yield note(" ".join(sentences), self.inner)

    def _choose_difficulty(self, difficulty: str) -> None:
        self.shell.to_table(partial(self.presenter.choose_difficulty, difficulty))

    def _twins(self) -> Iterator[Widget]:
        if twins := self.profile.twins(self.presenter.session.game.variant):
            yield heading(_("Nearly the same game"))
        for twin in twins:
            play = partial(play_game, self.shell, twin.address)
            yield Entry(twin.name, game_text(twin.summary), play, "games", name=f"twin: {twin.id}")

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
