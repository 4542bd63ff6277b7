"""Going back over the deal on the table: its lines of play, moves and bookmarks, and where it was lost."""

from collections.abc import Iterator
from functools import partial

from kivy.clock import Clock
from kivy.uix.widget import Widget

from fortyfold import FortyfoldError, Move, Position
from fortyfold.app import Line, Review, describe_line
from fortyfold.i18n import N_, _
from fortyfold_kivy import theme
from fortyfold_kivy.play.assistant import describe_move
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.theme import Colour, dp
from fortyfold_kivy.widgets.controls import Control, Entry, PushButton
from fortyfold_kivy.widgets.diagrams import MovesOnBoard, table_within
from fortyfold_kivy.widgets.job_bar import JobBar
from fortyfold_kivy.widgets.move_list import move_list
from fortyfold_kivy.widgets.parts import Text, column, flow, grid, heading, note, row
from fortyfold_kivy.widgets.pictures import StillTable
from fortyfold_kivy.widgets.timeline import Timeline

_LINES_AT_A_TIME = 4


class ReviewPage(Page):
    """Looking changes nothing. With `search`, the solver starts at once to look for the losing move."""

    title = N_("Review")
    widest = 1400

    def __init__(self, shell: Navigator, search: bool = False) -> None:
        super().__init__(shell)
        self._session = self.presenter.session
        self._game = self._session.game  # or a copy of it, on the line that is being looked at
        self._lines, self._lines_listed = self._game.lines, _LINES_AT_A_TIME
        self.line = next(line for line in self._lines if line.present)
        self.cursor = self._game.cursor
        self.review: Review | None = None
        self.search: JobBar | None = None
        self._refresh_soon = Clock.create_trigger(lambda _elapsed: self.refresh(), -1)
        if search:
            self._start_search()

    def rebuild(self) -> None:
        # These outlive a refresh, since a finger may be dragging the timeline.
        self._timeline = Timeline(len(self._game.steps), self.cursor, self._show)
        earlier = PushButton("", lambda: self._timeline.slide_to(self.cursor - 1), "back", name="earlier")
        later = PushButton("", lambda: self._timeline.slide_to(self.cursor + 1), "next", name="later")
        self._slider = row([earlier, self._timeline, later], spacing=0)
        self._table: StillTable | None = None
        super().rebuild()
        if self.scroll and self.side_width():
            self.scroll.opacity = 0  # nothing lies beneath the timeline, so its bar must not show

    def first_focus(self) -> Control | None:
        return self._timeline if self.shell.by_keyboard else None

    def key(self, name: str, shift: bool) -> bool:
        if name == "b":
            self._toggle_bookmark()
        return name == "b" or super().key(name, shift)

    def side_width(self) -> int:
        return max(int(self.outer * 0.3), dp(280)) if self.width > 1.2 * self.height else 0

    def pinned(self) -> Iterator[Widget]:
        height = self.height - dp(128) if self.side_width() else min(self.height * 0.56, self.inner * 1.3)
        moves = {move: colour for _title, move, colour in self._moves()}
        position = self._game.position_at(self.cursor)
        if not self._table:
            game, size = self._game, (self.inner, int(height))
            self._table = table_within(
                game.variant, game.first, size, self.shell.table_frame, self._deepest()
            )
        yield MovesOnBoard(self._table, position, moves)
        timeline = self._timeline
        timeline.cursor, timeline.bookmarks = self.cursor, self._bookmarks()
        if review := self._review():
            timeline.winnable_to, timeline.lost_from = review.winnable, review.lost
        timeline.redraw()
        yield self._slider

    def _deepest(self) -> Position:
        """Return the position with the longest column. A board laid out for it serves for every move."""
        positions = [self._game.first, *(step.position for step in self._game.steps)]
        return max(positions, key=lambda each: max(map(len, map(each.get, each.names("tableau"))), default=0))

    def content(self) -> Iterator[Widget]:
        return iter(()) if self.side_width() else self._panel(self.inner)

    def side(self) -> Iterator[Widget]:
        return self._panel(self.side_width())

    # The words beside the board

    def _panel(self, width: int) -> Iterator[Widget]:
        game = self._game
        place = _("After move {number} of {count}") if self.cursor else _("The deal, before any move")
        yield Text(place.format(number=self.cursor, count=len(game.steps)), width, 17, bold=True)
        if moves := self._moves():
            yield self._moves_in_words(moves, width)
        is_marked = self.cursor in game.bookmarks
        yield flow(
            [
                PushButton(_("Go on from here"), self._go_on, "play", "primary", name="go on"),
                PushButton(
                    _("Unmark") if is_marked else _("Bookmark"),
                    self._toggle_bookmark,
                    "bookmark",
                    name="bookmark",
                ),
            ]
        )
        if self.line.present:
            yield from self._verdict(width)
        if bookmarks := self._bookmarks():
            yield heading(_("Bookmarks"))
            yield flow(
                self._jump(_("Move {number}").format(number=each), each, f"mark: {each}")
                for each in bookmarks
            )
        if len(self._lines) > 1:
            yield heading(_("Lines of play"))
            yield from self._line_entries()
        if game.steps:
            yield heading(_("Moves"))
            yield from move_list(game, self.cursor, width, self._show)

    def _line_entries(self) -> Iterator[Widget]:
        """Yield the present line, then those with bookmarks of their own, then the longest."""

        def importance(numbered: tuple[int, Line]) -> tuple[bool, bool, int]:
            line = numbered[1]
            return line.present, max(line.bookmarks, default=0) > line.shared, len(line.moves) - line.shared

        lines = sorted(enumerate(self._lines, 1), key=importance, reverse=True)
        for number, line in lines[: self._lines_listed]:
            title, symbol = _("Line {number}").format(number=number), "review"
            if line.end == self.line.end:
                symbol = "yes"
            yield Entry(
                title, describe_line(line), partial(self._look_at, line), symbol, name=f"line: {number}"
            )
        if len(lines) > self._lines_listed:
            yield PushButton(_("Show more"), self._list_more_lines, name="more lines", size_hint_x=1)

    def _review(self) -> Review | None:
        """Return what the solver has found, which holds for the present line only."""
        return self.review if self.line.present else None

    def _moves(self) -> list[tuple[str, Move, Colour]]:
        """Return the move that was played here and, at the last winnable position, one that wins."""
        steps, review = self._game.steps, self._review()
        played = [steps[self.cursor].move] if self.cursor < len(steps) else []
        if review and review.winnable == self.cursor and review.line and review.line[0] not in played:
            wins = _("This wins"), review.line[0], theme.GOOD
            return [*((_("You played"), move, theme.WARNING) for move in played), wins]
        return [(_("You played"), move, theme.GOLD) for move in played]

    def _moves_in_words(self, moves: list[tuple[str, Move, Colour]], width: int) -> Widget:
        variant, position = self._game.variant, self._game.position_at(self.cursor)
        each = (width + dp(8)) // len(moves) - dp(8)
        sides = (
            column(
                [
                    Text(title, each, 14, colour, bold=True),
                    Text(describe_move(variant, position, move), each),
                ],
                2,
            )
            for title, move, colour in moves
        )
        return grid(sides, width, columns=len(moves))

    def _verdict(self, width: int) -> Iterator[Widget]:
        if self.search:
            yield note(_("Looking for the last position that can be won…"), width)
            yield self.search
        elif self.review:
            yield Text(self.review.summary, width, padding=(0, dp(6)))
            if (winnable := self.review.winnable) not in (None, self.cursor):
                yield self._jump(_("Show the last winnable position"), winnable, "winnable")
            yield note(
                _("On the timeline, green can be won, red is lost, and grey is unknown."),
                width,
            )
        elif self._game.steps and not self._game.won:
            detail = _("Looks at hidden cards; counts as assisted")
            yield Entry(_("Where was it lost?"), detail, self._ask_solver, "search", name="search")

    def _bookmarks(self) -> list[int]:
        return sorted(self._game.bookmarks)

    def _jump(self, label: str, cursor: int, name: str) -> Widget:
        return PushButton(label, partial(self._show, cursor), name=name)

    # What the player does

    def _show(self, cursor: int) -> None:
        self.cursor = cursor
        self._refresh_soon()

    def _look_at(self, line: Line) -> None:
        """Show another line, at its end."""
        with self.reporting():
            game = self._session.game
            self._game, self.line = game if line.present else game.along(line), line
            self.cursor = self._game.cursor
            self.rebuild()

    def _list_more_lines(self) -> None:
        self._lines_listed += 2 * _LINES_AT_A_TIME
        self.refresh()

    def _toggle_bookmark(self) -> None:
        self._session.toggle_bookmark(self.cursor, self.line)
        self._lines = self._session.game.lines
        self.refresh()

    def _go_on(self) -> None:
        self.presenter.stop_watching()
        self.shell.to_table(partial(self.presenter.go_to, self.cursor, self.line))

    def _ask_solver(self) -> None:
        self._start_search()
        self.refresh()

    def _start_search(self) -> None:
        self.search = JobBar(self, self._session.reviewing(), self._show_review, self._show_error)

    def _show_error(self, error: FortyfoldError) -> None:
        self.search = None
        self.refresh()
        self.say(str(error), theme.WARNING)

    def _show_review(self, review: Review) -> None:
        self.search = None
        self.review = review
        self._show(self.cursor if review.winnable is None or not self.line.present else review.winnable)
