"""Moving to another machine."""

import json
import shutil
from datetime import date
from zipfile import ZIP_BZIP2, ZipFile

import pytest

from fortyfold import FortyfoldError, Game
from fortyfold.app import Alert, Profile, Session
from fortyfold.rulefile.writer import fingerprint
from fortyfold.storage import archive, copies
from tests.core.storage.helpers import (
    QUICK,
    daily,
    essence,
    full_disk,
    go_home,
    lines_of,
    play_on,
    played,
    quick,
    tamper,
    timed,
)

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
    with ZipFile(file) as zipped:
        members = {name: zipped.read(name) for name in zipped.namelist()} | changes
    with ZipFile(file, "w", compression) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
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


@pytest.fixture
def machines(tmp_path):
    """Two homes, and a function that restores a backup of one into the other."""

    def carry(source, target):
        with Profile(source) as profile:
            profile.back_up(file := tmp_path / f"{len(list(tmp_path.iterdir()))}.zip")
        with Profile(target) as profile:
            return profile.restore(file)

    return tmp_path / "a", tmp_path / "b", carry


def opened(home, game="spider", deal=12):
    return Session.open(game, deal, profile=Profile(home))


def test_a_restore_mends_a_damaged_game(machines, tmp_path):
    a, b, carry = machines
    with opened(a, "pyramid") as session:
        session.play(*["draw"] * 4)
    carry(a, b)
    tamper(a, "UPDATE plays SET tree = replace(tree, 'deal draw', 'deal drax')")
    assert carry(b, a) == "Added 0 saved games. Updated 1 saved game."
    with opened(a, "pyramid") as session:
        assert session.game.cursor == 4


def test_games_count_in_the_order_in_which_they_were_played(machines):
    a, b, carry = machines
    for games in ([quick(1), quick(2)], [quick(3, moves=1), quick(4)]):
        with Profile(a) as profile:
            save(profile, *games)
        carry(a, b)
    with Profile(b) as profile:
        assert (profile.statistics(QUICK).best_streak, profile.statistics(QUICK).streak) == (2, 1)


def test_each_line_of_a_game_that_went_on_in_both_homes_is_kept_once(machines):
    a, b, carry = machines

    def play(home, *moves):
        with opened(home) as session:
            session.play(*moves)
            return lines_of(session.game), len(session.profile.history(session.game.variant))

    play(a, "draw")
    carry(a, b)
    play(b, "t6-t7")
    for _ in range(2):
        play(a, "draw")
        carry(a, b)
    carry(b, a)
    assert play(a) == play(b) == ({"draw draw draw": set(), "draw t6-t7": set()}, 1)


def test_a_restore_undoes_a_reset(old, file):
    before = contents(old)
    old.reset_statistics()
    old.restore(file)
    assert contents(old) == before


@pytest.mark.parametrize("back", [False, True])
def test_bookmarks_and_the_assisted_mark_travel_both_ways(machines, back):
    a, b, carry = machines
    with opened(a, "pyramid") as session:
        session.play(*["draw"] * 3)
    carry(a, b)
    with opened(b, "pyramid") as session:
        session.toggle_bookmark(1)
        session.solving()
    with opened(a, "pyramid") as session:
        session.play("draw")
    carry(b, a) if back else carry(a, b)
    with opened(a if back else b, "pyramid") as session:
        assert (session.game.cursor, session.game.bookmarks, session.game.assisted) == (4, {1}, True)


def test_a_session_shows_what_a_restore_has_added_to_its_game(machines, tmp_path):
    a, b, carry = machines
    with opened(a) as session:
        session.play("draw")
    carry(a, b)
    with opened(a) as session:
        session.play("draw")
        session.profile.back_up(tmp_path / "later.zip")
    with opened(b) as session:
        list(session.restoring(tmp_path / "later.zip"))
        assert session.game.cursor == 2


