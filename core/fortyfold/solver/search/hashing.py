"""One number for a position, which holds both its cost and its identity.

Each pile is worth its cost in the high bits and a 96-bit hash in the low ones, and a position is the
sum of its piles. Piles that may be swapped share a hash function, so their order drops out of the sum.
"""

from collections.abc import Callable, Hashable
from functools import cache, partial
from hashlib import blake2b
from operator import getitem

from fortyfold.engine.traits import Detail
from fortyfold.model.cards import ALL_CARDS, Card, Cards
from fortyfold.model.piles import Pile
from fortyfold.model.position import Position
from fortyfold.solver.memory import Container, Memo
from fortyfold.solver.moves.stock_turns import talon
from fortyfold.solver.strategy import Strategy, analysis_of

_HASH_BYTES = 12
COST_SHIFT = 8 * _HASH_BYTES + 12  # the spare bits take the carries of the sum
COST_UNIT = 64  # costs are kept in whole sixty-fourths
IDENTITY = (1 << COST_SHIFT) - 1  # `key & IDENTITY` leaves the cost out


class PositionHasher:
    """Gives equal keys to positions that play alike.

    Likeness rests on `Assumptions`; a `bold` hasher trusts `Guesses` too. A `blind` hasher cannot tell
    face-down cards apart, and counts no costs. `noise` blurs each pile's cost by up to so much,
    differently for each `salt`.
    """

    def __init__(
        self, strategy: Strategy, *, bold: bool = False, blind: bool = False, noise: float = 0, salt: int = 0
    ) -> None:
        variant, analysis = strategy.variant, analysis_of(strategy.variant)
        assumptions = self._assumptions = analysis.assumptions
        beliefs = analysis.guesses if bold and not assumptions.table_is_usual else assumptions
        self._pile_cost = (lambda pile, cards: 0.0) if blind else strategy.pile_cost
        self._noise, self._salt = noise, salt.to_bytes(8)
        self._code = _card_codes(assumptions.sees, blind)
        self._counts_redeals = assumptions.counts_redeals and not beliefs.endless_stock
        self._counts_seed = not (bold or assumptions.table_is_usual)
        self._deals_rows = beliefs.deals_rows
        self._counters = Memo(self._counters_value)
        self._apart = [Memo(partial(self._pile_value, pile)) for pile in variant.piles]
        pools: dict[Hashable, Memo[Cards, int]] = {}
        self._pooled = [
            pools.setdefault(beliefs.role(pile), values)
            for pile, values in zip(variant.piles, self._apart, strict=True)
        ]

    def key(self, position: Position) -> int:
        """Return a position's key. Its piles cost `key >> COST_SHIFT`, in units of `1 / COST_UNIT`."""
        key: int = sum(map(getitem, self.values(position), position.piles))
        return key + self.counters_mark(position)

    def cards_key(self, position: Position) -> int:
        """Return the part of a position's key that its cards make."""
        key: int = sum(map(getitem, self.values(position), position.piles))
        return key

    def counters_mark(self, position: Position) -> int:
        """Return the hash of all that a position holds besides cards, as far as it matters."""
        redeals, seed, state = position.counters
        redeals = redeals if self._counts_redeals else 0
        return self._counters[redeals, seed, state] if redeals or self._counts_seed or state else 0

    def values(self, position: Position) -> list[Memo[Cards, int]]:
        """Return, for each pile, the table of what its cards add to a key."""
        # A stock that deals rows tells the columns apart for as long as it lasts.
        return self._apart if self._deals_rows and position["stock"] else self._pooled

    def memos(self) -> list[Container]:
        """Return the caches, for emptying."""
        return [*self._apart]

    def _pile_value(self, pile: Pile, cards: Cards) -> int:
        mark = self.mark(pile, cards)
        cost = self._pile_cost(pile, cards) + self._noise * (mark % 256) / 256
        return (round(cost * COST_UNIT) << COST_SHIFT) + mark

    def mark(self, pile: Pile, cards: Cards) -> int:
        """Return the hash of a pile."""
        if pile.kind != "foundation" or (depth := self._assumptions.depth_seen(pile)) == "order":
            return self._hash(pile.name, cards)
        ends = () if depth == "height" else cards[:1] + cards[-1:]
        held = sorted(cards, key=self._code) if depth == "cards" else ()
        return self._hash(f"{pile.name} {len(cards)}", (*ends, *held))

    def _counters_value(self, counters: object) -> int:
        return self._hash(repr(counters), ())

    def _hash(self, label: str, cards: Cards) -> int:
        data = bytes(map(self._code, cards)) + b"\xff" + label.encode()
        return int.from_bytes(blake2b(data, digest_size=_HASH_BYTES, salt=self._salt).digest())


class SearchHasher(PositionHasher):
    """Also gives one identity to positions that differ only in moves that can be undone at no cost.

    Those are turning an endless stock, and shifting a run between twins, such as the two black 9s.
    The solver's own move lists offer the same choices in all such positions, so they need only one of them.
    """

    def __init__(self, strategy: Strategy, *, bold: bool = False, noise: float = 0, salt: int = 0) -> None:
        super().__init__(strategy, bold=bold, noise=noise, salt=salt)
        self._rings = Memo[tuple[Cards, Cards], int](
            lambda piles: self.ring_mark(talon(*piles), len(piles[1]))
        )
        self._loose_cards = Memo[Card, int](lambda card: self._hash("in a run", (card,)))

    def key(self, position: Position) -> int:
        """Return a position's key. Only `key & IDENTITY` is equal for positions that are as good as one."""
        if self._assumptions.stock_is_a_ring:
            return super().key(position) + self._rings[position["stock"], position["waste"]]
        return super().key(position)

    def mark(self, pile: Pile, cards: Cards) -> int:
        """Return the hash of a pile. The cards of a run count singly, but for its head."""
        assumptions = self._assumptions
        if pile.kind in ("stock", "waste") and assumptions.stock_is_a_ring:
            return 0
        if pile.kind != "tableau" or not assumptions.twins_are_alike:
            return super().mark(pile, cards)
        head = len(cards) - 1
        while head > 0 and cards[head] in assumptions.fits_on.get(cards[head - 1], ()):
            head -= 1
        return self._hash(pile.name, cards[: head + 1]) + sum(
            map(self._loose_cards.__getitem__, cards[head + 1 :])
        )

    def ring_mark(self, cards: Cards, height: int) -> int:
        """Return the hash of an endless stock and its waste: a talon with `height` cards drawn."""
        draws = self._assumptions.draws
        # The height matters only if going round again would not come back to it.
        in_step = height == len(cards) or (draws and height % draws.count == 0)
        return self._hash(f"ring {0 if in_step else height}", cards)

    def memos(self) -> list[Container]:
        """Return the caches, for emptying."""
        return [*super().memos(), self._rings]


@cache
def _card_codes(sees: Detail, blind: bool) -> Callable[[Card], int]:
    """Return a function from a card to a byte: the same byte for cards that no rule tells apart."""
    codes: dict[object, int] = {}
    looks = {
        card: None if blind and not card.face_up else (card.rank, getattr(card, sees), card.face_up)
        for card in ALL_CARDS
    }
    return {card: codes.setdefault(look, len(codes)) for card, look in looks.items()}.__getitem__
