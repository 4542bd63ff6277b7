"""The piles that a rule file asks for, on the usual table."""

from collections.abc import Sequence

from attrs import evolve

from fortyfold.errors import Fault, RuleError
from fortyfold.i18n import _, listed, ngettext
from fortyfold.layout.usual import usual_table
from fortyfold.model.piles import TABLE_SIZE, Label, Pile
from fortyfold.model.position import Position
from fortyfold.parts.deals import pile_sizes
from fortyfold.parts.foundations import foundation_piles
from fortyfold.rulefile.column_keys import Columns
from fortyfold.rulefile.figures import OVERLAPPING, Place, places
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.selectors import Group


def piles(rules: Rules) -> Sequence[Pile]:
    """Return every pile with its place. Piles of several cards are fanned, and single cards lie squared."""
    foundations = list(foundation_piles(rules))
    is_drawn_onto = rules.stock.to == "foundation" and len(foundations) == 1
    figures = [
        group
        for group in rules.column_groups
        if (group.names and group.table.across) or group.table.shape in OVERLAPPING
    ]

    found = [Pile("stock", 0, 0)] if rules.has_stock else []
    if rules.stock.to == "waste":
        found.append(Pile("waste", 0, 0, "right"))
    for columns in rules.column_groups:
        found += _unplaced(
            columns.names, is_fanned=not (columns in figures and _has_single_cards(columns.table))
        )
    found += [Pile(name, 0, 0, "right" if is_drawn_onto else "none") for name in foundations]
    for cells in rules.cell_groups:
        found += _unplaced(cells.names, is_fanned=cells.table.holds != 1)
    for reserves in rules.reserve_groups:
        is_deep = max(pile_sizes(reserves.table), default=0) > 1 or rules.stock.to == "reserves"
        found += _unplaced(reserves.names, is_fanned=is_deep)
    return _with_figures(found, figures) if figures else usual_table(found)


def deep_cell_labels(position: Position) -> list[Label]:
    """Return a caption for each cell. One that fans its cards would otherwise pass for a column."""
    return [Label(name, ngettext("Cell", "Cells", 1), "above") for name in position.names("cell")]


def _unplaced(names: Sequence[str], is_fanned: bool) -> list[Pile]:
    return [Pile(name, 0, 0, "down" if is_fanned else "none") for name in names]


def _has_single_cards(keys: Columns) -> bool:
    return max(pile_sizes(keys), default=0) <= 1 and (keys.build == "none" or keys.holds == 1)


def _with_figures(found: list[Pile], figures: Sequence[Group[Columns]]) -> list[Pile]:
    """Lay the figures side by side, between the shelf of the usual table and any columns that it has."""
    spots: dict[str, Place] = {}
    for group in figures:
        keys, left = group.table, max((x + 1.25 for x, _y in spots.values()), default=0)
        if len(own := places(keys.shape, keys.piles, keys.across)) != keys.piles or not own:
            message = _('{count} cards do not make the shape "{shape}". Try {numbers}.').format(
                count=keys.piles, shape=keys.shape, numbers=listed(map(str, OVERLAPPING[keys.shape]), "or")
            )
            raise RuleError(Fault(f"{group.key}.piles", message, (f"{group.key}.shape",)))
        spots |= {name: (left + x, y) for name, (x, y) in zip(group.names, own, strict=True)}
    others = [pile for pile in found if pile.name not in spots]
    if len(figures) == 1 and all(
        pile.name in ("stock", "waste", "f1") or pile.kind == "reserve" for pile in others
    ):
        spots = _round_a_figure(spots, figures[0].table, [pile.name for pile in others])
        found = [
            pile
            if pile.name in figures[0].names
            else evolve(pile, fan="down" if pile.kind == "reserve" else "none")
            for pile in found
        ]
    else:
        others = usual_table(others) if others else []
        top = max((pile.y + 1.1 for pile in others if pile.fan != "down"), default=0)
        height = max((y + 1.1 for _x, y in spots.values()), default=0)
        spots = {name: (x, top + y) for name, (x, y) in spots.items()}
        spots |= {pile.name: (pile.x, pile.y + height * (pile.fan == "down")) for pile in others}
    if max(max(spot) for spot in spots.values()) > TABLE_SIZE:
        raise RuleError(
            Fault("tableau.across", _("the figure is too large for the table."), ("tableau.piles",))
        )
    return [evolve(pile, x=spots[pile.name][0], y=spots[pile.name][1]) for pile in found]


def _round_a_figure(spots: dict[str, Place], keys: Columns, others: Sequence[str]) -> dict[str, Place]:
    """Return the places of one figure, and of the stock, the waste, one foundation and reserves round it."""
    right, bottom = (max(spot[axis] for spot in spots.values()) for axis in (0, 1))
    shelf, reserves = [name for name in others if name[0] != "r"], [name for name in others if name[0] == "r"]
    beside: dict[str, Place]
    if keys.shape not in OVERLAPPING:  # a grid has no spare corners
        spots = {name: (x + 1.25 * ("stock" in shelf), y) for name, (x, y) in spots.items()}
        beside = {"stock": (0, 0), "waste": (0, 1), "f1": (right + 1.25 + 1.25 * ("stock" in shelf), 0)}
    elif keys.shape == "pyramid" and right >= 5:
        beside = {"stock": (0, 0), "waste": (1, 0), "f1": (right, 0)}
    else:
        bottom += 1.2
        beside = {name: (max(right + 1 - len(shelf), 0) / 2 + x, bottom) for x, name in enumerate(shelf)}
    return (
        spots
        | {name: beside[name] for name in shelf}
        | {name: (x, bottom + 1.1) for x, name in enumerate(reserves)}
    )
