"""Every page, by name."""

from collections.abc import Callable
from functools import partial

from fortyfold_kivy.screens.all_statistics import AllStatisticsPage
from fortyfold_kivy.screens.backup import BackupPage
from fortyfold_kivy.screens.deals import DealsPage
from fortyfold_kivy.screens.find import FindPage
from fortyfold_kivy.screens.gallery import GalleryPage
from fortyfold_kivy.screens.help import RulesPanel
from fortyfold_kivy.screens.house_rules import HouseRulesPage
from fortyfold_kivy.screens.looks import LooksPage
from fortyfold_kivy.screens.menu import MenuPage, PausedPage
from fortyfold_kivy.screens.my_games import MyGamesPage
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.screens.options import OptionsPage
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.screens.puzzles import PuzzlesPage
from fortyfold_kivy.screens.review import ReviewPage
from fortyfold_kivy.screens.shortcuts import ShortcutsPage
from fortyfold_kivy.screens.statistics import StatisticsPage
from fortyfold_kivy.screens.today import TodayPage
from fortyfold_kivy.screens.tours import ToursPage

PAGES: dict[str, Callable[[Navigator], Page]] = {
    "menu": MenuPage,
    "paused": PausedPage,
    "find": FindPage,
    "gallery": GalleryPage,
    "my games": MyGamesPage,
    "help": RulesPanel,
    "shortcuts": ShortcutsPage,
    "options": OptionsPage,
    "looks": LooksPage,
    "statistics": StatisticsPage,
    "all statistics": AllStatisticsPage,
    "today": TodayPage,
    "tours": ToursPage,
    "puzzles": PuzzlesPage,
    "review": ReviewPage,
    "review loss": partial(ReviewPage, search=True),
    "backup": BackupPage,
    "deals": DealsPage,
    "house rules": HouseRulesPage,
}
