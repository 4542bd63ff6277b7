"""Telling an author that autoplay will never move a card in a game, and which rules are the cause."""

from collections.abc import Iterator

from fortyfold.engine.traits import Draws, RunsOut, Sweeps, Veto, traits_of
from fortyfold.engine.variant import Variant
from fortyfold.hints.autoplay import run_foundations
from fortyfold.i18n import _
from fortyfold.solver.facts.assumptions import trait_of
from fortyfold.solver.facts.ladders import Ladders
from fortyfold.solver.strategy import Strategy, analysis_of, strategy_of


def why_no_autoplay(variant: Variant) -> str:
    """Return why autoplay is off in a game, or "" if it may move cards."""
    strategy = strategy_of(variant)
    has_own_moves = type(strategy).safe_move is not Strategy.safe_move
    if has_own_moves or run_foundations(strategy) or analysis_of(variant).safe_moves_for_a_player.sources:
        return ""
    return " ".join([_("Autoplay is off, because no move can be proved safe."), *_causes(strategy)])


def _causes(strategy: Strategy) -> Iterator[str]:
    """Yield a sentence for each rule that the proof cannot see through."""
    variant, known = strategy.variant, strategy.assumptions
    if variant.actions:
        yield _("The game has actions of its own.")
    if variant.compiled.end:
        yield _("The game can end before it is won.")
    if variant.has_pulls:
        yield _("Buried cards may be pulled out.")
    vetoes = [trait_of(rule.allows, Veto) for rule in variant.compiled.pile_rules.values() if rule.allows]
    if any(not veto or (veto.singles_out and not veto.relents) for veto in vetoes):
        yield _("Some moves depend on the rest of the table.")
    if not isinstance(traits_of(variant.compiled.draw), Draws | RunsOut):
        yield _("The draw is not one of the usual kinds.")
    if not (known.turns_up or known.settles):
        yield _("Something unusual follows each move.")
    if not (known.goal and known.goal.needs == "foundations"):
        yield _("The goal is not the usual one of sending every card home.")
    if not (
        isinstance(known.settles, Sweeps) or Ladders(variant).have_one_place_for_each_card(known.shares_base)
    ):
        yield _("The foundations do not have just one place for each card.")