def test_the_star_and_the_bank_follow_a_renamed_house_rule_and_a_round_trip_adds_no_more(machines):
    a, b, carry = machines
    for home, parent in ((a, "golf"), (b, "yukon")):
        (home / "games").mkdir(parents=True)
        (home / "games" / "ours.toml").write_text(f'extends = "{parent}"')
    (a / "games" / "ours.bank.txt").write_text("deals")
    with Profile(a) as profile:
        profile.change_settings(favorites=("ours",))
    assert "Added 1 deal bank." in carry(a, b)
    carry(b, a), carry(a, b)
    assert Profile(b).settings.favorites == ("ours-2",)
    assert sorted(file.name for file in b.glob("games/*")) == ["ours-2.bank.txt", "ours-2.toml", "ours.toml"]
    assert sorted(file.name for file in a.glob("games/*")) == ["ours-2.toml", "ours.bank.txt", "ours.toml"]


@pytest.mark.parametrize("top", ["", "My backup/", "./", "My backup\\"])
def test_a_backup_that_a_system_has_packed_again_restores(old, file, profile, top):
    with ZipFile(file) as original:
        members = {name: original.read(name) for name in original.namelist()}
    with ZipFile(file, "w") as repacked:
        for name, content in {
            "games/": b"",
            ".DS_Store": b"\0",
            "games/._mine.toml": b"\0",
            **members,
        }.items():
            repacked.writestr("__MACOSX/" + name, b"\0")
            repacked.writestr(top + (name.replace("/", "\\") if top.endswith("\\") else name), content)
    profile.restore(file)
    assert contents(profile) == contents(old)


@pytest.mark.parametrize("packed", ["gru\u0308n".encode(), "grün".encode("cp437")], ids=["macOS", "Windows"])
def test_a_name_is_read_as_that_system_writes_it(file, profile, packed):
    rewritten(file, **{f"games/{'#' * len(packed)}.toml": HOUSE_RULE})
    file.write_bytes(file.read_bytes().replace(b"#" * len(packed) + b".toml", packed + b".toml"))
    profile.restore(file)
    assert profile.load("grün").id == "grün"


def test_plugins_arrive_but_run_only_when_the_player_agrees(old, tmp_path, home, profile):
    (old.home / "plugins" / "data").mkdir(parents=True)
    (old.home / "plugins" / "data" / "table.txt").write_text("1")
    (old.home / "plugins" / "theirs.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    (old.home / "plugins" / "both.py").write_text("# theirs")
    (home / "plugins" / "both.py").write_text("# mine")
    old.back_up(file := tmp_path / "with-code.zip")
    assert "do not run until you agree" in profile.restore(file)
    assert Profile(home).waiting_plugins == ["both.py", "data/table.txt", "theirs.py"]
    assert not (tmp_path / "ran").exists()
    assert "both.py" in profile.accept_plugins()
    assert ((tmp_path / "ran").exists(), (home / "plugins" / "both.py").read_text()) == (True, "# mine")
    profile.restore(file)
    assert profile.waiting_plugins == ["both.py"]
    profile.discard_plugins()
    assert profile.waiting_plugins == []


def test_a_members_name_never_leads_out_of_its_folder(file, tmp_path, home, profile):
    names = ["games/x.py", "games/../../out.toml", "games/con.toml", "/out.toml", "plugins/../plugins/x.py"]
    profile.restore(rewritten(file, **dict.fromkeys([*names, "plugins//c:x.py"], HOUSE_RULE)))
    written = {each.relative_to(home).as_posix() for each in home.glob("*/**/*.*")}
    assert written == {"games/mine.toml", "games/_con.toml", "restored-plugins/_/c_x.py"}
    assert not list(tmp_path.glob("*.toml"))


def spoilt_game(file, **changes):
    with ZipFile(file) as zipped:
        *sound, last = zipped.read("games.jsonl").splitlines()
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
        (lambda file: spoilt_game(file, play={}), "is damaged"),
        (lambda file: spoilt_game(file, turn=10**30), "is damaged"),
        (lambda file: spoilt_game(file, game={}), "is damaged"),
    ],
)
def test_a_bad_backup_changes_nothing(file, profile, spoil, why):
    before = contents(profile)
    spoil(file)
    with pytest.raises(FortyfoldError, match=f"backup.zip.*{why}"):
        profile.restore(file)
    assert contents(profile) == before


