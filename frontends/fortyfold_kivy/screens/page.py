"""What all pages share: a header with Back, a scrolling column, and the keys that move through it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from kivy.clock import Clock
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from fortyfold import FortyfoldError
from fortyfold.i18n import _
from fortyfold_kivy import theme
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.theme import Colour, dp
from fortyfold_kivy.widgets import focus
from fortyfold_kivy.widgets.controls import Control, PushButton
from fortyfold_kivy.widgets.parts import Line, Text, column, row
from fortyfold_kivy.widgets.scroller import Scroller

MARGIN = 14  # dp: the least that is left free at each side
_SCREENS_SCROLLED = {"pageup": -0.85, "pagedown": 0.85, "home": -1e6, "end": 1e6}


class Page(BoxLayout):
    """A page keeps its state in attributes, and `content` builds its widgets afresh from them."""

    title = ""  # an untranslated message
    widest = 720  # dp
    beside_table = False  # whether it shares the window with the table, which then sets its size

    def __init__(self, shell: Navigator) -> None:
        super().__init__(orientation="vertical", size_hint=(None, None))
        self.shell, self.presenter, self.profile = shell, shell.presenter, shell.presenter.profile
        self.scroll: Scroller | None = None
        self._focus_name: str | None = None
        self._held_place = 0.0  # pixels scrolled, as they were when the page was last built
        self._density = theme.look.density
        self._kept_clear = 0  # pixels at the bottom
        self._show_focus_soon = Clock.create_trigger(self._show_focus, 0)  # once the page is laid out

    # For each page to fill in

    def shown_title(self) -> str:
        """Return the title in the player's language."""
        return _(self.title)

    def content(self) -> Iterable[Widget]:
        """Build the widgets of the scrolling column, which is `inner` pixels wide."""
        raise NotImplementedError

    def header(self) -> Iterable[Widget]:
        """Build the controls beside the title."""
        return ()

    def pinned(self) -> Iterable[Widget]:
        """Build what stays in view above the scrolling column."""
        return ()

    def side_width(self) -> int:
        """Return the width of a second column at the right, or 0 for none."""
        return 0

    def side(self) -> Iterable[Widget]:
        """Build the second column, which scrolls by itself."""
        return ()

    def first_focus(self) -> Control | None:
        """Return the control that has the focus as the page opens: after a key, the first after Back."""
        controls = [control for control in focus.controls_in(self) if control.enabled]
        return controls[min(1, len(controls) - 1)] if self.shell.by_keyboard else None

    def go_back(self) -> None:
        """Do what Back and Esc do."""
        self.shell.back()

    # Building

    def rebuild(self) -> None:
        """Build the whole page, as it comes into sight or for a new size or look."""
        self.leave()
        self._held_place *= theme.look.density / self._density
        self._density = theme.look.density
        if not self.beside_table:
            self.size = self.shell.size
        self.outer = int(min(self.width - 2 * dp(MARGIN), dp(self.widest)))  # of both columns
        margin, side = (self.width - self.outer) // 2, self.side_width()
        self.inner = self.outer - (side and side + 2 * dp(MARGIN))
        right = dp(MARGIN) if side else margin

        back = PushButton("", self.go_back, "back", "flat", name="back")
        top = [back, Line(self.shown_title(), 21, bold=True), *self.header()]
        self._above = column([], padding=(margin, 0, right, 0))
        self._body = column([], padding=(margin, dp(8), right, dp(24)))
        self._side = column([], padding=(dp(MARGIN), dp(8), margin, dp(24)))
        self._footer = column([], padding=(margin, 0))
        self.scroll = Scroller(self._body)
        self._body.bind(height=self._hold_place)
        self.scroll.bind(height=self._hold_place)

        main, columns = BoxLayout(orientation="vertical"), BoxLayout()
        main.add_widget(self._above)
        main.add_widget(self.scroll)
        columns.add_widget(main)
        if side:
            side_view = Scroller(self._side)
            side_view.size_hint_x, side_view.width = None, side + dp(MARGIN) + margin
            columns.add_widget(side_view)
        self.clear_widgets()
        self.add_widget(row(top, 60, 8, padding=(max(margin - dp(12), 0), dp(6), margin, dp(6))))
        self.add_widget(columns)
        self.add_widget(self._footer)
        self.refresh(self._held_place)
        if not focus.focused_in(self):
            focus.give_focus(self, self.first_focus())

    def refresh(self, scrolled: float | None = None) -> None:
        """Build everything beneath the header. The focus stays, and so does the scrolling unless given."""
        focused = focus.focused_in(self)
        name, self._focus_name = focused.name if focused else self._focus_name, None
        self._held_place = self.scrolled if scrolled is None else scrolled
        self._footer.clear_widgets()
        _fill(self._above, self.pinned(), self.inner)
        _fill(self._body, self.content(), self.inner)
        if side := self.side_width():
            _fill(self._side, self.side(), side)
        self._hold_place()
        if name:
            named = (control for control in focus.controls_in(self) if control.name == name)
            focus.give_focus(self, next(named, None))

    def leave(self) -> None:
        """Note the focus and the scrolling as the page goes out of sight, and let go of the keyboard."""
        self._held_place = self.scrolled
        if focused := focus.focused_in(self):
            self._focus_name = focused.name
            focused.focus = False

    def keep_clear(self, height: int) -> None:
        """Leave room at the bottom for the keys on the screen, and keep the focused field above them."""
        if height != self._kept_clear:
            self._held_place = self.scrolled
            self._kept_clear, self.padding = height, (0, 0, 0, height)
            self._show_focus_soon()

    def _show_focus(self, _elapsed: float) -> None:
        if focused := focus.focused_in(self):
            focus.bring_into_view(focused)

    # Telling the player

    def say(self, text: str, colour: Colour = theme.GOOD) -> None:
        """Show a message at the foot of the page, until the page next changes."""
        message = Text(text, self.outer, colour=colour, most_lines=6, padding=(0, dp(12)))
        self._held_place = self.scrolled
        _fill(self._footer, [message], self.outer)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show an error that the player can mend as a message, instead of raising it."""
        try:
            yield
        except FortyfoldError as error:
            self.say(str(error), theme.WARNING)

    # Keys and scrolling

    def key(self, name: str, shift: bool) -> bool:
        """Handle a key, and return whether it meant something here."""
        focused = focus.focused_in(self)
        typing = focused is not None and focused.takes_text
        if focused and focused.key(name):
            return True
        if name == "escape":
            self.go_back()
        elif focused and (name == "enter" or (name == "spacebar" and not typing)):
            focused.activate()
        elif typing and name in ("home", "end", "left", "right"):
            return False
        elif name in _SCREENS_SCROLLED:
            self._scroll_by(_SCREENS_SCROLLED[name])
        elif name in ("tab", "up", "down", "left", "right"):
            self._move_focus(name, shift)
        else:
            return False
        return True

    @property
    def scrolled(self) -> float:
        """How many pixels of the column lie above the view."""
        if self.scroll and not self._body.height:  # just built, and not yet laid out
            return self._held_place
        return float((1 - self.scroll.scroll_y) * self._hidden) if self.scroll else 0

    @property
    def _hidden(self) -> float:
        return float(max(self._body.height - self.scroll.height, 0)) if self.scroll else 0

    def _scroll_to(self, pixels: float) -> None:
        if self.scroll:
            self.scroll.scroll_y = min(max(1 - pixels / self._hidden, 0), 1) if self._hidden else 1

    def _scroll_by(self, screens: float) -> None:
        if self.scroll:
            self._scroll_to(self.scrolled + screens * self.scroll.height)
            self.scroll.update_from_scroll()  # at once, since another key may come in the same frame

    def _hold_place(self, *_changed: object) -> None:
        """Keep the pixels scrolled, where Kivy keeps the share, so that nothing jumps under a finger."""
        self._scroll_to(self._held_place)

    def _is_far_out_of_sight(self, control: Control) -> bool:
        box = focus.box_of(control)
        is_far = max(box.y - self.top, self.y - box.y - box.height) > self.height / 2
        return is_far and self.scroll in focus.scrollers_around(control)

    def _move_focus(self, name: str, backwards: bool) -> None:
        chosen = focus.next_control(self, name, backwards)
        if name == "tab" and not chosen:  # round from the last to the first
            focus.give_focus(self, None)
            chosen = focus.next_control(self, name, backwards)
        if chosen and name != "tab" and self._is_far_out_of_sight(chosen):
            chosen = None  # the text before it is to be read first
        if chosen:
            focus.give_focus(self, chosen)
            focus.bring_into_view(chosen)
        if name in ("up", "down") and not (chosen and any(focus.scrollers_around(chosen))):
            self._scroll_by(0.3 if name == "down" else -0.3)


def _fill(box: BoxLayout, widgets: Iterable[Widget], width: int) -> None:
    focus.give_focus(box, None)
    box.clear_widgets()
    for widget in widgets:
        if widget.parent:  # one that outlives a rebuilding of its page
            widget.parent.remove_widget(widget)
        if widget.size_hint_x:  # spares it a first drawing at the wrong width
            widget.width = width
        box.add_widget(widget)
