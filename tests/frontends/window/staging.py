from collections import Counter

from fortyfold import Game, Position, parse_cards
from tests.support import variant_of


def staged(game_id, rest="stock", **piles):
    """A game with these piles, and every other card face down in `rest`."""
    variant = variant_of(game_id)
    laid = {name: parse_cards(piles.get(name, "")) for name in variant.deal(1).names()}
    left = Counter(variant.rules.deck) - Counter(card.up for cards in laid.values() for card in cards)
    laid[rest] = tuple(card.down for card in left.elements()) + laid[rest]
    return Game(variant, 1, first=Position(laid))


def blocked(count=10, **piles):
    """Columns t1 to t`count` that take nothing useful, for `staged`, but for those given."""
    tops = ["KS", "KS", "KH", "KH", "KD", "KD", "KC", "KC", "8C", "8C"]
    return {f"t{number + 1}": tops[number] for number in range(count)} | piles


def played(driver):
    return [str(move) for move in driver.game.moves]
