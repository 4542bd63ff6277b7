import pytest

from fortyfold import UnknownGameError, load_variant
from fortyfold.app import Session
from fortyfold.i18n import set_language
from fortyfold.plugins.search import _words, named, search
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
        ("Thirteen", "pyramid-thirteen"),
        ("thirteens", "thirteens"),
    ],
)
def test_the_game_that_was_meant_comes_first(typed, first):
    assert search(GAMES, typed)[0].id == first


@pytest.mark.soak
def test_every_name_and_other_name_finds_a_game_that_has_just_that_name():
    for typed in {name for game in GAMES for name in (game.name, *game.aliases)}:
        first = search(GAMES, typed)[0]
        assert _words(typed) in map(_words, (first.id, first.name, *first.aliases))
        assert named(GAMES, typed) == first


@pytest.mark.parametrize(
    ("language", "quick", "beginner"),
    [
        ("en", "quick", "beginner"),
        ("en", "short games", "games for beginners"),
        ("de", "schnell", "Anfänger"),
        ("de", "kurze Spiele", "beginner"),
        ("fr", "rapide", "débutant"),
        ("fr", "jeu court", "facile"),
    ],
)
def test_words_for_what_was_measured_find_those_games(language, quick, beginner):
    set_language(language)
    quick, beginner = ([game.id for game in search(GAMES, typed)] for typed in (quick, beginner))
    assert "golf" in quick[:10]
    assert "klondike" in beginner[:10]
    assert "spider" not in quick + beginner


def test_a_word_of_several_names_finds_them_all():
    assert {"forty-thieves", "napoleons-square"} <= {game.id for game in search(GAMES, "napoleon")}


def test_nothing_finds_everything_and_nonsense_nothing():
    assert (search(GAMES, " "), search(GAMES, "zzqq"), search(GAMES, "?!")) == (GAMES, [], [])


def test_only_a_whole_name_names_a_game():
    assert [named(GAMES, typed).id for typed in ("FreeCell", "40 thieves")] == ["freecell", "forty-thieves"]
    assert named(GAMES, "free") is None
    assert named(GAMES, "Thirteen").id == "pyramid-thirteen"


def test_commands_suggest_by_other_names():
    with pytest.raises(UnknownGameError, match='Did you mean "forty-thieves"'):
        load_variant("40 thieves")


def test_a_pasted_deal_may_use_any_name(home):
    with Session.open("golf") as session:
        game = session.read_shared("Free Cell #617")
    assert (game.variant.id, game.deal) == ("freecell", 617)
