"""The `fortyfold` command, and play in a terminal."""

import gc

# Importing the engine makes many objects and little garbage, so collecting would only slow the start.
gc.disable()
try:
    from fortyfold_cli.main import main
finally:
    gc.freeze()
    gc.enable()

__all__ = ["main"]
