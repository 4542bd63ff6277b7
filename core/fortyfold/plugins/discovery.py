"""Finding plugins: entry points, and single files in the player's folder."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from importlib.metadata import EntryPoint, entry_points
from importlib.resources.abc import Traversable
from importlib.util import spec_from_file_location
from inspect import isgeneratorfunction, signature
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import pluggy
from attrs import evolve

from fortyfold.engine import hookspecs
from fortyfold.errors import CodeFault, Fault, PluginError, RuleError, blame
from fortyfold.i18n import _, listed
from fortyfold.plugins.names import PREFIX, name_in_rules, plain_name, plugin_address, resolve
from fortyfold.plugins.paths import files_in, misnamed_as
from fortyfold.rulefile.spelling import did_you_mean, find
from fortyfold.standard import plugin as standard_plugin

BUNDLED_PACKAGE = "fortyfold_variants."
# These offer no games, so each is imported only when a game names it.
MECHANICS_PACKAGE = f"{BUNDLED_PACKAGE}mechanics."
_STANDARD = f"{PREFIX}standard"


def manager_of(plugins: Mapping[str, object]) -> pluggy.PluginManager:
    """Return a manager that holds just these plugins. The last one is asked first."""
    manager = pluggy.PluginManager("fortyfold")
    manager.add_hookspecs(hookspecs)
    for name, plugin in plugins.items():
        if not manager.is_registered(plugin):
            manager.register(plugin, name)
    return manager


class _Candidate(NamedTuple):
    """A plugin that has been found, but not imported."""

    name: str
    origin: str  # its module, or its file
    load: Callable[[], object]

    @property
    def is_bundled(self) -> bool:
        return self.origin.startswith(BUNDLED_PACKAGE)


class Plugins:
    """Every plugin under its address, and what went wrong with those that cannot be loaded.

    `modules` maps names to modules in place of entry points, which phone and frozen builds lose.
    """

    def __init__(self, folder: Path, modules: Mapping[str, str] | None = None) -> None:
        self.broken: dict[str, CodeFault] = {}  # by address
        self.clashes: list[str] = []
        self.bundled_files: list[Traversable] = []
        self.other_files: list[Traversable] = []
        self._folder = folder
        self._candidates: dict[str, _Candidate] = {}
        self._loaded: dict[str, object] = {_STANDARD: standard_plugin}
        for candidate in sorted(_candidates(folder, modules), key=lambda each: not each.is_bundled):
            self._add(candidate)

    @property
    def names(self) -> list[str]:
        """The addresses of all plugins, the broken ones too."""
        return [_STANDARD, *self._candidates]

    @property
    def taken_names(self) -> list[str]:
        """The names that a new plugin cannot have. Every bundled one gives way but `standard`."""
        return ["standard", *(name for name in self._candidates if not name.startswith(PREFIX))]

    @property
    def packages(self) -> set[str]:
        """The top-level packages of the plugins that are not single files."""
        origins = (
            each.origin for each in self._candidates.values() if Path(each.origin).parent != self._folder
        )
        return {re.split("[.:]", origin)[0] for origin in origins}

    def get(self, name: str, *, saved: bool = False) -> tuple[str, object]:
        """Return a plugin's name in resolved rules, and its module. Raise `RuleError` if it cannot be had.

        A `saved` name is resolved already, so no other plugin of that name can stand in for it.
        """
        found = find(plugin_address(name), self.names) if saved else resolve(name, self.names)
        if found is None:
            raise RuleError(Fault("plugins", self._why_missing(plain_name(name))))
        if found not in self._loaded and found not in self.broken:
            self._load(found)
        if found in self.broken:
            raise RuleError(self.broken[found])
        return name_in_rules(found), self._loaded[found]

    def is_own(self, name: str) -> bool:
        """Return whether a name means a plugin that the player has added."""
        found = resolve(name, self.names)
        return found in self._candidates and not self._candidates[found].is_bundled

    def tour_files(self, problems: list[str]) -> list[tuple[Traversable, bool]]:
        """Return each tour on offer, and whether it is bundled. A plugin that fails adds to `problems`."""
        offered = []
        for name, candidate in self._candidates.items():
            if name not in self._loaded:  # it is broken, or a mechanic
                continue
            try:
                files = _files_from(manager_of({name: self._loaded[name]}).hook.fortyfold_tour_files)
            except (Exception, SystemExit) as error:
                context = _('The tours of the plugin "{name}" are left out.').format(name=candidate.name)
                problems.append(str(_fault_of(candidate, error, context)))
            else:
                offered += [(file, candidate.is_bundled) for file in files]
        return offered

    def _add(self, candidate: _Candidate) -> None:
        name = PREFIX + candidate.name if candidate.is_bundled else candidate.name
        if not candidate.is_bundled and (name != plain_name(name) or find(name, self.taken_names)):
            message = _('{file} is not loaded: there is a plugin "{name}" already. Rename it.')
            self.clashes.append(message.format(file=candidate.origin, name=name))
            return
        self._candidates[name] = candidate
        if not candidate.origin.startswith(MECHANICS_PACKAGE):
            self._load(name)

    def _load(self, name: str) -> None:
        candidate = self._candidates[name]
        try:
            plugin = candidate.load()
            offered = _files_from(_checked_manager(name, plugin).hook.fortyfold_rule_files)
        except (Exception, SystemExit) as error:
            context = _('The plugin "{name}" cannot be loaded.').format(name=candidate.name)
            self.broken[name] = _fault_of(candidate, error, context)
        else:
            self._loaded[name] = plugin
            (self.bundled_files if candidate.is_bundled else self.other_files).extend(offered)

    def _why_missing(self, name: str) -> str:
        known = [each for each in dict.fromkeys(map(plain_name, self.names)) if each != name]
        advice = misnamed_as(name, self._folder, ".py") or did_you_mean(name, known).strip()
        return " ".join(
            [
                _('there is no plugin "{name}".').format(name=name[:100]),
                advice or _("Install it, or put its .py file in {folder}.").format(folder=self._folder),
                _("The plugins are {names}.").format(names=listed(known)),
            ]
        )


def _fault_of(plugin: _Candidate, error: BaseException, context: str) -> CodeFault:
    fault = blame(error, context)
    message = f"{error}\n{context}" if isinstance(error, PluginError) else fault.message
    return evolve(fault, message=message, file=fault.file or plugin.origin)


def _checked_manager(name: str, plugin: object) -> pluggy.PluginManager:
    """Return a manager of this one plugin. Raise `PluginError` if a hook is misspelt or unmarked."""
    known = [hook for hook in vars(hookspecs) if hook.startswith("fortyfold_")]
    try:
        manager = manager_of({name: plugin})
    except pluggy.PluginValidationError as error:
        slips = (
            slip for hook in known if hasattr(plugin, hook) for slip in _slips(hook, getattr(plugin, hook))
        )
        raise PluginError(" ".join(slips) or " ".join(str(error).split())) from None
    try:
        manager.check_pending()
    except pluggy.PluginValidationError:
        hook = next(hook for hook in vars(manager.hook) if hook not in known)
        advice = did_you_mean(hook, known).strip() or _("Only a hook may be marked with @hookimpl.")
        raise PluginError(" ".join([_("there is no hook {hook}.").format(hook=hook), advice])) from None
    for hook in known:
        if hasattr(plugin, hook) and not getattr(manager.hook, hook).get_hookimpls():
            raise PluginError(_("{hook} needs the decorator @fortyfold.hookimpl.").format(hook=hook))
    return manager


def _slips(hook: str, function: Callable[..., object]) -> Iterator[str]:
    """Yield, in plain words, what pluggy refuses about a hook's function."""
    offered = list(signature(getattr(hookspecs, hook)).parameters)
    for name, parameter in signature(function).parameters.items():
        if name not in offered and parameter.default is parameter.empty:
            yield _('{hook} has no argument "{name}".').format(hook=hook, name=name) + did_you_mean(
                name, offered
            )
            yield _("It may take {names}.").format(names=listed(offered)) if offered else _("It takes none.")
    options = getattr(function, "fortyfold_impl", {})
    if (options.get("wrapper") or options.get("hookwrapper")) and not isgeneratorfunction(function):
        message = _("{hook} is marked as a wrapper, so it must get the usual rule with `rule = yield`.")
        yield message.format(hook=hook)


