"""The pages of puzzles: all games with their progress, and the puzzles of one game."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from kivy.uix.widget import Widget

from fortyfold.i18n import N_, _, ngettext
from fortyfold.puzzles import GRADES, Puzzle, PuzzleBook, grade_name
from fortyfold_kivy import theme
from fortyfold_kivy.play.puzzler import Puzzler
from fortyfold_kivy.screens.dialogs import ProblemsPage
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.controls import Entry, PushButton
from fortyfold_kivy.widgets.parts import Still, Text, column, flow, grid, heading, note, row
from fortyfold_kivy.widgets.pictures import StillTable
from fortyfold_kivy.widgets.puzzle_tiles import GameTile, PuzzleDisc

_SIDE_BY_SIDE = 620  # dp that a picture and its words need
_OWN_SHOWN = 6  # until the player asks for all


class _BookPage(Page):
    """A page that begins with the puzzle to play next."""

    widest = 1000

    def __init__(self, shell: Navigator, book: PuzzleBook) -> None:
        super().__init__(shell)
        self._book = book

    def _feature(self, puzzle: Puzzle | None, among: Sequence[Puzzle]) -> Iterator[Widget]:
        """Build a picture of a puzzle, with what is asked and a button to play it."""
        progress = self._book.describe_progress(among)
        if puzzle is None:
            yield Text(f"{progress}.", self.inner, 17, theme.GOLD, bold=True)
            return
        is_wide, padding = self.inner >= dp(_SIDE_BY_SIDE), dp(8)
        width = min(self.inner // 2, dp(420)) if is_wide else self.inner
        size = width - 2 * padding, min(round(width * 0.56), round(self.height * 0.5))
        table = StillTable(puzzle.variant, puzzle.shown, size, deepest=puzzle.shown)
        picture = Still(table.paint(puzzle.shown, trim=not is_wide), padding)
        room = self.inner - width - dp(24) if is_wide else self.inner
        is_begun = self._book.statuses([puzzle])[puzzle.key] == "begun"
        label = _("Go on with this puzzle") if is_begun else _("Play this puzzle")
        words: list[Widget] = [
            Text(puzzle.variant.name, room, 21, bold=True, most_lines=2),
            Text(puzzle.title, room, 15, theme.GOLD),
            note(
                " ".join([puzzle.task, _("Every card is shown, and a wrong move is answered at once.")]), room
            ),
            PushButton(
                label,
                partial(self._play, puzzle),
                "play",
                "primary",
                name="next",
                size_hint_x=None if is_wide else 1,
            ),
        ]
        if is_wide:
            beside = column(words, pos_hint={"center_y": 0.5})
            yield (both := row([picture, beside], spacing=24))
            both.height = max(picture.height, sum(word.height + dp(8) for word in words))
        else:
            yield from (picture, *words)

    def _play(self, puzzle: Puzzle) -> None:
        with self.reporting():
            puzzler = Puzzler(self.presenter, self._book, puzzle)
            self.shell.to_table(partial(self.presenter.take_up, puzzler))


class PuzzlesPage(_BookPage):
    """The next puzzle, those from the player's own games, and each game's progress by grade."""

    title = N_("Puzzles")

    def __init__(self, shell: Navigator) -> None:
        super().__init__(shell, PuzzleBook(shell.presenter.profile))
        self._book.include(self.presenter.session.game.variant)
        self._shows_all_own = False

    def content(self) -> Iterator[Widget]:
        book = self._book
        everything = [*book.own, *chain.from_iterable(book.games)]
        yield from self._feature(book.next(), everything)
        if count := len(book.problems):
            page = ProblemsPage(self.shell, _("Problems"), book.problems)
            detail = ngettext("{count} file is left out.", "{count} files are left out.", count)
            yield Entry(
                page.title, detail.format(count=count), partial(self.shell.open, page), "no", name="problems"
            )
        if book.own:
            yield from self._own()
        yield heading(" · ".join([_("Games"), book.describe_progress(everything[len(book.own) :])]))
        statuses = book.statuses(everything)
        tiles = (GameTile(puzzles, statuses, partial(self._open, puzzles)) for puzzles in book.games)
        yield grid(tiles, self.inner, 236)
        if not book.own:
            yield from self._own()

    def _own(self) -> Iterator[Widget]:
        """Build the list of the player's own puzzles: the unsolved ones first, and the newest of those."""
        unsolved = self._book.unsolved(own := self._book.own)
        puzzles = sorted(own, key=lambda puzzle: (puzzle not in unsolved, -puzzle.number))
        yield heading(_("From your games"))
        if not puzzles:
            yield note(
                _("When Review finds the move that lost a game of yours, it becomes a puzzle."), self.inner
            )
            return
        entries = (
            Entry(
                puzzle.variant.name,
                puzzle.title,
                partial(self._play, puzzle),
                "play" if puzzle in unsolved else "yes",
                name=f"own: {puzzle.number}",
            )
            for puzzle in (puzzles if self._shows_all_own else puzzles[:_OWN_SHOWN])
        )
        yield grid(entries, self.inner, 236)
        if len(puzzles) > _OWN_SHOWN and not self._shows_all_own:
            yield PushButton(_("Show all"), self._show_all_own, "plus", "flat", name="more", size_hint_x=1)

    def _show_all_own(self) -> None:
        self._shows_all_own = True
        self.refresh()

    def _open(self, puzzles: list[Puzzle]) -> None:
        self.shell.open(GamePuzzlesPage(self.shell, self._book, puzzles))


class GamePuzzlesPage(_BookPage):
    """One game's puzzles, by grade."""

    def __init__(self, shell: Navigator, book: PuzzleBook, puzzles: list[Puzzle]) -> None:
        super().__init__(shell, book)
        self._puzzles = puzzles

    def shown_title(self) -> str:
        return self._puzzles[0].variant.name

    def content(self) -> Iterator[Widget]:
        yield from self._feature(next(iter(self._book.unsolved(self._puzzles)), None), self._puzzles)
        statuses = self._book.statuses(self._puzzles)
        for grade in GRADES:
            if puzzles := [puzzle for puzzle in self._puzzles if puzzle.grade == grade]:
                yield heading(f"{grade_name(grade)} · {self._book.describe_progress(puzzles)}")
                yield flow(
                    (PuzzleDisc(each, statuses[each.key], partial(self._play, each)) for each in puzzles), 2
                )
        yield note(_("A star marks a puzzle that you solved without a wrong move or a hint."), self.inner)
