"""The help's section on the deal. It is told from a real deal, since a plugin may have made it."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from attrs import evolve, frozen

from fortyfold.engine.rules import description_of
from fortyfold.engine.variant import Variant
from fortyfold.i18n import _, listed, ngettext
from fortyfold.model.cards import Cards, card_from, rank_label
from fortyfold.model.piles import Kind, kind_of
from fortyfold.model.position import Position
from fortyfold.parts.phrases import has_places, spoken_numbers
from fortyfold.rulefile.schema import Rules
from fortyfold.standard.plugin import deal

_LONGEST_LIST = 13  # more piles than this are counted by size, if they have only a few sizes


@frozen
class _Wording:
    """The sentences about one sort of pile, for a given number of them."""

    count: str
    even: str  # each is dealt the same number of cards
    has_order: bool = True  # whether the first pile is always the first that the player sees


def describe_deal(variant: Variant, first: Position) -> str:
    """Return the sentences that say which cards a game uses, and where they lie at the start."""
    first = _as_if_none_went_home(variant, first)
    columns, reserves = _visible(variant, first, "tableau"), _visible(variant, first, "reserve")
    wording = _places if _lies_in_places(variant, columns) else _columns
    varying, homes = _kinds_that_vary(variant, first), _visible(variant, first, "foundation")
    if variant.rules.sets and all(group.table.takes == "sets" for group in variant.rules.foundation_groups):
        homes = []  # a heap is no foundation to a player, and has a section of its own

    def dealt(piles: list[Cards], words: _Wording, kind: Kind) -> Iterator[str]:
        return iter([words.count.format(count=len(piles))]) if kind in varying else _dealt_piles(piles, words)

    sentences = [
        *_decks(variant.rules),
        description_of(variant.compiled.shuffle),
        *dealt(columns, wording(len(columns)), "tableau"),
        *dealt(reserves, _reserves(len(reserves)), "reserve"),
        description_of(variant.compiled.deal),
        *_started_piles(cells := _visible(variant, first, "cell"), _cells(len(cells))),
        *_started_piles(
            [() if "foundation" in varying else pile for pile in homes], _foundations(len(homes))
        ),
        *([_("The other cards form the stock.")] if "stock" in varying else _stock(variant, first)),
    ]
    return " ".join(filter(None, sentences))


def _lies_in_places(variant: Variant, columns: list[Cards]) -> bool:
    """Return whether the tableau's piles are called places, as the game's other sentences call them."""
    if any(len(pile) > 1 for pile in columns):
        return False
    if any(group.names for group in variant.compiled.rules.column_groups):
        return has_places(variant.compiled.rules)
    return all(pile.fan == "none" for pile in variant.piles if pile.kind == "tableau")


def _kinds_that_vary(variant: Variant, first: Position) -> set[Kind]:
    """Return the kinds of pile to which the steps of the deal give more cards in one deal than in another."""
    others = (
        [variant.deal(number) for number in range(2, 8)]
        if any(step.deal for step in variant.rules.deal)
        else []
    )
    return {kind_of(name) for other in others for name in first if len(other[name]) != len(first[name])}


def _as_if_none_went_home(variant: Variant, first: Position) -> Position:
    """Return the deal without `send_home`, whose effect varies and has a sentence of its own."""
    rules = variant.rules
    if all(getattr(table, "send_home", "none") == "none" for table in rules.groups.values()) or rules.deal:
        return first
    groups = {name: evolve(table, send_home="none") for name, table in rules.tableau.groups.items()}
    tableau = evolve(rules.tableau, send_home="none", groups=groups)
    dealt = deal(evolve(rules, tableau=tableau, reserves=evolve(rules.reserves, send_home="none")))(
        rules.deck
    )
    return Position({name: dealt.get(name) for name in first.names()})


def _visible(variant: Variant, first: Position, kind: Kind) -> list[Cards]:
    return [first[pile.name] for pile in variant.piles if pile.kind == kind and not pile.hidden]


def _cards(count: int) -> str:
    return ngettext("one card", "{count} cards", count).format(count=count)


def _columns(count: int) -> _Wording:
    return _Wording(
        ngettext("There is one column.", "There are {count} columns.", count),
        ngettext("There is one column of {cards}.", "There are {count} columns of {cards} each.", count),
    )


def _places(count: int) -> _Wording:
    return _Wording(
        ngettext("There is one place.", "There are {count} places.", count),
        ngettext("There is one place of {cards}.", "There are {count} places of {cards} each.", count),
    )


def _reserves(count: int) -> _Wording:
    return _Wording(
        ngettext("There is one reserve.", "There are {count} reserves.", count),
        ngettext("There is one reserve of {cards}.", "There are {count} reserves of {cards} each.", count),
    )


def _cells(count: int) -> _Wording:
    return _Wording(
        ngettext("There is one cell.", "There are {count} cells.", count),
        ngettext(
            "There is one cell, which is dealt {cards}.",
            "There are {count} cells, each of which is dealt {cards}.",
            count,
        ),
    )


def _foundations(count: int) -> _Wording:
    return _Wording(
        ngettext("There is one foundation.", "There are {count} foundations.", count),
        ngettext(
            "There is one foundation, which is dealt {cards}.",
            "There are {count} foundations, each of which is dealt {cards}.",
            count,
        ),
        has_order=False,
    )


def _dealt_piles(piles: list[Cards], wording: _Wording) -> Iterator[str]:
    yield from _started_piles(piles, wording)
    if any(piles):
        yield _faces([pile for pile in piles if pile])
    elif piles:
        yield ngettext("It starts empty.", "They start empty.", len(piles))


def _started_piles(piles: list[Cards], wording: _Wording) -> Iterator[str]:
    sizes = [len(pile) for pile in piles]
    if not piles:
        return
    if sizes[0] and len(set(sizes)) == 1:
        yield wording.even.format(count=len(piles), cards=_cards(sizes[0]))
        return
    yield wording.count.format(count=len(piles))
    if len(set(sizes) - {0}) > (2 if len(piles) <= _LONGEST_LIST else 4):
        yield _("They are dealt {numbers} cards.").format(numbers=spoken_numbers(sizes))
        return
    runs = [(size, len(list(run))) for size, run in groupby(sizes)]
    if len(runs) == 2 and sizes[0] and wording.has_order:
        yield from _first_and_others(*runs)
        return
    for size, count in Counter(filter(None, sizes)).items():
        message = ngettext("One of them is dealt {cards}.", "{count} of them are dealt {cards} each.", count)
        yield message.format(count=count, cards=_cards(size))


def _first_and_others(first: tuple[int, int], others: tuple[int, int]) -> Iterator[str]:
    """Word a deal in which the first piles differ from the rest. Each is a size, and how many have it."""
    size, count = first
    message = ngettext("The first is dealt {cards}.", "The first {count} are dealt {cards} each.", count)
    yield message.format(count=count, cards=_cards(size))
    size, count = others
    if size:
        message = ngettext("The last is dealt {cards}.", "The other {count} are dealt {cards} each.", count)
        yield message.format(count=count, cards=_cards(size))


def _faces(piles: list[Cards]) -> str:
    shown = [[card.face_up for card in reversed(pile)] for pile in piles]  # from the top
    hidden, most = sum(faces.count(False) for faces in shown), max(map(sum, shown))
    if not hidden:
        return ngettext("It lies face up.", "All lie face up.", sum(map(len, piles)))
    if not most:
        return ngettext("It lies face down.", "All lie face down.", hidden)
    if all(faces == [depth < most for depth in range(len(faces))] for faces in shown):
        message = ngettext("Only the top card is face up.", "Only the top {count} cards are face up.", most)
        return message.format(count=most)
    if all(faces == [depth % 2 == 0 for depth in range(len(faces))] for faces in shown):
        return _("Every other card is face down.")
    if max(map(len, piles)) > 1 and len(piles) <= _LONGEST_LIST:
        return _("Of these, {numbers} are face up.").format(
            numbers=listed(str(sum(faces)) for faces in shown)
        )
    return ngettext("One card is face down.", "{count} cards are face down.", hidden).format(count=hidden)


def _stock(variant: Variant, first: Position) -> Iterator[str]:
    if undealt := len(first.get("stock")) + len(first.get("waste")):
        message = ngettext(
            "The last card forms the stock.", "The other {count} cards form the stock.", undealt
        )
        is_whole_deck = undealt == len(variant.rules.deck)
        yield _("All the cards form the stock.") if is_whole_deck else message.format(count=undealt)
        if variant.rules.stock.opens:
            yield _("The first draw is made for you.")


def _decks(rules: Rules) -> Iterator[str]:
    whole, size = Rules(), len(rules.deck) - rules.jokers
    if len(rules.suits) < len(whole.suits):  # a player would take "8 decks" for whole ones
        yield ngettext("The game uses {count} card.", "The game uses {count} cards.", size).format(count=size)
    else:
        message = ngettext(
            "The game uses one deck ({cards}).", "The game uses {count} decks ({cards}).", rules.decks
        )
        yield message.format(count=rules.decks, cards=_cards(size))
    if rules.jokers:
        jokers = ngettext("It also has a joker.", "It also has {count} jokers.", rules.jokers)
        yield jokers.format(count=rules.jokers)
    if left_out := [card.label for card in map(card_from, rules.without) if card]:
        yield _("These cards are left out: {cards}.").format(cards=listed(left_out))
    if len(rules.suits) < len(whole.suits):
        yield _("It is played in {suits} only.").format(suits=listed(_(suit) for suit in rules.suits))
    if rules.ranks != whole.ranks:
        yield _("The ranks are {ranks}, from low to high.").format(
            ranks=listed(map(rank_label, rules.rank_order))
        )
