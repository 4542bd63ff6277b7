"""A game as one self-contained TOML text, to pass on or to keep."""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import tomli_w
from attrs import evolve, frozen

from fortyfold.engine.game import Game
from fortyfold.engine.lines import MOST_MOVES, MoveTree
from fortyfold.engine.scoring import GameScoring
from fortyfold.engine.variant import Variant
from fortyfold.errors import Fault, FortyfoldError, NotationError, RuleError, SaveError
from fortyfold.i18n import _, listed
from fortyfold.model.position import Position
from fortyfold.model.shuffling import LAST_DEAL
from fortyfold.plugins.catalog import Catalog
from fortyfold.plugins.names import plain_name
from fortyfold.rulefile.reader import entry
from fortyfold.rulefile.shapes import Between
from fortyfold.rulefile.source import Source, key_path
from fortyfold.rulefile.spelling import find
from fortyfold.rulefile.values import structure
from fortyfold.rulefile.writer import resolved
from fortyfold.storage.reader import as_played, replay_line

FORMAT = 2
LARGEST_EXPORT = 64 * 1024 * 1024  # room for a game of `MOST_MOVES`
MOST_SECONDS = 10**9

_BULKY_KEYS = ("moves", "joined", "lines", "rules", "first", "end")


@frozen
class _Heading:
    format: Annotated[int, Between(1, FORMAT)]
    game: str
    deal: Annotated[int, Between(0, LAST_DEAL)]
    scoring: GameScoring | None = None
    seconds: float = 0.0
    assisted: bool = False
    hints: Annotated[int, Between(0, 10**9)] = 0
    undos: Annotated[int, Between(0, 10**9)] = 0


def export_game(game: Game) -> str:
    """Return a game as TOML, with its moves up to the current position, and its other lines if it has any."""
    variant = game.variant
    data: dict[str, Any] = {
        "format": FORMAT,
        "game": _plain_id(variant.id),
        "deal": game.deal,
        "scoring": game.scoring,
        "seconds": game.seconds * 1000 // 1 / 1000,  # rounding up could change the score
        "assisted": game.assisted,
        "hints": game.hints_used,
        "undos": game.undos_used,
        "moves": [str(move) for move in game.moves],
        "joined": [number for number, step in enumerate(game.steps[: game.cursor], 1) if step.joined],
        "rules": resolved(variant.rules),
    }
    if len(game.tree) > game.cursor or game.bookmarks:
        data["lines"] = str(game.tree)
    if game.first != variant.deal(game.deal):
        data["first"] = variant.write_position(game.first)
    # Last, so that a text cut short anywhere is noticed.
    data["end"] = {"moves_digest": _digest(game), "position": variant.write_position(game.position)}
    return tomli_w.dumps(data)


def import_game(source: str | Path | BinaryIO, catalog: Catalog) -> Game:
    """Return the game in a TOML text, file or stream, checked move by move. Raise `SaveError` if it fails."""
    try:
        parsed = _parsed(source)
    except RuleError as error:
        raise SaveError(str(error)) from error
    try:
        return _game_in(parsed, catalog)
    except RuleError as error:
        raise SaveError(str(RuleError(*(_located(fault, parsed) for fault in error.faults)))) from error
    except FortyfoldError as error:
        raise SaveError(f"{parsed.label}: {error}") from error


def _parsed(source: str | Path | BinaryIO) -> Source:
    if isinstance(source, Path):
        return Source.read(source, LARGEST_EXPORT)
    if not isinstance(source, str):
        source = Source.decode(source.read(LARGEST_EXPORT + 1), "stdin", LARGEST_EXPORT).text
    unfenced = re.sub(r"\A\s*```\w*", "", source).rstrip().removesuffix("```")  # from a chat
    return Source.parse(unfenced, _("The exported game"), LARGEST_EXPORT)


def _located(fault: Fault, source: Source) -> Fault:
    """Return a fault with its place in the export. One that names a file comes from the table [rules]."""
    key = f"rules.{fault.key}".rstrip(".") if fault.file else fault.key
    return evolve(fault, key=key, file=source.label, line=source.line_of(key))


