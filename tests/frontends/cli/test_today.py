"""Today's challenges, a difficulty that stays and a game's twins, from the command line."""

import json
from datetime import date, timedelta

import pytest

from fortyfold.solver import daily_deal
from tests.frontends.cli.running import fortyfold, play
from tests.support import variant_of

pytestmark = pytest.mark.usefixtures("home")

TODAY = date.today()


def moves_of(game, day=TODAY):
    return map(str, daily_deal(variant_of(game), day).line)


def test_challenges_of_two_games_make_one_streak_and_lead_to_the_next():
    yesterday = TODAY - timedelta(1)
    typed = [f"daily tripeaks {yesterday}", *moves_of("tripeaks", yesterday), "daily golf", *moves_of("golf")]
    said = play("yukon", "next", *typed, "today", "next").stdout
    assert "Nothing comes next here" in said
    after_the_win = said.partition("Today's challenge is done. Daily streak: 2 days.\nType next to play ")[2]
    assert "  Golf (golf). Won.\n" in after_the_win
    assert f"\n{after_the_win.partition('.')[0]}, deal " in after_the_win
    today = json.loads(fortyfold("today", "--json").stdout)
    assert (today["streak"], (today["yours"] | today["featured"])["golf"]) == (2, "won")


def test_the_command_lists_a_few_challenges_and_the_rest_on_request():
    few, everything = (fortyfold("today", *flags).stdout for flags in ([], ["--all"]))
    assert few.count("Not played.") == 3
    assert f"{everything.count('Not played.') - 3} more games have a challenge." in few
    said = fortyfold("play", "--daily", "--text").stdout
    assert f"Featured:\n  {said.partition(',')[0]} (" in few
    assert f"This is the Daily Challenge of {TODAY}" in said
    assert "was under way" not in said
    assert fortyfold("play", "golf", "--daily", "--deal", 3).exit_code == 2


def test_a_level_stays_and_is_named_after_a_restart():
    assert play("golf", "new hard", "new").stdout.count("This deal is proven: winnable, hard.") == 2
    assert play("golf", "new", "new any", "new").stdout.count("winnable, hard") == 2
    assert "Ask for any, winnable, easy, medium or hard." in play("golf", "new fiendish").stdout


def test_new_names_the_twins_and_game_goes_to_one():
    said = play("golf", "new", "game relaxed-golf", "game golff").stdout
    assert "For nearly the same game, type game relaxed-golf.\nRelaxed Golf, deal " in said
    assert 'Did you mean "golf"?' in said
