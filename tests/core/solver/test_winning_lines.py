"""A win for each bundled game, as the solver found it: a rule that changes by accident breaks it."""

import pytest

from fortyfold import Game
from fortyfold.solver.facts.assumptions import Assumptions
from fortyfold.solver.facts.relaxed import relaxed_game
from tests.support import BUNDLED, GAME_IDS, ROOT, kept_wins, variant_of

LINES = kept_wins()
MANUAL = (ROOT / "docs" / "solver.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("game_id", LINES)
def test_the_kept_line_still_wins(game_id):
    number, moves = LINES[game_id]
    game = Game(variant_of(game_id), number)
    game.play(*map(game.variant.parse_move, moves))
    assert game.won
    if relaxed := relaxed_game(game.variant, Assumptions(game.variant)):
        assert not [cursor for cursor in range(0, len(moves), 4) if relaxed.is_lost(game.position_at(cursor))]


def test_the_manual_names_just_the_games_without_a_kept_line():
    table = MANUAL.partition("### Games that have never been won")[2].partition("\n## ")[0]
    rows = [row.split("|")[1:3] for row in table.splitlines() if row.startswith("| `")]
    named = {game_id for games, why in rows if why.strip() for game_id in games.split("`")[1::2]}
    assert named == set(GAME_IDS) - set(LINES)


def test_each_game_has_a_measured_share_of_wins():
    shares = {listing.id: listing.solver_wins for listing in BUNDLED.listings()}
    assert [
        game for game, share in shares.items() if not share or share.deals < 40 or share.careless is None
    ] == []
    assert {game for game, share in shares.items() if share.won} <= set(LINES)
