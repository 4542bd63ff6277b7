"""Things to press. Each can be touched, hovered over, or reached by keyboard.

Kivy styles a widget by its class name, so none here is called Button or Switch.
"""

from collections.abc import Callable
from typing import Any, Literal

from kivy.clock import Clock
from kivy.graphics import Canvas
from kivy.properties import BooleanProperty
from kivy.uix.behaviors import ButtonBehavior, FocusBehavior
from kivy.uix.widget import Widget

from fortyfold_kivy import theme
from fortyfold_kivy.table.fingers import LONG_PRESS
from fortyfold_kivy.theme import TOUCH, Colour, dp
from fortyfold_kivy.widgets.textures import draw_panel, draw_symbol, draw_text, line_of_text, wrapped_text

Style = Literal["flat", "raised", "primary", "bar"]

_FIRST_REPEAT, _FASTEST_REPEAT = 0.25, 0.04  # seconds


class Drawn(Widget):
    """A widget that `draw` paints afresh, once a frame at most, whenever it moves or changes."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._drawing = Canvas()
        self.canvas.before.insert(0, self._drawing)
        self.redraw = Clock.create_trigger(self._redraw, -1)
        self.bind(pos=self.redraw, size=self.redraw)
        self.redraw()

    def draw(self) -> None:
        """Paint the widget. This is called inside its canvas."""
        raise NotImplementedError

    def _redraw(self, _elapsed: float) -> None:
        self._drawing.clear()
        with self._drawing:
            self.draw()


class Control(FocusBehavior, Drawn):
    """Anything that the keyboard can reach.

    `name` is never shown or translated. It keeps the focus in place when a page is built again.
    """

    hovered = BooleanProperty(False)
    arrow_stop = True  # False for one that only Tab reaches
    takes_text = False

    def __init__(self, name: str, action: Callable[[], object], enabled: bool = True, **options: Any) -> None:
        super().__init__(**{"size_hint_y": None, "height": dp(TOUCH), "is_focusable": True} | options)
        self.name, self.action, self.enabled = name, action, enabled
        self.bind(focus=self.redraw, hovered=self.redraw, disabled=self.redraw)

    @property
    def enabled(self) -> bool:
        return not self.disabled

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        self.disabled = not enabled

    def activate(self) -> None:
        """Do what a tap or Enter does."""
        if self.enabled:
            self.action()

    def key(self, name: str) -> bool:
        """Handle a key of this control's own, and return whether it was one."""
        return False

    def lose_touch(self, touch: Any) -> None:
        """Give up a press that has turned into a swipe."""
        touch.ungrab(self)

    def draw_ground(self, colour: Colour, radius: float = 12, light: float = 0) -> None:
        """Draw the control's panel, with a ring round it while it has the focus."""
        for layer in (colour, (1, 1, 1, light)):
            if layer[3]:
                draw_panel(layer, *self.pos, *self.size, radius=radius)
        if self.focus:
            draw_panel(theme.FOCUS, *self.pos, *self.size, radius=radius, outline=3)


def is_press(touch: Any) -> bool:
    """Return whether a touch is a finger or the left button, rather than the wheel or a right-click."""
    return getattr(touch, "button", None) in (None, "left")


def is_finger(touch: Any) -> bool:
    """Return whether a touch is a finger on the screen, rather than any part of a mouse."""
    return "button" not in touch.profile


class HoldTimer:
    """Calls back once a time has passed and all the input of that time has been read.

    After a late frame, the release of a short press may still be waiting. It must not pass for a long one.
    """

    def __init__(self, callback: Callable[[], object]) -> None:
        after_input = Clock.create_trigger(lambda _elapsed: callback(), -1)
        next_frame = Clock.create_trigger(after_input, 0)
        self._steps = Clock.create_trigger(next_frame), next_frame, after_input

    def start(self, seconds: float) -> None:
        """Start the time afresh."""
        self.cancel()
        self._steps[0].timeout = seconds
        self._steps[0]()

    def cancel(self) -> None:
        """Do not call back."""
        for step in self._steps:
            step.cancel()


class Pressable(ButtonBehavior, Control):
    """A control that acts when it is let go. Held down, it calls `while_held` instead, faster and faster."""

    def __init__(
        self,
        name: str,
        action: Callable[[], object],
        *,
        while_held: Callable[[], object] | None = None,
        **options: Any,
    ) -> None:
        # "managed", or the focus would bring up a phone's soft keyboard.
        super().__init__(name=name, action=action, keyboard_mode="managed", min_state_time=0, **options)
        self.bind(state=self.redraw)
        self._while_held, self._repeats = while_held, 0
        self._timer = HoldTimer(self._repeat) if while_held else None

    def on_touch_down(self, touch: Any) -> bool:
        handled = is_press(touch) and self.collide_point(*touch.pos) and super().on_touch_down(touch)
        self.focus = False  # the ring is for the keyboard
        return bool(handled)

    def lose_touch(self, touch: Any) -> None:
        super().lose_touch(touch)
        self.state = "normal"

    def on_press(self) -> None:
        self._repeats = 0
        if self._timer:
            self._timer.start(LONG_PRESS)

    def on_release(self) -> None:
        if self.get_root_window() and not self._repeats:  # its page may have closed under the finger
            self.activate()

    def _repeat(self) -> None:
        is_held = self.state == "down" and self.collide_point(*self.to_widget(*self.last_touch.pos))
        if self._while_held and self._timer and is_held and self.enabled and self.get_root_window():
            self._repeats += 1
            self._while_held()
            self._timer.start(max(_FIRST_REPEAT * 0.9**self._repeats, _FASTEST_REPEAT))

    def draw_button(self, colour: Colour, radius: float = 12) -> None:
        """Draw the panel, lighter under the mouse and lighter still while it is pressed."""
        light = 0.16 if self.state == "down" else 0.08 if self.hovered and self.enabled else 0
        self.draw_ground(colour, radius, light)


