"""The plugin `moving-left`: an emptied column takes the run from the top of the next one."""

from itertools import pairwise

from fortyfold import AfterMove, Cards, Described, Move, Position, Rules, Wrapper, hookimpl, parts
from fortyfold.i18n import _
from fortyfold_variants.mechanics.common import add_sentence


@hookimpl(wrapper=True)
def fortyfold_after_move(rules: Rules) -> Wrapper[AfterMove]:
    usual = yield
    keys, right_of = rules.tableau, dict(pairwise(rules.column_groups[0].names))
    fit = parts.fit(rules, keys.build, keys.match, keys.step, keys.wrap)

    def run_length(cards: Cards) -> int:
        length = 1
        while length < len(cards) and cards[-length - 1].face_up and fit(cards[-length - 1], cards[-length]):
            length += 1
        return length

    def move_left(position: Position, move: Move) -> Position:
        gap = move.source
        while (giver := right_of.get(gap)) and not position[gap] and position[giver]:
            count = run_length(position[giver])
            position = position.transfer(giver, gap, count)
            # What usually follows a move must follow the last one, which alone uncovers a card.
            move, gap = Move(giver, gap, count), giver
        return usual(position, move)

    text = _(
        "An emptied column takes the run from the top of the next column. If that empties the next column, "
        "the same happens there."
    )
    return Described(add_sentence(usual, text), move_left)
