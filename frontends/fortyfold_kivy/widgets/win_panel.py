"""The panel that marks a win."""

from typing import Any

from fortyfold.i18n import _
from fortyfold_kivy import theme
from fortyfold_kivy.play.notices import Figure
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.controls import PushButton
from fortyfold_kivy.widgets.notice_bar import NoticeBar
from fortyfold_kivy.widgets.parts import Text
from fortyfold_kivy.widgets.textures import draw_panel, draw_text, line_of_text

_WIDEST, _HEADING, _FIGURES, _MARGIN = 460, 64, 96, 12  # dp


class WinPanel(NoticeBar):
    """A heading, any figures beside the player's bests, a sentence or two, and the buttons."""

    def arrange(self, buttons: list[PushButton], widest: float) -> None:
        self.width = width = min(widest, dp(_WIDEST))
        height = self.add_buttons(buttons, dp(_MARGIN)) + dp(_MARGIN + 4)
        if self.notice.text:
            text = Text(self.notice.text[:300], width - 2 * dp(_MARGIN), halign="center")
            text.pos = dp(_MARGIN), height
            self.add_widget(text)
            height += text.height + dp(_MARGIN)
        self.height = height + dp(_HEADING + (_FIGURES + _MARGIN if self.notice.figures else 0))

    def on_touch_down(self, touch: Any) -> bool:
        return bool(super().on_touch_down(touch) or self.collide_point(*touch.pos))

    def draw(self) -> None:
        super().draw()
        inner, figures = self.width - 2 * dp(_MARGIN), self.notice.figures
        heading = line_of_text(self.notice.heading, dp(30), True, int(inner))
        draw_text(heading, theme.GOLD, self.center_x, self.top - dp(_HEADING / 2 + 2))
        for number, figure in enumerate(figures):
            width = min(inner / len(figures), dp(170))
            self._draw_figure(
                figure, self.center_x + (number + 0.5 - len(figures) / 2) * width, int(width - dp(6))
            )

    def _draw_figure(self, figure: Figure, x: float, width: int) -> None:
        top, widest = self.top - dp(_HEADING), width - dp(4)
        box = x - width / 2, top - dp(_FIGURES), width, dp(_FIGURES)
        draw_panel(theme.RAISED, *box)
        lines = [
            (figure.title, 13, theme.MUTED),
            (figure.value, 24, theme.GOLD if figure.is_record else theme.TEXT),
        ]
        if figure.is_record:
            draw_panel(theme.GOLD, *box, outline=2)
            lines.append((_("New record"), 13, theme.GOLD))
        if figure.best:
            best = _("Before: {best}") if figure.is_record else _("Best: {best}")
            lines.append((best.format(best=figure.best), 12, theme.MUTED))
        labels = [(line_of_text(text, dp(size), size > 20, widest), ink) for text, size, ink in lines]
        y = top - (dp(_FIGURES) - sum(label.texture.height + dp(2) for label, _ink in labels)) / 2
        for label, ink in labels:
            draw_text(label, ink, x, y - label.texture.height / 2 - dp(1))
            y -= label.texture.height + dp(2)
