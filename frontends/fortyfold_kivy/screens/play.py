"""The screen on which a game is played: the table, its toolbar, and the notice that floats over it."""

from kivy.clock import Clock
from kivy.uix.widget import Widget

from fortyfold import Move
from fortyfold.i18n import _
from fortyfold_kivy import theme
from fortyfold_kivy.play.notices import Action, Cue, Notice
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.table.boxes import Box, Point
from fortyfold_kivy.table.celebrations import share_table
from fortyfold_kivy.table.frame import Frame
from fortyfold_kivy.table.notice_spot import quietest_place
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets import focus
from fortyfold_kivy.widgets.action_strip import ActionStrip
from fortyfold_kivy.widgets.backdrop import Backdrop
from fortyfold_kivy.widgets.notice_bar import NoticeBar
from fortyfold_kivy.widgets.pay_table import PayTable
from fortyfold_kivy.widgets.table import Table
from fortyfold_kivy.widgets.toolbar import Toolbar
from fortyfold_kivy.widgets.win_panel import WinPanel

_BUTTON_KEYS = tuple("123456789")  # with Shift
_LOOK_FOR_EDITS = 0.4  # seconds
_PANEL_ACROSS, _PANEL_DOWN = 0.3, 0.42  # a panel's share of a wide window, and of a tall one
_NARROWEST_PANEL, _WIDEST_PANEL = 300, 440  # dp


