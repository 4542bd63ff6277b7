"""Importing Kivy without the libraries that it loads for features which the window never uses.

They are a tenth of an empty window's launch. Only Kivy gets the stand-ins: a plugin that imports one of
these libraries gets the real one.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

# Each library, and what Kivy takes from it while it is imported.
STAND_INS: dict[str, dict[str, object]] = {
    # The first is for `App.async_run`. From Python 3.12, `logging` asks for the second.
    "asyncio": {"wait_for": None, "current_task": lambda: None},
    "decimal": {"Decimal": None},  # for `CoverBehavior`
    "filetype": {"guess_extension": lambda _file: None},  # so a picture's ending says what it is
    # The clock runs `ldconfig` to find the C library. None means the libraries that are loaded already.
    "ctypes.util": {"find_library": lambda _name: None},
}


class _StandIn(ModuleType):
    def __getattr__(self, name: str) -> object:
        """Get a name that is not listed from the real library, since another Kivy may need more."""
        if name.startswith("__"):
            raise AttributeError(name)
        self.withdraw()
        return getattr(import_module(self.__name__), name)

    def withdraw(self) -> None:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]


@contextmanager
def without_unused_libraries() -> Iterator[None]:
    """Put stand-ins in the place of those libraries while the block runs, unless they are imported."""
    stand_ins = {library: _StandIn(library) for library in STAND_INS if library not in sys.modules}
    for library, stand_in in stand_ins.items():
        vars(stand_in).update(STAND_INS[library])
    sys.modules.update(stand_ins)
    try:
        yield
    finally:
        for stand_in in stand_ins.values():
            stand_in.withdraw()
