"""The keys that work at the table. The page of shortcuts is made from this list."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from attrs import frozen

from fortyfold import DRAW

if TYPE_CHECKING:
    from fortyfold_kivy.screens.shell import Shell


@frozen
class Command:
    keys: tuple[str, ...]
    does: str
    run: Callable[["Shell"], object]


COMMANDS = (
    Command(("Space",), "Draw from the stock", lambda shell: shell.session.play(DRAW)),
    Command(("Z", "Ctrl+Z", "Backspace"), "Undo", lambda shell: shell.session.undo()),
    Command(("Y", "Ctrl+Y", "Ctrl+Shift+Z"), "Redo", lambda shell: shell.session.redo()),
    Command(("H",), "Hint; again for another", lambda shell: shell.session.assistant.show_hint()),
    Command(("W",), "Can I still win?", lambda shell: shell.session.assistant.ask_can_win()),
    Command(("F",), "Finish a decided game", lambda shell: shell.session.assistant.finish()),
    Command(("V",), "Spread out the chosen pile", lambda shell: shell.play.table.spread_chosen()),
    Command(("N", "Ctrl+N", "F2"), "New deal", lambda shell: shell.session.new_deal()),
    Command(("R", "Ctrl+R"), "Retry this deal", lambda shell: shell.session.retry()),
    Command(("P",), "Pause", lambda shell: shell.open("paused")),
    Command(("M", "Esc"), "Menu; Esc also closes any page", lambda shell: shell.open("menu")),
    Command(("G",), "Games", lambda shell: shell.open("gallery")),
    Command(("D",), "Deals", lambda shell: shell.open("deals")),
    Command(("S",), "Statistics", lambda shell: shell.open("statistics")),
    Command(("O",), "Options", lambda shell: shell.open("options")),
    Command(("F1",), "How to play", lambda shell: shell.open("help")),
    Command(("K", "?"), "The page of shortcuts", lambda shell: shell.open("shortcuts")),
)
_BY_KEY = {key.lower(): command for command in COMMANDS for key in command.keys}


def command_for(name: str, modifiers: list[str]) -> Command | None:
    key = {"spacebar": "space", "escape": "esc", "/": "?"}.get(name, name)
    if "ctrl" in modifiers or "meta" in modifiers:
        key = f"ctrl+{'shift+' * ('shift' in modifiers)}{key}"
    return None if "alt" in modifiers else _BY_KEY.get(key)
