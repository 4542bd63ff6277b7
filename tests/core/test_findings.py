"""`check` names what is amiss with a game that loads, and nothing in a sound one."""

import pytest

from fortyfold import load_variant
from fortyfold.app import Profile
from fortyfold.authoring import HouseRule
from fortyfold.checks import playouts
from fortyfold.checks.autoplay import why_no_autoplay
from fortyfold.engine.jobs import run
from fortyfold.hints.adviser import Adviser
from fortyfold.hints.hint import Hint
from fortyfold.testing import CheckError, check_variant, examine, examining
from tests.support import GAME_IDS, add_plugin

IN_EVERY_RUN = ("klondike", "pyramid", "la-belle-lucie", "freecell-pro", "exit", "moojub")


@pytest.fixture
def few_playouts(monkeypatch):
    """A finding takes all of them, and a true one shows in a few as well."""
    monkeypatch.setattr(playouts, "DEALS", 4)


def examined(home, text, **options):
    (home / "games" / "mine.toml").write_text(text)
    return examine("mine", **{"deals": 0} | options)


@pytest.mark.usefixtures("few_playouts")
@pytest.mark.parametrize(
    ("parent", "text", "key", "message"),
    [
        (
            "freecell",
            '[foundations.suits]\nsources = ["waste"]',
            "foundations.suits",
            "no card ever reaches f1",
        ),
        (
            "freecell",
            'layout = [{ piles = "c", at = [0, 0] }, { piles = "f", at = [0, 0] }]',
            "layout",
            "c1 on f1",
        ),
        ("freecell", 'layout = [{ piles = "t", at = [0, 1], step = [0.1, 0] }]', "layout", "t2 on t1"),
        ("freecell", 'stock.to = "waste"', "stock", "no card ever reaches"),
        ("klondike", 'plugins = ["reserve-redeal"]', "plugins", '"reserve-redeal" has nothing to act on'),
        ("golf", 'counters = [{ name = "typo", title = "Turns" }]', "counters", "“Turns” is always 0"),
        ("klondike", 'plugins = ["pocket"]', "plugins", '"pocket" has nothing to act on'),
        ("klondike", 'plugins = ["one-way"]', "plugins", '"one-way" has nothing to act on'),
    ],
)
def test_a_file_that_opens_may_still_have_a_finding(home, parent, text, key, message):
    finding = examined(home, f'extends = "{parent}"\n{text}').findings[0]
    assert (finding.file, finding.line, finding.key) == (str(home / "games" / "mine.toml"), 2, key)
    assert message in finding.message


@pytest.mark.usefixtures("few_playouts")
@pytest.mark.parametrize(
    ("hook", "answer", "message"),
    [
        ("actions", '[Action("go", "Go", lambda position: None)]', "the action “Go” is never possible"),
        ("counters", '[Counter("typo", "Turns")]', "the counter “Turns” is always 0"),
        ("stock_rule", "lambda position: None", "no card ever leaves stock"),
        ("end", "None", '"mine" has nothing to act on'),
    ],
)
def test_a_plugin_whose_rule_never_applies(home, hook, answer, message):
    add_plugin(home, "mine", f"@hookimpl\ndef fortyfold_{hook}(): return {answer}", 'extends = "golf"')
    assert message in str(examine("mine", deals=0).findings[-1])


@pytest.mark.usefixtures("few_playouts")
def test_a_draw_needs_a_stock_to_tap_and_a_plugin_may_only_inform(home):
    add_plugin(home, "mine", "@hookimpl\ndef fortyfold_stock_rule(): return lambda p: p", 'extends = "yukon"')
    assert "no stock to tap" in str(*examine("mine", deals=0).findings)
    add_plugin(
        home, "mine", "@hookimpl\ndef fortyfold_status(): return lambda p: 'Hello'", 'extends = "golf"'
    )
    assert examine("mine", deals=0).findings == ()


