"""The rule language: selectors, conditions, limits, sets, steps and goals."""

# ruff: noqa: E501 (an inline table of TOML cannot be broken)

from functools import cache

import pytest

from fortyfold import DRAW, Move, RuleError, Rules
from fortyfold.help import as_text
from fortyfold.i18n import set_language
from fortyfold.rulefile.entry_keys import Building, CardSet, Condition, Limit, Pull, StepKeys
from fortyfold.rulefile.schema import RULE_FILE
from fortyfold.rulefile.selectors import Viewpoint
from fortyfold.rulefile.shapes import Named, Table, table_of
from fortyfold.rulefile.writer import fingerprint, to_toml
from fortyfold.testing import arrange
from tests.core.solver.test_brute_force import TWO_SUITS, check_shortcuts, check_verdicts, explore, ranks
from tests.core.solver.test_vocabulary import NO_STOCK, SMALL_GAMES, game
from tests.support import BUNDLED, after, house_rule, legal

PLACES = 'build = "none", empty = "none"'
SIX = ranks(3) + TWO_SUITS
# Each is small enough to be searched through, and has both wins and losses.
LANGUAGE_GAMES = {
    "a sum": game("piles = 2, cards = 4, sum = 5", NO_STOCK),
    "higher cards": game('piles = 2, cards = 4, build = "higher", move = "run"', NO_STOCK),
    "suit or rank": game('piles = 2, cards = 4, build = "any", match = "same-suit-or-rank"', NO_STOCK),
    "any group": game(
        'piles = 1, cards = 4, takes = "any-group", b = {piles = 1, cards = 4, move = "face-up"}', NO_STOCK
    ),
    "an order": game("piles = 2, cards = 2", "", 'piles = 2, order = ["2", "4", "A", "3"], title = "Hops"'),
    "a pocket": game(
        'piles = 2, cards = 4, move = "run", empty = "none", title = "Left"',
        NO_STOCK + 'cells = {piles = 1, move = "face-up", title = "Pocket"}',
    ),
    "groups of reserves": game(
        'piles = 1, empty = "none"',
        'reserves = {piles = 1, cards = 2, title = "Own", b = {piles = 1, refill = ["waste"]}}\ncells.b.piles = 1',
    ),
    "a card that stays": game(
        "piles = 2, cards = 2", 'goal = {total = "f", min = 6}\nreserves = {piles = 1, move = "none"}'
    ),
    "a pyramid": game(
        f'piles = 6, shape = "pyramid", face_up = "uncovered", with_cover = true, {PLACES}',
        "sets = [{sum = 5}]",
        "",
    ),
    "a grid": game(
        f"piles = 8, across = 4, {PLACES}",
        NO_STOCK + 'sets = [{sum = 5, reach = "touching"}]\nafter = [{close_up = "t"}]',
        "",
    ),
    "waiting reserves": game(
        "piles = 1, cards = 2",
        'reserves = {piles = 2, cards = 2}\nlimits = [{from = "r1", needs.empty = "r2"}]',
    ),
    "own foundations": game(
        "piles = 2, cards = 3", 'limits = [{to = "f", cards = "2 3", needs.from = "own:t"}]'
    ),
    "gaps for hearts": game(
        "piles = 2, cards = 3", 'limits = [{to = "t", when.empty = "target", needs.cards = "hearts"}]'
    ),
    "nothing on a Two": game(
        "piles = 2, cards = 4", NO_STOCK + 'limits = [{to = "t", when = {top = "target", only = "2"}}]'
    ),
    "waiting for the stock": game(
        "piles = 2, cards = 2",
        'stock.redeals = 1\nlimits = [{to = "f", needs.empty = "stock waste"}]',
    ),
    "a short lead": game(
        "piles = 2, cards = 3",
        'limits = [{to = "f1", needs = {any = [{each = "f1", max = 1}, {filled = "f2"}]}}]',
    ),
    "building on the waste": game(
        'piles = 2, cards = 3, empty = "none"', 'builds = [{to = "waste", build = "same-rank"}]'
    ),
    "one pull": game(
        'piles = 2, cards = 4, empty = "none"',
        NO_STOCK
        + 'pulls = [{from = "t", when = {counter = "n", max = 0}}]\nafter = [{count = "n", when.single = false}]',
    ),
    "a shuffled redeal": game(
        'piles = 2, cards = 4, empty = "none"',
        'stock = {to = "none", redeals = 1}\nredeal = [{collect = "t", shuffle = true}, {deal = "t", rounds = "all"}]',
    ),
    "an early redeal": game(
        f"piles = 2, cards = 3, {PLACES}",
        'stock = {to = "refills", redeals = 2, redeal_early = true}\nredeal = [{collect = "t"}, {deal = "t", packet = 4}]',
    ),
    "a draw by steps": game(
        'piles = 2, cards = 1, empty = "none"',
        'draw = [{deal = "t", up_to = 1}, {deal = "t1", packet = 2, otherwise = true}]\nstock.to = "tableau"',
    ),
    "an end": game("piles = 2, cards = 2", 'end = [{total = "waste", min = 3}]'),
}
ALL_SMALL_GAMES = SMALL_GAMES | LANGUAGE_GAMES


