"""Writing positions as plain data, reading them back, and checking that one could be saved."""

from collections import Counter
from collections.abc import Mapping
from itertools import count
from typing import Any

from fortyfold.errors import NotationError
from fortyfold.i18n import _
from fortyfold.model.cards import Card, Cards, format_cards, parse_cards
from fortyfold.model.position import Position, State
from fortyfold.model.shuffling import LAST_DEAL

MOST_STATE_VALUES = 10_000  # counting each item of a tuple
_DEEPEST_STATE = 4
_LONGEST_STATE_TEXT = 200
_MOST_CARDS_NAMED = 8


class PositionNotation:
    """The positions of one game: those that have its piles and hold each of its cards once."""

    def __init__(self, game: str, names: tuple[str, ...], deck: Cards) -> None:
        self._game, self._names, self._deck = game, names, Counter(deck)

    def write(self, position: Position) -> dict[str, Any]:
        """Return a position as data for TOML or JSON. An unused seed or state is left out."""
        written: dict[str, Any] = {name: format_cards(cards) for name, cards in position.items()}
        written["redeals_used"] = position.redeals_used
        if position.seed:
            written["seed"] = position.seed
        if position.state:
            written["state"] = {name: _write_value(value) for name, value in position.state.items()}
        return written

    def read(self, data: Mapping[str, Any]) -> Position:
        """Return the position that `write` wrote. Piles left out are empty."""
        if not isinstance(data, Mapping):
            raise NotationError(_("A position is a table of pile names and their cards."))
        piles = dict(data)
        redeals_used, seed = piles.pop("redeals_used", 0), piles.pop("seed", 0)
        state = piles.pop("state", {})
        _check_numbers(redeals_used, seed)
        state = _read_state(state)
        for name, cards in piles.items():
            if name not in self._names:
                raise NotationError(no_such_pile(self._game, repr(name)[:40]))
            if not isinstance(cards, str):
                raise NotationError(
                    _('The cards of {pile} must be text, such as "<4C> KH".').format(pile=name)
                )
        cards_of = {name: parse_cards(piles.get(name, "")) for name in self._names}
        position = Position(cards_of, redeals_used, seed, state)
        if wrong := self._miscount(position):
            raise NotationError(f"{wrong[0].upper()}{wrong[1:]}.")
        return position

    def checked(self, position: object) -> Position:
        """Return a position unchanged, and raise for anything that could not be saved and read back."""
        if not isinstance(position, Position) or position.names() != self._names:
            raise TypeError(_("a rule must return a Position with the same piles; use position.replace()"))
        if wrong := self._miscount(position):
            raise ValueError(wrong)
        _check_numbers(position.redeals_used, position.seed)
        if position.state:
            _read_state(position.state)
        return position

    def _miscount(self, position: Position) -> str:
        """Return which cards are missing or extra, or "" if none are."""
        held = Counter([card.up for pile in position.piles for card in pile])
        if dict.__eq__(held, self._deck):  # much faster than Counter's own comparison
            return ""
        missing, extra = self._deck - held, held - self._deck
        if missing and extra:
            message = _("the position lacks {missing} and has an extra {extra}")
        else:
            message = _("the position lacks {missing}") if missing else _("the position has an extra {extra}")
        return message.format(missing=_first_few(missing), extra=_first_few(extra))


def no_such_pile(game: str, pile: str) -> str:
    """Return the message for a pile that a game does not have."""
    return _("{game} has no pile {pile}.").format(game=game, pile=pile)


def _check_numbers(redeals_used: object, seed: object) -> None:
    for key, value in (("redeals_used", redeals_used), ("seed", seed)):
        if type(value) is not int or not 0 <= value <= LAST_DEAL:
            message = _("{key} must be a whole number, 0 or more, and at most {most}.")
            advice = _("fortyfold.seed_from(deck) gives a good seed.") if key == "seed" else ""
            raise NotationError(f"{message.format(key=key, most=LAST_DEAL)} {advice}".strip())


def _write_value(value: Any) -> object:
    if isinstance(value, tuple):
        return list(map(_write_value, value))
    if isinstance(value, Card):
        return {"card": repr(value)}
    return value if isinstance(value, str) else int(value)


def _read_state(state: object) -> dict[str, object]:
    """Return a state, written or not, as a position holds it. Raise for one that could not be saved."""
    counted = count(1)

    def read(value: object, depth: int) -> object:
        if next(counted) > MOST_STATE_VALUES or depth > _DEEPEST_STATE:
            message = _("state may hold {most} values, in tuples that are at most {depth} deep.")
            raise NotationError(message.format(most=MOST_STATE_VALUES, depth=_DEEPEST_STATE))
        match value:
            case list() | tuple():
                return tuple([read(item, depth + 1) for item in value])
            case {"card": str(text)} if is_written and len(cards := parse_cards(text)) == 1:
                return cards[0]
            case Card():
                return value
            case int() if abs(value) <= LAST_DEAL:
                return value
            case str() if _is_short_text(value):
                return value
        message = _("state may hold whole numbers, short text, cards and tuples of these, but not {value}.")
        raise NotationError(message.format(value=repr(value)[:40]))

    if not isinstance(state, Mapping) or not all(map(_is_short_text, state)):
        raise NotationError(_("state must be a table whose names are short text."))
    is_written = not isinstance(state, State)
    return {name: read(value, 0) for name, value in state.items()}


def _is_short_text(text: object) -> bool:
    return isinstance(text, str) and len(text) <= _LONGEST_STATE_TEXT and text.isprintable()


def _first_few(cards: Counter[Card]) -> str:
    named = format_cards(list(cards.elements())[:_MOST_CARDS_NAMED])
    more = cards.total() - _MOST_CARDS_NAMED
    return _("{cards} and {number} more").format(cards=named, number=more) if more > 0 else named
