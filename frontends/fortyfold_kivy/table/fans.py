"""How many cards each fan needs room for, how far it may spread, and how its cards share that room."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import accumulate

from fortyfold import DRAW, Card, Cards, FortyfoldError, Pile, Position, Variant
from fortyfold_kivy.table.boxes import Box
from fortyfold_kivy.table.frame import Frame
from fortyfold_kivy.table.places import Direction, Slot

_THINNEST_BACK = 0.18  # of the usual step of a face-down card

_BACK = 0.3  # the room that a face-down card takes, as a share of a face-up one's
_LONG_COLUMN = 13  # cards
_LONGEST_COLUMN = 19  # cards: so many must be readable on a low screen, where columns grow long at all
_GROWTH = 1.6  # a column that is built on may grow to this many times its fair share of the cards
_LEFT_LYING = 0.6  # of the cards that the stock deals to a pile; the rest are played away
_WIDE_SCREEN = 1450  # dp


def fan_rooms(slots: Mapping[str, Slot], felt: Box, obstacles: Iterable[Box]) -> dict[str, float]:
    """Return how far each pile may fan before it meets another pile, an obstacle or the edge of the felt."""
    taken = {name: _extended(slot.box, slot.fan, slot.reach) for name, slot in slots.items()}
    fixed, rooms = list(obstacles), {}
    # Columns have the first claim on free felt.
    for name in sorted(slots, key=lambda name: slots[name].fan != "down"):
        box, fan, _reach = slots[name]
        if fan != "none":
            others = [*fixed, *(other for other_name, other in taken.items() if other_name != name)]
            rooms[name] = _room(
                _facing_down(box, fan),
                _facing_down(felt, fan),
                (_facing_down(other, fan) for other in others),
            )
            taken[name] = _extended(box, fan, rooms[name])
    return rooms


def offsets(cards: Cards, room: float, face_up: float, face_down: float) -> list[float]:
    """Return how far each card lies from the first, given the usual steps. Backs give way before faces."""
    ups = sum(card.face_up for card in cards[:-1])
    downs = max(len(cards) - 1 - ups, 0)
    if ups * face_up + downs * face_down > room:
        left_for_backs = max((room - ups * face_up) / (downs or 1), face_down * _THINNEST_BACK)
        face_down = min(left_for_backs, face_down, room / (ups + downs))
        face_up = min((room - downs * face_down) / (ups or 1), face_up)
    steps = (face_up if card.face_up else face_down for card in cards[:-1])
    return list(accumulate(steps, initial=0.0))[: len(cards)]


def waste_offsets(count: int, room: float, step: float, limit: int | None) -> list[float]:
    """Return the offsets of a pile that shows only its last cards: `limit` of them, or as many as fit."""
    shown = min(count, limit or int(room / step + 0.05) + 1)
    step = min(step, room / max(shown - 1, 1))
    return [max(number - count + shown, 0) * step for number in range(count)]


def _room(box: Box, felt: Box, others: Iterable[Box]) -> float:
    gap = min(box.width, box.height) * 0.07
    ahead = [
        other.y - gap
        for other in others
        if other.y > box.y and other.x < box.right - 1 and box.x < other.right - 1
    ]
    return max(min([felt.bottom, *ahead]) - box.bottom, 0)


def _facing_down(box: Box, direction: Direction) -> Box:
    """Return a box as it lies once the table is turned so that `direction` points down."""
    if direction in ("left", "right"):
        box = Box(box.y, box.x, box.height, box.width)
    return box._replace(y=-box.bottom) if direction in ("left", "up") else box


def _extended(box: Box, direction: Direction, length: float) -> Box:
    x, y, width, height = box
    if direction in ("left", "right"):
        return Box(x - length if direction == "left" else x, y, width + length, height)
    return Box(x, y - length if direction == "up" else y, width, height + length)


def fan_depths(variant: Variant, piles: Iterable[Pile], dealt: Position, frame: Frame) -> dict[str, float]:
    """Return how many covered cards each fan needs room to show, going by the deal and the rules."""
    fanned = [pile for pile in piles if pile.fan != "none"]
    one_of_each_kind = {} if frame.is_picture else {pile.kind: pile for pile in fanned}
    built_on = {kind for kind, pile in one_of_each_kind.items() if _is_built_on(variant, pile)}
    dealt_to = [] if frame.is_picture else _piles_dealt_to(variant, dealt)
    deck_size = len(variant.rules.deck)

    def length(pile: Pile) -> float:
        if pile.room and not frame.is_picture:
            return pile.room
        if is_waste(variant, pile):
            return _waste_length(variant, frame)
        cards = as_dealt = sum(1 if card.face_up else _BACK for card in dealt[pile.name])
        if pile.kind in built_on:
            fair_share = deck_size / len(dealt.names(pile.kind))
            cards = max(cards + 2, min(fair_share * _GROWTH, _LONG_COLUMN))
            if frame.is_low and pile.fan == "down" and cards >= 10:
                cards = _LONGEST_COLUMN
            if isinstance(holds := getattr(variant.rules.groups.get(pile.name), "holds", None), int):
                cards = min(cards, max(holds, len(dealt[pile.name])))
        if pile.name in dealt_to:
            to_come = len(dealt["stock"]) / len(dealt_to) * _LEFT_LYING
            cards = max(cards, min(len(dealt[pile.name]) + to_come, _LONG_COLUMN))
        return max(min(cards, _LONGEST_COLUMN), as_dealt if pile.kind == "tableau" else 0)

    return {pile.name: max(length(pile) - 1, 0) for pile in fanned}


def is_waste(variant: Variant, pile: Pile) -> bool:
    """Return whether the stock is drawn onto this pile, whose fan then shows only its last cards."""
    return pile.kind == "waste" or (pile.kind == "foundation" and variant.rules.stock.to == "foundation")


def waste_limit(variant: Variant, frame: Frame) -> int | None:
    """Return the most cards that the waste may show, or None for as many as fit.

    An endless stock shows one draw. More of it would tell nothing, and would look like drawing by threes.
    """
    stock = variant.rules.stock
    if not frame.fan_waste:
        return 1
    return stock.draw_size() if stock.draw_size() > 1 or stock.redeals == "unlimited" else None


def has_long_waste(variant: Variant, frame: Frame) -> bool:
    """Return whether the waste may grow long, and deserves a row of its own."""
    is_fanned = any(pile.kind == "waste" and pile.fan != "none" for pile in variant.piles)
    is_limited = waste_limit(variant, frame) or variant.rules.stock.waste_holds != "unlimited"
    return is_fanned and not is_limited and not frame.is_low  # there the columns need all the height


def _waste_length(variant: Variant, frame: Frame) -> int:
    usual = 8 if frame.width >= _WIDE_SCREEN * frame.dp else 4
    return waste_limit(variant, frame) or usual


def _piles_dealt_to(variant: Variant, dealt: Position) -> list[str]:
    """Return the piles that the first draw adds to."""
    with suppress(FortyfoldError):
        if dealt.get("stock"):
            drawn = variant.apply(dealt, DRAW)
            return [name for name, cards in dealt.items() if len(drawn[name]) > len(cards)]
    return []


def _is_built_on(variant: Variant, pile: Pile) -> bool:
    accepts, faces = variant.pile_rule(pile.name).accepts, sorted(set(variant.rules.deck), key=_middle_first)
    with suppress(Exception):  # these offers are imaginary, and a plugin's rule need not cope with them
        fits = accepts and any(accepts((top,), (card,)) for top in faces[:4] for card in faces)
        return bool(fits) and not _removes_pairs(variant, pile)
    return True


def _removes_pairs(variant: Variant, pile: Pile) -> bool:
    """Return whether a card that is put on such a pile takes that pile's card away with it."""
    dealt = variant.deal(1)  # always the same deal, so that the table does not change from one to the next
    for move in variant.legal_moves(dealt):
        if move.target in dealt.names(pile.kind) and dealt[move.target]:
            return len(variant.apply(dealt, move)[move.target]) < len(dealt[move.target])
    return False


def _middle_first(card: Card) -> tuple[int, int, str]:
    return abs(card.rank - 7), card.rank, card.suit
