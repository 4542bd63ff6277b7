import tomllib
from contextlib import suppress

import pytest
import tomli_w
from hypothesis import example, given, settings
from hypothesis import strategies as st

from fortyfold import DRAW, Game, UnknownGameError
from fortyfold.app import Profile
from fortyfold.engine.lines import MOST_MOVES
from fortyfold.errors import SaveError
from fortyfold.plugins.catalog import Catalog
from fortyfold.storage import exchange
from fortyfold.storage.exchange import export_game, import_game
from tests.core.storage.helpers import FROM_THE_BOTTOM, FROM_THE_TOP, essence, played, quick
from tests.support import BUNDLED, sample_ids, variant_of, winning_game

TEXT = export_game(played("klondike", moves=6, now=lambda: 0.0))


def edited(**keys):
    return tomli_w.dumps(tomllib.loads(TEXT) | keys)


def test_every_game_round_trips():
    for game_id in sample_ids():
        game = played(game_id, moves=6)
        assert essence(import_game(export_game(game), BUNDLED)) == essence(game)


def test_a_win_from_a_set_position_round_trips_with_clock_and_joined_moves():
    game, moves = winning_game("rouge-forty")
    for number, move in enumerate(moves):
        game.play(move, join=number % 3 == 1)
    game.set_clock(99.99999)
    game.assisted = True
    imported = import_game(export_game(game), BUNDLED)
    assert essence(imported) == essence(game)
    assert (int(imported.seconds), imported.score, imported.retry().imported) == (99, game.score, True)


def test_it_needs_no_rule_file_and_keeps_undone_moves_apart():
    game = quick(1)
    game.undo()
    text = export_game(game)
    assert tomllib.loads(text)["moves"] == [str(move) for move in game.moves]
    imported = import_game(text, BUNDLED)
    assert (imported.position, [len(line.moves) for line in imported.lines]) == (game.position, [3, 4])


@pytest.mark.parametrize("moves", [2000, pytest.param(100_000, marks=pytest.mark.soak)])
def test_a_long_game_is_read_again_from_its_export_and_its_backup(profile, tmp_path, moves):
    game = Game(variant_of("unlimited"), 1)
    game.play(*[DRAW] * moves)
    assert import_game(text := export_game(game), BUNDLED).cursor == moves
    assert len(text) / moves * MOST_MOVES < exchange.LARGEST_EXPORT
    with profile.saves() as store:
        store.save(game)
    profile.back_up(tmp_path / "backup.zip")
    with Profile(tmp_path / "other") as other:
        other.restore(tmp_path / "backup.zip")
        assert other.open_saved(other.unfinished()[0]).cursor == moves


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_from_windows_read_alike(tmp_path, encoding):
    (tmp_path / "game.toml").write_text(TEXT, encoding=encoding, newline="\r\n")
    assert essence(import_game(tmp_path / "game.toml", BUNDLED)) == essence(import_game(TEXT, BUNDLED))


def test_a_game_pasted_from_a_chat_reads_alike():
    assert essence(import_game(f"```toml\n{TEXT}```\n", BUNDLED)) == essence(import_game(TEXT, BUNDLED))


def test_an_id_in_another_spelling_is_filed_with_its_game():
    original = import_game(TEXT, BUNDLED).variant
    assert (
        import_game(edited(game=original.id.upper()), BUNDLED).variant.rules.address == original.rules.address
    )


