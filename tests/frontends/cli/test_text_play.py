import re
import tomllib
from contextlib import closing

import pytest

from fortyfold import Card, Game, IllegalMoveError, load_variant
from fortyfold.app import Profile
from fortyfold.hints.adviser import Adviser
from fortyfold.plugins.catalog import Catalog
from fortyfold.storage.settings import SettingsFile
from fortyfold.storage.store import Store
from fortyfold.testing import arrange
from fortyfold_cli.terminal import descriptions
from fortyfold_cli.terminal.typed_moves import read_move
from tests.core.storage.helpers import FROM_THE_TOP, played
from tests.frontends.cli.running import fortyfold, play
from tests.support import DISCARDS, DISCARDS_RULES, add_plugin, sample_ids, variant_of, winning_game

pytestmark = pytest.mark.usefixtures("home")

SMALL = 'ranks = ["A", "2"]\n[tableau]\npiles = 8\n[foundations.main]\npiles = 4\n[stock]\nto = "none"\n'


def exported():
    return tomllib.loads(fortyfold("export").stdout)


def put_on_the_table(home, game):
    with closing(Store(home)) as store:
        store.save(game)


def small_game(home, rules=SMALL):
    (home / "games" / "small.toml").write_text(rules)
    return "small"


def test_a_whole_game_is_won_in_notation_and_counted_once(home):
    game, moves = winning_game("rouge-forty")
    put_on_the_table(home, game)
    said = play("rouge-forty", *moves, "draw", "undo", "redo").stdout
    assert (said.count("You won!"), said.count("won already")) == (2, 1)
    assert exported()["moves"] == [str(move) for move in moves]
    with closing(Store(home)) as store:
        assert store.statistics(game.variant).won == 1


@pytest.mark.parametrize("typed", ["t1-f1", "t1-f", " T1 F", "t1 to f", "t1 - f1 x 1", "\ufefft1-f\r"])
def test_ways_to_type_a_move(typed):
    assert "t1: empty.\nf1: Ace of diamonds." in play("klondike", typed, deal=3).stdout


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("t3-t4", "6 of spades cannot go on Jack of diamonds."),
        ("t3-f", "No foundation takes that now."),
        ("t3-t4x2", "face down"),
        ("t1-c", "Klondike has no cells."),
        ("t9-t1", "no pile t9"),
        ("look t9", "no pile t9"),
        ("new x", "whole number"),
        ("jump", "Type help."),
        ("undo", "nothing to undo"),
        ("redo", "nothing to redo"),
        ("finish", "not decided"),
        ("back", "No position is known"),
        ("moves", "t2-f1: Ace of hearts to empty f1."),
        ("look t3", "t3: 2 cards face down, 6 of spades."),
        ("rules", "Goal"),
        ("?", "t3-t5x4"),
    ],
)
def test_answers_that_move_nothing(typed, answer):
    assert answer in play("klondike", typed, deal=3).stdout.partition("or help.\n")[2]
    assert exported()["moves"] == []


def test_the_next_start_goes_on_and_nothing_is_read_after_quit():
    play("klondike", "d", "t1-f", "undo", "quit", "redo", deal=3)
    assert "deal 3. 1 move," in fortyfold("play", "--text", typed="redo\n").stdout
    assert exported()["moves"] == ["draw", "t1-f1"]
    assert "deal 4. 0 moves" in play("klondike", deal=4).stdout


@pytest.mark.parametrize("leave", ["new", "new 8", "retry", "daily"])
def test_leaving_a_deal_can_be_taken_back(leave):
    assert play("klondike", "draw", leave, "undo", deal=3).stdout.count(". 0 moves") == 2
    assert (exported()["deal"], exported()["moves"]) == (3, ["draw"])


