"""The bundled banks of proven deals, their levels, and the solver's measured share of wins."""

import datetime
import hashlib
from statistics import median

import pytest

from fortyfold import FortyfoldError, Game
from fortyfold.app import Session
from fortyfold.solver import daily_deal
from fortyfold.solver.deals import DAILY_DEALS, LEVELS, Bank
from tests.support import BUNDLED, DATA, variant_of

BANKED = [listing.id for listing in BUNDLED.listings() if listing.has_bank]


def wins(variant, deal):
    game = Game(variant, deal.number)
    game.play(*deal.line)
    return game.won


@pytest.mark.parametrize("every", [50, pytest.param(1, marks=pytest.mark.soak)])
@pytest.mark.parametrize("game_id", BANKED)
def test_the_deals_of_a_bank_are_won_by_their_lines(game_id, every):
    variant = variant_of(game_id)
    bank = Bank(variant)
    assert len(bank.numbers()) >= DAILY_DEALS
    assert [number for number in bank.numbers()[::every] if not wins(variant, bank.deal(number))] == []


def test_the_deals_that_are_dailies_never_change():
    def digest(game_id):
        numbers = Bank(variant_of(game_id)).numbers()[:DAILY_DEALS]
        return hashlib.sha256(" ".join(map(str, numbers)).encode()).hexdigest()[:16]

    pins = dict(map(str.split, (DATA / "daily-pins.txt").read_text().splitlines()))
    assert {game_id: digest(game_id) for game_id in BANKED} == pins


@pytest.mark.parametrize("game_id", BANKED)
def test_each_deal_has_one_level_and_the_hard_ones_took_the_most_effort(game_id):
    variant = variant_of(game_id)
    rows = [line.split(maxsplit=2) for line in variant.bank.read_text().splitlines()[1:]]
    efforts = {int(number): int(effort) for number, effort, _ in rows}
    easy, medium, hard = ([efforts[number] for number in Bank(variant).numbers(level)] for level in LEVELS)
    assert len(easy + medium + hard) == len(rows)
    assert max(easy) < min(medium) <= max(medium) < min(hard)
    assert len(hard) >= 15
    assert median(hard) > 1.3 * median(easy)


@pytest.mark.parametrize("level", LEVELS)
def test_a_session_deals_the_level_that_is_asked_for(level):
    with Session.open("freecell") as session:
        assert session.levels == LEVELS
        assert session.new_deal(level=level)
        assert session.game.deal in Bank(session.game.variant).numbers(level)
        assert session.last_winnable() == 0


@pytest.mark.parametrize(("game_id", "level"), [("freecell", "fiendish"), ("eighty-thieves", "easy")])
def test_a_level_that_is_not_there_is_refused_and_the_deal_stays(game_id, level):
    with Session.open(game_id, deal=7) as session:
        with pytest.raises(FortyfoldError, match="level"):
            session.new_deal(level=level)
        assert session.game.deal == 7


def test_a_game_without_a_bank_has_no_levels_and_no_proven_daily():
    with Session.open("eighty-thieves") as session:
        assert session.levels == ()
        assert daily_deal(session.game.variant, datetime.date(2026, 12, 25)).line == ()
