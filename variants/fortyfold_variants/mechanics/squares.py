"""The shorthand `squares`: cards are laid one by one in a square, for good. Another plugin scores it."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from attrs import evolve, frozen

from fortyfold import Between, Fault, Pile, PileRule, RuleError, Rules, Variant, Wrapper, hookimpl, parts
from fortyfold.i18n import N_, _
from fortyfold_variants.mechanics.common import grid, judged_by, option, whole_game_faults


@frozen
class SquaresOptions:
    side: Annotated[int, Between(2, 7)] = option(5, N_("Side"), N_("How many cards make a row or a column."))
    starter: bool = option(
        False, N_("Starter"), N_("Whether one more card is turned when the square is full.")
    )


@hookimpl
def fortyfold_keys(rules: Rules) -> dict[str, Any]:
    options, faults = rules.read("squares", SquaresOptions), whole_game_faults(rules)
    if (places := options.side**2) >= len(rules.deck):
        faults.append(
            Fault("squares.side", _("the square needs more cards than the decks hold."), ("decks",))
        )
    if faults:
        raise RuleError(*faults)
    is_full = {"filled": "t", "says": _("the square is full")}
    turned = _("The next card is turned for you when you have placed the last.")
    starter = _("When the square is full, one more card is turned: the starter.")
    return {
        "tableau": {"piles": places, "across": options.side, "cards": 0, "build": "none", "move": "none"},
        # The deck is turned over first, so that it is played from its last card.
        "deal": [{"deal": "waste", "rounds": "all"}, {"collect": "waste", "take": "top"}, {"deal": "waste"}],
        "draw": [{"deal": "waste", "up_to": 1, "says": turned}],
        "after": [
            {"deal": "waste", "says": starter}
            if options.starter
            else {"deal": "waste", "when": {"not": {"filled": "t"}}, "says": ""}
        ],
        "goal": is_full,
        "end": [is_full],
    }


@hookimpl
def fortyfold_piles(rules: Rules) -> Sequence[Pile]:
    side = rules.read("squares", SquaresOptions).side
    return [Pile("stock", 0, 0), Pile("waste", 0, 1), *grid(side * side, side, left=1.5)]


@hookimpl(wrapper=True)
def fortyfold_move_rule(pile: Pile) -> Wrapper[PileRule]:
    rule = yield
    if pile.kind == "waste":
        return parts.top_card(_("The card to place lies here."))
    return evolve(rule, description=_("Put each card in any empty place. It cannot move again."), examples=())


@hookimpl
def fortyfold_help() -> dict[str, str]:
    return {"deal": _("The square starts empty. All cards form the stock, and the first is turned for you.")}


@hookimpl
def fortyfold_strategy() -> Callable[[Variant], object]:
    return judged_by(lambda variant, position: -variant.score.points([position], []) if variant.score else 0)
