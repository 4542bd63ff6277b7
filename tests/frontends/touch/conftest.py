"""One X server and one running game serve all the tests of real touch."""

import json
import os
import select
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from fortyfold.storage.settings import SettingsFile
from fortyfold_kivy.table.pointer import DOUBLE_CLICK
from tests.frontends.touch.touchscreen import PATIENCE, missing_packages, running, touchscreen, wait_for
from tests.support import ROOT

PHONE = (390, 844)


class Player:
    """Touches the screen, and asks the game what has become of it. It waits for states, never for times."""

    def __init__(self, screen, process):
        self.screen, self._process = screen, process

    def ask(self, *question):
        print(json.dumps(question), file=self._process.stdin, flush=True)
        assert select.select([self._process.stdout], [], [], PATIENCE)[0], f"no answer to {question}"
        answer = self._process.stdout.readline()
        assert answer, "the game has ended"
        return json.loads(answer)

    def until(self, condition=lambda state: True):
        """Return the state of the game, once it has read every press and release and meets a condition."""
        seen = []

        def is_met():
            seen[:] = [state := SimpleNamespace(**self.ask("state"))]
            has_read = state.presses_and_releases >= self.screen.presses_and_releases
            return has_read and state.quiet_frames > 1 and condition(state)

        wait_for(is_met, seen)
        assert seen[0].presses_and_releases == self.screen.presses_and_releases, "a touch arrived twice"
        return seen[0]

    def do(self, *events):
        self.screen.send(*events)
        return self.until()

    def pause(self):
        """Wait until the next tap cannot be the second half of a double tap."""
        return self.until(lambda state: state.seconds_since_release > DOUBLE_CLICK)

    @contextmanager
    def late_frame(self):
        """Whatever is sent inside this block waits for the game all at once."""
        self.ask("freeze")
        try:
            yield
        finally:
            print(file=self._process.stdin, flush=True)

    def turn(self, size):
        self.ask("resize", size)
        return self.until(lambda state: state.size == list(size))


@pytest.fixture(scope="session")
def _game():
    if missing := missing_packages():
        pytest.skip(f"real touch needs an X server with a touch device: apt install {' '.join(missing)}")
    with (
        tempfile.TemporaryDirectory() as name,
        touchscreen(Path(name)) as screen,
    ):  # a socket needs a short path
        home = Path(name, "home")
        SettingsFile(home).change(
            animation="none", autoplay=False, sound=False, state_goal=False, window=PHONE
        )
        env = os.environ | {"DISPLAY": screen.display, "SDL_VIDEODRIVER": "x11", "FORTYFOLD_HOME": str(home)}
        # The window has no frame and lies in the corner, so that its pixels are the screen's.
        env |= {"KCFG_GRAPHICS_POSITION": "custom", "KCFG_GRAPHICS_LEFT": "0", "KCFG_GRAPHICS_TOP": "0"}
        command = [sys.executable, "-m", "tests.frontends.touch.observed_game"]
        pipe = subprocess.PIPE
        with running(command, cwd=ROOT, env=env, stdin=pipe, stdout=pipe, text=True) as process:
            yield Player(screen, process)


@pytest.fixture
def player(_game):
    """A player at a phone, with no finger on it."""
    _game.screen.send(*(("up", finger) for finger in _game.screen.fingers))
    _game.pause()
    _game.ask("deal", "forty-thieves", 1)
    _game.turn(PHONE)
    return _game
