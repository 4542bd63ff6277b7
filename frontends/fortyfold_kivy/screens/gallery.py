"""Finding a game: those under way, favourites, the well-known ones and the families; search and filters."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from functools import partial

from attrs import frozen
from kivy.uix.widget import Widget

from fortyfold.app import Listing
from fortyfold.choosing import FILTERS, ORDERS, Chooser
from fortyfold.i18n import N_, _, game_text, ngettext
from fortyfold_kivy import theme
from fortyfold_kivy.screens.dialogs import play_game
from fortyfold_kivy.screens.filters import FiltersPage, Wishes
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.system.startup import on_a_phone
from fortyfold_kivy.theme import TOUCH, dp
from fortyfold_kivy.widgets import focus
from fortyfold_kivy.widgets.controls import Control, PushButton, Style
from fortyfold_kivy.widgets.field import Field
from fortyfold_kivy.widgets.parts import Text, flow, heading, note, row
from fortyfold_kivy.widgets.scroller import Scroller
from fortyfold_kivy.widgets.thumbnails import Thumbnails
from fortyfold_kivy.widgets.tile_grid import TileGrid, TileLayout, tile_layout
from fortyfold_kivy.widgets.tiles import TileContent

_MOST_FAVOURITES = 1000  # as the settings allow
_MOST_PROBLEMS = 5
_FRONT = None, "", Wishes()  # no shelf, no search and no wishes
_FILTERS_AT_HAND = "unplayed", "beginner", "quick", "skill"  # the others are on the page of filters


@frozen
class _Shelf:
    """Some games under a title. `name` is that of the control which opens them."""

    name: str
    title: str
    games: Sequence[Listing]


class GalleryPage(Page):
    """Plays the chosen game, unless `choose` has another use for its address."""

    title = N_("Games")
    widest = 1500

    def __init__(self, shell: Navigator, choose: Callable[[str], None] | None = None) -> None:
        super().__init__(shell)
        self._choose, self._is_chooser = choose or partial(play_game, shell), choose is not None
        self._search = ""
        self._wishes = Wishes()
        self._shelf: _Shelf | None = None
        self._shown: tuple[_Shelf | None, str, Wishes] = _FRONT
        self._front_scrolled = 0.0
        self._strip: Widget | None = None

    def rebuild(self) -> None:
        self._chooser = Chooser(self.profile)
        self._games = self._chooser.find(order="name")
        self._under_way = {record.address: record for record in self.profile.unfinished()}
        self._thumbnails = Thumbnails(self, self.profile)
        super().rebuild()

    def header(self) -> Iterator[Widget]:
        width = min(self.inner - dp(130), dp(360))
        self._field = Field(
            _("Search"),
            self._search,
            self._find,
            self._choose_first,
            name="search",
            size_hint_x=None,
            width=width,
        )
        yield self._field

    def first_focus(self) -> Control | None:
        return None if on_a_phone() else self._field  # a soft keyboard would hide the games

    def key(self, name: str, shift: bool) -> bool:
        if super().key(name, shift):
            return True
        if len(name) == 1:  # typing searches, wherever the focus was
            focus.give_focus(self, self._field)
        return False

    def go_back(self) -> None:
        if self._is_front:
            super().go_back()
            return
        self._shelf, self._wishes, self._field.text = None, Wishes(), ""
        self.refresh()

    def pinned(self) -> Iterator[Widget]:
        everything = _Shelf("all", _("All games"), self._games)
        showing_all = self._shelf is not None and self._shelf.name == everything.name
        open_all = partial(self._open, None if showing_all else everything)
        is_narrowed = self._wishes != Wishes()
        buttons = [
            PushButton(
                _("Filter and sort"), self._open_filters, "options", _lit(is_narrowed), name="filters"
            ),
            PushButton(_("Surprise me"), self._surprise, name="surprise"),
            PushButton(everything.title, open_all, style=_lit(showing_all), name="shelf: all"),
        ]
        if not self._is_chooser:
            buttons.append(PushButton(_("My games"), partial(self.shell.open, "my games"), name="my games"))
        buttons += [self._wishes.button(name, self.refresh) for name in _FILTERS_AT_HAND]

        width = sum(button.width + dp(8) for button in buttons)
        if width < 2 * self.inner - dp(200) and self.height > dp(600):
            yield flow(buttons, padding=(0, 0, 0, dp(6)))
            return
        scrolled = self._strip.scroll_x if self._strip else 0
        self._strip = Scroller(row(buttons, size_hint_x=None, width=width), sideways=True)
        self._strip.scroll_x = scrolled
        yield row([self._strip], TOUCH + 6, padding=(0, 0, 0, dp(6)))

    def content(self) -> Iterator[Widget]:
        if self._is_front:
            yield from self._front()
            return
        games = self._found()
        if self._shelf and not self._search:
            yield heading(self._shelf.title)
        wishes = self._wishes
        chosen = [_(each.label) for name, each in FILTERS.items() if name in wishes.filters]
        chosen += [_(ORDERS[wishes.order].label)] if wishes.order else []
        if games or chosen:
            yield note(" · ".join([_count(games), *chosen]), self.inner)
        if games:
            yield self._grid([self._game_tile(game) for game in games])
        else:
            yield Text(_("No game matches."), self.inner, 16, theme.MUTED)

    # The front of the gallery

    @property
    def _is_front(self) -> bool:
        return self._shown == _FRONT

    def _front(self) -> Iterator[Widget]:
        for problem in self.profile.problems[:_MOST_PROBLEMS]:
            yield Text(problem, self.inner, 14, theme.WARNING)
        listed = {game.address: game for game in self._games}
        under_way = [  # a game that is played by its path, or whose file is gone, is not listed
            listed.get(address) or Listing(address, record.name, "", "", address)
            for address, record in self._under_way.items()
        ]
        favourites = [game for game in self._games if game.address in self.profile.settings.favorites]
        known = sorted((game for game in self._games if game.featured), key=lambda game: game.featured)
        low = tile_layout(self.inner, low=True)  # these two shelves are often short, and must leave room
        yield from self._section(_Shelf("continue", _("Continue"), under_way), low, max(low[0], 2))
        yield from self._section(_Shelf("favourites", _("Favourites"), favourites), low, max(2 * low[0], 4))
        yield from self._section(_Shelf("known", _("Well-known games"), known), self._layout, len(known))

        families: dict[str, list[Listing]] = {}
        for game in sorted(
            self._games, key=lambda game: (game.name != game.family, not game.featured, game.featured)
        ):
            families.setdefault(game.family, []).append(game)
        yield heading(_("Families"))
        yield self._grid(
            [self._family_tile(games) for games in sorted(families.values(), key=len, reverse=True)]
        )

    def _section(self, shelf: _Shelf, layout: TileLayout, most: int) -> Iterator[Widget]:
        """Show the first games of a shelf, with a way to the rest."""
        if shelf.games:
            yield heading(shelf.title)
            yield self._grid([self._game_tile(game, shelf.name) for game in shelf.games[:most]], layout)
        if len(shelf.games) > most:
            label = _("Show all {count}").format(count=len(shelf.games))
            yield PushButton(label, partial(self._open, shelf), name=f"shelf: {shelf.name}")

    # Tiles

    @property
    def _layout(self) -> TileLayout:
        return tile_layout(self.inner, low=min(self.size) < dp(600))

    def _grid(self, contents: Sequence[TileContent], layout: TileLayout | None = None) -> Widget:
        return TileGrid(contents, layout or self._layout, self.scroll, self._thumbnails.page_moved)

    def _game_tile(self, game: Listing, section: str = "game") -> TileContent:
        record = self._under_way.get(game.address)
        return TileContent(
            f"{section}: {game.id}",
            game,
            game.name,
            game_text(game.summary),
            facts=_facts(game),
            choose=partial(self._choose, game.address),
            badge=_("At move {number}").format(number=record.moves) if record else "",
            progress=partial(self._chooser.progress, game),
            starred=game.address in self.profile.settings.favorites,
            star=partial(self._set_favourite, game.address),
        )

    def _family_tile(self, games: Sequence[Listing]) -> TileContent:
        """Make the tile of a family, whose namesake or best known game comes first."""
        family = games[0].family
        shelf = _Shelf(f"family: {family}", game_text(family), games)
        names = ", ".join(game.name for game in games[:12])
        return TileContent(
            shelf.name, games[0], shelf.title, names, _count(games), partial(self._open, shelf)
        )

    # What the player does

    def _found(self) -> list[Listing]:
        among = self._shelf.games if self._shelf and not self._search.strip() else self._games
        return self._chooser.find(self._search, self._wishes.filters, self._wishes.order, among)

    def refresh(self, scrolled: float | None = None) -> None:
        """Build the page anew. Other games start at the top, and the front where the player left it."""
        shown = self._shelf, self._search.strip(), deepcopy(self._wishes)
        if shown != self._shown:
            if self._shown == _FRONT:
                self._front_scrolled = self.scrolled
            scrolled = self._front_scrolled if shown == _FRONT else 0
        self._shown = shown
        super().refresh(scrolled)

    def _open(self, shelf: _Shelf | None) -> None:
        self._field.text = ""
        self._shelf = shelf
        self.refresh()

    def _find(self, text: str) -> None:
        self._search = text
        self.refresh()

    def _open_filters(self) -> None:
        self.shell.open(FiltersPage(self.shell, self._wishes, self._found))

    def _surprise(self) -> None:
        """Choose any of the games that are found, and if possible not the one on the table."""
        games, on_the_table = self._found(), self.presenter.game.variant.rules.address
        if game := self._chooser.surprise([game for game in games if game.address != on_the_table] or games):
            self._choose(game.address)

    def _choose_first(self) -> None:
        if self._search.strip() and (games := self._found()):
            self._choose(games[0].address)

    def _set_favourite(self, address: str, starred: bool) -> None:
        others = [each for each in self.profile.settings.favorites if each != address]
        favourites = [*others, address] if starred else others
        self.presenter.change_settings(favorites=tuple(favourites[-_MOST_FAVOURITES:]))


def _lit(chosen: bool) -> Style:
    return "primary" if chosen else "raised"


def _facts(game: Listing) -> str:
    """Return a game's length and skill on one line, and its odds on the next."""
    if not (share := game.solver_wins):
        return ""
    labels = share.labels
    odds = labels.pop() if share.odds else ""
    return f"{' · '.join(labels)}\n{odds}".strip()


def _count(games: Sequence[Listing]) -> str:
    return ngettext("{count} game", "{count} games", len(games)).format(count=len(games))