@cache
def small_game(name):
    return BUNDLED.load_text(ALL_SMALL_GAMES[name], "small")


def load(text):
    return BUNDLED.load_text(text, "mine")


@pytest.mark.parametrize("name", LANGUAGE_GAMES)
def test_verdicts_and_shortcuts_agree_with_brute_force(name):
    samples = (explore(small_game(name), positions=positions) for positions in (200, 600, 2000))
    explored = next(each for each in samples if 0 < len(each[2]) < len(each[1]))  # both wins and losses
    check_verdicts(*explored)
    check_shortcuts(*explored)


@pytest.mark.parametrize("name", LANGUAGE_GAMES)
def test_the_resolved_rules_read_back_as_the_same_game(name):
    rules = small_game(name).rules
    assert load(to_toml(rules)).rules == rules


def test_every_key_of_the_tables_is_set_in_one_of_the_small_games():
    games = [small_game(name).rules for name in ALL_SMALL_GAMES]
    untried = set()
    for table in RULE_FILE.keys:
        shape = table.shape.item if isinstance(table.shape, Named) else table.shape
        if isinstance(shape, Table) and table.name != "scoring":
            held = [getattr(rules, table.name) for rules in games]
            used = [each for one in held for each in (one.values() if isinstance(one, dict) else [one])]
            keys = (
                key
                for key in shape.keys
                if key.name != "colors" and (key.advanced or table.name == "tableau")
            )
            untried |= {
                (table.name, key.name)
                for key in keys
                if all(getattr(each, key.name) == key.default for each in used)
            }
    assert untried == set()


GRID = """
tableau = {piles = 9, across = 3, hill = {piles = 6, shape = "pyramid"}, round = {piles = 3, shape = "ring"}}
reserves.piles = 2
foundations.aces.piles = 4
"""


@pytest.mark.parametrize(
    ("text", "own", "piles"),
    [
        ("T3-t1, waste", None, "t3 t2 t1 waste"),
        ("round foundations.aces r", None, "t16 t17 t18 f1 f2 f3 f4 r1 r2"),
        ("left right above below", "t5", "t4 t6 t2 t8"),
        ("left above", "t1", ""),
        ("touching", "t3", "t2 t5 t6"),
        ("same-row same-column", "t4", "t5 t6 t1 t7"),
        ("previous next-2 earlier", "t3", "t2 t5 t1 t2"),
        ("next later", "t9", ""),
        ("previous", "t16", "t18"),
        ("covering", "t12", "t14 t15"),
        ("own:r own:aces own:t4-t6 own", "t3", "r1 f3 t6 t3"),
    ],
)
def test_selectors(text, own, piles):
    assert load(GRID).rules.select(text, Viewpoint(own)) == tuple(piles.split())


OPEN = 'tableau = {piles = 4, build = "any", move = "face-up", across = 2}\nfoundations.suits.piles = 4\n'


