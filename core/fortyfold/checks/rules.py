"""Rules that never apply. Each is found by loading the game without it, and comparing the play."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from fortyfold.checks.playouts import DEALS, Playouts
from fortyfold.engine.jobs import Work
from fortyfold.engine.rules import description_of
from fortyfold.engine.variant import Variant
from fortyfold.errors import Fault, FortyfoldError
from fortyfold.i18n import _
from fortyfold.model.moves import Move
from fortyfold.model.position import Position
from fortyfold.plugins.catalog import Catalog
from fortyfold.plugins.names import plain_name
from fortyfold.rulefile.reader import entry
from fortyfold.rulefile.schema import WORDING
from fortyfold.rulefile.source import Source
from fortyfold.rulefile.spelling import find
from fortyfold.rulefile.writer import fingerprint, resolved

_Data = dict[str, Any]
_NOT_PLAY = (*WORDING, "format", "plugins", "scoring", "counters")
_MANY_DEALS = 500  # a plugin may be there to mend a rare deal
_HIGH_DEALS = (2**31 + 1, 2**32 + 1, 2**62)  # a shuffle may differ only for these


class IdleRules:
    """Tries the keys and the plugins that a game's own files name. `own` are those files."""

    def __init__(self, catalog: Catalog, variant: Variant, playouts: Playouts, own: Sequence[Source]) -> None:
        self._catalog, self._variant, self._playouts, self._own = catalog, variant, playouts, own
        self._data = resolved(variant.rules)

    def plugins(self) -> Work[list[Fault]]:
        """Return a fault for each plugin that has nothing to act on."""
        named = [plain_name(name) for source in self._own for name in entry(source.data, "plugins") or ()]
        found = []
        for name in self._data["plugins"]:
            if name != "standard" and find(plain_name(name), named) and (yield from self._is_idle(name)):
                message = _('"{plugin}" has nothing to act on in this game. Remove it, or add what it needs.')
                found.append(Fault("plugins", message.format(plugin=plain_name(name))))
        return found

    def _is_idle(self, plugin: str) -> Work[bool]:
        """Return whether the game plays alike without a plugin, or whatever number its options hold."""
        table = find(plain_name(plugin), self._variant.rules.options)
        data = {key: value for key, value in self._data.items() if key != table}
        without = self._load(data | {"plugins": [name for name in data["plugins"] if name != plugin]})
        if not without or _outline(without) != _outline(self._variant):
            return False
        if (yield from self._plays_alike(without, _MANY_DEALS)):
            only_informs = _sentences(without) == _sentences(self._variant)
            return not (only_informs and _captions(without) != _captions(self._variant))
        options = self._data[table] if table else {}
        if not table or not options or any(type(value) is not int for value in options.values()):
            return False
        for key, value in options.items():
            other = self._load(self._data | {table: options | {key: 0 if value else 1}})
            if not (other and (yield from self._plays_alike(other))):
                return False
        return True

    def keys(self) -> Work[list[Fault]]:
        """Return a remark on each key without which the playouts are the same."""
        found = []
        for path, item in _removable(self._data):
            key = ".".join(path)
            if path[0] in _NOT_PLAY or not any(each.sets(key) for each in self._own):
                continue
            other = self._load(_without(self._data, path, item))
            differs = other and fingerprint(other.rules) != fingerprint(self._variant.rules)
            if other and differs and (yield from self._plays_alike(other)) and self._was_tried(key):
                whole = _("this never applied: {deals} random games went the same without it.")
                part = _("entry {number} never applied: {deals} random games went the same without it.")
                message = whole if item is None else part
                found.append(Fault(key, message.format(deals=DEALS, number=(item or 0) + 1)))
            yield
        return found

    def _was_tried(self, key: str) -> bool:
        """Return False for a key of foundations that the playouts never built on, as with whole runs."""
        groups = self._variant.rules.foundation_groups
        names = [name for group in groups if key.startswith(f"{group.key}.") for name in group.names]
        return not names or any(move.target in names for sample in self._playouts for move in sample.legal)

    def actions(self) -> Work[list[Fault]]:
        """Return a fault for each action that is never possible, and each counter that never counts."""
        # Like actions, such as a discard for each column, are idle only if all of them are.
        actions = {action.move: action.title for action in self._variant.actions}
        titles, counters = list(dict.fromkeys(actions.values())), list(self._variant.counters)
        for position, legal, after in self._playouts:
            if not titles and not counters:
                break
            possible = {actions.get(move) for move in legal}
            titles = [title for title in titles if title not in possible]
            counters = [each for each in counters if each.name not in (*position.state, *after.state)]
            yield
        never_possible = _("the action “{title}” is never possible.")
        never_set = _('the counter “{title}” is always 0: no rule sets "{name}" in `state`.')
        return [
            *(Fault("plugins", never_possible.format(title=title)) for title in titles),
            *(
                Fault("counters", never_set.format(title=each.title, name=each.name), ("plugins",))
                for each in counters
            ),
        ]

    def _load(self, data: _Data) -> Variant | None:
        rules = self._variant.rules
        try:
            return self._catalog.restore(data, rules.id, rules.address)
        except FortyfoldError:
            return None

    def _plays_alike(self, other: Variant, deals: int = DEALS) -> Work[bool]:
        """Return whether another variant has the same deals, moves and outcomes in all the playouts."""
        variant = self._variant
        try:
            if _outline(other) != _outline(variant):
                return False
            for deal in (*range(1, deals + 1), *_HIGH_DEALS):
                if other.deal(deal) != variant.deal(deal):
                    return False
                yield
            for position, legal, _after in self._playouts:
                if other.legal_moves(position) != legal or _outcomes(other, position, legal) != _outcomes(
                    variant, position, legal
                ):
                    return False
                yield
        except Exception:  # one of the two cannot cope with a position, so they differ
            return False
        return True


