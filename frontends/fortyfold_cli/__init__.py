"""The `fortyfold` command, and play in a terminal."""

from fortyfold_cli.main import main

__all__ = ["main"]
