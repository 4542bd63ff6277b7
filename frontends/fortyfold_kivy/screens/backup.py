"""Moving to another machine: writing all of a player's data to one file, and reading such a file."""

from collections.abc import Iterator
from pathlib import Path

from kivy.uix.widget import Widget

from fortyfold.i18n import N_, _
from fortyfold_kivy.screens.files import ask_for_file, ask_for_folder
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.widgets.controls import Entry
from fortyfold_kivy.widgets.parts import Text


class BackupPage(Page):
    """Writes a backup into a folder that the player chooses, or reads one."""

    title = N_("Back up and move")

    def content(self) -> Iterator[Widget]:
        yield Text(
            _(
                "A backup holds your saved games, statistics, options and house rules. "
                "Reading one adds to what is here, and replaces nothing."
            ),
            self.inner,
        )
        yield Entry(_("Write a backup"), "", self._ask_where, "export", name="write")
        yield Entry(_("Read a backup"), "", self._ask_which, "import", name="read")

    def _ask_where(self) -> None:
        ask_for_folder(self, _("Write a backup"), _("Write a backup here"), self._write)

    def _ask_which(self) -> None:
        ask_for_file(self, _("Read a backup"), [".zip"], self._read)

    def _write(self, folder: Path) -> None:
        self.say(self.profile.back_up(folder))

    def _read(self, file: Path) -> None:
        self.say(self.profile.restore(file))
