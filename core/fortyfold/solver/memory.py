"""Holding a search's many objects, and letting them go, without a pause that a player could see."""

import gc
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeAlias, TypeVar

from fortyfold.engine.jobs import Work

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_Result = TypeVar("_Result")

_FREED_AT_ONCE = 500
_LARGE = 1000  # positions found

Container: TypeAlias = list[Any] | deque[Any] | set[Any] | dict[Any, Any]


class Memo(dict[_Key, _Value]):
    """A cache of a function's recent answers. A hit costs half of what `lru_cache` takes."""

    def __init__(self, function: Callable[[_Key], _Value], entries: int = 4000) -> None:
        self._function = function
        self._entries = entries

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= self._entries:
            for oldest in list(islice(self, self._entries // 16 + 1)):
                self.pop(oldest, None)
        value = self[key] = self._function(key)
        return value


class SearchMemory:
    """The containers that searches have filled.

    A full garbage collection would walk through all that they hold, which takes tenths of a second and
    finds nothing. So a large search is put out of the collector's sight. The collector itself stays on.
    """

    def __init__(self) -> None:
        self._owners: list[Callable[[], Iterable[Container]]] = []
        self._hidden = False

    def add(self, containers: Callable[[], Iterable[Container]]) -> None:
        """Take charge of what a function lists when the work ends."""
        self._owners.append(containers)

    def remove(self, containers: Callable[[], Iterable[Container]]) -> Work[None]:
        """Empty one owner's containers now, a little at a time."""
        for container in list(containers()):
            while len(container) > _FREED_AT_ONCE and not isinstance(container, set):
                drop = container.popitem if isinstance(container, dict) else container.pop
                for _ in range(_FREED_AT_ONCE):
                    drop()
                yield
            container.clear()
            yield
        self._owners.remove(containers)

    def note_growth(self, found: int) -> None:
        """Once a search is large, leave the objects that exist now out of collections until the work ends."""
        if self._hidden or found > _LARGE:
            self._hidden = True
            gc.freeze()

    def emptied_after(self, work: Work[_Result]) -> Work[_Result]:
        """Do the work, then empty all containers, even if it is cancelled."""
        try:
            result = yield from work
            yield from self._empty()
        except BaseException:
            if self._hidden:
                self._empty_in_a_thread()  # a closed generator gets no more slices
            raise
        return result

    def _empty(self) -> Iterator[None]:
        while self._owners:
            yield from self.remove(self._owners[-1])
        if self._hidden:
            gc.unfreeze()

    def _empty_in_a_thread(self) -> None:
        def empty_slowly() -> None:
            for _ in self._empty():
                time.sleep(0.0005)

        try:
            threading.Thread(target=empty_slowly, daemon=True).start()
        except RuntimeError:  # there are no threads here, or Python is shutting down
            gc.unfreeze()
