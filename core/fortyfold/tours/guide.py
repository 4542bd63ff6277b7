"""Finding the tours on offer, and the player's place in each."""

import os
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple

from fortyfold.engine.game import Game
from fortyfold.errors import Fault, FortyfoldError, RuleError, UnknownGameError
from fortyfold.i18n import _, game_text
from fortyfold.plugins.catalog import Catalog
from fortyfold.plugins.game_files import Origin, id_of, rule_files_in
from fortyfold.plugins.listing import Listing
from fortyfold.plugins.names import PREFIX, plain_name, resolve
from fortyfold.plugins.paths import misnamed_files
from fortyfold.rulefile.reader import name_from
from fortyfold.rulefile.spelling import did_you_mean, find
from fortyfold.storage.own_tours import FOLDER, won_deals
from fortyfold.storage.store import Store
from fortyfold.tours.files import TourFile, raise_faults
from fortyfold.tours.tour import Stop, Tour


class Offer(NamedTuple):
    """A tour's file, before it is read."""

    id: str  # the shortest name that finds it
    file: Traversable
    origin: Origin


class Guide:
    """Knows the tours of the plugins and of the player's folder. Get one from `Profile.guide` for each use.

    A tour that is broken is left out and named in `problems`, and harms no other.
    """

    def __init__(self, catalog: Catalog, saves: Callable[[], AbstractContextManager[Store]]) -> None:
        self.catalog = catalog  # internal, as is all under "For the author's commands"
        self.folder = catalog.home / FOLDER
        self.problems = list(misnamed_files(self.folder).values())
        self._saves = saves
        self._offers = self._find_offers()

    def tours(self) -> list[Tour]:
        """List every sound tour: the featured ones, then the others by name."""
        self.catalog.refresh()
        tours = []
        for offer in self._offers.values():
            try:
                tours.append(self._tour(offer, TourFile.read(offer.file)))
            except RuleError as error:
                self.problems += [] if str(error) in self.problems else [str(error)]
        return sorted(
            tours, key=lambda tour: (not tour.featured, tour.featured, game_text(tour.name).casefold())
        )

    def find(self, tour: str | os.PathLike[str]) -> Tour:
        """Return the tour with this id, or in the file at this path. Raises `FortyfoldError`."""
        offer = self.offer_of(tour)
        return self._tour(offer, TourFile.read(offer.file))

    def stop_of(self, game: Game) -> tuple[Tour, Stop] | None:
        """Return the tour and the stop that a game is the deal of, however the player came to it."""
        for offer in () if game.imported else self._offers.values():
            with suppress(RuleError):
                file = TourFile.read(offer.file)
                if all(stop.deal != game.deal for stop in file.keys.stops):
                    continue  # spares every other win the search for this tour's games
                tour = self._tour(offer, file)
                for stop in tour.stops:
                    if (stop.game.address, stop.deal) == (game.variant.rules.address, game.deal):
                        return tour, stop
        return None

    # For the author's commands

    def offer_of(self, tour: str | os.PathLike[str]) -> Offer:
        """Return the file that an id or a path means."""
        name = os.fspath(tour)
        if isinstance(tour, os.PathLike) or name.lower().endswith(".toml") or {"/", os.sep} & set(name):
            path = Path(os.path.abspath(os.path.expanduser(name)))  # noqa: PTH100, PTH111 (these never raise)
            offered = (offer for offer in self._offers.values() if offer.file == path)
            return next(offered, Offer(id_of(path), path, "elsewhere"))
        if found := resolve(name, self._offers):
            return self._offers[found]
        ids = [offer.id for offer in self._offers.values()]
        advice = did_you_mean(name, ids).strip() or _("`fortyfold tours` shows the tours.")
        raise FortyfoldError(" ".join([_('There is no tour "{id}".').format(id=name[:100]), advice]))

    def games_of(self, offer: Offer, file: TourFile, more_faults: Iterable[Fault] = ()) -> list[Listing]:
        """Return the game of each stop. Raises `RuleError` for those that are missing, and `more_faults`."""
        games, faults = [], list(more_faults)
        first_stops: dict[tuple[str, int | None], int] = {}
        for index, stop in enumerate(file.keys.stops):
            try:
                games.append(game := self._game(stop.game, offer.origin))
            except UnknownGameError as error:
                faults.append(file.fault(index, "game", str(error)))
                continue
            first = first_stops.setdefault((game.address, stop.deal), index)
            if first != index and stop.deal is not None:
                message = _("stop {number} has this very deal. Choose another.").format(number=first + 1)
                faults.append(file.fault(index, "deal", message))
        raise_faults(faults)
        return games

    def _find_offers(self) -> dict[str, Offer]:
        """Return the tours by address. Ours give up their plain id to any other of that name."""
        from_plugins = self.catalog.tour_files(self.problems)
        others: list[tuple[Traversable, Origin]] = [
            (file, "package") for file, ours in from_plugins if not ours
        ]
        others += [(file, "own") for file in rule_files_in(self.folder)]
        offers: dict[str, Offer] = {}
        for file, origin in others:
            name = id_of(file)
            if name == plain_name(name) and not find(name, offers):
                offers[name] = Offer(name, file, origin)
            elif all(offer.file != file for offer in offers.values()):
                message = _('{file} is not listed: there is a tour "{id}" already. Rename it.')
                self.problems.append(message.format(file=file, id=name))
        bundled = {id_of(file): file for file, ours in from_plugins if ours}
        return offers | {
            PREFIX + name: Offer(PREFIX + name if find(name, offers) else name, file, "bundled")
            for name, file in bundled.items()
        }

    def _game(self, name: str, origin: Origin) -> Listing:
        """Return the game that a tour means. Only in the player's tours do the player's games come first."""
        game = self.catalog.listing(PREFIX + name if origin == "bundled" else name)
        if origin == "package" and game.own:
            with suppress(UnknownGameError):
                return self.catalog.listing(PREFIX + name)
        return game

    def _tour(self, offer: Offer, file: TourFile) -> Tour:
        advice = _("is missing. To have one found, run `fortyfold tours {tour} --prove`.")
        name = offer.file if offer.origin == "elsewhere" else offer.id
        written = list(enumerate(file.keys.stops))
        unproved = (
            file.fault(i, "deal", advice.format(tour=name)) for i, stop in written if stop.deal is None
        )
        games, proofs = self.games_of(offer, file, unproved), list(file.proofs())
        stops = tuple(
            Stop(
                number=index + 1,
                game=game,
                deal=stop.deal,
                adds=_one_line(stop.adds),
                won=(game.address, stop.deal) in self._won,
                under_way=(game.address, stop.deal) in self._under_way,
                proofs=tuple(moves for deal, moves in proofs if deal == stop.deal),
            )
            for (index, stop), game in zip(written, games, strict=True)
            if stop.deal is not None
        )
        keys = file.keys
        title = _one_line(keys.name) or name_from(file.id)
        return Tour(offer.id, title, _one_line(keys.summary), stops, keys.featured, offer.origin == "bundled")

    @cached_property
    def _won(self) -> set[tuple[str, int]]:
        with self._saves() as store:
            return store.read(won_deals, set())

    @cached_property
    def _under_way(self) -> set[tuple[str, int]]:
        with self._saves() as store:
            return {(record.address, record.deal) for record in store.unfinished()}


def _one_line(text: str) -> str:
    return " ".join(text.split())