@pytest.mark.parametrize(
    ("needs", "true", "false"),
    [
        ('empty = "t3 t4"', {}, {"t4": "9C"}),
        ('filled = "t1 t3"', {"t3": "9C"}, {}),
        ('each = "t3 t4", min = 1, max = 2', {"t3": "9C", "t4": "8C 7C"}, {"t3": "9C", "t4": "8C 7C 6C"}),
        ('each = "t3", only = "red"', {"t3": "9D 8H"}, {"t3": "9S 8H"}),
        ('total = "t3 t4", only = "A K", min = 2', {"t3": "AC", "t4": "KC 2C"}, {"t3": "AC", "t4": "3C 2C"}),
        ('top = "t3", only = "2-4 QS"', {"t3": "9C QS"}, {"t3": "3C 9C"}),
        ('bottom = "t3", only = "clubs"', {"t3": "9C QS"}, {}),
        ('counter = "redeals", min = 1', {"redeals_used": 1}, {}),
        ('runs = "t3 t4", build = "down", step = 2, min = 2', {"t3": "9C 7S"}, {"t3": "9C 7S", "t4": "2C"}),
        ('any = [{filled = "t3"}, {filled = "t4"}]', {"t4": "9C"}, {}),
        ('not = [{filled = "t3"}, {filled = "t4"}]', {}, {"t4": "9C"}),
        ("whole = true", {}, {"t1": "2C 5H"}),
        ('cards = "5", to = "right", single = true', {}, {"t1": "6H"}),
        ('fits = "below", build = "up", match = "same-suit"', {"t3": "9C 4H"}, {"t3": "4H 9C"}),
        ('fits_bottom = "t3", build = "same-rank"', {"t3": "5C 4H"}, {"t3": "4H 5C"}),
        ('fits_any = "t3", build = "lower", match = "same-suit"', {"t3": "2C 9H 3C"}, {"t3": "2H 9C"}),
        ('one_way = "t3"', {"t2": "4S", "t3": "8C 9C"}, {"t2": "4S", "t3": "9C 8C"}),
    ],
)
def test_a_limit_needs_its_condition(needs, true, false):
    variant = load(f'limits = [{{from = "t1", needs = {{{needs}}}}}]\n{OPEN}')
    assert "t1-t2" in legal(variant, arrange(variant, **{"t1": "5H", **true}))
    refused = arrange(variant, **{"t1": "5H", **false})
    assert "t1-t2" not in legal(variant, refused)
    assert variant.refusal(refused, variant.parse_move("t1-t2")) in as_text(variant)


def test_a_limit_reads_as_a_sentence_in_each_language():
    text = 'limits = [{from = "t1-t4", to = "aces", cards = "A K", needs.empty = "stock"}]'
    text += '\ntableau.piles = 6\nfoundations = {aces = {piles = 2, title = "Top"}, b.piles = 2}'
    said = []
    for language in ("en", "de"):
        set_language(language)
        said += load(text).compiled.limits
    assert said == [
        "An Ace or a King may move from columns 1 to 4 to “Top” only if there is no card in the stock.",
        "Ein Ass oder ein König darf nur dann von den Spalten 1 bis 4 zu „Top“, wenn auf dem Talon keine Karte liegt.",
    ]


def test_a_limit_on_the_draw_gives_its_reason():
    variant = house_rule("klondike", 'limits = [{draw = true, needs.filled = "t", says = "Fill the gaps."}]')
    assert variant.refusal(arrange(variant, t1="KH"), DRAW) == "Fill the gaps."
    assert variant.refusal(variant.deal(1), DRAW) is None


def test_wording_is_no_part_of_the_fingerprint_but_a_limit_is():
    plain, worded = (
        house_rule("klondike", f'limits = [{{cards = "K"{says}}}]\n{title}').rules
        for says, title in (
            ("", ""),
            (', says = "Kings stay."', 'tableau.title = "Hall"\ncells = {piles = 0, title = "A"}'),
        )
    )
    assert fingerprint(plain) == fingerprint(worded) != fingerprint(house_rule("klondike").rules)


LINE = f"tableau = {{piles = 6, {PLACES}}}\ncells = {{piles = 1, holds = 9, sources = []}}\n"


