"""All that the commands print. Text from a rule file or a plugin never steers the terminal."""

import io
import json
import os
import re
import sys
from collections.abc import Mapping
from contextlib import closing, redirect_stdout, suppress
from typing import Any

import click

from fortyfold.app import Job

# ruff: noqa: TID251 (the one module that calls click.echo)
# Control characters, but for tabs and line ends, and those that turn the direction of the text.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_RESERVED = "fortyfold.stdout"


def echo(text: str = "", *, err: bool = False, nl: bool = True) -> None:
    """Print text, with each control character written out, as \\u001b is."""
    click.echo(_escaped(text), err=err, nl=nl)


def echo_position(written: Mapping[str, Any]) -> None:
    """Print a written position, a pile to a line."""
    width = max(map(len, written))
    for name, cards in written.items():
        echo(f"{name:{width}}  {cards}".rstrip())


def with_progress(label: str, job: Job[str]) -> str:
    """Do a slow job, with a bar on the terminal, and return its result."""
    bar: Any = click.progressbar(length=100, label=label, file=sys.stderr, hidden=not sys.stderr.isatty())
    with bar, closing(job):
        try:
            while True:
                bar.update(int(100 * next(job)) - bar.pos)
        except StopIteration as end:
            bar.update(100 - bar.pos)
            return str(end.value)


def reserve_stdout() -> None:
    """Keep stdout for `echo_json` and `echo_toml`. From now on, what plugins print goes to stderr."""
    context = click.get_current_context()
    context.meta.setdefault(_RESERVED, sys.stdout)
    context.find_root().with_resource(redirect_stdout(sys.stderr))


def echo_json(value: object) -> None:
    """Print one line of JSON."""
    _echo_data(json.dumps(value) + "\n")


def echo_toml(text: str) -> None:
    """Print TOML. A control character can only be inside a string, where its escape means the same."""
    _echo_data(_escaped(text))


def tolerate_any_console() -> None:
    """Never fail on a letter that a stream cannot hold. Use UTF-8 in pipes, where Windows takes cp1252."""
    output = None if os.environ.get("PYTHONIOENCODING") else "utf-8"
    for stream, in_a_pipe in ((sys.stdin, "utf-8-sig"), (sys.stdout, output), (sys.stderr, output)):
        if isinstance(stream, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):  # it has been read from already
                stream.reconfigure(encoding=None if stream.isatty() else in_a_pipe, errors="replace")


def _echo_data(text: str) -> None:
    """Print UTF-8, whatever the console's encoding."""
    click.echo(text.encode(errors="replace"), click.get_current_context().meta.get(_RESERVED), nl=False)


def _escaped(text: str) -> str:
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
