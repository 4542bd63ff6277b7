"""The page on which the gallery's games are filtered and sorted."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from attrs import Factory, define
from kivy.uix.widget import Widget

from fortyfold.app import Listing
from fortyfold.choosing import FILTERS, ORDERS
from fortyfold.i18n import N_, _, ngettext
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.theme import TOUCH, dp
from fortyfold_kivy.widgets.controls import PushButton
from fortyfold_kivy.widgets.parts import chips, flow, heading, note, row


@define
class Wishes:
    """The names of the filters and the order that the player has chosen."""

    filters: set[str] = Factory(set)
    order: str | None = None

    def button(self, name: str, changed: Callable[[], object]) -> PushButton:
        """Return the button that turns a filter on and off."""

        def toggle() -> None:
            self.filters ^= {name}
            changed()

        label, is_on = _(FILTERS[name].label), name in self.filters
        return PushButton(label, toggle, style="primary" if is_on else "raised", name=f"filter: {name}")


class FiltersPage(Page):
    """Changes `wishes`. `found` lists the games that the gallery would show for them."""

    title = N_("Filter and sort")
    widest = 920

    def __init__(self, shell: Navigator, wishes: Wishes, found: Callable[[], Sequence[Listing]]) -> None:
        super().__init__(shell)
        self._wishes, self._found = wishes, found

    def pinned(self) -> Iterator[Widget]:
        wishes, count = self._wishes, len(self._found())
        label = ngettext("Show {count} game", "Show {count} games", count).format(count=count)
        show = PushButton(
            label, self.go_back, "games", "primary", name="show", size_hint_x=1, enabled=count > 0
        )
        clear = PushButton(_("Reset"), self._clear, name="reset", enabled=wishes != Wishes())
        yield row([show, clear], TOUCH + 6, padding=(0, 0, 0, dp(6)))

    def content(self) -> Iterator[Widget]:
        yield heading(_("Sort"))
        orders = {name: _(order.label) for name, order in ORDERS.items()}
        yield flow(chips("sort", orders, self._wishes.order, self._sort))
        for group, names in groupby(FILTERS, lambda name: FILTERS[name].group):
            yield heading(_(group) or _("Show only"))
            yield flow(self._wishes.button(name, self.refresh) for name in names)
        yield note(
            _("Length, skill and odds come from test deals. A game is left out where they did not tell."),
            self.inner,
        )

    def _sort(self, order: str) -> None:
        self._wishes.order = None if order == self._wishes.order else order
        self.refresh()

    def _clear(self) -> None:
        self._wishes.filters, self._wishes.order = set(), None
        self.refresh()
