from fortyfold import Described, PileRule, Position, hookimpl


@hookimpl
def fortyfold_deal():
    def deal(deck):
        stock, piles = list(deck), {}
        for rank in (1, 2, 3, 4):
            base = next(card for card in stock if card.rank == rank)
            stock.remove(base)
            piles[f"f{rank}"] = [base]
        return Position({**piles, "stock": [card.down for card in stock]})

    return Described("An Ace, a 2, a 3 and a 4 are set out.", deal)


@hookimpl
def fortyfold_foundation_rule(pile):
    step = int(pile.name[1:])
    return PileRule(
        f"Count on in steps of {step}, in any suit, until a King.",
        accepts=lambda cards, new: len(cards) < 13 and (new[0].rank - cards[-1].rank) % 13 == step,
    )


@hookimpl
def fortyfold_move_rule(pile):
    if pile.kind != "tableau":
        return None  # the waste keeps its standard rule
    return PileRule(
        "A column takes any card from the waste, and gives only to a foundation.",
        lifts=lambda cards: [1],
        accepts=lambda cards, new: True,
        allows=lambda position, move: move.source == "waste" or move.target.startswith("f"),
    )


@hookimpl(wrapper=True)
def fortyfold_stock_rule():
    draw = yield
    return Described(
        "Turn one card, and place it before you turn the next.",
        lambda position: None if position["waste"] else draw(position),
    )
