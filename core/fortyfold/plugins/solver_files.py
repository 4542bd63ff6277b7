"""What the solver has left beside a rule file: the figures of a survey, a bank of deals, and puzzles."""

import re
from functools import lru_cache
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from attrs import frozen

from fortyfold.i18n import N_, _, ngettext
from fortyfold.plugins.game_files import GameFile, id_of

LENGTHS = {"quick": N_("Quick"), "medium": N_("Mid-length"), "long": N_("Long")}
SKILLS = {
    "relaxing": N_("Relaxing"),
    "luck": N_("Mostly luck"),
    "mixed": N_("Luck and skill"),
    "skill": N_("Mostly skill"),
}
ODDS = {
    "almost-always": N_("Almost always winnable"),
    "usually": N_("Usually winnable"),
    "often": N_("Often winnable"),
    "sometimes": N_("Sometimes winnable"),
    "seldom": N_("Seldom winnable"),
}

_FEWEST_DEALS = 40  # that a share must rest on to be shown
_MOST_QUICK_MOVES, _MOST_MEDIUM_MOVES = 55, 130

BANK, PUZZLES = ".bank.txt", ".puzzles.txt"  # the endings of those files, after the game's id
_SHARES = "solver-wins.txt"
_LINE = re.compile(
    r"(?m)^(.+?) +(\d+) +([1-9]\d*)"
    r"(?: +(\d+)(?: +careless=(\d+) +choices=(\d+) +moves=(\d+) +file=(\w+))?)? *$"
)


@frozen
class WinShare:
    """What a survey of a game's first deals found, and the classes that the game falls into.

    A short search cannot tell for some deals. So a class is given only if the deals that it decided show it.
    """

    won: int
    deals: int
    lost: int = 0  # proved lost
    careless: int | None = None  # the deals that careless play won, if it was tried
    choices: int = 0  # the percentage of its turns in which it had several moves to choose from
    moves: int = 0  # that the player makes in a typical win, or 0 if there was none

    @classmethod
    def recorded_for(cls, rule_file: Path) -> "WinShare":
        """Return what is kept beside a rule file. It has no deals if the file has been edited since."""
        line = _read_lines(rule_file.parent / _SHARES).get(id_of(rule_file))
        return line.share if line and line.is_about(rule_file) else cls(0, 0)

    def record_for(self, rule_file: Path) -> None:
        """Keep these figures beside a rule file, in place of earlier ones."""
        file = rule_file.parent / _SHARES
        lines = _read_lines(file) | {id_of(rule_file): _Line(self, _checksum(rule_file))}
        text = "".join(f"{game} {line}\n" for game, line in sorted(lines.items()))
        file.write_text(text, encoding="utf-8")

    @property
    def unknown(self) -> int:
        """The deals of which the solver could not tell."""
        return self.deals - self.won - self.lost

    @property
    def percent(self) -> int:
        """The share that was won, rounded down."""
        return 100 * self.won // self.deals

    @property
    def odds(self) -> str | None:
        """A key of `ODDS`. Good odds rest on deals that were won, and bad odds on deals proved lost."""
        if self.deals < _FEWEST_DEALS:
            return None
        for odds, least in (("almost-always", 90), ("usually", 65), ("often", 35)):
            if self.percent >= least:
                return odds
        if self.percent < 15 and self.lost >= 0.75 * self.deals:
            return "seldom"
        return "sometimes" if self.percent >= 10 and self.lost >= self.unknown else None

    @property
    def length(self) -> str | None:
        """A key of `LENGTHS`."""
        if not self.moves:
            return None
        if self.moves <= _MOST_QUICK_MOVES:
            return "quick"
        return "medium" if self.moves <= _MOST_MEDIUM_MOVES else "long"

    @property
    def skill(self) -> str | None:
        """A key of `SKILLS`, by how many more deals can be won than careless play wins."""
        if self.careless is None or self.deals < _FEWEST_DEALS:
            return None
        least_gain = (self.won - self.careless) / self.deals
        most_gain = least_gain + self.unknown / self.deals
        if most_gain <= 0.2 or self.choices < 5:
            return "relaxing" if self.careless >= 0.6 * self.deals else "luck"
        if least_gain < 0.1:
            return None
        return "skill" if self.choices >= 40 and 4 * self.careless <= self.won else "mixed"

    @property
    def for_beginners(self) -> bool:
        """Whether the game forgives mistakes, and is soon over."""
        is_forgiving = self.odds in ("almost-always", "usually") and 10 * (self.careless or 0) >= self.deals
        return is_forgiving and self.length in ("quick", "medium")

    @property
    def labels(self) -> list[str]:
        """The length, the skill and the odds in a few words each, as far as they are known."""
        classes = (LENGTHS, self.length), (SKILLS, self.skill), (ODDS, self.odds)
        return [_(labels[key]) for labels, key in classes if key]

    @property
    def sentence(self) -> str:
        """The odds, as a player would say them."""
        if self.odds is None:
            return _("How often this game can be won is not known.")
        if self.odds == "seldom":
            return _("Few deals can be won, even with perfect play.")
        if self.odds == "almost-always":
            return _("Almost every deal can be won with perfect play.")
        if 10 * self.unknown > self.deals:
            count = self.percent // 10
            message = ngettext(
                "At least {count} deal in 10 can be won with perfect play.",
                "At least {count} deals in 10 can be won with perfect play.",
                count,
            )
        else:
            count = round(10 * self.won / self.deals)
            message = ngettext(
                "About {count} deal in 10 can be won with perfect play.",
                "About {count} deals in 10 can be won with perfect play.",
                count,
            )
        return message.format(count=count)