@pytest.mark.parametrize(
    ("entry", "cards", "moves", "heap", "refused"),
    [
        ("sum = 13", "6H 7S 6S", "t1-t2", "7S 6H", "t1-t3"),
        ('size = 1, cards = "K"', "KH QH", "t1-f1", "KH", "t2-f1"),
        ('ranks = ["K", "Q"], match = "other-suit"', "KH QS QH", "t2-t1", "KH QS", "t1-t3"),
        ('ranks = "same", reach = "next"', "5H 5S 5C", "t1-t2", "5S 5H", "t1-t3"),
        ('ranks = "same", from = "t1 t2"', "5H 5S 5C", "t1-t2", "5S 5H", "t3-t2"),
        ('size = 3, ranks = "same"', "5H 5S 6C 5C 6D", "t1-t4", "5C 5H 5S", "t3-t5"),
        ('size = 3, ranks = "same", play = "one"', "5H 5S 6C 5C 6D", "t2-f1", "5S 5H 5C", "t3-f1"),
        (
            'size = "any", sum = [10, 20], court = 10, play = "ends"',
            "KH 4S 6C 4D",
            "t1-t3",
            "6C KH 4S",
            "t2-t4",
        ),
        ('size = 1, between = "same-suit"', "2H 9S 5H 8C", "t2-f1", "9S", "t3-f1"),
        ('size = "any", sum = 15, play = "tray"', "9H 4S 2C 8D", "t1-c1 t2-c1 t3-c1", "9H 4S 2C", "t4-c1"),
        (
            'size = 3, ranks = "sequence", play = "any-to-tray"',
            "KH AS 2C",
            "t2-c1 t1-c1 t3-c1",
            "AS KH 2C",
            "t1-f1",
        ),
        ('sum = 13, when.filled = "next"', "6H 7S", "t1-t2", "7S 6H", "t2-t1"),
    ],
)
def test_a_set_leaves_for_the_heap(entry, cards, moves, heap, refused):
    variant = load(f"sets = [{{{entry}}}]\n{LINE}")
    position = arrange(variant, **{f"t{number}": card for number, card in enumerate(cards.split(), 1)})
    assert after(variant, position, *moves.split())["f1"] == heap
    assert refused not in legal(variant, position)


def test_a_set_leaves_from_one_pile_or_for_the_foundation_of_its_suit():
    variant = load(f'sets = [{{sum = 13, play = "pile", from = "waste"}}]\n{LINE}')
    assert legal(variant, arrange(variant, waste="2C 6H 7S", t1="6S 7H")) == {"waste-f1x2", "draw"}
    homes = 'foundations.pairs = {piles = 2, takes = "sets", suits = ["clubs", "hearts"]}'
    variant = load(f'sets = [{{ranks = ["K", "Q"], match = "same-suit"}}]\n{LINE}{homes}')
    assert after(variant, arrange(variant, t1="KH", t2="QH"), "t1-t2")["f2"] == "KH QH"


def test_a_covered_card_is_refused_as_covered_and_turns_up_when_it_is_free():
    variant = load(
        f'sets = [{{sum = 13}}]\ntableau = {{piles = 3, shape = "pyramid", face_up = "uncovered", {PLACES}}}'
    )
    assert [card.face_up for name in ("t1", "t2") for card in variant.deal(1)[name]] == [False, True]
    covered = arrange(variant, t1="6H", t2="5S", waste="7C")
    assert variant.refusal(covered, variant.parse_move("t1-waste")) == "6♥ is covered."
    assert after(variant, arrange(variant, t1="<9C>", t2="6H", t3="7S"), "t2-t3")["t1"] == "9C"


@pytest.mark.parametrize(
    ("step", "piles", "result"),
    [
        ('deal = "t2 t1"', {}, {"t2": "2C", "t1": "3C"}),
        ('deal = "t1 t2", packet = 2, reverse = true', {}, {"t1": "3C 2C", "t2": "KC AC"}),
        ('deal = "t1 t2", rounds = "all", most = 3', {}, {"t1": "2C AC", "t2": "3C"}),
        ('deal = "t1 t2", rounds = 2, up_to = [1, 2]', {}, {"t1": "2C", "t2": "3C AC"}),
        ('deal = "t1-t3", where.filled = "previous"', {"t2": "9H"}, {"t1": "2C", "t2": "9H", "t3": "3C"}),
        ('deal = "t1", packet = 2, face_down = "t1"', {}, {"t1": "<2C> 3C"}),
        ('deal = "t1", from = "t2 t3", take = "bottom"', {"t3": "9H 8H"}, {"t1": "9H", "t3": "8H"}),
        ('deal = "t1 t2", starts = "A", rounds = 4', {}, {"t1": "2C 3C", "t2": "AC KC"}),
        ('deal = "t1-t3", by_rank = "A-3", rounds = 3', {}, {"t1": "AC", "t2": "2C", "t3": "3C"}),
        ('deal = "t1 t2", skip = "2 3"', {}, {"t1": "AC", "t2": "KC"}),
        ('deal = "t1", packet = 3, home = "bases"', {}, {"t1": "2C 3C KC", "f1": "AC"}),
        (
            'place = "t1 t2", cards = ["QH", "3C"]',
            {"t1": "<9H> 8H", "t3": "QH"},
            {"t1": "<QH> 8H", "t2": "3C", "t3": "9H"},
        ),
        ('place = "f2", like = "f1"', {"f1": "9S", "t1": "9H 9C 9D"}, {"f2": "9H", "t1": "2C 9C 9D"}),
        ('sink = "t", cards = "Q"', {"t1": "<9H> 8H QH"}, {"t1": "<QH> 9H 8H"}),
        ('send_home = "t"', {"t1": "9H 2H AH"}, {"t1": "9H", "f1": "AH 2H"}),
        ('close_up = "t"', {"t2": "9H", "t4": "8H 7H"}, {"t1": "9H", "t2": "8H 7H", "t4": ""}),
        ('turn_up = "t1"', {"t1": "<9H> <8H> 7H"}, {"t1": "9H 8H 7H"}),
        ('count = "n"', {"state": {"n": 2}}, {"state": {"n": 3}}),
        ('count = "n", set = 7', {}, {"state": {"n": 7}}),
    ],
)
def test_what_a_step_does(step, piles, result):
    variant = load(f"draw = [{{{step}}}]\n{OPEN}")
    written = after(variant, arrange(variant, stock="<KC> <AC> <3C> <2C>", **piles), "draw")
    assert {name: written[name] for name in result} == result


