"""The one line in which the table speaks to the player."""

from collections.abc import Callable
from typing import Literal

from attrs import define, evolve, field, frozen


@frozen
class Action:
    label: str
    run: Callable[[], object]


@frozen
class Notice:
    text: str
    actions: tuple[Action, ...] = ()
    tone: Literal["plain", "warning", "good"] = "plain"
    working: bool = False  # shown with the progress of the search


@define
class Notices:
    """Three layers. What is hidden by another comes back after it."""

    passing: Notice | None = None  # goes away by itself
    standing: Notice | None = None  # true of this position: stuck, won, ready to finish
    alerts: list[str] = field(factory=list)  # problems, each shown until the player acknowledges it
    _acknowledged: int = 0

    def alert(self, text: str) -> None:
        """Each is told only once, however often it is met."""
        if text not in self.alerts:
            self.alerts.append(text)

    def acknowledge(self) -> None:
        self._acknowledged = min(self._acknowledged + 1, len(self.alerts))

    def current(self, okay: Action) -> Notice | None:
        passing, standing = self.passing, self.standing
        if standing and standing.tone == "warning" and not (passing and passing.actions):  # the game is over
            return evolve(standing, text=f"{standing.text} {passing.text}") if passing else standing
        if (unread := self.alerts[self._acknowledged :]) and not (passing and passing.tone == "warning"):
            return Notice(unread[0], (okay,), "warning")
        return passing or standing


def clock_text(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"
