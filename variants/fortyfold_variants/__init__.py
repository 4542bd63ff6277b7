"""The bundled games: plugins that use only what any other plugin can use."""

from pathlib import Path

from fortyfold.i18n import add_game_translations

TRANSLATIONS = Path(__file__).with_name("translations")

add_game_translations(TRANSLATIONS)
