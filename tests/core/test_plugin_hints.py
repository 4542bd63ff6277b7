"""The example plugins of release 1.1 keep working, and get sound hints although they bring no strategy."""

import shutil

import pytest

from fortyfold import DRAW
from fortyfold.app import Session
from fortyfold.testing import check_variant
from tests.core.hints.helpers import follow_hints
from tests.support import DATA

EXAMPLES = DATA / "plugins-of-1.1"


@pytest.fixture(autouse=True)
def _examples(home):
    shutil.copytree(EXAMPLES, home, dirs_exist_ok=True)


@pytest.mark.parametrize("game", sorted(file.stem for file in (EXAMPLES / "games").iterdir()))
def test_a_released_example_keeps_the_contract(game):
    assert check_variant(game, deals=1, moves=40).moves


def test_a_gaps_game_is_played_out_before_each_shuffle():
    with Session.open("spaces", deal=1) as session:
        game = session.game
        while (hint := session.hint()).move != DRAW and game.cursor < 80:
            session.play(*hint.moves)
        assert hint.move == DRAW
        assert game.cursor >= 10
        session.play(DRAW)
        assert session.hint().move != DRAW


def test_a_card_goes_where_it_scores():
    with Session.open("poker", deal=3) as session:
        while hint := session.hint():
            session.play(*hint.moves)
        assert session.game.score >= 35  # filling the places in order scores 8


@pytest.mark.soak
@pytest.mark.parametrize("deal", [1, 3, 6])
def test_hints_do_not_go_to_and_fro_under_a_limit_on_columns(deal):
    with Session.open("short-columns", deal=deal) as session:
        assert follow_hints(session.game, most_moves=600).cursor
