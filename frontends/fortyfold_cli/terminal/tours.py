"""Tours in the terminal: their list, the stops of one, and going to a stop."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from fortyfold.app import Profile, Session
from fortyfold.i18n import _, game_text
from fortyfold_cli.terminal.history import number_between

if TYPE_CHECKING:  # the launch need not wait for it
    from fortyfold.tours import Tour


def tour_lines(tours: Iterable["Tour"]) -> Iterator[str]:
    """Yield a line for each tour."""
    for tour in tours:
        yield f"{tour.id}: {game_text(tour.name)}. {tour.progress}."


def overview(profile: Profile) -> list[str]:
    """Return a line for each tour, and then why some are left out."""
    guide = profile.guide()
    return [*tour_lines(guide.tours()), *guide.problems]


def stop_lines(tour: "Tour") -> Iterator[str]:
    """Yield a tour's heading, and a line for each stop."""
    yield f"{game_text(tour.name)}. {tour.progress}. {game_text(tour.summary)}".strip()
    for stop in tour.stops:
        deal = _("{game}, deal {number}").format(game=stop.game.name, number=stop.deal)
        state = tour.state_of(stop)
        yield f"{stop.number}. {deal}{f' ({state})' if state else ''}. {game_text(stop.adds)}".strip()


def go_to_stop(session: Session, text: str) -> None:
    """Play what was typed after `tour`: a tour's id, and a stop's number unless the next one is meant."""
    name, _space, number = text.rpartition(" ")
    if not (name and number.isdecimal()):
        name, number = text, ""
    tour = session.profile.guide().find(name)
    session.play_stop(tour, tour.stops[number_between(number, 1, len(tour.stops)) - 1] if number else None)
