"""Best scores, the top ten and running totals. Scores of different kinds are never compared or added."""

from sqlite3 import Connection

from fortyfold.engine.scoring import GameScoring
from fortyfold.engine.variant import Variant
from fortyfold.rulefile.writer import fingerprint
from fortyfold.storage import rows
from fortyfold.storage.records import COUNTED, OWN, Record, records_of
from fortyfold.storage.rows import Summary
from fortyfold.storage.schema import UNDER_WAY

TOP_GAMES = 10

# An unassisted win, or a game that came to its end without one, and the score that it had then.
_HAS_RESULT = f"{COUNTED} AND (win_seconds IS NOT NULL OR finished) AND NOT ifnull(win_assisted, assisted)"
_RESULT = "ifnull(win_score, score)"


def best_scores(connection: Connection, variant: Variant, among: str) -> dict[GameScoring, int]:
    """Return a game's best score under each scoring that it has one for, among those of an SQL condition."""
    found = connection.execute(
        f"""SELECT score_kind, min({_RESULT}), max({_RESULT}) FROM games
        WHERE fingerprint = ? AND {among} AND {_HAS_RESULT} GROUP BY score_kind""",
        (fingerprint(variant.rules),),
    )
    modes: tuple[GameScoring, ...] = ("standard", "timed", "own")
    by_kind = {variant.score_kind(mode): mode for mode in modes}
    return {
        by_kind[kind]: lowest if lowest_wins(variant, by_kind[kind]) else highest
        for kind, lowest, highest in found
        if kind in by_kind
    }


def top_games(connection: Connection, variant: Variant, scoring: GameScoring) -> list[Record]:
    """Return the best result of each of the ten best deals: by score, and then by time.

    Games under another scoring follow those under this one.
    """
    direction = "ASC" if lowest_wins(variant, scoring) else "DESC"
    found = connection.execute(
        f"""SELECT * FROM games WHERE fingerprint = :key AND {_HAS_RESULT}
        ORDER BY CASE WHEN score_kind = :kind THEN {_RESULT} END {direction} NULLS LAST,
        win_seconds NULLS LAST, started_at, uid""",
        {
            "key": fingerprint(variant.rules),
            "kind": None if scoring == "none" else variant.score_kind(scoring),
        },
    )
    by_deal: dict[int, tuple[int, Summary]] = {}
    while len(by_deal) < TOP_GAMES and (row := found.fetchone()):
        by_deal.setdefault(row["deal"], (row["id"], Summary._make(rows.verified(row))))
    return records_of(dict(by_deal.values()))


def running_total(connection: Connection, variant: Variant) -> int | None:
    """Return the sum of a game's own scores, abandoned deals included, or None if it keeps no total."""
    score = variant.score
    if score is None or not score.running_total:
        return None
    # A stake is paid for the deal. Other scores count from the first move.
    deals = f"""FROM games WHERE fingerprint = ? AND score_kind = ? AND {OWN} AND daily IS NULL
        AND NOT total_reset AND (begun OR ?)"""
    values = fingerprint(variant.rules), variant.score_kind("own"), score.money
    count, total = connection.execute(f"SELECT count(*), total(score) {deals}", values).fetchone()
    if score.round_length:
        query = f"SELECT total(score) FROM (SELECT score {deals} ORDER BY started_at DESC, uid DESC LIMIT ?)"
        [total] = connection.execute(query, (*values, (count - 1) % score.round_length + 1)).fetchone()
    return int(total)


def reset_total(connection: Connection, variant: Variant | None) -> None:
    """Start the running total of a game, or of all, afresh from the deal under way."""
    condition = f"""ifnull(fingerprint = ?, 1) AND NOT total_reset
        AND NOT ({UNDER_WAY} AND id IN (SELECT game FROM current))"""
    for number, game in rows.summaries(connection, condition, variant and fingerprint(variant.rules)).items():
        rows.write(connection, number, game._replace(total_reset=1))


def lowest_wins(variant: Variant, scoring: GameScoring) -> bool:
    """Return whether the lower of two scores is the better."""
    return scoring == "own" and variant.score is not None and variant.score.lowest_wins
