"""The checks that plugin authors run on their variants. They need no test framework."""

import os
from collections import Counter
from collections.abc import Mapping
from typing import Any

from attrs import frozen

from fortyfold.app.profile import Profile
from fortyfold.checks.contract import CheckError, Trial
from fortyfold.checks.examination import Examination, examination
from fortyfold.engine.jobs import Job, run
from fortyfold.engine.variant import Variant
from fortyfold.errors import FortyfoldError
from fortyfold.i18n import _
from fortyfold.model.cards import parse_cards
from fortyfold.model.position import Position
from fortyfold.plugins.catalog import Catalog

__all__ = ["CheckError", "Examination", "Report", "arrange", "check_variant", "examine", "examining"]


@frozen
class Report:
    """What a check that passed has covered."""

    name: str
    moves: int


def check_variant(game: str | os.PathLike[str], *, deals: int = 10, moves: int = 150) -> Report:
    """Play up to `moves` random moves in each of the first `deals` deals of a game, by id or path.

    Raises `CheckError` for a rule that misbehaves, and what `load_variant` raises if there is no game.
    """
    catalog = Catalog()
    variant = catalog.load(game)
    played = 0
    for number in range(1, deals + 1):
        trial = Trial(catalog, variant, number)
        try:
            trial.run(moves)
        except FortyfoldError as error:
            raise CheckError(trial.report(error)) from error
        played += len(trial.moves)
    if deals and moves and not played:
        message = _("{game} cannot be played: every deal tried is won or stuck from the start.")
        raise CheckError(message.format(game=variant.name))
    return Report(variant.name, played)


def examine(game: str | os.PathLike[str], *, deals: int = 10, seconds: float = 1) -> Examination:
    """Look for what is amiss with a game that loads, and give the solver `seconds` for each of `deals`."""
    catalog = Catalog()
    return run(examination(catalog, catalog.load(game), deals, seconds))


def examining(profile: Profile, variant: Variant, *, deals: int = 10, seconds: float = 1) -> Job[Examination]:
    """Do `examine` in slices, for a window. The variant need not be saved yet."""
    return examination(profile.catalog, variant, deals, seconds)


def arrange(
    variant: Variant,
    *,
    rest: str = "stock",
    redeals_used: int = 0,
    state: Mapping[str, Any] | None = None,
    **piles: str,
) -> Position:
    """Return a position for a test: `arrange(variant, t1="<4C> KH", waste="QH")`.

    All other cards lie face down at the bottom of the pile `rest`.
    """
    named = Counter(card.up for text in piles.values() for card in parse_cards(text))
    others = [repr(card.down) for card in (Counter(variant.rules.deck) - named).elements()]
    below = {rest: " ".join([*others, piles.get(rest, "")])} if others else {}
    return variant.read_position({**piles, **below, "redeals_used": redeals_used, "state": state or {}})
