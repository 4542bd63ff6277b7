"""Showing the session's help at the table: hints, autoplay, "can I still win?" and finishing."""

from collections.abc import Callable, Sequence
from functools import partial

from fortyfold import DRAW, Move, Position, Variant
from fortyfold.app import Hint, Listing, Session
from fortyfold.i18n import _, ngettext, pgettext
from fortyfold_kivy.play.notices import Action, Notice, Notices
from fortyfold_kivy.play.tasks import Task, Tasks

SHORTEST_PAUSE = 0.15  # seconds between moves that the player is meant to follow
_TWINS_OFFERED = 2  # the page of deals has them all
_SECONDS_A_GLIDE = {"slow": 0.42, "normal": 0.22, "fast": 0.12, "none": 0.0}


class Assistant:
    """Each piece of help is a task, which any move of the player's ends."""

    def __init__(self, session: Session, notices: Notices, tasks: Tasks) -> None:
        self._session, self._notices, self._tasks = session, notices, tasks
        self.hint: Move | None = None  # lit on the table
        self.found: list[tuple[str, int]] = []  # lit too: a pile, and a count from its top
        self._autoplay_is_due = False
        self._unfinished: list[Move] = []  # the moves of a finish that are still to be shown
        self._hints: list[Hint] = []  # the one that is shown comes first

    @property
    def glide_seconds(self) -> float:
        return _SECONDS_A_GLIDE[self._session.profile.settings.animation]

    def follow_up(self, autoplay: bool = False) -> None:
        """Make the safe moves after a change, then see whether the game is stuck or decided."""
        self._hints, self._unfinished = [], []
        self._autoplay_is_due = autoplay and self._session.profile.settings.autoplay
        self._tasks.start(self._follow_up())

    def after_move(self, autoplay: bool = True) -> None:
        """Do what follows a move that the player chose."""
        self._session.turn_next_card()
        self.follow_up(autoplay)

    def catch_up(self) -> None:
        """Make at once the safe moves that are still to come, so that fast input cannot bury their cards."""
        if self._autoplay_is_due:
            self._autoplay_is_due = False
            self._session.autoplay(join=True)
            self._session.turn_next_card()

    def skip_finish(self) -> bool:
        """Make at once the rest of the moves of a finish that is being shown. Return whether one was."""
        rest, self._unfinished = self._unfinished, []
        if rest:
            self._tasks.start(None)
            with self._notices.guard():
                self._session.play(*rest, join=True)
        return bool(rest)

    def show_hint(self) -> None:
        self._help(self._hint())

    def play_hint(self) -> None:
        """Make the move that is lit or, with none, the best one."""
        self._help(self._play_hint())

    def find(self, text: str) -> None:
        """Light the cards that a text names, and say how many there are."""
        game, fans_waste = self._session.game, self._session.profile.settings.fan_waste
        hidden = {pile.name for pile in game.variant.piles if pile.hidden}
        found = [(each.pile, len(game.position[each.pile]) - each.index) for each in self._session.find(text)]
        self.found = [
            (pile, count)
            for pile, count in found
            if pile not in hidden and (fans_waste or pile != "waste" or count == 1)
        ]
        count = len(self.found)
        lit = ngettext("{count} card is lit.", "{count} cards are lit.", count).format(count=count)
        self._notices.say(Notice(lit if count else _("No such card is in sight.")), "find")

    def ask_can_win(self) -> None:
        self._help(self._can_win())

    def finish(self) -> None:
        self._help(self._finish())

    def new_deal(self, level: str | None = None) -> None:
        """Deal at the game's difficulty, or at one level."""
        if self._session.difficulty == "winnable":
            self._tasks.start(self._deal_winnable())
        else:
            self._session.new_deal(level=level)
            self._introduce_deal()

    def remark_on_deal(self, text: str, *offers: Action) -> None:
        """Say something of a new deal, and offer to take it back if it displaced another."""
        take_back = Action("Take back", _("Take back"), self._session.take_back)
        self._notices.say(Notice(text, (take_back, *offers) if self._session.displaced else offers))

    def _introduce_deal(self) -> None:
        """Name the deal that New has given, and offer the game's nearest twins in passing."""
        session = self._session
        if session.game.steps:  # from a daily, New returns to the deal under way
            return
        offers = map(self._twin_action, session.profile.twins(session.game.variant)[:_TWINS_OFFERED])
        text = _("Deal {number} can be won.") if session.rating else _("Deal {number}.")
        self.remark_on_deal(text.format(number=session.game.deal), *offers)

    def _twin_action(self, twin: Listing) -> Action:
        label = _("Play {game}").format(game=twin.name)
        return self._action(f"twin: {twin.id}", label, partial(self._session.switch, twin.address))

    def _help(self, task: Task) -> None:
        game = self._session.game
        if not (game.over or game.paused):  # it is paused while another game is watched
            self._unfinished = []
            self._tasks.start(task)

    def _action(self, name: str, label: str, run: Callable[[], object]) -> Action:
        return Action(name, label, self._notices.guard()(run))

    def _show_standing(self, notice: Notice) -> None:
        self._notices.passing = None
        self._notices.stand(notice)

    def _show_search(self, text: str) -> None:
        self._show_standing(Notice(text, (Action("Cancel", _("Cancel"), self.follow_up),), working=True))

    def _ways_out(self) -> tuple[Action, Action, Action]:
        return (
            self._action("Undo", _("Undo"), self._session.undo),
            self._action("Retry", _("Retry"), self._session.retry),
            self._action("New", pgettext("deal", "New"), self.new_deal),
        )

    def review_button(self) -> Action:
        """Return a button for a notice, which opens Review."""
        return Action("Review", _("Review"), lambda: self._notices.announce("review"))

    def _follow_up(self) -> Task:
        session = self._session
        yield from self._tasks.wait(self.glide_seconds * 0.6)
        while self._autoplay_is_due and session.autoplay(1, join=True):
            session.turn_next_card()
            yield from self._tasks.wait(self.glide_seconds * 0.6)
        self._autoplay_is_due = False
        outlook = yield from session.assessing()
        if outlook.finish and session.game.can_undo:
            finish = Action("Finish", _("Finish"), self.finish)
            self._notices.standing = Notice(_("The rest is certain."), (finish,), "good")
        elif outlook.stuck:
            self._notices.standing = self._stuck_notice()
        elif outlook.stalled:
            self._notices.standing = self._no_good_move_notice()

    def _stuck_notice(self) -> Notice:
        game, (undo, retry, new) = self._session.game, self._ways_out()
        can_move = game.variant.legal_moves(game.position)
        text = _("No useful moves are left.") if can_move else _("No moves are left.")
        return Notice(text, (undo, self.review_button(), retry, new) if game.can_undo else (new,), "warning")

    def _no_good_move_notice(self) -> Notice:
        """The game may yet be won, so this invites no giving up."""
        undo = self._ways_out()[:1] if self._session.game.can_undo else ()
        return Notice(_("No good move was found."), (self._can_win_action(), *undo))

    def _can_win_action(self) -> Action:
        return Action("Can I still win?", _("Can I still win?"), self.ask_can_win)

    def _hint(self) -> Task:
        self._hints = self._hints[1:] + self._hints[:1] or (yield from self._session.hinting())
        if not self._hints:
            is_stuck = (yield from self._session.assessing()).stuck
            self._show_standing(self._stuck_notice() if is_stuck else self._no_good_move_notice())
            return
        hint = self._hints[0]
        self.hint = hint.move
        play = Action("Play it", _("Play it"), self.play_hint)
        self._notices.say(
            Notice(f"{self._describe(hint.move)} {hint.reason}", (play, self._can_win_action()))
        )

    def _play_hint(self) -> Task:
        if not self.hint:
            self.catch_up()
            yield from self._hint()
        if self.hint:
            if self._hints and self._hints[0].move == self.hint:
                self._session.play(*self._hints[0].moves)
            else:  # it is the answer to "Can I still win?"
                self._session.play(self.hint)
            self.after_move()

    def _describe(self, move: Move) -> str:
        return describe_move(self._session.game.variant, self._session.game.position, move)

    def _can_win(self) -> Task:
        session = self._session
        hidden = not all(card.face_up for pile in session.game.position.piles for card in pile)
        if hidden:
            self._show_search(_("Looking at every card, the hidden ones too. A win will count as assisted."))
        else:
            self._show_search(_("Looking at every card. A win will count as assisted."))
        verdict = yield from session.solving()
        if verdict.result == "won":
            self.hint = verdict.moves[0]
            yes = _("Yes, going by the hidden cards too.") if hidden else _("Yes.")
            play = Action("Play it out", _("Play it out"), lambda: self._help(self._play_line(verdict.moves)))
            self._show_standing(Notice(f"{yes} {self._describe(self.hint)}", (play,), "good"))
            return
        back = self._action("Go back to winnable", _("Go back to winnable"), session.back_to_winnable)
        can_go_back = session.last_winnable() is not None
        if verdict.result == "lost":
            retry, new = self._ways_out()[1:]
            text = _("No: this position cannot be won.")
            self._show_standing(Notice(text, (back if can_go_back else retry, self.review_button(), new)))
        else:
            text = _("Could not tell, even from all the cards.")
            self._show_standing(Notice(text, (back,) if can_go_back else ()))

    def _finish(self) -> Task:
        line = (yield from self._session.assessing()).finish
        if not line:
            self._notices.refuse(_("The game is not decided yet."))
        for number, move in enumerate(line):
            self._session.play(move, join=number > 0)
            self._unfinished = list(line[number + 1 :])
            yield from self._tasks.wait(self.glide_seconds * 0.25)

    def _play_line(self, moves: Sequence[Move]) -> Task:
        stop = Action("Stop", _("Stop"), self.follow_up)
        for number, move in enumerate(moves):
            self._notices.stand(Notice(_("Playing the winning line."), (stop,), working=True))
            yield number / len(moves)
            yield from self._tasks.wait(max(self.glide_seconds * 1.3, SHORTEST_PAUSE))
            self._session.play(move, by_solver=True)

    def _deal_winnable(self) -> Task:
        self._show_search(_("Searching for a deal that can be won."))
        if (yield from self._session.dealing()) or self._session.game.steps:
            self._introduce_deal()
        else:
            self.remark_on_deal(_("No winnable deal was found, so this one may not be."))


def describe_move(variant: Variant, position: Position, move: Move) -> str:
    """Return a sentence that tells the player to make this move."""
    if move == DRAW:
        return _("Draw from the stock.")
    if action := variant.action_of(move):
        cards = position[action.pile] if action.pile else ()
        if cards and cards[-1].face_up:
            return _("Choose “{action}” on {card}.").format(action=action.title, card=cards[-1].label)
        return _("Choose “{action}”.").format(action=action.title)
    card, pile = variant.moving(position, move.source, move.count)[0].label, position[move.target]
    if move.target in position.names("foundation"):
        return _("Move {card} to a foundation.").format(card=card)
    if pile:
        return _("Move {card} onto {top}.").format(card=card, top=pile[-1].label)
    if move.target in position.names("cell"):
        return _("Move {card} to a cell.").format(card=card)
    return _("Move {card} to the empty place.").format(card=card)
