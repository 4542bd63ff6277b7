"""The loop of play in a terminal: read a line, act, save, answer."""

import random
import sys
from collections.abc import Callable
from contextlib import suppress

import click

from fortyfold import FortyfoldError, Game, IllegalMoveError, Move, NotationError, Position, Variant
from fortyfold.catalog import Catalog
from fortyfold.errors import SaveError
from fortyfold.rules.prose import as_text
from fortyfold.storage.settings import SettingsFile
from fortyfold.storage.store import Store
from fortyfold_cli.options import deal_number
from fortyfold_cli.saves import address_of, opened_store
from fortyfold_cli.text import describing
from fortyfold_cli.text.typing_moves import read_move

HELP = """\
Piles are stock, waste, t1 and up for the tableau, f1 for foundations, c1 for cells and r1 for reserves.
Their cards are named from the bottom to the top.
t3-t5: move the top card of t3 onto t5.
t3-t5x4: move the top 4 cards.
t3-f: move to any foundation; t3-c, to any cell.
draw, or d: play the stock.
moves: list the legal moves.
look: describe the table. look t3: one pile in full.
undo, redo: take a move back, or make it again.
retry: start this deal again. new: another deal. new 42: that deal. undo takes these back too.
rules: how to play.
quit: leave. Every move is saved."""
_SHORT = {"d": "draw", "m": "moves", "l": "look", "u": "undo", "q": "quit", "exit": "quit", "?": "help"}


def play_in_terminal(game: str | None, deal: int | None) -> None:
    catalog = Catalog()
    with opened_store(catalog) as store:
        Terminal(catalog, store, game, deal).run()


class Terminal:
    def __init__(self, catalog: Catalog, store: Store, game: str | None, deal: int | None) -> None:
        self._catalog, self._store = catalog, store
        self._settings = SettingsFile(catalog.home)
        self._previous: Game | None = None  # the game that new or retry left, until a move is made
        self._told_unsaved: str | None = None
        address = address_of(game or store.last_played() or catalog.ids()[0], catalog, store)
        self._game = self._first_game(address, deal)
        self._commands: dict[str, Callable[[], None]] = {
            "moves": self._list_moves,
            "look": self._look,
            "undo": self._undo,
            "redo": self._redo,
            "retry": lambda: self._begin(self._game.retry()),
            "new": self._new,
            "rules": lambda: say(as_text(self._game.variant)),
            "help": lambda: say(HELP),
        }

    def run(self) -> None:
        """Until quit, Ctrl-C or the end of the input."""
        self._save()
        self._look()
        say("Type a move such as t3-t5, or help.")
        try:
            while (line := _next_line()) != "quit":
                try:
                    self._obey(line)
                except FortyfoldError as error:
                    say(str(error))
        finally:
            self._save()  # for the clock

    def _obey(self, line: str) -> None:
        word, _, argument = line.partition(" ")
        if line in self._commands:
            self._commands[line]()
        elif word == "new":
            self._new(deal_number(argument))
        elif word == "look":
            self._look_at(argument)
        elif self._game.won:
            raise IllegalMoveError("The game is won already. Type new, undo or quit.")
        else:
            self._play(read_move(self._game.variant, self._game.position, line))

    def _play(self, *moves: Move) -> None:
        before = self._game.position
        self._game.play(*moves)
        self._previous = None
        self._report(before)

    def _undo(self) -> None:
        before = self._game.position
        if self._previous:
            self._game, self._previous = self._previous, None
            self._game.resume()
            self._save()
            self._look()
        elif self._game.undo():
            self._report(before, "Undone.")
        else:
            say("There is nothing to undo.")

    def _redo(self) -> None:
        before = self._game.position
        if self._game.redo():
            self._report(before, "Redone.")
        else:
            say("There is nothing to redo.")

    def _new(self, deal: int | None = None) -> None:
        variant = self._game.variant
        try:
            variant = self._catalog.load(variant.rules.address)
        except FortyfoldError as error:
            say(f"{variant.name} keeps its former rules. {error}")
        self._begin(self._fresh(variant, deal))

    def _begin(self, game: Game) -> None:
        self._game.pause()
        self._save()
        self._game, self._previous = game, self._previous or self._game
        self._save()
        self._look()

    def _first_game(self, address: str, deal: int | None) -> Game:
        try:
            saved = self._store.resume(address, self._catalog)
        except SaveError as error:
            click.echo(error, err=True)
            saved = None
        if saved and deal in (None, saved.deal):
            if not saved.steps:  # a deal that is not begun follows edits of its rule file
                with suppress(FortyfoldError):
                    if (variant := self._catalog.load(address)).rules != saved.variant.rules:
                        return self._fresh(variant, saved.deal)
            return saved
        return self._fresh(self._catalog.load(address), deal)

    def _fresh(self, variant: Variant, deal: int | None) -> Game:
        scoring = self._settings.value.scoring
        number = random.randint(1, 9_999_999) if deal is None else deal
        return Game(variant, number, scoring=None if scoring == "game" else scoring)

    def _list_moves(self) -> None:
        position = self._game.position
        moves = [] if self._game.won else self._game.variant.legal_moves(position)
        say(*[describing.move_line(position, move) for move in moves] or ["There is no legal move."])

    def _look(self) -> None:
        say(describing.status(self._game), *describing.table(self._game.variant, self._game.position))
        self._tell_outcome()

    def _look_at(self, name: str) -> None:
        variant = self._game.variant
        pile = next((pile for pile in variant.piles if pile.name == name), None)
        if pile is None:
            raise NotationError(f"{variant.name} has no pile {name[:40]}.")
        say(describing.pile_line(variant, self._game.position, pile, in_full=True))

    def _report(self, before: Position, *lines: str) -> None:
        self._save()  # first: a move that the player has been told of is never lost
        say(*lines, *describing.changes(self._game.variant, before, self._game.position))
        self._tell_outcome()

    def _tell_outcome(self) -> None:
        if self._game.won:
            say(f"You won! {describing.status(self._game)}")
        elif not self._game.variant.legal_moves(self._game.position):
            say("No move is left. Type undo, retry or new.")

    def _save(self) -> None:
        self._store.save(self._game)
        notices = self._store.take_notices() + self._settings.take_notices()
        if self._store.unsaved != self._told_unsaved:
            self._told_unsaved = self._store.unsaved
            notices.append(self._store.unsaved or "Play is being saved again.")
        for notice in dict.fromkeys(notices):
            click.echo(notice, err=True)


def say(*lines: str) -> None:
    click.echo(describing.spoken("\n".join(lines)))


def _next_line() -> str:
    """The next line that is not blank, tidied, with a command's short form written out."""
    while True:
        try:
            word, *rest = input("> " if sys.stdin.isatty() else "").lstrip("\ufeff").lower().split() or [""]
        except (EOFError, KeyboardInterrupt):
            return "quit"
        if word:
            return " ".join([_SHORT.get(word, word), *rest])
