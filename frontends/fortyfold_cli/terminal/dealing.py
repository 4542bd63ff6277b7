"""The terminal's `new`: a deal by number or by difficulty, and the game's twins."""

from collections.abc import Callable, Iterator

from fortyfold import FortyfoldError, NotationError
from fortyfold.app import Session, parse_deal
from fortyfold.i18n import _, listed


def new_deal(session: Session, wish: str, say: Callable[[str], object]) -> None:
    """Deal by a number, by a difficulty that then stays with the game, or as before if `wish` is empty."""
    if wish and not wish.isalpha():
        session.new_deal(parse_deal(wish))
        return
    if wish:
        try:
            session.choose_difficulty(wish)
        except FortyfoldError as error:
            raise NotationError(" ".join([str(error), _("Or name a deal by a whole number.")])) from error
        say(_("Your choice stays with this game."))
    searches = session.difficulty == "winnable"
    if searches:
        say(_("Looking for a winnable deal."))
    is_proven = session.new_deal(level=wish if wish in session.levels else None)
    if searches and not is_proven and not session.game.steps:
        say(_("None was found, so this deal may not be winnable."))


def twins(session: Session) -> Iterator[str]:
    """Yield a line that offers the games that are nearly the same, if there are any."""
    if found := session.profile.twins(session.game.variant):
        commands = listed((f"game {twin.id}" for twin in found), "or")
        yield _("For nearly the same game, type {commands}.").format(commands=commands)
