"""The parts of a stock's rule: what a draw does, and what a redeal does."""

import json
from collections.abc import Iterator, Sequence

from attrs import evolve

from fortyfold.engine.rules import Described, Draw
from fortyfold.engine.traits import Draws, Footprint, RunsOut, Traits, covering, declare, joined
from fortyfold.errors import Fault, RuleError
from fortyfold.i18n import _, ngettext
from fortyfold.model import shuffling
from fortyfold.model.position import Position
from fortyfold.parts.keys import checked, key_sentence, paragraph
from fortyfold.parts.steps import Step, in_turn
from fortyfold.parts.written_steps import Steps
from fortyfold.parts.written_traits import draws_of, gathers_of, only_deal_from, redeals_of, steps_traits
from fortyfold.rulefile.entry_keys import StepKeys
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.stock_keys import Stock

_NO_DRAW = Draws(
    to="none", count=1, redeals=False, shuffles=False, endless=False, needs_full_columns=False, sees="rank"
)


def draw(rules: Rules, *steps: Step, redeal: Step | None = None) -> Draw:
    """Return the rule for a draw: it takes these steps or, once the stock is empty, `redeal`.

    It heeds `gaps` and `waste_holds` of the rule file, whose lists `draw` and `redeal` replace these steps.
    With no steps, the player never draws.
    """
    stock = rules.stock
    if faults := list(_faults(rules)):
        raise RuleError(*faults)
    if rules.draw:
        written = Steps(rules, "draw", rules.draw)
        traits = draws_of(rules, _NO_DRAW) or steps_traits(rules, rules.draw)
        steps = (Step(written.description, written, traits=traits),)
    if rules.redeal:
        redeal = written_redeal(rules, rules.redeal, stock.redeals)
    act, needs_full_columns = in_turn(steps), not stock.gaps
    most = None if stock.waste_holds == "unlimited" else stock.waste_holds

    def rule(position: Position) -> Position | None:
        if (most and len(position["waste"]) >= most) or (
            needs_full_columns and not all(position[name] for name in position.names("tableau"))
        ):
            if not rules.redeal:  # the waste cannot be turned over either
                return None
        elif (drawn := act(position)) is not position:
            return drawn
        if not redeal or (position["stock"] and not stock.redeal_early):
            return None
        drawn = redeal.act(position)
        return None if drawn is position else drawn

    declare(rule, _declared(rules, steps, redeal))
    never = key_sentence(rules, stock, "to") if not steps and (stock.to != "none" or not redeal) else ""
    if never and redeal and stock.redeal_early:
        never = _("The cards of the stock are only for refills.")
    limiting = ("gaps",) if stock.redeal_early else ("waste_holds", "gaps")  # a full waste then stops no draw
    limits = (key_sentence(rules, stock, name) for name in limiting if steps)
    ending = redeal.description if redeal else _("There is no redeal.") if steps else ""
    return Described(paragraph(never, *(step.description for step in steps), *limits, ending), rule)


def written_redeal(rules: Rules, entries: Sequence[StepKeys], times: int | str) -> Step:
    """Return the redeal that takes these steps of a rule file, so many times in a game."""
    steps = Steps(rules, "redeal", entries)

    def act(position: Position) -> Position:
        used = position.redeals_used
        if (isinstance(times, int) and used >= times) or (dealt := steps(position)) is position:
            return position
        return dealt.replace({}, redeals_used=used + 1)

    counting = Traits(sees="rank", footprint=Footprint(counts_redeals=isinstance(times, int)))
    traits = joined(counting, steps_traits(rules, entries))
    if not times:
        return Step(_("There is no redeal."), act, traits=traits)
    if rules.stock.redeal_early:
        when = _("When no card can be drawn, a draw redeals, even if the stock has cards.")
    else:
        when = _("Draw from the empty stock to redeal.")
    if isinstance(times, int):
        left = ngettext("There is {count} redeal.", "There are {count} redeals.", times).format(count=times)
    else:
        left = _("You may redeal as often as you like.")
    return Step(paragraph(when, steps.description, left), act, traits=traits)


def turn(rules: Rules, count: int | Sequence[int] = 1, to: str = "waste") -> Step:
    """Return the step that turns cards onto the waste or the foundation. A list has a count for each pass."""
    keys = checked(Stock, draw=count, to=to)
    target = "waste" if keys.to == "waste" else "f1"
    most = None if rules.stock.waste_holds == "unlimited" else rules.stock.waste_holds

    def act(position: Position) -> Position:
        if not (cards := position["stock"]):
            return position
        size = keys.draw_size(position.redeals_used)
        if most:
            size = min(size, most - len(position[target]))
        turned = tuple([card.up for card in cards[: -size - 1 : -1]])
        return position.replace({"stock": cards[:-size], target: position[target] + turned})

    sizes = {keys.draw} if isinstance(keys.draw, int) else set(keys.draw) or {1}
    traits = evolve(_NO_DRAW, to="foundation", count=max(sizes), made_from=(keys,))
    if target == "waste":
        traits = evolve(traits, to="uneven-waste" if most or len(sizes) > 1 else "waste")
    # A card that leaves a waste with a limit would change the size of the next draw.
    is_known = (not most or sizes == {1}) and (target == "waste" or len(sizes) == 1)
    description = paragraph(turning_sentence(keys), key_sentence(rules, keys, "draw"))
    by_pass = Traits(sees="rank", footprint=Footprint(counts_redeals=len(sizes) > 1))
    return Step(description, act, traits=traits if is_known else joined(traits, by_pass))


