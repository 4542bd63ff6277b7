"""The keys of the entries of a rule file's lists: conditions, limits, steps, sets and the like.

A key that is not written is None, so that a saved game holds only what its author wrote.
"""

# ruff: noqa: RUF009 (`_key` and `_tables` return fields)

from collections.abc import Iterator
from typing import Annotated, Any, Literal, TypeAlias

from attrs import field, frozen

from fortyfold.i18n import N_
from fortyfold.rulefile.shapes import Between, declare
from fortyfold.rulefile.words import (
    BUILD_TITLES,
    MATCH_TITLES,
    RANK_TITLES,
    Build,
    Capacity,
    CardCount,
    FitMatch,
    Rank,
    Step,
)

Number: TypeAlias = Annotated[int, Between(0, 10_000)]
Sum: TypeAlias = Annotated[int, Between(1, 100)]


def listed_tables(value: Any) -> Any:
    """Let one table stand for a list of just that table."""
    return value if value is None or isinstance(value, tuple | str) else (value,)


def _key(title: str, about: str, labels: dict[str, str] | None = None) -> Any:
    return field(default=None, metadata=declare(title, about, labels=labels, advanced=True))


def _tables(title: str, about: str) -> Any:
    return field(default=None, converter=listed_tables, metadata=declare(title, about, advanced=True))


def _says() -> Any:
    about = N_("Your own sentence for the help, in place of the one that is written for you.")
    return field(default=None, metadata=declare(N_("Wording"), about, topic="wording", advanced=True))


@frozen(kw_only=True)
class FitKeys:
    """The keys that say which card fits on which, as in [tableau]."""

    build: Build | None = _key(N_("Building: rank"), N_("Which rank fits; any, if not given."), BUILD_TITLES)
    match: FitMatch | None = _key(
        N_("Building: suit"), N_("Which suit fits; any, if not given."), MATCH_TITLES
    )
    step: Step | None = _key(N_("Step"), N_("How many ranks apart a card and the next one are."))
    wrap: bool | None = _key(N_("Round the corner"), N_("Whether King and Ace are neighbours."))


@frozen(kw_only=True)
class Test(FitKeys):
    """Something that is true or not of the table, or of a move. Every key that is given must hold."""

    empty: str | None = _key(N_("Empty piles"), N_("These piles are all empty."))
    filled: str | None = _key(N_("Filled piles"), N_("Each of these piles has a card."))
    each: str | None = _key(
        N_("Each pile"), N_("Each of these piles holds from `min` to `max` cards, and `only` such.")
    )
    total: str | None = _key(
        N_("Piles together"), N_("These piles together hold from `min` to `max` cards, counting `only` such.")
    )
    counter: str | None = _key(N_("Counter"), N_("This counter, or `redeals`, is from `min` to `max`."))
    runs: str | None = _key(
        N_("Runs"), N_("Each of these piles is empty, or is one run of `min` cards or more.")
    )
    min: Number | None = _key(N_("At least"), N_("The least number that will do."))
    max: Number | None = _key(N_("At most"), N_("The greatest number that will do."))
    top: str | None = _key(N_("Top cards"), N_("The top card of each of these piles is one of `only`."))
    bottom: str | None = _key(
        N_("Bottom cards"), N_("The bottom card of each of these piles is one of `only`.")
    )
    only: str | None = _key(
        N_("Only these cards"), N_("The cards that `each`, `total`, `top` or `bottom` asks for.")
    )
    in_order: str | None = _key(
        N_("In order"),
        N_("Read from pile to pile, past any gaps, the cards are whole suits from low to high."),
    )
    from_: str | None = _key(N_("From"), N_("The move is from one of these piles."))
    to: str | None = _key(N_("To"), N_("The move is to one of these piles."))
    draw: bool | None = _key(N_("Draw from the stock"), N_("Whether the move is a draw."))
    single: bool | None = _key(N_("Top card alone"), N_("Whether the move takes just the top card."))
    whole: bool | None = _key(N_("Whole pile"), N_("Whether the move takes every card of its pile."))
    cards: str | None = _key(
        N_("Cards"), N_("The card that moves, or the deepest of a group, is one of these.")
    )
    fits: str | None = _key(
        N_("Fits a top card"), N_("That card fits on the top card of one of these piles.")
    )
    fits_bottom: str | None = _key(
        N_("Fits a bottom card"), N_("That card fits on the bottom card of one of these piles.")
    )
    fits_any: str | None = _key(N_("Fits any card"), N_("That card fits on some card of these piles."))
    one_way: str | None = _key(
        N_("One way"), N_("That card goes up or down as the first two cards of these piles did.")
    )


