"""The Android bundle, as far as a desktop can run it: -OO bytecode alone, and Kivy in Android mode."""

import configparser
import json
import os
import re
import runpy
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest

from fortyfold.app import Profile, Session
from tests.support import GAME_IDS, ROOT

TABLET = ROOT / "frontends/tablet"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
SPEC = configparser.ConfigParser()
SPEC.read(TABLET / "buildozer.spec")
PACKED = SPEC["app"]["source.include_exts"].split(",")


def test_the_launcher_and_the_spec_keep_in_step_with_the_project():
    assert runpy.run_path(TABLET / "main.py")["PLUGINS"] == PROJECT["entry-points"]["fortyfold"]
    assert SPEC["app"]["version"] == PROJECT["version"]
    needed = {re.match(r"[\w-]+", each)[0] for each in PROJECT["dependencies"]} - {"click", "platformdirs"}
    assert needed <= set(SPEC["app"]["requirements"].split(","))


def test_the_manual_names_every_library_for_an_installation_without_kivy():
    needed = {re.match(r"[\w-]+", each)[0] for each in PROJECT["dependencies"]} - {"kivy"}
    page = (ROOT / "docs/installing.md").read_text(encoding="utf-8")
    assert set(re.search(r"--no-deps \.\npip install (.*)", page)[1].split()) == needed


def test_the_spec_packs_every_kind_of_data_file_and_finds_its_pictures():
    folders = ("core/fortyfold", "variants/fortyfold_variants", "frontends/fortyfold_kivy")
    files = [file for folder in folders for file in (ROOT / folder).rglob("[!.]*.*")]
    kinds = {file.suffix[1:] for file in files if "__pycache__" not in file.parts}
    assert kinds - {"po", "typed"} <= set(PACKED)
    pictures = [name for key, name in SPEC["app"].items() if key.endswith(".filename")]
    assert [(TABLET / name).is_file() for name in pictures] == [True] * 4


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("android")


@pytest.fixture(scope="module")
def seen(folder):
    """What android_player.py saw in a bundle that is packed as python-for-android packs it."""
    if sys.platform != "linux":
        pytest.skip("Android is built on Linux")
    subprocess.run(["make", "--silent", "tablet", f"BUILD={folder}"], cwd=ROOT, check=True)
    bundle = folder / "tablet"
    for file in [file for file in bundle.rglob("*.*") if file.suffix[1:] not in PACKED]:
        file.unlink()
    subprocess.run([sys.executable, "-OO", "-m", "compileall", "-b", "-q", bundle], check=True)
    for file in list(bundle.rglob("*.py")):
        file.unlink()

    env = os.environ | dict.fromkeys(["ANDROID_ARGUMENT", "ANDROID_APP_PATH"], str(bundle))
    env |= {"ANDROID_PRIVATE": str(folder), "P4A_BOOTSTRAP": "SDL2", "KCFG_GRAPHICS_MAXFPS": "0"}
    env |= {"SDL_VIDEODRIVER": "offscreen", "SDL_AUDIODRIVER": "dummy"}
    env["PYTHONPATH"] = f"{bundle}:{sysconfig.get_path('purelib')}"  # with -S: not this checkout
    command = [sys.executable, "-S", "-OO", Path(__file__).with_name("android_player.py")]
    done = subprocess.run(command, cwd=bundle, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_the_bundle_has_every_game_and_wins_both_main_ones(seen, folder):
    assert (seen["platform"], Path(seen["engine"])) == ("android", folder / "tablet/fortyfold/__init__.pyc")
    assert (seen["games"], seen["won"]) == (len(GAME_IDS), [True, True])


def test_it_speaks_the_language_of_the_device(seen):
    assert seen["words"] == "A und B"


def test_turned_either_way_it_takes_touches_and_keeps_clear_of_the_notch_and_the_gesture_bar(seen):
    assert (seen["on its side"]["moves"], seen["upright"]["moves"]) == (["draw"], ["draw", "draw"])
    for way, safe in (("on its side", [44, 24, 760, 390]), ("upright", [0, 24, 390, 716])):
        for left, bottom, right, top in seen[way]["extents"]:
            unused = [left - safe[0], bottom - safe[1], safe[2] - right, safe[3] - top]
            assert all(0 <= pixels < 100 for pixels in unused), (way, unused)


def test_everything_is_drawn_again_after_a_lost_gl_context(seen):
    assert seen["redrawn"] == dict.fromkeys(["table", "menu", "help", "options"], True)


def test_only_a_tap_on_a_field_calls_the_soft_keyboard_which_is_asked_to_stay_below_it(seen):
    assert (seen["keyboard unasked"], seen["keyboard"]) == (False, [True, "below_target", True])


def test_a_backup_leaves_and_comes_back_through_the_document_picker(seen, folder):
    assert seen["backup"] == [["CREATE_DOCUMENT", "CREATE_DOCUMENT", "OPEN_DOCUMENT"], [0, 1]]
    assert not list((folder / "fortyfold").glob("tmp*"))


def test_back_closes_a_page_and_then_leaves_the_app(seen):
    assert seen["back"] == [False, 0, True]


def test_the_background_stops_the_clock_and_saves_in_the_private_folder(seen, folder):
    assert seen["paused"] == [True, False, True]
    assert Path(seen["home"]) == folder / "fortyfold"
    with Session.open(profile=Profile(folder / "fortyfold")) as session:
        assert (session.game.variant.id, session.game.seconds >= 1000) == ("rouge-forty", True)


def test_a_refusal_and_a_drop_vibrate_until_that_is_switched_off(seen):
    assert seen["felt"] == [[45, 12], []]
    assert SPEC["app"]["android.permissions"] == "VIBRATE"
