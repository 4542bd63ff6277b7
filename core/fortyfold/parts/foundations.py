"""The parts of a foundation's rule: what it takes, and what it gives back."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache

from attrs import evolve

from fortyfold.engine.rules import Allows, PileRule
from fortyfold.engine.traits import Footprint, Lifts, TakesCards, TakesRuns, Traits, Veto, declare, finest
from fortyfold.errors import Fault, RuleError
from fortyfold.i18n import _
from fortyfold.model.cards import SUIT_NAMES, Card, Cards
from fortyfold.model.moves import Move
from fortyfold.model.piles import Pile
from fortyfold.model.position import Position
from fortyfold.parts.fits import Fit, detail_of, run_length
from fortyfold.parts.foundation_text import describe_ladder, describe_taking_back, describe_whole_run
from fortyfold.parts.keys import checked
from fortyfold.parts.piles import lift_top_card
from fortyfold.rulefile.foundation_keys import PER_PILE, Foundations
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.selectors import Group
from fortyfold.rulefile.words import RANKS, rank_number

_NOT_FOR_RUNS = ("base", "build", "step", "holds", "start", "filled", "order")


def ladder(rules: Rules, pile: Pile, **changes: object) -> PileRule:
    """Return the part that takes one card at a time, by the keys of the pile's group.

    A keyword takes the place of the key of its name: `ladder(rules, pile, base="K", build="down")`.
    """
    group, keys, own = _keys(rules, pile, takes="card", **changes)
    fit = fit_of(rules, own)
    shares_base = own.base in ("dealt", "chosen") and (own.piles > 1 or own.take_back)
    allows = (
        _shared_base_veto(group.names, own.base == "dealt", own.take_back is True) if shares_base else None
    )
    return PileRule(describe_ladder(rules, keys, own, fit), None, _accepts(own, fit, group.key), allows)


def whole_run(rules: Rules, pile: Pile, **changes: object) -> PileRule:
    """Return the part that takes only a run of every rank, in one move. Keywords are as for `ladder`."""
    group, keys, own = _keys(rules, pile, takes="complete-run", **changes)
    fit = fit_of(rules, own)
    return PileRule(describe_whole_run(rules, keys, own, fit), None, _accepts(own, fit, group.key))


def heap() -> PileRule:
    """Return the rule of the foundation that takes no cards but the rule file's `sets`."""
    return PileRule(_("Cards that leave the table come to this heap."))


def take_back(rules: Rules, pile: Pile, allowed: bool | str = True) -> PileRule:
    """Return the part that lets a foundation's cards return to play. `allowed` is the key `take_back`."""
    keys = checked(Foundations, piles=1, take_back=allowed)
    description = describe_taking_back(rules, keys)
    if not keys.take_back:
        return PileRule(description)
    if rules.group_of(pile).table.takes == "complete-run":
        lifts = _lift_whole_pile
    else:
        lifts = lift_top_card if keys.take_back is True else _lift_all_but_first
    groups = (group for group in rules.foundation_groups if "foundation" in group.table.sources)
    return PileRule(description, lifts, None, _crossing_veto(tuple(n for each in groups for n in each.names)))


def foundation_piles(rules: Rules) -> dict[str, Foundations]:
    """Return each foundation's group, narrowed to that pile."""
    return {name: table for name, table in rules.groups.items() if isinstance(table, Foundations)}


def accepts_of(rules: Rules, own: Foundations) -> Callable[[Cards, Cards], bool]:
    """Return what one foundation of the rule file takes, jokers aside. The deal goes by this."""
    return _accepts(own, evolve(fit_of(rules, own), wild=False))


def home_finder(
    rules: Rules, send_home: str
) -> Callable[[Card, Position | Mapping[str, Sequence[Card]]], str | None]:
    """Return a function that names the foundation which a dealt card goes to, by the key `send_home`."""
    homes = {
        name: keys
        for name, keys in foundation_piles(rules).items()
        if send_home != "none" and keys.takes != "sets"
    }
    accepts = {name: accepts_of(rules, keys) for name, keys in homes.items()}

    def home_for(card: Card, piles: Position | Mapping[str, Sequence[Card]]) -> str | None:
        names = (name for name in homes if send_home == "any" or not piles[name])
        return next((name for name in names if accepts[name](tuple(piles[name]), (card,))), None)

    return home_for


