"""One game's rules, ready to be asked: deal, legal moves, apply, is it won."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from attrs import define, evolve

from fortyfold.engine.compiled import CompiledRules
from fortyfold.engine.movegen import MoveLister, liftable, pullable
from fortyfold.engine.notation import PositionNotation, no_such_pile
from fortyfold.engine.probe import Mark, Prober
from fortyfold.engine.refusals import why_not_lifted, why_not_placed
from fortyfold.engine.rules import Action, Counter, PileRule, Refusal, description_of
from fortyfold.engine.scoring import GameScoring
from fortyfold.engine.traits import traits_of
from fortyfold.errors import IllegalMoveError, NotationError, PluginError, blame
from fortyfold.i18n import N_, _, listed
from fortyfold.model.cards import Cards
from fortyfold.model.moves import DRAW, Move, parse_move
from fortyfold.model.piles import Label, Pile, kind_of
from fortyfold.model.position import Position
from fortyfold.model.shuffling import checked_deal, seed_from
from fortyfold.rulefile.foundation_keys import Foundations
from fortyfold.rulefile.schema import Rules, ScoringMode
from fortyfold.rulefile.selectors import Group

_DEAL_FAILED = N_("The deal failed in {game} (plugins: {plugins}).")
_MOVE_FAILED = N_("The move {move} failed in {game} (plugins: {plugins}).")
_RULE_FAILED = N_("A move rule failed in {game} (plugins: {plugins}).")
_GOAL_FAILED = N_("The goal failed in {game} (plugins: {plugins}).")
_SCORE_FAILED = N_("The score failed in {game} (plugins: {plugins}).")
_CAPTION_FAILED = N_("The status or a label failed in {game} (plugins: {plugins}).")
_MOST_ACTIONS_NAMED = 8


@define
class _Guard:
    """Not a `contextmanager`, which takes three times as long: a move passes through four of these."""

    blamed: Callable[[str, BaseException, Move | None], PluginError]
    message: str
    move: Move | None

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is not None and isinstance(error, Exception | SystemExit):
            raise self.blamed(self.message, error, self.move) from error


class Variant:
    """The only judge of a game's rules. Get one from `load_variant`."""

    def __init__(self, rules: Rules, compiled: CompiledRules, bank: Path | None = None) -> None:
        self.bank = bank  # where its proven deals are, if it has any
        self.rules = rules
        self.id = rules.id
        self.name = rules.name
        self.piles: tuple[Pile, ...] = compiled.piles
        self.screens = compiled.screens  # the same piles, as its author laid them out for such a screen
        self.score = compiled.score
        self.actions: tuple[Action, ...] = compiled.actions
        self.counters: tuple[Counter, ...] = compiled.counters
        self.has_pulls = any(rule.pulls for rule in compiled.pile_rules.values())
        self.compiled = compiled  # unchecked: for the solver and the help, not for plugins
        self._names = tuple(pile.name for pile in self.piles)
        self._actions = {action.move: action for action in self.actions}
        self._deck = rules.deck
        self._notation = PositionNotation(self.name, self._names, self._deck)
        self._list_moves = MoveLister(self._names, compiled.pile_rules)

    def __repr__(self) -> str:
        return f"<Variant {self.id}>"

    # Playing

    def deal(self, number: int) -> Position:
        """Return the first position of a numbered deal: the same cards in every release."""
        checked_deal(number)
        with self._guard(_DEAL_FAILED):
            deck = tuple(self.compiled.shuffle(self._deck, number))
            dealt = self.compiled.deal(deck)
            if not isinstance(dealt, Position):
                message = _("it must return a Position, not this {type}")
                raise TypeError(message.format(type=type(dealt).__name__))
            if unknown := [name for name in dealt.names() if name not in self._names]:
                message = _("it fills {piles}, which the layout does not have")
                raise ValueError(message.format(piles=listed(unknown)))
            position = Position({name: dealt.get(name) for name in self._names}, *dealt.counters)
            if self.rules.stock.shuffle and not position.seed:
                position = position.replace({}, seed=seed_from(deck))
            self._notation.checked(position)
        opens = self.rules.stock.opens and self.refusal(position, DRAW) is None
        return self.apply(position, DRAW) if opens else position

    def legal_moves(self, position: Position) -> list[Move]:
        """Return every move between piles, then the actions that can be taken, then `DRAW` if it can."""
        try:  # not `_guard`: this is the hot path, and a bare `try` is free
            if self.compiled.end and self.compiled.end(position):
                return []
            moves = self._list_moves(position)
            if self._actions:
                moves += [move for move, action in self._actions.items() if action.apply(position)]
            if self.compiled.draw(position):
                moves.append(DRAW)
        except (Exception, SystemExit) as error:
            raise self._blame(_RULE_FAILED, error) from error
        return moves

    def apply(self, position: Position, move: Move) -> Position:
        """Return the position after a move and all that follows it, or raise `IllegalMoveError`."""
        if (reason := self.refusal(position, move)) is not None:
            raise IllegalMoveError(reason)
        with self._guard(_MOVE_FAILED, move):
            checked = self._notation.checked
            moved = self.shift(position, move)
            return checked(self.compiled.after_move(moved if move.count else checked(moved), move))

    def shift(self, position: Position, move: Move) -> Position:
        """Return the position straight after a legal move, unchecked and with no after-move rule."""
        if not move.count:
            rule = self._actions[move].apply if move.action else self.compiled.draw
            return rule(position) or position
        if self.has_pulls and self._is_pull(position, move.source, move.count):
            return position.pull(move.source, move.target, move.count)
        return position.transfer(move.source, move.target, move.count)

    def moving(self, position: Position, source: str, count: int) -> Cards:
        """Return the cards that a move from `source` takes: the top `count`, or one buried card."""
        cards = position[source][-count:]
        return cards[:1] if self.has_pulls and self._is_pull(position, source, count) else cards

    def action_of(self, move: Move) -> Action | None:
        """Return the action that a move takes, or None for a draw or a move between piles."""
        return self._actions.get(move)

    def offered_actions(self, position: Position) -> list[Action]:
        """Return the actions that have a control now: those that can be taken, and those that say why not."""
        if self.is_over(position):
            return []
        with self._guard(_RULE_FAILED):
            answers = [(action, action.apply(position)) for action in self.actions]
        return [action for action, answer in answers if answer or isinstance(answer, Refusal)]

    def is_won(self, position: Position) -> bool:
        """Return whether a position meets the goal."""
        with self._guard(_GOAL_FAILED):
            return bool(self.compiled.goal(position))

    def has_ended(self, position: Position) -> bool:
        """Return whether the rules stop the game here, won or not."""
        with self._guard(_GOAL_FAILED):
            return bool(self.compiled.end and self.compiled.end(position))

    def is_over(self, position: Position) -> bool:
        """Return whether a position is won or has ended. Merely having no move is neither."""
        return self.is_won(position) or self.has_ended(position)

    @property
    def ending(self) -> str:
        """The sentence that says when the game ends, or "" if it ends only with a win."""
        end = self.compiled.end
        return description_of(end, _("A plugin decides when the game ends.")) if end else ""

    # Why a move is refused

    def pile_rule(self, name: str) -> PileRule:
        """Return the rule of any pile. A stock that is played by `DRAW` has only a description."""
        if name == "stock" and name not in self.compiled.pile_rules:
            return PileRule(description_of(self.compiled.draw, _("The stock follows a plugin's rule.")))
        return self.compiled.pile_rules[name]

    def group_of(self, name: str) -> Group[Any]:
        """Return a pile's group, without the piles that a limit or a plugin treats otherwise."""
        return self._groups[name]

    @cached_property
    def _groups(self) -> dict[str, Group[Any]]:
        written: dict[Group[Any], list[str]] = {}
        for pile in self.piles:
            is_written = pile.kind != "foundation" or pile.name in self.compiled.rules.groups
            group = self.compiled.rules.group_of(pile) if is_written else Group("foundations", None, ())
            written.setdefault(group, []).append(pile.name)
        groups = [
            evolve(group, names=alike)
            for group, names in written.items()
            for alike in self._sorted_by_rule(names)
        ]
        return {name: group for group in groups for name in group.names}

    def _sorted_by_rule(self, names: Sequence[str]) -> list[tuple[str, ...]]:
        """Divide the piles of one group into those that follow the same rule."""
        if len(names) == 1 or kind_of(names[0]) in self.compiled.told_apart:
            return [(name,) for name in names]

        keys = [self._rule_key(name) for name in names]
        if len({key[0] for key in keys}) > 1:
            # A plugin makes new functions for each pile, so only trying them shows which are alike.
            keys = [(self.prober.behavior(name, self._names, names), None) for name in names]
        return [
            tuple(name for name, key in zip(names, keys, strict=True) if key == each)
            for each in dict.fromkeys(keys)
        ]

    def _rule_key(self, name: str) -> tuple[object, Foundations | None]:
        """Return a pile's functions. A foundation that takes what the file says gives its keys instead."""
        rule, table = self.pile_rule(name), self.compiled.rules.groups.get(name)
        others = rule.lifts, rule.allows, rule.pulls
        if isinstance(table, Foundations) and table in traits_of(rule.accepts).made_from:
            return others, evolve(table, suits=())  # a suit of its own does not part it from its group
        return (*others, rule.accepts), None

    def lifts(self, position: Position, name: str) -> list[int]:
        """Return each `count` that may be picked up from a pile, whether or not it has anywhere to go."""
        with self._guard(_RULE_FAILED):
            rule = self.pile_rule(name)
            return sorted(liftable(rule, position[name]) + pullable(rule, position, name))

    def refusal(self, position: Position, move: Move) -> str | None:
        """Return why a move is not allowed, in one line, or None if it is allowed."""
        if self.has_ended(position):
            return " ".join([_("The game is over."), self.ending])
        with self._guard(_MOVE_FAILED, move):
            if move == DRAW:
                return self._draw_refusal(position)
            if move.action:
                return self._action_refusal(position, move)
            if unknown := [name for name in (move.source, move.target) if name not in position]:
                return no_such_pile(self.name, unknown[0])
            if move.source == move.target:
                return _("The cards are there already.")
            if reason := self.lift_refusal(position, move.source, move.count):
                return reason
            cards = self.moving(position, move.source, move.count)
            return why_not_placed(
                position, move, cards, self.pile_rule(move.source), self.pile_rule(move.target)
            )

    def lift_refusal(self, position: Position, name: str, count: int) -> str | None:
        """Return why these cards cannot be picked up at all, or None if they can."""
        lifts = self.lifts(position, name)
        return None if count in lifts else why_not_lifted(position, name, count, lifts, self.pile_rule(name))

    def _draw_refusal(self, position: Position) -> str | None:
        if answer := self.compiled.draw(position):
            return None
        if isinstance(answer, Refusal):
            return answer.reason
        reason = _("You cannot draw now.") if position.get("stock") else _("There is nothing left to draw.")
        return f"{reason} {self.pile_rule('stock').description}"

    def _action_refusal(self, position: Position, move: Move) -> str | None:
        if not (action := self.action_of(move)):
            return self._no_such_action(move.action)
        if answer := action.apply(position):
            return None
        if isinstance(answer, Refusal):
            return answer.reason
        reason = _("“{action}” is not possible now.").format(action=action.title)
        return f"{reason} {description_of(action.apply)}".strip()

    def _no_such_action(self, name: str) -> str:
        message = _("{game} has no action {name}.").format(game=self.name, name=repr(name)[:40])
        known = listed([str(move) for move in self._actions][:_MOST_ACTIONS_NAMED], "or")
        return " ".join([message, _("Write {actions}.").format(actions=known)]) if known else message

    def _is_pull(self, position: Position, source: str, count: int) -> bool:
        return count > 1 and count in pullable(self.pile_rule(source), position, source)

    # Scores

    def scoring_mode(self, preference: ScoringMode | Literal["game"] = "game") -> GameScoring:
        """Return how a new game is scored, given the player's setting."""
        if self.score and (preference == "game" or not self.score.optional):
            return "own"
        return self.rules.scoring.mode if preference == "game" else preference

    def score_kind(self, mode: GameScoring) -> str:
        """Return a key that differs between scores that must not be compared."""
        return f"own-{self.score.edition}" if self.score and mode == "own" else mode

    def own_score(self, positions: Sequence[Position], moves: Sequence[Move]) -> int:
        """Return the game's own score after these moves, or 0 if it has none."""
        if self.score is None:
            return 0
        with self._guard(_SCORE_FAILED):
            points = self.score.points(positions, moves)
            if not isinstance(points, int) or abs(points) > 10**15:
                raise TypeError(_("it must return a whole number of at most 15 digits"))
            return int(points)

    # What the table shows besides cards

    def status(self, position: Position) -> str:
        """Return a short line such as "1 redeal left", or ""."""
        with self._guard(_CAPTION_FAILED):
            parts = [status(position) for status in self.compiled.statuses]
            if not all(isinstance(part, str) for part in parts):
                raise TypeError(_("the status must be text"))
            return " · ".join(filter(None, parts))

    def counts(self, position: Position) -> list[tuple[str, int]]:
        """Return the title and the number of each counter."""
        counts = [(counter.title, position.state[counter.name]) for counter in self.counters]
        with self._guard(_CAPTION_FAILED):
            if not all(isinstance(number, int) for _title, number in counts):
                raise TypeError(_("a Counter can show only a whole number"))
        return counts

    def labels(self, position: Position) -> list[Label]:
        """Return the captions beside piles. Only their text changes from position to position."""
        labels = []
        for pile in self.piles:
            if pile.show_next and pile.kind != "stock":
                cards = self.prober.next_cards(position, pile.name)
                labels.append(
                    Label(pile.name, _("Next: {cards}").format(cards=cards) if cards else pile.label)
                )
            elif pile.label:
                labels.append(Label(pile.name, pile.label))
        return labels + self._plugin_labels(position)

    def mark(self, position: Position, name: str) -> Mark | None:
        """Return what a pile shows while it is empty, or None if not even its outline shows."""
        pile = self.piles[self._names.index(name)]
        emptied = position.replace({name: ()}) if position[name] else position
        if pile.hidden:
            return None
        return self.prober.mark(emptied, pile) or (Mark() if name in self._always_outlined else None)

    @cached_property
    def _always_outlined(self) -> set[str | None]:
        """The piles whose place shows even if no card may be put there: those to tap or to deal to."""
        undealt = {name for name, cards in self.deal(1).items() if not cards}
        return {*undealt, *(action.pile for action in self.actions)}

    def check_captions(self, position: Position) -> None:
        """Raise `PluginError` if a plugin's status, labels or counters fail in this position."""
        self.status(position)
        self.counts(position)
        self._plugin_labels(position)

    @cached_property
    def prober(self) -> Prober:
        """Finds out which cards a pile would take."""
        return Prober(self.rules, self.compiled.pile_rules)

    def _plugin_labels(self, position: Position) -> list[Label]:
        with self._guard(_CAPTION_FAILED):
            labels = [label for labels_of in self.compiled.labels for label in labels_of(position)]
            if not all(isinstance(label, Label) and label.pile in position for label in labels):
                raise TypeError(_("the labels must be a list of Labels, each for a pile of the game"))
            return labels

    # Notation

    def format_move(self, move: Move) -> str:
        """Return a move's notation."""
        return str(move)

    def parse_move(self, text: str) -> Move:
        """Read a move, which may still be illegal. Raise `NotationError` for what cannot be read."""
        move = parse_move(text)
        if move.action:
            if action := next((each for each in self.actions if each.name == move.action), None):
                return action.move
            raise NotationError(self._no_such_action(move.action))
        if move != DRAW and (unknown := {move.source, move.target} - set(self._names)):
            raise NotationError(no_such_pile(self.name, min(unknown)))
        return move

    def write_position(self, position: Position) -> dict[str, Any]:
        """Return a position as data for TOML or JSON."""
        return self._notation.write(position)

    def read_position(self, mapping: Mapping[str, Any]) -> Position:
        """Read what `write_position` wrote. Piles left out are empty, and every card must be there."""
        return self._notation.read(mapping)

    def _guard(self, message: str, move: Move | None = None) -> "_Guard":
        """Turn whatever a rule raises into a `PluginError` that names the game's plugins."""
        return _Guard(self._blame, message, move)

    def _blame(self, message: str, error: BaseException, move: Move | None = None) -> PluginError:
        if isinstance(error, PluginError):
            return error
        plugins = listed(self.rules.plugins)
        return PluginError(str(blame(error, _(message).format(game=self.name, plugins=plugins, move=move))))
