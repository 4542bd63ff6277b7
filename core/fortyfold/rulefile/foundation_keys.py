"""The keys of [foundations.NAME]."""

from typing import Literal

from attrs import evolve, field, frozen

from fortyfold.i18n import N_
from fortyfold.model.cards import Color
from fortyfold.rulefile import sentences
from fortyfold.rulefile.column_keys import SOURCES, STEP, TITLE
from fortyfold.rulefile.shapes import declare
from fortyfold.rulefile.words import (
    ALL_SOURCES,
    BUILD_TITLES,
    MATCH_TITLES,
    RANK_TITLES,
    RANKS,
    SUIT_TITLES,
    UNLIMITED,
    Capacity,
    Match,
    PileCount,
    Rank,
    Step,
    Suit,
    in_usual_order,
)

PER_PILE = ("base", "step", "holds", "colors", "suits")  # the keys that may list a value for each pile


@frozen
class Foundations:
    """A group of foundations."""

    piles: PileCount = field(
        metadata=declare(N_("Foundations"), N_("How many foundations this group has; 0 removes it."))
    )
    takes: Literal["card", "complete-run", "sets"] = field(
        default="card",
        metadata=declare(
            N_("Cards or runs"),
            N_("One card at a time, only a whole King-to-Ace run, or only the `sets` that leave the table."),
            labels={"card": N_("One card"), "complete-run": N_("A complete run"), "sets": N_("Sets")},
        ),
    )
    base: Rank | Literal["dealt", "chosen", "any"] | tuple[Rank, ...] = field(
        default="A",
        metadata=declare(
            N_("First rank"),
            N_("The rank that starts a pile, or how that rank is found."),
            labels={
                **RANK_TITLES,
                "dealt": N_("Left to the deal"),
                "chosen": N_("Your choice"),
                "any": N_("Any rank"),
            },
            says={
                "chosen": N_("The first card that you play here sets the first rank of every foundation."),
                "any": N_("Any card may start a foundation."),
            },
            topic="first-card",
        ),
    )
    build: Literal["up", "down", "up-or-down", "any"] = field(
        default="up",
        metadata=declare(
            N_("Building: rank"),
            N_("Which rank comes next."),
            labels=BUILD_TITLES,
        ),
    )
    match: Match = field(
        default="same-suit",
        metadata=declare(
            N_("Building: suit"),
            N_("Which suit comes next."),
            labels=MATCH_TITLES,
        ),
    )
    step: Step | tuple[Step, ...] = field(default=1, metadata=STEP)
    wrap: bool = field(
        default=False,
        metadata=declare(
            N_("Round the corner"),
            N_("Whether King and Ace are neighbours on an up-or-down pile, or within a whole run."),
        ),
    )
    holds: Capacity | Literal["auto", "unlimited"] | tuple[Capacity, ...] = field(
        default="auto",
        metadata=declare(
            N_("Most cards in a pile"),
            N_("How many cards fill a pile. Auto is one of each rank, or unlimited if it builds up or down."),
            labels={"auto": N_("Automatic"), **UNLIMITED},
            says=sentences.foundation_holds,
            advanced=True,
        ),
    )
    colors: tuple[Color, ...] = field(
        default=(),
        metadata=declare(
            N_("Colours"),
            N_("The colour that starts each pile."),
            labels={"red": N_("Red"), "black": N_("Black")},
            advanced=True,
        ),
    )
    suits: tuple[Suit, ...] = field(
        default=(),
        metadata=declare(
            N_("Suits"),
            N_("The suit that starts each pile."),
            labels=SUIT_TITLES,
            advanced=True,
        ),
    )
    start: bool = field(
        default=False,
        metadata=declare(N_("First cards set out"), N_("Whether each pile is dealt its base card.")),
    )
    filled: PileCount = field(
        default=0,
        metadata=declare(
            N_("Piles started at random"),
            N_("In place of `start`: how many piles are dealt a random card that may start them."),
            advanced=True,
        ),
    )
    sources: tuple[Literal["tableau", "waste", "stock", "reserve", "cell", "foundation"], ...] = field(
        default=ALL_SOURCES, converter=in_usual_order, metadata=SOURCES
    )
    take_back: bool | Literal["all-but-first"] = field(
        default=False,
        metadata=declare(
            N_("Taking back"),
            N_("Whether cards may return to play."),
            labels={"all-but-first": N_("All but the first card")},
            says={
                False: N_("Cards cannot be taken back."),
                True: N_("You may take cards back into play."),
                "all-but-first": N_("You may take cards back into play, except the first."),
            },
        ),
    )
    order: tuple[Rank, ...] = field(
        default=(),
        metadata=declare(
            N_("Order of ranks"),
            N_("In place of `build` and `step`: the ranks in the order that they are played."),
            labels=RANK_TITLES,
            advanced=True,
        ),
    )
    title: str = field(default="", metadata=TITLE)

    def for_pile(self, place: int) -> "Foundations":
        """Return this group with each list narrowed to one of its piles, counted from 0."""
        lists = {
            key: value for key in ("base", "step", "holds") if isinstance(value := getattr(self, key), tuple)
        }
        # A list that is too short is a fault, which the standard rule reports.
        own = {
            key: values[place] if place < len(values) else getattr(Foundations(0), key)
            for key, values in lists.items()
        }
        if self.order and own.get("base", self.base) in RANKS:
            own["base"] = self.order[0]
        return evolve(self, colors=self.colors[place : place + 1], suits=self.suits[place : place + 1], **own)
