"""The table and its moves in words. A face-down card is only counted, unless a puzzle `shows_all`."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from fortyfold import DRAW, Cards, Game, Move, Pile, Position, Variant
from fortyfold.app import how_to_play
from fortyfold.i18n import N_, _, game_text, listed, ngettext

_LABEL = re.compile(r"\w+[♣♦♥♠]")
_MOST_LISTED = 5  # of piles that close up a gap; more are told in one line
_LONGEST_ROW = 8  # of empty piles that are named one by one
_BESIDE = {
    "above": N_("Above {pile}: {text}."),
    "left": N_("Left of {pile}: {text}."),
    "right": N_("Right of {pile}: {text}."),
}


def spoken(text: str, variant: Variant) -> str:
    """Write out the cards in a message: "Q♥" becomes "Queen of hearts"."""
    if not _LABEL.search(text):
        return text
    names = {card.label: card.name for card in variant.rules.deck}
    return _LABEL.sub(lambda found: names.get(found[0], found[0]), text)


def rules_text(variant: Variant) -> str:
    """Return the game's help as plain text."""
    parts = ["\n".join(filter(None, (variant.name, game_text(variant.rules.summary))))]
    for section in how_to_play(variant, by_name=True):
        parts.append("\n  ".join([section.title, *(paragraph.text for paragraph in section.paragraphs)]))
    return "\n\n".join(parts)


def duration(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    in_seconds = ngettext("{count} second", "{count} seconds", rest).format(count=rest)
    in_minutes = ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes)
    return f"{in_minutes} {in_seconds}" if minutes else in_seconds


def status(game: Game, *, with_time: bool = True) -> str:
    """Name the game and its deal, then list its moves, time and score."""
    title = _("{game}, deal {number}.").format(game=game.variant.name, number=game.deal)
    figures = [ngettext("{count} move", "{count} moves", game.cursor).format(count=game.cursor)]
    if with_time:
        figures.append(duration(game.seconds))
    if game.scoring != "none":
        figures.append(_("score {score}").format(score=game.format_score()))
    return f"{title} {', '.join(figures)}."


def table(variant: Variant, position: Position, *, shows_all: bool = False) -> Iterator[str]:
    """Yield a line for each pile with cards or a caption, one for all the empty ones, and the status."""
    captioned = {label.pile for label in variant.labels(position) if label.text and label.side == "below"}
    shown = [pile for pile in variant.piles if not pile.hidden]
    empty = [pile for pile in shown if not position[pile.name] and pile.name not in captioned]
    yield from (
        pile_line(variant, position, pile, shows_all=shows_all) for pile in shown if pile not in empty
    )
    if empty:
        yield _("Empty: {piles}.").format(piles=listed(_as_ranges([pile.name for pile in empty])))
    yield from _notes(variant, position)


def _as_ranges(names: list[str]) -> Iterator[str]:
    """Yield the names, with a long unbroken row of them as "t1 to t25"."""
    rows = groupby(enumerate(names), lambda each: (each[1][0], _number(each[1]) - each[0]))
    for _key, numbered in rows:
        row = [name for _place, name in numbered]
        if len(row) > _LONGEST_ROW:
            yield _("{first} to {last}").format(first=row[0], last=row[-1])
        else:
            yield from row


def _number(name: str) -> int:
    return int(name[1:]) if name[1:].isdigit() else 0


def changes(variant: Variant, before: Position, after: Position, *, shows_all: bool = False) -> list[str]:
    """Return a line for each pile and each note that differs."""
    changed = [pile for pile in variant.piles if before[pile.name] != after[pile.name] and not pile.hidden]
    known = set(_notes(variant, before))
    notes = [note for note in _notes(variant, after) if note not in known]
    lines = []
    if closed_up := _closed_up(before, after):
        line = _("The cards of {first} to {last} each move back one place.")
        lines.append(line.format(first=closed_up[0][1], last=closed_up[-1][1]))
    told = {name for name, _following in closed_up}
    piles = [
        pile_line(variant, after, pile, shows_all=shows_all) for pile in changed if pile.name not in told
    ]
    return piles + lines + notes


def _closed_up(before: Position, after: Position) -> list[tuple[str, str]]:
    """Return the longest stretch of piles that each took over the cards of the next, with that next pile."""
    neighbours = pairwise(before.names("tableau"))
    stretches = groupby(neighbours, lambda pair: before[pair[0]] != after[pair[0]] == before[pair[1]] != ())
    longest = max((list(pairs) for has_moved, pairs in stretches if has_moved), key=len, default=[])
    return longest if len(longest) > _MOST_LISTED else []


