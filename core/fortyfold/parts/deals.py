"""The parts of a deal: steps that lay out the cards of a shuffled deck."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from fortyfold.engine.rules import Deal, Described
from fortyfold.errors import Fault, RuleError
from fortyfold.i18n import _
from fortyfold.model.cards import SUITS, Card, Cards
from fortyfold.model.position import Position
from fortyfold.model.shuffling import seed_from, shuffle
from fortyfold.parts.foundations import accepts_of, foundation_piles, home_finder, may_start
from fortyfold.parts.keys import checked, key_sentence, paragraph
from fortyfold.parts.steps import Step, in_turn
from fortyfold.rulefile.column_keys import Columns, Reserves
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.selectors import Group, Viewpoint
from fortyfold.rulefile.words import RANKS, rank_number

# The keys that decide how many cards the deal needs.
_COUNTS = (
    *("tableau.cards", "tableau.piles", "decks", "reserves.cards", "reserves.piles"),
    *("cells.filled", "cells.cards", "suits", "ranks", "jokers", "without"),
)


def deal(rules: Rules, *steps: Step) -> Deal:
    """Return the rule that lays out a deck by these steps. The cards that they leave form the stock."""
    _check_count(rules, sum(step.cards for step in steps))
    columns = [name for group in rules.column_groups for name in group.names]
    others = sorted((name for name in rules.groups if name[0] != "t"), key=lambda name: "frc".index(name[0]))
    act = in_turn(steps)

    def lay_out(deck: Cards) -> Position:
        stock = [card.down for card in reversed(deck)]
        dealt = dict(act(Position({**dict.fromkeys(columns + others, ()), "stock": stock, "waste": ()})))
        if dealt["stock"] and rules.stock.to == "play":
            dealt["stock"] = (*dealt["stock"][:-1], dealt["stock"][-1].up)
        # Empty piles are left out, since a plugin's layout may do without them.
        piles = {name: cards for name, cards in dealt.items() if cards or name in columns}
        return Position(piles, seed=seed_from(deck) if rules.stock.shuffle else 0)

    description = paragraph(*(step.description for step in steps))
    return Described(description, lay_out) if description else lay_out


def start_foundations(rules: Rules) -> Step:
    """Return the step that sets out the first cards of the foundations, by their `start` and `filled`."""
    bases, homes = _base_cards(rules), foundation_piles(rules)
    filled = [name for group in rules.foundation_groups for name in group.names[: group.table.filled]]
    accepts = {name: accepts_of(rules, homes[name]) for name in filled}

    def act(position: Position) -> Position:
        deck, started = tuple(card.up for card in reversed(position["stock"])), dict(bases)
        # Chosen by a shuffle of their own: taking the first that fit would leave the others lying late.
        left = _without(shuffle(deck, seed_from(deck)), list(bases.values())) if filled else []
        for name in filled:
            if card := next((card for card in left if accepts[name]((), (card,))), None):
                started[name] = card
                left.remove(card)
        stock = [card.down for card in reversed(_without(deck, list(started.values())))]
        return position.replace({"stock": stock, **{name: [card] for name, card in started.items()}})

    return Step("", act, len(bases) + len(filled))


def rows(
    rules: Rules,
    group: Group[Any],
    cards: int | Sequence[int] = 1,
    face_up: str | int | Sequence[int] = "all",
    send_home: str = "none",
) -> Step:
    """Return the step that deals to a group of piles, row by row. The rest are the keys of [tableau]."""
    keys = checked(Columns, piles=len(group.names), cards=cards, face_up=face_up, send_home=send_home)
    if not group.names:
        return Step("", lambda position: position)
    if faults := list(_faults(rules, group.key, keys)):
        raise RuleError(*faults)
    sizes = pile_sizes(keys)
    shown = keys.face_up if isinstance(keys.face_up, tuple) else (keys.face_up,) * len(sizes)
    hidden = group.names if keys.face_up == "none" else ()
    if keys.face_up == "uncovered":
        hidden = tuple(name for name in group.names if rules.select("covering", Viewpoint(name)))
    places = [
        (name, name not in hidden and is_face_up(faces, above=size - 1 - row))
        for row in range(max(sizes))
        for name, size, faces in zip(group.names, sizes, shown, strict=True)
        if row < size
    ]
    home_for, has_stock = home_finder(rules, keys.send_home), rules.stock.to != "none"

    def act(position: Position) -> Position:
        piles = {name: list(cards) for name, cards in position.items()}
        for name, is_up in places:
            while piles["stock"]:
                card = piles["stock"].pop().up
                home = home_for(card, piles) if is_up else None
                piles[home or name].append(card if is_up else card.down)
                if not (home and has_stock):  # only a stock has a card to take its place
                    break
        for name in group.names:
            piles[name][-1:] = [card if name in hidden else card.up for card in piles[name][-1:]]
        return position.replace(piles)

    if sending := key_sentence(rules, keys, "send_home"):
        instead = (
            _("The next card of the stock takes its place.")
            if has_stock
            else _("No other card is dealt in its stead.")
        )
        sending = paragraph(sending, instead)
    return Step(sending, act, len(places))


def other_piles(rules: Rules) -> list[Step]:
    """Return the steps for all that the file deals after [tableau]: more columns, reserves, cells, bases."""
    groups: list[Group[Any]] = [*rules.column_groups[1:], *rules.reserve_groups]
    steps = [rows(rules, each, each.table.cards, each.table.face_up, each.table.send_home) for each in groups]
    cells: list[str] = []
    for group in rules.cell_groups:
        if group.table.filled > group.table.piles > 0:
            message = _("{count} cells are to be filled, but there are {piles}.")
            message = message.format(count=group.table.filled, piles=group.table.piles)
            raise RuleError(Fault(f"{group.key}.filled", message, (f"{group.key}.piles",)))
        cells += group.names[: group.table.filled] * group.table.cards
    bases = [group.names[0] for group in rules.foundation_groups if group.table.base == "dealt"]
    return [*steps, _one_each(cells + bases)]


def pile_sizes(table: Columns | Reserves) -> tuple[int, ...]:
    """Return how many cards each pile of a group is dealt."""
    return table.cards if isinstance(table.cards, tuple) else (table.cards,) * table.piles


def is_face_up(shown: str | int, above: int) -> bool:
    """Return whether a card with so many others above it is dealt face up, by the key `face_up`."""
    if isinstance(shown, int):
        return above < shown
    return {
        "all": True,
        "top": above == 0,
        "alternate": above % 2 == 0,
        "uncovered": above == 0,
        "none": False,
    }[shown]


def _one_each(names: Sequence[str]) -> Step:
    def act(position: Position) -> Position:
        for name in names:
            if stock := position["stock"]:
                position = position.replace({"stock": stock[:-1], name: (*position[name], stock[-1].up)})
        return position

    return Step("", act, len(names))


def _without(deck: Cards, taken: Sequence[Card]) -> list[Card]:
    cards = list(deck)
    for card in taken:
        cards.remove(card)
    return cards


def _base_cards(rules: Rules) -> dict[str, Card]:
    """Return the card that `start` sets out on each foundation: the same in every deal."""
    left = Counter(rules.deck)
    bases = {}
    # Bound piles choose first, so that a free one never takes the only card that fits them.
    piles = sorted(foundation_piles(rules).items(), key=lambda item: (not item[1].suits, not item[1].colors))
    for name, pile in piles:
        if pile.start and pile.base in rules.ranks:
            of_rank = (Card(rank_number(pile.base), suit) for suit in SUITS)
            fitting = [card for card in of_rank if left[card] and may_start(pile, card)]
            if not fitting:
                message = _("the decks have no base card left to start {pile} with.").format(pile=name)
                raise RuleError(Fault("foundations", message, ("decks", "suits")))
            bases[name] = max(fitting, key=left.__getitem__)
            left[bases[name]] -= 1
    return bases


def _faults(rules: Rules, name: str, table: Columns) -> Iterator[Fault]:
    for key, value in (("cards", table.cards), ("face_up", table.face_up)):
        if isinstance(value, tuple) and len(value) != table.piles:
            message = _("`{key}` lists {count} numbers, but there are {piles} piles. Give one for each.")
            message = message.format(key=key, count=len(value), piles=table.piles)
            yield Fault(f"{name}.{key}", message, (f"{name}.piles",))
    if 0 in (table.face_up if isinstance(table.face_up, tuple) else (table.face_up,)):
        yield Fault(
            f"{name}.face_up", _("the top card must be face up, or nothing could move. Use 1 or more.")
        )
    if table.send_home != "none" and any(pile.base not in RANKS for pile in foundation_piles(rules).values()):
        message = _("cards can go home in the deal only if every foundation has a fixed base rank.")
        yield Fault(f"{name}.send_home", message, ("foundations",))


def _check_count(rules: Rules, needed: int) -> None:
    held = len(rules.deck)
    further = (f"{group.key}.{key}" for group in rules.column_groups[1:] for key in ("cards", "piles"))
    set_out = (
        f"{group.key}.{key}"
        for group in rules.foundation_groups
        for key in ("start", "filled", "base", "piles")
    )
    inputs = (*_COUNTS, *further, *set_out)
    if needed > held:
        message = _("the deal needs {needed} cards, but the decks hold {held}.")
        raise RuleError(Fault(_COUNTS[0], message.format(needed=needed, held=held), inputs))
    if needed < held and rules.stock.to == "none" and not any(step.deal or step.place for step in rules.deal):
        message = _("the deal uses {needed} cards, but the decks hold {held}, and no stock takes the rest.")
        raise RuleError(Fault("stock.to", message.format(needed=needed, held=held), (*inputs, "foundations")))
