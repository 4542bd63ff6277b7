"""What the table says when a game is over: its figures beside the player's bests, and the streak."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from fortyfold import Game
from fortyfold.app import Milestone, Result, Session, describe_help
from fortyfold.i18n import _, ngettext
from fortyfold_kivy.play.notices import Action, Figure, Notice, clock_text


def ending_notice(session: Session, actions: tuple[Action, ...]) -> Notice:
    """Return the panel for a won game, or a line that leaves the cards of an ended one in sight."""
    game, result = session.game, session.result()
    if result.played_out:
        return Notice(_("The solver played it out, so this is not counted as your win."), actions, "good")
    sentences = list(_win_sentences(game, result) if game.won else _end_sentences(game, result))
    sentences.append(_("Played with {help}.").format(help=describe_help(result.hints, result.undos)))
    if result.records_without_hints - result.records:
        sentences.append(_("That is a record among your games without hints."))
    if (total := session.running_total()) is not None:
        sentences.append(_("Your total is {total}.").format(total=game.format_score(total)))
    if not game.won:
        return Notice(" ".join(sentences), actions, "good")
    figures = tuple(_figures(game, result))
    return Notice(" ".join(sentences), actions, "good", heading=_("You won!"), figures=figures)


def with_milestones(
    notice: Notice, milestones: Iterable[Milestone], deal: Callable[[Callable[[], object]], object]
) -> Notice:
    """Return a notice that begins with what the win is part of. `deal` runs the call of a Next button."""
    texts, buttons = [], []
    for milestone in milestones:
        texts.append(milestone.text)
        if milestone.play_next:
            label = _("Next: {name}").format(name=milestone.next_name)
            buttons.append(Action("Next", label, partial(deal, milestone.play_next)))
    return notice._replace(text=" ".join([*texts, notice.text]).strip(), actions=(*buttons, *notice.actions))


def _win_sentences(game: Game, result: Result) -> Iterator[str]:
    if game.assisted:
        yield _("It counts as assisted.")
    elif result.streak > 1:
        yield ngettext("{count} win in a row.", "{count} wins in a row.", result.streak).format(
            count=result.streak
        )
        if "streak" in result.records:
            yield _("That is your longest streak.")


def _end_sentences(game: Game, result: Result) -> Iterator[str]:
    yield _("The game is over.")
    if result.score is None:
        yield game.variant.ending
        return
    yield _("You scored {score}.").format(score=game.format_score(result.score))
    if "score" in result.records:
        yield _("That is a new record.")
    elif result.best_score is not None:
        yield _("Your best is {score}.").format(score=game.format_score(result.best_score))


def _figures(game: Game, result: Result) -> Iterator[Figure]:
    best_time = "" if result.best_seconds is None else clock_text(result.best_seconds)
    yield Figure(_("Time"), clock_text(result.seconds), best_time, "time" in result.records)
    best_moves = "" if result.best_moves is None else str(result.best_moves)
    yield Figure(_("Moves"), str(result.moves), best_moves, "moves" in result.records)
    if result.score is not None:
        best_score = "" if result.best_score is None else game.format_score(result.best_score)
        yield Figure(_("Score"), game.format_score(result.score), best_score, "score" in result.records)
