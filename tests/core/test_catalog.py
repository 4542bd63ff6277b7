import subprocess
import sys
from importlib.metadata import entry_points
from math import ceil

import pytest

from fortyfold import RuleError, UnknownGameError, load_variant
from fortyfold.plugins.catalog import Catalog
from fortyfold.plugins.discovery import MECHANICS_PACKAGE
from fortyfold.rulefile.source import Source
from tests.support import BUNDLED, GAME_IDS, variant_of

HOUSE_RULE = 'extends = "forty-thieves"\n[stock]\nredeals = 1\n'


def test_a_file_in_the_games_folder_is_listed_and_its_edits_are_noticed(home):
    file = home / "games" / "café-thieves.toml"
    file.write_text(HOUSE_RULE)
    catalog = Catalog()
    assert catalog.ids() == [*GAME_IDS, "café-thieves"]
    assert (catalog.listing("café-thieves").name, catalog.listing("café-thieves").family) == (
        "Café Thieves",
        "Forty Thieves",
    )
    assert catalog.load("café-thieves").rules.stock.redeals == 1
    file.write_text(HOUSE_RULE.replace("1", "22"))
    assert catalog.load("café-thieves").rules.stock.redeals == 22


def test_a_file_loads_from_anywhere_and_extends_its_neighbours(tmp_path, monkeypatch):
    folder = tmp_path / "mes jeux é"
    folder.mkdir()
    (folder / "base.toml").write_text(HOUSE_RULE)
    (folder / "mine.toml").write_text('extends = "base"')
    monkeypatch.chdir(folder)
    rules = load_variant("mine.toml").rules
    assert (rules.id, rules.address, rules.stock.redeals) == ("mine", str(folder / "mine.toml"), 1)


def test_a_broken_file_is_listed_and_harms_no_other_game(home):
    (home / "games" / "broken.toml").write_bytes(b"\xff[[[")
    catalog = Catalog()
    assert catalog.listing("broken").name == "Broken"
    with pytest.raises(RuleError, match=r"broken\.toml"):
        catalog.load("broken")
    assert catalog.load("Forty Thieves").id == "forty-thieves"


@pytest.mark.parametrize("ending", [".txt", ".rtf", ".docx"])
def test_a_file_that_an_editor_renamed_is_pointed_out(home, ending):
    (home / "games" / f"note.toml{ending}").write_text(HOUSE_RULE)
    assert f"take {ending} off" in Catalog().problems[0]
    for name in ("note", f"note.toml{ending}", home / "games" / "note.toml"):
        with pytest.raises(UnknownGameError, match=f"note.toml{ending} is not listed"):
            load_variant(name)


@pytest.mark.parametrize("file", ["note", "note.txt", "Note.tml"])
def test_so_is_one_that_has_no_toml_in_its_name(home, file):
    (home / "games" / file).write_text(HOUSE_RULE)
    assert Catalog().problems == []  # it may be the player's notes
    for name in ("note", home / "games" / "note.toml"):
        with pytest.raises(UnknownGameError, match=f"{file} is not listed: its name must end in .toml"):
            load_variant(name)


def test_so_is_a_plugin(home):
    (home / "plugins" / "mine.py.txt").touch()
    assert "mine.py.txt is not listed" in Catalog().problems[0]
    with pytest.raises(RuleError, match=r"mine\.py\.txt is not listed"):
        Catalog().load_text('extends = "golf"\nplugins = ["mine"]', "game")


def test_a_file_whose_ending_was_added_twice_loads(home):
    (home / "games" / "mine.toml.toml").write_text(HOUSE_RULE)
    for name in ("mine", home / "games" / "mine.toml"):
        assert load_variant(name).rules.address == "mine"


def test_a_file_has_one_address_in_any_letter_case(home):
    for folder, address in ((home / "games", "Mine"), (home, str(home / "Mine.toml"))):
        (folder / "Mine.toml").write_text(HOUSE_RULE)
        typed = folder.with_name(folder.name.upper()) / "mine.TOML"
        assert load_variant(typed).rules.address == address


def test_mechanics_are_imported_only_when_a_game_names_them():
    code = "import sys, fortyfold; fortyfold.load_variant('pyramid'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "fortyfold_variants.mechanics.shorthands" in modules
    assert "fortyfold_variants.mechanics.gaps" not in modules


def test_so_no_mechanic_may_offer_games():
    points = [each for each in entry_points(group="fortyfold") if each.value.startswith(MECHANICS_PACKAGE)]
    assert points
    assert [each.name for each in points if hasattr(each.load(), "fortyfold_rule_files")] == []


def test_unknown_games():
    with pytest.raises(UnknownGameError, match='Did you mean "klondike"'):
        load_variant("klondyke")
    with pytest.raises(UnknownGameError, match="There is no rule file"):
        load_variant("nowhere/mine.toml")


def test_extends_is_never_a_path(home):
    (home / "outside.toml").write_text(HOUSE_RULE)
    (home / "games" / "mine.toml").write_text('extends = "../outside"')
    with pytest.raises(RuleError, match="There is no game"):
        load_variant("mine")


def test_the_first_launch_finds_its_game_without_reading_the_others(home, monkeypatch):
    read, files = Source.read, []
    monkeypatch.setattr(Source, "read", lambda file: files.append(file) or read(file))
    assert next(Catalog().by_fame()).id == "forty-thieves"
    assert len(files) < 5


def test_a_listing_says_what_loading_the_game_would_show():
    for listing in BUNDLED.listings():
        variant = variant_of(listing.id)
        is_open = all(card.face_up for pile in variant.deal(1).piles for card in pile)
        rules = variant.rules
        decks = ceil(rules.decks * len(rules.suits) / 4)
        expected = rules.name, rules.family, rules.aliases, decks, rules.address, is_open
        assert (
            listing.name,
            listing.family,
            listing.aliases,
            listing.decks,
            listing.address,
            listing.open,
        ) == expected
