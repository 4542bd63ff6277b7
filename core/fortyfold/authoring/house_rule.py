"""A house rule in the making: a game's rules with some keys changed, as a short rule file."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

import tomli_w
from attrs import frozen

from fortyfold.app.profile import Profile
from fortyfold.authoring.own_games import add_game, check_name
from fortyfold.engine.variant import Variant
from fortyfold.errors import Fault, FortyfoldError, RuleError
from fortyfold.i18n import _
from fortyfold.rulefile.foundation_keys import PER_PILE
from fortyfold.rulefile.schema import FORMAT, NOT_INHERITED, WORDING, Rules
from fortyfold.rulefile.shapes import Key, Named, Shape, Table, table_of
from fortyfold.rulefile.source import key_path
from fortyfold.rulefile.values import unstructure
from fortyfold.rulefile.writer import differences, resolved

KeyPath = tuple[str, ...]
_PER_PILE = ("cards", "face_up", *PER_PILE)


@frozen
class KeyGroup:
    """The keys of one table. Its `path` is () at the top, and ("sets", "0") for the first set."""

    path: KeyPath
    title: str  # in the player's language
    keys: tuple[Key, ...]


class HouseRule:
    """A draft. Each `set` loads it afresh, into `variant` or else `faults`."""

    def __init__(self, parent: Variant, profile: Profile) -> None:
        self.parent, self._profile, self._catalog = parent, profile, profile.catalog
        self._original = resolved(parent.rules)
        self._data = deepcopy(self._original)
        self.name = _("My {game}").format(game=parent.name)[:60]
        self.variant = parent  # the latest version that had no faults
        self.faults: tuple[Fault, ...] = ()

    @property
    def changes(self) -> dict[str, Any]:
        """The keys that differ from the parent's, as tables within tables."""
        return differences(self._original, self._data)

    def groups(self) -> Iterator[KeyGroup]:
        """Yield each table of rules, followed by those inside it; then those of the game's plugins."""
        top = tuple(key for key in table_of(Rules).keys if key.name not in (*WORDING, "plugins"))
        yield from self._groups((), _("Game"), Table(Rules, top))
        for name, options in self.parent.rules.options.items():
            yield from self._groups((name,), name.replace("_", " ").capitalize(), table_of(type(options)))

    def _groups(self, path: KeyPath, title: str, shape: Shape) -> Iterator[KeyGroup]:
        inner = [name for name, held in self.get(path).items() if isinstance(held, dict)]
        keys = {key.name: key for key in shape.keys} if isinstance(shape, Table) else {}
        yield KeyGroup(path, title, tuple(key for key in keys.values() if key.name not in inner))
        further = (
            shape.groups if isinstance(shape, Table) else shape.item if isinstance(shape, Named) else None
        )
        for name in inner:
            if key := keys.get(name):
                yield from self._groups((*path, name), _(key.title), key.shape)
            elif further:  # a group that the file has named, such as [foundations.NAME]
                yield from self._groups((*path, name), name.capitalize(), further)
        for key in keys.values():
            if key.entry and isinstance(entries := self.get((*path, key.name)), list) and entries:
                if not path:
                    yield KeyGroup((key.name,), _(key.title), ())
                for number in range(len(entries)):
                    own = " ".join([_(key.title), str(number + 1)])
                    yield from self._groups(
                        (*path, key.name, str(number)), f"{title} › {own}" if path else own, key.entry
                    )

    def get(self, path: KeyPath) -> Any:
        """Return a key's value in the draft, as TOML data."""
        return _at(self._data, path)

    def original(self, path: KeyPath) -> Any:
        """Return a key's value in the parent."""
        return _at(self._original, path)

    def set(self, path: KeyPath, value: object) -> None:
        """Change a key, and load the draft again. An empty table adds one, and None leaves a key out."""
        table = _at(self._data, path[:-1])
        table[path[-1]] = unstructure(value)
        if value is None:
            del table[path[-1]]
        for depth, part in enumerate(path[:-1], 1):
            if part.isdigit() and path[-1] != "says":  # the author's words for an entry may be untrue now
                self.get(path[:depth]).pop("says", None)
        if path[-1] == "piles" and isinstance(value, int) and value:
            for key in _PER_PILE:  # a list with an item for each pile keeps in step
                if isinstance(items := table.get(key), list) and items:
                    table[key] = _resized(items, value)
        try:
            self.variant, self.faults = self._catalog.load_text(self.text(), "house-rule"), ()
            self.variant.deal(1)
        except FortyfoldError as error:
            self.variant = self.variant if isinstance(error, RuleError) else self.parent
            self.faults = error.faults if isinstance(error, RuleError) else (Fault("", str(error)),)

    def faults_at(self, path: KeyPath) -> list[Fault]:
        """Return the faults of one key."""
        return [fault for fault in self.faults if key_path(fault.key) == key_path(".".join(path))]

    def text(self) -> str:
        """Return the rule file: `extends` and the differences, or every key if the parent has no id."""
        head = {"format": FORMAT, "name": self.name.strip()}
        if parent_id := self._catalog.id_for(self.parent.rules.address):
            return tomli_w.dumps(head | {"extends": parent_id} | self._with_own_score(self.changes))
        return tomli_w.dumps(
            head | {key: value for key, value in self._data.items() if key not in (*head, *NOT_INHERITED)}
        )

    def _with_own_score(self, changes: dict[str, Any]) -> dict[str, Any]:
        """Name the parent's own score, which a child has only if it asks, unless another was chosen."""
        own, scoring = self.parent.rules.scoring.own, changes.get("scoring", {})
        if not (own and own.optional) or "mode" in scoring:
            return changes
        return changes | {"scoring": {"own": {}} | scoring}

    def save(self) -> str:
        """Write a new file in the player's folder, and return its id."""
        check_name(self._profile, self.name)
        return add_game(self._profile, self.text())


def _resized(items: list[Any], length: int) -> list[Any]:
    """Cut a list, or extend it: numbers by repeating the last, colours and suits by going round."""
    more = items[-1:] if isinstance(items[0], int) else items
    return (items + more * length)[:length]


def _at(data: Any, path: KeyPath) -> Any:
    for part in path:
        if isinstance(data, list):
            data = data[int(part)] if int(part) < len(data) else None
        else:
            data = data.get(part) if isinstance(data, dict) else None
    return data
