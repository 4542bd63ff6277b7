"""What is on the table at this moment: every card's place, and what is lit. The widget only draws it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from fortyfold import FortyfoldError, Game, Move
from fortyfold.app import MoveTargets, PilePlaces
from fortyfold_kivy.play.presenter import Presenter
from fortyfold_kivy.table import celebrations
from fortyfold_kivy.table.boxes import Box, Point
from fortyfold_kivy.table.cursor import Cursor
from fortyfold_kivy.table.fingers import Fingers
from fortyfold_kivy.table.frame import Frame
from fortyfold_kivy.table.geometry import Geometry
from fortyfold_kivy.table.marks import Sign, Signs
from fortyfold_kivy.table.pointer import PointerController
from fortyfold_kivy.table.sprites import Sprite, Sprites
from fortyfold_kivy.table.taps import blocked_counts
from fortyfold_kivy.table.view import View

Light = Literal["target", "aim", "hint", "goal", "focus", "hover"]


class Scene:
    """Follows the presenter's game, and moves its sprites with time."""

    def __init__(self, presenter: Presenter, frame: Frame) -> None:
        self.presenter = presenter
        self.geometry = Geometry(presenter.game.variant, presenter.game.first, frame)
        self.view = View(self.geometry)
        self.pointer = PointerController(presenter, self.view)
        self.fingers = Fingers(self.pointer)
        self.cursor = Cursor(presenter, self.geometry)
        self.hover: tuple[str, int] | None = None
        self.shows_numbers = False  # those by which the help knows the piles
        self.stage = Box(0, 0, frame.width, frame.height)  # the part of the table that a celebration may use
        self._celebration = ""
        self._celebrated_from: float | None = None
        self._take_up(presenter.game)
        self.reframe(frame)

    @property
    def moving(self) -> bool:
        return self.celebrating or any(sprite.moving for sprite in self.sprites)

    @property
    def celebrating(self) -> bool:
        return self._celebrated_from is not None

    def reframe(self, frame: Frame) -> None:
        """Fit the table to a changed window or changed options. Cards in hand go back, and others land."""
        if frame != self.geometry.frame:
            self._lay_out(frame)
        self._signs = Signs(self._game.variant, self.pile_places)  # afresh, since the language may be new
        self._read_position()
        self.settle(animate=False)

    def follow(self) -> None:
        """Take up the presenter's game, after a move or a new deal."""
        game = self.presenter.game
        if game is not self._game or game.over:
            self.cursor.hide()
        self.hover = None
        self.stop_celebrating()
        if game.over:
            self.view.fit()
        if game is self._game:
            self.fingers.follow()
            for sprite in self.sprites.follow(self.presenter.shown_position):
                sprite.flying = True
            self._read_position()
            self.settle()
        else:
            self._take_up(game)
            self._lay_out(self.geometry.frame)
            self.reframe(self.geometry.frame)
            if not game.steps:
                self._deal_out()
        self.cursor.let_go()

    def settle(self, animate: bool = True) -> None:
        """Send every card towards where it belongs."""
        now, seconds = self.presenter.now(), self.presenter.glide_seconds if animate else 0
        held = self.held()
        for name, pile in self.sprites.piles.items():
            for sprite, spot in zip(pile, self.pointer.spots(name), strict=True):
                if sprite not in held:
                    sprite.glide(spot, now, seconds)
                    sprite.flying &= sprite.moving
        self.drag()

    def held(self) -> list[Sprite]:
        """Return the cards that are being dragged."""
        held = self.pointer.held
        return self.sprites.piles[held.source][-held.count :][: len(held.cards)] if held else []

    def raised(self) -> list[Sprite]:
        """Return the cards above all others: those that are dragged, spread out or found."""
        if self.pointer.spread:
            return self.sprites.piles[self.pointer.spread]
        return self.held() or self.found()

    def found(self) -> list[Sprite]:
        """Return the cards that the player has asked to find."""
        return [self.sprites.piles[name][-count] for name, count in self.presenter.assistant.found]

    def drag(self) -> None:
        """Put the dragged cards under the pointer."""
        if not self.pointer.holder:
            return
        box, step = self.pointer.dragged_box(self.pointer.holder), self.geometry.readable_step * 1.25
        for number, sprite in enumerate(self.held()):
            sprite.jump(box._replace(y=round(box.y + number * step)))
            sprite.flying = True

    def celebrate(self) -> None:
        """Start the celebration that the player has chosen, unless cards are to stay still."""
        chosen, names = self.presenter.settings.celebration, list(celebrations.CELEBRATIONS)
        if self.presenter.glide_seconds and chosen != "none":
            self._celebration = names[len(self._game.moves) % len(names)] if chosen == "any" else chosen
            self._celebrated_from = self.presenter.now() + self.presenter.glide_seconds

    def stop_celebrating(self) -> None:
        """Put the cards of a celebration back at once."""
        for sprite in self.sprites if self.celebrating else ():
            sprite.jump(sprite.goal)
        self._celebrated_from = None

    def advance(self) -> None:
        """Move every card on to the present."""
        now = self.presenter.now()
        for sprite in self.sprites:
            if sprite.moving:
                sprite.advance(now)
        if self._celebrated_from is not None and now >= self._celebrated_from:
            progress = (now - self._celebrated_from) / celebrations.SECONDS
            if progress < 1:
                celebrations.perform(
                    self._celebration, list(self.sprites), progress, self.stage, self.geometry.card_size
                )
            else:
                self.stop_celebrating()

    def places(self) -> Iterator[tuple[Box, Sign]]:
        """Yield the outlines on the felt: of empty piles, and of those whose cards are all in the air."""
        for name, box in () if self._game.won else self.geometry.places.items():
            if sign := self._shown_signs.get(name):
                yield box, sign
                continue
            is_in_figure = name[0] in "tr" and self.geometry.fans[name] == "none"
            if not is_in_figure and any(sprite.flying for sprite in self.sprites.piles[name][:1]):
                yield box, Sign()

    def captions(self) -> Iterator[tuple[Box, str]]:
        """Yield the text beside piles."""
        for label in self._game.variant.labels(self._game.position):
            if label.text and label.pile in self.geometry.places:
                yield self.geometry.label_box(label.pile, label.side), label.text

    def badges(self) -> Iterator[tuple[Box, str]]:
        """Yield what is written on top of piles: the size of the stock, and "K–A" on a finished run."""
        position = self._game.position
        for name in () if self._game.won else self.geometry.places:
            cards = position[name]
            if name == "stock" and cards:
                yield self.geometry.group_box(name, cards), str(len(cards))
            elif self.geometry.is_finished(name, cards):
                yield self.geometry.group_box(name, cards), f"{cards[0].rank_label}–{cards[-1].rank_label}"

    def tags(self) -> Iterator[tuple[Box, str]]:
        """Yield what the piles are called just now: by their keys, their names or their numbers."""
        live, places = self.presenter.live, self.geometry.places
        names = {name: name for name in places} if live and live.shows_names else {}
        for name, text in (self.cursor.tags() or names or self._numbers()).items():
            is_sideways = self.geometry.fans[name] in ("left", "right")
            yield (
                self.geometry.group_box(name, self._game.position[name]) if is_sideways else places[name],
                text,
            )

    def _numbers(self) -> dict[str, str]:
        """Return the numbers of the piles of each kind that the help may tell apart by number."""
        if not self.shows_numbers:
            return {}
        variant, position = self._game.variant, self._game.position
        numbers = self.pile_places.numbers(position)
        shown: dict[str, str] = {}
        has_vetoes = any(variant.pile_rule(name).allows for name in numbers)  # these may name piles
        for kind in {pile.kind for pile in variant.piles if pile.name in numbers}:
            names = self.pile_places.in_order(position, kind)
            is_in_order = names == sorted(names, key=numbers.__getitem__)
            if (has_vetoes and not is_in_order) or len(
                {variant.pile_rule(name).description for name in names}
            ) > 1:
                shown |= {name: str(numbers[name]) for name in names}
        return shown

    def lights(self) -> Iterator[tuple[Box, Light]]:
        """Yield the boxes that glow, and why."""
        pointer, hint = self.pointer, self.presenter.assistant.hint or self.presenter.coach.lit
        if pointer.spread:
            yield pointer.spots(pointer.spread)[-1], "aim"  # the top card
            return
        if targets := pointer.held or pointer.chosen or self.cursor.held:
            yield from self._target_lights(targets)
        elif found := self.found():
            yield from ((sprite.goal, "hint") for sprite in found)
        elif hint:
            if not (action := self._game.variant.action_of(hint)) or action.pile:  # a button is no pile
                yield from self._light(hint.source, hint.count, "hint")
            if hint.count:
                yield from self._light(self.pile_places.landing(self._game.position, hint), 1, "goal")
        elif self.hover:
            yield from self._light(*self.hover, "hover")
        if self.cursor.pile:
            yield from self._light(self.cursor.pile, self.cursor.count, "focus")

    def show_lights(self) -> None:
        """Fit the table to the screen again, if a hint or the keyboard's cursor would be out of sight."""
        wanted = [box for box, light in self.lights() if light in ("hint", "goal", "focus")]
        if any(self.view.visible.distance(box.center) for box in wanted):
            self.view.fit()

    def point_at(self, point: Point | None) -> None:
        """Note what the mouse is over, if it can be played."""
        self.hover, game = None, self._game
        if (
            point
            and not game.over
            and (found := self.geometry.card_at(game.position, self.view.on_table(point)))
        ):
            name, count = found
            with suppress(FortyfoldError):  # a failing plugin is reported when the player tries the move
                counts = game.variant.lifts(game.position, name)
                if name == "stock" or max([count, *counts[:1]]) in counts:
                    self.hover = found

    def _light(self, name: str, count: int, light: Light) -> Iterator[tuple[Box, Light]]:
        if name in self.geometry.places:
            game = self._game
            spots = self.geometry.spots(name, game.position[name])[-max(count, 1) :]
            if count > 1:  # a buried card may move alone
                spots = spots[: len(game.variant.moving(game.position, name, count))]
            yield Box.around(spots or [self.geometry.places[name]]), light

    def _target_lights(self, targets: MoveTargets) -> Iterator[tuple[Box, Light]]:
        landings = {
            name: self.pile_places.landing(targets.position, Move(targets.source, name, targets.count))
            for name in targets.plans
        }
        aim = landings.get(self.pointer.aim() or "")
        for name in dict.fromkeys(landings.values()):
            yield from self._light(name, 1, "aim" if name == aim else "target")
        if not self.pointer.held:
            yield from self._light(targets.source, targets.count, "aim")

    def _take_up(self, game: Game) -> None:
        self._game = game
        self.sprites = Sprites(self.presenter.shown_position)
        self.pile_places = PilePlaces(game.variant, game.first)

    def _lay_out(self, frame: Frame) -> None:
        self.geometry = Geometry(self._game.variant, self._game.first, frame)
        self.view.geometry = self.cursor.geometry = self.geometry
        self.view.fit()
        self.fingers.cancel()

    def _read_position(self) -> None:
        """Work out what stays the same until the next move: the places, their signs, and the dimmed cards."""
        variant, position = self._game.variant, self._game.position
        self.geometry.seat(self.pile_places.of(position))
        self._shown_signs = self._signs.of(position)
        blocked: dict[str, set[int]] = {}
        if self.presenter.settings.dim_blocked and not self._game.over:
            with suppress(FortyfoldError):  # a failing plugin is reported when the player tries a move
                blocked = blocked_counts(variant, position)
        for name, pile in self.sprites.piles.items():
            for count, sprite in enumerate(reversed(pile), 1):
                is_seen_through = name != "stock" and sprite.card is not position[name][-count]
                sprite.dimmed = is_seen_through or count in blocked.get(name, ())

    def _deal_out(self) -> None:
        seconds, now, places = self.presenter.glide_seconds, self.presenter.now(), self.geometry.places
        if not seconds or not places:
            return
        origin = places.get("stock") or next(iter(places.values()))
        dealt = [sprite for name in places if name != "stock" for sprite in self.sprites.piles[name]]
        dealt.sort(key=lambda sprite: (sprite.goal.y, sprite.goal.x))
        for number, sprite in enumerate(dealt):
            goal = sprite.goal
            sprite.jump(origin)
            sprite.showing = sprite.card.down
            sprite.glide(goal, now + 2 * seconds * number / len(dealt), seconds * 1.2)
