"""The contract that every game must keep: deals repeat, rules are pure, and what is written reads back."""

from itertools import pairwise
from random import Random
from textwrap import fill

from fortyfold.checks.traits import TraitTrial
from fortyfold.engine.game import Game
from fortyfold.engine.variant import Variant
from fortyfold.errors import FortyfoldError, PluginError, blame
from fortyfold.help import as_text
from fortyfold.i18n import _
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.position import Position
from fortyfold.plugins.catalog import Catalog
from fortyfold.rulefile.writer import resolved
from fortyfold.solver import solve
from fortyfold.storage.exchange import export_game, import_game

_SEARCHED_POSITIONS = 10
_TRAITS_EVERY = 10  # moves
_SAMPLE = 3  # of the legal moves, and of all conceivable ones, in each position


class CheckError(FortyfoldError, AssertionError):
    """A variant breaks the plugin contract. The text names the deal and the moves that show it."""


class Trial:
    """One random game. `Variant` itself refuses a rule that loses a card or invents one."""

    def __init__(self, catalog: Catalog, variant: Variant, number: int) -> None:
        self.catalog, self.variant, self.number = catalog, variant, number
        self.random = Random(number)
        self.moves: list[Move] = []

    def report(self, error: FortyfoldError) -> str:
        """Return an error's text, and beneath it the deal and the moves that led to it."""
        moves = fill(
            " ".join(map(str, self.moves)),
            100,
            initial_indent="  ",
            subsequent_indent="  ",
            break_on_hyphens=False,
        )
        place = (
            _("It happened in {game}, deal {deal}, after:")
            if moves
            else _("It happened in {game}, deal {deal}.")
        )
        text = str(error)
        text = text if isinstance(error, PluginError) else text[:1].upper() + text[1:]
        return "\n".join([text, place.format(game=self.variant.name, deal=self.number), moves]).rstrip()

    def run(self, length: int) -> None:
        """Play up to `length` random moves, and check everything on the way."""
        variant = self.variant
        # Loaded as a save is: from the resolved rules, with no answer cached and no call remembered.
        twin = self.catalog.restore(resolved(variant.rules), variant.id, variant.rules.address)
        _require(twin.rules == variant.rules, _("its resolved rules do not read back the same."))
        _require_pure(as_text(twin) == as_text(variant), _("its help differs from one load to the next."))
        game, traits = Game(variant, self.number), TraitTrial(variant, Random(self.number))
        deals = {game.first, variant.deal(self.number), twin.deal(self.number)}
        _require_pure(len(deals) == 1, _("the same deal number gave different cards."))

        while len(self.moves) < length and not game.won and (legal := self._checked_moves(game.position)):
            # Cards go home when they can, half of the time, so that play gets beyond the opening.
            homeward = [move for move in legal if move.target in game.position.names("foundation")]
            self.moves.append(
                self.random.choice(homeward if homeward and self.random.random() < 0.5 else legal)
            )
            game.play(self.moves[-1])
            if len(self.moves) % _TRAITS_EVERY == 1:
                _try_traits(traits, game.position)

        self._replay_backwards(twin, game)
        again = import_game(export_game(game), self.catalog)
        _require(
            (again.position, again.moves) == (game.position, game.moves), _("its save reads back wrong.")
        )
        _require_pure(
            game.scoring != "own" or again.score == game.score,
            _("its score differs when the game is replayed."),
        )
        solve(variant, game.position, nodes=_SEARCHED_POSITIONS)  # raises if the strategy of a plugin fails

    def _checked_moves(self, position: Position) -> list[Move]:
        """Return the legal moves. They must read back, and agree with `refusal`."""
        variant = self.variant
        read_back = variant.read_position(variant.write_position(position))
        _require(read_back == position, _("the position does not read back the same."))
        legal = variant.legal_moves(position)
        names = position.names()
        others = [
            Move(self.random.choice(names), self.random.choice(names), self.random.choice((1, 1, 2)))
            for _draw in range(_SAMPLE)
        ]
        actions = [
            action.move for action in self.random.sample(variant.actions, min(len(variant.actions), _SAMPLE))
        ]
        for move in [*self.random.sample(legal, min(len(legal), _SAMPLE)), *others, *actions, DRAW]:
            reads_back = variant.parse_move(variant.format_move(move)) == move
            _require(reads_back, _("{move} does not read back.").format(move=move))
            agrees = (variant.refusal(position, move) is None) == (move in legal)
            _require_pure(agrees, _("{move} was both allowed and refused.").format(move=move))
        return legal

    def _replay_backwards(self, twin: Variant, game: Game) -> None:
        """Make each move again, last first, so that a rule which remembers the game gives itself away."""
        two_answers = _("the goal gave two answers for one position.")
        positions = [game.position_at(cursor) for cursor in range(game.cursor + 1)]
        for move, (before, after) in reversed(list(zip(game.moves, pairwise(positions), strict=True))):
            same = twin.refusal(before, move) is None and twin.apply(before, move) == after
            _require_pure(same, _("{move} had another outcome when it was made again.").format(move=move))
            _require_pure(not twin.is_won(before), two_answers)
        _require_pure(twin.is_won(game.position) == game.won, two_answers)


def _try_traits(traits: TraitTrial, position: Position) -> None:
    try:
        fault = traits.broken_promise(position)
    except Exception as error:
        fault = blame(error, _("A rule that declares traits must cope with any cards that it is offered."))
    if fault:
        raise PluginError(str(fault))


def _require_pure(holds: bool, message: str) -> None:
    advice = _("Rules must be pure: no `random`, no clock, and no memory of earlier calls.")
    _require(holds, f"{message} {advice}")


def _require(holds: bool, message: str) -> None:
    if not holds:  # not `assert`, which python -O removes
        raise CheckError(message)
