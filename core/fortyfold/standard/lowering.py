"""Lowering: turning each plugin that is a shorthand into the keys of the language that it stands for.

The rules that plugins read and that saves hold stay as they were written. A shorthand acts at its place among
the plugins: it answers the hooks whose keys it changes, and puts its lists round the answers to the others.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve

from fortyfold.engine.hookspecs import hookimpl
from fortyfold.engine.rules import AfterMove, Described, PileRule, Wrapper, description_of
from fortyfold.engine.traits import declare, joined, traits_of
from fortyfold.model.piles import Pile
from fortyfold.parts.keys import paragraph
from fortyfold.parts.written_steps import Steps
from fortyfold.parts.written_traits import steps_traits
from fortyfold.rulefile.schema import Rules
from fortyfold.standard import layout, outcome, plugin
from fortyfold.standard.additions import ADDED_LISTS, Additions


class Shorthand(Additions):
    """The wrappers of one shorthand. `answers` is the plugin with its other hooks."""

    def __init__(self, before: Rules, keys: Mapping[str, Any], game: Callable[[], Rules]) -> None:
        lists = {key: value for key, value in keys.items() if key in ADDED_LISTS}
        self.before = before
        self.after = before.with_keys({key: value for key, value in keys.items() if key not in lists})
        super().__init__(
            Rules().with_keys({key: value for key, value in keys.items() if key != "foundations"}), game
        )
        self.after = evolve(self.after, sets=before.sets + self.written.sets)
        self._sweeps = any(each.size != 1 for each in self.written.sets)

    @property
    def answers(self) -> object:
        """A plugin that answers just the hooks whose keys this shorthand changes."""
        before, after, game = self.before, self.after, self._game
        deals_otherwise = any(
            getattr(before.tableau, key) != getattr(after.tableau, key)
            for key in ("piles", "cards", "face_up", "shape", "across")
        )
        redeals = after.stock.redeals if after.stock.redeals != before.stock.redeals else 0
        hooks: dict[str, tuple[object, Callable[..., object]]] = {
            "piles": (deals_otherwise, lambda: layout.piles(game())),
            "deal": (deals_otherwise, lambda: plugin.deal(game())),
            "move_rule": (True, lambda pile: self._answer(plugin.move_rule, pile)),
            "foundation_rule": (True, lambda pile: self._answer(plugin.foundation_rule, pile)),
            "stock_rule": (self._changes("stock", "draw", "redeal"), lambda: plugin.stock_rule(game())),
            "after_move": (self._sweeps or deals_otherwise, lambda: outcome.after_move(game())),
            "goal": (self._changes("goal"), lambda: outcome.goal(game())),
            "end": (self._changes("end"), lambda: outcome.end(game())),
            "status": (redeals and redeals != "unlimited", lambda: outcome.redeal_status(int(redeals))),
        }
        answered = {
            f"fortyfold_{hook}": hookimpl(answer) for hook, (is_ours, answer) in hooks.items() if is_ours
        }
        return type("Answers", (), answered)

    @hookimpl(wrapper=True)
    def fortyfold_piles(self) -> Wrapper[Sequence[Pile]]:
        """Add the stock or the heap that the keys need, if the layout lacks it."""
        piles = yield
        if not isinstance(piles, list | tuple):
            return piles
        for name in (name for name in ("stock", "f1") if name in self.after.select.names):
            if name not in self.before.select.names and all(
                getattr(pile, "name", name) != name for pile in piles
            ):
                piles = [Pile(name, next(_free_places(piles)), 0), *piles]
        return piles

    @hookimpl(wrapper=True)
    def fortyfold_after_move(self) -> Wrapper[AfterMove]:
        usual = yield
        if not (self.written.after and callable(usual)):
            return usual
        steps = Steps(self._game(), "after", self.written.after)
        traits = joined(steps_traits(self._game(), self.written.after), traits_of(usual))
        rule = declare(lambda position, move: usual(steps(position, move), move), traits)
        return Described(paragraph(description_of(usual), steps.description), rule)

    def wraps(self, pile: Pile) -> bool:
        if pile.kind in ("stock", "waste"):
            return not self._sweeps
        before, after = (rules.groups.get(pile.name) for rules in (self.before, self.after))
        return before == after and not self._sweeps

    def _answer(self, usual: Callable[[Rules, Pile], PileRule], pile: Pile) -> PileRule | None:
        return None if self.wraps(pile) else self.on_pile(pile, usual(self._game(), pile))

    def _changes(self, *keys: str) -> bool:
        return any(getattr(self.before, key) != getattr(self.after, key) for key in keys)


def _free_places(piles: Sequence[Pile]) -> Iterator[int]:
    top_row = [pile.x for pile in piles if pile.y < 1]
    return (x for x in range(2 * len(top_row) + 1) if all(abs(x - taken) >= 1 for taken in top_row))
