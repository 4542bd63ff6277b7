"""The window on an upright phone, in other languages: all text is translated, and none is cut off."""

from pathlib import Path

import pytest

from fortyfold import Move
from fortyfold.i18n import languages
from fortyfold_kivy.screens.index import PAGES
from tests.frontends.pseudo_language import plain_words, speak
from tests.frontends.window.staging import blocked, staged
from tests.support import BUNDLED, GAME_IDS, winning_game

PHONE = (390, 844)


def labels_on(screen):
    """Yield the text of each label on a screen, and whether all of it shows."""
    for widget in screen.walk(restrict=True):
        left = widget.to_window(*widget.pos)[0] - widget.x
        for shape in widget._drawing.children if hasattr(widget, "_drawing") else ():
            if hasattr(label := getattr(shape, "owner", None), "text"):
                inside = shape.pos[0] >= widget.x - 1 and shape.pos[0] + shape.size[0] <= widget.right + 1
                yield label.text, inside and not label.is_shortened
        if hasattr(widget, "hint_text"):
            yield widget.hint_text, True
        elif hasattr(widget, "text"):
            yield widget.plain, left + widget.right <= PHONE[0]


def screens(driver, stuck, game, moves):
    """Lead the driver through the table's notices and every page, and yield a name for each."""
    yield "table"
    driver.drag(Move("t1", "f1"))
    yield "refusal"
    for key in "hn":
        driver.key(key)
        driver.settle()
        yield f"key {key}"
    driver.show(stuck)
    driver.settle()
    yield "stuck"
    game.play(*moves[:-1])
    driver.show(game)
    driver.drag(moves[-1])
    driver.settle()
    yield "won"
    driver.presenter.open("forty-thieves", 2)
    for page in PAGES:
        driver.shell.open(page)
        yield page
        driver.shell.to_table()


@pytest.mark.parametrize(
    "language",
    ["pseudo", *(pytest.param(code, marks=pytest.mark.soak) for code in languages() if code != "en")],
)
def test_all_text_is_translated_and_fits(start, home, monkeypatch, language):
    # First, since other tests share these variants and must find them in English.
    prepared = staged("forty-thieves", **blocked(), rest="waste"), *winning_game("forty-thieves")
    speak(language, monkeypatch)
    driver = start(size=PHONE)
    listings = [BUNDLED.listing(game_id) for game_id in GAME_IDS]
    untranslated = {text for each in listings for text in (each.name, *each.aliases)}
    untranslated |= {
        *languages().values(),
        "Fortyfold",
        str(home / "games"),
        "forty-thieves",
    }
    faults = []
    for name in screens(driver, *prepared):
        driver.frames(3)
        shown = list(labels_on(driver.shell.screen))
        assert shown, name
        for text, fits in shown:
            if any(each.startswith(text.rstrip("…")) for each in untranslated) or Path(text).is_absolute():
                continue
            if not fits:
                faults.append(f"{name}: {text!r} is cut off")
            if language == "pseudo" and plain_words(text, untranslated):
                faults.append(f"{name}: {text!r} is not translated")
    assert not faults, "\n".join(faults)


def test_a_label_that_is_cut_off_is_noticed(start):
    driver = start(size=PHONE)
    button = driver.control("Undo")
    button.label = "Rückgängigmachung"
    button.redraw()
    driver.frames()
    assert [text for text, fits in labels_on(driver.shell.screen) if not fits] == ["Rückgängigmachung"]


def test_a_language_chosen_in_options_applies_at_once_and_is_kept(start):
    driver = start("klondike")
    driver.key("spacebar")
    refusal = driver.game.variant.refusal(driver.game.position, Move("t1", "f1"))
    driver.shell.open("options")
    english = driver.texts()
    driver.press("language: de")
    assert driver.texts() != english
    assert driver.game.variant.refusal(driver.game.position, Move("t1", "f1")) != refusal
    driver.shell.to_table()
    driver.key("spacebar")
    driver = start("klondike", None)
    assert (driver.presenter.settings.language, len(driver.game.moves)) == ("de", 2)


def test_the_letters_on_the_table_follow_the_language_at_once(start):
    driver = start("bisley")
    driver.presenter.change_settings(language="fr")
    driver.frames(3)
    assert {sign.text for _box, sign in driver.scene.places()} == {"R♣", "R♦", "R♥", "R♠"}
