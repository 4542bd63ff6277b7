"""The plugin `pile-by-pile`: each redeal deals out the cards of one column, from the last to the first."""

from itertools import cycle

from fortyfold import Described, Draw, Position, Rules, Status, hookimpl, parts, standard
from fortyfold.i18n import _
from fortyfold_variants.mechanics.common import redeals_sentence


@hookimpl
def fortyfold_stock_rule(rules: Rules) -> Draw:
    names, row = rules.select("t"), parts.deal_row(rules, "tableau")

    def draw(position: Position) -> Position | None:
        if position["stock"]:
            return row.act(position)
        if position.redeals_used >= len(names):
            return None
        place = len(names) - 1 - position.redeals_used
        piles = {name: () if name == names[place] else position[name] for name in names}
        for name, card in zip(cycle(names[place:] + names[:place]), position[names[place]]):
            piles[name] += (card.up,)
        return position.replace(piles, redeals_used=position.redeals_used + 1)

    text = _(
        "Once the stock is empty, a draw picks up one pile: first the last, then the one before it, and so "
        "on. Its cards are dealt round the piles from the bottom one on, starting at its own place."
    )
    return Described(" ".join([row.description, text, redeals_sentence(len(names))]), draw)


@hookimpl
def fortyfold_status(rules: Rules) -> Status:
    return standard.redeal_status(len(rules.select("t")))
