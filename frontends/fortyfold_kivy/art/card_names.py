"""Which card a picture shows, going by its file's name: `01c.gif`, `QH.png` or `king_of_spades.jpg`."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from .suits import ACE, JACK, JOKER, KING, QUEEN

Face = tuple[int, str]  # a rank and a suit

_LETTERS = {"a": ACE, "t": 10, "j": JACK, "q": QUEEN, "k": KING}
_RANK = r"(?P<rank>\d\d?|ace|jack|queen|king|[atjqk])"
_SUIT = r"(?P<suit>clubs?|diamonds?|hearts?|spades?|[cdhs])"
_PATTERNS = re.compile(f"(?:card)?{_RANK}(?:of)?{_SUIT}"), re.compile(f"(?:card)?{_SUIT}{_RANK}")
_ACE_HIGH = 14


def faces_among(names: Iterable[str]) -> dict[Face, str]:
    """Return the file of each card that has one. Of two files for one card, the first is taken.

    Where the ranks run from 2 to 14, the 14 is the Ace. Any other rank past the King is returned as it is.
    """
    found: dict[Face, str] = {}
    for name in names:
        if face := _face_of(re.sub(r"[\W_]", "", PurePosixPath(name).stem.lower())):
            found.setdefault(face, name)
    if any(rank == ACE for rank, _suit in found):
        return found
    return {(ACE if rank == _ACE_HIGH else rank, suit): name for (rank, suit), name in found.items()}


def back_among(names: Iterable[str]) -> str | None:
    """Return the first file that shows a back, such as `back01.gif`."""
    return min((name for name in names if re.search("back(?!ground)", name.lower())), default=None)


def _face_of(word: str) -> Face | None:
    if word in ("01z", "02z"):  # PySolFC's jokers
        return JOKER, "B" if word == "01z" else "R"
    if "joker" in word:
        return JOKER, "R" if "red" in word or word.endswith("2") else "B"
    for pattern in _PATTERNS:
        if match := pattern.fullmatch(word):
            rank = _LETTERS.get(match["rank"][0]) or int(match["rank"])
            return rank or 10, match["suit"][0].upper()  # some decks write a Ten as 0
    return None
