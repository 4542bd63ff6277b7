"""The puzzles that a player is offered, and how far they have come with them."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from attrs import evolve

from fortyfold.app.profile import Profile
from fortyfold.app.table import LOST_POSITIONS
from fortyfold.engine.variant import Variant
from fortyfold.errors import FortyfoldError
from fortyfold.i18n import _
from fortyfold.plugins.game_files import id_of
from fortyfold.plugins.solver_files import PUZZLES, file_beside
from fortyfold.puzzles.attempt import Attempt
from fortyfold.puzzles.puzzle import (
    FAULTS,
    GRADES,
    STATUSES,
    TOPIC,
    Puzzle,
    Status,
    puzzle_reader,
    read_puzzles,
)
from fortyfold.storage.files import reason_for


class PuzzleBook:
    """Reads the puzzles when they are first asked for, and the progress afresh each time."""

    def __init__(self, profile: Profile) -> None:
        self.problems: list[str] = []  # why some games' puzzles are left out
        self._profile = profile

    @cached_property
    def games(self) -> list[list[Puzzle]]:
        """The puzzles of each listed game that has any, the best-known games first."""
        self._profile.catalog.refresh()
        games = []
        for address, file in self._profile.catalog.rule_files().items():
            try:
                if file_beside(file, PUZZLES) and (puzzles := self.of(self._profile.load(address))):
                    games.append(puzzles)
            except FortyfoldError as error:
                self.problems.append(str(error))
        return sorted(games, key=lambda puzzles: _fame(puzzles[0].variant))

    @cached_property
    def own(self) -> list[Puzzle]:
        """The positions in which the player's own games were lost, oldest first."""

        @cache
        def reader_of(game: str) -> Callable[[Mapping[str, Any]], Puzzle]:
            return puzzle_reader(self._profile.catalog.restore(*json.loads(game)))

        puzzles = []
        for row in sorted(self._profile.progress(LOST_POSITIONS).values(), key=lambda row: row.changed_at):
            with suppress(FortyfoldError, *FAULTS):  # it is offered again once its plugin is back
                entry = json.loads(row.note)
                puzzles.append(reader_of(json.dumps(entry["game"]))(entry))
        return [evolve(puzzle, number=number) for number, puzzle in enumerate(puzzles, 1)]

    def include(self, variant: Variant) -> None:
        """Add a game to `games` that may not be listed, such as one that was loaded by its path."""
        try:
            is_listed = variant.rules.address in self._profile.catalog.rule_files()
            if not is_listed and (puzzles := self.of(variant)):
                self.games.insert(0, puzzles)
        except FortyfoldError as error:
            self.problems.append(str(error))

    def file_of(self, variant: Variant) -> Path:
        """Return where a game's puzzles belong: beside its rule file."""
        address = variant.rules.address
        file = Path(str(self._profile.catalog.rule_files().get(address, address)))
        return file.with_name(f"{id_of(file)}{PUZZLES}")

    def of(self, variant: Variant) -> list[Puzzle]:
        """Return a game's puzzles, easiest first. Raise `FortyfoldError` if their file is faulty."""
        file = self.file_of(variant)
        try:
            return read_puzzles(variant, file) if file.is_file() else []
        except OSError as error:
            message = _("{file} cannot be used ({reason}).")
            raise FortyfoldError(message.format(file=file, reason=reason_for(error))) from error

    def statuses(self, puzzles: Iterable[Puzzle]) -> dict[str, Status]:
        """Return how far the player has come with each puzzle, by its `key`."""
        stages = {key: row.stage for key, row in self._profile.progress(TOPIC).items()}
        return {
            each.key: STATUSES[min(max(stages.get(each.key, 0), 0), len(STATUSES) - 1)] for each in puzzles
        }

    def unsolved(self, puzzles: Sequence[Puzzle]) -> list[Puzzle]:
        """Return those of some puzzles that the player has yet to solve."""
        statuses = self.statuses(puzzles)
        return [puzzle for puzzle in puzzles if statuses[puzzle.key] in ("new", "begun")]

    def describe_progress(self, puzzles: Sequence[Puzzle]) -> str:
        """Return such words as "3 of 12 solved"."""
        solved = len(puzzles) - len(self.unsolved(puzzles))
        return _("{solved} of {count} solved").format(solved=solved, count=len(puzzles))

    def next(self, after: Puzzle | None = None) -> Puzzle | None:
        """Return an unsolved puzzle, if one is left: one that follows another of its game, or else any.

        Of all, the one that was last under way comes first, then the player's own, and then the easiest.
        """
        if after:
            unsolved = self.unsolved(self.own if after.mistake else self.of(after.variant))
            if others := [puzzle for puzzle in unsolved if puzzle.key != after.key]:
                return next((puzzle for puzzle in others if puzzle.number > after.number), others[0])
        played = {key: row.changed_at for key, row in self._profile.progress(TOPIC).items()}

        def turn(puzzle: Puzzle) -> tuple[float, int, int]:
            return -played.get(puzzle.key, 0), (None, *GRADES).index(puzzle.grade), puzzle.number

        unsolved = self.unsolved([*self.own, *chain.from_iterable(self.games)])
        return min((each for each in unsolved if not after or each.key != after.key), key=turn, default=None)

    def open(self, puzzle: Puzzle) -> Attempt:
        """Begin a puzzle, or go on where the player left it."""
        return Attempt(self._profile, puzzle)


def _fame(variant: Variant) -> tuple[bool, int, str]:
    return not variant.rules.featured, variant.rules.featured, variant.name
