"""The table of `fortyfold play --watch`: what it tells an author who is editing the game."""

import re
import sys

from fortyfold import Move
from fortyfold.authoring import Watcher
from fortyfold.i18n import _
from fortyfold_kivy.play.notices import Action, Notice, Notices

_FOLDERS = re.compile(r"(?m)^.*?[/\\](?=[^/\\\n]+\.(?:toml|py)\b)")


class LiveEdits:
    def __init__(self, watcher: Watcher, notices: Notices) -> None:
        self._watcher, self._notices = watcher, notices
        self.shows_names = False  # of the piles, and of the rule that refuses a drop
        self._say(_("The game is reloaded whenever you save its files. Play at this table is not saved."))

    def poll(self) -> None:
        """Take up an edit. A fault stays on the table until it is read or mended."""
        if not (reload := self._watcher.poll()):
            return
        for problem in list(self._notices.alerts):
            self._notices.withdraw(problem)
        if reload.is_fault:
            print(reload.text, file=sys.stderr)  # in full, and where an editor can follow the path
            self._notices.alert(_FOLDERS.sub("", reload.text))
            self._notices.say(None)
        else:
            self._say(reload.text)

    def toggle_names(self) -> None:
        """Show the piles' names, or hide them."""
        self.shows_names = not self.shows_names
        self._notices.say(None)

    def explained(self, reason: str, move: Move) -> str:
        """Return a player's reason for a refusal with, on request, the rule that it comes from."""
        return f"{self._watcher.explain(move)} {reason}".strip() if self.shows_names else reason

    def _say(self, text: str) -> None:
        label = _("Hide names (I)") if self.shows_names else _("Show names (I)")
        self._notices.say(Notice(text, (Action("Names", label, self.toggle_names),)))
