"""The one front of a game being played, for the window, the terminal and any other program."""

import time
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Self

from attrs import frozen

from fortyfold.app.dealer import Dealer
from fortyfold.app.events import Listener, Moved, Rewound, StopReached
from fortyfold.app.lesson import Lesson, plan_lesson
from fortyfold.app.milestones import Milestone
from fortyfold.app.profile import AnyPath, GameName, Profile
from fortyfold.app.quick_moves import moves_home, must_turn
from fortyfold.app.shared_text import read_shared
from fortyfold.app.sightings import Sighting, find_cards
from fortyfold.app.table import Table
from fortyfold.app.today import describe_daily_win
from fortyfold.engine.game import Game
from fortyfold.engine.jobs import Job, run
from fortyfold.engine.lines import Line
from fortyfold.engine.variant import Variant
from fortyfold.hints.hint import Hint
from fortyfold.hints.review import Review
from fortyfold.model.moves import DRAW, Move
from fortyfold.solver import Verdict
from fortyfold.solver.deals import LEVELS, daily_deal, levels_of, rated_deal, winnable_deal
from fortyfold.storage.exchange import export_game
from fortyfold.storage.results import Result
from fortyfold.storage.settings import Difficulty
from fortyfold.storage.statistics import Statistics

if TYPE_CHECKING:
    from fortyfold.tours import Stop, Tour

_MOST_SAFE_MOVES = 1000  # a plugin's strategy might offer them for ever


@frozen
class Outlook:
    """Whether a game is as good as over."""

    stuck: bool = False  # it is proved that no move leads anywhere
    finish: tuple[Move, ...] = ()  # the moves that win a decided game
    stalled: bool = False  # no good move was found, although the game may yet be won


