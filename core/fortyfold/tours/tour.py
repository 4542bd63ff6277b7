"""A tour and its stops, as a front end shows them."""

from contextlib import suppress

from attrs import field, frozen

from fortyfold.engine.jobs import run
from fortyfold.engine.variant import Variant
from fortyfold.errors import NotationError
from fortyfold.i18n import _, game_text
from fortyfold.model.moves import Move
from fortyfold.plugins.listing import Listing
from fortyfold.solver.search.lines import replayed


@frozen
class Stop:
    """One deal of a tour."""

    number: int  # from 1
    game: Listing
    deal: int
    adds: str  # what its game adds to the stops before it
    won: bool = False
    under_way: bool = False
    proofs: tuple[str, ...] = field(default=(), repr=False)  # moves that are said to win it

    def winning_line(self, variant: Variant) -> tuple[Move, ...]:
        """Return the moves that win it by these rules, or () if it has no proof that holds."""
        return winning_line(variant, self.deal, self.proofs)


@frozen
class Tour:
    """A row of deals, and how far the player has come."""

    id: str
    name: str
    summary: str
    stops: tuple[Stop, ...]
    featured: int = 0  # its place at the head of the list, or 0
    bundled: bool = False

    @property
    def won(self) -> int:
        """How many of its stops are won."""
        return sum(stop.won for stop in self.stops)

    @property
    def progress(self) -> str:
        """How far the player has come, in a few words."""
        if self.won == len(self.stops):
            return _("Completed")
        return _("{won} of {stops} won").format(won=self.won, stops=len(self.stops))

    def next_stop(self, after: Stop | None = None) -> Stop | None:
        """Return the stop to play next, or None if all are won.

        It is one that is under way, or else the first that is not won. With `after`, it is the first
        beyond that stop, so that a player who has skipped one is led back to it only at the end.
        """
        waiting = [stop for stop in self.stops if not stop.won]
        ahead = (stop for stop in waiting if (stop.number > after.number if after else stop.under_way))
        return next(ahead, waiting[0] if waiting else None)

    def state_of(self, stop: Stop) -> str:
        """Return whether a stop is won, under way or the next one, in a word or two; or else ""."""
        if stop.won or stop.under_way:
            return _("Won") if stop.won else _("Under way")
        return _("Next stop") if stop == self.next_stop() else ""

    def describe(self, stop: Stop) -> str:
        """Return where in the tour a stop lies, and what it adds."""
        message = _("{tour}, stop {number} of {stops}.")
        place = message.format(tour=game_text(self.name), number=stop.number, stops=len(self.stops))
        return f"{place} {game_text(stop.adds)}".strip()

    def describe_win(self) -> str:
        """Return what to tell a player who has just won one of its stops."""
        if self.next_stop() is None:
            return _("The tour “{tour}” is complete.").format(tour=game_text(self.name))
        message = _("{tour}: {won} of {stops} stops won.")
        return message.format(tour=game_text(self.name), won=self.won, stops=len(self.stops))


def winning_line(variant: Variant, deal: int, proofs: tuple[str, ...]) -> tuple[Move, ...]:
    """Return the first of some proofs that does win a deal by these rules, or () if none does."""
    for proof in proofs:
        with suppress(NotationError):
            line = tuple(map(variant.parse_move, proof.split()))
            if run(replayed(variant, variant.deal(deal), line)):
                return line
    return ()
