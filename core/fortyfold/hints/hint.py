"""A suggestion for the player: the first step of a line, and why it is worth making."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from attrs import frozen

from fortyfold.hints.knowledge import View, piles_turned_up
from fortyfold.hints.progress import cards_home, must_fill_gaps
from fortyfold.i18n import _
from fortyfold.model.cards import Card
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.piles import kind_of
from fortyfold.model.position import Position
from fortyfold.solver.costs.piles import own_points
from fortyfold.solver.strategy import Strategy


@frozen
class Hint:
    """Moves to play together, and a sentence that says why.

    There are several moves only where a run must be shifted one card at a time.
    """

    moves: tuple[Move, ...]
    reason: str

    @property
    def move(self) -> Move:
        """The one move that the moves amount to, for showing on the table."""
        if len(self.moves) == 1:
            return self.moves[0]
        gains = Counter(move.target for move in self.moves) - Counter(move.source for move in self.moves)
        target, count = gains.most_common(1)[0]
        return Move(self.moves[0].source, target, count)


def first_step(position: Position, line: Sequence[Move]) -> tuple[Move, ...]:
    """Return the first move of a line or, if it begins to shift a run card by card, that whole shift."""
    spaces = {*position.names("tableau"), *position.names("cell")}
    source, length, moved = line[0].source, 1, position
    for number, move in enumerate(line, 1):
        if move.count != 1 or move.source not in spaces or move.target not in spaces:
            break
        moved = moved.transfer(move.source, move.target)
        count = len(position[source]) - len(moved[source])
        if count > 1 and moved == position.transfer(source, move.target, count):
            length = number
    return tuple(line[:length])


_MOVES_EXPLAINED = 30  # a gain further on is too far off to be a reason


def explained(strategy: Strategy, view: View, line: Sequence[Move]) -> Hint:
    """Return the first step of a line as a hint. The reason may be what the step prepares."""
    step = Hint(first_step(view.position, line), "")
    later = line[len(step.moves) :][:_MOVES_EXPLAINED]
    after = view.position
    for move in step.moves:
        after = strategy.after(after, move)
    ahead = list(accumulate(later, strategy.after, initial=after))
    if step.move == DRAW:
        return Hint(step.moves, _reason_to_draw(view, later, ahead))
    if step.move.action:
        return Hint(step.moves, next(_reasons_to_act(strategy, view.position, ahead)))
    return Hint(step.moves, next(_reasons_to_move(strategy, view.position, step.move, later, ahead)))


def _reason_to_draw(view: View, later: Sequence[Move], ahead: Sequence[Position]) -> str:
    for move, position in zip(later, ahead, strict=False):
        if move.count and move.source == "waste":
            return _("It brings round the {card}.").format(card=position["waste"][-1].name)
        if move != DRAW:
            break
    if not view.position.get("stock"):
        return _("A redeal gives new chances.")
    if view.foresees_draws:
        return _("It brings the cards round again.")
    return _("It brings new cards into play.")


def _reasons_to_act(strategy: Strategy, before: Position, ahead: Sequence[Position]) -> Iterator[str]:
    """Yield the reasons that hold for an action, which is known only by what it changes."""
    after = ahead[0]
    if strategy.variant.is_won(after):
        yield _("It wins the game.")
    if cards_home(after) > cards_home(before):
        yield _("It takes cards off the table.")
    if set(piles_turned_up(before, after)) - {"stock"}:
        yield _("It turns up a card.")
    if len(after.get("stock")) < len(before.get("stock")):
        yield _("It brings new cards into play.")
    if own_points(strategy.variant, after) > own_points(strategy.variant, before):
        yield _("It improves your score.")
    yield _("It prepares later moves.")


def _reasons_to_move(
    strategy: Strategy, before: Position, move: Move, later: Sequence[Move], ahead: Sequence[Position]
) -> Iterator[str]:
    """Yield the reasons that hold, the most telling first. `ahead` starts just after the move."""
    after, source, target = ahead[0], kind_of(move.source), kind_of(move.target)
    if strategy.variant.is_won(after):
        yield _("It wins the game.")
    if target == "foundation" and len(after[move.target]) > len(before[move.target]) + 1:
        yield _("It completes a run.")
    if set(piles_turned_up(before, after)) - {"stock"}:
        yield _("It turns up a card.")
    if source == "tableau" and _gaps(strategy, after) > _gaps(strategy, before):
        yield _("It empties a column.")
    if target != "foundation" and cards_home(after) > cards_home(before):
        yield _("It takes cards off the table.")
    if freed := _freed_card(strategy, before, move, later, after):
        # Translators: {card} is a name such as "Ace of clubs".
        yield _("It frees the {card}.").format(card=freed.name)
    if follower := _next_card_onto(move.target, later, ahead):
        yield _("It makes a place for the {card}.").format(card=follower.name)
    if target == "foundation" and move == strategy.safe_move(before):
        yield _("The card is no longer needed in play.")
    if target == "foundation":
        yield _("It builds a foundation.")
    if DRAW in later and must_fill_gaps(strategy, before) and not before[move.target]:
        yield _("Every column needs a card before the stock can deal.")
    if own_points(strategy.variant, after) > own_points(strategy.variant, before):
        yield _("It improves your score.")
    if source == "cell" and target != "cell":
        yield _("It frees a cell.")
    if source in ("stock", "waste", "reserve"):
        yield _("It brings a card into play.")
    if piles_turned_up(after, ahead[-1]) and DRAW not in later:
        yield _("It is a step towards turning up a card.")
    if _gaps(strategy, ahead[-1]) > _gaps(strategy, before):
        yield _("It is a step towards an empty column.")
    if target == "tableau" and before[move.target] and len(after[move.target]) > len(before[move.target]):
        yield _("It builds a sequence.")
    yield _("It prepares later moves.")


def _gaps(strategy: Strategy, position: Position) -> int:
    """Count the empty columns. A place in a grid or a pyramid is no column."""
    columns = (pile for pile in strategy.variant.piles if pile.kind == "tableau" and pile.fan != "none")
    return sum(not position[pile.name] for pile in columns)


def _freed_card(
    strategy: Strategy, before: Position, move: Move, later: Sequence[Move], after: Position
) -> Card | None:
    """Return the card that a move uncovers, if it is played later or could go home at once."""
    left = after[move.source]
    if not left or left != before[move.source][: len(left)] or not left[-1].face_up:
        return None
    next_use = next((each for each in later if move.source in (each.source, each.target)), None)
    homes = (Move(move.source, name) for name in after.names("foundation"))
    is_played = next_use is not None and next_use.source == move.source
    return left[-1] if is_played or any(not strategy.variant.refusal(after, home) for home in homes) else None


def _next_card_onto(name: str, later: Sequence[Move], ahead: Sequence[Position]) -> Card | None:
    """Return the card that the line next puts on a pile, unless it takes from that pile first."""
    for move, position in zip(later, ahead, strict=False):
        if move.source == name or not move.count:
            break
        if move.target == name and position[name]:
            return position[move.source][-move.count]
    return None
