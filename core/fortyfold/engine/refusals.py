"""The sentences that tell a player why cards cannot be picked up, or put down."""

from collections.abc import Sequence

from fortyfold.engine.rules import PileRule, Refusal
from fortyfold.i18n import _, ngettext
from fortyfold.model.cards import Cards
from fortyfold.model.moves import Move
from fortyfold.model.position import Position


def why_not_lifted(position: Position, name: str, count: int, lifts: Sequence[int], rule: PileRule) -> str:
    """Return why a pile does not give up `count` cards, when it gives only the counts in `lifts`."""
    cards = position[name]
    if not cards:
        return _("That pile is empty.")
    if not 0 < count <= len(cards):
        message = ngettext(
            "{pile} holds {held} card, so {count} cannot move.",
            "{pile} holds {held} cards, so {count} cannot move.",
            len(cards),
        )
        return message.format(pile=name, held=len(cards), count=count)
    if name == "stock" and not cards[-count].face_up:
        return " ".join([_("That card cannot be moved."), rule.description])
    if not cards[-count].face_up:
        return _("That card is face down. Uncover it first.")
    message = _("{card} is covered.") if count > max(lifts, default=count) else _("{card} cannot be moved.")
    return f"{message.format(card=cards[-count].label)} {rule.description}"


def why_not_placed(
    position: Position, move: Move, cards: Cards, source: PileRule, target: PileRule
) -> str | None:
    """Return why lifted cards cannot go to their target, or None if they can."""
    pile = position[move.target]
    if not (answer := target.accepts and target.accepts(pile, cards)):
        if isinstance(answer, Refusal):
            return answer.reason
        if pile and pile[-1].face_up:
            reason = _("{cards} cannot go on {card}.").format(cards=_named(cards), card=pile[-1].label)
        else:
            reason = _("{cards} cannot go there.").format(cards=_named(cards))
        return f"{reason} {target.description}"
    for rule in (source, target):
        if rule.allows and not (answer := rule.allows(position, move)):
            if isinstance(answer, Refusal):
                return answer.reason
            reason = _("{cards} cannot go there now.").format(cards=_named(cards))
            return f"{reason} {rule.description}"
    return None


def _named(cards: Cards) -> str:
    if (carried := len(cards) - 1) == 0:
        return cards[0].label
    phrase = ngettext("{card} with {count} card on it", "{card} with {count} cards on it", carried)
    return phrase.format(card=cards[0].label, count=carried)
