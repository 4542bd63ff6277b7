"""Asking a game's plugins every hook, once, to make its `CompiledRules`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve

from fortyfold.engine.compiled import CompiledRules
from fortyfold.engine.rules import Action, Counter, PileRule
from fortyfold.engine.scoring import Score
from fortyfold.errors import Fault, RuleError
from fortyfold.i18n import _, listed
from fortyfold.model.piles import Pile
from fortyfold.plugins.hook_calls import OWN_RULES, HookCalls
from fortyfold.rulefile.draft import MOST_PILES
from fortyfold.rulefile.reading import unread_tables
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.spelling import did_you_mean
from fortyfold.standard.additions import Additions, kinds_told_apart
from fortyfold.standard.capacity import capacity_faults, follow_the_file
from fortyfold.standard.own_score import own_score, own_score_faults
from fortyfold.standard.written_layout import placed, suits_the_piles


def compile_rules(
    rules: Rules, plugins: Mapping[str, object], inherits_layout: bool = False
) -> tuple[Rules, CompiledRules]:
    """Ask each hook once, and return the rules with the tables that plugins read, and the answers.

    With `inherits_layout`, a layout that was drawn for other piles is dropped, and is no fault.
    Raises one `RuleError` with the faults of all hooks.
    """
    tables_read: dict[str, Any] = {}
    additions = Additions(rules)
    # It comes first, so that it is the innermost wrapper, and other wrappers see what the file says.
    own = {OWN_RULES: additions} if additions.is_needed else {}
    ask = HookCalls(evolve(rules, on_read=tables_read.__setitem__), {**own, **plugins})
    a_function = _("a function")
    a_layout = _("a list of 1 to {most} Piles with different names").format(most=MOST_PILES)
    a_help = _("a dictionary of text")

    def pile_rule(pile: Pile) -> Any:
        hook = "foundation_rule" if pile.kind == "foundation" else "move_rule"
        return ask.required(hook, lambda rule: isinstance(rule, PileRule), _("a PileRule"), pile=pile)

    piles = tuple(ask.required("piles", _is_layout, a_layout) or ())
    rules = additions.rules = evolve(rules, laid_out=tuple(pile.name for pile in piles))
    ask.rules = evolve(ask.rules, laid_out=rules.laid_out)
    compiled = CompiledRules(
        piles=piles,
        pile_rules={
            pile.name: pile_rule(pile) for pile in piles if pile.kind != "stock" or rules.stock.to == "play"
        },
        shuffle=ask.required("shuffle", callable, a_function),
        deal=ask.required("deal", callable, a_function),
        draw=ask.required("stock_rule", callable, a_function),
        actions=_items(ask, "actions", Action, _("a list of Actions")),
        after_move=ask.required("after_move", callable, a_function),
        goal=ask.required("goal", callable, a_function),
        strategy=ask.required("strategy", callable, a_function),
        end=ask.optional("end", callable, a_function),
        score=ask.optional("score", lambda score: isinstance(score, Score), _("a Score")),
        counters=_items(ask, "counters", Counter, _("a list of Counters")),
        statuses=ask.every("status", callable, a_function),
        labels=ask.every("labels", callable, a_function),
        help={key: text for each in ask.every("help", _is_help, a_help) for key, text in each.items()},
    )
    rules, faults = evolve(rules, options=dict(tables_read)), ask.faults
    faults = [_with_redeals_meant(fault, tables_read) for fault in faults]
    faults += _unknown_sections(compiled.help)
    # A hook that failed may never have got to its table, so then only an evident misspelling is reported.
    all_read = not faults or list(plugins) == ["standard"]
    faults += [unknown for unknown in unread_tables(rules) if all_read or unknown.meant]
    if piles and ask.is_default("goal") and follow_the_file(rules, compiled.pile_rules):
        faults += capacity_faults(rules)
    if piles:
        faults += _action_faults(compiled.actions, piles)
        faults += own_score_faults(rules, piles)
        if inherits_layout and not suits_the_piles(rules, piles):
            rules = evolve(rules, layout=())
        try:
            compiled = evolve(compiled, piles=placed(rules, piles))
        except RuleError as error:
            faults += error.faults
    if faults:
        raise RuleError(*faults)
    if compiled.score and ask.is_default("score"):  # only now is it known where its piles lie
        compiled = evolve(compiled, score=own_score(rules, compiled.piles))
    return rules, evolve(
        compiled, limits=tuple(additions.limits.sentences), told_apart=kinds_told_apart(rules)
    )


def _items(ask: HookCalls, hook: str, kind: type, expected: str) -> tuple[Any, ...]:
    """Return the items of the lists that all plugins answer a hook with."""

    def is_list(answer: object) -> bool:
        return isinstance(answer, list | tuple) and all(isinstance(item, kind) for item in answer)

    return tuple(item for answer in ask.every(hook, is_list, expected) for item in answer)


def _action_faults(actions: Sequence[Action], piles: Sequence[Pile]) -> Iterator[Fault]:
    names, pile_names = [action.name for action in actions], [pile.name for pile in piles]
    for action in actions:
        if names.count(action.name) > 1:
            yield Fault("plugins", _('two actions are named "{name}". Rename one.').format(name=action.name))
        if action.pile is not None and action.pile not in pile_names:
            message = _('the action "{name}" is for the pile {pile}, which the game does not have.')
            yield Fault("plugins", message.format(name=action.name, pile=repr(action.pile)[:40]))


def _is_layout(piles: object) -> bool:
    return (
        isinstance(piles, list | tuple)
        and all(isinstance(pile, Pile) for pile in piles)
        and 0 < len({pile.name for pile in piles}) == len(piles) <= MOST_PILES
    )


def _is_help(texts: object) -> bool:
    return isinstance(texts, Mapping) and all(
        isinstance(each, str) for item in texts.items() for each in item
    )


def _unknown_sections(texts: Mapping[str, str]) -> Iterator[Fault]:
    if not texts:
        return
    from fortyfold.standard.help import SECTION_KEYS  # most games open without the help

    message = _('fortyfold_help has text for "{key}", but the sections of the help are {keys}.')
    for key in texts:
        if key not in SECTION_KEYS:
            text = message.format(key=key[:40], keys=listed(SECTION_KEYS))
            yield Fault("plugins", text + did_you_mean(key, SECTION_KEYS))


def _with_redeals_meant(fault: Fault, tables: Mapping[str, object]) -> Fault:
    """Point from a refused `stock.redeals` to the plugin's table that counts this game's redeals."""
    meant = [f"{name}.redeals" for name, options in tables.items() if hasattr(options, "redeals")]
    if fault.key != "stock.redeals" or not meant:
        return fault
    advice = _("This game's redeals are set by {key}.").format(key=listed(meant, "or"))
    return evolve(fault, message=f"{fault.message} {advice}")
