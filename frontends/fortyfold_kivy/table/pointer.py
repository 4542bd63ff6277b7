"""What a tap or a drag does with the cards."""

from contextlib import suppress
from itertools import pairwise
from math import dist

from attrs import define

from fortyfold import DRAW, Cards, FortyfoldError
from fortyfold.app import MoveTargets
from fortyfold.i18n import _
from fortyfold_kivy.play.notices import Notice
from fortyfold_kivy.play.presenter import Presenter
from fortyfold_kivy.table.boxes import Box, Point
from fortyfold_kivy.table.drops import DropZones
from fortyfold_kivy.table.geometry import Geometry
from fortyfold_kivy.table.places import FINGER, NARROWEST_CARD
from fortyfold_kivy.table.taps import choice_matters, is_let_go, only_move_to, tapped_count
from fortyfold_kivy.table.view import View

DOUBLE_CLICK = 0.5  # seconds: the slowest that desktops count as one by default
_ONE_MOVE = 0.23  # seconds from a release to the next press: two such clicks on a card are meant as one
WOBBLE, SAME_PLACE = 8, 24  # dp
_NEAR_MISS = 16  # dp
_ABOVE_FINGER = 14  # dp between a finger and the small card that it drags


@define(eq=False)
class Press:
    """One finger or mouse button on the table. Its points are on the screen, which may be zoomed."""

    start: Point
    point: Point
    is_mouse: bool
    is_repeat: bool  # the second half of a double-click
    pile: str | None = None  # None on bare felt or an empty place
    count: int = 0
    cards: Cards = ()  # the whole pile, as it was
    grip: Point = (0, 0)  # from the card's corner to the finger
    travel: float = 0  # the furthest that it has been from its start, in dp
    is_long: bool = False
    is_swipe: bool = False  # on the stock
    partner: "Press | None" = None  # a finger that landed at about the same time

    @property
    def card(self) -> tuple[str | None, int]:
        return self.pile, self.count


