"""How to play, written from the rules that a variant really has, so it stays true for house rules."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from attrs import frozen

from fortyfold.piles import Described, Kind
from fortyfold.rules.schema import Rules, ScoringMode
from fortyfold.rules.spelling import counted, listed

if TYPE_CHECKING:
    from fortyfold.variant import Variant

_TITLES: dict[Kind, str] = {
    "tableau": "Tableau",
    "foundation": "Foundations",
    "stock": "Stock",
    "waste": "Waste",
    "cell": "Cells",
    "reserve": "Reserves",
}


@frozen
class Paragraph:
    text: str
    piles: tuple[str, ...] = ()  # those whose rule this is


@frozen
class Section:
    title: str
    paragraphs: tuple[Paragraph, ...]


def how_to_play(variant: "Variant", scoring: ScoringMode | None = None) -> list[Section]:
    goal, after_move = variant.answers.goal, variant.answers.after_move
    sections = {
        "Goal": [Paragraph(goal.description if isinstance(goal, Described) else "A plugin decides the win.")],
        "The deal": [Paragraph(" ".join(_deal(variant)))],
        **{title: list(_pile_rules(variant, kind)) for kind, title in _TITLES.items()},
        "Scoring": [Paragraph(_scoring(variant, scoring or variant.rules.scoring.mode))],
        "Tips": [Paragraph(tip) for tip in variant.rules.tips],
    }
    if (
        follows := after_move.description
        if isinstance(after_move, Described)
        else "A plugin acts after each move."
    ):
        sections["Tableau"].append(Paragraph(follows))
    return [Section(title, tuple(paragraphs)) for title, paragraphs in sections.items() if paragraphs]


def as_text(variant: "Variant") -> str:
    parts = ["\n".join(filter(None, (variant.name, variant.rules.summary)))]
    parts += ["\n  ".join([each.title, *(p.text for p in each.paragraphs)]) for each in how_to_play(variant)]
    return "\n\n".join(parts)


def _pile_rules(variant: "Variant", kind: Kind) -> Iterator[Paragraph]:
    groups: dict[str, list[str]] = {}
    for pile in variant.piles:
        if pile.kind == kind:
            groups.setdefault(variant.pile_rule(pile.name).description, []).append(pile.name)
    for description, names in groups.items():
        which = f"{listed(name[1:] for name in names)}: " if len(groups) > 1 else ""
        number = "Number " if len(names) == 1 else "Numbers "
        yield Paragraph((which and number + which) + description, tuple(names))


def _deal(variant: "Variant") -> Iterator[str]:
    yield _decks(variant.rules)
    position = variant.deal(1)
    nouns: dict[Kind, str] = {"tableau": "tableau pile", "reserve": "reserve"}
    for kind, noun in nouns.items():
        piles = [position[name] for name in position.names(kind)]
        if not piles:
            continue
        sizes = [len(pile) for pile in piles]
        size = counted(sizes[0], "card") if len(set(sizes)) == 1 else f"{listed(map(str, sizes))} cards"
        hidden = sum(not card.face_up for pile in piles for card in pile)
        faces = f"{hidden} of the cards face down" if hidden else "all face up"
        if hidden and all(sum(card.face_up for card in pile) <= 1 for pile in piles) and max(sizes) > 1:
            faces = "only the top card face up"
        yield f"{counted(len(piles), noun)} of {size}, {faces}."
    if cells := position.names("cell"):
        filled = sum(bool(position[name]) for name in cells)
        yield f"{counted(len(cells), 'cell')}, {f'{filled} of them filled' if filled else 'all empty'}."
    started = sum(len(position[name]) for name in position.names("foundation"))
    yield counted(len(position.names("foundation")), "foundation") + (
        f", with {counted(started, 'card')} dealt there." if started else "."
    )
    if undealt := len(position.get("stock")) + len(position.get("waste")):
        yield f"The other {undealt} cards are the stock."


def _decks(rules: Rules) -> str:
    whole = Rules()
    cuts = [
        listed(own) for own, full in ((rules.suits, whole.suits), (rules.ranks, whole.ranks)) if own != full
    ]
    only = f" of {', ranked '.join(cuts)}" if cuts else ""
    return f"{counted(rules.decks, 'deck')}{only} ({len(rules.deck)} cards)."


def _scoring(variant: "Variant", mode: ScoringMode) -> str:
    if mode == "none":
        return "No score is kept."
    scoring, position = variant.rules.scoring, variant.deal(1)
    in_play = position.names("tableau") + position.names("reserve")
    parts = [f"{scoring.foundation:+} for each card to a foundation"]
    if "waste" in position:
        parts.append(f"{scoring.waste_to_tableau:+} from the waste to the tableau")
    if any(not card.face_up for name in in_play for card in position[name]):
        parts.append(f"{scoring.turn_up:+} for turning a card up")
    if any(variant.pile_rule(name).lifts for name in position.names("foundation")):
        parts.append(f"{min(scoring.take_back, -scoring.foundation):+} for taking one back")
    if mode == "standard":
        return f"{listed(parts)}. The score is never below 0."
    parts.append(f"{scoring.time_penalty:+} for every {scoring.time_interval} seconds")
    return (
        f"{listed(parts)}. A win after more than {scoring.bonus_after} seconds earns {scoring.bonus:,} "
        "divided by the seconds played. The score is never below 0."
    )
