"""The plugin `poker-squares`: each row and column of a square of 25 cards scores as a poker hand."""

from collections import Counter
from collections.abc import Callable, Generator

from fortyfold import Described, Fault, Label, Pile, Position, RuleError, Score, hookimpl
from fortyfold.i18n import N_, _
from fortyfold_variants.mechanics.poker_squares.strategy import fortyfold_strategy as fortyfold_strategy

TO_WIN = 200
PAYS = {
    N_("Royal flush"): 100,
    N_("Straight flush"): 75,
    N_("Four of a kind"): 50,
    N_("Full house"): 25,
    N_("Flush"): 20,
    N_("Straight"): 15,
    N_("Three of a kind"): 10,
    N_("Two pairs"): 5,
    N_("Pair"): 2,
}
BY_RANKS = {  # how often each repeated rank occurs
    (2,): "Pair",
    (2, 2): "Two pairs",
    (3,): "Three of a kind",
    (3, 2): "Full house",
    (4,): "Four of a kind",
}
ROWS = [[f"t{5 * row + column + 1}" for column in range(5)] for row in range(5)]
COLUMNS = [[row[column] for row in ROWS] for column in range(5)]


def best_hand(position: Position, line: list[str]) -> str:
    """Return the name of the best hand in a row or a column so far, or ""."""
    hand = [card for name in line for card in position[name]]
    ranks = Counter(card.rank for card in hand)
    is_royal = set(ranks) == {1, 10, 11, 12, 13}
    is_straight = len(ranks) == 5 and (is_royal or max(ranks) - min(ranks) == 4)
    is_flush = len(hand) == 5 and len({card.suit for card in hand}) == 1
    if is_straight and is_flush:
        return "Royal flush" if is_royal else "Straight flush"
    repeats = tuple(min(count, 4) for _rank, count in ranks.most_common() if count > 1)
    hands = BY_RANKS.get(repeats, ""), "Straight" if is_straight else "", "Flush" if is_flush else ""
    return max(hands, key=lambda name: PAYS.get(name, 0))


def total(position: Position) -> int:
    """Return what the whole square scores so far."""
    return sum(PAYS.get(best_hand(position, line), 0) for line in ROWS + COLUMNS)


@hookimpl(wrapper=True)
def fortyfold_piles() -> Generator[None, list[Pile], list[Pile]]:
    piles = yield
    if sum(pile.kind == "tableau" for pile in piles) != 25:
        raise RuleError(Fault("squares.side", _("these hands need a square of side {side}.").format(side=5)))
    return piles


@hookimpl
def fortyfold_score() -> Score:
    return Score(
        _("Each row and column scores its best poker hand. The Ace is high or low."),
        lambda positions, moves: total(positions[-1]),
        target=TO_WIN,
        pays=[(_(hand), points) for hand, points in PAYS.items()],
    )


@hookimpl
def fortyfold_goal() -> Callable[[Position], bool]:
    text = _("Fill the square so that it scores {points} or more.").format(points=TO_WIN)
    return Described(text, lambda position: not position["waste"] and total(position) >= TO_WIN)


@hookimpl
def fortyfold_labels() -> Callable[[Position], list[Label]]:
    def caption(position: Position, line: list[str]) -> str:
        hand = best_hand(position, line)
        return f"{PAYS[hand]} · {_(hand)}" if hand else ""

    return lambda position: [
        *(Label(row[-1], caption(position, row), "right") for row in ROWS),
        *(Label(column[0], caption(position, column), "above") for column in COLUMNS),
    ]
