"""Reading a position from a file: an export, or a board as fc-solve and its kin write it."""

import json
import re
from collections import Counter
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from fortyfold.app.profile import AnyPath, GameName, Profile
from fortyfold.engine.game import Game
from fortyfold.engine.variant import Variant
from fortyfold.errors import NotationError
from fortyfold.i18n import _
from fortyfold.model.cards import Card, Cards, format_cards, parse_cards
from fortyfold.model.position import Position
from fortyfold.storage.exchange import LARGEST_EXPORT

_BOARDS_GAME = "bundled:freecell"  # the game that the format was made for
_HEADING = re.compile(r"(?i)(foundations?|founds|free ?cells?|fc|talon)\s*:(.*)")
_FOUNDATION = re.compile(r"(?i)([CDHS])-(10|[0-9ATJQK])")
_CELL_WIDTH = 4


def read_position(profile: Profile, source: AnyPath | BinaryIO, game: GameName | None = None) -> Game:
    """Return the game in an export, or one that starts from a board. It stays out of the statistics.

    A board is of `game`, by default FreeCell. An export brings its own rules, and must be of `game`.
    """
    text = _text_of(Path(source) if isinstance(source, str | PathLike) else source)
    if not re.search(r"(?m)^[^#]*=", text):
        return game_on_board(profile.load(game or _BOARDS_GAME), text)
    exported = profile.read_export(text)
    if game is not None and (asked := profile.load(game)).id != exported.variant.id:
        message = _("The file holds a game of {game}, not of {asked}. Leave the game's name out.")
        raise NotationError(message.format(game=exported.variant.name, asked=asked.name))
    return exported


def game_on_board(variant: Variant, text: str) -> Game:
    """Return a game that starts from a board: a column to a line, from its deepest card to its top one."""
    empty = Position({pile.name: () for pile in variant.piles})
    columns, piles = list[Cards | None](), dict[str, Cards]()  # None stands for a blank line
    for whole_line in text.splitlines():
        line, comment, _words = whole_line.partition("#")
        if not (line := line.strip()):
            columns += [] if comment else [None]
        elif not (heading := _HEADING.fullmatch(line)):
            columns.append(_cards(line.removeprefix(":")))
        elif heading[1].lower().startswith("fo"):
            piles |= _foundations(variant, empty, heading[2])
        elif heading[1].lower() == "talon":
            piles |= _stock(variant, empty, heading[2])
        else:
            piles |= _cells(variant, empty, heading[2])
    position = empty.replace(piles | _columns(variant, empty, columns))
    _check_cards(variant, position)
    game = Game(variant, 0, first=position)
    game.imported = True
    return game


def _columns(variant: Variant, empty: Position, lines: list[Cards | None]) -> dict[str, Cards]:
    """Name the columns. Blank lines count as empty ones where the others are too few."""
    names, columns = empty.names("tableau"), [cards for cards in lines if cards is not None]
    if len(columns) < len(names):
        while len(lines) > len(names) and None in (lines[0], lines[-1]):
            lines = lines[:-1] if lines[-1] is None else lines[1:]
        # An editor may have dropped the last blank lines.
        if len(lines) == len(names) or (len(lines) < len(names) and None in lines[1:]):
            columns = [cards or () for cards in lines] + [()] * (len(names) - len(lines))
    if len(columns) != len(names):
        message = _(
            "Columns on this board: {found}. {game} has {needed}. "
            'Write each column on a line of its own, and ":" for an empty one.'
        )
        raise NotationError(message.format(found=len(columns), game=variant.name, needed=len(names)))
    return dict(zip(names, columns, strict=True))


def _text_of(source: Path | BinaryIO) -> str:
    label = source if isinstance(source, Path) else "stdin"
    try:
        with source.open("rb") if isinstance(source, Path) else source as stream:
            raw = stream.read(LARGEST_EXPORT + 1)
        if len(raw) > LARGEST_EXPORT:
            raise NotationError(_("{file} is too large to hold a position.").format(file=label))
        return raw.decode(json.detect_encoding(raw))
    except OSError as error:
        message = _("{file} cannot be read: {reason}.")
        raise NotationError(message.format(file=label, reason=error.strerror or error)) from None
    except UnicodeDecodeError:
        raise NotationError(_("{file} is not UTF-8 or UTF-16 text.").format(file=label)) from None


def _cards(text: str) -> Cards:
    """Read cards, of which a ten may be written 10, and an Ace 1."""
    return parse_cards(re.sub(r"\b1(?=[CDHScdhs]\b)", "A", re.sub(r"\b10(?=[CDHScdhs]\b)", "T", text)))


def _stock(variant: Variant, empty: Position, text: str) -> dict[str, Cards]:
    """Read a talon, whose first card is drawn first."""
    cards = tuple(card.down for card in reversed(_cards(text)))
    if cards and "stock" not in empty:
        message = _("This board has a talon, but {game} has no stock. Name the board's game.")
        raise NotationError(message.format(game=variant.name))
    return {"stock": cards} if cards else {}


def _cells(variant: Variant, empty: Position, text: str) -> dict[str, Cards]:
    """Read "8H - KD", or the same in fields of four characters, where an empty cell is blank."""
    words = text.split()
    fields = [text[start : start + _CELL_WIDTH].strip() for start in range(0, len(text), _CELL_WIDTH)]
    cells = fields if len(text) % _CELL_WIDTH == 0 and list(filter(None, fields)) == words else words
    held = {f"c{number}": _cards(word) for number, word in enumerate(cells, 1) if word not in ("", "-", "*")}
    if any(name not in empty for name in held):
        raise NotationError(_("This board has more cells than {game} has.").format(game=variant.name))
    return held


def _foundations(variant: Variant, empty: Position, text: str) -> dict[str, Cards]:
    """Read "H-0 C-A D-5" or "- AC 5D", and put each pile on the first foundation that takes it.

    A card stands alone where a foundation may start with it, and else on the lower cards of its suit.
    """
    piles: dict[str, Cards] = {}
    for word in text.split():
        suit_and_rank = _FOUNDATION.fullmatch(word)
        if word == "-" or (suit_and_rank and suit_and_rank[2] == "0"):
            continue
        try:
            (top,) = _cards(suit_and_rank[2] + suit_and_rank[1] if suit_and_rank else word)
        except NotationError:
            message = _('"{word}" is not a foundation. Write its suit and top rank, such as H-5, or H-0.')
            raise NotationError(message.format(word=word[:20])) from None
        suit = tuple(Card(rank, top.suit) for rank in range(1, top.rank + 1))
        places = (
            {name: cards}
            for cards in ([suit] if suit_and_rank else [(top.up,), suit])
            for name in empty.names("foundation")
            if name not in piles and _builds(variant, name, cards)
        )
        if not (place := next(places, None)):
            raise NotationError(
                _("No foundation of {game} can hold {word}.").format(game=variant.name, word=word)
            )
        piles |= place
    return piles


def _builds(variant: Variant, foundation: str, cards: Cards) -> bool:
    accepts = variant.pile_rule(foundation).accepts
    return all(accepts and accepts(cards[:height], (card,)) for height, card in enumerate(cards))


def _check_cards(variant: Variant, position: Position) -> None:
    """Name every card that is missing or doubled."""
    deck, held = Counter(variant.rules.deck), Counter(card.up for cards in position.piles for card in cards)
    faults = [
        message.format(cards=format_cards(cards))
        for message, cards in (
            (_("Missing from the board: {cards}."), deck - held),
            (_("On the board too often: {cards}."), held - deck),
        )
        if cards
    ]
    if faults:
        raise NotationError(" ".join(faults))
