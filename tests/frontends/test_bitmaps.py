"""The pictures that are kept on disk between launches."""

import pytest

from fortyfold_kivy.art import bitmaps, painters
from fortyfold_kivy.art.bitmaps import Bitmap, painted

SIZE = (40, 56)
FACE = (12, "H", SIZE, painters.FaceStyle())


@pytest.fixture
def folder(tmp_path):
    bitmaps.keep_in(tmp_path / "cache")
    yield tmp_path / "cache"
    bitmaps.keep_in(None)


@pytest.fixture
def paintings(monkeypatch):
    """The arguments of each face that was really painted."""
    calls, paint = [], painters.paint_face
    monkeypatch.setattr(
        painters, "paint_face", lambda *arguments: calls.append(arguments) or paint(*arguments)
    )
    return calls


def test_a_picture_is_painted_once_for_each_look(folder, paintings):
    other = (12, "H", SIZE, painters.FaceStyle("large"))
    first, second, third = painted("face", *FACE), painted("face", *other), painted("face", *FACE)
    assert paintings == [FACE, other]
    assert first == third == Bitmap.of(painters.paint_face(*FACE)) != second


def test_new_art_is_painted_again(folder, paintings, monkeypatch):
    painted("face", *FACE)
    monkeypatch.setattr(bitmaps, "_art_version", lambda: [1.0])
    painted("face", *FACE)
    assert paintings == [FACE, FACE]


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"",
        lambda whole: whole[:-1],
        lambda whole: whole[:-4] + b"oops",
        lambda whole: bytes(12),
    ],
)
def test_a_damaged_file_is_replaced(folder, damage):
    expected = painted("face", *FACE)
    (file,) = folder.iterdir()
    whole = file.read_bytes()
    file.write_bytes(damage(whole))
    assert painted("face", *FACE) == expected
    assert file.read_bytes() == whole


def test_a_folder_that_cannot_be_made_costs_only_time(folder):
    folder.write_text("a file is in the way")
    assert painted("face", *FACE) == Bitmap.of(painters.paint_face(*FACE))


def test_the_folder_stays_small_and_keeps_other_files(folder, monkeypatch):
    monkeypatch.setattr(bitmaps, "MOST_FILES", 6)
    folder.mkdir()
    (folder / "notes.txt").touch()
    for radius in range(2, 22):
        painted("rounded", radius, 0)
    assert 3 <= len(list(folder.glob("*.rgba"))) <= 6
    assert (folder / "notes.txt").exists()