class PushButton(Pressable):
    """A button as wide as its label, unless given a width or a share.

    The "bar" style puts the label beneath the symbol.
    """

    def __init__(
        self,
        label: str,
        action: Callable[[], object],
        symbol: str = "",
        style: Style = "raised",
        *,
        name: str,
        **options: Any,
    ) -> None:
        self.label, self.symbol, self.style = label, symbol, style
        around = dp(16) if style == "bar" else self._indent + dp(32)
        natural = self._text().texture.width + around if label else 0
        options = {"size_hint_x": None, "width": max(natural, dp(TOUCH))} | options
        super().__init__(name, action, **options)

    @property
    def _indent(self) -> int:
        return dp(30) if self.symbol else 0

    def _text(self, widest: int | None = None) -> Any:
        size = dp(11.5 if self.style == "bar" else 15)
        return line_of_text(self.label, size, self.style == "primary", widest)

    def draw(self) -> None:
        primary = self.style == "primary" and self.enabled
        self.draw_button(
            theme.GOLD if primary else theme.CLEAR if self.style in ("flat", "bar") else theme.RAISED
        )
        ink = theme.FAINT if not self.enabled else theme.ON_GOLD if primary else theme.TEXT
        x, y = self.center
        if not self.label:
            draw_symbol(self.symbol, theme.GOLD if self.symbol == "starred" else ink, x, y)
        elif self.style == "bar":
            draw_symbol(self.symbol, ink, x, y + dp(8), 22)
            draw_text(self._text(int(self.width)), ink, x, y - dp(14))
        else:
            text = self._text(int(self.width - self._indent - dp(12)))
            if self.symbol:
                draw_symbol(self.symbol, ink, x - (text.texture.width + self._indent) / 2 + dp(10), y, 20)
            draw_text(text, ink, x + self._indent / 2, y)


class Entry(Pressable):
    """A line of a list: a symbol, a title, and a detail beneath it. It grows to hold all of its text."""

    right_margin = 16  # dp

    def __init__(
        self,
        title: str,
        detail: str,
        action: Callable[[], object],
        symbol: str = "",
        *,
        name: str,
        **options: Any,
    ) -> None:
        options = {"height": dp(62)} | options
        super().__init__(name, action, **options)
        self.title, self.detail, self.symbol = title, detail, symbol

    def draw(self) -> None:
        left = self.x + dp(56 if self.symbol else 16)
        width = int(self.right - dp(self.right_margin) - left)
        lines = [(wrapped_text(self.title, dp(16), width), theme.TEXT if self.enabled else theme.FAINT)]
        if self.detail:
            lines.append((wrapped_text(self.detail, dp(13), width), theme.MUTED))
        needed = sum(label.texture.height + dp(2) for label, _ink in lines)
        self.size_hint_min_y = max(needed + dp(20), dp(62))
        if self.size_hint_y is None:  # in a grid, it is as tall as its neighbours
            self.height = self.size_hint_min_y

        self.draw_button(theme.RAISED)
        if self.symbol:
            self.draw_mark(self.x + dp(28), self.center_y)
        top = self.center_y + needed / 2 - dp(1)
        for label, ink in lines:
            draw_text(label, ink, left, top - label.texture.height / 2, 0)
            top -= label.texture.height + dp(2)

    def draw_mark(self, x: float, y: float) -> None:
        """Draw the symbol, centred on a point."""
        draw_symbol(self.symbol, theme.GOLD if self.enabled else theme.FAINT, x, y)


class Toggle(Entry):
    """An entry with a switch at its right."""

    right_margin = 76

    def __init__(
        self, title: str, detail: str, on: bool, change: Callable[[bool], object], **options: Any
    ) -> None:
        super().__init__(title, detail, lambda: change(not on), **options)
        self.is_on = on

    def draw(self) -> None:
        super().draw()
        x, y = self.right - dp(64), self.center_y - dp(14)
        draw_panel(theme.GOLD if self.is_on else theme.FAINT, x, y, dp(48), dp(28), radius=14)
        knob = theme.ON_GOLD if self.is_on else theme.TEXT
        draw_panel(knob, x + dp(24 if self.is_on else 4), y + dp(4), dp(20), dp(20), radius=10)
