"""The help's sentences for keys whose values are numbers or lists.

Each function takes a key's value, and returns "" if there is nothing to say.
"""

from collections.abc import Sequence
from typing import Any

from fortyfold.i18n import _, listed, ngettext
from fortyfold.rulefile.words import ALL_SOURCES, from_any_of, from_first_of


def step(ranks: int) -> str:
    return "" if ranks == 1 else _("Count in steps of {count}.").format(count=ranks)


def sources(kinds: Sequence[str]) -> str:
    if not kinds:
        return _("You may not put cards here.")
    if "foundation" in kinds and set(ALL_SOURCES) <= set(kinds):
        return _("A card may also cross over from another foundation.")
    return _only_from(kinds, _("Cards may come here only {places}."), _("Cards may not come here {places}."))


def empty_sources(kinds: Sequence[str]) -> str:
    if not kinds:
        return _("You may not put a card in an empty column.")
    return _only_from(
        kinds,
        _("A card for an empty column must come {places}."),
        _("A card for an empty column may not come {places}."),
    )


def _only_from(kinds: Sequence[str], only: str, never: str) -> str:
    """Name the sources that are allowed or, if that is shorter, those that are not."""
    barred = [kind for kind in ALL_SOURCES if kind not in kinds]
    if len(barred) < len(kinds) and "foundation" not in kinds:
        return never.format(places=from_any_of(barred)) if barred else ""
    return only.format(places=from_any_of(kinds))


def column_holds(most: int | str) -> str:
    if isinstance(most, str):
        return ""
    message = ngettext(
        "A column may not grow beyond {count} card.", "A column may not grow beyond {count} cards.", most
    )
    return message.format(count=most)


def cell_holds(most: int | str) -> str:
    if isinstance(most, str):
        return _("A cell holds any number of cards, which come and go one at a time.")
    if most == 1:
        return _("A cell holds one card.")
    return _("A cell holds up to {count} cards, which come and go one at a time.").format(count=most)


def foundation_holds(most: int | str) -> str:
    if isinstance(most, str):
        return _("A foundation is never full.") if most == "unlimited" else ""
    message = ngettext(
        "A foundation is complete with {count} card.", "A foundation is complete with {count} cards.", most
    )
    return message.format(count=most)


def column_refill(kinds: Sequence[str]) -> str:
    return _refill(_("An emptied column is refilled at once {places}, while there are cards."), kinds)


def place_sentence(key: str, value: Any) -> str:
    """Return what a key of [tableau] says where its piles are places, or "" if its usual sentence serves."""
    if key == "refill":
        return _refill(_("An emptied place is refilled at once {places}, while there are cards."), value)
    fills = {
        "any": _("Any card may fill an empty place."),
        "none": _("You may not put a card in an empty place."),
    }
    return fills.get(value, "") if key == "empty" else ""


def cell_refill(kinds: Sequence[str]) -> str:
    return _refill(_("An emptied cell is refilled at once {places}, while there are cards."), kinds)


def reserve_refill(kinds: Sequence[str]) -> str:
    return _refill(_("An emptied reserve is refilled at once {places}, while there are cards."), kinds)


def _refill(message: str, kinds: Sequence[str]) -> str:
    return message.format(places=from_first_of(kinds)) if kinds else ""


def later_draws(sizes: int | Sequence[int]) -> str:
    if isinstance(sizes, int) or len(sizes) < 2:
        return ""
    message = _("From one pass through the stock to the next, a draw turns {counts} cards.")
    return message.format(counts=listed(map(str, sizes)))


def waste_holds(most: int | str) -> str:
    if isinstance(most, str):
        return ""
    if most == 1:
        return _("You must play each card before you turn the next.")
    return _("The waste holds at most {count} cards: when it is full, you must play one.").format(count=most)


def redeals(times: int | str) -> str:
    fixed: dict[int | str, str] = {
        0: _("There is no redeal."),
        1: _("The waste may be turned over into a new stock once."),
        2: _("The waste may be turned over into a new stock twice."),
        "unlimited": _("The waste may be turned over into a new stock as often as you like."),
    }
    return fixed.get(times) or _("The waste may be turned over into a new stock {count} times.").format(
        count=times
    )
