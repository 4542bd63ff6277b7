"""The parts of a column's rule: which cards move together, and what fills a gap."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from attrs import evolve, field, frozen

from fortyfold.engine.rules import Allows, PileRule
from fortyfold.engine.traits import Builds, Footprint, Lifts, Traits, Veto, declare, finest
from fortyfold.errors import Fault, RuleError
from fortyfold.i18n import _
from fortyfold.model.cards import JOKER, Cards
from fortyfold.model.moves import Move
from fortyfold.model.piles import Pile, kind_of
from fortyfold.model.position import Position
from fortyfold.parts.fits import Fit, run_length
from fortyfold.parts.foundations import base_rank, fit_of
from fortyfold.parts.keys import checked, key_sentence, paragraph
from fortyfold.parts.phrases import has_places
from fortyfold.parts.piles import all_of, face_up_count, lift_top_card, only_from
from fortyfold.rulefile.column_keys import Columns
from fortyfold.rulefile.figures import OVERLAPPING
from fortyfold.rulefile.foundation_keys import Foundations
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.selectors import Group
from fortyfold.rulefile.sentences import place_sentence
from fortyfold.rulefile.words import ALL_SOURCES, RANKS, Match, rank_number

_RUN_MATCHES: dict[str, Match] = {
    "suit-run": "same-suit",
    "color-run": "same-color",
    "alternate-run": "alternate-color",
}
_LIFTED: dict[str, Literal["one", "run", "face-up", "one-or-whole"]] = {
    "one": "one",
    "face-up": "face-up",
    "whole-pile": "one-or-whole",
}


@frozen
class Lift:
    """Which cards of a column move together."""

    move: str
    takes_any: bool  # whether groups that could not move here may arrive from elsewhere
    description: str = field(eq=False)


@frozen
class Gap:
    """What may fill an empty column, and where it may come from."""

    empty: str
    sources: tuple[str, ...]
    description: str = field(eq=False)


def lift(rules: Rules, move: str = "one", takes: str = "own-groups") -> Lift:
    """Return which cards move together, by values of the keys `move` and `takes`."""
    keys = checked(Columns, move=move, takes=takes)
    sentences = (key_sentence(rules, keys, name) for name in ("move", "takes"))
    return Lift(keys.move, keys.takes == "any-group", paragraph(*sentences))


def gap(rules: Rules, empty: str = "any", sources: Sequence[str] = ALL_SOURCES) -> Gap:
    """Return what fills an empty column, by values of the keys `empty` and `empty_sources`."""
    keys = checked(Columns, empty=empty, empty_sources=sources)
    sentences = (key_sentence(rules, keys, name) for name in ("empty", "empty_sources"))
    return Gap(keys.empty, keys.empty_sources, paragraph(*sentences))


def column(
    rules: Rules,
    pile: Pile,
    fit: Fit,
    lift: Lift,
    gap: Gap,
    *,
    sources: Sequence[str] = ALL_SOURCES,
    holds: int | str = "unlimited",
) -> PileRule:
    """Return the rule of a column that is built by `fit`, gives up cards by `lift` and is filled by `gap`."""
    group, keys = rules.group_of(pile), checked(Columns, sources=sources, holds=holds)
    _check_gap(rules, f"{group.key}.empty", gap)
    runs = [fit_of(rules, each) for each in rules.foundations.values() if each.takes == "complete-run"]
    most = None if keys.holds == "unlimited" else keys.holds
    spec = _Column(group, fit, lift.move, lift.takes_any, gap, most, frozenset(runs), bool(rules.jokers))
    lifts = None if lift.move == "none" else _lifts(spec)
    is_column = pile.kind == "tableau"
    if is_column and fit.build == gap.empty == "none" and (rules.sets or group.table.shape in OVERLAPPING):
        return PileRule("" if lift.move == "one" else lift.description, lifts)  # a place, not a column
    allows = all_of(
        only_from(group.names, keys.sources, gap.sources),
        _room_veto(spec, *_no_help(rules, spec)) if lift.move == "run-by-room" else None,
        _one_card_veto(spec) if gap.empty == "one-card" else None,
        _part_veto if lift.move == "whole-pile" and runs else None,
        _below_base_veto(spec, rules.foundation_groups[0]) if gap.empty == "below-base" else None,
    )
    return PileRule(_described(rules, is_column, fit, lift, gap, keys), lifts, _accepts(spec), allows)


def _described(rules: Rules, is_column: bool, fit: Fit, lift: Lift, gap: Gap, keys: Columns) -> str:
    is_place = is_column and has_places(rules)
    if is_column and fit.build == gap.empty == "none" and lift.move == "one":
        if is_place:
            return _("The card in a place may be played, and nothing is put there.")
        return _("Only the top card of a column may be played, and nothing is put there.")
    return paragraph(
        fit.description,
        "" if is_place and lift.move == "one" else lift.description,
        gap.description if is_column else _place_text(rules, gap),
        key_sentence(rules, keys, "sources"),
        "" if is_place else key_sentence(rules, keys, "holds"),
    )


def _place_text(rules: Rules, gap: Gap) -> str:
    """Describe the gap of a pile that is no column, such as a waste that is built on."""
    keys = checked(Columns, empty=gap.empty, empty_sources=gap.sources)
    fills = place_sentence("empty", gap.empty) or key_sentence(rules, keys, "empty")
    return paragraph(fills, key_sentence(rules, keys, "empty_sources"))


class _Column(NamedTuple):
    """All that a column's functions are made from.

    They are cached by it, so that the like piles of a group share them and a search may swap those piles.
    """

    group: Group[Columns]
    fit: Fit
    move: str
    takes_any: bool
    gap: Gap
    most: int | None
    whole_runs: frozenset[Fit]  # those that go to foundations
    has_jokers: bool  # a wild card breaks what the traits promise about ranks

    @property
    def run(self) -> Fit:
        """How cards must lie to move together."""
        return evolve(self.fit, match=_RUN_MATCHES.get(self.move, self.fit.match))

    @property
    def sees(self) -> Literal["rank", "color", "suit"]:
        return finest(*(fit.sees for fit in (self.fit, self.run, *self.whole_runs)))


@lru_cache(maxsize=64)
def _lifts(spec: _Column) -> Callable[[Cards], Sequence[int]]:
    longest, length, only_whole = _longest_group(spec), len(spec.fit.ranks), spec.move == "whole-pile"
    homeward = [fit.followers for fit in spec.whole_runs]

    def lifts(cards: Cards) -> Sequence[int]:
        counts: Sequence[int] = range(1, longest(cards) + 1)
        if only_whole:
            counts = [count for count in counts if count in (1, len(cards))]
        # A finished run may always leave for a foundation, even where it could not move between columns.
        could_finish = length <= len(cards) and length not in counts
        if could_finish and any(run_length(cards, run) >= length for run in homeward):
            return (*counts, length)
        return counts

    traits = Lifts(groups=_LIFTED.get(spec.move, "run"), sees=spec.sees, made_from=(spec,))
    return declare(lifts, Traits(sees=spec.sees) if spec.has_jokers or spec.most else traits)


@lru_cache(maxsize=64)
def _accepts(spec: _Column) -> Callable[[Cards, Cards], bool]:
    fit, most, longest, starters = spec.fit, spec.most, _longest_group(spec), _starters(spec)
    follows = fit.followers

    def accepts(pile: Cards, cards: Cards) -> bool:
        if not (cards[0] in follows[pile[-1]] if pile else cards[0].rank in starters):
            return False
        if most and len(pile) + len(cards) > most:
            return False
        return len(cards) == 1 or spec.takes_any or longest(cards) == len(cards)

    only_down = fit.build == "down" and fit.step == 1 and not fit.wrap
    traits = Builds(only_down=only_down, sees=spec.sees, made_from=(spec,))
    return declare(accepts, Traits(sees=spec.sees) if spec.has_jokers or most else traits)


def _longest_group(spec: _Column) -> Callable[[Cards], int]:
    """Return a function that counts how many top cards hang together."""
    if spec.move in ("one", "none"):
        return lambda cards: len(lift_top_card(cards))
    if spec.move == "face-up":
        return face_up_count
    follows = spec.run.followers
    return lambda cards: run_length(cards, follows)


def _starters(spec: _Column) -> tuple[int, ...]:
    """Return the ranks that an empty column accepts. For "below-base", a veto narrows them."""
    empty, ranks = spec.gap.empty, spec.fit.ranks
    if empty in RANKS:
        return (rank_number(empty), JOKER)
    return {"king": (ranks[-1], JOKER), "none": ()}.get(empty, (*ranks, JOKER))


def _no_help(rules: Rules, spec: _Column) -> tuple[frozenset[str], frozenset[str]]:
    """Return the cells and the columns through which a run cannot be shifted, even while they are empty."""
    choosy = (
        group
        for group in rules.cell_groups
        if group.table.rank != "any" or "tableau" not in group.table.sources
    )
    others = (group for group in rules.column_groups if group is not spec.group)
    return frozenset(n for group in choosy for n in group.names), frozenset(
        n for group in others for n in group.names
    )


@lru_cache(maxsize=64)
def _room_veto(spec: _Column, choosy_cells: frozenset[str], other_columns: frozenset[str]) -> Allows:
    """Allow a run only if the empty cells, and the group's empty columns, could shift it card by card."""
    gaps_help = spec.gap.empty in ("any", "one-card") and "tableau" in spec.gap.sources

    def allows(position: Position, move: Move) -> bool:
        if move.count == 1 or kind_of(move.source) != "tableau" or kind_of(move.target) != "tableau":
            return True
        cells = sum(not position[name] and name not in choosy_cells for name in position.names("cell"))
        gaps = [name for name in position.names("tableau") if not position[name] and name != move.target]
        doublings = sum(name not in other_columns for name in gaps) if gaps_help else 0
        return move.count <= (cells + 1) << doublings

    # A pile with a limit might have no room for the cards that would pass through it.
    traits = Veto(counts_room=not spec.most, sees="rank", made_from=(spec,))
    return declare(allows, traits)