def _files_from(hook: pluggy.HookCaller) -> list[Traversable]:
    """Return the TOML files that a hook offers."""
    listed_files = [file for answer in hook() for file in _as_list(answer)]
    offered = [Path(file) if isinstance(file, str) else file for file in listed_files]
    # Path is named first because checking a protocol is slow, and there are hundreds of files.
    if not all(isinstance(file, Path | Traversable) for file in offered):
        message = _("{hook} must return a list of Path or Traversable objects.")
        raise PluginError(message.format(hook=hook.name))
    return [file for file in offered if file.name.lower().endswith(".toml")]


def _as_list(answer: Any) -> list[Any]:
    return list(answer) if isinstance(answer, Iterable) and not isinstance(answer, str) else [answer]


def _candidates(folder: Path, modules: Mapping[str, str] | None) -> Iterator[_Candidate]:
    if modules is None:
        for point in entry_points(group="fortyfold"):
            yield _Candidate(point.name, point.value, point.load)
    else:
        for name, module in modules.items():
            yield _Candidate(name, module, EntryPoint(name, module, "fortyfold").load)
    for file in files_in(folder):
        if file.suffix.lower() == ".py" and not file.name.startswith("_"):
            yield _Candidate(file.stem, str(file), partial(_import_file, file))


def _import_file(file: Path) -> ModuleType:
    # Compiled afresh: cached bytecode can miss an edit made within the same second.
    module = ModuleType(f"fortyfold_user_plugin_{file.stem}")
    module.__file__ = str(file)
    # As a package of its folder, it can find the files beside it with `importlib.resources.files(__name__)`.
    module.__spec__ = spec_from_file_location(
        module.__name__, file, submodule_search_locations=[str(file.parent)]
    )
    sys.modules[module.__name__] = module
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return module
