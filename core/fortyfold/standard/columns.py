"""The rule of a column."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from fortyfold.engine.rules import PileRule
from fortyfold.engine.traits import Builds, Lifts, Veto
from fortyfold.errors import Fault, RuleError
from fortyfold.i18n import _
from fortyfold.model.cards import JOKER, Cards
from fortyfold.model.moves import Move
from fortyfold.model.piles import kind_of
from fortyfold.model.position import Position
from fortyfold.rulefile.column_keys import Cells, Columns
from fortyfold.rulefile.foundation_keys import Foundations
from fortyfold.rulefile.schema import Group, Rules
from fortyfold.rulefile.words import RANKS, Match, rank_number
from fortyfold.standard.declaring import declared, detail_of
from fortyfold.standard.sequences import Followers, followers, run_length, top_card, with_wild_jokers
from fortyfold.standard.vetoes import Allows, all_of, base_rank, only_from
from fortyfold.standard.wording import WILD_JOKERS, building_sentence, key_sentences, paragraph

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
_EXAMPLE_RANK = 10


class _Setting(NamedTuple):
    """What a column's rule needs to know about the rest of the game."""

    ranks: tuple[int, ...]
    whole_runs: frozenset[tuple[Match, bool]]  # the `match` and `wrap` of the runs that go to foundations
    first_foundations: Group[Foundations] | None
    cells: Cells
    other_columns: frozenset[str]  # those of other groups
    has_jokers: bool


def column_rule(rules: Rules, name: str) -> PileRule:
    """Return the rule of a column. One that only a plugin's layout has follows [tableau]."""
    group = next((each for each in rules.column_groups if name in each.names), rules.column_groups[0])
    if faults := _faults(rules, group):
        raise RuleError(*faults)
    runs = (each for each in rules.foundations.values() if each.takes == "complete-run")
    setting = _Setting(
        rules.rank_order,
        frozenset((each.match, each.wrap) for each in runs),
        next(iter(rules.foundation_groups), None),
        rules.cells,
        frozenset(name for each in rules.column_groups if each is not group for name in each.names),
        bool(rules.jokers),
    )
    return _column_rule(_describe(rules, group.table), group, setting)


# Cached so that like columns share one rule, and a search may swap them. The description is part of the
# key, so a change of language gives a new rule.
@lru_cache(maxsize=32)
def _column_rule(description: str, group: Group[Columns], setting: _Setting) -> PileRule:
    columns, ranks = group.table, setting.ranks
    follows = _followers(columns, ranks, columns.match, setting.has_jokers)
    longest = _longest_group(columns, setting)
    homeward = [followers(ranks, "down", match, wrap) for match, wrap in setting.whole_runs]
    starters = _starters(columns, setting)
    only_whole = columns.move == "whole-pile"
    most = None if columns.holds == "unlimited" else columns.holds

    def lifts(cards: Cards) -> Sequence[int]:
        counts: Sequence[int] = range(1, longest(cards) + 1)
        if only_whole:
            counts = [count for count in counts if count in (1, len(cards))]
        # A finished run may always leave for a foundation, even where it could not move between columns.
        could_finish = len(ranks) <= len(cards) and len(ranks) not in counts
        if could_finish and any(run_length(cards, run) >= len(ranks) for run in homeward):
            return (*counts, len(ranks))
        return counts

    def accepts(pile: Cards, cards: Cards) -> bool:
        if not (cards[0] in follows[pile[-1]] if pile else cards[0].rank in starters):
            return False
        if most and len(pile) + len(cards) > most:
            return False
        return len(cards) == 1 or longest(cards) == len(cards)

    matches = (columns.match, _RUN_MATCHES.get(columns.move, "any"), *(run[0] for run in setting.whole_runs))
    sees = detail_of(*matches)
    if not setting.has_jokers:  # a wild card breaks what the traits promise about ranks
        declared(
            lifts,
            Lifts(groups=_LIFTED.get(columns.move, "run"), sees=sees),
            columns,
            ranks,
            setting.whole_runs,
        )
        only_down = columns.build == "down" and columns.step == 1 and not columns.wrap
        declared(accepts, Builds(only_down=only_down, sees=sees), columns, ranks)
    allows = all_of(
        only_from(group.names, columns.sources, columns.empty_sources),
        _room_veto(columns, setting) if columns.move == "run-by-room" else None,
        _one_card_veto(group) if columns.empty == "one-card" else None,
        _part_veto if only_whole and homeward else None,
        _below_base_veto(group.names, setting) if columns.empty == "below-base" else None,
    )
    return PileRule(description, lifts, accepts, allows)


