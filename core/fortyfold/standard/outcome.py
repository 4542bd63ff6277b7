"""What follows a move by itself, when the game is won, and how many redeals are left."""

from collections.abc import Iterator, Mapping, Sequence

from fortyfold.engine.rules import AfterMove, Condition, Described, Status
from fortyfold.engine.traits import Goal, TurnsUp, declare
from fortyfold.errors import Fault, RuleError
from fortyfold.i18n import N_, _, ngettext
from fortyfold.model.cards import rank_name
from fortyfold.model.moves import Move
from fortyfold.model.piles import Kind
from fortyfold.model.position import Position
from fortyfold.parts.fits import Fit, run_length
from fortyfold.parts.keys import key_sentences, paragraph
from fortyfold.rulefile.column_keys import Cells, Columns, Reserves
from fortyfold.rulefile.schema import Rules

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
    """Return the rule that turns uncovered cards up, and refills a pile that a move has emptied."""
    tables = _refillable_tables(rules)
    if faults := list(_refill_faults(rules, tables)):
        raise RuleError(*faults)
    refills: dict[str, Sequence[Kind]] = {
        name: getattr(table, "refill", ()) for name, table in rules.groups.items()
    }
    turned_up = "trs" if rules.stock.to == "play" else "tr"  # the first letters of the piles' names

    def givers_of(name: str) -> Sequence[Kind]:
        # A column that only a plugin's layout has follows [tableau].
        return refills.get(name, rules.tableau.refill if name[0] == "t" else ())

    def settle(position: Position, move: Move) -> Position:
        touched = (move.source, move.target) if move.count else position.names()
        for emptied in touched if move.action else (move.source,):  # an action may have emptied any pile
            # A reserve that gives its last card to a refill may be refilled in turn.
            while not position.get(emptied) and (giver := _first_with_cards(position, givers_of(emptied))):
                cards = position[giver]
                position = position.replace({giver: cards[:-1], emptied: (cards[-1].up,)})
                touched, emptied = (*touched, giver), giver
        for name in touched:
            if (cards := position[name]) and not cards[-1].face_up and name[0] in turned_up:
                position = position.replace({name: (*cards[:-1], cards[-1].up)})
        return position

    if rules.stock.to != "play" and not rules.jokers:  # the traits allow for neither
        givers = tuple(dict.fromkeys(kind for table in tables.values() for kind in table.refill))
        declare(settle, TurnsUp(refills_from=givers, sees="rank", made_from=tuple(refills.items())))
    hides_cards = any(group.table.face_up != "all" for group in rules.column_groups) or (
        rules.reserves.face_up != "all" and rules.reserves.cards != 1
    )
    sentences = [
        sentence for table in tables.values() for sentence in key_sentences(rules, table, "after-move")
    ]
    return Described(
        paragraph(_("An uncovered card turns face up.") if hides_cards else "", *sentences), settle
    )


def goal(rules: Rules) -> Condition:
    """Return the rule that says whether a position is won."""
    if rules.goal == "runs":
        return _runs_goal(rules)
    total = len(rules.deck) - rules.jokers

    def tableau_is_clear(position: Position) -> bool:
        return not any(map(position.__getitem__, position.names("tableau")))

    def all_are_home(position: Position) -> bool:
        return sum(map(len, map(position.__getitem__, position.names("foundation")))) == total

    def all_but_jokers_are_home(position: Position) -> bool:
        return (
            sum(not card.joker for name in position.names("foundation") for card in position[name]) == total
        )

    traits = Goal(needs=rules.goal, sees="rank", made_from=(total,))
    if rules.goal == "clear-tableau":
        return Described(_("Clear every card from the tableau."), declare(tableau_is_clear, traits))
    description = _("Move all {count} cards to the foundations.").format(count=total)
    if rules.jokers:
        return Described(paragraph(description, _("The jokers do not count.")), all_but_jokers_are_home)
    return Described(description, declare(all_are_home, traits))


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

    first, last = (ranks[0], ranks[-1]) if ascends else (ranks[-1], ranks[0])
    sentence = _(_RUNS.get(match, _RUNS["any"])).format(first=rank_name(first), last=rank_name(last))
    return Described(paragraph(sentence, _(_RUN_COLORS.get(match, ""))), all_are_in_runs)


def _first_with_cards(position: Position, kinds: Sequence[Kind]) -> str | None:
    return next((name for kind in kinds for name in position.names(kind) if position[name]), None)


def _refillable_tables(rules: Rules) -> dict[str, Columns | Cells | Reserves]:
    tables: dict[str, Columns | Cells | Reserves] = {group.key: group.table for group in rules.column_groups}
    others: dict[str, Cells | Reserves] = {"cells": rules.cells, "reserves": rules.reserves}
    return tables | {key: table for key, table in others.items() if table.piles}


def _refill_faults(rules: Rules, tables: Mapping[str, Columns | Cells | Reserves]) -> Iterator[Fault]:
    present = {
        "waste": rules.stock.to == "waste",
        "stock": rules.stock.to != "none",
        "reserve": rules.reserves.piles,
    }
    for key, table in tables.items():
        if absent := [kind for kind in table.refill if not present[kind]]:
            yield Fault(f"{key}.refill", _(_NO_SUCH_PILE[absent[0]]), ("stock.to", "reserves.piles"))
