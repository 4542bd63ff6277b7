"""From the core's layout, in card units, to the place of each pile in pixels."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from fortyfold import Pile, Variant
from fortyfold.app import lay_out
from fortyfold_kivy.table.boxes import Box
from fortyfold_kivy.table.frame import Frame

Direction = Literal["none", "down", "right", "up", "left"]

ASPECT = 1.4  # a card's height over its width
SIDEWAYS_STRIP = {False: 0.28, True: 0.56}  # of a card's width, for its index; by whether its face is large
CLASSIC_STRIP, THINNEST_STRIP, THICKEST_STRIP = 0.28, 0.315, 0.476  # likewise of its width, in a column

_USUAL_LARGE_STRIP = 0.42
_TALL_ASPECT = 1.6  # for narrow cards with height to spare, which are easier to touch that way
_UNIT_ACROSS, _UNIT_DOWN = 1.075, 1.08  # a card and its margin, in widths and in heights of a card
_WIDEST_CARD, FINGER, _THUMB_CARD = 170, 56, 66  # dp
NARROWEST_CARD = 44  # dp: under this, a card is too small to play
_CLOSE_ACROSS, _CLOSE_DEPTH = 1.04, 16  # the unit across, and the deepest fan, where cards are that small
LABEL_SIDES: dict[str, Direction] = {"above": "up", "below": "down", "left": "left", "right": "right"}


class Slot(NamedTuple):
    """A pile's place, the way that it fans, and the pixels that are promised to its fan."""

    box: Box
    fan: Direction
    reach: float


def place_piles(
    variant: Variant,
    frame: Frame,
    depths: Mapping[str, float],
    captions: Sequence[tuple[str, str]],
    long_waste: bool,
) -> dict[str, Slot]:
    """Return the slot of every pile that shows, in the order in which they are drawn."""
    piles = [pile for pile in variant.piles if not pile.hidden]
    written = any(placing.at for placing in variant.rules.layout)
    labels = {name: LABEL_SIDES[side] for name, side in captions}
    placer = _Placer(piles, frame, depths, labels, written, long_waste, frame.large_print or frame.is_small)
    slots = placer.place()
    if not placer.has_large_faces and frame.needs_large_faces(_card_width(slots)):
        placer = placer._replace(has_large_faces=True)
        slots = placer.place()
    if _card_width(slots) < NARROWEST_CARD * frame.dp and not frame.is_picture:
        # Where runs move, covered cards must be hit too, and folded columns have no room for that.
        moves_runs = variant.rules.tableau.move != "one"
        depths = {name: min(depth, _CLOSE_DEPTH) for name, depth in depths.items()}
        closer = placer._replace(depths=depths, is_close=True, may_fold=not moves_runs).place()
        slots = max(slots, closer, key=_card_width)
    return {pile.name: slots[pile.name] for pile in piles}


