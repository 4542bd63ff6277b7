"""What the solver has left beside a rule file: how often it wins the game, and a bank of proven deals."""

import re
from functools import cache
from importlib.resources.abc import Traversable
from pathlib import Path

from attrs import frozen

from fortyfold.i18n import _, ngettext
from fortyfold.plugins.game_files import GameFile, id_of

_SHARES = "solver-wins.txt"  # a line for each game: its id, then the fields of its `WinShare`


@frozen
class WinShare:
    """How many of a game's first deals the solver won in a short search, and how many it proved lost."""

    won: int
    deals: int
    lost: int = 0

    @classmethod
    def recorded_for(cls, rule_file: Path) -> "WinShare":
        """Return the share that is kept beside a rule file, or one of no deals."""
        return _read_shares(rule_file.parent).get(id_of(rule_file), cls(0, 0))

    def record_for(self, rule_file: Path) -> None:
        """Keep this share beside a rule file, in place of an earlier one."""
        shares = _read_shares(rule_file.parent) | {id_of(rule_file): self}
        rows = [f"{game} {each.won} {each.deals} {each.lost}\n" for game, each in sorted(shares.items())]
        (rule_file.parent / _SHARES).write_text("".join(rows), encoding="utf-8")

    @property
    def unknown(self) -> int:
        """The deals of which the solver could not tell."""
        return self.deals - self.won - self.lost

    @property
    def conclusive(self) -> bool:
        """Whether the solver decided at least half of the deals. If not, few wins do not mean a hard game."""
        return 2 * self.unknown <= self.deals

    @property
    def percent(self) -> int:
        """The share that was won, rounded down."""
        return 100 * self.won // self.deals

    @property
    def sentence(self) -> str:
        """The figure in words, as the lower bound that it is."""
        if not self.conclusive:
            message = _(
                "How often this game can be won is not known. "
                "Of {deals} test deals the solver won {won}, and could not tell for {unknown}."
            )
        elif not self.won:
            message = ngettext(
                "In a short search the solver did not win its {deals} test deal. It may still be winnable.",
                "In a short search the solver won none of {deals} test deals. Some may still be winnable.",
                self.deals,
            )
        else:
            message = ngettext(
                "At least {won} of {deals} test deals can be won: the solver won it, seeing every card.",
                "At least {won} of {deals} test deals can be won: the solver won them, seeing every card.",
                self.won,
            )
        return message.format(won=self.won, deals=self.deals, unknown=self.unknown)


def win_share_of(game: GameFile) -> WinShare | None:
    """Return a game's measured share. A player's own file has none, since it may have changed."""
    if game.origin not in ("bundled", "package") or not isinstance(game.file, Path):
        return None
    return _shares_in(game.file.parent).get(game.id)


def bank_beside(file: Traversable) -> Path | None:
    """Return the bank that lies beside a rule file. Whether it fits the rules shows only on loading."""
    if not (isinstance(file, Path) and file.is_absolute()):
        return None
    bank = file.parent / f"{id_of(file)}.bank.txt"
    return bank if bank.is_file() else None


def _read_shares(folder: Path) -> dict[str, WinShare]:
    try:
        text = (folder / _SHARES).read_text("utf-8-sig")
    except (OSError, ValueError):  # the figure is an extra: a game is listed without it
        return {}
    rows = re.findall(r"(?m)^(.+?) +(\d+) +([1-9]\d*)(?: +(\d+))? *$", text)
    return {game: WinShare(int(won), int(deals), int(lost or 0)) for game, won, deals, lost in rows}


_shares_in = cache(_read_shares)
