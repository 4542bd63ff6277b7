"""Where the cards lie, as plain Python, with no window."""

import random
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fortyfold import DRAW, Card, Move, parse_cards
from fortyfold.app import PilePlaces
from fortyfold.testing import arrange
from fortyfold_kivy.table.boxes import Box
from fortyfold_kivy.table.frame import Frame
from fortyfold_kivy.table.geometry import Geometry
from fortyfold_kivy.table.marks import Sign, Signs
from fortyfold_kivy.table.notice_spot import quietest_place
from fortyfold_kivy.table.view import View
from tests.support import GAME_IDS, house_rule, sample_ids, variant_of

# What the toolbar leaves of 1280 x 800, 768 x 1024, 390 x 844 and 844 x 390.
LAPTOP, TABLET, PHONE, LOW_PHONE = SCREENS = (1280, 740), (768, 912), (390, 732), (724, 390)
LONG_PILE = (Card(5, "S").down,) * 8 + (Card(5, "S"),) * 30


def table(game_id, size, **options):
    variant = variant_of(game_id)
    return Geometry(variant, variant.deal(1), Frame(*size, **options))


def assert_lies_well(variant, geometry):
    """Even if every pile were long, none would leave the table or meet one that its author kept apart."""
    screen, piles = Box(0, 0, geometry.frame.width, geometry.frame.height), {p.name: p for p in variant.piles}
    boxes = {}
    for name in geometry.places:
        cards = LONG_PILE if geometry.fans[name] != "none" else LONG_PILE[:1]
        boxes[name] = geometry.group_box(name, cards, len(cards))
        assert screen.share_of(boxes[name]) == pytest.approx(1), (variant.id, name)
    assert set(boxes) == {name for name, pile in piles.items() if not pile.hidden}
    for one, other in combinations(boxes, 2):
        if boxes[one].share_of(boxes[other]) > 0.02:
            drawn = piles[one], piles[other]
            assert abs(drawn[0].x - drawn[1].x) < 1 > abs(drawn[0].y - drawn[1].y), (variant.id, one, other)


