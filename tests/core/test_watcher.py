"""`play --watch`: edits of a rule file and its plugins reach the game on the table."""

import sys

import pytest

from fortyfold import Move
from fortyfold.app import Profile
from fortyfold.authoring import Watcher

STATUS = "from fortyfold import hookimpl\n@hookimpl\ndef fortyfold_status(): return lambda position: {}\n"


@pytest.fixture
def file(home, tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "freecell"\n')
    return tmp_path / "mine.toml"


@pytest.fixture
def watcher(file):
    with Watcher.open(file, profile=Profile()) as watcher:
        for move in ("t1-c4", "t2-c1"):
            watcher.session.play(move)
        yield watcher


def played(watcher):
    return [str(move) for move in watcher.session.game.moves]


def status(watcher):
    return watcher.session.game.variant.status(watcher.session.game.position)


def test_the_moves_that_are_still_legal_are_replayed_and_the_others_come_back(watcher, file):
    assert watcher.poll() is None
    file.write_text('extends = "freecell"\ncells.piles = 3')
    assert (
        watcher.poll().text == "Reloaded, without 1 move that is no longer legal. t1-c4: Mine has no pile c4."
    )
    assert (played(watcher), watcher.poll()) == (["t2-c1"], None)
    file.write_text('extends = "freecell"')
    assert (watcher.poll().text, played(watcher)) == ("Reloaded.", ["t1-c4", "t2-c1"])


def test_a_fault_is_told_with_its_line_and_the_last_good_game_stays(watcher, file):
    game = watcher.session.game
    file.write_text('extends = "freecell"\ncells.pils = 3')
    reload = watcher.poll()
    assert (reload.is_fault, watcher.session.game) == (True, game)
    assert reload.text.startswith(f"{file}, line 2: cells.pils")
    file.unlink()
    assert watcher.poll().is_fault


def test_a_plugin_is_found_and_read_again(home, watcher, file):
    file.write_text('extends = "freecell"\nplugins = ["new"]')
    assert watcher.poll().is_fault
    for text, is_fault in (("'one'", False), ("1 / 0.0", True), ("'three and more'", False)):
        (home / "plugins" / "new.py").write_text(STATUS.format(text))
        assert watcher.poll().is_fault == is_fault
    assert (status(watcher), played(watcher)) == ("three and more", ["t1-c4", "t2-c1"])


def test_a_package_is_imported_again_with_all_its_modules(home, tmp_path, monkeypatch):
    package = tmp_path / "site" / "watched_package"
    package.mkdir(parents=True)
    (package / "__init__.py").write_text("from .words import WORD\n" + STATUS.format("WORD"))
    (package / "words.py").write_text("WORD = 'old'")
    monkeypatch.syspath_prepend(package.parent)
    (home / "games" / "base.toml").write_text(
        'plugins = ["standard", "watched"]\ntableau.piles = 4\nfoundations.a.piles = 4'
    )
    with Watcher.open("base", profile=Profile(bundled={"watched": "watched_package"})) as watcher:
        (package / "words.py").write_text("WORD = 'newer'")
        assert (watcher.poll().text, status(watcher)) == ("Reloaded.", "newer")
    del sys.modules["watched_package"], sys.modules["watched_package.words"]


def test_nothing_reaches_the_players_saves(home, watcher):
    assert played(watcher)
    assert not (home / "games.sqlite").exists()


def test_a_refusal_is_traced_to_its_rule(watcher):
    assert [watcher.explain(move) for move in (Move("t3", "c1"), Move("t3", "c2", 5), Move("t3", "c2"))] == [
        "t3-c1 is refused by `accepts` of c1.",
        "t3-c2x5 is refused by `lifts` of t3.",
        "",
    ]
