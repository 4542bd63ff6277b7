"""Finding games by what people type: "40 thieves", "draw 3", "free cell", or another name altogether."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from enum import IntEnum, auto
from functools import lru_cache

from fortyfold.i18n import N_, _, game_text
from fortyfold.plugins.listing import Listing

LONGEST_QUERY = 100
_LEAST_LIKENESS, _LIKENESS_MARGIN = 0.7, 0.1

# Games have English names in every language, so these words are not translated.
_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SAME_AS = {
    **{word: str(number) for number, word in enumerate(_UNITS.split(), 1)},
    **{word: str(10 * number) for number, word in enumerate(_TENS.split(), 2)},
    "&": "and",
    "saint": "st",
    "turn": "draw",
}
_FILLERS = {"the", "solitaire", "patience", "game"}

# The words that find games by their measured length, skill or ease.
_WORDS_FOR = {
    # Translators: words that players may search for. Give the longest form, since its beginning is found too.
    "quick": N_("quick short fast games"),
    "long": N_("long games"),
    "relaxing": N_("relaxing calm games"),
    "luck": N_("lucky chance games"),
    "skill": N_("skill strategy thinking games"),
    "beginner": N_("easy simple games for beginners"),
}


class _Match(IntEnum):
    """The ways in which a game can match, best first."""

    EXACT_NAME = auto()
    EXACT_OTHER_NAME = auto()
    NAME = auto()  # but for a plural, a number in digits or a word such as "the"
    OTHER_NAME = auto()
    START_OF_NAME = auto()
    WORDS_OF_NAME = auto()
    WORDS_OF_OTHER_NAME = auto()
    INSIDE_A_NAME = auto()
    FAMILY = auto()
    MEASURED = auto()
    SUMMARY = auto()


def search(games: Iterable[Listing], text: str) -> list[Listing]:
    """Return the games that match, best first. If none does, return those that the text may be a slip for."""
    games, typed = list(games), _words(text[:LONGEST_QUERY])
    if not typed:
        return [] if text.strip() else games
    query = tuple(word for word in typed if word not in _FILLERS) or typed
    found = [(match, game) for game in games if (match := _exact_match(game, typed) or _match(game, query))]
    found.sort(key=lambda each: (each[0], *_fame(each[1])))
    return [game for _match_kind, game in found] or _misspelt(games, query)


def named(games: Iterable[Listing], text: str) -> Listing | None:
    """Return the game that has just this id, name or other name, however it is typed."""
    query = _words(text[:LONGEST_QUERY])
    found = [
        (game.id != text.strip(), match, game.bundled, _fame(game), place, game)
        for place, game in enumerate(games)
        if query and (match := _exact_match(game, query) or _match(game, query))
        if match <= _Match.OTHER_NAME
    ]
    return min(found)[-1] if found else None


def _exact_match(game: Listing, typed: tuple[str, ...]) -> _Match | None:
    if typed in (_words(game.name), _words(game.id)):
        return _Match.EXACT_NAME
    return _Match.EXACT_OTHER_NAME if typed in map(_words, game.aliases) else None


def _match(game: Listing, query: Sequence[str]) -> _Match | None:
    names, others = [_words(game.name), _words(game.id)], [_words(alias) for alias in game.aliases]
    joined = "".join(query)
    if any(_is_same(query, name) for name in names):
        return _Match.NAME
    if any(_is_same(query, name) for name in others):
        return _Match.OTHER_NAME
    if game.featured and any(name[: len(query)] == tuple(query) for name in others):
        return _Match.START_OF_NAME  # "napoleon" is Forty Thieves, before the lesser games of that name
    if "".join(names[0]).startswith(joined):
        return _Match.START_OF_NAME
    if any(_has_words(name, query) for name in names):
        return _Match.WORDS_OF_NAME
    known_as = [word for name in names + others for word in name]
    if _has_words(known_as, query):
        return _Match.WORDS_OF_OTHER_NAME
    if any(joined in "".join(name) for name in names + others):
        return _Match.INSIDE_A_NAME
    known_as += _words_in_both_languages(game.family)
    if _has_words(known_as, query):
        return _Match.FAMILY
    known_as += _measured_words(game)
    if _has_words(known_as, query):
        return _Match.MEASURED
    known_as += _words_in_both_languages(game.summary)
    return _Match.SUMMARY if _has_words(known_as, query) else None


def _measured_words(game: Listing) -> list[str]:
    """Return the words for the classes that a game's survey puts it in, in English and as translated."""
    share = game.solver_wins
    classes = (share.length, share.skill, "beginner" if share.for_beginners else None) if share else ()
    texts = [_WORDS_FOR[name] for name in classes if name in _WORDS_FOR]
    return [word for text in texts for word in _words(f"{text} {_(text)}")]


def _words_in_both_languages(text: str) -> tuple[str, ...]:
    """Return the words of a game's text as it is written, and as the player reads it."""
    shown = game_text(text)
    return _words(text) + (_words(shown) if shown != text else ())


def _is_same(query: Sequence[str], name: Sequence[str]) -> bool:
    def key(words: Sequence[str]) -> list[str]:
        return [_stem(word) for word in words if word not in _FILLERS] or list(words)

    return "".join(query) == "".join(name) or key(query) == key(name)


def _has_words(words: Sequence[str], query: Sequence[str]) -> bool:
    """Return whether each typed word begins one of the words, or means the same."""
    return all(
        any(word.startswith(typed) or _stem(word) == _stem(typed) for word in words) for typed in query
    )


def _misspelt(games: Iterable[Listing], query: Sequence[str]) -> list[Listing]:
    matcher = SequenceMatcher(b="".join(query))

    def likeness(name: str) -> float:
        matcher.set_seq1("".join(_words(name)))
        return matcher.ratio() if matcher.quick_ratio() >= _LEAST_LIKENESS else 0

    alike = [(max(map(likeness, (game.id, game.name, *game.aliases))), game) for game in games]
    alike.sort(key=lambda each: (-each[0], *_fame(each[1])))
    return [game for ratio, game in alike if ratio >= max(_LEAST_LIKENESS, alike[0][0] - _LIKENESS_MARGIN)]


def _fame(game: Listing) -> tuple[bool, int, int, str]:
    """Return a sort key that puts the best-known games first, and then the shortest names."""
    return not game.featured, game.featured, len(game.name), game.name


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    """Return the words and numbers of a text, without case, accents or apostrophes."""
    letters = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return tuple(re.findall(r"\d+|[^\W\d_]+|&", letters))


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    """Return one form for "3", "three" and "threes"."""
    singular = word.removesuffix("s") or word
    return _SAME_AS.get(singular, singular)
