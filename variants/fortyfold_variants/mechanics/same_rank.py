"""The plugin `same-rank`: a card may also lie on one of its own rank, and cards of one rank move together."""

from collections.abc import Sequence

from attrs import evolve

from fortyfold import Cards, Pile, PileRule, Refusal, hookimpl
from fortyfold.i18n import _
from fortyfold_variants.mechanics.common import Wrapper, told


@hookimpl(wrapper=True)
def fortyfold_move_rule(pile: Pile) -> Wrapper[PileRule]:
    rule = yield
    usual_lifts, usual_accepts = rule.lifts, rule.accepts
    if pile.kind != "tableau" or usual_lifts is None or usual_accepts is None:
        return rule

    def lifts(cards: Cards) -> Sequence[int]:
        return [*usual_lifts(cards), *range(2, _count_of_one_rank(cards) + 1)]

    def accepts(cards: Cards, arriving: Cards) -> bool | Refusal:
        if cards and cards[-1].face_up and cards[-1].rank == arriving[0].rank:
            return True
        # Cards of one rank go wherever the deepest of them could go alone.
        is_one_rank = _count_of_one_rank(arriving) == len(arriving)
        return usual_accepts(cards, arriving[:1] if is_one_rank else arriving)

    sentence = _("A card may also go on one of the same rank, and cards of one rank may move together.")
    return evolve(rule, description=told(rule, sentence), lifts=lifts, accepts=accepts)


def _count_of_one_rank(cards: Cards) -> int:
    """Count the top cards that are face up and of the same rank."""
    others = (
        count for count, card in enumerate(reversed(cards)) if not card.face_up or card.rank != cards[-1].rank
    )
    return next(others, len(cards))
