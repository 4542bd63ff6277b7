import json

from fortyfold.app import Session
from fortyfold.solver import solve
from tests.frontends.cli.running import fortyfold
from tests.support import BUNDLED, GAME_IDS, variant_of


def test_list_names_what_is_broken_and_lists_the_rest(home):
    (home / "games" / "mine.toml").write_text('extends = "golf"')
    (home / "games" / "typo.toml").write_text('extends = "golf"\ndekcs = 2')
    (home / "plugins" / "crash.py").write_text("1 / 0")
    result = fortyfold("list", "--json")
    games = json.loads(result.stdout)
    assert [game["id"] for game in games] == [*GAME_IDS, "mine"]
    assert games[-1] == {"id": "mine", "name": "Mine", "family": "Golf", "summary": ""}
    assert "typo.toml, line 2" in result.stderr
    assert "crash.py" in result.stderr
    assert result.exit_code == 0


def test_list_has_a_line_for_each_game():
    assert [line.split()[0] for line in fortyfold("list").stdout.splitlines()] == GAME_IDS


def test_list_searches_filters_and_sorts():
    def ids(*arguments):
        return [game["id"] for game in json.loads(fortyfold("list", *arguments, "--json").stdout)]

    assert ids("40", "thieves")[0] == "forty-thieves"
    quick = ids("--only", "quick", "--only", "one-deck", "--sort", "length")
    moves = [BUNDLED.listing(game_id).solver_wins.moves for game_id in quick]
    assert ("golf" in quick, "spider" in quick, moves) == (True, False, sorted(moves))
    (surprise,) = ids("--only", "quick", "--only", "one-deck", "--surprise")
    assert surprise in quick
    nothing = fortyfold("list", "zzqq", "--surprise")
    assert (nothing.stdout, nothing.stderr) == ("", "No game matches.\n")
    assert "'beginner'" in fortyfold("list", "--only", "novice").stderr


def test_the_long_list_says_what_was_measured_and_won(home):
    fortyfold("list")
    assert not (home / "games.sqlite").exists()
    with Session.open("freecell", 1) as session:
        session.play(*solve(session.game.variant, session.game.position).moves)
    details = fortyfold("list", "freecell", "--long").stdout.splitlines()[1]
    assert details == "    Quick · Mostly skill · Almost always winnable · Won 1 of 1"
    game = json.loads(fortyfold("list", "freecell", "--long", "--json").stdout)[0]
    assert (game["skill"], game["odds"], game["played"], game["won"]) == ("skill", "almost-always", 1, 1)


def test_show():
    variant = variant_of("freecell")
    position = variant.deal(1)
    assert json.loads(fortyfold("show", "freecell", "--deal", 1, "--json").stdout) == {
        "position": variant.write_position(position),
        "legal": [str(move) for move in variant.legal_moves(position)],
    }
    assert "JD KD 2S 4C 3S 6D 6S" in fortyfold("show", "freecell").stdout


def test_rules():
    assert "Goal" in fortyfold("rules", "pyramid").stdout
    written = fortyfold("rules", "pyramid", "--toml").stdout
    assert BUNDLED.load_text(written, "copy").rules == variant_of("pyramid").rules