class _Placer(NamedTuple):
    piles: Sequence[Pile]
    frame: Frame
    depths: Mapping[str, float]
    labels: Mapping[str, Direction]
    written: bool  # the rule file places piles
    long_waste: bool
    has_large_faces: bool  # as far as is known: it decides how much of a covered card must show
    is_close: bool = False  # the cards would be too small, so they get the room of the gaps and of long fans
    may_fold: bool = False

    def place(self) -> dict[str, Slot]:
        slots, is_authors = self._laid_out(ASPECT)
        is_kept = is_authors and _card_width(slots) >= FINGER * self.frame.dp
        return self._upright() if self.frame.is_upright and not is_kept else slots

    def _upright(self) -> dict[str, Slot]:
        """Place the stock and waste at the bottom, under the thumb, and the rest above them."""
        dp, has_stock = self.frame.dp, any(pile.kind == "stock" for pile in self.piles)
        thumb_width = round(_THUMB_CARD * dp) if has_stock else 0
        slots = self._table(ASPECT, thumb_width)
        if _card_width(slots) >= FINGER * dp:  # large enough for one size to serve for all
            if has_stock:
                slots = self._table(ASPECT, _card_width(slots))
                thumb_width = _card_width(slots)
        elif _card_width(taller := self._table(_TALL_ASPECT, thumb_width)) == _card_width(slots):
            slots = taller
        slots = self._lowered(slots, thumb_width)
        return slots | self._under_thumb(
            [pile.name for pile in self.piles if pile.name not in slots], thumb_width
        )

    def _table(self, aspect: float, thumb_width: int = 0) -> dict[str, Slot]:
        """Place the piles, leaving out a stock of `thumb_width` and the room for it."""
        return self._laid_out(aspect, thumb_width)[0]

    def _laid_out(self, aspect: float, thumb_width: int = 0) -> tuple[dict[str, Slot], bool]:
        """Return the slots, and whether they lie as the game's author laid them out."""
        frame, margin = self.frame, self.frame.margin
        widest = min(_WIDEST_CARD * frame.dp, frame.width / 3.5)
        height = frame.height - 2 * margin - _thumb_room(thumb_width)
        strip = THINNEST_STRIP if self.has_large_faces else CLASSIC_STRIP
        if not (frame.is_low or self.is_close) and (frame.large_print or frame.is_small):
            strip = _USUAL_LARGE_STRIP
        unit_across = _CLOSE_ACROSS if self.is_close else _UNIT_ACROSS
        # The last card of a row or a column needs no margin of its own.
        slack = min(widest, frame.width / 10, frame.height / 8) * (unit_across - 1) * 0.5
        # A layout that was drawn for a wide table can leave most of an upright tablet empty.
        is_squeezed = self.written and frame.is_upright and not frame.is_small
        narrowest = FINGER if is_squeezed else NARROWEST_CARD
        layout = lay_out(
            self.piles,
            (
                (frame.width - 2 * margin + slack) / widest / unit_across,
                max(height, 1) / (widest * aspect) / _UNIT_DOWN,
            ),
            self.depths,
            steps=(SIDEWAYS_STRIP[self.has_large_faces] / unit_across, strip / aspect / _UNIT_DOWN),
            labels=self.labels,
            left_handed=frame.left_handed,
            without_stock=bool(thumb_width),
            long_waste=self.long_waste,
            smallest=0 if frame.is_picture else narrowest * frame.dp / widest,
            written=self.written,
            fold=self.may_fold,
        )
        exact = widest * layout.scale
        across, down = exact * unit_across, exact * aspect * _UNIT_DOWN
        width = max(int(exact), 8)
        left = margin + (across - width - slack) / 2
        slots = {
            name: Slot(
                Box(
                    round(left + place.x * across),
                    round(margin + place.y * down),
                    width,
                    round(width * aspect),
                ),
                place.fan,
                place.reach * (down if place.fan in ("up", "down") else across),
            )
            for name, place in layout.places.items()
        }
        return slots, layout.is_authors

    def _lowered(self, slots: dict[str, Slot], thumb_width: int) -> dict[str, Slot]:
        """Bring the table towards the middle, and the hand, if its columns have more room than they need."""
        ends = [
            box.bottom + (self.depths[name] * box.height * 0.4 if fan == "down" else 0)
            for name, (box, fan, _reach) in slots.items()
        ]
        spare = self.frame.height - self.frame.margin - _thumb_room(thumb_width) - max(ends, default=0)
        if spare <= 0 or not any(slot.fan == "down" and slot.reach for slot in slots.values()):
            return slots
        drop = round(spare * 0.6)
        return {
            name: Slot(box._replace(y=box.y + drop), fan, max(reach - drop, 0) if fan == "down" else reach)
            for name, (box, fan, reach) in slots.items()
        }

    def _under_thumb(self, names: list[str], width: int) -> dict[str, Slot]:
        frame, height = self.frame, round(width * ASPECT)
        edge = frame.margin + round(8 * frame.dp)
        slots = {}
        for name in names:
            from_edge = edge if name == "stock" else edge + round(width * 1.2)
            x = from_edge if frame.left_handed else frame.width - from_edge - width
            fan: Direction = "none" if name not in self.depths else "right" if frame.left_handed else "left"
            reach = self.depths.get(name, 0) * width * SIDEWAYS_STRIP[self.has_large_faces]
            if self.long_waste and name == "waste":
                reach = frame.width - from_edge - width - edge
            slots[name] = Slot(Box(x, frame.height - edge - height, width, height), fan, reach)
        return slots


def _thumb_room(card_width: int) -> float:
    return card_width * ASPECT * 1.2


def _card_width(slots: dict[str, Slot]) -> int:
    return min((int(slot.box.width) for slot in slots.values()), default=_WIDEST_CARD)
