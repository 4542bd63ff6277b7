"""How the cards and the table are to look. The table needs this without loading Pillow."""

from pathlib import Path
from typing import NamedTuple

from fortyfold import Card
from fortyfold.app import Profile
from fortyfold_kivy.table.geometry import Geometry
from fortyfold_kivy.theme import look

ANY_BACK = Card(1, "S").down
LETTERED_RANKS = 1, 11, 12, 13


class FaceStyle(NamedTuple):
    """All that decides how a face is painted, so that a picture can be kept under it."""

    design: str = "classic"  # or "plain", or "large"
    four_color: bool = False
    strip: float = 0.48  # how much of a covered large face shows, as a share of its width
    letters: tuple[str, ...] = ("A", "J", "Q", "K")  # in the player's language
    deck: str | Path = "classic"  # one of ours, or the file of the player's own


def chosen_style() -> FaceStyle:
    """Return the faces that the player has chosen."""
    letters = tuple(Card(rank, "S").rank_label for rank in LETTERED_RANKS)
    return FaceStyle(look.face, look.four_color, letters=letters, deck=look.deck)


def face_style(geometry: Geometry) -> FaceStyle:
    """Return the player's choice of faces, or the large design where the cards are too small for it."""
    design = "large" if geometry.has_large_faces else look.face
    return chosen_style()._replace(design=design, strip=geometry.strip)


def take_look(profile: Profile) -> bool:
    """Fill in `theme.look` from the settings. Return False if one of ours stands in for a lost picture."""
    settings, own = profile.settings, profile.own_pictures
    names = settings.own_deck, settings.own_back, settings.own_table
    deck, back, table = files = list(map(own.find, ("deck", "back", "table"), names))
    look.deck, look.back = deck or settings.deck, back or settings.back
    look.table, look.table_picture = "dark" if table else settings.table, table  # grey bars suit any picture
    look.face, look.four_color, look.less_motion = settings.face, settings.four_color, settings.less_motion
    return all(file or not name for name, file in zip(names, files, strict=True))
