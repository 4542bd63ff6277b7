"""How a game stands among the player's others: records, streaks and the running total."""

from collections.abc import Iterable, Iterator

from fortyfold.app import Milestone, Session, describe_help, describe_rating
from fortyfold.i18n import N_, _, ngettext
from fortyfold_cli.terminal.descriptions import duration

_RECORDS = {
    "time": N_("That is your best time."),
    "moves": N_("That is the fewest moves that you have needed."),
    "score": N_("That is your best score."),
    "streak": N_("That is your longest streak."),
}


def standing(session: Session) -> Iterator[str]:
    """Yield what is special about the deal: its proof, its tour, its day or its running total."""
    game = session.game
    if not game.over and (rating := session.rating):
        yield _("This deal is proven: {rating}.").format(rating=describe_rating(rating))
    if not game.over and (found := session.profile.guide().stop_of(game)):
        tour, stop = found
        yield tour.describe(stop)
    if game.daily:
        yield _("This is the Daily Challenge of {day}. It is kept if you type new.").format(day=game.daily)
    elif (total := session.running_total()) is not None:
        yield _("Running total: {score}.").format(score=game.format_score(total))


def lines(session: Session) -> Iterator[str]:
    """Yield how a game that is over compares with the player's bests."""
    game, result = session.game, session.result()
    if game.imported:
        return
    if result.played_out:
        yield _("The solver played it out, so this is not counted as your win.")
        return
    yield _("Played with {help}.").format(help=describe_help(result.hints, result.undos))
    if game.assisted:
        yield _("It counts as assisted, so it sets no record and adds to no streak.")
    elif game.won and not game.daily and result.streak > 1:
        wins = ngettext("{count} win in a row.", "{count} wins in a row.", result.streak)
        yield wins.format(count=result.streak)
    yield from (_(sentence) for kind, sentence in _RECORDS.items() if kind in result.records)
    if result.records_without_hints - result.records:
        yield _("That is a record among your games without hints.")
    if game.won and result.best_seconds is not None and "time" not in result.records:
        yield _("Your best time is {time}.").format(time=duration(result.best_seconds))
    if result.best_score is not None and "score" not in result.records:
        yield _("Your best score is {score}.").format(score=game.format_score(result.best_score))
    if not game.daily:
        yield from standing(session)
    yield from milestone_lines(session.milestones())


def milestone_lines(milestones: Iterable[Milestone]) -> Iterator[str]:
    """Yield what a win is part of, and how to go on."""
    for milestone in milestones:
        yield milestone.text
        if milestone.play_next:
            yield _("Type next to play {name}.").format(name=milestone.next_name)
