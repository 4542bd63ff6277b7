"""Asking the player for a file or a folder. Every page asks here, and none browses by itself."""

import os
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from string import ascii_uppercase
from weakref import WeakKeyDictionary

from kivy.clock import Clock
from kivy.uix.widget import Widget
from PIL import Image

from fortyfold import FortyfoldError
from fortyfold.i18n import _
from fortyfold_kivy import theme
from fortyfold_kivy.art import importing
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.system import documents
from fortyfold_kivy.widgets.controls import Entry, PushButton
from fortyfold_kivy.widgets.parts import Text, flow, grid, heading, note
from fortyfold_kivy.widgets.swatches import Swatch, framed

_AT_A_TIME = 24

_last_folders: WeakKeyDictionary[Navigator, Path] = WeakKeyDictionary()


def ask_for_file(asker: Page, title: str, suffixes: Collection[str], then: Callable[[Path], object]) -> None:
    """Let the player choose a file with one of these suffixes, such as ".zip", and call `then` with it.

    By then the asker is in sight again, and it shows any `FortyfoldError` that `then` raises.
    If the player goes back instead, nothing is called.
    """
    if not documents.HAS_PICKER:
        asker.shell.open(FilesPage(asker, title, then, suffixes=suffixes))
        return

    def chosen(document: documents.Document | None) -> None:
        if document is not None:
            copy = asker.profile.home / "cache" / "documents" / f"document{min(suffixes)}"
            with asker.reporting():
                documents.copy_in(document, copy)
                then(copy)

    # Other apps do not agree on the type of a zip, so only pictures are asked for by type.
    documents.choose_to_open("image/*" if _are_pictures(suffixes) else "*/*", chosen)


def ask_for_folder(asker: Page, title: str, button: str, then: Callable[[Path], object]) -> None:
    """Let the player go to a folder and press `button`. The rest is as in `ask_for_file`."""
    asker.shell.open(FilesPage(asker, title, then, button=button))


class FilesPage(Page):
    """Shows one folder: the files in it that may be chosen, and the ways to other folders."""

    def __init__(
        self,
        asker: Page,
        title: str,
        then: Callable[[Path], object],
        suffixes: Collection[str] = (),
        button: str = "",
    ) -> None:
        super().__init__(asker.shell)
        self.title, self._asker, self._then = title, asker, then
        self._suffixes, self._button = suffixes, button
        home = Path(os.path.expanduser("~"))  # noqa: PTH111 (this never raises)
        usual = (_last_folders.get(self.shell, home), home)
        self.folder = next((each for each in usual if os.access(each, os.R_OK)), self.profile.home).absolute()
        self._listed = _AT_A_TIME
        self._unshown: list[tuple[Path, Swatch]] = []
        self._show_soon = Clock.create_trigger(self._show_a_picture, 0)

    def shown_title(self) -> str:
        return self.title

    def content(self) -> Iterator[Widget]:
        self._unshown = []
        folders, files = _contents(self.folder)
        wanted = [file for file in files if file.suffix.lower() in self._suffixes]
        yield note(str(self.folder), self.inner)
        if self._button:
            choose = partial(self._choose, self.folder)
            yield PushButton(self._button, choose, "yes", "primary", name="this folder", size_hint_x=1)
            if files:
                names = ", ".join(file.name for file in files[:_AT_A_TIME])
                yield Text(names, self.inner, 14, theme.MUTED, most_lines=2)
        elif wanted:
            yield (self._pictures if _are_pictures(self._suffixes) else self._names)(wanted[: self._listed])
        else:
            message = _("This folder has no file of these kinds: {kinds}")
            yield Text(message.format(kinds=", ".join(self._suffixes)), self.inner)

        yield heading(_("Other folders"))
        yield grid(self._ways_out(folders[: self._listed]), self.inner, 220)
        if max(len(folders), len(wanted)) > self._listed:
            yield PushButton(_("Show more"), self._show_more, name="more", size_hint_x=1)

    def _names(self, files: list[Path]) -> Widget:
        entries = [
            Entry(file.name, "", partial(self._choose, file), "import", name=f"file: {file.name}")
            for file in files
        ]
        return grid(entries, self.inner, 300)

    def _pictures(self, files: list[Path]) -> Widget:
        """A camera's names say nothing, so each picture is shown. They are filled in one by one."""
        blank = framed(Image.new("L", (1, 1), 60), Swatch.picture_width(self.inner, 2, 4))
        self._unshown = [
            (file, Swatch(blank, file.name, False, partial(self._choose, file), name=f"file: {file.name}"))
            for file in files
        ]
        self._show_soon()
        return flow(swatch for _file, swatch in self._unshown)

    def _show_a_picture(self, _elapsed: float) -> None:
        if self._unshown and self.get_root_window():
            (file, swatch), width = self._unshown.pop(0), Swatch.picture_width(self.inner, 2, 4)
            with suppress(FortyfoldError):  # it is refused, with the cause, if it is chosen
                swatch.show(framed(importing.picture_in(file, (2 * width, 2 * width)), width))
            self._show_soon()

    def _ways_out(self, folders: list[Path]) -> Iterator[Entry]:
        if self.folder.parent != self.folder:
            yield Entry(_("Up one folder"), "", partial(self._go, self.folder.parent), "back", name="up")
        else:
            folders = [drive for drive in _drives() if drive != self.folder] + folders
        for folder in folders:
            title = folder.name or str(folder)
            yield Entry(title, "", partial(self._go, folder), "folder", name=f"folder: {title}")

    def _go(self, folder: Path) -> None:
        self.folder, self._listed = folder, _AT_A_TIME
        self.refresh(0)

    def _show_more(self) -> None:
        self._listed += 2 * _AT_A_TIME
        self.refresh()

    def _choose(self, path: Path) -> None:
        _last_folders[self.shell] = self.folder
        self.shell.back()
        with self._asker.reporting():
            self._then(path)


def _are_pictures(suffixes: Collection[str]) -> bool:
    return all(suffix in importing.SUFFIXES for suffix in suffixes)


def _contents(folder: Path) -> tuple[list[Path], list[Path]]:
    """Return a folder's folders by name, and its files with the newest first. Hidden ones are left out."""
    folders, files = [], []
    with suppress(OSError):  # a folder that cannot be read shows as empty
        for path in sorted(folder.iterdir(), key=lambda each: each.name.casefold()):
            with suppress(OSError):
                if path.name.startswith("."):
                    continue
                if path.is_dir():
                    folders.append(path)
                elif path.is_file():
                    files.append((path.stat().st_mtime, path))
    return folders, [path for _changed, path in sorted(files, key=lambda file: -file[0])]


def _drives() -> list[Path]:
    """Return Windows' drives, where a memory stick would be. Other systems have a single root."""
    roots = (f"{letter}:\\" for letter in ascii_uppercase) if os.name == "nt" else ()
    return [Path(root) for root in roots if os.access(root, os.R_OK)]
