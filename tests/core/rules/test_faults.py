import pytest

from fortyfold import RuleError, load_variant
from fortyfold.rulefile.draft import MOST_FAULTS
from fortyfold.rulefile.reader import LONGEST_CHAIN
from tests.support import BUNDLED

KLONDIKE = 'extends = "klondike"\n'
COLUMNS = "[tableau]\npiles = 7\n"
FOUNDATIONS = "[foundations.main]\npiles = 4\n"


def faults_of(text):
    with pytest.raises(RuleError) as caught:
        BUNDLED.load_text(text, "mine")
    return [str(fault) for fault in caught.value.faults]


# Each file has one mistake, so a second fault would be a false one.
@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        (KLONDIKE + '[tableau]\nbild = "up"', "3: tableau.bild", ['mean "build"', "face_up, build"]),
        (KLONDIKE + 'tableau.move = "rum"', "2: tableau.move", ['"one", "run"', 'mean "run"']),
        (KLONDIKE + "decks = true", "2: decks", ["true is not allowed", "from 1 to 16"]),
        (KLONDIKE + "stock = { draw = 3.9 }", "2: stock.draw", ["3.9 is not allowed"]),
        (KLONDIKE + 'stock.redeals = "3"', "2: stock.redeals", ["without quotes"]),
        (KLONDIKE + 'stock.opens = "false"', "2: stock.opens", ["without quotes"]),
        (KLONDIKE + 'tableau.refill = "waste"', "2: tableau.refill", ["square brackets"]),
        (KLONDIKE + 'tips = [\n"decks = 1",\n]\ndecks = 0', "5: decks", ["0 is not allowed"]),
        (KLONDIKE + 'plugins = ["gathr"]\n[gather]', "2: plugins", ['mean "gather"']),
        (KLONDIKE + "[gather]\nredeals = 1", "2: gather", ["unknown table", "name the plugin"]),
        (KLONDIKE + "tableau.cards = 9", "2: tableau.cards", ["needs 63", "hold 52"]),
        (KLONDIKE + "tableau.piles = 8", "2: tableau.piles", ["lists 7", "8 piles"]),
        (KLONDIKE + "tableau.face_up = 0", "2: tableau.face_up", ["1 or more"]),
        (KLONDIKE + "decks = 2", "2: decks", ["hold 52 cards", "have 104"]),
        (
            KLONDIKE + 'foundations.suits.colors = ["red", "red", "red", "black"]',
            "2: foundations",
            ["13 black"],
        ),
        (KLONDIKE + 'foundations.suits.suits = ["clubs"]', "2: foundations.suits.suits", ["lists 1"]),
        (KLONDIKE + 'ranks = ["2", "3"]\ntableau.cards = 1', "2: ranks", ['no "A"']),
        (KLONDIKE + 'suits = ["clubs", "Clubs"]', "2: suits", ["only once"]),
        (KLONDIKE + 'stock.to = "tableau"', "2: stock.to", ["Set redeals = 0"]),
        (KLONDIKE + 'tableau.refill = ["reserve"]', "2: tableau.refill", ["has none"]),
        (KLONDIKE + "[reserves]\ncards = 3", "2: reserves.piles", ["is missing"]),
        (KLONDIKE + "[reserves]\npile = 1\ncards = 3", "3: reserves.pile", ['mean "piles"']),
        (KLONDIKE + "[cells]\npiles = 1\nfilled = 2", "4: cells.filled", ["there are 1"]),
        (KLONDIKE + "[foundations.suit]\nstart = true", "2: foundations.suit", ['mean "suits"']),
        (
            KLONDIKE + "[foundations.main]\ntake_back = false",
            "2: foundations.main",
            ["new group", "write [foundations.suits]", "as well, give it `piles`"],
        ),
        (
            'extends = "rouge-forty"\nfoundations.main.start = true',
            "2: foundations.main",
            ["[foundations.color] or [foundations.runs]"],
        ),
        (KLONDIKE + 'tableau.build = "alternate colors"', "2: tableau.build", ['match = "alternate-color"']),
        (KLONDIKE + 'tableau.build = "down in suit"', "2: tableau.build", ['match = "same-suit"']),
        (KLONDIKE + 'tableau.match = "up"', "2: tableau.match", ['write build = "up"']),
        (KLONDIKE + 'tableau.move = "Kings"', "2: tableau.move", ['write empty = "king"']),
        (KLONDIKE + "[stock]\ndecks = 2\n[tableau]\ncards = 9", "3: stock.decks", ["at the top"]),
        (KLONDIKE + "[stock]\ndraw = 1\nDraw = 3", "4: stock.Draw", ["the same key"]),
        (KLONDIKE + "[tableau.more]\ncards = 2", "2: tableau.more.piles", ["how many columns"]),
        (KLONDIKE + "[tableau.more]\npiles = 5\ncards = 5", "4: tableau.more.cards", ["needs 53"]),
        (KLONDIKE + "[tableau.more]\npiles = 1\nbild = 1", "4: tableau.more.bild", ['mean "build"']),
        (KLONDIKE + 'stock.gaps = "skip"', "2: stock.gaps", ["tableau or the reserves"]),
        (KLONDIKE + "stock.draw = []", "2: stock.draw", ["at least one"]),
        (KLONDIKE + "foundations.suits.holds = 12", "2: foundations.suits.holds", ["hold 48 cards"]),
        (KLONDIKE + "foundations.suits.step = [1, 2]", "2: foundations.suits.step", ["lists 2"]),
        (KLONDIKE + "foundations.suits.filled = 5", "2: foundations.suits.filled", ["there are 4"]),
        (KLONDIKE + 'cells = {piles = 1, refill = ["reserve"]}', "2: cells.refill", ["has none"]),
        ('extends = "yukon"\nstock.to = "refills"', "2: stock.to", ["no pile is refilled"]),
        ('extends = "yukon"\nstock.to = "reserves"', "2: stock.to", ["no reserve"]),
        ('extends = "spider"\nstock.waste_holds = 1', "2: stock.waste_holds", ['= "unlimited"']),
        ('extends = "spider"\ntableau.empty = "below-base"', "2: tableau.empty", ["no single base"]),
        ('extends = "canfield"\nreserves.send_home = "any"', "2: reserves.send_home", ["fixed base"]),
        ('extends = "trillium"\ntableau.piles = 7', "2: tableau.piles", ["8 runs", "only 7"]),
        ('extends = "freecell"\ntableau.cards = 6', "2: tableau.cards", ["uses 48", "hold 52"]),
        ('extends = "spider"\nfoundations.runs.start = true', "2: foundations.runs.start", ["no meaning"]),
        (
            'extends = "canfield"\nfoundations.suits.start = true',
            "2: foundations.suits.start",
            ["random card"],
        ),
        ('extends = "klondyke"\nstock.draw = 3', "1: extends", ['mean "klondike"']),
        ('extend = "klondike"\nstock.draw = 3', "1: extend", ['mean "extends"']),
        ('[stock]\ndraw = 3\nextends = "klondike"', "3: stock.extends", ["at the top"]),
        ('extends = ["klondike"]', "1: extends", ["one game"]),
        ("format = 2\nnovelty = 1", "1: format", ["newer Fortyfold"]),
        ("[tablaeu]\npiles = 7\n" + FOUNDATIONS, "1: tablaeu", ['mean "tableau"']),
        ("piles = 7\n" + FOUNDATIONS, "1: piles", ["under [tableau]"]),
        (COLUMNS + "[foundations]\npiles = 4", "4: foundations.piles", ["[foundations.main]"]),
        (COLUMNS + "[[foundations]]\npiles = 4", "3: foundations", ["single square brackets"]),
        (COLUMNS + "[foundations.main]\npile = 4", "4: foundations.main.pile", ['mean "piles"']),
        (COLUMNS + "[foundations.main]\nstart = true", "3: foundations.main.piles", ["is missing"]),
        (KLONDIKE + "name = Mine", "2", ["Put text in quotes"]),
        (KLONDIKE + "name = “Mine”", "2", ["straight quotes"]),
        (KLONDIKE + "decks =\u00a01", "2", ["U+00A0"]),
        (KLONDIKE + "stock.opens = True", "2", ["lower case"]),
        (KLONDIKE + "decks: 2", "2", ["key = value"]),
        (KLONDIKE + "[stock]\n[stock]", "3", ["set twice"]),
        ("```toml\n" + KLONDIKE + "```", "1", ["Delete the ```"]),
    ],
)
def test_one_mistake_is_one_fault_with_its_line_key_and_cure(text, place, words):
    (fault,) = faults_of(text)
    assert fault.startswith(f"mine.toml, line {place}")
    assert [each for each in words if each not in fault] == []


