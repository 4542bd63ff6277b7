"""`make bench`: every figure of docs/performance.md, each beside its baseline from the same run."""

import os
import platform
import tempfile
from pathlib import Path

from tests.benchmarks import against, backups, hints, launching, listing, moves, solver

with tempfile.TemporaryDirectory() as scratch:
    os.environ.update(SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")
    print(f"Python {platform.python_version()} on {platform.system()}, {os.cpu_count()} cores")
    moves.main()
    against.main(os.environ.get("AGAINST") or against.LAST_RELEASE)
    hints.main()
    solver.main()
    listing.main(Path(scratch))
    backups.main(Path(scratch))
    crowded = launching.main(Path(scratch))

    from tests.benchmarks import pages, table  # they open a window, which must not run beside the launches

    pages.main(Path(scratch), crowded)  # first, so that it pays for the pages' imports
    table.main(Path(scratch))
