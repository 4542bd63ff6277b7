"""The plugin `distinct-ranks`: no column is dealt two cards of one rank."""

from fortyfold import Cards, Deal, Described, Position, Wrapper, hookimpl
from fortyfold.i18n import _
from fortyfold_variants.mechanics.common import add_sentence, places, swapped


@hookimpl(wrapper=True)
def fortyfold_deal() -> Wrapper[Deal]:
    usual = yield

    def deal(deck: Cards) -> Position:
        position = usual(deck)
        for name in position.names("tableau"):
            for index in range(len(position[name])):
                if _repeats(position, name, index):
                    position = _exchanged(position, name, index)
        return position

    return Described(
        add_sentence(usual, _("As far as the cards allow, no column is dealt two of one rank.")), deal
    )


def _repeats(position: Position, name: str, index: int) -> bool:
    """Return whether a card has the rank of another in its column."""
    ranks = [card.rank for card in position[name]]
    return name in position.names("tableau") and ranks.count(ranks[index]) > 1


def _exchanged(position: Position, name: str, index: int) -> Position:
    """Exchange a card with the first that leaves neither of them repeating a rank."""
    for other, other_index, _card in places(position):
        changed = swapped(position, (name, index), (other, other_index))
        if not _repeats(changed, name, index) and not _repeats(changed, other, other_index):
            return changed
    return position
