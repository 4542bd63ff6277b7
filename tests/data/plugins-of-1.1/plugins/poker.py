from collections import Counter

from fortyfold import Described, Label, Score, hookimpl

ROWS = [[f"t{5 * row + n + 1}" for n in range(5)] for row in range(5)]
COLUMNS = list(zip(*ROWS, strict=True))
SETS = {(2,): 2, (2, 2): 5, (3,): 10, (3, 2): 25, (4,): 50}


def points(position, line):
    hand = [card for name in line for card in position[name]]
    ranks = Counter(card.rank for card in hand)
    royal = set(ranks) == {1, 10, 11, 12, 13}
    straight = len(ranks) == 5 and (royal or max(ranks) - min(ranks) == 4)
    if len(hand) == 5 and len({card.suit for card in hand}) == 1:
        return 100 if royal else 75 if straight else 20
    return 15 if straight else SETS.get(tuple(n for _, n in ranks.most_common() if n > 1), 0)


def total(position):
    return sum(points(position, line) for line in ROWS + COLUMNS)


def is_full(position):
    return all(position[name] for name in position.names("tableau"))


@hookimpl
def fortyfold_score():
    return Score("Each row and column scores as a poker hand.", lambda positions, moves: total(positions[-1]))


@hookimpl
def fortyfold_labels():
    return lambda position: [Label(row[-1], str(points(position, row)), "right") for row in ROWS]


@hookimpl
def fortyfold_end():
    return Described("The game ends when the square is full.", is_full)


@hookimpl
def fortyfold_goal():
    return Described("Score 200 or more.", lambda position: is_full(position) and total(position) >= 200)
