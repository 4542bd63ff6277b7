"""The root widget: shows the table or the page over it, and hands out keys, the mouse and time."""

from collections.abc import Callable
from math import dist
from typing import TYPE_CHECKING, Any

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.metrics import Metrics
from kivy.uix.widget import Widget

from fortyfold.i18n import _
from fortyfold_kivy import theme
from fortyfold_kivy.art.card_style import take_look
from fortyfold_kivy.play.notices import Cue
from fortyfold_kivy.play.presenter import Presenter
from fortyfold_kivy.screens.commands import command_for
from fortyfold_kivy.screens.play import PlayScreen
from fortyfold_kivy.system.startup import on_a_phone
from fortyfold_kivy.table.boxes import Point
from fortyfold_kivy.table.frame import Frame
from fortyfold_kivy.table.pointer import DOUBLE_CLICK
from fortyfold_kivy.widgets import focus
from fortyfold_kivy.widgets.controls import Control, is_finger, is_press
from fortyfold_kivy.widgets.screen_keys import BACKSPACE, ENTER, HIDE, ScreenKeys

if TYPE_CHECKING:
    from fortyfold.authoring import HouseRule
    from fortyfold_kivy.screens.page import Page


class Shell(Widget):
    """Holds the table and a stack of pages. Only the one on top is in the window."""

    def __init__(self, presenter: Presenter, size: tuple[int, int]) -> None:
        super().__init__(size=size)
        self.presenter: Presenter = presenter
        self.pages: list[Page] = []
        self.by_keyboard = False  # whether the last input was a key, so that pages open with a focus
        self.house_rule: HouseRule | None = None  # the draft, kept while its page is closed
        self.screen_keys: ScreenKeys | None = None
        self._wants_keys = False  # whether a finger has chosen a field, and no real key has come since
        self._hovered: Control | None = None
        self._pointer = "arrow"
        self._last_press: tuple[str | None, float, Point] = None, 0, (0, 0)
        self._look: object = None
        self._take_look()
        self.play: PlayScreen = PlayScreen(self)
        self.add_widget(self.play)
        self._work = Clock.create_trigger(self._assist, 0)
        self._tick = Clock.create_trigger(self._next_second)
        self._restyle = Clock.create_trigger(self._rebuild, -1)
        self._offer_keys_soon = Clock.create_trigger(self._offer_keys, -1)
        self.bind(size=self._restyle)
        presenter.notices.listeners.append(self._on_cue)
        self._on_cue("notice")

    @property
    def screen(self) -> "Page | PlayScreen":
        """The page on top, or else the table."""
        return self.pages[-1] if self.pages else self.play

    @property
    def table_frame(self) -> Frame:
        """The room that the table has, for pictures that are to look like it."""
        return self.play.frame()

    def open(self, page: "str | Page") -> None:
        """Show a page. The clock stops until the last one that covers the table is closed."""
        from fortyfold_kivy.screens.index import PAGES  # the launch waits for neither the pages nor Pillow

        self.play.table.let_go()
        shown = PAGES[page](self) if isinstance(page, str) else page
        if shown.beside_table:
            self.to_table(lambda: self.play.show_beside(shown))
        else:
            self._change(lambda: self.pages.append(shown))

    def back(self) -> None:
        """Close the page on top."""
        self._change(lambda: self.pages and self.pages.pop())

    def to_table(self, then: Callable[[], object] = lambda: None) -> None:
        """Close every page, then do something at the table."""
        self._change(self.pages.clear)
        then()

    def key(self, name: str, modifiers: list[str]) -> bool:
        """Give a key to the screen or else to a command, and return whether either took it."""
        self.by_keyboard, self._wants_keys = True, False
        self._offer_keys_soon()
        self.presenter.set_paused("background", False)
        name = "enter" if name == "numpadenter" else name
        control = "ctrl+" if "ctrl" in modifiers or "meta" in modifiers else ""
        if self.screen.key(control + name, "shift" in modifiers):
            return True
        command = None if self.pages else command_for(name, modifiers)
        if command:
            command.run(self.play)
        return command is not None

    def hover(self, point: Point | None) -> None:
        """Light what is under the mouse, and shape the pointer to suit. None means that it has left."""
        control = focus.control_at(self.screen, point) if point else None
        if self._hovered and self._hovered is not control:
            self._hovered.hovered = False
        self._hovered = control
        if control:
            control.hovered = True
        over_cards = self.play.hover(None if control or self.pages else point)
        pointer = "hand" if over_cards or (control and control.enabled) else "arrow"
        if control and control.takes_text:
            pointer = "ibeam"
        if pointer != self._pointer:
            self._pointer = pointer
            Window.set_system_cursor(pointer)

    def close(self) -> None:
        """Stop every timer, and save the game."""
        self._change(self.pages.clear)
        self.presenter.set_paused("closed", True)
        self.presenter.notices.listeners.clear()
        for event in (self._work, self._tick, self._restyle, self._offer_keys_soon):
            event.cancel()
        self.presenter.session.close()

    def on_touch_down(self, touch: Any) -> bool:
        self.by_keyboard = False
        self.presenter.set_paused("background", False)
        if self.play.table.scene.pointer.held:
            return True  # a second finger on a button must not pull the cards from under the first
        if is_finger(touch):
            self.hover(None)
        if self.screen_keys and self.screen_keys.on_touch_down(touch):
            return True
        point = self.to_window(*touch.pos)
        control = focus.control_at(self.screen, point)
        if is_press(touch) and self._is_stray_click(control, point):
            return True
        is_field = control is not None and control.takes_text
        self._wants_keys = is_field and is_finger(touch) and not on_a_phone()
        if not (is_field and control is focus.focused_in(self.screen)):
            focus.give_focus(self.screen, None)
        return bool(super().on_touch_down(touch))

    def on_touch_up(self, touch: Any) -> bool:
        if self.pages:
            self._offer_keys_soon()  # not at the press, or the page would shift under the finger
        return bool(super().on_touch_up(touch))

    def _is_stray_click(self, control: Control | None, point: Point) -> bool:
        """Return whether this is the second half of a double-click, on what has replaced the control."""
        name, now = control.name if control else None, self.presenter.now()
        last_name, when, where = self._last_press
        self._last_press = name, now, point
        return (
            last_name not in (None, name) and now - when < DOUBLE_CLICK and dist(point, where) < theme.dp(8)
        )

    def _offer_keys(self, _elapsed: float) -> None:
        """Show the keys on the screen for as long as a field that a finger chose has the focus."""
        field = focus.focused_in(self.screen) if self._wants_keys else None
        digits = field.input_type == "number" if field and field.takes_text else None
        if self.screen_keys and self.screen_keys.digits != digits:
            self._take_keys_away()
        if digits is not None and not self.screen_keys:
            self.screen_keys = ScreenKeys(self.size, digits, self._type)
            self.add_widget(self.screen_keys)
            self.pages[-1].keep_clear(self.screen_keys.height)

    def _take_keys_away(self) -> None:
        if self.screen_keys:
            self.remove_widget(self.screen_keys)
            self.screen_keys = None
            for page in self.pages:
                page.keep_clear(0)

    def _type(self, key: str) -> None:
        field = focus.focused_in(self.screen)
        if not (field and field.takes_text) or key in (ENTER, HIDE):
            self._wants_keys = False
            if field and key == ENTER:
                field.activate()
        elif key == BACKSPACE:
            field.do_backspace()
        else:
            field.insert_text(key)

    def _change(self, change: Callable[[], object]) -> None:
        """Change the stack of pages, and show whichever screen is then on top."""
        left = self.screen
        change()
        if self.screen is left:
            return
        self.hover(None)
        self._wants_keys = False
        self._take_keys_away()
        if left is self.play:
            focus.give_focus(left, None)
        else:
            left.leave()
        self.remove_widget(left)
        self.add_widget(self.screen)
        if self.pages:
            self.pages[-1].rebuild()
        self.presenter.set_paused("page", bool(self.pages))

    def _take_look(self) -> bool:
        """Take the look from the settings, and return whether the screen must be built again."""
        settings, look = self.presenter.settings, theme.look
        if not take_look(self.presenter.profile):
            self.presenter.notices.alert(
                _("One of your own pictures is missing or damaged. Choose another under Options.")
            )
        look.fit(Metrics.density, settings.scale / 100, *self.size)
        Window.clearcolor = look.surface
        before = self._look
        self._look = (
            repr(look),
            settings.fan_waste,
            settings.dim_blocked,
            settings.left_handed,
            settings.language,
            tuple(self.size),
        )
        return before != self._look

    def _rebuild(self, _elapsed: float) -> None:
        if self._take_look():
            self._take_keys_away()
            self._offer_keys_soon()
            self.play.rebuild()
            if self.pages:
                self.pages[-1].rebuild()

    def _on_cue(self, cue: Cue) -> None:
        game = self.presenter.game
        if cue == "settings":
            self._restyle()
        if self.presenter.tasks.busy and not game.paused:
            self._work()
        is_running = game.steps and not (game.paused or game.over)
        if is_running and self.presenter.settings.show_clock and not self._tick.is_triggered:
            self._tick.timeout = 1.01 - game.seconds % 1
            self._tick()

    def _assist(self, _elapsed: float) -> None:
        if not self.presenter.game.paused:
            self.presenter.tasks.step()
            self.play.show_progress()
            self._on_cue("notice")

    def _next_second(self, _elapsed: float) -> None:
        self.presenter.session.save()
        self.presenter.notices.announce("notice")
