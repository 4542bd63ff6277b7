"""Exit's deal: three Jacks in one column could never all be paired, so one of them is exchanged."""

from fortyfold import Cards, Deal, Described, Position, Wrapper, hookimpl
from fortyfold.i18n import _
from fortyfold_variants.mechanics.common import add_sentence

JACK = 11


def without_three_jacks(position: Position) -> Position:
    """Exchange the middle one of a column's three Jacks for the reserve's highest card that is no Jack."""
    for name in position.names("tableau"):
        column, reserve = list(position[name]), list(position.get("r1") or ())
        jacks = [index for index, card in enumerate(column) if card.rank == JACK]
        others = [index for index, card in enumerate(reserve) if card.rank != JACK]
        if len(jacks) == 3 and others:
            column[jacks[1]], reserve[others[-1]] = reserve[others[-1]], column[jacks[1]]
            position = position.replace({name: column, "r1": reserve})
    return position


@hookimpl(wrapper=True)
def fortyfold_deal() -> Wrapper[Deal]:
    usual = yield

    def deal(deck: Cards) -> Position:
        return without_three_jacks(usual(deck))

    sentence = _("If a column has three Jacks, the middle one changes places with a card of the reserve.")
    return Described(add_sentence(usual, sentence), deal)
