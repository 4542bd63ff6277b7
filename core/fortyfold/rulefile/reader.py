"""Reading a rule file and the files that it extends into one `Rules`, with the faults found on the way."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from attrs import evolve

from fortyfold.errors import Fault, RuleError, UnknownGameError, UnknownKey
from fortyfold.i18n import _, listed
from fortyfold.model.cards import card_from
from fortyfold.rulefile.column_keys import Cells, Columns, Reserves
from fortyfold.rulefile.draft import MOST_PILES, Draft, faulty_keys, follows_from
from fortyfold.rulefile.foundation_keys import Foundations
from fortyfold.rulefile.schema import FORMAT, NOT_INHERITED, RESERVED_NAMES, RULE_FILE, Rules
from fortyfold.rulefile.shapes import ListOf, Named, Table
from fortyfold.rulefile.source import Source, key_path
from fortyfold.rulefile.spelling import canonical, did_you_mean, find, nearest
from fortyfold.rulefile.values import merged, read_table

LONGEST_CHAIN = 16
_Group = TypeVar("_Group", Columns, Foundations, Cells, Reserves)
_OUR_TABLES = tuple(key.name for key in RULE_FILE.keys if isinstance(key.shape, Table | Named))
_OUR_LISTS = tuple(
    key.name for key in RULE_FILE.keys if isinstance(key.shape, ListOf) and isinstance(key.shape.item, Table)
)


def entry(data: Mapping[str, Any], key: str) -> Any:
    """Return the value of a key, however it is spelt; None if it is not there."""
    written = find(key, data)
    return None if written is None else data[written]


def name_from(game_id: str) -> str:
    """Make a name from an id: "my-game" becomes "My Game"."""
    return " ".join(word[:1].upper() + word[1:] for word in game_id.replace("_", "-").split("-"))


def lineage(source: Source, parent_of: Callable[[str], Source], faults: list[Fault]) -> list[Source]:
    """Return a file and its ancestors, as far as they can be found."""
    chain = [source]
    while (parent := entry(chain[-1].data, "extends")) is not None:
        try:
            if not isinstance(parent, str):
                raise UnknownGameError(_("give the id of one game, in quotes."))
            found = parent_of(parent)
            labels = [each.label for each in chain]
            if found.label in labels:
                files = " → ".join([*labels, found.label])
                raise UnknownGameError(_("this makes a cycle: {files}.").format(files=files))
            if len(chain) == LONGEST_CHAIN:
                message = _("the chain is longer than the limit of {limit} files.")
                raise UnknownGameError(message.format(limit=LONGEST_CHAIN))
        except UnknownGameError as error:
            faults.append(_fault_in(chain[-1], "extends", str(error)))
            break
        except RuleError as error:
            message = _('"{game}" cannot be read.').format(game=parent)
            faults += [*error.faults, _fault_in(chain[-1], "extends", message)]
            break
        chain.append(found)
    return chain


def read_rules(source: Source, game_id: str, address: str, parent_of: Callable[[str], Source]) -> Draft:
    """Merge a file with its ancestors and read the result. `parent_of` finds the file of a game's id."""
    if not source.data:
        message = _("the file is empty. Start it with `extends`, or with [tableau].")
        raise RuleError(_fault_in(source, "", message))
    faults: list[Fault] = []
    chain = lineage(source, parent_of, faults)
    data: dict[str, Any] = {}
    plugins = [] if faults or entry(chain[-1].data, "plugins") else ["standard"]
    for each in reversed(chain):
        faults += format_faults(each, FORMAT)
        faults += duplicate_keys(each, each.data)
        hidden = ("format", "extends", *(() if each is source else NOT_INHERITED))
        own = {key: value for key, value in each.data.items() if not find(key, hidden)}
        named = entry(own, "plugins")
        if isinstance(named, list) and all(isinstance(name, str) for name in named):
            plugins += own.pop(find("plugins", own) or "")
        data = merged(data if _own_score(own) is not None else _without_optional_score(data), own)

    ours = (*RESERVED_NAMES, *_OUR_TABLES)
    tables = {key: value for key, value in data.items() if isinstance(value, dict) and not find(key, ours)}
    rules = read_table(RULE_FILE, {key: data[key] for key in data if key not in tables}, faults) or Rules()
    rules = evolve(
        rules,
        id=game_id,
        address=address,
        name=rules.name.strip() or name_from(game_id),
        # `standard` answers every question, so anywhere but first it would silence the plugins before it.
        plugins=tuple(sorted(dict.fromkeys(plugins), key=lambda name: canonical(name) != "standard")),
        foundations=_with_piles(rules.foundations),
        tableau=evolve(rules.tableau, groups=_with_piles(rules.tableau.groups)),
        cells=evolve(rules.cells, groups=_with_piles(rules.cells.groups)),
        reserves=evolve(rules.reserves, groups=_with_piles(rules.reserves.groups)),
        tables=tables,
    )
    faults += _size_faults(rules)
    faults += _without_faults(rules)
    faults += _missing_piles_faults(data, faulty_keys(faults))
    return Draft(rules, chain, faults)


