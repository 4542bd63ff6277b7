"""A live table: the game is loaded again whenever its author saves a rule file or a plugin."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import invalidate_caches
from importlib.util import cache_from_source, find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import frozen

from fortyfold.app.profile import GameName, Profile
from fortyfold.app.session import Session
from fortyfold.engine.game import Game
from fortyfold.errors import FortyfoldError, IllegalMoveError, NotationError
from fortyfold.i18n import _, ngettext
from fortyfold.model.moves import Move
from fortyfold.plugins.paths import files_in

_Step = tuple[str, bool]  # a move, and whether it is undone together with the one before


@frozen
class Reload:
    """What came of an edit. If it is a fault, the last good game is still on the table."""

    text: str
    is_fault: bool = False


class Watcher:
    """Keeps the game of a session in step with its files. Get one from `Watcher.open`."""

    def __init__(self, session: Session) -> None:
        self.session, self._profile = session, session.profile
        self._packages = self._package_files()
        self._stamps = self._look()
        self._played: list[_Step] = []  # by the author, before the last reload left some of it out
        self._replayed: Game | None = None
        self._kept: list[_Step] = []

    @classmethod
    @contextmanager
    def open(cls, game: GameName, deal: int | None = None, *, profile: Profile) -> Iterator["Watcher"]:
        """Open a session whose saves and statistics are thrown away: half-made rules must not spoil any."""
        with TemporaryDirectory(prefix="fortyfold-", ignore_cleanup_errors=True) as folder:
            profile.keep_saves_in(Path(folder))
            with Session.open(game, 1 if deal is None else deal, profile=profile) as session:
                yield cls(session)

    def poll(self) -> Reload | None:
        """Load the game again and replay its moves, if a file has changed since the last call."""
        before, self._stamps = self._stamps, self._look()
        if before == self._stamps:
            return None
        changed = {file for file, _stamp in before.items() ^ self._stamps.items()}
        try:
            return self._reload(changed)
        except FortyfoldError as error:
            return Reload(str(error), is_fault=True)

    def explain(self, move: Move) -> str:
        """Return which part of which pile's rule refuses a move, or "" if none does."""
        variant, position = self.session.game.variant, self.session.game.position
        if not move.count or not variant.refusal(position, move):
            return ""
        source = variant.pile_rule(move.source)
        if variant.lift_refusal(position, move.source, move.count):
            part, pile = "lifts", move.source
        elif move.target == "stock" or not variant.prober.accepts(
            move.target, position[move.target], variant.moving(position, move.source, move.count)
        ):
            part, pile = "accepts", move.target
        else:
            part, pile = (
                "allows",
                move.source if source.allows and not source.allows(position, move) else move.target,
            )
        return _("{move} is refused by `{part}` of {pile}.").format(move=move, part=part, pile=pile)

    def _reload(self, changed: set[Path]) -> Reload:
        old = self.session.game
        for package, files in self._packages.items():
            if not changed.isdisjoint(files):
                _forget(package, changed)
        self._profile.find_plugins_again()
        self._packages = self._package_files()
        self._stamps = self._look() | self._stamps
        variant = self._profile.load(old.variant.rules.address)
        if old is not self._replayed or _steps_of(old) != self._kept:
            self._played = _steps_of(old)  # otherwise, taking an edit back brings the moves back too
        game = Game(variant, old.deal, scoring=variant.scoring_mode(self._profile.settings.scoring))
        refused = list(_replay(game, self._played))
        variant.legal_moves(game.position)  # so that a rule which fails does so now
        self.session.replace_game(game)
        self._replayed, self._kept = game, _steps_of(game)
        if not refused:
            return Reload(_("Reloaded."))
        message = ngettext(
            "Reloaded, without {count} move that is no longer legal. {move}: {reason}",
            "Reloaded, without {count} moves that are no longer legal. The first is {move}: {reason}",
            len(refused),
        )
        return Reload(message.format(count=len(refused), move=refused[0][0], reason=refused[0][1]))

    def _look(self) -> dict[Path, tuple[int, int]]:
        """Return the time and the size of every file that the game may come from, now or after an edit."""
        home, address = self._profile.home, Path(self.session.game.variant.rules.address)
        folders = [home / "games", home / "plugins", *([address.parent] if address.is_absolute() else [])]
        files = [file for folder in folders for file in files_in(folder) if _is_source(file)]
        stamps = {}
        for file in (*files, *(file for files in self._packages.values() for file in files)):
            with suppress(OSError):  # an editor may be replacing it just now
                status = file.stat()
                stamps[file] = status.st_mtime_ns, status.st_size
        return stamps

    def _package_files(self) -> dict[str, list[Path]]:
        return {package: _files_of(package) for package in self._profile.catalog.plugin_packages()}


def _steps_of(game: Game) -> list[_Step]:
    return [(str(step.move), step.joined) for step in game.steps[: game.cursor]]


def _replay(game: Game, steps: Sequence[_Step]) -> Iterator[tuple[str, str]]:
    """Make each move that is legal, and yield each of the others with its reason."""
    for move, joined in steps:
        try:
            game.play(game.variant.parse_move(move), join=joined)
        except (IllegalMoveError, NotationError) as error:
            yield move, str(error)


def _is_source(file: Path) -> bool:
    return file.suffix.lower() in (".py", ".toml")


def _files_of(package: str) -> list[Path]:
    spec = find_spec(package)
    if spec and spec.submodule_search_locations:
        return [
            file
            for each in spec.submodule_search_locations
            for file in Path(each).rglob("*")
            if _is_source(file)
        ]
    return [Path(spec.origin)] if spec and spec.origin else []


def _forget(package: str, changed: set[Path]) -> None:
    """See to it that a package is imported afresh."""
    for name in [name for name in sys.modules if name.partition(".")[0] == package]:
        del sys.modules[name]
    for file in changed:  # its bytecode can miss an edit made within the same second
        with suppress(OSError):
            Path(cache_from_source(str(file))).unlink()
    invalidate_caches()
