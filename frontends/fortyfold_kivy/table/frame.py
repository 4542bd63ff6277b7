"""The room that the table has, and the player's options that shape it."""

from typing import Literal, NamedTuple

_PHONE = 500  # dp, along the shorter side


class Frame(NamedTuple):
    width: int
    height: int
    dp: float = 1.0
    fan_waste: bool = True
    left_handed: bool = False
    large_print: bool = False
    is_picture: bool = False  # nobody plays on it, so piles need no room to grow and no thumb needs the stock
    sees_through: bool = False  # face-down cards show their faces, as they do in a puzzle

    @property
    def is_upright(self) -> bool:
        return self.height > self.width and not self.is_picture

    @property
    def is_small(self) -> bool:
        return min(self.width, self.height) < _PHONE * self.dp

    @property
    def is_low(self) -> bool:
        """Whether this is a phone on its side."""
        return self.is_small and not self.is_upright and not self.is_picture

    @property
    def screen(self) -> Literal["upright", "low"] | None:
        """The shape of screen, if it is one that a game may have a layout of its own for."""
        return "upright" if self.is_upright else "low" if self.is_low else None

    @property
    def margin(self) -> int:
        """The felt that is left free at each edge, in pixels."""
        return round(min(self.width, self.height) * (0.008 if self.is_upright or self.is_low else 0.02))

    def needs_large_faces(self, card_width: float) -> bool:
        """Return whether cards of this width must have the large design, to be read."""
        return self.large_print or card_width < (80 if self.is_upright else 66) * self.dp


LAPTOP = Frame(1280, 740)  # the table that a picture shows, unless it stands for the one in the window
