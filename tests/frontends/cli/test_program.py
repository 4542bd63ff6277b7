import os
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

import fortyfold_kivy
from fortyfold import FortyfoldError
from fortyfold_cli.main import COMMANDS
from tests.frontends.cli.running import fortyfold, started

pytestmark = pytest.mark.usefixtures("home")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


def test_version_and_help():
    assert fortyfold("--version").stdout == f"Fortyfold {version('fortyfold')}\n"
    listed = fortyfold("--help").stdout.partition("Commands:\n")[2]
    assert [line.split()[0] for line in listed.splitlines()] == list(COMMANDS)


@pytest.mark.parametrize(
    ("arguments", "launched"),
    [([], (None, None)), (["play", "golf"], ("golf", None)), (["play", "golf", "--deal", "0"], ("golf", 0))],
)
def test_the_window_is_launched(monkeypatch, arguments, launched):
    calls = []
    monkeypatch.setattr(fortyfold_kivy, "launch", lambda *given: calls.append(given), raising=False)
    assert (fortyfold(*arguments).exit_code, calls) == (0, [launched])


@pytest.mark.parametrize(
    ("error", "message"), [(FortyfoldError("No display."), "No display.\n"), (KeyError(1), "has a bug")]
)
def test_a_failing_window_is_one_message(monkeypatch, error, message):
    def launch(game, deal):
        raise error

    monkeypatch.setattr(fortyfold_kivy, "launch", launch, raising=False)
    result = fortyfold()
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert message in result.stderr


def test_launching_imports_no_other_command():
    code = """
import sys, types
sys.modules["fortyfold_kivy"] = types.SimpleNamespace(launch=lambda *given: print(*sys.modules))
from fortyfold_cli import main
main(["play", "golf"])"""
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in modules if name.startswith("fortyfold_cli.commands.")] == [
        "fortyfold_cli.commands.play"
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("shwo", 'Did you mean "show"?'),
        ("show", "Missing argument"),
        ("show klondyke", 'Did you mean "klondike"?'),
        ("show golf --deal -1", "whole number"),
        (f"show golf --deal {2**63}", "whole number"),
        ("rules nowhere/x.toml", "no rule file"),
        ("play klondyke --text", "no game"),
        ("export", "nothing to export"),
        ("export golf", "nothing to export"),
        ("replay nowhere.toml", "no such file"),
        ("replay -", "not an exported game"),
    ],
)
def test_an_error_is_one_line_on_stderr(arguments, message):
    result = fortyfold(*arguments.split())
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
    assert message in result.stderr
    assert result.exit_code != 0


@posix_only
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    process = started("show", "golf", stdout=writer)
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == (b"", 1)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_to_a_full_disk_is_one_message():
    with Path("/dev/full").open("w") as full:
        process = started("rules", "golf", stdout=full)
    assert (process.communicate()[1].count(b"\n"), process.returncode) == (1, 1)


@posix_only
def test_ctrl_c_is_one_message():
    with started("play", "golf", "--text") as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read().strip(), process.wait()) == (b"Interrupted.", 130)


def test_pipes_are_utf8_whatever_the_code_page(home, monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}.items():
        monkeypatch.setenv(name, value)  # an ASCII locale, in place of Windows' cp1252
    (home / "games" / "mine.toml").write_text('extends = "golf"\nname = "ゴルフ"', encoding="utf-8")
    output, _errors = started("play", "mine", "--text", encoding="").communicate(
        "draw\r\n".encode("utf-8-sig")
    )
    assert output.startswith("ゴルフ".encode())
    assert b'"draw"' in started("export").communicate()[0]


def test_a_console_that_is_not_utf8(home):
    (home / "games" / "mine.toml").write_text('extends = "golf"\nname = "ゴルフ"', encoding="utf-8")
    process = started("play", "mine", "--text", encoding="cp1252")
    output, errors = process.communicate(b"\x81\xff\n")
    assert (output[:4], errors, process.returncode) == (b"???,", b"", 0)
    assert "ゴルフ".encode() in started("export", encoding="cp1252").communicate()[0]
