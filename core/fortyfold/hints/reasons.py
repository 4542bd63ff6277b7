"""Saying in a few words why a move is worth making, or why it lost the game."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from fortyfold.engine.rules import description_of
from fortyfold.hints.knowledge import View, piles_turned_up
from fortyfold.hints.progress import cards_home, must_fill_gaps
from fortyfold.i18n import _
from fortyfold.model.cards import Card
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.piles import kind_of
from fortyfold.model.position import Position
from fortyfold.solver.costs.piles import own_points
from fortyfold.solver.strategy import Strategy, analysis_of

_MOVES_EXPLAINED = 30  # a gain further on is too far off to be a reason


class _Play(NamedTuple):
    """A move of a line, between its two positions."""

    before: Position
    move: Move
    after: Position

    @property
    def card(self) -> Card:
        """The deepest card that moves."""
        return self.before[self.move.source][-self.move.count]


def why_to_play(
    strategy: Strategy, view: View, move: Move, step: Sequence[Move], later: Sequence[Move], wins: bool
) -> str:
    """Return the most telling reason for a move, which `step` carries out and `later` follows up."""
    plays = _plays(strategy, view.position, [*step, *later[:_MOVES_EXPLAINED]])
    play, following = _Play(view.position, move, plays[len(step) - 1].after), plays[len(step) :]
    if move == DRAW:
        return _reason_to_draw(view, following)
    enabled = _impossible_from(strategy, view.position, following)
    reasons = [*_gains(strategy, play, following), *_later_gains(strategy, play, enabled)]
    if wins:
        reasons.append(_("It is the next move of a line that wins."))
    return reasons[0] if reasons else _plain_effect(strategy, play)


def why_it_lost(strategy: Strategy, before: Position, move: Move, win: Sequence[Move]) -> str:
    """Return why a move lost, given a line that won in its place; "" if no cause is found."""
    play = _Play(before, move, strategy.after(before, move))
    if plainly := strategy.why_lost(play.after):
        return plainly
    if not strategy.variant.legal_moves(play.after):
        return _("It left no move.")
    plays = _plays(strategy, before, win)
    blocked = next(iter(_impossible_from(strategy, play.after, plays, move)), None)
    if blocked is None:
        return ""
    if not move.count:
        too_soon = move == DRAW and all(each.move != DRAW for each in plays[: plays.index(blocked)])
        message = _("It drew too soon: the {card} had to move first.")
        return message.format(card=blocked.card.name) if too_soon else ""
    needed = blocked.before[blocked.move.target][-1:]
    if needed == before[move.source][-1:] and blocked.move.target == move.source:
        return _("The {card} was still needed where it lay.").format(card=needed[0].name)
    if blocked.move.source == move.target and blocked.card.up in [card.up for card in before[move.target]]:
        return _("It buried the {card}, which had to move first.").format(card=blocked.card.name)
    if blocked.move.target == move.target and blocked.move.source != move.source:
        return _("It took a place that the {card} needed.").format(card=blocked.card.name)
    return ""


def _plays(strategy: Strategy, start: Position, line: Sequence[Move]) -> list[_Play]:
    positions = list(accumulate(line, strategy.after, initial=start))
    return list(map(_Play, positions, line, positions[1:]))


def _impossible_from(
    strategy: Strategy, position: Position, plays: Sequence[_Play], made: Move | None = None
) -> list[_Play]:
    """Return the moves of cards that fail if a line is played from another position. One may be `made`."""
    failed = []
    for play in plays:
        move = play.move
        if move == made:
            made = None
        elif not strategy.variant.refusal(position, move) and (
            not move.count or position[move.source][-move.count].up == play.card.up
        ):
            position = strategy.after(position, move)
        elif move.count:
            failed.append(play)
    return failed


def _reason_to_draw(view: View, following: Sequence[_Play]) -> str:
    use = next((play for play in following if play.move != DRAW), None)
    if use and use.move.count and use.move.source == "waste":
        return _("It brings round the {card}.").format(card=use.card.name)
    if not view.position.get("stock"):
        return _("A redeal gives new chances.")
    return (
        _("It brings the cards round again.") if view.foresees_draws else _("It brings new cards into play.")
    )


def _gains(strategy: Strategy, play: _Play, following: Sequence[_Play]) -> Iterator[str]:
    """Yield what a move gains at once, the most telling first."""
    (before, move, after), variant = play, strategy.variant
    goes_home = bool(move.count) and kind_of(move.target) == "foundation"
    if variant.is_won(after):
        yield _("It wins the game.")
    if goes_home and move.target in analysis_of(variant).guesses.run_foundations:
        yield _("It completes a run.")
    if set(piles_turned_up(before, after)) - {"stock"}:
        yield _("It turns up a card.")
    if _gaps(strategy, after) > _gaps(strategy, before):
        yield _("It empties a column.")
    if not goes_home and cards_home(after) > cards_home(before):
        yield _("It takes cards off the table.")
    if move.count and (freed := _freed_card(strategy, play, following)):
        # Translators: {card} is a name such as "Ace of clubs".
        yield _("It frees the {card}.").format(card=freed.name)
    if move.count and (follower := _next_card_onto(move.target, following)):
        yield _("It makes a place for the {card}.").format(card=follower.name)
    if goes_home and move == strategy.safe_move(before):
        yield _("The card is no longer needed in play.")
    if goes_home and cards_home(after) > cards_home(before):
        yield _("It builds a foundation.")
    fills_gap = move.count and must_fill_gaps(strategy, before) and not before[move.target]
    if fills_gap and any(each.move == DRAW for each in following):
        yield _("Every column needs a card before the stock can deal.")
    if own_points(variant, after) > own_points(variant, before):
        yield _("It improves your score.")
    if move.count and kind_of(move.source) == "cell" != kind_of(move.target) and not after[move.source]:
        yield _("It frees a cell.")
    if move.count and kind_of(move.source) in ("stock", "waste", "reserve"):
        yield _("It brings a card into play.")
    if len(after.get("stock")) < len(before.get("stock")):
        yield _("It brings new cards into play.")


def _later_gains(strategy: Strategy, play: _Play, enabled: Sequence[_Play]) -> Iterator[str]:
    """Yield what is gained by those later moves that could not be made without this one."""
    for later in enabled:
        if kind_of(later.move.target) == "foundation" and cards_home(later.after) > cards_home(later.before):
            yield _("It is a step towards getting the {card} to a foundation.").format(card=later.card.name)
        elif set(piles_turned_up(later.before, later.after)) - {"stock"}:
            yield _("It is a step towards turning up a card.")
        elif _gaps(strategy, later.after) > max(
            _gaps(strategy, each) for each in (play.before, later.before)
        ):
            yield _("It is a step towards an empty column.")
    if play.move.count and _builds_a_sequence(strategy, play):
        yield _("It builds a sequence.")
    for later in enabled:
        if not play.move.count or later.card != play.card:
            yield _("It lets the {card} move later.").format(card=later.card.name)


def _plain_effect(strategy: Strategy, play: _Play) -> str:
    """Say what a move does that has no gain to show but a table that the costs prefer."""
    if action := strategy.variant.action_of(play.move):
        return description_of(action.apply) or action.title
    left = play.after[play.move.source]
    if left and left[-1].face_up and left[-1:] != play.before[play.move.source][-1:]:
        return _("It uncovers the {card}.").format(card=left[-1].name)
    return _("It clears the place where the {card} lay.").format(card=play.card.name)


def _builds_a_sequence(strategy: Strategy, play: _Play) -> bool:
    """Return whether a card comes to lie better than it did: on one that it fits, or now joins."""
    guesses, (before, move, _after) = analysis_of(strategy.variant).guesses, play

    def hold(name: str, under: Sequence[Card]) -> int:
        if not under or kind_of(name) != "tableau" or guesses.has_heaps:
            return 0
        return guesses.fits(name, under[-1], play.card) + guesses.joins(name, under[-1], play.card)

    return hold(move.target, before[move.target]) > hold(move.source, before[move.source][: -move.count])


def _gaps(strategy: Strategy, position: Position) -> int:
    """Count the empty columns. A place in a grid or a pyramid is no column."""
    columns = (pile for pile in strategy.variant.piles if pile.kind == "tableau" and pile.fan != "none")
    return sum(not position[pile.name] for pile in columns)


def _freed_card(strategy: Strategy, play: _Play, following: Sequence[_Play]) -> Card | None:
    """Return the card that a move uncovers, if it is played later or could go home at once."""
    source = play.move.source
    left = play.after[source]
    if not left or left != play.before[source][: len(left)] or not left[-1].face_up:
        return None
    next_use = next((each.move for each in following if source in (each.move.source, each.move.target)), None)
    is_played = next_use is not None and next_use.count and next_use.source == source
    homes = (Move(source, name) for name in play.after.names("foundation") if kind_of(source) != "foundation")
    return (
        left[-1]
        if is_played or any(not strategy.variant.refusal(play.after, home) for home in homes)
        else None
    )


def _next_card_onto(name: str, following: Sequence[_Play]) -> Card | None:
    """Return the card that the line next puts on a pile, unless it takes from that pile first."""
    for play in following:
        if play.move.source == name or not play.move.count:
            break
        if play.move.target == name and play.before[name]:
            return play.card
    return None
