"""Shows the notice of the moment, with its buttons."""

from fortyfold_kivy import theme
from fortyfold_kivy.play.notices import Notice
from fortyfold_kivy.theme import TOUCH, dp
from fortyfold_kivy.widgets.controls import Drawn, PushButton
from fortyfold_kivy.widgets.parts import Text
from fortyfold_kivy.widgets.textures import draw_panel, line_of_text

_TONES = {"plain": theme.FAINT, "warning": theme.WARNING, "good": theme.GOLD}
_LONGEST = 420  # characters; the menu's page of problems has the rest
_GAP, _INDENT = 6, 16  # dp


class NoticeBar(Drawn):
    """A panel that floats over the table. Its buttons are beside the text or, without room, beneath it.

    It sizes itself, and is then put in its place with `move_to`. A touch beside a button goes through it.
    """

    def __init__(self, notice: Notice, room: float) -> None:
        super().__init__(size_hint=(None, None))
        self.notice, self.progress = notice, 0.0
        buttons = [
            PushButton(
                action.label,
                action.run,
                style="primary" if number == 0 and notice.tone != "plain" else "raised",
                name=action.name,
            )
            for number, action in enumerate(notice.actions)
        ]
        self.arrange(buttons, min(room - 2 * dp(_GAP), dp(1000)))

    def arrange(self, buttons: list[PushButton], widest: float) -> None:
        """Add the text and the buttons, and take the size that they need."""
        words = self.notice.text if len(self.notice.text) <= _LONGEST else self.notice.text[:_LONGEST] + "…"
        gap, indent = dp(_GAP), dp(_INDENT)
        wanted = min(line_of_text(words[:199], dp(15)).texture.width + dp(12), widest - 2 * indent)
        strip = sum(button.width + gap for button in buttons)
        left_over = widest - strip - 2 * indent
        if left_over >= min(wanted, max(wanted / 2 + dp(20), dp(140))):
            text = Text(words, min(wanted, left_over), halign="left" if buttons else "center")
            height = max(text.height + dp(20), dp(TOUCH) + 2 * gap if buttons else 0)
            self.size = text.width + 2 * indent + strip, height
            text.pos = indent, round((height - text.height) / 2)
            self.add_widget(text)
            self._add_row(buttons, text.width + 2 * indent, round((height - dp(TOUCH)) / 2))
        else:
            text = Text(words, wanted, halign="center")
            self.width = min(max(text.width + 2 * indent, strip + gap), widest)
            self.add_widget(text)
            text.pos = round((self.width - text.width) / 2), self.add_buttons(buttons, gap) + gap
            self.height = text.top + dp(10)

    def add_buttons(self, buttons: list[PushButton], bottom: int) -> int:
        """Add the buttons in as many rows as they need, from `bottom` up. Return the height of those."""
        gap = dp(_GAP)
        rows: list[list[PushButton]] = []
        for button in buttons:
            if rows and sum(each.width + gap for each in (*rows[-1], button)) + gap <= self.width:
                rows[-1].append(button)
            else:
                rows.append([button])
        for number, row in enumerate(rows):
            strip = sum(button.width + gap for button in row) - gap
            self._add_row(
                row, round((self.width - strip) / 2), bottom + (len(rows) - 1 - number) * (dp(TOUCH) + gap)
            )
        return len(rows) * (dp(TOUCH) + gap)

    def move_to(self, x: float, y: float) -> None:
        """Move the panel and all that is on it."""
        for child in self.children:
            child.pos = child.x + round(x) - self.x, child.y + round(y) - self.y
        self.pos = round(x), round(y)

    def draw(self) -> None:
        draw_panel(theme.look.surface, *self.pos, *self.size, radius=16)
        draw_panel(_TONES[self.notice.tone], *self.pos, *self.size, radius=16, outline=1)
        if self.notice.working:
            length = max((self.width - dp(32)) * min(self.progress, 1), dp(4))
            draw_panel(theme.GOLD, self.x + dp(16), self.y + dp(1), length, dp(3), radius=1)

    def _add_row(self, buttons: list[PushButton], x: float, y: float) -> None:
        for button in buttons:
            button.pos = x, y
            x += button.width + dp(_GAP)
            self.add_widget(button)
