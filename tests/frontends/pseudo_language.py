"""A made-up language: every message in accented letters, a third longer. Plain letters give the rest away."""

import re
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from string import ascii_letters

from docs.scripts import translations
from fortyfold import i18n

_ACCENTED = str.maketrans(ascii_letters, "àβçðéƒĝĥîĵķļщñöþφŕšţûÿŵχýžÀßÇÐÉΓĜĤÎĴĶĻЩÑÖÞΦŔŠŢÛŸŴЖÝŽ")
_WORD_OR_PLACEHOLDER = re.compile(r"(\{.*?\})|[A-Za-z]+")


def _pseudo(text):
    def lengthened(match):
        return match[1] or match[0].translate(_ACCENTED) + "é" * (len(match[0]) // 3)

    return _WORD_OR_PLACEHOLDER.sub(lengthened, text)


@cache
def _compiled():
    """Only what Babel extracts is in it, as in a real catalogue."""
    catalogue = translations.extract()
    for message in catalogue:
        if message.id:
            message.string = tuple(map(_pseudo, message.id)) if message.pluralizable else _pseudo(message.id)
    return translations.compiled(catalogue)


@cache
def _game_texts():
    return {text: _pseudo(text) for text in translations.game_texts()}


def speak(language, monkeypatch):
    """Switch to a real language, or to "pseudo", which takes the place of German."""
    if language == "pseudo":
        catalogue = GNUTranslations(BytesIO(_compiled()))
        monkeypatch.setattr(i18n, "_read", lambda _file: catalogue)
        monkeypatch.setattr(i18n, "_game_texts", lambda *_arguments: _game_texts())
    monkeypatch.setenv("LANGUAGE", "de" if language == "pseudo" else language)
    i18n.set_language()


def plain_words(text, allowed=()):
    """Return the words of a text that no translation has touched, once the allowed phrases are taken out."""
    for phrase in sorted(allowed, key=len, reverse=True):
        if phrase in text:
            text = re.sub(rf"(?<![A-Za-z]){re.escape(phrase)}(?![A-Za-z])", " ", text)
    return re.findall(r"\b[A-Za-z][a-z]+\b", text)
