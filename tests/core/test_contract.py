"""Score, end, state, seeds, captions and help, as a plugin author uses them."""

import pytest

from fortyfold import DRAW, Game, IllegalMoveError, Label, NotationError, PluginError, RuleError, load_variant
from fortyfold.help import as_text, how_to_play
from fortyfold.plugins.catalog import Catalog
from fortyfold.storage.exchange import export_game, import_game
from fortyfold.testing import arrange, check_variant
from tests.support import add_plugin, variant_of

THREE_DRAWS = """
    @hookimpl(wrapper=True)
    def fortyfold_after_move():
        usual = yield
        return lambda p, move: usual(p.replace({}, state={"draws": p.state["draws"] + (move == DRAW)}), move)

    @hookimpl
    def fortyfold_end():
        return Described("Three draws end it.", lambda position: position.state["draws"] == 3)

    @hookimpl
    def fortyfold_score():
        return Score("Draws cost.", lambda positions, moves: -1000 * moves.count(DRAW), money=True)

    @hookimpl
    def fortyfold_status():
        return lambda position: f"{position.state['draws']} drawn"

    @hookimpl
    def fortyfold_labels():
        return lambda position: [Label("waste", str(len(position["waste"])), "above")]

    @hookimpl
    def fortyfold_help():
        return {"deal": "You know the deal.", "waste": ""}
"""


def hook(name, body, wrapper=False):
    return f"@hookimpl(wrapper={wrapper})\ndef fortyfold_{name}():\n    {body}"


@pytest.fixture
def three_draws(home):
    add_plugin(home, "three", THREE_DRAWS, 'extends = "klondike"\nstock.redeals = 1')
    return load_variant("three")


def test_a_game_may_end_without_a_win(three_draws):
    seconds = [0]
    game = Game(three_draws, 1, now=lambda: seconds[0])
    game.play(DRAW, DRAW)  # the deal made the first draw
    seconds[0] = 9
    assert (game.over, game.won, game.seconds, game.format_score()) == (True, False, 0, "-$2,000")
    assert three_draws.legal_moves(game.position) == []
    with pytest.raises(IllegalMoveError, match=r"The game is over\. Three draws end it\."):
        game.play(DRAW)
    assert game.undo()
    assert (game.over, game.score) == (False, 0)


def test_state_and_score_are_saved_and_a_position_without_state_is_written_as_ever(three_draws):
    game = Game(three_draws, 1)
    game.play(DRAW)
    again = import_game(export_game(game), Catalog())
    assert (again.position.state, again.scoring, again.score) == ({"draws": 2}, "own", -1000)
    assert game.position != game.position.replace({}, state={"draws": 1})
    assert "state" not in three_draws.write_position(game.position.replace({}, state={"draws": 0}))
    assert check_variant("three", deals=1).moves


@pytest.mark.parametrize(
    "state",
    [[], {"a": "\n"}, {"a": 1.5}, {"a": 2**63}, {"a": [1] * 10_000}, {"a": [[[[[1]]]]]}, {"a": {"card": ""}}],
)
def test_a_state_that_no_rule_could_have_made_is_refused(state):
    variant = variant_of("klondike")
    with pytest.raises(NotationError, match=r"state (must be|may hold)"):
        variant.read_position(variant.write_position(variant.deal(1)) | {"state": state})


def test_captions_and_help_come_from_every_plugin(three_draws):
    position = three_draws.deal(1)
    assert three_draws.status(position) == "1 redeal left · 1 drawn"
    assert three_draws.labels(position) == [Label("waste", "1", "above")]
    sections = {section.key: section.paragraphs[0].text for section in how_to_play(three_draws)}
    assert (sections["deal"], sections["scoring"]) == ("You know the deal.", "Draws cost.")
    assert sections["goal"].endswith("Three draws end it.")
    assert "waste" not in sections


def test_the_examples_of_the_help_obey_a_veto(home):
    code = """
        @hookimpl
        def fortyfold_foundation_rule():
            allows = lambda p, move: p[move.target] or p[move.source][-1].rank == 5
            return PileRule("Fives start.", None, lambda cards, new: not cards, allows)
    """
    add_plugin(home, "fives", code)
    (section,) = (each for each in how_to_play(load_variant("fives")) if each.key == "foundation")
    assert [(each.arriving[0].rank == 5, each.allowed) for each in section.paragraphs[0].examples] == [
        (True, True),
        (False, False),
    ]


def test_a_game_without_columns_has_no_tableau_section():
    assert "Tableau" not in as_text(variant_of("carpet"))


