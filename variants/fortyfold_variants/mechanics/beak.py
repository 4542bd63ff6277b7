"""The plugin `beak`: the first card gives the foundations' rank, and the others of that rank go there."""

from attrs import evolve

from fortyfold import Cards, Deal, Described, Position, Rules, hookimpl, standard
from fortyfold.i18n import _


@hookimpl
def fortyfold_deal(rules: Rules) -> Deal:
    foundations = sum(group.piles for group in rules.foundations.values())
    of_one_rank = [repr(card) for card in rules.deck if card.rank == rules.rank_order[0]]
    count = max(min(foundations, len(of_one_rank)) - 1, 0)
    # The standard deal lays out the other cards, as if the decks were that much shorter.
    usual = standard.deal(evolve(rules, foundations={}, without=(*rules.without, *of_one_rank[:count])))

    def deal(deck: Cards) -> Position:
        same = [index for index, card in enumerate(deck) if index and card.rank == deck[0].rank][:count]
        others = usual(tuple(card for index, card in enumerate(deck) if index not in same))
        homes = {f"f{number}": [deck[index]] for number, index in enumerate(same, 1)}
        return Position({**dict(others.items()), **homes})

    text = _(
        "The first card, the beak, lies at the bottom of the first column. Its rank starts the foundations."
    )
    return Described(text, deal)
