"""Moving to another machine: writing all of a player's data to one file, and reading such a file."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from kivy.uix.widget import Widget

from fortyfold.app import Job
from fortyfold.i18n import N_, _, listed
from fortyfold_kivy import theme
from fortyfold_kivy.screens.files import ask_for_file, ask_for_folder
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.system import documents
from fortyfold_kivy.widgets.controls import Entry, PushButton
from fortyfold_kivy.widgets.job_bar import JobBar
from fortyfold_kivy.widgets.parts import Text, flow, heading, note


class BackupPage(Page):
    """Writes a backup into a folder that the player chooses, or reads one."""

    title = N_("Back up and move")

    def __init__(self, shell: Navigator) -> None:
        super().__init__(shell)
        self._bar: JobBar | None = None
        self._doing = ""

    def content(self) -> Iterator[Widget]:
        if self._bar:
            yield Text(self._doing, self.inner)
            yield self._bar
            yield flow([PushButton(_("Stop"), self._stop, name="stop")])
            return
        about = _(
            "A backup holds your saved games, statistics, options, house rules, plugins and pictures. "
            "Reading one adds to what is here, and nothing is lost."
        )
        yield Text(about, self.inner)
        yield Entry(_("Write a backup"), "", self._ask_where, "export", name="write")
        yield Entry(_("Read a backup"), "", self._ask_which, "import", name="read")
        if self.profile.waiting_plugins:
            yield from self._plugins()
        yield heading(_("Automatic backups"))
        yield note(_("Fortyfold backs up by itself on each day that you play."), self.inner)
        for file in self.profile.automatic_backups():
            yield Entry(file.name, _("Read this backup"), partial(self._read, file), "import", name=file.name)

    def go_back(self) -> None:
        self._stop() if self._bar else super().go_back()

    def _plugins(self) -> Iterator[Widget]:
        yield heading(_("Plugins"))
        message = _(
            "These plugins came from a backup: {names}. They are programs, so use only those that you trust."
        )
        yield Text(message.format(names=listed(self.profile.waiting_plugins)), self.inner)
        discard = PushButton(_("Delete"), self._discard_plugins, name="discard plugins")
        yield flow([discard, PushButton(_("Use these plugins"), self._accept_plugins, name="accept plugins")])

    def _accept_plugins(self) -> None:
        with self.reporting():
            report = self.profile.accept_plugins()
            self.refresh()
            self.say(report)

    def _discard_plugins(self) -> None:
        with self.reporting():
            self.profile.discard_plugins()
            self.refresh()

    def _ask_where(self) -> None:
        if documents.HAS_PICKER:
            name = f"fortyfold-{date.today()}.zip"
            documents.choose_to_create("application/zip", name, partial(self._write_document, name))
        else:
            ask_for_folder(self, _("Write a backup"), _("Write a backup here"), self._write)

    def _ask_which(self) -> None:
        ask_for_file(self, _("Read a backup"), [".zip"], self._read)

    def _write(self, folder: Path) -> None:
        self._start(_("Writing the backup"), self.profile.backing_up(folder))

    def _write_document(self, name: str, document: documents.Document | None) -> None:
        if document is not None:
            self._start(_("Writing the backup"), self._backing_up_to(document, name))

    def _backing_up_to(self, document: documents.Document, name: str) -> Job[str]:
        with TemporaryDirectory(dir=self.profile.home) as folder:
            file = Path(folder, name)
            report = yield from self.profile.backing_up(file)
            documents.copy_out(file, document)
        return report.replace(str(file), name)

    def _read(self, file: Path) -> None:
        self._start(_("Reading the backup"), self.presenter.session.restoring(file))

    def _start(self, doing: str, job: Job[str]) -> None:
        self._doing = doing
        self._bar = JobBar(self, job, self._end, lambda error: self._end(str(error), theme.WARNING))
        self.refresh(0)

    def _stop(self) -> None:
        self._end(_("Stopped. Nothing is lost, and you can start again."), theme.WARNING)

    def _end(self, report: str, colour: theme.Colour = theme.GOOD) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = None
        self.refresh(0)
        self.say(report, colour)
