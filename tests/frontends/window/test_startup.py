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


_STYLES = """
import pkgutil
from importlib import import_module
from pathlib import Path

import tests.frontends.driver
import fortyfold_kivy
from kivy import kivy_data_dir
from kivy.lang import Builder, Parser
from kivy.uix.widget import Widget

modules = pkgutil.walk_packages(fortyfold_kivy.__path__, "fortyfold_kivy.")
things = [thing for module in modules for thing in vars(import_module(module.name)).values()]
widgets = [thing for thing in things if isinstance(thing, type) and issubclass(thing, Widget)]
used = {base.__name__.lower() for each in widgets for base in each.__mro__ if "kivy.uix" in base.__module__}
sheet = Parser(content=Path(kivy_data_dir, "style.kv").read_text(encoding="utf-8"))
styled = {selector.key for selector, _ in sheet.rules}
print(sorted(styled & used))
print(sorted(styled & {selector.key for selector, _ in Builder.rules}))
"""


def test_just_the_styles_of_the_kivy_widgets_that_we_use_are_loaded():
    done = subprocess.run([sys.executable, "-c", _STYLES], cwd=ROOT, capture_output=True, text=True)
    needed, loaded = done.stdout.splitlines()
    assert "'label'" in needed
    assert loaded == needed


_LIBRARIES = """
import sys
from fortyfold_kivy.system import startup
from fortyfold_kivy.kivy_imports import STAND_INS

startup.open_window((400, 400))
import fortyfold_kivy.app
print(sorted(set(STAND_INS) & set(sys.modules)))

import asyncio, statistics
from decimal import Decimal
print(asyncio.run(asyncio.wait_for(asyncio.sleep(0, statistics.mean([Decimal(1), Decimal(2)])), 60)))
"""


@on_linux
@pytest.mark.parametrize(("clock", "imported"), [("default", []), ("interrupt", ["asyncio"])])
def test_kivy_gets_only_the_libraries_that_it_needs_and_others_get_them_all(clock, imported):
    env = os.environ | {"SDL_VIDEODRIVER": "offscreen", "KIVY_CLOCK": clock}
    printed = subprocess.check_output([sys.executable, "-c", _LIBRARIES], env=env, text=True)
    assert printed.splitlines() == [str(imported), "1.5"]