def test_no_description_depends_on_a_hidden_card():
    for game_id in sample_ids():
        game = played(game_id, moves=4)
        variant, position = game.variant, game.position
        other = position.replace(
            {name: [c if c.face_up else Card(1, "S").down for c in cards] for name, cards in position.items()}
        )
        said = [
            [
                *descriptions.table(variant, each),
                *(descriptions.pile_line(variant, each, pile, in_full=True) for pile in variant.piles),
                *(descriptions.move_line(variant, each, move) for move in variant.legal_moves(position)),
            ]
            for each in (position, other)
        ]
        assert said[0] == said[1]
        assert descriptions.spoken("".join(said[0]), variant).isascii()


def test_a_pyramid_says_what_covers_what():
    assert re.search(r"^t1, row 1: .*; under t2 and t3\.$", play("pyramid").stdout, re.M)


def test_a_hint_is_legal_and_changes_when_asked_again():
    hints = re.findall(r"^Try (\S+):", play("klondike", "hint", "h", deal=3).stdout, re.M)
    variant = variant_of("klondike")
    assert len(set(hints)) == 2
    assert set(hints) <= {str(move) for move in variant.legal_moves(variant.deal(3))}
    assert not exported()["assisted"]


@pytest.mark.parametrize("command", ["finish", "auto"])
def test_a_decided_game_is_played_out_and_undone_in_one_step(home, command):
    said = play(small_game(home), command, "undo").stdout
    assert said.index("The game is decided.") < said.index("You won!")
    assert exported()["moves"] == []


def test_can_i_win_marks_the_game_as_assisted(home):
    assert "Yes. The next move is t" in play(small_game(home), "Can I win?").stdout
    assert exported()["assisted"]


def test_a_lost_game_says_so_and_leads_back(home):
    rules = 'extends = "golf"\nranks = ["A", "2", "3"]\nsuits = ["clubs"]\n[tableau]\npiles = 1\ncards = 1'
    small_game(home, rules)
    variant = Catalog(home).load("small")
    position = variant.read_position({"stock": "<3C>", "t1": "AC", "f1": "2C"})
    put_on_the_table(home, Game(variant, 1, first=position))
    said = play("small", "draw", "can i win", "back", "t1-f").stdout
    assert said.index("No. It could be won 1 move ago") < said.index("You won!")


def test_a_losing_move_is_warned_of_but_made(monkeypatch):
    monkeypatch.setattr(Adviser, "warning", lambda adviser, move: "A♦ is needed below.")
    assert "Warning: Ace of diamonds is needed below." in play("klondike", "t1-f", deal=3).stdout
    assert exported()["moves"] == ["t1-f1"]


def test_a_dead_end_is_announced(home):
    game = Game(variant_of("golf"), 1)
    while moves := game.variant.legal_moves(game.position):
        game.play(moves[-1])
    put_on_the_table(home, game)
    assert "No useful move is left." in play("golf").stdout


def test_options_apply(home):
    SettingsFile(home).change(scoring="none", winnable_deals=True)
    said = play(small_game(home), "daily", "finish").stdout
    assert said.startswith("Looking for a winnable deal.")
    assert "score" not in said
    with Profile() as profile:
        assert len(profile.dailies(profile.load(small_game(home))).won) == 1


def test_a_game_under_way_keeps_its_rules_and_an_unbegun_one_follows_the_file(home):
    file = home / "games" / "mine.toml"
    for name, typed, shown in (("One", "look", "One"), ("Two", "draw", "Two"), ("Three", "look", "Two")):
        file.write_text(f'extends = "golf"\nname = "{name}"')
        assert play("mine", typed).stdout.startswith(shown)
    file.unlink()
    assert "Two keeps its former rules" in play("mine", "new").stderr


def test_a_plugin_that_fails_in_mid_game_leaves_the_position(home):
    (home / "plugins" / "dealer.py").write_text(
        FROM_THE_TOP.replace("if not stock:", "if 1 / (len(stock) - 60) > 9:")
    )
    (home / "games" / "mine.toml").write_text('extends = "forty-thieves"\nplugins = ["dealer"]')
    for _ in range(2):
        result = play("mine", *["draw"] * 6, deal=1)
        assert (result.exit_code, exported()["moves"]) == (0, ["draw"] * 4)
        assert "ZeroDivisionError" in result.stdout


