"""What a rule may declare about itself, so that the solver and the hints can take shortcuts."""

from fortyfold.engine.traits import (
    Builds,
    Draws,
    Gathers,
    Goal,
    HoldsOne,
    HoldsSome,
    Lifts,
    TakesCards,
    TakesRuns,
    Traits,
    TurnsUp,
    Veto,
    declare,
    traits_of,
)

__all__ = [
    "Builds",
    "Draws",
    "Gathers",
    "Goal",
    "HoldsOne",
    "HoldsSome",
    "Lifts",
    "TakesCards",
    "TakesRuns",
    "Traits",
    "TurnsUp",
    "Veto",
    "declare",
    "traits_of",
]