class Session:
    """A player at the table. Get one from `Session.open`.

    Each change is saved before its method returns. No card moves unless a method is called.
    A method whose name ends in -ing is a slow call as a generator, to be stepped once a frame.
    """

    def __init__(self, dealer: Dealer, table: Table) -> None:
        self.profile = dealer.profile
        self._dealer, self._table = dealer, table

    @classmethod
    def open(
        cls,
        game: GameName | None = None,
        deal: int | None = None,
        *,
        profile: Profile | None = None,
        now: Callable[[], float] = time.perf_counter,
    ) -> Self:
        """Open a game's deal under way, or else a new deal. With no game, open the one played last."""
        dealer = Dealer(profile or Profile(), now)
        try:
            return cls(dealer, Table(dealer, dealer.choose(game, deal)))
        except BaseException:
            dealer.profile.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the clock, save, and let go of the files."""
        self.pause()
        self.profile.close()

    def subscribe(self, listener: Listener) -> None:
        """Call a function with each `Event`."""
        self.profile.subscribe(listener)

    @property
    def game(self) -> Game:
        """The game on the table. Change it only through this session."""
        return self._table.game

    # Moves

    def play(self, *moves: Move | str, join: bool = False, by_solver: bool = False) -> None:
        """Make moves that one undo reverses; with `join`, that undo reverses the move before them too.

        Pass `by_solver` when playing a verdict's moves: a win that has one of them is not the player's.
        Raises `IllegalMoveError`, and makes none, if the rules refuse any of them.
        """
        parsed = tuple(
            move if isinstance(move, Move) else self.game.variant.parse_move(move) for move in moves
        )
        self.game.play(*parsed, join=join, by_solver=by_solver)
        if parsed:
            self._table.displaced, self._table.awaits_deal = None, False
            self._table.changed(Moved(parsed))

    def send_home(self) -> int:
        """Move every card that can go to a foundation, as one turn, and return how many moves that took.

        Unlike `autoplay` it may cost the win, but it leaves out any move that has a `warning`.
        """
        game, made = self.game, 0
        while not game.over:
            moves = (move for move in moves_home(game.variant, game.position) if not self.warning(move))
            if not (move := next(moves, None)):
                break
            self.play(move, join=made > 0)
            made += 1
        return made

    def turn_next_card(self) -> bool:
        """Refill an empty waste that holds only one card, as part of the last turn. Return whether it did."""
        game = self.game
        is_due = not game.over and must_turn(game.variant, game.first, game.position)
        if is_due:
            self.play(DRAW, join=True)
        return is_due

    @property
    def can_undo(self) -> bool:
        return self.game.can_undo or self.displaced is not None

    def undo(self) -> bool:
        """Take back the last turn or, before the first, the new deal. Return whether there was one."""
        if not self.game.can_undo:
            return self.take_back()
        if is_undone := self.game.undo():
            self.game.undos_used += 1
        return self._rewound(is_undone)

    def redo(self) -> bool:
        """Make an undone turn again. Return whether there was one."""
        return self._rewound(self.game.redo())

    def go_to(self, cursor: int, line: Line | None = None) -> None:
        """Undo or redo until so many moves are made: of the present line, or of another of `game.lines`."""
        before = self.game.moves
        self.game.go_to(cursor, line)
        if self.game.moves[: len(before)] != before:
            self.game.undos_used += 1
        self._rewound(True)

    def toggle_bookmark(self, cursor: int | None = None, line: Line | None = None) -> None:
        """Bookmark a position, or take its bookmark away. By default it is the present one."""
        game = self.game if line is None else self.game.along(line)
        game.bookmarks ^= {game.cursor if cursor is None else cursor}
        self.save()

    def _rewound(self, changed: bool) -> bool:
        if changed:
            self._table.changed(Rewound())
        return changed

    # Deals

    def switch(self, game: GameName, deal: int | None = None) -> None:
        """Go to another game, as `open` does. The one that is left keeps its deal."""
        self._table.switch(game, deal)

    def new_deal(
        self, number: int | None = None, *, winnable: bool | None = None, level: str | None = None
    ) -> bool:
        """Deal this game again, as its rule file reads now. Return whether the deal is proven winnable.

        With no argument, `difficulty` says which deal. For this one deal, `winnable` asks for a proven or a
        random one instead, and `level` for a proven one of one of `levels`.
        From a Daily Challenge, it returns to the deal under way, if there is one.
        """
        return run(self.dealing(number, winnable=winnable, level=level))

    def dealing(
        self, number: int | None = None, *, winnable: bool | None = None, level: str | None = None
    ) -> Job[bool]:
        if number is None and level is None and self._table.return_from_daily():
            return self.rating is not None
        variant = self.current_rules()
        if number is None and level is None and winnable is None:
            difficulty = self._dealer.difficulty(variant)
            winnable, level = difficulty == "winnable", difficulty if difficulty in LEVELS else None
        if number is None and (level or winnable):
            played = [self.game.deal, *self._dealer.played(variant)]
            deal = (
                rated_deal(variant, level, played) if level else (yield from winnable_deal(variant, played))
            )
            if deal:
                self._table.begin(self._dealer.deal(variant, deal.number), deal.line)
                return True
        self.begin(self._dealer.deal(variant, number))
        return self.rating is not None

    @property
    def difficulty(self) -> Difficulty:
        """Which deals `new_deal` gives in this game: "any", "winnable", or one of `levels`."""
        return self._dealer.difficulty(self.game.variant)

    def choose_difficulty(self, difficulty: str) -> None:
        """Set `difficulty`, which stays with this game. The deal on the table stays too."""
        self._dealer.keep_difficulty(self.current_rules(), difficulty)

    @property
    def rating(self) -> Difficulty | None:
        """The level of the deal on the table, or "winnable" if it has none; None if it is not proven."""
        proof = self._table.proof
        return (proof.level or "winnable") if proof else None

    @property
    def levels(self) -> tuple[str, ...]:
        """The levels of this game's bank of proven deals. With none, offer no level and no daily."""
        return levels_of(self.game.variant)

    @property
    def awaits_deal(self) -> bool:
        """Whether `new_deal` is due: opening never searches, but the player wants winnable deals."""
        return self._table.awaits_deal

    def daily(self, day: date | None = None, game: GameName | None = None) -> bool:
        """Play a day's Daily Challenge of this game or another, or go on with it. Return if it is proven."""
        day, variant = day or date.today(), self.current_rules() if game is None else self.profile.load(game)
        self._table.open_daily(variant, day, daily_deal(variant, day).number)
        return self.rating is not None  # one begun before the game had a bank is not

    def play_stop(self, tour: "Tour", stop: "Stop | None" = None) -> bool:
        """Play a stop of a tour, or go on with it: by default, the next. Return whether its proof holds."""
        stop = stop or tour.next_stop() or tour.stops[0]
        line = stop.winning_line(self.profile.load(stop.game.address))
        self._table.switch(stop.game.address, stop.deal, line)
        self.profile.listeners.send(StopReached(tour.describe(stop)))
        return bool(line)

    def retry(self) -> None:
        """Start this deal again, with a fresh clock."""
        if self.game.steps:
            self.begin(self.game.retry())

    def begin(self, game: Game) -> None:
        """Put any game on the table, such as a saved or a shared one."""
        self._table.begin(game)

    def replace_game(self, game: Game) -> None:
        """Put a game on the table in place of this one, with no way back to it."""
        self._table.show(game)

    @property
    def displaced(self) -> Game | None:
        """The game that `take_back` returns to. None once a move has been made."""
        return self._table.displaced

    def take_back(self) -> bool:
        """Return to the game that this deal displaced. Return whether there was one."""
        if displaced := self.displaced:
            self._table.show(displaced)
        return displaced is not None

    def current_rules(self) -> Variant:
        """Return this game as its rule file reads now; as it was, if the file is gone or faulty."""
        return self._dealer.reload(self.game.variant)

    def follow_edits(self) -> None:
        """Deal the same number again if no move is made yet and the rule file has changed."""
        if self.game.steps:
            return
        if (game := self._dealer.follow_rules(self.game, self.current_rules())) is not self.game:
            self._table.show(game, self.displaced)

    # Help

    def hint(self) -> Hint | None:
        """Return the best hint, going by what the player can see. None if no good move was found."""
        return next(iter(self.hints()), None)

    def hints(self) -> list[Hint]:
        """Return every hint, best first."""
        return run(self.hinting())

    def hinting(self) -> Job[list[Hint]]:
        game, position = self.game, self.game.position
        job = self._table.adviser.hints()

        def counted() -> Job[list[Hint]]:
            if hints := (yield from job):
                self._table.count_hint(game, position)
            return hints

        return counted()

    @property
    def is_first_deal(self) -> bool:
        """Whether the player has yet to make a move in this game, in this deal or any other."""
        return not self.game.steps and not self.profile.history(self.game.variant, 1)

    def lesson(self) -> Lesson:
        """Return a guided opening of this game, on a practice deal that is never saved."""
        return run(self.teaching())

    def teaching(self) -> Job[Lesson]:
        return plan_lesson(self.game.variant, self.game.scoring)

    def warning(self, move: Move) -> str | None:
        """Return why a legal move would plainly lose the game, if it would."""
        return self._table.adviser.warning(move)

    def autoplay(self, most: int = _MOST_SAFE_MOVES, *, join: bool = False) -> int:
        """Make moves that cannot cost the win, as one turn, and return how many."""
        made = 0
        while made < most and (move := self._table.adviser.safe_move()):
            self.play(move, join=join or made > 0)
            made += 1
        return made

    def outlook(self) -> Outlook:
        """Tell whether the game is stuck, stalled or decided."""
        return run(self.assessing())

    def assessing(self) -> Job[Outlook]:
        adviser = self._table.adviser
        if line := (yield from adviser.finish()):
            return Outlook(finish=tuple(line))
        return Outlook(stuck=(yield from adviser.stuck()), stalled=(yield from adviser.stalled()))

    def finish(self) -> bool:
        """Play out a decided game, as one turn. Return False if it is not decided."""
        if line := run(self._table.adviser.finish()):
            self.play(*line)
        return bool(line)

    def solve(self) -> Verdict:
        """Tell whether the game can still be won. This sees hidden cards, so a win counts as assisted."""
        return run(self.solving())

    def solving(self) -> Job[Verdict]:
        self._mark_assisted()
        return self._table.adviser.can_win()

    def review(self) -> Review:
        """Find the move that lost the game. This sees hidden cards, so a later win counts as assisted.

        If that move is proved, the position before it is offered later as a puzzle.
        """
        return run(self.reviewing())

    def reviewing(self) -> Job[Review]:
        self._mark_assisted()
        return self._table.review()

    def _mark_assisted(self) -> None:
        if not self.game.won:
            self.game.assisted = True
            self.save()

    def find(self, text: str) -> list[Sighting]:
        """Return the face-up cards that a text names, such as "QH", "queen" or "hearts"."""
        return find_cards(self.game.position, text)

    def last_winnable(self) -> int | None:
        """Return the latest cursor whose position is known to be winnable."""
        return self._table.adviser.last_winnable()

    def back_to_winnable(self) -> bool:
        """Go back to that position, which counts as assistance. Return False if none is known."""
        if (cursor := self.last_winnable()) is not None:
            self.game.assisted = True
            self.go_to(cursor)
        return cursor is not None

    # The clock, settings, statistics and sharing

    def pause(self) -> None:
        """Stop the clock, and refuse moves, until `resume`. All play is then safely on the disk."""
        self._table.set_paused(True)

    def resume(self) -> None:
        self._table.set_paused(False)

    def save(self) -> None:
        """Save the clock, which is otherwise saved with each move."""
        self._table.save()

    def change_settings(self, **fields: object) -> None:
        """Change and save some options. A new scoring or language applies to this game too."""
        self.profile.change_settings(**fields)
        if "language" in fields:
            self._table.reword()
        if "scoring" in fields:
            self.game.scoring = self._dealer.scoring_for(self.game.variant)
            self.save()

    def statistics(self) -> Statistics:
        """Return the statistics of this game's rules."""
        return self.profile.statistics(self.game.variant)

    def result(self) -> Result:
        """Compare this game, once it is over, with the player's bests."""
        with self.profile.saves() as store:
            return store.result(self.game)

    def milestones(self) -> list[Milestone]:
        """Return what this game's win is part of, with the next to play. There is none before a win."""
        if not self.game.won or self.game.played_out or self.game.imported:
            return []
        return list(filter(None, [self._daily_milestone(), self._tour_milestone()]))

    def _daily_milestone(self) -> Milestone | None:
        if not self.game.daily:
            return None
        today = self.profile.today()
        text = describe_daily_win(date.fromisoformat(self.game.daily), today)
        if not (following := today.next):
            return Milestone(text)
        return Milestone(text, following.game.name, partial(self.daily, today.day, following.game.address))

    def _tour_milestone(self) -> Milestone | None:
        if not (found := self.profile.guide().stop_of(self.game)):
            return None
        tour, stop = found
        if not (following := tour.next_stop(after=stop)):
            return Milestone(tour.describe_win())
        return Milestone(tour.describe_win(), following.game.name, partial(self.play_stop, tour, following))

    def running_total(self) -> int | None:
        """Return the sum of this deal's score and the earlier ones', if the game keeps such a total."""
        with self.profile.saves() as store:
            return store.running_total(self.game)

    def restoring(self, file: AnyPath) -> Job[str]:
        """Restore a backup as the profile does, and show the deal under way with what that has added."""
        report = yield from self.profile.restoring(file)
        self._table.reload()
        return report

    def export(self) -> str:
        """Return the whole game, with its rules and moves, as TOML."""
        return export_game(self.game)

    def read_shared(self, text: str) -> Game:
        """Return the game in "42", "klondike #42" or an export, for `begin`."""
        return read_shared(text, self.game.variant, self._dealer)
