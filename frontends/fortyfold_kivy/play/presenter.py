"""Stands between the widgets and the `Session`: passes input on, and turns events into notices and cues."""

import time
from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING

from fortyfold import DRAW, Game, Move, Position
from fortyfold.app import (
    Alert,
    Dealt,
    Event,
    Line,
    Moved,
    MoveTargets,
    Rewound,
    SavingChanged,
    Session,
    Settings,
    SettingsChanged,
    StopReached,
    rule_of_pile,
)
from fortyfold.authoring import Watcher
from fortyfold.i18n import _
from fortyfold_kivy.play.assistant import SHORTEST_PAUSE, Assistant
from fortyfold_kivy.play.coach import Coach
from fortyfold_kivy.play.endings import ending_notice, with_milestones
from fortyfold_kivy.play.game_actions import GameActions
from fortyfold_kivy.play.live import LiveEdits
from fortyfold_kivy.play.notices import Action, Cue, Notice, Notices
from fortyfold_kivy.play.replay import Replay
from fortyfold_kivy.play.tasks import Tasks

if TYPE_CHECKING:  # the launch need not wait for it
    from fortyfold_kivy.play.puzzler import Puzzler


class Presenter:
    def __init__(
        self, session: Session, now: Callable[[], float] = time.perf_counter, watcher: Watcher | None = None
    ) -> None:
        self.session, self.profile, self.now = session, session.profile, now
        self.notices = Notices()
        self.tasks = Tasks(self.notices, now)
        self.assistant = Assistant(session, self.notices, self.tasks)
        self.coach = Coach(session, self.notices, self.tasks, self._on_lesson)
        self.actions = GameActions(lambda: self.game, self.play, self.notices)
        self.puzzler: Puzzler | None = None  # while a puzzle is on the table
        self._replay: Replay | None = None
        self._pauses: set[str] = set()
        self._warned: Move | None = None
        self._saving_problem = ""
        for problem in self.profile.problems:
            self.notices.alert(problem)
        self._watcher = watcher
        session.subscribe(self._on_event)
        self._on_deal()
        self.live = LiveEdits(watcher, self.notices) if watcher else None

    @property
    def game(self) -> Game:
        """The game on the screen: the player's own, a watched one, a practice deal or a puzzle."""
        guest = self._replay or self.coach.lesson or self.puzzler
        return guest.game if guest else self.session.game

    @property
    def shown_position(self) -> Position:
        """The position as it is drawn. A puzzle shows even the cards that lie face down."""
        return self.puzzler.attempt.shown if self.puzzler else self.game.position

    @property
    def takes_commands(self) -> bool:
        """Whether Undo, Redo, Retry and Hint apply to the game on the screen."""
        return bool(self.puzzler) or not self.watching

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    @property
    def glide_seconds(self) -> float:
        """How long a card takes to move. With less motion it jumps, but autoplay keeps its pace."""
        return 0 if self.settings.less_motion else self.assistant.glide_seconds

    @property
    def watching(self) -> bool:
        """Whether the game on the screen is not the player's own, which waits meanwhile."""
        return self.game is not self.session.game

    @property
    def running_total(self) -> int | None:
        """The score across deals, in a game that keeps one."""
        return None if self.watching else self.session.running_total()

    @property
    def can_undo(self) -> bool:
        return self.game.can_undo if self.puzzler else not self.watching and self.session.can_undo

    # Moves

    def liftable(self, pile: str) -> list[int]:
        with self.notices.guard():
            return self.game.variant.lifts(self.game.position, pile)
        return []

    def is_drawn_from(self, pile: str) -> bool:
        """Return whether a touch on this pile draws, rather than picks up a card."""
        return pile == "stock" and not self.liftable(pile)

    def targets(self, pile: str, count: int) -> MoveTargets:
        """Return where touched cards may go. Raises `FortyfoldError` if a plugin fails."""
        variant, position = self.game.variant, self.game.position
        # Where only several cards may move together, touching the top one takes them all.
        count = max([count, *variant.lifts(position, pile)[:1]])
        targets = MoveTargets(variant, position, pile, count, move_runs=not self.coach.lesson)
        self.coach.narrow(targets)
        return targets

    def pick_up(self, pile: str, count: int) -> MoveTargets | None:
        """Return where the cards may go. If they cannot be lifted, show why and return None."""
        if not self._takes_moves:
            return None
        with self.notices.guard():
            targets = self.targets(pile, count)
            if not targets.lift_refusal:
                return targets
            self.notices.refuse(targets.lift_refusal)
        return None

    def ways_from(self, pile: str) -> list[MoveTargets]:
        """Return each group of a pile's cards that has somewhere to go."""
        with self.notices.guard():
            cards = self.game.position[pile] if self._takes_moves else ()
            groups = (self.targets(pile, count) for count in range(1, len(cards) + 1))
            return [targets for targets in groups if targets.plans]
        return []

    @property
    def _takes_moves(self) -> bool:
        is_solved = self.puzzler and self.puzzler.attempt.solved
        return not (self._replay or is_solved or self.game.won or self.game.paused)

    def put_down(self, targets: MoveTargets, target: str | None) -> None:
        with self.notices.guard():
            if target in targets.plans:
                self.play(*targets.plans[target])
            else:
                reason = targets.refusal(target)
                if self.live and target:
                    reason = self.live.explained(reason, Move(targets.source, target, targets.count))
                self.notices.refuse(reason)

    def play(self, *moves: Move) -> None:
        """Make the player's move. One that gives the game away is questioned once."""
        with self.notices.guard():
            if self.puzzler:
                self.puzzler.play(*moves)
                return
            if self.watching:
                if self.coach.play(moves[0]):
                    self._on_move(moves[0])
                return
            if not moves[0].count:
                self.assistant.catch_up()
            if moves[0] != self._warned and (warning := self.session.warning(moves[0])):
                self._warned = moves[0]
                anyway = Action("Move anyway", _("Move anyway"), lambda: self.play(*moves))
                self.notices.say(Notice(warning, (anyway,), "warning"), "refuse")
                return
            self.session.play(*moves)
            taken_back = bool(moves[0].count) and moves[0].source in self.game.position.names("foundation")
            self.assistant.after_move(autoplay=not taken_back)

    def send_home(self) -> None:
        """Move every card that can go to a foundation."""
        if self.watching or self.game.over:
            return
        with self.notices.guard():
            self.assistant.catch_up()
            if self.session.send_home():
                self.assistant.after_move()
            else:
                self.notices.refuse(_("No card can go to a foundation now."))

    def toggle_bookmark(self) -> None:
        """Mark the position on the table for Review, or take its mark away."""
        if self.watching:
            return
        self.session.toggle_bookmark()
        is_marked = self.game.cursor in self.game.bookmarks
        text = _("Move {number} is bookmarked.") if is_marked else _("Move {number} is no longer bookmarked.")
        self.notices.say(Notice(text.format(number=self.game.cursor), (self.assistant.review_button(),)))

    def explain(self, pile: str) -> None:
        """Say what a pile is, and give its rule."""
        with self.notices.guard():
            self.notices.say(Notice(rule_of_pile(self.game, pile)))

    def find(self, text: str) -> None:
        """Light the face-up cards that a text names, such as "QH" or "Q"."""
        if not self.watching:
            with self.notices.guard():
                self.assistant.find(text)

    def show_hint(self) -> None:
        (self.puzzler or self.assistant).show_hint()

    def play_hint(self) -> None:
        with self.notices.guard():
            (self.puzzler or self.assistant).play_hint()

    def undo(self) -> None:
        self._rewind((self.puzzler or self.session).undo)

    def redo(self) -> None:
        self._rewind((self.puzzler or self.session).redo)

    def go_to(self, cursor: int, line: Line | None = None) -> None:
        if not self.watching:
            self._rewind(lambda: self.session.go_to(cursor, line))

    def _rewind(self, step: Callable[[], object]) -> None:
        if self.takes_commands:
            with self.notices.guard():
                step()

    # Deals

    def open(self, address: str, deal: int | None = None) -> None:
        """Switch to a game. Raises `FortyfoldError` if it is faulty."""
        self.stop_watching()
        self.session.switch(address, deal)

    def new_deal(self) -> None:
        self._deal(self.assistant.new_deal)

    def next_deal(self) -> None:
        """Do what New does at the table: deal again or, in a puzzle, go on to the next."""
        if self.puzzler:
            self.puzzler.next()
        else:
            self.new_deal()

    def choose_difficulty(self, difficulty: str) -> None:
        """Keep a difficulty for this game, and deal by it."""

        def deal() -> None:
            self.session.choose_difficulty(difficulty)
            self.assistant.new_deal(difficulty if difficulty in self.session.levels else None)

        self._deal(deal)

    def retry(self) -> None:
        if self.puzzler:
            self._rewind(self.puzzler.retry)
        else:
            self._deal(self.session.retry)

    def daily(self, day: date | None = None, game: str | None = None) -> None:
        def deal() -> None:
            if self.session.daily(day, game):
                self.assistant.remark_on_deal(_("This Daily Challenge can be won."))
            else:
                self.assistant.remark_on_deal(_("It is not known whether this Daily Challenge can be won."))

        self._deal(deal)

    def begin(self, game: Game, remark: str = "") -> None:
        self._deal(lambda: self.session.begin(game))
        if remark:
            self.assistant.remark_on_deal(remark)

    def follow_edits(self) -> None:
        """Show an author's latest edit of the rule file, if the deal is not begun."""
        if not (self.watching or self.live):
            self._deal(self.session.follow_edits)
            self.notices.announce("notice")

    def _deal(self, deal: Callable[[], object]) -> None:
        self.stop_watching()
        with self.notices.guard():
            deal()

    def watch(self, game: Game) -> None:
        """Show a game being played again, without touching the player's own."""
        self.coach.stop()
        self.puzzler = None
        self._replay = Replay(
            game,
            self.notices,
            self.tasks,
            seconds_a_move=max(self.assistant.glide_seconds * 1.6, SHORTEST_PAUSE),
            on_move=self._on_move,
            leave=self.stop_watching,
        )
        self._run_clock()
        self._changed("deal")
        self._replay.play()

    def take_up(self, puzzler: "Puzzler") -> None:
        """Put a puzzle on the table. The player's own deal waits as it is."""
        self.coach.stop()
        self._replay, self.puzzler = None, puzzler
        self._run_clock()
        puzzler.start()

    def show_change(self, cause: Move | Cue) -> None:
        """Show a puzzle after a move, or after another change."""
        if isinstance(cause, Move):
            self._on_move(cause)
        else:
            self._changed(cause)

    def show_me(self) -> None:
        """Start the guided opening of the player's game."""
        self.stop_watching()
        self.coach.start()

    def _on_lesson(self, cue: Cue) -> None:
        self._run_clock()
        self.notices.standing = None
        self._changed(cue)
        if not self.watching:
            self.assistant.follow_up()

    def stop_watching(self) -> None:
        self.coach.stop()
        if self._replay or self.puzzler:
            self._replay = self.puzzler = None
            self._run_clock()
            self._changed("deal")
            self.assistant.follow_up()

    # The clock and the settings

    def set_paused(self, reason: str, paused: bool) -> None:
        """Stop the clock while there is any reason: a menu, or the window in the background."""
        if paused != (reason in self._pauses):
            self._pauses ^= {reason}
            self._run_clock()
            self.notices.announce("notice")

    def _run_clock(self) -> None:
        if self._pauses or self.watching:
            self.session.pause()
        else:
            self.session.resume()
        if self.watching and self._pauses:
            self.game.pause()
        elif self.watching:
            self.game.resume()

    def change_settings(self, **fields: object) -> None:
        self.session.change_settings(**fields)
        if "language" in fields:  # word the standing notice afresh
            self.stop_watching()
            self._changed("rewind")
            self.coach.introduce()
            self.assistant.follow_up()

    # The session's events

    def _on_event(self, event: Event) -> None:
        match event:
            case Dealt():
                self._on_deal()
            case StopReached(text):
                self._on_stop(text)
            case Moved(moves):
                self._on_move(moves[-1])
            case Rewound():
                self._changed("rewind")
                self.assistant.follow_up()
            case SettingsChanged():
                self.notices.announce("settings")
            case SavingChanged(problem):
                self.notices.withdraw(self._saving_problem)
                if problem:
                    self._saving_problem = problem
                    self.notices.alert(problem)
            case Alert(text):
                self.notices.alert(text)

    def _on_deal(self) -> None:
        self.stop_watching()
        game, displaced = self.game, self.session.displaced
        self._changed("deal")
        if not self._watcher:  # an author knows the goal
            self.coach.introduce()
        self.assistant.follow_up()
        if self.session.awaits_deal:
            self.assistant.new_deal()
        elif displaced and game.deal == displaced.deal and not game.steps:
            self.assistant.remark_on_deal(_("Back at the start."))
        elif displaced:
            self.assistant.remark_on_deal(_("Deal {number}.").format(number=game.deal))

    def _on_stop(self, text: str) -> None:
        if left := self.session.displaced:  # the player did not have it in sight
            text += " " + _("It takes the place of deal {number}.").format(number=left.deal)
        self.assistant.remark_on_deal(text)

    def _on_move(self, move: Move) -> None:
        if self.game.won and not self.game.played_out:
            self._changed("win")
        elif move == DRAW:
            self._changed("draw")
        else:
            self._changed("home" if move.target in self.game.position.names("foundation") else "move")

    def _changed(self, cue: Cue) -> None:
        self._warned = self.notices.passing = self.assistant.hint = None
        self.assistant.found = []
        if not self.watching:
            self.notices.lesson = None
            self.notices.standing = self._ending_notice() if self.game.over else None
        self.notices.announce(cue)

    def _ending_notice(self) -> Notice:
        game = self.game
        actions = [Action("New deal", _("New deal"), self.new_deal)]
        if game.won and not game.played_out:
            actions.append(Action("Watch again", _("Watch again"), lambda: self.watch(game)))
        else:
            actions.append(Action("Retry", _("Retry"), self.retry))
        return with_milestones(
            ending_notice(self.session, tuple(actions)), self.session.milestones(), self._deal
        )
