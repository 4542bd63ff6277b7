from collections import Counter

from fortyfold import DRAW, Game
from fortyfold.engine.jobs import run
from fortyfold.hints.adviser import Adviser
from tests.support import house_rule, variant_of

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


def stalled_klondike():
    """A lost game, but with too many pointless moves to try them all."""
    piles = {"t1": "KH QC JH TC 9H 8S 7D 6C 5H 4C", "t3": "KS QH JS TH 9C", "t4": "<8H> JC TD 9S 8D 7S 6D 5C"}
    piles |= {"t6": "<5S> <KD> <7H> 6S", "t7": "<JD> <3C> <4H> <KC> TS 9D 8C", "waste": "7C 6H QS QD"}
    piles |= {"f1": "AD 2D 3D 4D 5D", "f2": "AS 2S 3S 4S", "f3": "AH 2H 3H", "f4": "AC 2C"}
    return follow_hints(game_at(variant_of("klondike"), redeals_used=2, **piles), most_moves=30)
