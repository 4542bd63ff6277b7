"""Text, pictures, and the boxes that pages are put together from."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.label import Label
from kivy.uix.stacklayout import StackLayout
from kivy.uix.widget import Widget

from fortyfold_kivy import theme
from fortyfold_kivy.art.bitmaps import Bitmap
from fortyfold_kivy.theme import TOUCH, Colour, dp
from fortyfold_kivy.widgets.controls import Drawn, Entry, PushButton, Style
from fortyfold_kivy.widgets.fonts import Lettering, drawable
from fortyfold_kivy.widgets.textures import (
    Picture,
    cut_to_lines,
    draw_panel,
    draw_picture,
    draw_text,
    line_of_text,
)

if TYPE_CHECKING:
    from PIL import Image

_Value = TypeVar("_Value")
_LONGEST_TEXT = 4000  # more would not fit in a texture


class Text(Label):
    """A paragraph, as tall as it needs or cut to `most_lines`. Its text is never read as markup."""

    def __init__(
        self,
        text: str,
        width: float,
        size: float = 15,
        colour: Colour = theme.TEXT,
        most_lines: int = 0,
        **options: Any,
    ) -> None:
        self.plain = text
        if most_lines:
            text = cut_to_lines(" ".join(text[:_LONGEST_TEXT].split()), dp(size), width, most_lines)
        super().__init__(
            text=drawable(text[:_LONGEST_TEXT]),
            font_size=dp(size),
            color=colour,
            text_size=(max(int(width), dp(20)), None),
            size_hint=(None, None),
            **{"line_height": 1.12} | options,
        )
        self.texture_update()
        self._trigger_texture.cancel()  # drawn already, so that the page knows its height at once
        self.size = self.text_size[0], self.texture_size[1]

    def _create_label(self) -> None:
        self._label = Lettering(**{name: getattr(self, name) for name in self._font_properties})


class Line(Drawn):
    """One line of text, cut short if it does not fit."""

    def __init__(
        self,
        text: str,
        size: float = 15,
        colour: Colour = theme.TEXT,
        align: float = 0,
        bold: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self.plain, self._style = text, (size, colour, align, bold)

    def draw(self) -> None:
        size, colour, align, bold = self._style
        label = line_of_text(self.plain, dp(size), bold, int(self.width))
        draw_text(label, colour, self.x + self.width * align, self.center_y, align)


class Still(Drawn):
    """A Pillow image on the felt."""

    def __init__(self, image: "Image.Image", padding: int, above: int = 0) -> None:
        """`padding` goes all round, and `above` is added to it at the top and the bottom."""
        self._picture, self._margins = Picture(Bitmap.of(image)), (padding, padding + above)
        size = image.width + 2 * padding, image.height + 2 * (padding + above)
        super().__init__(size_hint=(None, None), size=size)

    def draw(self) -> None:
        draw_panel(theme.look.felt, *self.pos, *self.size)
        draw_picture(self._picture, self.x + self._margins[0], self.y + self._margins[1])


class _Stepper(Drawn, BoxLayout):
    def __init__(self, parts: Iterable[Widget], width: int) -> None:
        super().__init__(size_hint=(None, None), size=(width, dp(TOUCH)))
        _filled(self, parts)

    def draw(self) -> None:
        draw_panel(theme.RAISED, *self.pos, *self.size)


def _filled(box: Any, children: Iterable[Widget]) -> Any:
    for child in children:
        box.add_widget(child)
    return box


def column(children: Iterable[Widget], spacing: float = 8, **options: Any) -> BoxLayout:
    """Stack widgets from the top down, in a box as tall as they are."""
    box = BoxLayout(orientation="vertical", spacing=dp(spacing), size_hint_y=None, height=0, **options)
    box.bind(minimum_height=box.setter("height"))
    return _filled(box, children)


def row(children: Iterable[Widget], height: float = TOUCH, spacing: float = 8, **options: Any) -> BoxLayout:
    """Set widgets side by side, in a box of a fixed height."""
    return _filled(BoxLayout(spacing=dp(spacing), size_hint_y=None, height=dp(height), **options), children)


def flow(children: Iterable[Widget], spacing: float = 8, **options: Any) -> StackLayout:
    """Set widgets from left to right, going on to a new line when one is full."""
    box = StackLayout(spacing=dp(spacing), size_hint_y=None, height=0, **options)
    box.bind(minimum_height=box.setter("height"))
    return _filled(box, children)


def grid(children: Iterable[Widget], width: int, narrowest: float = 0, columns: int = 0) -> GridLayout:
    """Set widgets in equal columns: so many, or else as many as fit with none under `narrowest` dp."""
    gap = dp(8)
    columns = columns or max((width + gap) // (dp(narrowest) + gap), 1)
    box = GridLayout(cols=columns, spacing=gap, size_hint_y=None, height=0)
    box.bind(minimum_height=box.setter("height"))
    for child in children:
        child.size_hint_x, child.width = None, (width + gap) // columns - gap
        if isinstance(child, Entry):
            child.size_hint_y, child.size_hint_min_y = 1, child.height
        box.add_widget(child)
    return box


def note(text: str, width: float) -> Text:
    """Return a paragraph in small, quiet type."""
    return Text(text, width, 14, theme.MUTED)


def heading(text: str) -> Widget:
    """Return the title of a part of a page."""
    return column(
        [Line(text, 17, theme.GOLD, bold=True, size_hint_y=None, height=dp(24))], padding=(0, dp(14), 0, 0)
    )


def chips(
    group: str, labels: Mapping[_Value, str], chosen: object, choose: Callable[[_Value], object]
) -> list[PushButton]:
    """Return a button for each value, with the chosen one lit. Each is named "group: value"."""

    def chip(value: _Value, label: str) -> PushButton:
        style: Style = "primary" if value == chosen else "raised"
        return PushButton(label, lambda: choose(value), style=style, name=f"{group}: {str(value).strip()}")

    return [chip(value, label) for value, label in labels.items()]


def stepper(
    name: str,
    shown: str,
    step: Callable[[int], object],
    less: bool = True,
    more: bool = True,
    width: float = 76,
) -> BoxLayout:
    """Return a value between a minus and a plus. It is at least `width` dp wide, and holds all its text."""
    parts = [
        PushButton("", lambda: step(-1), "minus", "flat", name=f"{name}: less", enabled=less),
        Line(shown, 15, align=0.5, bold=True),
        PushButton("", lambda: step(1), "plus", "flat", name=f"{name}: more", enabled=more),
    ]
    return _Stepper(parts, 2 * dp(TOUCH) + max(dp(width), line_of_text(shown, dp(15), True).texture.width))