class _Line(NamedTuple):
    """What the file of shares holds for one game."""

    share: WinShare
    checksum: str  # of the rule file that was surveyed

    def __str__(self) -> str:
        share = self.share
        counts = f"{share.won} {share.deals} {share.lost}"
        if share.careless is None:
            return counts
        play = f"careless={share.careless} choices={share.choices} moves={share.moves}"
        return f"{counts} {play} file={self.checksum}"

    def is_about(self, rule_file: Path) -> bool:
        return self.checksum == _checksum(rule_file)


def win_share_of(game: GameFile) -> WinShare | None:
    """Return a game's figures. A player's own game has them only until its file is edited."""
    if not isinstance(game.file, Path):
        return None
    folder, is_released = game.file.parent, game.origin in ("bundled", "package")
    try:
        line = _lines_in(folder, 0 if is_released else (folder / _SHARES).stat().st_mtime_ns).get(game.id)
        return line.share if line and (is_released or line.is_about(game.file)) else None
    except OSError:
        return None


def bank_beside(file: Traversable) -> Path | None:
    """Return the bank that lies beside a rule file. Whether it fits the rules shows only on loading."""
    return file_beside(file, BANK)


def file_beside(file: Traversable, ending: str) -> Path | None:
    """Return the file with a rule file's id and another ending, if there is one."""
    if not (isinstance(file, Path) and file.is_absolute()):
        return None
    found = file.parent / f"{id_of(file)}{ending}"
    return found if found.is_file() else None


def _checksum(rule_file: Path) -> str:
    return f"{crc32(b' '.join(rule_file.read_bytes().split())):08x}"  # whatever ends its lines


def _read_lines(file: Path) -> dict[str, _Line]:
    try:
        text = file.read_text("utf-8-sig")
    except (OSError, ValueError):  # the figures are an extra: a game is listed without them
        return {}
    return {
        game: _Line(WinShare(*(int(figure) for figure in figures if figure)), checksum)
        for game, *figures, checksum in _LINE.findall(text)
    }


@lru_cache(maxsize=64)
def _lines_in(folder: Path, _changed_at: int) -> dict[str, _Line]:
    return _read_lines(folder / _SHARES)
