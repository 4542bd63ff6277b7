"""The first launch teaches by doing: a few prompts on the real table, each ended by what it asks for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from fortyfold import DRAW, FortyfoldError, Move
from fortyfold.app import MoveTargets, Session
from fortyfold.i18n import _
from fortyfold_kivy.play.notices import POSITION_CUES, Action, Cue, Notice, Notices


class Coach:
    """Teaches once: the setting is turned off as the first prompt is shown."""

    def __init__(self, session: Session, notices: Notices) -> None:
        self._session, self._notices = session, notices
        self.lit: Move | None = None  # the move that the prompt asks for
        self._prompts: list[Callable[[], str]] = []  # each gives its text, or "" if it does not suit just now
        self._shown: Callable[[], str] | None = None

    def start(self) -> None:
        """Begin the prompts, if this is the player's first game."""
        if not self._session.profile.settings.first_steps:
            return
        self._session.change_settings(first_steps=False)
        if not self._session.game.steps and not self._session.profile.overall_statistics().played:
            self._prompts = [self._move_prompt, self._draw_prompt, self._undo_prompt, self._help_prompt]
            self._notices.listeners.append(self._on_cue)
            self._teach()

    def stop(self) -> None:
        """End the prompts for good."""
        self._prompts = []
        self._teach()

    @contextmanager
    def watching(self, move: Move) -> Iterator[None]:
        """Go on to the next prompt once the player has made this move. Autoplay's moves teach nothing."""
        shown = self._shown
        yield
        if shown == self._help_prompt:
            self.stop()
        elif self._prompts:
            self._drop(self._draw_prompt if move == DRAW else self._move_prompt)
            if shown == self._undo_prompt:  # playing on is an answer too
                self._drop(self._undo_prompt)
            self._teach()

    def _on_cue(self, cue: Cue) -> None:
        if cue == "rewind":
            self._drop(self._undo_prompt)
        if self._prompts and cue in POSITION_CUES:
            self._teach()

    def _drop(self, prompt: Callable[[], str]) -> None:
        self._prompts = [each for each in self._prompts if each != prompt]

    def _teach(self) -> None:
        """Show the first prompt that suits the position."""
        self.lit = self._notices.lesson = self._shown = None
        with suppress(FortyfoldError):  # a failing plugin is reported when the player tries a move
            for prompt in self._prompts:
                if text := prompt():
                    name, label = (
                        ("Got it", _("Got it")) if prompt == self._help_prompt else ("Skip", _("Skip"))
                    )
                    self._shown, self._notices.lesson = (
                        prompt,
                        Notice(text, (Action(name, label, self.stop),)),
                    )
                    break
        self._notices.announce("notice")

    def _move_prompt(self) -> str:
        variant, position = self._session.game.variant, self._session.game.position
        homes = position.names("foundation")
        for move in sorted(variant.legal_moves(position), key=lambda move: move.target not in homes):
            if not move.count or move.source in homes:
                continue
            targets = MoveTargets(variant, position, move.source, move.count)
            if targets.best() == move.target:
                self.lit = move
                prompt = _("Tap {card}, or drag it to the green light.").format(card=targets.cards[0].label)
                return f"{prompt} {variant.pile_rule(move.target).description}"
        return ""

    def _draw_prompt(self) -> str:
        game = self._session.game
        if game.variant.refusal(game.position, DRAW):
            return ""
        self.lit = DRAW
        return _("Tap the stock, which is lit, for more cards.")

    def _undo_prompt(self) -> str:
        return _("Undo takes back as many moves as you like. Try it.") if self._session.game.can_undo else ""

    def _help_prompt(self) -> str:
        return _("Hint shows a good move, and Menu has the rules under How to play.")
