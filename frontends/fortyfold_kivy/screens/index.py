"""Every page, by name."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from fortyfold_kivy.screens.deals import DealsPage
from fortyfold_kivy.screens.gallery import GalleryPage
from fortyfold_kivy.screens.help import HelpPage, ShortcutsPage
from fortyfold_kivy.screens.house_rules import HouseRulesPage
from fortyfold_kivy.screens.menu import MenuPage, PausedPage
from fortyfold_kivy.screens.options import OptionsPage
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.screens.statistics import StatisticsPage

if TYPE_CHECKING:
    from fortyfold_kivy.screens.shell import Shell

PAGES: dict[str, Callable[["Shell"], Page]] = {
    "menu": MenuPage,
    "paused": PausedPage,
    "gallery": GalleryPage,
    "help": HelpPage,
    "shortcuts": ShortcutsPage,
    "options": OptionsPage,
    "statistics": StatisticsPage,
    "deals": DealsPage,
    "house rules": HouseRulesPage,
}
