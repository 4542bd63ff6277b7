"""Running the `fortyfold` command, in this process and as a real one."""

import os
import signal
import subprocess
import sys

from click.testing import CliRunner

from fortyfold_cli import main

COMMAND = [sys.executable, "-OO", "-m", "fortyfold_cli"]


def fortyfold(*arguments, typed=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=typed, catch_exceptions=False)


def play(game, *lines, deal=None):
    options = [] if deal is None else ["--deal", deal]
    return fortyfold("play", game, "--text", *options, typed="".join(f"{line}\n" for line in lines))


def started(*arguments, encoding="utf-8", **streams):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    # A background job ignores Ctrl-C, and would pass that on.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen([*COMMAND, *arguments], env=environment, **pipes)
    finally:
        signal.signal(signal.SIGINT, inherited)
