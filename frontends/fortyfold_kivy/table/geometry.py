"""From piles in card units to cards on whole pixels, for any variant and any window."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil

from attrs import evolve, frozen

from fortyfold import Cards, Pile, Position
from fortyfold_kivy.table import arranging
from fortyfold_kivy.table.arranging import Layout
from fortyfold_kivy.table.boxes import Box, Point

ASPECT, _TALL = 1.4, 1.62
_CARD_SHARE = 0.93  # of one unit across; the rest is the gap
_ROW = 1.09  # one unit down, in card heights
_STRIP = {False: 0.2, True: 0.34}  # of a card's height, for its index; by whether the face is compact
_WIDEST_CARD, _TOO_NARROW, _FINGER, _SMALL_SCREEN = 170, 33, 56, 500  # dp
_COMPACT_BELOW = {False: 66, True: 80}  # dp, by whether the screen is upright


@frozen
class Frame:
    """The room that the table has, and the player's wishes."""

    width: int
    height: int
    dp: float = 1.0
    fan_waste: bool = True
    left_handed: bool = False
    notice_room: float = 0  # kept free of all but fans, which give way when a notice is shown
    room_to_grow: float = 2.4  # card heights that a single row of columns is given to fan into

    @property
    def portrait(self) -> bool:
        return self.height > self.width