@pytest.mark.parametrize(
    ("collect", "dealt"), [('"t2 t1"', "7H 9H 8H"), ('"t1 t2", take = "top"', "8H 9H 7H")]
)
def test_a_redeal_collects_in_the_order_written_and_is_counted(collect, dealt):
    steps = f'[{{collect = {collect}}}, {{deal = "t3", rounds = "all"}}]'
    variant = load(f"redeal = {steps}\nstock.redeals = 1\n{OPEN}")
    position = variant.apply(arrange(variant, rest="waste", t1="9H 8H", t2="7H"), DRAW)
    assert (variant.write_position(position)["t3"], variant.status(position)) == (dealt, "No redeals left")
    assert DRAW not in variant.legal_moves(position)


def test_a_draw_that_would_do_nothing_is_not_allowed():
    variant = load(f'draw = [{{deal = "t", up_to = 1}}]\n{OPEN}')
    assert DRAW not in variant.legal_moves(variant.deal(1))


def test_steps_and_limits_go_round_the_answers_of_a_plugin():
    variant = house_rule("clock", 'limits = [{to = "t"}]\ndeal = [{place = "t1", cards = "QH"}]')
    assert (repr(variant.deal(1)["t1"][0]), variant.legal_moves(variant.deal(1))) == ("<QH>", [])


def test_a_counter_is_shown_and_a_goal_of_conditions_wins():
    text = 'goal = {in_order = "t"}\ncounters = [{name = "n", title = "Moves"}]\nafter = [{count = "n", when.draw = false}]'
    variant = load(f'{text}\n{SIX}tableau = {{piles = 2, cards = 3, build = "any"}}\n{NO_STOCK}')
    position = arrange(variant, t1="AH 2H 3H AS", t2="2S 3S")
    moved = variant.apply(position, variant.parse_move("t1-t2"))
    assert (variant.is_won(position), variant.is_won(moved), variant.counts(moved)) == (
        True,
        False,
        [("Moves", 1)],
    )


def test_the_help_of_a_deal_that_varies_gives_no_sizes():
    text = as_text(
        load(
            f'deal = [{{deal = "t", starts = "K", rounds = "all"}}]\n{NO_STOCK}{OPEN}'.replace(
                "across", "cards = 0, across"
            )
        )
    )
    assert (
        "There are 4 columns. Cards are dealt from the stock to the columns. A King starts the next pile"
        in text
    )


