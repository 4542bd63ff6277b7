"""The piles that a rule file asks for, on the usual table."""

from collections.abc import Sequence

from fortyfold.i18n import ngettext
from fortyfold.layout.usual import usual_table
from fortyfold.model.piles import Label, Pile
from fortyfold.model.position import Position
from fortyfold.parts.deals import pile_sizes
from fortyfold.parts.foundations import foundation_piles
from fortyfold.rulefile.schema import Rules


def piles(rules: Rules) -> Sequence[Pile]:
    """Return every pile with its place. Piles of several cards are fanned, and single cards lie squared."""
    foundations = list(foundation_piles(rules))
    is_drawn_onto = rules.stock.to == "foundation" and len(foundations) == 1
    has_deep_reserves = max(pile_sizes(rules.reserves), default=0) > 1 or rules.stock.to == "reserves"

    found = [] if rules.stock.to == "none" else [Pile("stock", 0, 0)]
    if rules.stock.to == "waste":
        found.append(Pile("waste", 0, 0, "right"))
    found += [Pile(name, 0, 0, "down") for group in rules.column_groups for name in group.names]
    found += [Pile(name, 0, 0, "right" if is_drawn_onto else "none") for name in foundations]
    found += _numbered("c", rules.cells.piles, is_fanned=rules.cells.holds != 1)
    found += _numbered("r", rules.reserves.piles, is_fanned=has_deep_reserves)
    return usual_table(found)


def deep_cell_labels(position: Position) -> list[Label]:
    """Return a caption for each cell. One that fans its cards would otherwise pass for a column."""
    return [Label(name, ngettext("Cell", "Cells", 1), "above") for name in position.names("cell")]


def _numbered(prefix: str, count: int, is_fanned: bool) -> list[Pile]:
    return [Pile(f"{prefix}{number + 1}", 0, 0, "down" if is_fanned else "none") for number in range(count)]
