"""The player's own games, to play, edit, rename, share and delete."""

from collections.abc import Callable, Iterator
from functools import partial

from kivy.uix.widget import Widget

from fortyfold.app import Listing
from fortyfold.authoring import DeletedGame, OwnGame, add_game, deleted_games
from fortyfold.i18n import N_, _, game_text
from fortyfold_kivy.screens.dialogs import NamingPage, play_game
from fortyfold_kivy.screens.house_rules import HouseRulesPage
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.system import clipboard
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.controls import Entry, PushButton
from fortyfold_kivy.widgets.parts import flow, grid, heading, note

_AT_A_TIME = 20


class MyGamesPage(Page):
    """A line for each rule file in the player's folder. Pressing one shows what can be done with it."""

    title = N_("My games")
    _listed = _AT_A_TIME
    _chosen = ""

    def content(self) -> Iterator[Widget]:
        games = sorted(
            (game for game in self.profile.games() if game.own), key=lambda game: game.name.casefold()
        )
        chosen = next((game for game in games if game.id == self._chosen), games and games[0])
        for game in games[: self._listed]:
            detail = game_text(game.summary or game.family)
            yield Entry(game.name, detail, partial(self._choose, game.id), "pencil", name=f"game: {game.id}")
            if game is chosen:
                yield flow(self._actions(game), padding=(0, 0, 0, dp(10)))
        if len(games) > self._listed:
            yield PushButton(_("Show more"), self._show_more, name="more", size_hint_x=1)
        if not games:
            yield note(_("The games that you make or are given will be listed here."), self.inner)

        yield heading(_("Add a game"))
        make = Entry(
            _("House rules"),
            _("Change {game} and keep it").format(game=self.presenter.game.variant.name),
            partial(self.shell.open, "house rules"),
            "plus",
            name="house rules",
        )
        paste = Entry(
            _("Paste a game"), _("Rules that someone has shared"), self._paste, "paste", name="paste"
        )
        yield grid([make, paste], self.inner, 300)
        folder = self.profile.home / "games"
        yield note(_("Each game is a rule file in {folder}.").format(folder=folder), self.inner)

        if deleted := deleted_games(self.profile):
            yield heading(_("Deleted games"))
        for each in deleted[: self._listed]:
            name = each.name
            yield Entry(
                name, _("Bring it back"), partial(self._bring_back, each), "undo", name=f"deleted: {name}"
            )

    def _actions(self, game: Listing) -> Iterator[Widget]:
        yield PushButton(
            _("Play"), partial(play_game, self.shell, game.address), style="primary", name="play"
        )
        for name, label, act in (
            ("edit", _("Edit"), self._edit),
            ("rename", _("Rename"), self._ask_name),
            ("share", _("Share"), self._share),
            ("delete", _("Delete"), self._delete),
        ):
            yield PushButton(label, partial(self._act, act, game), name=name)

    def _act(self, act: Callable[[OwnGame, Listing], None], game: Listing) -> None:
        with self.reporting():  # its file may have gone or broken since the page was built
            act(OwnGame(self.profile, game.id), game)

    def _edit(self, own: OwnGame, _game: Listing) -> None:
        self.shell.open(HouseRulesPage(self.shell, own))

    def _ask_name(self, own: OwnGame, game: Listing) -> None:
        def rename(name: str) -> None:
            own.rename(name)
            self.presenter.follow_edits()
            self.shell.back()

        self.shell.open(NamingPage(self.shell, game.name, _("Rename"), rename))

    def _share(self, own: OwnGame, _game: Listing) -> None:
        clipboard.copy(own.shared_text())
        self.say(_("The rules are on the clipboard. Send them to a friend, who pastes them under My games."))

    def _delete(self, own: OwnGame, game: Listing) -> None:
        own.delete()
        self.refresh()
        self.say(_("{game} has been deleted. You can bring it back on this page.").format(game=game.name))

    def _bring_back(self, game: DeletedGame) -> None:
        with self.reporting():
            name = game.name
            self._choose(game.bring_back())
            self.say(_("{game} has been added.").format(game=name))

    def _paste(self) -> None:
        with self.reporting():
            game_id = add_game(self.profile, clipboard.paste())
            self._choose(game_id)
            self.say(_("{game} has been added.").format(game=self.profile.load(game_id).name))

    def _choose(self, game_id: str) -> None:
        self._chosen = game_id
        self.refresh()

    def _show_more(self) -> None:
        self._listed += _AT_A_TIME
        self.refresh()
