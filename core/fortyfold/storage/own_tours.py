"""What is stored of tours: the player's own files, their proofs, and the stops that have been won."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

from fortyfold.errors import RuleError
from fortyfold.plugins.game_files import id_of, rule_files_in
from fortyfold.rulefile.reader import entry
from fortyfold.rulefile.source import Source
from fortyfold.rulefile.spelling import find
from fortyfold.rulefile.text_edits import with_entry_keys
from fortyfold.storage.files import write_atomically
from fortyfold.storage.records import OWN

FOLDER = "tours"


def won_deals(connection: Connection) -> set[tuple[str, int]]:
    """Return the address and the number of each deal that the player has won, whatever was reset since."""
    rows = connection.execute(f"SELECT address, deal FROM games WHERE won_at IS NOT NULL AND {OWN}")
    return {(os.fsdecode(address), deal) for address, deal in rows}


def all_files(home: Path) -> list[Path]:
    """Return the player's tours, and where their proofs would be."""
    return [file for tour in rule_files_in(home / FOLDER) for file in (tour, proofs_beside(tour))]


def proofs_beside(tour: Path) -> Path:
    """Return the file of a tour's proofs. Each line is a deal number and the moves that win it."""
    return tour.with_name(f"{id_of(tour)}.proofs.txt")


def read_proofs(tour: Path) -> list[str]:
    """Return the lines of a tour's proofs. Without that file, the tour has none."""
    try:
        return _lines(proofs_beside(tour).read_bytes())
    except OSError:
        return []


def write_proofs(tour: Path, lines: Iterable[str]) -> None:
    """Replace a tour's proofs."""
    write_atomically(proofs_beside(tour), "".join(f"{line}\n" for line in lines).encode())


def add_proofs(tour: Path, content: bytes) -> None:
    """Join the lines of another file of proofs to a tour's own."""
    write_proofs(tour, dict.fromkeys(read_proofs(tour) + _lines(content)))


def with_games_renamed(content: bytes, renamed: Mapping[str, str]) -> bytes:
    """Return a tour's file with its stops following the games that have new ids."""
    with suppress(RuleError):  # a file that cannot be read names no game
        source = Source.decode(content, "")
        stops = entry(source.data, "stops")
        changes = {}
        for index, stop in enumerate(stops if isinstance(stops, list) else ()):
            game = entry(stop, "game") if isinstance(stop, dict) else None
            if isinstance(game, str) and (old := find(game, renamed)):
                changes[index] = {"game": renamed[old]}
        if changes:
            return with_entry_keys(source.text, "stops", changes).encode()
    return content


def _lines(content: bytes) -> list[str]:
    return [line for line in map(str.strip, content.decode("utf-8-sig", "replace").splitlines()) if line]
