from fortyfold import Described, Pile, PileRule, Position, Score, hookimpl, seed_from, shuffle, standard

PLACES = [f"t{n + 1}" for n in range(52)]
ROWS = [PLACES[start : start + 13] for start in range(0, 52, 13)]


def fits(position, name, card):
    place = PLACES.index(name)
    if place % 13 == 0:
        return card.rank == 2
    return any((left.suit, left.rank + 1) == (card.suit, card.rank) for left in position[PLACES[place - 1]])


def in_order(position, row):
    return next(n for n, name in enumerate(row) if not any(fits(position, name, c) for c in position[name]))


def total(position):
    return sum(in_order(position, row) for row in ROWS)


@hookimpl
def fortyfold_piles():
    return [Pile("stock", 6, 4), *(Pile(name, n % 13, n // 13) for n, name in enumerate(PLACES))]


@hookimpl
def fortyfold_deal():
    def deal(deck):
        seed = seed_from(deck)
        places = shuffle(PLACES, seed)[:48]
        return Position({name: [card] for name, card in zip(places, deck, strict=True)}, seed=seed)

    return deal


@hookimpl
def fortyfold_move_rule():
    return PileRule(
        "A gap takes the next card in suit after its left neighbour, or a 2 if it starts a row.",
        lifts=lambda cards: [1],
        accepts=lambda cards, new: not cards,
        allows=lambda position, move: fits(position, move.target, position[move.source][-1]),
    )


@hookimpl
def fortyfold_stock_rule():
    def redeal(position):
        used = position.redeals_used
        if used == 2:
            return None
        loose = [name for row in ROWS for name in row[in_order(position, row) :]]
        piles = shuffle([position[name] for name in loose], position.seed + used)
        return position.replace(dict(zip(loose, piles, strict=True)), redeals_used=used + 1)

    return Described("Twice, you may draw to shuffle the cards that are out of order.", redeal)


@hookimpl
def fortyfold_status():
    return standard.redeal_status(2)


@hookimpl
def fortyfold_score():
    return Score("You score a point for each card in order.", lambda positions, moves: total(positions[-1]))


@hookimpl
def fortyfold_goal():
    return Described("Put each row in order, from 2 to King.", lambda position: total(position) == 48)
