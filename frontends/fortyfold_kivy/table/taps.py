"""What a tap on a card means: which cards it takes, and whether the player must say where they go."""

from fortyfold import Move, Pile, Position, Variant
from fortyfold.app import MoveTargets


def tapped_count(variant: Variant, position: Position, pile: str, count: int) -> int:
    """Return how many cards a tap takes: more than were tapped, if a whole run can go to a foundation."""
    homes = position.names("foundation")
    runs = [
        move.count for move in variant.legal_moves(position) if move.source == pile and move.target in homes
    ]
    whole = [run for run in runs if len(variant.moving(position, pile, run)) == run]
    return max([count, *whole])


def only_move_to(variant: Variant, position: Position, target: str) -> Move | None:
    """Return the move that fills an empty place, if there is just one."""
    moves = [move for move in variant.legal_moves(position) if move.target == target]
    return moves[0] if len(moves) == 1 else None


def choice_matters(targets: MoveTargets) -> bool:
    """Return whether the cards have unlike places to go, and could not move on from one to the others."""
    best, position, variant = targets.best(), targets.position, targets.variant
    if best is None or len(targets.plans[best]) > 1:
        return False
    piles = {pile.name: pile for pile in variant.piles}

    def likeness(name: str) -> object:
        is_in_figure = piles[name].kind == "tableau" and piles[name].fan == "none"
        return name if is_in_figure else (position[name], variant.group_of(name).names)

    def is_rival(pile: Pile) -> bool:
        if pile.hidden or (piles[best].kind == "foundation" and pile.kind != "foundation"):
            return False
        is_whole_column = pile.fan != "none" and targets.count == len(position[targets.source])
        changes_nothing = (
            is_whole_column and not position[pile.name] and pile.kind == piles[targets.source].kind
        )
        return not changes_nothing and likeness(pile.name) != likeness(best)

    rivals = [name for name in targets.plans if is_rival(piles[name])]
    if not rivals:
        return False
    after, count = variant.apply(position, targets.plans[best][0]), len(targets.cards)
    if after[best][-count:] != targets.cards:
        return True
    legal = variant.legal_moves(after)
    return any(Move(best, name, count) not in legal for name in rivals)


def blocked_counts(variant: Variant, position: Position) -> dict[str, set[int]]:
    """Return, for each pile in play, which face-up cards cannot be picked up, counting from the top."""
    blocked = {}
    tapped = {action.pile for action in variant.actions if not variant.refusal(position, action.move)}
    for pile in variant.piles:
        cards = position[pile.name]
        if pile.kind in ("stock", "foundation") or not cards:
            continue
        counts = [
            count
            for count in variant.lifts(position, pile.name)
            if is_let_go(variant, position, pile.name, count)
        ]
        free = {
            count - offset
            for count in counts
            for offset in range(len(variant.moving(position, pile.name, count)))
        }
        free |= {1} if pile.name in tapped else set()
        blocked[pile.name] = {
            n for n, card in enumerate(reversed(cards), 1) if card.face_up and n not in free
        }
    return blocked


def is_let_go(variant: Variant, position: Position, name: str, count: int) -> bool:
    """Return whether a pile's veto lets cards go anywhere at all. A covered pyramid card's does not."""
    allows = variant.pile_rule(name).allows
    others = (other for other in reversed(position.names()) if other not in (name, "stock"))
    try:
        return not allows or any(allows(position, Move(name, other, count)) for other in others)
    except Exception:  # these moves are imaginary, and a plugin's rule need not cope with them
        return True
