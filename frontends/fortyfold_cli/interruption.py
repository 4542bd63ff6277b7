"""Saying which plugin was running when Ctrl-C was pressed."""

from collections.abc import Iterable
from importlib.metadata import entry_points
from traceback import walk_tb
from types import FrameType

from fortyfold.i18n import _

Place = tuple[str, int]  # a file and a line


class WorkerInterrupt(KeyboardInterrupt):
    """Ctrl-C stopped other processes. `place` is where one of them was in a plugin."""

    def __init__(self, place: Place | None) -> None:
        self.place = place


def interruption_message(error: BaseException) -> str:
    """Say that the command was interrupted and, if a plugin was running, which one."""
    if isinstance(error, WorkerInterrupt):
        place = error.place
    else:
        place = plugin_place(reversed(list(walk_tb(error.__traceback__))))
    if place is None:
        return _("Interrupted.")
    return _("Interrupted while a plugin was running: {file}, line {line}.").format(
        file=place[0], line=place[1]
    )


def plugin_place(frames: Iterable[tuple[FrameType, int]]) -> Place | None:
    """Return the place of the first frame that belongs to a plugin that is not bundled."""
    installed = {point.module.partition(".")[0] for point in entry_points(group="fortyfold")}
    for frame, line in frames:
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package.startswith("fortyfold_user_plugin_") or package in installed - {"fortyfold_variants"}:
            return frame.f_code.co_filename, line
    return None
