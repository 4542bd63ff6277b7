import json
import tomllib
from importlib.resources import files
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from fortyfold.rulefile.json_schema import SHIPPED
from fortyfold.rulefile.writer import resolved
from tests.support import GAME_IDS, sample_ids, variant_of

VALIDATOR = Draft7Validator(json.loads(SHIPPED.read_text()))


def test_the_shipped_schema_is_a_valid_schema():
    Draft7Validator.check_schema(VALIDATOR.schema)


def test_every_bundled_file_is_valid_as_written_and_as_resolved():
    folder = Path(str(files("fortyfold_variants")))
    bundled = [file for file in folder.rglob("*.toml") if file.parent.name != "tours"]
    assert sorted(file.stem for file in bundled) == sorted(GAME_IDS)
    for file in bundled:
        VALIDATOR.validate(tomllib.loads(file.read_text(encoding="utf-8")))
    for game in sample_ids():
        VALIDATOR.validate(resolved(variant_of(game).rules))


@pytest.mark.parametrize(
    "text",
    [
        "decks = true",
        "decks = 17",
        "deks = 2",
        "stock.draw = 3.9",
        'tableau.move = "rum"',
        "foundations.a.x = 1",
    ],
)
def test_an_editor_would_mark_mistakes(text):
    assert not VALIDATOR.is_valid(tomllib.loads(text))
