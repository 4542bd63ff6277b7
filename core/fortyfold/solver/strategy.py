"""What the search knows about playing a game well."""

from collections.abc import Generator, Iterable
from copy import copy
from functools import cache, cached_property, lru_cache, partial
from typing import Self

from fortyfold.engine.jobs import blaming_plugins
from fortyfold.engine.traits import Gathers
from fortyfold.engine.variant import Variant
from fortyfold.errors import PluginError
from fortyfold.i18n import _
from fortyfold.model.cards import Cards
from fortyfold.model.moves import Move
from fortyfold.model.piles import Pile
from fortyfold.model.position import Position
from fortyfold.solver.chains import chain_search
from fortyfold.solver.costs.goal import goal_cost
from fortyfold.solver.costs.kinds import Tuning, blind_weights_for, tuning_for
from fortyfold.solver.costs.piles import PileCosts, own_points
from fortyfold.solver.costs.weights import Weights
from fortyfold.solver.facts.assumptions import Assumptions, trait_of
from fortyfold.solver.facts.guesses import Guesses
from fortyfold.solver.facts.relaxed import RelaxedGame, relaxed_game
from fortyfold.solver.facts.safety import SafeMoves, dead_end_finder
from fortyfold.solver.moves.candidates import CandidateMoves
from fortyfold.solver.moves.offers import BUILD, PileMovesTable, Policy, pile_moves_of
from fortyfold.solver.moves.stock_turns import StockTurns
from fortyfold.solver.moves.stock_turns import Turn as Turn
from fortyfold.solver.verdict import Verdict
from fortyfold.standard.plain import is_plain

_COST_OF_A_POINT = 4.0
_CARDS_TUNED_FOR = 104  # with more, a game is both longer and wider