@frozen(kw_only=True)
class Condition(Test):
    """A test that may have others inside it."""

    any: tuple[Test, ...] | None = _key(N_("Any of"), N_("At least one of these conditions holds."))
    not_: tuple[Test, ...] | Test | None = _tables(N_("None of"), N_("None of these conditions holds."))
    says: str | None = _says()


Conditions: TypeAlias = tuple[Condition, ...] | Condition  # all must hold


@frozen(kw_only=True)
class Limit:
    """Moves that are allowed only on a condition, or never."""

    from_: str | None = _key(N_("From"), N_("It concerns only moves from these piles."))
    to: str | None = _key(N_("To"), N_("It concerns only moves to these piles."))
    cards: str | None = _key(N_("Cards"), N_("It concerns only moves of these cards."))
    draw: bool | None = _key(
        N_("Draw from the stock"), N_("Whether it concerns the draw, in place of moves.")
    )
    when: Conditions | None = _tables(N_("When"), N_("It applies only while this holds."))
    needs: Conditions | None = _tables(
        N_("Needs"), N_("What such a move needs. Without this, it is never allowed.")
    )
    says: str | None = _says()


@frozen(kw_only=True)
class Building(FitKeys):
    """A further way to build on some piles."""

    to: str = field(metadata=declare(N_("To"), N_("The piles that may also be built in this way.")))
    run: bool | None = _key(
        N_("Moving together"), N_("Whether cards that lie in this way may move together.")
    )
    says: str | None = _says()


@frozen(kw_only=True)
class Pull:
    """Piles from which a buried card may be taken."""

    from_: str = field(
        metadata=declare(N_("From"), N_("The piles from which any face-up card may be pulled out."))
    )
    when: Conditions | None = _tables(N_("When"), N_("It applies only while this holds."))
    says: str | None = _says()


@frozen(kw_only=True)
class CardSet:
    """Cards that leave the table together."""

    size: Annotated[int, Between(1, 13)] | Literal["any"] = field(
        default=2,
        metadata=declare(
            N_("Cards in a set"), N_("How many cards make a set."), labels={"any": N_("Any number")}
        ),
    )
    cards: str | None = _key(N_("Cards"), N_("Only these cards may be in the set."))
    sum: Sum | tuple[Sum, ...] | None = _key(
        N_("Sum"), N_("What their ranks add up to; a list allows several sums.")
    )
    court: Annotated[int, Between(0, 13)] | None = _key(
        N_("Court cards count"), N_("What a Jack, a Queen or a King counts in a sum, if not 11, 12 and 13.")
    )
    ranks: Literal["same", "sequence"] | tuple[Rank, ...] | None = _key(
        N_("Ranks"),
        N_("They are of one rank, or in sequence round the corner, or just the ranks listed."),
        {"same": N_("Same rank"), "sequence": N_("In sequence"), **RANK_TITLES},
    )
    match: FitMatch | None = _key(
        N_("Suits"), N_("How the suit of each card goes with that of every other."), MATCH_TITLES
    )
    play: Literal["pair", "one", "pile", "ends", "tray", "any-to-tray"] | None = _key(
        N_("How it is played"),
        N_("The move that removes it; `pair`, if not given."),
        {
            "pair": N_("One card on another"),
            "one": N_("One card to the heap"),
            "pile": N_("From one pile"),
            "ends": N_("The ends of a stretch"),
            "tray": N_("Through a tray"),
            "any-to-tray": N_("Through a tray, unchecked"),
        },
    )
    from_: str | None = _key(N_("From"), N_("The piles whose cards take part; all, if not given."))
    reach: str | None = _key(
        N_("Reach"), N_("Where a column's card finds its partner in the tableau, such as `touching`.")
    )
    between: FitMatch | None = _key(
        N_("Between"), N_("How the cards just before and just after it in the line must match."), MATCH_TITLES
    )
    to: str | None = _key(N_("To"), N_("The foundation that it goes to; of several, the one of its suit."))
    when: Conditions | None = _tables(N_("When"), N_("It applies only while this holds."))
    says: str | None = _says()


