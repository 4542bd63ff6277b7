"""The rules of traditional games that go beyond building: their deals, draws, scores and plugins."""

import pytest

from fortyfold import Game
from fortyfold.plugins.search import search
from fortyfold.testing import arrange
from tests.support import BUNDLED, after, legal, run_of, variant_of


def table(game, **piles):
    variant = variant_of(game)
    return variant, arrange(variant, **piles)


def deals(game, count=200):
    return map(variant_of(game).deal, range(count))


def ranks(position, kind):
    return [[card.rank for card in position[name]] for name in position.names(kind)]


def test_exit_never_deals_three_jacks_to_a_column():
    assert all(column.count(11) != 3 for each in deals("exit") for column in ranks(each, "tableau"))


def test_doublets_deals_no_king_and_tournament_always_an_ace_or_a_king():
    assert all([13] not in ranks(each, "cell") + ranks(each, "foundation") for each in deals("doublets", 30))
    assert all([1] in ranks(each, "cell") or [13] in ranks(each, "cell") for each in deals("tournament", 60))


@pytest.mark.parametrize(("game", "piles"), [("baroness", ("r1", "r2")), ("jane", ("r8", "r9"))])
def test_the_last_two_cards_go_to_places_of_their_own(game, piles):
    variant = variant_of(game)
    position = variant.deal(1)
    end = after(
        variant, position, *["draw"] * (len(position["stock"]) // (5 if game == "baroness" else 7) + 1)
    )
    assert [len(end[name].split()) for name in ("stock", *piles)] == [0, 1, 1]


def test_gate_fills_a_gap_from_the_posts_and_then_from_the_waste():
    def fillers(**piles):
        return {move for move in legal(*table("gate", t2="9C 5H", **piles)) if move.endswith("-t1")}

    assert (fillers(r1="KS", waste="QD"), fillers(waste="QD"), fillers()) == (
        {"r1-t1"},
        {"waste-t1"},
        {"t2-t1"},
    )


def test_small_backbone_fills_no_gap_from_the_backbone():
    assert "r3-t1" in legal(*table("backbone", r3="9C"))
    assert "r3-t1" not in legal(*table("small-backbone", r3="9C"))


def test_perpetual_motion_moves_to_the_leftmost_match_and_discards_four_alike():
    assert legal(*table("perpetual-motion", t1="9C", t2="4C", t3="4D", t4="4H")) == {"t3-t2", "t4-t2", "draw"}
    variant, position = table("perpetual-motion", t1="4S", t2="4C", t3="4D", t4="4H")
    assert len(after(variant, position, "t2-f1")["f1"].split()) == 4


def test_tournament_lets_a_card_cross_but_not_come_back():
    moves = legal(*table("tournament", f1=run_of("A23456", "C"), f5=run_of("KQJT987", "C")))
    assert moves == {"f1-f5", "f5-f1", "draw"}


def test_treize_keeps_the_bottom_of_the_waste_in_play_and_pairs_its_top_two():
    variant, position = table("treize", r1="KC", waste="2C 6D 7D")
    assert after(variant, position, "r1-f1")["r1"] == "2C"
    assert after(variant, position, "waste-f1x2")["waste"] == "2C"


def test_labyrinth_refills_from_the_stock_only_until_the_first_draw():
    row = {f"r{number}": f"{rank}D" for number, rank in enumerate("3456789", 2)}
    variant, position = table("labyrinth", f1="AC", r1="2C", t1="KS", **row)
    assert after(variant, position, "r1-f1")["t1"] == "KS"
    assert after(variant, position, "draw", "r1-f1")["r1"] == "KS"


def test_hamilton_offers_three_bases_and_then_deals_rows():
    variant = variant_of("hamilton")
    game = Game(variant, 1)
    game.play(*map(variant.parse_move, ["draw"] * 3))
    assert {move.partition("-")[0] for move in legal(variant, game.position)} == {"waste"}
    end = after(variant, game.position, "waste-f1", "draw")
    assert (end["waste"], len(end["t1"].split())) == ("", 2)


def test_in_hamilton_nothing_follows_the_base_rank():
    piles = {"t1": "7H", "t2": "6D", "t3": "7S 6S", "t4": "8C"}
    assert {"t2-t1", "t3-t4x2"} <= legal(*table("hamilton", f1="2C", **piles))
    assert not {"t2-t1", "t3-t4x2"} & legal(*table("hamilton", f1="7C", **piles))


def test_in_hamilton_the_only_card_at_home_may_come_back_and_the_base_stays():
    variant, position = table("hamilton", f1="7H", t1="8D", t2="2C")
    back = variant.apply(position, variant.parse_move("f1-t1"))
    assert {move for move in legal(variant, back) if "-f" in move} == {f"t1-f{n}" for n in range(1, 5)}
    assert after(variant, back, "draw")["waste"] == ""
    assert variant.apply(back, variant.parse_move("t1-f1")) == position


def test_diamond_mine_scores_100_at_most():
    columns = {f"t{number}": run_of("KQJT98765432A", suit) for number, suit in enumerate("CHS", 1)}
    variant, position = table("diamond-mine", rest="t13", f1=run_of("A23456789TJQK", "D"), **columns)
    assert (variant.score.points([position], []), variant.is_won(position)) == (100, True)


WALL = {"t39": "4C", "t40": "2C", "t47": "3C", "t48": "AC", "t32": "5C", "t24": "6C"}


def test_a_card_of_the_wall_is_as_strong_as_itself_and_those_that_it_overlaps():
    assert "r1-t47" not in legal(*table("wall", r1="9H", **WALL))
    variant, position = table("wall", r1="TH", r2="2H", **WALL)
    won = variant.apply(position, variant.parse_move("r1-t47"))
    assert (won["t47"], len(won["f1"]), variant.score.points([won], [])) == ((), 2, 9)


def test_the_wall_shields_a_card_until_a_neighbour_falls_and_its_ends_lean_two_rows_up():
    assert "r1-t39x2" not in legal(*table("wall", r1="KH QH", **WALL))
    breached = WALL | {"t47": ""}
    assert "r1-t39x2" in legal(*table("wall", r1="KH 3H", **breached))
    assert "r1-t39x2" not in legal(*table("wall", r1="KH 2H", **breached))


def test_a_hidden_guard_turns_up_when_it_beats_off_an_attack_and_new_attackers_come():
    variant, position = table("wall", t5="<9C> <9D> <9H>", r1="2H")
    end = after(variant, position, "r1-t5")
    assert (end["t5"], end["f1"], all(end[name] for name in ("r1", "r2", "r3"))) == ("9C 9D 9H", "2H", True)


def test_the_throne_falls_only_after_the_high_guards():
    assert "r1-t1x3" not in legal(*table("wall", t1="KS KS", t3="2C", r1="KH KD AH"))
    variant, position = table("wall", t1="KS KS", r1="KH KD AH")
    assert variant.is_won(variant.apply(position, variant.parse_move("r1-t1x3")))


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("Royal East", "four-seasons"),
        ("Straight Up", "storehouse"),
        ("Jumbo", "gargantua"),
        ("Westhaven", "westcliff"),
        ("Glenwood", "duchess"),
        ("Napoleons Tomb", "napoleons-tomb"),
    ],
)
def test_a_search_finds_a_game_by_the_name_that_other_programs_give_it(name, game):
    assert game in [each.id for each in search(BUNDLED.listings(), name)[:2]]
