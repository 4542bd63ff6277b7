"""What a name means when a player's game or plugin shares it with a bundled one.

The player's comes first. Ours is always `bundled:NAME`, and `NAME` means it only while the player has none.
"""

import tomllib
from collections.abc import Collection
from importlib.resources import files

from fortyfold.rulefile.spelling import find

PREFIX = "bundled:"

_OWN_PREFIX = "own:"
_FIRST_RELEASE = tomllib.loads(files(__package__).joinpath("first-release.toml").read_text(encoding="utf-8"))


def plain_name(name: str) -> str:
    """Return a name without its prefix."""
    return name.removeprefix(PREFIX).removeprefix(_OWN_PREFIX)


def resolve(name: str, addresses: Collection[str]) -> str | None:
    """Return the address that a written name means."""
    if name in addresses:
        return name
    own = (address for address in addresses if not address.startswith(PREFIX))
    if not name.startswith(PREFIX) and (found := find(plain_name(name), own)):
        return found
    return find(PREFIX + name.removeprefix(PREFIX), addresses)


def upgraded_address(address: str) -> str:
    """Return today's address of a game that Fortyfold 1.0 or 1.1 has stored."""
    return PREFIX + address if address in _FIRST_RELEASE["games"] else address


def name_in_rules(address: str) -> str:
    """Return how resolved rules name a plugin. Fingerprints are taken from that, so it never changes."""
    name = plain_name(address)
    if name not in _FIRST_RELEASE["plugins"]:
        return address
    return name if address.startswith(PREFIX) else _OWN_PREFIX + name


def plugin_address(name: str) -> str:
    """Return the address of a plugin that resolved rules name."""
    return PREFIX + name if name in _FIRST_RELEASE["plugins"] else name.removeprefix(_OWN_PREFIX)
