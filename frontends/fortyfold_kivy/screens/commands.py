"""The keys that work at the table. The page of shortcuts is made from this list."""

from collections.abc import Callable
from typing import NamedTuple

from fortyfold import DRAW
from fortyfold.i18n import N_, pgettext
from fortyfold_kivy.screens.play import PlayScreen


class Command(NamedTuple):
    keys: tuple[str, ...]
    does: str
    run: Callable[[PlayScreen], object]


COMMANDS = (
    Command(("Space",), N_("Draw from the stock"), lambda play: play.presenter.play(DRAW)),
    Command(("Z", "Ctrl+Z", "Backspace"), N_("Undo"), lambda play: play.presenter.undo()),
    Command(("Y", "Ctrl+Y", "Ctrl+Shift+Z"), N_("Redo"), lambda play: play.presenter.redo()),
    Command(("H",), N_("Hint; again for another"), lambda play: play.presenter.show_hint()),
    Command(("J",), N_("Play the hint"), lambda play: play.presenter.play_hint()),
    Command(("A",), N_("Send home all that can go"), lambda play: play.presenter.send_home()),
    Command(("W",), N_("Can I still win?"), lambda play: play.presenter.assistant.ask_can_win()),
    Command(("F",), N_("Finish a decided game"), lambda play: play.presenter.assistant.finish()),
    Command(("L", "Ctrl+F"), N_("Find a card"), lambda play: play.shell.open("find")),
    Command(("V",), N_("Spread out the chosen pile"), lambda play: play.table.spread_chosen()),
    Command(("I",), N_("The rule of the chosen pile"), lambda play: play.explain_chosen()),
    Command(("B",), N_("Set a bookmark, or take it away"), lambda play: play.presenter.toggle_bookmark()),
    Command(("N", "Ctrl+N", "F2"), N_("New deal"), lambda play: play.presenter.next_deal()),
    Command(("R", "Ctrl+R"), N_("Retry this deal"), lambda play: play.presenter.retry()),
    Command(("P",), N_("Pause"), lambda play: play.shell.open("paused")),
    Command(("M", "Esc"), N_("Menu; Esc also closes any page"), lambda play: play.shell.open("menu")),
    Command(("G",), N_("Games"), lambda play: play.shell.open("gallery")),
    Command(("D",), N_("Deals"), lambda play: play.shell.open("deals")),
    Command(("C",), N_("Today's challenges"), lambda play: play.shell.open("today")),
    Command(("U",), N_("Puzzles"), lambda play: play.shell.open("puzzles")),
    Command(("T",), N_("Review"), lambda play: play.shell.open("review")),
    Command(("S",), N_("Statistics"), lambda play: play.shell.open("statistics")),
    Command(("O",), N_("Options"), lambda play: play.shell.open("options")),
    Command(("F1",), N_("How to play"), lambda play: play.toggle_rules()),
    Command(("K", "?"), N_("The page of shortcuts"), lambda play: play.shell.open("shortcuts")),
)
_BY_KEY = {key.lower(): command for command in COMMANDS for key in command.keys}


def key_label(key: str) -> str:
    """Return a key or a combination, such as "Ctrl+Z", as the player's keyboard names it."""
    names = {
        "Backspace": pgettext("key", "Backspace"),
        "Ctrl": pgettext("key", "Ctrl"),
        "Enter": pgettext("key", "Enter"),
        "Esc": pgettext("key", "Esc"),
        "Shift": pgettext("key", "Shift"),
        "Space": pgettext("key", "Space"),
        "Tab": pgettext("key", "Tab"),
    }
    return "+".join(names.get(part, part) for part in key.split("+"))


def command_for(name: str, modifiers: list[str]) -> Command | None:
    """Return the command of a key, given Kivy's names for it and its modifiers."""
    key = {"spacebar": "space", "escape": "esc", "/": "?"}.get(name, name)
    if "ctrl" in modifiers or "meta" in modifiers:
        key = f"ctrl+shift+{key}" if "shift" in modifiers else f"ctrl+{key}"
    return None if "alt" in modifiers else _BY_KEY.get(key)
