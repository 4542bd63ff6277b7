"""A short vibration for a drop or a refusal. Only Android offers one."""

from contextlib import suppress

from kivy.utils import platform

from fortyfold_kivy.play.notices import Cue

CAN_VIBRATE = platform == "android"
_MILLISECONDS = {"drop": 12, "refuse": 45}


def vibrate(cue: Cue) -> None:
    """Vibrate for a cue, if it is one to be felt and the device can."""
    if CAN_VIBRATE and cue in _MILLISECONDS:
        with suppress(Exception):  # many tablets have no motor, and that must not end the game
            from android import mActivity
            from jnius import cast

            cast("android.os.Vibrator", mActivity.getSystemService("vibrator")).vibrate(_MILLISECONDS[cue])