class PointerController:
    """Turns the gestures that `Fingers` finds into moves. `MoveTargets` knows the rules."""

    def __init__(self, presenter: Presenter, view: View) -> None:
        self.presenter = presenter
        self.view = view
        self.held: MoveTargets | None = None  # the cards being dragged
        self.holder: Press | None = None  # the finger that drags them
        self.chosen: MoveTargets | None = None  # tapped cards that wait for a tap on their target
        self.spread: str | None = None  # the pile that a long press has opened
        self.lateness = 0.0  # of the press or release at hand: a slow frame must not split a double-click
        self._zones: DropZones | None = None
        self._released_at = 0.0
        self._last_tap: tuple[float, Point] = (-_ONE_MOVE, (0, 0))

    @property
    def geometry(self) -> Geometry:
        return self.view.geometry

    def dragged_box(self, press: Press) -> Box:
        """Return where the lowest dragged card shows. One that a finger would hide rises above it."""
        box = self._under(press)
        if press.is_mouse or box.width >= FINGER * self._dp:
            return box
        clear = box.height - press.grip[1] + _ABOVE_FINGER * self._dp
        rise = min(clear, 3 * (press.travel - WOBBLE) * self._dp, max(box.y - self.view.visible.y, 0))
        return box._replace(y=round(box.y - rise))

    def aim(self) -> str | None:
        """Return the pile that the dragged cards would be dropped on now."""
        if not ((held := self.held) and (press := self.holder)):
            return None
        zones = self._zones
        if not zones or zones.targets is not held:
            zones = self._zones = DropZones(self.geometry, held)
        under, shown = self._under(press), self.dragged_box(press)
        aim = zones.aimed_at(under)
        if (
            aim in held.plans
            or shown == under
            or dist(press.point, press.start) < SAME_PLACE * self._screen_dp
        ):
            return aim
        # Some players aim with the finger, and others with the card that has risen above it.
        seen = zones.aimed_at(_dot(shown.center), reach=0)
        if seen not in held.plans or (aim and zones.is_below_column(seen, shown.center)):
            return aim
        return seen

    def spots(self, name: str) -> list[Box]:
        """Return where a pile's cards lie now, spread out or not."""
        position, geometry = self.presenter.game.position, self.geometry
        return (
            geometry.spread(position, name, self.view.visible)
            if name == self.spread
            else geometry.spots(name, position[name])
        )

    def can_spread(self, name: str) -> bool:
        """Return whether a pile has covered faces that the player may look at."""
        if name == "waste" and not self.geometry.frame.fan_waste:
            return False
        return sum(card.face_up for card in self.presenter.shown_position[name]) > 1

    def can_lift(self, pile: str, count: int) -> bool:
        """Return whether some cards can be picked up, without telling the player anything."""
        game, targets = self.presenter.game, self._targets(pile, count)
        if not targets or targets.lift_refusal:
            return False
        return bool(targets.plans) or is_let_go(game.variant, game.position, pile, targets.count)

    def press_at(self, point: Point, is_mouse: bool) -> Press:
        """Return a new press at a point of the screen, with the card that it is on."""
        when, where = self._last_tap
        is_near = dist(where, point) < SAME_PLACE * self._screen_dp
        press = Press(point, point, is_mouse, is_near and self._now() - when < _ONE_MOVE)
        x, y = self.view.on_table(point)
        found = self._card_at((x, y))
        if not (is_mouse or self.spread or self.chosen):
            found = self._near_miss((x, y), found) or found
        if found:
            press.pile, press.count = found
            press.cards = self.presenter.game.position[found[0]]
        if press.pile and press.count:  # a large card from under the thumb shrinks around the finger
            spot, (width, height) = self.spots(press.pile)[-press.count], self.geometry.card_size
            press.grip = (x - spot.x) * width / spot.width, (y - spot.y) * height / spot.height
        return press

    def pick_up(self, press: Press, pile: str) -> bool:
        """Take the pressed cards in hand, or tell the player why not. Return whether they were taken."""
        self.held, self.spread = self.presenter.pick_up(pile, press.count), None
        self.holder = press if self.held else None
        return self.held is not None

    def drop(self, press: Press) -> None:
        """Put the dragged cards down. A finger that has only slipped a little has tapped them."""
        held, target, has_slipped = self.held, self.aim(), press.travel < 2 * WOBBLE
        if has_slipped and not press.is_long:
            self.tap(press)
            return
        self.cancel()
        if not held or has_slipped or target == held.source:
            return
        if target:
            self.presenter.put_down(held, target)
        else:
            advice = _("Drop {card} on a lit pile.").format(card=held.cards[0].label)
            self.presenter.notices.refuse(advice if held.plans else held.refusal())
        if self.presenter.game.position is not held.position:
            self.presenter.notices.announce("drop")

    def tap(self, press: Press) -> None:
        """Do what a tap means, or a swipe on the stock."""
        chosen, self._released_at = self.chosen, self._now()
        self.cancel()
        with self.presenter.notices.guard():
            if press.is_swipe:
                self.presenter.play(DRAW)
            else:
                self._tap(press, chosen)

    def spread_if_tight(self, press: Press) -> None:
        """Spread out the pressed pile if it is too tight to read. If the finger then moves, it drags."""
        if press.pile and not self.held and not self.spread and self._is_tight(press.pile):
            self.spread, self.chosen = press.pile, None

    def right_click(self, point: Point) -> None:
        """Spread out the pile under the mouse and give its rule. On bare felt, send home all that can go."""
        was_busy, pile = self.spread or self.chosen, self._pile_at(point)
        self.spread = self.chosen = None
        if was_busy:
            return
        if pile:
            self.spread = pile if self.can_spread(pile) else None
            self.presenter.explain(pile)
        else:
            self.presenter.send_home()

    def explain(self, press: Press) -> None:
        """Give the rule of the pile that a press was on, if it was on one."""
        if pile := press.pile or self._pile_at(press.start):
            self.presenter.explain(pile)

    def flick_up(self, press: Press) -> None:
        """Send home all that can go, unless the finger landed so near a card that it may have meant that."""
        position, start = self.presenter.game.position, self.view.on_table(press.start)
        piles = (
            self.geometry.group_box(name, position[name], len(position[name]))
            for name in self.geometry.places
        )
        if not (self.spread or self.chosen) and all(
            box.distance(start) > SAME_PLACE * self._dp for box in piles
        ):
            self.presenter.send_home()

    def cancel(self) -> None:
        """Put back all cards, without a move."""
        self.held = self.holder = self.chosen = self.spread = None

    @property
    def _screen_dp(self) -> float:
        return self.geometry.frame.dp

    @property
    def _dp(self) -> float:
        """How much of the table lies under one dp of the screen."""
        return self._screen_dp / self.view.zoom

    def _now(self) -> float:
        return self.presenter.now() - self.lateness

    def _under(self, press: Press) -> Box:
        x, y = self.view.on_table(press.point)
        return Box(round(x - press.grip[0]), round(y - press.grip[1]), *self.geometry.card_size)

    def _targets(self, pile: str, count: int) -> MoveTargets | None:
        with suppress(FortyfoldError):  # a failing plugin is reported when the player tries the move
            return self.presenter.targets(pile, count)
        return None

    def _near_miss(self, point: Point, found: tuple[str, int] | None) -> tuple[str, int] | None:
        """Return the nearest card that can move, if a finger has just missed it on a small table."""
        geometry, position = self.geometry, self.presenter.game.position
        if found:
            pile, count = found
            if pile == "stock" or self.presenter.actions.on_pile(pile) or self.can_lift(pile, count):
                return None
            touched = geometry.shown_part(pile, position[pile], count)
            side = min(touched.width, touched.height)
        elif any(not place.distance(point) for place in geometry.places.values()):
            return None
        else:
            side = geometry.card_width
        if side >= NARROWEST_CARD * self._dp:
            return None
        reach = min(_NEAR_MISS * self._dp, 0.4 * side)  # so the middle of any card is that card
        near = sorted(
            (distance, pile, count)
            for pile in geometry.places
            for count in range(1, len(position[pile]) + 1)
            if (distance := geometry.shown_part(pile, position[pile], count).distance(point)) < reach
            and position[pile][-count].face_up
        )
        cards = ((pile, count) for _distance, pile, count in near)
        return next((card for card in cards if (targets := self._targets(*card)) and targets.plans), None)

    def _is_tight(self, name: str) -> bool:
        cards, step = self.presenter.shown_position[name], self.geometry.readable_step - 1
        pairs = zip(cards, pairwise(self.geometry.spots(name, cards)), strict=False)
        is_tight = any(card.face_up and dist(under[:2], over[:2]) < step for card, (under, over) in pairs)
        return is_tight and self.can_spread(name)

    def _pile_at(self, point: Point) -> str | None:
        """Return the pile whose cards, or whose empty place, lie at a point of the screen."""
        point = self.view.on_table(point)
        places = (name for name, place in self.geometry.places.items() if not place.distance(point))
        return found[0] if (found := self._card_at(point)) else next(places, None)

    def _card_at(self, point: Point) -> tuple[str, int] | None:
        if not self.spread:
            return self.geometry.card_at(self.presenter.game.position, point)
        spots = enumerate(reversed(self.spots(self.spread)), 1)
        return next(((self.spread, count) for count, spot in spots if not spot.distance(point)), None)

    def _tap(self, press: Press, chosen: MoveTargets | None) -> None:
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
        self._last_tap = self._released_at, press.start

    def _takes_action(self, press: Press) -> bool:
        """Take the action of a tapped top card or empty place, and return whether there was one."""
        pile = press.pile or self._pile_at(press.start)
        return (
            pile is not None
            and press.count <= 1
            and self.presenter.actions.tap(pile, lambda: self._move_tapped(press, wants_to_choose=False))
        )

    def _move_tapped(self, press: Press, wants_to_choose: bool) -> None:
        before = self.presenter.game.position
        gap = self._gap_at(self.view.on_table(press.start))
        if gap and (move := only_move_to(self.presenter.game.variant, before, gap)):
            self.presenter.play(move)
        elif gap or not press.pile:
            if not wants_to_choose and (place := gap or self._pile_at(press.start)):
                self.presenter.explain(place)  # an empty place says what it is waiting for
            return
        elif self.presenter.is_drawn_from(press.pile):
            self.presenter.play(DRAW)
            after = self.presenter.game.position
            # Tapping quickly through the stock is meant. Dealing two rows with one double-click is not.
            if all(before[name] == after[name] for name in after.names("tableau")):
                return
        elif targets := self.presenter.pick_up(press.pile, self._count(press)):
            self._take(targets, wants_to_choose or self.presenter.settings.tap == "choose")
        self._last_tap = self._released_at, press.start

    def _take(self, targets: MoveTargets, wants_to_choose: bool) -> None:
        """Move tapped cards to their best place, or keep them for a second tap."""
        if targets.plans and wants_to_choose:
            self.chosen = targets
        elif choice_matters(targets) or self._needs_second_tap(targets):
            self.chosen = targets
            self.presenter.notices.say(Notice(_("Tap one of the lit piles.")))
        else:
            self.presenter.put_down(targets, targets.best())

    def _needs_second_tap(self, targets: MoveTargets) -> bool:
        """Return whether a tap would make many single moves, and the player has not asked for that."""
        return not self.presenter.settings.move_runs and any(len(plan) > 1 for plan in targets.plans.values())

    def _gap_at(self, point: Point) -> str | None:
        """Return the empty place of a grid that a point is in, unless a card covers it there."""
        position, geometry = self.presenter.game.position, self.geometry
        under = [name for name, place in geometry.places.items() if not place.distance(point)]
        is_gap = len(under) == 1 and under[0] in position.names("tableau") and not position[under[0]]
        return under[0] if is_gap and geometry.fans[under[0]] == "none" else None

    def _count(self, press: Press) -> int:
        game = self.presenter.game
        return tapped_count(game.variant, game.position, press.pile or "", press.count)

    def _tapped_target(self, press: Press, chosen: MoveTargets) -> str | None:
        """Return the pile that a tap names for the chosen cards: a legal one, or one to be refused."""
        if press.pile and press.pile not in chosen.position.names("foundation"):
            return press.pile if press.pile in chosen.plans else None
        point = self.view.on_table(press.start)
        target = DropZones(self.geometry, chosen).aimed_at(_dot(point), reach=0.2)
        is_meant = target in chosen.plans or (target and not self.geometry.places[target].distance(point))
        return target if is_meant and target != chosen.source else None


def _dot(point: Point) -> Box:
    return Box(point[0] - 1, point[1] - 1, 2, 2)