class Geometry:
    def __init__(self, piles: Layout, frame: Frame, dealt: Position | None = None) -> None:
        """Cards are kept small enough for the columns of `dealt` to be read, with two more on each."""
        self.frame = frame
        columns = [dealt[pile.name] for pile in arranging.columns_of(piles)] if dealt else []
        self._longest = max((sum(card.face_up for card in cards) + 1 for cards in columns), default=0)
        self.margin = round(min(frame.width, frame.height) * (0.008 if frame.portrait else 0.022))
        if not frame.fan_waste:
            piles = [evolve(pile, fan="none") if pile.fan == "right" else pile for pile in piles]
        piles = self._best_layout(piles)
        self.piles = {pile.name: pile for pile in (arranging.mirrored(piles) if frame.left_handed else piles)}
        self.card_width = self._card_width(piles)
        self.compact = self.card_width < _COMPACT_BELOW[frame.portrait] * frame.dp
        # A narrow screen leaves height to spare, and a taller card is an easier one to touch.
        tallest = self._tallest_card(piles) / self.card_width
        self.card_height = round(
            self.card_width
            * (max(min(tallest, _TALL), ASPECT) if self.compact and frame.portrait else ASPECT)
        )
        self.places = self._places()
        self._rooms = {name: self._room(pile) for name, pile in self.piles.items()}
        self.covered: float = 0  # the height that a notice takes from the bottom just now

    @property
    def card_size(self) -> tuple[int, int]:
        return self.card_width, self.card_height

    @property
    def readable_step(self) -> float:
        """How much of a covered card must show for its rank and suit to be read."""
        return self.card_height * _STRIP[self.compact]

    def box_at(self, point: Point) -> Box:
        return Box(*point, self.card_width, self.card_height)

    def spots(self, name: str, cards: Cards) -> list[Point]:
        """The top left corner of each card of a pile."""
        place, fan = self.places[name], self.piles[name].fan
        if fan == "down":
            return [(place.x, place.y + round(offset)) for offset in self._fanned_down(name, cards)]
        if fan == "right":
            step = self.card_width * (0.94 if self.compact else 0.28)
            shown = min(len(cards), int(self._rooms[name] / step) + 1)
            start = place.x - (shown - 1) * step * self.frame.left_handed  # away from the stock, either way
            return [
                (round(start + max(n - len(cards) + shown, 0) * step), place.y) for n in range(len(cards))
            ]
        if name == "stock":  # a thick stock looks thick
            lift = min(self.card_width / 900, self.margin / 2 / max(len(cards), 1))
            return [(place.x - round(n * lift / 2), place.y - round(n * lift)) for n in range(len(cards))]
        return [(place.x, place.y)] * len(cards)

    def spread(self, cards: Cards) -> list[Point]:
        """Spots in the middle of the table that show every face-up card of a pile."""
        hidden = sum(not card.face_up for card in cards)
        width, height = self.frame.width - 2 * self.margin, self.frame.height - self.covered - 2 * self.margin
        across = self.card_width * 1.08
        down = max(self.readable_step * 1.6, min(_FINGER * self.frame.dp, self.card_height))
        shown = max(len(cards) - hidden, 1)
        most_columns = max(int((width - self.card_width) / across) + 1, 1)
        rows = max(int((height - self.card_height) / down) + 1, ceil(shown / most_columns), 1)
        columns = ceil(shown / rows)
        rows = ceil(shown / columns)
        down = min(down, max(height - self.card_height, 0) / max(rows - 1, 1))
        x = self.margin + (width - self.card_width - (columns - 1) * across) / 2
        y = self.margin + (height - self.card_height - (rows - 1) * down) / 2
        slots = [max(sum(card.face_up for card in cards[:n]), 0) for n in range(len(cards))]
        return [
            (round(x + min(slot, shown - 1) // rows * across), round(y + min(slot, shown - 1) % rows * down))
            for slot in slots
        ]

    def group_box(self, name: str, cards: Cards, count: int = 1) -> Box:
        """Around the top `count` cards, or the empty place."""
        spots = self.spots(name, cards)[-max(count, 1) :]
        return Box.around(map(self.box_at, spots)) if spots else self.places[name]

    def drop_box(self, name: str, cards: Cards) -> Box:
        """Where a card may be let go to land on a pile: for a column, all the way down."""
        place = self.places[name]
        if self.piles[name].fan == "down":
            return place._replace(height=place.height + self._rooms[name])
        return self.group_box(name, cards)

    def card_at(self, position: Position, point: Point) -> tuple[str, int] | None:
        """The pile under a point and how many cards a touch there takes. Near misses count."""
        nearest, found = max(self.card_width * 0.15, 10 * self.frame.dp), None
        for name in reversed(self.piles):
            cards = position[name]
            if not cards and name != "stock":
                continue
            for count, spot in enumerate(reversed(self.spots(name, cards) or [self.places[name][:2]]), 1):
                if (distance := self.box_at(spot).distance(point)) < nearest:
                    nearest, found = distance, (name, min(count, len(cards)))
        return found

    def _fanned_down(self, name: str, cards: Cards) -> Iterator[float]:
        height = self.card_height
        face_up, face_down = max(height * 0.27, self.readable_step * 1.1), height * 0.13
        if self.frame.portrait:
            face_up, face_down = max(face_up, min(_FINGER * self.frame.dp, height * 0.88)), height * 0.36
        ups = sum(card.face_up for card in cards[:-1])
        downs = max(len(cards) - 1 - ups, 0)
        floor = self.frame.height - self.covered - self.margin - self.places[name].bottom
        room = max(min(self._rooms[name], floor), 0)
        if ups * face_up + downs * face_down > room:  # backs give way first: they have nothing to show
            face_down = min(
                max((room - ups * face_up) / (downs or 1), height * 0.035), face_down, room / (ups + downs)
            )
            face_up = min((room - downs * face_down) / (ups or 1), face_up)
        offset = 0.0
        for card in cards:
            yield offset
            offset += face_up if card.face_up else face_down

    def _best_layout(self, piles: Layout) -> Layout:
        if not arranging.is_shelved(piles):
            return piles
        width, columns = ceil(arranging.width_of(piles)), len(arranging.columns_of(piles))
        rows = len({pile.y for pile in arranging.columns_of(piles)})
        widths = range(max(ceil(columns / rows), min(width, 7)), width + 2)
        others = [arranging.reshelved(piles, each, rows) for each in widths]
        if not self.frame.portrait:  # a wide screen may have room for a single shelf, or a single row
            others += [
                arranging.reshelved(piles, each) for each in (columns, len(piles) - columns + 1) if each <= 24
            ]

        def merit(layout: Layout) -> float:
            own = 1.08 if layout is piles else 1  # the author's layout gives way only to a clear gain
            return self._card_width(layout) * own * (0.75 if arranging.is_cramped(layout) else 1)

        best = max([piles, *filter(None, others)], key=merit)
        if self.frame.portrait and self._card_width(best) < _TOO_NARROW * self.frame.dp:
            folded = arranging.reshelved(piles, max(ceil(columns / (rows + 1)), 8), rows + 1)
            best = max([best, folded or best], key=merit)
        return best

    def _levels(self, piles: Layout) -> tuple[dict[float, float], list[float]]:
        """How far down each row starts, in card heights and with no fans; and which rows fan."""
        fanned = sorted({pile.y for pile in arranging.columns_of(piles)})
        rows = sorted({pile.y for pile in piles})
        levels = {rows[0]: 0.0}
        parting = 0.22 if self.frame.portrait else 0.03  # between the shelves and the columns
        for above, row in pairwise(rows):
            levels[row] = levels[above] + (min(row - above, 1) if above in fanned else row - above) * _ROW
            levels[row] += parting * (fanned[:1] == [row])
        return levels, fanned

    def _tallest_card(self, piles: Layout) -> float:
        frame = self.frame
        levels, fanned = self._levels(piles)
        height, rigid = frame.height - 2 * self.margin, max(levels.values()) + 1
        fans = frame.room_to_grow * (1 if len(fanned) == 1 else 0.42 * len(fanned))
        strip = _STRIP[min(frame.width, frame.height) < _SMALL_SCREEN * frame.dp]
        fans = max(fans, min(self._longest, 10) * strip * len(fanned))
        return min(height / (rigid + fans), (height - frame.notice_room) / rigid)

    def _card_width(self, piles: Layout) -> int:
        units = arranging.width_of(piles) - 1 + _CARD_SHARE
        by_width = (self.frame.width - 2 * self.margin) / units * _CARD_SHARE
        return max(int(min(by_width, self._tallest_card(piles) / ASPECT, _WIDEST_CARD * self.frame.dp)), 12)

    def _places(self) -> dict[str, Box]:
        frame, piles = self.frame, list(self.piles.values())
        levels, fanned = self._levels(piles)
        units = arranging.width_of(piles) - 1
        loosest = self.card_width * (1.3 if fanned else 1.1)
        pitch = min((frame.width - 2 * self.margin - self.card_width) / (units or 1), loosest)
        left = (frame.width - self.card_width - units * pitch) / 2
        spare = max(frame.height - 2 * self.margin - (max(levels.values()) + 1) * self.card_height, 0)
        # Rows of columns share the spare height. With no columns, the figure sits in the middle of it.
        free = max(spare - frame.notice_room, 0)
        top = self.margin + (0 if fanned else free / 2)
        share = (
            min(spare / len(fanned), free / max(sum(row < max(levels) for row in fanned), 1)) if fanned else 0
        )
        return {
            pile.name: self.box_at(
                (
                    round(left + pile.x * pitch),
                    round(
                        top + levels[pile.y] * self.card_height + share * sum(row < pile.y for row in fanned)
                    ),
                )
            )
            for pile in piles
        }

    def _room(self, pile: Pile) -> float:
        """How far a pile may fan before it meets another, or the edge."""
        place, gap = self.places[pile.name], self.card_width * 0.12
        others = [box for name, box in self.places.items() if name != pile.name]
        if pile.fan == "down":
            below = [
                box.y - 3 * gap for box in others if box.y > place.y and abs(box.x - place.x) < place.width
            ]
            return max(min([*below, self.frame.height - self.margin]) - place.bottom, 0)
        beside = [box for box in others if abs(box.y - place.y) < place.height]
        if self.frame.left_handed:
            edge = max([self.margin, *(box.right + gap for box in beside if box.x < place.x)])
            return max(place.x - edge, 0)
        edge = min([self.frame.width - self.margin, *(box.x - gap for box in beside if box.x > place.x)])
        return max(edge - place.right, 0)