def test_a_group_may_have_the_name_of_a_later_key():
    rules = house_rule("klondike", "tableau.shape.piles = 1").rules
    assert list(rules.tableau.groups) == ["shape"]
    assert load(to_toml(rules)).rules == rules


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('limits = [{from = "t9"}]', 'line 2: limits: entry 1: "t9" names t9, but the game has no such pile'),
        ('limits = [{cards = "K"}, {to = "t", needs.empty = "lfet"}]', 'entry 2: .*Did you mean "left"'),
        ('limits = [{from = "left"}]', "needs a pile or a move to go by"),
        ('limits = [{cards = "royal"}]', '"royal" names no cards'),
        ('limits = [{draw = true, to = "t"}]', "a limit on the draw has no"),
        ("limits = [{needs.min = 1}]", "`min` has no meaning without"),
        ('limits = [{needs.each = "t"}]', "`each` has no meaning without"),
        ('limits = [{needs = {counter = "plcaed", min = 1}}]', 'no step counts "plcaed"'),
        ('goal = {from = "t"}', "`from` asks about a move"),
        ("goal = []", "list at least one condition"),
        ('after = [{count = "n", when.cards = "K"}]', "only before the cards have moved"),
        ('after = [{deal = "t", collect = "t"}]', "a step has exactly one of"),
        ('after = [{close_up = "t", packet = 2}]', "`packet` has no meaning with `close_up`"),
        ('deal = [{deal = "t", up_to = [1, 2]}]', "`up_to` lists 2, but there are 7 piles"),
        ('deal = [{place = "t1"}]', "`place` has no meaning without"),
        ('sets = [{play = "tray"}]', "the game has no cells"),
        ('sets = [{to = "t1"}]', "a set must go to a foundation"),
        ('redeal = {collect = "t"}', r"Start each entry with \[\[redeal\]\]"),
        ('tableau.shape = "pyramid"', '7 cards do not make the shape "pyramid". Try 21, 28 or 36'),
        (
            'ranks = ["A", "2", "3", "4", "5", "6", "7", "8"]\nfoundations.suits.order = ["K"]',
            'the decks have no "K"',
        ),
    ],
)
def test_a_fault_names_its_cause(text, message):
    with pytest.raises(RuleError, match=message):
        house_rule("klondike", text)


@pytest.mark.parametrize("entry", [Building, CardSet, Condition, Limit, Pull, StepKeys, Rules])
def test_every_key_says_what_it_is_for(entry):
    assert [key.name for key in table_of(entry).keys if not key.about] == []


def help_of(*keys):
    return as_text(load(game(*keys)))


def test_a_limit_with_empty_wording_is_left_out_of_the_help_but_still_gives_its_reason():
    variant = load(game("piles = 2", 'limits = [{ from = "t", to = "t", says = "" }]'))
    assert "may not move" not in as_text(variant)
    assert "may not move" in variant.pile_rule("t1").allows(variant.deal(1), Move("t2", "t1")).reason


def test_single_cards_lie_in_places_in_every_sentence():
    text = help_of('piles = 3, build = "none", refill = ["stock"]', 'limits = [{ from = "t1", to = "f" }]')
    assert "3 places" in text
    assert "column" not in text


def test_a_refill_of_the_emptied_pile_has_a_plain_sentence():
    after = 'after = [{ deal = "source", packet = 2, when = { from = "t", empty = "source" } }]'
    assert "A pile that you empty in the columns is dealt 2 cards from the stock." in help_of(
        "piles = 2", after
    )


ENTRIES = [
    *('limits = [{from = "?", to = "c"}]', 'limits = [{from = "f", to = "?"}]', 'limits = [{needs.top = "?", needs.only = "K"}]'),
    *('sets = [{sum = 13, from = "?"}]', 'sets = [{sum = 13, to = "?"}]', 'sets = [{sum = 13, reach = "?"}]'),
    *('builds = [{to = "?", build = "up"}]', 'pulls = [{from = "?"}]', 'pulls = [{from = "", when.empty = "?"}]', 'goal = {empty = "?"}', 'end = {total = "?", min = 9}'),
    *(
        f"{key} = [{{{step}}}]"
        for key in ("deal", "draw", "redeal", "after")
        for step in ('deal = "?"', 'deal = "t", from = "?"', 'deal = "t", face_down = "?"', 'collect = "?"', 'place = "t1", like = "?"', 'turn_up = "t", when.empty = "?"')
    ),
]  # fmt: skip


@pytest.mark.parametrize("word", ["zz", "source", "left", "own:r"])
def test_a_selector_that_names_nothing_is_a_fault_of_its_entry_and_never_a_crash(word):
    crashes = []
    for entry in ENTRIES:
        try:
            as_text(
                house_rule(
                    "freecell",
                    f'{entry.replace("?", word)}\nstock.to = "waste"\ntableau.cards = 2\nfoundations.suits.take_back = true',
                )
            )
        except RuleError as error:
            crashes += [f"{entry}: {error}"] * ("Error" in str(error))
    assert not crashes, "\n".join(crashes)
