import pytest

from fortyfold import DRAW, Game, PluginError, RuleError, load_variant
from fortyfold.help import as_text
from fortyfold.plugins.catalog import Catalog
from fortyfold.rulefile.writer import fingerprint, to_toml
from fortyfold.testing import arrange
from tests.support import add_plugin, legal, variant_of

PICKY = """
    from typing import Annotated

    @attrs.frozen
    class Options:
        rank: Annotated[int, Between(1, 13)] = 12

    @hookimpl(wrapper=True)
    def fortyfold_move_rule(rules, pile):
        rule = yield
        rank = rules.read("picky", Options).rank
        if pile.kind != "tableau":
            return rule
        return attrs.evolve(
            rule,
            description="Gaps are picky.",
            accepts=lambda cards, new: rule.accepts(cards, new) if cards else new[0].rank == rank,
        )
"""


def hook(name, body):
    return f"@hookimpl\ndef fortyfold_{name}():\n    {body}"


def test_a_single_file_changes_one_rule_of_the_games_that_ask_for_it(home):
    add_plugin(home, "picky", PICKY, 'extends = "klondike"\n[picky]\nrank = 5')
    picky, plain = load_variant("picky"), load_variant("klondike")
    assert "t1-t2" in legal(picky, arrange(picky, t1="5H"))
    assert "t1-t2" not in legal(plain, arrange(plain, t1="5H"))
    assert "Gaps are picky." in as_text(picky)


def test_a_plugins_table_is_checked_inherited_and_written(home):
    add_plugin(home, "picky", PICKY, 'extends = "klondike"\n[picky]\nrank = 5')
    catalog = Catalog()
    child = catalog.load_text('extends = "picky"\nplugins = ["Picky"]', "child")
    assert child.rules.plugins == ("standard", "picky")
    assert "[picky]\nrank = 5" in to_toml(child.rules)
    other = catalog.load_text('extends = "picky"\npicky.rank = 6', "child")
    assert fingerprint(other.rules) != fingerprint(child.rules)
    with pytest.raises(RuleError, match=r"line 2: picky\.rank: 14 is not allowed.*from 1 to 13\.$"):
        catalog.load_text('extends = "picky"\npicky.rank = 14', "child")


def test_standard_never_silences_another_plugin(home):
    add_plugin(home, "still", hook("stock_rule", "return lambda position: None"))
    text = to_toml(variant_of("klondike").rules).replace('"standard",', '"still", "standard",', 1)
    variant = Catalog().load_text(text, "mine")
    assert DRAW not in variant.legal_moves(variant.deal(1))


def test_a_wrapper_with_nothing_to_wrap_asks_for_standard(home):
    add_plugin(home, "picky", PICKY, "tableau.piles = 4\nfoundations.main.piles = 4")
    with pytest.raises(RuleError, match='Add "standard"') as caught:
        load_variant("picky")
    assert len(caught.value.faults) == 1


def test_a_plugins_goal_needs_no_foundations(home):
    rules = 'extends = "klondike"\nfoundations.suits.piles = 0'
    add_plugin(home, "bare", hook("goal", "return lambda position: not position['t7']"), rules)
    assert load_variant("bare").deal(1).names("foundation") == ()


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("import no_such_module", r"bad\.py, line 3: ModuleNotFoundError"),
        ("def broken(:", r"line 3: SyntaxError"),
        ("raise SystemExit(3)", "SystemExit"),
        (hook("dael", "pass"), 'no hook fortyfold_dael. Did you mean "fortyfold_deal"'),
        ("def fortyfold_goal(): pass", "needs the decorator"),
        ("@hookimpl\ndef fortyfold_goal(game): pass", "game"),
        (hook("rule_files", "return [7]"), "must return a list of Path"),
        (hook("rule_files", "return 1 / 0"), "ZeroDivisionError"),
    ],
)
def test_a_plugin_that_cannot_load_is_named_and_harms_nothing_else(home, code, reason):
    add_plugin(home, "bad", code)
    catalog = Catalog()
    (problem,) = catalog.problems
    assert problem.startswith(str(home / "plugins" / "bad.py"))
    with pytest.raises(RuleError, match=reason):
        catalog.load("bad")
    assert catalog.load("klondike").deal(1) == variant_of("klondike").deal(1)


