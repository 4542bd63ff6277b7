"""The bundled tours: every stop is won by its proof, and the games come in the order of their win shares."""

from collections import Counter

import pytest

from fortyfold.app import Profile
from fortyfold.tours import check_tour
from tests.support import BUNDLED, ROOT

TOURS = sorted(file.stem for file in (ROOT / "variants/fortyfold_variants/tours").glob("*.toml"))
LARGE_FAMILY = 10  # games


@pytest.fixture(scope="module")
def guide(tmp_path_factory):
    with Profile(tmp_path_factory.mktemp("home")) as profile:
        yield profile.guide()


@pytest.mark.parametrize("tour", TOURS)
def test_every_stop_is_won_by_its_proof_and_none_is_out_of_order(guide, tour):
    checks = list(check_tour(guide, tour))
    assert len(checks) >= 5
    assert [check for check in checks if check.note or not check.proven] == []


def test_each_large_family_has_a_tour_and_each_stop_has_its_line(guide):
    tours = guide.tours()
    assert guide.problems == []
    assert [tour.id for tour in tours[:3]] == ["forty-thieves", "rouge-forty", "first-steps"]
    sizes = Counter(game.family for game in BUNDLED.listings())
    toured = {families.pop() for tour in tours if len(families := {s.game.family for s in tour.stops}) == 1}
    assert toured == {family for family, size in sizes.items() if size >= LARGE_FAMILY}
    stops = [stop for tour in tours for stop in tour.stops]
    assert all(tour.summary for tour in tours)
    assert len({stop.adds for stop in stops} - {""}) == len(stops)
    assert len({(stop.game.id, stop.deal) for stop in stops}) == len(stops)
