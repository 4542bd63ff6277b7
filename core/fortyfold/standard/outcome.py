"""What follows a move by itself, when the game is won, and how many redeals are left."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from fortyfold.engine.rules import AfterMove, Condition, Described, Status
from fortyfold.engine.traits import Footprint, Goal, Settles, Traits, TurnsUp, covering, declare
from fortyfold.errors import Fault, RuleError
from fortyfold.i18n import N_, _, ngettext
from fortyfold.model.cards import rank_name
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.piles import Kind, kind_of
from fortyfold.model.position import Position
from fortyfold.parts.conditions import Scope, as_check, blaming, check_keys, clause, verdict
from fortyfold.parts.fits import Fit, detail_of, run_length
from fortyfold.parts.keys import key_sentences, paragraph
from fortyfold.parts.sets import Sets
from fortyfold.parts.written_steps import Steps
from fortyfold.parts.written_traits import conditions_traits, goal_of, only_deal_from, steps_traits
from fortyfold.rulefile.entry_keys import Conditions, listed_tables
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.selectors import Group, SelectorError, Viewpoint

_NO_SUCH_PILE = {
    "waste": N_("these piles refill from the waste, but the game has none."),
    "stock": N_("these piles refill from the stock, but the game has none."),
    "reserve": N_("these piles refill from a reserve, but the game has none."),
}
_RUNS = {
    "any": N_("Sort all the cards into whole runs from {first} to {last}, each in a column of its own."),
    "same-suit": N_(
        "Sort all the cards into whole suits from {first} to {last}, each in a column of its own."
    ),
}
_RUN_COLORS = {
    "same-color": N_("Each run must be of one colour."),
    "alternate-color": N_("The colours in each run must alternate."),
    "other-suit": N_("No card in a run may lie on its own suit."),
}


def after_move(rules: Rules) -> AfterMove:
    """Return what follows a move: a set leaves, `after` is taken, gaps fill and cards turn up."""
    groups = [group for group in rules.all_groups if hasattr(group.table, "refill")]
    groups = [group for group in groups if group.names or group.key == "tableau"]
    if faults := list(_refill_faults(rules, groups)):
        raise RuleError(*faults)
    refills: dict[str, Sequence[Kind]] = {
        name: group.table.refill for group in groups for name in group.names
    }
    steps, turn_up = Steps(rules, "after", rules.after), turning_up(rules)
    has_refills, order = any(group.table.refill for group in groups), rules.select.names.index
    uncovers = any(group.table.face_up == "uncovered" for group in rules.column_groups)

    def givers_of(name: str) -> Sequence[Kind]:
        # A column that only a plugin's layout has follows [tableau].
        return refills.get(name, rules.tableau.refill if name[0] == "t" else ())

    def settle(position: Position, move: Move, gave: Sequence[str] = ()) -> Position:
        touched = (move.source, move.target, *gave) if move.count and not uncovers else position.names()
        if rules.after and (stepped := steps(position, move)) is not position:
            position, touched = stepped, position.names()
        # An action may have emptied any pile. Gaps are filled in the order of the piles.
        gaps = position.names() if move.action else sorted(gave, key=order) if gave else (move.source,)
        for emptied in gaps if has_refills else ():
            # A reserve that gives its last card to a refill may be refilled in turn.
            while not position.get(emptied) and (giver := _first_with_cards(position, givers_of(emptied))):
                cards = position[giver]
                position = position.replace({giver: cards[:-1], emptied: (cards[-1].up,)})
                touched, emptied = (*touched, giver), giver
        return turn_up(position, touched)

    declare(settle, _settling_traits(rules, refills, uncovers))
    description = paragraph(
        steps.description,
        _("An uncovered card turns face up.") if _hides_cards(rules) else "",
        *(each for group in groups for each in key_sentences(rules, group.table, "after-move")),
    )
    return Described(description, Sets(rules, rules.sets).sweeping(settle) if rules.sets else settle)


def _settling_traits(rules: Rules, refills: Mapping[str, Sequence[Kind]], uncovers: bool) -> Traits:
    """Return what can be promised of all that follows a move, once any set has left."""
    givers = tuple(dict.fromkeys(chain(rules.tableau.refill, *refills.values())))
    # `TurnsUp` allows for turning up only the column or the reserve that the move has left.
    is_usual = not (rules.sets or rules.jokers or uncovers or _stay_down(rules) or rules.stock.to == "play")
    if is_usual and not rules.after:
        return TurnsUp(refills_from=givers, sees="rank", made_from=tuple(refills.items()))
    # A set empties several piles at once, and their gaps are filled in order.
    refilled = tuple({kind_of(name) for name, kinds in refills.items() if kinds and rules.sets})
    named: list[Kind] = [*givers, *(refilled if len(refilled) > 1 else ())]
    footprint = Footprint(singles_out=(*named, "tableau") if uncovers else tuple(named), in_turn=refilled)
    awaits: tuple[Kind, ...] = (*givers, "stock", "waste") if rules.after else givers
    settles = Settles(awaits=awaits, made_from=(rules.after, rules.stock.to, *rules.all_groups))
    only_deals = only_deal_from(rules.after, "stock", "waste")
    parts = Traits(sees="rank", footprint=footprint), steps_traits(rules, rules.after)
    return covering(settles if only_deals else None, *parts)


def turning_up(rules: Rules) -> Callable[[Position, Iterable[str]], Position]:
    """Return a function that turns up the top cards of some piles, where the rules have them face up."""
    turned = "trs" if rules.stock.to == "play" else "tr"  # the first letters of the piles' names
    stay_down = _stay_down(rules)
    figures = (group for group in rules.column_groups if group.table.face_up == "uncovered")
    covers = {name: rules.select("covering", Viewpoint(name)) for group in figures for name in group.names}

    def turn_up(position: Position, names: Iterable[str]) -> Position:
        for name in names:
            if (cards := position[name]) and not cards[-1].face_up and name[0] in turned:  # noqa: SIM102
                if name not in stay_down and not any(position[each] for each in covers.get(name, ())):
                    position = position.replace({name: (*cards[:-1], cards[-1].up)})
        return position

    return turn_up


def _hides_cards(rules: Rules) -> bool:
    """Return whether some card lies face down until it is uncovered."""
    dealt: list[Any] = [group.table for group in rules.column_groups]
    dealt += [group.table for group in rules.reserve_groups if group.table.cards not in (0, 1)]
    texts = (step.face_down or "" for step in (*rules.deal, *rules.draw, *rules.redeal, *rules.after))
    try:
        by_steps = not _stay_down(rules).issuperset(rules.select(" ".join(texts)))
    except SelectorError:  # the piles go by the move, or their step has a fault to report
        by_steps = True
    return by_steps or any(table.face_up not in ("all", "none") for table in dealt)


def _stay_down(rules: Rules) -> set[str]:
    return {name for name, table in rules.groups.items() if getattr(table, "face_up", "") == "none"}


def goal(rules: Rules) -> Condition:
    """Return the rule that says whether a position is won."""
    if not isinstance(rules.goal, str):
        written = _written(rules, "goal", rules.goal, _goal_message(rules, rules.goal))
        if counts := goal_of(rules, rules.goal):
            declare(written.rule, counts)
        return written
    if rules.goal == "runs":
        return _runs_goal(rules)
    total = len(rules.deck) - rules.jokers

    def tableau_is_clear(position: Position) -> bool:
        return not any(map(position.__getitem__, position.names("tableau")))

    def all_are_home(position: Position) -> bool:
        return sum(map(len, map(position.__getitem__, position.names("foundation")))) == total

    def all_but_jokers_are_home(position: Position) -> bool:
        return all(card.joker for name, cards in position.items() if name[0] != "f" for card in cards)

    traits = Goal(needs=rules.goal, sees="rank", made_from=(total,))
    if rules.goal == "clear-tableau":
        return Described(_("Clear every card from the tableau."), declare(tableau_is_clear, traits))
    message = (
        _("Remove all {count} cards.")
        if _has_only_a_heap(rules)
        else _("Move all {count} cards to the foundations.")
    )
    description = message.format(count=total)
    if rules.jokers:
        declare(all_but_jokers_are_home, Traits(sees="rank", footprint=Footprint()))
        return Described(paragraph(description, _("The jokers do not count.")), all_but_jokers_are_home)
    return Described(description, declare(all_are_home, traits))


def end(rules: Rules) -> Condition | None:
    """Return the rule that says whether the game stops, or None if only a win stops it."""
    return _written(rules, "end", rules.end, _("The game ends when {condition}.")) if rules.end else None


def _goal_message(rules: Rules, conditions: Conditions) -> str:
    """Return the sentence for a goal of conditions. The commonest has one of its own."""
    first, *others = listed_tables(conditions) or (None,)
    if (
        first
        and not others
        and first.total in ("f", "f1")
        and first == type(first)(total=first.total, min=first.min)
    ):
        message = (
            _("Remove {count} cards.")
            if _has_only_a_heap(rules)
            else _("Move {count} cards to the foundations.")
        )
        return message.format(count=first.min)
    return _("You win when {condition}.")


def _has_only_a_heap(rules: Rules) -> bool:
    return bool(rules.sets) and all(group.table.takes == "sets" for group in rules.foundation_groups)


def _written(rules: Rules, key: str, conditions: Conditions, message: str) -> Described[[Position], bool]:
    if not conditions:
        raise RuleError(Fault(key, _("list at least one condition.")))
    with blaming(key, 1):
        check_keys(conditions, Scope(rules))
        holds = as_check(verdict(conditions, Scope(rules)))
        rule = declare(lambda position: holds(position, DRAW), conditions_traits(rules, conditions))
        return Described(message.format(condition=clause(rules, conditions)), rule)


def redeal_status(redeals: int) -> Status:
    """Return a status rule that counts down from this many redeals."""

    def status(position: Position) -> str:
        left = redeals - position.redeals_used
        if left <= 0:
            return _("No redeals left")
        return ngettext("{count} redeal left", "{count} redeals left", left).format(count=left)

    return status


def _runs_goal(rules: Rules) -> Condition:
    """Return the goal of having every card in a whole run, which follows `build` and `match` of [tableau]."""
    ranks, match, ascends = rules.rank_order, rules.tableau.match, rules.tableau.build == "up"
    follows = Fit(ranks, "up" if ascends else "down", match).followers
    needed, columns = rules.decks * len(rules.suits), sum(len(group.names) for group in rules.column_groups)
    if columns < needed:
        message = _("the cards make {count} runs, but there are only {columns} columns to hold them.")
        raise RuleError(
            Fault("goal", message.format(count=needed, columns=columns), ("tableau.piles", "decks"))
        )

    def all_are_in_runs(position: Position) -> bool:
        piles = map(position.__getitem__, position.names("tableau"))
        return sum(len(pile) == len(ranks) == run_length(pile, follows) for pile in piles) == needed

    declare(all_are_in_runs, Traits(sees=detail_of(match), footprint=Footprint()))
    first, last = (ranks[0], ranks[-1]) if ascends else (ranks[-1], ranks[0])
    sentence = _(_RUNS.get(match, _RUNS["any"])).format(first=rank_name(first), last=rank_name(last))
    return Described(paragraph(sentence, _(_RUN_COLORS.get(match, ""))), all_are_in_runs)


def _first_with_cards(position: Position, kinds: Sequence[Kind]) -> str | None:
    return next((name for kind in kinds for name in position.names(kind) if position[name]), None)


def _refill_faults(rules: Rules, groups: Sequence[Group[Any]]) -> Iterator[Fault]:
    present = {
        "waste": rules.stock.to == "waste",
        "stock": rules.stock.to != "none",
        "reserve": "r1" in rules.groups,
    }
    for group in groups:
        if absent := [kind for kind in group.table.refill if not present[kind]]:
            yield Fault(f"{group.key}.refill", _(_NO_SUCH_PILE[absent[0]]), ("stock.to", "reserves.piles"))
