"""The moves of a game as a list of buttons, a page at a time."""

from collections.abc import Callable, Iterator
from functools import partial

from kivy.uix.widget import Widget

from fortyfold import Game, Move, Position, Variant
from fortyfold.i18n import _, ngettext, pgettext
from fortyfold_kivy import theme
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.controls import Pressable
from fortyfold_kivy.widgets.parts import flow, grid, stepper
from fortyfold_kivy.widgets.textures import draw_symbol, draw_text, line_of_text

_PAGE = 20  # moves


class MoveButton(Pressable):
    """A move's number and its cards, with a mark if the position after it is bookmarked."""

    def __init__(self, number: int, text: str, action: Callable[[], object]) -> None:
        super().__init__(f"move: {number}", action)
        self.number, self.plain = number, text
        self.is_shown = self.is_marked = False

    def draw(self) -> None:
        self.draw_button(theme.GOLD if self.is_shown else theme.RAISED)
        ink, quiet = (theme.ON_GOLD,) * 2 if self.is_shown else (theme.TEXT, theme.MUTED)
        number = line_of_text(str(self.number), dp(12))
        left, mark = dp(16) + max(number.texture.width, dp(14)), dp(16) * self.is_marked
        draw_text(number, quiet, self.x + dp(10), self.center_y, 0)
        words = line_of_text(self.plain, dp(15), False, int(self.width - left - mark - dp(4)))
        draw_text(words, ink, self.x + left, self.center_y, 0)
        if self.is_marked:
            draw_symbol(
                "bookmark", ink if self.is_shown else theme.GOLD, self.right - dp(12), self.center_y, 16
            )


def move_list(game: Game, cursor: int, width: int, show: Callable[[int], object]) -> Iterator[Widget]:
    """Yield the page of moves that has the one made from `cursor`. A press shows the position before it."""
    first = min(cursor, len(game.steps) - 1) // _PAGE * _PAGE
    end, bookmarks = min(first + _PAGE, len(game.steps)), game.bookmarks
    if len(game.steps) > _PAGE:
        span = _("{first} to {last}").format(first=first + 1, last=end)
        pages = stepper(
            "moves", span, lambda way: show(first + way * _PAGE), first > 0, end < len(game.steps), 110
        )
        yield flow([pages])
    buttons = []
    for before in range(first, end):
        text = _in_short(game.variant, game.position_at(before), game.steps[before].move)
        buttons.append(button := MoveButton(before + 1, text, partial(show, before)))
        button.is_shown, button.is_marked = before == cursor, before + 1 in bookmarks
    yield grid(buttons, width, 160)


def _in_short(variant: Variant, position: Position, move: Move) -> str:
    """Return a move as "9♠ → 10♥"."""
    if action := variant.action_of(move):
        return action.title
    if not move.count:
        return pgettext("a move in a list", "Draw")
    cards, pile = variant.moving(position, move.source, move.count), position[move.target]
    if move.target in position.names("foundation"):
        target = pgettext("where a card was moved", "home")
    elif move.target in position.names("cell"):
        target = ngettext("Cell", "Cells", 1)
    else:
        target = pile[-1].label if pile and pile[-1].face_up else pgettext("where a card was moved", "gap")
    return f"{cards[0].label}{'…' if len(cards) > 1 else ''} → {target}"
