"""Things to press. Each can be touched, hovered over, or reached by keyboard.

Kivy styles a widget by its class name, so none here is called Button or Switch.
"""

from collections.abc import Callable
from typing import Any, Literal

from kivy.clock import Clock
from kivy.properties import BooleanProperty
from kivy.uix.widget import Widget

from fortyfold_kivy import theme
from fortyfold_kivy.theme import TOUCH, Colour, dp
from fortyfold_kivy.widgets.textures import draw_panel, draw_symbol, draw_text, line_of_text

Style = Literal["flat", "raised", "primary", "bar"]


class Drawn(Widget):
    """A widget that `draw` paints afresh, once a frame at most, whenever it moves or changes."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.redraw = Clock.create_trigger(self._redraw, -1)
        self.bind(pos=self.redraw, size=self.redraw)
        self.redraw()

    def draw(self) -> None:
        raise NotImplementedError

    def _redraw(self, _elapsed: float) -> None:
        self.canvas.before.clear()
        with self.canvas.before:
            self.draw()


class Control(Drawn):
    """`name` says what it is, to keep the focus on it when its page is built again."""

    focused = BooleanProperty(False)
    hovered = BooleanProperty(False)
    pressed = BooleanProperty(False)
    enabled = BooleanProperty(True)
    arrow_stop = True  # False for one that only Tab reaches
    takes_text = False

    def __init__(self, name: str, action: Callable[[], object], **options: Any) -> None:
        super().__init__(**{"size_hint_y": None, "height": dp(TOUCH)} | options)
        self.name, self.action = name, action
        self.bind(focused=self.redraw, hovered=self.redraw, pressed=self.redraw, enabled=self.redraw)

    def activate(self) -> None:
        if self.enabled:
            self.action()

    def on_touch_down(self, touch: Any) -> bool:
        if not is_press(touch) or not self.collide_point(*touch.pos):
            return False
        if not super().on_touch_down(touch):
            touch.grab(self)
            self.pressed = True
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return bool(super().on_touch_up(touch))
        touch.ungrab(self)
        self.pressed = False
        if self.collide_point(*touch.pos) and self.get_root_window():
            self.activate()
        return True

    def draw_ground(self, colour: Colour, radius: float = 12) -> None:
        """The panel, lighter under the mouse or a finger, and ringed when it has the focus."""
        light = 0.16 if self.pressed else 0.08 if self.hovered else 0
        for layer in (colour, (1, 1, 1, light * self.enabled)):
            if layer[3]:
                draw_panel(layer, *self.pos, *self.size, radius=radius)
        if self.focused:
            draw_panel(theme.FOCUS, *self.pos, *self.size, radius=radius, outline=3)


def is_press(touch: Any) -> bool:
    """A finger or the left button: not the wheel, and not a right-click."""
    return getattr(touch, "button", None) in (None, "left")


class PushButton(Control):
    """As wide as its label, unless given a width or a share. "bar" puts the label beneath the symbol."""

    def __init__(
        self,
        label: str,
        action: Callable[[], object],
        symbol: str = "",
        style: Style = "raised",
        name: str = "",
        **options: Any,
    ) -> None:
        self.label, self.symbol, self.style = label, symbol, style
        natural = dp(30) * bool(symbol) + self._text().texture.width + dp(32) if label else 0
        super().__init__(
            name or label, action, **{"size_hint_x": None, "width": max(natural, dp(TOUCH))} | options
        )

    def _text(self, widest: int | None = None) -> Any:
        return line_of_text(
            self.label, dp(11.5 if self.style == "bar" else 15), self.style == "primary", widest
        )

    def draw(self) -> None:
        primary = self.style == "primary" and self.enabled
        self.draw_ground(
            theme.GOLD if primary else theme.CLEAR if self.style in ("flat", "bar") else theme.RAISED
        )
        ink = theme.FAINT if not self.enabled else theme.ON_GOLD if primary else theme.TEXT
        x, y = self.center
        if not self.label:
            draw_symbol(self.symbol, theme.GOLD if self.symbol == "starred" else ink, x, y)
        elif self.style == "bar":
            draw_symbol(self.symbol, ink, x, y + dp(8), 22)
            draw_text(self._text(), ink, x, y - dp(14))
        else:
            indent = dp(30) * bool(self.symbol)
            text = self._text(int(self.width - indent - dp(12)))
            if self.symbol:
                draw_symbol(self.symbol, ink, x - (text.texture.width + indent) / 2 + dp(10), y, 20)
            draw_text(text, ink, x + indent / 2, y)


class Entry(Control):
    """A line of a list: a symbol, a title, and a detail beneath it."""

    def __init__(
        self, title: str, detail: str, action: Callable[[], object], symbol: str = "", **options: Any
    ) -> None:
        super().__init__(title, action, **{"height": dp(62)} | options)
        self.title, self.detail, self.symbol = title, detail, symbol
        self.margin = dp(16)  # kept free at the right

    def draw(self) -> None:
        self.draw_ground(theme.RAISED)
        left = self.x + dp(56 if self.symbol else 16)
        widest = int(self.right - self.margin - left)
        if self.symbol:
            draw_symbol(
                self.symbol, theme.GOLD if self.enabled else theme.FAINT, self.x + dp(28), self.center_y
            )
        ink = theme.TEXT if self.enabled else theme.FAINT
        draw_text(
            line_of_text(self.title, dp(16), False, widest),
            ink,
            left,
            self.center_y + dp(10) * bool(self.detail),
            0,
        )
        if self.detail:
            draw_text(
                line_of_text(self.detail, dp(13), False, widest), theme.MUTED, left, self.center_y - dp(11), 0
            )


class Toggle(Entry):
    def __init__(
        self, title: str, detail: str, on: bool, change: Callable[[bool], object], **options: Any
    ) -> None:
        super().__init__(title, detail, lambda: change(not on), **options)
        self.is_on, self.margin = on, dp(76)

    def draw(self) -> None:
        super().draw()
        x, y = self.right - dp(64), self.center_y - dp(14)
        draw_panel(theme.GOLD if self.is_on else theme.FAINT, x, y, dp(48), dp(28), radius=14)
        knob = theme.ON_GOLD if self.is_on else theme.TEXT
        draw_panel(knob, x + dp(24 if self.is_on else 4), y + dp(4), dp(20), dp(20), radius=10)
