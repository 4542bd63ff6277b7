"""Rule files that try every option of each shorthand, and a digest of how one plays.

This uses only what release 1.1.0 had, in which each shorthand was a plugin with rules of its own. Run under
that release, it printed tests/data/shorthand-pins.txt.
"""

import hashlib
import json
import os
import tempfile
from itertools import product
from pathlib import Path
from random import Random

from fortyfold import RuleError, load_variant

STRANGER = """
from fortyfold import hookimpl

@hookimpl(wrapper=True)
def fortyfold_deal():
    deal = yield
    return lambda deck: (dealt := deal(deck)).replace({"t1": dealt["t1"][::-1]})

@hookimpl
def fortyfold_stock_rule(rules):
    return (lambda position: None) if "gather" in str(rules.plugins) else None
"""


def child(parent, *plugins, **keys):
    lines = (f"{key.replace('__', '.')} = {json.dumps(value)}" for key, value in keys.items())
    return "; ".join([f'extends = "{parent}"', f"plugins = {json.dumps(plugins)}", *lines])


def every(parent, *plugins, **choices):
    return [
        child(parent, *plugins, **dict(zip(choices, each, strict=True)))
        for each in product(*choices.values())
    ]


ORDERS = ["last-first", "first-first", "top-first", "shuffled", "rotated"]
PAIRS = ["thirteen", "fourteen", "eleven", "same-rank"]
FIRST_CARDS = ["shuffled", "moved", "set-out"]
BOTH = [False, True]
CASES = [
    *(child(parent, "kings-sink") for parent in ("klondike", "aces-up", "freecell", "nestor")),
    *every(
        "freecell", "bottom-ranks", bottom_ranks__ranks=[[], ["K"], ["A", "A", "2"], ["A"] * 5, ["3"] * 9]
    ),
    child("klondike", "bottom-ranks", "kings-sink", bottom_ranks__ranks=["K", "Q", "Q", "2"]),
    *every("sultan", reserves__piles=[1, 2], markers__cards=[[], ["QS"], ["QS", "QS"], ["KC"]]),
    *every("terrace", stock__opens=BOTH, foundations__colors__take_back=BOTH),
    *(child(parent, "first-choice") for parent in ("forty-thieves", "freecell", "chessboard")),
    *every("cruel", gather__order=ORDERS, gather__packet=[1, 3], gather__redeals=[0, 2, "unlimited"]),
    *every("klondike", "gather", stock__redeals=[0, 1], stock__draw=[13], gather__order=ORDERS),
    *every("easthaven", "gather", stock__gaps=[True, False, "skip"], gather__order=["shuffled", "rotated"]),
    *(child(parent, "gather") for parent in ("rouge-forty", "strategerie", "golf", "fourteen-out")),
    child("cruel", stock__redeals=1),
    *every("apophis", reserve_redeal__redeals=[0, 1, 3], reserves__piles=[1, 4]),
    *(child(parent, "reserve-redeal") for parent in ("bristol", "canfield", "klondike", "freecell")),
    *every("la-belle-lucie", "merci", merci__cards=[1, 3], merci__after_redeals=[0, 1]),
    *(child(parent, "merci") for parent in ("forty-thieves", "klondike")),
    *(child(parent, "same-rank") for parent in ("klondike", "freecell", "spider", "yukon", "shamrocks")),
    child("forty-thieves", "same-rank", jokers=4),
    *every("miss-milligan", cells__piles=[1, 2], cells__holds=[1, 3]),
    *(child(parent, "pocket") for parent in ("freecell", "batsford")),
    *every(
        "st-helena", first_pass__barred__aces=[[], [1, 5, 12, 99]], first_pass__barred__kings=[[], [2, 3]]
    ),
    *every("braid", foundations__suits__wrap=BOTH, foundations__suits__take_back=BOTH),
    *(child(parent, "one-way") for parent in ("klondike", "golf", "crescent")),
    *(child(parent, "single-crossing") for parent in ("windmill", "crescent", "klondike")),
    *every("osmosis", decks=[1, 2], foundations__rows__piles=[4, 8], foundations__rows__base=["dealt", "A"]),
    *(child(parent, "osmosis") for parent in ("klondike", "crescent")),
    *every("aces-up", tableau__piles=[3, 6], tableau__build=["none", "down"], stock__to=["tableau", "waste"]),
    child("aces-up", jokers=2, decks=2),
    *every(
        "pyramid",
        pairing__pairs=PAIRS,
        pairing__shape=["pyramid", "peaks"],
        pairing__hide_covered=BOTH,
        pairing__with_cover=BOTH,
    ),
    *every("monte-carlo", pairing__pairs=PAIRS, stock__to=["tableau", "waste"], jokers=[0, 4]),
    *every("elevens", pairing__pairs=PAIRS, tableau__cards=[1, 3], tableau__face_up=["all", "top"]),
    *every("giza", pairing__pairs=PAIRS, reserves__face_up=["all", "top"], pairing__hide_covered=BOTH),
    *every("tripeaks", pairing__shape=["pyramid", "peaks", "columns"], pairing__hide_covered=BOTH),
    *every("pyramid", tableau__piles=[21, 27, 36], stock__to=["tableau"], stock__redeals=[0]),
    child("monte-carlo", stock__gaps=False),
    *every("accordion", squeeze__jumps=[[1], [1, 2, 5]], decks=[1, 3]),
    *every("montana", gaps__first_cards=FIRST_CARDS, gaps__random_gaps=BOTH),
    *every(
        "blue-moon",
        gaps__first_cards=FIRST_CARDS,
        ranks=[["3", "A", "2", "K", "9", "5"]],
        gaps__redeals=[0, 4],
    ),
    *every("blue-moon", decks=[2, 3, 4], suits=[["hearts"], ["clubs", "diamonds", "hearts", "spades"]]),
    *(
        f'plugins = ["squares"]; squares = {{side = {side}, starter = {starter}}}'
        for side in (2, 7)
        for starter in ("true", "false")
    ),
    *every("poker-squares", squares__starter=BOTH, decks=[1, 2]),
    *every("cribbage-squares", squares__starter=BOTH),
    *(child(parent, "kings-sink", "microsoft-deals") for parent in ("montana", "poker-squares")),
    *(child(parent, "stranger") for parent in ("bakers-dozen", "challenge-freecell", "la-belle-lucie")),
    child("klondike", "stranger", "kings-sink"),
]


def digest_of(case, folder):
    """Return a digest of a case's deals and of some seeded play, or "refused" if it does not load."""
    (folder / "plugins").mkdir(exist_ok=True)
    (folder / "plugins" / "stranger.py").write_text(STRANGER)
    (folder / "case.toml").write_text(case.replace("; ", "\n"))
    try:
        variant = load_variant(folder / "case.toml")
    except RuleError:
        return "refused"
    seen, random = [], Random(0)
    for number, draws in ((1, 0.1), (2, 0.7)):
        position = variant.deal(number)
        for _move in range(60):
            moves = sorted(map(str, variant.legal_moves(position)))
            seen.append([moves, variant.write_position(position), variant.is_won(position)])
            if not moves:
                break
            homeward = [move for move in moves if "-f" in move] if random.random() < 0.6 else []
            pool = ["draw"] if "draw" in moves and random.random() < draws else homeward or moves
            position = variant.apply(position, variant.parse_move(pool[int(random.random() * len(pool))]))
    return hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:12]


if __name__ == "__main__":
    os.environ["FORTYFOLD_HOME"] = tempfile.mkdtemp()
    for each in CASES:
        print(digest_of(each, Path(os.environ["FORTYFOLD_HOME"])), each)
