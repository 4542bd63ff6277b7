"""Choosing a language, a plugin's own catalogue, and the soundness of the catalogues that we ship."""

import plistlib
import re
import sys
from gettext import GNUTranslations
from io import BytesIO
from string import Formatter

import pytest
from babel.messages import Catalog

from docs.scripts import translations
from fortyfold import i18n, parse_cards
from fortyfold.i18n import _, add_translations, format_number, languages, listed, ngettext, set_language


@pytest.fixture
def environment(monkeypatch):
    """Set the language variables that are given, and clear the others."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    return lambda **variables: [monkeypatch.setenv(name, value) for name, value in variables.items()]


@pytest.mark.parametrize(
    ("variables", "choice", "language"),
    [
        ({"LANG": "de_AT.UTF-8"}, "system", "de"),
        ({"LANG": "fr_BE@euro"}, "system", "fr"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "C"}, "system", "en"),
        ({"LANG": "de_DE.UTF-8", "LC_MESSAGES": "fr_FR"}, "system", "fr"),
        ({"LANG": "C.UTF-8", "LANGUAGE": "fr"}, "system", "fr"),
        ({"LANGUAGE": "xx::DE-ch:fr"}, "system", "de"),
        ({"LANGUAGE": "en_GB:de"}, "system", "en"),
        ({"LANGUAGE": "xx", "LANG": "de_DE"}, "system", "de"),
        ({"LANGUAGE": "", "LANG": "xx_XX"}, "system", "en"),
        ({"LANGUAGE": "de"}, "fr", "fr"),
        ({"LANGUAGE": "de"}, "en", "en"),
        ({"LANGUAGE": "de"}, "../xx", "de"),
    ],
)
def test_the_choice_comes_first_then_language_then_the_locale(environment, variables, choice, language):
    environment(**variables)
    assert set_language(choice) == language
    assert listed("ABC") == {"en": "A, B and C", "de": "A, B und C", "fr": "A, B et C"}[language]


def test_a_mac_is_asked_for_its_languages(environment, monkeypatch, tmp_path):
    preferences = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    preferences.parent.mkdir(parents=True)
    monkeypatch.setattr(sys, "platform", "darwin")
    environment(HOME=str(tmp_path), USERPROFILE=str(tmp_path))
    assert set_language() == "en"
    preferences.write_bytes(
        plistlib.dumps({"AppleLanguages": ["zh-Hans-CN", "fr-CA"]}, fmt=plistlib.FMT_BINARY)
    )
    assert set_language() == "fr"


def test_each_language_is_offered_under_its_own_name():
    assert languages().items() >= {"en": "English", "de": "Deutsch", "fr": "Français"}.items()


def test_thousands_are_set_apart_as_each_language_does():
    written = [set_language(code) and format_number(-1234567) for code in ("en", "de", "fr")]
    assert written == ["-1,234,567", "-1.234.567", "-1\xa0234\xa0567"]


def test_counts_take_the_plural_of_each_language():
    def counted(code):
        set_language(code)
        return [ngettext("{count} game", "{count} games", count).format(count=count) for count in (0, 1, 2)]

    assert counted("de") == ["0 Spiele", "1 Spiel", "2 Spiele"]
    assert counted("fr") == ["0 jeu", "1 jeu", "2 jeux"]


@pytest.mark.parametrize(
    ("language", "labels"), [("en", "A♠ 10♦ J♣ Q♥ K♠"), ("de", "A♠ 10♦ B♣ D♥ K♠"), ("fr", "A♠ 10♦ V♣ D♥ R♠")]
)
def test_court_cards_have_the_letters_of_the_language_and_keep_their_notation(language, labels):
    set_language(language)
    cards = parse_cards("AS TD JC QH KS")
    assert [card.label for card in cards] == labels.split()
    assert list(map(repr, cards)) == ["AS", "TD", "JC", "QH", "KS"]


def test_the_empty_message_stays_empty():
    set_language("de")
    assert _("") == ""


@pytest.fixture
def plugin_catalogue(tmp_path, monkeypatch):
    monkeypatch.setattr(i18n, "_plugin_catalogues", {})
    file = tmp_path / "de/LC_MESSAGES/mine.mo"
    file.parent.mkdir(parents=True)
    return file


def test_a_plugin_adds_translations_and_changes_none_of_ours(plugin_catalogue, tmp_path):
    catalogue = Catalog("de")
    catalogue.add("Kings sink.", "Könige sinken.")
    catalogue.add(("One King.", "Kings."), ("Ein König.", "Könige."))
    catalogue.add("{items} and {last}", "Unsinn")
    plugin_catalogue.write_bytes(translations.compiled(catalogue))
    add_translations(tmp_path, "mine")
    assert _("Kings sink.") == "Kings sink."
    for _again in range(2):
        set_language("de")
        assert (_("Kings sink."), ngettext("One King.", "Kings.", 2)) == ("Könige sinken.", "Könige.")
        assert (listed("AB"), _("Unknown.")) == ("A und B", "Unknown.")


@pytest.mark.parametrize("content", [b"", b'msgid "Kings sink."'])
def test_a_damaged_catalogue_is_named(plugin_catalogue, tmp_path, content):
    plugin_catalogue.write_bytes(content)
    with pytest.raises(ValueError, match=r"mine\.mo is not a compiled"):
        add_translations(tmp_path, "mine")
    assert set_language("de") == "de"


def placeholders(text):
    return {name for _text, name, _spec, _conversion in Formatter().parse(text) if name is not None}


def test_no_sentence_of_one_catalogue_has_strayed_into_another():
    german, french = (
        {form for message in translations.read(language) for form in translations.forms(message.string)}
        for language in ("de", "fr")
    )
    assert [form for form in german & french if re.search(r"\w \w+ \w", re.sub(r"{.*?}", "", form))] == []


@pytest.mark.parametrize("language", translations.po_languages())
def test_a_catalogue_is_compiled_and_keeps_every_placeholder(language):
    catalogue = translations.read(language)
    shipped = translations.po_file(language).with_suffix(".mo").read_bytes()
    stale, fresh = (
        GNUTranslations(BytesIO(raw))._catalog for raw in (shipped, translations.compiled(catalogue))
    )
    assert stale | {"": ""} == fresh | {"": ""}, "run `make translations`"
    for message in catalogue:
        english = [placeholders(form) for form in translations.forms(message.id)]
        for form in filter(None, translations.forms(message.string)) if message.id else ():
            assert set.intersection(*english) <= placeholders(form) <= set.union(*english), form
