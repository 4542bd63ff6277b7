"""Reading a line, and a move, as a player types it."""

import re
import sys
from typing import Literal

from fortyfold import DRAW, IllegalMoveError, Move, NotationError, Position, Variant
from fortyfold.app import MoveTargets
from fortyfold.i18n import _

_PILE = r"stock|waste|[tfcr][1-9][0-9]{0,2}"
_TYPED = re.compile(rf"({_PILE})(?: ?- ?| to | )({_PILE}|[fc])(?: ?x ?([1-9][0-9]{{0,2}}))?")
_ACTION = re.compile("do[: ] ?(.+)")
_ANY_OF_A_KIND: dict[str, Literal["foundation", "cell"]] = {"f": "foundation", "c": "cell"}
_SHORT = {"d": "draw", "m": "moves", "l": "look", "u": "undo", "h": "hint", "q": "quit", "?": "help"}


def next_line() -> str:
    """Return the next line that is not blank, tidied, with a command's short form written out."""
    while True:
        try:
            words = input("> " if sys.stdin.isatty() else "").lstrip("\ufeff").lower().split()
        except EOFError:
            return "quit"
        if words:
            return " ".join([_SHORT.get(words[0], words[0]), *words[1:]]).rstrip("?. ")


def read_move(variant: Variant, position: Position, text: str) -> Move:
    """Read a move in notation, where a bare f or c is any foundation or cell that takes the card."""
    if text == "draw":
        return DRAW
    if found := _ACTION.fullmatch(text):
        return variant.parse_move(f"do:{found[1].replace(' ', '-')}")
    found = _TYPED.fullmatch(text)
    if not found:
        message = _('"{text}" is neither a move, such as t3-t5, nor a command. Type help.')
        raise NotationError(message.format(text=text[:40]))
    source, target, count = found.groups()
    kind = _ANY_OF_A_KIND.get(target)
    targets = position.names(kind) if kind else (target,)
    if not targets:
        message = _("{game} has no cells.") if kind == "cell" else _("{game} has no foundations.")
        raise NotationError(message.format(game=variant.name))
    meant = [variant.parse_move(f"{source}-{each}x{count or 1}") for each in targets]
    near = [
        move
        for move in variant.legal_moves(position)
        if move.count and move.source == source and move.target in targets
    ]
    # A bare f takes a whole run as well as a card. A buried card is pulled only by its depth.
    from_top = [move for move in near if len(variant.moving(position, source, move.count)) == move.count]
    if exact := [move for move in near if move in meant or (kind and not count and move in from_top)]:
        return exact[0]
    held = MoveTargets(variant, position, source, meant[0].count)
    if reason := held.lift_refusal or held.veto_reason(targets):
        sentences = [reason]
    elif kind:
        refused = _("No cell takes that now.") if kind == "cell" else _("No foundation takes that now.")
        rules = {variant.pile_rule(each).description for each in targets}
        sentences = [refused, *rules] if len(rules) == 1 else [refused]  # one of several would mislead
    else:
        sentences = [str(variant.refusal(position, meant[0]))]
    if near:
        sentences.append(_("Did you mean {move}?").format(move=near[0]))
    raise IllegalMoveError(" ".join(sentences))
