"""Each bundled game in the real window: the moves that can be made are exactly the legal ones."""

import random
from itertools import combinations

import pytest

from fortyfold import DRAW, Game, Move
from fortyfold.app import MoveTargets
from fortyfold_kivy.table.boxes import Box
from fortyfold_kivy.widgets import focus
from tests.frontends.driver import SIZES, Driver
from tests.support import GAME_IDS, sample_ids, sampled_games, variant_of


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    driver = Driver(tmp_path_factory.mktemp("home"), "forty-thieves", 1)
    driver.presenter.session.warning = lambda move: None  # it would ask before a legal but fatal move
    driver.presenter.assistant.follow_up = lambda autoplay=False: None  # too slow for thousands of moves
    driver.presenter.session.turn_next_card = lambda: None  # it would add a draw to the move
    yield driver
    driver.close()


def sampled(game_id, moves):
    """A game that starts where some random play ended."""
    variant, chance = variant_of(game_id), random.Random(game_id)
    position = variant.deal(7)
    for _ in range(moves):
        if legal := variant.legal_moves(position):
            following = variant.apply(position, chance.choice(legal))
            position = position if variant.is_over(following) else following
    return Game(variant, 7, first=position)


def illegal_moves(game, number):
    position, chance = game.position, random.Random(1)
    names, legal = [name for name in position.names() if name != "stock"], game.variant.legal_moves(position)
    homeward = {(move.source, move.count) for move in legal if move.target[0] == "f"}
    fanned = {pile.name for pile in game.variant.piles if pile.fan == "down"}
    moves = [
        Move(source, target, count)
        for source in names
        for count in range(1, 1 + (len(position[source]) if source in fanned else len(position[source][:1])))
        for target in names
        if position[target] or target in fanned  # a gap in a figure is no place to drop on
        if not (target[0] == "f" and (source, count) in homeward)  # any foundation finds the right one
    ]
    moves = [move for move in moves if move not in legal and move.source != move.target]
    return [
        move
        for move in chance.sample(moves, min(number, len(moves)))
        # A run that has the room goes one card at a time.
        if move.target not in MoveTargets(game.variant, position, move.source, move.count, True).plans
    ]


@pytest.mark.parametrize(
    ("size", "after"), [pytest.param((1280, 800), 4, marks=pytest.mark.soak), ((390, 844), 12)]
)
@pytest.mark.parametrize("game_id", sampled_games())
def test_each_legal_move_can_be_made_by_drag_and_by_keyboard_and_no_other(driver, game_id, size, after):
    driver.resize(size)
    game = sampled(game_id, after)
    driver.show(game)
    for make in (driver.drag, driver.by_keys):
        for move in game.variant.legal_moves(game.position):
            make(move)
            assert game.moves == [move]
            driver.presenter.go_to(0)
        for move in illegal_moves(game, 6):
            make(move)
            assert game.moves == [], move
        has_stock = "stock" in driver.scene.geometry.places and driver.presenter.is_drawn_from("stock")
        if has_stock and DRAW not in game.variant.legal_moves(game.position):
            make(DRAW)
            assert game.moves == []


@pytest.mark.parametrize("every_game", [False, pytest.param(True, marks=pytest.mark.soak)])
@pytest.mark.parametrize("left_handed", [False, True])
@pytest.mark.parametrize("size", SIZES)
def test_nothing_lies_off_screen_or_over_a_control(driver, size, left_handed, every_game):
    driver.presenter.change_settings(left_handed=left_handed)
    driver.resize(size)
    window, toolbar = Box(0, 0, *size), driver.shell.play.toolbar
    # The quick run deals the sample out among the sizes.
    for game_id in GAME_IDS if every_game else sample_ids()[SIZES.index(size) % 3 :: 3]:
        driver.presenter.begin(sampled(game_id, 30))
        driver.presenter.notices.say(None)
        controls = [focus.box_of(each) for each in (*driver.controls(), toolbar.title, toolbar.figures)]
        for box in controls:
            assert window.share_of(box) == 1
        for one, other in combinations(controls, 2):
            assert not one.share_of(other)
        for card, _ in driver.cards_drawn():
            assert window.share_of(card) == 1, game_id
            assert not any(card.share_of(box) for box in controls), game_id
    driver.presenter.change_settings(left_handed=False)
