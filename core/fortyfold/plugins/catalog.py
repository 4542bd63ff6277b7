"""The games on offer: from plugins, from the player's folder, or by path."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from attrs import evolve

from fortyfold.engine.variant import Variant
from fortyfold.errors import FortyfoldError, RuleError, UnknownGameError
from fortyfold.i18n import _, listed
from fortyfold.plugins import paths
from fortyfold.plugins.compiler import compile_rules
from fortyfold.plugins.discovery import Plugins
from fortyfold.plugins.game_files import GameFile, Sources, find_games, id_of, rule_files_in
from fortyfold.plugins.listing import Listing, listing_of
from fortyfold.plugins.names import PREFIX, plain_name, resolve
from fortyfold.plugins.search import search
from fortyfold.plugins.solver_files import bank_beside
from fortyfold.rulefile.reader import entry, lineage, read_rules
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.source import Source
from fortyfold.rulefile.spelling import canonical, find
from fortyfold.rulefile.writer import fingerprint, resolved

_MOST_SUGGESTIONS = 4


class Catalog:
    """Finds plugins and rule files. One that is broken is reported, and harms no other game.

    A game has an id, which a player types, and an address, which its saves are filed under. Either loads it.
    `bundled` maps plugin names to modules in place of entry points, which phone and frozen builds lose.
    """

    def __init__(
        self, home: str | os.PathLike[str] | None = None, bundled: Mapping[str, str] | None = None
    ) -> None:
        self.home = Path(home) if home else paths.home()
        self._plugins = Plugins(self.home / "plugins", bundled)
        self._sources = Sources()
        self._bundled_listings: dict[str, Listing] = {}  # by id; these files never change
        self._loaded_from: WeakKeyDictionary[Variant, Sequence[Source]] = WeakKeyDictionary()
        self.refresh()

    def refresh(self) -> None:
        """Look again for files in the player's `games` folder. Edits are noticed without this."""
        self._games, self._left_out = find_games(self._plugins, self.home / "games")
        self._misnamed = paths.misnamed_files(self.home / "plugins") | paths.misnamed_files(
            self.home / "games"
        )
        self._taken = {canonical(address) for address in self._games if not address.startswith(PREFIX)}

    @property
    def problems(self) -> list[str]:
        """The plugins and files that were left out. Faults inside a rule file show when it is loaded."""
        return [
            *map(str, self._plugins.broken.values()),
            *self._plugins.clashes,
            *self._left_out,
            *self._misnamed.values(),
        ]

    def ids(self) -> list[str]:
        """Return the id of every game: plugins' games in the order offered, then the player's own."""
        return [self.id_for(address) or address for address in self._games]

    def id_for(self, address: str) -> str | None:
        """Return the shortest name that loads the game at an address, or None if it is not listed."""
        if address not in self._games:
            return None
        plain = plain_name(address)
        return address if address == plain or canonical(plain) in self._taken else plain

    def rule_files(self) -> dict[str, Traversable]:
        """Return the file of each game that is listed, by its address."""
        return {address: game.file for address, game in self._games.items()}

    def taken_ids(self) -> list[str]:
        """Return the ids that a new game of the player's cannot have. A bundled game gives way."""
        return [address for address in self._games if not address.startswith(PREFIX)]

    def plugin_names(self) -> list[str]:
        """Return the names that a new plugin cannot have."""
        return self._plugins.taken_names

    def plugin_packages(self) -> set[str]:
        """Return the names of the installed packages that hold plugins."""
        return self._plugins.packages

    def tour_files(self, problems: list[str]) -> list[tuple[Traversable, bool]]:
        """Return each tour that a plugin offers, and whether it is bundled."""
        return self._plugins.tour_files(problems)

    def listing(self, game_id: str) -> Listing:
        """Return what a list shows of a game."""
        return self._listing(self._find(game_id, self._games), self._listed_parent)

    def listings(self) -> list[Listing]:
        """Return what a list shows of each game. A faulty file has a listing too."""
        parent = cache(self._listed_parent)  # finding one goes through every name, and many games share it
        return [self._listing(game, parent) for game in self._games.values()]

    def banked(self) -> list[Listing]:
        """Return the listings of the games that have a bank. No other game's file is read."""
        games = (game for game in self._games.values() if bank_beside(game.file))
        return [self._listing(game, self._listed_parent) for game in games]

    def twins(self, rules: Rules) -> list[Listing]:
        """Return the listings of a game's twins, apart from those that are not installed."""
        prefix = PREFIX if rules.address.startswith(PREFIX) else ""  # ours never mean a player's namesake
        addresses = dict.fromkeys(resolve(prefix + name, self._games) for name in rules.twins)
        return [self.listing(address) for address in addresses if address and address != rules.address]

    def by_fame(self) -> Iterator[Listing]:
        """Yield all games, the best known first. Finding just the first is quick, for the first launch."""
        # The first is usually a plugin's own game, so that hundreds of files need not be read.
        namesakes = (self._games[name] for name in self._plugins.names if name in self._games)
        listings = (self._listing(game, self._listed_parent) for game in namesakes)
        first = next((game for game in listings if game.featured == 1), None)
        if first:
            yield first
        others = (game for game in self.listings() if game != first)
        yield from sorted(others, key=lambda game: (not game.featured, game.featured))

    def rules_of(self, game_id: str) -> Rules:
        """Return a game's rules as its files state them, without running any of its plugins."""
        game = self._find(game_id, self._games)
        draft = read_rules(self._read(game), game.id, game.address, partial(self._parent, self._games))
        if draft.faults:
            raise RuleError(*draft.faults)
        return draft.rules

    def load(self, game: str | os.PathLike[str]) -> Variant:
        """Return the game with this id or address, or in the rule file at this path."""
        if isinstance(game, str) and not game.lower().endswith(".toml") and not {"/", os.sep} & set(game):
            found, games = self._find(game, self._games), self._games
        else:
            path = self._existing_path(game)
            found, games = self._game_at(path), self._games_beside(path)
        return self._build(self._read(found), found.id, found.address, games)

    def load_text(self, text: str, game_id: str) -> Variant:
        """Return the game in a rule file that is not saved yet."""
        return self._build(Source.parse(text, f"{game_id}.toml"), game_id, game_id, self._games)

    def restore(self, data: Mapping[str, Any], game_id: str, address: str) -> Variant:
        """Return the game whose resolved rules a save holds, whatever has become of its file."""
        return self._build(Source(game_id, "", data), game_id, address, self._games, saved=True)

    def sources_of(self, variant: Variant) -> Sequence[Source]:
        """Return a game's rule file and its ancestors or, if they are not known, its resolved rules."""
        return self._loaded_from.get(variant) or [Source(variant.id, "", resolved(variant.rules))]

    def address_for(self, rules: Rules) -> str:
        """Return where to file a game from an export: with the game of its id that has the same rules."""
        for name in (rules.id, PREFIX + rules.id):
            with suppress(FortyfoldError):
                address = resolve(name, self._games)
                if address and fingerprint(self.load(address).rules) == fingerprint(rules):
                    return address
        return rules.id

    def _listing(self, game: GameFile, parent: Callable[[str], Source]) -> Listing:
        game_id = self.id_for(game.address) or game.id
        if known := self._bundled_listings.get(game_id):
            return known
        try:
            chain = lineage(self._read(game), parent, [])
        except RuleError:
            chain = []
        listing = listing_of(game, game_id, chain, self._plugins)
        if game.origin == "bundled":
            self._bundled_listings[game_id] = listing
        return listing

    def _listed_parent(self, game_id: str) -> Source:
        if found := resolve(game_id, self._games):
            return self._read(self._games[found])
        raise UnknownGameError(game_id)  # without advice, which would need the listings

    def _find(self, game_id: str, games: Mapping[str, GameFile]) -> GameFile:
        if found := resolve(game_id, games):
            return games[found]
        missing = _('There is no game "{id}".').format(id=game_id[:100])
        raise UnknownGameError(" ".join([missing, self._advice(game_id, games)]))

    def _advice(self, game_id: str, games: Mapping[str, GameFile]) -> str:
        """Return why a game may be missing, or which one may have been meant."""
        if cause := resolve(game_id, self._plugins.broken):
            return str(self._plugins.broken[cause])
        if misnamed := paths.misnamed_as(game_id, self.home / "games", ".toml"):
            return misnamed
        neighbours = [Listing(name, name, "", "") for name in games if name not in self._games]
        alike = (
            [game.id for game in search([*self.listings(), *neighbours], game_id)] if game_id.strip() else []
        )
        if not alike:
            return _("`fortyfold list` shows the games.")
        sentences = [_('Did you mean "{word}"?').format(word=alike[0])]
        if others := alike[1:_MOST_SUGGESTIONS]:
            sentences.append(_("It could also be {games}.").format(games=listed(others, "or")))
        return " ".join(sentences)

    def _existing_path(self, name: str | os.PathLike[str]) -> Path:
        typed = Path(os.path.abspath(os.path.expanduser(name)))  # noqa: PTH100, PTH111 (these never raise)
        for path in map(paths.spelt_as_on_disk, (typed, Path(f"{typed}.toml"))):
            if os.path.isfile(path):  # noqa: PTH113
                return path
        missing = _("There is no rule file {file}.").format(file=typed)
        raise UnknownGameError(
            " ".join([missing, paths.misnamed_as(id_of(typed), typed.parent, ".toml")]).strip()
        )

    def _game_at(self, path: Path) -> GameFile:
        own = self._games.get(id_of(path))
        if own and own.origin == "own" and paths.spelt_as_on_disk(Path(str(own.file)).absolute()) == path:
            return own
        return GameFile(path, id_of(path), str(path), "elsewhere")

    def _read(self, game: GameFile) -> Source:
        source = self._sources.read(game)
        parent = entry(source.data, "extends")
        # A player's klondike.toml that extends "klondike" means the bundled game, not itself.
        if isinstance(parent, str) and find(parent, [game.id]) and resolve(PREFIX + parent, self._games):
            return evolve(source, data={**source.data, find("extends", source.data) or "": PREFIX + parent})
        return source

    def _parent(self, games: Mapping[str, GameFile], game_id: str) -> Source:
        # A parent is only ever looked up among known files, so `extends` is never used as a path.
        return self._read(self._find(game_id, games))

    def _games_beside(self, path: Path) -> dict[str, GameFile]:
        """Return what a file may extend. Its neighbours come before the games in the player's folder."""
        neighbours = {id_of(file): self._game_at(file) for file in rule_files_in(path.parent)}
        offered = {address: game for address, game in self._games.items() if game.origin != "own"}
        return self._games | neighbours | offered

    def _build(
        self, source: Source, game_id: str, address: str, games: Mapping[str, GameFile], saved: bool = False
    ) -> Variant:
        draft = read_rules(source, game_id, address, partial(self._parent, games))
        plugins = {}
        for name in draft.rules.plugins:
            try:
                resolved_name, plugin = self._plugins.get(name, saved=saved)
                plugins[resolved_name] = plugin
            except RuleError as error:
                draft.faults.extend(error.faults)
        if not draft.sound_enough:
            draft.check()
        rules = evolve(draft.rules, plugins=tuple(plugins))
        drawn_by = next((each for each in draft.sources if each.sets("layout")), source)
        try:
            rules, compiled = compile_rules(rules, plugins, drawn_by is not source and drawn_by.is_bundled)
        except RuleError as error:
            draft.check(error.faults)
            raise
        draft.check()
        variant = Variant(rules, compiled, self._bank(source, address, games))
        self._loaded_from[variant] = draft.sources
        return variant

    def _bank(self, source: Source, address: str, games: Mapping[str, GameFile]) -> Path | None:
        """Return the bank beside a game's file, or else the first one along its `extends`."""
        if address in games:  # a saved game's own source no longer says what it extends
            with suppress(RuleError):
                source = self._read(games[address])
        chain = lineage(source, partial(self._parent, games), [])
        parents = [self._find(entry(each.data, "extends"), games).file for each in chain[:-1]]
        own = games[address].file if address in games else Path(address)
        return next(filter(None, map(bank_beside, [own, *parents])), None)


def load_variant(game: str | os.PathLike[str]) -> Variant:
    """Return the game with this id, or in the rule file at this path."""
    return Catalog().load(game)
