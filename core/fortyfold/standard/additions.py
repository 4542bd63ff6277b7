"""The plugin that puts a rule file's limits, sets and steps round the answers of any other plugin."""

from collections.abc import Callable, Sequence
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
from fortyfold.rulefile.entry_keys import selectors_in
from fortyfold.rulefile.figures import OVERLAPPING
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.selectors import OWN, is_relative, words_of
from fortyfold.standard.outcome import turning_up


class Additions:
    """Wraps the deal, the draw and each pile's rule. By then, `rules` must know the game's piles."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @property
    def is_needed(self) -> bool:
        rules = self.rules
        has_figure = any(group.table.shape in OVERLAPPING for group in rules.column_groups)
        lists = (
            rules.limits,
            rules.sets,
            rules.builds,
            rules.pulls,
            rules.deal,
            rules.draw,
            rules.redeal,
            rules.after,
        )
        return has_figure or any(lists)

    @cached_property
    def limits(self) -> Limits:
        return Limits(self.rules, self.rules.limits)

    @cached_property
    def _sets(self) -> Sets:
        return Sets(self.rules, self.rules.sets)

    @cached_property
    def _builds(self) -> list[tuple[Sequence[str], Callable[[PileRule], PileRule]]]:
        found: list[tuple[Sequence[str], Callable[[PileRule], PileRule]]] = []
        for number, entry in enumerate(self.rules.builds, 1):
            with blaming("builds", number):
                found.append((self.rules.select(entry.to), building(self.rules, entry)))
        return found

    @hookimpl(wrapper=True)
    def fortyfold_deal(self) -> Wrapper[Deal]:
        usual = yield
        return self._with_steps(usual) if callable(usual) else usual

    @hookimpl(wrapper=True)
    def fortyfold_move_rule(self, pile: Pile) -> Wrapper[PileRule]:
        rule = yield
        return self.on_pile(pile.name, rule) if isinstance(rule, PileRule) else rule

    @hookimpl(wrapper=True)
    def fortyfold_foundation_rule(self, pile: Pile) -> Wrapper[PileRule]:
        rule = yield
        return self.on_pile(pile.name, rule) if isinstance(rule, PileRule) else rule

    @hookimpl(wrapper=True)
    def fortyfold_stock_rule(self) -> Wrapper[Draw]:
        usual = yield
        return self.limits.on_draw(usual) if callable(usual) else usual

    def on_pile(self, name: str, rule: PileRule) -> PileRule:
        """Return a pile's rule with what the lists add: first what they allow, then what they bar."""
        for names, extended in self._builds:
            rule = extended(rule) if name in names else rule
        for number, entry in enumerate(self.rules.pulls, 1):
            with blaming("pulls", number):
                rule = (
                    pulling(self.rules, entry, name, rule) if name in self.rules.select(entry.from_) else rule
                )
        return self.limits.on_pile(name, with_cover(self.rules, name, self._sets.on_pile(name, rule)))

    def _with_steps(self, usual: Deal) -> Deal:
        rules = self.rules
        shuffles = any(step.shuffle for step in (*rules.deal, *rules.draw, *rules.redeal, *rules.after))
        if not (rules.deal or shuffles):
            return usual
        steps, turn_up = Steps(rules, "deal", rules.deal), turning_up(rules)

        def deal(deck: Cards) -> Position:
            dealt = usual(deck)
            missing = {name: () for name in (*rules.select.names, "stock") if name not in dealt}
            seed = dealt.seed or (seed_from(deck) if shuffles else 0)
            before = Position({**dict(dealt), **missing}, dealt.redeals_used, seed, dealt.state)
            after = steps(before)
            after = turn_up(after, [name for name in after if len(after[name]) != len(before[name])])
            return Position(
                {name: cards for name, cards in after.items() if cards or name in rules.select.names},
                *after.counters,
            )

        if (
            rules.stock.to == "none"
            and any(step.deal or step.place for step in rules.deal)
            and (left := len(deal(rules.deck).get("stock")))
        ):
            message = _(
                "the deal uses {needed} cards, but the decks hold {held}, and no stock takes the rest."
            )
            message = message.format(needed=len(rules.deck) - left, held=len(rules.deck))
            raise RuleError(Fault("deal", message, ("stock.to",)))
        return Described(paragraph(description_of(usual), steps.description), deal)


def kinds_told_apart(rules: Rules) -> frozenset[Kind]:
    """Return the kinds of pile of which the lists treat some otherwise than others of their group."""
    kinds: set[Kind] = set()
    for entry in (*rules.limits, *rules.sets, *rules.pulls, *rules.draw, *rules.redeal, *rules.after):
        texts = list(selectors_in(entry))
        words = [word for text in texts for word in words_of(text)]
        # Words such as "left" and "own:r" go by the places of the piles.
        goes_by_place = any(is_relative(word) and word not in ("own", "source", "target") for word in words)
        for text in texts:
            fixed = (word.removeprefix(OWN) for word in words_of(text))
            names = set(
                rules.select(" ".join(word for word in fixed if word != "stock" and not is_relative(word)))
            )
            whole = {
                name for group in rules.all_groups if names.issuperset(group.names) for name in group.names
            }
            kinds.update(map(kind_of, names if goes_by_place else names - whole))
        if goes_by_place and not (getattr(entry, "to", None) or getattr(entry, "from_", None)):
            kinds.add("tableau")
    return frozenset(kinds)