def _own_score(data: Mapping[str, Any]) -> Any:
    scoring = entry(data, "scoring")
    return entry(scoring, "own") if isinstance(scoring, dict) else None


def _without_optional_score(parent: Mapping[str, Any]) -> Mapping[str, Any]:
    """Leave out an `optional` [scoring.own], so that a game can gain one and not change its children."""
    own = _own_score(parent)
    if not isinstance(own, dict) or entry(own, "optional") is not True:
        return parent
    scoring = {key: value for key, value in entry(parent, "scoring").items() if value is not own}
    return {**parent, find("scoring", parent) or "scoring": scoring}


def _with_piles(groups: Mapping[str, _Group]) -> dict[str, _Group]:
    """Leave out the groups that `piles = 0` has removed."""
    return {name: group for name, group in groups.items() if group.piles}


def unread_tables(rules: Rules) -> Iterator[UnknownKey]:
    """Yield a fault for each table that is neither ours nor was read by a plugin."""
    known = [*_OUR_TABLES, *rules.options]
    for table in rules.tables:
        if find(table, rules.options):
            continue
        if listed_key := find(table, _OUR_LISTS):  # no reserved names, since a plugin's table may have one
            message = _("is a list. Start each entry with [[{key}]], in double brackets.")
            yield UnknownKey(table, message.format(key=listed_key))
        else:
            sentences = (
                _("unknown table."),
                did_you_mean(table, known).strip() or _("If it is a plugin's, name the plugin in `plugins`."),
                _("This game's tables are {tables}.").format(tables=listed(known)),
            )
            near = nearest(table, known)
            yield UnknownKey(table, " ".join(sentences), meant=(near,) if near else ())


def _fault_in(source: Source, key: str, message: str) -> Fault:
    return Fault(key, message, file=source.label, line=source.line_of(key))


def format_faults(source: Source, known: int) -> Iterator[Fault]:
    """Yield a fault for a `format` that makes no sense. Raise one if it is newer than the `known`."""
    version = entry(source.data, "format")
    if type(version) is int and version > known:
        # Its other keys may mean things that we do not know, so this is the only fault to report.
        message = _("is {version}: this file needs a newer Fortyfold; this one reads format {known}.")
        raise RuleError(_fault_in(source, "format", message.format(version=min(version, 10**9), known=known)))
    if version is not None and (type(version) is not int or version < 1):
        message = _("use the whole number {known}, or leave it out.").format(known=known)
        yield _fault_in(source, "format", message)


def duplicate_keys(source: Source, data: Mapping[str, Any], path: str = "") -> Iterator[Fault]:
    """Yield a fault for each key of a table that is another spelling of an earlier one."""
    seen: dict[tuple[str, ...], str] = {}
    for key, value in data.items():
        if (first := seen.setdefault(key_path(key), key)) != key:
            message = _('"{first}" and "{second}" are the same key. Keep one.')
            yield _fault_in(source, path + key, message.format(first=first, second=key))
        if isinstance(value, dict):
            yield from duplicate_keys(source, value, f"{path}{key}.")


def _missing_piles_faults(data: Mapping[str, Any], faulty: set[tuple[str, ...]]) -> Iterator[Fault]:
    """Report a table that has keys but no `piles`: they would be ignored. `piles = 0` is no mistake."""
    messages = {
        "tableau": _("is missing. Say how many columns this group has."),
        "cells": _("is missing. Say how many cells there are."),
        "reserves": _("is missing. Say how many reserves there are."),
    }
    tables = []
    for kind, message in messages.items():
        if isinstance(keys := entry(data, kind), dict):
            own = {name: value for name, value in keys.items() if not isinstance(value, dict)}
            tables += [(f"{kind}.{name}", value, message) for name, value in keys.items()]
            tables += [] if kind == "tableau" else [(kind, own, message)]
    for table, keys, message in tables:
        is_missing = isinstance(keys, dict) and keys and not find("piles", keys)
        if is_missing and not follows_from(faulty, (f"{table}.piles", "extends")):
            yield Fault(f"{table}.piles", message)


def _without_faults(rules: Rules) -> Iterator[Fault]:
    left = list(evolve(rules, without=(), jokers=0).deck) if rules.without else []
    for text in rules.without:
        if (card := card_from(text)) is None:
            message = _('"{text}" is not a card. Write a rank and a suit, such as "QS" or "10H".')
            yield Fault("without", message.format(text=text[:20]))
        elif card not in left:
            yield Fault("without", _("the decks have no {card} left to take out.").format(card=card.label))
        else:
            left.remove(card)


def _size_faults(rules: Rules) -> Iterator[Fault]:
    if rules.pile_count > MOST_PILES:
        message = _("the game has {count} piles, and the limit is {limit}.")
        inputs = ("tableau", "cells", "reserves")
        yield Fault("foundations", message.format(count=rules.pile_count, limit=MOST_PILES), inputs)
    for key, words in (("suits", rules.suits), ("ranks", rules.ranks)):
        if not words or len(set(words)) < len(words):
            yield Fault(key, _("list at least one, and each only once. For more cards, raise `decks`."))