@lru_cache(maxsize=64)
def _one_card_veto(spec: _Column) -> Allows:
    """Keep groups of cards out of empty columns."""
    names = spec.group.names

    def allows(position: Position, move: Move) -> bool:
        return move.count == 1 or move.target not in names or bool(position[move.target])

    return declare(allows, Veto(sees="rank", made_from=(spec,)))


def _part_veto(position: Position, move: Move) -> bool:
    """Keep a finished run that is only part of a column from going to another column."""
    return kind_of(move.target) != "tableau" or move.count in (1, len(position[move.source]))


declare(_part_veto, Traits(sees="rank", footprint=Footprint()))


@lru_cache(maxsize=64)
def _below_base_veto(spec: _Column, homes: Group[Foundations]) -> Allows:
    """Allow into an empty column only the rank below the base of the first foundations."""
    names, ranks, base = spec.group.names, spec.fit.ranks, homes.table.base
    fixed = rank_number(base) if base in RANKS else None

    def allows(position: Position, move: Move) -> bool:
        if move.target not in names or position[move.target]:
            return True
        rank = fixed or base_rank(position, homes.names)
        card = position[move.source][-move.count]
        return card.joker or (rank in ranks and card.rank == ranks[ranks.index(rank) - 1])

    traits = Veto(
        singles_out=("foundation",), limits_moves=True, relents=True, sees="rank", made_from=(homes,)
    )
    return declare(allows, traits)


def _check_gap(rules: Rules, key: str, gap: Gap) -> None:
    if gap.empty in RANKS and gap.empty not in rules.ranks:
        message = _('the decks have no "{rank}" to start with.').format(rank=gap.empty)
        raise RuleError(Fault(key, message, ("ranks",)))
    homes = next(iter(rules.foundations.values()), None)
    has_base = homes and homes.takes == "card" and homes.base in (*RANKS, "dealt", "chosen")
    if gap.empty == "below-base" and not has_base:
        message = _("the first foundations have no single base rank to count from.")
        raise RuleError(Fault(key, message, ("foundations",)))
