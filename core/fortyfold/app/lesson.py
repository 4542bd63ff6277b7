"""A short guided opening for any game: each kind of move once, with its rule."""

import random
from collections.abc import Hashable, Iterator, Sequence

from attrs import frozen

from fortyfold.engine.game import Game
from fortyfold.engine.jobs import Budget, Job, Work, paced
from fortyfold.engine.rules import description_of
from fortyfold.engine.scoring import GameScoring
from fortyfold.engine.variant import Variant
from fortyfold.errors import IllegalMoveError
from fortyfold.i18n import N_, _
from fortyfold.model.moves import Move
from fortyfold.model.piles import kind_of
from fortyfold.model.position import Position
from fortyfold.solver.deals import Bank
from fortyfold.solver.search.schedule import judge
from fortyfold.solver.strategy import strategy_of

_MOST_STEPS = 8
_DEALS_TRIED = 12
_MOST_SECONDS = 1  # of CPU time; after that, no more rare kinds of move are looked for
_SOLVER_SECONDS, _SOLVER_NODES, _SOLVER_MEMORY_MB = 0.5, 1500, 20
_LONGEST_WANDER = 150  # moves
_LEADS = {
    "gap": N_("An empty place can be filled."),
    "run": N_("Several cards can move together."),
    "pull": N_("A buried card can be pulled out."),
    "redeal": N_("The stock is empty."),
}


@frozen
class MoveKind:
    """One thing to learn. Kinds are equal if they are the same deed at the same group of piles."""

    deed: str  # "to", "from", "draw", "action", or a key of `_LEADS`
    group: Hashable


@frozen
class LessonStep:
    """A move to be made after the moves `before` it, and the rule that it shows."""

    before: tuple[Move, ...]
    move: Move
    kinds: frozenset[MoveKind]
    rule: str


class Lesson:
    """A practice deal, and the steps that lead through it. Its `game` is never saved, and never counts."""

    def __init__(self, game: Game, steps: Sequence[LessonStep]) -> None:
        self.game, self.steps = game, steps
        self.done = 0  # how many steps have been made
        self._go_to_step()

    @property
    def step(self) -> LessonStep | None:
        """The step that the player is to make, or None after the last."""
        return self.steps[self.done] if self.done < len(self.steps) else None

    def fits(self, move: Move) -> bool:
        """Return whether a legal move is of the kind that the present step shows."""
        kinds = _kinds_of(self.game.variant, self.game.position, move)
        return self.step is not None and self.step.kinds <= dict(kinds).keys()

    def play(self, move: Move) -> None:
        """Make the step's move, or another of its kind. The cards then stay until `go_on`."""
        if reason := self.game.variant.refusal(self.game.position, move):
            raise IllegalMoveError(reason)
        if not self.fits(move):
            raise IllegalMoveError(_("That move is allowed too, but try this one first."))
        self.game.play(move)

    @property
    def jumps_next(self) -> bool:
        """Whether the step after this one starts from another position than the one on the table."""
        return any(list(step.before) != self.game.moves for step in self.steps[self.done + 1 :][:1])

    def go_on(self) -> None:
        """Lay out the cards for the next step."""
        self.done += 1
        self._go_to_step()

    def _go_to_step(self) -> None:
        if self.step and list(self.step.before) != self.game.moves:
            self.game.go_to(0)
            self.game.play(*self.step.before)


def plan_lesson(variant: Variant, scoring: GameScoring) -> Job[Lesson]:
    """Find the practice deal that shows most, and the steps through it."""
    budget = Budget(_MOST_SECONDS)
    return paced(_plan(variant, scoring, budget), budget)


def _plan(variant: Variant, scoring: GameScoring, budget: Budget) -> Work[Lesson]:
    """Start with the deal whose opening shows most. Rarer kinds of move come later in a game of it."""
    bank, openings = Bank(variant), {}
    for number in bank.numbers()[:_DEALS_TRIED] or range(1, _DEALS_TRIED + 1):
        openings[number] = yield from _new_kinds(variant, variant.deal(number), (), ())
    number = max(openings, key=lambda each: len(openings[each]))
    first, steps = variant.deal(number), openings[number]
    line = bank.deal(number).line if bank.numbers() else (yield from _long_line(variant, first, budget))
    position = first
    for made, move in enumerate(line, 1):
        if budget.spent:
            break
        position = variant.apply(position, move)
        steps += yield from _new_kinds(variant, position, tuple(line[:made]), steps)
    return Lesson(Game(variant, number, scoring=scoring), steps[:_MOST_STEPS])