def test_a_shuffled_redeal_under_a_plugins_deal_follows_the_deal(home):
    deal = hook("deal", "return lambda deck: Position({'waste': deck})")
    add_plugin(home, "heap", deal, 'extends = "klondike"\nstock.shuffle = true\nstock.opens = false')
    variant = load_variant("heap")
    assert len({0, variant.deal(1).seed, variant.deal(2).seed}) == 3


@pytest.mark.parametrize(
    "counter", ["seed=-1", "seed=2**63", "seed='7'", "redeals_used=0.5", "state={'a': {1}}"]
)
def test_a_counter_that_cannot_be_saved_is_a_plugin_error_at_once(home, counter):
    add_plugin(home, "early", hook("deal", f"return lambda deck: Position({{'t1': deck}}, {counter})"))
    with pytest.raises(PluginError, match=f"The deal failed.*{counter.split('=')[0]} (must be|may hold)"):
        load_variant("early").deal(1)
    late = hook("after_move", f"return lambda p, move: p.replace({{}}, {counter})")
    add_plugin(home, "late", late, 'extends = "golf"')
    with pytest.raises(PluginError, match="The move draw failed"):
        Game(load_variant("late"), 1).play(DRAW)


@pytest.mark.parametrize(
    "code",
    [
        hook("score", "return Score('Bad.', lambda positions, moves: 0.5 if moves else 0)"),
        hook("status", "return lambda p: '' if len(p['waste']) < 2 else 7"),
        hook("labels", "return lambda p: [] if len(p['waste']) < 2 else [Label('c9', 'x')]"),
        hook("end", "return lambda p: len(p['waste']) > 1 and 1 / 0"),
    ],
    ids=["score", "status", "labels", "end"],
)
def test_a_rule_that_fails_leaves_the_last_good_position(home, code):
    add_plugin(home, "bad", code)
    game = Game(load_variant("bad"), 1)
    with pytest.raises(PluginError, match="standard and bad"):
        game.play(DRAW)
    assert game.position == game.first


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (hook("move_rule", "yield", True), "fortyfold_move_rule of bad is a wrapper that returns nothing"),
        (hook("goal", "rule = yield", True), "fortyfold_goal of bad is a wrapper that returns nothing"),
        (hook("status", "yield", True), "fortyfold_status of bad is a wrapper that returns nothing"),
        (hook("goal", "return len", True), "is marked as a wrapper, so it must get the usual rule"),
        (
            "@hookimpl\ndef fortyfold_move_rule(rule): pass",
            'no argument "rule". Did you mean "rules".*rules and pile',
        ),
        (
            hook("piles", "return [Pile('t1', 0, 0, fan='left')]"),
            "fan='left' is not allowed. Use 'none', 'down' or",
        ),
        (hook("piles", "return [Pile('t1', -1, 0)]"), "x=-1 is not allowed. Use a number from 0 to 100"),
        (hook("piles", "return [Pile('t1', 0, '0')]"), "y='0' is not allowed"),
        (hook("score", "return len"), "must return a Score"),
        (hook("help", "return {'Goal': 'Win.'}"), "the sections of the help are goal, deal"),
    ],
)
def test_an_authors_slip_is_one_fault_in_plain_words(home, code, message):
    add_plugin(home, "bad", code)
    with pytest.raises(RuleError, match=message) as caught:
        load_variant("bad")
    assert len(caught.value.faults) == 1


@pytest.mark.parametrize("folder", ["files(__name__)", "Path(__file__).parent"])
def test_a_single_file_may_offer_the_games_beside_it(home, folder):
    imports = "from importlib.resources import files\nfrom pathlib import Path\n"
    add_plugin(home, "pack", imports + hook("rule_files", f"return list(({folder} / 'games').iterdir())"))
    (home / "plugins" / "games").mkdir()
    (home / "plugins" / "games" / "packed.toml").write_text('extends = "golf"')
    assert load_variant("packed").name == "Packed"


def test_a_position_iterates_like_a_dictionary():
    position = arrange(variant_of("golf"), t1="KS")
    assert list(position) == list(reversed(list(reversed(position)))) == list(position.names())
    assert dict(position) == {**position} == dict(position.items())
    assert (len(position), 0 in position) == (9, False)


@pytest.mark.parametrize("table", ["layout", "jokers", "without", "score"])
def test_a_plugins_table_may_have_the_name_of_a_later_key(home, table):
    code = f"""
        @attrs.frozen
        class Options:
            size: int = 0

        @hookimpl
        def fortyfold_goal(rules):
            size = rules.read("{table}", Options).size
            return lambda position: len(position["waste"]) == size
    """
    add_plugin(home, "old", code, f'extends = "klondike"\n[{table}]\nsize = 2')
    game = Game(load_variant("old"), 1)
    game.play(DRAW)
    assert import_game(export_game(game), Catalog()).won
