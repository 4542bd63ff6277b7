"""Small pages that tell the player one thing, or ask one."""

from collections.abc import Callable, Iterator, Sequence

from kivy.uix.widget import Widget

from fortyfold import FortyfoldError
from fortyfold.i18n import _
from fortyfold_kivy import theme
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.controls import PushButton
from fortyfold_kivy.widgets.field import Field
from fortyfold_kivy.widgets.parts import Text, flow, note


class _Dialog(Page):
    """A page whose title is given, already translated."""

    def __init__(self, shell: Navigator, title: str) -> None:
        super().__init__(shell)
        self.title = title

    def shown_title(self) -> str:
        return self.title


class ProblemsPage(_Dialog):
    """Errors in full, line by line."""

    def __init__(self, shell: Navigator, title: str, problems: Sequence[str]) -> None:
        super().__init__(shell, title)
        self._problems = problems

    def content(self) -> Iterator[Widget]:
        for problem in self._problems:
            for line in problem.splitlines():
                yield Text(line, self.inner, colour=theme.WARNING, padding=(0, dp(4)))


class ConfirmPage(_Dialog):
    """Asks before something that cannot be undone, and then returns to the page that wanted to know."""

    widest = 480

    def __init__(self, asker: Page, verb: str, question: str, act: Callable[[], object]) -> None:
        super().__init__(asker.shell, verb)
        self._asker, self._question, self._act = asker, question, act

    def content(self) -> Iterator[Widget]:
        yield Text(self._question, self.inner, 17, padding=(0, dp(12)))
        cancel = PushButton(_("Cancel"), self.go_back, name="cancel")  # first, so that Enter is harmless
        yield flow([cancel, PushButton(self.title, self._confirm, "delete", "primary", name="confirm")])

    def _confirm(self) -> None:
        self.shell.back()
        with self._asker.reporting():
            self._act()
            self._asker.refresh()


class NamingPage(_Dialog):
    """Asks for a game's name. `save` closes the page, or raises `FortyfoldError` to refuse the name."""

    widest = 480

    def __init__(
        self, shell: Navigator, name: str, button: str, save: Callable[[str], object], remark: str = ""
    ) -> None:
        super().__init__(shell, _("Name your game"))
        self.typed, self._button, self._save, self._remark = name, button, save, remark

    def content(self) -> Iterator[Widget]:
        yield Field(_("Name"), self.typed, self._type, self._submit, name="name")
        yield PushButton(self._button, self._submit, "yes", "primary", name="save", size_hint_x=1)
        if self._remark:
            yield note(self._remark, self.inner)

    def _type(self, text: str) -> None:
        self.typed = text

    def _submit(self) -> None:
        with self.reporting():
            self._save(self.typed)


def play_game(shell: Navigator, address: str, then: Callable[[], object] = lambda: None) -> None:
    """Put a game on the table and go there, or show why it cannot be played."""
    try:
        shell.presenter.open(address)
    except FortyfoldError as error:
        shell.open(ProblemsPage(shell, _("This game has faults"), [str(error)]))
    else:
        shell.to_table(then)
