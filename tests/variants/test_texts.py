"""The summaries, tips and other texts of games, and their translations."""

import json
from collections import Counter

import pytest

from docs.scripts.translations import game_text_faults, game_texts, po_languages, texts_in
from fortyfold import i18n
from fortyfold.i18n import add_game_translations, game_text, set_language
from fortyfold.plugins.search import search
from fortyfold_variants import TRANSLATIONS
from tests.support import BUNDLED, GAME_IDS, house_rule, variant_of


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A plugin's folder of translations."""
    monkeypatch.setattr(i18n, "_game_folders", list(i18n._game_folders))
    add_game_translations(tmp_path)
    (tmp_path / "mine.json").write_text(json.dumps({"Kings sink.": {"de": "Könige sinken.", "fr": ""}}))
    return tmp_path


def test_every_game_has_a_tip_of_its_own():
    tips = {game: variant_of(game).rules.tips for game in GAME_IDS}
    assert [game for game in tips if not tips[game]] == []
    uses = Counter(tip for each in tips.values() for tip in each)
    assert [tip for tip, count in uses.items() if count > 1] == []


def test_every_bundled_text_is_translated_and_no_translation_is_left_over():
    faults = list(game_text_faults(game_texts(), TRANSLATIONS, po_languages()))
    assert not faults, "\n".join(faults)


def test_the_texts_of_a_rule_file_are_found_at_any_depth():
    rules = {"name": "Mine", "tips": ["Wait."], "layout": [{"piles": "t", "label": ["10", "Hour"]}]}
    assert list(texts_in(rules)) == ["Wait.", "Hour"]


def test_a_changed_text_is_reported_with_the_translation_that_it_leaves_behind(folder):
    assert list(game_text_faults({"Kings sink.": "mine.toml"}, folder, ["de"])) == []
    assert list(game_text_faults({"Kings rise.": "mine.toml"}, folder, ["de", "fr"])) == [
        "mine.json: no game says 'Kings sink.'",
        "de, fr: mine.toml: 'Kings rise.'",
    ]


def test_a_plugin_translates_its_games_and_what_it_leaves_out_stays_english(folder):
    shown = [set_language(code) and game_text("Kings sink.") for code in ("de", "fr", "en")]
    assert shown == ["Könige sinken.", "Kings sink.", "Kings sink."]


@pytest.mark.parametrize("content", ["{", "[]", '{"Aces rise.": "Asse steigen."}', '{"Aces.": {"de": 1}}'])
def test_a_damaged_file_is_named_and_harms_no_other(folder, content):
    (folder / "damaged.json").write_text(content)
    set_language("de")
    with pytest.warns(UserWarning, match=r"damaged\.json is not a file of translations"):
        assert game_text("Kings sink.") == "Könige sinken."


def test_a_house_rule_has_what_it_inherits_translated_and_its_own_words_as_written():
    set_language("de")
    rules = house_rule("la-belle-lucie", 'summary = "Undo"').rules
    assert (rules.family, game_text(rules.family), game_text(rules.summary)) == ("Fan", "Fächer", "Undo")


@pytest.mark.parametrize("typed", ["éventails", "eventail", "fan"])
def test_a_search_understands_english_and_the_language_of_the_player(typed):
    set_language("fr")
    assert "la-belle-lucie" in [game.id for game in search(BUNDLED.listings(), typed)]
