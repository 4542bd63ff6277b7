"""One bit of the database is flipped: 2,000 times in the soak. Nothing may be wrong without a word."""

import json
import random
import shutil
from collections import Counter
from contextlib import closing
from functools import cache
from types import SimpleNamespace

import pytest

from fortyfold.app import Profile
from fortyfold.errors import SaveError
from fortyfold.storage import statistics
from fortyfold.storage.store import Store
from tests.core.storage.helpers import QUICK, daily, essence, lines_of, play_on, played, quick, timed
from tests.support import BUNDLED, variant_of

# Compiling the same rules for each game would take most of the time.
_compiled = cache(lambda text, *names: BUNDLED.restore(json.loads(text), *names))
CATALOG = SimpleNamespace(
    load=BUNDLED.load, restore=lambda rules, *names: _compiled(json.dumps(rules), *names)
)


@pytest.fixture(scope="module")
def sound_home(tmp_path_factory):
    """Wins, losses, dailies and deals under way, with the day's automatic backup."""
    with Profile(tmp_path_factory.mktemp("sound")) as profile, profile.saves() as store:
        for deal in range(1, 25):
            store.save(timed(quick(deal, moves=4 if deal % 5 else 1), 200.5 - deal))
        for game in (daily(1), daily(2, moves=1), played("golf", 1), played("golf", 2), played("klondike")):
            store.save(game)
        game.go_to(2)
        game.bookmarks = {1, 4}
        store.save(play_on(game, 3, seed=1))
    return profile.home


def seen_in(store):
    """All that a player could see, in the order of a launch."""

    def described(game):
        return game and (essence(game), lines_of(game), int(game.seconds // 100))

    last = store.last_record()
    resumed = [
        described(store.resume(address, CATALOG)) for address in ("bundled:klondike", "bundled:golf", "quick")
    ]
    resumed.append(described(store.resume("quick", CATALOG, "2026-03-02")))
    variants = (QUICK, variant_of("golf"), variant_of("klondike"))
    history = [record for variant in variants for record in store.past(variant)]
    figures = [store.statistics(variant) for variant in variants], store.read(statistics.of_each_game, None)
    games = [described(store.open(record.id, CATALOG)) for record in history]
    return (
        last and last.deal,
        resumed,
        figures,
        games,
        [(each.deal, each.seconds) for each in store.unfinished() + history],
    )


@pytest.mark.parametrize("flips", [12, pytest.param(2000, marks=pytest.mark.soak)])
def test_no_flipped_bit_goes_unnoticed(sound_home, tmp_path, flips):
    chance, raw, outcomes = random.Random(11), (sound_home / "games.sqlite").read_bytes(), Counter()
    with closing(Store(sound_home)) as store:
        truth = seen_in(store)
    in_use = [
        at for at in range(len(raw)) if any(raw[max(at - 3, 0) : at + 4])
    ]  # not the empty middle of a page
    for _ in range(flips):
        shutil.rmtree(home := tmp_path / "home", ignore_errors=True)
        shutil.copytree(sound_home, home)
        at, flipped = chance.choice(in_use), bytearray(raw)
        flipped[at] ^= 1 << chance.randrange(8)
        (home / "games.sqlite").write_bytes(flipped)
        with closing(Store(home)) as store:
            try:
                is_right, is_told = seen_in(store) == truth, bool(store.take_notices())
            except SaveError:
                is_right, is_told = False, True
            store.save(quick(99))
            assert (is_right or is_told, store.unsaved) == (True, None), f"byte {at}"
        outcomes["harmless" if not is_told else "mended" if is_right else "reported"] += 1
    print(dict(outcomes))