def test_trouble_with_saves_is_told_once(home):
    (home / "games.sqlite").mkdir()
    result = play("golf", "draw", "draw")
    assert (result.exit_code, result.stderr.count("Play is not being saved")) == (0, 1)


def test_a_full_square_ends_the_game_with_its_score():
    said = play("poker-squares", *(f"waste-t{number}" for number in range(1, 26)), "hint", deal=3).stdout
    assert "Right of t25: 2 · Pair.\n" in said
    assert "The game is over. Poker Squares, deal 3. 25 moves" in said
    assert said.endswith("The game is over. Type new, undo or quit.\n")


def test_money_captions_and_what_a_gap_waits_for_are_told():
    assert "Score -$47.\n" in play("klondike-vegas", "t1-f", deal=3).stdout
    assert "f2: 2 of clubs; Next: 4.\n" in play("calculation", deal=3).stdout
    assert "t33 waits for: 7 of clubs.\n" in play("montana", deal=3).stdout


def test_fixed_captions_and_long_rows_of_empty_piles_are_easy_to_listen_to():
    assert 't1: 4 cards face down; marked "A".\n' in play("clock", deal=3).stdout
    assert "Empty: t1 to t25.\n" in play("poker-squares", deal=3).stdout
    assert "c2 and c3.\nMove all" in play("gotham", deal=3).stdout


def test_a_buried_card_is_pulled_only_when_its_depth_is_typed():
    variant = variant_of("three-shuffles-and-a-draw")
    position = arrange(variant, rest="t18", redeals_used=2, t1="AC 9D")
    with pytest.raises(IllegalMoveError, match="Did you mean t1-f1x2"):
        read_move(variant, position, "t1-f")
    move = read_move(variant, position, "t1-fx2")
    assert "pull out the buried Ace of clubs" in descriptions.move_line(variant, position, move)


def test_a_line_that_closes_up_is_told_in_one_sentence():
    said = play("accordion", "t2-t1", deal=3).stdout.partition("or help.\n")[2]
    assert said.splitlines() == [
        "Score 1.",
        "t52, row 4: empty.",
        "The cards of t2 to t52 each move back one place.",
    ]


def test_actions_are_listed_hinted_refused_and_taken(home):
    add_plugin(home, "discards", DISCARDS, DISCARDS_RULES)
    variant = load_variant("discards")
    put_on_the_table(home, Game(variant, 1, first=arrange(variant, t1="3D KH", t2="5S", rest="f1")))
    said = play("discards", "moves", "hint", "do:discard-t2", "Do discard t1", "do:swap").stdout
    for line in (
        "You may type do:discard-t1 (Discard) or do:swap (Swap).",
        "\ndo:swap: Swap.",
        "Try do:discard-t1: Discard. It takes cards off the table.",
        "Only a red card may go.",
        "Discarded: 1.",
    ):
        assert line in said
    assert exported()["moves"] == ["do:discard-t1", "do:swap"]


def test_a_bare_f_is_not_refused_with_the_rule_of_one_foundation_among_several():
    variant = variant_of("klondike")
    with pytest.raises(IllegalMoveError, match=r"takes that now\. Start with an Ace\."):
        read_move(variant, arrange(variant, t1="5H"), "t1-f")
    variant = variant_of("st-helena")
    with pytest.raises(IllegalMoveError, match=r"^No foundation takes that now\.$"):
        read_move(variant, arrange(variant, t1="5H", rest="t2", redeals_used=1), "t1-f")


def test_auto_says_so_when_it_has_no_move():
    assert "No move is known to be safe." in play("golf", "auto").stdout
