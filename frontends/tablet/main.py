"""The Android launcher. A bundle has no entry points, so it names the plugins itself."""

import os
from contextlib import suppress
from pathlib import Path

from fortyfold_kivy import launch
from fortyfold_kivy.system import startup

PLUGINS = {
    "forty-thieves": "fortyfold_variants.forty_thieves",
    "rouge-forty": "fortyfold_variants.rouge_forty",
    "classics": "fortyfold_variants.games",
    "beak": "fortyfold_variants.mechanics.beak",
    "blind": "fortyfold_variants.mechanics.blind",
    "bottom-ranks": "fortyfold_variants.mechanics.shorthands:BottomRanks",
    "cribbage-squares": "fortyfold_variants.mechanics.cribbage_squares",
    "diamond-mine": "fortyfold_variants.mechanics.diamond_mine",
    "distinct-ranks": "fortyfold_variants.mechanics.distinct_ranks",
    "first-choice": "fortyfold_variants.mechanics.shorthands:FirstChoice",
    "first-pass": "fortyfold_variants.mechanics.shorthands:FirstPass",
    "freecell-pro-deals": "fortyfold_variants.mechanics.freecell_pro_deals",
    "gaps": "fortyfold_variants.mechanics.gaps",
    "gather": "fortyfold_variants.mechanics.shorthands:Gather",
    "hamilton": "fortyfold_variants.mechanics.hamilton",
    "kings-sink": "fortyfold_variants.mechanics.shorthands:KingsSink",
    "markers": "fortyfold_variants.mechanics.shorthands:Markers",
    "matriarchy": "fortyfold_variants.mechanics.matriarchy",
    "merci": "fortyfold_variants.mechanics.shorthands:Merci",
    "microsoft-deals": "fortyfold_variants.mechanics.microsoft_deals",
    "moving-left": "fortyfold_variants.mechanics.moving_left",
    "one-way": "fortyfold_variants.mechanics.shorthands:OneWay",
    "osmosis": "fortyfold_variants.mechanics.shorthands:Osmosis",
    "outrank": "fortyfold_variants.mechanics.shorthands:Outrank",
    "pairing": "fortyfold_variants.mechanics.shorthands:Pairing",
    "pile-by-pile": "fortyfold_variants.mechanics.pile_by_pile",
    "pocket": "fortyfold_variants.mechanics.shorthands:Pocket",
    "poker-squares": "fortyfold_variants.mechanics.poker_squares",
    "reserve-redeal": "fortyfold_variants.mechanics.shorthands:ReserveRedeal",
    "same-rank": "fortyfold_variants.mechanics.shorthands:SameRank",
    "single-crossing": "fortyfold_variants.mechanics.shorthands:SingleCrossing",
    "squares": "fortyfold_variants.mechanics.squares",
    "squeeze": "fortyfold_variants.mechanics.shorthands:Squeeze",
    "swap-piles": "fortyfold_variants.mechanics.swap_piles",
    "three-jacks": "fortyfold_variants.mechanics.three_jacks",
    "threes": "fortyfold_variants.mechanics.threes",
    "travellers": "fortyfold_variants.mechanics.travellers",
    "wall": "fortyfold_variants.mechanics.wall",
}


def main() -> None:
    startup.prepare_kivy()
    from kivy.app import App  # only once Kivy is prepared

    with suppress(Exception):  # English is better than no game, and a desktop can try the bundle too
        from jnius import autoclass

        os.environ["LANGUAGE"] = autoclass("java.util.Locale").getDefault().toLanguageTag()
    os.environ["FORTYFOLD_HOME"] = str(Path(App().user_data_dir, "fortyfold"))
    launch(bundled=PLUGINS)


if __name__ == "__main__":
    main()