def one_game_of_each_layout():
    """Games with the same piles and about as deep a deal lie alike, so one stands for the others."""
    found = {}
    for game_id in GAME_IDS:
        variant = variant_of(game_id)
        dealt = variant.deal(1)
        found.setdefault((variant.piles, max(map(len, dealt.piles[1:])) // 4), (variant, dealt))
    return found.values()


@pytest.mark.parametrize(
    "size", [PHONE, *(pytest.param(each, marks=pytest.mark.soak) for each in (LAPTOP, TABLET))]
)
def test_no_pile_of_any_game_overlaps_another_or_leaves_the_screen(size):
    for variant, dealt in one_game_of_each_layout():
        assert_lies_well(variant, Geometry(variant, dealt, Frame(*size)))


@pytest.mark.parametrize("every_game", [False, pytest.param(True, marks=pytest.mark.soak)])
@pytest.mark.parametrize("size", SCREENS)
def test_every_deal_lies_well_for_a_left_hand_too_and_its_columns_can_be_read(size, every_game):
    for game_id in GAME_IDS if every_game else sample_ids():
        variant = variant_of(game_id)
        dealt = variant.deal(1)
        geometry = Geometry(variant, dealt, Frame(*size, left_handed=True))
        assert_lies_well(variant, geometry)
        for name in dealt.names("tableau"):
            spots = geometry.spots(name, dealt[name]) if geometry.fans.get(name) == "down" else []
            for card, (above, below) in zip(dealt[name], pairwise(spots), strict=False):
                assert not card.face_up or below.y - above.y >= geometry.readable_step - 1.5, (game_id, name)


@settings(max_examples=60)
@given(st.sampled_from(sample_ids()), st.integers(300, 2600), st.integers(240, 1600), *[st.booleans()] * 3)
def test_a_game_lies_well_in_any_window(game_id, width, height, fan, left, large):
    geometry = table(game_id, (width, height), fan_waste=fan, left_handed=left, large_print=large)
    assert_lies_well(variant_of(game_id), geometry)


@pytest.mark.parametrize("game_id", ["canfield", "bakers-dozen"])
def test_games_of_few_or_of_short_columns_use_the_window(game_id):
    assert table(game_id, LAPTOP).card_width >= 110


@pytest.mark.parametrize("left_handed", [False, True])
@pytest.mark.parametrize("size", [PHONE, (360, 528), TABLET])
def test_upright_the_stock_and_waste_lie_under_the_thumb(size, left_handed):
    places = table("forty-thieves", size, left_handed=left_handed).places
    stock, waste = places["stock"], places["waste"]
    assert stock.width == waste.width >= 48
    assert stock.y == waste.y > size[1] - 1.3 * stock.height
    assert (stock.x < waste.x < size[0] / 2) if left_handed else (stock.x > waste.x > size[0] / 2)
    assert places["t1"].x < places["t10"].x


@pytest.mark.parametrize("size", [PHONE, LOW_PHONE])
def test_a_covered_card_offers_a_finger_more_while_there_is_room_but_still_looks_covered(size):
    first, second = table("forty-thieves", size).spots("t1", parse_cards("9H 8H"))
    assert 40 <= second.y - first.y < first.height * 2 / 3


@pytest.mark.parametrize(("game_id", "rows", "least"), [("forty-thieves", 2, 44), ("rouge-forty", 1, 36)])
def test_on_a_phone_columns_fold_for_a_finger_unless_runs_are_picked_from_them(game_id, rows, least):
    geometry = table(game_id, PHONE)
    assert len({geometry.places[f"t{number}"].y for number in range(1, 11)}) == rows
    assert geometry.card_width >= least


@pytest.mark.parametrize(
    "game_id", ["forty-thieves", "rouge-forty", "klondike", "spider", "freecell", "yukon"]
)
def test_a_phone_on_its_side_shows_the_index_of_nineteen_cards(game_id):
    geometry = table(game_id, LOW_PHONE)
    spots = geometry.spots("t1", LONG_PILE[-19:])
    assert spots[0].y < 8
    assert geometry.readable_step >= 15
    assert min(below.y - above.y for above, below in pairwise(spots)) >= int(geometry.readable_step)


def test_the_stock_is_top_left_and_the_foundations_top_right_unless_mirrored():
    for left_handed in (False, True):
        places = table("klondike", LAPTOP, left_handed=left_handed).places
        across = [places[name].x for name in ("stock", "waste", "f1")]
        assert across == sorted(across, reverse=left_handed)
        assert places["stock"].y == places["f4"].y < places["t1"].y
        assert places["t1"].x < places["t7"].x


@pytest.mark.parametrize("size", [*SCREENS, (1024, 708), (1920, 1004)])
def test_draw_three_shows_three_cards_and_a_squared_waste_one(size):
    for fan_waste, shown in ((True, 3), (False, 1)):
        geometry = table("klondike-by-threes", size, fan_waste=fan_waste)
        spots = sorted(set(geometry.spots("waste", LONG_PILE[-12:])))
        assert len(spots) == shown
        for under, over in pairwise(spots):
            least = (
                under.width * 0.5 if geometry.has_large_faces and over.x != under.x else under.width * 0.27
            )
            assert over.x - under.x + over.y - under.y >= least


@pytest.mark.parametrize(
    ("game_id", "size", "shown"),
    [
        ("forty-thieves", LAPTOP, 30),
        ("forty-thieves", PHONE, 7),
        ("klondike", LAPTOP, 1),
        ("klondike", PHONE, 1),
    ],
)
def test_a_single_pass_shows_as_much_waste_as_fits_and_an_endless_one_only_the_last_draw(
    game_id, size, shown
):
    assert len(set(table(game_id, size).spots("waste", LONG_PILE[-30:]))) == shown


@pytest.mark.parametrize("size", [LAPTOP, TABLET, PHONE])
def test_a_spread_waste_leaves_the_columns_in_sight(size):
    variant, geometry = variant_of("forty-thieves"), table("forty-thieves", size)
    position = variant.deal(1)
    for _ in range(50):
        position = variant.apply(position, DRAW)
    spots = geometry.spread(position, "waste", Box(0, 0, *size))
    columns = [geometry.group_box(name, position[name], 4) for name in position.names("tableau")]
    assert len(set(spots)) == 50
    assert not any(Box.around(spots).share_of(column) for column in columns)


@pytest.mark.parametrize("game_id", ["forty-thieves", "klondike", "spider", "golf"])
@pytest.mark.parametrize("size", SCREENS)
def test_a_notice_keeps_off_the_stock(game_id, size):
    geometry, dealt = table(game_id, size), variant_of(game_id).deal(1)
    box = quietest_place(View(geometry), dealt, 370, 60)
    assert not box.share_of(geometry.places["stock"])
    assert Box(0, 0, *size).share_of(box) == 1


def shown_signs(variant, position):
    return Signs(variant, PilePlaces(variant, variant.deal(1))).of(position)


def test_empty_places_show_what_they_take():
    variant = variant_of("rouge-forty")
    shown = shown_signs(variant, arrange(variant))
    assert [shown[name] for name in ("f1", "f2", "f5", "t1")] == [
        Sign("A", "red"),
        Sign("A", "black"),
        Sign("K–A"),
        Sign("K"),
    ]
    assert "t1" not in shown_signs(variant_of("pyramid"), arrange(variant_of("pyramid")))


def test_an_empty_stock_shows_whether_it_can_be_turned_over():
    for game_id, sign in (("klondike", "↻"), ("forty-thieves", "✕")):
        variant = variant_of(game_id)
        position = variant.deal(1)
        while position["stock"]:
            position = variant.apply(position, DRAW)
        assert shown_signs(variant, position)["stock"] == Sign(sign)


def test_foundations_show_their_suit_and_twins_lie_together():
    variant = variant_of("forty-thieves")
    position = arrange(variant, f1="AS", f2="AD 2D", f3="AS")
    seats = PilePlaces(variant, variant.deal(1)).of(position)
    assert [seats[name] for name in ("f1", "f2", "f3")] == ["f7", "f3", "f8"]
    shown = shown_signs(variant, position)
    assert {seats[name]: shown[name].text for name in seats if name in shown} == {
        "f1": "A♣",
        "f2": "A♣",
        "f4": "A♦",
        "f5": "A♥",
        "f6": "A♥",
    }


@pytest.mark.parametrize(
    ("game_id", "from_the_left"),
    [
        ("rouge-forty", "red red black black K–A K–A K–A K–A"),
        ("shady-lanes", "black black black black red red red red"),
        ("red-and-black", "A♣ A♣ A♦ A♦ A♥ A♥ A♠ A♠"),
        ("chessboard", "♣ ♦ ♥ ♠"),
    ],
)
def test_twins_lie_together_however_a_foundation_comes_by_its_suit(game_id, from_the_left):
    variant = variant_of(game_id)
    dealt = variant.deal(1)
    seats, signs = PilePlaces(variant, dealt).of(dealt), shown_signs(variant, dealt)
    names = sorted(dealt.names("foundation"), key=lambda name: int(seats[name][1:]))
    shown = [dealt[name][0].label if dealt[name] else signs[name].tint or signs[name].text for name in names]
    assert " ".join(shown) == from_the_left


def test_a_card_lights_the_place_of_its_suit_in_the_group_that_takes_it():
    variant = house_rule("klondike", 'decks = 2\nfoundations.kings = {piles = 4, base = "K", build = "down"}')
    places, empty = PilePlaces(variant, variant.deal(1)), arrange(variant, t2="AH")
    assert [places.landing(empty, Move("t2", to)) for to in ("f1", "f5", "t1")] == ["f3", "f7", "t1"]


@pytest.mark.parametrize("game_id", ["terrace", "montana", "osmosis", "klondike-vegas"])
def test_signs_that_are_kept_follow_the_game(game_id):
    variant, chance = variant_of(game_id), random.Random(1)
    position = variant.deal(1)
    kept = Signs(variant, PilePlaces(variant, position))
    for _ in range(30):
        assert kept.of(position) == shown_signs(variant, position)
        if moves := variant.legal_moves(position):
            position = variant.apply(position, chance.choice(moves))


@pytest.mark.parametrize(
    ("game_id", "suits"),
    [("canfield", "CDHS"), ("klondike", "CDHS"), ("rouge-forty", ""), ("calculation", ""), ("sultan", "")],
)
def test_only_foundations_that_any_suit_may_start_are_given_one(game_id, suits):
    variant = variant_of(game_id)
    assert "".join(PilePlaces(variant, variant.deal(1)).suits.values()) == suits


WRITTEN_LAYOUTS = {
    "foundations below": '[{ piles = "stock waste", at = [2, 0] }, { piles = "t", at = [0, 1] },'
    ' { piles = "f", at = [1.5, 3] }]',
    "like the usual table": '[{ piles = "stock waste . f", at = [0, 0] }, { piles = "t", at = [0, 1] }]',
}


@pytest.mark.parametrize("size", [LAPTOP, TABLET])
@pytest.mark.parametrize("layout", WRITTEN_LAYOUTS.values(), ids=WRITTEN_LAYOUTS)
def test_a_written_layout_is_kept_where_its_cards_can_be_played(layout, size):
    variant = house_rule("klondike", f"layout = {layout}")
    places = Geometry(variant, variant.deal(1), Frame(*size)).places
    for one, other in combinations(variant.piles, 2):
        drawn, shown = (one.y, other.y), (places[one.name].y, places[other.name].y)
        assert (drawn[0] < drawn[1], drawn[0] == drawn[1]) == (shown[0] < shown[1], shown[0] == shown[1])
        if one.y == other.y:
            assert (one.x < other.x) == (places[one.name].x < places[other.name].x)


def test_a_written_layout_gives_way_where_its_cards_would_be_too_small():
    variant = house_rule("klondike", 'layout = [{ piles = "stock waste . t f", at = [0, 0] }]')
    wide, narrow = (Geometry(variant, variant.deal(1), Frame(*size)) for size in (LAPTOP, PHONE))
    assert len({place.y for place in wide.places.values()}) == 1
    assert narrow.card_width >= 44


@pytest.mark.parametrize("game_id", ["rouge-forty", "crescent", "freecell"])
@pytest.mark.parametrize("frame", [Frame(1280, 740), Frame(390, 732), Frame(1280, 740, left_handed=True)])
def test_foundations_are_read_in_the_same_order_on_every_table(game_id, frame):
    variant = variant_of(game_id)
    dealt = variant.deal(1)
    places, geometry = PilePlaces(variant, dealt), Geometry(variant, dealt, frame)
    geometry.seat(places.of(dealt))
    seen = sorted(dealt.names("foundation"), key=lambda name: geometry.places[name][1::-1])
    assert seen == places.in_order(dealt, "foundation")


@pytest.mark.parametrize("game_id", ["crescent", "la-belle-lucie", "beleaguered-castle"])
def test_a_wide_written_layout_gives_way_to_large_cards_on_an_upright_tablet(game_id):
    assert min(box.width for box in table(game_id, TABLET).places.values()) >= 70


@pytest.mark.parametrize("size", [PHONE, LOW_PHONE])
def test_a_game_with_a_layout_for_a_phone_lies_well_there_and_has_cards_for_a_finger(size):
    # These have nine or ten piles side by side, or rows of long columns, whose places matter.
    crowded = {"parallels": 36, "british-blockade": 36, "demons-and-thieves": 41, "double-pyramid": 41}
    crowded |= {"glencoe": 40, "matriarchy": 43, "wall": 42}
    crowded |= {"cats-tail": 30, "snake": 30}  # a column of 37 cards
    games = [game for game in GAME_IDS if Frame(*size).screen in variant_of(game).screens]
    assert "big-ben" in games
    for game in games:
        geometry = table(game, size)
        assert_lies_well(variant_of(game), geometry)
        assert geometry.card_width >= crowded.get(game, 44), game


def test_a_tablet_keeps_the_usual_layout_if_its_cards_are_larger():
    phone, tablet = (table("terrace", size).places for size in (PHONE, TABLET))
    assert phone["t1"].y < phone["t9"].y
    assert tablet["t1"].y == tablet["t9"].y


@pytest.mark.parametrize("size", SCREENS)
def test_piles_that_the_rules_relate_by_their_places_keep_them_on_every_screen(size):
    moojub, glencoe, river = (table(game, size).places for game in ("moojub", "glencoe", "bear-river"))
    assert all(moojub[f"f{n}"].y == moojub[f"f{n + 4}"].y for n in range(1, 29))
    assert all(glencoe[f"f{n}"].x == glencoe[f"f{n + 8}"].x == glencoe[f"t{n}"].x for n in range(1, 9))
    assert {river[name].x for name in ("t16", "t17", "t18")} == {max(place.x for place in river.values())}


@pytest.mark.parametrize("size", SCREENS)
@pytest.mark.parametrize("game_id", ["forty-thieves", "klondike", "canfield", "big-ben"])
def test_a_picture_arranges_the_piles_as_its_table_does(game_id, size):
    variant, played = variant_of(game_id), table(game_id, size)
    picture = Geometry(variant, variant.deal(1), Frame(360, 300, is_picture=True), like=played)

    def arrangement(places):
        rows = len({places[name].y for name in variant.deal(1).names("tableau")})
        return rows, places["stock"].y > places["t1"].y, places["stock"].x > places["t2"].x

    assert arrangement(picture.places) == arrangement(played.places)
    assert_lies_well(variant, picture)
