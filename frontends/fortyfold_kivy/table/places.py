"""From the core's layout, in card units, to the place of each pile in pixels."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from fortyfold import Pile, Variant
from fortyfold.app import Layout, lay_out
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


class Placed(NamedTuple):
    """The slot of every pile that shows, and what they were worked out from."""

    slots: dict[str, Slot]
    layout: Layout
    piles: Sequence[Pile] = ()
    depths: Mapping[str, float] = {}

    @property
    def card_width(self) -> int:
        return min((int(slot.box.width) for slot in self.slots.values()), default=_WIDEST_CARD)


def layouts_for(variant: Variant, frame: Frame) -> list[Sequence[Pile]]:
    """Return the ways in which the game's author has laid the piles out, as far as they may suit a frame."""
    if frame.screen is None or frame.screen not in variant.screens:
        return [variant.piles]
    own = variant.screens[frame.screen]
    return [own] if frame.is_small else [variant.piles, own]  # a tablet may have room for the usual one


def place_piles(
    variant: Variant,
    piles: Sequence[Pile],
    frame: Frame,
    depths: Mapping[str, float],
    captions: Sequence[tuple[str, str]],
    long_waste: bool,
    like: Layout | None,
) -> Placed:
    """Place the piles, in the order in which they are drawn. A picture arranges them `like` its table."""
    shown = [pile for pile in piles if not pile.hidden]
    placer = _Placer(
        shown,
        frame,
        depths,
        labels={name: LABEL_SIDES[side] for name, side in captions},
        written=any(placing.at for placing in variant.rules.layout),
        is_fixed=piles is not variant.piles,
        like=like,
        long_waste=long_waste,
        has_large_faces=frame.large_print or frame.is_small,
    )
    placed = placer.place()
    if not placer.has_large_faces and frame.needs_large_faces(placed.card_width):
        placer = placer._replace(has_large_faces=True)
        placed = placer.place()
    if placed.card_width < NARROWEST_CARD * frame.dp and not frame.is_picture:
        # Where runs move, covered cards must be hit too, and folded columns have no room for that.
        moves_runs = variant.rules.tableau.move != "one"
        # The few columns that are dealt deeper still must keep their cards readable.
        shallow = {name: max(min(depth, _CLOSE_DEPTH), depth - 2) for name, depth in depths.items()}
        closer = placer._replace(depths=shallow, is_close=True, may_fold=not moves_runs).place()
        placed = max(placed, closer, key=lambda each: each.card_width)
    return Placed({pile.name: placed.slots[pile.name] for pile in shown}, placed.layout, piles, depths)


class _Placer(NamedTuple):
    piles: Sequence[Pile]
    frame: Frame
    depths: Mapping[str, float]
    labels: Mapping[str, Direction]
    written: bool  # the rule file places piles
    is_fixed: bool  # it does so for just this shape of screen, so they stay there however small the cards are
    like: Layout | None
    long_waste: bool
    has_large_faces: bool  # as far as is known: it decides how much of a covered card must show
    is_close: bool = False  # the cards would be too small, so they get the room of the gaps and of long fans
    may_fold: bool = False

    def place(self) -> Placed:
        placed = self._laid_out(ASPECT)
        is_kept = placed.layout.is_authors and placed.card_width >= FINGER * self.frame.dp
        return self._upright() if self.frame.is_upright and not is_kept else placed

    def _upright(self) -> Placed:
        """Place the stock and waste at the bottom, under the thumb, and the rest above them."""
        dp, has_stock = self.frame.dp, any(pile.kind == "stock" for pile in self.piles)
        thumb_width = round(_THUMB_CARD * dp) if has_stock else 0
        placed = self._laid_out(ASPECT, thumb_width)
        if placed.card_width >= FINGER * dp:  # large enough for one size to serve for all
            if has_stock:
                placed = self._laid_out(ASPECT, placed.card_width)
                thumb_width = placed.card_width
        elif (taller := self._laid_out(_TALL_ASPECT, thumb_width)).card_width == placed.card_width:
            placed = taller
        slots = self._lowered(placed.slots, thumb_width)
        left_out = [pile.name for pile in self.piles if pile.name not in slots]
        return placed._replace(slots=slots | self._under_thumb(left_out, thumb_width))

    def _laid_out(self, aspect: float, thumb_width: int = 0) -> Placed:
        """Place the piles, leaving out a stock of `thumb_width` and the room for it."""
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
            smallest=0 if self.is_fixed or frame.is_picture else narrowest * frame.dp / widest,
            written=self.written,
            fold=self.may_fold,
            like=self.like,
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
        return Placed(slots, layout)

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
