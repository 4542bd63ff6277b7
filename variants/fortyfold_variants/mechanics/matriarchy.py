"""Matriarchy's stock: each pass turns more cards at once, and further redeals can be earned."""

from fortyfold import Described, Draw, Position, Refusal, Status, hookimpl
from fortyfold.i18n import _

TURNED = (*range(2, 13), *range(11, 4, -1))  # by a draw, in each pass
FREE_REDEALS = 10
SUIT_IN_TWO_DECKS = 26
RANKS = 13


def redeals_left(position: Position) -> int:
    """Return how many redeals remain: the free ones, and one or two for each suit that has come far."""
    columns = [position[name] for name in position.names("tableau")]
    half = len(columns) // 2
    pairs = [upper + lower for upper, lower in zip(columns[:half], columns[half:], strict=False)]
    earned = 0
    for suit in "CDHS":
        sizes = [len(cards) for cards in pairs if cards and cards[0].suit == suit]
        earned += 2 if sum(sizes) == SUIT_IN_TWO_DECKS else any(size >= RANKS for size in sizes)
    return max(0, min(FREE_REDEALS + earned, len(TURNED) - 1) - position.redeals_used)


def draw(position: Position) -> Position | Refusal | None:
    stock, waste, used = list(position["stock"]), list(position["waste"]), position.redeals_used
    if not (stock or waste):
        return None
    count = TURNED[used]
    if len(stock) < count:
        if not redeals_left(position):
            return Refusal(_("The stock has too few cards for a draw, and no redeal is left."))
        used += 1
    for _card in range(count):
        if not stock:
            stock, waste = [card.down for card in reversed(waste)], []
        waste.append(stock.pop().up)
    return position.replace({"stock": stock, "waste": waste}, redeals_used=used)


@hookimpl
def fortyfold_stock_rule() -> Draw:
    description = _(
        "A draw turns 2 cards in the first pass, 3 in the second, and so on up to 12; after that, one fewer "
        "in each pass. When the stock runs short, the waste is turned over and the draw goes on. You have "
        "ten such redeals, and can earn seven more: a suit earns one while a King's column and its Queen's "
        "hold 13 of its cards, and two while all its cards are in the columns."
    )
    return Described(description, draw)


@hookimpl
def fortyfold_status() -> Status:
    def status(position: Position) -> str:
        return _("Cards per draw: {count}. Redeals left: {redeals}").format(
            count=TURNED[position.redeals_used], redeals=redeals_left(position)
        )

    return status
