"""What each feature of a pile costs."""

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
    in_waste: float = 0.0  # on top of `undealt`, as are the next four
    low_card_in_waste: float = 0.0
    waste_above_earlier_card: float = 0.0  # above one that goes home before it
    waste_above_earlier_card_of_suit: float = 0.0
    waste_by_squares_beneath: float = 0.0  # times the sum of the lownesses beneath, each squared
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
    cards_squared: float = 0.0
    low_card: float = 0.0  # by lowness, if it lies on another
    above_earlier_card_of_suit: float = 0.0
    above_low_card_of_suit: float = 0.0  # likewise, by the lowness of that card
    face_down: float = 0.0

    # For each card that continues a run:
    depth_in_run: float = 0.0
    in_top_run: float = 0.0
    in_kings_run: float = 0.0
    in_run_above_misfit: float = 0.0
    in_run_above_earlier_card: float = 0.0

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

    # Only for heaps, which take any card. For each pair of cards of which the lower goes home first:
    blocking: float = 0.0
    blocking_by_lowness: float = 0.0  # times the difference
    # And for each card that goes home before the one that it lies on, times the difference:
    room_wasted: float = 0.0

    # Only for hints, which cannot tell one face-down card from another:
    face_down_squared: float = 0.0
    high_card_on_face_down: float = 0.0
    card_above_face_down: float = 0.0
    misfit_above_face_down: float = 0.0
