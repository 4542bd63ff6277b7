"""Drives the real app off screen, by injected touches and keys."""

import os
import sys
import time
from contextlib import contextmanager
from itertools import count

os.environ["SDL_AUDIODRIVER"] = "dummy"
if sys.platform == "linux":  # elsewhere SDL has no OpenGL off screen, so a real window opens
    os.environ["SDL_VIDEODRIVER"] = "offscreen"

from fortyfold_kivy.system import startup

startup.open_window((1920, 1080))  # the off-screen surface never grows, so start with the largest

from kivy.base import EventLoop  # noqa: E402
from kivy.clock import Clock  # noqa: E402
from kivy.core.window import Keyboard, Window  # noqa: E402
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels  # noqa: E402
from kivy.input.motionevent import MotionEvent  # noqa: E402
from kivy.input.providers.mouse import MouseMotionEventProvider  # noqa: E402
from kivy.lang import Builder  # noqa: E402
from PIL import Image, ImageOps  # noqa: E402

from fortyfold import DRAW  # noqa: E402
from fortyfold.app import Profile, Session  # noqa: E402
from fortyfold.storage.settings import SettingsFile  # noqa: E402
from fortyfold_kivy.app import FortyfoldApp  # noqa: E402
from fortyfold_kivy.play.presenter import Presenter  # noqa: E402
from fortyfold_kivy.table.boxes import Box  # noqa: E402
from fortyfold_kivy.widgets import focus  # noqa: E402
from tests.frontends.window.staging import shown_part  # noqa: E402

Clock._max_fps = 0  # never sleep between frames

SIZES = [(1280, 800), (1920, 1080), (1024, 768), (768, 1024), (390, 844), (844, 390)]
QUIET = {"animation": "none", "autoplay": False, "sound": False, "state_goal": False}
_ids = count()


class Finger(MotionEvent):
    def __init__(self, point, button=None):
        super().__init__("test", next(_ids), point, is_touch=True, type_id="touch")
        self.profile = ["pos", "button"] if button else ["pos"]
        self.button = button
        EventLoop.post_dispatch_input("begin", self)

    def depack(self, point):
        self.sx, self.sy = point[0] / (Window.width - 1), point[1] / (Window.height - 1)
        super().depack(point)

    def slide(self, point):
        self.move(point)
        EventLoop.post_dispatch_input("update", self)
        return self

    def lift(self):
        self.update_time_end()
        EventLoop.post_dispatch_input("end", self)


