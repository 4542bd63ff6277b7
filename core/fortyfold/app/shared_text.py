"""Reading deals and whole games as players type or paste them."""

import re

from fortyfold.app.dealer import Dealer
from fortyfold.engine.game import Game
from fortyfold.engine.variant import Variant
from fortyfold.errors import NotationError, UnknownGameError
from fortyfold.i18n import _
from fortyfold.model.shuffling import checked_deal
from fortyfold.plugins.search import named

_DEAL = re.compile(r"(?:(.{1,100}?)\s*#|#|deal\s)?\s*([0-9][0-9,' ]{0,30})", re.IGNORECASE)


def parse_deal(text: str) -> int:
    """Read a deal number, such as "42" or "#42". Raises `NotationError`."""
    digits = text.strip().removeprefix("#")
    return checked_deal(int(digits) if digits.isdecimal() and len(digits) < 100 else None)


def read_shared(text: str, current: Variant, dealer: Dealer) -> Game:
    """Return the game in a deal number of the `current` game, in "FreeCell #617", or in an export."""
    text, profile = text.strip(), dealer.profile
    if found := _DEAL.fullmatch(text):
        name, number = found[1], parse_deal(re.sub(r"\D", "", found[2]))
        if name in (None, current.id):
            return dealer.deal(dealer.reload(current), number)
        if game := named(profile.games(), name):  # pasted text names a game, never a path
            return dealer.deal(profile.load(game.address), number)
        raise UnknownGameError(_('There is no game "{game}" here.').format(game=name))
    if "\n" not in text:
        raise NotationError(
            _("That is not a deal. Give a number such as 42, or paste a copied deal or game.")
        )
    return profile.read_export(text)
