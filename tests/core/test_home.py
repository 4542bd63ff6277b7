"""Where a player's folder is."""

import sys

import platformdirs
import pytest

from fortyfold.plugins import paths

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs links, and is about macOS")


@pytest.fixture
def mac(tmp_path, monkeypatch):
    """The folder that the Finder uses, the one that a shell names, and a way to start from either."""
    finder, shell = tmp_path / "Library/Application Support/fortyfold", tmp_path / "xdg/fortyfold"
    finder.parent.mkdir(parents=True)
    monkeypatch.delenv("FORTYFOLD_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))

    def home_from(folder):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", "darwin")
            patch.setattr(platformdirs, "user_data_path", lambda *_, **__: folder)
            return paths.home().resolve()

    return finder, shell, home_from


def test_on_macos_the_terminal_and_the_finder_share_a_folder(mac):
    finder, shell, home_from = mac
    assert home_from(shell) == home_from(finder) == finder


def test_saves_that_the_terminal_made_elsewhere_are_kept_and_shared(mac):
    finder, shell, home_from = mac
    shell.mkdir(parents=True)
    assert home_from(shell) == home_from(finder) == shell


def test_where_each_has_saves_already_neither_loses_them(mac):
    finder, shell, home_from = mac
    shell.mkdir(parents=True)
    finder.mkdir()
    assert (home_from(shell), home_from(finder)) == (shell, finder)
