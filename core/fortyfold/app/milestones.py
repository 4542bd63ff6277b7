"""What a win means beyond its own deal, and what to play next."""

from collections.abc import Callable

from attrs import frozen


@frozen
class Milestone:
    """A win that is part of something larger, such as a streak of Daily Challenges."""

    text: str  # a sentence or two for the player
    next_name: str = ""  # what `play_next` puts on the table, such as "Spider"
    play_next: Callable[[], object] | None = None  # None if nothing follows
