"""Touches on the table: tap, drag and long press."""

from itertools import pairwise
from math import dist

from attrs import define

from fortyfold import DRAW
from fortyfold.app import MoveTargets
from fortyfold.i18n import _
from fortyfold_kivy.play.notices import Notice
from fortyfold_kivy.play.presenter import Presenter
from fortyfold_kivy.table.boxes import Box, Point
from fortyfold_kivy.table.drops import DropZones
from fortyfold_kivy.table.geometry import Geometry
from fortyfold_kivy.table.taps import choice_matters, only_move_to, tapped_count

LONG_PRESS = 0.5  # seconds
DOUBLE_CLICK = 0.5  # seconds: the slowest that desktops count as one by default
_WOBBLE, _SAME_PLACE = 8, 24  # dp


@define
class _Press:
    pile: str | None  # None on bare felt or an empty place
    count: int
    start: Point
    grip: Point  # from the card's corner to the finger
    is_repeat: bool  # the second half of a double-click
    point: Point
    was_long: bool = False


class PointerController:
    """Turns the touches of one finger or mouse button into moves. `MoveTargets` knows the rules."""

    def __init__(self, presenter: Presenter, geometry: Geometry) -> None:
        self.presenter = presenter
        self.geometry = geometry
        self.held: MoveTargets | None = None  # the cards being dragged
        self.chosen: MoveTargets | None = None  # tapped cards that wait for a tap on their target
        self.spread: str | None = None  # the pile that a long press has opened
        self._press: _Press | None = None
        self._zones: DropZones | None = None
        self._last_tap: tuple[float, Point] = (-DOUBLE_CLICK, (0, 0))

    @property
    def dragged_box(self) -> Box:
        """Where the lowest dragged card is."""
        (x, y), (grip_x, grip_y) = (self._press.point, self._press.grip) if self._press else ((0, 0), (0, 0))
        return Box(round(x - grip_x), round(y - grip_y), *self.geometry.card_size)

    def aim(self) -> str | None:
        """Return the pile that the dragged cards would be dropped on now."""
        if not (held := self.held):
            return None
        zones = self._zones
        if not zones or zones.targets is not held or zones.geometry is not self.geometry:
            zones = self._zones = DropZones(self.geometry, held)
        return zones.aimed_at(self.dragged_box)

    def spots(self, name: str) -> list[Box]:
        """Return where a pile's cards lie now, spread out or not."""
        position, geometry = self.presenter.game.position, self.geometry
        return (
            geometry.spread(position, name) if name == self.spread else geometry.spots(name, position[name])
        )

    def can_spread(self, name: str) -> bool:
        """Return whether a pile has covered faces that the player may look at."""
        if name == "waste" and not self.geometry.frame.fan_waste:
            return False
        return sum(card.face_up for card in self.presenter.game.position[name]) > 1

    def press(self, point: Point) -> None:
        """Note where a finger has come down, and on which card."""
        pile, count = self._card_at(point) or (None, 0)
        grip: Point = (0, 0)
        if pile and count:  # a large card from under the thumb shrinks around the finger
            spot, (width, height) = self.spots(pile)[-count], self.geometry.card_size
            grip = (point[0] - spot.x) * width / spot.width, (point[1] - spot.y) * height / spot.height
        when, where = self._last_tap
        is_repeat = self.presenter.now() - when < DOUBLE_CLICK and dist(where, point) < _SAME_PLACE * self._dp
        self._press = _Press(pile, count, point, grip, is_repeat, point)

    def move(self, point: Point) -> None:
        """Follow the finger, and pick up the pressed cards once it has moved far enough."""
        if not (press := self._press):
            return
        press.point = point
        if self.held or not press.pile or dist(point, press.start) <= _WOBBLE * self._dp:
            return
        if not self.presenter.is_drawn_from(press.pile):
            self.held, self.spread = self.presenter.pick_up(press.pile, press.count), None
            if not self.held:
                self._press = None

    def long_press(self) -> None:
        """Spread out the pressed pile if it is too tight to read. If the finger then moves, it drags."""
        press = self._press
        if press and press.pile and not self.held and not self.spread and self._is_tight(press.pile):
            self.spread, self.chosen, press.was_long = press.pile, None, True

    def right_click(self, point: Point) -> None:
        """Spread out the pile under the mouse, tight or not, or close the one that is spread."""
        found = None if self.spread else self._card_at(point)
        self.spread, self.chosen = found[0] if found and self.can_spread(found[0]) else None, None

    def release(self, point: Point) -> None:
        """Drop the dragged cards, or take the touch as a tap."""
        self.move(point)
        if not (press := self._press):
            return
        if press.was_long and not self.held:
            self._press = None  # the pile stays spread
            return
        held, chosen, target = self.held, self.chosen, self.aim()
        self.cancel()
        if held and target and target != held.source:
            self.presenter.put_down(held, target)
        elif held and not target:
            advice = _("Drop {card} on a lit pile.").format(card=held.cards[0].label)
            self.presenter.notices.refuse(advice if held.plans else held.refusal())
        elif dist(point, press.start) < (2 * _WOBBLE if held else _SAME_PLACE) * self._dp:
            with self.presenter.notices.guard():
                self._tap(press, chosen)  # even if the finger slipped a little

    def cancel(self) -> None:
        """Let go of everything, without a move."""
        self._press = self.held = self.chosen = self.spread = None

    @property
    def _dp(self) -> float:
        return self.geometry.frame.dp

    def _is_tight(self, name: str) -> bool:
        cards, step = self.presenter.game.position[name], self.geometry.readable_step - 1
        pairs = zip(cards, pairwise(self.geometry.spots(name, cards)), strict=False)
        is_tight = any(card.face_up and dist(under[:2], over[:2]) < step for card, (under, over) in pairs)
        return is_tight and self.can_spread(name)

    def _card_at(self, point: Point) -> tuple[str, int] | None:
        if not self.spread:
            return self.geometry.card_at(self.presenter.game.position, point)
        spots = enumerate(reversed(self.spots(self.spread)), 1)
        return next(((self.spread, count) for count, spot in spots if not spot.distance(point)), None)

    def _tap(self, press: _Press, chosen: MoveTargets | None) -> None:
        if chosen and (target := self._tapped_target(press, chosen)):
            self.presenter.put_down(chosen, target)
        elif chosen and press.pile == chosen.source and self._count(press) == chosen.count:
            if not choice_matters(chosen):  # a second tap takes the obvious place
                self.presenter.put_down(chosen, chosen.best())
            elif press.is_repeat:
                self.chosen = chosen
        elif press.is_repeat:
            return
        elif not self._takes_action(press):
            self._move_tapped(press, wants_to_choose=bool(chosen))
            return
        self._last_tap = self.presenter.now(), press.start

    def _takes_action(self, press: _Press) -> bool:
        """Take the action of a tapped top card or empty place, and return whether there was one."""
        places = (name for name, place in self.geometry.places.items() if not place.distance(press.start))
        pile = press.pile or next(places, None)
        return (
            pile is not None
            and press.count <= 1
            and self.presenter.actions.tap(pile, lambda: self._move_tapped(press, wants_to_choose=False))
        )

    def _move_tapped(self, press: _Press, wants_to_choose: bool) -> None:
        before = self.presenter.game.position
        if gap := self._gap_at(press.start):
            game = self.presenter.game
            if move := only_move_to(game.variant, game.position, gap):
                self.presenter.play(move)
        elif not press.pile:
            return
        elif self.presenter.is_drawn_from(press.pile):
            self.presenter.play(DRAW)
            after = self.presenter.game.position
            # Tapping quickly through the stock is meant. Dealing two rows with one double-click is not.
            if all(before[name] == after[name] for name in after.names("tableau")):
                return
        elif targets := self.presenter.pick_up(press.pile, self._count(press)):
            self._take(targets, wants_to_choose or self.presenter.settings.tap == "choose")
        self._last_tap = self.presenter.now(), press.start

    def _take(self, targets: MoveTargets, wants_to_choose: bool) -> None:
        """Move tapped cards to their best place, or keep them for a second tap."""
        if targets.plans and wants_to_choose:
            self.chosen = targets
        elif choice_matters(targets):
            self.chosen = targets
            self.presenter.notices.say(Notice(_("Tap one of the lit piles.")))
        else:
            self.presenter.put_down(targets, targets.best())

    def _gap_at(self, point: Point) -> str | None:
        """Return the empty place of a grid that a point is in, unless a card covers it there."""
        position, geometry = self.presenter.game.position, self.geometry
        under = [name for name, place in geometry.places.items() if not place.distance(point)]
        is_gap = len(under) == 1 and under[0] in position.names("tableau") and not position[under[0]]
        return under[0] if is_gap and geometry.fans[under[0]] == "none" else None

    def _count(self, press: _Press) -> int:
        game = self.presenter.game
        return tapped_count(game.variant, game.position, press.pile or "", press.count)

    def _tapped_target(self, press: _Press, chosen: MoveTargets) -> str | None:
        """Return the pile that a tap names for the chosen cards: a legal one, or one to be refused."""
        if press.pile and press.pile not in chosen.position.names("foundation"):
            return press.pile if press.pile in chosen.plans else None
        finger = Box(press.start[0] - 1, press.start[1] - 1, 2, 2)
        target = DropZones(self.geometry, chosen).aimed_at(finger, reach=0.2)
        is_meant = target in chosen.plans or (
            target and not self.geometry.places[target].distance(press.start)
        )
        return target if is_meant and target != chosen.source else None
