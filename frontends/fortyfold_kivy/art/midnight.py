"""The midnight deck: dark cards ruled in gold. The pips circle a moon, and the courts are animals."""

from random import Random

from PIL import Image

from .blank import blank_card
from .curves import Point, polar, spelled
from .design import Upright
from .midnight_animals import ANIMALS
from .palette import WHITE, Color, mix
from .pen import Pen
from .shapes import Drawing, Shape, dots, fill, line, sector, sparkle, whole
from .suits import JOKER

_GOLD: Color = (226, 186, 104)
# The colour of a card, and the one that glows on it.
_ROSE, _SILVER = ((46, 16, 32), (255, 112, 108)), ((14, 22, 44), (224, 233, 248))
_TWO_COLORS = {"C": _SILVER, "D": _ROSE, "H": _ROSE, "S": _SILVER, "R": _ROSE, "B": _SILVER}
_FOUR_COLORS = _TWO_COLORS | {"C": ((10, 26, 52), (104, 186, 255)), "D": ((44, 24, 18), (255, 164, 56))}

_MIDDLE, _MEDAL = (0, 85), (0, 126)  # in card units
_STARS = (39, 46), (-40, 129), (40, 129)  # none in the strip that shows when the card is covered
_CRATERS = (0.42, -0.36, 0.2), (0.3, 0.45, 0.13), (-0.35, 0.15, 0.26), (-0.2, -0.55, 0.1)  # x, y and radius


class Midnight(Upright):
    pen = Pen(0.2, 0.09, has_serifs=True)

    @property
    def ink(self) -> Color:
        return self.inks["robe"]

    @property
    def inks(self) -> dict[str, Color]:
        ground, glow = (_FOUR_COLORS if self.style.four_color else _TWO_COLORS)[self.suit]
        is_red = self.suit in "DHR"
        fur = mix(glow, (214, 110, 60), 0.45) if is_red else mix(glow, (84, 112, 170), 0.5)
        return {
            "ground": ground,
            "sky": mix(ground, fur, 0.17),
            "robe": glow,
            "fur": fur,
            "dusk": mix(fur, ground, 0.24),
            "dark": mix(fur, ground, 0.58),
            "light": mix(fur, (255, 246, 228) if is_red else WHITE, 0.86),
            "moon": (250, 232, 184),
            "gold": _GOLD,
            "crater": (236, 210, 150),
            "tawny": mix(_GOLD, ground, 0.14),
            "brass": mix(_GOLD, ground, 0.42),
        }

    @property
    def portrait(self) -> Drawing:
        return ANIMALS[self.rank][self.suit in "DHR"]

    def blank(self) -> Image.Image:
        return blank_card(self.size, self.inks["ground"], mix(self.inks["brass"], _GOLD, 0.4))

    def print_ace(self) -> None:
        rays = [
            _ray(turn / 48, "brass", 38) if turn % 2 else _ray(turn / 48, "gold", 43) for turn in range(48)
        ]
        self.print_drawing([*self._stars(), *rays, *_ringed(_MIDDLE, 30, "sky")])
        self.print_pip_in_circle(_MIDDLE, 42)

    def print_pips(self) -> None:
        side = 30 - 1.35 * self.rank
        orbit = 40.5 - side / 2
        moon = _moon(min(orbit - side * 0.66 - 1, 15), self.rank / 10)
        self.print_drawing([*self._stars(), *_ringed(_MIDDLE, 44, "ground", "brass"), *moon])
        for number in range(self.rank):
            self.print_pip(polar(_MIDDLE, orbit, number / self.rank), side)

    def print_court(self) -> None:
        window = [*_arch("gold", 39), *_arch("ground", 38), *_arch("sky", 35.6)]
        behind = self._stars()[:1] if self.rank == JOKER else window  # a joker's name needs the room
        self.print_drawing([*behind, *self.portrait, *_ringed(_MEDAL, 10.4, "ground")])
        self.print_pip_in_circle(_MEDAL, 12)

    def _stars(self) -> list[Shape]:
        """Return this card's own few stars, clear of the picture and the indices."""
        chance = Random(f"{self.rank}{self.suit}")
        spots = [(x + chance.uniform(-2, 2), y + chance.uniform(-2, 2)) for x, y in _STARS]
        return [sparkle("gold", spot, chance.uniform(2.4, 4.4)) for spot in spots]


def _ray(turns: float, ink: str, reach: float) -> Shape:
    return line(ink, 0.8, "M" + spelled(polar(_MIDDLE, radius, turns) for radius in (33, reach)))


def _ringed(center: Point, radius: float, ink: str, rim: str = "gold") -> Drawing:
    return dots(rim, radius + 0.45, spelled([center])), dots(ink, radius - 0.45, spelled([center]))


def _arch(ink: str, radius: float) -> Drawing:
    return sector(ink, (0, 74), radius, -90, 90), whole(ink, f"M0 74 L{radius} 74 {radius} 140 0 140")


def _moon(radius: float, fullness: float) -> list[Shape]:
    """Return a moon that waxes from a thin crescent, as `fullness` goes to 1."""
    x, y = _MIDDLE
    rim = [polar(_MIDDLE, radius, step / 48) for step in range(25)]
    dawn = [(x + (across - x) * (1 - 2 * fullness), down) for across, down in reversed(rim)]
    craters = [
        dots("crater", size * radius, spelled([(x + across * radius, y + down * radius)]))
        for across, down, size in _CRATERS
        if across - size > 1 - 2 * fullness
    ]
    return [dots("sky", radius, spelled([_MIDDLE])), fill("moon", "M" + spelled(rim + dawn)), *craters]
