"""The classic games. They are rule files alone; the few quirks are the small plugins beside this one."""

from collections.abc import Iterable
from importlib.resources import files
from importlib.resources.abc import Traversable

from fortyfold import hookimpl


@hookimpl
def fortyfold_rule_files() -> Iterable[Traversable]:
    return sorted((files(__name__) / "games").iterdir(), key=lambda file: file.name)
