"""A day's challenges across the games, in the order in which they are offered."""

import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date

from attrs import frozen

from fortyfold.i18n import _, ngettext
from fortyfold.plugins.listing import Listing
from fortyfold.storage.dailies import Dailies, DailyOutcome

_FEATURED = 3
_PLAYED_LATELY = 4  # so many games count as the player's own, besides the favourites


@frozen
class Challenge:
    """One game's Daily Challenge of one day."""

    game: Listing
    outcome: DailyOutcome | None = None  # None until its first move

    @property
    def done(self) -> bool:
        """Whether it is won, with the solver's help or without."""
        return self.outcome in ("won", "assisted")

    @property
    def status(self) -> str:
        """How it stands, in a word or two."""
        words = {"won": _("Won"), "assisted": _("Won with help"), "begun": _("Begun"), None: _("Not played")}
        return words[self.outcome]


@frozen
class Today:
    """The challenges of a day. Each is in one of the three lists."""

    day: date
    yours: tuple[Challenge, ...]  # favourites, the game on the table, those played lately, and any begun
    featured: tuple[Challenge, ...]  # the same for everyone
    others: tuple[Challenge, ...]
    days: Dailies  # the calendar and the streak of all games together

    @property
    def challenges(self) -> tuple[Challenge, ...]:
        """All three lists, in order."""
        return self.yours + self.featured + self.others

    @property
    def next(self) -> Challenge | None:
        """The first challenge that is not done."""
        return next((each for each in self.challenges if not each.done), None)

    @property
    def summary(self) -> str:
        """How the day stands, in a sentence or two."""
        if not self.challenges:
            return _("No game that is installed has a Daily Challenge.")
        if done := sum(each.done for each in self.challenges):
            message = ngettext("{count} challenge is done.", "{count} challenges are done.", done)
            return message.format(count=done)
        return _("Every deal can be won, and is the same for everyone. One a day keeps up your streak.")


def arrange_day(
    day: date,
    games: Iterable[Listing],
    outcomes: Mapping[str, DailyOutcome],
    chosen: Collection[str],
    lately: Sequence[str],
    days: Dailies,
) -> Today:
    """Sort the challenges of some games.

    The player's own games are given by address: all that are `chosen`, and the first few played `lately`.
    """
    # By fame, so that playing one challenge does not reorder the others.
    ordered = sorted(games, key=lambda game: (not game.featured, game.featured, game.name))
    challenges = {game.address: Challenge(game, outcomes.get(game.address)) for game in ordered}
    own = {*chosen, *outcomes, *[address for address in lately if address in challenges][:_PLAYED_LATELY]}
    featured = tuple(challenges.pop(game.address) for game in _featured_on(day, ordered))
    yours = tuple(each for address, each in challenges.items() if address in own)
    others = tuple(each for address, each in challenges.items() if address not in own)
    return Today(day, yours, featured, others, days)


def _featured_on(day: date, games: Iterable[Listing]) -> list[Listing]:
    """Draw bundled games of different families by lot. The first is one that everyone knows."""

    def lot(game: Listing) -> bytes:  # each game draws its own, so a new game seldom changes a day's choice
        return hashlib.sha256(f"{day} {game.address}".encode()).digest()

    drawn = sorted((game for game in games if game.bundled), key=lot)
    families: dict[str, Listing] = {}
    for game in [game for game in drawn if game.featured][:1] + drawn:
        families.setdefault(game.family, game)
    return list(families.values())[:_FEATURED]


def describe_daily_win(day: date, today: Today) -> str:
    """Return what to tell a player who has just won a challenge of `day`."""
    sentences = [_("Today's challenge is done.") if day == today.day else _("That day's challenge is done.")]
    if day not in today.days.won:
        sentences.append(_("Win one without help, and the day counts for your streak."))
    elif streak := today.days.streak:
        message = ngettext("Daily streak: {count} day.", "Daily streak: {count} days.", streak)
        sentences.append(message.format(count=streak))
    return " ".join(sentences)