def test_a_backup_that_the_disk_has_no_room_for_is_refused_at_once(file, profile, monkeypatch):
    usage = shutil.disk_usage(file)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage._replace(free=100))
    with pytest.raises(FortyfoldError, match="no room"):
        profile.restore(file)


def test_a_file_too_large_to_restore_is_named_and_does_not_stop_a_backup(old, tmp_path, profile, monkeypatch):
    monkeypatch.setattr(archive, "LARGEST_PART", 10_000)
    (old.home / "games" / "mine.bank.txt").write_bytes(bytes(10_001))
    assert "mine.bank.txt was left out" in old.back_up(tmp_path / "backup.zip")
    assert "Added 8 saved games" in profile.restore(tmp_path / "backup.zip")


@pytest.mark.soak
def test_any_number_of_house_rules(old, tmp_path, profile):
    for number in range(5001):
        (old.home / "games" / f"rule-{number}.toml").write_text(f"{HOUSE_RULE}# {number}")
    old.back_up(tmp_path / "backup.zip")
    assert "Added 5002 house rules" in profile.restore(tmp_path / "backup.zip")


def test_a_backup_is_written_though_the_clock_was_reset_to_1970(old, tmp_path, profile, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 5.0)
    old.back_up(tmp_path / "backup.zip")
    assert "Added 1 house rule" in profile.restore(tmp_path / "backup.zip")


def test_each_day_of_play_leaves_one_backup_and_only_a_few_are_kept(home, profile, monkeypatch):
    (home / "backups").mkdir()
    for day in range(1, 10):
        (home / "backups" / f"fortyfold-2020-01-0{day}.zip").write_bytes(bytes(100_000))
    save(profile, quick(1, moves=0))
    profile.close()
    assert len(profile.automatic_backups()) == 9
    for most_bytes, kept in ((copies.MOST_BYTES, 7), (250_000, 3), (0, 1)):
        monkeypatch.setattr(copies, "MOST_BYTES", most_bytes)
        (today := home / "backups" / f"fortyfold-{date.today()}.zip").unlink(missing_ok=True)
        with Profile(home) as later:
            save(later, quick(kept))
        assert (profile.automatic_backups()[0], len(profile.automatic_backups())) == (today, kept)


@pytest.mark.parametrize("has_backup", [True, False])
def test_a_changed_time_is_mended_from_the_automatic_backup_or_at_least_reported(home, has_backup):
    with Profile(home) as profile:
        save(profile, timed(quick(1), 200.5), timed(quick(2), 300))
    if not has_backup:
        shutil.rmtree(home / "backups")
    raw = (home / "games.sqlite").read_bytes()
    (home / "games.sqlite").write_bytes(raw.replace(bytes.fromhex("406910"), bytes.fromhex("404910")))
    with Profile(home) as profile:
        profile.subscribe((events := []).append)
        assert profile.statistics(QUICK).best_seconds == (200.5 if has_backup else 300)
    assert isinstance(events[0], Alert)
    assert "damaged" in events[0].text


def test_a_restore_that_fills_the_disk_says_that_it_is_not_complete(old, file, profile):
    job = profile.restoring(file)
    while not list(profile.home.glob("games/*")):
        next(job)
    with full_disk(), pytest.raises(FortyfoldError, match=r"not complete.*cannot be used"):
        list(job)
    profile.restore(file)
    assert contents(profile) == contents(old)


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
