"""A restore is a union: random histories on two and three machines."""

import itertools
import random
import shutil
from datetime import date

import pytest

from fortyfold.app import Profile, Session
from tests.core.storage.helpers import QUICK_RULES, lines_of

RULES = QUICK_RULES + "\n[scoring.own]\nstart = -3\nfoundation = 1\nmoney = true\nrunning_total = true\n"
PLUGINS = {}  # none is needed, and without them a profile opens at once


class Machines:
    def __init__(self, folder, count):
        self.homes = [folder / f"machine-{number}" for number in range(count)]
        self._names = (folder / str(number) for number in itertools.count())
        for home in self.homes:
            (home / "games").mkdir(parents=True)
            (home / "games" / "quick.toml").write_text(RULES)

    def carry(self, source, target):
        with Profile(source, bundled=PLUGINS) as profile:
            profile.back_up(file := next(self._names))
        with Profile(target, bundled=PLUGINS) as profile:
            return profile.restore(file)

    def union(self, first, *others):
        """Return a copy of a home, into which the others have been restored."""
        copy = shutil.copytree(first, next(self._names))
        for other in others:
            self.carry(other, copy)
        return copy


def session_in(home):
    return Session.open("quick", profile=Profile(home, bundled=PLUGINS), now=lambda: 0)


def play_at_random(session, chance):
    def move():
        if legal := [] if session.game.won else session.game.variant.legal_moves(session.game.position):
            session.play(chance.choice(legal), by_solver=chance.random() < 0.05)

    def star():
        session.change_settings(favorites=(*session.profile.settings.favorites, f"game-{chance.random()}"))

    actions = {
        move: 12,
        session.undo: 4,
        session.finish: 2,
        session.toggle_bookmark: 2,
        lambda: session.new_deal(chance.randrange(30)): 3,
        lambda: session.daily(date(2026, 3, chance.randint(1, 3))): 1,
        lambda: session.game.set_clock(chance.randrange(100)): 2,
        session.retry: 1,
        session.solving: 0.5,
        session.hint: 0.5,
        star: 0.5,
        session.profile.reset_statistics: 0.2,
    }
    for action in chance.choices(list(actions), list(actions.values()), k=chance.randint(1, 12)):
        action()


def figures(home):
    with Profile(home, bundled=PLUGINS) as profile:
        variant = profile.load("quick")
        history = [(each.deal, each.won, each.score, each.hints) for each in profile.history(variant, 999)]
        return profile.statistics(variant), profile.dailies(variant), history


def keepsakes(home):
    """Every position that was reached, every bookmark, assisted mark and favourite."""
    with Profile(home, bundled=PLUGINS) as profile, profile.saves() as store:
        found = set(profile.settings.favorites)
        for number, uid in store.read(
            lambda rows: rows.execute("SELECT id, uid FROM games").fetchall(), None
        ):
            game = store.open(number, profile.catalog)
            found |= {(uid, "assisted")} if game.assisted else set()
            for moves, bookmarks in lines_of(game).items():
                found |= {(uid, *moves.split()[:cursor]) for cursor in range(len(moves.split()) + 1)}
                found |= {(uid, "bookmark", *moves.split()[:cursor]) for cursor in bookmarks}
    return found


def seeds(quick, soak):
    return pytest.mark.parametrize(
        "seed", [*range(quick), *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(quick, soak))]
    )


@pytest.mark.parametrize("count", [2, 3])
@seeds(1, 30)
def test_neither_order_nor_repetition_matters_and_nothing_is_dropped(tmp_path, count, seed):
    chance, machines = random.Random(seed), Machines(tmp_path, count)
    random.seed(seed)  # for the deals that nobody chooses
    for _ in range(14):
        with session_in(chance.choice(machines.homes)) as session:
            play_at_random(session, chance)
        if chance.random() < 0.5:
            machines.carry(*chance.sample(machines.homes, 2))
    first, *others = homes = machines.homes
    unions = [machines.union(*homes), machines.union(*homes[::-1])]
    unions.append(machines.union(first, machines.union(*others)))
    expected, everything = figures(unions[0]), set().union(*map(keepsakes, homes))
    assert [(figures(union), keepsakes(union)) for union in unions] == [(expected, everything)] * 3
    for home in homes:
        assert machines.carry(home, unions[0]) == "Added 0 saved games."
    assert figures(unions[0]) == expected


@pytest.mark.parametrize("count", [2, 3])
@seeds(1, 15)
def test_the_streaks_are_those_that_the_player_played(tmp_path, count, seed):
    chance, machines, played = random.Random(seed), Machines(tmp_path, count), ""
    for deal in range(0, 40, 2):
        with session_in(chance.choice(machines.homes)) as session:
            session.new_deal(deal)
            played += chance.choice("wwl")
            session.finish() if played[-1] == "w" else session.play(
                "t1-f1", by_solver=True
            ) or session.finish()
        if chance.random() < 0.4:
            machines.carry(*chance.sample(machines.homes, 2))
    found, streaks = figures(machines.union(*machines.homes))[0], [len(run) for run in played.split("l")]
    assert (found.played, found.streak, found.best_streak) == (20, streaks[-1], max(streaks))
