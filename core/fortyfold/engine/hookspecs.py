"""The plugin contract.

Each hook is asked once, when a variant loads, and answers with a rule: a pure function of immutable
values. Play and search call the rules, never pluggy. The last plugin named in the rule file is asked
first, and `None` passes the question on. docs/hooks.md has an example of each.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.resources.abc import Traversable
from typing import Any

import pluggy

from fortyfold.engine.rules import (
    Action,
    AfterMove,
    Condition,
    Counter,
    Deal,
    Draw,
    Labels,
    PileRule,
    Shuffle,
    Status,
)
from fortyfold.engine.scoring import Score
from fortyfold.engine.variant import Variant
from fortyfold.model.piles import Pile
from fortyfold.rulefile.schema import Rules

hookspec = pluggy.HookspecMarker("fortyfold")
hookimpl = pluggy.HookimplMarker("fortyfold")


@hookspec
def fortyfold_rule_files() -> Iterable[Traversable] | None:
    """The games that this plugin offers. Files that do not end in .toml are passed over."""


@hookspec
def fortyfold_tour_files() -> Iterable[Traversable] | None:
    """The tours that this plugin offers. Files that do not end in .toml are passed over."""


@hookspec
def fortyfold_keys(rules: Rules) -> Mapping[str, Any] | None:
    """Keys of the rule language that this plugin stands for, written as TOML data."""


# A variant must answer these four.


@hookspec(firstresult=True)
def fortyfold_deal(rules: Rules) -> Deal | None:
    """Lay out the shuffled deck, which arrives face up. Piles left out start empty."""


@hookspec(firstresult=True)
def fortyfold_move_rule(rules: Rules, pile: Pile) -> PileRule | None:
    """The rule of a tableau pile, cell, reserve or the waste."""


@hookspec(firstresult=True)
def fortyfold_foundation_rule(rules: Rules, pile: Pile) -> PileRule | None:
    """The rule of a foundation."""


@hookspec(firstresult=True)
def fortyfold_stock_rule(rules: Rules) -> Draw | None:
    """What `draw` does. The rule returns None or a `Refusal` when the player cannot draw now."""


# These have defaults, which follow the rule file.


@hookspec(firstresult=True)
def fortyfold_piles(rules: Rules) -> Sequence[Pile] | None:
    """Every pile and its place: all that a front end knows of a layout."""


@hookspec(firstresult=True)
def fortyfold_shuffle(rules: Rules) -> Shuffle | None:
    """Order the deck for a deal number."""


@hookspec(firstresult=True)
def fortyfold_after_move(rules: Rules) -> AfterMove | None:
    """What follows a move, a draw or an action by itself: turning cards up, say."""


@hookspec(firstresult=True)
def fortyfold_goal(rules: Rules) -> Condition | None:
    """Whether a position is won."""


@hookspec(firstresult=True)
def fortyfold_end(rules: Rules) -> Condition | None:
    """Whether the game stops here, won or not. By default only a win stops it."""


@hookspec(firstresult=True)
def fortyfold_score(rules: Rules) -> Score | None:
    """The game's own score, in place of the standard points."""


@hookspec(firstresult=True)
def fortyfold_strategy(rules: Rules) -> Callable[[Variant], object] | None:
    """What guides the solver, hints and autoplay: a subclass of `Strategy`, or a function that makes one."""


# For these, every plugin's answer counts.


@hookspec
def fortyfold_actions(rules: Rules) -> Sequence[Action] | None:
    """What a player may do besides moving cards and drawing. A choice is several actions."""


@hookspec
def fortyfold_counters(rules: Rules) -> Sequence[Counter] | None:
    """The numbers of `position.state` that the table shows beside the score."""


@hookspec
def fortyfold_status(rules: Rules) -> Status | None:
    """A few words about a position, such as "1 redeal left"."""


@hookspec
def fortyfold_labels(rules: Rules) -> Labels | None:
    """Captions beside piles, whose text may change as the game goes on."""


@hookspec
def fortyfold_help(rules: Rules) -> Mapping[str, str] | None:
    """Text to replace sections of the generated help, by key: "goal", "deal", "tableau" and so on."""
