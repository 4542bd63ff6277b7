import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from fortyfold import Game
from fortyfold.app import Profile
from fortyfold_cli import main
from fortyfold_cli.commands.survey import wilson_interval
from tests.support import variant_of


def output(*arguments):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def small_golf(home):
    text = 'extends = "golf"\nranks = ["A", "2", "3", "4", "5"]\n'
    text += 'suits = ["clubs", "hearts"]\ntableau = {piles = 3, cards = 2}'
    (home / "games" / "small-golf.toml").write_text(text)
    return str(home / "games" / "small-golf.toml")


def test_solve_prints_a_line_that_wins():
    answer = json.loads(output("solve", "freecell", "--deal", "1", "--json"))
    game = Game(variant_of("freecell"), 1)
    game.play(*map(game.variant.parse_move, answer["moves"]))
    assert (answer["result"], game.won) == ("won", True)


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_seconds_must_be_a_positive_number(seconds):
    result = CliRunner().invoke(main, ["solve", "freecell", "--seconds", seconds])
    assert result.exit_code == 2
    assert "--seconds" in result.stderr


def test_a_survey_is_the_same_on_one_core_or_two(small_golf):
    one, two = (
        json.loads(output("survey", small_golf, "--deals", "12", "--seconds", "30", "--jobs", jobs, "--json"))
        for jobs in "12"
    )
    assert one == two
    assert 0 < one["won"] == 12 - one["lost"] < 12
    assert "95%" in output("survey", small_golf, "--deals", "2", "--jobs", "1")


def test_a_recorded_survey_goes_on_where_it_stopped(small_golf, home):
    shares, options = home / "games" / "solver-wins.txt", ("--seconds", "30", "--jobs", "1")
    whole = json.loads(output("survey", small_golf, "--deals", "12", "--json", *options))
    shares.write_text("other 3 10\n")
    for deals in ("5", "12", "7"):
        output("survey", small_golf, "--deals", deals, "--record", *options)
    counts = f"small-golf {whole['won']} 12 {whole['lost']} careless={whole['careless']} "
    assert shares.read_text().startswith(f"other 3 10 0\n{counts}")
    assert "path of a rule file" in CliRunner().invoke(main, ["survey", "golf", "--record"]).stderr


def test_an_authors_game_is_classed_by_its_survey_until_it_is_edited(small_golf, home):
    def figures():
        return Profile(home).search("small-golf")[0].solver_wins

    file, options = Path(small_golf), ("--seconds", "30", "--jobs", "1", "--record")
    assert figures() is None
    said = output("survey", small_golf, "--deals", "40", *options)
    assert (figures().length, len(figures().labels)) == ("quick", 3)
    assert " · ".join(figures().labels) in said
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert figures().deals == 40
    file.write_text('extends = "golf"')
    assert figures() is None
    output("survey", small_golf, "--deals", "1", *options)
    assert (figures().deals, figures().odds) == (1, None)


def test_a_survey_prints_the_first_win_of_each_game():
    lines = output("survey", "freecell", "golf", "--first-win", "--jobs", "1").splitlines()
    assert len(lines) == 2
    for game_id, number, *moves in map(str.split, lines):
        game = Game(variant_of(game_id), int(number))
        game.play(*map(game.variant.parse_move, moves))
        assert game.won


def test_wilson_intervals():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_daily_takes_a_date():
    assert json.loads(output("daily", "eighty-thieves", "--date", "2027-01-01", "--json")) == {
        "deal": 5003880,
        "proven": False,
    }


def test_a_bank_grows_at_its_end_and_only_under_its_own_rules(small_golf, tmp_path):
    file, sizes = tmp_path / "bank.txt", {}
    for deals in (2, 4):
        output("bank", small_golf, str(file), "--deals", str(deals), "--jobs", "1")
        sizes[deals] = file.read_text().splitlines()
    assert sizes[4][:3] == sizes[2]
    assert len(set(sizes[4])) == 5
    assert "not a bank for these rules" in CliRunner().invoke(main, ["bank", "golf", str(file)]).stderr
