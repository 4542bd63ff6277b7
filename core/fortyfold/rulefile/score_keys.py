"""The keys of [scoring.own]: a game's own way of scoring, such as Vegas or Golf."""

from collections.abc import Mapping
from typing import Annotated, TypeAlias

from attrs import field, frozen

from fortyfold.i18n import N_
from fortyfold.rulefile.shapes import Between, declare

Points: TypeAlias = Annotated[int, Between(-100_000, 100_000)]


@frozen
class OwnScore:
    start: Points = field(default=0, metadata=declare(N_("Start"), N_("The points that a deal starts with.")))
    foundation: Points = field(
        default=0,
        metadata=declare(N_("Card on a foundation"), N_("Points for each card now on a foundation.")),
    )
    full_foundation: Points = field(
        default=0,
        metadata=declare(N_("Full foundation"), N_("Points for each foundation that holds every rank.")),
    )
    tableau: Points = field(
        default=0, metadata=declare(N_("Card left"), N_("Points for each card still in the tableau."))
    )
    cleared: Points = field(
        default=0, metadata=declare(N_("Card cleared"), N_("Points for each card gone from the tableau."))
    )
    emptied: Mapping[str, Points] = field(
        factory=dict,
        hash=False,
        metadata=declare(
            N_("Pile emptied"), N_("Points while a pile is empty, by the pile's name."), advanced=True
        ),
    )
    move: Points = field(
        default=0, metadata=declare(N_("Move"), N_("Points for each move from column to column."))
    )
    draw: Points = field(default=0, metadata=declare(N_("Draw from the stock"), N_("Points for each draw.")))
    streak: Points = field(
        default=0,
        metadata=declare(
            N_("Streak"),
            N_("Points for the first card sent home after a draw; twice that for the second, and so on."),
        ),
    )
    all_cleared: Points = field(
        default=0, metadata=declare(N_("Tableau cleared"), N_("Points for an empty tableau."))
    )
    spare_stock: Points = field(
        default=0,
        metadata=declare(
            N_("Card to spare"), N_("Points for each card left in the stock once the tableau is empty.")
        ),
    )
    never_negative: bool = field(
        default=False, metadata=declare(N_("Never below 0"), N_("Whether a loss of points stops at 0."))
    )
    money: bool = field(
        default=False, metadata=declare(N_("Money"), N_("Whether the score is shown as dollars."))
    )
    lowest_wins: bool = field(
        default=False, metadata=declare(N_("Lowest wins"), N_("Whether a lower score is better."))
    )
    running_total: bool = field(
        default=False, metadata=declare(N_("Running total"), N_("Whether scores add up from deal to deal."))
    )
    round_length: Annotated[int, Between(0, 99)] = field(
        default=0,
        metadata=declare(
            N_("Deals in a round"), N_("The total starts anew after so many deals; 0 for never.")
        ),
    )
    optional: bool = field(
        default=False,
        metadata=declare(
            N_("Optional"),
            N_("Whether the player's setting may replace it. A child then needs this table to get it."),
            advanced=True,
        ),
    )
