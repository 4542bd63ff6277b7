"""Bring the catalogues up to date with the source, compile them, and list what is untranslated.

python -m docs.scripts.translations        every language that exists
python -m docs.scripts.translations nl     the same, after starting a catalogue for Dutch
"""

import sys
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from fortyfold.i18n import DOMAIN, FOLDER

ROOT = Path(__file__).parents[2]
SOURCES = sorted(file for top in ("core", "variants", "frontends") for file in (ROOT / top).rglob("*.py"))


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
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
