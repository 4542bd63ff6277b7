"""Translating messages, through gettext, and the texts of rule files.

A message is a whole sentence with named placeholders: `_("{card} is covered.").format(card=card.label)`.
The language is the system's until `set_language` chooses another. It is one for the whole process.
"""

import json
import os
import re
import struct
import sys
import warnings
from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

__all__ = [
    "N_",
    "_",
    "add_game_translations",
    "add_translations",
    "format_number",
    "game_text",
    "languages",
    "listed",
    "ngettext",
    "pgettext",
    "set_language",
]

DOMAIN = "fortyfold"
FOLDER = Path(__file__).with_name("locale")
ENGLISH = "en"  # the language of the source, which needs no catalogue

_language = ENGLISH
_translations = NullTranslations()
_plugin_catalogues: dict[Path, dict[str, GNUTranslations]] = {}
_game_folders: list[Path] = []


def _(message: str) -> str:
    """Translate a message into the player's language."""
    return message and _translations.gettext(message)  # gettext would answer "" with the catalogue's header


def N_(message: str) -> str:
    """Mark a constant as a message, to be translated by `_` where it is shown."""
    return message


def ngettext(singular: str, plural: str, number: int) -> str:
    """Translate a message whose wording depends on a number."""
    return _translations.ngettext(singular, plural, number)


def pgettext(context: str, message: str) -> str:
    """Translate a word that has several meanings, such as "Deal"."""
    return _translations.pgettext(context, message)


def game_text(text: str) -> str:
    """Translate a text of a rule file, such as a summary or a tip. Any other text is returned as it is."""
    return text if _language == ENGLISH else _game_texts(_language, *_game_folders).get(text, text)


def listed(words: Iterable[str], last: str = "and") -> str:
    """Join words as in a sentence: "a, b and c" or, with `last="or"`, "a, b or c"."""
    *rest, final = list(words) or [""]
    if not rest:
        return final
    pattern = _("{items} or {last}") if last == "or" else _("{items} and {last}")
    return pattern.format(items=", ".join(rest), last=final)


def format_number(number: int) -> str:
    """Write a whole number with its thousands set apart: 1,200 in English, 1.200 in German."""
    return f"{number:,}".replace(",", pgettext("between the thousands of a number", ","))


def languages() -> dict[str, str]:
    """Return the code of each language on offer, with the name that it gives itself."""
    names = {ENGLISH: "English"}
    for code, file in _catalogue_files(FOLDER, DOMAIN).items():
        # Translators: the name of your language, in your language. Options lists it.
        names[code] = _read(file).pgettext("name of this language", "English")
    return names


def set_language(choice: str = "system") -> str:
    """Switch to a language, given by its code, and return the code of the one that is now in use.

    "system", or a language that is not on offer, gives the best one for the system's settings.
    """
    global _language, _translations
    files = _catalogue_files(FOLDER, DOMAIN)
    wanted = (code for tag in (choice, *_system_languages()) for code in _codes_for(tag))
    _language = next((code for code in wanted if code == ENGLISH or code in files), ENGLISH)
    _translations = copy(_read(files[_language])) if _language in files else NullTranslations()
    for catalogues in _plugin_catalogues.values():
        if _language in catalogues:
            _translations.add_fallback(copy(catalogues[_language]))  # a copy, since fallbacks form a chain
    return _language


def add_translations(folder: str | os.PathLike[str], domain: str) -> None:
    """Add a plugin's own catalogues, which lie at `FOLDER/LANGUAGE/LC_MESSAGES/DOMAIN.mo`.

    They serve the messages that Fortyfold's own lack. Raises `ValueError` if one is damaged.
    """
    files = _catalogue_files(Path(folder), domain)
    _plugin_catalogues[Path(folder, domain)] = {code: _read(file) for code, file in files.items()}
    set_language(_language)


def add_game_translations(folder: str | os.PathLike[str]) -> None:
    """Add a folder of JSON files for `game_text`, each of the form `{"English": {"de": "Deutsch"}}`.

    They are not read until a text is asked for in a language other than English.
    """
    _game_folders.append(Path(folder))


@cache
def _game_texts(language: str, *folders: Path) -> dict[str, str]:
    """Return a language's translations by their English. Of two for one text, the first is used."""
    texts: dict[str, str] = {}
    for file in (file for folder in folders for file in sorted(folder.glob("*.json"))):
        try:
            for english, translations in json.loads(file.read_bytes()).items():
                if translation := translations.get(language, "").strip():
                    texts.setdefault(english, translation)
        except (OSError, ValueError, AttributeError) as error:  # one plugin's slip must not stop every list
            warnings.warn(f"{file} is not a file of translations: {error}", stacklevel=1)
    return texts


def _catalogue_files(folder: Path, domain: str) -> dict[str, Path]:
    return {file.parents[1].name: file for file in sorted(folder.glob(f"*/LC_MESSAGES/{domain}.mo"))}


@cache
def _read(file: Path) -> GNUTranslations:
    try:
        with file.open("rb") as stream:
            return GNUTranslations(stream)
    except (OSError, LookupError, ValueError, struct.error) as error:
        raise ValueError(f"{file} is not a compiled gettext catalogue.") from error


def _codes_for(tag: str) -> list[str]:
    """Return the catalogues that suit a tag, best first: "pt-br.UTF-8" gives "pt_BR" and "pt"."""
    language, *rest = re.split("[-_]", re.split("[.@]", tag.strip())[0].lower())
    if language in ("c", "posix"):
        return [ENGLISH]
    return [f"{language}_{region.upper()}" for region in rest[-1:]] + [language]


def _system_languages() -> list[str]:
    """Return the languages that the player prefers: from the environment, or else from the desktop."""
    preferred = [tag for tag in os.environ.get("LANGUAGE", "").split(":") if tag]
    from_locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG")
    return preferred + ([from_locale] if from_locale else _desktop_languages())


def _desktop_languages() -> list[str]:
    """Ask Windows or macOS, where a program that is started by a click has no LANG."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, RuntimeError, ValueError):
            preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return list(plistlib.loads(preferences.read_bytes()).get("AppleLanguages", []))
    return []


set_language()
