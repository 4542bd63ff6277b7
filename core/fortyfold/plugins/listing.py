"""What a list shows of a game. It is read straight from the rule files: loading them all takes seconds."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from attrs import frozen

from fortyfold.plugins.discovery import Plugins
from fortyfold.plugins.game_files import GameFile
from fortyfold.plugins.solver_files import WinShare, bank_beside, win_share_of
from fortyfold.rulefile.reader import name_from
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.source import Source
from fortyfold.rulefile.spelling import canonical
from fortyfold.rulefile.words import whole_decks

_DEFAULTS = Rules()

_Value = TypeVar("_Value")


@frozen
class Listing:
    """A game in a list."""

    id: str  # what a player types
    name: str
    family: str
    summary: str
    address: str = ""  # what its saves are filed under
    aliases: tuple[str, ...] = ()  # its other names
    featured: int = 0  # its place among the games that everyone knows, or 0
    decks: int = 1  # counted in decks of four suits
    open: bool = False  # whether every card lies face up from the deal
    bundled: bool = False
    own: bool = False  # whether its file is in the player's `games` folder
    solver_wins: WinShare | None = None  # how often the solver wins it, if that was measured
    has_bank: bool = False  # whether proven deals come with it, for levels and the Daily Challenge
    runs_own_code: bool = False  # whether it names a plugin that is not bundled


def listing_of(game: GameFile, game_id: str, chain: Sequence[Source], plugins: Plugins) -> Listing:
    """Make a listing from a file and its ancestors. A key that is faulty counts as missing."""
    keys = _Keys([source.data for source in chain])
    own = _Keys([source.data for source in chain[:1]])
    suits = keys.get("suits", list[object]())
    named = [name for source in chain for name in _Keys([source.data]).get("plugins", list[object]())]
    return Listing(
        id=game_id,
        name=" ".join(own.get("name", "").split()) or name_from(game.id),
        family=" ".join(keys.get("family", "").split()) or _DEFAULTS.family,
        summary=own.get("summary", "").strip(),
        address=game.address,
        aliases=tuple(alias for alias in own.get("aliases", list[object]()) if isinstance(alias, str)),
        featured=own.get("featured", 0),
        decks=whole_decks(keys.get("decks", _DEFAULTS.decks), len(suits or _DEFAULTS.suits)),
        open=own.get("open", False) or _is_open(keys),
        bundled=game.origin == "bundled",
        own=game.origin == "own",
        solver_wins=win_share_of(game),
        has_bank=bool(bank_beside(game.file)),
        runs_own_code=any(isinstance(name, str) and plugins.is_own(name) for name in named),
    )


class _Keys:
    """One table as a file and its ancestors write it, nearest first. Nothing in it has been checked."""

    def __init__(self, tables: Iterable[Mapping[str, Any]]) -> None:
        self._values: dict[str, list[Any]] = {}
        for table in tables:
            for key, value in table.items():
                self._values.setdefault(canonical(key), []).append(value)

    def get(self, key: str, default: _Value) -> _Value:
        """Return a key's value, if it has the type of the default."""
        value = self.written(key, default)
        return value if type(value) is type(default) else default

    def written(self, key: str, default: object) -> Any:
        return self._values.get(canonical(key), [default])[0]

    def table(self, key: str) -> "_Keys":
        return _Keys(value for value in self._values.get(canonical(key), ()) if isinstance(value, dict))

    def tables(self) -> list["_Keys"]:
        return [self.table(key) for key, values in self._values.items() if isinstance(values[0], dict)]


def _is_open(keys: _Keys) -> bool:
    """Return whether the keys deal every card face up."""
    if keys.table("stock").get("to", "") != "none":
        return False
    if any(
        isinstance(step, dict) and _Keys([step]).get("face_down", "")
        for step in keys.get("deal", list[Any]())
    ):
        return False
    tableau, reserves = keys.table("tableau"), keys.table("reserves")
    hides_reserves = (
        reserves.get("piles", 0)
        and reserves.written("cards", 1) != 1
        and reserves.get("face_up", "") != "all"
    )
    columns = (tableau, *tableau.tables())
    return not hides_reserves and all(group.written("face_up", "all") == "all" for group in columns)
