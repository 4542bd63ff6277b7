"""The one line in which the table speaks to the player, and the cues on which the window redraws."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from attrs import define, field

from fortyfold import FortyfoldError

# What has just changed, for widgets to draw and for sounds to be played.
Cue = Literal[
    "deal",
    "move",
    "draw",
    "home",
    "rewind",
    "win",
    "drop",
    "refuse",
    "find",
    "review",
    "rules",
    "hide rules",
    "notice",
    "settings",
]
POSITION_CUES = ("deal", "move", "draw", "home", "rewind", "win")  # those on which cards have moved


class Action(NamedTuple):
    """A button on a notice. `name` identifies it in any language."""

    name: str
    label: str
    run: Callable[[], object]


class Figure(NamedTuple):
    """A figure of a finished game, and the player's best before it, or ""."""

    title: str
    value: str
    best: str
    is_record: bool


class Notice(NamedTuple):
    text: str
    actions: tuple[Action, ...] = ()
    tone: Literal["plain", "warning", "good"] = "plain"
    working: bool = False  # shown with the progress of the search
    heading: str = ""  # such as "You won!"; it makes the notice a panel, beside the celebration
    figures: tuple[Figure, ...] = ()  # shown on such a panel


@define
class Notices:
    """Holds notices in layers. One that is hidden by another comes back after it."""

    passing: Notice | None = None  # goes away by itself
    standing: Notice | None = None  # true of this position: stuck, won, ready to finish
    lesson: Notice | None = None  # the goal or a step of a lesson, which gives way to all others
    alerts: list[str] = field(factory=list)  # every problem so far
    listeners: list[Callable[[Cue], None]] = field(factory=list)
    _unread: list[str] = field(factory=list)  # each is shown until the player acknowledges it
    _cues: list[Cue] = field(factory=list)  # the one being announced, and those that wait for it

    def announce(self, cue: Cue) -> None:
        """Tell every listener. A cue that a listener gives waits until all have heard the one before."""
        self._cues.append(cue)
        if len(self._cues) > 1:
            return
        try:
            for waiting in self._cues:
                for listener in self.listeners:
                    listener(waiting)
        finally:
            self._cues.clear()

    def say(self, notice: Notice | None, cue: Cue = "notice") -> None:
        """Show a passing notice, or none."""
        self.passing = notice
        self.announce(cue)

    def stand(self, notice: Notice | None) -> None:
        """Show a notice until the position changes."""
        self.standing = notice
        self.announce("notice")

    def refuse(self, reason: str) -> None:
        self.say(Notice(reason, tone="warning"), "refuse")

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Show an illegal move or a failing plugin as a refusal. The game stays as it was."""
        try:
            yield
        except FortyfoldError as error:
            self.refuse(str(error))

    def alert(self, text: str) -> None:
        """Report a problem, once, however often it is met."""
        if text not in self.alerts:
            self.alerts.append(text)
            self._unread.append(text)

    def withdraw(self, text: str) -> None:
        """Take away the alert about a problem that is over."""
        for texts in (self.alerts, self._unread):
            if text in texts:
                texts.remove(text)

    def acknowledge(self) -> None:
        del self._unread[:1]

    def current(self, okay: Action) -> Notice | None:
        """Return the notice to show now. An alert gets the button `okay`."""
        passing, standing = self.passing, self.standing
        if standing and standing.tone == "warning" and not (passing and passing.actions):  # the game is over
            return standing._replace(text=f"{standing.text} {passing.text}") if passing else standing
        if self._unread and not (passing and passing.tone == "warning"):
            return Notice(self._unread[0], (okay,), "warning")
        return passing or standing or self.lesson


def clock_text(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"
