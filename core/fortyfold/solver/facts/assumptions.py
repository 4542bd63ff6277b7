"""What may be taken for certain about a game, worked out from the traits that its rules declare."""

from collections.abc import Hashable
from functools import cached_property
from typing import TypeVar

from fortyfold.engine.movegen import liftable
from fortyfold.engine.rules import PileRule
from fortyfold.engine.traits import (
    Builds,
    DealsOn,
    Detail,
    Draws,
    Goal,
    HoldsOne,
    Lifts,
    RunsOut,
    TakesCards,
    TakesRuns,
    Traits,
    TurnsUp,
    Veto,
    traits_of,
)
from fortyfold.engine.variant import Variant
from fortyfold.model.cards import Card
from fortyfold.model.piles import Kind, Pile

_Traits = TypeVar("_Traits", bound=Traits)
_DETAILS: tuple[Detail, ...] = ("rank", "color", "suit")
_USUAL_ACCEPTS = {"tableau": (Builds,), "cell": (HoldsOne,), "foundation": (TakesCards, TakesRuns)}


def trait_of(rule: object, kind: type[_Traits]) -> _Traits | None:
    """Return a rule's traits if they are of this kind."""
    traits = traits_of(rule)
    return traits if isinstance(traits, kind) else None


def has_unknown_veto(rule: PileRule) -> bool:
    """Return whether a pile has a veto that could tell it from any other pile."""
    return bool(rule.allows) and not trait_of(rule.allows, Veto)


