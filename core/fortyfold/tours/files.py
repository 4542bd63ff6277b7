"""A tour's TOML file, and the file of proofs that lies beside it."""

from collections.abc import Iterable, Iterator, Mapping
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from attrs import evolve, frozen

from fortyfold.errors import Fault, RuleError
from fortyfold.i18n import _
from fortyfold.model.shuffling import LAST_DEAL
from fortyfold.plugins.game_files import id_of
from fortyfold.rulefile.draft import MOST_FAULTS, located
from fortyfold.rulefile.reader import duplicate_keys, entry, format_faults
from fortyfold.rulefile.shapes import Between
from fortyfold.rulefile.source import Source
from fortyfold.rulefile.spelling import find
from fortyfold.rulefile.values import structure
from fortyfold.storage.own_tours import read_proofs

FORMAT = 1


@frozen
class StopKeys:
    """One [[stops]] entry, as it is written."""

    game: str
    deal: Annotated[int, Between(0, LAST_DEAL)] | None = None  # until the tour is proved
    adds: str = ""


@frozen
class TourKeys:
    """A tour's file, as it is written."""

    name: str = ""
    summary: str = ""
    featured: Annotated[int, Between(0, 1000)] = 0
    stops: tuple[StopKeys, ...] = ()


class TourFile(NamedTuple):
    """A tour's file, whose keys are sound. Its games have not been looked for."""

    file: Traversable
    source: Source
    keys: TourKeys

    @classmethod
    def read(cls, file: Traversable) -> "TourFile":
        """Read a tour's file. Raises `RuleError` with all of its faults."""
        source = Source.read(file)
        faults = [*format_faults(source, FORMAT), *duplicate_keys(source, source.data)]
        stops = entry(source.data, "stops")
        # Each stop is read by itself, so that its faults get its own lines.
        top = {key: value for key, value in source.data.items() if not find(key, ("format", "stops"))}
        keys = structure(TourKeys, top, faults) or TourKeys()
        faults = [located(fault, [source]) for fault in faults]
        if isinstance(stops, list) and stops:
            read = [_read_stop(source, index, data, faults) for index, data in enumerate(stops)]
            keys = evolve(keys, stops=tuple(filter(None, read)))
        elif stops or not faults:
            message = _("a tour needs stops. Start each with [[stops]], in double brackets.")
            faults.append(located(Fault("stops", message), [source]))
        raise_faults(faults)
        return cls(file, source, keys)

    @property
    def id(self) -> str:
        return id_of(self.file)

    def fault(self, index: int, key: str, message: str) -> Fault:
        """Return a fault in a key of one stop."""
        return _in_stop(self.source, index, Fault(key, message))

    def proofs(self) -> Iterator[tuple[int, str]]:
        """Yield each deal number and the moves that are said to win it."""
        for line in read_proofs(self.file) if isinstance(self.file, Path) else ():
            match line.split(maxsplit=1):
                case [deal, moves] if deal.isdecimal() and len(deal) <= len(str(LAST_DEAL)):
                    yield int(deal), moves


def raise_faults(faults: Iterable[Fault]) -> None:
    """Raise the first faults of a file, in the order of their lines, if it has any."""
    if shown := sorted(faults, key=lambda fault: fault.line or 0)[:MOST_FAULTS]:
        raise RuleError(*shown)


def _read_stop(source: Source, index: int, data: Any, faults: list[Fault]) -> StopKeys | None:
    found = list(duplicate_keys(source, data)) if isinstance(data, Mapping) else []
    stop = structure(StopKeys, data, found)
    faults += (_in_stop(source, index, fault) for fault in found)
    return stop


def _in_stop(source: Source, index: int, fault: Fault) -> Fault:
    key = ": ".join(filter(None, (_("stop {number}").format(number=index + 1), fault.key)))
    return Fault(key, fault.message, file=source.label, line=source.line_in_entry("stops", index, fault.key))
