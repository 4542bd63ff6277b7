"""Deals that can be won: a game's bank of them, a search for more, and the deal of the day."""

import datetime
import hashlib
import random
from collections.abc import Collection, Sequence
from functools import cached_property
from statistics import median
from typing import Literal, TypeAlias, get_args

from attrs import frozen

from fortyfold.engine.jobs import Budget, Job, Work, blaming_plugins, paced
from fortyfold.engine.variant import Variant
from fortyfold.errors import FortyfoldError, PluginError
from fortyfold.i18n import _
from fortyfold.model.moves import Move
from fortyfold.model.shuffling import LAST_RANDOM_DEAL
from fortyfold.rulefile.writer import fingerprint
from fortyfold.solver.search.schedule import judge
from fortyfold.solver.strategy import strategy_of

Level: TypeAlias = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)

_HARD_OVER_MEDIAN = 3
_HARDEST_ONE_IN = 20


DAILY_DEALS = 400  # only so many of a bank's first deals are dailies, so that it may grow

_PATIENCE_SECONDS = 60
_FIRST_NODES = 3000  # for each deal; a fresh deal is a better bet than a long search
_MORE_NODES = 1.15
_MEMORY_MB = 60


@frozen
class Deal:
    """A deal number, and the moves that win it. They are empty if it is not proven."""

    number: int
    line: tuple[Move, ...] = ()
    level: Level | None = None  # only a deal from a bank has one


def bank_heading(variant: Variant) -> str:
    """Return the first line of a bank for these rules."""
    return f"rules {fingerprint(variant.rules)}"


class Bank:
    """A game's file of proven deals. It is empty if the game has none, or other rules than that file.

    The first line is the fingerprint of the rules. Each other line is a deal number, the effort (the
    positions that the solver examined to win it), and the winning moves.
    """

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._efforts: dict[int, int] = {}
        self._lines: dict[int, str] = {}
        file = variant.bank
        with blaming_plugins():
            lines = file.read_text(encoding="utf-8-sig").splitlines() if file else []
        if not lines or lines[0].strip() != bank_heading(variant):
            return
        for place, line in enumerate(lines[1:], 2):
            match line.split(maxsplit=2):
                case [number, effort, moves] if number.isdecimal() and effort.isdecimal():
                    self._efforts[int(number)], self._lines[int(number)] = int(effort), moves
                case [_anything, *_more]:
                    message = _("Line {line} of {file} is not a deal number, an effort and moves.")
                    raise PluginError(message.format(line=place, file=file))

    def __contains__(self, number: int) -> bool:
        return number in self._efforts

    def numbers(self, level: Level | None = None) -> list[int]:
        """Return the deals in the order of the file: all, or those of one level."""
        return [number for number in self._efforts if level is None or level == self._level_of(number)]

    def deal(self, number: int) -> Deal:
        """Return one of the deals with its winning line."""
        line = tuple(map(self._variant.parse_move, self._lines[number].split()))
        return Deal(number, line, self._level_of(number))

    def _level_of(self, number: int) -> Level:
        effort, (most_easy, most_medium) = self._efforts[number], self._limits
        return "easy" if effort <= most_easy else "medium" if effort <= most_medium else "hard"

    @cached_property
    def _limits(self) -> tuple[float, float]:
        """Easy deals took up to the median effort. Hard ones took thrice that, or are the top twentieth."""
        efforts = sorted(self._efforts.values())
        middle = median(efforts)
        return middle, min(_HARD_OVER_MEDIAN * middle, efforts[-1 - len(efforts) // _HARDEST_ONE_IN])


def levels_of(variant: Variant) -> tuple[Level, ...]:
    """Return the levels that a game's bank has deals of."""
    bank = Bank(variant)
    return tuple(level for level in LEVELS if bank.numbers(level))


def winnable_deal(variant: Variant, avoid: Collection[int] = ()) -> Job[Deal | None]:
    """Find a random proven deal whose number is not in `avoid`; None if a minute's search finds none."""
    budget = Budget(_PATIENCE_SECONDS)
    return (yield from paced(_find(variant, avoid, budget), budget))


def rated_deal(variant: Variant, level: str, played: Sequence[int]) -> Deal:
    """Return a deal of one level from the bank. `played` is latest first, and is repeated from its end."""
    if level not in LEVELS:
        raise FortyfoldError(
            _('There is no level "{level}". Ask for easy, medium or hard.').format(level=level)
        )
    bank = Bank(variant)
    if not (numbers := bank.numbers(level)):
        raise FortyfoldError(_("{game} has no rated deals of that level.").format(game=variant.name))
    fresh = sorted(set(numbers) - set(played))
    return bank.deal(random.choice(fresh) if fresh else max(numbers, key=played.index))


def daily_deal(variant: Variant, date: datetime.date) -> Deal:
    """Return a day's deal, which is the same for everyone. It is proven only if the game has a bank."""
    bank = Bank(variant)
    if len(numbers := bank.numbers()) >= DAILY_DEALS:
        return bank.deal(numbers[date.toordinal() % DAILY_DEALS])
    digest = hashlib.sha256(f"daily {date.toordinal()}".encode()).digest()
    return Deal(int.from_bytes(digest) % LAST_RANDOM_DEAL + 1)


def _find(variant: Variant, avoid: Collection[int], budget: Budget) -> Work[Deal | None]:
    strategy = strategy_of(variant)
    yield
    bank = Bank(variant)
    if fresh := sorted(set(bank.numbers()) - set(avoid)):
        return bank.deal(random.choice(fresh))
    nodes: float = _FIRST_NODES
    while not budget.spent:
        yield
        if (number := random.randint(1, LAST_RANDOM_DEAL)) in avoid:
            continue
        verdict = yield from judge(strategy, variant.deal(number), budget.part(nodes=int(nodes)), _MEMORY_MB)
        if verdict.result == "won":
            return Deal(number, verdict.moves)
        if verdict.result == "unknown":
            nodes *= _MORE_NODES
    return None
