"""What `check` finds in a house rule, shown before it is saved."""

from collections.abc import Callable, Iterator

from kivy.uix.widget import Widget

from fortyfold import FortyfoldError, Variant
from fortyfold.i18n import N_, _
from fortyfold.testing import Examination, examining
from fortyfold_kivy import theme
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.widgets.controls import PushButton
from fortyfold_kivy.widgets.editors import fault_texts
from fortyfold_kivy.widgets.job_bar import JobBar
from fortyfold_kivy.widgets.parts import Text, flow, note

_DEALS, _SECONDS_A_DEAL = 6, 0.5


class CheckPage(Page):
    """Calls `save` with the solver's summary: at once if all is well, or else when the player insists."""

    title = N_("Checking your game")
    widest = 560

    def __init__(self, shell: Navigator, variant: Variant, save: Callable[[str], object]) -> None:
        super().__init__(shell)
        self._save = save
        self._found: Examination | None = None
        job = examining(self.profile, variant, deals=_DEALS, seconds=_SECONDS_A_DEAL)
        self._bar: JobBar | None = JobBar(self, job, self._show, self._show_error)

    def content(self) -> Iterator[Widget]:
        if self._bar:
            yield note(_("Playing some deals, to see whether the rules work together."), self.inner)
            yield self._bar
        if found := self._found:
            yield from fault_texts([*found.findings, *found.notes], self.inner)
            yield Text(found.summary, self.inner, colour=theme.TEXT if found.won else theme.WARNING)
        label = _("Save without waiting") if self._bar else _("Save anyway")
        yield flow(
            [
                PushButton(_("Change the rules"), self.go_back, "pencil", name="change"),
                PushButton(label, self._go_on, name="save anyway"),
            ]
        )

    def _show(self, found: Examination) -> None:
        self._bar, self._found = None, found
        if found.findings or found.notes or not found.won:
            self.refresh()
        else:
            self._go_on()

    def _show_error(self, error: FortyfoldError) -> None:
        self._bar = None
        self.refresh()
        self.say(str(error), theme.WARNING)

    def _go_on(self) -> None:
        self.shell.back()
        self._save(self._found.summary if self._found else "")