class Driver:
    """The game's clock is `self.time`, which moves only when a test says so."""

    def __init__(self, home, game=None, deal=None, size=(1280, 800), **settings):
        self.time = 1000.0
        SettingsFile(home).change(**QUIET | settings)
        Window.size = size
        self.presenter = Presenter(Session.open(game, deal, profile=Profile(home), now=self.now), self.now)
        self.app = FortyfoldApp(self.presenter)
        self.app._run_prepare()
        self.shell = self.app.root
        self.table = self.shell.play.table
        self.scene = self.table.scene
        self.frames()

    def now(self):
        return self.time

    def close(self):
        self.app.dispatch("on_stop")
        Window.remove_widget(self.shell)

    @property
    def game(self):
        return self.presenter.game

    @property
    def notice(self):
        self.frames()
        bar = self.shell.play.notice_bar
        return bar.notice.text if bar else ""

    def frames(self, number=2):
        """Everything but rasterising, which `picture` does when it is wanted."""
        for _ in range(number):
            Clock.tick()
            Clock.tick_draw()
            Builder.sync()

    def wait(self, seconds=1.0):
        self.time += seconds
        self.frames()

    def rest(self, seconds, frames=2):
        """Let exactly so long pass on Kivy's clock too, which times long presses and moves lists."""
        then = Clock.get_time() + seconds
        Clock.time = lambda: then
        self.time += seconds
        self.frames(frames)
        ahead = then - time.perf_counter()
        Clock.time = lambda: time.perf_counter() + ahead

    def settle(self):
        """Until the assistant has finished and the cards lie still."""
        self.frames()
        for _ in range(20_000):
            if not (self.scene.moving or (self.presenter.tasks.busy and not self.game.paused)):
                return self.frames()
            self.time += 0.5
            self.frames(1)
        raise AssertionError("the table never came to rest")

    def resize(self, size):
        Window.size = size
        self.shell.size = size
        self.frames(3)
        self.table.painter.refresh_atlas()

    def show(self, game):
        self.presenter.begin(game)
        self.presenter.notices.say(None)
        self.frames()

    def picture(self):
        self.frames(3)
        Window.update_viewport()
        Window.dispatch("on_draw")
        pixels = glReadPixels(0, 0, *Window.size, GL_RGBA, GL_UNSIGNED_BYTE)
        return ImageOps.flip(Image.frombytes("RGBA", Window.size, pixels)).convert("RGB")

    # Touch

    def on_table(self, x, y):
        return self.table.x + x, self.table.top - y

    def card(self, pile, count=1):
        """A point in the part of a card that shows, or on an empty place."""
        part = shown_part(self.scene, pile, count)
        return self.on_table(*self.scene.view.on_screen(part.center))

    def tap(self, point, pause=1.0):
        Finger(point).lift()
        self.wait(pause)

    @contextmanager
    def mouse(self):
        """The window's own mouse events, through Kivy's provider, bound in the order of a real start."""
        provider = MouseMotionEventProvider("mouse", "disable_multitouch")
        provider.start()
        Window.unbind(on_mouse_down=self.app._mouse_down, on_mouse_up=self.app._mouse_up)
        self.app.on_start()
        self.frames()

        def send(kind, point, button="left"):
            buttons = [button] * (kind != "move")
            Window.dispatch(f"on_mouse_{kind}", point[0], Window.height - 1 - point[1], *buttons, [])
            provider.update(EventLoop.post_dispatch_input)
            self.frames()

        yield send
        provider.stop()

    def hold(self, pile, count=1):
        """A finger that has picked cards up."""
        x, y = self.card(pile, count)
        return Finger((x, y)).slide((x + 30, y - 30))

    def drag(self, move):
        if move == DRAW:
            return self.tap(self.card("stock"))
        (x, y), finger = self.card(move.source, move.count), self.hold(move.source, move.count)
        card = self.scene.pointer.spots(move.source)[-move.count]
        goal = self.scene.geometry.group_box(move.target, self.game.position[move.target])
        finger.slide((x + goal.center[0] - card.center[0], y - goal.center[1] + card.center[1])).lift()
        return self.wait()

    # Controls

    def controls(self):
        self.frames()
        return focus.controls_in(self.shell.screen)

    def control(self, name):
        found = [control for control in self.controls() if control.name == name]
        assert found, f"no {name!r} among {[control.name for control in self.controls()]}"
        return found[0]

    def press(self, name):
        control = self.control(name)
        focus.bring_into_view(control)
        self.frames()
        self.tap(focus.box_of(control).center)
        self.frames()

    def texts(self):
        self.frames()
        return " ".join(
            each.plain for each in self.shell.screen.walk(restrict=True) if hasattr(each, "plain")
        )

    # Keys

    def key(self, *keys):
        for key in keys:
            *modifiers, name = key.split("+")
            Window.dispatch("on_key_down", Keyboard.keycodes[name], 0, None, modifiers)
            Window.dispatch("on_key_up", Keyboard.keycodes[name], 0)
            self.frames(1)

    def type(self, text):
        for letter in text:
            Window.dispatch("on_textinput", letter)
        self.frames()

    def arrow_to(self, pile):
        for _ in range(len(self.game.variant.piles) + 2):
            if self.scene.cursor.pile == pile:
                return True
            self.key("right")
        return False

    def by_keys(self, move):
        """False if the keys do not lead to this move."""
        if move == DRAW:
            self.key("spacebar")
            return True
        self.key("right")
        if not self.arrow_to(move.source):
            return False
        self.key(*["up"] * (move.count - 1))
        if (self.scene.cursor.pile, self.scene.cursor.count) != (move.source, move.count):
            return False
        self.key("enter")
        if not self.scene.cursor.held:
            return False
        reached = self.arrow_to(move.target)
        self.key("enter" if reached else "escape")
        return reached

    def cards_drawn(self):
        """Read back from the meshes, bottom first: each card's box in the window, and its picture."""
        painter = self.table.painter
        vertices = [*painter.lying.vertices, *painter.raised.vertices]
        for start in range(0, len(vertices), 16):
            left, top, *corner = vertices[start : start + 4]
            right, bottom, *far_corner = vertices[start + 8 : start + 12]
            if (region := (*corner, *far_corner)) not in (painter.atlas.shadow, painter.atlas.shade):
                yield Box(left, bottom, right - left, top - bottom), region

    def assert_shows_the_position(self):
        """The card on top at each spot is the one that the engine has there, and there is no other."""
        self.settle()
        geometry = self.scene.geometry
        expected = {
            Box(*self.on_table(spot.x, spot.bottom), *spot[2:]): self.table.painter.atlas.card(card, spot[2:])
            for name, cards in self.game.position.items()
            for card, spot in zip(cards, geometry.spots(name, cards), strict=True)
            if spot.width
        }
        assert dict(self.cards_drawn()) == expected
