"""The system's clipboard."""

from kivy.core.clipboard import Clipboard


def copy(text: str) -> None:
    """Put a text on the clipboard."""
    Clipboard.copy(text)


def paste() -> str:
    """Return the text on the clipboard, or "" if there is none."""
    return Clipboard.paste() or ""