def _followers(columns: Columns, ranks: tuple[int, ...], match: Match, wild: bool = False) -> Followers:
    follows = followers(ranks, columns.build, match, columns.wrap, columns.step)
    return with_wild_jokers(follows) if wild and columns.build != "none" else follows


def _longest_group(columns: Columns, setting: _Setting) -> Callable[[Cards], int]:
    """Return a function that counts how many top cards hang together, by the key `move`."""
    if columns.move == "one":
        return lambda cards: len(top_card(cards))
    if columns.move == "face-up":
        return _face_up_count
    match = _RUN_MATCHES.get(columns.move, columns.match)
    follows = _followers(columns, setting.ranks, match, setting.has_jokers)
    return lambda cards: run_length(cards, follows)


def _face_up_count(cards: Cards) -> int:
    return next((count for count, card in enumerate(reversed(cards)) if not card.face_up), len(cards))


def _starters(columns: Columns, setting: _Setting) -> tuple[int, ...]:
    """Return the ranks that an empty column accepts. For "below-base", a veto narrows them."""
    if columns.empty in RANKS:
        return (rank_number(columns.empty), JOKER)
    return {"king": (setting.ranks[-1], JOKER), "none": ()}.get(columns.empty, (*setting.ranks, JOKER))


def _room_veto(columns: Columns, setting: _Setting) -> Allows:
    """Allow a run only if the empty cells, and the group's empty columns, could shift it card by card."""
    cells_help = setting.cells.rank == "any" and "tableau" in setting.cells.sources
    gaps_help = columns.empty in ("any", "one-card") and "tableau" in columns.empty_sources
    others = setting.other_columns

    def allows(position: Position, move: Move) -> bool:
        if move.count == 1 or kind_of(move.source) != "tableau" or kind_of(move.target) != "tableau":
            return True
        cells = sum(not position[name] for name in position.names("cell")) if cells_help else 0
        gaps = [name for name in position.names("tableau") if not position[name] and name != move.target]
        doublings = sum(name not in others for name in gaps) if gaps_help else 0
        return move.count <= (cells + 1) << doublings

    return declared(allows, Veto(counts_room=True, sees="rank"), columns, setting.cells)


def _one_card_veto(group: Group[Columns]) -> Allows:
    """Keep groups of cards out of empty columns."""

    def allows(position: Position, move: Move) -> bool:
        return move.count == 1 or move.target not in group.names or bool(position[move.target])

    return declared(allows, Veto(sees="rank"), group.table)


def _part_veto(position: Position, move: Move) -> bool:
    """Keep a finished run that is only part of a column from going to another column."""
    return kind_of(move.target) != "tableau" or move.count in (1, len(position[move.source]))


def _below_base_veto(names: Sequence[str], setting: _Setting) -> Allows | None:
    """Allow into an empty column only the rank below the base of the first foundations."""
    if (homes := setting.first_foundations) is None:
        return None
    ranks, base = setting.ranks, homes.table.base
    fixed = rank_number(base) if base in RANKS else None

    def allows(position: Position, move: Move) -> bool:
        if move.target not in names or position[move.target]:
            return True
        rank = fixed or base_rank(position, homes.names)
        card = position[move.source][-move.count]
        return card.joker or (rank in ranks and card.rank == ranks[ranks.index(rank) - 1])

    return declared(allows, Veto(singles_out=("foundation",), limits_moves=True, sees="rank"), homes.table)


def _describe(rules: Rules, columns: Columns) -> str:
    follows = _followers(columns, rules.rank_order, columns.match)
    building = building_sentence(rules, columns.build, columns.match, follows, _EXAMPLE_RANK)
    wild = _(WILD_JOKERS) if rules.jokers and columns.build != "none" else ""
    return paragraph(building, wild, *key_sentences(rules, columns))


def _faults(rules: Rules, group: Group[Columns]) -> list[Fault]:
    empty, key = group.table.empty, f"{group.key}.empty"
    if empty in RANKS and empty not in rules.ranks:
        return [Fault(key, _('the decks have no "{rank}" to start with.').format(rank=empty), ("ranks",))]
    homes = next(iter(rules.foundations.values()), None)
    has_base = homes and homes.takes == "card" and homes.base in (*RANKS, "dealt", "chosen")
    if empty == "below-base" and not has_base:
        message = _("the first foundations have no single base rank to count from.")
        return [Fault(key, message, ("foundations",))]
    return []
