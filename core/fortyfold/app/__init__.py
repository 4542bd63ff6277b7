"""All that a player can do, without a screen. docs/front-ends.md shows how to build a front end on it."""

from fortyfold.app.boards import read_position
from fortyfold.app.events import (
    Alert,
    Dealt,
    Event,
    Moved,
    Rewound,
    SavingChanged,
    SettingsChanged,
    StopReached,
)
from fortyfold.app.lesson import Lesson
from fortyfold.app.milestones import Milestone
from fortyfold.app.profile import Profile, list_games, use_chosen_language
from fortyfold.app.session import Outlook, Session
from fortyfold.app.shared_text import parse_deal
from fortyfold.app.sightings import Sighting
from fortyfold.app.summaries import describe_help, describe_line, describe_rating
from fortyfold.app.targets import MoveTargets
from fortyfold.app.today import Challenge, Today
from fortyfold.engine.jobs import Job
from fortyfold.engine.lines import Line
from fortyfold.engine.pile_places import PilePlaces
from fortyfold.help import goal_of, how_to_play, rule_of_pile
from fortyfold.hints.hint import Hint
from fortyfold.hints.review import Review
from fortyfold.layout.arrangement import Layout, lay_out
from fortyfold.plugins.listing import Listing
from fortyfold.plugins.related import Related
from fortyfold.plugins.solver_files import WinShare
from fortyfold.storage.dailies import Dailies
from fortyfold.storage.records import Record
from fortyfold.storage.results import Result
from fortyfold.storage.settings import Settings
from fortyfold.storage.statistics import Bests, GameStatistics, Statistics

__all__ = [
    "Alert",
    "Bests",
    "Challenge",
    "Dailies",
    "Dealt",
    "Event",
    "GameStatistics",
    "Hint",
    "Job",
    "Layout",
    "Lesson",
    "Line",
    "Listing",
    "Milestone",
    "MoveTargets",
    "Moved",
    "Outlook",
    "PilePlaces",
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
    "StopReached",
    "Today",
    "WinShare",
    "describe_help",
    "describe_line",
    "describe_rating",
    "goal_of",
    "how_to_play",
    "lay_out",
    "list_games",
    "parse_deal",
    "read_position",
    "rule_of_pile",
    "use_chosen_language",
]
