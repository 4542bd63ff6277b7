import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fortyfold.app import Alert, SavingChanged, Session
from fortyfold.storage.settings import Settings, SettingsFile, written
from tests.core.storage.helpers import full_disk, public_folder, read_only


@pytest.fixture
def file(home):
    return home / "settings.toml"


def test_changes_are_there_at_the_next_start(tmp_path):
    first = SettingsFile(tmp_path / "new")
    assert first.value == Settings()
    first.change(sound=False, window=(390, 844), favorites=("golf", "é"))
    later = SettingsFile(tmp_path / "new")
    assert first.value == later.value == Settings(sound=False, window=(390, 844), favorites=("golf", "é"))
    assert first.take_notices() + later.take_notices() == []


def test_two_windows_keep_each_others_changes(home):
    one, other = SettingsFile(home), SettingsFile(home)
    one.change(table="dark")
    other.change(scale=150)
    assert SettingsFile(home).value == Settings(table="dark", scale=150)


COMMENTED = """# My options
Table = "wine"  # like the club's
favorites = [
    # the quick one
    "golf",
    "bundled:yukon",  # for evenings
]

# Never loud
sound = false
format = 1  # keep this last
"""


@pytest.mark.parametrize("extra", ["", "scale = 5\n", "colour = 1\n"])
def test_comments_survive_a_change(home, file, extra):
    file.write_text(extra + COMMENTED)
    opened = SettingsFile(home)
    opened.change(table="dark", scale=150, favorites=(*opened.value.favorites, "mine"))
    opened.change(sound=True)
    text, later = file.read_text(), SettingsFile(home)
    assert re.findall("#.*", text) == re.findall("#.*", COMMENTED)
    assert text.endswith("format = 2  # keep this last\n")
    assert (later.value, later.take_notices()) == (opened.value, [])
    assert (later.value.scale, later.value.favorites) == (150, ("bundled:golf", "bundled:yukon", "mine"))


def test_a_wrong_value_from_the_program_is_refused(home, file):
    with pytest.raises(ValueError, match="75 to 200"):
        SettingsFile(home).change(scale=5)
    assert not file.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "bad",
    [
        'table = "pink"',
        "table = green",
        "scale = 99.5",
        "window = [1",
        "autoplay = 1",
        "x = 1",
        "\udce9",
        ' "',
    ],
)
def test_one_bad_line_loses_no_other(home, file, bad, encoding):
    text = f'sound = false\n{bad}\nfavorites = [\n  "golf",\n]\nformat = 1\n'
    raw = text.replace("\n", "\r\n").encode(encoding, errors="surrogatepass")
    file.write_bytes(raw)
    opened = SettingsFile(home)
    assert opened.value == Settings(sound=False, favorites=("bundled:golf",))
    assert "settings.damaged-1.toml" in opened.take_notices()[0]
    assert (home / "settings.damaged-1.toml").read_bytes() == raw
    later = SettingsFile(home)
    assert (later.value, later.take_notices()) == (opened.value, [])


def test_a_file_cut_short_is_noticed(home, file):
    SettingsFile(home).change(scoring="none")
    raw = file.read_bytes()
    for size in (0, 5, raw.index(b"\n") + 1, len(raw) // 2, raw.index(b"format"), len(raw) - 2):
        file.write_bytes(raw[:size])
        opened = SettingsFile(home)
        assert "damaged" in opened.take_notices()[0]
        assert opened.value.scoring == ("none" if size > 5 else "game")


def test_a_file_saved_by_notepad_reads_alike(home, file):
    file.write_bytes('Four-Colour = true\r\ntable = "Dark"\r\nformat = 1\r\n'.encode("utf-16"))
    opened = SettingsFile(home)
    assert (opened.value, opened.take_notices()) == (Settings(four_color=True, table="dark"), [])


def test_a_newer_file_is_left_untouched(home, file):
    file.write_text(text := 'table = "marble"\nformat = 3\n')
    opened = SettingsFile(home)
    opened.change(sound=False)
    [notice] = opened.take_notices()
    assert "newer release" in notice
    assert (opened.value, file.read_text()) == (Settings(sound=False), text)


def test_a_full_disk_harms_nothing_and_is_caught_up(home):
    opened = SettingsFile(home)
    opened.change(table="wine")
    with full_disk():
        opened.change(sound=False)
    assert "not being saved" in opened.take_notices()[0]
    assert (opened.value.sound, SettingsFile(home).value) == (False, Settings(table="wine"))
    opened.change(scale=80)
    assert SettingsFile(home).value == Settings(table="wine", sound=False, scale=80)


def test_what_a_full_disk_refused_is_written_on_leaving(home, profile):
    with full_disk():
        profile.change_settings(sound=False)
    profile.close()
    assert SettingsFile(home).value == Settings(sound=False)


def test_listeners_hear_when_options_are_saved_again(home):
    events = []
    with Session.open("golf", 1) as session:
        session.subscribe(events.append)
        with full_disk():
            session.change_settings(sound=False)
            session.change_settings(scale=80)
        session.play("draw")
        assert SettingsFile(home).value == Settings(sound=False, scale=80)
    stopped, resumed = [event for event in events if isinstance(event, Alert | SavingChanged)]
    assert "Options are not being saved" in stopped.problem
    assert resumed == SavingChanged(None)


def test_a_read_only_folder_still_gives_its_settings():
    with public_folder() as folder:
        SettingsFile(folder).change(table="wine")
        with read_only(folder):
            opened = SettingsFile(folder)
            opened.change(sound=False)
    assert opened.value == Settings(table="wine", sound=False)
    assert "not being saved" in opened.take_notices()[0]


@settings(max_examples=30)
@given(raw=st.binary() | st.text('soundcale=[]"1.\n ').map(str.encode))
def test_any_content_leaves_a_sound_file(tmp_path_factory, raw):
    file = tmp_path_factory.mktemp("settings") / "settings.toml"
    file.write_bytes(raw)
    assert SettingsFile(file.parent).take_notices()
    assert tomllib.loads(file.read_text())["format"] == 2


def test_the_manual_shows_every_setting_with_its_default():
    manual = (Path(__file__).parents[3] / "docs" / "stored-data.md").read_text(encoding="utf-8")
    shown = manual.split("## Settings\n\n```toml")[1].split("```")[0]
    assert tomllib.loads(shown) == tomllib.loads(written(Settings()).decode())
