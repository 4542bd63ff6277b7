import pytest

from fortyfold import FortyfoldError, Game, RuleError, UnknownGameError
from fortyfold.app import Profile, Session
from fortyfold.authoring import HouseRule, OwnGame, add_game, create_game, deleted_games
from fortyfold.rulefile.schema import NOT_INHERITED
from fortyfold.rulefile.writer import differences, resolved
from tests.support import sampled_games, variant_of

BY_HAND = '# Gran\'s way\nExtends = "klondike"  # the usual\n\n[Stock]\nDraw = 3  # hard\n'


@pytest.fixture
def profile(home):
    (home / "games" / "gran.toml").write_text(BY_HAND, encoding="utf-8")
    with Profile(home) as opened:
        yield opened


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_an_edit_keeps_the_comments_and_the_spelling_of_a_file(profile, encoding, line_end):
    game = OwnGame(profile, "gran")
    game.file.write_bytes(BY_HAND.replace("\n", line_end).encode(encoding))
    draft = HouseRule(profile.load("gran"), profile)
    draft.set(("stock", "draw"), 2)
    draft.set(("tableau", "piles"), 6)
    game.change(draft.changes)
    assert game.file.read_text(encoding="utf-8").startswith(BY_HAND.replace("3", "2"))
    rules = profile.load("gran").rules
    assert (rules.stock.draw, rules.tableau.piles) == (2, 6)


def test_a_renamed_game_keeps_its_deal_and_its_statistics(profile):
    with Session.open("gran", 5, profile=Profile(profile.home)) as session:
        session.play("draw")
    OwnGame(profile, "gran").rename(' Gran\'s "Best" ')
    assert profile.load("gran").name == 'Gran\'s "Best"'
    assert profile.statistics(profile.load("gran")).played == 1
    assert [record.deal for record in profile.unfinished()] == [5]


@pytest.mark.parametrize(
    ("name", "reason"), [("KLONDIKE", "called KLONDIKE already"), (" ", "Give the game")]
)
def test_a_name_that_is_taken_or_empty_is_refused(profile, name, reason):
    game = OwnGame(profile, "gran")
    with pytest.raises(FortyfoldError, match=reason):
        game.rename(name)
    assert game.file.read_text(encoding="utf-8") == BY_HAND


@pytest.mark.parametrize("game_id", ["gran", "child"])
def test_a_shared_game_plays_the_same_for_someone_who_has_none_of_ours(profile, tmp_path, game_id):
    (profile.home / "games" / "child.toml").write_text('extends = "gran"\n[stock]\nredeals = 1\n')
    friend = Profile(tmp_path / "friend")
    added = add_game(friend, OwnGame(profile, game_id).shared_text())
    assert (added, friend.load(added).rules) == (game_id, profile.load(game_id).rules)


def test_a_text_that_is_no_game_is_not_added(profile):
    with pytest.raises(RuleError):
        add_game(profile, "klondike #42")
    assert [game.id for game in profile.games() if game.own] == ["gran"]


def test_a_game_is_deleted_only_when_no_other_extends_it(profile):
    (profile.home / "games" / "child.toml").write_text('extends = "Gran"\n')
    with pytest.raises(FortyfoldError, match="built on it: Child"):
        OwnGame(profile, "gran").delete()
    OwnGame(profile, "child").delete()
    OwnGame(profile, "gran").delete()
    assert list((profile.home / "games").iterdir()) == []


def begin(profile, game_id):
    with Session.open(game_id, profile=profile) as session:
        session.play("draw")
        return session.game


def test_a_deleted_game_comes_back_with_its_deal_its_bank_and_its_star(profile):
    game, bank = begin(profile, "gran"), profile.home / "games" / "gran.bank.txt"
    bank.write_text("deals")
    profile.change_settings(favorites=("gran",))
    text = OwnGame(profile, "gran").file.read_text()
    OwnGame(profile, "gran").delete()
    [deleted] = deleted_games(profile)
    assert (deleted.name, bank.exists()) == (game.variant.name, False)
    assert (deleted.bring_back(), deleted_games(profile)) == ("gran", [])
    assert (OwnGame(profile, "gran").file.read_text(), bank.read_text()) == (text, "deals")
    assert (begin(profile, "gran").cursor, profile.settings.favorites) == (2, ("gran",))


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_new_game_does_not_get_the_deal_of_a_deleted_one_with_its_id(profile, by_hand):
    create_game(profile, "ours", "spider")
    profile.games()
    spider, own = begin(profile, "ours"), OwnGame(profile, "ours")
    deleted = own.file.unlink() if by_hand else own.delete()
    profile.games()
    create_game(profile, "ours", "klondike")
    profile.games()
    assert begin(profile, "ours").variant.rules.decks == 1
    assert begin(profile, profile.unfinished()[1].address).deal == spider.deal
    if deleted:
        assert begin(profile, deleted.bring_back()).variant.rules.address == "ours-2"


def test_deleting_lists_the_folder_no_more_often_among_many_games(profile, monkeypatch):
    listed, games = [], Profile.games
    monkeypatch.setattr(Profile, "games", lambda profile: listed.append(1) or games(profile))
    for number in range(10):
        (profile.home / "games" / f"rule-{number}.toml").write_text('extends = "golf"')
    OwnGame(profile, "gran").delete()
    assert len(listed) == 2


@pytest.mark.parametrize("game_id", ["klondike", "../settings", "nothing"])
def test_only_the_players_own_files_can_be_touched(profile, game_id):
    with pytest.raises(UnknownGameError):
        OwnGame(profile, game_id)


@pytest.mark.parametrize("game_id", sampled_games())
def test_a_house_rule_keeps_every_rule_that_was_not_changed(profile, game_id):
    parent = variant_of(game_id)
    draft = HouseRule(parent, profile)
    draft.set(("scoring", "turn_up"), 7)
    changed = differences(resolved(draft.variant.rules), resolved(parent.rules))
    assert changed.keys() - set(NOT_INHERITED) == {"scoring"}
    assert changed["scoring"] == {"turn_up": parent.rules.scoring.turn_up}


def test_a_house_rule_keeps_a_layout_whose_piles_lie_just_one_place_apart(profile):
    parent = variant_of("big-ben")  # two of its columns lie at 7.2 and 8.2
    assert HouseRule(parent, profile).variant.rules.layout == parent.rules.layout


def test_a_house_rule_on_spider_is_scored_as_spider_until_another_scoring_is_chosen(profile):
    draft = HouseRule(profile.load("spider"), profile)
    draft.set(("stock", "gaps"), True)
    assert Game(profile.load(draft.save()), 1).score == 500
    draft.set(("scoring", "mode"), "none")
    assert draft.variant.scoring_mode() == "none"
