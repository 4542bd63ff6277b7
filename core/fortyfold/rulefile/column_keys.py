"""The keys of [tableau], [cells] and [reserves]."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeAlias

from attrs import field, frozen

from fortyfold.i18n import N_
from fortyfold.rulefile import sentences
from fortyfold.rulefile.shapes import Between, declare
from fortyfold.rulefile.words import (
    ALL_SOURCES,
    BUILD_TITLES,
    MATCH_TITLES,
    PILE_TITLES,
    RANK_TITLES,
    RANKS,
    UNLIMITED,
    Build,
    Capacity,
    CardCount,
    FitMatch,
    PileCount,
    Rank,
    Source,
    Step,
    in_usual_order,
)

Dealt: TypeAlias = CardCount | tuple[CardCount, ...]
FaceUp: TypeAlias = (
    Literal["all", "top", "alternate", "uncovered", "none"] | CardCount | tuple[CardCount, ...]
)
SendHome: TypeAlias = Literal["none", "bases", "any"]
Moving: TypeAlias = Literal[
    "one", "run", "suit-run", "color-run", "alternate-run", "run-by-room", "whole-pile", "face-up", "none"
]
LowerRank: TypeAlias = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q"]

_GROUPS = {"key": False, "groups": True}
_DEALT = declare(
    N_("Cards dealt"),
    N_("Cards dealt to each pile: one number, or a list with one for each pile."),
)
_FACE_UP = declare(
    N_("Face up"),
    N_("Which dealt cards lie face up; a number counts from the top of the pile."),
    labels={
        "all": N_("All"),
        "top": N_("Top card"),
        "alternate": N_("Every other card"),
        "uncovered": N_("Uncovered cards"),
        "none": N_("None"),
    },
)
_SEND_HOME = declare(
    N_("Going home in the deal"),
    N_("Which face-up cards go to a foundation instead, as they are dealt."),
    labels={"none": N_("None"), "bases": N_("First cards"), "any": N_("Any that fit")},
    says={
        "bases": N_("A card that can start a foundation goes there as it is dealt."),
        "any": N_("Any card that fits on a foundation goes there as it is dealt."),
    },
    topic="deal",
    advanced=True,
)
SOURCES = declare(
    N_("Where cards may come from"),
    N_("The piles from which a card may be put here."),
    labels=PILE_TITLES,
    says=sentences.sources,
    advanced=True,
)
TITLE = declare(
    N_("Title"),
    N_("What the game calls these piles, in the help and in its messages."),
    topic="wording",
    advanced=True,
)
STEP = declare(
    N_("Step"),
    N_("How many ranks apart a card and the next one are."),
    says=sentences.step,
    advanced=True,
)


@frozen
class Columns:
    """A group of columns."""

    piles: PileCount = field(default=0, metadata=declare(N_("Columns"), N_("How many columns there are.")))
    cards: Dealt = field(default=1, metadata=_DEALT)
    face_up: FaceUp = field(default="all", metadata=_FACE_UP)
    build: Build = field(
        default="down",
        metadata=declare(
            N_("Building: rank"),
            N_("Which rank may lie on a column's top card."),
            labels=BUILD_TITLES,
        ),
    )
    match: FitMatch = field(
        default="any",
        metadata=declare(
            N_("Building: suit"),
            N_("Which suit may lie on a column's top card."),
            labels=MATCH_TITLES,
        ),
    )
    step: Step = field(default=1, metadata=STEP)
    wrap: bool = field(
        default=False,
        metadata=declare(
            N_("Round the corner"),
            N_("Whether King and Ace are neighbours."),
            says={True: N_("{high} and {low} are neighbours.")},
        ),
    )
    move: Moving = field(
        default="one",
        metadata=declare(
            N_("Moving together"),
            N_("Which cards may move together from column to column."),
            labels={
                "one": N_("One card"),
                "run": N_("Any run"),
                "suit-run": N_("A run in suit"),
                "color-run": N_("A run in one colour"),
                "alternate-run": N_("A run in alternate colours"),
                "run-by-room": N_("A run, if there is room"),
                "whole-pile": N_("One card or the whole column"),
                "face-up": N_("Any face-up cards"),
                "none": N_("Nothing"),
            },
            says={
                "one": N_("Only one card moves at a time."),
                "run": N_("A run may move as a whole."),
                "suit-run": N_("Only a run in one suit may move as a whole."),
                "color-run": N_("Only a run in one colour may move as a whole."),
                "alternate-run": N_("Only a run in alternating colours may move as a whole."),
                "run-by-room": N_("A run may move if there is room to shift it card by card."),
                "whole-pile": N_("Move the top card, or a whole column that is one run, but never a part."),
                "face-up": N_("Any face-up card may move with all that lies on it."),
                "none": N_("A card that lies here never moves."),
            },
        ),
    )
    empty: Literal["any", "king", "none", "one-card", "below-base"] | LowerRank = field(
        default="any",
        metadata=declare(
            N_("Empty columns"),
            N_("What may fill an empty column."),
            labels={
                "any": N_("Any card"),
                "king": N_("King"),
                "none": N_("Nothing"),
                "one-card": N_("One card"),
                "below-base": N_("Below the first rank"),
                **RANK_TITLES,
            },
            says={
                "any": N_("Any card may fill an empty column."),
                "king": N_("Once a column is empty, only {a_high} fills it."),
                "none": N_("You may not put a card in an empty column."),
                "one-card": N_("Any single card may fill an empty column, but a group may not."),
                "below-base": N_(
                    "An empty column takes only the rank just below the one that starts the foundations."
                ),
                **dict.fromkeys(RANKS, N_("Once a column is empty, only {a_value} fills it.")),
            },
        ),
    )
    empty_sources: tuple[Source, ...] = field(
        default=ALL_SOURCES,
        converter=in_usual_order,
        metadata=declare(
            N_("Where empty columns are filled from"),
            N_("The piles from which a card may be put in an empty column; `sources` holds too."),
            labels=PILE_TITLES,
            says=sentences.empty_sources,
            advanced=True,
        ),
    )
    sources: tuple[Source, ...] = field(default=ALL_SOURCES, converter=in_usual_order, metadata=SOURCES)
    holds: Capacity | Literal["unlimited"] = field(
        default="unlimited",
        metadata=declare(
            N_("Most cards in a pile"),
            N_("No move may leave a column with more cards than this."),
            labels=UNLIMITED,
            says=sentences.column_holds,
            advanced=True,
        ),
    )
    refill: tuple[Literal["waste", "stock", "reserve"], ...] = field(
        default=(),
        metadata=declare(
            N_("Refills"),
            N_("Where an emptied column takes a card from, in order of preference."),
            labels=PILE_TITLES,
            says=sentences.column_refill,
            topic="after-move",
        ),
    )
    send_home: SendHome = field(default="none", metadata=_SEND_HOME)
    sum: Annotated[int, Between(0, 26)] = field(
        default=0,
        metadata=declare(
            N_("Sum"),
            N_("In place of `build`: what a card and the one beneath it add up to. 0 for no sum."),
            advanced=True,
        ),
    )
    takes: Literal["own-groups", "any-group"] = field(
        default="own-groups",
        metadata=declare(
            N_("Groups that may arrive"),
            N_("Only groups that could move by this `move`, or any that their own column lets go."),
            labels={"own-groups": N_("As they move here"), "any-group": N_("Any group")},
            says={"any-group": N_("A group from elsewhere may arrive if its deepest card fits.")},
            advanced=True,
        ),
    )
    shape: Literal["row", "ring", "pyramid", "funnel", "peaks"] = field(
        default="row",
        metadata=declare(
            N_("Shape"),
            N_("The figure that the piles form. In the last three, a pile covers those behind it."),
            labels={
                "row": N_("Rows"),
                "ring": N_("Ring"),
                "pyramid": N_("Pyramid"),
                "funnel": N_("Funnel"),
                "peaks": N_("Peaks"),
            },
            advanced=True,
        ),
    )
    across: PileCount = field(
        default=0,
        metadata=declare(
            N_("Piles in a row"), N_("How many piles make a row of a grid; 0 for one row."), advanced=True
        ),
    )
    with_cover: bool = field(
        default=False,
        metadata=declare(
            N_("Pair with the cover"),
            N_("Whether a card may pair with the only card that covers it."),
            says={True: N_("A card may also pair with the only card that covers it.")},
            advanced=True,
        ),
    )
    title: str = field(default="", metadata=TITLE)


@frozen
class Tableau(Columns):
    """The first group of columns. Each table [tableau.NAME] is a further one, with keys of its own."""

    groups: Mapping[str, Columns] = field(factory=dict, hash=False, metadata=_GROUPS)


@frozen
class Cells:
    """Piles that take any card, one at a time."""

    piles: PileCount = field(default=0, metadata=declare(N_("Cells"), N_("How many cells there are.")))
    filled: PileCount = field(
        default=0,
        metadata=declare(N_("Cells dealt a card"), N_("How many cells are dealt a card.")),
    )
    cards: Capacity = field(
        default=1,
        metadata=declare(
            N_("Cards dealt"),
            N_("How many cards each of those cells is dealt."),
            advanced=True,
        ),
    )
    holds: Capacity | Literal["unlimited"] = field(
        default=1,
        metadata=declare(
            N_("Most cards in a pile"),
            N_("How many cards a cell holds. Only the top one can leave."),
            labels=UNLIMITED,
            says=sentences.cell_holds,
            advanced=True,
        ),
    )
    rank: Literal["any"] | Rank = field(
        default="any",
        metadata=declare(
            N_("Rank"),
            N_("The only rank that a cell takes."),
            labels={"any": N_("Any rank"), **RANK_TITLES},
            says=dict.fromkeys(RANKS, N_("Only {a_value} may go into a cell.")),
            advanced=True,
        ),
    )
    sources: tuple[Source, ...] = field(default=ALL_SOURCES, converter=in_usual_order, metadata=SOURCES)
    refill: tuple[Literal["waste", "stock", "reserve"], ...] = field(
        default=(),
        metadata=declare(
            N_("Refills"),
            N_("Where an emptied cell takes a card from, in order of preference."),
            labels=PILE_TITLES,
            says=sentences.cell_refill,
            topic="after-move",
            advanced=True,
        ),
    )

    move: Literal["one", "face-up"] = field(
        default="one",
        metadata=declare(
            N_("Moving together"),
            N_("Whether cards come and go one at a time, or an empty cell takes a whole group."),
            labels={"one": N_("One card"), "face-up": N_("Any face-up cards")},
            says={
                "face-up": N_(
                    "An empty cell takes a card or a whole group. Any number of its top cards may leave."
                )
            },
            advanced=True,
        ),
    )
    title: str = field(default="", metadata=TITLE)


@frozen
class AllCells(Cells):
    """The first group of cells. Each table [cells.NAME] is a further one."""

    groups: Mapping[str, Cells] = field(factory=dict, hash=False, metadata=_GROUPS)


@frozen
class Reserves:
    """Piles that only give up cards."""

    piles: PileCount = field(default=0, metadata=declare(N_("Reserves"), N_("How many reserves there are.")))
    cards: Dealt = field(default=1, metadata=_DEALT)
    face_up: FaceUp = field(default="top", metadata=_FACE_UP)
    refill: tuple[Literal["waste", "stock"], ...] = field(
        default=(),
        metadata=declare(
            N_("Refills"),
            N_("Where an emptied reserve takes a card from, in order of preference."),
            labels=PILE_TITLES,
            says=sentences.reserve_refill,
            topic="after-move",
            advanced=True,
        ),
    )
    send_home: SendHome = field(default="none", metadata=_SEND_HOME)
    move: Literal["one", "none"] = field(
        default="one",
        metadata=declare(
            N_("Moving together"),
            N_("Whether the top card may be played, or the cards never move."),
            labels={"one": N_("One card"), "none": N_("Nothing")},
            says={"none": N_("You cannot play a card that lies here.")},
            advanced=True,
        ),
    )
    title: str = field(default="", metadata=TITLE)


@frozen
class AllReserves(Reserves):
    """The first group of reserves. Each table [reserves.NAME] is a further one."""

    groups: Mapping[str, Reserves] = field(factory=dict, hash=False, metadata=_GROUPS)