def _outcomes(variant: Variant, position: Position, legal: list[Move]) -> list[object]:
    reached = [variant.compiled.after_move(variant.shift(position, move), move) for move in legal]
    scores = [
        variant.own_score([position, after], [move]) for move, after in zip(legal, reached, strict=True)
    ]
    return [*reached, *scores, variant.is_won(position)]


def _outline(variant: Variant) -> list[object]:
    """Return what random play cannot be counted on to show, since it seldom wins."""
    compiled = variant.compiled
    score = variant.score and variant.score.description
    strategy = getattr(compiled.strategy, "__qualname__", None)
    return [variant.piles, description_of(compiled.goal, "?"), variant.ending, score, strategy]


def _sentences(variant: Variant) -> list[str]:
    rules = variant.compiled.deal, variant.compiled.after_move
    return [
        *map(description_of, rules),
        *(variant.pile_rule(pile.name).description for pile in variant.piles),
        *variant.compiled.limits,
    ]


def _captions(variant: Variant) -> tuple[object, ...]:
    compiled = variant.compiled
    return len(compiled.statuses), len(compiled.labels), compiled.counters, compiled.help


def _removable(
    data: Mapping[str, Any], path: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], int | None]]:
    """Yield the path of each key. A list of tables is yielded once for each entry, with its index."""
    for key, value in data.items():
        if isinstance(value, Mapping):
            yield from _removable(value, (*path, key))
        elif isinstance(value, list | tuple) and value and isinstance(value[0], Mapping):
            yield from (((*path, key), item) for item in range(len(value)))
        else:
            yield (*path, key), None


def _without(data: _Data, path: tuple[str, ...], item: int | None) -> _Data:
    table = copy = deepcopy(data)
    for part in path[:-1]:
        table = table[part]
    value = table.pop(path[-1])
    if item is not None:
        table[path[-1]] = [*value[:item], *value[item + 1 :]]
    return copy
