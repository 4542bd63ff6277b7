"""Piles that lie on one another, that no card reaches, or that no card leaves."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from fortyfold.checks.playouts import Playouts, Sample
from fortyfold.engine.jobs import Work
from fortyfold.engine.variant import Variant
from fortyfold.errors import Fault
from fortyfold.i18n import _, listed
from fortyfold.model.moves import DRAW
from fortyfold.model.piles import kind_of
from fortyfold.model.position import Position

_MOST_NAMED = 4
_PROBE_EVERY = 20  # samples: offering a pile every card is slow
_TOUCHING = 0.9  # of a card and its margin; piles that are closer both ways overlap
_INDEX = 0.2  # so much of a card must show, at its side or its top, for it to be read


def overlaps(variant: Variant) -> Iterator[Fault]:
    """Yield a finding for piles that hide one another. Those of one kind may overlap, as in a pyramid."""
    shown = [pile for pile in variant.piles if not pile.hidden]
    pairs = [
        _("{upper} on {lower}").format(upper=upper.name, lower=lower.name)
        for lower, upper in combinations(shown, 2)
        if max(abs(lower.x - upper.x), abs(lower.y - upper.y))
        < (_INDEX if lower.kind == upper.kind else _TOUCHING)
    ]
    if pairs:
        yield Fault(
            "layout", _("piles lie on one another: {pairs}. Move them apart.").format(pairs=_some(pairs))
        )


def idle_piles(variant: Variant, playouts: Playouts) -> Work[list[Fault]]:
    """Return a finding for each group of like piles that no card ever reaches, or ever leaves."""
    first = variant.deal(1)
    groups = _like_piles(variant)
    unreached = [names for names in groups if _awaits_cards(variant, first, names)]
    stuck = [names for names in groups if _should_give_cards(variant, first, names)]
    for number, sample in enumerate(playouts):
        if not unreached and not stuck:
            break
        unreached = [names for names in unreached if not _is_reached(variant, sample, names, number)]
        stuck = [names for names in stuck if not _is_left(sample, names)]
        yield
    return [
        *(
            _finding(variant, names, _("no card ever reaches {piles}. Its rule is: {rule}"))
            for names in unreached
        ),
        *(_finding(variant, names, _("no card ever leaves {piles}. Its rule is: {rule}")) for names in stuck),
    ]


def _like_piles(variant: Variant) -> list[list[str]]:
    """Return the piles by group. A limit parts no group, since it may spare a pile on purpose."""
    groups: dict[object, list[str]] = {}
    for pile in variant.piles:
        if not pile.hidden:
            group = variant.group_of(pile.name)
            is_parted = pile.kind in variant.compiled.told_apart
            groups.setdefault(group.key if is_parted else group.names, []).append(pile.name)
    return list(groups.values())


def _awaits_cards(variant: Variant, first: Position, names: Sequence[str]) -> bool:
    """Return whether piles start empty, or are foundations that could be built on."""
    if not any(first[name] for name in names):
        return True
    return kind_of(names[0]) == "foundation" and any(
        variant.prober.accepts(name, first[name], (card,)) for name in names for card in variant.prober.faces
    )


def _should_give_cards(variant: Variant, first: Position, names: Sequence[str]) -> bool:
    """Return whether piles are dealt cards that are meant to leave them."""
    kind = kind_of(names[0])
    may_give = kind == "stock" or (kind != "foundation" and variant.pile_rule(names[0]).lifts is not None)
    return may_give and any(first[name] for name in names)


def _is_reached(variant: Variant, sample: Sample, names: Sequence[str], number: int) -> bool:
    position, legal, after = sample
    if any(move.target in names for move in legal) or any(len(after[n]) > len(position[n]) for n in names):
        return True
    # Random play never builds a whole run, so a pile that would take one counts as reached.
    is_probed = number % _PROBE_EVERY == 0 and "stock" not in names
    return is_probed and bool(variant.prober.wanted(position, names[0]))


def _is_left(sample: Sample, names: Sequence[str]) -> bool:
    position, legal, after = sample
    return any(move.source in names for move in legal) or any(after[n] != position[n] for n in names)


def untappable_draw(variant: Variant, playouts: Playouts) -> Work[list[Fault]]:
    """Return a finding for a game in which the player may draw, but has no stock to tap."""
    if any(pile.kind == "stock" and not pile.hidden for pile in variant.piles):
        return []
    for sample in playouts:
        if DRAW in sample.legal:
            message = _(
                "a draw is allowed, but the table has no stock to tap. Add that pile, or use an action."
            )
            return [Fault("plugins", message)]
        yield
    return []


def _finding(variant: Variant, names: Sequence[str], message: str) -> Fault:
    text = message.format(piles=_some(names, "or"), rule=variant.pile_rule(names[0]).description)
    return Fault(variant.group_of(names[0]).key, text)


def _some(items: Iterable[str], word: str = "and") -> str:
    items = list(items)
    if len(items) > _MOST_NAMED + 1:
        items[_MOST_NAMED:] = [_("{count} more").format(count=len(items) - _MOST_NAMED)]
    return listed(items, word)
