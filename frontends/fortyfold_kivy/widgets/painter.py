"""Draws a scene as canvas rectangles. In a drag or a glide, only those that move are touched."""

from collections.abc import Iterable
from typing import Any

from kivy.graphics import BorderImage, Canvas, Color, PopMatrix, PushMatrix, Rectangle, Rotate

from fortyfold_kivy import theme
from fortyfold_kivy.table.boxes import Box
from fortyfold_kivy.table.scene import Light, Scene
from fortyfold_kivy.table.sprites import Sprite
from fortyfold_kivy.theme import Colour, dp
from fortyfold_kivy.widgets.atlas import Atlas
from fortyfold_kivy.widgets.textures import draw_panel, draw_text, line_of_text

_LIGHTS: dict[Light, Colour] = {
    "target": (*theme.GOLD[:3], 0.75),
    "aim": (1, 0.72, 0.1, 1),
    "hint": (1, 0.72, 0.1, 1),
    "focus": (0.15, 0.65, 1, 1),
    "hover": (*theme.GOLD[:3], 0.5),
}


class Painter:
    def __init__(self, widget: Any, scene: Scene) -> None:
        self._widget, self._scene = widget, scene
        self.atlas = Atlas(*self._style())
        self._lying, self._lights, self._raised = Canvas(), Canvas(), Canvas()
        for layer in (self._lying, self._lights, self._raised):
            widget.canvas.add(layer)
        self.drawn: dict[Sprite, tuple[Any, Any]] = {}  # the rectangles of its shadow and its face
        self._lit: list[tuple[Box, Light]] = []

    def refresh_atlas(self) -> None:
        if self.atlas.style != self._style():
            self.atlas = Atlas(*self._style())
        self.draw_all()

    def draw_all(self) -> None:
        scene = self._scene
        lying, raised = (list(scene.sprites), []) if scene.angles else scene.sprites.to_draw(scene.raised())
        self.drawn = {}
        self._lying.clear()
        self._raised.clear()
        with self._lying:
            Color(1, 1, 1, 1)
            for box, sign in scene.places():
                Rectangle(texture=self.atlas.place(sign), **self._rectangle(box))
            self._draw_cards(lying)
            self._draw_stock_count()
        with self._raised:
            if scene.hand.spread:
                Color(0, 0, 0, 0.72)
                Rectangle(pos=self._widget.pos, size=self._widget.size)
            Color(1, 1, 1, 1)
            self._draw_cards(raised)
            if scene.session.game.won and not scene.session.watching and not scene.hand.spread:
                self._draw_praise()
        self.draw_lights(anyway=True)

    def move(self, sprites: Iterable[Sprite]) -> None:
        for sprite in sprites:
            if sprite in self.drawn:
                self._place(sprite, *self.drawn[sprite])

    def draw_lights(self, anyway: bool = False) -> None:
        lit = list(self._scene.lights())
        if lit == self._lit and not anyway:
            return
        self._lit = lit
        self._lights.clear()
        corner = self.atlas.margin + self.atlas.size[0] // 5
        with self._lights:
            for box, light in lit:
                Color(*_LIGHTS[light])
                for _ in range(1 if light in ("hover", "target") else 2):  # twice over is brighter
                    BorderImage(
                        texture=self.atlas.glow,
                        border=(corner,) * 4,
                        **self._rectangle(box, self.atlas.margin),
                    )

    def _style(self) -> tuple[tuple[int, int], bool, str, bool]:
        geometry = self._scene.geometry
        return geometry.card_size, geometry.compact, theme.look.back, theme.look.four_color

    def _rectangle(self, box: Box, margin: float = 0) -> dict[str, tuple[float, float]]:
        return {
            "pos": (self._widget.x + box.x - margin, self._widget.top - box.bottom - margin),
            "size": (box.width + 2 * margin, box.height + 2 * margin),
        }

    def _draw_cards(self, sprites: list[Sprite]) -> None:
        below: Sprite | None = None
        for sprite in sprites:
            if angle := self._scene.angles.get(sprite):
                x, y = self._scene.geometry.box_at(sprite.at).center
                PushMatrix()
                Rotate(angle=angle, origin=(self._widget.x + x, self._widget.top - y))
            # Shadows stacked on one spot would add up to a black rim.
            stacked = below and abs(below.at[0] - sprite.at[0]) + abs(below.at[1] - sprite.at[1]) <= 2
            shadow = None if stacked and not sprite.flying else Rectangle(texture=self.atlas.shadow)
            self.drawn[sprite] = shadow, Rectangle()
            self._place(sprite, *self.drawn[sprite])
            below = sprite
            if angle:
                PopMatrix()

    def _place(self, sprite: Sprite, shadow: Any, face: Any) -> None:
        width, height = self._scene.geometry.card_size
        shown = width * sprite.squeeze
        x, y = self._widget.x + sprite.at[0] + (width - shown) / 2, self._widget.top - sprite.at[1] - height
        face.texture, face.pos, face.size = self.atlas.card(sprite.showing), (x, y), (shown, height)
        if shadow:
            margin = self.atlas.margin
            shadow.pos = x - margin, y - margin - (margin // 2 if sprite.flying else 0)
            shadow.size = shown + 2 * margin, height + 2 * margin

    def _draw_stock_count(self) -> None:
        geometry, cards = self._scene.geometry, self._scene.session.game.position.get("stock")
        if not cards or self._scene.angles:
            return
        box = geometry.group_box("stock", cards)
        size = max(round(box.width * 0.16), dp(12))
        label = line_of_text(str(len(cards)), size, True)
        width, height = label.texture.width + size, size * 1.5
        x, y = self._widget.x + box.center[0], self._widget.top - box.y - box.height * 0.78
        draw_panel((0, 0, 0, 0.72), x - width / 2, y - height / 2, width, height, radius=99)
        draw_text(label, theme.TEXT, x, y)

    def _draw_praise(self) -> None:
        widget = self._widget
        label = line_of_text("You won!", max(int(min(widget.size) * 0.075), 8), True)
        x, y = widget.center_x, widget.center_y + self._scene.geometry.covered / 2
        draw_text(label, (0, 0, 0, 0.35), x, y - dp(2))
        draw_text(label, theme.GOLD, x, y)
