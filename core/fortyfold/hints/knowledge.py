"""What the player knows of a position: the face-up cards, and a stock that has been gone through."""

from itertools import compress
from operator import is_not

from attrs import frozen

from fortyfold.model.moves import DRAW, Move
from fortyfold.model.position import Position
from fortyfold.solver.strategy import Strategy


@frozen
class View:
    """A position as the player knows it. Hints search this, and never the real one."""

    position: Position  # its unknown cards lie in an order that owes nothing to the real one
    knows_every_card: bool
    foresees_draws: bool  # drawing can show nothing new
    may_shuffle: bool  # the game has a seed

    def is_a_gamble(self, move: Move) -> bool:
        """Return whether a draw or an action may bring cards in an order that the player cannot know."""
        return self.may_shuffle if move.action else move == DRAW and not self.foresees_draws

    def shows_something_new(self, before: Position, move: Move, after: Position) -> bool:
        """Return whether a move shows a card that the player does not know."""
        from_stock = not self.foresees_draws and len(after.get("stock")) < len(before.get("stock"))
        return self.is_a_gamble(move) or from_stock or bool(piles_turned_up(before, after))


def view_of(strategy: Strategy, position: Position) -> View:
    """Return what the player knows of a position.

    Unknown high cards go under the columns, where they seem neither to be buried nor about to go home.
    """
    draws = strategy.assumptions.draws
    comes_round = bool(draws and draws.redeals and not draws.shuffles and not position.seed)
    knows_stock = comes_round and bool(position.redeals_used or not position.get("stock"))
    names = [name for name in position.names() if name != "stock"]
    if "stock" in position and not knows_stock:
        names.append("stock")
    unknown = [card for name in names for card in position[name] if not card.face_up]
    unknown.sort(key=lambda card: (card.rank, card.suit))
    knows_every_card = not unknown
    piles = {name: [card if card.face_up else unknown.pop() for card in position[name]] for name in names}
    foresees_draws = knows_stock or (knows_every_card and not position.seed)
    return View(position.replace(piles, seed=0), knows_every_card, foresees_draws, bool(position.seed))


def piles_turned_up(before: Position, after: Position) -> list[str]:
    """Return the piles whose top card lay there face down before."""
    piles = zip(before.names(), before.piles, after.piles, strict=True)
    return [
        name
        for name, old, new in compress(piles, map(is_not, before.piles, after.piles))
        if 0 < len(new) <= len(old) and new[-1].face_up and not old[len(new) - 1].face_up
    ]
