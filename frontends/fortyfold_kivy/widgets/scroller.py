"""A list that scrolls as lists do on a phone."""

from collections import deque
from math import dist, exp
from typing import Any

from kivy.clock import Clock
from kivy.effects.scroll import ScrollEffect
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from fortyfold_kivy import theme
from fortyfold_kivy.table.boxes import Point
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.controls import Control, is_finger, is_press

_WOBBLE = 10  # dp: a touch that moves further is no tap
_FLING_SECONDS = 0.12  # the end of a swipe, which gives the list its speed
_COAST_SECONDS = 0.4  # in this time, a coasting list loses about two thirds of its speed
_SLOWEST, _FASTEST = 40, 6000  # dp a second


class Scroller(ScrollView):
    """Scrolls one widget by finger, wheel or bar. The wheel and the bar are left to Kivy.

    A control hears of a press at once, and loses it when it turns into a swipe, however late. A touch
    that stops the coasting list presses nothing.
    """

    def __init__(self, content: Widget, sideways: bool = False) -> None:
        super().__init__(
            do_scroll_x=sideways,
            do_scroll_y=not sideways,
            effect_cls=ScrollEffect,
            always_overscroll=False,
            scroll_type=["content"] if sideways else ["content", "bars"],
            scroll_wheel_distance=dp(72),
            bar_width=0 if sideways else dp(5),
            bar_margin=dp(2),
            bar_color=theme.MUTED,
            bar_inactive_color=theme.FAINT,
        )
        self.add_widget(content)
        self.speed = 0.0  # of the coasting, in pixels a second
        self._axis, self._share = (0, "scroll_x") if sideways else (1, "scroll_y")
        self._presses: dict[int, Point] = {}  # where the touches began that may yet be taps
        self._swipe: int | None = None  # the touch that the list follows
        self._trail: deque[tuple[float, float]] = deque(maxlen=20)  # when and where that touch was
        self._left_at = 0.0  # the share scrolled, as this class last set it
        self._coast_soon = Clock.create_trigger(self._coast, 0)

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        was_moving, self.speed = bool(self.speed) or self._swipe is not None, 0
        is_on_bar = touch.x >= self.right - self.bar_width - self.bar_margin and self._hidden > 0
        if touch.is_mouse_scrolling or (is_on_bar and is_press(touch) and not is_finger(touch)):
            return bool(super().on_touch_down(touch))
        if not was_moving:
            self.simulate_touch_down(touch)
        selects_text = not is_finger(touch) and any(each.takes_text for each in _pressed_by(touch))
        if is_press(touch) and not selects_text:
            touch.grab(self)
            self._presses[touch.uid] = touch.pos
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return bool(super().on_touch_move(touch))
        if (start := self._presses.get(touch.uid)) and dist(start, touch.pos) > dp(_WOBBLE):
            self._begin_swipe(touch, self._presses.pop(touch.uid))
        if touch.uid == self._swipe:
            self._follow(touch)
            return True
        return touch is self._touch and bool(super().on_touch_move(touch))

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is self:
            self._presses.pop(touch.uid, None)
        if touch.grab_current is not self or touch.uid != self._swipe:
            return bool(super().on_touch_up(touch))
        self._follow(touch)
        self._swipe, self.speed = None, 0 if theme.look.less_motion else self._fling_speed()
        self._coast_soon()
        return True

    @property
    def _hidden(self) -> float:
        return float(self.viewport_size[self._axis] - self.size[self._axis])

    def _begin_swipe(self, touch: Any, start: Point) -> None:
        for control in _pressed_by(touch):
            control.lose_touch(touch)
        along, across = (abs(touch.pos[axis] - start[axis]) for axis in (self._axis, 1 - self._axis))
        if 2 * along >= across:
            self._swipe = touch.uid
            self._trail.clear()
            self._trail.append((Clock.get_time() - Clock.frametime, start[self._axis]))

    def _follow(self, touch: Any) -> None:
        self._shift(touch.pos[self._axis] - self._trail[-1][1])
        self._trail.append((Clock.get_time(), touch.pos[self._axis]))

    def _fling_speed(self) -> float:
        """Return the speed at the end of the swipe. Where frames are slow, that end is its last frame."""
        now, place = self._trail[-1]
        earlier = [sample for sample in self._trail if sample[0] < now] or [self._trail[0]]
        then, before = next((each for each in earlier if now - each[0] <= _FLING_SECONDS), earlier[-1])
        speed = (place - before) / max(now - then, 0.001)
        return max(min(speed, dp(_FASTEST)), -dp(_FASTEST)) if abs(speed) > dp(_SLOWEST) else 0

    def _shift(self, pixels: float) -> None:
        if self._hidden > 0:
            setattr(self, self._share, min(max(getattr(self, self._share) - pixels / self._hidden, 0), 1))
        self._left_at = getattr(self, self._share)

    def _coast(self, elapsed: float) -> None:
        is_overruled = abs(getattr(self, self._share) - self._left_at) * self._hidden > 1  # by a key, say
        if is_overruled or abs(self.speed) < dp(_SLOWEST):
            self.speed = 0
            return
        kept = exp(-min(elapsed, _FLING_SECONDS) / _COAST_SECONDS)  # a late frame must not make it leap
        self._shift(self.speed * _COAST_SECONDS * (1 - kept))
        self.speed *= kept if 0 < self._left_at < 1 else 0
        self._coast_soon()


def _pressed_by(touch: Any) -> list[Control]:
    return [widget for held in touch.grab_list if isinstance(widget := held(), Control)]
