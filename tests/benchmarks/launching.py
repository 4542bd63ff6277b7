"""Whole processes: the time to the first frame, memory, and what an idle table draws."""

import json
import os
import subprocess
import sys
import time
from statistics import median

from fortyfold import DRAW, Game
from fortyfold.storage.store import Store
from tests.benchmarks.report import report
from tests.support import variant_of

LAUNCHES = 31

_PROBE = """
import json, logging, os, sys, time

logging.getLogger("kivy").addHandler(logging.NullHandler())

def megabytes():
    return int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20

def tell(*figures):
    print(json.dumps(figures), flush=True)
    os._exit(0)

def watch():
    from kivy.app import App
    from kivy.clock import Clock
    from kivy.core.window import Window

    from kivy.graphics.opengl import glFinish

    flips = []
    def flipped(_):
        glFinish()  # a real window's flip does this; off screen, undrawn frames would pile up in memory
        tell() if sys.argv[1] == "launch" else flips.append(1)
    Window.bind(on_flip=flipped)

    def idle():
        yield 3
        frames, cpu = len(flips), time.process_time()
        yield 10
        return len(flips) - frames, (time.process_time() - cpu) / 10

    def script():
        yield 4
        presenter, at_rest = getattr(App.get_running_app(), "presenter", None), megabytes()
        if sys.argv[1] == "warm up":
            tell()
        if not presenter:
            tell(at_rest, (yield from idle()))
        presenter.play(presenter.game.variant.legal_moves(presenter.game.position)[-1])
        ticking = yield from idle()
        presenter.change_settings(show_clock=False)
        hidden = yield from idle()
        presenter.change_settings(show_clock=True)
        App.get_running_app().root.open("paused")
        paused = yield from idle()
        App.get_running_app().root.back()
        sizes = []
        for _ in range(260):
            presenter.new_deal()
            yield 0.15
            sizes.append(megabytes())
        tell(at_rest, sizes[59], sizes[-1], ticking, hidden, paused)

    steps = script()
    def step(_=None):
        Clock.schedule_once(step, next(steps))
    watch.keep = step
    step()
"""
# With the same window settings as ours, so that they earn us nothing.
_EMPTY = """
os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON")
os.environ.update(KIVY_WINDOW="sdl2", KIVY_IMAGE="sdl2,tex")
from kivy.config import Config
for key, value in {"multisamples": 0, "width": 1280, "height": 800}.items():
    Config.set("graphics", key, value)
Config.remove_option("input", "%(name)s")
from kivy.app import App
watch()
App().run()
"""
# An empty window draws nothing, so it never pays for compiling a shader or for loading a font.
_ONE_LABEL = _EMPTY.replace(
    "App().run()", "from kivy.uix.label import Label\nApp.build = lambda app: Label(text='A')\nApp().run()"
)
_FORTYFOLD = """
from fortyfold_cli import main
from fortyfold_kivy.system import startup
open_window = startup.open_window
startup.open_window = lambda size: (open_window(size), watch())
main([])
"""


def _run(program, what, home, scratch):
    """The seconds until it reports, and what it reports."""
    env = os.environ | {"FORTYFOLD_HOME": str(home), "PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", _PROBE + program, what], env=env, stdout=subprocess.PIPE
    ) as child:
        figures = json.loads(child.stdout.readline())
        return time.perf_counter() - began, figures


def _home(folder, games, rule_files):
    (folder / "games").mkdir(parents=True)
    for number in range(rule_files):
        text = f'name = "House {number}"\nextends = "klondike"\n\n[stock]\nredeals = {number % 99}\n'
        (folder / "games" / f"house-{number}.toml").write_text(text)
    store = Store(folder)
    for number in range(games):
        game = Game(variant_of("forty-thieves"), number)
        game.play(*[DRAW] * (40 if number == games - 1 else 5))
        store.save(game)
    store.close()
    return folder


def main(scratch):
    """Returns the crowded home, for the pages to be timed in."""
    plain, crowded = _home(scratch / "plain", 1, 0), _home(scratch / "crowded", 10_000, 700)
    cases = [(_EMPTY, plain), (_ONE_LABEL, plain), (_FORTYFOLD, plain), (_FORTYFOLD, crowded)]
    rounds = [
        [_run(program, "launch", home, scratch)[0] for program, home in cases] for _ in range(LAUNCHES + 1)
    ]
    empty, label, ours, loaded = map(median, zip(*rounds[1:], strict=True))  # the first round compiles
    report(
        "Launch to cards on screen",
        f"{ours:.2f} s",
        f"{ours / empty:.2f} x an empty window, {empty:.2f} s",
        "2.0 x",
        ours <= 2.0 * empty,
    )
    print(f"  which is {ours / label:.2f} x a window with one label, {label:.2f} s")
    report(
        "  with 10,000 games and 700 rule files",
        f"{loaded:.2f} s",
        f"{loaded / ours:.2f} x without them",
        "1.2 x",
        loaded <= 1.2 * ours,
    )

    _run(_FORTYFOLD, "warm up", plain, scratch)  # for the bytecode of what loads after the first frame
    bare, (_frames, bare_cpu) = _run(_EMPTY, "rest", plain, scratch)[1]
    labelled = _run(_ONE_LABEL, "rest", plain, scratch)[1][0]
    memory, early, late, (drawn, _cpu), hidden, paused = _run(_FORTYFOLD, "rest", plain, scratch)[1]
    report(
        "Memory at the table",
        f"{memory:.0f} MB",
        f"{memory / bare:.2f} x an empty window, {bare:.0f} MB",
        "1.5 x",
        memory <= 1.5 * bare,
    )
    print(f"  which is {memory / labelled:.2f} x a window with one label, {labelled:.0f} MB")
    report(
        "  after 200 more deals",
        f"{late:.1f} MB",
        f"{early:.1f} MB before them",
        "flat (2%)",
        late <= early * 1.02,
    )
    report("Redraws in 10 idle seconds", str(drawn), "the clock changes 10 times", "the clock's", drawn <= 11)
    for state, (frames, cpu) in (("with the clock hidden", hidden), ("paused", paused)):
        report(
            f"At rest, {state}",
            f"{frames} redraws, {cpu:.2%} CPU",
            f"{cpu / bare_cpu:.2f} x an empty window, {bare_cpu:.2%}",
            "none, 1.2 x",
            not frames and cpu <= 1.2 * bare_cpu,
        )
    return crowded
