"""The place of each card on the foundations, in games in which a card has only one."""

from collections import Counter
from functools import cache, lru_cache

from fortyfold.engine.traits import TakesCards
from fortyfold.engine.variant import Variant
from fortyfold.model.cards import Card, Cards
from fortyfold.solver.facts.assumptions import trait_of

_REMEMBERED = 2000


class Ladders:
    """Finds the places by building each foundation up to its end.

    Where the foundations share a base that varies from deal to deal, `base` is its rank, and else None.
    """

    def __init__(self, variant: Variant) -> None:
        self._variant, self._faces = variant, tuple(dict.fromkeys(variant.rules.deck))
        self.taken = lru_cache(_REMEMBERED)(self._cards_taken)
        self._names = [pile.name for pile in variant.piles if pile.kind == "foundation"]
        self.cards_before = cache(self._cards_before)

    def starters(self, name: str, base: int | None) -> frozenset[Card]:
        """Return the cards that may start a foundation."""
        cards = self.taken(name, ())
        return cards if base is None else frozenset([card for card in cards if card.rank == base])

    def have_one_place_for_each_card(self, shares_base: bool) -> bool:
        """Return whether the choice of a foundation can never matter, and no foundation is spare."""
        return bool(self.cards_before(self._variant.rules.rank_order[0] if shares_base else None))

    def _cards_taken(self, name: str, pile: Cards) -> frozenset[Card]:
        """Return the single cards that a pile of any kind accepts."""
        accepts = self._variant.pile_rule(name).accepts
        return frozenset([card for card in self._faces if accepts and accepts(pile, (card,))])

    def _cards_before(self, base: int | None) -> dict[Card, set[Card]]:
        """Return, for each card, those that go beneath it. It is empty unless each card has one place."""
        if not (followers := self._followers(base)):
            return {}
        copies = Counter(self._variant.rules.deck)
        before: dict[Card, set[Card]] = {card: set() for card in copies}
        # The sets of cards that some foundation waits for, and how many foundations wait for each.
        places = Counter(self.starters(name, base) for name in self._names)
        while places:
            cards = [card for fitting in places for card in fitting]
            if len(set(cards)) < len(cards):
                return {}
            if any(sum(map(copies.__getitem__, fitting)) != count for fitting, count in places.items()):
                return {}
            for card in cards:
                for follower in followers[card]:
                    before[follower] |= {card, *before[card]}
            places = Counter(
                followers[card] for card in cards for _copy in range(copies[card]) if followers[card]
            )
        return before if followers.keys() == copies.keys() else {}

    def _followers(self, base: int | None) -> dict[Card, frozenset[Card]]:
        """Return the cards that may lie on each card, or nothing if that or its height can vary."""
        places: dict[Card, tuple[int, frozenset[Card]]] = {}
        for accepts, name in {self._variant.pile_rule(name).accepts: name for name in self._names}.items():
            if not trait_of(accepts, TakesCards):
                return {}
            piles: dict[Card, Cards] = {card: (card,) for card in self.starters(name, base)}
            while piles:  # one pile for each card that can be on top at this height
                for card, pile in piles.items():
                    place = len(pile), self.taken(name, pile)
                    if places.setdefault(card, place) != place:
                        return {}
                piles = {each: (*pile, each) for card, pile in piles.items() for each in places[card][1]}
        return {card: followers for card, (_height, followers) in places.items()}
