"""Keeping the window's content clear of an Android screen's notches, system bars and gesture bar."""

from typing import Any, NamedTuple

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.relativelayout import RelativeLayout
from kivy.uix.widget import Widget

# Android's API levels from which it reports each kind of obstacle.
_CUTOUTS, _GESTURES, _SYSTEM_BARS = 28, 29, 30
_CHECK_EVERY = 0.5  # seconds


class Margins(NamedTuple):
    """The pixels to leave free at each edge of the screen."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0


def keep_clear(root: Widget) -> None:
    """Put the root widget in a frame that stays between the margins. It counts from that frame's corner."""
    frame = RelativeLayout(size_hint=(None, None))
    Window.remove_widget(root)
    frame.add_widget(root)
    Window.add_widget(frame)

    def fit(*_event: object) -> None:
        try:
            left, top, right, bottom = _margins()
        except Exception:  # a maker's Android may lack any call, and a notch is better than no game
            left, top, right, bottom = Margins()
        frame.pos, frame.size = (left, bottom), (Window.width - left - right, Window.height - top - bottom)

    fit()
    Window.bind(size=fit)
    Clock.schedule_interval(fit, _CHECK_EVERY)  # half a turn moves the notch, yet changes no size


def _margins() -> Margins:
    from android import mActivity
    from jnius import autoclass

    insets = mActivity.getWindow().getDecorView().getRootWindowInsets()
    if insets is None:  # the window is not on the screen
        return Margins()
    level, obstacles = autoclass("android.os.Build$VERSION").SDK_INT, [Margins()]
    if level >= _CUTOUTS and (cutout := insets.getDisplayCutout()):
        left, right = cutout.getSafeInsetLeft(), cutout.getSafeInsetRight()
        obstacles.append(Margins(left, cutout.getSafeInsetTop(), right, cutout.getSafeInsetBottom()))
    if level >= _GESTURES:  # at the top only a swipe is taken, so taps and text may lie there
        obstacles.append(_as_margins(insets.getMandatorySystemGestureInsets())._replace(top=0))
    if level >= _SYSTEM_BARS:  # they are hidden, except in a split screen
        bars = autoclass("android.view.WindowInsets$Type").systemBars()
        obstacles.append(_as_margins(insets.getInsets(bars)))
    return Margins(*map(max, zip(*obstacles, strict=True)))


def _as_margins(insets: Any) -> Margins:
    return Margins(insets.left, insets.top, insets.right, insets.bottom)
