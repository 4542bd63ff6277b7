"""The buttons and figures around the table: along the bottom, or in two rails on a low screen."""

from collections.abc import Callable

from kivy.uix.widget import Widget

from fortyfold.i18n import _, pgettext
from fortyfold_kivy.play.presenter import Presenter
from fortyfold_kivy.table.boxes import Box
from fortyfold_kivy.theme import TOUCH, dp
from fortyfold_kivy.widgets.controls import PushButton
from fortyfold_kivy.widgets.status import Figures, Title

_BAR, _RAIL, _STRIP = 60, 60, 52  # dp
_LOW_SCREEN, _NARROW_SCREEN = 500, 860  # dp
_FAR_BUTTONS = 4  # Menu to Retry; the rest lie under the thumb

_Buttons = dict[str, tuple[str, Callable[[], object]]]  # by name: the label and the action


class Toolbar(Widget):
    """Covers the whole screen, and leaves `table_area` free."""

    def __init__(self, presenter: Presenter, open_page: Callable[[str], None]) -> None:
        super().__init__(size_hint=(None, None))
        self._presenter, self._open_page = presenter, open_page
        self.title, self.figures = Title(presenter), Figures(presenter)
        self._buttons: dict[str, PushButton] = {}
        self._figure_count = 0
        self._is_for_a_puzzle = False

    def table_area(self) -> Box:
        """Return the part of the screen that is left for the cards."""
        if self._has_rails:
            return Box(self.x + dp(_RAIL), self.y, self.width - 2 * dp(_RAIL), self.height)
        strip = dp(_STRIP) if self._has_strip else 0
        return Box(self.x, self.y + dp(_BAR), self.width, self.height - dp(_BAR) - strip)

    def rebuild(self) -> None:
        """Make the buttons again, for a new size, look or language."""
        presenter = self._presenter
        self._is_for_a_puzzle = bool(presenter.puzzler)
        ways_on: _Buttons = {
            "Games": (_("Games"), lambda: self._open_page("gallery")),
            "New": (pgettext("deal", "New"), presenter.next_deal),
        }
        if presenter.puzzler:
            ways_on = {
                "Leave": (pgettext("puzzle", "Leave"), presenter.stop_watching),
                "Next": (pgettext("puzzle", "Next"), presenter.next_deal),
            }
        buttons: _Buttons = {
            "Menu": (_("Menu"), lambda: self._open_page("menu")),
            **ways_on,
            "Retry": (_("Retry"), presenter.retry),
            "Hint": (_("Hint"), presenter.show_hint),
            "Redo": (_("Redo"), presenter.redo),
            "Undo": (_("Undo"), presenter.undo),
        }
        self.clear_widgets()
        held: dict[str, Callable[[], object]] = {"Undo": self._run_back, "Redo": presenter.redo}
        self._buttons = {
            name: PushButton(label, action, name.lower(), "bar", name=name, while_held=held.get(name))
            for name, (label, action) in buttons.items()
        }
        for widget in (*self._buttons.values(), self.title, self.figures):
            self.add_widget(widget)
        self._figure_count = 0
        self.update()
        self.title.redraw()
        self.figures.redraw()

    def update(self) -> None:
        """Show the game as it is now."""
        presenter, game = self._presenter, self._presenter.game
        if self._is_for_a_puzzle != bool(presenter.puzzler):
            self.rebuild()
        self._buttons["Undo"].enabled = presenter.can_undo
        self._buttons["Redo"].enabled = game.can_redo and presenter.takes_commands
        self._buttons["Retry"].enabled = bool(game.steps) and presenter.takes_commands
        self._buttons["Hint"].enabled = not game.over and presenter.takes_commands
        self.title.update()
        self.figures.update()
        if self._figure_count != len(self.figures.shown):
            self._figure_count = len(self.figures.shown)
            (self._place_in_rails if self._has_rails else self._place_in_bar)()

    def _run_back(self) -> None:
        """Undo, but stop at the start of the deal, where a tap on Undo would take back the deal itself."""
        if self._presenter.game.can_undo:
            self._presenter.undo()

    @property
    def _has_rails(self) -> bool:
        return bool(self.width > self.height and self.height < dp(_LOW_SCREEN))

    @property
    def _has_strip(self) -> bool:
        """Whether the title and figures need a strip of their own, above the table."""
        return bool(self.width < dp(_NARROW_SCREEN) or self.height > self.width)

    def _place_in_rails(self) -> None:
        buttons, width, step = list(self._buttons.values()), dp(_RAIL - 4), dp(56)
        near = self.width - dp(2) - width
        for number, button in enumerate(buttons):
            is_far, from_end = number < _FAR_BUTTONS, len(buttons) - 1 - number
            y = self.height - (number + 1) * step if is_far else dp(4) + from_end * step
            self._put(button, Box(dp(2) if is_far else near, y, width, dp(52)))
        self._put(self.title, Box(dp(4), 0, width - dp(2), self.height - _FAR_BUTTONS * step))
        above = dp(8) + (len(buttons) - _FAR_BUTTONS) * step
        self._put(self.figures, Box(near, above, width, self.height - above - dp(4)))

    def _place_in_bar(self) -> None:
        buttons = list(self._buttons.values())
        width = max(min(dp(76), int(self.width / (len(buttons) + 0.2))), dp(TOUCH))
        edge = min(dp(4), (self.width - len(buttons) * width) // 2)
        for number, button in enumerate(buttons):
            x = (
                edge + number * width
                if number < _FAR_BUTTONS
                else self.width - edge - (len(buttons) - number) * width
            )
            self._put(button, Box(x, dp(4), width, dp(_BAR - 8)))

        if self._has_strip:
            line = Box(dp(12), self.height - dp(_STRIP), self.width - dp(20), dp(_STRIP))
        else:
            between = self.width - 2 * edge - len(buttons) * width
            before = len(buttons) - _FAR_BUTTONS if self._presenter.settings.left_handed else _FAR_BUTTONS
            length = min(between - dp(32), dp(640))
            line = Box(round(edge + before * width + (between - length) / 2), 0, length, dp(_BAR))
        figures = self._figure_count * dp(84 if line.width > dp(520) else 56)
        self._put(self.title, line._replace(width=line.width - figures), is_handed=False)
        self._put(self.figures, line._replace(x=line.right - figures, width=figures), is_handed=False)

    def _put(self, widget: Widget, box: Box, is_handed: bool = True) -> None:
        """Place a widget, on the other side for a left-handed player."""
        x = self.width - box.right if is_handed and self._presenter.settings.left_handed else box.x
        widget.pos, widget.size = (self.x + x, self.y + box.y), (box.width, box.height)