class Assumptions:
    """The facts that proofs may rest on. Each holds for sure; one that is false may merely be unknown.

    `lifts` and `accepts` see only their own cards, so an undeclared one costs little. Any other rule sees
    the whole table, and could depend on anything there: `table_is_known` says that none is undeclared.
    """

    def __init__(self, variant: Variant) -> None:
        compiled = variant.compiled
        self._variant = variant
        self._rules = compiled.pile_rules
        self.draws = trait_of(compiled.draw, Draws)
        self.turns_up = trait_of(compiled.after_move, TurnsUp)
        self.goal = trait_of(compiled.goal, Goal)
        # The game is won just when the last card goes home, or leaves the columns.
        self.goal_is_usual = bool(self.goal and self.goal.needs != "counts")
        self.refills_from = self.turns_up.refills_from if self.turns_up else ()
        vetoes = [trait_of(rule.allows, Veto) for rule in self._rules.values() if rule.allows]
        self.vetoes_are_known = all(vetoes)
        # A run can be shifted card by card through the empty piles without asking the vetoes.
        self.spare_piles_are_free = self.vetoes_are_known and not any(
            veto.limits_moves for veto in vetoes if veto
        )
        # These two promise nothing before the last card is dealt, and so serve only for safe moves.
        self.runs_out, self.deals_on = (
            trait_of(compiled.draw, RunsOut),
            trait_of(compiled.after_move, DealsOn),
        )
        declared = self.vetoes_are_known and bool((self.turns_up or self.deals_on) and self.goal)
        self.moves_are_known = declared and not (compiled.end or variant.has_pulls or variant.actions)
        self.table_is_known = self.moves_are_known and bool(self.draws and self.turns_up)
        self.all_is_known = self.table_is_known and all(map(self._is_usual, variant.piles))

        # Drawing goes round the same cards for ever, and no rule counts the rounds.
        self.endless_stock = self.table_is_known and bool(self.draws and self.draws.endless)
        # A draw onto the waste changes nothing for other moves, so they can as well be made before it.
        looked_at = {kind for veto in vetoes if veto for kind in veto.singles_out} | set(self.refills_from)
        self.draws_can_wait = bool(
            self.draws and self.draws.to == "waste" and not self.draws.needs_full_columns
        ) and looked_at.isdisjoint({"stock", "waste"})
        # It does not even matter when the player draws, but for the card that is then played.
        self.stock_is_a_ring = self.all_is_known and self.endless_stock and self.draws_can_wait
        self.stock_is_a_ring &= self.goal_is_usual
        self.deals_rows = bool(self.draws and self.draws.to == "tableau")

        functions = [
            each for rule in self._rules.values() for each in (rule.lifts, rule.accepts, rule.allows) if each
        ]
        finest = max([_DETAILS.index(traits_of(function).sees) for function in functions], default=0)
        # The finest difference between two cards that any rule can tell.
        self.sees: Detail = _DETAILS[finest] if self.table_is_known else "suit"

        self._singled_out = set(looked_at)
        if self.draws and self.draws.to == "foundation":
            self._singled_out.add("foundation")
        if self.draws and self.draws.to == "reserves":
            self._singled_out.add("reserve")

    def role(self, pile: Pile) -> Hashable:
        """Return the same value for piles that could swap their cards, once no more rows are dealt."""
        if not self.table_is_known or pile.kind == "stock" or pile.kind in self._singled_out:
            return pile.name
        rule = self._rules[pile.name]
        return pile.kind, id(rule.lifts), id(rule.accepts), id(rule.allows)

    def forgets_covered_cards(self, pile: Pile) -> bool:
        """Return whether only a pile's first card, top card and height can ever matter again."""
        rule = self._rules.get(pile.name)
        return bool(self.table_is_known and rule and not rule.lifts and trait_of(rule.accepts, TakesCards))

    @cached_property
    def column_rule(self) -> PileRule | None:
        """The rule of the columns, if all rules are known and the columns have the same, unmixed one."""
        columns = [pile for pile in self._variant.piles if pile.kind == "tableau"]
        alike = self.all_is_known and len(set(map(self.role, columns))) == 1
        rule = self._rules[columns[0].name] if alike else PileRule("")
        origins = {
            traits_of(function).made_from[:1]
            for function in (rule.lifts, rule.accepts, rule.allows)
            if function
        }
        return rule if len(origins) == 1 else None

    @cached_property
    def fits_on(self) -> dict[Card, frozenset[Card]]:
        """For each card, those that may be put on it in a column. Empty without a `column_rule`."""
        accepts = self.column_rule and self.column_rule.accepts
        faces = set(self._variant.rules.deck) if accepts else set()
        return {
            under: frozenset([card for card in faces if accepts and accepts((under,), (card,))])
            for under in faces
        }

    @cached_property
    def groups_are_shorthand(self) -> bool:
        """Whether all that moving a group does can also be done with single cards."""
        column = self.column_rule
        veto = column and trait_of(column.allows, Veto)
        if not (column and veto and veto.counts_room) or self.refills_from or self.takes_runs:
            return False
        return all(rule.lifts and rule.accepts and not rule.allows for rule in self._rules_of("cell"))

    @cached_property
    def twins_are_alike(self) -> bool:
        """Whether it never matters on which of the cards that it fits a run lies.

        That is so if any part of a run may move, and cards that share one rider share them all. Whatever
        covers a card can then be shifted to its twin, just when the other arrangement would leave it free.
        """
        column = self.column_rule
        if not column or column.allows or self.deals_rows or self.takes_runs or self._rules_of("cell"):
            return False
        lifts, builds = trait_of(column.lifts, Lifts), trait_of(column.accepts, Builds)
        if not (lifts and lifts.groups == "run" and builds and builds.only_down):
            return False
        classes = set(self.fits_on.values())
        pairs = [(under, card) for under, riders in self.fits_on.items() for card in riders]
        return sum(map(len, classes)) == len(frozenset().union(*classes)) and all(
            2 in liftable(column, pair) for pair in pairs
        )

    @cached_property
    def shares_base(self) -> bool:
        """Whether an empty foundation takes only the rank that has started any other."""
        names = {pile.name for pile in self._variant.piles if pile.kind == "foundation"}
        vetoes = [trait_of(rule.allows, Veto) for rule in self._rules_of("foundation")]
        return bool(names) and all(veto and set(veto.shares_base) == names for veto in vetoes)

    @property
    def takes_runs(self) -> bool:
        """Whether some foundation is known to take whole runs."""
        return any(trait_of(rule.accepts, TakesRuns) for rule in self._rules_of("foundation"))

    def _rules_of(self, kind: Kind) -> list[PileRule]:
        return [self._rules[pile.name] for pile in self._variant.piles if pile.kind == kind]

    def _is_usual(self, pile: Pile) -> bool:
        """Return whether a pile gives and takes cards as piles of its kind are known to."""
        rule = self._variant.pile_rule(pile.name)
        lifts, accepts = trait_of(rule.lifts, Lifts), traits_of(rule.accepts)
        if isinstance(accepts, TakesRuns) and accepts.length != len(self._variant.rules.rank_order):
            return False
        if pile.kind == "waste" and (not lifts or rule.allows):
            return False
        lifts_as_usual = lifts and (lifts.groups == "one" or pile.kind in ("tableau", "foundation"))
        accepts_as_usual = isinstance(accepts, _USUAL_ACCEPTS.get(pile.kind, ()))
        return bool(lifts_as_usual or not rule.lifts) and (accepts_as_usual or not rule.accepts)
