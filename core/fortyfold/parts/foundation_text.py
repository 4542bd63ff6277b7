"""The sentences that describe a foundation's rule."""

from attrs import evolve

from fortyfold.i18n import N_, _, listed
from fortyfold.model.cards import SUIT_NAMES, Card, rank_name
from fortyfold.parts.fits import BY_SUIT, WILD_JOKERS, Fit, building_sentence
from fortyfold.parts.keys import key_sentence, paragraph
from fortyfold.parts.phrases import cards_phrase
from fortyfold.rulefile.foundation_keys import Foundations
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.words import RANKS, a_rank, rank_number

_WHOLE_RUNS = {
    "any": N_("Only a whole run goes here, in one move. Its suits do not matter."),
    "same-suit": N_("Only a whole run in one suit goes here, in one move."),
    "same-color": N_("Only a whole run in one colour goes here, in one move."),
    "alternate-color": N_("Only a whole run in alternating colours goes here, in one move."),
    "other-suit": N_("Only a whole run goes here, in one move. No card in it may lie on its own suit."),
}
_COLORS = {"red": N_("The first card must be red."), "black": N_("The first card must be black.")}
_SUIT_LETTERS = {name: letter for letter, name in SUIT_NAMES.items()}
_EXAMPLE_RANK = 7


def describe_ladder(rules: Rules, group: Foundations, own: Foundations, fit: Fit) -> str:
    """Say which single cards a foundation takes. `own` is its group, narrowed to that pile."""
    start = paragraph(_first_card(rules, group, own), *(_(_COLORS[color]) for color in own.colors))
    if own.holds == 1:  # nothing is built on it
        return paragraph(start, key_sentence(rules, own, "holds"), _jokers(rules, fit))
    if len(own.order) == 1:
        if own.holds == "auto":
            return paragraph(start, _("Nothing goes on it."))
        more = _("Only cards of that rank go here.")
        return paragraph(start, more, _(BY_SUIT[own.match]), key_sentence(rules, own, "holds"))
    if own.order:
        goes_round = own.holds != "auto" or own.base not in RANKS
        ranks = listed(rank_name(rank_number(rank)) for rank in own.order)
        return paragraph(
            start,
            _("The order of the ranks is {ranks}.").format(ranks=ranks),
            _("After the last, begin again with the first.") if goes_round else "",
            _(BY_SUIT[own.match]),
            key_sentence(rules, own, "holds"),
        )
    last = _last_rank(rules, own)
    # Where piles differ in their first cards, all are said to turn the corner, so that it is said once.
    alike = map(group.for_pile, range(group.piles)) if isinstance(group.base, tuple) else [own]
    return paragraph(
        start,
        _building(rules, group, own, evolve(fit, wild=False)),
        key_sentence(rules, own, "step"),
        paragraph(*(_corner(rules, each) for each in alike)),
        _("End with {rank}.").format(rank=a_rank(last)) if last else key_sentence(rules, own, "holds"),
        _jokers(rules, fit),
    )


def describe_whole_run(rules: Rules, group: Foundations, own: Foundations, fit: Fit) -> str:
    """Say which run a foundation takes."""
    colors = (_(_COLORS[color]) for color in own.colors)
    return paragraph(
        _(_WHOLE_RUNS[own.match]), *colors, _run_ends(rules, own), _suits(group), _jokers(rules, fit)
    )


def describe_taking_back(rules: Rules, keys: Foundations) -> str:
    """Say whether cards may leave a foundation, and do not promise it if no pile would take them."""
    if not keys.take_back or can_take_back(rules):
        return key_sentence(rules, keys, "take_back")
    if _can_cross(rules) and keys.take_back == "all-but-first":
        return _("The top card may move to another foundation, unless it is the only one.")
    if _can_cross(rules):
        return _("The top card may move to another foundation.")
    return _("Cards cannot be taken back.")


def can_take_back(rules: Rules) -> bool:
    """Return False if no column or cell could ever take a card that leaves a foundation."""
    columns = (
        each for each in rules.column_groups if (each.table.build, each.table.empty) != ("none", "none")
    )
    takers = {name for each in columns if "tableau" in each.table.sources for name in each.names}
    takers |= {name for each in rules.cell_groups if "tableau" in each.table.sources for name in each.names}
    for limit in rules.limits:
        bars_all = limit.from_ and not (limit.when or limit.needs or limit.cards)
        if bars_all and set(rules.select(limit.from_ or "")) >= set(rules.select("f")):
            takers -= set(rules.select(limit.to or "t c"))
    if takers:
        return True
    # A plugin may have such piles or rules of its own, unless `take_back` is there to let cards cross.
    return rules.plugins != ("standard",) and not _can_cross(rules)


