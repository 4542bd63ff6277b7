"""The system's clipboard. Kivy is slow to find it, so it is not imported until it is needed."""


def copy(text: str) -> None:
    """Put a text on the clipboard."""
    from kivy.core.clipboard import Clipboard

    Clipboard.copy(text)


def paste() -> str:
    """Return the text on the clipboard, or "" if there is none."""
    from kivy.core.clipboard import Clipboard

    return Clipboard.paste() or ""
