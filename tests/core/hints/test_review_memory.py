import tracemalloc

from fortyfold.app import Session


def test_a_review_of_a_long_game_keeps_its_winning_line_once(home):
    with Session.open("klondike-by-threes", 6017920) as session:
        line = session.solve().moves
        session.play(*["draw"] * 1800, *line)  # every ninth draw leads back to the deal
        tracemalloc.start()
        review = session.review()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert review.winnable == session.game.cursor
    assert peak < 5_000_000  # a copy of the rest of the line for each position would take 15 MB