def _game_in(source: Source, catalog: Catalog) -> Game:
    data = source.data
    heading = _heading_of(data)
    steps, end = _steps_of(data), _table(data, "end")

    def replay(rules: Mapping[str, Any]) -> Game:
        variant = _variant_of(rules, _plain_id(heading.game), catalog)
        first = _position(variant, _table(data, "first"), "first") if find("first", data) else None
        position = _position(variant, _table(end, "position"), "end.position")
        game = Game(variant, heading.deal, first=first, scoring=heading.scoring)
        node = 0
        for move, joined in steps:
            node = game.tree.add(node, move.strip().lower(), joined=joined)
        replay_line(game, node)
        # Moves that were edited by hand end elsewhere, and have been judged one by one all the same.
        if entry(end, "moves_digest") in (None, _digest(game)) and game.position != position:
            message = _(
                "Its moves do not lead to the position under [end]. It has been altered, or one of its "
                "plugins ({plugins}) differs from the one that it was played with."
            )
            raise SaveError(message.format(plugins=listed(variant.rules.plugins)))
        return game

    game = as_played(_table(data, "rules"), replay)
    if find("lines", data):
        game.tree.merge(_tree_of(entry(data, "lines")))
    game.assisted, game.imported = heading.assisted, True
    game.hints_used, game.undos_used = heading.hints, heading.undos
    game.set_clock(heading.seconds)
    return game


def _tree_of(lines: object) -> MoveTree:
    with suppress(ValueError):
        if isinstance(lines, str):
            return MoveTree(lines)
    raise RuleError(Fault("lines", _("is not as Fortyfold writes it. Delete it to read only `moves`.")))


def _variant_of(rules: Mapping[str, Any], game_id: str, catalog: Catalog) -> Variant:
    variant = catalog.restore(rules, game_id, game_id)
    address = catalog.address_for(variant.rules)
    return variant if address == game_id else catalog.restore(rules, game_id, address)


def _position(variant: Variant, written: Mapping[str, Any], key: str) -> Position:
    try:
        return variant.read_position(written)
    except NotationError as error:
        raise RuleError(Fault(key, str(error))) from error


def _heading_of(data: Mapping[str, Any]) -> _Heading:
    version = entry(data, "format")
    if type(version) is int and version > FORMAT:
        message = _("It is from a newer release of Fortyfold; this one reads format {number}.")
        raise SaveError(message.format(number=FORMAT))
    if find("moves", data) is None:
        raise SaveError(_("It has no `moves`, so it is not an exported game. `fortyfold export` writes one."))
    if len({key_path(key) for key in data}) < len(data):
        raise SaveError(_("It sets a key twice, in two spellings. Keep one."))
    faults: list[Fault] = []
    heading = structure(_Heading, {key: data[key] for key in data if not find(key, _BULKY_KEYS)}, faults)
    if heading and not 0 <= heading.seconds <= MOST_SECONDS:
        faults.append(Fault("seconds", _("use a number from 0 to {most}.").format(most=MOST_SECONDS)))
    if faults or heading is None:
        raise RuleError(*faults[:5])
    return heading


def _steps_of(data: Mapping[str, Any]) -> list[tuple[str, bool]]:
    moves, joined = entry(data, "moves"), entry(data, "joined") if find("joined", data) else []
    if not _is_list_of(str, moves):
        raise RuleError(Fault("moves", _('must be a list of moves in quotes, such as ["t3-t5", "draw"].')))
    if len(moves) > MOST_MOVES:
        message = _("It has {count} moves, and the limit is {most}.")
        raise SaveError(message.format(count=len(moves), most=MOST_MOVES))
    if not _is_list_of(int, joined):
        raise RuleError(Fault("joined", _("must be a list of move numbers.")))
    numbers = set(joined)
    return [(move, number in numbers) for number, move in enumerate(moves, 1)]


def _is_list_of(kind: type, value: object) -> bool:
    return isinstance(value, list) and all(type(item) is kind for item in value)


def _table(data: Mapping[str, Any], key: str) -> dict[str, Any]:
    table = entry(data, key)
    if not isinstance(table, dict):
        raise SaveError(_("Its table `{table}` is missing. Was all of it copied?").format(table=key))
    return table


def _digest(game: Game) -> str:
    return hashlib.sha256(" ".join(map(str, game.moves)).encode()).hexdigest()[:16]


def _plain_id(text: str) -> str:
    """Return an id that cannot be taken for a path, since it may become the imported game's address."""
    name = plain_name(text.strip())[:100]
    return re.sub(r"(?i)[/\\\x00-\x1f\ud800-\udfff]|\.(?=toml$)", "-", name) or "imported"
