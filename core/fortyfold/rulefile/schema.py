"""`Rules`: a whole rule file, with its top-level keys. The modules `*_keys` declare those of its tables."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, get_args

from attrs import evolve, field, frozen

from fortyfold.errors import Fault, RuleError
from fortyfold.i18n import N_, _
from fortyfold.model.cards import JOKER, JOKER_SUITS, RANK_LABELS, SUIT_NAMES, Card, Cards, card_from
from fortyfold.model.piles import Pile
from fortyfold.rulefile.column_keys import AllCells, AllReserves, Cells, Columns, Reserves, Tableau
from fortyfold.rulefile.entry_keys import (
    Building,
    CardSet,
    Condition,
    Conditions,
    CounterKeys,
    Limit,
    Pull,
    StepKeys,
    listed_tables,
)
from fortyfold.rulefile.foundation_keys import Foundations
from fortyfold.rulefile.layout_keys import Placing
from fortyfold.rulefile.score_keys import OwnScore
from fortyfold.rulefile.selectors import Group, PileSelector
from fortyfold.rulefile.shapes import Between, Table, declare, table_of
from fortyfold.rulefile.spelling import find
from fortyfold.rulefile.stock_keys import Stock
from fortyfold.rulefile.values import merged, structure, unstructure
from fortyfold.rulefile.words import RANK_TITLES, RANKS, SUIT_TITLES, Rank, Suit

FORMAT = 1
NOT_INHERITED = ("name", "aliases", "summary", "tips", "featured", "twins", "open")  # untrue of a child
WORDING = (*NOT_INHERITED, "family", "layout")  # the keys that are not rules
# The top-level names of the first release. A plugin's table may have any other, even that of a later key.
RESERVED_NAMES = (
    *("format", "extends", "name", "family", "summary", "tips", "plugins", "decks", "suits", "ranks", "goal"),
    *("tableau", "foundations", "stock", "cells", "reserves", "scoring"),
)

ScoringMode: TypeAlias = Literal["standard", "timed", "none"]
Reward: TypeAlias = Annotated[int, Between(0, 10_000)]
Penalty: TypeAlias = Annotated[int, Between(-10_000, 0)]

_Options = TypeVar("_Options")
_NOT_A_KEY = {"key": False}


@frozen
class Scoring:
    mode: ScoringMode = field(
        default="standard",
        metadata=declare(
            N_("Kind of scoring"),
            N_("The scoring that the game starts with."),
            labels={"standard": N_("Standard"), "timed": N_("Timed"), "none": N_("None")},
        ),
    )
    foundation: Reward = field(
        default=10, metadata=declare(N_("Card to a foundation"), N_("Points for a card put on a foundation."))
    )
    waste_to_tableau: Reward = field(
        default=5, metadata=declare(N_("Waste to column"), N_("Points for a waste card put on a column."))
    )
    turn_up: Reward = field(
        default=5, metadata=declare(N_("Card turned up"), N_("Points for turning a card up."))
    )
    take_back: Penalty = field(
        default=-15,
        metadata=declare(
            N_("Card taken back"), N_("Points for taking a card back. It always costs at least what it won.")
        ),
    )
    time_penalty: Penalty = field(
        default=-2, metadata=declare(N_("Time penalty"), N_("Timed: points for each interval of play."))
    )
    time_interval: Annotated[int, Between(1, 3600)] = field(
        default=10,
        metadata=declare(N_("Time interval"), N_("Timed: the length of that interval, in seconds.")),
    )
    bonus: Annotated[int, Between(0, 10**9)] = field(
        default=700_000,
        metadata=declare(N_("Bonus"), N_("Timed: a win earns this, divided by the seconds played.")),
    )
    bonus_after: Annotated[int, Between(0, 3600)] = field(
        default=30,
        metadata=declare(
            N_("Bonus after"), N_("Timed: only a win after more than this many seconds earns the bonus.")
        ),
    )
    own: OwnScore | None = field(
        default=None, metadata=declare(N_("Own scoring"), N_("The game's own way of scoring."))
    )


@frozen
class Header:
    """The keys that say how to read a file. Resolved rules no longer have them."""

    format: Annotated[int, Between(1, FORMAT)] = field(
        default=FORMAT, metadata={"about": "The version of the vocabulary that the file is written in."}
    )
    extends: str = field(default="", metadata={"about": "The id of the game that this one starts from."})


@frozen
class Rules:
    """A rule file, with its parents and defaults resolved."""

    name: str = field(default="", metadata={"about": "The game's name; by default, made from the file's."})
    aliases: tuple[str, ...] = field(default=(), metadata={"about": "Other names that a search finds it by."})
    family: str = field(default="Other", metadata={"about": "The family that it is listed under."})
    summary: str = field(default="", metadata={"about": "One line about the game."})
    tips: tuple[str, ...] = field(default=(), metadata={"about": "Advice shown with the rules."})
    featured: Annotated[int, Between(0, 999)] = field(
        default=0,
        metadata={"about": "Its place among the well-known games that are shown first; 0 for none."},
    )
    twins: tuple[str, ...] = field(
        default=(), metadata={"about": "The ids of games that are nearly the same, which New offers too."}
    )
    open: bool = field(
        default=False,
        metadata={"about": "Lists it as an open game, where only a plugin's deal makes it one."},
    )
    plugins: tuple[str, ...] = field(
        default=(), metadata={"about": "The plugins that make the rules, added to those of the parent."}
    )
    decks: Annotated[int, Between(1, 16)] = field(
        default=1, metadata=declare(N_("Decks"), N_("How many decks are used."))
    )
    suits: tuple[Suit, ...] = field(
        default=get_args(Suit),
        metadata=declare(N_("Suits"), N_("The suits in each deck."), labels=SUIT_TITLES),
    )
    ranks: tuple[Rank, ...] = field(
        default=RANKS,
        metadata=declare(N_("Ranks"), N_("The ranks in each deck, from low to high."), labels=RANK_TITLES),
    )
    jokers: Annotated[int, Between(0, 32)] = field(
        default=0, metadata=declare(N_("Jokers"), N_("How many jokers are added. They are wild."))
    )
    without: tuple[str, ...] = field(
        default=(),
        metadata=declare(
            N_("Cards left out"),
            N_('Cards that are taken out of the decks, such as "QS": one copy for each mention.'),
            advanced=True,
        ),
    )
    goal: Literal["foundations", "clear-tableau", "runs"] | Conditions = field(
        default="foundations",
        converter=listed_tables,
        metadata=declare(
            N_("Goal"),
            N_("What wins: every card on a foundation, empty columns, whole runs, or some conditions."),
            labels={
                "foundations": N_("Fill the foundations"),
                "clear-tableau": N_("Clear the tableau"),
                "runs": N_("Whole runs in the columns"),
            },
        ),
    )
    tableau: Tableau = field(factory=Tableau, metadata=declare(N_("Tableau"), N_("The columns.")))
    foundations: Mapping[str, Foundations] = field(
        factory=dict,
        hash=False,
        metadata=declare(N_("Foundations"), N_("Named groups of foundations, numbered in this order.")),
    )
    stock: Stock = field(
        factory=Stock, metadata=declare(N_("Stock"), N_("The cards that the deal leaves over."))
    )
    cells: AllCells = field(factory=AllCells, metadata=declare(N_("Cells"), N_("Free cells.")))
    reserves: AllReserves = field(
        factory=AllReserves, metadata=declare(N_("Reserves"), N_("Piles that only give up cards."))
    )
    scoring: Scoring = field(factory=Scoring, metadata=declare(N_("Scoring"), N_("Points.")))
    sets: tuple[CardSet, ...] = field(
        default=(), metadata=declare(N_("Sets"), N_("Cards that leave the table together."), advanced=True)
    )
    limits: tuple[Limit, ...] = field(
        default=(),
        metadata=declare(
            N_("Limits"), N_("Moves that are allowed only on a condition, or never."), advanced=True
        ),
    )
    builds: tuple[Building, ...] = field(
        default=(),
        metadata=declare(N_("More ways to build"), N_("Further ways to build on some piles."), advanced=True),
    )
    pulls: tuple[Pull, ...] = field(
        default=(),
        metadata=declare(
            N_("Buried cards"), N_("Piles from which a buried card may be pulled out."), advanced=True
        ),
    )
    deal: tuple[StepKeys, ...] = field(
        default=(),
        metadata=declare(N_("Steps of the deal"), N_("Steps that follow the usual deal."), advanced=True),
    )
    draw: tuple[StepKeys, ...] = field(
        default=(),
        metadata=declare(
            N_("Steps of a draw"), N_("What a draw does, in place of what [stock] says."), advanced=True
        ),
    )
    redeal: tuple[StepKeys, ...] = field(
        default=(),
        metadata=declare(
            N_("Steps of a redeal"),
            N_("What a redeal does, in place of turning the waste over."),
            advanced=True,
        ),
    )
    after: tuple[StepKeys, ...] = field(
        default=(),
        metadata=declare(
            N_("Steps after a move"), N_("Steps that follow every move and draw."), advanced=True
        ),
    )
    counters: tuple[CounterKeys, ...] = field(
        default=(), metadata=declare(N_("Counters"), N_("The counters that the table shows."), advanced=True)
    )
    end: tuple[Condition, ...] = field(
        default=(),
        metadata=declare(
            N_("End of the game"), N_("The game stops, won or not, when all of these hold."), advanced=True
        ),
    )
    layout: tuple[Placing, ...] = field(
        default=(), metadata={"about": "Where piles lie, and what they show, if not as usual."}
    )

    id: str = field(default="", eq=False, metadata=_NOT_A_KEY)
    # What finds this game again: its id, or its file's absolute path if it is not in the catalog.
    address: str = field(default="", eq=False, metadata=_NOT_A_KEY)
    # The tables that belong to plugins: as written, and as the hooks read them while the game loaded.
    tables: Mapping[str, Any] = field(factory=dict, eq=False, repr=False, metadata=_NOT_A_KEY)
    options: Mapping[str, Any] = field(factory=dict, hash=False, repr=False, metadata=_NOT_A_KEY)
    # The piles of the game, once its plugins have laid them out.
    laid_out: tuple[str, ...] = field(default=(), eq=False, repr=False, metadata=_NOT_A_KEY)
    # Told of each table that is read. Only the copy that the hooks are given has it.
    on_read: Callable[[str, Any], None] | None = field(
        default=None, eq=False, repr=False, metadata=_NOT_A_KEY
    )

    def read(self, table: str, cls: type[_Options]) -> _Options:
        """Return a plugin's own table, checked against its attrs class. Call this while answering a hook."""
        if not hasattr(cls, "__attrs_attrs__"):
            raise TypeError(f"rules.read needs an attrs class: put @attrs.frozen above {cls.__name__}")
        if find(table, RESERVED_NAMES):
            raise TypeError(f"[{table}] belongs to Fortyfold: give the plugin's table another name")
        written = find(table, self.tables) or table
        faults: list[Fault] = []
        options = structure(cls, self.tables.get(written, {}), faults, written)
        if self.on_read:
            self.on_read(table, options)
        if faults or options is None:
            raise RuleError(*faults)
        return options

    def with_keys(self, keys: Mapping[str, Any]) -> "Rules":
        """Return these rules as a file that extends them with these keys would have them."""
        named = [key for key in table_of(Rules).keys if find(key.name, keys)]
        written = {key.name: unstructure(getattr(self, key.name), defaults=False) for key in named}
        faults: list[Fault] = []
        changed = structure(Rules, merged(written, keys), faults)
        if faults:
            raise RuleError(*faults)
        return evolve(self, **{key.name: getattr(changed, key.name) for key in named})

    @cached_property
    def column_groups(self) -> tuple[Group[Columns], ...]:
        """[tableau], even if it has no piles, and then each [tableau.NAME]."""
        return _with_further("tableau", self.tableau)

    @cached_property
    def cell_groups(self) -> tuple[Group[Cells], ...]:
        """[cells], even if it has no piles, and then each [cells.NAME]."""
        return _with_further("cells", self.cells)

    @cached_property
    def reserve_groups(self) -> tuple[Group[Reserves], ...]:
        """[reserves], even if it has no piles, and then each [reserves.NAME]."""
        return _with_further("reserves", self.reserves)

    @cached_property
    def foundation_groups(self) -> tuple[Group[Foundations], ...]:
        """Each [foundations.NAME]. A game with `sets` and no foundations has a heap."""
        tables = self.foundations or ({"heap": Foundations(1, takes="sets")} if self.sets else {})
        return tuple(_numbered("f", {f"foundations.{name}": table for name, table in tables.items()}))

    @property
    def all_groups(self) -> tuple[Group[Any], ...]:
        """The groups of columns, foundations, cells and reserves."""
        return (*self.column_groups, *self.foundation_groups, *self.cell_groups, *self.reserve_groups)

    @property
    def has_stock(self) -> bool:
        """Whether there is a stock, if only an empty one to tap for a redeal."""
        return self.stock.to != "none" or bool(self.draw or self.redeal)

    @cached_property
    def select(self) -> PileSelector:
        """Finds the piles that a text names: `rules.select("t1-t4 waste")`."""
        others = ["stock"] * self.has_stock + ["waste"] * (self.stock.to == "waste")
        written = [*others, *(name for group in self.all_groups for name in group.names)]
        return PileSelector(self.laid_out or written, self.all_groups)

    @property
    def counted(self) -> set[str]:
        """The names of the counters that steps change."""
        return {step.count for step in (*self.deal, *self.draw, *self.redeal, *self.after) if step.count}

    def group_of(self, pile: Pile) -> Group[Any]:
        """Return a pile's group. A pile that only a plugin's layout has follows the first of its kind."""
        by_kind: dict[str, Sequence[Group[Any]]] = {
            "tableau": self.column_groups,
            "foundation": self.foundation_groups,
            "cell": self.cell_groups,
            "reserve": self.reserve_groups,
        }
        groups = by_kind.get(pile.kind, [Group(pile.kind, self.stock, (pile.name,))])
        if found := next((group for group in groups if pile.name in group.names), None):
            return found
        if pile.kind == "foundation":
            message = _("no group of foundations covers {pile}.").format(pile=pile.name)
            raise RuleError(Fault("foundations", message, ("foundations",)))
        return groups[0]

    @cached_property
    def groups(self) -> Mapping[str, Columns | Foundations | Cells | Reserves]:
        """The table of each pile but the stock and the waste. A foundation's is narrowed to that pile."""
        others: list[Group[Any]] = [*self.column_groups, *self.cell_groups, *self.reserve_groups]
        return {name: group.table for group in others for name in group.names} | {
            name: group.table.for_pile(place)
            for group in self.foundation_groups
            for place, name in enumerate(group.names)
        }

    @property
    def pile_count(self) -> int:
        """How many piles the file asks for."""
        return (
            sum(group.table.piles for group in self.all_groups) + self.has_stock + (self.stock.to == "waste")
        )

    @property
    def rank_order(self) -> tuple[int, ...]:
        """The ranks in play as numbers, from low to high."""
        numbers = {label: number for number, label in RANK_LABELS.items()}
        return tuple(numbers[label] for label in self.ranks)

    @property
    def deck(self) -> Cards:
        """Every card of the game, face up and unshuffled."""
        suits = [letter for letter, name in SUIT_NAMES.items() if name in self.suits]
        ranks = sorted(self.rank_order)
        cards = [Card(rank, suit) for suit in suits for rank in ranks] * self.decks
        for text in self.without:
            if (card := card_from(text)) and card in cards:  # anything else is reported as a fault
                cards.remove(card)
        return (*cards, *(Card(JOKER, JOKER_SUITS[number % 2]) for number in range(self.jokers)))


def _with_further(key: str, first: Tableau | AllCells | AllReserves) -> tuple[Group[Any], ...]:
    further = {f"{key}.{name}": table for name, table in first.groups.items()}
    return tuple(_numbered(key[0], {key: first, **further}))


def _numbered(prefix: str, tables: Mapping[str, Any]) -> Iterator[Group[Any]]:
    """Name the piles of some tables, each going on from the one before."""
    first = 1
    for key, table in tables.items():
        yield Group(key, table, tuple(f"{prefix}{number}" for number in range(first, first + table.piles)))
        first += table.piles


RULE_FILE = Table(Rules, table_of(Header).keys + table_of(Rules).keys)