def test_moves_may_be_edited_by_hand():
    assert import_game(edited(moves=["draw", "draw"]), BUNDLED).moves == [DRAW, DRAW]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"moves": ["draw", "t1-t1"]}, "Move 2, 't1-t1'"),
        ({"moves": ["draw", "jump", "draw"], "joined": [2, 3]}, "Move 2, 'jump'"),
        ({"moves": "draw"}, "list of moves"),
        ({"moves": ["draw"] * 101}, "limit is 100"),
        ({"game": "x" * 10_000}, "larger than the limit"),
        ({"format": 3}, "newer release"),
        ({"lines": "deal @9 draw"}, "lines"),
        ({"deal": True}, "deal"),
        ({"Deal": 2}, "twice"),
        ({"seconds": -1}, "seconds"),
        ({"first": {"t1": "AS"}}, "lacks"),
        ({"rules": 1}, "rules"),
        ({"end": tomllib.loads(TEXT)["end"] | {"position": {}}}, "lacks"),
    ],
)
def test_a_fault_is_named(keys, message, monkeypatch):
    monkeypatch.setattr(exchange, "MOST_MOVES", 100)
    monkeypatch.setattr(exchange, "LARGEST_EXPORT", 10_000)
    with pytest.raises(SaveError, match=message):
        import_game(edited(**keys), BUNDLED)


def test_a_text_cut_short_is_never_another_game():
    whole, lines = essence(import_game(TEXT, BUNDLED)), TEXT.splitlines()
    for count in range(len(lines)):
        with suppress(SaveError):
            assert essence(import_game("\n".join(lines[:count]), BUNDLED)) == whole


def test_a_changed_or_missing_plugin_is_noticed(home):
    (file := home / "plugins" / "dealer.py").write_text(FROM_THE_TOP)
    game = Game(Catalog(home).load_text('extends = "forty-thieves"\nplugins = ["dealer"]', "mine"), 3)
    game.play(DRAW)
    file.write_text(FROM_THE_BOTTOM)
    with pytest.raises(SaveError, match=r"dealer\) differs"):
        import_game(export_game(game), Catalog(home))
    with pytest.raises(SaveError, match='no plugin "dealer"'):
        import_game(export_game(game), BUNDLED)


@pytest.mark.parametrize("name", ["mine.toml", "./mine.toml", "mine.TOML", "x" * 95 + ".toml and more"])
def test_its_text_never_becomes_a_path(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name[:100]).write_text('extends = "golf"')
    address = import_game(edited(game=name), BUNDLED).variant.rules.address
    with pytest.raises(UnknownGameError, match="There is no game"):
        BUNDLED.load(address)


VALUES = st.recursive(
    st.integers(-2, 70)
    | st.integers()
    | st.floats()
    | st.booleans()
    | st.dates()
    | st.text(max_size=8)
    | st.sampled_from(["draw", "t1-f1", "AS", "none", "pairing", "golf", "unlimited"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)


def places_in(table):
    for key, value in table.items():
        yield table, key
        if isinstance(value, dict):
            yield from places_in(value)


def read_or_refuse(text):
    """Return the game in the text, which must survive another export, or None if the text is refused."""
    try:
        game = import_game(text, BUNDLED)
    except SaveError:
        return None
    assert import_game(export_game(game), BUNDLED).position == game.position
    return game


@settings(max_examples=20)
@given(game_id=st.sampled_from(["klondike", "pyramid", "freecell"]), draws=st.data())
def test_any_value_anywhere_is_read_or_refused(game_id, draws):
    data = tomllib.loads(export_game(Game(variant_of(game_id), 1)))
    places = list(places_in(data))
    table, key = places[draws.draw(st.integers(0, len(places) - 1))]
    original, table[key] = table[key], draws.draw(VALUES)
    read_or_refuse(tomli_w.dumps(data))
    table[key] = original  # no refusal may leave anything behind that spoils the sound file
    assert read_or_refuse(tomli_w.dumps(data)).position == variant_of(game_id).deal(1)


@settings(max_examples=40)
@given(start=st.integers(0, len(TEXT)), size=st.integers(0, 30), text=st.text(st.characters(), max_size=9))
@example(start=len(TEXT), size=0, text="# a note")
def test_any_text_is_read_or_refused(start, size, text):
    changed, data = TEXT[:start] + text + TEXT[start + size :], None
    game = read_or_refuse(changed)
    with suppress(tomllib.TOMLDecodeError):
        data = tomllib.loads(changed)
    if data == tomllib.loads(TEXT):  # the change is to nothing that TOML sees
        assert game.moves == played("klondike", moves=6).moves
