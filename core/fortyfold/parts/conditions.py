"""Conditions: turning the tests that a rule file writes into functions, and into words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from operator import not_
from typing import Literal, NamedTuple, TypeAlias

from fortyfold.errors import Fault, RuleError
from fortyfold.i18n import N_, _, game_text, listed
from fortyfold.model.cards import Card, Cards
from fortyfold.model.moves import Move
from fortyfold.model.position import Position
from fortyfold.parts.fits import Fit, run_length, written_fit
from fortyfold.parts.phrases import cards_phrase, is_one_pile, piles_phrase
from fortyfold.rulefile.entry_keys import Condition, Test, listed_tables
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.selectors import SelectorError, Viewpoint, select_cards

Check: TypeAlias = Callable[[Position, Move], bool]
Verdict: TypeAlias = Check | bool  # a bool where the piles of the move settle the matter

REDEALS = "redeals"  # the counter that every game has
_OF_A_MOVE = ("from_", "to", "draw", "single")
_OF_ITS_CARDS = ("whole", "cards", "fits", "fits_bottom", "fits_any", "one_way")
# The keys that mean nothing alone, and the keys that use them.
_USED_BY = {
    ("min", "max"): ("each", "total", "counter", "runs"),
    ("only",): ("each", "total", "top", "bottom"),
    ("build", "match", "step", "wrap"): ("runs", "fits", "fits_bottom", "fits_any"),
}
_LOOKS_AT = {"fits": slice(-1, None), "fits_bottom": slice(0, 1), "fits_any": slice(None)}
# Translators: how a card compares with another, as in "the card is one rank below a top card of …".
_RANKS = {
    "down": N_("one rank below"),
    "up": N_("one rank above"),
    "up-or-down": N_("one rank above or below"),
    "same-rank": N_("of the same rank as"),
    "higher": N_("higher than"),
    "lower": N_("lower than"),
}
_STEPS = {
    "down": N_("{count} ranks below"),
    "up": N_("{count} ranks above"),
    "up-or-down": N_("{count} ranks above or below"),
}
_SUITS = {
    "same-suit": N_("of the same suit as"),
    "same-color": N_("of the same colour as"),
    "alternate-color": N_("of another colour than"),
    "other-suit": N_("of another suit than"),
    "same-suit-or-rank": N_("of the same suit or rank as"),
}


class Scope(NamedTuple):
    """Where a condition is asked: for which game, from which pile, and about which move."""

    rules: Rules
    own: str | None = None
    move: Move | None = None  # any move between the same two piles stands for it
    moment: Literal["before", "after"] = "before"  # whether the move's cards have left their pile

    def piles(self, text: str) -> tuple[str, ...]:
        """Return the piles that a selector names here."""
        ends = (self.move.source, self.move.target) if self.move else (None, None)
        return self.rules.select(text, Viewpoint(self.own, *ends))


@contextmanager
def blaming(key: str, number: int) -> Iterator[None]:
    """Report a `SelectorError` as a fault of one entry of a list. `number` counts from 1."""
    try:
        yield
    except SelectorError as error:
        message = _("entry {number}: {fault}").format(number=number, fault=error)
        raise RuleError(
            Fault(key, message, ("tableau", "foundations", "cells", "reserves", "stock"))
        ) from None


def sample_move(rules: Rules) -> Move:
    """Return some move of a game, with which to try an entry for faults as it loads."""
    return Move(rules.select.names[-1], rules.select.names[-1])


def verdict(conditions: Sequence[Test] | Test | None, scope: Scope) -> Verdict:
    """Return whether all of some conditions hold, or a function that finds out. Raises `SelectorError`."""
    return all_hold([each for test in listed_tables(conditions) or () for each in _verdicts(test, scope)])


def all_hold(verdicts: Sequence[Verdict]) -> Verdict:
    """Join verdicts with "and"."""
    checks = [each for each in verdicts if callable(each)]
    if False in verdicts or not checks:
        return False not in verdicts
    if len(checks) == 1:
        return checks[0]

    def check(position: Position, move: Move) -> bool:
        for each in checks:  # noqa: SIM110 (twice as fast as `all`, and asked of every move)
            if not each(position, move):
                return False
        return True

    return check


def any_holds(verdicts: Sequence[Verdict]) -> Verdict:
    """Join verdicts with "or"."""
    checks = [each for each in verdicts if callable(each)]
    if True in verdicts or not checks:
        return True in verdicts

    def check(position: Position, move: Move) -> bool:
        for each in checks:  # noqa: SIM110 (as above)
            if each(position, move):
                return True
        return False

    return check if len(checks) > 1 else checks[0]


def negated(inner: Verdict) -> Verdict:
    """Return the opposite verdict."""
    return (lambda position, move: not inner(position, move)) if callable(inner) else not inner


def as_check(answer: Verdict) -> Check:
    """Return a verdict as a function, even if it is settled."""
    return answer if callable(answer) else lambda position, move: answer


def tests_in(conditions: Sequence[Test] | Test | None) -> Iterator[Test]:
    """Yield some conditions, and all the tests inside them."""
    for test in listed_tables(conditions) or ():
        yield test
        if isinstance(test, Condition):
            yield from (*(test.any or ()), *tests_in(test.not_))


def _verdicts(test: Test, scope: Scope) -> Iterator[Verdict]:
    yield from _of_the_table(test, scope)
    if scope.move:
        yield from _of_the_move(test, scope, scope.move)
    if isinstance(test, Condition):
        if test.any is not None:
            yield any_holds([verdict(each, scope) for each in test.any])
        yield from (negated(verdict(each, scope)) for each in listed_tables(test.not_) or ())


def check_keys(conditions: Sequence[Test] | Test | None, scope: Scope) -> None:
    """Raise `SelectorError` for a key that has no meaning beside the others, or in this scope."""
    for test in tests_in(conditions):
        _check_keys(test, scope)


def _check_keys(test: Test, scope: Scope) -> None:
    def given(keys: Iterable[str]) -> list[str]:
        return [key.rstrip("_") for key in keys if getattr(test, key) is not None]

    for helpers, users in _USED_BY.items():
        if (idle := given(helpers)) and not given(users):
            keys = listed((f"`{key}`" for key in users), "or")
            raise SelectorError(_("`{key}` has no meaning without {keys}.").format(key=idle[0], keys=keys))
    bounds = ("only",) if given(("top", "bottom")) else ("min", "max", "only")
    if (bare := given(("each", "total", "counter", "top", "bottom"))) and not given(bounds):
        keys = listed((f"`{key}`" for key in bounds), "or")
        raise SelectorError(_("`{key}` has no meaning without {keys}.").format(key=bare[0], keys=keys))
    if not scope.move and (keys_given := given(_OF_A_MOVE + _OF_ITS_CARDS)):
        raise SelectorError(_("`{key}` asks about a move, and there is none here.").format(key=keys_given[0]))
    if scope.moment == "after" and (keys_given := given(_OF_ITS_CARDS)):
        raise SelectorError(
            _("`{key}` can be asked only before the cards have moved.").format(key=keys_given[0])
        )
    rules = scope.rules
    if test.counter not in (None, REDEALS, *rules.counted) and rules.plugins == ("standard",):
        raise SelectorError(_('no step counts "{name}".').format(name=str(test.counter)[:40]))


def _of_the_table(test: Test, scope: Scope) -> Iterator[Verdict]:
    least, most = test.min or 0, float("inf") if test.max is None else test.max
    only = None if test.only is None else select_cards(test.only)

    def every(text: str, holds: Callable[[Cards], bool]) -> Verdict:
        names = scope.piles(text)
        if len(names) == 1:
            (name,) = names
            return lambda position, move: holds(position[name])
        return not names or (lambda position, move: all(map(holds, map(position.__getitem__, names))))

    def is_run(cards: Cards) -> bool:
        return least <= len(cards) == run_length(cards, follows) <= most

    def count(cards: Cards) -> int:
        return len(cards) if only is None else sum(map(only.__contains__, cards))

    if test.empty is not None:
        yield every(test.empty, not_)
    if test.filled is not None:
        yield every(test.filled, bool)
    if test.each is not None:
        yield every(test.each, lambda cards: least <= len(cards) == count(cards) <= most)
    if test.top is not None:
        yield every(test.top, lambda cards: cards[-1] in (only or ()) if cards else False)
    if test.bottom is not None:
        yield every(test.bottom, lambda cards: cards[0] in (only or ()) if cards else False)
    if test.runs is not None:
        follows = written_fit(scope.rules, test).followers
        yield every(test.runs, lambda cards: not cards or is_run(cards))
    if test.total is not None:
        counted = scope.piles(test.total)
        yield lambda position, move: least <= sum(map(count, map(position.__getitem__, counted))) <= most
    if test.counter == REDEALS:
        yield lambda position, move: least <= position.redeals_used <= most
    elif (counter := test.counter) is not None:
        yield lambda position, move: least <= position.state[counter] <= most
    if test.in_order is not None:
        line, ranks = scope.piles(test.in_order), scope.rules.rank_order
        yield lambda position, move: _are_whole_suits(
            [card for name in line for card in position[name]], ranks
        )


def _are_whole_suits(cards: Sequence[Card], ranks: Sequence[int]) -> bool:
    length = len(ranks)
    return len(cards) % length == 0 and all(
        card.rank == ranks[place % length] and card.suit == cards[place - place % length].suit
        for place, card in enumerate(cards)
    )


def _of_the_move(test: Test, scope: Scope, sample: Move) -> Iterator[Verdict]:
    moves_cards = sample.count > 0
    if test.from_ is not None:
        yield sample.source in scope.piles(test.from_) and moves_cards
    if test.to is not None:
        yield sample.target in scope.piles(test.to) and moves_cards
    if test.draw is not None:
        yield test.draw == (not moves_cards and not sample.action)
    if test.single is not None:
        yield moves_cards and (lambda position, move: (move.count == 1) == test.single)
    if test.whole is not None:
        yield moves_cards and (
            lambda position, move: (move.count == len(position[move.source])) == test.whole
        )
    if test.cards is not None:
        cards = select_cards(test.cards)
        yield moves_cards and (lambda position, move: position[move.source][-move.count] in cards)
    for key, which in _LOOKS_AT.items():
        if (text := getattr(test, key)) is not None:
            names = scope.piles(text)
            yield moves_cards and bool(names) and _fits_on(names, which, written_fit(scope.rules, test))
    if test.one_way is not None:
        yield moves_cards and _keeps_direction(scope.piles(test.one_way), scope.rules.rank_order)


def _fits_on(names: Sequence[str], which: slice, fit: Fit) -> Check:
    follows = fit.followers

    def check(position: Position, move: Move) -> bool:
        card = position[move.source][-move.count]
        for name in names:
            for under in position[name][which]:
                if card in follows[under]:
                    return True
        return False

    return check


def _keeps_direction(names: Sequence[str], ranks: Sequence[int]) -> Check:
    def step(under: Card, over: Card) -> int | None:
        return (
            None
            if under.joker or over.joker
            else (ranks.index(over.rank) - ranks.index(under.rank)) % len(ranks)
        )

    def check(position: Position, move: Move) -> bool:
        built = next((position[name] for name in names if len(position[name]) > 1), None)
        if not (built and (pile := position[move.target])):
            return True
        return step(*built[:2]) in (None, step(pile[-1], position[move.source][-move.count]))

    return check


# The words. Translators: each is a clause that follows "if", "only if" or "when".


def clause(rules: Rules, conditions: Sequence[Test] | Test | None) -> str:
    """Return words such as "there is no card in the stock", to follow "if"."""
    return listed(each for test in listed_tables(conditions) or () for each in _clauses(rules, test))


def provided(rules: Rules, conditions: Sequence[Test] | Test | None, rule: str) -> str:
    """Return a clause with its condition before it, if it has one."""
    if not conditions:
        return rule
    return _("if {condition}, {rule}").format(condition=clause(rules, conditions), rule=rule)


def _clauses(rules: Rules, test: Test) -> Iterator[str]:
    if isinstance(test, Condition) and test.says is not None:
        yield game_text(test.says)
        return
    yield from _move_clauses(rules, test)
    yield from _table_clauses(rules, test)
    if isinstance(test, Condition):
        if test.any:
            yield _("either {choices}").format(
                choices=listed((clause(rules, each) for each in test.any), "or")
            )
        yield from (_denied(rules, each) for each in listed_tables(test.not_) or ())


def _denied(rules: Rules, test: Test) -> str:
    if test.empty and test == Test(empty=test.empty):
        return _("there is a card in {piles}").format(piles=piles_phrase(rules, test.empty, "or"))
    if test.filled and test == Test(filled=test.filled):
        return _("there is a gap in {piles}").format(piles=piles_phrase(rules, test.filled, "or"))
    return _("it is not so that {condition}").format(condition=clause(rules, test))


def _table_clauses(rules: Rules, test: Test) -> Iterator[str]:
    def say(text: str | None, one: str, several: str = "", last: str = "and") -> Iterator[str]:
        if text is not None:
            message = several if several and not is_one_pile(rules, text) else one
            yield message.format(piles=piles_phrase(rules, text, last), amount=amount, cards=cards, how=how)

    amount, cards, how = _amount(test), cards_phrase(test.only or ""), comparison(written_fit(rules, test))
    yield from say(test.empty, _("there is no card in {piles}"), last="or")
    yield from say(test.filled, _("there is a card in {piles}"), _("there is no gap in {piles}"))
    if amount:
        in_all = _("the number of cards in {piles} is {amount}")
        yield from say(test.each, in_all, _("the number of cards in each of {piles} is {amount}"))
        yield from say(
            test.total,
            _("the number of cards in {piles} is {amount}, counting only what is {cards}")
            if cards
            else in_all,
        )
    if cards:
        yield from say(test.each, _("every card in {piles} is {cards}"))
    yield from say(
        test.top, _("the top card of {piles} is {cards}"), _("every top card of {piles} is {cards}")
    )
    yield from say(
        test.bottom, _("the bottom card of {piles} is {cards}"), _("every bottom card of {piles} is {cards}")
    )
    yield from say(test.runs, _("every card in {piles} is {how} the card beneath it"))
    if amount:
        yield from say(test.runs, _("the length of every such run is {amount}"))
    yield from say(test.in_order, _("the cards in {piles}, gaps aside, lie in whole suits from low to high"))
    if test.counter == REDEALS:
        yield _("the number of redeals made is {amount}").format(amount=amount)
    elif test.counter is not None:
        yield _("the count “{title}” is {amount}").format(
            title=counter_title(rules, test.counter), amount=amount
        )


def _move_clauses(rules: Rules, test: Test) -> Iterator[str]:
    how = comparison(written_fit(rules, test))
    for text, message in (
        (test.from_, _("the card comes from {piles}")),
        (test.to, _("the card goes to {piles}")),
        (test.fits, _("the card is {how} a top card of {piles}")),
        (test.fits_bottom, _("the card is {how} the bottom card of {piles}")),
        (test.fits_any, _("the card is {how} some card in {piles}")),
        (test.one_way, _("the card keeps to the direction in which building began in {piles}")),
    ):
        if text is not None:
            yield message.format(piles=piles_phrase(rules, text, "or"), how=how)
    if test.cards is not None:
        yield _("the card is {cards}").format(cards=cards_phrase(test.cards))
    if test.draw is not None:
        yield _("you have drawn") if test.draw else _("you have moved a card")
    if test.single is not None:
        yield _("the top card moves alone") if test.single else _("the card lies beneath others")
    if test.whole is not None:
        yield _("the whole pile moves") if test.whole else _("a card stays behind")


def counter_title(rules: Rules, name: str) -> str:
    """Return what the player knows a counter by."""
    return next((game_text(each.title) for each in rules.counters if each.name == name), name)


def comparison(fit: Fit) -> str:
    """Return words such as "one rank below and of the same suit as"."""
    by_rank = (
        _(_STEPS[fit.build]).format(count=fit.step)
        if fit.step > 1 and fit.build in _STEPS
        else _(_RANKS.get(fit.build, ""))
    )
    return listed(filter(None, (by_rank, _(_SUITS.get(fit.match, ""))))) or _("of any rank and suit, next to")


def _amount(test: Test) -> str:
    least, most = test.min or 0, test.max
    if most is None:
        return "" if test.min is None else _("at least {count}").format(count=least)
    if least == most:
        return str(most)
    return (
        _("{first} to {last}").format(first=least, last=most)
        if least
        else _("at most {count}").format(count=most)
    )
