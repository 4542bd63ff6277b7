"""Positions from files, and FreeCell's notation."""

import json

import pytest
from click.testing import CliRunner

from fortyfold import DRAW, Game, Move, NotationError
from fortyfold.app import Profile, Session, read_position
from fortyfold.model.cards import format_cards
from fortyfold.solver import freecell_notation
from fortyfold_cli import main
from tests.support import variant_of

DEAL_1 = """\
JD KD 2S 4C 3S 6D 6S
2D KC KS 5C TD 8S 9C
9H 9S 9D TS 4S 8D 2H
JC 5S QD QH TH QS 6H
5D AD JS 4H 8H 6C
7H QC AS AC 2C 3D
7C KH AH 4D JH 8C
5H 3H 3C 7S 7D TC
"""
ENDING = "Foundations: H-J C-K D-10 S-K\nFreecells: {}\n: KH QD\n: KD\n" + ":\n" * 6


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", game=None):
        (tmp_path / "board").write_bytes(text.encode(encoding))
        return read_position(Profile(), tmp_path / "board", game)

    return read


def run(*arguments, text):
    return CliRunner().invoke(main, arguments, input=text)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (DEAL_1, "utf-8"),
        ("# Deal 1\n\n" + DEAL_1.replace("A", "1"), "utf-8"),
        (DEAL_1.lower().replace("t", "10").replace("\n", " \r\n\r\n"), "utf-8-sig"),
        (
            "Foundations: H-0 C-0 D-0 S-0\nFreecells:\n" + "".join(f": {x}\n" for x in DEAL_1.splitlines()),
            "utf-16",
        ),
    ],
)
def test_a_board_reads_the_same_however_it_was_saved(read, text, encoding):
    game = read(text, encoding)
    assert game.position == variant_of("freecell").deal(1)
    assert game.imported


@pytest.mark.parametrize("cells", ["- QH - JD", "     QH      JD"])
def test_cells_and_foundations_keep_their_places(read, cells):
    written = variant_of("freecell").write_position(read(ENDING.format(cells)).position)
    assert [written[f"c{number}"] for number in (1, 2, 3, 4)] == ["", "QH", "", "JD"]
    assert [written[f"f{number}"][-2:] for number in (1, 2, 3, 4)] == ["JH", "KC", "TD", "KS"]


@pytest.mark.parametrize("ending", ["", "\n" * 5, "\n" * 9, "\n\n:\n  \n\n# the end"])
def test_a_blank_line_is_an_empty_column_where_the_others_are_too_few(read, ending):
    position = read("Foundations: JH KC 10D KS\nFreecells: QH JD\nKH QD\n\nKD\n" + ending).position
    assert [len(position[name]) for name in position.names("tableau")] == [2, 0, 1, 0, 0, 0, 0, 0]
    assert len(position["f3"]) == 10


@pytest.mark.parametrize(
    ("game_id", "foundation"), [("black-hole", "AS"), ("all-in-a-row", "-"), ("golf", None)]
)
def test_the_boards_of_golf_and_its_kin_are_read(read, game_id, foundation):
    variant = variant_of(game_id)
    dealt = variant.deal(5)
    talon = (
        [f"Talon: {format_cards(card.up for card in reversed(dealt['stock']))}"] if "stock" in dealt else []
    )
    columns = [format_cards(dealt[name]) for name in dealt.names("tableau")]
    game = read(
        "\n".join([*talon, f"Foundations: {foundation or format_cards(dealt['f1'])}", *columns]), game=game_id
    )
    assert game.position == dealt
    if talon:
        game.play(DRAW)
        assert repr(game.position["f1"][-1]) == talon[0].split()[1]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            DEAL_1.replace("6S", "9C").replace(" TC", ""),
            r"Missing from the board: TC 6S\. .* too often: 9C\.",
        ),
        (DEAL_1.replace("6S\n", "6S "), "Columns on this board: 7. FreeCell has 8"),
        (DEAL_1.replace("6S", "6X"), "'6X' is not a card"),
        (ENDING.format("- - - QH JD"), "more cells"),
        (ENDING.format("QH JD").replace("H-J", "H11"), '"H11" is not a foundation'),
        ("Talon: AS\n" + DEAL_1, "has a talon, but FreeCell has no stock"),
        (DEAL_1.replace("AS", "11S"), "'11S' is not a card"),
        ("Foundations: H-K C-K D-K S-J\nKS\n" + "\n" * 9 + "QS\n", "Columns on this board: 2"),
        ("", "Columns on this board: 0"),
    ],
)
def test_a_faulty_board_names_the_cause(read, text, said):
    with pytest.raises(NotationError, match=said):
        read(text)


def test_an_export_is_solved_from_where_it_ends_and_only_as_its_own_game(read):
    with Session.open("golf", deal=3) as session:
        session.play("draw")
        export, position = session.export(), session.game.position
    assert read(export).position == read(export, game="golf").position == position
    with pytest.raises(NotationError, match="Golf, not of FreeCell"):
        read(export, game="freecell")


def test_a_win_in_freecell_notation_replays_card_by_card():
    answer = json.loads(
        run("solve", "--position", "-", "--notation", "freecell", "--json", text=DEAL_1).stdout
    )
    game = Game(variant_of("freecell"), 1)
    piles = {str(n): [f"t{n}"] for n in range(1, 9)} | {x: [f"c{n}"] for n, x in enumerate("abcd", 1)}
    piles["h"] = ["f1", "f2", "f3", "f4"]
    for source, target in answer["moves"]:
        moves = (Move(piles[source][0], name) for name in piles[target])
        game.play(next(move for move in moves if not game.variant.refusal(game.position, move)))
    assert game.won


def test_the_notation_refuses_what_it_cannot_say(read):
    game = read(ENDING.format("QH JD"))
    with pytest.raises(NotationError, match="f2-t3"):
        freecell_notation(game.variant, game.position, [Move("f2", "t3")])
    assert "no letters" in run("solve", "klondike", "--notation", "freecell", text="").stderr


def test_a_board_is_played_in_the_terminal_and_is_there_the_next_time(tmp_path):
    (tmp_path / "board").write_text(ENDING.format("QH JD"))
    run("play", "--text", "--position", str(tmp_path / "board"), text="c1-f\n")
    assert "You won" in run("play", "freecell", "--text", text="finish\n").stdout
    assert Profile().statistics(variant_of("freecell")).won == 0


def test_solve_needs_one_start():
    assert run("solve", text="").exit_code == 2
    assert run("solve", "--deal", "2", "--position", "-", text=DEAL_1).exit_code == 2
    assert "cannot be read" in run("solve", "--position", "no-such-file", text="").stderr
