"""Piles: their names, their kinds and where they lie."""

import re
from functools import lru_cache
from numbers import Real
from typing import Any, Literal, TypeAlias, get_args

from attrs import Attribute, field, frozen

from fortyfold.errors import NotationError
from fortyfold.i18n import _, listed

Kind: TypeAlias = Literal["stock", "waste", "tableau", "foundation", "cell", "reserve"]
Fan: TypeAlias = Literal["none", "down", "right"]
Side: TypeAlias = Literal["below", "above", "left", "right"]
Screen: TypeAlias = Literal["upright", "low"]  # taller than wide, or a phone on its side

TABLE_SIZE = 100  # the largest x or y
PILE_NAME = r"stock|waste|[tfcr][1-9][0-9]{0,2}"
_KINDS: dict[str, Kind] = {
    "s": "stock",
    "w": "waste",
    "t": "tableau",
    "f": "foundation",
    "c": "cell",
    "r": "reserve",
}


@lru_cache(maxsize=1024)
def kind_of(name: str) -> Kind:
    """Return the kind of pile that a name stands for."""
    if not re.fullmatch(PILE_NAME, name):
        message = _("{name} cannot name a pile. Use stock, waste, t1…, f1…, c1… or r1….")
        raise NotationError(message.format(name=repr(name)))
    return _KINDS[name[0]]


def _on_the_table(owner: object, attribute: "Attribute[float]", value: object) -> None:
    if not isinstance(value, Real) or not 0 <= float(value) <= TABLE_SIZE:
        message = _("{field}={value} is not allowed. Use a number from 0 to {most}.")
        raise ValueError(message.format(field=attribute.name, value=repr(value), most=TABLE_SIZE))


def _one_of_its_words(owner: object, attribute: "Attribute[Any]", value: object) -> None:
    if value not in (words := get_args(attribute.type)):
        message = _("{field}={value} is not allowed. Use {words}.")
        choices = listed(map(repr, words), "or")
        raise ValueError(message.format(field=attribute.name, value=repr(value), words=choices))


def _text(owner: object, attribute: "Attribute[Any]", value: object) -> None:
    if not isinstance(value, str) and value is not attribute.default:
        message = _("{field}={value} is not allowed. Use text, in quotes.")
        raise ValueError(message.format(field=attribute.name, value=repr(value)))


@frozen
class Pile:
    """A place on the table. One unit of `x` or `y` is a card and its margin; (0, 0) is the top left.

    Where piles overlap, later ones lie on top.
    """

    name: str = field(validator=_text)
    x: float = field(validator=_on_the_table)
    y: float = field(validator=_on_the_table)
    fan: Fan = field(default="none", validator=_one_of_its_words)
    room: int = field(default=0, kw_only=True)  # the cards that its fan needs room for, or 0 to work that out
    label: str = field(default="", kw_only=True, validator=_text)  # a caption that always shows
    # What the empty place shows. By default, the rank or suit that it waits for.
    mark: str | None = field(default=None, kw_only=True, validator=_text)
    show_next: bool = field(default=False, kw_only=True)  # whether the caption names the card that it wants
    hidden: bool = field(default=False, kw_only=True)
    title: str = field(default="", kw_only=True, validator=_text)  # what the game calls it and its like
    kind: Kind = field(init=False)

    @kind.default
    def _kind_from_name(self) -> Kind:
        return kind_of(str(self.name))


@frozen
class Label:
    """A caption beside a pile."""

    pile: str
    text: str = field(validator=_text)
    side: Side = field(default="below", validator=_one_of_its_words)
