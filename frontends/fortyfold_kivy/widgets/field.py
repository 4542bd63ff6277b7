"""A line to type in."""

from collections.abc import Callable
from typing import Any

from kivy.uix.textinput import TextInput

from fortyfold_kivy import theme
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.controls import Control, is_finger
from fortyfold_kivy.widgets.fonts import Lettering
from fortyfold_kivy.widgets.textures import draw_panel

_PAGE_KEYS = ("tab", "escape", "up", "down", "pageup", "pagedown", "enter", "numpadenter")
_LONGEST = 60


class Field(Control, TextInput):
    """A text input that calls `change` at every edit, and `submit` at Enter."""

    takes_text = True

    def __init__(
        self,
        hint: str,
        text: str,
        change: Callable[[str], object],
        submit: Callable[[], object] = lambda: None,
        digits: bool = False,
        *,
        name: str,
        **options: Any,
    ) -> None:
        self._lettering: dict[bool, Lettering] = {}  # only these can fill their textures, now and later
        super().__init__(
            name,
            submit,
            text=text,
            hint_text=hint,
            multiline=False,
            write_tab=False,
            input_type="number" if digits else "text",
            font_size=dp(16),
            padding=(dp(14), dp(14), dp(14), 0),
            background_normal="",
            background_active="",
            background_color=theme.CLEAR,
            foreground_color=theme.TEXT,
            hint_text_color=(*theme.TEXT[:3], 0.5),
            cursor_color=theme.GOLD,
            cursor_width=dp(2),
            cursor_blink=False,
            selection_color=(*theme.GOLD[:3], 0.35),
            unfocus_on_touch=False,  # the shell sees to that
            use_bubble=False,
            use_handles=False,
            **options,
        )
        self.bind(text=lambda _field, typed: change(typed))

    def on_touch_down(self, touch: Any) -> bool:
        if not (is_finger(touch) and self.collide_point(*touch.pos)):
            return bool(super().on_touch_down(touch))
        touch.grab(self)  # the focus waits for the release, since a swipe must not call up a keyboard
        return True

    def on_touch_move(self, touch: Any) -> bool:
        return not is_finger(touch) and bool(super().on_touch_move(touch))

    def on_touch_up(self, touch: Any) -> bool:
        if not is_finger(touch):
            return bool(super().on_touch_up(touch))
        if touch.grab_current is self and self.collide_point(*touch.pos) and self.get_root_window():
            self.focus = False  # so that a phone shows its keyboard again, if the player has closed it
            self.focus = True
            self.cursor = self.get_cursor_from_xy(*touch.pos)
        return touch.grab_current is self

    def keyboard_on_key_down(
        self, window: Any, keycode: tuple[int, str], text: str, modifiers: list[str]
    ) -> Any:
        return keycode[1] not in _PAGE_KEYS and super().keyboard_on_key_down(window, keycode, text, modifiers)

    def keyboard_on_key_up(self, window: Any, keycode: tuple[int, str]) -> Any:
        return keycode[1] not in _PAGE_KEYS and super().keyboard_on_key_up(window, keycode)

    def insert_text(self, substring: str, from_undo: bool = False) -> Any:
        printable = "".join(letter for letter in substring if letter.isprintable())
        return super().insert_text(printable[: max(_LONGEST - len(self.text), 0)], from_undo)

    # A text input has just one font, and these two methods are all that it measures and draws with.
    def _get_text_width(self, text: str, *_options: object) -> int:
        return Lettering(**self._get_line_options()).get_extents(text)[0]

    def _create_line_label(self, text: str, hint: bool = False) -> Any:
        self._lettering[hint] = Lettering(text=text or " ", **self._get_line_options())
        self._lettering[hint].refresh()
        return self._lettering[hint].texture

    def draw(self) -> None:
        self.draw_ground((0, 0, 0, 0.3))
        if not self.focus:
            draw_panel(theme.FAINT, *self.pos, *self.size, outline=1)
