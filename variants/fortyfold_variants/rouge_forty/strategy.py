"""How to play Rouge Forty: half the cards must leave as whole runs, so tidy columns matter most.

The weights were tuned by random perturbation, on deals that the benchmark does not use.
"""

from collections import Counter

from fortyfold import Position, Variant
from fortyfold.i18n import N_, _
from fortyfold.solver import Strategy, Weights

_WEIGHTS = Weights(
    undealt=0.0,
    card_home=-1.06,
    run_home=-19.0,
    king_at_base=1.3,  # a column with any other base can still be cleared for a King
    low_card_on_top=1.23,
    one_run=0.8,
    low_card=-1.53,
    face_down=1.7,
    depth_in_run=-0.1,
    in_top_run=0.18,
    in_kings_run=-0.04,
    misfit=0.09,
    misfit_by_height=-0.27,
    misfit_by_count=0.26,
    misfit_king_by_count=1.04,
    misfit_on_earlier_card=0.17,
    misfit_above_earlier_card=0.57,
    misfit_above_own_parent=2.4,
    misfit_by_lowness_beneath=0.41,
)

_TOO_MANY_RUNS = {
    "red": N_("Too many runs under red Kings: a red foundation can never be finished."),
    "black": N_("Too many runs under black Kings: a black foundation can never be finished."),
}


def strategy_for(variant: Variant) -> Strategy:
    """Return this game's strategy, or the general one for a house rule that does away with the runs."""
    groups = variant.rules.foundations.values()
    has_runs = any(group.piles and group.takes == "complete-run" for group in groups)
    return RougeFortyStrategy(variant) if has_runs else Strategy(variant)


class RougeFortyStrategy(Strategy):
    """Values tidy columns, and warns of a run that takes a King which a foundation needs."""

    weights = _WEIGHTS

    def __init__(self, variant: Variant) -> None:
        super().__init__(variant)
        groups = [group for group in variant.rules.foundations.values() for _pile in range(group.piles)]
        self._run_piles = [f"f{n}" for n, group in enumerate(groups, 1) if group.takes == "complete-run"]
        self._kings_for_runs = self._spare_kings() if self.plain else None

    def why_lost(self, position: Position) -> str | None:
        if self._kings_for_runs is not None:
            colors = [run[0].color for name in self._run_piles if (run := position[name])]
            for color in colors:
                if colors.count(color) > self._kings_for_runs[color]:
                    return _(_TOO_MANY_RUNS[color])
        return super().why_lost(position)

    def _spare_kings(self) -> Counter[str] | None:
        """Return how many Kings of each colour the other foundations can spare; None if that is not fixed."""
        rules = self.variant.rules
        groups = [group for group in rules.foundations.values() if group.piles]
        singles = [group for group in groups if group.takes == "card"]
        all_must_fill = (
            rules.goal == "foundations"
            and rules.stock.to != "foundation"
            and sum(group.piles for group in groups) * len(rules.ranks) == len(rules.deck)
            and all((group.step, group.holds) == (1, "auto") for group in groups)
            and not any(group.take_back for group in groups if group.takes == "complete-run")
            and all(group.match == "same-color" and group.build != "up-or-down" for group in singles)
        )
        if not all_must_fill:
            return None
        kings = Counter[str](card.color for card in rules.deck if card.rank == rules.rank_order[-1])
        return kings - Counter[str](color for group in singles for color in group.colors)
