"""Card faces, in each of the decks."""

from pathlib import Path

from PIL import Image

from .canvas import Size
from .card_style import FaceStyle
from .classic import Classic
from .design import Design
from .midnight import Midnight
from .own import OwnDeck
from .poster import Poster
from .suits import ACE, JOKER, JOKER_SUITS, KING, SUITS

FACES = ("classic", "plain", "large")
DECKS: dict[str, type[Design]] = {"classic": Classic, "poster": Poster, "midnight": Midnight}


def paint_face(rank: int, suit: str, size: Size, style: FaceStyle) -> Image.Image:
    """Paint rank 1 to 13 of suit C, D, H or S, or a joker: rank 0 of suit R or B."""
    if not (ACE <= rank <= KING and suit in SUITS) and not (rank == JOKER and suit in JOKER_SUITS):
        raise ValueError(f"There is no card of rank {rank!r} and suit {suit!r}.")
    design = OwnDeck if isinstance(style.deck, Path) else DECKS[style.deck]
    return design(rank, suit, size, style).paint()