def _new_kinds(
    variant: Variant, position: Position, before: tuple[Move, ...], earlier: Sequence[LessonStep]
) -> Work[list[LessonStep]]:
    """Return steps that follow one another from a position, each of a kind that has not been shown."""
    steps: list[LessonStep] = []
    while not variant.is_over(position):
        yield
        shown = {kind for step in (*earlier, *steps) for kind in step.kinds}
        for move in sorted(variant.legal_moves(position), key=_plainest_first):
            if new := {kind: rule for kind, rule in _kinds_of(variant, position, move) if kind not in shown}:
                break
        else:
            break
        sentences = dict.fromkeys(sentence for rule in new.values() for sentence in rule if sentence)
        steps.append(LessonStep(before, move, frozenset(new), " ".join(sentences)))
        before, position = (*before, move), variant.apply(position, move)
    return steps


def _plainest_first(move: Move) -> tuple[bool, ...]:
    """Order moves as they are best learnt: within the tableau first, and the stock last."""
    source, target = kind_of(move.source), kind_of(move.target)
    return not move.count, source != "tableau", move.count > 1, target != "tableau", target != "foundation"


def _kinds_of(variant: Variant, position: Position, move: Move) -> Iterator[tuple[MoveKind, list[str]]]:
    """Yield all that a move can teach, each with the sentences that say it."""

    def kind(deed: str, pile: str) -> tuple[MoveKind, list[str]]:
        lead = _(_LEADS[deed]) if deed in _LEADS else ""
        return MoveKind(deed, _group_of(variant, pile)), [lead, variant.pile_rule(pile).description]

    if action := variant.action_of(move):
        group = _group_of(variant, action.pile) if action.pile else action.name
        yield MoveKind("action", group), [description_of(action.apply)]
    elif not move.count:
        yield kind("draw" if position.get("stock") else "redeal", "stock")
    elif not _gets_nowhere(variant, position, move):
        if kind_of(move.source) not in ("tableau", "cell"):
            yield kind("from", move.source)
        if move.count > 1 and kind_of(move.target) != "foundation":
            is_pull = len(variant.moving(position, move.source, move.count)) < move.count
            yield kind("pull" if is_pull else "run", move.source)
        yield kind("to" if position[move.target] or kind_of(move.target) != "tableau" else "gap", move.target)


def _gets_nowhere(variant: Variant, position: Position, move: Move) -> bool:
    """Return whether a move takes a card back from a foundation, or a whole column to an empty one."""
    columns = {pile.name for pile in variant.piles if pile.kind == "tableau" and pile.fan != "none"}
    is_whole_column = move.source in columns and move.count == len(position[move.source])
    to_empty_column = move.target in columns and not position[move.target]
    return kind_of(move.source) == "foundation" or (is_whole_column and to_empty_column)


def _group_of(variant: Variant, pile: str) -> Hashable:
    """Return what is equal for the piles that a player learns together, such as all that start with Aces."""
    return variant.group_of(pile).key


def _long_line(variant: Variant, first: Position, budget: Budget) -> Work[Sequence[Move]]:
    """Return a win if the solver soon finds one, and otherwise moves at random that never go back."""
    budget = budget.part(_SOLVER_SECONDS, _SOLVER_NODES)
    if line := (yield from judge(strategy_of(variant), first, budget, _SOLVER_MEMORY_MB)).moves:
        return line
    chance, position, seen = random.Random(0), first, {first}
    wander: list[Move] = []
    while len(wander) < _LONGEST_WANDER and not variant.is_over(position):
        yield
        moves = [move for move in variant.legal_moves(position) if kind_of(move.source) != "foundation"]
        chance.shuffle(moves)
        moves.sort(key=lambda move: (not move.count, kind_of(move.target) != "foundation"))
        turns = ((move, variant.apply(position, move)) for move in moves)
        if not (turn := next((turn for turn in turns if turn[1] not in seen), None)):
            break
        move, position = turn
        wander.append(move)
        seen.add(position)
    return wander
