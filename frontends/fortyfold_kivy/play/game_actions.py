"""A game's own actions: which of them are buttons, and what a tap on a pile that has some does."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from fortyfold import Action, FortyfoldError, Game, Move
from fortyfold.i18n import _
from fortyfold_kivy.play import notices
from fortyfold_kivy.play.notices import Notice, Notices


class GameActions:
    """`game` gives the game on the screen, and `play` makes a move in it."""

    def __init__(self, game: Callable[[], Game], play: Callable[[Move], None], notices: Notices) -> None:
        self._game, self._play, self._notices = game, play, notices

    def is_button(self, action: Action) -> bool:
        """Return whether an action needs a button, because it has no pile that could be tapped."""
        return not any(pile.name == action.pile and not pile.hidden for pile in self._game().variant.piles)

    def buttons(self) -> list[Action]:
        """Return the actions that have a button now."""
        return list(filter(self.is_button, self._offered()))

    def on_pile(self, pile: str) -> list[Action]:
        """Return the actions that a tap on a pile stands for now."""
        return [action for action in self._offered() if action.pile == pile]

    def is_possible(self, action: Action) -> bool:
        """Return whether the rules allow an action now."""
        game = self._game()
        with suppress(FortyfoldError):
            return game.variant.refusal(game.position, action.move) is None
        return False

    def press(self, number: int) -> None:
        """Do what a button does. The first has the number 1."""
        for action in self.buttons()[number - 1 : number]:
            self._play(action.move)

    def tap(self, pile: str, move_cards: Callable[[], object]) -> bool:
        """Take a pile's action, or ask which is meant. Return False if the tap is for the cards instead.

        `move_cards` is what the tap would do on a pile without actions.
        """
        if not (offered := self.on_pile(pile)):
            return False
        game, possible = self._game(), list(filter(self.is_possible, offered))
        with self._notices.guard():
            moves = [move for move in game.variant.legal_moves(game.position) if not move.action]
            own = next((move for move in moves if move.source == pile), None)
            if own and not possible:
                return False
            if own:
                label = _("Move the card") if own.count else _("Draw from the stock")
                self.ask(possible, notices.Action("Move the card", label, partial(self._answer, move_cards)))
            elif len(possible) > 1:
                self.ask(possible)
            else:
                self._play((possible or offered)[0].move)  # if it is refused, this says why
        return True

    def ask(self, actions: Sequence[Action], *others: notices.Action) -> None:
        """Let the player choose one of several actions."""
        choices = [
            notices.Action(str(each.move), each.title, partial(self._play, each.move)) for each in actions
        ]
        self._notices.say(Notice(_("Choose one:"), (*choices, *others)))

    def _answer(self, then: Callable[[], object]) -> None:
        self._notices.say(None)
        with self._notices.guard():
            then()
        self._notices.announce("notice")

    def _offered(self) -> list[Action]:
        game = self._game()
        with suppress(FortyfoldError):  # a failing plugin is reported when the player tries a move
            return game.variant.offered_actions(game.position) if game.variant.actions else []
        return []
