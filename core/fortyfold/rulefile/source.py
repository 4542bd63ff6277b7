"""One TOML file: decoding it as people save it, parsing it within limits, and finding a key's line."""

import json
import math
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from importlib.resources.abc import Traversable
from typing import Any

from attrs import frozen

from fortyfold.errors import Fault, RuleError
from fortyfold.i18n import _
from fortyfold.rulefile.spelling import canonical
from fortyfold.rulefile.syntax import syntax_fault

LARGEST_FILE = 64 * 1024
DEEPEST_NESTING = 8
MOST_KEYS = 1000
_MOST_DOTS = 250  # in one key: tomllib takes quadratic time and memory over a long dotted key

# A string matches even if it is never closed, so that the search stays linear on a broken file.
_STRING_OR_COMMENT = re.compile(
    r"""
    "{3} (?: \\.? | [^\\] )*? (?: "{3,5} | \Z )
    | '{3} .*? (?: '{3,5} | \Z )
    | " (?: \\. | [^"\\\n] )* "?
    | ' [^'\n]* '?
    | \# [^\n]*
    """,
    re.DOTALL | re.VERBOSE,
)
_PART = r"""[\w-]+|"[^"\n]*"|'[^'\n]*'"""
_DOTTED = rf"(?:{_PART})(?:[ \t]*\.[ \t]*(?:{_PART}))*"
_STATEMENT = re.compile(rf"[ \t]*(?:\[\[?[ \t]*({_DOTTED})[ \t]*\]|({_DOTTED})[ \t]*=)")


def key_path(key: str) -> tuple[str, ...]:
    """Split a dotted key into parts that are equal for all its spellings."""
    return tuple(canonical(part) for part in key.split(".")) if key else ()


@frozen
class Source:
    """A parsed file. `label` is how messages name it."""

    label: str
    text: str
    data: Mapping[str, Any]
    is_bundled: bool = False  # so not a file in which an author could mend anything

    @classmethod
    def read(cls, file: Traversable, limit: int = LARGEST_FILE) -> "Source":
        """Read and parse a file of at most `limit` bytes. Raises `RuleError`, as `decode` and `parse` do."""
        try:
            if not file.is_file():
                raise _error(str(file), _("there is no such file."))
            with file.open("rb") as stream:
                return cls.decode(stream.read(limit + 1), str(file), limit)
        except OSError as error:
            message = _("cannot be read: {reason}.").format(reason=error.strerror or error)
            raise _error(str(file), message) from None

    @classmethod
    def decode(cls, raw: bytes, label: str, limit: int = LARGEST_FILE) -> "Source":
        """Parse UTF-8, UTF-16 or UTF-32. Older code pages are refused: the bytes do not say which one."""
        _check_size(label, len(raw), limit)
        try:
            text = raw.decode(json.detect_encoding(raw))
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise _error(
                label, _("this is not UTF-8 or UTF-16 text. Save the file as UTF-8."), line
            ) from None
        return cls.parse(text, label, limit)

    @classmethod
    def parse(cls, text: str, label: str, limit: int = LARGEST_FILE) -> "Source":
        """Parse TOML with any line ends, refusing what is too large or too deeply nested."""
        _check_size(label, len(text), limit)
        text = unicodedata.normalize("NFC", re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff")))
        if _has_overlong_key(text):
            raise _too_deep(label)
        try:
            data = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise RuleError(syntax_fault(label, text, str(error))) from None
        except RecursionError:
            raise _too_deep(label) from None
        except ValueError:
            raise _error(label, _("holds a number that is too long to read.")) from None
        if _deeper_than(DEEPEST_NESTING, data):
            raise _too_deep(label)
        if (keys := _count_keys(data)) > MOST_KEYS:
            message = _("has {count} keys, and the limit is {limit}.").format(count=keys, limit=MOST_KEYS)
            raise _error(label, message)
        return cls(label, text, data)

    def depth_of(self, key: str) -> int:
        """Count how many leading parts of a dotted key this file defines."""
        data: Any = self.data
        for depth, part in enumerate(key_path(key)):
            names = [name for name in data if key_path(name) == (part,)] if isinstance(data, dict) else []
            if not names:
                return depth
            data = data[names[0]]
        return len(key_path(key))

    def sets(self, key: str) -> bool:
        """Return whether this file defines a dotted key."""
        return bool(key) and self.depth_of(key) == len(key_path(key))

    def line_of(self, key: str) -> int | None:
        """Return the line that sets a key or, failing that, the nearest table around it."""
        wanted = key_path(key)
        best, shared = None, 0
        for line, path in self._statements():
            size = min(len(path), len(wanted))
            if path[:size] == wanted[:size] and (size > shared or path == wanted != ()):
                best, shared = line, size
        return best

    def line_in_entry(self, list_key: str, index: int, key: str = "") -> int | None:
        """Return the line that sets a key in one [[entry]] of a list or, failing that, where it begins."""
        header, statements = key_path(list_key), list(self._statements())
        starts = [line for line, path in statements if path == header]
        if index >= len(starts):  # the entries are written inline
            return self.line_of(list_key)
        start, end = [*starts, math.inf][index : index + 2]
        wanted = header + key_path(key)
        return next(
            (line for line, path in statements if start < line < end and path == wanted), starts[index]
        )

    def _statements(self) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Yield the line number and the full key of each table header and each assignment."""
        masked = _without_strings(self.text)
        table: tuple[str, ...] = ()
        depth = 0
        for number, (line, bare) in enumerate(zip(self.text.split("\n"), masked.split("\n"), strict=True), 1):
            if depth == 0 and bare.strip() and (found := _STATEMENT.match(line)):
                parts = re.findall(_PART, found[1] or found[2])
                path = key_path(".".join(part.strip("\"'") for part in parts))
                table = path if found[1] else table
                yield number, path if found[1] else table + path
            depth += sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))


def _error(label: str, message: str, line: int | None = None) -> RuleError:
    return RuleError(Fault("", message, file=label, line=line))


def _check_size(label: str, size: int, limit: int) -> None:
    if size > limit:
        raise _error(label, _("is larger than the limit of {limit} KiB.").format(limit=limit // 1024))


def _too_deep(label: str) -> RuleError:
    message = _("is nested more than {limit} levels deep, which is the limit.")
    return _error(label, message.format(limit=DEEPEST_NESTING))


def _without_strings(text: str) -> str:
    """Remove strings and comments, keeping every line where it is."""
    return _STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)


def _has_overlong_key(text: str) -> bool:
    """Look for a key with too many dots. Those in strings, comments and lists of numbers do not count."""
    if text.count(".") <= _MOST_DOTS:
        return False
    return any(part.count(".") > _MOST_DOTS for part in re.split(r"[\n,=]", _without_strings(text)))


def _deeper_than(levels: int, value: object) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_deeper_than(levels - 1, item) for item in items)


def _count_keys(value: object) -> int:
    if isinstance(value, dict):
        return len(value) + sum(map(_count_keys, value.values()))
    return sum(map(_count_keys, value)) if isinstance(value, list) else 0
