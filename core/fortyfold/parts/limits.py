"""What a rule file's `limits`, `builds` and `pulls`, and the shape of a figure, add to the rule of a pile."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from attrs import evolve

from fortyfold.engine.rules import Allows, Described, Draw, PileRule, Refusal, description_of
from fortyfold.engine.traits import (
    Draws,
    RunsOut,
    Traits,
    Veto,
    covering,
    declare,
    finest,
    finest_seen,
    joined,
    traits_of,
)
from fortyfold.i18n import _, game_text
from fortyfold.model.cards import Card, Cards, rank_name
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.position import Position
from fortyfold.parts.conditions import (
    Check,
    Scope,
    Verdict,
    all_hold,
    any_holds,
    as_check,
    blaming,
    check_keys,
    clause,
    comparison,
    negated,
    provided,
    sample_move,
    tests_in,
    verdict,
)
from fortyfold.parts.fits import run_length, written_fit
from fortyfold.parts.keys import key_sentence, paragraph
from fortyfold.parts.phrases import cards_phrase, piles_phrase, sentence
from fortyfold.parts.piles import all_of
from fortyfold.parts.written_traits import conditions_traits, limits_traits
from fortyfold.rulefile.column_keys import Columns
from fortyfold.rulefile.entry_keys import Building, Limit, Pull, Test, selectors_in
from fortyfold.rulefile.figures import OVERLAPPING
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.selectors import SelectorError, Viewpoint, is_relative, words_of


class Limits:
    """Some entries of `limits`. Each is worked out once for the two piles of a move, and then remembered."""

    def __init__(self, rules: Rules, limits: Sequence[Limit]) -> None:
        self._rules = rules
        self._targets: set[str] = set()  # the piles whose rules must ask, as cards arrive and as they leave
        self._sources: set[str] = set()
        self._refusals: list[tuple[Limit, Refusal]] = []
        for number, limit in enumerate(limits, 1):
            with blaming("limits", number):
                if limit.draw and (limit.from_ or limit.to or limit.cards):
                    raise SelectorError(_("a limit on the draw has no `from`, `to` or `cards`."))
                scope = self._scope(limit, DRAW if limit.draw else sample_move(rules))
                check_keys(limit.when, scope)
                check_keys(limit.needs, scope)
                self._permits(limit, scope)
                self._refusals.append((limit, Refusal(_limit_sentence(rules, limit))))
                self._targets.update(rules.select(limit.to or ""))
                givers = rules.select(limit.from_) if limit.from_ else rules.select.names
                self._sources.update(() if limit.draw or limit.to else givers)
        self._between = cache(self._checks_between)
        self._like_source = _first_alike(rules, limits)
        self._allows = declare(self._veto(), limits_traits(rules, [each for each in limits if not each.draw]))

    def sentences(self, *, on_draw: bool = False) -> list[str]:
        """Return what the help says of the limits on moves, or of those on the draw."""
        told = ((limit, refusal) for limit, refusal in self._refusals if limit.says != "")
        return [refusal.reason for limit, refusal in told if bool(limit.draw) == on_draw]

    def sentences_by_pile(self) -> Iterator[tuple[str, str]]:
        """Yield each pile that a limit names, after `to` or else after `from`, with that limit's sentence."""
        for limit, refusal in self._refusals:
            if limit.says != "":
                yield from (
                    (name, refusal.reason) for name in self._rules.select(limit.to or limit.from_ or "")
                )

    def on_pile(self, name: str, rule: PileRule) -> PileRule:
        """Return a pile's rule with these limits."""
        is_bound = name in self._targets or (name in self._sources and (rule.lifts or rule.pulls))
        return evolve(rule, allows=all_of(rule.allows, self._allows)) if is_bound else rule

    def on_draw(self, usual: Draw) -> Draw:
        """Return the stock's rule with these limits."""
        if not (checks := self._checks(DRAW)):
            return usual

        def draw(position: Position) -> Position | Refusal | None:
            for permits, refusal in checks:
                if not permits(position, DRAW):
                    return refusal
            return usual(position)

        traits, runs_out = traits_of(usual), None
        if isinstance(traits, RunsOut) or (isinstance(traits, Draws) and not traits.redeals):
            runs_out = RunsOut(redeals=traits.redeals if isinstance(traits, RunsOut) else 0)
        limits = [limit for limit, _refusal in self._refusals if limit.draw]
        declare(draw, covering(runs_out, traits, limits_traits(self._rules, limits)))
        return Described(paragraph(description_of(usual), *self.sentences(on_draw=True)), draw)

    def _veto(self) -> Allows:
        between, like_source = self._between, self._like_source

        def allows(position: Position, move: Move) -> bool | Refusal:
            for permits, refusal in between(like_source[move.source], move.target):
                if not permits(position, move):
                    return refusal
            return True

        return allows

    def _checks_between(self, source: str, target: str) -> list[tuple[Check, Refusal]]:
        return self._checks(Move(source, target))

    def _checks(self, move: Move) -> list[tuple[Check, Refusal]]:
        """Return the tests that a move between these two piles must pass, each with its refusal."""
        select = self._rules.select
        return [
            (as_check(permits), refusal)
            for limit, refusal in self._refusals
            if bool(limit.draw) == (move == DRAW)
            and (not limit.from_ or move.source in select(limit.from_))
            and (not limit.to or move.target in select(limit.to))
            and (permits := self._permits(limit, self._scope(limit, move))) is not True
        ]

    def _scope(self, limit: Limit, move: Move) -> Scope:
        return Scope(self._rules, move.target if limit.to else move.source, move)

    def _permits(self, limit: Limit, scope: Scope) -> Verdict:
        concerns = limit.cards is None or verdict(Test(cards=limit.cards), scope)
        is_met = limit.needs is not None and verdict(limit.needs, scope)
        return any_holds([negated(all_hold([concerns, verdict(limit.when, scope)])), is_met])


