"""The buttons of a game's own actions, in a strip beneath the cards."""

from functools import partial

from kivy.uix.widget import Widget

from fortyfold import Action
from fortyfold.i18n import _
from fortyfold_kivy import theme
from fortyfold_kivy.play.presenter import Presenter
from fortyfold_kivy.theme import TOUCH, dp
from fortyfold_kivy.widgets.controls import PushButton
from fortyfold_kivy.widgets.textures import draw_panel, draw_text, line_of_text

_GAP = 6  # dp


class _ActionButton(PushButton):
    """Stays pressable while its action is refused, so that a press can tell why."""

    is_possible = True
    is_hinted = False

    def draw(self) -> None:
        self.draw_button(theme.GOLD if self.is_hinted else theme.look.surface)
        if self.is_possible and not self.focus:
            draw_panel(theme.GOLD, *self.pos, *self.size, radius=12, outline=1)
        ink = theme.ON_GOLD if self.is_hinted else theme.TEXT if self.is_possible else theme.FAINT
        draw_text(line_of_text(self.label, dp(15), False, int(self.width - dp(12))), ink, *self.center)


class ActionStrip(Widget):
    """Shows the actions that are offered now. Those that do not fit lie behind a last button."""

    def __init__(self, presenter: Presenter) -> None:
        super().__init__(size_hint=(None, None))
        self._presenter = presenter
        self._shown: list[Action] | None = None
        self._buttons: list[tuple[_ActionButton, list[Action]]] = []

    @property
    def height_needed(self) -> int:
        """It is the same for a whole game, so that the cards stay put as buttons come and go."""
        variant = self._presenter.game.variant
        return dp(TOUCH + 2 * _GAP) if any(map(self._presenter.actions.is_button, variant.actions)) else 0

    def update(self, anew: bool = False) -> None:
        """Show the game as it is now."""
        actions, hint = self._presenter.actions, self._presenter.assistant.hint
        if (offered := actions.buttons()) != self._shown or anew:
            self._shown = offered
            self._lay_out(offered)
        for button, behind in self._buttons:
            looks = any(map(actions.is_possible, behind)), any(action.move == hint for action in behind)
            if looks != (button.is_possible, button.is_hinted):
                button.is_possible, button.is_hinted = looks
                button.redraw()

    def _lay_out(self, offered: list[Action]) -> None:
        gap, play = dp(_GAP), self._presenter.play
        self._buttons = [
            (_ActionButton(action.title, partial(play, action.move), name=str(action.move)), [action])
            for action in offered
        ]
        if len(offered) > 1 and self._width_used() > self.width:
            rest: list[Action] = []
            more = _ActionButton(_("More…"), lambda: self._presenter.actions.ask(rest), name="More actions")
            self._buttons.append((more, rest))
            while len(self._buttons) > 1 and self._width_used() > self.width:
                rest[:0] = self._buttons.pop(-2)[1]
        self.clear_widgets()
        x = self.x + max(self.width - self._width_used(), 0) // 2 + gap
        for button, _behind in self._buttons:
            button.pos, button.width = (x, self.y + gap), min(button.width, self.width - 2 * gap)
            x += button.width + gap
            self.add_widget(button)

    def _width_used(self) -> float:
        return float(sum(button.width + dp(_GAP) for button, _behind in self._buttons) + dp(_GAP))
