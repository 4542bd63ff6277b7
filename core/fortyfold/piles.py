"""Where a pile lies, and what it gives and takes."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Generic, Literal, ParamSpec, TypeAlias, TypeVar

from attrs import field, frozen, validators

from fortyfold.cards import Cards
from fortyfold.errors import NotationError

if TYPE_CHECKING:
    from fortyfold.moves import Move
    from fortyfold.position import Position

Kind: TypeAlias = Literal["stock", "waste", "tableau", "foundation", "cell", "reserve"]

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
    if not re.fullmatch(PILE_NAME, name):
        raise NotationError(f"{name!r} cannot name a pile. Use stock, waste, t1…, f1…, c1… or r1….")
    return _KINDS[name[0]]


@frozen
class Pile:
    """A place on the table. One unit of `x` or `y` is a card and its margin; (0, 0) is the top left.

    Where piles overlap, later ones lie on top.
    """

    name: str
    x: float = field(validator=[validators.ge(0), validators.le(100)])
    y: float = field(validator=[validators.ge(0), validators.le(100)])
    fan: Literal["none", "down", "right"] = field(
        default="none", validator=validators.in_(("none", "down", "right"))
    )
    kind: Kind = field(init=False)

    @kind.default
    def _kind_from_name(self) -> Kind:
        return kind_of(self.name)


@frozen
class PileRule:
    """What may leave a pile and arrive on it. `lifts` and `accepts` see only cards, and are cached."""

    description: str  # one sentence: shown in the help and when a move is refused
    lifts: Callable[[Cards], Sequence[int]] | None = None  # how many top cards may leave; None: never
    accepts: Callable[[Cards, Cards], bool] | None = None  # (pile, arriving cards); None: never
    allows: "Callable[[Position, Move], bool] | None" = None  # a veto, asked of source and target

    def __attrs_post_init__(self) -> None:
        _check_rule(self.description, *(f for f in (self.lifts, self.accepts, self.allows) if f is not None))


_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


@frozen
class Described(Generic[_Arguments, _Result]):
    """A shuffle, deal, stock, after-move or goal rule, with the sentence that the help shows for it."""

    description: str
    rule: Callable[_Arguments, _Result]

    def __attrs_post_init__(self) -> None:
        _check_rule(self.description, self.rule)

    def __call__(self, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        return self.rule(*args, **kwargs)


def _check_rule(description: object, *functions: object) -> None:
    # Caught here, the slip is reported at the plugin's own line, and not in the middle of a game.
    if not isinstance(description, str) or not all(map(callable, functions)):
        raise TypeError("a rule is its description, as text, followed by functions")