def _can_cross(rules: Rules) -> bool:
    return any("foundation" in group.sources for group in rules.foundations.values())


def _jokers(rules: Rules, fit: Fit) -> str:
    if not rules.jokers:
        return ""
    return _(WILD_JOKERS) if fit.wild else _("No joker goes here.")


def _building(rules: Rules, group: Foundations, own: Foundations, fit: Fit) -> str:
    if isinstance(group.base, tuple) and isinstance(group.step, int):
        # One example for piles that differ only in their first cards, so that the help gives it once.
        return building_sentence(rules, fit, _EXAMPLE_RANK)
    example = rank_number(own.base) if own.base in RANKS and own.build != "up-or-down" else _EXAMPLE_RANK
    return building_sentence(rules, fit, example, _example_suits(group, own))


def _last_rank(rules: Rules, own: Foundations) -> str | None:
    """Return the rank on which `holds` stops a pile, if that is fixed and comes only once."""
    ranks = rules.ranks if own.build == "up" else rules.ranks[::-1]
    if own.build not in ("up", "down") or own.base not in ranks:
        return None
    if not isinstance(own.holds, int) or not isinstance(own.step, int):
        return None
    built = [ranks[(ranks.index(own.base) + place * own.step) % len(ranks)] for place in range(own.holds)]
    return built[-1] if built.count(built[-1]) == 1 else None


def _example_suits(group: Foundations, own: Foundations) -> str:
    if _names_its_card(group, own):
        return _SUIT_LETTERS[own.suits[0]]
    if group.suits and "hearts" not in group.suits:
        return _SUIT_LETTERS[group.suits[0]]
    return "SHCD" if own.colors == ("black",) else "HSDC"


def _names_its_card(group: Foundations, own: Foundations) -> bool:
    """Return whether a pile is described by its own suit. Piles that differ only in suit are not."""
    return bool(own.suits) and (own.piles == 1 or isinstance(group.base, tuple))


def _run_ends(rules: Rules, own: Foundations) -> str:
    low, high = rank_name(rules.rank_order[0]), rank_name(rules.rank_order[-1])
    if own.wrap:
        return _("It has one card of each rank, and may pass from {low} to {high}.").format(
            low=low, high=high
        )
    return _("It runs from {high} down to {low}.").format(low=low, high=high)


def _first_card(rules: Rules, group: Foundations, own: Foundations) -> str:
    if own.base == "dealt":
        if own.piles == 1:
            return _("Start with the card that is dealt here.")
        return _("Start with the rank of the first card that is dealt to a foundation.")
    if own.base == "any" and own.start:
        return paragraph(_("Start with the card that is dealt here."), _suits(group))
    if own.base not in RANKS:
        return paragraph(key_sentence(rules, own, "base"), _suits(group))
    if _names_its_card(group, own):
        card = Card(rank_number(own.base), _SUIT_LETTERS[own.suits[0]])
        return _("Start with the {card}.").format(card=card.name)
    return paragraph(_("Start with {rank}.").format(rank=a_rank(own.base)), _suits(group))


def _suits(group: Foundations) -> str:
    if not group.suits:
        return ""
    if len(set(group.suits)) == 1:
        return _("The first card must be {card}.").format(card=cards_phrase(group.suits[0]))
    suits = listed(_(suit) for suit in group.suits)
    return _("Each foundation begins with a suit of its own: {suits}.").format(suits=suits)


def _corner(rules: Rules, own: Foundations) -> str:
    """Say whether a pile passes between King and Ace, if it can get that far."""
    low, high = rank_name(rules.rank_order[0]), rank_name(rules.rank_order[-1])
    if own.build == "any":
        return ""
    if own.build == "up-or-down":
        message = (
            _("{high} and {low} are neighbours.") if own.wrap else _("{high} and {low} are not neighbours.")
        )
        return message.format(low=low, high=high)
    ranks = rules.ranks if own.build == "up" else rules.ranks[::-1]
    if own.base in ranks and own.holds != "unlimited" and isinstance(own.step, int):
        cards = own.holds if isinstance(own.holds, int) else len(ranks)
        if ranks.index(own.base) + (cards - 1) * own.step < len(ranks):
            return ""
    first, last = (low, high) if own.build == "up" else (high, low)
    return _("After the {last}, go on counting from the {first}.").format(first=first, last=last)