def test_all_faults_come_at_once_in_the_order_of_their_lines():
    text = (
        KLONDIKE
        + '[stock]\ndraw = 0\n[extra]\n[tableau]\ncards = 9\nbild = 1\n[foundations.suits]\nmatch = "Z"'
    )
    faults = faults_of(text)
    assert [fault.split(": ")[1] for fault in faults] == [
        "stock.draw",
        "extra",
        "tableau.cards",
        "tableau.bild",
        "foundations.suits.match",
    ]


def test_a_game_without_columns_must_say_so():
    (fault,) = faults_of(FOUNDATIONS)
    assert "has no columns" in fault
    assert BUNDLED.load_text("tableau.piles = 0\n" + FOUNDATIONS, "mine").deal(1).names("tableau") == ()


def test_an_empty_file_is_called_empty():
    (fault,) = faults_of("# nothing yet\n")
    assert fault.startswith("mine.toml: the file is empty.")


def test_a_parents_fault_names_the_parent(tmp_path):
    (tmp_path / "parent.toml").write_text(KLONDIKE + "\ndecks = 0")
    (tmp_path / "child.toml").write_text('extends = "parent"')
    with pytest.raises(RuleError, match=r"parent\.toml, line 3: decks"):
        load_variant(tmp_path / "child.toml")


