"""Where every card lies, on whole pixels, for any game and any window."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil

from fortyfold import Cards, Pile, Position, Variant
from fortyfold_kivy.table import fans
from fortyfold_kivy.table.boxes import Box, Point
from fortyfold_kivy.table.frame import Frame
from fortyfold_kivy.table.places import (
    ASPECT,
    CLASSIC_STRIP,
    FINGER,
    LABEL_SIDES,
    NARROWEST_CARD,
    SIDEWAYS_STRIP,
    THICKEST_STRIP,
    THINNEST_STRIP,
    Placed,
    layouts_for,
    place_piles,
)

_MOST_SHOWN = 0.62  # of a covered card


class Geometry:
    """The table of one deal. `dealt` is its first position, which decides how much room the fans get.

    A picture of a table is given that table as `like`, and arranges its piles in the same way.
    """

    def __init__(
        self, variant: Variant, dealt: Position, frame: Frame, like: "Geometry | None" = None
    ) -> None:
        self.frame = frame
        dealt = dealt.with_piles(tuple(map(self._as_drawn, dealt.piles)))
        captions = [(label.pile, label.side) for label in variant.labels(dealt)]
        long_waste, earlier = fans.has_long_waste(variant, frame), like._placed.layout if like else None

        def place(piles: Sequence[Pile]) -> Placed:
            depths = fans.fan_depths(variant, piles, dealt, frame)
            return place_piles(variant, piles, frame, depths, captions, long_waste, earlier)

        choices = [like._placed.piles] if like else layouts_for(variant, frame)
        self._placed: Placed = max(
            map(place, choices), key=lambda each: (each.layout.is_authors, each.card_width)
        )
        self._slots = slots = self._placed.slots
        self.places = {name: slot.box for name, slot in slots.items()}
        self.fans = {name: slot.fan for name, slot in slots.items()}
        # The stock and waste of an upright phone are larger than this.
        sizes = [(int(box.width), int(box.height)) for box in self.places.values()]
        self.card_width, self.card_height = self.card_size = min(sizes, default=(50, 70))
        self.has_large_faces = frame.needs_large_faces(self.card_width)

        self._wastes = {pile.name for pile in variant.piles if fans.is_waste(variant, pile)}
        self._homes = set(dealt.names("foundation")) - self._wastes
        self._ranks = len(variant.rules.ranks)
        self._waste_limit = fans.waste_limit(variant, frame)
        margin = frame.margin
        self._felt = Box(margin, margin, frame.width - 2 * margin, frame.height - 2 * margin)
        obstacles = [
            self.label_box(name, side)
            for name, side in captions
            if name in slots and not self._ends_fan(name, side)
        ]
        self._rooms = fans.fan_rooms(slots, self._felt, obstacles)
        for name, side in captions:
            if name in slots and self._ends_fan(name, side):
                self._rooms[name] = min(self._rooms[name], slots[name].reach)
        self.strip = self._strip()
        self._latest_spots: dict[str, tuple[object, list[Box]]] = {}  # a drag asks for them in every frame

    @property
    def readable_step(self) -> float:
        """How much of a card in a column must show for its rank and suit to be read."""
        return self.card_width * self.strip

    def seat(self, seats: Mapping[str, str]) -> None:
        """Show each of these squared piles at the place of another."""
        self.places |= {name: self._slots[seat].box for name, seat in seats.items()}

    def is_finished(self, name: str, cards: Cards) -> bool:
        """Return whether a squared foundation holds one card of each rank, and so a whole run."""
        is_squared_home = name in self._homes and self.fans.get(name) == "none"
        return is_squared_home and len(cards) == len({card.rank for card in cards}) == self._ranks

    def spots(self, name: str, cards: Cards) -> list[Box]:
        """Return the box of each card of a pile. The cards of a hidden pile shrink to nothing."""
        asked = cards, self.places.get(name)
        if name not in self._latest_spots or self._latest_spots[name][0] != asked:
            self._latest_spots[name] = asked, self._spots(name, self._as_drawn(cards))
        return self._latest_spots[name][1]

    def spread(self, position: Position, name: str, visible: Box) -> list[Box]:
        """Return boxes that show every face-up card of a pile, clear of the columns if there is room."""
        cards, step = self._as_drawn(position[name]), self.readable_step - 1
        if visible.width < self.frame.width:  # the table is zoomed
            return self._spread_over(visible, cards)
        clear = self._clear_of_columns(position)
        if name not in position.names("tableau") and clear.height >= self.card_height:
            spots = self._spread_over(clear, cards)
            if all(not 0 < lower.y - upper.y < step for upper, lower in pairwise(spots)):
                return spots
        return self._spread_over(self._felt, cards)

    def _as_drawn(self, cards: Cards) -> Cards:
        return tuple(card.up for card in cards) if self.frame.sees_through else cards

    def _clear_of_columns(self, position: Position) -> Box:
        """Return the taller of the two bands of felt above and below the tableau's cards."""
        felt, names = self._felt, [name for name in position.names("tableau") if name in self.places]
        taken = Box.around(
            [self.group_box(name, position[name], len(position[name])) for name in names] or [felt]
        )
        top, bottom = taken.y - 2 * self.frame.margin, taken.bottom + 2 * self.frame.margin
        bands = felt._replace(height=top - felt.y), felt._replace(y=bottom, height=felt.bottom - bottom)
        return max(bands, key=lambda band: band.height)

    def _spread_over(self, area: Box, cards: Cards) -> list[Box]:
        width, height = self.card_size
        across = width * 1.08
        down = max(self.readable_step * 1.6, min(FINGER * self.frame.dp, height))
        shown = max(sum(card.face_up for card in cards), 1)
        most_columns = max(int((area.width - width) / across) + 1, 1)
        rows = max(int((area.height - height) / down) + 1, ceil(shown / most_columns), 1)
        columns = ceil(shown / rows)
        rows = ceil(shown / columns)
        down = min(down, max(area.height - height, 0) / max(rows - 1, 1))
        x = area.x + (area.width - width - (columns - 1) * across) / 2
        y = area.y + (area.height - height - (rows - 1) * down) / 2
        numbers = [min(sum(card.face_up for card in cards[:n]), shown - 1) for n in range(len(cards))]
        return [
            Box(round(x + n // rows * across), round(y + n % rows * down), width, height) for n in numbers
        ]

    def group_box(self, name: str, cards: Cards, count: int = 1) -> Box:
        """Return the box around the top `count` cards of a pile, or its empty place."""
        spots = self.spots(name, cards)[-max(count, 1) :]
        if not spots:
            return self.places[name]
        return spots[0] if spots[0] == spots[-1] else Box.around((spots[0], spots[-1]))

    def shown_part(self, name: str, cards: Cards, count: int) -> Box:
        """Return the part of a card that the next one of its fan leaves in sight, or an empty place."""
        spots = self.spots(name, cards) or [self.places[name]]
        card, over = spots[-count], spots[min(1 - count, -1)]
        if count == 1:
            return card
        return (
            card._replace(width=over.x - card.x) if over.x > card.x else card._replace(height=over.y - card.y)
        )

    def drop_box(self, name: str, cards: Cards) -> Box:
        """Return where a card may be let go to land on a pile: for a column, all the way down."""
        place = self.places[name]
        if self.fans[name] == "down":
            return Box(place.x, place.y, place.width, place.height + self._rooms[name])
        return self.group_box(name, cards, len(cards))

    def label_box(self, name: str, side: str) -> Box:
        """Return the room for a pile's caption, beyond its fan if that spreads the same way."""
        x, y, width, height = self.places[name]
        beyond = self._slots[name].reach if self._ends_fan(name, side) else 0
        if side in ("left", "right"):
            return Box(
                x - width * 0.95 - beyond if side == "left" else x + width + beyond, y, width * 0.95, height
            )
        line = min(height, width * ASPECT) * 0.3
        return Box(x, y - line - beyond if side == "above" else y + height + beyond, width, line)

    def card_at(self, position: Position, point: Point) -> tuple[str, int] | None:
        """Return the pile under a point, and how many cards a touch there takes. Near misses count."""
        nearest, found = max(self.card_width * 0.15, 10 * self.frame.dp), None
        for name in reversed(self.places):
            cards = position[name]
            if not cards and name != "stock":
                continue
            for count, spot in enumerate(reversed(self.spots(name, cards) or [self.places[name]]), 1):
                if (distance := spot.distance(point)) < nearest:
                    nearest, found = distance, (name, min(count, len(cards)))
        return found

    def _spots(self, name: str, cards: Cards) -> list[Box]:
        if name not in self.places:
            return [Box(self.frame.width // 2, self.frame.height // 2, 0, 0)] * len(cards)
        (x, y, width, height), fan = self.places[name], self.fans[name]
        if (name == "stock" and fan == "none") or self.is_finished(name, cards):  # a thick pile looks thick
            lift = min(width / (900 if name == "stock" else 200), self.frame.margin / 2 / max(len(cards), 1))
            return [
                Box(x - round(n * lift / 2), y - round(n * lift), width, height) for n in range(len(cards))
            ]
        if fan == "none" or not cards:
            return [self.places[name]] * len(cards)
        offsets = self._offsets(name, cards)
        start = -offsets[-1] if fan in ("up", "left") else 0
        if fan in ("up", "down"):
            return [Box(x, y + round(start + offset), width, height) for offset in offsets]
        return [Box(x + round(start + offset), y, width, height) for offset in offsets]

    def _ends_fan(self, name: str, side: str) -> bool:
        return self.fans[name] == LABEL_SIDES[side]

    def _offsets(self, name: str, cards: Cards) -> list[float]:
        place, room = self.places[name], self._rooms[name]
        # A finger needs more of a covered card than an eye does, but the card must still look covered.
        finger = 0 if self.frame.is_picture else NARROWEST_CARD * self.frame.dp
        if self.fans[name] in ("left", "right"):
            face_up, face_down = place.width * SIDEWAYS_STRIP[self.has_large_faces], place.width * 0.12
            if name not in self._wastes:
                face_up = max(face_up, place.width * 0.38, min(finger, place.width * _MOST_SHOWN))
        else:
            face_up = max(place.height * 0.27, self.readable_step * 1.1)
            if name not in self._wastes:
                face_up = max(face_up, min(finger, place.height * _MOST_SHOWN))
            face_down = place.height * (0.22 if self.frame.is_upright else 0.13)
        if name in self._wastes:
            if self.fans[name] == "up" and not self._waste_limit:  # any longer, and it passes for a column
                room = min(room, place.height * 1.4)
            return fans.waste_offsets(len(cards), room, face_up, self._waste_limit)
        return fans.offsets(cards, room, face_up, face_down)

    def _strip(self) -> float:
        """Return how tall a card's index may be, as a share of its width, for deep columns to be read."""
        if not self.has_large_faces:
            return CLASSIC_STRIP
        steps = [
            self._rooms[name] / depth
            for name, depth in self._placed.depths.items()
            if depth and self.fans.get(name) == "down"
        ]
        pixels = int(min([*steps, self.card_width * THICKEST_STRIP]))
        return max(pixels / self.card_width, THINNEST_STRIP)
