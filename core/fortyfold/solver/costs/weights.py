"""What each feature of a pile costs, in each kind of game.

The weights were tuned by random perturbation, on deals that the benchmarks do not use.
"""

from attrs import frozen


@frozen(kw_only=True)
class Weights:
    """The points that a pile costs for each of its features. A search prefers positions with fewer.

    A card's lowness runs from 1, for the rank that goes home first, to 0. Its height is 1 minus that.
    """

    # For each card outside the columns:
    cell: float = 5.0
    reserve: float = 6.0
    undealt: float = 4.0  # in the stock or the waste
    in_endless_stock: float = 2.5  # these cards come round again, so there is no hurry
    card_home: float = 0.0
    cards_home_squared: float = 0.0  # the higher cards are still needed to build on
    run_home: float | None = None  # for a whole run, in place of its cards

    # For each column that holds cards:
    column: float = 0.0  # if any card could fill it
    wrong_base: float = 0.0  # if it does not begin as an empty one must
    king_at_base: float = 0.0
    high_base: float = 0.0  # by height
    low_card_on_top: float = 0.0  # by lowness, since little can be built on a low card
    one_run: float = 0.0  # if it has no misfit
    one_high_run: float = 0.0  # likewise, by the height of its base

    # For each card in a column:
    card: float = 0.0
    low_card: float = 0.0  # by lowness, if it lies on another
    above_earlier_card_of_suit: float = 0.0  # in a waste too
    face_down: float = 0.0

    # For each card that continues a run:
    depth_in_run: float = 0.0
    in_top_run: float = 0.0
    in_kings_run: float = 0.0
    in_run_above_misfit: float = 0.0

    # For each card that fits the one beneath, but cannot move or go home together with it:
    loose: float = 0.0
    loose_above_misfit: float = 0.0

    # For each card that does not fit the one beneath:
    misfit: float = 0.0
    misfit_by_height: float = 0.0
    misfit_by_count: float = 0.0  # times the misfits so far
    misfit_king: float = 0.0
    misfit_king_by_count: float = 0.0
    misfit_on_earlier_card: float = 0.0  # directly on one that goes home before it
    misfit_above_earlier_card: float = 0.0
    misfit_above_own_parent: float = 0.0  # above a card that it could join
    misfit_by_lowness_beneath: float = 0.0  # times the sum over the cards beneath
    misfit_by_squares_beneath: float = 0.0  # times the sum of their lownesses squared

    # Only for hints, which cannot tell one face-down card from another:
    face_down_squared: float = 0.0
    high_card_on_face_down: float = 0.0
    card_above_face_down: float = 0.0
    misfit_above_face_down: float = 0.0


USUAL = Weights(
    card=2.0,
    column=3.0,
    wrong_base=2.0,
    face_down=5.0,
    loose=1.0,
    misfit=2.0,
    misfit_above_earlier_card=1.0,
    above_earlier_card_of_suit=1.0,
)
WITHOUT_STOCK = Weights(
    card=0.6,
    cell=5.8,
    column=3.0,
    wrong_base=2.0,
    face_down=5.0,
    loose=1.0,
    misfit=1.9,
    misfit_above_earlier_card=0.6,
    misfit_by_squares_beneath=0.5,
    above_earlier_card_of_suit=1.0,
)
RUNS_GO_HOME = Weights(
    in_endless_stock=1.8,
    card=1.3,
    column=3.3,
    wrong_base=2.0,
    low_card_on_top=1.4,
    face_down=0.9,
    loose=5.1,
    loose_above_misfit=1.0,
    depth_in_run=-0.03,
    in_top_run=-0.22,
    misfit=5.2,
    misfit_above_earlier_card=-1.1,
    misfit_above_own_parent=1.2,
    misfit_king_by_count=0.3,
)

# For hints in games that build on face-down cards. These value turning cards up, and runs that are free.
BLIND = Weights(
    in_endless_stock=0.8,
    cards_home_squared=0.19,
    column=4.0,
    king_at_base=-0.6,
    card=2.0,
    face_down=7.0,
    face_down_squared=0.18,
    card_above_face_down=0.55,
    loose=1.5,
    misfit=3.0,
    misfit_above_earlier_card=1.5,
)
BLIND_RUNS_GO_HOME = Weights(
    in_endless_stock=0.8,
    run_home=-10.0,
    column=7.0,
    low_card_on_top=1.1,
    face_down=5.2,
    face_down_squared=-0.18,
    high_card_on_face_down=3.0,
    depth_in_run=-0.16,
    loose=4.9,
    misfit=5.5,
    misfit_above_face_down=-1.3,
)
BLIND_RUNS_GO_HOME_AND_KINGS_FILL_GAPS = Weights(
    in_endless_stock=0.8,
    run_home=-50.0,
    card_home=-0.9,
    cards_home_squared=0.32,
    king_at_base=2.7,
    low_card=-4.3,
    low_card_on_top=5.9,
    face_down=6.0,
    high_card_on_face_down=4.2,
    card_above_face_down=0.7,
    in_kings_run=-1.1,
    loose=4.9,
    misfit=6.0,
    misfit_above_face_down=2.7,
    misfit_above_earlier_card=4.3,
    misfit_above_own_parent=5.2,
    misfit_by_lowness_beneath=0.8,
)
