"""Runs the bundle's launcher with Kivy in Android mode, plays it, and prints what it saw as JSON.

Stand-ins answer for Java. There is no `assert` here, since the bundle runs under -OO.
"""

import importlib.metadata
import json
import os
import runpy
import sys
from datetime import date
from types import SimpleNamespace
from unittest.mock import MagicMock

BACK = 27
UPRIGHT, ON_ITS_SIDE = (390, 760), (760, 390)  # SDL's screen is 1024 × 768 when there is none
NOTCH, GESTURE_BAR = 44, 24

activity, java = MagicMock(), MagicMock()  # `java` stands for every class
java.mActivity, java.SDK_INT, java.metrics.scaledDensity = activity, 36, 1.0
java.getDPI.return_value = 160
java.getDefault().toLanguageTag.return_value = "de-AT"
activity.getFilesDir().getAbsolutePath.return_value = os.environ["ANDROID_PRIVATE"]
activity.getResources().getConfiguration().fontScale = 1.0
insets = activity.getWindow().getDecorView().getRootWindowInsets()
insets.getInsets.return_value = SimpleNamespace(left=0, top=0, right=0, bottom=0)
insets.getMandatorySystemGestureInsets.return_value = SimpleNamespace(
    left=0, top=24, right=0, bottom=GESTURE_BAR
)


def put_notch(edge):
    for side in ("Left", "Top", "Right", "Bottom"):
        getattr(insets.getDisplayCutout(), f"getSafeInset{side}").return_value = NOTCH * (side == edge)


put_notch("Top")
sys.modules["jnius"] = MagicMock(autoclass=lambda _name: java, cast=lambda _name, value: value)
sys.modules["android"] = android = MagicMock(mActivity=activity)
sys.modules["android.runnable"] = MagicMock()
absent = ["click", "multiprocessing", "platformdirs", "requests", "charset_normalizer", "fortyfold_cli"]
sys.modules.update(dict.fromkeys(absent))
importlib.metadata.entry_points = lambda **_: []


def frames(number=4):
    from kivy.base import EventLoop

    for _ in range(number):
        EventLoop.idle()


def card_of(table, pile):
    x, y = table.scene.geometry.group_box(pile, table.presenter.game.position[pile]).center
    return table.to_window(table.x + x, table.top - y)


def pick(shell, control, file):
    """Press a control, answer the document picker with a file or with Back, and return what was asked for."""
    from fortyfold_kivy.widgets import focus

    def opened(document, mode):
        flags = os.O_RDONLY if mode == "r" else os.O_WRONLY | os.O_CREAT
        return SimpleNamespace(detachFd=lambda: os.open(document, flags))

    activity.getContentResolver().openFileDescriptor = opened
    java.reset_mock()
    next(each for each in focus.controls_in(shell.screen) if each.name == control).activate()
    asked = java.call_args_list[0].args[0].rpartition(".")[2]
    answer = android.activity.bind.call_args.kwargs["on_activity_result"]
    answer(
        activity.startActivityForResult.call_args.args[1], -1 if file else 0, MagicMock(getData=lambda: file)
    )
    frames()
    while any(each.name == "stop" for each in focus.controls_in(shell.screen)):
        frames()
    return asked


def touch(*path):
    """Tap or drag as SDL reports it: in shares of its size, from the top left."""
    from kivy.core.window import Window
    from kivy.core.window.window_sdl2 import SDL2MotionEventProvider

    steps = [
        ("fingerdown", path[0]),
        *(("fingermotion", point) for point in path[1:]),
        ("fingerup", path[-1]),
    ]
    for action, point in steps:
        SDL2MotionEventProvider.q.appendleft(
            (action, 1, point[0] / Window.width, 1 - point[1] / Window.height, 1)
        )
        frames(1)  # no more, or a busy machine would make a long press of it
    frames()


def press_back():
    """Send Back as Kivy's SDL window does, and return whether the app went to the background."""
    from kivy.core.window import Window

    activity.moveTaskToBack.reset_mock()
    if not Window.dispatch("on_key_down", BACK, 0, None, []):
        Window.dispatch("on_keyboard", BACK, 0, None, [])
    Window.dispatch("on_key_up", BACK, 0)
    frames()
    return activity.moveTaskToBack.called


def turn(size):
    from kivy.core.window import Window

    Window.size = size
    frames()


def pixels():
    from kivy.core.window import Window
    from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels

    Window.update_viewport()
    Window.dispatch("on_draw")
    return glReadPixels(0, 0, *Window.size, GL_RGBA, GL_UNSIGNED_BYTE)


def outlives_the_gl_context():
    """Return whether the picture is the same after every cache has been emptied and the context lost."""
    import gc

    from kivy.graphics.context import get_context

    from fortyfold_kivy.widgets import textures

    frames()
    before = pixels()  # no frame passes from here on, or a scroll bar would fade
    for function in vars(textures).values():
        if hasattr(function, "cache_clear"):
            function.cache_clear()
    gc.collect()
    get_context().reload()
    return pixels() == before and len(set(before)) > 100


