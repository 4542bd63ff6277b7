"""The table by keyboard: arrows or a pile's key choose cards, and Enter picks them up and puts them down."""

from fortyfold import DRAW
from fortyfold.app import MoveTargets
from fortyfold.i18n import _
from fortyfold_kivy.play.presenter import Presenter
from fortyfold_kivy.table.geometry import Geometry
from fortyfold_kivy.table.pile_keys import DIGITS, LETTERS, SHOW_KEYS, pile_keys

ARROWS = ("left", "right", "up", "down")


class Cursor:
    """The pile and the cards that the keys have chosen."""

    def __init__(self, presenter: Presenter, geometry: Geometry) -> None:
        self.presenter = presenter
        self.geometry = geometry
        self.pile: str | None = None  # None while the keyboard is not in use
        self.count = 1
        self.held: MoveTargets | None = None
        self._typed: str | None = None  # the start of a pile's key; None while the keys are not shown
        self._ways: list[MoveTargets] = []  # each group of cards that can leave the pile that was named

    def key(self, name: str) -> bool:
        """Handle a key, and return whether it meant anything here."""
        is_naming = self._typed is not None
        if name == "escape" and self.held:
            self.pile, count = self.held.source, self.held.count
            self.let_go()
            self.count = count
        elif name == SHOW_KEYS or (is_naming and name == "escape"):
            self._typed = None if is_naming else ""
        elif name in DIGITS or (is_naming and name in LETTERS):
            self._type(name)
        elif name not in (*ARROWS, "enter"):
            return False
        elif self.pile is None:
            stops = self._stops()
            self.pile = next((each for each in stops if each[0] == "t"), next(iter(stops), None))
        elif name == "enter":
            self._enter(self.pile)
        else:
            self._step(self.pile, name)
        return True

    def tags(self) -> dict[str, str]:
        """Return the keys that are written on piles just now: on all, or on those that take the cards."""
        if self._typed is None:
            return {}
        keys, stops = pile_keys(self.geometry, self.presenter.game.position), self._stops()
        named = {name for way in self._ways for name in (way.source, *way.plans)} or stops
        return {
            name: key.upper() for name, key in keys.items() if name in named and key.startswith(self._typed)
        }

    def let_go(self) -> None:
        """Put down any cards without a move, as when the position has changed."""
        self.held, self.count, self._typed, self._ways = None, 1, None, []
        if self.pile not in self.geometry.places:
            self.pile = None

    def hide(self) -> None:
        """Take the cursor off the table."""
        self.pile = None
        self.let_go()

    def _type(self, key: str) -> None:
        typed = (self._typed or "") + key
        piles = {key: name for name, key in pile_keys(self.geometry, self.presenter.game.position).items()}
        if typed not in piles:
            self._typed = typed if any(key.startswith(typed) for key in piles) else ""
        elif self.held:
            self._name_target(self.held, piles[typed])
        else:
            self._name_source(piles[typed])

    def _name_source(self, pile: str) -> None:
        """Pick up a pile's cards. How many of them move is settled by the pile that is named next."""
        self.let_go()
        self.pile = pile
        self._ways = [] if self.presenter.actions.on_pile(pile) else self.presenter.ways_from(pile)
        homes = self.presenter.game.position.names("foundation")
        if best := max(
            self._ways, key=lambda way: (way.best() in homes, bool(way.best()), way.count), default=None
        ):
            self.count = best.count
        self._enter(pile)
        self._typed = "" if self.held else None

    def _name_target(self, held: MoveTargets, pile: str) -> None:
        """Put down as many cards as the pile takes. The source's own key sends them to their best place."""
        way = next((way for way in reversed(self._ways) if pile in way.plans), held)
        self.let_go()
        self.pile = pile
        self.presenter.put_down(way, held.best() if pile == held.source else pile)

    def _enter(self, pile: str) -> None:
        if held := self.held:
            self.let_go()
            self.presenter.put_down(held, pile)
        elif self.count > 1 or not self.presenter.actions.tap(pile, lambda: self._take(pile)):
            self._take(pile)

    def _take(self, pile: str) -> None:
        self.pile = pile
        if self.presenter.is_drawn_from(pile):
            self.presenter.play(DRAW)
        elif not self.presenter.game.position[pile]:
            self.presenter.notices.refuse(_("There is no card here to pick up."))
        elif targets := self.presenter.pick_up(pile, self.count):
            best = next(iter(targets.ranked()), None)
            if best in self.geometry.places:
                self.held, self.pile, self.count = targets, best, 1
            else:  # there is no place, or a hidden one that the cursor cannot go to
                self.presenter.put_down(targets, best)

    def _stops(self) -> list[str]:
        """Return in reading order the legal targets of held cards, or else the piles that have cards."""
        position, places = self.presenter.game.position, self.geometry.places
        if self.held:
            names = [name for name in places if name in self.held.plans]
        else:
            tapped = {"stock", *(action.pile for action in self.presenter.game.variant.actions)}
            names = [name for name in places if position[name] or name in tapped]
        return sorted(names or places, key=lambda name: (places[name].y, places[name].x))

    def _step(self, pile: str, arrow: str) -> None:
        forward = 1 if arrow in ("right", "down") else -1
        cards, places = self.presenter.game.position[pile], self.geometry.places
        if arrow in ("up", "down") and not self.held:
            deepest = max([1, *self.presenter.liftable(pile)])
            if self.geometry.fans[pile] == "down":
                deepest = max(deepest, sum(card.face_up for card in cards))
            if 1 <= self.count - forward <= deepest:
                self.count -= forward
                return
        here = places[pile]
        stops = sorted({*self._stops(), pile}, key=lambda name: (places[name].y, places[name].x, name))
        if arrow in ("left", "right"):
            self.pile, self.count = stops[(stops.index(pile) + forward) % len(stops)], 1
        elif rows := [name for name in stops if (places[name].y - here.y) * forward > 0]:
            self.pile = min(
                rows, key=lambda name: (abs(places[name].y - here.y), abs(places[name].x - here.x))
            )
            self.count = 1