def fit_of(rules: Rules, own: Foundations) -> Fit:
    """Return which card lies on which in a foundation."""
    if own.takes == "complete-run":
        return Fit(rules.rank_order, "down", own.match, wrap=own.wrap)
    if own.order:
        return Fit(rules.rank_order, "any", own.match)
    step = own.step if isinstance(own.step, int) else 1
    wraps, wild = own.wrap or own.build != "up-or-down", bool(rules.jokers) and _takes_jokers(own)
    return Fit(rules.rank_order, own.build, own.match, step, wraps, wild)


def may_start(own: Foundations, card: Card) -> bool:
    """Return whether a card has the colour and the suit that an empty pile is bound to."""
    if card.joker and not _takes_jokers(own):
        return False
    has_color = not own.colors or card.color in own.colors
    return has_color and (not own.suits or SUIT_NAMES.get(card.suit) in own.suits)


def capacity(own: Foundations, ranks: Sequence[int]) -> int | None:
    """Return how many cards fill a foundation, or None if it is never full."""
    if isinstance(own.holds, int):
        return own.holds
    if own.holds == "unlimited" or (own.build == "up-or-down" and not own.order):
        return None
    return len(own.order or ranks)


def _keys(rules: Rules, pile: Pile, **changes: object) -> tuple[Group[Foundations], Foundations, Foundations]:
    """Return a foundation's group, its keys with these changes, and those keys narrowed to the pile."""
    if pile.kind != "foundation":
        message = _("{pile} is not a foundation, so this part cannot be its rule.")
        raise ValueError(message.format(pile=pile.name))
    group = rules.group_of(pile)
    if faults := [fault for each in rules.foundation_groups for fault in _faults(rules, each)]:
        raise RuleError(*faults)
    changed = checked(Foundations, **{"piles": 1, **changes})
    keys = evolve(group.table, **{name: getattr(changed, name) for name in changes})
    return group, keys, keys.for_pile(group.names.index(pile.name))


# Cached, as the vetoes are, so that the like piles of a group share one function and a search may swap them.
@lru_cache(maxsize=256)
def _accepts(own: Foundations, fit: Fit, group: str = "") -> Callable[[Cards, Cards], bool]:
    follows, length, most = fit.followers, len(fit.ranks), capacity(own, fit.ranks)
    base = rank_number(own.base) if own.base in RANKS else None

    def takes_run(pile: Cards, cards: Cards) -> bool:
        is_whole = len(cards) == length == run_length(cards, follows)
        return is_whole and not pile and may_start(own, cards[0])

    def takes_card(pile: Cards, cards: Cards) -> bool:
        if len(cards) != 1:
            return False
        if not pile:
            return base in (None, cards[0].rank) and may_start(own, cards[0])
        return cards[0] in follows[pile[-1]] and (most is None or len(pile) < most)

    def takes_in_order(pile: Cards, cards: Cards) -> bool:
        if not takes_card(pile, cards) or (first := base or (pile or cards)[0].rank) not in order:
            return False
        return cards[0].rank == order[(order.index(first) + len(pile)) % len(order)]

    traits = _traits(own, fit.ranks)
    if order := list(map(rank_number, own.order)):
        # Without a fixed base, it looks at the pile's first card too.
        by_ends = Traits(sees=traits.sees, footprint=Footprint(foundations="ends"))
        return declare(takes_in_order, evolve(traits, made_from=(own,)) if base else by_ends)
    traits = evolve(traits, made_from=(own, fit))
    return declare(takes_run if own.takes == "complete-run" else takes_card, traits)


def _takes_jokers(own: Foundations) -> bool:
    """Return whether jokers are wild here. On a pile that holds each rank once, one would block a card."""
    return own.build == "up-or-down" and own.takes == "card" and not own.order


def _traits(own: Foundations, ranks: tuple[int, ...]) -> Traits:
    sees = finest(detail_of(own.match), "suit" if own.suits else "color" if own.colors else "rank")
    if own.takes == "complete-run":
        return Traits(sees=sees) if own.wrap else TakesRuns(length=len(ranks), sees=sees)
    return TakesCards(endless=capacity(own, ranks) is None and not own.order, sees=sees)


def _lift_whole_pile(cards: Cards) -> Sequence[int]:
    return (len(cards),)


def _lift_all_but_first(cards: Cards) -> Sequence[int]:
    return lift_top_card(cards[1:])


