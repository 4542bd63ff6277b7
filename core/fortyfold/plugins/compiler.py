"""Asking a game's plugins every hook, once, to make its `CompiledRules`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve

from fortyfold.engine.compiled import CompiledRules
from fortyfold.engine.rules import Action, Counter, PileRule
from fortyfold.engine.scoring import Score
from fortyfold.errors import Fault, RuleError
from fortyfold.help import SECTION_KEYS
from fortyfold.i18n import _, listed
from fortyfold.model.piles import Pile
from fortyfold.plugins.hook_calls import LOWERED, OWN_RULES, HookCalls
from fortyfold.plugins.names import plain_name
from fortyfold.rulefile.draft import MOST_PILES
from fortyfold.rulefile.reader import unread_tables
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.spelling import did_you_mean, find
from fortyfold.standard.additions import Additions, kinds_told_apart
from fortyfold.standard.capacity import capacity_faults, follow_the_file
from fortyfold.standard.lowering import Shorthand
from fortyfold.standard.own_score import own_score, own_score_faults
from fortyfold.standard.written_layout import placed, screens_of, suits_the_piles


def compile_rules(
    rules: Rules, plugins: Mapping[str, object], inherits_layout: bool = False
) -> tuple[Rules, CompiledRules]:
    """Ask each hook once, and return the rules with the tables that plugins read, and the answers.

    With `inherits_layout`, a layout that was drawn for other piles is dropped, and is no fault.
    Raises one `RuleError` with the faults of all hooks.
    """
    tables_read: dict[str, Any] = {}
    reading = evolve(rules, on_read=tables_read.__setitem__)
    general = rules  # with every shorthand lowered

    def game() -> Rules:
        return general

    # The file's own lists come first, so that they are the innermost wrapper and plugins see what they add.
    additions = [Additions(rules, game)]
    in_order: dict[str, object] = {OWN_RULES: additions[0]} if additions[0].is_needed else {}
    lowered: dict[str, str] = {}  # for each key that a shorthand has set, what the author wrote instead
    for name, plugin in plugins.items():
        try:
            keys = _keys_of(name, plugin, reading)
            shorthand = Shorthand(general, keys, game) if keys else None
        except RuleError as error:
            faults = [_with_redeals_meant(fault, tables_read) for fault in error.faults]
            misspelt = (each for each in unread_tables(evolve(rules, options=tables_read)) if each.meant)
            raise RuleError(*faults, *misspelt) from None
        if shorthand:
            general, additions = shorthand.after, [*additions, shorthand]
            lowered |= dict.fromkeys(keys, find(plain_name(name), tables_read) or "plugins")
            in_order |= {f"{name}{LOWERED}answers": shorthand.answers, f"{name}{LOWERED}lists": shorthand}
        in_order[name] = plugin
    ask = HookCalls(reading, in_order)
    a_function = _("a function")
    a_layout = _("a list of 1 to {most} Piles with different names").format(most=MOST_PILES)
    a_help = _("a dictionary of text")

    def pile_rule(pile: Pile) -> Any:
        hook = "foundation_rule" if pile.kind == "foundation" else "move_rule"
        return ask.required(hook, lambda rule: isinstance(rule, PileRule), _("a PileRule"), pile=pile)

    piles = tuple(ask.required("piles", _is_layout, a_layout) or ())
    names = tuple(pile.name for pile in piles)
    rules, general, ask.rules = (evolve(each, laid_out=names) for each in (rules, general, reading))
    compiled = CompiledRules(
        rules=general,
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
    faults = [_with_redeals_meant(_as_written(fault, rules, lowered), tables_read) for fault in faults]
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
            screens = {screen: placed(rules, piles, screen) for screen in screens_of(rules)}
            compiled = evolve(compiled, piles=placed(rules, piles), screens=screens)
        except RuleError as error:
            faults += error.faults
    if faults:
        raise RuleError(*faults)
    if compiled.score and ask.is_default("score"):  # only now is it known where its piles lie
        compiled = evolve(compiled, score=own_score(rules, compiled.piles))
    limits = dict.fromkeys(sentence for each in additions for sentence in each.limits.sentences())
    told_apart = frozenset(kind for each in additions for kind in kinds_told_apart(general, each.written))
    by_pile = tuple(pair for each in additions for pair in each.limits.sentences_by_pile())
    return rules, evolve(compiled, limits=tuple(limits), limits_by_pile=by_pile, told_apart=told_apart)


def _keys_of(name: str, plugin: object, rules: Rules) -> Mapping[str, Any]:
    """Return the keys that a plugin stands for. No other hook can be asked if this one fails."""
    if not hasattr(plugin, "fortyfold_keys"):
        return {}
    ask = HookCalls(rules, {name: plugin})
    answers = ask.every("keys", lambda keys: isinstance(keys, Mapping), _("a dictionary of keys"))
    if ask.faults:
        raise RuleError(*ask.faults)
    return answers[0] if answers else {}


def _as_written(fault: Fault, rules: Rules, lowered: Mapping[str, str]) -> Fault:
    """Move a fault in a list that only a shorthand has written to that shorthand's table."""
    is_lowered = fault.key in lowered and getattr(rules, fault.key, None) == ()
    return evolve(fault, key=lowered[fault.key]) if is_lowered else fault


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