def _first_alike(rules: Rules, limits: Sequence[Limit]) -> dict[str, str]:
    """Return, for each pile, the first one whose cards these limits treat in the same way."""
    names = rules.select.names
    tests = [test for limit in limits for each in (limit.when, limit.needs) for test in tests_in(each)]
    givers = list(filter(None, [*(limit.from_ for limit in limits), *(test.from_ for test in tests)]))
    goes_by_source = any(
        word == "source" or (is_relative(word) and word != "target" and not limit.to)
        for limit in limits
        for text in selectors_in(limit)
        for word in words_of(text)
    )
    if goes_by_source or any(is_relative(word) for text in givers for word in words_of(text)):
        return {name: name for name in names}
    named, firsts = list(map(rules.select, givers)), dict[tuple[bool, ...], str]()
    return {name: firsts.setdefault(tuple([name in each for each in named]), name) for name in names}


def _limit_sentence(rules: Rules, limit: Limit) -> str:
    if limit.says:
        return game_text(limit.says)
    # Translators: {card} is "a card" or "a King", and {condition} a clause such as "there is no card in …".
    allowed, never = {
        (True, True): (
            _("{card} may move from {source} to {target} only if {condition}"),
            _("{card} may not move from {source} to {target}"),
        ),
        (True, False): (
            _("{card} may move from {source} only if {condition}"),
            _("{card} may not move from {source}"),
        ),
        (False, True): (
            _("{card} may move to {target} only if {condition}"),
            _("{card} may not move to {target}"),
        ),
        (False, False): (_("{card} may move only if {condition}"), _("{card} may not move")),
    }[bool(limit.from_), bool(limit.to)]
    if limit.draw:
        allowed, never = _("you may draw only if {condition}"), _("you may not draw")
    rule = (allowed if limit.needs else never).format(
        card=cards_phrase(limit.cards) if limit.cards else _("a card"),
        source=piles_phrase(rules, limit.from_ or "", "or"),
        target=piles_phrase(rules, limit.to or "", "or"),
        condition=clause(rules, limit.needs),
    )
    return sentence(provided(rules, limit.when, rule))


