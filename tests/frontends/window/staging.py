from fortyfold import Game
from fortyfold.testing import arrange
from tests.support import variant_of

# Deal 1, which the thirteenth move loses.
LOST_FREECELL = "t7-c1 t8-t7 t7-c2 c2-t7 t4-c2 c2-c4 t7-t4x2 c1-c3 c4-c1 t2-c2 t5-c4 c4-t8 t7-c4 t7-f3 t3-f3"


def staged(game_id, **piles):
    variant = variant_of(game_id)
    return Game(variant, 1, first=arrange(variant, **piles))


def blocked(count=10, **piles):
    """Columns t1 to t`count` that take nothing useful, for `staged`, but for those given."""
    tops = ["KS", "KS", "KH", "KH", "KD", "KD", "KC", "KC", "8C", "8C"]
    return {f"t{number + 1}": tops[number] for number in range(count)} | piles


def played(driver):
    return [str(move) for move in driver.game.moves]


def figures(driver):
    """The large numbers of a page, by their names."""
    driver.frames()
    return {each.name: each.value for each in driver.shell.screen.walk() if hasattr(each, "value")}


def shown_part(scene, pile, count=1):
    """The upper part of a card that shows, spread out or not, or of an empty place."""
    spots = scene.pointer.spots(pile)
    card = spots[-count] if spots else scene.geometry.places[pile]
    if count > 1 and spots[1 - count].x > card.x:
        card = card._replace(width=spots[1 - count].x - card.x)
    elif count > 1:
        return card._replace(height=spots[1 - count].y - card.y)
    return card._replace(height=card.height * 0.4)
