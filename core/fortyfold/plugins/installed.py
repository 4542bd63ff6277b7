"""The plugins that installed packages offer as entry points.

Importing `importlib.metadata` takes a twentieth of a launch, so its answer is kept in the cache folder
until a package is installed, changed or removed.
"""

import json
import sys
from contextlib import suppress
from pathlib import Path

FILE_NAME = "entry-points.json"


def installed_plugins(cache: Path) -> list[tuple[str, str]]:
    """Return each plugin's name, and its `module` or `module:object`. A missing `cache` is not created."""
    file, packages = cache / FILE_NAME, _state_of_packages()
    with suppress(OSError, ValueError, TypeError):
        kept_for, kept = json.loads(file.read_bytes())
        if kept_for == packages:
            return [(str(name), str(target)) for name, target in kept]
    plugins = _ask_importlib()
    with suppress(OSError):
        file.write_text(json.dumps([packages, plugins]), encoding="ascii")
    return plugins


def _ask_importlib() -> list[tuple[str, str]]:
    from importlib.metadata import entry_points

    # Square brackets after a target list its extras.
    return [(point.name, point.value.partition("[")[0].strip()) for point in entry_points(group="fortyfold")]


def _state_of_packages() -> list[str]:
    """Return the path, time and size of each file that entry points are read from."""
    state = []
    for place in map(Path, sys.path):
        with suppress(OSError):
            files = [place] if place.is_file() else place.glob("*-info/entry_points.txt")  # a file is a zip
            state += [f"{file} {(status := file.stat()).st_mtime_ns} {status.st_size}" for file in files]
    return state