def test_a_cycle_is_spelt_out(tmp_path):
    (tmp_path / "hen.toml").write_text('extends = "egg"')
    (tmp_path / "egg.toml").write_text('extends = "hen"')
    with pytest.raises(RuleError, match=r"egg\.toml, line 1: extends: .*cycle.*hen.*egg.*hen\.toml\.$"):
        load_variant(tmp_path / "hen.toml")


def test_an_old_code_page_is_not_guessed_at(tmp_path):
    (tmp_path / "mine.toml").write_bytes((KLONDIKE + 'name = "Café"').encode("cp1252"))
    with pytest.raises(RuleError, match=r"line 2: .*Save the file as UTF-8"):
        load_variant(tmp_path / "mine.toml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{\\rtf1\\ansi\\cocoartf2761\n\\f0\\fs24 \\cf0 " + KLONDIKE + "}", "rich text"),
        ("<!DOCTYPE html>\n<pre>" + KLONDIKE + "</pre>", "web page"),
    ],
)
def test_a_file_that_is_not_plain_text_is_called_what_it_is(text, cause):
    (fault,) = faults_of(text)
    assert cause in fault


@pytest.mark.parametrize(
    "line", ['tips = ["DOTS"]', "tips = ['DOTS']", 'tips = ["""\nDOTS\n"""]', "decks = 1 # DOTS", "  # DOTS"]
)
def test_full_stops_in_text_and_comments_are_not_nesting(line):
    assert BUNDLED.load_text(KLONDIKE + line.replace("DOTS", "Go. " * 260), "mine").rules.decks == 1


LIMITS = {
    "64 KiB": "#" * 70_000,
    "nested more than 8 levels": "a = " + "[" * 30_000,
    "more than 8 levels deep": "a." * 30_000 + "a = 1",
    "levels deep, which": 'x = { y = """z"""", ' + '"a".' * 15_000 + "a = 1 }",
    "8 levels deep": "a." * 9 + "a = 1",
    "has 1001 keys": "".join(f"k{n} = 1\n" for n in range(1001)),
    "too long to read": "decks = " + "9" * 9000,
    "from 1 to 16": KLONDIKE + "decks = 1000000000",
    "from 0 to 200": KLONDIKE + "tableau.piles = 201",
    "the limit is 200": KLONDIKE + "".join(f"foundations.g{n}.piles = 64\n" for n in range(400)),
    "at most 2000 characters": KLONDIKE + f'name = "{"x" * 2001}"',
    "the limit is 1000": KLONDIKE + f"tips = {[''] * 1001}",
}


@pytest.mark.parametrize("limit", LIMITS)
def test_limits_are_refused_by_name(limit):
    (fault,) = faults_of(LIMITS[limit])
    assert limit in fault


def test_a_chain_of_parents_has_a_limit(tmp_path):
    for number in range(LONGEST_CHAIN + 1):
        (tmp_path / f"g{number}.toml").write_text(f'extends = "g{number + 1}"')
    with pytest.raises(RuleError, match=f"limit of {LONGEST_CHAIN} files"):
        load_variant(tmp_path / "g0.toml")


def test_a_flood_of_faults_is_cut_short():
    faults = faults_of(KLONDIKE + "".join(f"k{n} = 1\n" for n in range(MOST_FAULTS + 5)))
    assert faults[MOST_FAULTS:] == ["mine.toml: and 5 more."]
