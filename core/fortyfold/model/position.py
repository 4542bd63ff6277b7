"""Positions: where every card lies, and the few facts that the cards do not show."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, Never, get_args

from fortyfold.i18n import N_, _, listed
from fortyfold.model.cards import Card, Cards, format_cards
from fortyfold.model.piles import Kind, kind_of

_IMMUTABLE = N_("a position never changes; position.replace() returns a copy with other piles or state")


class _Names:
    """The pile names of a layout, looked up once and shared by all its positions."""

    __slots__ = ("by_kind", "in_order", "index")

    def __init__(self, names: tuple[str, ...]) -> None:
        self.in_order = names
        self.index = {name: number for number, name in enumerate(names)}
        self.by_kind = {
            kind: tuple(name for name in names if kind_of(name) == kind) for kind in get_args(Kind)
        }


_shared_names = lru_cache(maxsize=256)(_Names)


class State(Mapping[str, Any]):
    """What a game remembers, by name: whole numbers, text, cards, and tuples of these.

    A name that was never set reads as 0, and setting 0, "" or () removes it.
    """

    __slots__ = ("_values",)

    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = {name: _frozen(value) for name, value in sorted(values.items()) if value}

    def __getitem__(self, name: str) -> Any:
        return self._values.get(name, 0)

    def get(self, name: str, default: Any = 0) -> Any:
        """Return what is remembered under a name, or `default`."""
        return self._values.get(name, default)

    def __setitem__(self, name: str, value: Never) -> None:
        raise TypeError(_(_IMMUTABLE))

    def __contains__(self, name: object) -> bool:
        return name in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __eq__(self, other: object) -> bool:
        # A search compares many states, and `Mapping` would copy both.
        return self._values == other._values if isinstance(other, State) else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(tuple(self._values.items()))

    def __repr__(self) -> str:
        return repr(self._values)


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


def _no_pile(error: KeyError) -> KeyError:
    return KeyError(_("the game has no pile {pile}.").format(pile=error.args[0]))


_NO_STATE = State({})


class Position:
    """An immutable, hashable table of cards: `position["t1"]` is that pile, bottom to top.

    Iterating gives the names of the piles, as for a dictionary. `seed` is for rules that shuffle in
    mid-game, and `state` for what a rule must remember. Both let rules stay pure functions.
    """

    __slots__ = ("_counters", "_names", "_piles")

    def __init__(
        self,
        piles: Mapping[str, Iterable[Card]],
        redeals_used: int = 0,
        seed: int = 0,
        state: Mapping[str, Any] = _NO_STATE,
    ) -> None:
        self._names = _shared_names(tuple(piles))
        self._piles = tuple(map(tuple, piles.values()))
        self._counters = redeals_used, seed, State(state) if state else _NO_STATE

    @property
    def piles(self) -> tuple[Cards, ...]:
        """The cards of each pile, in the order of `names()`."""
        return self._piles

    @property
    def redeals_used(self) -> int:
        return self._counters[0]

    @property
    def seed(self) -> int:
        return self._counters[1]

    @property
    def state(self) -> State:
        return self._counters[2]

    @property
    def counters(self) -> tuple[int, int, State]:
        """Everything but the cards: `redeals_used`, `seed` and `state`."""
        return self._counters

    def __setitem__(self, name: str, cards: Never) -> None:
        raise TypeError(_(_IMMUTABLE))

    def names(self, kind: Kind | None = None) -> tuple[str, ...]:
        """Return the names of all piles, or of those of one kind."""
        try:
            return self._names.in_order if kind is None else self._names.by_kind[kind]
        except KeyError:
            message = _("{field}={value} is not allowed. Use {words}.")
            kinds = listed(map(repr, get_args(Kind)), "or")
            raise ValueError(message.format(field="kind", value=repr(kind), words=kinds)) from None

    def get(self, name: str, default: Cards = ()) -> Cards:
        """Return the cards of a pile, or `default` if the game has no such pile."""
        number = self._names.index.get(name)
        return default if number is None else self._piles[number]

    def items(self) -> Iterator[tuple[str, Cards]]:
        """Return the name and the cards of each pile."""
        return zip(self._names.in_order, self._piles, strict=True)

    def replace(
        self,
        piles: Mapping[str, Iterable[Card]] = MappingProxyType({}),
        *,
        redeals_used: int | None = None,
        seed: int | None = None,
        state: Mapping[str, Any] | None = None,
    ) -> "Position":
        """Return a copy in which the named piles hold other cards. `state` changes only what it names."""
        changed = list(self._piles)
        for name, cards in piles.items():
            try:
                place = self._names.index[name]
            except KeyError as error:
                raise _no_pile(error) from None
            changed[place] = tuple(cards)
        copy = self.with_piles(tuple(changed))
        if redeals_used is not None or seed is not None or state:
            copy._counters = (
                self.redeals_used if redeals_used is None else redeals_used,
                self.seed if seed is None else seed,
                (State({**self.state, **state}) or _NO_STATE) if state else self.state,
            )
        return copy

    def transfer(self, source: str, target: str, count: int = 1) -> "Position":
        """Return a copy with the top cards of one pile on another, whatever the rules say."""
        index = self._names.index
        try:
            giver, taker = index[source], index[target]
        except KeyError as error:
            raise _no_pile(error) from None
        piles = list(self._piles)
        cards = piles[giver]
        cut = max(len(cards) - count, 0)
        piles[giver] = cards[:cut]
        piles[taker] += cards[cut:]
        return self.with_piles(tuple(piles))

    def pull(self, source: str, target: str, depth: int) -> "Position":
        """Return a copy with one buried card on another pile. The top card has depth 1."""
        cards = list(self[source])
        card = cards.pop(-depth)
        return self.replace({source: cards, target: (*self[target], card)})

    def with_piles(self, piles: tuple[Cards, ...]) -> "Position":
        """Return a copy with other `piles`, which are not checked."""
        # Skips __init__: search makes hundreds of thousands of positions a second.
        copy = object.__new__(Position)
        copy._names = self._names
        copy._piles = piles
        copy._counters = self._counters
        return copy

    def __getitem__(self, name: str) -> Cards:
        try:
            return self._piles[self._names.index[name]]
        except KeyError as error:
            raise _no_pile(error) from None

    def __contains__(self, name: str) -> bool:
        return name in self._names.index

    def __iter__(self) -> Iterator[str]:
        return iter(self._names.in_order)

    def __reversed__(self) -> Iterator[str]:
        return reversed(self._names.in_order)

    def __len__(self) -> int:
        return len(self._piles)

    def __bool__(self) -> bool:
        return True  # even with no piles: a stock rule's answer is tested for truth

    def keys(self) -> tuple[str, ...]:
        """Return the names of all piles, so that `dict(position)` works."""
        return self._names.in_order

    def values(self) -> tuple[Cards, ...]:
        """Return the cards of each pile."""
        return self._piles

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Position)
            and self._piles == other._piles
            and self._counters == other._counters
            and self._names.in_order == other._names.in_order
        )

    def __hash__(self) -> int:
        return hash((self._piles, self._counters[0]))

    def __repr__(self) -> str:
        piles = {name: format_cards(cards) for name, cards in self.items()}
        state = f", state={self.state}" if self.state else ""
        return f"Position({piles}, redeals_used={self.redeals_used}, seed={self.seed}{state})"
