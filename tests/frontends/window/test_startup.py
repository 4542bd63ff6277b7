"""The real command, in a process of its own."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's ways to lack a display")


def launched(home, **changes):
    env = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "SDL_VIDEODRIVER")}
    command = [sys.executable, "-m", "fortyfold_cli"]
    done = subprocess.run(command, env=env | changes, capture_output=True, text=True, timeout=60, cwd=home)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    assert "--text" in done.stderr
    return done.stderr


def test_with_no_display_it_says_so(home):
    assert "DISPLAY is not set" in launched(home)


def test_with_no_opengl_it_says_how_to_get_it(home):
    assert "apt install libgl1" in launched(home, SDL_VIDEODRIVER="dummy")
