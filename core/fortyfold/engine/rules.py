"""The rules that hooks answer with."""

import re
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Generic, Literal, ParamSpec, TypeAlias, TypeVar

from attrs import field, frozen

from fortyfold.i18n import _
from fortyfold.model.cards import Cards, parse_cards
from fortyfold.model.moves import ACTION_NAME, Move
from fortyfold.model.piles import Label
from fortyfold.model.position import Position


@frozen
class Refusal:
    """A "no" with its reason, which the player reads. It is false, so it can stand for False or None."""

    reason: str  # a whole sentence

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.reason, str) or not self.reason.strip():
            raise TypeError(_("a Refusal needs its reason, as text"))

    def __bool__(self) -> Literal[False]:
        return False


# The types of the hooks' answers.
Shuffle: TypeAlias = Callable[[Cards, int], Cards]
Deal: TypeAlias = Callable[[Cards], Position]
Draw: TypeAlias = Callable[[Position], Position | Refusal | None]
AfterMove: TypeAlias = Callable[[Position, Move], Position]
Condition: TypeAlias = Callable[[Position], bool]  # a goal, or the end of the game
Status: TypeAlias = Callable[[Position], str]
Labels: TypeAlias = Callable[[Position], Iterable[Label]]
Allows: TypeAlias = Callable[[Position, Move], bool | Refusal]  # the veto of a `PileRule`

_Answer = TypeVar("_Answer")
Wrapper: TypeAlias = Generator[None, _Answer, _Answer]  # is given an answer by `yield`, and returns another


def _as_cards(cards: Cards | str) -> Cards:
    return parse_cards(cards) if isinstance(cards, str) else tuple(cards)


@frozen
class Example:
    """A picture for the help: cards arriving on a pile, with a tick or a cross. Cards may be text."""

    pile: Cards = field(converter=_as_cards)
    arriving: Cards = field(converter=_as_cards)
    allowed: bool = True

    def __attrs_post_init__(self) -> None:
        if not self.arriving:
            raise ValueError(_("an Example needs at least one arriving card"))


@frozen
class PileRule:
    """What may leave a pile and arrive on it. `lifts` and `accepts` see only cards, and are cached."""

    description: str  # one sentence: shown in the help and when a move is refused
    lifts: Callable[[Cards], Sequence[int]] | None = None  # how many top cards may leave; None: never
    accepts: Callable[[Cards, Cards], bool | Refusal] | None = None  # (pile, arriving cards); None: never
    allows: Allows | None = None  # a veto, asked of source and target
    # Whether, in this position, any buried face-up card may leave alone. None: never.
    pulls: Condition | None = field(default=None, kw_only=True)
    # For the help. None: they are found by asking the rule.
    examples: Sequence[Example] | None = field(default=None, kw_only=True, eq=False)

    def __attrs_post_init__(self) -> None:
        functions = (self.lifts, self.accepts, self.allows, self.pulls)
        _check_rule(self.description, *(each for each in functions if each is not None))
        if not all(isinstance(example, Example) for example in self.examples or ()):
            raise TypeError(_("`examples` must be a list of Examples"))


@frozen
class Action:
    """Something that a player may do besides moving cards and drawing: a button, or a tap on `pile`.

    `apply` returns the position after it. With a `Refusal` the control is there but says why it cannot
    be used now, and with None it is not offered at all. Wrap it in `Described` for a sentence in the help.
    """

    name: str  # in saves and at the terminal, where the move is written "do:NAME"
    title: str  # what the player reads
    apply: Callable[[Position], Position | Refusal | None]
    pile: str | None = None

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.name, str) or not re.fullmatch(ACTION_NAME, self.name):
            message = _('{name} cannot name an action. Use small letters, digits and hyphens: "stop-dealing"')
            raise ValueError(message.format(name=repr(self.name)[:60]))
        if not isinstance(self.title, str) or not self.title.strip() or not callable(self.apply):
            raise TypeError(_("an Action is its name and its title, as text, followed by a function"))

    @property
    def move(self) -> Move:
        """The move that takes this action."""
        pile = self.pile or "stock"
        return Move(pile, pile, 0, action=self.name)


@frozen
class Counter:
    """A number in `position.state` that the table shows beside the score."""

    name: str  # its name in `state`
    title: str  # what the player reads

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.name, str) or not isinstance(self.title, str):
            raise TypeError(_("a Counter is its name in `state` and its title, both as text"))


_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


@frozen
class Described(Generic[_Arguments, _Result]):
    """A shuffle, deal, stock, after-move, goal, end or action rule, with its sentence for the help."""

    description: str
    rule: Callable[_Arguments, _Result]

    def __attrs_post_init__(self) -> None:
        _check_rule(self.description, self.rule)

    def __call__(self, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        return self.rule(*args, **kwargs)


def description_of(rule: object, otherwise: str = "") -> str:
    """Return the sentence of a `Described` rule, or `otherwise` for a bare function."""
    return rule.description if isinstance(rule, Described) else otherwise


def _check_rule(description: object, *functions: object) -> None:
    # Caught here, the slip is reported at the plugin's own line, and not in the middle of a game.
    if not isinstance(description, str) or not all(map(callable, functions)):
        raise TypeError(_("a rule is its description, as text, followed by functions"))
