"""What several mechanics need. This module is not a plugin."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from attrs import field, fields

from fortyfold import Card, Cards, Fault, Pile, Position, Rules, Variant, description_of
from fortyfold.i18n import _, ngettext
from fortyfold.solver import Strategy, Turn


def option(default: Any, title: str, about: str, labels: Mapping[str, str] | None = None) -> Any:
    """Declare a key of a mechanic's table, with its texts for House rules and the manual."""
    return field(default=default, metadata={"title": title, "about": about, "labels": labels or {}})


def top_card(cards: Cards) -> Sequence[int]:
    """The `lifts` of a pile that gives up one face-up card at a time."""
    return (1,) if cards[-1].face_up else ()


def cards_home(position: Position) -> int:
    """Return how many cards lie on the foundations."""
    return sum(len(position[name]) for name in position.names("foundation"))


def add_sentence(rule: object, sentence: str) -> str:
    """Return a rule's description with one more sentence."""
    return f"{description_of(rule)} {sentence}".strip()


def grid(count: int, across: int, left: float = 0) -> list[Pile]:
    """Return the piles t1 and up, in rows."""
    return [Pile(f"t{number + 1}", left + number % across, number // across) for number in range(count)]


def places(position: Position) -> Iterator[tuple[str, int, Card]]:
    """Yield the pile, the index and the face of each card that is not on a foundation."""
    for name, cards in position.items():
        if name not in position.names("foundation"):
            yield from ((name, index, card.up) for index, card in enumerate(cards))


def swapped(position: Position, one: tuple[str, int], other: tuple[str, int]) -> Position:
    """Exchange two cards, each given by its pile and index. Each takes the side up of its new place."""
    piles = {name: list(position[name]) for name, _index in (one, other)}
    for (name, index), (from_name, from_index) in ((one, other), (other, one)):
        card = position[from_name][from_index]
        piles[name][index] = card.up if position[name][index].face_up else card.down
    return position.replace(piles)


def ignored_keys(rules: Rules, table: str, message: str, *heeded: str) -> Iterator[Fault]:
    """Yield a fault for each key of a table that is set, although a plugin's rules do not follow it."""
    written, plain = getattr(rules, table), getattr(Rules(), table)
    if isinstance(written, Mapping):
        if written:
            yield Fault(table, message.format(key=table))
        return
    for key in fields(type(written)):
        if key.name not in heeded and getattr(written, key.name) != getattr(plain, key.name):
            yield Fault(f"{table}.{key.name}", message.format(key=key.name))


def whole_game_faults(rules: Rules, *, whole_suits: bool = False) -> list[Fault]:
    """Return the faults of a game whose plugin makes every pile itself."""
    tables = ("tableau", "foundations", "stock", "cells", "reserves")
    message = _("`{key}` has no meaning here: this game's plugin makes every pile itself.")
    faults = [fault for table in tables for fault in ignored_keys(rules, table, message)]
    if rules.jokers:
        faults.append(Fault("jokers", _("this game has no rule for jokers.")))
    if whole_suits and rules.without:
        faults.append(
            Fault(
                "without",
                _("this game needs every card of its suits and ranks. To leave a rank out, use `ranks`."),
            )
        )
    return faults


def redeals_sentence(count: int) -> str:
    """Return the sentence of the help that says how many redeals there are."""
    if not count:
        return _("There is no redeal.")
    return ngettext("There is {count} redeal.", "There are {count} redeals.", count).format(count=count)


class ByTable(Strategy):
    """For games in which no pile means anything alone, so that one function judges the whole table."""

    def __init__(self, variant: Variant, cost: Callable[[Position], float]) -> None:
        super().__init__(variant)
        self._cost = cost

    def pile_cost(self, pile: Pile, cards: Cards) -> float:
        return 0.0

    def table_cost(self, position: Position) -> float:
        return self._cost(position)

    def turns(self, position: Position) -> Iterable[Turn]:
        # Every move counts: the general strategy passes over a lone card that goes to an empty place.
        return [((move,), self.after(position, move)) for move in self.variant.legal_moves(position)]


def judged_by(cost: Callable[[Variant, Position], float]) -> Callable[[Variant], Strategy]:
    """Return an answer to `fortyfold_strategy` that prefers the positions of least cost."""
    return lambda variant: ByTable(variant, partial(cost, variant))