def with_cover(rules: Rules, name: str, rule: PileRule) -> PileRule:
    """Return the rule of a place in a figure: nothing moves from it or to it while other places cover it."""
    keys = rules.groups.get(name)
    if not isinstance(keys, Columns) or keys.shape not in OVERLAPPING:
        return rule
    covers, with_partner = rules.select("covering", Viewpoint(name)), keys.with_cover

    def allows(position: Position, move: Move) -> bool | Refusal:
        for cover in covers:
            if position[cover] and not (with_partner and cover in (move.source, move.target)):
                return bool(cards := position[name]) and covered(cards[-1])
        return True

    @cache  # listing the legal moves meets many covered cards
    def covered(card: Card) -> Refusal:
        return Refusal(_("{card} is covered.").format(card=card.label))

    declare(allows, Veto(singles_out=("tableau",), limits_moves=True, relents=not with_partner, sees="rank"))
    said = _("A card can be played only when no card overlaps it.")
    description = paragraph(said, rule.description, key_sentence(rules, keys, "with_cover"))
    return evolve(
        rule, description=description, allows=all_of(allows, rule.allows) if covers else rule.allows
    )


def building(rules: Rules, entry: Building) -> Callable[[PileRule], PileRule]:
    """Return a function that adds a further way of building to a pile's rule."""
    fit = written_fit(rules, entry)
    follows = fit.followers
    said = _("A card may also go here if it is {how} the top card.").format(how=comparison(fit))
    low, high = (rank_name(rules.rank_order[end]) for end in (0, -1))
    corner = _("{high} and {low} are neighbours.").format(low=low, high=high) if entry.wrap else ""
    said = paragraph(said, corner, _("Cards that lie in this way may move together.") if entry.run else "")

    @cache  # so that like piles still share their functions
    def extended(rule: PileRule) -> PileRule:
        def lifts(cards: Cards) -> Sequence[int]:
            return [*(rule.lifts(cards) if rule.lifts else ()), *range(2, run_length(cards, follows) + 1)]

        def accepts(cards: Cards, arriving: Cards) -> bool | Refusal:
            if cards and arriving[0] in follows[cards[-1]] and (entry.run or len(arriving) == 1):
                return True
            # Such a run goes wherever its deepest card could go alone.
            is_run = entry.run and run_length(arriving, follows) == len(arriving)
            return rule.accepts(cards, arriving[:1] if is_run else arriving) if rule.accepts else False

        declare(lifts, Traits(sees=finest(fit.sees, finest_seen(rule.lifts))))
        declare(accepts, Traits(sees=finest(fit.sees, finest_seen(rule.accepts))))
        description = paragraph(rule.description, said if entry.says is None else game_text(entry.says))
        return evolve(
            rule, description=description, lifts=lifts if entry.run else rule.lifts, accepts=accepts
        )

    return extended


def pulling(rules: Rules, entry: Pull, name: str, rule: PileRule) -> PileRule:
    """Return a pile's rule, extended so that any of its face-up cards may be pulled out alone."""
    check_keys(entry.when, Scope(rules, name))
    holds, usual = as_check(verdict(entry.when, Scope(rules, name))), rule.pulls
    said = sentence(provided(rules, entry.when, _("any face-up card may be pulled out and played alone")))

    def pulls(position: Position) -> bool:
        return holds(position, DRAW) or bool(usual and usual(position))

    earlier = [traits_of(usual)] if usual else []
    return evolve(
        rule,
        description=paragraph(rule.description, said if entry.says is None else game_text(entry.says)),
        pulls=declare(pulls, joined(conditions_traits(rules, entry.when, [name]), *earlier)),
    )
