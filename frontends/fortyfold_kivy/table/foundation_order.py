"""Which place each foundation is shown at, so that twins lie side by side."""

from contextlib import suppress

from fortyfold import Card, Position, Variant


class Seating:
    """Gives each suit, or colour, its own places among the foundations.

    Only the picture changes. To the rules, the first Ace still goes to the first foundation.
    """

    def __init__(self, variant: Variant, dealt: Position) -> None:
        faces = [card for card in dict.fromkeys(variant.rules.deck) if not card.joker]
        captioned = {label.pile for label in variant.labels(dealt)}
        alike: dict[str, list[str]] = {}
        for pile in variant.piles:
            if (
                pile.kind == "foundation"
                and pile.fan == "none"
                and not (pile.hidden or pile.name in captioned)
            ):
                alike.setdefault(variant.pile_rule(pile.name).description, []).append(pile.name)
        self._groups: list[dict[str, str]] = []
        for names in alike.values():
            # The last one, since the first may hold the card that sets the rank for the others.
            shares = _suits_kept_apart(variant, dealt, names[-1], faces)
            if len(shares) > 1 and len(names) % len(shares) == 0:
                self._groups.append(
                    {name: shares[n * len(shares) // len(names)] for n, name in enumerate(names)}
                )
        self.suits = {seat: suits for group in self._groups for seat, suits in group.items()}  # "H" or "DH"
        self._fixed = _twins_together(variant, dealt, set().union(*alike.values()) - set(self.suits))

    def seats(self, position: Position) -> dict[str, str]:
        """Return the pile at whose place each of those foundations is shown."""
        seats = dict(self._fixed)
        for group in self._groups:
            free = dict(group)
            for name in sorted(group, key=lambda name: not position[name]):
                own = (seat for seat in free for card in position[name][:1] if card.suit in free[seat])
                seats[name] = next(own, next(iter(free)))
                del free[seats[name]]
        return seats

    def shown_as(self, position: Position, target: str, suit: str) -> str:
        """Return the pile at whose place a card comes to lie: an Ace slides to the place of its suit."""
        if position[target] or target not in self.suits:
            return target
        seats, group = self.seats(position), next(group for group in self._groups if target in group)
        return next((name for name in group if not position[name] and suit in group[seats[name]]), target)


def _suits_kept_apart(variant: Variant, dealt: Position, name: str, faces: list[Card]) -> list[str]:
    """Return each set of suits that a foundation keeps to, such as "H" or "DH", if any suit may start it."""
    mark, accepts = variant.mark(dealt, name), variant.pile_rule(name).accepts
    if not mark or mark.color or not accepts:
        return []
    bases = {card.suit: card for card in faces if mark.text in ("", card.label[:-1])}
    kept = {}
    with suppress(Exception):  # these offers are imaginary, and a plugin's rule need not cope with them
        for suit, base in bases.items():
            kept[suit] = "".join(dict.fromkeys(card.suit for card in faces if accepts((base,), (card,))))
    return list(dict.fromkeys(kept.values())) if all(suit in kept[suit] for suit in kept) else []


def _twins_together(variant: Variant, dealt: Position, movable: set[str]) -> dict[str, str]:
    """Return the seats of foundations that the rule file binds to a colour, a suit or a first card."""
    seats: dict[str, str] = {}
    for group in variant.rules.foundation_groups:
        twins: dict[object, list[str]] = {}
        for number, name in enumerate(group.names):
            if name in movable:
                first = dealt[name][:1] if group.table.start else ()
                twins.setdefault((group.table.for_pile(number), first), []).append(name)
        in_order = [name for names in twins.values() for name in names]
        seats.update(zip(in_order, (name for name in group.names if name in movable), strict=True))
    return seats
