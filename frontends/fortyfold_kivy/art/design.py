"""What every deck's faces share: where the indices go, and what the plain and the large faces show."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping

from PIL import Image

from .blank import print_to_the_edge
from .canvas import CARD_HEIGHT, CARD_WIDTH, Canvas, Size, centered_side, stamp
from .card_style import LETTERED_RANKS, FaceStyle
from .court_props import EMBLEMS
from .curves import Point, trace
from .lettering import rank_mask
from .palette import Color
from .pen import Pen, written_mask
from .shapes import Drawing, Shape, dots, draw, sector
from .suits import ACE, JACK, JOKER, suit_mask

_CHIN = 112  # a large face shows a portrait down to here, in card units


class Design(ABC):
    """One card's face as it is being painted. A deck is a subclass, which gives its paper and pictures."""

    is_double_headed = True  # whether the indices are printed both ways up
    card: Image.Image

    def __init__(self, rank: int, suit: str, size: Size, style: FaceStyle) -> None:
        self.rank, self.suit, self.size, self.style = rank, suit, size, style
        self.is_court = rank >= JACK or rank == JOKER
        self.across, self.down = size[0] / CARD_WIDTH, size[1] / CARD_HEIGHT  # pixels to a unit

    def paint(self) -> Image.Image:
        """Return the finished face."""
        self.card = self.blank()
        if self.style.design == "large":
            self.print_large_picture()
            self.print_large_index()
            return self.card
        if self.style.design == "plain":
            self.print_symbol(
                (self.card.width / 2, self.card.height * (0.5 if self.is_double_headed else 0.6)), 56
            )
        elif self.rank == ACE:
            self.print_ace()
        elif self.is_court:
            self.print_court()
        else:
            self.print_pips()
        self._print_indices()
        return self.card

    # For each deck to fill in

    @property
    @abstractmethod
    def ink(self) -> Color:
        """The colour of the rank and the suit."""

    @property
    @abstractmethod
    def inks(self) -> Mapping[str, Color]:
        """The colours of the drawings, by name. The emblems need "gold" and "robe"."""

    @abstractmethod
    def blank(self) -> Image.Image:
        """Return a new card with nothing printed on it."""

    @abstractmethod
    def print_ace(self) -> None: ...

    @abstractmethod
    def print_pips(self) -> None: ...

    @abstractmethod
    def print_court(self) -> None: ...

    def symbol(self, side: int) -> Image.Image:
        """Return the suit's symbol as a square mask."""
        return suit_mask(self.suit, side)

    def lettering(self, text: str, cap_height: int, max_width: int) -> Image.Image:
        """Return a rank or a letter as a mask."""
        return rank_mask(text, cap_height, max_width)

    # The same for most decks

    def print_symbol(self, center: Point, units: float) -> None:
        """Print the suit's symbol, or a court card's emblem."""
        side = centered_side(self.card.width, units)
        if self.is_court:
            canvas = Canvas((side, side), (-50, -50, 50, 50), None)
            draw(canvas, EMBLEMS[self.rank], self.inks)
            corner = round(center[0] - side / 2), round(center[1] - side / 2)
            self.card.alpha_composite(canvas.finish(), corner)
        else:
            stamp(self.card, self.symbol(side), center, self.ink)

    def print_large_picture(self) -> None:
        """Print one large symbol. A court card repeats its suit at the left, for a sideways fan."""
        width, height = self.size
        middle = (height + width * self.style.strip) / 2
        if self.is_court:
            self.print_symbol((width * 0.66, middle - width * 0.07), 56)
            stamp(
                self.card, self.symbol(round(width * 0.34)), (width * 0.24, middle + width * 0.19), self.ink
            )
        else:
            self.print_symbol((width / 2, middle), 66)

    def print_large_index(self) -> None:
        """Print the rank at the top left and the suit at the top right, as tall as the strip allows."""
        card, strip = self.card, self.card.width * self.style.strip
        margin, top = max(2, round(card.width * 0.06)), max(2, round(strip * 0.14))
        cap_height = max(round(strip * 0.9) - top, 1)
        symbol = self.symbol(min(round(card.width * 0.37), cap_height + 1))
        letter = symbol if self.rank == JOKER else self._rank(cap_height, round(card.width * 0.49))
        # A narrow rank moves in a little; the Ten needs all the room.
        card.paste(self.ink, (margin if self.rank == 10 else margin + 1, top), letter)
        card.paste(
            self.ink, (card.width - margin - symbol.width, top + (cap_height - symbol.height) // 2), symbol
        )

    def _print_indices(self) -> None:
        """Print rank and suit in the corners. Both show in the top 20% and in the left 27% of the card."""
        card, across, down = self.card, self.across, self.down
        marks = [(self.symbol(round(16 * across)), 86.5, 6.0)]
        if self.rank == JOKER:
            letters = [self.lettering(letter, round(8.5 * down), round(12 * across)) for letter in "JOKER"]
            marks += [(self.symbol(round(16 * across)), 13.5, 6)]
            marks += [(letter, 8.5, 25 + 10.5 * row) for row, letter in enumerate(letters)]
        else:
            marks += [
                (self._rank(round(18 * down), round(22 * across)), 15 if self.rank == 10 else 13.5, 5.5)
            ]
            marks += [(self.symbol(round(12 * across)), 13.5, 28)]
        for mask, center_x, top_y in marks:
            left, top = round(center_x * across - mask.width / 2), round(top_y * down)
            card.paste(self.ink, (left, top), mask)
            if self.is_double_headed:
                opposite = card.width - left - mask.width, card.height - top - mask.height
                card.paste(self.ink, opposite, mask.rotate(180))

    def _rank(self, cap_height: int, max_width: int) -> Image.Image:
        letters = dict(zip(LETTERED_RANKS, self.style.letters, strict=True))
        return self.lettering(letters.get(self.rank, str(self.rank)), cap_height, max_width)


class Upright(Design):
    """A deck that has one way up, is lettered with a pen, and shows a court card as one large portrait."""

    is_double_headed = False
    pen: Pen

    @property
    @abstractmethod
    def portrait(self) -> Drawing:
        """The court card's figure, with its head in the middle of the card and its chest at the foot."""

    def lettering(self, text: str, cap_height: int, max_width: int) -> Image.Image:
        if self.pen.can_write(text):
            return written_mask(self.pen, text, cap_height, max_width)
        return super().lettering(text, cap_height, max_width)

    def print_large_picture(self) -> None:
        """A court card keeps its portrait, beneath the index and beside a badge of its suit."""
        if not self.is_court:
            super().print_large_picture()
            return
        top = self.style.strip * CARD_WIDTH + 1
        crown = min(y - shape.radius for shape in self.portrait for _x, y in trace(shape.path))
        scale = min((CARD_HEIGHT - top) / (_CHIN - crown), 1.1)
        self.print_drawing(self.portrait, (11, CARD_HEIGHT - _CHIN * scale), scale)
        self.print_drawing([dots("ground", 22, "-29 118"), sector("ground", (-29, 118), 40, 180, 270)])
        self.print_pip((-29, 118), 31)

    def print_pip(self, center: Point, units: float, color: Color | None = None) -> None:
        """Print the suit's symbol at a point in card units."""
        at = (center[0] + CARD_WIDTH / 2) * self.across + 0.25, center[1] * self.down + 0.25
        stamp(self.card, self.symbol(centered_side(self.card.width, units)), at, color or self.ink)

    def print_pip_in_circle(self, center: Point, units: float, color: Color | None = None) -> None:
        """Print the suit's symbol where the eye takes it to be centred: a heart low, a spade high."""
        lower = {"H": 0.05, "S": -0.05, "C": -0.04}.get(self.suit, 0)
        self.print_pip((center[0], center[1] + lower * units), units, color)

    def print_drawing(self, shapes: Iterable[Shape], shift: Point = (0, 0), scale: float = 1) -> None:
        """Print shapes that are given in card units. They may run over the card's edge."""
        left, top = (-CARD_WIDTH / 2 - shift[0]) / scale, -shift[1] / scale
        canvas = Canvas(self.size, (left, top, left + CARD_WIDTH / scale, top + CARD_HEIGHT / scale), None)
        draw(canvas, shapes, self.inks)
        print_to_the_edge(self.card, canvas.finish())
