"""A bank: a file of proven deals.

Its first line is the fingerprint of the rules. Each other line is a deal number, the effort (the positions
that the solver examined to win it), and the winning moves.
"""

from typing import Literal, TypeAlias, get_args

from attrs import frozen

from fortyfold.engine.jobs import blaming_plugins
from fortyfold.engine.variant import Variant
from fortyfold.errors import PluginError
from fortyfold.i18n import _
from fortyfold.model.moves import Move
from fortyfold.rulefile.writing import fingerprint
from fortyfold.solver.strategy import strategy_of

Level: TypeAlias = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)

_HARD_OVER_MEDIAN = 3
_HARDEST_ONE_IN = 20


@frozen
class Deal:
    """A deal number, and the moves that win it. They are empty if it is not proven."""

    number: int
    line: tuple[Move, ...] = ()


def bank_heading(variant: Variant) -> str:
    """Return the first line of a bank for these rules."""
    return f"rules {fingerprint(variant.rules)}"


class Bank:
    """A game's proven deals. It is empty if the game has no bank, or other rules than its bank."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._efforts: dict[int, int] = {}
        self._lines: dict[int, str] = {}
        with blaming_plugins():
            file = strategy_of(variant).bank or variant.bank
            lines = file.read_text(encoding="utf-8-sig").splitlines() if file and file.is_file() else []
        if not file or not lines or lines[0].strip() != bank_heading(variant):
            return
        for place, line in enumerate(lines[1:], 2):
            match line.split(maxsplit=2):
                case [number, effort, moves] if number.isdecimal() and effort.isdecimal():
                    self._efforts[int(number)], self._lines[int(number)] = int(effort), moves
                case [_anything, *_more]:
                    message = _("Line {line} of {file} is not a deal number, an effort and moves.")
                    raise PluginError(message.format(line=place, file=file))

    def numbers(self, level: Level | None = None) -> list[int]:
        """Return the deals in the order of the file: all, or those of one level.

        Easy deals took no more than the median effort. Hard ones took over three times as much, or are the
        hardest twentieth.
        """
        if level is None or not self._efforts:
            return list(self._efforts)
        from statistics import median  # it brings `decimal`, which the table can do without

        efforts = sorted(self._efforts.values())
        easiest = median(efforts)
        hardest = min(_HARD_OVER_MEDIAN * easiest, efforts[-1 - len(efforts) // _HARDEST_ONE_IN])
        return [
            number
            for number, effort in self._efforts.items()
            if level == ("easy" if effort <= easiest else "hard" if effort > hardest else "medium")
        ]

    def deal(self, number: int) -> Deal:
        """Return one of the deals with its winning line."""
        return Deal(number, tuple(map(self._variant.parse_move, self._lines[number].split())))
