"""Holding a search's many objects, and letting them go, without a pause that a player could see."""

import gc
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from fortyfold.solver.jobs import Work

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_Result = TypeVar("_Result")

_FREED_AT_ONCE = 500
_SMALL_MEMO = 150


class Memo(dict[_Key, _Value]):
    """A function's recent answers. A hit costs half of what `lru_cache` takes."""

    def __init__(self, function: Callable[[_Key], _Value], entries: int = 4000) -> None:
        self._function = function
        self._entries = entries
        _MEMOS[id(self)] = self

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= self._entries:
            for oldest in list(islice(self, self._entries // 16 + 1)):
                del self[oldest]
        value = self[key] = self._function(key)
        return value


_MEMOS: WeakValueDictionary[int, Memo[Any, Any]] = WeakValueDictionary()

Hoard = list[Any] | set[Any] | dict[Any, Any]


class _CollectorPause:
    """Keeps the cycle collector off while any search lives.

    A search makes no cycles, but each full collection would walk all of it: a stall of tenths of a second.
    """

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._searches = 0
        self._was_on = False

    def begin(self) -> None:
        with self._lock:
            if not self._searches:
                self._was_on = gc.isenabled()
                gc.disable()
            self._searches += 1

    def end(self) -> None:
        with self._lock:
            self._searches -= 1
            if not self._searches and self._was_on:
                gc.enable()


_PAUSE = _CollectorPause()


def tidily(work: Work[_Result], hoards: Callable[[], Iterable[Hoard]]) -> Work[_Result]:
    """Do the work, then empty what it has filled a little at a time, even if it is cancelled."""
    _PAUSE.begin()
    try:
        result = yield from work
        # The collector's first run would stall on large memos too.
        yield from _emptying([*hoards(), *(memo for memo in _MEMOS.values() if len(memo) > _SMALL_MEMO)])
    except BaseException:
        # A closed generator gets no more slices, so a thread takes over.
        freeing = threading.Thread(target=_empty_at_leisure, args=(list(hoards()),), daemon=True)
        try:
            freeing.start()
        except RuntimeError:  # no threads here, or Python is shutting down
            _PAUSE.end()
        raise
    _PAUSE.end()
    return result


def _emptying(hoards: Iterable[Hoard]) -> Iterator[None]:
    for hoard in hoards:
        while isinstance(hoard, list) and len(hoard) > _FREED_AT_ONCE:
            del hoard[-_FREED_AT_ONCE:]
            yield
        while isinstance(hoard, Memo) and len(hoard) > _SMALL_MEMO:
            for _ in range(_SMALL_MEMO):
                hoard.popitem()
            yield
        hoard.clear()
        yield


def _empty_at_leisure(hoards: list[Hoard]) -> None:
    for _ in _emptying(hoards):
        time.sleep(0.0005)
    _PAUSE.end()
