"""Wall: three attackers break through a wall and two rows of guards, to reach the throne."""

from collections.abc import Sequence

from fortyfold import (
    AfterMove,
    Card,
    Cards,
    Deal,
    Described,
    Draw,
    Move,
    Pile,
    PileRule,
    Position,
    Refusal,
    Score,
    hookimpl,
)
from fortyfold.i18n import _

THRONE, HEAP, ATTACKERS = "t1", "f1", ("r1", "r2", "r3")
HIGH, LOW, WALL, LAST = 1, 2, 3, 8  # rows: the high guards, the low guards, the wall's first and its last
# The row of each pile from t1 on, and how many half cards it lies from the left.
ROWS = [[7], [3, 7, 11], [1, 5, 9, 13], *[range(0, 15, 2), range(1, 14, 2)] * 3]
NAMES = {
    place: f"t{number}"
    for number, place in enumerate(((row, x) for row, places in enumerate(ROWS) for x in places), 1)
}
PLACES = {name: place for place, name in NAMES.items()}
KING_OF_SPADES = Card(13, "S")


def piles_at(*places: tuple[int, int]) -> list[str]:
    return [NAMES[place] for place in places if place in NAMES]


def is_open(position: Position, name: str) -> bool:
    """Return whether a pile may be attacked: a neighbour beside it or in front of it has fallen."""
    row, x = PLACES[name]
    if name == THRONE:
        return not any(position[NAMES[HIGH, each]] for each in ROWS[HIGH])
    beside, ahead = 2 if row >= WALL else 4, 2 if row == HIGH else 1
    near = piles_at((row, x - beside), (row, x + beside), (row + 1, x - ahead), (row + 1, x + ahead))
    return row == LAST or not all(position[each] for each in near)


def strength(position: Position, name: str) -> int:
    """Return what an attack must beat. A card of the wall is backed by those that it overlaps."""
    row, x = PLACES[name]
    backing = piles_at((row - 1, x - 1), (row - 1, x + 1)) if row > WALL else []
    if row > WALL and x in (0, 14):
        backing += piles_at((row - 2, x))
    return sum(value(position[each]) for each in (name, *backing))


def value(cards: Cards) -> int:
    return sum(card.rank for card in cards)


def may_attack(position: Position, move: Move) -> bool | Refusal:
    if not is_open(position, move.target):
        return Refusal(_("That pile is still shielded by its neighbours."))
    needed = strength(position, move.target)
    if position[move.target][-1].face_up and value(position[move.source][-move.count :]) <= needed:
        return Refusal(_("The attackers must add up to more than {strength}.").format(strength=needed))
    return True


def new_attackers(position: Position) -> Position | None:
    stock = list(position["stock"])
    if not stock:
        return None
    heap = [*position[HEAP], *(card for name in ATTACKERS for card in position[name])]
    attackers = {name: [stock.pop().up] if stock else [] for name in ATTACKERS}
    return position.replace({**attackers, HEAP: heap, "stock": stock})


def fight(position: Position, move: Move) -> Position:
    """Settle an attack, whose cards have just been put on the defenders."""
    if move.target not in PLACES:
        return position
    pile = [card.up for card in position[move.target]]
    defenders, attackers = tuple(pile[: -move.count]), tuple(pile[-move.count :])
    position = position.replace({move.target: defenders, HEAP: position[HEAP] + attackers})
    if value(attackers) > (beaten := strength(position, move.target)):
        position = position.transfer(move.target, HEAP, len(defenders))
        position = position.replace({}, state={"points": position.state["points"] + beaten})
    if any(position[name] for name in ATTACKERS):
        return position
    return new_attackers(position) or position


def points(positions: Sequence[Position], moves: Sequence[Move]) -> int:
    return int(positions[-1].state["points"])


@hookimpl
def fortyfold_deal() -> Deal:
    def deal(deck: Cards) -> Position:
        stock = [card for card in deck if card != KING_OF_SPADES]
        piles = {THRONE: [card for card in deck if card == KING_OF_SPADES]}
        for name, (row, _x) in PLACES.items():
            if name != THRONE:
                cards = [stock.pop() for _card in range({HIGH: 2, LOW: 3}.get(row, 1))]
                piles[name] = [card.down if row == LOW else card for card in cards]
        piles |= {name: [stock.pop()] for name in ATTACKERS}
        return Position({**piles, "stock": [card.down for card in stock]})

    return deal


@hookimpl
def fortyfold_help() -> dict[str, str]:
    deal = _(
        "The game uses two decks. Both Kings of spades sit on the throne. Before them stand three high "
        "guards of two cards, four face-down low guards of three, and a wall of 45. Three cards are your "
        "attackers, and the other 36 form the stock."
    )
    return {"deal": deal}


@hookimpl
def fortyfold_move_rule(pile: Pile) -> PileRule:
    if pile.name not in PLACES:
        return PileRule(
            _("Any number of top cards may join another attacker, or attack together."),
            lifts=lambda cards: list(range(1, len(cards) + 1)),
            accepts=lambda cards, arriving: True,
        )
    description = _(
        "You may attack the wall's nearest row, and any pile with a gap beside it or in front of it, but "
        "the throne only when all high guards are gone. The attackers must add up to more than the pile. "
        "A card of the wall counts together with those of the wall that it overlaps."
    )
    return PileRule(description, accepts=lambda cards, arriving: bool(cards), allows=may_attack)


@hookimpl
def fortyfold_after_move() -> AfterMove:
    description = _(
        "The attackers leave the table with the pile that they beat. If they are too weak for a face-down "
        "guard, they leave alone, and the guard turns up. When none is left, three new ones are dealt."
    )
    return Described(description, fight)


@hookimpl
def fortyfold_stock_rule() -> Draw:
    return Described(_("A draw discards the attackers, and deals three new ones."), new_attackers)


@hookimpl
def fortyfold_score() -> Score:
    return Score(_("Each attack that succeeds scores the strength that it beat."), points)
