"""The gallery's filters."""

from collections.abc import Callable, Collection, Iterable

from attrs import frozen

from fortyfold.app import Listing
from fortyfold.i18n import N_

_OFTEN, _SOMETIMES = 60, 20  # the least percentages of its deals that the solver has won


@frozen
class Filter:
    """One button. Filters of the same `kind` widen the choice; those of different kinds narrow it."""

    name: str
    kind: str
    label: str
    passes: Callable[[Listing], bool]


def _won(least: int, below: int) -> Callable[[Listing], bool]:
    def passes(game: Listing) -> bool:
        share = game.solver_wins
        return share is not None and share.conclusive and least <= share.percent < below

    return passes


FILTERS = (
    Filter("one deck", "decks", N_("One deck"), lambda game: game.decks == 1),
    Filter("two decks", "decks", N_("Two decks"), lambda game: game.decks == 2),
    Filter("more decks", "decks", N_("More decks"), lambda game: game.decks > 2),
    Filter("open", "open", N_("All cards open"), lambda game: game.open),
    Filter("often won", "won", N_("Often won"), _won(_OFTEN, 101)),
    Filter("sometimes won", "won", N_("Sometimes won"), _won(_SOMETIMES, _OFTEN)),
    Filter("seldom won", "won", N_("Seldom won"), _won(0, _SOMETIMES)),
)


def filtered(games: Iterable[Listing], names: Collection[str]) -> list[Listing]:
    """Return the games that pass, for each kind of filter named, at least one of that kind."""
    chosen = [each for each in FILTERS if each.name in names]
    kinds = {each.kind for each in chosen}
    return [game for game in games if {each.kind for each in chosen if each.passes(game)} == kinds]