class PlayScreen(Widget):
    def __init__(self, shell: Navigator) -> None:
        super().__init__(size_hint=(None, None))
        self.shell = shell
        self.presenter = presenter = shell.presenter
        self._backdrop = Backdrop(self.canvas.before)
        self.toolbar = Toolbar(presenter, shell.open)
        self.action_strip = ActionStrip(presenter)
        self.pay_table = PayTable()
        self.panel: Page | None = None  # the rules, while they are open
        self._rules = presenter.game.variant.rules  # of the game that the screen was built for
        self._take_size()
        self.table: Table = Table(presenter, self.frame())
        self.notice_bar: NoticeBar | None = None
        self._expire = Clock.create_trigger(lambda _elapsed: presenter.notices.say(None))
        self._timed: Notice | None = None
        self._shown: tuple[Notice | None, Move | None] = None, None
        self._update_soon = Clock.create_trigger(self._update, -1)
        self.add_widget(self.toolbar)
        self.add_widget(self.action_strip)
        self.table.painter.felt.add(self.pay_table.canvas)
        self.add_widget(self.table)  # last, so that dragged cards pass over the buttons
        self.rebuild()
        presenter.notices.listeners.append(self._on_cue)
        if presenter.live:
            Clock.schedule_interval(self._look_for_edits, _LOOK_FOR_EDITS)

    def rebuild(self) -> None:
        """Build the screen again, for a new size, look or language."""
        self._take_size()
        self._rules = self.presenter.game.variant.rules
        area, beside = self._shared_area()
        if self.panel:
            self.panel.pos, self.panel.size = beside[:2], (int(beside.width), int(beside.height))
            self.panel.rebuild()
        self._backdrop.draw(area)
        self.toolbar.rebuild()
        self.action_strip.pos, self.action_strip.size = (
            area[:2],
            (area.width, self.action_strip.height_needed),
        )
        self.action_strip.update(anew=True)
        self.table.reframe(self._table_area()[:2], self.frame())
        self.pay_table.pos, self.pay_table.size = self.table.pos, self.table.size
        self.pay_table.show(self.presenter.game, self.table.scene.geometry)
        self._show_notice(anew=True)

    def show_beside(self, panel: Page | None) -> None:
        """Share the window between the table and a page, or give all of it back to the table."""
        if self.panel:
            self.panel.leave()
            self.remove_widget(self.panel)
        self.panel = panel
        if panel:
            self.add_widget(panel, index=len(self.children))
        self.table.scene.shows_numbers = panel is not None
        self.rebuild()

    def toggle_rules(self) -> None:
        """Open the rules beside the table, or close them."""
        if self.panel:
            self.show_beside(None)
        else:
            self.shell.open("help")

    def explain_chosen(self) -> None:
        """Give the rule of the pile that the keys have chosen, or else of the one under the mouse."""
        scene = self.table.scene
        if pile := scene.cursor.pile or (scene.hover[0] if scene.hover else None):
            self.presenter.explain(pile)
        else:
            self.presenter.notices.refuse(_("First choose a pile with the arrows."))

    def key(self, name: str, shift: bool) -> bool:
        """Handle a key, and return whether it meant anything here."""
        focused = focus.focused_in(self)
        if name == "tab" or (focused and name in ("left", "right", "up", "down")):
            self.table.scene.cursor.hide()
            chosen = focus.next_control(self, name, shift)
            focus.give_focus(self, chosen)
            if chosen:
                focus.bring_into_view(chosen)
            return bool(chosen) or self.table.key("up")  # past the last control is the table again
        if focused and name in ("enter", "spacebar"):
            focused.activate()
        elif focused and name == "escape":
            focus.give_focus(self, None)
        elif name == "i" and self.presenter.live:
            self.presenter.live.toggle_names()
        elif shift and name in _BUTTON_KEYS and self.presenter.game.variant.actions:
            self.presenter.actions.press(int(name))
        elif self.panel and name in ("pageup", "pagedown", "home", "end"):
            self.panel.key(name, shift)
        elif self.table.key(name):
            pass
        elif name == "escape" and self.panel:
            self.show_beside(None)
        elif name == "escape" and self.presenter.watching:
            self.presenter.stop_watching()
        else:
            return False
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

    def _shared_area(self) -> tuple[Box, Box]:
        """Return the felt, and the panel's room: at the right of a wide window, and below in a tall one."""
        area = self.toolbar.table_area()
        if not self.panel:
            return area, area._replace(width=0)
        if area.width > area.height:
            width = round(min(max(area.width * _PANEL_ACROSS, dp(_NARROWEST_PANEL)), dp(_WIDEST_PANEL)))
            width = min(width, int(area.width // 2))
            return area._replace(width=area.width - width), area._replace(x=area.right - width, width=width)
        height = round(area.height * _PANEL_DOWN)
        return area._replace(y=area.y + height, height=area.height - height), area._replace(height=height)

    def _table_area(self) -> Box:
        area, strip = self._shared_area()[0], self.action_strip.height_needed
        return area._replace(y=area.y + strip, height=area.height - strip)

    def frame(self) -> Frame:
        """Return the room that the table has just now."""
        area, settings = self._table_area(), self.presenter.settings
        is_puzzle = bool(self.presenter.puzzler)
        return Frame(
            int(area.width),
            int(area.height),
            theme.look.density,
            fan_waste=settings.fan_waste or is_puzzle,
            sees_through=is_puzzle,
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
        elif cue == ("hide rules" if self.panel else "rules"):
            self.toggle_rules()
        self._update_soon()

    def _update(self, _elapsed: float) -> None:
        if self.presenter.game.variant.rules is not self._rules:
            self._follow_game()
        self.toolbar.update()
        self.action_strip.update()
        self._show_notice()

    def _follow_game(self) -> None:
        """Take up another game. Unless the table's size must change, its cards go on being dealt."""
        self._rules = self.presenter.game.variant.rules
        has_another_frame = self.frame() != self.table.scene.geometry.frame
        if has_another_frame or self.action_strip.height != self.action_strip.height_needed:
            self.rebuild()
            return
        self.pay_table.show(self.presenter.game, self.table.scene.geometry)
        if self.panel:
            self.panel.rebuild()

    def _show_notice(self, anew: bool = False) -> None:
        notices = self.presenter.notices
        if notices.passing is not self._timed:
            self._timed = notices.passing
            self._expire.cancel()
            if self._timed:
                self._expire.timeout = 10 if self._timed.actions else 3 + len(self._timed.text) / 25
                self._expire()
        notice = notices.current(Action("OK", _("OK"), self._acknowledge))
        hint = (
            self.presenter.assistant.hint or self.presenter.coach.lit
        )  # hints about twin cards have the same words
        if not anew and self._shown == (notice, hint):
            return
        self._shown = notice, hint
        if self.notice_bar:
            self.remove_widget(self.notice_bar)
        self.notice_bar = self._float(notice) if notice else None

    def _float(self, notice: Notice) -> NoticeBar:
        table = self.table
        bar = (WinPanel if notice.heading else NoticeBar)(notice, table.width)
        if notice.heading:
            box, table.scene.stage = share_table(Box(0, 0, *table.size), bar.size, dp(8))
        else:
            lit = [box for box, light in table.scene.lights() if light != "hover"]
            if spread := table.scene.pointer.spread:
                lit.append(Box.around(table.scene.pointer.spots(spread)))
            box = quietest_place(table.scene.view, self.presenter.game.position, bar.width, bar.height, lit)
        bar.move_to(table.x + box.x, table.top - box.bottom)
        self.add_widget(bar)
        return bar

    def _acknowledge(self) -> None:
        self.presenter.notices.acknowledge()
        self._update_soon()
