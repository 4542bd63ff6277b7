"""The plugin `classics`: the bundled rule files, in a folder for each family, and their tours."""

from collections.abc import Iterable
from importlib.resources import files
from importlib.resources.abc import Traversable

from fortyfold import hookimpl


@hookimpl
def fortyfold_rule_files() -> Iterable[Traversable]:
    families = (each for each in files(__name__).iterdir() if each.is_dir())
    return sorted((file for family in families for file in family.iterdir()), key=lambda file: file.name)


@hookimpl
def fortyfold_tour_files() -> Iterable[Traversable]:
    return sorted((files("fortyfold_variants") / "tours").iterdir(), key=lambda file: file.name)
