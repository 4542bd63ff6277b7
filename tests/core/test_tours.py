"""Tours: their files, what counts as won, proving them, and their way through a backup."""

import re

import pytest

from fortyfold import FortyfoldError, RuleError
from fortyfold.app import Profile, Session, StopReached
from fortyfold.tours import check_tour, prove_tour
from tests.support import ROOT

# Any deal of these is won in a few moves.
TINY = 'extends = "freecell"\nranks = ["A", "2"]\ntableau = { piles = 4, cards = 2 }\n'
LOST = (
    'ranks = ["A", "2"]\nsuits = ["spades"]\nstock.to = "none"\nfoundations.suits.piles = 1\n'
    "tableau = { piles = 1, cards = 2 }\n"
)
TOUR = """name = "Two steps"

[[stops]]  # to begin with
game = "tiny"
deal = 1
adds = "The first."

[[stops]]
game = "tiny"
deal = 2
"""


def add_tour(home, text, name="mine"):
    (home / "tours").mkdir(exist_ok=True)
    (file := home / "tours" / f"{name}.toml").write_text(text, encoding="utf-8")
    return file


@pytest.fixture
def session(home):
    (home / "games" / "tiny.toml").write_text(TINY)
    add_tour(home, TOUR)
    with Session.open("tiny", 99) as session:
        yield session


def mine(session):
    return session.profile.guide().find("mine")


def won(profile):
    return [stop.won for stop in profile.guide().find("mine").stops]


def win(session):
    session.send_home()
    assert session.game.won


def test_a_tour_is_played_stop_by_stop_and_a_win_offers_the_next(session):
    events = []
    session.subscribe(events.append)
    assert not session.play_stop(mine(session))  # it has no proof
    assert events[-1] == StopReached("Two steps, stop 1 of 2. The first.")
    win(session)
    [milestone] = session.milestones()
    assert (milestone.text, milestone.next_name) == ("Two steps: 1 of 2 stops won.", "Tiny")
    milestone.play_next()
    assert session.game.deal == 2
    win(session)
    [milestone] = session.milestones()
    assert (milestone.text, milestone.play_next) == ("The tour “Two steps” is complete.", None)
    assert mine(session).progress == "Completed"


def test_any_stop_can_be_played_and_one_that_is_begun_goes_on(session):
    tour = mine(session)
    session.play_stop(tour, tour.stops[1])
    session.play("t1-c1")
    session.switch("golf")
    tour = mine(session)
    assert [tour.state_of(stop) for stop in tour.stops] == ["", "Under way"]
    session.play_stop(tour)
    assert (session.game.deal, session.game.cursor) == (2, 1)
    win(session)
    session.milestones()[0].play_next()
    assert session.game.deal == 1


def test_the_deal_that_a_stop_displaces_can_be_had_back(session):
    session.play("t1-c1")
    session.play_stop(mine(session))
    assert session.undo()
    assert (session.game.deal, str(session.game.moves[0])) == (99, "t1-c1")


def test_a_won_stop_outlasts_undo_a_reset_and_another_scoring(session):
    session.change_settings(scoring="timed")
    session.new_deal(1)
    session.solve()
    win(session)
    session.undo()
    session.new_deal(50)
    session.change_settings(scoring="none")
    session.profile.reset_statistics()
    assert session.statistics().won == 0
    assert won(session.profile) == [True, False]


def test_a_stop_is_not_won_by_the_solver_or_by_a_pasted_game(session):
    session.new_deal(1)
    session.play(*session.solve().moves, by_solver=True)
    assert (session.game.won, session.milestones()) == (True, [])
    with Session.open("tiny", 2, profile=Profile(session.profile.home)) as other:
        other.profile.keep_saves_in(session.profile.home / "other")
        win(other)
        text = other.export()
    session.begin(session.read_shared(text))
    assert (session.game.won, session.milestones()) == (True, [])
    assert won(session.profile) == [False, False]


def games_of_another_machine(session, tmp_path):
    """Back up a proved tour whose first stop is won, and return an empty folder to restore it beside."""
    list(prove_tour(session.profile.guide(), "mine"))
    session.new_deal(1)
    win(session)
    session.profile.back_up(tmp_path / "backup.zip")
    (games := tmp_path / "other" / "games").mkdir(parents=True)
    return games


