"""The dialogue of play in a terminal: read a line, act, answer."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle

from fortyfold import FortyfoldError, Game, IllegalMoveError, Move, NotationError, Pile, Position
from fortyfold.app import Hint, Line, Session, goal_of, rule_of_pile
from fortyfold.authoring import Watcher
from fortyfold.i18n import N_, _, listed, ngettext
from fortyfold_cli.console import echo
from fortyfold_cli.options import open_profile
from fortyfold_cli.terminal import challenges, dealing, descriptions, history, results, tours
from fortyfold_cli.terminal.practice import practise
from fortyfold_cli.terminal.typed_moves import next_line, read_move

_HELP = (
    N_("Piles are stock, waste, t1 and up (tableau), f1 (foundations), c1 (cells) and r1 (reserves)."),
    N_("Their cards are named from the bottom to the top."),
    N_("t3-t5: move the top card of t3 onto t5."),
    N_("t3-t5x4: move the top 4 cards."),
    N_("Where a buried card may be pulled out, t3-t5x2 moves just the second card from the top."),
    N_("t3-f: move to any foundation; t3-c, to any cell."),
    N_("draw, or d: play the stock."),
    N_("moves, or m: list the legal moves."),
    N_("look, or l: describe the table. look t3: one pile in full."),
    N_("find QH: say where a face-up card lies. find queen and find hearts name several."),
    N_("undo, or u, and redo: take a move back, or make it again."),
    N_("hint, or h: suggest a move. Ask again for another."),
    N_("auto: make the moves that cannot cost the win."),
    N_("play hint: make the move that was suggested. home: send home all that can go."),
    N_("finish: play out a game that is decided."),
    N_("can I win: look at the hidden cards for a win. The game is then marked as assisted."),
    N_("review: find the move that lost the game. This too marks it as assisted."),
    N_("back: return to the last position known to be winnable."),
    N_("history: list the moves made. go to 12: return to the position after move 12."),
    N_("bookmark: mark this position in the history, or take its mark away."),
    N_("lines: list the lines of play that you have tried. line 2: go on with that one."),
    N_("retry: start this deal again. new: another deal. new 42: that deal."),
    N_("new winnable: from now on, deals of this game that can be won. new any: any deals again."),
    N_("undo also takes back a new deal, until you make a move."),
    N_("game spider: go to another game. This one keeps its deal."),
    N_("today: list today's challenges; today all, every one. daily golf: play that game's."),
    N_("next: after a win, go on to the next challenge or stop."),
    N_("tours: list the tours. tour golf: play the next stop of that one. tour golf 3: its third stop."),
    N_(
        "puzzles: list them. puzzle: solve the next one. puzzle freecell 3, puzzle hard, puzzle mine: choose."
    ),
    N_("clock: hide the time while you play, or show it again."),
    N_("rules: how to play. rules t3: the rule of one pile. show me: learn on a practice deal."),
    N_("quit, or q: leave. Every move is saved."),
)
_HELP_WITH_A_BANK = (
    N_("new easy, new medium and new hard: from now on, deals of that level, which can be won."),
    N_("daily: today's challenge. daily 2026-03-01: that of an earlier day. Your own deal is kept."),
)


def play_in_terminal(
    game: str | None,
    deal: int | None,
    start: Game | None = None,
    tour: str | None = None,
    daily: str | None = None,
) -> None:
    with Session.open(game, deal, profile=open_profile()) as session:
        if tour:
            session.play_stop(session.profile.guide().find(tour))
        if daily:
            session.daily(game=daily)
        if start:
            session.begin(start)
        Terminal(session).run()


def watch_in_terminal(game: str, deal: int | None) -> None:
    with Watcher.open(game, deal, profile=open_profile()) as watcher:
        Terminal(watcher.session, watcher).run()


_NO_GOOD_MOVE = N_("No good move was found. To look further, ask: can I win")


class Terminal:
    def __init__(self, session: Session, watcher: Watcher | None = None) -> None:
        self._session, self._watcher = session, watcher
        self._hints: Iterator[Hint] | None = None  # for the position on the table
        self._suggested: Hint | None = None
        self._has_quit = False  # in a puzzle
        self._commands: dict[str, Callable[[], None]] = {
            "look": self._look,
            "undo": self._undo,
            "clock": self._toggle_clock,
            "review": self._review,
            "rules": lambda: self._say(descriptions.rules_text(self._game.variant)),
            "show me": self._show_me,
            "history": lambda: self._say(*history.moves_made(self._game)),
            "lines": lambda: self._say(*history.lines_of_play(self._game)),
            "bookmark": self._toggle_bookmark,
            "today": lambda: self._say(*challenges.overview(session.profile, in_full=False)),
            "today all": lambda: self._say(*challenges.overview(session.profile, in_full=True)),
            **dict.fromkeys(("tours", "tour"), lambda: self._say(*tours.overview(session.profile))),
            "next": self._play_next,
            "help": self._help,
        }
        self._commands_until_over: dict[str, Callable[[], None]] = {
            "moves": self._list_moves,
            "redo": self._redo,
            "hint": self._hint,
            "play hint": self._play_hint,
            "home": self._send_home,
            "auto": self._autoplay,
            "finish": self._finish,
            "can i win": self._can_win,
        }

    @property
    def _game(self) -> Game:
        return self._session.game

    def run(self) -> None:
        """Answer each line, until quit or the end of the input."""
        self._answer("new" if self._session.awaits_deal else "look")
        self._tell_displaced()
        if self._session.profile.settings.state_goal and self._session.is_first_deal:
            self._say(" ".join([goal_of(self._game.variant), _("Type show me for a short lesson.")]))
        self._say(_("Type a move such as t3-t5. Type moves for a list of them, or help."))
        while not self._has_quit and (line := next_line()) not in ("quit", "exit"):
            if self._watcher and (reload := self._watcher.poll()):
                self._hints = self._suggested = None
                self._say(reload.text)
            self._answer(line)

    def _tell_displaced(self) -> None:
        if (left := self._session.displaced) and not self._game.daily:  # a challenge gives up no deal
            self._say(_("Deal {number} was under way. Type undo to go back to it.").format(number=left.deal))

    def _answer(self, line: str) -> None:
        try:
            self._run_command(line)
        except FortyfoldError as error:
            self._say(str(error))

    def _run_command(self, line: str) -> None:
        word, *arguments = line.split(" ", 1)
        if line in self._commands:
            self._commands[line]()
        elif word == "look":
            self._look_at(arguments[0])
        elif word == "rules":
            self._say(rule_of_pile(self._game, self._pile(arguments[0]).name, by_name=True))
        elif word == "line":
            chosen = history.line_called(self._game, "".join(arguments))
            self._go_to(len(chosen.moves), chosen)
        elif line.startswith("go to"):
            self._go_to(history.number_between(line.removeprefix("go to").strip(), 0, len(self._game.steps)))
        elif word == "find":
            self._find(" ".join(arguments))
        elif line == "retry":
            self._session.retry()
            self._look()
        elif word == "new":
            dealing.new_deal(self._session, "".join(arguments), self._say)
            self._look()
            self._say(*dealing.twins(self._session))
        elif word == "game" and arguments:
            self._session.switch(arguments[0])
            self._answer("new" if self._session.awaits_deal else "look")
        elif word == "tour":
            tours.go_to_stop(self._session, "".join(arguments))
            self._look()
            self._tell_displaced()
        elif word in ("puzzle", "puzzles"):
            self._puzzles("".join(arguments), is_listing=word == "puzzles")
        elif word == "daily":
            challenges.play(self._session, "".join(arguments), self._say)
            self._look()
        elif self._game.won:
            raise IllegalMoveError(_("The game is won already. Type new, undo or quit."))
        elif line == "back":
            self._back_to_winnable()
        elif self._game.over:
            raise IllegalMoveError(_("The game is over. Type new, undo or quit."))
        elif line in self._commands_until_over:
            self._commands_until_over[line]()
        else:
            self._move(read_move(self._game.variant, self._game.position, line))

    def _help(self) -> None:
        self._say(*map(_, _HELP + (_HELP_WITH_A_BANK if self._session.levels else ())))
        if actions := self._game.variant.actions:
            line = _("{move}, and so on: take one of this game's own actions. Type moves for a list.")
            self._say(line.format(move=actions[0].move))

    def _play_next(self) -> None:
        calls = [each.play_next for each in self._session.milestones() if each.play_next]
        if not calls:
            raise IllegalMoveError(_("Nothing comes next here. Type new for another deal."))
        calls[0]()
        self._look()
        self._tell_displaced()

    def _move(self, move: Move) -> None:
        before, score, warning = self._game.position, self._game.score, self._session.warning(move)
        self._session.play(move)
        if warning:
            self._say(_("Warning: {reason} Type undo to take it back.").format(reason=warning))
        if self._game.scoring == "own" and self._game.score != score and not self._game.over:
            self._say(_("Score {score}.").format(score=self._game.format_score()))
        self._report(before)

    def _undo(self) -> None:
        game, before = self._game, self._game.position
        if not self._session.undo():
            self._say(_("There is nothing to undo."))
        elif self._game is game:
            self._report(before, _("Undone."))
        else:
            self._look()

    def _redo(self) -> None:
        before = self._game.position
        if self._session.redo():
            self._report(before, _("Redone."))
        else:
            self._say(_("There is nothing to redo."))

    def _list_moves(self) -> None:
        position = self._game.position
        lines = [
            descriptions.move_line(self._game.variant, position, move)
            for move in self._game.variant.legal_moves(position)
        ]
        self._say(*lines or [_("There is no legal move.")])

    def _look(self) -> None:
        status = descriptions.status(self._game, with_time=self._session.profile.settings.show_clock)
        self._say(status, *descriptions.table(self._game.variant, self._game.position))
        if not self._game.over:
            self._say(*results.standing(self._session))
        self._tell_outlook()

    def _look_at(self, name: str) -> None:
        self._say(
            descriptions.pile_line(self._game.variant, self._game.position, self._pile(name), in_full=True)
        )

    def _pile(self, name: str) -> Pile:
        variant = self._game.variant
        pile = next((pile for pile in variant.piles if pile.name == name), None)
        if pile is None:
            raise NotationError(_("{game} has no pile {pile}.").format(game=variant.name, pile=name[:40]))
        return pile

    def _show_me(self) -> None:
        self._session.pause()
        try:
            practise(self._session.lesson(), next_line, self._say)
        finally:
            self._session.resume()
        self._look()

    def _puzzles(self, text: str, is_listing: bool) -> None:
        from fortyfold_cli.terminal import puzzles  # the window's launch need not wait for it

        profile = self._session.profile
        if is_listing:
            self._say(*puzzles.overview(profile, text))
            return
        dialogue = puzzles.PuzzleDialogue(profile, puzzles.choose_typed(profile, self._game.variant, text))
        self._session.pause()
        try:
            self._has_quit = dialogue.run()
        finally:
            self._session.resume()
        if not self._has_quit:
            self._look()

    def _toggle_bookmark(self) -> None:
        self._session.toggle_bookmark()
        is_marked = self._game.cursor in self._game.bookmarks
        text = _("Move {number} is bookmarked.") if is_marked else _("Move {number} is no longer bookmarked.")
        self._say(text.format(number=self._game.cursor))

    def _go_to(self, cursor: int, line: Line | None = None) -> None:
        self._session.go_to(cursor, line)
        self._look()

    def _toggle_clock(self) -> None:
        shown = not self._session.profile.settings.show_clock
        self._session.change_settings(show_clock=shown)
        self._say(_("The clock is shown.") if shown else _("The clock is hidden. It still runs."))

    def _find(self, text: str) -> None:
        position = self._game.position
        lines = [
            descriptions.whereabouts(position, each.pile, each.index) for each in self._session.find(text)
        ]
        self._say(*lines or [_("No such card is in view.")])

    def _hint(self) -> None:
        self._hints = self._hints or cycle(self._session.hints())
        self._suggested = hint = next(self._hints, None)
        if hint:
            line = descriptions.move_line(self._game.variant, self._game.position, hint.moves[0])
            self._say(" ".join([_("Try {move}").format(move=line), hint.reason]))
            if rest := hint.moves[1:]:
                self._say(_("Go on with {moves}.").format(moves=listed(map(str, rest))))
        elif self._game.over or self._session.outlook().stuck:
            self._tell_outlook()
        else:
            self._say(_(_NO_GOOD_MOVE))

    def _play_hint(self) -> None:
        if not self._suggested:
            self._hint()
        if self._suggested:
            before = self._game.position
            self._session.play(*self._suggested.moves)
            self._report(before)

    def _send_home(self) -> None:
        before = self._game.position
        if self._session.send_home():
            self._report(before)
        else:
            self._say(_("No card can go to a foundation now."))

    def _autoplay(self) -> None:
        before, made = self._game.position, self._session.autoplay()
        if made:
            message = ngettext("Made {count} safe move.", "Made {count} safe moves.", made)
            self._report(before, message.format(count=made))
        else:
            self._say(_("No move is known to be safe. Type home to send home all that can go."))

    def _finish(self) -> None:
        before = self._game.position
        if self._session.finish():
            self._report(before)
        else:
            self._say(_("The game is not decided yet."))

    def _can_win(self) -> None:
        self._say(_("Looking at the hidden cards. A win will be marked as assisted."))
        verdict = self._session.solve()
        if verdict.result == "won":
            line = descriptions.move_line(self._game.variant, self._game.position, verdict.moves[0])
            self._say(_("Yes. The next move is {move}").format(move=line))
        elif verdict.result == "unknown":
            self._say(_("Could not tell."))
        elif (cursor := self._session.last_winnable()) is None:
            self._say(_("No. No earlier position is known to be winnable either."))
        else:
            ago = self._game.cursor - cursor
            answer = ngettext(
                "No. It could be won {count} move ago: type back.",
                "No. It could be won {count} moves ago: type back.",
                ago,
            )
            self._say(answer.format(count=ago))

    def _review(self) -> None:
        if not self._game.won:
            self._say(_("Looking at the hidden cards. A win will be marked as assisted."))
        review = self._session.review()
        self._say(review.summary)
        if review.winnable is None or review.played is None:
            return
        line = partial(descriptions.move_line, self._game.variant, self._game.position_at(review.winnable))
        self._say(_("You played {move}").format(move=line(review.played)))
        self._say(_("A move that wins is {move}").format(move=line(review.line[0])))
        if review.winnable < self._game.cursor:
            self._say(_("Type back to go on from there."))

    def _back_to_winnable(self) -> None:
        before = self._game.position
        if self._session.back_to_winnable():
            self._report(before, _("Back at move {number}.").format(number=self._game.cursor))
        else:
            self._say(_("No position is known to be winnable. Ask: can I win"))

    def _report(self, before: Position, *lines: str) -> None:
        self._say(*lines, *descriptions.changes(self._game.variant, before, self._game.position))
        self._tell_outlook()

    def _tell_outlook(self) -> None:
        self._hints = self._suggested = None
        if self._game.over:
            ending = _("You won!") if self._game.won and not self._game.played_out else _("The game is over.")
            self._say(f"{ending} {descriptions.status(self._game)}", *results.lines(self._session))
        elif (outlook := self._session.outlook()).stuck:
            self._say(_("No useful move is left. Type undo, retry or new."))
        elif outlook.stalled:
            self._say(_(_NO_GOOD_MOVE))
        elif outlook.finish:
            self._say(_("The game is decided. Type finish to play it out."))

    def _say(self, *lines: str) -> None:
        for line in lines:
            echo(descriptions.spoken(line, self._game.variant))
