"""A game, or a family of games, as a tile with a picture of its deal."""

from collections.abc import Callable
from typing import Any

from attrs import define
from kivy.uix.recycleview.views import RecycleDataViewBehavior

from fortyfold.app import Listing
from fortyfold.i18n import _
from fortyfold_kivy import theme
from fortyfold_kivy.theme import TOUCH, dp
from fortyfold_kivy.widgets.controls import Pressable, PushButton
from fortyfold_kivy.widgets.textures import (
    Picture,
    cut_to_lines,
    draw_panel,
    draw_picture,
    draw_text,
    line_of_text,
    wrapped_text,
)

CAPTION = 120  # dp: the height of a tile's words
_INSET, _SUMMARY_LINE = 6, 15  # dp


@define
class TileContent:
    """What one tile shows and does. Tiles are recycled, so this holds all that must outlast them."""

    name: str  # of the control
    game: Listing  # whose deal is pictured
    title: str
    summary: str
    facts: str  # a line or two
    choose: Callable[[], object]
    badge: str = ""
    progress: Callable[[], str] = str  # what was played and won; small print, since counting may be slow
    starred: bool = False
    star: Callable[[bool], object] | None = None  # None for a tile without a star


class Tile(RecycleDataViewBehavior, Pressable):
    """The picture lies above the words or, on a tile too low for that, to their left."""

    content: TileContent

    def __init__(self) -> None:
        super().__init__("", lambda: self.content.choose())
        self.picture: Picture | None = None
        self.has_words = False  # a new row must not cost a frame, so its small print comes later
        self.painted = False  # whether it has all the picture that it will get
        self.faulty = False
        self.star = PushButton("", self._toggle_star, "star", "flat", name="favourite")
        self.star.arrow_stop = False

    def refresh_view_attrs(self, _view: Any, _index: int, data: dict[str, TileContent]) -> None:
        """Show another game. Kivy calls this as it recycles the tile."""
        self.content = content = data["content"]
        self.name, self.star.name = content.name, f"favourite: {content.game.id}"
        self.picture = None
        self.has_words = self.painted = self.faulty = False
        self.star.symbol = "starred" if content.starred else "star"
        self.clear_widgets()
        if content.star:
            self.add_widget(self.star)
        self.redraw()
        self.star.redraw()

    def on_parent(self, _tile: object, _parent: object) -> None:
        self.focus = self.star.focus = self.hovered = False

    def key(self, name: str) -> bool:
        if name == "f":
            self._toggle_star()
        return name == "f"

    def fill_in(self, picture: Picture | None, painted: bool, faulty: bool) -> None:
        """Show the small print, and the picture if there is one by now."""
        self.picture, self.has_words, self.painted, self.faulty = picture, True, painted, faulty
        self.redraw()

    @property
    def felt_size(self) -> tuple[int, int]:
        """Return the size of the felt that the picture lies on."""
        if self._is_low:
            return min(int(self.width * 0.38), dp(150)), int(self.height - 2 * dp(_INSET))
        return int(self.width - 2 * dp(_INSET)), int(self.height - dp(CAPTION + _INSET))

    @property
    def _is_low(self) -> bool:
        return bool(self.height < dp(CAPTION + 60))

    def _toggle_star(self) -> None:
        if star := self.content.star:
            self.content.starred = not self.content.starred
            self.star.symbol = "starred" if self.content.starred else "star"
            self.star.redraw()
            star(self.content.starred)

    def draw_felt(self) -> tuple[float, float]:
        """Draw the tile's ground, its felt and the picture on it. Return the felt's bottom left corner."""
        self.draw_button(theme.RAISED, 14)
        width, height = self.felt_size
        x, y = self.x + dp(_INSET), self.top - dp(_INSET) - height
        draw_panel(theme.look.felt, x, y, width, height, radius=9)
        if self.picture:
            across, down = self.picture.texture.size
            draw_picture(self.picture, x + (width - across) / 2, y + (height - down) / 2)
        return x, y

    def draw(self) -> None:
        (x, y), (width, height) = self.draw_felt(), self.felt_size
        if self.content.badge:
            _draw_badge(self.content.badge, theme.GOLD, theme.ON_GOLD, x, y, width)
        elif self.faulty:
            _draw_badge(_("Has a fault"), theme.WARNING, theme.ON_GOLD, x, y, width)
        if self.has_words and (progress := self.content.progress()):
            top = y + height - dp(32)
            _draw_badge(progress, theme.look.surface, theme.TEXT, x, top, width, align=1)
        if self._is_low:
            self._draw_words(x + width + dp(10), self.top)
        else:
            self._draw_words(x + dp(6), y)

    def _draw_words(self, left: float, top: float) -> None:
        """Draw the whole title, the facts at the foot, and as much of the summary as fits between."""
        self.star.size = dp(TOUCH), dp(TOUCH)
        self.star.pos = self.right - dp(TOUCH), top - dp(TOUCH - 4)
        self.star.top = min(self.star.top, self.top)
        content, width = self.content, int(self.right - dp(10) - left)
        title = self.title = wrapped_text(
            content.title, dp(15.5), width - dp(30 if content.star else 0), True
        )
        top -= dp(10) + title.texture.height
        draw_text(title, theme.TEXT, left, top + title.texture.height / 2, 0)
        if not self.has_words:
            return
        floor = self.y + dp(8)
        for fact in reversed(content.facts.splitlines()):
            if top - floor > dp(_SUMMARY_LINE):
                draw_text(line_of_text(fact, dp(12), False, width), theme.GOLD, left, floor + dp(8), 0)
                floor += dp(_SUMMARY_LINE + 0.5)
        top -= dp(4)
        if content.summary and (lines := int((top - floor) / dp(_SUMMARY_LINE))) > 0:
            summary = wrapped_text(cut_to_lines(content.summary, dp(12.5), width, lines), dp(12.5), width)
            draw_text(summary, theme.MUTED, left, top - summary.texture.height / 2, 0)


def _draw_badge(
    text: str, colour: theme.Colour, ink: theme.Colour, x: float, y: float, room: int, align: float = 0
) -> None:
    """Draw a few words on the felt: at its left or, if `align` is 1, at its right."""
    label = line_of_text(text, dp(12), True, room - dp(22))
    width = label.texture.width + dp(14)
    x += dp(4) + align * (room - dp(8) - width)
    draw_panel(colour, x, y + dp(4), width, dp(24))
    draw_text(label, ink, x + dp(7), y + dp(16), 0)
