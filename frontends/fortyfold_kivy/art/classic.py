"""The classic deck: white cards with pips in rows, and double-headed court figures."""

from PIL import Image

from .aces import print_ace
from .blank import blank_card
from .canvas import centered_side
from .courts import court_inks, print_court
from .curves import Point
from .design import Design
from .palette import Color, suit_color
from .suits import suit_mask

_COLUMN = 17.5
# The top row stops short of the strip that shows when the card is covered.
_ROW = 32


def _sides(*rows: float) -> tuple[Point, ...]:
    return tuple((x, row * _ROW) for row in rows for x in (-_COLUMN, _COLUMN))


def _middle(*rows: float) -> tuple[Point, ...]:
    return tuple((0, row * _ROW) for row in rows)


# Where the symbols of the Two to the Ten go, in card units from the card's centre.
_PIPS = {
    2: _middle(-1, 1),
    3: _middle(-1, 0, 1),
    4: _sides(-1, 1),
    5: _sides(-1, 1) + _middle(0),
    6: _sides(-1, 0, 1),
    7: _sides(-1, 0, 1) + _middle(-1 / 2),
    8: _sides(-1, 0, 1) + _middle(-1 / 2, 1 / 2),
    9: _sides(-1, -1 / 3, 1 / 3, 1) + _middle(0),
    10: _sides(-1, -1 / 3, 1 / 3, 1) + _middle(-2 / 3, 2 / 3),
}


class Classic(Design):
    @property
    def ink(self) -> Color:
        return suit_color(self.suit, self.style.four_color)

    @property
    def inks(self) -> dict[str, Color]:
        return court_inks(self.rank, self.suit, self.style.four_color)

    def blank(self) -> Image.Image:
        return blank_card(self.size)

    def print_ace(self) -> None:
        print_ace(self.card, self.suit, self.ink)

    def print_pips(self) -> None:
        side = centered_side(self.card.width, 17.5 if self.rank >= 9 else 19)  # four rows need smaller ones
        left, top = (self.card.width - side) // 2, (self.card.height - side) // 2
        for x, y in _PIPS[self.rank]:
            corner = left + round(x * self.across), top + round(y * self.down)
            self.card.paste(self.ink, corner, suit_mask(self.suit, side, y > 0))

    def print_court(self) -> None:
        print_court(self.card, self.rank, self.suit, self.style.four_color)
