"""Finding the games that are most like a given one, and saying how each differs."""

from contextlib import suppress

from attrs import frozen

from fortyfold.engine.variant import Variant
from fortyfold.errors import FortyfoldError
from fortyfold.help.differences import differences, plugin_differences
from fortyfold.i18n import _, game_text
from fortyfold.plugins.catalog import Catalog
from fortyfold.plugins.listing import Listing
from fortyfold.plugins.names import plain_name
from fortyfold.rulefile.schema import Rules

MOST_RELATED = 6
_MOST_SENTENCES = 3


@frozen
class Related:
    """A game that is like another."""

    id: str
    name: str
    difference: str  # a few short sentences about this game


def related_games(variant: Variant, catalog: Catalog) -> list[Related]:
    """Return the games of the same family whose rules differ least from those of `variant`, nearest first."""
    rules = variant.rules
    found = []
    for game in catalog.listings():
        if game.family == rules.family and game.address != rules.address:
            with suppress(FortyfoldError):  # a faulty file is nobody's relative
                other = catalog.rules_of(game.address)
                found.append((game, differences(rules, other), _plugins(rules) != _plugins(other)))
    found.sort(key=lambda each: (len(each[1]) + each[2], not each[0].featured, each[0].name))

    related = []
    for game, sentences, plugins_differ in found[:MOST_RELATED]:
        if plugins_differ and game.bundled:  # other people's plugins run only when their game is chosen
            with suppress(FortyfoldError):
                added, dropped = plugin_differences(variant, catalog.load(game.address))
                sentences = added + sentences + dropped
            if len(sentences) > _MOST_SENTENCES and game.summary:
                sentences = []  # a few sentences out of a plugin's rules make no sense, so the summary serves
        related.append(Related(game.id, game.name, _line(sentences, game)))
    return related


def _plugins(rules: Rules) -> object:
    """Return what a rule file adds by plugins and lists: equal for two games that use them alike."""
    lists = rules.limits, rules.builds, rules.pulls, rules.sets, rules.deal
    return {plain_name(name) for name in rules.plugins}, rules.tables, lists


def _line(sentences: list[str], game: Listing) -> str:
    if len(sentences) > _MOST_SENTENCES:
        return " ".join([*sentences[:_MOST_SENTENCES], _("It differs in more ways too.")])
    return " ".join(sentences) or game_text(game.summary) or _("It differs only in details.")
