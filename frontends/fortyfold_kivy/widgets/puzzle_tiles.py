"""Puzzles as discs, which are gold once they are solved: small on a game's tile, and large to be pressed."""

from collections.abc import Callable, Mapping, Sequence

from fortyfold.puzzles import GRADES, Puzzle, Status, grade_name
from fortyfold_kivy import theme
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.controls import Pressable
from fortyfold_kivy.widgets.textures import draw_panel, draw_symbol, draw_text, line_of_text

_SOLVED = ("solved", "flawless")
_MARGIN, _NAME, _ROW, _DOT = 16, 44, 22, 11  # dp, on a game's tile


def _draw_disc(status: Status, x: float, y: float, side: int) -> None:
    box = x - side / 2, y - side / 2, side, side
    if status in _SOLVED:
        draw_panel(theme.GOLD, *box, radius=side)
    else:
        is_begun = status == "begun"
        draw_panel(theme.GOLD if is_begun else theme.FAINT, *box, radius=side, outline=2 if is_begun else 1)


class GameTile(Pressable):
    """A game's name and its count, and for each grade a row of dots."""

    def __init__(
        self, puzzles: Sequence[Puzzle], statuses: Mapping[str, Status], action: Callable[[], object]
    ) -> None:
        variant = puzzles[0].variant
        super().__init__(f"puzzles: {variant.id}", action, height=dp(_NAME + len(GRADES) * _ROW + 10))
        self.title = variant.name
        self.rows = {
            grade: [statuses[puzzle.key] for puzzle in puzzles if puzzle.grade == grade] for grade in GRADES
        }
        self.solved, self._count = sum(statuses[puzzle.key] in _SOLVED for puzzle in puzzles), len(puzzles)

    def draw(self) -> None:
        self.draw_button(theme.RAISED)
        left, right, y = self.x + dp(_MARGIN), self.right - dp(_MARGIN), self.top - dp(_NAME / 2 + 2)
        count = line_of_text(f"{self.solved} / {self._count}", dp(14), True)
        draw_text(count, theme.GOLD if self.solved else theme.MUTED, right, y, 1)
        room = int(right - left - count.texture.width - dp(8))
        draw_text(line_of_text(self.title, dp(16), True, room), theme.TEXT, left, y, 0)
        labels = [line_of_text(grade_name(grade), dp(13)) for grade in self.rows]
        start = left + max(label.texture.width for label in labels) + dp(14)
        for number, (label, statuses) in enumerate(zip(labels, self.rows.values(), strict=True)):
            y = self.top - dp(_NAME + (number + 0.5) * _ROW)
            draw_text(label, theme.MUTED if statuses else theme.FAINT, left, y, 0)
            step = min(dp(_DOT + 6), (right - start) / max(len(statuses), 1))  # many dots close up into a bar
            for place, status in enumerate(statuses):
                _draw_disc(status, start + place * step + dp(_DOT / 2), y, dp(_DOT))


class PuzzleDisc(Pressable):
    """One puzzle's number. A star marks one that was solved without a wrong move or a hint."""

    def __init__(self, puzzle: Puzzle, status: Status, action: Callable[[], object]) -> None:
        super().__init__(f"puzzle: {puzzle.number}", action, size_hint_x=None, width=dp(56), height=dp(56))
        self.number, self.status = puzzle.number, status

    def draw(self) -> None:
        self.draw_button(theme.CLEAR)
        _draw_disc(self.status, self.center_x, self.center_y, dp(48))
        ink, has_star = theme.ON_GOLD if self.status in _SOLVED else theme.TEXT, self.status == "flawless"
        draw_text(
            line_of_text(str(self.number), dp(16), True), ink, self.center_x, self.center_y + dp(5 * has_star)
        )
        if has_star:
            draw_symbol("starred", ink, self.center_x, self.center_y - dp(12), 13)
