"""The one widget that shows the cards: it passes touches to the scene, and has the scene painted."""

from functools import partial
from typing import Any

from kivy.clock import Clock
from kivy.uix.widget import Widget

from fortyfold import Move
from fortyfold_kivy.play.notices import POSITION_CUES, Cue
from fortyfold_kivy.play.presenter import Presenter
from fortyfold_kivy.system.input_events import lateness
from fortyfold_kivy.table.boxes import Point
from fortyfold_kivy.table.cursor import ARROWS
from fortyfold_kivy.table.fingers import LONG_PRESS
from fortyfold_kivy.table.frame import Frame
from fortyfold_kivy.table.scene import Scene
from fortyfold_kivy.widgets.controls import HoldTimer, is_finger, is_press
from fortyfold_kivy.widgets.painter import Painter

_REPAINT_DELAY = 0.15  # seconds after the last step of a resize; until then the old cards are stretched
_LONGEST_FRAME = 0.05  # seconds: after a later one, a table that pans does not leap


class Table(Widget):
    def __init__(self, presenter: Presenter, frame: Frame) -> None:
        super().__init__(size_hint=(None, None), size=(frame.width, frame.height))
        self.presenter = presenter
        self.scene = Scene(presenter, frame)
        self.painter = Painter(self, self.scene)
        self._aim: str | None = None  # the pile that the dragged cards are over
        self._frames = Clock.create_trigger(self._next_frame, 0)
        self._hint: Move | None = None  # the one that has been brought into sight
        self._repaint = Clock.create_trigger(lambda _: self.painter.refresh_atlas(), _REPAINT_DELAY)
        presenter.notices.listeners.append(self._on_cue)

    @property
    def is_touched(self) -> bool:
        return bool(
            self.scene.pointer.held or self.scene.fingers.are_on_cards or self.scene.fingers.is_pinching
        )

    def reframe(self, pos: Point, frame: Frame) -> None:
        """Move and resize the table."""
        self.pos, self.size = pos, (frame.width, frame.height)
        self.scene.reframe(frame)
        self.painter.draw_all()
        self._keep_moving()
        self._repaint.cancel()
        self._repaint()

    def key(self, name: str) -> bool:
        """Handle a key, and return whether it meant anything here."""
        scene = self.scene
        if scene.found():
            self.presenter.assistant.found = []
            self._show()
            if name == "escape":
                return True
        if scene.pointer.chosen and name in (*ARROWS, "enter"):
            self.let_go()
        if scene.pointer.spread or (name == "escape" and (scene.pointer.held or scene.pointer.chosen)):
            self.let_go()
        elif scene.pointer.held or not scene.cursor.key(name):
            return False
        self._show_lights()
        return True

    def spread_chosen(self) -> None:
        """Spread out the pile that the keyboard's cursor is on."""
        pointer, pile = self.scene.pointer, self.scene.cursor.pile
        if pile and not pointer.held and pointer.can_spread(pile):
            pointer.spread = pile
            self._show()

    def let_go(self) -> None:
        """Put back whatever is being dragged or shown."""
        self.scene.fingers.cancel()
        self._show()

    def hover(self, point: Point | None) -> bool:
        """Light what the mouse is over, and return whether that can be played."""
        if point and not self.scene.cursor.held:
            self.scene.cursor.hide()
        inside = point and not self.is_touched and self.collide_point(*point)
        self.scene.point_at(self._local(point) if point and inside else None)
        self.painter.draw_lights()
        return self.scene.hover is not None

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        if self.scene.celebrating:
            self.scene.stop_celebrating()
            self._show()
        elif self.presenter.assistant.skip_finish():
            return True
        elif is_press(touch) or touch.button == "right":
            self.scene.cursor.hide()
            self.presenter.assistant.found = []
            if is_press(touch):
                self.scene.pointer.lateness = lateness()
                self.scene.fingers.down(touch.uid, self._local(touch.pos), is_mouse=not is_finger(touch))
                touch.grab(self)
                touch.ud["hold"] = HoldTimer(partial(self._on_long_press, touch.uid))
                touch.ud["hold"].start(LONG_PRESS)
            else:
                self.scene.pointer.right_click(self._local(touch.pos))
            self._show()
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is not self:  # Kivy offers each move to all widgets first; no other needs it
            return touch.uid in self.scene.fingers.presses
        pointer, fingers = self.scene.pointer, self.scene.fingers
        held, was_pinching = pointer.held, fingers.is_pinching
        fingers.move(touch.uid, self._local(touch.pos))
        if (pointer.held, fingers.is_pinching) != (held, was_pinching):
            self._aim = pointer.aim()
            self._show()
        elif was_pinching:
            self.painter.draw_view()
        elif held:
            self._draw_drag()
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        touch.ud["hold"].cancel()
        before = self.presenter.game.position
        self.scene.pointer.lateness = lateness()
        self.scene.fingers.up(touch.uid, self._local(touch.pos))
        if self.presenter.game.position is before:  # otherwise `_on_cue` has shown it already
            self._show()
            self._sharpen()
        return True

    def _local(self, point: Point) -> Point:
        return point[0] - self.x, self.top - point[1]

    def _draw_drag(self) -> None:
        self.scene.drag()
        self.painter.draw_raised()
        if (aim := self.scene.pointer.aim()) != self._aim:
            self._aim = aim
            self.painter.draw_lights()

    def _on_long_press(self, finger: int) -> None:
        self.scene.fingers.hold(finger)
        self._show()

    def _show_lights(self) -> None:
        self.scene.show_lights()
        self.painter.draw_view()
        self.painter.draw_lights()
        self._sharpen()

    def _sharpen(self) -> None:
        if self.painter.atlas.style.zoom != self.scene.view.zoom:
            self._repaint()

    def _on_cue(self, cue: Cue) -> None:
        hint, self._hint = self._hint, self.presenter.assistant.hint
        if cue == "find" or self._hint not in (None, hint):
            self._show_lights()
            self.painter.draw_all()
        if cue not in POSITION_CUES:
            self.painter.draw_lights()
            return
        self.scene.follow()
        if cue == "win" and self.presenter.takes_commands:
            self.scene.celebrate()
        self.painter.refresh_atlas()
        self._keep_moving()

    def _show(self) -> None:
        self.scene.settle()
        self.painter.draw_all()
        self._keep_moving()

    def _keep_moving(self) -> None:
        pointer = self.scene.pointer
        self.presenter.tasks.hands_off = bool(self.is_touched or pointer.spread or pointer.chosen)
        if self.scene.moving or (pointer.held and self.scene.view.zoom > 1):
            self._frames()

    def _next_frame(self, elapsed: float) -> None:
        self.scene.advance()
        if self.scene.pointer.held:
            self.scene.fingers.pan_at_edge(min(elapsed, _LONGEST_FRAME))
            self.painter.draw_view()
            self._draw_drag()
        self.painter.draw_cards()
        self._keep_moving()
