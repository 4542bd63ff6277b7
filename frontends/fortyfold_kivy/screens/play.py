"""The screen on which a game is played: the table, its toolbar, and the notice that floats over it."""

from kivy.clock import Clock
from kivy.graphics import Color, Rectangle
from kivy.uix.widget import Widget

from fortyfold import Move
from fortyfold.i18n import _
from fortyfold_kivy import theme
from fortyfold_kivy.art.bitmaps import painted
from fortyfold_kivy.play.notices import Action, Cue, Notice
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.table.boxes import Box, Point
from fortyfold_kivy.table.frame import Frame
from fortyfold_kivy.table.notice_spot import quietest_place
from fortyfold_kivy.widgets import focus
from fortyfold_kivy.widgets.action_strip import ActionStrip
from fortyfold_kivy.widgets.notice_bar import NoticeBar
from fortyfold_kivy.widgets.pile_names import PileNames
from fortyfold_kivy.widgets.table import Table
from fortyfold_kivy.widgets.textures import Picture
from fortyfold_kivy.widgets.toolbar import Toolbar
from fortyfold_kivy.widgets.win_panel import WinPanel

_BUTTON_KEYS = tuple("123456789")
_LOOK_FOR_EDITS = 0.4  # seconds


class PlayScreen(Widget):
    def __init__(self, shell: Navigator) -> None:
        super().__init__(size_hint=(None, None))
        self.shell = shell
        self.presenter = presenter = shell.presenter
        self.toolbar = Toolbar(presenter, shell.open)
        self.action_strip = ActionStrip(presenter)
        self._take_size()
        self.table: Table = Table(presenter, self._frame())
        self._names = PileNames(self.table)
        self.notice_bar: NoticeBar | None = None
        self._expire = Clock.create_trigger(lambda _elapsed: presenter.notices.say(None))
        self._timed: Notice | None = None
        self._shown: tuple[Notice | None, Move | None] = None, None
        self._update_soon = Clock.create_trigger(self._update, -1)
        self.add_widget(self.toolbar)
        self.add_widget(self.action_strip)
        self.add_widget(self.table)  # last, so that dragged cards pass over the buttons
        self.add_widget(self._names)
        self.rebuild()
        presenter.notices.listeners.append(self._on_cue)
        if presenter.live:
            Clock.schedule_interval(self._look_for_edits, _LOOK_FOR_EDITS)

    def rebuild(self) -> None:
        """Build the screen again, for a new size, look or language."""
        self._take_size()
        area = self.toolbar.table_area()
        self._felt = Picture(painted("felt", *theme.TABLES[theme.look.table][:2]))
        self.canvas.before.clear()
        with self.canvas.before:
            Color(1, 1, 1, 1)
            Rectangle(texture=self._felt.texture, pos=area[:2], size=area[2:])
        self.toolbar.rebuild()
        self.action_strip.pos, self.action_strip.size = (
            area[:2],
            (area.width, self.action_strip.height_needed),
        )
        self.action_strip.update(anew=True)
        self.table.reframe(self._table_area()[:2], self._frame())
        self._names.redraw()
        self._show_notice(anew=True)

    def key(self, name: str, shift: bool) -> bool:
        """Handle a key, and return whether it meant anything here."""
        focused = focus.focused_in(self)
        if name == "tab" or (focused and name in ("left", "right", "up", "down")):
            self.table.scene.cursor.hide()
            chosen = focus.next_control(self, name, shift)
            focus.give_focus(self, chosen)
            return bool(chosen) or self.table.key("up")  # past the last control is the table again
        if focused and name in ("enter", "spacebar"):
            focused.activate()
        elif focused and name == "escape":
            focus.give_focus(self, None)
        elif name == "i" and self.presenter.live:
            self.presenter.live.toggle_names()
        elif name in _BUTTON_KEYS:
            self.presenter.actions.press(int(name))
        elif name == "escape" and self.presenter.watching:
            self.presenter.stop_watching()
        else:
            return self.table.key(name)
        return True

    def hover(self, point: Point | None) -> bool:
        """Light what the mouse is over, and return whether that can be played."""
        return self.table.hover(point)

    def show_progress(self) -> None:
        """Move the progress bar of a search."""
        bar, progress = self.notice_bar, round(self.presenter.tasks.progress, 2)
        if bar and bar.notice.working and bar.progress != progress:
            bar.progress = progress
            bar.redraw()

    def _take_size(self) -> None:
        self.pos, self.size = self.toolbar.pos, self.toolbar.size = self.shell.pos, self.shell.size

    def _table_area(self) -> Box:
        area, strip = self.toolbar.table_area(), self.action_strip.height_needed
        return area._replace(y=area.y + strip, height=area.height - strip)

    def _frame(self) -> Frame:
        area, settings = self._table_area(), self.presenter.settings
        return Frame(
            int(area.width),
            int(area.height),
            theme.look.density,
            fan_waste=settings.fan_waste,
            left_handed=settings.left_handed,
            large_print=settings.face == "large",
        )

    def _look_for_edits(self, _elapsed: float) -> None:
        presenter = self.presenter
        if presenter.live and self.get_root_window() and not presenter.watching:
            presenter.live.poll()

    def _on_cue(self, cue: Cue) -> None:
        if cue == "review":
            self.shell.open("review loss")
        self._update_soon()

    def _update(self, _elapsed: float) -> None:
        if self.action_strip.height != self.action_strip.height_needed:  # another game is on the table
            self.rebuild()
        self.toolbar.update()
        self.action_strip.update()
        self._names.redraw()
        self._show_notice()

    def _show_notice(self, anew: bool = False) -> None:
        notices = self.presenter.notices
        if notices.passing is not self._timed:
            self._timed = notices.passing
            self._expire.cancel()
            if self._timed:
                self._expire.timeout = 10 if self._timed.actions else 3 + len(self._timed.text) / 25
                self._expire()
        notice = notices.current(Action("OK", _("OK"), self._acknowledge))
        hint = self.presenter.assistant.hint  # hints about twin cards have the same words
        if not anew and self._shown == (notice, hint):
            return
        self._shown = notice, hint
        if self.notice_bar:
            self.remove_widget(self.notice_bar)
        self.notice_bar = self._float(notice) if notice else None

    def _float(self, notice: Notice) -> NoticeBar:
        table = self.table
        bar = (WinPanel if notice.figures else NoticeBar)(notice, table.width)
        if notice.figures:  # the middle of the wheel of cards
            bar.move_to(table.center_x - bar.width / 2, table.center_y - bar.height / 2)
        else:
            lit = [box for box, light in table.scene.lights() if light != "hover"]
            box = quietest_place(table.scene.view, self.presenter.game.position, bar.width, bar.height, lit)
            bar.move_to(table.x + box.x, table.top - box.bottom)
        self.add_widget(bar)
        return bar

    def _acknowledge(self) -> None:
        self.presenter.notices.acknowledge()
        self._update_soon()
