"""Opening the window, and what is said when it cannot open."""

import os
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from fortyfold_kivy.system.desktop import Area, fitted
from tests.support import ROOT

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's ways to lack a display")


def launched(home, **changes):
    env = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "SDL_VIDEODRIVER")}
    command = [sys.executable, "-m", "fortyfold_cli"]
    done = subprocess.run(command, env=env | changes, capture_output=True, text=True, timeout=60, cwd=home)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    assert "--text" in done.stderr
    return done.stderr


@on_linux
def test_with_no_display_it_says_so(home):
    assert "DISPLAY is not set" in launched(home)


@on_linux
def test_with_no_opengl_it_says_how_to_get_it(home):
    assert "apt install libgl1" in launched(home, SDL_VIDEODRIVER="dummy")


def test_without_kivy_it_names_the_pythons_that_have_it(home):
    (home / "sitecustomize.py").write_text("import sys\nsys.modules['kivy'] = None")
    assert "Python 3.11 to 3.14" in launched(home, PYTHONPATH=str(home))


@pytest.mark.parametrize(
    ("python", "system", "machine", "has_wheel"),
    [
        ("3.11", "linux", "aarch64", True),
        ("3.14", "win32", "AMD64", True),
        ("3.14", "darwin", "arm64", True),
        ("3.15", "linux", "x86_64", False),
        ("3.13", "win32", "ARM64", False),
    ],
)
def test_pip_is_never_asked_to_compile_kivy(python, system, machine, has_wheel):
    needs = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    (kivy,) = (each for each in needs if each.name == "kivy")
    computer = {"python_version": python, "sys_platform": system, "platform_machine": machine}
    assert kivy.marker.evaluate(computer) == has_wheel


@pytest.mark.parametrize(
    ("screen", "place"),
    [
        (Area(0, 0, 1920, 1040), Area(320, 140, 1280, 800)),
        (Area(0, 0, 1280, 672), Area(0, 40, 1280, 632)),  # 1920 × 1080 at 150%, less the task bar
        (Area(62, 0, 1304, 768), Area(74, 40, 1280, 728)),  # 1366 × 768, with the task bar on the left
    ],
)
def test_the_first_window_fits_the_screen(screen, place):
    assert fitted((1280, 800), screen) == place


@on_linux
def test_a_second_launch_does_without_pillow(home):
    program = """
import os, sys
from fortyfold_kivy import launch
from fortyfold_kivy.system import startup

startup.prepare_kivy()
from kivy.clock import Clock
Clock.schedule_once(lambda _elapsed: (print("PIL" in sys.modules, flush=True), os._exit(0)), 0.01)
launch("forty-thieves", 1)
"""
    command, env = [sys.executable, "-c", program], os.environ | {"SDL_VIDEODRIVER": "offscreen"}
    assert [subprocess.check_output(command, env=env).strip() for _ in range(2)] == [b"True", b"False"]
