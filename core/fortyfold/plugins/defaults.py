"""The answers to the optional hooks. Every variant has these beneath its own plugins."""

from collections.abc import Callable, Sequence

from fortyfold import standard
from fortyfold.engine.hookspecs import hookimpl
from fortyfold.engine.rules import AfterMove, Condition, Counter, Labels, Shuffle, Status
from fortyfold.engine.scoring import Score
from fortyfold.engine.variant import Variant
from fortyfold.i18n import game_text
from fortyfold.model.piles import Pile
from fortyfold.model.shuffling import shuffle
from fortyfold.rulefile.schema import Rules
from fortyfold.solver import Strategy
from fortyfold.standard.layout import deep_cell_labels
from fortyfold.standard.outcome import end
from fortyfold.standard.own_score import own_score


@hookimpl
def fortyfold_piles(rules: Rules) -> Sequence[Pile]:
    return standard.piles(rules)


@hookimpl
def fortyfold_shuffle() -> Shuffle:
    return shuffle


@hookimpl
def fortyfold_after_move(rules: Rules) -> AfterMove:
    return standard.after_move(rules)


@hookimpl
def fortyfold_goal(rules: Rules) -> Condition:
    return standard.goal(rules)


@hookimpl
def fortyfold_end(rules: Rules) -> Condition | None:
    return end(rules)


@hookimpl
def fortyfold_counters(rules: Rules) -> Sequence[Counter]:
    return [Counter(each.name, game_text(each.title)) for each in rules.counters]


@hookimpl
def fortyfold_score(rules: Rules) -> Score | None:
    return own_score(rules)


@hookimpl
def fortyfold_status(rules: Rules) -> Status | None:
    redeals = rules.stock.redeals
    return standard.redeal_status(redeals) if isinstance(redeals, int) and redeals else None


@hookimpl
def fortyfold_labels(rules: Rules) -> Labels | None:
    return deep_cell_labels if rules.cells.piles and rules.cells.holds != 1 else None


@hookimpl
def fortyfold_strategy() -> Callable[[Variant], Strategy]:
    return Strategy
