"""The weights and the settings of the search for each kind of game.

They were tuned by random perturbation, over the bundled games of each kind, and on deals that the
benchmarks do not use.
"""

from attrs import evolve, frozen

from fortyfold.solver.costs.weights import Weights
from fortyfold.solver.facts.guesses import Guesses


@frozen
class Tuning:
    """How a search is steered. `crowding`, `repetition` and `blur` are in the units of the weights."""

    weights: Weights
    patience: int = 1500  # positions in the first attempt
    crowding: float = 2.0  # how fast a family of positions gets dearer as its members are examined
    repetition: float = 0.0  # for each doubling of the times that a move has been met in its family
    blur: float = 4.0  # the most that a later attempt adds to the cost of a pile, by chance
    stages_the_end: bool = False  # once the stock is empty, every few cards that go home begin a stage

    def for_attempt(self, number: int) -> "Tuning":
        """Return the settings of an attempt. What has failed once seldom does better for a little blur."""
        return evolve(
            self,
            blur=self.blur if number else 0.0,
            repetition=self.repetition + number % 2,
            stages_the_end=self.stages_the_end != (number % 4 > 1),
        )


def tuning_for(guesses: Guesses) -> Tuning:
    """Return the tuning for the kind of game that this seems to be."""
    dealt = guesses.dealt
    if guesses.sorts_runs:
        return _SCORPION if guesses.lifts_heaps else _SPIDER
    if not guesses.builds:
        return _SULTAN
    if guesses.has_heaps:
        return _SIR_TOMMY
    if guesses.lifts_heaps:
        return _KLONDIKE if "stock" in dealt else _YUKON
    if not dealt.get("stock"):
        if dealt.names("cell"):
            return _BAKERS_GAME if guesses.builds_in_suit else _FREECELL
        return _CASTLE if guesses.gaps_take_any else _FAN
    if guesses.endless_stock:
        return _KLONDIKE
    if "waste" not in dealt:
        return _GYPSY
    if guesses.refills_columns:
        return _CONGRESS
    return _JOSEPHINE if guesses.moves_runs else _STREETS


def blind_weights_for(guesses: Guesses) -> Weights | None:
    """Return the weights for hints, if the game builds on face-down cards. They value turning cards up."""
    dealt = guesses.dealt
    if not guesses.builds or all(card.face_up for name in dealt.names("tableau") for card in dealt[name]):
        return None
    if not guesses.run_foundations:
        return _BLIND_KLONDIKE
    return _BLIND_SPIDER if guesses.gaps_take_any else _BLIND_SCORPION


