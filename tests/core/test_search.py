import pytest

from fortyfold import UnknownGameError, load_variant
from fortyfold.app import Session
from fortyfold.plugins.search import named, search
from tests.support import BUNDLED

GAMES = BUNDLED.listings()


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("40 thieves", "forty-thieves"),
        ("FortyThieves", "forty-thieves"),
        ("forty", "forty-thieves"),
        ("napoleon at saint helena", "forty-thieves"),
        ("napoleon", "forty-thieves"),
        ("gaps", "montana"),
        ("draw 3", "klondike-by-threes"),
        ("turn three", "klondike-by-threes"),
        ("free cell", "freecell"),
        ("Frée-Cell", "freecell"),
        ("spider solitaire", "spider"),
        ("solitaire", "klondike"),
        ("bakers dozen", "bakers-dozen"),
        ("forty & 8", "forty-and-eight"),
        ("klondyke", "klondike"),
    ],
)
def test_the_game_that_was_meant_comes_first(typed, first):
    assert search(GAMES, typed)[0].id == first


def test_a_word_of_several_names_finds_them_all():
    assert {"forty-thieves", "napoleons-square"} <= {game.id for game in search(GAMES, "napoleon")}


def test_nothing_finds_everything_and_nonsense_nothing():
    assert (search(GAMES, " "), search(GAMES, "zzqq"), search(GAMES, "?!")) == (GAMES, [], [])


def test_only_a_whole_name_names_a_game():
    assert [named(GAMES, typed).id for typed in ("FreeCell", "40 thieves")] == ["freecell", "forty-thieves"]
    assert named(GAMES, "free") is None


def test_commands_suggest_by_other_names():
    with pytest.raises(UnknownGameError, match='Did you mean "forty-thieves"'):
        load_variant("40 thieves")


def test_a_pasted_deal_may_use_any_name(home):
    with Session.open("golf") as session:
        game = session.read_shared("Free Cell #617")
    assert (game.variant.id, game.deal) == ("freecell", 617)
