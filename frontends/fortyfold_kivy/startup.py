"""Setting Kivy up before its first import, and explaining why a window cannot open."""

import logging
import os
import sys

from fortyfold import FortyfoldError

SMALLEST_WINDOW = 360  # pixels, either way
_TERMINAL = "To play in this terminal instead: fortyfold play GAME --text"
_NO_DISPLAY = (
    "There is no display to open a window on: DISPLAY is not set. Start Fortyfold from a desktop "
    "(Wayland needs XWayland), or connect with `ssh -X`."
)
_NO_OPENGL = {
    "linux": "On Debian or Ubuntu: sudo apt install libgl1 libegl1. "
    "On Fedora: sudo dnf install mesa-libGL mesa-libEGL.",
    "win32": "Install your graphics driver, or set KIVY_GL_BACKEND=angle_sdl2.",
}


def on_a_phone() -> bool:
    """As `kivy.utils.platform` decides, which cannot be imported yet."""
    return bool({"P4A_BOOTSTRAP", "ANDROID_ARGUMENT"} & set(os.environ)) or os.environ.get("KIVY_BUILD") in (
        "android",
        "ios",
    )


def check_display() -> None:
    # Without this, SDL falls back to drawing off screen, and the game runs unseen.
    has_one = os.environ.get("DISPLAY") or os.environ.get("SDL_VIDEODRIVER")
    if sys.platform == "linux" and not has_one and not on_a_phone():
        raise FortyfoldError(f"{_NO_DISPLAY}\n{_TERMINAL}")


def prepare_kivy() -> None:
    """Before its first import, or it reads our arguments, takes over stderr and writes to ~/.kivy."""
    os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON")
    os.environ.update(KIVY_WINDOW="sdl2", KIVY_TEXT="sdl2", KIVY_AUDIO="sdl2", KIVY_IMAGE="sdl2,tex")
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "fortyfold")
    if sys.platform == "linux" and not on_a_phone():
        os.environ.setdefault("SDL_VIDEODRIVER", "x11")  # so that a dead DISPLAY fails instead of hiding
        os.environ.setdefault("KIVY_CLIPBOARD", "sdl2")


def open_window(size: tuple[int, ...]) -> None:
    """Kivy opens its window as a side effect of an import, so everything must be set before that."""
    prepare_kivy()
    complaints = _Complaints()
    logging.getLogger("kivy").addHandler(complaints)
    try:
        from kivy.config import Config

        Config.set("kivy", "exit_on_escape", "0")
        Config.set("graphics", "multisamples", "0")  # the cards are smooth already
        if not on_a_phone():
            for name, length in zip(("width", "height"), size, strict=True):
                Config.set("graphics", name, str(min(max(length, SMALLEST_WINDOW), 8192)))
                Config.set("graphics", f"minimum_{name}", str(SMALLEST_WINDOW))
            Config.set("input", "mouse", "mouse,disable_multitouch")  # no red dots from a right-click
            Config.remove_option("input", "%(name)s")  # raw Linux devices would deliver each touch twice
        from kivy.core.window import Window
    except (ImportError, SystemExit) as error:
        raise FortyfoldError(_no_window(f"{complaints.last} {error}".strip())) from None
    if Window is None:
        raise FortyfoldError(_no_window(complaints.last))


def _no_window(reason: str) -> str:
    if "x11 not available" in reason:
        display = os.environ.get("DISPLAY", "")
        return f"The display {display} cannot be reached. Is its desktop running?\n{_TERMINAL}"
    advice = _NO_OPENGL.get(sys.platform, "Update your graphics driver.")
    return f"The window needs OpenGL 2, which could not be started: {reason}\n{advice}\n{_TERMINAL}"


class _Complaints(logging.Handler):
    """Keeps Kivy's log off the terminal, and remembers its last error."""

    last = ""

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.ERROR:
            lines = record.getMessage().splitlines()
            self.last = next((line for line in lines if "Error" in line), lines[0] if lines else "").strip()
