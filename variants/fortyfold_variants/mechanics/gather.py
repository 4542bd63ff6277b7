"""The plugin `gather`: once the stock is used up, a draw picks up the columns and deals them again."""

from collections.abc import Sequence
from typing import Annotated, Literal

from attrs import frozen

from fortyfold import (
    Between,
    Card,
    Cards,
    Described,
    Pile,
    Position,
    Refusal,
    RuleError,
    Rules,
    hookimpl,
    seed_from,
    shuffle,
    standard,
)
from fortyfold.i18n import N_, _, ngettext
from fortyfold_variants.mechanics.common import (
    Deal,
    Draw,
    Status,
    Wrapper,
    option,
    redeals_sentence,
    told,
    with_pile,
)

_SENTENCES = {
    "last-first": N_("A redeal gathers the columns, last one first, and deals them out again unshuffled."),
    "first-first": N_(
        "A redeal gathers the columns in order, each from the bottom, and deals them out again unshuffled."
    ),
    "top-first": N_(
        "A redeal gathers the columns in order, each from the top, and deals them out again unshuffled."
    ),
    "shuffled": N_("A redeal gathers the columns, shuffles them and deals them out again."),
    "rotated": N_("A redeal moves the bottom card of every column to the top of that column."),
}


@frozen
class GatherOptions:
    redeals: Annotated[int, Between(0, 99)] | Literal["unlimited"] = option(
        2, N_("Redeals"), N_("How often the columns may be gathered."), {"unlimited": N_("Unlimited")}
    )
    order: Literal["last-first", "first-first", "top-first", "shuffled", "rotated"] = option(
        "last-first",
        N_("Order of gathering"),
        N_("How the cards are picked up. Rotated only moves each pile's bottom card to its top."),
        {
            "last-first": N_("Last pile first"),
            "first-first": N_("First pile first"),
            "top-first": N_("Top cards first"),
            "shuffled": N_("Shuffled"),
            "rotated": N_("Rotated"),
        },
    )
    packet: Annotated[int, Between(1, 52)] = option(
        1, N_("Cards in a packet"), N_("How many cards a pile is dealt before the next pile has its turn.")
    )


@hookimpl(wrapper=True)
def fortyfold_piles() -> Wrapper[Sequence[Pile]]:
    return with_pile((yield), "stock")


@hookimpl(wrapper=True)
def fortyfold_deal(rules: Rules) -> Wrapper[Deal]:
    usual = yield
    if rules.read("gather", GatherOptions).order != "shuffled":
        return usual
    return Described(told(usual, ""), lambda deck: usual(deck).replace({}, seed=seed_from(deck)))


@hookimpl
def fortyfold_stock_rule(rules: Rules) -> Draw:
    options = rules.read("gather", GatherOptions)
    usual_draw = standard.stock_rule(rules)
    # Where the waste has redeals of its own, `redeals_used` counts those.
    counts_apart = bool(rules.stock.redeals)

    def draw(position: Position) -> Position | Refusal | None:
        if (drawn := usual_draw(position)) or position.get("stock"):
            return drawn
        used = position.state["gathered"] if counts_apart else position.redeals_used
        names = position.names("tableau")
        columns = [position[name] for name in names]
        if not any(columns) or (options.redeals != "unlimited" and used >= options.redeals):
            return None
        dealt = dict(zip(names, _redealt(columns, options, position.seed + used), strict=True))
        if counts_apart:
            return position.replace(dealt, state={"gathered": used + 1})
        return position.replace(dealt, redeals_used=used + 1)

    opening = [_("Draw from the empty stock to redeal, while a redeal is left.")]
    if _deals_a_stock(rules):
        usual = told(usual_draw, "").replace(redeals_sentence(0), "").strip()
        opening = [
            usual,
            _("When that is no longer possible, draw from the empty stock to redeal the columns."),
        ]
    return Described(" ".join([*opening, *_sentences(options)]), draw)


@hookimpl
def fortyfold_status(rules: Rules) -> Status | None:
    redeals = rules.read("gather", GatherOptions).redeals
    return None if redeals == "unlimited" or rules.stock.redeals else standard.redeal_status(redeals)


def _deals_a_stock(rules: Rules) -> bool:
    try:
        return bool(standard.deal(rules)(rules.deck).get("stock"))
    except RuleError:  # another plugin deals, or the deal reports this fault itself
        return rules.stock.to != "none"


def _redealt(columns: list[Cards], options: GatherOptions, seed: int) -> Sequence[Sequence[Card]]:
    if options.order == "rotated":
        return [column[1:] + column[:1] for column in columns]
    pile_order = -1 if options.order == "last-first" else 1
    card_order = -1 if options.order == "top-first" else 1
    cards = [card.up for column in columns[::pile_order] for card in column[::card_order]]
    if options.order == "shuffled":
        cards = list(shuffle(cards, seed))
    dealt: list[list[Card]] = [[] for _column in columns]
    for turn, start in enumerate(range(0, len(cards), options.packet)):
        dealt[turn % len(columns)] += cards[start : start + options.packet][::card_order]
    return dealt


def _sentences(options: GatherOptions) -> list[str]:
    sentences = [_(_SENTENCES[options.order])]
    if options.packet > 1 and options.order != "rotated":
        packets = ngettext(
            "Each column in turn gets {count} card, as far as the cards go.",
            "Each column in turn gets {count} cards, as far as the cards go.",
            options.packet,
        )
        sentences.append(packets.format(count=options.packet))
    if options.redeals == "unlimited":
        return [*sentences, _("You may redeal as often as you like.")]
    return [*sentences, redeals_sentence(options.redeals)]
