"""The keys of one entry of `layout`: where some piles lie, and what they show."""

from typing import Annotated

from attrs import field, frozen

from fortyfold.model.piles import Fan, Screen
from fortyfold.rulefile.shapes import Between


def _about(text: str) -> dict[str, str]:
    return {"about": text}


@frozen
class Placing:
    piles: str = field(
        metadata=_about(
            "Names such as `stock f2`, ranges such as `t1-t4`, `t` for all columns, `.` for a gap."
        )
    )
    at: tuple[float, ...] = field(
        default=(),
        metadata=_about("`[x, y]` of the top left corner. Without it, the piles stay where they are."),
    )
    across: Annotated[int, Between(0, 64)] = field(
        default=0, metadata=_about("How many piles make a row; 0 puts them all in one.")
    )
    step: tuple[float, ...] = field(
        default=(1.0, 1.0), metadata=_about("`[x, y]` from one pile, or row, to the next.")
    )
    ring: tuple[float, ...] = field(
        default=(),
        metadata=_about("`[x, y]` radii of a ring, in place of rows. The last pile lies at 12 o'clock."),
    )
    fan: Fan | None = field(default=None, metadata=_about("Which way the cards spread."))
    room: Annotated[int, Between(1, 64)] | None = field(
        default=None,
        metadata=_about("How many cards a fan gets room for. By default, the deal and the rules decide."),
    )
    label: str | tuple[str, ...] | None = field(
        default=None, metadata=_about("A caption: one for all, or a list with one for each pile.")
    )
    mark: str | tuple[str, ...] | None = field(
        default=None,
        metadata=_about("What an empty pile shows, in place of the rank or suit that it waits for."),
    )
    show_next: bool | None = field(
        default=None, metadata=_about("Whether the caption names the card wanted next.")
    )
    hidden: bool | None = field(default=None, metadata=_about("Whether the piles are left off the table."))
    screen: Screen | None = field(
        default=None,
        metadata=_about("The only shape of screen that this entry is for: an upright one, or a low phone."),
    )