def deal_row(rules: Rules, to: str = "tableau") -> Step:
    """Return the step that deals a card onto each column, or onto each of the "reserves"."""
    keys, skips_gaps = checked(Stock, to=to), rules.stock.gaps == "skip"

    def act(position: Position) -> Position:
        if not (cards := position["stock"]):
            return position
        piles = position.names("tableau" if keys.to == "tableau" else "reserve")
        if skips_gaps:  # with every pile empty, the first still gets a card
            piles = tuple(name for name in piles if position[name]) or piles[:1]
        dealt = {name: (*position[name], card.up) for name, card in zip(piles, reversed(cards), strict=False)}
        return position.replace({"stock": cards[: -len(piles)], **dealt})

    traits = evolve(_NO_DRAW, to="tableau" if keys.to == "tableau" else "reserves")
    return Step(key_sentence(rules, keys, "to"), act, traits=traits)


def turn_over(rules: Rules, times: int | str = "unlimited", shuffle: bool = False) -> Step:
    """Return the redeal that turns the waste over into a new stock, so many times in a game."""
    keys = checked(Stock, redeals=times, shuffle=shuffle)

    def act(position: Position) -> Position:
        used = position.redeals_used
        if (keys.redeals != "unlimited" and used >= keys.redeals) or not position["waste"]:
            return position
        cards = tuple([card.down for card in reversed(position["waste"])])
        if shuffle:
            cards = shuffling.shuffle(cards, position.seed + used)
        return position.replace({"stock": cards, "waste": ()}, redeals_used=used + 1)

    is_endless = keys.redeals == "unlimited"
    traits = evolve(_NO_DRAW, redeals=bool(times), shuffles=shuffle, endless=is_endless, made_from=(keys,))
    return Step(
        paragraph(*(key_sentence(rules, keys, name) for name in ("redeals", "shuffle"))), act, traits=traits
    )


def turning_sentence(stock: Stock) -> str:
    """Say how many cards the first draw turns; "" for a stock that does not turn cards."""
    count = stock.draw_size()
    messages = {
        "waste": ngettext(
            "The stock turns one card to the waste.", "The stock turns {count} cards to the waste.", count
        ),
        "foundation": ngettext(
            "The stock turns one card to the foundation.",
            "The stock turns {count} cards to the foundation.",
            count,
        ),
    }
    return messages.get(stock.to, "").format(count=count)


def _declared(rules: Rules, steps: Sequence[Step], redeal: Step | None) -> Traits:
    """Return the most that can be promised of a draw."""
    draws = _usual_traits(rules.stock, steps, None if rules.redeal else redeal)
    if draws and not rules.redeal:
        return draws
    parts = [step.traits for step in (*steps, redeal) if step]
    if draws and (gathers := gathers_of(rules, draws)):
        return covering(gathers, *parts)
    if rules.draw:
        needs_stock = only_deal_from(rules.draw, "stock")
    else:
        needs_stock = all(isinstance(step.traits, Draws) for step in steps)
    never_redeals = not redeal or (isinstance(redeal.traits, Draws) and not redeal.traits.redeals)
    runs_out = RunsOut(redeals=redeals_of(rules) if rules.redeal else 0)
    return covering(runs_out if needs_stock and (rules.redeal or never_redeals) else None, *parts)


def _usual_traits(stock: Stock, steps: Sequence[Step], redeal: Step | None) -> Draws | None:
    """Return the traits of a draw, if it is one step and a redeal that both have traits."""
    first = steps[0].traits if steps else _NO_DRAW
    again = redeal.traits if redeal else _NO_DRAW
    if len(steps) > 1 or stock.redeal_early or not (isinstance(first, Draws) and isinstance(again, Draws)):
        return None
    if again.endless and first.to != "waste":  # neither endless as the traits mean it, nor finite
        return None
    return evolve(
        first,
        redeals=again.redeals,
        shuffles=again.shuffles,
        endless=again.endless and bool(stock.gaps) and not again.shuffles,
        needs_full_columns=not stock.gaps,
        made_from=(*first.made_from, *again.made_from),
    )


def _faults(rules: Rules) -> Iterator[Fault]:
    stock = rules.stock
    need_a_waste = [] if stock.to == "waste" else ["redeals", "shuffle", "waste_holds"]
    need_a_waste += [] if stock.to in ("waste", "foundation") else ["draw"]
    if rules.redeal and "redeals" in need_a_waste:
        need_a_waste.remove("redeals")
    for key in need_a_waste:
        if getattr(stock, key) != (default := getattr(Stock(), key)):
            message = _('`{key}` needs a waste, but this stock has to = "{to}". Set {key} = {default}.')
            message = message.format(key=key, to=stock.to, default=json.dumps(default))
            yield Fault(f"stock.{key}", message, ("stock.to",))
    if stock.draw == ():
        yield Fault("stock.draw", _("list at least one number."))
    if stock.gaps == "skip" and stock.to not in ("tableau", "reserves"):
        message = _("only a stock that deals onto the tableau or the reserves can skip empty piles.")
        yield Fault("stock.gaps", message, ("stock.to",))
    if stock.to == "foundation" and not rules.foundation_groups:
        yield Fault("stock.to", _("there is no foundation to turn cards onto."), ("foundations",))
    if stock.to == "tableau" and "t1" not in rules.groups:
        yield Fault("stock.to", _("there is no column to deal onto."), ("tableau.piles",))
    if stock.to == "reserves" and "r1" not in rules.groups:
        yield Fault("stock.to", _("there is no reserve to deal onto."), ("reserves.piles",))
    if (
        stock.to == "refills"
        and not (rules.draw or rules.after or rules.redeal)
        and not any("stock" in getattr(group, "refill", ()) for group in rules.groups.values())
    ):
        message = _('no pile is refilled from the stock. Give one of them refill = ["stock"].')
        yield Fault("stock.to", message, ("tableau.refill", "cells.refill", "reserves.refill"))