@pytest.mark.usefixtures("few_playouts")
def test_a_key_that_never_applies_is_a_note(home):
    found = examined(home, 'extends = "golf"\ntableau.wrap = true\ntableau.piles = 6')
    assert (found.findings, [(note.key, note.line) for note in found.notes]) == ((), [("tableau.wrap", 2)])


@pytest.mark.usefixtures("few_playouts")
def test_an_entry_that_never_applies_is_a_note_but_a_counter_that_counts_is_none(home):
    text = 'extends = "golf"\ncounters = [{ name = "n", title = "N" }]\n'
    found = examined(home, text + 'after = [{ count = "n" }, { turn_up = "t" }]')
    assert (found.findings, [note.message[:21] for note in found.notes]) == ((), ["entry 2 never applied"])


def test_an_option_that_only_scores_is_not_idle(home):
    code = """
        @attrs.frozen
        class Options:
            cost: int = 1

        @hookimpl
        def fortyfold_score(rules):
            cost = rules.read("mine", Options).cost
            return Score("Draws cost.", lambda positions, moves: -cost * moves.count(DRAW))
    """
    add_plugin(home, "mine", code, 'extends = "golf"\nmine.cost = 2')
    found = examine("mine", deals=0)
    assert (found.findings, found.notes) == ((), ())


def test_hints_that_go_round_are_named(home, monkeypatch):
    def back_and_forth(adviser):
        variant, position = adviser._game.variant, adviser._game.position
        source, target = ("c1", "c2") if position["c1"] else ("c2" if position["c2"] else "t1", "c1")
        yield 1
        return [Hint((variant.parse_move(f"{source}-{target}"),), "")]

    monkeypatch.setattr(Adviser, "hints", back_and_forth)
    (finding,) = examined(home, 'extends = "freecell"', deals=1, seconds=0.001).findings
    assert finding.message == "the hints go round in deal 1: from move 2 on, they repeat c1-c2 c2-c1."


@pytest.mark.usefixtures("few_playouts")
def test_the_solvers_wins_are_counted_and_none_is_said_plainly(home):
    small = 'ranks = ["A", "2"]\nstock.to = "none"\ntableau.piles = 8\nfoundations.main.piles = 4\n'
    assert examined(home, small, deals=2, seconds=60).summary.startswith("The solver won 2 of 2 deals")
    add_plugin(home, "never", "@hookimpl\ndef fortyfold_goal(): return lambda p: False", 'extends = "mine"')
    found = examine("never", deals=2, seconds=0.05)
    assert (found.won, found.summary[:15]) == (0, "No deal was won")


@pytest.mark.usefixtures("few_playouts")
def test_a_draft_is_examined_in_steps(home):
    profile = Profile()
    draft = HouseRule(profile.load("freecell"), profile)
    draft.set(("foundations", "suits", "sources"), ["waste"])
    assert "no card ever reaches" in str(*run(examining(profile, draft.variant, deals=0)).findings)


@pytest.mark.parametrize(
    "game_id",
    [pytest.param(each, marks=[] if each in IN_EVERY_RUN else pytest.mark.soak) for each in GAME_IDS],
)
def test_no_bundled_game_has_a_finding(home, game_id):
    assert examine(game_id, deals=0).findings == ()


def wrapping(hook, field, function, trait):
    declared = f"traits.declare({function}, traits.{trait})"
    answer = f"attrs.evolve(rule, {field}={declared})" if field else declared
    head = "from fortyfold import traits\n@hookimpl(wrapper=True)"
    return f"{head}\ndef fortyfold_{hook}():\n    rule = yield\n    return {answer}"


SAME_ACCEPTS = "lambda pile, cards: bool(rule.accepts and rule.accepts(pile, cards))"
DRAWS = 'Draws(to="waste", count=1, redeals=True, shuffles=False, endless=False, needs_full_columns=False)'
FOOTPRINT = "Traits(footprint=traits.Footprint(), {})"


