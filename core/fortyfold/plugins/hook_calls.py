"""Calling a hook, checking its answer, and naming the plugin that is at fault."""

from collections.abc import Callable, Mapping
from inspect import isgenerator
from typing import Any

from pluggy import HookCaller, HookImpl

from fortyfold.errors import Fault, RuleError, blame
from fortyfold.i18n import _, listed
from fortyfold.plugins import defaults
from fortyfold.plugins.discovery import manager_of
from fortyfold.rulefile.schema import Rules

OWN_RULES = "(rule file)"  # the name of the plugin that adds a file's limits, sets and steps
LOWERED = " / "  # follows the name of a shorthand, in those of the plugins that are made from its keys

Check = Callable[[Any], bool]


class HookCalls:
    """Asks the plugins of one game. A bad answer is added to `faults`, and None is returned for it."""

    def __init__(self, rules: Rules, plugins: Mapping[str, object]) -> None:
        self.rules = rules
        self._manager = manager_of({"(defaults)": defaults, **plugins})
        self._faults: list[Fault] = []
        self._unanswered: list[str] = []

    @property
    def faults(self) -> list[Fault]:
        """Everything that has gone wrong so far."""
        if not self._unanswered:
            return list(self._faults)
        message = _('no plugin answers {hooks}. Add "standard" to `plugins`, or extend a game.')
        return [
            *self._faults,
            Fault("plugins", message.format(hooks=listed(dict.fromkeys(self._unanswered)))),
        ]

    def is_default(self, hook: str) -> bool:
        """Return whether no plugin takes part in a hook."""
        return all(each.plugin is defaults for each in self._caller(hook).get_hookimpls())

    def required(self, hook: str, check: Check, expected: str, **arguments: object) -> Any:
        """Return the first answer to a hook that must be answered."""
        caller = self._caller(hook)
        # Wrappers alone would be handed None, and fail with a message that hides the cause.
        if all(map(_is_wrapper, caller.get_hookimpls())):
            self._unanswered.append(caller.name)
            return None
        known = len(self._faults)
        answer = self.optional(hook, check, expected, **arguments)
        if answer is None and len(self._faults) == known:
            self._unanswered.append(caller.name)
        return answer

    def optional(self, hook: str, check: Check, expected: str, **arguments: object) -> Any:
        """Return the first answer to a hook, or None if there is none."""
        caller = self._caller(hook)
        answer, faults = self._call(caller, arguments)
        if answer is None and (wrapper := self._wrapper_that_drops_the_answer(caller, arguments)):
            message = _(
                "{hook} of {plugin} is a wrapper that returns nothing. End it with `return` and a rule."
            )
            faults = [Fault("plugins", message.format(hook=caller.name, plugin=wrapper))]
        self._faults += faults
        return self._checked(caller, answer, check, expected)

    def every(self, hook: str, check: Check, expected: str) -> tuple[Any, ...]:
        """Return every plugin's answer to a hook, in the order that the rule file names the plugins."""
        answers = self.optional(hook, lambda each: isinstance(each, list), _("the list that it was given"))
        checked = (
            self._checked(self._caller(hook), each, check, expected) for each in reversed(answers or ())
        )
        return tuple(each for each in checked if each is not None)

    def _caller(self, hook: str) -> HookCaller:
        caller: HookCaller = getattr(self._manager.hook, f"fortyfold_{hook}")
        return caller

    def _call(self, caller: HookCaller, arguments: Mapping[str, object]) -> tuple[Any, list[Fault]]:
        try:
            return caller(rules=self.rules, **arguments), []
        except RuleError as error:
            return None, list(error.faults)
        except (Exception, SystemExit) as error:
            context = _("{hook} of {plugins} failed.").format(hook=caller.name, plugins=_plugins_of(caller))
            return None, [blame(error, context)]

    def _checked(self, caller: HookCaller, answer: Any, check: Check, expected: str) -> Any:
        if answer is None or check(answer):
            return answer
        if isgenerator(answer):
            message = _(
                "{hook} of {plugins} must return {expected}, not a generator. "
                "A hook that yields needs @fortyfold.hookimpl(wrapper=True)."
            )
        else:
            message = _("{hook} of {plugins} must return {expected}, not this {type}.")
        names = _plugins_of(caller)
        text = message.format(hook=caller.name, plugins=names, expected=expected, type=type(answer).__name__)
        self._faults.append(Fault("plugins", text))
        return None

    def _wrapper_that_drops_the_answer(
        self, caller: HookCaller, arguments: Mapping[str, object]
    ) -> str | None:
        """Ask again with one more wrapper each time, and name the one that turns an answer into None."""
        wrappers = list(filter(_is_wrapper, caller.get_hookimpls()))  # innermost first
        for kept in range(len(wrappers) + 1) if wrappers else ():
            left_out = [each.plugin for each in wrappers[kept:]]
            answer, faults = self._call(self._manager.subset_hook_caller(caller.name, left_out), arguments)
            if answer is None:
                return wrappers[kept - 1].plugin_name if kept and not faults else None
        return None


def _is_wrapper(implementation: HookImpl) -> bool:
    return implementation.wrapper or implementation.hookwrapper


def _plugins_of(caller: HookCaller) -> str:
    """Name the plugins that may be at fault. The standard rules are suspected only if there are no others."""
    asked = (each.plugin_name for each in caller.get_hookimpls() if each.plugin is not defaults)
    names = list(dict.fromkeys(name.partition(LOWERED)[0] for name in asked if name != OWN_RULES))
    return listed([name for name in names if name != "standard"] or names, "or")