def test_a_restore_brings_the_tour_and_its_proofs_and_joins_the_stops_won(session, tmp_path):
    games = games_of_another_machine(session, tmp_path)
    (games / "tiny.toml").write_text(TINY)
    with Session.open("tiny", 2, profile=Profile(games.parent)) as other:
        win(other)
        assert "Added 1 tour." in other.profile.restore(tmp_path / "backup.zip")
        assert "tour" not in other.profile.restore(tmp_path / "backup.zip")
        assert won(other.profile) == [True, True]
        assert all(check.proven for check in check_tour(other.profile.guide(), "mine"))


def test_a_restored_tour_follows_its_renamed_game_and_replaces_no_other(session, tmp_path):
    games = games_of_another_machine(session, tmp_path)
    (games / "tiny.toml").write_text('extends = "golf"')
    file = add_tour(games.parent, TOUR)
    with Profile(games.parent) as other:
        for _again in range(2):
            other.restore(tmp_path / "backup.zip")
        assert sorted(each.name for each in file.parent.iterdir()) == [
            "mine-2.proofs.txt",
            "mine-2.toml",
            "mine.toml",
        ]
        stops = other.guide().find("mine-2").stops
        assert [(stop.game.id, stop.won) for stop in stops] == [("tiny-2", True), ("tiny-2", False)]
        assert all(check.proven for check in check_tour(other.guide(), "mine-2"))
        assert (file.read_text(), won(other)) == (TOUR, [False, False])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"tiny"\ndeal = 2', '"tinny"\ndeal = 2', 'line 9: stop 2: game: There is no game "tinny". Did you'),
        ("deal = 2", 'deal = "two"', 'line 10: stop 2: deal: "two" is not allowed.'),
        ("deal = 2", "deal = -2", "line 10: stop 2: deal: -2 is not allowed."),
        ("deal = 2", "deal = 1", "line 10: stop 2: deal: stop 1 has this very deal."),
        ("deal = 2", "", "line 8: stop 2: deal: is missing. To have one found, run `fortyfold tours mine"),
        ("deal = 2", "deal = 2\nDeal = 3", '"deal" and "Deal" are the same key.'),
        ("deal = 2", "deal = 2\nadd = 'x'", 'line 11: stop 2: add: unknown key. Did you mean "adds"?'),
        ('game = "tiny"\ndeal = 2', "deal = 2", "line 8: stop 2: game: is missing."),
        ("deal = 2", "deal: 2", "line 10: 'deal: 2' is not valid TOML"),
        ("[[stops]]", "[[stop]]", 'line 8: stop: unknown key. Did you mean "stops"?'),
        ("name", "format = 2\nname", "line 1: format: is 2: this file needs a newer Fortyfold"),
        (TOUR, "", "stops: a tour needs stops."),
        (TOUR, '[stops]\ngame = "tiny"', "line 1: stops: a tour needs stops."),
        (TOUR, 'stops = ["tiny"]', 'line 1: stop 1: "tiny" is not allowed.'),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(session, old, new, message):
    file = add_tour(session.profile.home, TOUR.replace(old, new))
    with pytest.raises(RuleError, match=re.escape(message)) as raised:
        mine(session)
    assert {fault.file for fault in raised.value.faults} == {str(file)}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_tour_is_read_and_proved_as_people_save_it(session, encoding):
    clean = mine(session)
    typed = TOUR.replace("stops", "Stops").replace('game = "tiny"', 'GAME = "Tiny"').replace("\n", "\r\n\r\n")
    (file := session.profile.home / "tours" / "mine.toml").write_bytes(typed.encode(encoding))
    assert mine(session) == clean
    file.write_bytes(typed.replace("deal = 2", "").encode(encoding))
    assert [check.proven for check in prove_tour(session.profile.guide(), "mine")] == [True, True]
    assert mine(session).stops[0].adds == "The first."


def test_broken_tours_and_plugins_leave_all_others_alone(session):
    home = session.profile.home
    sound = {tour.id for tour in session.profile.guide().tours()}
    add_tour(home, "[[stops", "cut")
    add_tour(home, TOUR.replace("tiny", "gone"), "orphan")
    add_tour(home, TOUR, "spoilt").rename(home / "tours" / "spoilt.toml.txt")
    (home / "tours" / "mine.proofs.txt").write_bytes(b"\xff\x001 t1-f1\n1 nonsense\n2\n")
    (home / "plugins" / "bad.py").write_text(
        "from fortyfold import hookimpl\n@hookimpl\ndef fortyfold_tour_files(): return 1 / 0"
    )
    session.profile.find_plugins_again()
    guide = session.profile.guide()
    assert {tour.id for tour in guide.tours()} == sound
    for cause in ("cut.toml, line 1", "orphan.toml, line 4", "spoilt.toml.txt", "bad.py, line 3"):
        assert sum(cause in problem for problem in guide.problems) == 1
    assert not session.play_stop(guide.find("mine"))
    win(session)
    assert len(session.milestones()) == 1