def test_a_broken_module_does_not_stop_the_next_plugin(home):
    catalog = Catalog(bundled={"gone": "no_such_module", "classics": "fortyfold_variants.games"})
    assert 'The plugin "gone"' in catalog.problems[0]
    assert catalog.load("golf").name == "Golf"


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        (hook("goal", "return True"), "must return a function, not this bool"),
        (hook("goal", "yield"), r"wrapper=True"),
        (hook("goal", "return 1 / 0"), r"bad\.py, line 5: ZeroDivisionError"),
        (hook("move_rule", "return len"), "must return a PileRule"),
        (hook("move_rule", "return PileRule(len, len)"), "its description, as text"),
        (hook("goal", "return Described('Win.', True)"), "followed by functions"),
        (hook("piles", "return [Pile('t1', 0, 0)] * 2"), "Piles with different names"),
        (hook("piles", "return [Pile('heap', 0, 0)]"), "'heap' cannot name a pile"),
        ("@hookimpl\ndef fortyfold_goal(rules): rules.read('bad', dict)", "needs an attrs class"),
        ("@hookimpl\ndef fortyfold_goal(rules): rules.read('stock', Move)", "belongs to Fortyfold"),
    ],
)
def test_a_wrong_answer_is_one_fault_that_names_the_plugin(home, code, reason):
    add_plugin(home, "bad", code, 'extends = "klondike"\n[bad]\nnever_read = 1')
    with pytest.raises(RuleError, match=f"(?s)(?=.*of (standard or )?bad ).*{reason}") as caught:
        load_variant("bad")
    assert len(caught.value.faults) == 1


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        (hook("deal", "return lambda deck: {'t1': deck}"), "must return a Position"),
        (hook("deal", "return lambda deck: Position({'t1': deck[1:]})"), "lacks"),
        (hook("deal", "return lambda deck: Position({'c9': deck})"), "it fills c9"),
        (hook("shuffle", "return lambda deck, number: deck + deck[:1]"), "has an extra AC"),
    ],
)
def test_a_bad_deal_is_blamed_on_the_plugins(home, code, reason):
    add_plugin(home, "bad", code)
    with pytest.raises(PluginError, match=f"plugins: standard and bad.*{reason}"):
        load_variant("bad").deal(1)


@pytest.mark.parametrize(
    "code",
    [
        hook("after_move", "return lambda p, move: p.replace({'waste': ()}) if len(p['waste']) > 2 else p"),
        hook("after_move", "return lambda p, move: None if len(p['waste']) > 2 else p"),
        hook("after_move", "return lambda p, move: p['c1'] if len(p['waste']) > 2 else p"),
        hook("goal", "return lambda p: len(p['waste']) > 2 and exit()"),
    ],
    ids=["loses cards", "returns nothing", "raises", "exits"],
)
def test_a_failure_in_mid_game_leaves_the_last_good_position(home, code):
    add_plugin(home, "bad", code)
    game = Game(load_variant("bad"), 1)
    game.play(DRAW)
    good = game.position
    with pytest.raises(PluginError, match="standard and bad"):
        game.play(DRAW)
    assert (game.position, game.moves) == (good, [DRAW])
    assert game.undo()


def test_a_move_rule_that_raises_is_blamed_wherever_it_is_asked(home):
    add_plugin(home, "bad", hook("move_rule", "return PileRule('Bad.', lambda cards: 1)"))
    variant = load_variant("bad")
    with pytest.raises(PluginError, match="TypeError"):
        variant.legal_moves(variant.deal(1))
    with pytest.raises(PluginError, match="TypeError"):
        variant.apply(variant.deal(1), variant.parse_move("t1-t2"))


def test_a_file_never_takes_the_name_of_the_standard_rules(home):
    (home / "plugins" / "Standard.py").write_text("raise SystemExit")
    catalog = Catalog()
    assert "is not loaded" in catalog.problems[0]
    assert catalog.load("forty-thieves").deal(1) == variant_of("forty-thieves").deal(1)