def _never_across(position: Position, move: Move) -> bool:
    return not move.source[0] == move.target[0] == "f"


declare(_lift_whole_pile, Lifts(groups="whole", sees="rank"))
declare(_lift_all_but_first, Traits(sees="rank"))
declare(_never_across, Veto(only_across=True, sees="rank"))


@lru_cache(maxsize=64)
def _crossing_veto(crossable: tuple[str, ...]) -> Allows:
    """Allow a card from one foundation onto another only if that has "foundation" among its `sources`."""
    if not crossable:
        return _never_across
    traits = Veto(singles_out=("foundation",), sees="rank", made_from=(crossable,))
    return declare(lambda position, move: move.target in crossable or _never_across(position, move), traits)


@lru_cache(maxsize=64)
def _shared_base_veto(names: tuple[str, ...], is_dealt: bool, gives_all: bool) -> Allows:
    """Start every pile with the rank that started the first. A card that the deal put there must stay."""

    def allows(position: Position, move: Move) -> bool:
        if is_dealt and move.source == names[0] and len(position[move.source]) == 1:
            return False
        if position[move.target] or move.target not in names:
            return True
        return base_rank(position, names) in (None, position[move.source][-1].rank)

    stays = is_dealt or not gives_all  # or else the player may take every card back and choose again
    traits = Veto(
        singles_out=("foundation",), shares_base=names, relents=stays, sees="rank", made_from=(is_dealt,)
    )
    return declare(allows, traits)


def base_rank(position: Position, foundations: Sequence[str]) -> int | None:
    """Return the rank that has started these foundations, or None while all are empty."""
    for name in foundations:
        if cards := position[name]:
            return cards[0].rank
    return None


def _faults(rules: Rules, group: Group[Foundations]) -> Iterator[Fault]:
    table = group.table

    def fault(key: str, message: str, *inputs: str) -> Fault:
        return Fault(f"{group.key}.{key}", message, tuple(f"{group.key}.{each}" for each in inputs))

    for key in PER_PILE:
        values = getattr(table, key)
        may_be_empty = key in ("colors", "suits")
        if isinstance(values, tuple) and len(values) != table.piles and (values or not may_be_empty):
            message = _("`{key}` lists {count}, but there are {piles} piles. Give one for each.")
            yield fault(key, message.format(key=key, count=len(values), piles=table.piles), "piles")
    if table.takes == "complete-run":
        unused = [key for key in _NOT_FOR_RUNS if getattr(table, key) != getattr(Foundations(0), key)]
        for key in unused + (["take_back"] if table.take_back == "all-but-first" else []):
            yield fault(key, _("`{key}` has no meaning for whole runs.").format(key=key), "takes")
        return
    bases = table.base if isinstance(table.base, tuple) else (table.base,)
    if table.takes == "sets":
        return
    if missing := [rank for rank in table.order if rank not in rules.ranks]:
        yield fault("order", _('the decks have no "{rank}".').format(rank=missing[0]))
    elif not table.order and (
        missing := [base for base in bases if base in RANKS and base not in rules.ranks]
    ):
        message = _('the decks have no "{rank}" to start with.').format(rank=missing[0])
        yield Fault(f"{group.key}.base", message, ("ranks",))
    if table.base == "dealt" and rules.jokers and not _takes_jokers(table):
        yield Fault(
            f"{group.key}.base",
            _('a "dealt" base could be a joker, which cannot start these piles.'),
            ("jokers",),
        )
    if table.base == "dealt" and (table.start or table.filled or table.colors or table.suits):
        message = _(
            'a "dealt" base is a random card, so `start`, `filled`, `colors` and `suits` cannot go with it.'
        )
        yield fault("base", message, "start", "filled", "colors", "suits")
    elif table.base == "chosen" and (table.start or table.filled):
        yield fault(
            "base",
            _('with a "chosen" base the piles begin empty: leave out `start` and `filled`.'),
            "start",
            "filled",
        )
    elif table.start and (table.filled or table.base == "any"):
        message = _("`start` sets out a fixed card on every pile. For random cards, use `filled` alone.")
        yield fault("start", message, "filled", "base")
    elif table.filled > table.piles:
        message = _("{count} piles are to be filled, but there are {piles}.")
        yield fault("filled", message.format(count=table.filled, piles=table.piles), "piles")
