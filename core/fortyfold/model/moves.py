"""Moves and their notation."""

import re

from attrs import field, frozen

from fortyfold.errors import NotationError
from fortyfold.i18n import _
from fortyfold.model.piles import PILE_NAME


@frozen(cache_hash=True)
class Move:
    """The top `count` cards of one pile, put on another. `str(move)` is its notation.

    Where a rule `pulls` buried cards, `count` is instead the depth of the one card that moves. A draw
    and an action have a `count` of 0. The source and target of an action are its pile, or else "stock".
    """

    source: str
    target: str
    count: int = 1
    action: str = field(default="", kw_only=True)  # the name of an `Action`

    def __str__(self) -> str:
        if self.action:
            return f"do:{self.action}"
        if self == DRAW:
            return "draw"
        return f"{self.source}-{self.target}" + (f"x{self.count}" if self.count != 1 else "")


DRAW = Move("stock", "stock", 0)
ACTION_NAME = r"[a-z0-9][a-z0-9_-]{0,39}"

_NOTATION = re.compile(rf"({PILE_NAME})-({PILE_NAME})(?:x([1-9][0-9]{{0,2}}))?")


def parse_move(text: str) -> Move:
    """Read a move's notation, in any letter case. It does not say which pile an action belongs to."""
    words = text.strip().lower() if isinstance(text, str) else ""
    if words == "draw":
        return DRAW
    if found := re.fullmatch(f"do:({ACTION_NAME})", words):
        return Move("stock", "stock", 0, action=found[1])
    if not (found := _NOTATION.fullmatch(words)):
        message = _("{text} is not a move. Write t3-t5, t3-t5x4, waste-f2 or draw.")
        raise NotationError(message.format(text=repr(text)[:40]))
    return Move(found[1], found[2], int(found[3] or 1))
