"""The Kivy application: the window's title, icon and size, its keys, and going to the background."""

from pathlib import Path
from string import ascii_lowercase
from typing import Any

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Keyboard, Window
from kivy.utils import platform

from fortyfold_kivy.audio.sounds import Sounds
from fortyfold_kivy.play.notices import Cue
from fortyfold_kivy.play.presenter import Presenter
from fortyfold_kivy.screens.shell import Shell
from fortyfold_kivy.system import safe_area, vibration

_KEY_NAMES = {code: name for name, code in Keyboard.keycodes.items()}
_US_KEYS = {  # by SDL's scancode, which no layout changes
    **dict(enumerate(ascii_lowercase + "1234567890", 4)),
    **dict(enumerate("1234567890", 89)),  # the number pad
}
_KEYS_THAT_REPEAT = ("left", "right", "up", "down", "tab", "z", "y", "backspace")  # at the table
_ON_A_PHONE = platform in ("android", "ios")


def _key_name(code: int, scancode: int) -> str:
    """Return a key's name. Digits, and letters of other alphabets, are named as on a US keyboard."""
    name, on_us_keyboard = _KEY_NAMES.get(code, ""), _US_KEYS.get(scancode, "")
    return on_us_keyboard if on_us_keyboard and (on_us_keyboard.isdigit() or code > 127) else name


class FortyfoldApp(App):
    title = "Fortyfold"
    icon = str(Path(__file__).with_name("icon.png"))
    use_kivy_settings = False

    def __init__(self, presenter: Presenter) -> None:
        super().__init__()
        self.presenter = presenter
        self.sounds = Sounds(presenter.settings.volume)
        self._left_is_down = False
        self._keys_down: set[int] = set()
        self._ignored: set[str] = set()  # mouse buttons that were pressed while the left one was down
        self._remember_size = Clock.create_trigger(self._save_size, 1)
        self._load_sounds = Clock.create_trigger(self._load_a_sound, 0.3)
        self._handlers = {
            "on_key_down": self._key_down,
            "on_key_up": lambda _window, code, *_rest: self._keys_down.discard(code),
            "mouse_pos": lambda _window, point: self.root.hover(point),
            "on_cursor_leave": lambda _window: self.root.hover(None),
            "focus": lambda _window, focused: self._come_and_go(focused),
            "on_minimize": lambda _window: self._come_and_go(False),
            "on_restore": lambda _window: self._come_and_go(True),
            "on_resize": lambda *_: self._remember_size(),
        }

    def build(self) -> Shell:
        Window.softinput_mode = (
            "below_target"  # the window slides up, to keep a field above the soft keyboard
        )
        Window.bind(**self._handlers)
        self.presenter.notices.listeners.append(self._on_cue)
        self._name_window()
        return Shell(self.presenter, Window.size)

    def on_start(self) -> None:
        if platform == "android":
            safe_area.keep_clear(self.root)
        Clock.schedule_once(self._first_frame)

    def _first_frame(self, _elapsed: float) -> None:
        # Not sooner: Kivy asks the latest handler first, and binds its own mouse provider after `on_start`.
        Window.bind(on_mouse_down=self._mouse_down, on_mouse_up=self._mouse_up)
        self._load_sounds()

    def load_kv(self, filename: str | None = None) -> bool:
        return False  # there is none, and looking needs this file's source, which a phone lacks

    def open_settings(self, *_: object) -> bool:
        return False

    def on_pause(self) -> bool:
        self._come_and_go(False)  # a phone may never resume us
        return True

    def on_resume(self) -> None:
        self._come_and_go(True)

    def on_stop(self) -> None:
        if self._handlers:  # Kivy says it twice
            Window.unbind(on_mouse_down=self._mouse_down, on_mouse_up=self._mouse_up, **self._handlers)
            self._handlers = {}
            self._load_sounds.cancel()
            if self._remember_size.is_triggered:
                self._remember_size.cancel()
                self._save_size(0)
            self.root.close()

    def _come_and_go(self, here: bool) -> None:
        if not here:
            self._keys_down.clear()
            self.root.play.table.let_go()
        self.presenter.set_paused("background", not here)
        if here:
            self.presenter.follow_edits()

    def _mouse_down(self, _window: Any, _x: float, _y: float, button: str, _modifiers: list[str]) -> bool:
        """Kivy ends a drag when any button is let go, the wheel included. So it hears of no other."""
        if self._left_is_down and button != "left":
            self._ignored.add(button)
            return True
        self._left_is_down = button == "left"
        return False

    def _mouse_up(self, _window: Any, _x: float, _y: float, button: str, _modifiers: list[str]) -> bool:
        self._left_is_down &= button != "left"
        ignored = button in self._ignored
        self._ignored.discard(button)
        return ignored

    def _key_down(
        self, _window: Any, code: int, scancode: int, _text: str | None, modifiers: list[str]
    ) -> bool:
        name, is_repeat = _key_name(code, scancode), code in self._keys_down
        self._keys_down.add(code)
        if is_repeat and not self.root.pages and name not in _KEYS_THAT_REPEAT:
            return True  # a held Space would burn through the stock
        if name == "f11":
            Window.fullscreen = False if Window.fullscreen else "auto"
            return True
        if name == "escape" and _ON_A_PHONE and not self.root.pages:
            return bool(self.root.play.key(name, False))  # Back with nothing to close leaves the app
        return bool(self.root.key(name, modifiers))

    def _on_cue(self, cue: Cue) -> None:
        if cue == "deal":
            self._name_window()
        if self.presenter.settings.sound:
            self.sounds.play(cue, self.presenter.settings.volume)
        if self.presenter.settings.vibration:
            vibration.vibrate(cue)

    def _name_window(self) -> None:
        self.title = f"{self.presenter.game.variant.name} – Fortyfold"

    def _load_a_sound(self, _elapsed: float) -> None:
        table = self.root.play.table
        in_motion = table.is_touched or table.scene.moving  # making a sound takes longer than a frame
        if self.presenter.settings.sound and (in_motion or self.sounds.preload()):
            self._load_sounds()

    def _save_size(self, _elapsed: float) -> None:
        if not (_ON_A_PHONE or Window.fullscreen):
            self.presenter.change_settings(window=tuple(max(int(side), 1) for side in Window.system_size))
