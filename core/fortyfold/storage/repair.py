"""Putting what can be read of a damaged database in its place, and the rest from the newest backup."""

import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

from fortyfold.errors import SaveError
from fortyfold.i18n import _, ngettext
from fortyfold.storage import migration, progress, rows, schema
from fortyfold.storage.archive import Archive, blaming
from fortyfold.storage.connections import SIDE_FILES, TROUBLE, building, connect, has_log, is_damage
from fortyfold.storage.copies import copies_before_upgrades, dated_copies
from fortyfold.storage.files import keep_damaged, replacing
from fortyfold.storage.pages import FoundRow, Value, rows_in
from fortyfold.storage.rows import Play, SavedGame, Summary


def repair(file: Path) -> list[str]:
    """Repair a database, keep a copy of it as it was, and return what to tell the player.

    The damaged file stays until the new one is complete, so a repair that is stopped just begins again.
    """
    _empty_log(file)
    content = file.read_bytes()
    with replacing(file) as draft:
        with building(draft) as fresh:
            _salvage(rows_in(content), fresh)
            borrowed = _fill_gaps(fresh, file.parent)
            _fill_progress(fresh, file.parent)
            _tidy(fresh)
            report = _report(fresh)
        copy = keep_damaged(file, content)
        for suffix in SIDE_FILES:
            with suppress(FileNotFoundError):
                Path(f"{file}{suffix}").replace(f"{copy}{suffix}")
    notice = _("The file of saved games was damaged. It is kept as {file}.").format(file=copy)
    return [text for text in (notice, report, borrowed) if text]


def _empty_log(file: Path) -> None:
    """Move the latest moves from the log into a damaged file, if SQLite can still do that."""
    if file.stat().st_size and has_log(file):
        try:
            with closing(connect(file, "mode=rw")) as connection:
                connection.execute("PRAGMA writable_schema = ON")  # lets SQLite pass over a damaged schema
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except TROUBLE as error:
            if not is_damage(error, file):
                raise


def _salvage(found: list[FoundRow], fresh: sqlite3.Connection) -> None:
    """Copy the sound rows of a damaged file, of any format, into an empty database."""
    # The width of the rows of `games` tells the format, since the header that names it may be gone.
    widths = Counter(len(row.values) for row in found)
    version = max(range(schema.FORMAT, 0, -1), key=lambda version: widths[_width_in(version)])
    schema.create(fresh, version)
    for row in found:
        if len(row.values) == 2 and isinstance(text := row.values[1], str):
            if row.values[0] == rows.digest_of(text):
                rows.write_rules(fresh, text)
        elif version == schema.FORMAT:
            _copy_if_sound(row, fresh)
        elif table := _old_table_of(row, version):
            values = row.values if row.rowid is None else [row.rowid, *row.values[1:]]
            fresh.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(values))})", values)
    if version < schema.FORMAT:
        migration.upgrade(fresh, version)


def _width_in(version: int) -> int:
    return len(schema.columns_in_format(version)["games"])


def _copy_if_sound(row: FoundRow, fresh: sqlite3.Connection) -> None:
    match row:
        case None, [bytes() as key, total, int() as number, int() as turn]:
            if total == rows.checksum(key, (number, turn)):
                rows.write_slot(fresh, key, number, turn)
        case None, [str() as name, total, *values]:
            with suppress(*migration.NONSENSE):
                if total == rows.checksum(name, found := progress.checked([name, *values])[1]):
                    progress.write(fresh, name, found)
        case int() as number, [None, total, *values]:
            with suppress(*migration.NONSENSE):
                if total == rows.checksum(number, sound := _typed(values)):
                    rows.write(fresh, number, sound)


def _typed(values: Sequence[Value]) -> Summary | Play:
    return rows.checked(Play, values) if len(values) == len(Play._fields) else rows.checked(Summary, values)


def _old_table_of(row: FoundRow, version: int) -> str | None:
    """Tell the table of a row without a checksum by the types of its values."""
    match row:
        case None, [int(), int(), str(), int()]:
            return "steps"
        case None, [bytes(), int(), int()]:
            return "current"
        case int(), [None, str(), str(), str()]:
            return "positions"
        case int(), [None, int(), bytes(), bytes(), *_] if len(row.values) == _width_in(version):
            return "games"
    return None


def _fill_gaps(fresh: sqlite3.Connection, home: Path) -> str:
    """Add what is missing from the newest automatic backup that can be read. Return a sentence on that."""
    # Moves whose game is lost keep their number, and are newer than the backup's.
    numbers = dict(fresh.execute("SELECT uid, id FROM plays UNION SELECT uid, id FROM games"))
    last, filled = max(numbers.values(), default=0), set()
    for copy in [*dated_copies(home), *copies_before_upgrades(home)]:
        with suppress(SaveError):
            for summary, play, rules in _games_in(copy):
                if rules is not None:
                    rows.write_rules(fresh, rules)
                if summary.uid not in numbers:
                    numbers[summary.uid] = last = last + 1
                for table, row in (("games", summary), ("plays", play)):
                    if (
                        row
                        and not fresh.execute(
                            f"SELECT 1 FROM {table} WHERE id = ?", (numbers[row.uid],)
                        ).fetchone()
                    ):
                        rows.write(fresh, numbers[row.uid], row)
                        filled.add(row.uid)
            message = ngettext(
                "{count} of them came from the backup {file}.",
                "{count} of them came from the backup {file}.",
                len(filled),
            )
            return message.format(count=len(filled), file=copy) if filled else ""
    return ""


def _fill_progress(fresh: sqlite3.Connection, home: Path) -> None:
    """Add the progress of the newest automatic backup that can be read."""
    for copy in dated_copies(home):
        with suppress(SaveError), blaming(copy), Archive(copy) as archive:
            progress.join_all(fresh, archive.read_progress())
            return


def _games_in(copy: Path) -> Iterator[SavedGame]:
    """Yield the games of an automatic backup. Raise `SaveError` if it is damaged too."""
    if copy.suffix == ".zip":
        with blaming(copy), Archive(copy) as archive:
            yield from (packed.game for packed in archive.games())
        return
    with blaming(copy), closing(connect(None, "mode=memory")) as upgraded:
        _salvage(rows_in(copy.read_bytes()), upgraded)
        yield from filter(
            None, (rows.read_game(upgraded, number) for number in rows.summaries(upgraded, "1"))
        )


def _tidy(fresh: sqlite3.Connection) -> None:
    """Remove what belongs to no game, and give each slot that was lost the game played last in it."""
    fresh.execute("DELETE FROM plays WHERE id NOT IN (SELECT id FROM games)")
    fresh.execute("DELETE FROM current WHERE game NOT IN (SELECT id FROM games)")
    for age, row in enumerate(
        fresh.execute("SELECT * FROM games WHERE NOT taken_back ORDER BY played_at DESC")
    ):
        if rows.read_slot(fresh, key := Summary._make(row[2:]).slot) is None:
            rows.write_slot(fresh, key, row["id"], -age)


def _report(fresh: sqlite3.Connection) -> str:
    games, whole = fresh.execute(
        "SELECT (SELECT count(*) FROM games), (SELECT count(*) FROM plays)"
    ).fetchone()
    rescued = ngettext("{count} saved game was rescued.", "{count} saved games were rescued.", whole)
    partly = ngettext(
        "{count} more still counts in the statistics, but cannot be opened.",
        "{count} more still count in the statistics, but cannot be opened.",
        games - whole,
    )
    sentences = [rescued.format(count=whole), partly.format(count=games - whole) if games > whole else ""]
    return " ".join(sentences).strip() if games else ""