class Analysis:
    """The tables that are derived from one `Variant`."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self.assumptions = Assumptions(variant)
        self.guesses = Guesses(variant)
        self.tuning = tuning_for(self.guesses)
        self.blind_weights = blind_weights_for(self.guesses)
        self.goal_cost = goal_cost(variant.rules)
        self.pile_costs = cache(partial(PileCosts, self.guesses))
        self.stock_turns = StockTurns(variant, self.assumptions.draws)
        self.shortlist = CandidateMoves(variant, self.assumptions, self.guesses, self.stock_turns)
        self.safe_moves = SafeMoves(variant, self.assumptions, self.assumptions.draws)
        self.dead_end = dead_end_finder(variant, self.assumptions)

    @cached_property
    def safe_moves_for_a_player(self) -> SafeMoves:
        """To a player, a redeal that shuffles is chance. The solver knows how it will fall."""
        gathers = trait_of(self._variant.compiled.draw, Gathers)
        if gathers and gathers.shuffles:
            return SafeMoves(self._variant, self.assumptions, gathers.draws)
        return self.safe_moves

    @cached_property
    def relaxed(self) -> RelaxedGame | None:
        """An easier game, whose losses are losses of the real one."""
        return relaxed_game(self._variant, self.assumptions)

    @cached_property
    def complete_pile_moves(self) -> list[PileMovesTable]:
        """What each pile gives and takes, with enough moves to prove a loss. It needs `all_is_known`."""
        splitting = BUILD if self.assumptions.twins_are_alike else 0
        policy = Policy(
            turns_up=True, splitting=splitting, single_cards=self.assumptions.groups_are_shorthand
        )
        return pile_moves_of(self._variant, self.guesses, policy)


analysis_of = lru_cache(maxsize=2)(Analysis)


class Strategy:
    """Guides the solver and the hints in any game. A plugin offers a subclass through `fortyfold_strategy`.

    Costs, stages and turns only guide the search: bad ones make it slow, never wrong. `safe_move` and
    `why_lost` are believed, so a subclass that reasons from the rule file must first look at `plain`.
    """

    patience: int = 1500  # positions in the first attempt; later attempts start afresh, and are longer
    weights: Weights | None = None  # for `pile_cost`, in place of those for this kind of game
    for_hints: bool = False  # true in the copy that guides hints and autoplay, which see no hidden card

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        analysis = self.__analysis = analysis_of(variant)
        self.assumptions = analysis.assumptions
        self.__cards = len(variant.rules.deck)
        self.__endless = analysis.guesses.endless_stock
        self.__only_removes = not analysis.guesses.builds and all(
            pile.kind != "stock" for pile in variant.piles
        )
        self.__sends_nothing_home = all(pile.hidden for pile in variant.piles if pile.kind == "foundation")
        self.__start = analysis.guesses.dealt
        if type(self) is Strategy:
            self.patience = round(analysis.tuning.patience * max(self.__cards / _CARDS_TUNED_FOR, 1) ** 2)

    def starting_from(self, position: Position) -> Self:
        """Return a copy whose costs know the order in which the cards of this deal go home."""
        fitted = copy(self)
        fitted.__start = position
        vars(fitted).pop("_pile_costs", None)
        return fitted

    @cached_property
    def _pile_costs(self) -> PileCosts:
        analysis = self.__analysis
        blind = analysis.blind_weights if self.for_hints else None
        orders = analysis.guesses.home_orders(self.__start)
        return analysis.pile_costs(blind or self.weights or analysis.tuning.weights, orders, bool(blind))

    @cached_property
    def plain(self) -> bool:
        """Whether every rule of play is the standard one for the rule file."""
        return is_plain(self.variant)

    def pile_cost(self, pile: Pile, cards: Cards) -> float:
        """Return the work that a pile still holds. It is cached, and shared by piles with the same rule."""
        return self._pile_costs.of(pile, cards)

    def table_cost(self, position: Position) -> float:
        """Return a cost on top of the piles' costs, for what no pile shows alone."""
        cost = self.__analysis.goal_cost(position) if self.__analysis.goal_cost else 0.0
        if self.for_hints and self.__sends_nothing_home:
            cost -= _COST_OF_A_POINT * own_points(self.variant, position)
        return cost

    def stage(self, position: Position) -> int:
        """Return how far the game has gone. Positions compete only within a stage."""
        if self.__endless:
            return 0
        if self.__only_removes:
            return sum([len(position[name]) for name in position.names("foundation")])
        return position.redeals_used * self.__cards - len(position.get("stock"))

    def turns(self, position: Position) -> Iterable[Turn]:
        """Return the moves worth trying, singly or several in a row, each with the position after them."""
        return self.__analysis.shortlist.turns(position)

    def safe_move(self, position: Position) -> Move | None:
        """Return a move that cannot cost the win, whatever the hidden cards are. It must never lead back."""
        analysis = self.__analysis
        return (analysis.safe_moves_for_a_player if self.for_hints else analysis.safe_moves)(position)

    def why_lost(self, position: Position) -> str | None:
        """Return a sentence for the player, if the face-up cards show that the game cannot be won."""
        dead_end = self.__analysis.dead_end
        return dead_end(position) if dead_end else None

    def special_search(self, position: Position, memory_mb: float) -> Generator[None, None, Verdict] | None:
        """Return a search made for this kind of game, to be tried before the general one; or None.

        It yields for each position that it examines. A win is replayed, but a loss is believed.
        """
        return chain_search(self.variant, self.assumptions, position, memory_mb)

    def after(self, position: Position, move: Move) -> Position:
        """Return what `variant.apply` would, but many times faster, for a move that is known to be legal."""
        return self.__analysis.shortlist.after(position, move)


def strategy_of(variant: Variant) -> Strategy:
    """Return a new strategy for a game, from its plugins."""
    with blaming_plugins():
        strategy = variant.compiled.strategy(variant)
    if not isinstance(strategy, Strategy):
        message = _("fortyfold_strategy of {game} must return what makes a Strategy.")
        raise PluginError(message.format(game=variant.name))
    return strategy


def tuning_of(strategy: Strategy) -> Tuning:
    """Return how to steer a search. What was tuned for a kind of game suits only the general costs."""
    tuning = analysis_of(strategy.variant).tuning
    return tuning if type(strategy) is Strategy else Tuning(tuning.weights)


def overrides(strategy: Strategy, method: str) -> bool:
    """Return whether a strategy has its own version of a method, which a search must then call."""
    return getattr(getattr(strategy, method), "__func__", None) is not getattr(Strategy, method)


def settled(strategy: Strategy, moves: tuple[Move, ...], position: Position) -> Turn:
    """Return a turn with all the safe moves that can follow it."""
    while move := strategy.safe_move(position):
        moves, position = (*moves, move), strategy.after(position, move)
    return moves, position


def every_turn(strategy: Strategy, position: Position) -> list[Turn]:
    """Return each legal move as a turn."""
    return [((move,), strategy.after(position, move)) for move in strategy.variant.legal_moves(position)]