def _notes(variant: Variant, position: Position) -> Iterator[str]:
    """Yield what the gaps of a grid wait for, the captions, counters and status, and the possible actions."""
    for pile in variant.piles:
        is_gap = pile.kind == "tableau" and pile.fan == "none" and not position[pile.name]
        if is_gap and (mark := variant.mark(position, pile.name)) and mark.text:
            yield _("{pile} waits for: {mark}.").format(pile=pile.name, mark=mark.text)
    needless = ("", ngettext("Cell", "Cells", 1))  # here, a cell's name tells it from a column
    for label in variant.labels(position):
        if label.text not in needless and label.side in _BESIDE:
            yield _(_BESIDE[label.side]).format(pile=label.pile, text=label.text)
    yield from (f"{part}." for part in variant.status(position).split(" · ") if part)
    yield from (
        _("{title}: {number}.").format(title=title, number=n) for title, n in variant.counts(position)
    )
    possible = [action for action in variant.actions if not variant.refusal(position, action.move)]
    if possible:
        named = [f"{action.move} ({action.title})" for action in possible]
        yield _("You may type {actions}.").format(actions=listed(named, "or"))


def pile_line(
    variant: Variant, position: Position, pile: Pile, *, in_full: bool = False, shows_all: bool = False
) -> str:
    """List a pile's cards from the bottom. Of a squared pile only the top one is named, unless `in_full`."""
    cards = position[pile.name]
    is_squared = pile.fan == "none" or pile.kind == "waste"
    if not cards:
        parts = [_("empty")]
    elif shows_all and pile.kind != "foundation":
        down = _("{card} (face down)")
        parts = [", ".join(card.name if card.face_up else down.format(card=card.up.name) for card in cards)]
    elif is_squared and not in_full and len(cards) > 1 and cards[-1].face_up:
        top = ngettext("{card}, on {count} card", "{card}, on {count} cards", len(cards) - 1)
        parts = [top.format(card=cards[-1].name, count=len(cards) - 1)]
    else:
        parts = [_cards(cards)]
    if pile.kind == "stock" and (used := position.redeals_used):
        parts.append(ngettext("{count} redeal used", "{count} redeals used", used).format(count=used))
    if cards and (covering := _covering(variant, position, pile)):
        parts.append(_("under {piles}").format(piles=listed(covering)))
    below = (label for label in variant.labels(position) if label.side == "below")
    for text in (label.text for label in below if label.pile == pile.name and label.text):
        # A fixed caption such as "A" would sound like one more card.
        parts.append(_('marked "{text}"').format(text=text) if text == pile.label else text)
    return f"{_name_and_row(variant, pile)}: {'; '.join(parts)}."


def whereabouts(position: Position, pile: str, index: int) -> str:
    """Say which pile holds a card, and how many cards lie on it."""
    above = len(position[pile]) - 1 - index
    line = ngettext(
        "{card}: in {pile}, under {count} card.", "{card}: in {pile}, under {count} cards.", above
    )
    line = line if above else _("{card}: on top of {pile}.")
    return line.format(card=position[pile][index].name, pile=pile, count=above)


def move_line(variant: Variant, position: Position, move: Move) -> str:
    """Give a move's notation, and say which card goes where."""
    if move == DRAW:
        return _("{move}: play the stock.").format(move=move)
    if action := variant.action_of(move):
        return _("{move}: {title}.").format(move=move, title=action.title)
    moving, target = variant.moving(position, move.source, move.count), position[move.target]
    carried = len(moving) - 1
    if len(moving) < move.count:
        line = _("{move}: pull out the buried {card}, and put it on {pile}.")
    elif carried and target:
        line = ngettext(
            "{move}: {card} with {count} card on it onto {top}.",
            "{move}: {card} with {count} cards on it onto {top}.",
            carried,
        )
    elif carried:
        line = ngettext(
            "{move}: {card} with {count} card on it to empty {pile}.",
            "{move}: {card} with {count} cards on it to empty {pile}.",
            carried,
        )
    else:
        line = _("{move}: {card} onto {top}.") if target else _("{move}: {card} to empty {pile}.")
    card = _cards(moving[:1])
    return line.format(move=move, card=card, count=carried, top=_cards(target[-1:]), pile=move.target)


def _cards(cards: Cards) -> str:
    parts = []
    for face_up, run in groupby(cards, key=lambda card: card.face_up):
        names = [card.name for card in run]
        hidden = ngettext("{count} card face down", "{count} cards face down", len(names))
        parts += names if face_up else [hidden.format(count=len(names))]
    return ", ".join(parts)


def _covering(variant: Variant, position: Position, pile: Pile) -> list[str]:
    later = variant.piles[variant.piles.index(pile) + 1 :]
    return [
        other.name
        for other in later
        if position[other.name] and abs(other.x - pile.x) < 1 and abs(other.y - pile.y) < 1
    ]


def _name_and_row(variant: Variant, pile: Pile) -> str:
    """Name a pile, with what the game calls it, or else with its row if it lies in a grid or a pyramid."""
    if pile.title:
        return f"{pile.name} ({pile.title})"
    heights = Counter(each.y for each in variant.piles if each.kind == "tableau" and each.fan == "none")
    rows = sorted(heights)
    is_ring = len(rows) > 3 and max(heights.values()) <= 3
    if len(rows) > 1 and not is_ring and pile.kind == "tableau" and pile.fan == "none":
        return _("{pile}, row {row}").format(pile=pile.name, row=rows.index(pile.y) + 1)
    return pile.name
