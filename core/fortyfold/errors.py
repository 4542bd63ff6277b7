"""The errors that Fortyfold raises."""

import sysconfig
from pathlib import Path
from textwrap import shorten
from traceback import walk_tb

from attrs import frozen

from fortyfold.i18n import _

_PYTHON = Path(sysconfig.get_path("stdlib"))
_LONGEST_MESSAGE = 300


class FortyfoldError(Exception):
    """The base of all our errors. Its text is fit to show to a player."""


class NotationError(FortyfoldError, ValueError):
    """A card, move, position or deal number cannot be read."""


class IllegalMoveError(FortyfoldError, ValueError):
    """The rules refuse a move. The text says why."""


class UnknownGameError(FortyfoldError, LookupError):
    """No game has this id or path."""


class PluginError(FortyfoldError):
    """A plugin failed to load, raised, or broke the contract of a hook."""


class SaveError(FortyfoldError):
    """A saved or exported game cannot be opened. It is left as it was."""


@frozen
class Fault:
    """One thing wrong with a rule file. The loader fills in `file` and `line` from the dotted `key`."""

    key: str
    message: str
    # Keys that this fault was worked out from. If one of them is faulty itself, this fault is dropped.
    inputs: tuple[str, ...] = ()
    file: str = ""
    line: int | None = None

    def __str__(self) -> str:
        place = _("{file}, line {line}").format(file=self.file, line=self.line) if self.line else self.file
        return ": ".join(part for part in (place, self.key, self.message) if part)


@frozen
class UnknownKey(Fault):
    """An unknown key or table. Faults that follow from the lack of those it was `meant` as are dropped."""

    meant: tuple[str, ...] = ()


@frozen
class CodeFault(Fault):
    """A fault in a plugin's code. Its file and line are the plugin's, so it names no key."""

    def __str__(self) -> str:
        return str(Fault("", self.message, file=self.file, line=self.line))


class RuleError(FortyfoldError, ValueError):
    """A rule file has faults. The text lists them all, one to a line."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def blame(error: BaseException, context: str) -> CodeFault:
    """Return an error from a plugin's code as a fault at the line that raised it.

    `context` is a sentence that says what was being done. It comes first only if no line is known.
    """
    places = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    text = str(error)
    if isinstance(error, SyntaxError):
        places, text = [*places, (error.filename or "", error.lineno or 0)], error.msg
    # The deepest line of the author's own comes first, and failing that, one of a bundled plugin.
    places = [(file, line) for file, line in places if _is_plugin_code(Path(file))]
    places.sort(key=lambda place: "fortyfold_variants" not in Path(place[0]).parts)
    file, line = places[-1] if places else ("", None)
    message = shorten(f"{type(error).__name__}: {text}", _LONGEST_MESSAGE, placeholder="…")
    return CodeFault(
        "plugins", f"{message}\n{context}" if file else f"{context} {message}", file=file, line=line
    )


def _is_plugin_code(file: Path) -> bool:
    is_generated = not file.name or file.name.startswith("<")
    in_library = not {"pluggy", "attr"}.isdisjoint(file.parts)
    in_python = _PYTHON in file.parents and {"site-packages", "dist-packages"}.isdisjoint(file.parts)
    return not (is_generated or in_library or in_python or Path(__file__).parent in file.parents)
