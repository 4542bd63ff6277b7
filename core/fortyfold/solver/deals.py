"""Deals that can be won, and the deal of the day."""

import datetime
import hashlib
import random
from collections.abc import Collection

from fortyfold.engine.jobs import Budget, Job, Work, paced
from fortyfold.engine.variant import Variant
from fortyfold.errors import FortyfoldError
from fortyfold.i18n import _
from fortyfold.model.shuffling import LAST_RANDOM_DEAL
from fortyfold.solver.bank import LEVELS, Bank, Level
from fortyfold.solver.bank import Deal as Deal
from fortyfold.solver.search.schedule import judge
from fortyfold.solver.strategy import strategy_of

DAILY_DEALS = 400  # only so many of a bank's first deals are dailies, so that it may grow

_PATIENCE_SECONDS = 60
_FIRST_NODES = 3000  # for each deal; a fresh deal is a better bet than a long search
_MORE_NODES = 1.15
_MEMORY_MB = 60


def levels_of(variant: Variant) -> tuple[Level, ...]:
    """Return the levels that a game's bank has deals of."""
    bank = Bank(variant)
    return tuple(level for level in LEVELS if bank.numbers(level))


def winnable_deal(
    variant: Variant, avoid: Collection[int] = (), level: str | None = None
) -> Job[Deal | None]:
    """Find a random proven deal whose number is not in `avoid`; None if a minute's search finds none.

    A deal of one `level` comes from the bank, and is repeated once all of that level are in `avoid`.
    """
    if level is not None:
        return _rated_deal(variant, level, avoid)
    budget = Budget(_PATIENCE_SECONDS)
    return (yield from paced(_find(variant, avoid, budget), budget))


def _rated_deal(variant: Variant, level: str, avoid: Collection[int]) -> Deal:
    if level not in LEVELS:
        raise FortyfoldError(
            _('There is no level "{level}". Ask for easy, medium or hard.').format(level=level)
        )
    bank = Bank(variant)
    if not (numbers := bank.numbers(level)):
        raise FortyfoldError(_("{game} has no rated deals of that level.").format(game=variant.name))
    return bank.deal(random.choice([number for number in numbers if number not in avoid] or numbers))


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
