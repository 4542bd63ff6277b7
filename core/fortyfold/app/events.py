"""What a session tells its listeners. Each change is saved before it is told."""

from collections.abc import Callable

from attrs import frozen

from fortyfold.engine.game import Game
from fortyfold.model.moves import Move


class Event:
    """The base of all events. Later releases add kinds, so ignore those that you do not know."""


@frozen
class Dealt(Event):
    """Another game is on the table: a new deal, a retry, a saved game or one that was taken back."""

    game: Game


@frozen
class StopReached(Event):
    """The game that was just dealt is a stop of a tour. `text` says which, and what it adds."""

    text: str


@frozen
class Moved(Event):
    """Moves were made, by the player or for them."""

    moves: tuple[Move, ...]


@frozen
class Rewound(Event):
    """Undo, redo or a jump led to another position of the same game."""


@frozen
class SettingsChanged(Event):
    """The player's options have changed."""


@frozen
class SavingChanged(Event):
    """Saving has stopped, and `problem` says why; or it works again, and `problem` is None."""

    problem: str | None


@frozen
class Alert(Event):
    """Something went wrong that the player should know of. Play can go on."""

    text: str


Listener = Callable[[Event], object]


class Listeners:
    """Sends events to all who subscribed. Trouble that comes before the first of them waits for it."""

    def __init__(self) -> None:
        self._listeners: list[Listener] = []
        self._unheard: list[Event] = []

    def add(self, listener: Listener) -> None:
        self._listeners.append(listener)
        while self._unheard:
            listener(self._unheard.pop(0))

    def send(self, event: Event) -> None:
        if not self._listeners and isinstance(event, Alert | SavingChanged) and event not in self._unheard:
            self._unheard.append(event)
        for listener in self._listeners:
            listener(event)
