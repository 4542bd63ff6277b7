"""Related games, and the line that says how each differs."""

import pytest

from fortyfold.app import Profile
from fortyfold.help.differences import differences, plugin_differences
from tests.support import add_plugin, house_rule, variant_of


@pytest.mark.parametrize(
    ("game", "other", "line"),
    [
        ("freecell", "bakers-game", "Columns are built in suit."),
        ("bakers-game", "freecell", "Columns are built in alternating colours."),
        ("klondike", "klondike-by-threes", "The stock turns 3 cards to the waste."),
        (
            "klondike",
            "triple-klondike",
            "It uses 3 decks. It has 13 columns. 91 cards are dealt to the columns.",
        ),
        ("spider", "open-spider", "The columns are dealt face up."),
        ("golf", "relaxed-golf", "Building may turn the corner."),
        ("spider", "spider-1-suit", "It is played in spades only."),
        ("golf", "thieves", "It also has 2 jokers."),
        (
            "calculation",
            "sir-tommy",
            "Foundations are built one rank at a time. No foundation is started for you.",
        ),
        ("yukon", "yukon-cells", "It has 2 cells."),
        ("scorpion", "wasp", "Any card may fill an empty column."),
        ("scorpion", "scorpion-ii", "9 cards start face down."),
        ("congress", "parliament", "8 foundations are started for you."),
        ("needle", "haystack", "A cell holds up to 8 cards, which come and go one at a time."),
        ("four-seasons", "florentine-patience", "The waste may be turned over into a new stock once."),
    ],
)
def test_a_difference_is_told_of_the_other_game(game, other, line):
    assert " ".join(differences(variant_of(game).rules, variant_of(other).rules)) == line


def test_a_game_does_not_differ_from_itself_under_another_name():
    assert differences(variant_of("canfield").rules, house_rule("canfield").rules) == []


def test_a_plugins_rule_is_told_in_its_own_words():
    dozen, thirteen = variant_of("bakers-dozen"), variant_of("lucky-thirteen")
    sinking = "Each King is then moved to the bottom of its column."
    assert plugin_differences(thirteen, dozen) == ([sinking], [])
    assert plugin_differences(dozen, thirteen) == ([], [f"It does without this rule: {sinking}"])


def test_the_nearest_of_the_family_come_first_and_include_the_players_own(home):
    (home / "games" / "mine.toml").write_text('extends = "russian-spider"\ncells.piles = 3')
    (home / "games" / "broken.toml").write_text('extends = "russian-spider"\ncells.piles = "x"')
    add_plugin(
        home, "loud", "@hookimpl\ndef fortyfold_goal(): raise KeyboardInterrupt", 'extends = "russian-spider"'
    )
    with Profile(home) as profile:
        related = profile.related(profile.load("russian-spider"))
    assert len(related) == 6
    assert {game.id for game in related[:2]} == {"mine", "loud"}
    assert {game.id: game.difference for game in related}["mine"] == "It has 3 cells."
    assert {"russian-spider", "broken"}.isdisjoint(game.id for game in related)


def test_a_game_with_quite_other_plugins_is_told_by_its_summary(home):
    with Profile(home) as profile:
        lines = {game.id: game.difference for game in profile.related(profile.load("montana"))}
    assert lines["mod3"] == variant_of("mod3").rules.summary
    assert lines["addiction"] == "The gaps fall at random. There are 3 redeals."