def extent(*widgets):
    """Return the left, bottom, right and top of some widgets together, in the window's pixels."""
    from fortyfold_kivy.widgets import focus

    boxes = [focus.box_of(each) for each in widgets]
    lefts, bottoms, rights, tops = zip(*((box.x, box.y, box.right, box.bottom) for box in boxes), strict=True)
    return [min(lefts), min(bottoms), max(rights), max(tops)]


def play(app):
    """Yield the name and the value of each thing that the tests look at."""
    from kivy.core.window import Window
    from kivy.utils import platform

    import fortyfold
    from fortyfold.i18n import listed
    from fortyfold.solver.deals import daily_deal
    from fortyfold.testing import arrange
    from fortyfold_kivy.screens.index import PAGES
    from fortyfold_kivy.widgets import focus

    shell, session = app.root, app.presenter.session
    yield from {"platform": platform, "engine": fortyfold.__file__, "words": listed("AB")}.items()
    yield from {"home": str(session.profile.home), "games": len(session.profile.games())}.items()
    session.change_settings(animation="none", autoplay=False, sound=False, state_goal=False)
    session.switch("forty-thieves", 1)

    for name, size, notch in (("on its side", ON_ITS_SIDE, "Left"), ("upright", UPRIGHT, "Top")):
        put_notch(notch)
        turn(size)
        table = shell.play.table
        touch(card_of(table, "stock"))
        extents = [extent(table, *focus.controls_in(shell.play))]
        shell.open("menu")
        frames()
        extents.append(extent(shell.screen))
        shell.to_table()
        yield name, {"extents": extents, "moves": [str(move) for move in session.game.moves]}

    table.painter.refresh_atlas()
    session.pause()  # so that the clock shows the same
    redrawn = {"table": outlives_the_gl_context()}
    for page in PAGES:
        shell.open(page)
        frames()
        if page in ("menu", "help", "options"):
            redrawn[page] = outlives_the_gl_context()
        shell.to_table()
    shell.play.show_beside(None)  # the help is still beside the table
    yield "redrawn", redrawn

    shell.open("gallery")
    frames()
    yield "keyboard unasked", activity.changeKeyboard.called
    field = next(control for control in focus.controls_in(shell.screen) if control.takes_text)
    touch(focus.box_of(field).center)
    yield (
        "keyboard",
        [activity.changeKeyboard.called, Window.softinput_mode, Window._system_keyboard.target is field],
    )
    shell.to_table()

    felt, variant = [], session.game.variant
    for _ in range(2):
        session.begin(fortyfold.Game(variant, 1, first=arrange(variant, t1="2H", t2="9S", t3="3H")))
        frames()
        vibrate = activity.getSystemService("vibrator").vibrate
        vibrate.reset_mock()
        for target in ("t2", "t3"):
            touch(card_of(table, "t1"), card_of(table, target))
        felt.append([call.args[0] for call in vibrate.call_args_list])
        shell.open("options")
        frames()
        next(control for control in focus.controls_in(shell.screen) if control.name == "vibration").activate()
        shell.to_table()
    yield "felt", felt

    shell.open("options")
    yield "back", [press_back(), len(shell.pages), press_back()]

    won = []
    for game_id in ("forty-thieves", "rouge-forty"):
        deal = daily_deal(session.profile.load(game_id), date(2027, 1, 1))
        session.switch(game_id, deal.number)
        session.play(*deal.line[:-1])
        session.play(deal.line[-1])
        won.append(session.game.won)
    yield "won", won

    shell.open("backup")
    frames()
    document, rouge = f"{os.environ['ANDROID_PRIVATE']}/elsewhere", session.profile.load("rouge-forty")
    asked = [pick(shell, "write", None), pick(shell, "write", document)]
    session.profile.reset_statistics()
    wins = [session.profile.statistics(rouge).won]
    asked.append(pick(shell, "read", document))
    yield "backup", [asked, [*wins, session.profile.statistics(rouge).won]]
    shell.to_table()

    session.undo()
    paused = []
    for event in ("app_willenterbackground", "app_didenterforeground", "app_willenterbackground"):
        session.game.set_clock(500 * len(paused))
        Window._event_filter(event)
        paused.append(session.game.paused)
    yield "paused", paused


def play_and_be_killed(_elapsed):
    from kivy.app import App

    print(json.dumps(dict(play(App.get_running_app()))), flush=True)
    os._exit(0)


if __name__ == "__main__":
    from fortyfold_kivy.system import startup

    startup.prepare_kivy()
    from kivy.clock import Clock

    Clock.schedule_once(play_and_be_killed, 0.1)
    runpy.run_path("main.pyc", run_name="__main__")
