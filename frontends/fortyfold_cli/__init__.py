"""The `fortyfold` command, and play in a terminal."""

from fortyfold_cli.program import main

__all__ = ["main"]
