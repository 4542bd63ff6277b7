"""The two-character notation in which FreeCell players share their wins."""

from collections.abc import Iterable

from fortyfold.engine.variant import Variant
from fortyfold.errors import NotationError
from fortyfold.i18n import _
from fortyfold.model.moves import Move
from fortyfold.model.position import Position
from fortyfold.model.supermoves import plan_supermove

_COLUMNS = "1234567890"
_CELLS = "abcdefgijk"  # h is home


def freecell_notation(variant: Variant, start: Position, moves: Iterable[Move]) -> list[str]:
    """Return legal moves as words such as "3a", "a5" and "5h". Each word moves a single card.

    Raise `NotationError` for a game or a move that the notation cannot express.
    """
    letters = dict(zip(start.names("tableau"), _COLUMNS, strict=False))
    letters |= dict(zip(start.names("cell"), _CELLS, strict=False))
    letters |= dict.fromkeys(start.names("foundation"), "h")
    if len(letters) < len(variant.piles):
        message = _("FreeCell notation has no letters for all the piles of {game}.")
        raise NotationError(message.format(game=variant.name))
    words, position = [], start
    for move in moves:
        refusal = NotationError(_("FreeCell notation cannot express the move {move}.").format(move=move))
        if not move.count:
            raise refusal
        cells, gaps = (
            [name for name in position.names(kind) if not position[name] and name != move.target]
            for kind in ("cell", "tableau")
        )
        plans = (plan_supermove(move.source, move.target, move.count, cells, spare) for spare in ([], gaps))
        for single in next(filter(None, plans), [move]):
            if single.count != 1 or letters[single.source] == "h" or variant.refusal(position, single):
                raise refusal
            position = variant.apply(position, single)
            words.append(letters[single.source] + letters[single.target])
    return words
