"""All that a player can do, without a screen. docs/front-ends.md shows how to build a front end on it."""

from importlib import import_module
from typing import TYPE_CHECKING

from fortyfold.app.events import Alert, Dealt, Event, Moved, Rewound, SavingChanged, SettingsChanged
from fortyfold.app.profile import Profile, list_games, use_chosen_language
from fortyfold.app.session import Outlook, Session
from fortyfold.app.targets import MoveTargets
from fortyfold.hints.hint import Hint
from fortyfold.layout.fitting import lay_out
from fortyfold.plugins.listing import Listing
from fortyfold.storage.records import Record
from fortyfold.storage.results import Result
from fortyfold.storage.settings import Settings
from fortyfold.storage.statistics import GameStatistics, Statistics

if TYPE_CHECKING:
    from fortyfold.app.boards import read_position
    from fortyfold.app.finding import Sighting
    from fortyfold.app.sharing import parse_deal
    from fortyfold.hints.review import Review
    from fortyfold.plugins.related import Related
    from fortyfold.standard.help import how_to_play
    from fortyfold.storage.dailies import Dailies
else:
    # A launch needs none of these, so each is imported when it is asked for.
    _MODULES = {
        "Dailies": "fortyfold.storage.dailies",
        "Related": "fortyfold.plugins.related",
        "Review": "fortyfold.hints.review",
        "Sighting": "fortyfold.app.finding",
        "how_to_play": "fortyfold.standard.help",
        "parse_deal": "fortyfold.app.sharing",
        "read_position": "fortyfold.app.boards",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULES[name]), name)

    def __dir__() -> list[str]:
        return [*globals(), *_MODULES]


__all__ = [
    "Alert",
    "Dailies",
    "Dealt",
    "Event",
    "GameStatistics",
    "Hint",
    "Listing",
    "MoveTargets",
    "Moved",
    "Outlook",
    "Profile",
    "Record",
    "Related",
    "Result",
    "Review",
    "Rewound",
    "SavingChanged",
    "Session",
    "Settings",
    "SettingsChanged",
    "Sighting",
    "Statistics",
    "how_to_play",
    "lay_out",
    "list_games",
    "parse_deal",
    "read_position",
    "use_chosen_language",
]
