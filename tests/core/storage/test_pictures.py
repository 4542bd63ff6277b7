"""The folder of the player's own pictures, and their way through a backup."""

from zipfile import ZipFile

import pytest

from fortyfold import DRAW, FortyfoldError
from fortyfold.app import Profile, Session
from fortyfold.storage import own_pictures
from fortyfold.storage.own_pictures import OwnPictures


def test_a_setting_finds_only_a_whole_file_of_its_kind_in_the_folder(tmp_path):
    own = OwnPictures(tmp_path)
    name = own.add("back", b"one")
    assert own.add("back", b"one") == name
    file = tmp_path / "looks" / name
    assert own.files("back") == [file]
    for wrong in ("", "..", f"../looks/{name}", str(file), "\0"):
        assert own.find("back", wrong) is None
    assert own.find("table", name) is None
    file.write_bytes(b"on")
    assert (own.find("back", name), own.files("back")) == (None, [])
    assert own.find("back", own.add("back", b"one")) == file


def test_the_folder_has_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(own_pictures, "MOST_BYTES", 10)
    own = OwnPictures(tmp_path)
    own.add("back", b"123456")
    with pytest.raises(FortyfoldError, match="Delete one"):
        own.add("table", b"12345")
    assert len(list((tmp_path / "looks").iterdir())) == 1


def test_a_restore_adds_and_mends_pictures_and_says_if_they_do_not_fit(tmp_path, monkeypatch):
    with Profile(tmp_path / "old") as old, Profile(tmp_path / "new") as new:
        deck, back = old.own_pictures.add("deck", b"a deck"), old.own_pictures.add("back", b"a back")
        old.change_settings(own_deck=deck)
        old.back_up(file := tmp_path / "all.zip")
        with ZipFile(file, "a") as archive:
            archive.writestr("looks/table-0123456789ab.jpg", "not what its name stands for")
        table = new.own_pictures.add("table", b"a table")

        assert "Added 2 pictures." in new.restore(file)
        assert {each.name for each in (new.home / "looks").iterdir()} == {deck, back, table}
        assert new.settings.own_deck == deck
        assert "picture" not in new.restore(file)
        (new.home / "looks" / deck).write_bytes(b"damaged")
        assert "Added 1 picture." in new.restore(file)

        new.own_pictures.delete(back)
        monkeypatch.setattr(own_pictures, "MOST_BYTES", 15)
        assert "Some pictures were left out" in new.restore(file)


def test_the_automatic_backups_leave_the_pictures_out(tmp_path):
    with Profile(tmp_path) as profile:
        profile.own_pictures.add("back", b"a back")
        session = Session.open("golf", 1, profile=profile)
        session.play(DRAW)
        session.close()
    (file,) = profile.automatic_backups()
    with ZipFile(file) as archive:
        assert not [name for name in archive.namelist() if name.startswith("looks")]