def test_a_players_game_takes_a_bundled_ones_place_only_in_the_players_own_tours(home, tmp_path):
    text = '[[stops]]\ngame = "golf"\ndeal = 1\n[[stops]]\ngame = "bundled:golf"\ndeal = 2'
    offered = add_tour(tmp_path, text, "offered")
    (home / "plugins" / "pack.py").write_text(
        f"from fortyfold import hookimpl\n@hookimpl\ndef fortyfold_tour_files(): return [{str(offered)!r}]"
    )
    (home / "games" / "golf.toml").write_text(TINY)
    add_tour(home, text, "golf")
    with Profile() as profile:
        tours = {tour.id: [stop.game.address for stop in tour.stops] for tour in profile.guide().tours()}
    assert tours["golf"] == ["golf", "bundled:golf"]
    assert tours["offered"] == ["bundled:golf", "bundled:golf"]
    assert "bundled:golf" in tours["bundled:golf"]
    with Session.open("golf") as session:
        tour = session.profile.guide().find("bundled:golf")
        [stop] = (stop for stop in tour.stops if stop.game.name == "Golf")
        session.new_deal(stop.deal)
        win(session)  # the player's own game, with the stop's number
        assert session.milestones() == []
        assert session.play_stop(tour, stop)
        assert session.game.variant.rules.address == "bundled:golf"


def test_proving_finds_the_missing_deals_and_keeps_the_authors_comments(session):
    file = add_tour(session.profile.home, TOUR.replace("deal = 1\n", ""))
    assert [check.proven for check in prove_tour(session.profile.guide(), file)] == [True, True]
    assert "# to begin with" in file.read_text()
    proved = file.read_text(), file.with_name("mine.proofs.txt").read_text()
    list(prove_tour(session.profile.guide(), "mine"))
    assert (file.read_text(), file.with_name("mine.proofs.txt").read_text()) == proved
    assert session.play_stop(mine(session))
    assert session.last_winnable() == 0


def test_a_proof_fails_once_the_rules_have_changed_and_a_lost_deal_gets_none(session):
    guide = session.profile.guide
    assert next(check.text for check in check_tour(guide(), "mine")) == "1. Tiny, deal 1. It has no proof."
    list(prove_tour(guide(), "mine"))
    (session.profile.home / "games" / "tiny.toml").write_text(LOST)
    variant = session.profile.load("tiny")
    lost = next(deal for deal in range(1, 20) if variant.deal(deal)["t1"][-1].rank == 2)
    assert all(check.text.endswith("does not win it.") for check in check_tour(guide(), "mine"))
    add_tour(session.profile.home, f'[[stops]]\ngame = "tiny"\ndeal = {lost}')
    [check] = prove_tour(guide(), "mine")
    assert (check.proven, "It cannot be won." in check.text) == (False, True)
    assert mine(session).stops[0].proofs == ()


def test_an_easy_game_after_a_hard_one_gets_a_note(session):
    add_tour(session.profile.home, 'stops = [{ game = "golf", deal = 1 }, { game = "freecell", deal = 1 }]')
    first, second = check_tour(session.profile.guide(), "mine")
    assert first.note == ""
    assert re.fullmatch(r"The solver wins \d+% of FreeCell, but only \d+% of Golf, .*", second.note)


def test_an_unknown_tour_gets_a_suggestion(session):
    with pytest.raises(FortyfoldError, match=r'no tour "mien"\. Did you mean "mine"'):
        session.profile.guide().find("mien")


def test_the_manuals_examples_work(home, capsys):
    manual = (ROOT / "docs/tours.md").read_text(encoding="utf-8")
    add_tour(home, re.search(r'(?s)title="tours/cells.toml"\n(.*?)```', manual)[1], "cells")
    with Profile() as profile:
        assert [check.proven for check in prove_tour(profile.guide(), "cells")] == [True, True]
    exec(re.search(r"(?s)```python\n(.*?)```", manual)[1])
    assert capsys.readouterr().out.startswith("Among the Forty Thieves 0 of ")
