"""Where the player sees each pile. The table, the help and the review all go by this one mapping."""

from collections import Counter

from fortyfold.engine.probe import accepted_by
from fortyfold.engine.variant import Variant
from fortyfold.model.moves import Move
from fortyfold.model.piles import Kind, kind_of
from fortyfold.model.position import Position


class PilePlaces:
    """Maps the piles of one deal to the places of the game's layout. A place has the name of its own pile.

    Most piles lie at their own place. Foundations change places among themselves, so that each suit has
    its own and twins lie side by side. Only the picture changes: to the rules, the first Ace still goes
    to the first foundation.
    """

    def __init__(self, variant: Variant, dealt: Position) -> None:
        shown = sorted((pile for pile in variant.piles if not pile.hidden), key=lambda pile: (pile.y, pile.x))
        rows = Counter(pile.y for pile in shown if pile.kind == "foundation")
        if len(set(rows.values())) > 1:  # a ring or a cross has no rows to read
            shown.sort(key=variant.piles.index)
        self._reading_order = [pile.name for pile in shown]
        captioned = {label.pile for label in variant.labels(dealt)}
        alike: dict[object, list[str]] = {}
        for pile in shown:
            if pile.kind == "foundation" and pile.fan == "none" and pile.name not in captioned:
                alike.setdefault(variant.group_of(pile.name), []).append(pile.name)
        self._groups: list[dict[str, str]] = []
        for names in alike.values():
            # The last one, since the first may hold the card that sets the rank for the others.
            shares = _suits_kept_apart(variant, dealt, max(names, key=dealt.names().index))
            if len(shares) > 1 and len(names) % len(shares) == 0:
                self._groups.append(
                    {name: shares[n * len(shares) // len(names)] for n, name in enumerate(names)}
                )
        self.suits = {place: suits for group in self._groups for place, suits in group.items()}  # "H" or "DH"
        self._fixed = _twins_together(variant, dealt, set().union(*alike.values()) - set(self.suits))

    def of(self, position: Position) -> dict[str, str]:
        """Return the place of each foundation that may lie at another's."""
        places = dict(self._fixed)
        for group in self._groups:
            free = dict(group)
            for name in sorted(group, key=lambda name: (not position[name], position.names().index(name))):
                own = (place for place in free for card in position[name][:1] if card.suit in free[place])
                places[name] = next(own, next(iter(free)))
                del free[places[name]]
        return places

    def landing(self, position: Position, move: Move) -> str:
        """Return the pile that now lies where a move's cards will land: an Ace slides to its suit's place."""
        if not move.count or position[move.target] or move.target not in self.suits:
            return move.target
        suit, places = position[move.source][-move.count].suit, self.of(position)
        group = next(group for group in self._groups if move.target in group)
        waiting = [name for name in group if not position[name] and suit in group[places[name]]]
        return min(waiting, key=lambda name: self._reading_order.index(places[name]), default=move.target)

    def numbers(self, position: Position) -> dict[str, int]:
        """Return the number by which the player knows each column, foundation, cell and reserve in sight.

        Foundations in rows are counted as they are read. Other piles have the numbers of their places.
        """
        named = {name: int(name[1:]) for name in self._reading_order if name[1:].isdigit()}
        return named | {name: number for number, name in enumerate(self.in_order(position, "foundation"), 1)}

    def in_order(self, position: Position, kind: Kind) -> list[str]:
        """Return the piles of one kind that are in sight, in the order in which their places are read."""
        pile_at = {place: name for name, place in self.of(position).items()}
        return [pile_at.get(place, place) for place in self._reading_order if kind_of(place) == kind]


def _suits_kept_apart(variant: Variant, dealt: Position, name: str) -> list[str]:
    """Return each set of suits that a foundation keeps to, such as "H" or "DH", if any suit may start it."""
    mark, rule, faces = variant.mark(dealt, name), variant.pile_rule(name), variant.prober.faces
    if not mark or mark.color:
        return []
    bases = {card.suit: card for card in faces if mark.text in ("", card.rank_label)}
    kept = {
        suit: "".join(dict.fromkeys(card.suit for card in accepted_by(rule, (base,), faces)))
        for suit, base in bases.items()
    }
    return list(dict.fromkeys(kept.values())) if all(suit in kept[suit] for suit in kept) else []


def _twins_together(variant: Variant, dealt: Position, movable: set[str]) -> dict[str, str]:
    """Return the places of foundations that the rule file binds to a colour, a suit or a first card."""
    places: dict[str, str] = {}
    for group in variant.rules.foundation_groups:
        twins: dict[object, list[str]] = {}
        for number, name in enumerate(group.names):
            if name in movable:
                first = dealt[name][:1] if group.table.start else ()
                twins.setdefault((group.table.for_pile(number), first), []).append(name)
        in_order = [name for names in twins.values() for name in names]
        places.update(zip(in_order, (name for name in group.names if name in movable), strict=True))
    return places
