"""What may be taken for certain about a game, worked out from the traits that its rules declare."""

from collections.abc import Hashable
from functools import cached_property
from typing import TypeVar, get_args

from attrs import evolve

from fortyfold.engine.movegen import liftable
from fortyfold.engine.rules import PileRule
from fortyfold.engine.traits import (
    Builds,
    Depth,
    Detail,
    Draws,
    Footprint,
    Goal,
    HoldsOne,
    Lifts,
    RunsOut,
    Settles,
    TakesCards,
    TakesRuns,
    Traits,
    TurnsUp,
    Veto,
    deepest,
    finest,
    finest_seen,
    footprint_of,
    joined,
    traits_of,
)
from fortyfold.engine.variant import Variant
from fortyfold.model.cards import Card
from fortyfold.model.piles import Kind, Pile, kind_of

_Traits = TypeVar("_Traits", bound=Traits)
_ANYTHING = Footprint(singles_out=get_args(Kind), foundations="order", counts_redeals=True)
_USUAL_ACCEPTS = {"tableau": (Builds,), "cell": (HoldsOne,), "foundation": (TakesCards, TakesRuns)}


def trait_of(rule: object, kind: type[_Traits]) -> _Traits | None:
    """Return a rule's traits if they are of this kind."""
    traits = traits_of(rule)
    return traits if isinstance(traits, kind) else None


def has_unknown_veto(rule: PileRule) -> bool:
    """Return whether a pile has a veto that could tell it from any other pile."""
    return bool(rule.allows) and not trait_of(rule.allows, Veto)


def roles_within(variant: Variant, footprint: Footprint) -> dict[str, Hashable]:
    """Return a value for each pile: the same for piles that a rule with this footprint treats alike."""
    groups = {name: group.key for group in variant.compiled.rules.all_groups for name in group.names}
    roles: dict[str, Hashable] = {pile.name: pile.name for pile in variant.piles}
    for kind in {pile.kind for pile in variant.piles} - {"stock", *footprint.singles_out}:
        alike = {
            name: (kind, groups.get(name), *map(id, (rule.lifts, rule.accepts, rule.allows, rule.pulls)))
            for name, rule in variant.compiled.pile_rules.items()
            if kind_of(name) == kind
        }
        if kind not in footprint.in_turn or len(set(alike.values())) == 1:
            roles |= alike
    return roles


class Assumptions:
    """The facts that proofs may rest on. Each holds for sure; one that is false may merely be unknown.

    `lifts` and `accepts` see only their own cards, so an undeclared one costs little. Any other rule sees
    the whole table, and could depend on anything there. `table_is_known` says that each has a footprint,
    which shows what does not matter. `table_is_usual` says that they also do no more than the usual ones.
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
        self.runs_out, self.settles = trait_of(compiled.draw, RunsOut), trait_of(compiled.after_move, Settles)
        declared = self.vetoes_are_known and bool((self.turns_up or self.settles) and self.goal)
        self.moves_are_known = declared and not (compiled.end or variant.has_pulls or variant.actions)
        self.table_is_usual = self.moves_are_known and bool(self.draws and self.turns_up)
        self.all_is_known = self.table_is_usual and all(map(self._is_usual, variant.piles))

        # Drawing goes round the same cards for ever, and no rule counts the rounds.
        self.endless_stock = self.table_is_usual and bool(self.draws and self.draws.endless)
        # A draw onto the waste changes nothing for other moves, so they can as well be made before it.
        looked_at = {kind for veto in vetoes if veto for kind in veto.singles_out} | set(self.refills_from)
        self.draws_can_wait = bool(
            self.draws and self.draws.to == "waste" and not self.draws.needs_full_columns
        ) and looked_at.isdisjoint({"stock", "waste"})
        # It does not even matter when the player draws, but for the card that is then played.
        self.stock_is_a_ring = self.all_is_known and self.endless_stock and self.draws_can_wait
        self.stock_is_a_ring &= self.goal_is_usual
        # The stock tells the columns apart only until it is empty, since nothing can fill it again.
        self.deals_rows = bool(self.draws and self.draws.to == "tableau" and self.turns_up)

        table = joined(*self._table_traits())
        self.table_is_known = bool(table.footprint) and not variant.actions
        self._footprint = (self.table_is_known and table.footprint) or _ANYTHING
        self.counts_redeals = self._footprint.counts_redeals
        self._roles = roles_within(variant, self._footprint)
        self._depths = {name: self._depth_of(rule) for name, rule in self._rules.items() if name[0] == "f"}
        of_piles = finest_seen(
            *(each for rule in self._rules.values() for each in (rule.lifts, rule.accepts))
        )
        # The finest difference between two cards that any rule can tell.
        self.sees: Detail = finest(table.sees, of_piles) if self.table_is_known else "suit"

    def role(self, pile: Pile) -> Hashable:
        """Return the same value for piles that could swap their cards, once no more rows are dealt."""
        return self._roles[pile.name]

    def depth_seen(self, pile: Pile) -> Depth:
        """Return how much of a foundation can ever matter again."""
        return self._depths[pile.name]

    def _depth_of(self, rule: PileRule) -> Depth:
        if rule.lifts or rule.pulls:
            return "order"
        own = (footprint_of(traits_of(rule.accepts)) or _ANYTHING) if rule.accepts else Footprint()
        return deepest(own.foundations, self._footprint.foundations)

    def _table_traits(self) -> list[Traits]:
        """Return the traits of every rule that sees the whole table."""
        compiled = self._variant.compiled
        of_piles = {each for rule in self._rules.values() for each in (rule.allows, rule.pulls)}
        traits = [
            traits_of(each) for each in (compiled.after_move, compiled.goal, compiled.end, *of_piles) if each
        ]
        # Rows single out the columns only for a while, which `deals_rows` allows for.
        return [
            *traits,
            evolve(self.draws, to="none") if self.draws and self.deals_rows else traits_of(compiled.draw),
        ]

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
