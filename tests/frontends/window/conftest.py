import pytest

from tests.frontends.driver import Driver  # first, since it sets Kivy up

# isort: split
from fortyfold.testing import Examination
from fortyfold_kivy.art import bitmaps
from fortyfold_kivy.screens.files import FilesPage


@pytest.fixture(autouse=True)
def _painted_once(tmp_path_factory):
    """Keeps pictures on disk as a launch does, in one folder for all tests: painting the felt is slow."""
    bitmaps.keep_in(tmp_path_factory.getbasetemp() / "pictures")
    yield
    bitmaps.keep_in(None)


@pytest.fixture(autouse=True)
def clipboard(monkeypatch):
    """Stands in for the real one, which belongs to whoever runs the tests. The last item is its text."""
    texts = [""]
    monkeypatch.setattr("fortyfold_kivy.system.clipboard.copy", texts.append)
    monkeypatch.setattr("fortyfold_kivy.system.clipboard.paste", lambda: texts[-1])
    return texts


def finding_nothing(*_arguments, **_limits):
    """Stands in for the check of a house rule, which takes seconds."""
    return Examination((), (), 1, 1, 0)
    yield


@pytest.fixture
def start(home, tmp_path_factory, monkeypatch):
    """Opens the real app off screen. Starting again closes the one before, as a player would."""
    # The page of files starts in the user's own folder, and random presses must not lead out of this one.
    user, go = tmp_path_factory.mktemp("user"), FilesPage._go
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(user))
    monkeypatch.setattr(
        FilesPage, "_go", lambda page, folder: folder.is_relative_to(user) and go(page, folder)
    )
    running = []
    monkeypatch.setattr("fortyfold_kivy.screens.check.examining", finding_nothing)

    def start(game="forty-thieves", deal=1, folder=home, **options):
        if running:
            running.pop().close()
        running.append(Driver(folder, game, deal, **options))
        return running[0]

    yield start
    for driver in running:
        driver.close()
