"""The rules of foundations."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from attrs import evolve

from fortyfold.cards import RANK_NAMES, SUIT_NAMES, Card, Cards
from fortyfold.errors import Fault, RuleError
from fortyfold.moves import Move
from fortyfold.piles import Pile, PileRule, kind_of
from fortyfold.position import Position
from fortyfold.rules.schema import Foundations, Rules
from fortyfold.rules.spelling import counted
from fortyfold.standard.sequences import MATCH_WORDS, a_rank, followers, run_length, top_card


def foundation_piles(rules: Rules) -> dict[str, tuple[Foundations, tuple[str, ...]]]:
    """For each foundation: its group, narrowed to this pile's colour and suit, and the group's piles."""
    found: dict[str, tuple[Foundations, tuple[str, ...]]] = {}
    for group in rules.foundations.values():
        names = tuple(f"f{len(found) + number + 1}" for number in range(group.piles))
        for place, name in enumerate(names):
            own = slice(place, place + 1)
            found[name] = evolve(group, colors=group.colors[own], suits=group.suits[own]), names
    return found


def starts(group: Foundations, card: Card) -> bool:
    """Whether a card has the colour and suit that an empty pile is bound to."""
    return (not group.colors or card.color in group.colors) and (
        not group.suits or SUIT_NAMES[card.suit] in group.suits
    )


def foundation_rule(rules: Rules, pile: Pile) -> PileRule:
    piles = foundation_piles(rules)
    if pile.name not in piles:
        raise RuleError(
            Fault("foundations", f"no group of foundations covers {pile.name}.", ("foundations",))
        )
    if faults := list(_group_faults(rules)):
        raise RuleError(*faults)
    if pile.name == "f1":
        check_capacity(rules)
    group, names = piles[pile.name]
    ranks = rules.rank_order
    if group.takes == "complete-run":
        return _run_rule(group, ranks)
    base = None if group.base == "dealt" else ranks[rules.ranks.index(group.base)]
    return _card_rule(group, ranks, base, names[0])


@lru_cache(maxsize=64)  # so that foundations with the same rule are equal, and a search may swap them
def _run_rule(group: Foundations, ranks: tuple[int, ...]) -> PileRule:
    follows = followers(ranks, "down", group.match, False)

    def accepts(pile: Cards, cards: Cards) -> bool:
        whole = len(cards) == len(ranks) == run_length(cards, follows)
        return whole and not pile and starts(group, cards[0])

    text = (
        f"Takes only a whole run from {_first_card(group, ranks[-1])} down to {a_rank(ranks[0])} "
        f"{MATCH_WORDS[group.match]}, in one move"
    )
    if not group.take_back:
        return PileRule(f"{text}; it stays there.", None, accepts)
    return PileRule(
        f"{text}; it may return.", lambda pile: (len(pile),) if pile else (), accepts, _not_sideways
    )


@lru_cache(maxsize=64)
def _card_rule(group: Foundations, ranks: tuple[int, ...], base: int | None, first: str) -> PileRule:
    endless = group.build == "up-or-down"
    follows = followers(ranks, group.build, group.match, group.wrap or not endless)

    def accepts(pile: Cards, cards: Cards) -> bool:
        if len(cards) != 1:
            return False
        if not pile:
            return base in (None, cards[0].rank) and starts(group, cards[0])
        return cards[0] in follows[pile[-1]] and (endless or len(pile) < len(ranks))

    allows: Callable[[Position, Move], bool] | None = _not_sideways if group.take_back else None
    if base is None and (group.piles > 1 or group.take_back):
        allows = _dealt_base_rule(first)
    return PileRule(_describe(group, ranks, base), top_card if group.take_back else None, accepts, allows)


def _not_sideways(position: Position, move: Move) -> bool:
    return not move.source[0] == move.target[0] == "f"


def _dealt_base_rule(first: str) -> Callable[[Position, Move], bool]:
    def allows(position: Position, move: Move) -> bool:
        base = position[first]
        if kind_of(move.source) == "foundation":  # the card that sets the base rank must stay
            return _not_sideways(position, move) and (move.source != first or len(base) > 1)
        return not base or bool(position[move.target]) or position[move.source][-1].rank == base[0].rank

    return allows


def _first_card(group: Foundations, rank: int) -> str:
    return (
        f"the {RANK_NAMES[rank]} of {group.suits[0]}" if group.suits else a_rank(rank, "".join(group.colors))
    )


def _describe(group: Foundations, ranks: tuple[int, ...], base: int | None) -> str:
    start = "the rank of the card dealt there first" if base is None else _first_card(group, base)
    text = f"Starts with {start} and builds {group.build.replace('-', ' ')} {MATCH_WORDS[group.match]}"
    ends = f"{RANK_NAMES[ranks[-1]]} and {RANK_NAMES[ranks[0]]}"
    if group.build == "up-or-down":
        text += f", with {ends} as neighbours" if group.wrap else f", but {ends} are not neighbours"
    elif base != ranks[0 if group.build == "up" else -1]:
        text += f", round the corner between {ends}"
    return f"{text}; " + ("the top card may return." if group.take_back else "cards stay there.")


def _group_faults(rules: Rules) -> Iterator[Fault]:
    for name, group in rules.foundations.items():
        key = f"foundations.{name}"
        for bound, words in (("colors", group.colors), ("suits", group.suits)):
            if words and len(words) != group.piles:
                message = (
                    f"`{bound}` lists {len(words)}, but there are {group.piles} piles. Give one for each."
                )
                yield Fault(f"{key}.{bound}", message, (f"{key}.piles",))
        if group.takes == "complete-run":
            for unused in ("base", "build", "wrap", "start"):
                if getattr(group, unused) != getattr(Foundations(0), unused):
                    yield Fault(
                        f"{key}.{unused}", f"`{unused}` has no meaning for whole runs.", (f"{key}.takes",)
                    )
        elif group.base not in (*rules.ranks, "dealt"):
            yield Fault(f"{key}.base", f'the decks have no "{group.base}" to start with.', ("ranks",))
        elif group.base == "dealt" and (group.start or group.colors or group.suits):
            message = 'a "dealt" base is a random card, so `start`, `colors` and `suits` cannot go with it.'
            yield Fault(f"{key}.base", message, (f"{key}.start", f"{key}.colors", f"{key}.suits"))


def check_capacity(rules: Rules) -> None:
    """Refuse foundations that can never hold all the cards that the goal asks for."""
    if rules.goal != "foundations":
        return
    deck, groups = rules.deck, [group for group, _ in foundation_piles(rules).values()]
    kinds = {"card": deck}
    kinds |= {f"{color} card": tuple(c for c in deck if c.color == color) for color in ("red", "black")}
    kinds |= {name[:-1]: tuple(c for c in deck if c.suit == suit) for suit, name in SUIT_NAMES.items()}
    for noun, cards in kinds.items():
        room = sum(_room(group, set(cards), rules) for group in groups)
        if room < len(cards):
            message = (
                f"the foundations hold {counted(room, noun)}, but the decks have {len(cards)}. "
                "Add foundations, or use fewer decks."
            )
            piles = [f"foundations.{name}.piles" for name in rules.foundations]
            raise RuleError(
                Fault((*piles, "foundations")[0], message, ("decks", *piles, "foundations", "suits"))
            )


def _room(group: Foundations, cards: set[Card], rules: Rules) -> int:
    if group.match in ("same-suit", "same-color"):
        trait = "suit" if group.match == "same-suit" else "color"
        firsts = {getattr(card, trait) for card in set(rules.deck) if starts(group, card)}
        if firsts.isdisjoint(getattr(card, trait) for card in cards):
            return 0
    return len(rules.deck) if group.build == "up-or-down" else len(rules.ranks)
