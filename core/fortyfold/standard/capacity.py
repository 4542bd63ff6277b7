"""Refusing foundations that can never hold all the cards."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from fortyfold.engine.rules import PileRule
from fortyfold.engine.traits import traits_of
from fortyfold.errors import Fault
from fortyfold.i18n import N_, _
from fortyfold.model.cards import Card
from fortyfold.parts.foundations import accepts_of, capacity, fit_of, foundation_piles, may_start
from fortyfold.rulefile.foundation_keys import Foundations
from fortyfold.rulefile.schema import Rules

# Each sort of card that needs room, and the message for too little.
_SORTS: list[tuple[Callable[[Card], bool], str]] = [
    (lambda card: True, N_("the foundations hold {room} cards, but the decks have {count}.")),
    (
        lambda card: card.color == "red",
        N_("the foundations hold {room} red cards, but the decks have {count}."),
    ),
    (
        lambda card: card.color == "black",
        N_("the foundations hold {room} black cards, but the decks have {count}."),
    ),
    (lambda card: card.suit == "C", N_("the foundations hold {room} clubs, but the decks have {count}.")),
    (lambda card: card.suit == "D", N_("the foundations hold {room} diamonds, but the decks have {count}.")),
    (lambda card: card.suit == "H", N_("the foundations hold {room} hearts, but the decks have {count}.")),
    (lambda card: card.suit == "S", N_("the foundations hold {room} spades, but the decks have {count}.")),
]


def follow_the_file(rules: Rules, pile_rules: Mapping[str, PileRule | None]) -> bool:
    """Return whether every foundation takes cards as the rule file says, and not by a plugin's rule."""
    written = foundation_piles(rules)
    made = {
        name: traits_of(rule and rule.accepts).made_from
        for name, rule in pile_rules.items()
        if name[0] == "f"
    }
    return all(name in written and fit_of(rules, written[name]) in each for name, each in made.items())


def capacity_faults(rules: Rules) -> Iterator[Fault]:
    """Yield a fault if some cards have no foundation to go to. It holds only for the standard rules."""
    if rules.goal != "foundations" or rules.sets:
        return
    deck, piles = [card for card in rules.deck if not card.joker], foundation_piles(rules).values()
    reach = [
        (_cards_in_reach(pile, frozenset(deck)), capacity(pile, rules.rank_order) or len(deck))
        for pile in piles
    ]
    for is_of_sort, message in _SORTS:
        cards = [card for card in deck if is_of_sort(card)]
        room = sum(size for possible, size in reach if not possible.isdisjoint(cards))
        if room < len(cards):
            advice = (
                _("Add foundations, or use fewer decks.") if piles else _("Add a table [foundations.main].")
            )
            keys = [f"foundations.{name}.{key}" for name in rules.foundations for key in ("piles", "holds")]
            sentences = f"{_(message).format(room=room, count=len(cards))} {advice}"
            yield Fault((*keys, "foundations")[0], sentences, ("decks", *keys, "foundations", "suits"))
            return
    yield from _stranded_card_faults(rules, deck)


def _stranded_card_faults(rules: Rules, deck: list[Card]) -> Iterator[Fault]:
    """Yield a fault if `without` takes away a card that another needs to lie on, in every foundation."""
    piles, copies = set(foundation_piles(rules).values()), Counter(deck)
    if not rules.without or rules.jokers or any(pile.takes != "card" for pile in piles):
        return
    takers = [accepts_of(rules, pile) for pile in piles]
    for card, count in copies.items():
        starts = any(accepts((), (card,)) for accepts in takers)
        beneath = (each for each in copies if any(accepts((each,), (card,)) for accepts in takers))
        if not starts and sum(copies[each] for each in beneath) < count:
            message = _("{card} has no card left to lie on in a foundation, so no deal can be won.")
            yield Fault("without", message.format(card=card.label), ("foundations",))
            return


def _cards_in_reach(pile: Foundations, faces: frozenset[Card]) -> frozenset[Card]:
    """Return the cards whose suit or colour could ever lie on a foundation."""
    if pile.match not in ("same-suit", "same-color") or not (pile.suits or pile.colors):
        return faces
    shared = "suit" if pile.match == "same-suit" else "color"
    possible = {getattr(card, shared) for card in faces if may_start(pile, card)}
    return frozenset(card for card in faces if getattr(card, shared) in possible)
