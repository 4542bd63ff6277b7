"""Keys on the screen, for a Windows or Linux tablet that has no others. A phone brings its own."""

from collections.abc import Callable, Iterator
from typing import Any

from fortyfold.i18n import pgettext
from fortyfold_kivy import theme
from fortyfold_kivy.table.boxes import Box
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.controls import Drawn
from fortyfold_kivy.widgets.textures import draw_panel, draw_text, line_of_text

SHIFT, BACKSPACE, ENTER, HIDE = "⇧", "⌫", "↵", "▼"
_DIGITS = ["123", "456", "789", f"{HIDE}{BACKSPACE}0{ENTER}"]
_WIDTHS = {SHIFT: 1.4, BACKSPACE: 1.4, ENTER: 1.6, HIDE: 1.4, " ": 3.6}  # beside a letter's, among letters
_ROW, _WIDEST, _WIDEST_DIGITS, _GAP = 52, 820, 420, 2  # dp


class ScreenKeys(Drawn):
    """A keyboard along the bottom of the window. `press` gets a letter, BACKSPACE, ENTER or HIDE."""

    def __init__(self, room: tuple[int, int], digits: bool, press: Callable[[str], object]) -> None:
        self.digits, self._press = digits, press
        self._rows = _DIGITS if digits else _letter_rows()
        self._is_shifted = False
        self._down: dict[int, str] = {}  # the key under each finger
        height = min(len(self._rows) * dp(_ROW), int(room[1] * 0.56))
        super().__init__(size_hint=(None, None), size=(room[0], height))

    def keys(self) -> Iterator[tuple[str, Box]]:
        """Yield each key and its box, whose `y` is its lower edge."""
        width = min(self.width, dp(_WIDEST_DIGITS if self.digits else _WIDEST)) - 2 * dp(_GAP)
        height = (self.height - 2 * dp(_GAP)) / len(self._rows)
        for number, row in enumerate(reversed(self._rows)):
            shares = [1 if self.digits else _WIDTHS.get(key, 1) for key in row]
            x = self.center_x - width / 2
            for key, share in zip(row, shares, strict=True):
                box = Box(x, self.y + dp(_GAP) + number * height, width * share / sum(shares), height)
                yield key, box
                x = box.right

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        # A key acts as it goes down, so that two thumbs type in the order in which they land.
        if key := next((key for key, box in self.keys() if not box.distance(touch.pos)), None):
            touch.grab(self)
            self._down[touch.uid] = key
            if key != SHIFT:
                self._press(self._shown(key))
            self._is_shifted = key == SHIFT and not self._is_shifted
            self.redraw()
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is self:
            del self._down[touch.uid]
            self.redraw()
        return touch.grab_current is self

    def draw(self) -> None:
        draw_panel(theme.look.surface, *self.pos, *self.size, radius=1)
        gap = dp(_GAP)
        for key, box in self.keys():
            is_gold = key == ENTER or (key == SHIFT and self._is_shifted)
            ground = theme.GOLD if is_gold else theme.FAINT if key in self._down.values() else theme.RAISED
            draw_panel(ground, box.x + gap, box.y + gap, box.width - 2 * gap, box.height - 2 * gap, radius=7)
            label = line_of_text(self._shown(key), dp(20))
            draw_text(label, theme.ON_GOLD if is_gold else theme.TEXT, *box.center)

    def _shown(self, key: str) -> str:
        return key.upper() if self._is_shifted and len(key.upper()) == 1 else key


def _letter_rows() -> list[str]:
    # Translators: the three rows of letters on the keyboard, with a space between the rows.
    *upper, lowest = pgettext("keyboard", "qwertyuiop asdfghjkl zxcvbnm").split()
    return ["1234567890", *upper, f"{SHIFT}{lowest}{BACKSPACE}", f"{HIDE}'- .{ENTER}"]
