"""The difficulty that stays with a game, the rating of a deal, and a game's twins."""

import shutil

import pytest

from fortyfold import FortyfoldError, Game
from fortyfold.app import Profile, Session
from fortyfold.solver.deals import Bank, rated_deal
from fortyfold.storage.settings import SettingsFile
from fortyfold.testing import examine
from tests.core.storage.helpers import QUICK_RULES
from tests.support import BUNDLED, variant_of


@pytest.fixture
def session(home):
    with Session.open("golf", 1) as session:
        yield session


def test_a_level_stays_with_its_game_alone(session):
    session.choose_difficulty("medium")
    assert (session.game.deal, session.rating) == (1, None)
    for _deal in range(3):
        assert session.new_deal()
        assert session.game.deal in Bank(session.game.variant).numbers("medium")
    session.switch("tripeaks")
    assert session.difficulty == "any"


def test_after_a_win_and_a_restart_the_game_opens_at_its_level(session):
    session.choose_difficulty("hard")
    session.new_deal()
    won = session.game.deal
    session.play(*Bank(session.game.variant).deal(won).line)
    session.close()
    with Session.open() as later:
        assert (later.rating, later.awaits_deal) == ("hard", False)
        assert later.game.deal != won


def test_an_argument_holds_for_one_deal_only(session):
    session.choose_difficulty("hard")
    session.new_deal(level="easy")
    assert (session.rating, session.difficulty) == ("easy", "hard")
    assert not session.new_deal(7)
    assert (session.game.deal, session.difficulty) == (7, "hard")


def test_a_games_own_choice_comes_before_the_option(session):
    session.choose_difficulty("any")  # the usual one, so the game still follows the option
    session.change_settings(winnable_deals=True)
    assert (session.difficulty, session.new_deal()) == ("winnable", True)
    session.choose_difficulty("any")
    assert session.difficulty == "any"
    session.switch("tripeaks")
    assert (session.difficulty, session.awaits_deal) == ("winnable", True)


def test_a_resumed_deal_keeps_its_rating_and_its_proof(session):
    session.new_deal(level="easy")
    session.play("draw")
    session.retry()
    session.close()
    with Session.open() as later:
        assert (later.rating, later.last_winnable()) == ("easy", 0)


def test_other_cards_under_a_proven_number_are_not_proven(session):
    variant = session.game.variant
    session.begin(Game(variant, Bank(variant).numbers()[0], first=variant.deal(1)))
    assert session.rating is None


def test_a_searched_deal_has_no_level_and_stays_proven_on_another_machine(home, tmp_path):
    (home / "games" / "quick.toml").write_text(QUICK_RULES)
    with Session.open("quick", 1) as session:
        with pytest.raises(FortyfoldError, match=r'no "easy" deals\. Ask for any or winnable'):
            session.choose_difficulty("easy")
        session.choose_difficulty("winnable")
        assert (session.new_deal(), session.rating) == (True, "winnable")
        session.profile.back_up(tmp_path / "backup.zip")
    with Profile(tmp_path / "other") as other:
        other.restore(tmp_path / "backup.zip")
    with Session.open("quick", session.game.deal, profile=Profile(tmp_path / "other")) as later:
        assert (later.difficulty, later.rating, later.last_winnable()) == ("winnable", "winnable", 0)


def test_a_level_that_an_edit_took_away_means_any_winnable_deal(home):
    file = home / "games" / "mine.toml"
    file.write_text('extends = "golf"')
    with Session.open("mine") as session:
        session.choose_difficulty("easy")
    file.write_text(QUICK_RULES)
    with Session.open("mine") as session:
        assert (session.difficulty, session.new_deal()) == ("winnable", True)


def test_a_level_is_repeated_only_when_all_is_played_and_then_the_oldest_first():
    variant = variant_of("golf")
    hard = Bank(variant).numbers("hard")
    assert rated_deal(variant, "hard", hard[1:]).number == hard[0]
    assert rated_deal(variant, "hard", [hard[-1], *hard]).number == hard[-2]


def test_a_restore_joins_the_choices_and_they_follow_a_renamed_game(home, tmp_path):
    (home / "games" / "mine.toml").write_text('extends = "golf"')
    (tmp_path / "other" / "games").mkdir(parents=True)
    (tmp_path / "other" / "games" / "mine.toml").write_text('extends = "yukon"')
    with Profile() as profile, Profile(tmp_path / "other") as other:
        profile.change_settings(difficulty=["easy mine", "easy bundled:golf", "hard bundled:yukon"])
        other.change_settings(difficulty=["medium bundled:golf"])
        profile.back_up(tmp_path / "backup.zip")
        other.restore(tmp_path / "backup.zip")
        assert set(other.settings.difficulty) == {"easy mine-2", "medium bundled:golf", "hard bundled:yukon"}


def test_the_setting_may_be_typed_in_any_case_and_a_wrong_one_is_named(home):
    (home / "settings.toml").write_text('difficulty = ["Hard  bundled:golf"]\nformat = 2\n')
    with Session.open("golf") as session:
        assert session.rating == "hard"
    (home / "settings.toml").write_text('difficulty = ["fiendish bundled:golf"]\nformat = 2\n')
    assert '"fiendish bundled:golf" must be one of' in SettingsFile(home).take_notices()[0]


def test_bundled_twins_exist_and_name_each_other():
    twins = {game.id: set(variant_of(game.id).rules.twins) for game in BUNDLED.listings()}
    assert twins["spider"] >= {"spider-1-suit", "spider-2-suits"}
    assert [(game, twin) for game in twins for twin in twins[game] if game not in twins.get(twin, ())] == []


def test_anyones_game_can_have_twins_and_a_missing_one_is_a_finding(home):
    (home / "games" / "mine.toml").write_text(f'twins = ["Klondike", "golff", "mine"]\n{QUICK_RULES}')
    (home / "games" / "child.toml").write_text('extends = "klondike"')
    shutil.copy(home / "games" / "child.toml", home / "games" / "klondike-by-threes.toml")
    with Profile() as profile:
        twins = {game: profile.twins(profile.load(game)) for game in ("mine", "child", "klondike")}
    assert [twin.id for twin in twins["mine"]] == ["klondike"]
    assert twins["child"] == []
    assert twins["klondike"][0].address == "bundled:klondike-by-threes"
    (finding,) = [str(each) for each in examine("mine", deals=1).findings if "twins" in str(each)]
    assert 'There is no game "golff". Did you mean "golf"?' in finding
