from fortyfold import Described, Pile, PileRule, hookimpl, shuffle


@hookimpl
def fortyfold_piles(rules):
    return [Pile(f"t{n + 1}", x=n % 13, y=n // 13) for n in range(rules.tableau.piles)]


@hookimpl
def fortyfold_shuffle():
    def king_last(deck, number):
        return tuple(sorted(shuffle(deck, number), key=lambda card: repr(card) == "KS"))

    return Described("The King of spades is dealt last.", king_last)


@hookimpl
def fortyfold_move_rule():
    def accepts(cards, new):
        return bool(cards) and (cards[-1].suit == new[-1].suit or cards[-1].rank == new[-1].rank)

    return PileRule(
        "A whole pile moves one or three places back, onto the same suit or rank.",
        lifts=lambda cards: [len(cards)],
        accepts=accepts,
        allows=lambda position, move: int(move.source[1:]) - int(move.target[1:]) in (1, 3),
    )


@hookimpl
def fortyfold_after_move():
    def close_gaps(position, move):
        piles = sorted(position.piles, key=lambda cards: not cards)
        return position.replace(dict(zip(position.names(), piles, strict=True)))

    return Described("Gaps close by themselves.", close_gaps)


@hookimpl
def fortyfold_goal():
    return Described("Gather all the cards in one pile.", lambda position: not position["t2"])
