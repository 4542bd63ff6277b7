"""What the lists of the rule language, such as `limits` and `deal`, add to the answers of any plugin."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from fortyfold.engine.hookspecs import hookimpl
from fortyfold.engine.rules import Deal, Described, Draw, PileRule, Wrapper, description_of
from fortyfold.errors import Fault, RuleError
from fortyfold.i18n import _
from fortyfold.model.cards import Cards
from fortyfold.model.piles import Kind, Pile, kind_of
from fortyfold.model.position import Position
from fortyfold.model.shuffling import seed_from
from fortyfold.parts.conditions import blaming
from fortyfold.parts.keys import paragraph
from fortyfold.parts.limits import Limits, building, pulling, with_cover
from fortyfold.parts.sets import Sets
from fortyfold.parts.written_steps import Steps
from fortyfold.rulefile.entry_keys import StepKeys, selectors_in
from fortyfold.rulefile.figures import OVERLAPPING
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.selectors import OWN, is_relative, select_cards, words_of
from fortyfold.standard.outcome import turning_up

ADDED_LISTS = ("limits", "builds", "pulls", "deal", "after")


class Additions:
    """A plugin that wraps the deal, the draw and each pile's rule.

    `written` has the lists that it adds: those of a rule file, or of a shorthand. `game` gives the whole
    game's rules, which by the first hook must know its piles.
    """

    def __init__(self, written: Rules, game: Callable[[], Rules]) -> None:
        self.written, self._game = written, game
        self._has_figure = any(group.table.shape in OVERLAPPING for group in written.column_groups)

    @property
    def is_needed(self) -> bool:
        return self._has_figure or any(
            getattr(self.written, key) for key in (*ADDED_LISTS, "sets", "draw", "redeal")
        )

    @cached_property
    def limits(self) -> Limits:
        return Limits(self._game(), self.written.limits)

    @cached_property
    def _sets(self) -> Sets:
        return Sets(self._game(), self.written.sets)

    @cached_property
    def _builds(self) -> list[tuple[Sequence[str], Callable[[PileRule], PileRule]]]:
        found: list[tuple[Sequence[str], Callable[[PileRule], PileRule]]] = []
        for number, entry in enumerate(self.written.builds, 1):
            with blaming("builds", number):
                found.append((self._game().select(entry.to), building(self._game(), entry)))
        return found

    @hookimpl(wrapper=True)
    def fortyfold_deal(self) -> Wrapper[Deal]:
        usual = yield
        return self._with_steps(usual) if callable(usual) else usual

    @hookimpl(wrapper=True)
    def fortyfold_move_rule(self, pile: Pile) -> Wrapper[PileRule]:
        rule = yield
        return self.on_pile(pile, rule) if isinstance(rule, PileRule) and self.wraps(pile) else rule

    @hookimpl(wrapper=True)
    def fortyfold_foundation_rule(self, pile: Pile) -> Wrapper[PileRule]:
        self.limits.sentences()  # a foundation's help reads the limits, so their faults must come first
        return (yield from self.fortyfold_move_rule(pile))

    @hookimpl(wrapper=True)
    def fortyfold_stock_rule(self) -> Wrapper[Draw]:
        usual = yield
        return self.limits.on_draw(usual) if callable(usual) else usual

    def wraps(self, pile: Pile) -> bool:
        """Return whether the lists go round whatever rule the plugins give a pile."""
        return True

    def on_pile(self, pile: Pile, rule: PileRule) -> PileRule:
        """Return a pile's rule with what the lists add: first what they allow, then what they bar."""
        name, rules = pile.name, self._game()
        for names, extended in self._builds:
            rule = extended(rule) if name in names else rule
        for number, entry in enumerate(self.written.pulls, 1):
            with blaming("pulls", number):
                rule = pulling(rules, entry, name, rule) if name in rules.select(entry.from_) else rule
        rule = self._sets.on_pile(name, rule)
        return self.limits.on_pile(name, with_cover(rules, name, rule) if self._has_figure else rule)

    def _with_steps(self, usual: Deal) -> Deal:
        rules, written = self._game(), self.written
        shuffles = any(
            step.shuffle for step in (*written.deal, *written.draw, *written.redeal, *written.after)
        )
        if not (written.deal or shuffles):
            return usual
        steps, turn_up = Steps(rules, "deal", written.deal), turning_up(rules)

        def deal(deck: Cards) -> Position:
            dealt = usual(deck)
            missing = {name: () for name in (*rules.select.names, "stock") if name not in dealt}
            seed = seed_from(deck) if shuffles else dealt.seed
            before = Position({**dict(dealt), **missing}, dealt.redeals_used, seed, dealt.state)
            after = steps(before)
            after = turn_up(after, [name for name in after if len(after[name]) != len(before[name])])
            piles = {name: cards for name, cards in after.items() if cards or name in rules.select.names}
            return Position(piles, *after.counters)

        if any(step.deal or step.place for step in written.deal):
            _check_sample(rules, written.deal, deal(rules.deck))
        return Described(paragraph(description_of(usual), steps.description), deal)


def _check_sample(rules: Rules, steps: Sequence[StepKeys], dealt: Position) -> None:
    """Raise `RuleError` if the steps of a deal leave cards over, or cannot find those that they place."""
    if rules.stock.to == "none" and (left := len(dealt.get("stock"))):
        message = _("the deal uses {needed} cards, but the decks hold {held}, and no stock takes the rest.")
        message = message.format(needed=len(rules.deck) - left, held=len(rules.deck))
        raise RuleError(Fault("deal", message, ("stock.to",)))
    placed = (step for step in steps if step.place and step.cards and not step.when)
    for step in placed if not any(step.sink or step.collect or step.close_up for step in steps) else ():
        names = rules.select(step.place or "")
        texts = step.cards if isinstance(step.cards, tuple) else (step.cards or "",) * len(names)
        for name, text in zip(names, texts, strict=True):
            if select_cards(text).isdisjoint(dealt[name][:1]):
                message = _('the deal has no "{cards}" left to place on {pile}.').format(
                    cards=text[:40], pile=name
                )
                raise RuleError(Fault("deal", message, ("decks", "ranks", "suits", "foundations")))


def kinds_told_apart(rules: Rules, written: Rules) -> frozenset[Kind]:
    """Return the kinds of pile of which the lists or a figure treat some unlike others of their group."""
    is_figure = any(group.table.shape in OVERLAPPING for group in written.column_groups)
    kinds: set[Kind] = {"tableau"} if is_figure else set()
    for key in ("limits", "sets", "pulls", "draw", "redeal", "after"):
        for number, entry in enumerate(getattr(written, key), 1):
            with blaming(key, number):
                kinds.update(_kinds_singled_out(rules, entry))
    return frozenset(kinds)


def _kinds_singled_out(rules: Rules, entry: object) -> Iterator[Kind]:
    texts = list(selectors_in(entry))
    words = [word for text in texts for word in words_of(text)]
    # Words such as "left" and "own:r" go by the places of the piles.
    goes_by_place = any(is_relative(word) and word not in ("own", "source", "target") for word in words)
    for text in texts:
        fixed = (word.removeprefix(OWN) for word in words_of(text))
        names = set(
            rules.select(" ".join(word for word in fixed if word != "stock" and not is_relative(word)))
        )
        whole = {name for group in rules.all_groups if names.issuperset(group.names) for name in group.names}
        yield from map(kind_of, names if goes_by_place else names - whole)
    if goes_by_place and not (getattr(entry, "to", None) or getattr(entry, "from_", None)):
        yield "tableau"
