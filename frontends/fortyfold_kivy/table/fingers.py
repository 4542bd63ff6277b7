"""The fingers on the table: which of them taps, drags, swipes, flicks, pinches or merely rests.

A mouse button counts as one more finger, which cannot pinch.
"""

from math import dist
from typing import NamedTuple

from fortyfold_kivy.table.boxes import Point
from fortyfold_kivy.table.pointer import DOUBLE_CLICK, SAME_PLACE, WOBBLE, PointerController, Press

LONG_PRESS = 0.5  # seconds
_PINCH = 12  # dp that a finger must move to take part in a pinch
_UNEVEN_PINCH = 3  # one finger of a pinch may move so many times as far as the other
_FLICK = 80  # dp that a finger must travel up the felt, to send cards home
_SAME_FELT = 48  # dp between the two halves of a double tap
_EDGE, _EDGE_SPEED = 36, 500  # dp, and dp a second: cards that are held near an edge pan a zoomed table


class _Pinch(NamedTuple):
    presses: tuple[Press, Press]
    anchor: Point  # the point of the table that stays between the two fingers
    zoom: float  # as it was before


class Fingers:
    """Follows each finger, named by a number, in pixels of the screen. The pointer makes the moves.

    Fingers do not hinder one another, except that no other counts while one has cards in hand.
    """

    def __init__(self, pointer: PointerController) -> None:
        self.presses: dict[int, Press] = {}
        self._pointer = pointer
        self._pinch: _Pinch | None = None
        self._last_felt_tap: tuple[float, Point] = (-DOUBLE_CLICK, (0, 0))

    @property
    def are_on_cards(self) -> bool:
        """Whether a finger is about to tap or drag cards."""
        return any(press.pile and not press.is_long for press in self.presses.values())

    @property
    def is_pinching(self) -> bool:
        return self._pinch is not None

    def down(self, finger: int, point: Point, is_mouse: bool) -> None:
        """Note where a finger has landed. The first finger on a card owns it."""
        if self._pointer.held or self._pinch:
            return
        press, others = self._pointer.press_at(point, is_mouse), list(self.presses.values())
        if press.pile and any(each.card == press.card for each in others):
            return
        fresh = [each for each in others if not (each.is_long or each.is_mouse or is_mouse)]
        if fresh:
            press.partner, fresh[-1].partner = fresh[-1], press
        self.presses[finger] = press

    def move(self, finger: int, point: Point) -> None:
        """Follow a finger. Once it has moved far enough, it pinches, swipes or picks up its cards."""
        if not (press := self.presses.get(finger)):
            return
        press.point, press.travel = point, max(press.travel, dist(point, press.start) / self._dp)
        if not self._pinch and (other := self._pinches_with(press)):
            self._begin_pinch(press, other)
        if self._pinch:
            self._follow_pinch(self._pinch)
        elif press.pile and press.travel > WOBBLE and not self._pointer.held:
            self._take_cards(finger, press, press.pile)

    def hold(self, finger: int) -> None:
        """Note that a finger has been down for LONG_PRESS. From now on its release is no tap."""
        if press := self.presses.get(finger):
            press.is_long = True
            if press.travel <= WOBBLE and not (self._pinch or self.are_on_cards):
                self._pointer.spread_if_tight(press)

    def up(self, finger: int, point: Point) -> None:
        """End a finger's gesture."""
        self.move(finger, point)
        if not (press := self.presses.pop(finger, None)):
            return
        pointer = self._pointer
        if self._pinch:
            self._end_pinch(self._pinch, press)
        elif press is pointer.holder:
            pointer.drop(press)
        elif pointer.held:
            return
        elif press.is_swipe or (press.travel < SAME_PLACE and not press.is_long):
            if not press.pile:
                self._tap_felt(press)
            pointer.tap(press)
        elif press.is_long and press.travel <= WOBBLE and not press.partner:
            pointer.explain(press)  # only now, since a finger may also pause before it drags
        elif self._is_flick_up(press):
            pointer.flick_up(press)

    def pan_at_edge(self, seconds: float) -> None:
        """Move a zoomed table on, for so long, beneath cards that are held near an edge."""
        if holder := self._pointer.holder:
            view, edge, step = self._pointer.view, _EDGE * self._dp, _EDGE_SPEED * self._dp * seconds
            (x, y), frame = holder.point, view.geometry.frame
            view.pan(
                step * ((x > frame.width - edge) - (x < edge)),
                step * ((y > frame.height - edge) - (y < edge)),
            )

    def follow(self) -> None:
        """Take up a new position. A finger keeps its card only if that pile has not changed."""
        position, holder = self._pointer.presenter.game.position, self._pointer.holder
        self.presses = {
            finger: press
            for finger, press in self.presses.items()
            if press is not holder and (not press.pile or position[press.pile] == press.cards)
        }
        self._pointer.cancel()

    def cancel(self) -> None:
        """Let go of everything, without a move. The fingers that are down count no more."""
        self.presses, self._pinch = {}, None
        self._pointer.cancel()

    @property
    def _dp(self) -> float:
        return self._pointer.view.geometry.frame.dp

    def _take_cards(self, finger: int, press: Press, pile: str) -> None:
        pointer = self._pointer
        if pointer.presenter.is_drawn_from(pile):
            press.is_swipe |= press.travel >= SAME_PLACE and not press.is_long
        elif self._partner_of(press) and not pointer.can_lift(pile, press.count):
            return  # this may be the start of a pinch, so it is not refused
        elif not pointer.pick_up(press, pile):
            del self.presses[finger]

    def _is_flick_up(self, press: Press) -> bool:
        across, up = abs(press.point[0] - press.start[0]), press.start[1] - press.point[1]
        return not (press.pile or press.is_long or press.partner) and up > max(2 * across, _FLICK * self._dp)

    def _tap_felt(self, press: Press) -> None:
        now, (when, where) = self._pointer.presenter.now(), self._last_felt_tap
        if now - when < DOUBLE_CLICK and dist(where, press.start) < _SAME_FELT * self._dp:
            self._pointer.view.fit()
        self._last_felt_tap = now, press.start

    # Pinching

    def _partner_of(self, press: Press) -> Press | None:
        return press.partner if press.partner in self.presses.values() else None

    def _pinches_with(self, press: Press) -> Press | None:
        """Return the other finger, if this one's motion makes a pinch rather than a drag beside a thumb."""
        if press.travel < _PINCH or press.is_mouse:
            return None
        if partner := self._partner_of(press):
            least, most = sorted((press.travel, partner.travel))
            both_move = least >= max(_PINCH, most / _UNEVEN_PINCH)
            are_on_felt = not (press.pile or partner.pile)
            if (both_move or are_on_felt) and self._pointer.holder in (None, press, partner):
                return partner
        if press.pile or self._pointer.held:
            return None
        others = (each for each in self.presses.values() if each is not press and not each.is_mouse)
        return next((each for each in others if not each.pile and each.travel >= _PINCH), None)

    def _begin_pinch(self, one: Press, other: Press) -> None:
        view = self._pointer.view
        self._pointer.cancel()
        self._pinch = _Pinch((one, other), view.on_table(_middle(one.start, other.start)), view.zoom)
        self.presses = {finger: press for finger, press in self.presses.items() if press in (one, other)}
        one.pile = other.pile = None

    def _follow_pinch(self, pinch: _Pinch) -> None:
        one, other = pinch.presses
        growth = dist(one.point, other.point) / max(dist(one.start, other.start), 1)
        self._pointer.view.pin(pinch.anchor, _middle(one.point, other.point), pinch.zoom * growth)

    def _end_pinch(self, pinch: _Pinch, lifted: Press) -> None:
        """The finger that stays merely rests, until it pinches again."""
        (resting,) = (press for press in pinch.presses if press is not lifted)
        resting.start, resting.travel, resting.is_long, resting.is_swipe = resting.point, 0, True, False
        self._pinch = None
        self._pointer.view.fit_if_nearly()


def _middle(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