# Each kind is named for a well-known game of it.
# fmt: off
_KLONDIKE = Tuning(
    Weights(
        card=2.0, column=3.0, wrong_base=2.0, face_down=5.0, loose=1.0, misfit=2.0,
        misfit_above_earlier_card=1.0, above_earlier_card_of_suit=1.0, waste_above_earlier_card_of_suit=1.0,
    ),
)
_JOSEPHINE = evolve(_KLONDIKE, stages_the_end=True)
_YUKON = Tuning(
    Weights(
        card=0.6, cell=5.8, column=3.0, wrong_base=2.0, face_down=5.0, loose=1.0, misfit=1.9,
        misfit_above_earlier_card=0.6, misfit_by_squares_beneath=0.5, above_earlier_card_of_suit=1.0,
    ),
    patience=400,
)
_SPIDER = Tuning(
    Weights(
        in_endless_stock=1.8, card=1.3, column=3.3, wrong_base=2.0, low_card_on_top=1.4, face_down=0.9,
        loose=5.1, loose_above_misfit=1.0, depth_in_run=-0.03, in_top_run=-0.22, misfit=5.2,
        misfit_above_earlier_card=-1.1, misfit_above_own_parent=1.2, misfit_king_by_count=0.3,
    ),
    patience=6000,
)
_SCORPION = Tuning(
    Weights(
        in_endless_stock=1.8, column=3.9, wrong_base=1.4, one_run=1.3, card=1.9, low_card=-0.5,
        face_down=4.2, depth_in_run=-0.04, in_run_above_misfit=0.2, in_run_above_earlier_card=1.2, loose=5.1,
        loose_above_misfit=1.0, misfit=5.3, misfit_by_count=0.17, misfit_king_by_count=0.3,
        misfit_above_earlier_card=-1.4, misfit_above_own_parent=1.1,
    ),
    patience=2000, crowding=1.1, repetition=0.8, blur=2.5,
)
_FREECELL = Tuning(
    Weights(
        cell=7.0, cards_home_squared=-0.04, column=5.3, high_base=-0.9, low_card_on_top=-0.6, one_run=-1.0,
        card=1.2, cards_squared=0.03, low_card=-1.4, above_low_card_of_suit=1.6, face_down=5.0,
        in_top_run=-0.26, in_kings_run=-0.44, in_run_above_earlier_card=1.2, loose=1.0, misfit=1.4,
        misfit_by_height=-0.5, misfit_by_count=-0.26, misfit_above_earlier_card=1.6,
        misfit_by_squares_beneath=0.8,
    ),
    patience=1100, crowding=1.0, repetition=2.5, blur=2.5,
)
_BAKERS_GAME = Tuning(
    Weights(
        cell=5.8, column=3.4, wrong_base=2.7, one_run=-0.8, card=1.4, cards_squared=0.03, low_card=0.8,
        above_earlier_card_of_suit=0.43, above_low_card_of_suit=1.3, face_down=5.0, in_kings_run=-0.3,
        in_run_above_misfit=0.31, in_run_above_earlier_card=0.8, loose=1.0, misfit=1.4, misfit_by_height=0.6,
        misfit_king=-0.7, misfit_above_earlier_card=0.5, misfit_above_own_parent=1.1,
        misfit_by_squares_beneath=0.7,
    ),
    patience=2000, crowding=3.0, repetition=1.7, blur=2.5,
)
_CASTLE = Tuning(
    Weights(
        cell=5.8, reserve=3.0, cards_home_squared=-0.05, column=4.0, high_base=1.0, card=1.7,
        cards_squared=0.09, low_card=1.9, above_earlier_card_of_suit=0.9, face_down=5.0, depth_in_run=-0.07,
        in_top_run=-0.23, in_run_above_misfit=0.21, loose=1.0, misfit=1.1, misfit_by_height=0.6,
        misfit_by_count=-0.11, misfit_king=1.6, misfit_by_squares_beneath=0.8,
    ),
    patience=2900, crowding=1.6, repetition=1.5, blur=2.5,
)
_FAN = Tuning(
    Weights(
        cell=5.8, reserve=5.0, cards_home_squared=-0.05, column=3.2, wrong_base=0.32, low_card_on_top=0.5,
        one_run=-0.5, card=1.5, cards_squared=0.04, low_card=1.0, above_earlier_card_of_suit=1.5,
        face_down=5.0, in_top_run=0.43, in_kings_run=-0.29, in_run_above_misfit=1.1,
        in_run_above_earlier_card=0.9, loose=1.0, misfit_by_count=0.2, misfit_above_own_parent=2.1,
        misfit_by_squares_beneath=1.0,
    ),
    patience=500, crowding=3.0, repetition=0.2, blur=2.5,
)
_GYPSY = Tuning(
    Weights(
        reserve=5.6, cards_home_squared=-0.02, column=1.9, wrong_base=3.7, high_base=-1.4,
        low_card_on_top=-1.0, card=1.7, cards_squared=0.02, above_earlier_card_of_suit=1.1, face_down=5.2,
        in_top_run=-0.46, in_kings_run=-0.34, in_run_above_misfit=0.21, loose=2.1, misfit=2.2,
        misfit_by_height=0.9, misfit_by_count=0.19, misfit_king=0.8, misfit_above_earlier_card=1.9,
    ),
    patience=4400, crowding=1.9, repetition=0.7, blur=2.5,
)
_CONGRESS = Tuning(
    Weights(
        reserve=6.3, low_card_in_waste=1.2, waste_above_earlier_card_of_suit=0.9,
        waste_by_squares_beneath=0.06, cards_home_squared=-0.03, column=3.4, wrong_base=2.4,
        low_card_on_top=-0.48, card=2.4, above_earlier_card_of_suit=1.2, face_down=5.0, in_kings_run=-0.22,
        loose=1.0, misfit=2.3, misfit_by_height=0.8, misfit_above_earlier_card=0.8,
    ),
    patience=2900, crowding=1.8, repetition=0.4, blur=2.5, stages_the_end=True,
)
_STREETS = Tuning(
    Weights(
        low_card_in_waste=1.0, waste_above_earlier_card=0.39, waste_above_earlier_card_of_suit=0.8,
        waste_by_squares_beneath=0.02, cards_home_squared=-0.03, column=3.3, wrong_base=1.5, card=1.7,
        cards_squared=-0.03, above_earlier_card_of_suit=1.6, above_low_card_of_suit=0.9, face_down=5.6,
        in_run_above_earlier_card=0.5, loose=1.0, misfit=2.5, misfit_by_count=0.07, misfit_king=-0.5,
        misfit_above_earlier_card=1.4, misfit_above_own_parent=0.7, misfit_by_squares_beneath=-0.14,
    ),
    patience=4600, crowding=2.0, repetition=0.5, blur=2.5, stages_the_end=True,
)
_SIR_TOMMY = Tuning(
    Weights(
        reserve=5.2, column=1.0, low_card_on_top=1.4, card=3.4, low_card=-0.5, above_earlier_card_of_suit=1.4,
        blocking=0.5, blocking_by_lowness=14.0, room_wasted=2.5,
    ),
    patience=2700, stages_the_end=True,
)
_SULTAN = Tuning(  # level columns keep the most cards in play
    Weights(
        low_card_in_waste=0.7, waste_above_earlier_card_of_suit=0.9, waste_by_squares_beneath=0.02, card=1.5,
        cards_squared=1.2, above_earlier_card_of_suit=1.4,
    ),
    patience=4000, repetition=0.6, stages_the_end=True,
)

_BLIND_KLONDIKE = Weights(
    in_endless_stock=0.8, cards_home_squared=0.19, column=4.0, king_at_base=-0.6, card=2.0, face_down=7.0,
    face_down_squared=0.18, card_above_face_down=0.55, loose=1.5, misfit=3.0, misfit_above_earlier_card=1.5,
)
_BLIND_SPIDER = Weights(
    in_endless_stock=0.8, run_home=-10.0, column=7.0, low_card_on_top=1.1, face_down=5.2,
    face_down_squared=-0.18, high_card_on_face_down=3.0, depth_in_run=-0.16, loose=4.9, misfit=5.5,
    misfit_above_face_down=-1.3,
)
_BLIND_SCORPION = Weights(
    in_endless_stock=0.8, run_home=-50.0, card_home=-0.9, cards_home_squared=0.32, king_at_base=2.7,
    low_card=-4.3, low_card_on_top=5.9, face_down=6.0, high_card_on_face_down=4.2, card_above_face_down=0.7,
    in_kings_run=-1.1, loose=4.9, misfit=6.0, misfit_above_face_down=2.7, misfit_above_earlier_card=4.3,
    misfit_above_own_parent=5.2, misfit_by_lowness_beneath=0.8,
)
# fmt: on