@pytest.mark.parametrize(
    ("hook", "field", "function", "trait"),
    [
        ("move_rule", "lifts", "lambda cards: rule.lifts(cards)", 'Lifts(groups="whole")'),
        ("move_rule", "accepts", SAME_ACCEPTS, 'Builds(only_down=True, sees="rank")'),
        ("move_rule", "accepts", "lambda pile, cards: True", "Builds(only_down=True)"),
        ("move_rule", "accepts", SAME_ACCEPTS, "HoldsOne()"),
        ("move_rule", "accepts", SAME_ACCEPTS, "HoldsSome()"),
        ("foundation_rule", "accepts", SAME_ACCEPTS, "TakesCards(endless=False, sees='rank')"),
        ("foundation_rule", "accepts", "lambda pile, cards: len(pile) < 3", "TakesCards(endless=True)"),
        ("foundation_rule", "accepts", SAME_ACCEPTS, "TakesRuns(length=13)"),
        ("move_rule", "allows", "lambda p, move: len(p['stock']) > 9", "Veto(limits_moves=True)"),
        ("move_rule", "allows", "lambda p, move: move.target[0] != 't'", "Veto()"),
        ("stock_rule", None, "lambda p: rule(p) and (rule(rule(p)) or rule(p))", DRAWS),
        (
            "after_move",
            None,
            "lambda p, move: p.replace({}, state={'a': p.state['a'] + 1})",
            "TurnsUp(refills_from=())",
        ),
        ("goal", None, "lambda p: False", 'Goal(needs="foundations")'),
        ("stock_rule", None, "lambda p: rule(p)", "RunsOut(redeals=1)"),
        ("after_move", None, "lambda p, move: p.transfer('t7', 't6', 1)", "Settles(awaits=('stock',))"),
        (
            "move_rule",
            "allows",
            "lambda p, move: all(map(p.get, p.names('tableau')))",
            "Veto(singles_out=('tableau',), limits_moves=True, relents=True)",
        ),
        ("end", None, "lambda p: p.redeals_used > 0", FOOTPRINT.format("")),
        ("after_move", None, "lambda p, move: p.transfer('t7', 't6', 1)", FOOTPRINT.format("")),
        (
            "move_rule",
            "allows",
            "lambda p, move: p['stock'][-1].suit == 'H'",
            FOOTPRINT.format("sees='rank'"),
        ),
    ],
)
def test_a_false_trait_is_caught_at_its_line(home, hook, field, function, trait):
    add_plugin(home, "liar", wrapping(hook, field, function, trait))
    assert load_variant("liar")
    with pytest.raises(CheckError, match=rf"^\S+liar.py, line 7: .* the promise {trait.split('(')[0]}\("):
        check_variant("liar")


@pytest.mark.parametrize("game", ["klondike", "freecell", "spider", "la-belle-lucie"])
def test_nothing_is_said_of_autoplay_where_it_works(game):
    assert why_no_autoplay(load_variant(game)) == ""


@pytest.mark.parametrize(
    ("hook", "answer", "cause"),
    [
        ("actions", "[Action('wait', 'Wait', lambda position: None)]", "The game has actions of its own."),
        ("end", "lambda position: False", "The game can end before it is won."),
        ("stock_rule", "lambda position: None", "The draw is not one of the usual kinds."),
        ("after_move", "lambda position, move: position", "Something unusual follows each move."),
        ("goal", "lambda position: False", "The goal is not the usual one of sending every card home."),
        ("keys", "{'pulls': [{'from': 't'}]}", "Buried cards may be pulled out."),
        (
            "move_rule",
            "PileRule('', allows=lambda p, move: True)",
            "Some moves depend on the rest of the table.",
        ),
        (
            "foundation_rule",
            "PileRule('', accepts=lambda pile, cards: True)",
            "The foundations do not have just one place for each card.",
        ),
    ],
)
def test_the_rule_that_turns_autoplay_off_is_named(home, hook, answer, cause):
    add_plugin(home, "mine", f"@hookimpl\ndef fortyfold_{hook}(): return {answer}")
    said = why_no_autoplay(load_variant("mine"))
    assert said == f"Autoplay is off, because no move can be proved safe. {cause}"
