"""Names in scripts that the window's own font lacks."""

from pathlib import Path

import pytest
from kivy import kivy_data_dir

from fortyfold_kivy.widgets import fonts
from fortyfold_kivy.widgets.field import Field
from fortyfold_kivy.widgets.parts import Text
from fortyfold_kivy.widgets.textures import line_of_text, wrapped_text

FONTS = Path(kivy_data_dir, "fonts")
RENDERERS = {
    "line": lambda text: line_of_text(text, 20),
    "wrapped": lambda text: wrapped_text(text, 20, 200),
    "paragraph": lambda text: Text(text, 200),
}


@pytest.fixture
def system_fonts(start, monkeypatch):
    """Start the window, and give a function that says which fonts the system has."""

    def forget():
        for cached in (fonts._system_font, fonts._renderer, fonts._emoji_picture, line_of_text):
            cached.cache_clear()

    def install(**files):
        monkeypatch.setattr(fonts, "SYSTEM_FONTS", files)
        forget()

    start()
    yield install
    forget()


def pixels(label):
    label.texture.bind()  # a label is drawn when its texture is first used
    return label.texture.pixels


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("Golf", ["Golf"]),
        ("My שלום עולם game", ["My ", "שלום עולם", " game"]),
        ("משחק 25 חדש!", [" חדש", "25", "משחק ", "!"]),
        ("لعبة 3.5", ["3.5", "لعبة "]),
        ("7♥ ❤️🐱", ["7", "♥", " ", "❤️🐱"]),
    ],
)
def test_a_line_is_cut_into_scripts_in_the_order_that_they_are_seen(text, pieces):
    assert [piece for piece, _script in fonts.runs(text)] == pieces


@pytest.mark.parametrize("render", RENDERERS.values(), ids=RENDERERS)
@pytest.mark.parametrize("letters", ["אש", "بل", "😀😎"], ids=["Hebrew", "Arabic", "emoji"])
def test_two_letters_are_not_drawn_as_the_same_box(system_fonts, render, letters):
    system_fonts()
    assert pixels(render(letters[0])) != pixels(render(letters[1]))


def test_a_text_field_draws_them_too(system_fonts):
    fields = [Field("", letter, print, name="name") for letter in "אש"]
    assert len({pixels(field._lettering[False]) for field in fields}) == 2


def test_arabic_letters_are_joined_whatever_was_drawn_before(system_fonts):
    system_fonts()
    pixels(line_of_text("♥", 20))
    joined, loose = (line_of_text(text, 20).texture.width for text in ("ببب", "ب"))
    assert joined < 2.5 * loose


@pytest.mark.parametrize(("script", "text"), [("han", "ゴルフ"), ("emoji", "😀")])
def test_the_first_font_that_the_system_has_is_used(system_fonts, script, text):
    system_fonts()
    without = pixels(line_of_text(text, 20))
    system_fonts(**{script: (Path("missing.ttc"), FONTS / "RobotoMono-Regular.ttf")})
    assert pixels(line_of_text(text, 20)) != without
