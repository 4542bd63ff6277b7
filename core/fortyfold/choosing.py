"""Choosing among hundreds of games: filters, orders and a surprise. docs/front-ends.md describes them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from math import inf
from random import sample
from typing import NamedTuple

from fortyfold.app.profile import Profile
from fortyfold.errors import FortyfoldError
from fortyfold.i18n import N_, _, ngettext
from fortyfold.plugins.listing import Listing
from fortyfold.plugins.search import search
from fortyfold.plugins.solver_files import LENGTHS, ODDS, SKILLS, WinShare
from fortyfold.storage.statistics import Statistics, summed

__all__ = ["FILTERS", "ORDERS", "Chooser"]

_UNMEASURED, _UNPLAYED = WinShare(0, 0), Statistics()


class Chooser:
    """The games on offer, with what one player has done in them, as they are when it is made."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.games = profile.games()

    def find(
        self,
        text: str = "",
        filters: Collection[str] = (),
        order: str | None = None,
        among: Iterable[Listing] | None = None,
    ) -> list[Listing]:
        """List the games that match a search and some of `FILTERS`, in one of `ORDERS` or else best first.

        A second filter of the same group widens the choice. Any other narrows it.
        """
        games = search(self.games if among is None else among, text)
        groups = defaultdict(list)
        for name in filters:
            groups[FILTERS[name].group or name].append(FILTERS[name])
        for group in groups.values():
            games = [game for game in games if any(each.passes(self, game) for each in group)]
        return sorted(games, key=lambda game: ORDERS[order].key(self, game)) if order else games

    def surprise(self, games: Iterable[Listing]) -> Listing | None:
        """Pick one of some games at random, or None if none of them can be played."""
        games = list(games)
        for game in sample(games, len(games)):
            with suppress(FortyfoldError):
                self._profile.load(game.address)
                return game
        return None

    def statistics(self, game: Listing) -> Statistics:
        """Return the player's counts in a game, under any rules that it has had."""
        return self._statistics.get(game.address, _UNPLAYED)

    def progress(self, game: Listing) -> str:
        """Say in a few words what the player has won or played. A deal under way is left out."""
        statistics = self.statistics(game)
        count = statistics.played - statistics.under_way
        if statistics.won:
            return _("Won {won} of {played}").format(won=statistics.won, played=count)
        message = ngettext("{count} deal played", "{count} deals played", count)
        return message.format(count=count) if count else ""

    @cached_property
    def _statistics(self) -> dict[str, Statistics]:
        by_address = defaultdict(list)
        for game in self._profile.all_statistics():
            by_address[game.address].append(game.statistics)
        return {address: summed(games) for address, games in by_address.items()}


class Filter(NamedTuple):
    """One way to keep only some games. `group` and `label` are untranslated messages."""

    group: str  # empty for a filter that stands alone
    label: str
    passes: Callable[[Chooser, Listing], bool]


class Order(NamedTuple):
    """One way to sort games. `label` is an untranslated message."""

    label: str
    key: Callable[[Chooser, Listing], float | str]


def _figures(game: Listing) -> WinShare:
    return game.solver_wins or _UNMEASURED


def _classes(group: str, member: str, labels: Mapping[str, str]) -> Iterator[tuple[str, Filter]]:
    """Yield a filter for each class that a member of `WinShare` can name."""

    def is_of(name: str) -> Callable[[Chooser, Listing], bool]:
        return lambda chooser, game: getattr(_figures(game), member) == name

    return ((name, Filter(group, label, is_of(name))) for name, label in labels.items())


def _best_odds_first(chooser: Chooser, game: Listing) -> float:
    share = _figures(game)
    return -share.won / share.deals if share.odds else inf


def _most_skill_first(chooser: Chooser, game: Listing) -> float:
    share = _figures(game)
    if share.skill is None:
        return inf
    gain = (share.won - (share.careless or 0)) / share.deals  # from -1 to 1, so it orders only within a class
    return -3 * list(SKILLS).index(share.skill) - gain


_DECKS = N_("Decks")

FILTERS: dict[str, Filter] = {
    "unplayed": Filter("", N_("Not yet played"), lambda chooser, game: not chooser.statistics(game).played),
    "beginner": Filter("", N_("For beginners"), lambda chooser, game: _figures(game).for_beginners),
    "open": Filter("", N_("All cards open"), lambda chooser, game: game.open),
    **dict(_classes(N_("Length"), "length", LENGTHS)),
    **dict(_classes(N_("Luck or skill"), "skill", SKILLS)),
    **dict(_classes(N_("Odds"), "odds", ODDS)),
    "one-deck": Filter(_DECKS, N_("One deck"), lambda chooser, game: game.decks == 1),
    "two-decks": Filter(_DECKS, N_("Two decks"), lambda chooser, game: game.decks == 2),
    "more-decks": Filter(_DECKS, N_("More decks"), lambda chooser, game: game.decks > 2),
}

ORDERS: dict[str, Order] = {
    "name": Order(N_("By name"), lambda chooser, game: game.name.casefold()),
    "played": Order(N_("Most played"), lambda chooser, game: -chooser.statistics(game).played),
    "won": Order(N_("Most won"), lambda chooser, game: -chooser.statistics(game).won),
    "length": Order(N_("Shortest"), lambda chooser, game: _figures(game).moves or inf),
    "odds": Order(N_("Best odds"), _best_odds_first),
    "skill": Order(N_("Most skill"), _most_skill_first),
}
