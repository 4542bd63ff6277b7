"""The keys of [stock]."""

from typing import Annotated, Literal, TypeAlias

from attrs import field, frozen

from fortyfold.i18n import N_
from fortyfold.rulefile import sentences
from fortyfold.rulefile.shapes import Between, declare
from fortyfold.rulefile.words import PILE_TITLES, UNLIMITED, Capacity

DrawSize: TypeAlias = Annotated[int, Between(1, 13)]


@frozen
class Stock:
    """The cards that the deal leaves over."""

    to: Literal["waste", "tableau", "reserves", "foundation", "play", "refills", "none"] = field(
        default="waste",
        metadata=declare(
            N_("Where a draw goes"),
            N_("Where the stock's cards go; none for a game without a stock."),
            labels={
                **PILE_TITLES,
                "play": N_("Straight into play"),
                "refills": N_("Refills only"),
                "none": N_("No stock"),
            },
            says={
                "tableau": N_("The stock deals one card face up onto each column in turn."),
                "reserves": N_("The stock deals one card face up onto each reserve in turn."),
                "play": N_("The top card of the stock lies face up, and you must play it to reach the next."),
                "refills": N_("You cannot draw from the stock: its cards are only for refills."),
                "none": N_("There is no stock."),
            },
        ),
    )
    draw: DrawSize | tuple[DrawSize, ...] = field(
        default=1,
        metadata=declare(
            N_("Cards in a draw"),
            N_("How many cards a draw turns to the waste or the foundation; a list has one for each pass."),
            says=sentences.later_draws,
        ),
    )
    waste_holds: Capacity | Literal["unlimited"] = field(
        default="unlimited",
        metadata=declare(
            N_("Most cards in the waste"),
            N_("How many cards the waste holds. You cannot draw while it is full."),
            labels=UNLIMITED,
            says=sentences.waste_holds,
            advanced=True,
        ),
    )
    gaps: bool | Literal["skip"] = field(
        default=True,
        metadata=declare(
            N_("Drawing with an empty column"),
            N_("Whether you may draw while a column is empty; with skip, empty piles are dealt no card."),
            labels={"skip": N_("Yes, and pass over it")},
            says={
                False: N_("You cannot draw while a column is empty."),
                "skip": N_("An empty one is passed over."),
            },
        ),
    )
    redeals: Annotated[int, Between(0, 99)] | Literal["unlimited"] = field(
        default=0,
        metadata=declare(
            N_("Redeals"),
            N_("How often the waste may be turned over into a new stock, or `redeal` be taken."),
            labels=UNLIMITED,
            says=sentences.redeals,
        ),
    )
    shuffle: bool = field(
        default=False,
        metadata=declare(
            N_("Shuffled redeals"),
            N_("Whether a redeal shuffles the waste."),
            says={True: N_("A redeal shuffles the cards.")},
        ),
    )
    opens: bool = field(
        default=False,
        metadata=declare(N_("Opening draw"), N_("Whether the deal ends with one draw.")),
    )
    redeal_early: bool = field(
        default=False,
        metadata=declare(
            N_("Early redeal"),
            N_("Whether a draw that has nothing else to do redeals even while the stock has cards."),
            advanced=True,
        ),
    )

    def draw_size(self, redeals_used: int = 0) -> int:
        """Return how many cards a draw turns in a pass. The last number of a list holds from then on."""
        sizes = (self.draw,) if isinstance(self.draw, int) else self.draw or (1,)
        return sizes[min(redeals_used, len(sizes) - 1)]
