"""The keys that name piles: digits for the first ten columns, and letters for all the others."""

from itertools import product
from string import ascii_lowercase

from fortyfold import Position
from fortyfold_kivy.table.geometry import Geometry

SHOW_KEYS = "x"  # writes each pile's key on it
DIGITS = tuple("1234567890")
LETTERS = tuple(
    letter for letter in ascii_lowercase if letter not in (SHOW_KEYS, "q")
)  # Greek keys have no Q


def pile_keys(geometry: Geometry, position: Position) -> dict[str, str]:
    """Return the key of each pile in sight. On a table of very many piles, a letter becomes two."""
    places = geometry.places
    in_order = sorted(places, key=lambda name: (places[name].y, places[name].x))
    keys = dict(zip((name for name in position.names("tableau") if name in places), DIGITS, strict=False))
    others = [name for name in in_order if name not in keys]
    words = product(LETTERS, repeat=1 if len(others) <= len(LETTERS) else 2)
    return keys | dict(zip(others, map("".join, words), strict=False))
