"""The one visual language of every screen: colours and sizes."""

from pathlib import Path
from typing import NamedTuple

from attrs import define

Colour = tuple[float, float, float, float]


def _colour(code: str, alpha: float = 1.0) -> Colour:
    red, green, blue = bytes.fromhex(code)
    return red / 255, green / 255, blue / 255, alpha


TEXT = _colour("f6f3ea")
MUTED = _colour("f6f3ea", 0.68)
FAINT = _colour("f6f3ea", 0.3)
GOLD = _colour("f2c75c")
ON_GOLD = _colour("241c06")
GOOD = _colour("8fe3a8")
WARNING = _colour("ffb09a")
FOCUS = _colour("8ad4ff")
RAISED = _colour("ffffff", 0.08)
CLEAR = _colour("ffffff", 0)


class Table(NamedTuple):
    material: str
    color: str
    surface: str  # the colour of the bars and pages that go with it


TABLES = {
    "green": Table("felt", "1f7a4d", "0c261c"),
    "blue": Table("felt", "27639b", "0d1e31"),
    "wine": Table("felt", "7d2c41", "260e15"),
    "dark": Table("leather", "30353d", "0e1013"),
    "teal": Table("linen", "17787c", "092427"),
    "violet": Table("damask", "5a4391", "1a1330"),
    "walnut": Table("wood", "74492c", "24170d"),
    "slate": Table("stone", "526475", "171d24"),
}
TOUCH = 48  # dp: the least that any control measures
_NARROWEST = 356  # dp: seven controls side by side
_LAPTOP, _MOST_GROWTH = (1440, 850), 1.75  # in a window of more dp than this, the controls grow with it


@define
class Look:
    """What the player has chosen, for widgets to read as they are built."""

    table: str = "green"
    table_picture: Path | None = None
    deck: str | Path = "classic"  # one of ours, or the file of the player's own
    back: str | Path = "navy"
    face: str = "classic"
    four_color: bool = False
    less_motion: bool = False
    density: float = 1.0  # pixels to a dp, the player's interface scale included

    def fit(self, density: float, scale: float, width: float, height: float) -> None:
        """Take the screen's density times the scale: more in a large window, less in a cramped one."""
        growth = min(width / density / _LAPTOP[0], height / density / _LAPTOP[1], _MOST_GROWTH)
        self.density = min(density * scale * max(growth, 1), min(width, height) / _NARROWEST)

    @property
    def felt(self) -> Colour:
        return _colour(TABLES[self.table].color)

    @property
    def surface(self) -> Colour:
        return _colour(TABLES[self.table].surface)


look = Look()


def dp(length: float) -> int:
    return round(length * look.density)
