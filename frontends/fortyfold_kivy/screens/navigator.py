"""What a screen may ask of the shell that shows it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from kivy.uix.widget import Widget

from fortyfold_kivy.play.presenter import Presenter
from fortyfold_kivy.table.frame import Frame

if TYPE_CHECKING:  # the launch need not wait for it
    from fortyfold.authoring import HouseRule


class Navigator(Protocol):
    """The shell as its screens see it, so that none of them need import it."""

    presenter: Presenter
    pos: tuple[int, int]
    size: tuple[int, int]
    house_rule: "HouseRule | None"  # the draft, kept while its page is closed
    by_keyboard: bool  # whether the last input was a key, so that pages open with a focus

    @property
    def table_frame(self) -> Frame:
        """The room that the table has, for pictures that are to look like it."""

    def open(self, page: str | Widget) -> None:
        """Show a page, given as itself or by its name in the index."""

    def back(self) -> None:
        """Close the page on top."""

    def to_table(self, then: Callable[[], object] = ...) -> None:
        """Close every page, then do something at the table."""
