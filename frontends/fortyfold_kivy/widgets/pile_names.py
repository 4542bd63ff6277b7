"""The name of each pile, drawn over the cards for a game's author."""

from fortyfold_kivy import theme
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.controls import Drawn
from fortyfold_kivy.widgets.table import Table
from fortyfold_kivy.widgets.textures import draw_panel, draw_text, line_of_text


class PileNames(Drawn):
    def __init__(self, table: Table) -> None:
        super().__init__(size_hint=(None, None), size=(0, 0))
        self._table = table

    def draw(self) -> None:
        table, live = self._table, self._table.presenter.live
        for name, place in table.scene.geometry.places.items() if live and live.shows_names else ():
            label = line_of_text(name, dp(12), True)
            width, height = label.texture.width + dp(8), dp(18)
            # At the top right, where a fan does not cover it and it does not cover the card's index.
            x, y = table.x + place.right - width, table.top - place.y - height
            draw_panel(theme.GOLD, x, y, width, height, radius=6)
            draw_text(label, theme.ON_GOLD, x + width / 2, y + height / 2)
