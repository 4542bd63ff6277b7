"""Bring the catalogues up to date with the source, compile them, and list what is untranslated.

python -m docs.scripts.translations        every language that exists
python -m docs.scripts.translations nl     the same, after starting a catalogue for Dutch
"""

import json
import sys
import tomllib
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from fortyfold.i18n import DOMAIN, FOLDER
from fortyfold.rulefile.schema import Rules
from fortyfold_variants import TRANSLATIONS

ROOT = Path(__file__).parents[2]
SOURCES = sorted(file for top in ("core", "variants", "frontends") for file in (ROOT / top).rglob("*.py"))
# The keys of a rule file or a tour whose values a player reads.
TEXT_KEYS = {"family", "summary", "tips", "label", "mark", "title", "says", "adds"}


def extract():
    """Return a template with every message in the source."""
    template = Catalog()
    for file in SOURCES:
        found = extract_from_file("python", file, DEFAULT_KEYWORDS, ["Translators:"], strip_comment_tags=True)
        for line, message, comments, context in found:
            place = file.relative_to(ROOT).as_posix(), line
            template.add(message, locations=[place], auto_comments=comments, context=context)
    return template


def po_file(language):
    return FOLDER / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def po_languages():
    return sorted(file.parents[1].name for file in FOLDER.glob(f"*/LC_MESSAGES/{DOMAIN}.po"))


def read(language):
    """Return a language's catalogue, or an empty one if it has none yet."""
    if not po_file(language).exists():
        return Catalog(language, header_comment="# Fortyfold's messages.", project="Fortyfold", fuzzy=False)
    with po_file(language).open("rb") as stream:
        return read_po(stream, language, abort_invalid=True)


def compiled(catalogue):
    stream = BytesIO()
    write_mo(stream, catalogue)
    return stream.getvalue()


def write(language, catalogue):
    file = po_file(language)
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("wb") as stream:
        write_po(stream, catalogue, width=110, ignore_obsolete=True, include_lineno=False)
    file.with_suffix(".mo").write_bytes(compiled(read(language)))


def forms(text):
    """Return a message's id or translation as a tuple: one form, or one for each plural."""
    return tuple(text) if isinstance(text, tuple | list) else (text,)


def untranslated(catalogue):
    return [
        message for message in catalogue if message.id and (message.fuzzy or not all(forms(message.string)))
    ]


def texts_in(value, key=""):
    """Yield each text of a parsed rule file that has a letter to translate."""
    if isinstance(value, dict):
        for inner_key, inner in value.items():
            yield from texts_in(inner, inner_key)
    elif isinstance(value, list):
        for inner in value:
            yield from texts_in(inner, key)
    elif key in TEXT_KEYS and isinstance(value, str) and any(map(str.isalpha, value)):
        yield value


def game_texts():
    """Return each text of the bundled rule files and tours, with the name of a file that has it."""
    texts = {Rules().family: "the default family"}
    for file in sorted((ROOT / "variants").rglob("*.toml")):
        data = tomllib.loads(file.read_text(encoding="utf-8"))
        texts |= dict.fromkeys(texts_in(data), file.name)
        if "stops" in data:  # a tour's name is translated, though a game's is not
            texts[data["name"]] = file.name
    return texts


def game_text_faults(texts, folder, languages):
    """Yield a line for each text that lacks a translation, and for each translation that lacks its text."""
    translated = set()
    for file in sorted(folder.glob("*.json")):
        for english, translations in json.loads(file.read_bytes()).items():
            translated |= {(english, language) for language, text in translations.items() if text.strip()}
            if english not in texts:
                yield f"{file.name}: no game says {english!r}"
    for english, place in texts.items():
        if lacking := [language for language in languages if (english, language) not in translated]:
            yield f"{', '.join(lacking)}: {place}: {english!r}"


def main(new_languages):
    template, missing = extract(), 0
    for language in sorted({*po_languages(), *new_languages}):
        catalogue = read(language)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        write(language, catalogue)
        catalogue = read(language)  # reading gives each plural all the forms that its language has
        for message in (lacking := untranslated(catalogue)):
            print(f"{language}: {message.locations[0][0]}: {forms(message.id)[0]!r}")
        print(f"{language}: {len(catalogue) - len(lacking)} of {len(catalogue)} messages are translated")
        missing += len(lacking)
    for fault in (faults := list(game_text_faults(game_texts(), TRANSLATIONS, po_languages()))):
        print(fault)
    return 1 if missing or faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
