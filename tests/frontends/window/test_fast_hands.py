from fortyfold import Game
from fortyfold.testing import arrange
from tests.support import run_of, variant_of


def lay(driver, game_id, **piles):
    variant = variant_of(game_id)
    driver.show(Game(variant, 1, first=arrange(variant, **piles)))


def test_a_finished_run_does_not_look_like_a_lone_ace(start):
    driver = start()
    lay(driver, "rouge-forty", f1="AH", f5=run_of("KQJT98765432A", "SH"))
    geometry, position = driver.scene.geometry, driver.game.position
    assert (geometry.group_box("f5", position["f5"]), "K–A") in driver.scene.badges()
    assert len(list(driver.scene.badges())) == 2  # and the stock's
    assert len(set(geometry.spots("f5", position["f5"]))) > 3
