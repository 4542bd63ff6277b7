"""Moving to another machine."""

import json
from zipfile import ZIP_BZIP2, ZipFile

import pytest

from fortyfold import FortyfoldError, Game
from fortyfold.app import Profile
from fortyfold.rulefile.writing import fingerprint
from fortyfold.storage import backup
from tests.core.storage.helpers import QUICK, daily, essence, full_disk, go_home, play_on, played, quick

HOUSE_RULE = 'extends = "golf"\ntableau.cards = 4\n'


def save(profile, *games):
    with profile.saves() as store:
        for game in games:
            store.save(game)


def resume(profile, address):
    with profile.saves() as store:
        return store.resume(address, profile.catalog)


def contents(profile):
    games = [essence(profile.open_saved(record)) for record in profile.unfinished()]
    return games, profile.all_statistics(), profile.dailies(QUICK), profile.settings, profile.games()


@pytest.fixture
def old(tmp_path):
    """The machine that the player leaves."""
    (tmp_path / "old" / "games").mkdir(parents=True)
    (tmp_path / "old" / "games" / "mine.toml").write_text(HOUSE_RULE)
    with Profile(tmp_path / "old") as profile:
        profile.change_settings(table="wine", sound=False, favorites=("golf",))
        save(profile, quick(1), quick(2, moves=1), quick(3), quick(4, moves=2), daily(1), daily(2, moves=1))
        save(profile, play_on(Game(profile.load("mine"), 1), 3), played("klondike"))
        yield profile


