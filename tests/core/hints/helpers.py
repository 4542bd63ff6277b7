from collections import Counter

from fortyfold import DRAW, Game
from fortyfold.engine.jobs import run
from fortyfold.hints.adviser import Adviser
from tests.support import house_rule

SHORT = 'ranks = ["A", "2", "3", "4", "5"]\n'
TWO_SUITS = 'suits = ["hearts", "spades"]\n'


def tiny_klondike(text=""):
    piles = "tableau = {piles = 3, cards = 2}\nfoundations.suits.piles = 2\n"
    return house_rule("klondike", SHORT + TWO_SUITS + piles + text)


def game_at(variant, **piles):
    return Game(variant, 1, first=variant.read_position(piles))


def game_with(variant, rest="stock", **piles):
    """A game with these piles, and all the other cards face down in the pile `rest`, under those given."""
    cards = list(map(repr, variant.rules.deck))
    for word in " ".join(piles.values()).split():
        cards.remove(word.strip("<>"))
    return game_at(
        variant, **piles | {rest: " ".join([*(f"<{card}>" for card in cards), piles.get(rest, "")])}
    )


def first_hint(game):
    return run(Adviser(game).hints())[0]


def hinted(game):
    return [str(hint.move) for hint in run(Adviser(game).hints())]


def follow_hints(game, most_moves=400, adviser=None, autoplay=False):
    """Play the first hint until there is none. No move but a draw may lead to a table for the third time."""
    adviser, visits = adviser or Adviser(game), Counter([game.position.piles])
    while hints := run(adviser.hints()):
        assert not run(adviser.stuck())
        game.play(*hints[0].moves)
        if hints[0].move != DRAW:
            visits[game.position.piles] += 1
            assert visits[game.position.piles] <= 2, hints[0]
        while autoplay and hints[0].move.source[0] != "f" and (move := adviser.safe_move()):
            game.play(move)
        assert game.cursor < most_moves
    return game
