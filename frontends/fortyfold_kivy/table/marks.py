"""What is written on the felt: the signs of empty places."""

from contextlib import suppress
from typing import NamedTuple

from fortyfold import DRAW, Card, FortyfoldError, Position, Variant
from fortyfold.app import PilePlaces


class Sign(NamedTuple):
    """What is printed on an empty place. A tint adds the two suits of that colour."""

    text: str = ""
    tint: str | None = None


class Signs:
    """Finds the signs of one deal's empty places. Asking the rules is slow, so their answers are kept."""

    def __init__(self, variant: Variant, places: PilePlaces) -> None:
        self._variant, self._places = variant, places
        self._known: dict[str, tuple[object, Sign | None]] = {}

    def of(self, position: Position) -> dict[str, Sign]:
        """Return the sign of each empty pile that shows. A gap in a pyramid does not."""
        found, places = {}, self._places.of(position)
        for name, cards in position.items():
            if not cards and (sign := self._sign(position, name)):
                found[name] = _with_suits(sign, self._places.suits.get(places.get(name, ""), ""))
        return found

    def _sign(self, position: Position, name: str) -> Sign | None:
        foundations = position.names("foundation")
        depends_on: object = position
        if name != "stock" and not self._variant.pile_rule(name).allows:
            depends_on = None
        elif name in foundations:  # what starts one depends on what has started the others
            depends_on = [position[each][:1] for each in foundations]
        if name not in self._known or self._known[name][0] != depends_on:
            mark = self._variant.mark(position, name)
            sign = Sign(mark.text, mark.color) if mark else None
            if name == "stock" and sign == Sign():
                sign = _stock_sign(self._variant, position)
            self._known[name] = depends_on, sign
        return self._known[name][1]


def _with_suits(sign: Sign, suits: str) -> Sign:
    """Add the suit, or the colour, that a place is kept for."""
    if not suits:
        return sign
    ace = Card(1, suits[0])
    return Sign(sign.text + ace.label[-1]) if len(suits) == 1 else Sign(sign.text, ace.color)


def _stock_sign(variant: Variant, position: Position) -> Sign:
    with suppress(FortyfoldError):  # a failing plugin is reported when the player tries to draw
        return Sign("✕" if variant.refusal(position, DRAW) else "↻")
    return Sign()
