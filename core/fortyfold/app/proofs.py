"""Knowing that a deal can be won: from its game's bank, or from a winning line that was kept."""

from collections.abc import Sequence
from contextlib import suppress

from fortyfold.app.profile import Profile
from fortyfold.engine.game import Game
from fortyfold.engine.jobs import run
from fortyfold.errors import FortyfoldError
from fortyfold.model.moves import Move
from fortyfold.rulefile.writer import fingerprint
from fortyfold.solver.deals import Bank, Deal
from fortyfold.solver.search.lines import replayed

_TOPIC = "proven deal"


def proof_of(game: Game, profile: Profile) -> Deal | None:
    """Return a game's deal with its winning line and any level, or None if it is not proven."""
    variant, proof = game.variant, None
    with suppress(FortyfoldError):  # a faulty bank is reported when a deal is asked of it
        if game.deal in (bank := Bank(variant)):
            proof = bank.deal(game.deal)
        elif kept := profile.progress_at(_TOPIC, _key(game)):
            proof = Deal(game.deal, tuple(map(variant.parse_move, kept.note.split())))
        if proof and game.first == variant.deal(game.deal):  # a pasted position has a number too
            return proof
    return None


def keep_proof(game: Game, line: Sequence[Move], profile: Profile) -> None:
    """Keep a line that wins a game's numbered deal, unless that is proven already."""
    variant = game.variant
    if line and not proof_of(game, profile) and run(replayed(variant, variant.deal(game.deal), line)):
        profile.note_progress(_TOPIC, _key(game), note=" ".join(map(str, line)))


def _key(game: Game) -> str:
    return f"{fingerprint(game.variant.rules)} {game.deal}"
