"""`make survey`: measure each bundled game that has no figures for its present rule file.

It can be stopped and run again. To measure every game afresh, delete the files `solver-wins.txt` first.
"""

import sys

from attrs import evolve

from fortyfold import load_variant
from fortyfold.app import WinShare
from fortyfold.measuring import moves_by_hand, summed_up, try_deal
from tests.support import BUNDLED, GAME_IDS, ROOT, kept_wins

DEALS = 40
SECONDS, SECONDS_IF_WELL_KNOWN = 0.2, 1.0
FILES = {file.stem: file for file in (ROOT / "variants").rglob("*.toml") if file.parent.name != "tours"}


def survey(game_id):
    variant, file = load_variant(f"bundled:{game_id}"), FILES[game_id]
    share = WinShare.recorded_for(file)
    seconds = SECONDS_IF_WELL_KNOWN if BUNDLED.listing(game_id).has_bank else SECONDS
    share = summed_up((try_deal(variant, deal, seconds) for deal in range(share.deals + 1, DEALS + 1)), share)
    # If none of these deals was won, a kept win gives the length.
    if not share.moves and game_id in kept_wins():
        deal, line = kept_wins()[game_id]
        share = evolve(share, moves=max(moves_by_hand(variant, deal, [*map(variant.parse_move, line)]), 1))
    share.record_for(file)
    print(game_id, share.won, share.deals, share.lost, *share.labels, sep="\t", flush=True)


if __name__ == "__main__":
    for each in sys.argv[1:] or GAME_IDS:
        survey(each)