@pytest.fixture
def file(old, tmp_path):
    old.back_up(tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def rewritten(file, compression=0, **changes):
    with ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist()} | changes
    with ZipFile(file, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file


def test_everything_arrives_and_nothing_twice(old, file, profile):
    assert profile.restore(file) == "Added 8 saved games. Added 1 house rule."
    assert contents(profile) == contents(old)
    assert profile.restore(file) == old.restore(file) == "Added 0 saved games."
    assert contents(profile) == contents(old)


def test_what_is_here_is_not_harmed(old, file, home, profile):
    (home / "games" / "Mine.toml").write_text(own := 'extends = "spider"')
    profile.change_settings(table="dark", favorites=("spider",))
    save(profile, here := played("klondike", deal=9), quick(10), quick(11))
    for _ in range(2):
        assert '"mine" is called "mine-2" here' in profile.restore(file)
    assert [file.read_text() for file in sorted(home.glob("games/*"), key=str)] == [own, HOUSE_RULE]
    assert resume(profile, "mine-2").cursor == 3
    assert essence(resume(profile, "bundled:klondike")) == essence(here)
    settings, figures = profile.settings, profile.statistics(QUICK)
    assert (settings.table, settings.sound, settings.favorites) == ("dark", False, ("spider", "golf"))
    assert (figures.won, figures.streak, resume(profile, "quick").deal) == (5, 3, 4)


def test_house_rules_stay_the_same_games_when_their_parent_is_renamed(old, tmp_path, home, profile):
    family = {
        "a-grandchild": 'extends = "child"',
        "child": 'extends = "Mine"  # ours\nstock.draw = 2',
        "calculation": 'extends = "calculation"\ntableau.piles = 3',
        "circle": 'extends = "round"',
        "round": 'extends = "circle"',
        "broken": "extends = ",
    }
    for name, text in family.items():
        (old.home / "games" / f"{name}.toml").write_text(text)
    here = {"mine": 'extends = "klondike"', "child": family["child"], "calculation": 'extends = "spider"'}
    for name, text in here.items():
        (home / "games" / f"{name}.toml").write_text(text)
    old.back_up(file := tmp_path / "family.zip")
    assert "Added 7 house rules" in profile.restore(file)
    assert "house rule" not in profile.restore(file)
    old.catalog.refresh()
    for was, now in (("a-grandchild",) * 2, ("child", "child-2"), ("calculation", "calculation-2")):
        assert fingerprint(profile.load(now).rules) == fingerprint(old.load(was).rules)
    assert "# ours" in (home / "games" / "child-2.toml").read_text()
    assert {name: (home / "games" / f"{name}.toml").read_text() for name in here} == here


def test_a_deal_under_way_waits_until_its_slot_is_free(file, profile):
    save(profile, here := quick(9, moves=1))
    profile.restore(file)
    assert resume(profile, "quick").deal == 9
    save(profile, go_home(here, 3))
    assert resume(profile, "quick").deal == 4


@pytest.mark.parametrize(("also_here", "lines"), [("never", 1), ("before", 2), ("after", 1)])
def test_a_game_that_went_on_elsewhere_comes_back(old, file, profile, tmp_path, also_here, lines):
    profile.restore(file)
    here, there = (
        play_on(resume(old, "bundled:klondike"), 2, seed=5),
        play_on(resume(profile, "bundled:klondike"), 3, seed=1),
    )
    if also_here == "before":
        save(old, here)
    save(profile, there)
    if also_here == "after":
        save(old, here)
    profile.back_up(tmp_path / "back.zip")
    for _ in range(2):
        old.restore(tmp_path / "back.zip")
    assert len(old.history(there.variant)) == lines
    assert essence(resume(old, "bundled:klondike")) == essence(there if also_here == "never" else here)


def test_plugins_are_neither_packed_nor_unpacked(old, tmp_path, home, profile):
    (old.home / "plugins").mkdir()
    (old.home / "plugins" / "mine.py").touch()
    file = tmp_path / "with-code.zip"
    assert "copy your plugins" in old.back_up(file)
    names = ["plugins/x.py", "games/x.py", "games/../../out.toml", "games/con.toml", "/out.toml"]
    profile.restore(rewritten(file, **dict.fromkeys(names, HOUSE_RULE)))
    written = {each.relative_to(home).as_posix() for each in home.glob("*/*")}
    assert written == {"games/mine.toml", "games/_._.._out.toml", "games/_con.toml"}
    assert not list(tmp_path.glob("*.toml"))


def spoilt_game(file, **changes):
    with ZipFile(file) as archive:
        *sound, last = archive.read("games.jsonl").splitlines()
    return rewritten(
        file, **{"games.jsonl": b"\n".join([*sound, json.dumps(json.loads(last) | changes).encode()])}
    )


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda file: file.write_bytes(file.read_bytes()[:-50]), "is damaged"),
        (lambda file: file.write_text("text"), "not a backup"),
        (lambda file: file.unlink(), "cannot be used"),
        (lambda file: rewritten(file, **{"fortyfold.json": '{"format": 3}'}), "newer release"),
        (lambda file: rewritten(file, ZIP_BZIP2), "not a backup"),
        (lambda file: rewritten(file, **{"games.jsonl": "[" * 100_000}), "is damaged"),
        (lambda file: spoilt_game(file, steps=[[[], 0]]), "is damaged"),
        (lambda file: spoilt_game(file, steps=[[None, 10**30]]), "is damaged"),
        (lambda file: spoilt_game(file, game={}), "is damaged"),
    ],
)
def test_a_bad_backup_changes_nothing(file, profile, spoil, why):
    before = contents(profile)
    spoil(file)
    with pytest.raises(FortyfoldError, match=f"backup.zip.*{why}"):
        profile.restore(file)
    assert contents(profile) == before


@pytest.mark.parametrize("limit", ["LARGEST_BACKUP", "LARGEST_UNPACKED", "MOST_HOUSE_RULES"])
def test_a_backup_past_a_limit_is_neither_read_nor_written(old, file, profile, monkeypatch, limit):
    monkeypatch.setattr(backup, limit, 0)
    with pytest.raises(FortyfoldError, match="too large"):
        profile.restore(file)
    with pytest.raises(FortyfoldError, match="too large"):
        old.back_up(file.with_name("second.zip"))
    assert not list(file.parent.glob("*second*"))


def test_a_backup_never_overwrites_a_file(old, file, tmp_path):
    with pytest.raises(FortyfoldError, match="exists already"):
        old.back_up(file)
    old.back_up(tmp_path), old.back_up(tmp_path)
    assert len(list(tmp_path.glob("fortyfold-*.zip"))) == 2


def test_a_full_disk_leaves_no_half_of_a_backup(old, file, profile, tmp_path):
    with full_disk(500):
        for attempt in (lambda: old.back_up(tmp_path / "full.zip"), lambda: profile.restore(file)):
            with pytest.raises(FortyfoldError, match="cannot be used"):
                attempt()
    assert not list(tmp_path.glob("*full*"))
    profile.restore(file)
    assert contents(profile) == contents(old)
