"""The mechanics that are shorthands: each class is a plugin that stands for some keys of the rule language.

`fortyfold_keys` returns those keys as a rule file would write them. The few other hooks only add words.
"""

# ruff: noqa: RUF009 (`option` returns a field)

from collections.abc import Iterator, Mapping, Sequence
from math import isqrt
from typing import Annotated, Any, Literal, TypeAlias

from attrs import evolve, field, frozen

from fortyfold import (
    Between,
    Described,
    Draw,
    Fault,
    NotationError,
    Pile,
    Position,
    Refusal,
    RuleError,
    Rules,
    Score,
    Status,
    Wrapper,
    hookimpl,
    parse_cards,
    standard,
)
from fortyfold.i18n import N_, _, listed, ngettext
from fortyfold_variants.mechanics.common import (
    add_sentence,
    cards_home,
    ignored_keys,
    option,
    whole_game_faults,
)

Keys: TypeAlias = dict[str, Any]
Redeals: TypeAlias = Annotated[int, Between(0, 99)]
_Rank = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def _first(letter: str, count: int) -> str:
    """Return the selector of the first so many piles of a kind."""
    return f"{letter}1-{letter}{count}" if count else ""


def _last_first(rules: Rules, kind: str) -> str:
    return " ".join(reversed(rules.select(kind)))


def _refuse(faults: Sequence[Fault]) -> None:
    if faults:
        raise RuleError(*faults)


# The deal


class KingsSink:
    """After the deal, each King lies beneath the other cards of its column."""

    @staticmethod
    @hookimpl
    def fortyfold_keys(rules: Rules) -> Keys:
        says = _("Each King is then moved to the bottom of its column.")
        return {"deal": [{"sink": "t", "cards": rules.ranks[-1], "says": says}]}


@frozen
class BottomRanksOptions:
    ranks: tuple[_Rank, ...] = option(
        (), N_("Ranks at the bottom"), N_("The rank of the bottom card of each column, from the left.")
    )


class BottomRanks:
    """The deal puts a card of a given rank at the bottom of each column."""

    @staticmethod
    @hookimpl
    def fortyfold_keys(rules: Rules) -> Keys:
        if not (ranks := rules.read("bottom_ranks", BottomRanksOptions).ranks):
            return {}
        columns, copies = (
            sum(len(group.names) for group in rules.column_groups),
            rules.decks * len(rules.suits),
        )
        if len(ranks) > columns or max(map(ranks.count, ranks)) > copies:
            message = _(
                "list no more ranks than there are columns with cards, "
                "and only those that the deal can supply."
            )
            raise RuleError(Fault("bottom_ranks.ranks", message, ("tableau", "ranks", "decks")))
        says = _("The bottom cards of the columns have the ranks {ranks}.").format(ranks=listed(ranks))
        return {"deal": [{"place": _first("t", len(ranks)), "cards": list(ranks), "says": says}]}


@frozen
class MarkersOptions:
    cards: tuple[str, ...] = option((), N_("Cards set out"), N_('The cards for r1 and up, such as "KH".'))


class Markers:
    """Some cards are set out on the reserves, only to be looked at, and never move."""

    @staticmethod
    @hookimpl
    def fortyfold_keys(rules: Rules) -> Keys:
        try:
            cards = [card.up for card in parse_cards(" ".join(rules.read("markers", MarkersOptions).cards))]
        except NotationError as error:
            raise RuleError(Fault("markers.cards", str(error))) from None
        reserves, others = _first("r", len(cards)), len(rules.deck) - len(cards)
        says = _("Set out on the reserves: {cards}.").format(cards=listed(card.label for card in cards))
        keys: Keys = {
            "goal": {
                "total": "f",
                "min": others,
                "max": others,
                "says": _("every card that was not set out is on a foundation"),
            },
            "deal": [{"place": reserves, "cards": list(map(repr, cards)), "says": says}] if cards else [],
        }
        if len(cards) == rules.reserves.piles:
            return keys | {"reserves": {"move": "none"}}
        never = _("A card that was set out here never moves.")
        return keys | {"limits": [{"from": reserves, "says": never}] if cards else []}


