"""Asking a game's plugins every hook, once, and checking what they answer."""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import frozen

from fortyfold.cards import Cards
from fortyfold.errors import Fault, RuleError
from fortyfold.moves import Move
from fortyfold.piles import Pile, PileRule
from fortyfold.plugins import explain, manager_of
from fortyfold.position import Position
from fortyfold.rules.reading import unread_tables
from fortyfold.rules.schema import Rules
from fortyfold.rules.spelling import listed
from fortyfold.standard import defaults

MOST_PILES = 200


@frozen
class Answers:
    """The rules of one game."""

    piles: tuple[Pile, ...]
    pile_rules: Mapping[str, PileRule]  # every pile but the stock
    shuffle: Callable[[Cards, int], Cards]
    deal: Callable[[Cards], Position]
    draw: Callable[[Position], Position | None]
    after_move: Callable[[Position, Move], Position]
    goal: Callable[[Position], bool]


def ask(rules: Rules, plugins: Mapping[str, object]) -> Answers:
    """Raises one `RuleError` with the faults of all hooks."""
    hooks = manager_of({"(defaults)": defaults, **plugins}).hook
    faults: list[Fault] = []
    unanswered: list[str] = []

    def answer(hook: str, expected: str, fits: Callable[[Any], bool], **arguments: object) -> Any:
        caller = getattr(hooks, f"fortyfold_{hook}")
        names = listed(
            (each.plugin_name for each in caller.get_hookimpls() if each.plugin is not defaults), "or"
        )
        try:
            result = caller(rules=rules, **arguments)
        except RuleError as error:
            faults.extend(error.faults)
        except (Exception, SystemExit) as error:
            faults.append(Fault("plugins", f"{caller.name} of {names} raised {explain(error)}"))
        else:
            if result is None:
                unanswered.append(caller.name)
            elif fits(result):
                return result
            else:
                faults.append(Fault("plugins", f"{caller.name} of {names} must return {expected}."))
        return None

    def pile_rule(pile: Pile) -> Any:
        hook = "foundation_rule" if pile.kind == "foundation" else "move_rule"
        return answer(hook, "a PileRule", lambda rule: isinstance(rule, PileRule), pile=pile)

    def function(hook: str) -> Any:
        return answer(hook, "a function", callable)

    piles = answer("piles", f"a list of 1 to {MOST_PILES} Piles with different names", _is_layout) or ()
    answers = Answers(
        piles=tuple(piles),
        pile_rules={pile.name: pile_rule(pile) for pile in piles if pile.kind != "stock"},
        shuffle=function("shuffle"),
        deal=function("deal"),
        draw=function("stock_rule"),
        after_move=function("after_move"),
        goal=function("goal"),
    )
    if unanswered:
        advice = 'Put "standard" first in `plugins`, or extend a game.'
        faults.append(Fault("plugins", f"no plugin answers {listed(dict.fromkeys(unanswered))}. {advice}"))
    if not any(fault.key == "plugins" for fault in faults):  # a plugin that failed never got to its table
        faults += unread_tables(rules)
    if faults:
        raise RuleError(*faults)
    return answers


def _is_layout(piles: object) -> bool:
    return (
        isinstance(piles, list | tuple)
        and all(isinstance(pile, Pile) for pile in piles)
        and 0 < len({pile.name for pile in piles}) == len(piles) <= MOST_PILES
    )
