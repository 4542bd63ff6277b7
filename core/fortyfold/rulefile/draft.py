"""Rules that are still being loaded, and reporting their faults with file and line."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from fortyfold.errors import CodeFault, Fault, RuleError, UnknownKey
from fortyfold.i18n import _, ngettext
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.source import Source, key_path

MOST_PILES = 200
MOST_FAULTS = 40


class Draft(NamedTuple):
    """Rules as far as they could be read. Faulty keys hold their defaults."""

    rules: Rules
    sources: Sequence[Source]  # the file, then its ancestors
    faults: list[Fault]

    @property
    def sound_enough(self) -> bool:
        """Whether the hooks can be asked. Without all parents, plugins and cards they find false faults."""
        vital = {key_path(key) for key in ("extends", "plugins", "ranks", "suits")}
        return vital.isdisjoint(faulty_keys(self.faults)) and self.rules.pile_count <= MOST_PILES

    def check(self, later: Sequence[Fault] = ()) -> None:
        """Raise all faults with their lines, leaving out `later` ones that only follow from others."""
        later = [*later, *self._forgotten_columns()]
        faulty = faulty_keys([*self.faults, *(fault for fault in later if isinstance(fault, UnknownKey))])
        new = [each for each in later if not (each.inputs and follows_from(faulty, (each.key, *each.inputs)))]
        faults = list(dict.fromkeys(self.faults + new))
        shown = [located(fault, self.sources) for fault in faults[:MOST_FAULTS]]
        shown.sort(key=lambda fault: (not isinstance(fault, CodeFault), fault.file, fault.line or 0))
        if (more := len(faults) - MOST_FAULTS) > 0:
            message = ngettext("and {count} more.", "and {count} more.", more).format(count=more)
            shown.append(Fault("", message, file=self.sources[0].label))
        if shown:
            raise RuleError(*shown) from None

    def _forgotten_columns(self) -> Iterator[Fault]:
        """Report a game with nothing laid out, unless a file says so or a plugin may lay cards out."""
        is_said = any(source.depth_of("tableau.piles") == 2 for source in self.sources)
        has_piles = any(not name.startswith("f") for name in self.rules.groups)
        if self.sound_enough and not (is_said or has_piles) and self.rules.plugins == ("standard",):
            message = _("the game has no columns. Give [tableau] some `piles`, or 0 if you want none.")
            yield Fault("tableau.piles", message, ("reserves.piles",))


def own_sources(sources: Sequence[Source]) -> list[Source]:
    """Return those of a file and its ancestors that its author can change."""
    return [sources[0], *(source for source in sources[1:] if not source.is_bundled)]


def located(fault: Fault, sources: Sequence[Source]) -> Fault:
    """Fill in the file and the line at which the author of the first source can mend a fault."""
    if fault.file:
        return fault
    own = own_sources(sources)
    # Blame the nearest file that set one of its keys: a child that changed `decks`, not its parent.
    for source in own:
        for key in (fault.key, *fault.inputs):
            if source.sets(key):
                return evolve(fault, key=key, file=source.label, line=source.line_of(key))
    closest = max(own, key=lambda source: source.depth_of(fault.key))
    line = closest.line_of(fault.key)
    parent = next((source for source in sources if source.sets(fault.key)), None)
    if parent and "." in fault.key:
        inherited = _("This key is inherited from {parent}. Set it in this file to change it.")
        fault = evolve(fault, message=f"{fault.message} {inherited.format(parent=Path(parent.label).stem)}")
    if fault.key and len(own) < len(sources):
        line = line or closest.line_of("plugins") or closest.line_of("extends")
    return evolve(fault, file=closest.label, line=line)


def faulty_keys(faults: Iterable[Fault]) -> set[tuple[str, ...]]:
    """Return the keys whose values are not what the author meant."""
    keys = (key for fault in faults for key in (fault.key, *getattr(fault, "meant", ())))
    return {key_path(key) for key in keys if key}


def follows_from(faulty: set[tuple[str, ...]], keys: Iterable[str]) -> bool:
    """Return whether one of `keys` is faulty, lies in a faulty table, or is a table with a faulty key."""
    paths = [key_path(key) for key in keys]
    return any(bad[: len(path)] == path[: len(bad)] for bad in faulty for path in paths)