class FirstChoice:
    """The first move goes to a foundation, and only then is the deal completed."""

    @staticmethod
    @hookimpl
    def fortyfold_keys() -> Keys:
        first_move = _("The first move must be from a column to a foundation.")
        no_draw = _("You cannot draw before a foundation is started.")
        then = _("After the first move, each empty column is dealt a card.")
        return {
            "limits": [
                {"when": {"empty": "f"}, "needs": {"from": "t", "to": "f"}, "says": first_move},
                {"draw": True, "when": {"empty": "f"}, "says": no_draw},
            ],
            "after": [
                {"deal": "t", "up_to": 1, "when": {"to": "f", "total": "f", "min": 1, "max": 1}, "says": then}
            ],
        }

    @staticmethod
    @hookimpl
    def fortyfold_status() -> Status:
        return lambda position: "" if cards_home(position) else _("Choose the first foundation card")


# Redeals

_GATHERING = {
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
    redeals: Redeals | Literal["unlimited"] = option(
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


class Gather:
    """Once the stock is used up, a draw picks up the columns and deals them again."""

    @staticmethod
    @hookimpl
    def fortyfold_keys(rules: Rules) -> Keys:
        options = rules.read("gather", GatherOptions)
        order, says = options.order, _(_GATHERING[options.order])
        packets = ngettext(
            "Each column in turn gets {count} card, as far as the cards go.",
            "Each column in turn gets {count} cards, as far as the cards go.",
            options.packet,
        )
        steps: list[Keys] = [
            {
                "collect": _last_first(rules, "t") if order == "last-first" else "t",
                "take": "top" if order == "top-first" else "bottom",
                "shuffle": order == "shuffled",
                "says": says,
            },
            {
                "deal": "t",
                "packet": options.packet,
                "reverse": order == "top-first",
                "rounds": "all",
                "says": packets.format(count=options.packet) if options.packet > 1 else "",
            },
        ]
        if order == "rotated":
            steps = [{"deal": "t", "from": "own", "take": "bottom", "says": says}]
        return {"redeal": steps, "stock": {"redeals": rules.stock.redeals or options.redeals}}

    @staticmethod
    @hookimpl
    def fortyfold_stock_rule(rules: Rules) -> Draw | None:
        """Where the waste has redeals of its own, those come first, and gathering is counted apart."""
        if not rules.stock.redeals:
            return None
        stock = {"to": "none", "redeals": rules.read("gather", GatherOptions).redeals}
        alone = evolve(rules, stock=Rules().stock).with_keys({**Gather.fortyfold_keys(rules), "stock": stock})
        usual, gather = standard.stock_rule(rules), standard.stock_rule(alone)

        def draw(position: Position) -> Position | Refusal | None:
            if drawn := usual(position):
                return drawn
            if not (dealt := gather(position.replace({}, redeals_used=position.state["gathered"]))):
                return None
            return dealt.replace(
                {}, redeals_used=position.redeals_used, state={"gathered": dealt.redeals_used}
            )

        return Described(add_sentence(usual, add_sentence(gather, "")), draw)


@frozen
class ReserveRedealOptions:
    redeals: Redeals = option(
        2, N_("Redeals"), N_("How often the reserves may be turned over into a new stock.")
    )


class ReserveRedeal:
    """Once the stock is empty, a draw turns the reserves over into a new stock."""

    @staticmethod
    @hookimpl
    def fortyfold_keys(rules: Rules) -> Keys:
        redeals = rules.read("reserve_redeal", ReserveRedealOptions).redeals
        standard.stock_rule(rules)  # refuses `stock.redeals` without a waste, which would be passed over
        if not rules.has_stock:
            return {}
        says = _("A redeal turns the reserves over into a new stock, last one first.")
        return {"redeal": [{"collect": _last_first(rules, "r"), "says": says}], "stock": {"redeals": redeals}}


# Moves


@frozen
class MerciOptions:
    cards: Annotated[int, Between(1, 99)] = option(
        1, N_("Buried cards"), N_("How many buried cards may be pulled out in one game.")
    )
    after_redeals: Redeals = option(
        0, N_("After redeals"), N_("How many redeals must be used before the first.")
    )


class Merci:
    """Late in the game, a buried card may be pulled out of its pile and played."""

    @staticmethod
    @hookimpl
    def fortyfold_keys(rules: Rules) -> Keys:
        options = rules.read("merci", MerciOptions)
        takes_runs = any(group.takes == "complete-run" for group in rules.foundations.values())
        if rules.select("t") and (
            takes_runs or any(group.table.move != "one" for group in rules.column_groups)
        ):
            # A run and a buried card would be written alike.
            raise RuleError(
                Fault("tableau.move", _("a merci needs a game in which only one card moves at a time."))
            )
        times = ngettext(
            "Once in a game, you may pull out a buried card and play it.",
            "{count} times in a game, you may pull out a buried card and play it.",
            options.cards,
        ).format(count=options.cards)
        wait = ngettext(
            "You must have used {count} redeal first.",
            "You must have used {count} redeals first.",
            options.after_redeals,
        ).format(count=options.after_redeals)
        when = [
            {"counter": "merci", "max": options.cards - 1},
            {"counter": "redeals", "min": options.after_redeals},
        ]
        return {
            "pulls": [
                {"from": "t", "when": when, "says": f"{times} {wait}" if options.after_redeals else times}
            ],
            "after": [{"count": "merci", "when": {"from": "t", "single": False}, "says": ""}],
        }

    @staticmethod
    @hookimpl
    def fortyfold_status(rules: Rules) -> Status:
        options = rules.read("merci", MerciOptions)

        def status(position: Position) -> str:
            left = options.cards - position.state["merci"]
            message = ngettext(
                "{count} buried card may be played", "{count} buried cards may be played", left
            )
            return (
                message.format(count=left) if left and position.redeals_used >= options.after_redeals else ""
            )

        return status


class SameRank:
    """A card may also lie on one of its own rank, and cards of one rank move together."""

    @staticmethod
    @hookimpl
    def fortyfold_keys() -> Keys:
        says = _("A card may also go on one of the same rank, and cards of one rank may move together.")
        return {"builds": [{"to": "t", "build": "same-rank", "run": True, "says": says}]}


class Pocket:
    """Once the stock is empty, a cell holds a card or a whole run lifted from a column."""

    @staticmethod
    @hookimpl
    def fortyfold_keys(rules: Rules) -> Keys:
        if not rules.select("c"):
            return {}
        needs = {"from": "t", "empty": "stock" if rules.has_stock else ""}
        says = _("The pocket takes cards only from a column, and only once the stock is empty.")
        return {
            "cells": {"move": "face-up", "rank": "any", "sources": list(Rules().cells.sources)},
            "limits": [{"to": "c", "needs": needs, "says": says}],
        }


@frozen
class FirstPassOptions:
    barred: Mapping[str, tuple[Annotated[int, Between(1, 200)], ...]] = field(
        factory=dict,
        metadata={
            "about": N_("For each group of foundations, by name, the numbers of the columns that must wait.")
        },
    )


class FirstPass:
    """Until the first redeal, some columns may not play to some foundations."""

    @staticmethod
    @hookimpl
    def fortyfold_keys(rules: Rules) -> Keys:
        barred = rules.read("first_pass", FirstPassOptions).barred
        if unknown := [name for name in barred if name not in rules.foundations]:
            message = _('there is no group of foundations "{name}".').format(name=unknown[0])
            raise RuleError(Fault("first_pass.barred", message, ("foundations",)))
        limits = []
        for name, group in zip(rules.foundations, rules.foundation_groups, strict=False):
            if columns := [each for each in rules.select("t") if int(each[1:]) in barred.get(name, ())]:
                needs = {"counter": "redeals", "min": 1, "says": _("there has been a redeal")}
                limits.append({"from": " ".join(columns), "to": " ".join(group.names), "needs": needs})
        return {"limits": limits}


class OneWay:
    """The first card built on any foundation decides whether they all go up or down."""

    @staticmethod
    @hookimpl
    def fortyfold_keys() -> Keys:
        says = _("The first card built on any foundation sets the direction for all.")
        return {"limits": [{"to": "f", "needs": {"one_way": "f"}, "says": says}]}

    @staticmethod
    @hookimpl
    def fortyfold_status(rules: Rules) -> Status:
        following = dict(zip(rules.rank_order, rules.rank_order[1:] + rules.rank_order[:1], strict=True))

        def status(position: Position) -> str:
            piles = map(position.__getitem__, position.names("foundation"))
            built = next((cards for cards in piles if len(cards) > 1), None)
            if not built or built[0].joker or built[1].joker:
                return _("Foundations may go up or down")
            return (
                _("Foundations go up")
                if following[built[0].rank] == built[1].rank
                else _("Foundations go down")
            )

        return status


class SingleCrossing:
    """A foundation never takes two cards in a row from other foundations."""

    @staticmethod
    @hookimpl
    def fortyfold_keys(rules: Rules) -> Keys:
        keys: Keys = {"limits": [], "after": []}
        says = _("A foundation never takes two cards in a row from other foundations.")
        for name in (
            name
            for each in rules.foundation_groups
            if "foundation" in each.table.sources
            for name in each.names
        ):
            counter = f"crossed to {name}"
            keys["limits"].append(
                {"from": "f", "to": name, "needs": {"counter": counter, "max": 0}, "says": says}
            )
            keys["after"].append({"count": counter, "set": 0, "when": {"to": name}, "says": ""})
            keys["after"].append({"count": counter, "set": 1, "when": {"from": "f", "to": name}, "says": ""})
        return keys


class Osmosis:
    """A foundation takes its suit in any order, but only ranks of the one before it."""

    @staticmethod
    @hookimpl
    def fortyfold_keys(rules: Rules) -> Keys:
        base = "dealt" if [group.base for group in rules.foundations.values()] == ["dealt"] else "any"
        in_suit = {"build": "any", "match": "same-suit", "step": 1, "holds": "unlimited", "base": base}
        unbound = {"colors": [], "suits": [], "start": False, "filled": 0, "take_back": False}
        keys = {"takes": "card", "sources": list(Rules().cells.sources), **in_suit, **unbound}
        starts = _("Each foundation starts with the same rank as the one before it.")
        follows = _("A foundation takes only ranks that lie in the one before it.")
        limits = [
            {
                "to": f"f{number + 1}",
                "when": {state: "target"},
                "needs": {key: f"f{number}", "build": "same-rank"},
                "says": says,
            }
            for number in range(1, len(rules.select("f")))
            for state, key, says in (("empty", "fits_bottom", starts), ("filled", "fits_any", follows))
        ]
        return {"foundations": dict.fromkeys(rules.foundations, keys), "limits": limits}


class Outrank:
    """A column's top card is discarded when a higher card of its suit is showing."""

    @staticmethod
    @hookimpl
    def fortyfold_keys(rules: Rules) -> Keys:
        if rules.foundations:
            raise RuleError(
                Fault("foundations", _("this game needs no foundations: its cards go to one heap."))
            )
        lower = sum(not card.joker and card.rank != rules.rank_order[-1] for card in rules.deck)
        says = _("Discard a card if a higher card of its suit is on top of another column.")
        won = _("all but the highest card of each suit are discarded")
        return {
            "sets": [
                {"size": 1, "when": {"fits": "t", "build": "lower", "match": "same-suit"}, "says": says}
            ],
            "goal": {"total": "f", "min": lower, "max": lower, "says": won},
        }


_SETS: dict[str, list[Keys]] = {
    "thirteen": [{"sum": 13}, {"size": 1, "cards": "K"}],
    "fourteen": [{"sum": 14}],
    "eleven": [{"sum": 11}, {"ranks": ["J", "Q", "K"]}],
    "same-rank": [{"ranks": "same"}],
    "none": [],
}


@frozen
class PairingOptions:
    shape: Literal["pyramid", "peaks", "grid", "columns"] = option(
        "pyramid",
        N_("Shape"),
        N_("The figure that the cards are laid out in."),
        {"pyramid": N_("Pyramid"), "peaks": N_("Peaks"), "grid": N_("Square"), "columns": N_("Columns")},
    )
    pairs: Literal["thirteen", "fourteen", "eleven", "same-rank", "none"] = option(
        "thirteen",
        N_("Pairs"),
        N_("Which two cards leave together."),
        {
            "thirteen": N_("Adding up to 13"),
            "fourteen": N_("Adding up to 14"),
            "eleven": N_("Adding up to 11"),
            "same-rank": N_("Same rank"),
            "none": N_("None"),
        },
    )
    hide_covered: bool = option(False, N_("Hide covered cards"), N_("Whether covered cards lie face down."))
    with_cover: bool = option(
        False, N_("Pair with the cover"), N_("Whether a card may pair with the only card that covers it.")
    )


class Pairing:
    """Cards are taken away in pairs, or in chains from a figure."""

    @staticmethod
    @hookimpl
    def fortyfold_keys(rules: Rules) -> Keys:
        options = rules.read("pairing", PairingOptions)
        _refuse(list(_pairing_faults(rules, options)))
        tableau: Keys = {"build": "none", "empty": "none"}
        keys: Keys = {"tableau": tableau, "sets": _SETS[options.pairs]}
        if options.shape == "grid":
            tableau["across"] = isqrt(rules.tableau.piles)
            keys["sets"] = [
                each if each.get("size") else {**each, "reach": "touching"} for each in keys["sets"]
            ]
        elif options.shape != "columns":
            face_up = "uncovered" if options.hide_covered else "all"
            tableau |= {"shape": options.shape, "face_up": face_up, "with_cover": options.with_cover}
        if options.shape != "columns" and rules.stock.to == "tableau":
            says = _("A draw closes the gaps, row by row, and fills the last places from the stock.")
            keys["draw"] = [{"close_up": "t", "says": says}, {"deal": "t", "up_to": 1, "says": ""}]
            keys["stock"] = {"gaps": True}
        return keys


def _pairing_faults(rules: Rules, options: PairingOptions) -> Iterator[Fault]:
    """Yield a fault for each key that pairing would otherwise pass over in silence."""
    heeded = ("cards", "face_up", "refill") if options.shape == "columns" else ()
    yield from ignored_keys(
        rules, "tableau", _("`{key}` has no meaning in a pairing game."), "piles", "title", *heeded
    )
    if rules.cells.piles:
        yield Fault("cells.piles", _("a pairing game has no place for cells."))
    count = rules.tableau.piles
    if options.shape == "grid" and (isqrt(count) ** 2 != count or count < 2):
        message = _('{count} cards do not make the shape "{shape}". Try {numbers}.')
        sizes = listed(["16", "25", "36"], "or")
        yield Fault(
            "tableau.piles", message.format(count=count, shape="grid", numbers=sizes), ("pairing.shape",)
        )
    foundations = sum(group.piles for group in rules.foundations.values())
    if options.pairs == "none" and foundations != 1:
        yield Fault("pairing.pairs", _('pairs = "none" needs exactly one foundation.'), ("foundations",))
    elif options.pairs != "none" and foundations:
        message = _('pairs = "{pairs}" needs no foundations: pairs go to one heap.')
        yield Fault("pairing.pairs", message.format(pairs=options.pairs), ("foundations",))


# A whole game


@frozen
class SqueezeOptions:
    jumps: tuple[Annotated[int, Between(1, 51)], ...] = option(
        (1, 3), N_("Jumps"), N_("How many places back a card may move.")
    )


class Squeeze:
    """A card jumps back onto one of its suit or rank, and the line closes up."""

    @staticmethod
    @hookimpl
    def fortyfold_keys(rules: Rules) -> Keys:
        _refuse(whole_game_faults(rules))
        jumps = rules.read("squeeze", SqueezeOptions).jumps
        says = _("Move a card {jumps} places back along the line, onto a card of the same suit or rank.")
        reach = {"from": " ".join(f"next-{jump}" for jump in jumps)}
        closes = _("The covered card leaves the table, and the line closes up.")
        return {
            "tableau": {
                "piles": len(rules.deck),
                "across": 13,
                "build": "any",
                "match": "same-suit-or-rank",
                "empty": "none",
            },
            "foundations": {"heap": {"piles": 1, "takes": "sets"}},
            "stock": {"to": "none"},
            "limits": [{"to": "t", "needs": reach, "says": says.format(jumps=listed(map(str, jumps), "or"))}],
            "after": [
                {"deal": "f1", "from": "target", "take": "bottom", "when": {"to": "t"}, "says": closes},
                {"close_up": "t", "says": ""},
            ],
            "goal": {"total": "t", "max": 1, "says": _("only one card is left in the line")},
        }

    @staticmethod
    @hookimpl(wrapper=True)
    def fortyfold_piles() -> Wrapper[Sequence[Pile]]:
        return [evolve(pile, fan="none", hidden=pile.name == "f1") for pile in (yield)]

    @staticmethod
    @hookimpl
    def fortyfold_score() -> Score:
        text = _("You score a point for each card that leaves the table.")
        return Score(text, lambda positions, moves: len(positions[-1]["f1"]))
