"""Reading rows straight from the pages of an SQLite file, by its published file format.

SQLite reaches a row through the pages above it, and stops at the first bad one. This reads each page by
itself, so a bad page costs only its own rows.
"""

import struct
from collections.abc import Iterator
from typing import NamedTuple

_DEFAULT_PAGE_SIZE = 4096
_PAGE_SIZES = [2**power for power in range(9, 16)]
_INDEX_INTERIOR, _INDEX_LEAF, _TABLE_LEAF = 2, 10, 13  # a table WITHOUT ROWID is stored as an index
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FLOAT, _FIRST_STRING = 7, 12

Value = int | float | str | bytes | None


class FoundRow(NamedTuple):
    """A row of some table, or an entry of some index. Nothing in a page says which."""

    rowid: int | None
    values: list[Value]


def rows_in(database: bytes) -> list[FoundRow]:
    """Return every row that can be read. Those from damaged pages come last, since they may be wrong."""
    stated = int.from_bytes(database[16:18])  # the header may be damaged too
    sizes = {_DEFAULT_PAGE_SIZE, stated}.intersection(_PAGE_SIZES)
    return max((list(_rows_in_pages(database, size)) for size in sizes), key=len)


def _rows_in_pages(database: bytes, size: int) -> Iterator[FoundRow]:
    pages = {start // size + 1: database[start : start + size] for start in range(0, len(database), size)}
    _drop_free_pages(pages)
    doubtful: list[FoundRow] = []
    for page in pages.values():
        if page[0] in (_INDEX_INTERIOR, _INDEX_LEAF, _TABLE_LEAF):
            cells = [_row_at(page, start, size, pages) for start in _cell_starts(page)]
            if all(cells):
                yield from filter(None, cells)
            else:
                doubtful += filter(None, cells)
    yield from doubtful


def _drop_free_pages(pages: dict[int, bytes]) -> None:
    """Leave out the pages that are no longer in use, which may still hold old rows."""
    header = pages.get(1, b"")
    number = int.from_bytes(header[32:36])
    # A page of the free list starts with the next one's number, so with a 0; a page of rows never does.
    while (trunk := pages.get(number, b"")).startswith(b"\0") and len(trunk) >= 8:
        del pages[number]
        number, count = struct.unpack_from(">II", trunk)
        for start in range(8, 8 + 4 * count if count < len(trunk) // 4 else 0, 4):
            pages.pop(int.from_bytes(trunk[start : start + 4]), None)


def _cell_starts(page: bytes) -> list[int]:
    first = 12 if page[0] == _INDEX_INTERIOR else 8
    end = min(first + 2 * int.from_bytes(page[3:5]), len(page))
    return [int.from_bytes(page[at : at + 2]) for at in range(first, end, 2)]


def _row_at(page: bytes, at: int, size: int, pages: dict[int, bytes]) -> FoundRow | None:
    """Return the row in a cell, or None if it makes no sense."""
    try:
        length, at = _varint(page, at + 4 if page[0] == _INDEX_INTERIOR else at)
        rowid, at = _varint(page, at) if page[0] == _TABLE_LEAF else (None, at)
        if not 0 < length <= size * len(pages):
            return None
        end = at + _length_in_page(length, size, page[0])
        record, following = bytearray(page[at:end]), page[end : end + 4]
        while len(record) < length:
            overflow = pages[int.from_bytes(following)]
            if len(overflow) <= 4:
                return None
            record += overflow[4:]
            following = overflow[:4]
        return FoundRow(rowid, _values(bytes(record[:length])))
    except (LookupError, ValueError, struct.error):
        return None


def _length_in_page(length: int, size: int, kind: int) -> int:
    """Return how much of a record lies in its own page. The rest is in a chain of overflow pages."""
    most = size - 35 if kind == _TABLE_LEAF else (size - 12) * 64 // 255 - 23
    least = (size - 12) * 32 // 255 - 23
    remainder = least + (length - least) % (size - 4)
    return next(each for each in (length, remainder, least) if each <= most)


def _values(record: bytes) -> list[Value]:
    header_end, at = _varint(record, 0)
    values: list[Value] = []
    start = header_end
    while at < header_end:
        kind, at = _varint(record, at)
        value, start = _value(record, start, kind)
        values.append(value)
    if start != len(record):
        raise ValueError("the values do not fill the record")
    return values


def _value(record: bytes, start: int, kind: int) -> tuple[Value, int]:
    """Return the value of a serial type, and where the next one starts."""
    if kind in _CONSTANTS:
        return _CONSTANTS[kind], start
    if kind == _FLOAT:
        return struct.unpack_from(">d", record, start)[0], start + 8
    if kind < _FIRST_STRING:
        end = start + _INTEGER_SIZES[kind]
        return int.from_bytes(record[start:end], signed=True), end
    end = start + (kind - _FIRST_STRING) // 2
    return record[start:end].decode(errors="replace") if kind % 2 else record[start:end], end


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Return a number that is written in one to nine bytes, and where it ends."""
    number = 0
    for index in range(at, at + 8):
        number = number << 7 | data[index] & 0x7F
        if data[index] < 0x80:
            return number, index + 1
    return int.from_bytes((number << 8 | data[at + 8]).to_bytes(8), signed=True), at + 9
