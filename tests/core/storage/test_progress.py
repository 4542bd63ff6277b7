"""Progress is kept like a saved game: through trouble, damage, backups and an older file."""

import shutil
from itertools import permutations
from pathlib import Path

import pytest

from fortyfold.app import Profile
from fortyfold.errors import SaveError
from fortyfold.storage.progress import Progress, joined
from tests.core.storage.helpers import full_disk, public_folder, read_only, tamper
from tests.core.storage.test_backup import rewritten

FORMATS = Path(__file__).parents[2] / "data" / "formats"


def kept_in(home, topic="puzzle"):
    with Profile(home) as profile:
        return {key: (row.stage, row.note) for key, row in profile.progress(topic).items()}


def test_a_stage_never_falls_and_the_latest_note_stands(home, profile, monkeypatch):
    profile.note_progress("puzzle", "a/b", 2, "first")
    monkeypatch.setattr("time.time", lambda: 5.0)  # the clock was set back
    profile.note_progress("puzzle", "a/b", 1, "second")
    profile.note_progress("puzzles", "c", 3)
    assert kept_in(home) == {"a/b": (2, "second")}
    assert profile.progress_at("puzzles", "c") == Progress(3, 5.0, "")
    assert profile.progress_at("puzzle", "c") is None


def test_progress_waits_for_a_full_disk(home, profile):
    profile.note_progress("puzzle", "a", 2, "before")
    with full_disk():
        profile.note_progress("puzzle", "a", 1, "after")
        meanwhile, unsaved = profile.progress("puzzle")["a"], profile.unsaved
    assert (meanwhile.stage, meanwhile.note) == (2, "after")
    assert "not being saved" in unsaved
    profile.close()
    assert kept_in(home) == {"a": (2, "after")}


def test_joining_does_not_depend_on_the_order():
    rows = [Progress(3, 1.0, "old"), Progress(1, 2.0, "a"), Progress(2, 2.0, "b")]
    assert {joined(joined(a, b), c) for a, b, c in permutations(rows)} == {Progress(3, 2.0, "b")}


def test_two_machines_end_up_with_the_progress_of_both(tmp_path):
    with Profile(tmp_path / "one") as one, Profile(tmp_path / "two") as two:
        one.note_progress("puzzle", "both", 3)
        one.note_progress("puzzle", "one", 1, "ü")
        two.note_progress("puzzle", "both", 1, "later")
        one.back_up(tmp_path / "one.zip")
        two.back_up(tmp_path / "two.zip")
        one.restore(tmp_path / "two.zip")
        for _twice in range(2):
            two.restore(tmp_path / "one.zip")
    assert kept_in(tmp_path / "one") == kept_in(tmp_path / "two") == {"both": (3, "later"), "one": (1, "ü")}


@pytest.mark.parametrize(
    "line", ['["a/b", 1, NaN, ""]', '["a/b", "1", 0, ""]', '["a/b", 1, 0, "\\ud800"]', "7"]
)
def test_a_backup_with_senseless_progress_changes_nothing(home, profile, tmp_path, line):
    profile.back_up(file := tmp_path / "backup.zip")
    with pytest.raises(SaveError, match="is damaged"):
        profile.restore(rewritten(file, **{"progress.jsonl": f'["puzzle/a", 1, 0, ""]\n{line}\n'}))
    assert kept_in(home) == {}


@pytest.mark.parametrize("column", ["stage = 9", "name = 'other/a'"])
def test_a_changed_row_is_mended_from_the_automatic_backup(home, column):
    with Profile(home) as profile:
        profile.note_progress("puzzle", "a", 2, "in the backup")
    with Profile(home) as profile:
        profile.note_progress("puzzle", "b", 1, "only in the file")
    tamper(home, f"UPDATE progress SET {column} WHERE name = 'puzzle/a'")
    assert kept_in(home) == {"a": (2, "in the backup"), "b": (1, "only in the file")}
    assert (home / "games.damaged-1.sqlite").exists()


def test_a_file_of_format_3_without_the_table_opens_whole():
    with public_folder() as home:
        shutil.copy(FORMATS / "games-3.sqlite", home / "games.sqlite")
        assert not tamper(home, "SELECT 1 FROM sqlite_master WHERE name = 'progress'")
        games = tamper(home, "SELECT * FROM games")
        with read_only(home), Profile(home) as profile, profile.saves() as store:
            assert (
                store.read(lambda connection: connection.execute("SELECT * FROM progress").fetchall(), None)
                == []
            )
        with Profile(home) as profile:
            profile.note_progress("puzzle", "a", 1)
        assert kept_in(home) == {"a": (1, "")}
        assert tamper(home, "SELECT * FROM games") == games
        assert not list(home.glob("*damaged*"))
