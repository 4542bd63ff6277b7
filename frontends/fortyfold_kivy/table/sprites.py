"""Cards in motion. The game is always ahead: sprites only catch up with it, so they never block input."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import cos, pi

from attrs import define

from fortyfold import Card, Position
from fortyfold_kivy.table.boxes import Box

_NOWHERE = Box(0, 0, 0, 0)


@define(eq=False)
class Sprite:
    card: Card  # with the side up that it has in the game
    showing: Card  # with the side up that is drawn now
    at: Box = _NOWHERE
    goal: Box = _NOWHERE
    squeeze: float = 1.0  # its width, as it turns over
    flying: bool = False  # between piles, and so above them all
    dimmed: bool = False
    angle: float = 0.0  # degrees, while a win is celebrated
    _start: Box = _NOWHERE
    _start_side: Card | None = None
    _began: float = 0.0
    _seconds: float = 0.0

    @property
    def moving(self) -> bool:
        return self._seconds > 0

    def jump(self, goal: Box) -> None:
        """Be at `goal` at once."""
        self.at = self.goal = goal
        self.showing, self.squeeze, self.angle = self.card, 1.0, 0.0
        self.flying, self._seconds = False, 0.0

    def glide(self, goal: Box, began: float, seconds: float) -> None:
        """Set off for `goal` at the time `began`, turning over on the way if need be."""
        if not seconds:
            self.jump(goal)
        elif goal != self.goal or (not self.moving and self.showing is not self.card):
            self._start, self._start_side, self.goal = self.at, self.showing, goal
            self._began, self._seconds = began, seconds

    def advance(self, now: float) -> None:
        """Move on to where the card is at the time `now`."""
        progress = max(now - self._began, 0) / self._seconds
        if progress >= 1:
            self.jump(self.goal)
            return
        eased = 1 - (1 - progress) ** 3
        self.at = self._start.towards(self.goal, eased)
        if self._start_side is not self.card and self._start_side:
            self.squeeze = abs(cos(progress * pi))
            self.showing = self.card if progress > 0.5 else self._start_side


class Sprites:
    """One sprite for each card, kept as the cards move from pile to pile."""

    def __init__(self, position: Position) -> None:
        self.piles = {name: [Sprite(card, card) for card in cards] for name, cards in position.items()}

    def __iter__(self) -> Iterator[Sprite]:
        return (sprite for pile in self.piles.values() for sprite in pile)

    def follow(self, position: Position) -> list[Sprite]:
        """Take up a new position of the same cards, and return the sprites that changed pile."""
        loose: defaultdict[Card, list[Sprite]] = defaultdict(list)
        for name, cards in position.items():
            pile = self.piles[name]
            same = _common_start(pile, cards)
            for sprite in pile[same:]:
                loose[sprite.card.up].append(sprite)
            del pile[same:]
        moved = []
        for name, cards in position.items():
            pile = self.piles[name]
            arriving = [loose[card.up].pop(0) for card in cards[len(pile) :]]
            pile += arriving
            moved += arriving
            for sprite, card in zip(pile, cards, strict=True):
                sprite.card = card
        return moved

    def to_draw(self, raised: Sequence[Sprite] = ()) -> tuple[list[Sprite], list[Sprite]]:
        """Return those on the table and those above it, bottom first, without the wholly covered."""
        lying: list[Sprite] = []
        flying: list[Sprite] = []
        for pile in self.piles.values():
            resting = [sprite for sprite in pile if not sprite.flying and sprite not in raised]
            for sprite, above in zip(resting, [*resting[1:], None], strict=False):
                if not above or above.at != sprite.at or above.moving or sprite.moving:
                    lying.append(sprite)
            flying += [sprite for sprite in pile if sprite.flying and sprite not in raised]
        return lying, [*flying, *raised]


def _common_start(sprites: Sequence[Sprite], cards: Sequence[Card]) -> int:
    pairs = enumerate(zip(sprites, cards, strict=False))
    return next(
        (n for n, (sprite, card) in pairs if sprite.card.up is not card.up), min(len(sprites), len(cards))
    )