@frozen(kw_only=True)
class StepKeys:
    """One thing that happens to the cards. Exactly one of the first eight keys says what."""

    deal: str | None = _key(N_("Deal to"), N_("Deals cards to these piles, in this order."))
    collect: str | None = _key(
        N_("Collect"), N_("Puts these piles under the stock, to come out in this order.")
    )
    place: str | None = _key(N_("Place on"), N_("Finds a card for the bottom of each of these piles."))
    sink: str | None = _key(N_("Sink in"), N_("Moves `cards` to the bottom of each of these piles."))
    send_home: str | None = _key(
        N_("Send home from"), N_("Plays these piles' top cards to the foundations while they fit.")
    )
    close_up: str | None = _key(N_("Close up"), N_("Moves these piles up to close the gaps between them."))
    turn_up: str | None = _key(N_("Turn up"), N_("Turns every card of these piles face up."))
    count: str | None = _key(
        N_("Counter"), N_("Adds 1 to the counter of this name, or gives it the value `set`.")
    )
    when: Conditions | None = _tables(N_("When"), N_("It applies only while this holds."))
    otherwise: bool | None = _key(
        N_("Otherwise"), N_("Whether it is taken only if no earlier step of its list did anything.")
    )
    from_: str | None = _key(
        N_("From"), N_("Deal: the first of these piles that has a card gives it; the stock, if not given.")
    )
    take: Literal["top", "bottom"] | None = _key(
        N_("Take from"),
        N_("Deal, collect: which end of a pile gives first."),
        {"top": N_("Top card"), "bottom": N_("Bottom card")},
    )
    packet: Capacity | None = _key(
        N_("Cards in a packet"), N_("Deal: how many cards a pile gets before the next has its turn.")
    )
    reverse: bool | None = _key(
        N_("Packets turned"), N_("Deal: whether the first card of each packet ends on top.")
    )
    rounds: Capacity | Literal["all"] | None = _key(
        N_("Rounds"), N_("Deal: how often it goes round the piles."), {"all": N_("All")}
    )
    most: Capacity | None = _key(N_("At most"), N_("Deal: it stops after so many cards."))
    up_to: CardCount | tuple[CardCount, ...] | None = _key(
        N_("Up to"), N_("Deal: no pile gets a card once it holds so many; or a list with one for each.")
    )
    where: Conditions | None = _tables(
        N_("Only piles where"), N_("Deal: only the piles of which this holds get cards.")
    )
    face_down: str | None = _key(N_("Face down"), N_("Deal: these piles get their cards face down."))
    starts: str | None = _key(
        N_("Starting cards"), N_("Deal: such a card starts the next pile; others go on the last one started.")
    )
    by_rank: str | None = _key(
        N_("Sorted by rank"),
        N_("Deal: the piles stand for these ranks, and each card goes to that of its rank."),
    )
    skip: str | None = _key(
        N_("Cards passed over"), N_("Deal: such a card goes under the stock, and the next takes its place.")
    )
    home: Literal["bases", "any"] | None = _key(
        N_("Going home in the deal"),
        N_("Deal: which cards go to a foundation instead; the next takes their place."),
        {"bases": N_("First cards"), "any": N_("Any that fit")},
    )
    shuffle: bool | None = _key(
        N_("Shuffled"), N_("Collect: whether the cards are shuffled. Deal: whether the piles are.")
    )
    keep_sorted: bool | None = _key(
        N_("Sorted cards stay"),
        N_("Collect: whether cards stay that begin a row in suit, up from the lowest rank."),
    )
    cards: str | tuple[str, ...] | None = _key(
        N_("Cards"), N_("Place, sink: which cards; for place, also a list with one for each pile.")
    )
    like: str | None = _key(
        N_("Of the rank of"), N_("Place: in place of `cards`, the rank of this pile's bottom card.")
    )
    set: Number | None = _key(N_("Set to"), N_("Count: the counter's new value."))
    says: str | None = _says()


@frozen(kw_only=True)
class CounterKeys:
    """A counter that the table shows."""

    name: str = field(metadata=declare(N_("Counter"), N_("The name that steps and conditions use.")))
    title: str = field(
        metadata=declare(N_("Title"), N_("What the player reads beside the number."), topic="wording")
    )


# The keys whose values name piles.
_SELECTORS = (
    *("from_", "to", "empty", "filled", "each", "total", "runs", "top", "bottom", "in_order", "reach"),
    *("fits", "fits_bottom", "fits_any", "one_way", "like", "face_down"),
    *("deal", "collect", "place", "sink", "send_home", "close_up", "turn_up"),
)


def selectors_in(entry: Any) -> Iterator[str]:
    """Yield the texts that name piles in an entry, and in the conditions inside it."""
    yield from filter(None, (getattr(entry, key, None) for key in _SELECTORS))
    for key in ("when", "needs", "where", "any", "not_"):
        for inner in getattr(entry, key, None) or ():
            yield from selectors_in(inner)
