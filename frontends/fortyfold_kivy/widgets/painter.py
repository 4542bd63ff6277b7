"""Draws a scene. The cards are two meshes over one atlas: those that lie, and those that are raised."""

from functools import lru_cache
from math import cos, radians, sin
from typing import Any

from kivy.graphics import (
    BorderImage,
    Canvas,
    Color,
    Mesh,
    PopMatrix,
    PushMatrix,
    Rectangle,
    Scale,
    StencilPop,
    StencilPush,
    StencilUnUse,
    StencilUse,
    Translate,
)

from fortyfold_kivy import theme
from fortyfold_kivy.art.card_style import face_style
from fortyfold_kivy.table.boxes import Box
from fortyfold_kivy.table.scene import Light, Scene
from fortyfold_kivy.table.sprites import Sprite
from fortyfold_kivy.theme import Colour, dp
from fortyfold_kivy.widgets.atlas import Atlas, AtlasStyle, Region
from fortyfold_kivy.widgets.textures import cut_to_lines, draw_panel, draw_text, line_of_text, wrapped_text

_LIGHTS: dict[Light, Colour] = {
    "target": (1, 0.72, 0.1, 1),
    "aim": (0.45, 1, 0.5, 1),
    "hint": (1, 0.72, 0.1, 1),
    "goal": (0.45, 1, 0.5, 1),
    "focus": (0.15, 0.65, 1, 1),
    "hover": (*theme.GOLD[:3], 0.5),
}


class Painter:
    def __init__(self, widget: Any, scene: Scene) -> None:
        self._widget, self._scene = widget, scene
        self.atlas = Atlas(self._style())
        self._places, self._marks, self._lights = Canvas(), Canvas(), Canvas()
        self.lying, self.raised = Mesh(mode="triangles"), Mesh(mode="triangles")
        self.felt = Canvas()  # for what is printed beneath the cards, and zooms with them
        layers = (
            self.felt,
            self._places,
            _white(),
            self.lying,
            self._marks,
            self._lights,
            _white(),
            self.raised,
        )
        for layer in layers:
            widget.canvas.add(layer)
        self._shown_view: object = None
        self._above: list[Sprite] = []
        self._lit: object = None

    def refresh_atlas(self) -> None:
        """Paint the cards again if their size or look has changed, and draw everything."""
        if self.atlas.style != self._style():
            self.atlas = Atlas(self._style())
        self.draw_all()

    def draw_all(self) -> None:
        """Draw the places, the captions, the cards and the lights."""
        scene = self._scene
        self.draw_view()
        for layer in (self._places, self._marks):
            layer.clear()
        with self._places:
            _white()
            for box, sign in scene.places():
                Rectangle(
                    texture=self.atlas.place(sign, (int(box.width), int(box.height))), **self._rectangle(box)
                )
        with self._marks:
            self._draw_words()
            spread = scene.pointer.spread
            if spread and spread not in scene.presenter.game.position.names("tableau"):  # keep those in sight
                ground = self._rectangle(Box.around(scene.pointer.spots(spread)), dp(10))
                draw_panel((*theme.look.surface[:3], 0.97), *ground["pos"], *ground["size"])
            elif spread or scene.found():
                Color(*theme.look.surface[:3], 0.94 if spread else 0.55)
                Rectangle(pos=self._widget.pos, size=self._widget.size)
        self.draw_cards()
        self.draw_lights(anyway=True)

    def draw_view(self) -> None:
        """Zoom and pan all that is drawn, and keep it off the toolbar. This is all that a pinch changes."""
        widget, view = self._widget, self._scene.view
        shown = (view.visible, *widget.pos) if view.zoom > 1 else None
        if shown == self._shown_view:
            return
        self._shown_view = shown
        widget.canvas.before.clear()
        widget.canvas.after.clear()
        if not shown:
            return
        with widget.canvas.before:
            StencilPush()
            Rectangle(pos=widget.pos, size=widget.size)
            StencilUse()
            PushMatrix()
            Scale(view.zoom, view.zoom, 1, origin=(widget.x, widget.top))
            Translate(-view.visible.x, view.visible.y)
        with widget.canvas.after:
            PopMatrix()
            StencilUnUse()
            Rectangle(pos=widget.pos, size=widget.size)
            StencilPop()

    def draw_cards(self) -> None:
        """Draw the cards, which is all that an animation changes."""
        scene = self._scene
        lying, self._above = (
            (list(scene.sprites), []) if scene.celebrating else scene.sprites.to_draw(scene.raised())
        )
        self._fill(self.lying, lying)
        self.draw_raised()

    def draw_raised(self) -> None:
        """Draw the raised cards, which is all that a drag changes."""
        self._fill(self.raised, self._above)

    def draw_lights(self, anyway: bool = False) -> None:
        """Draw the lights and the piles' tags if they have changed, or `anyway`."""
        lit, tags = list(self._scene.lights()), list(self._scene.tags())
        if (lit, tags) == self._lit and not anyway:
            return
        self._lit = lit, tags
        self._lights.clear()
        corner = self.atlas.margin + self.atlas.size[0] // 5
        with self._lights:
            for box, light in lit:
                Color(*_LIGHTS[light])
                for _layer in range(1 if light == "hover" else 2):  # twice over is brighter
                    BorderImage(
                        texture=self.atlas.glow,
                        border=(corner,) * 4,
                        **self._rectangle(box, self.atlas.margin),
                    )
            for box, text in tags:
                self._draw_tag(box, text)

    def _style(self) -> AtlasStyle:
        geometry = self._scene.geometry
        sizes = {geometry.card_size, *((int(box.width), int(box.height)) for box in geometry.places.values())}
        return AtlasStyle(tuple(sorted(sizes)), face_style(geometry), theme.look.back, self._scene.view.zoom)

    def _rectangle(self, box: Box, margin: float = 0) -> dict[str, tuple[float, float]]:
        return {
            "pos": (self._widget.x + box.x - margin, self._widget.top - box.bottom - margin),
            "size": (box.width + 2 * margin, box.height + 2 * margin),
        }

    def _fill(self, mesh: Mesh, sprites: list[Sprite]) -> None:
        atlas, margin = self.atlas, self.atlas.margin
        left, top = self._widget.x, self._widget.top
        vertices: list[float] = []
        shadow_x = shadow_y = -100.0
        for sprite in sprites:
            at_x, at_y, width, height = sprite.at
            if not width:
                continue
            x, y = left + at_x + width / 2, top - at_y - height / 2
            across, up, angle = width * sprite.squeeze / 2, height / 2, sprite.angle
            # Shadows that lie on one another would make a black rim.
            if sprite.flying or abs(x - shadow_x) + abs(y - shadow_y) > margin / 2:
                drop = margin // 2 if sprite.flying else 0
                reach = margin * width / atlas.size[0]  # a card that has shrunk casts less
                vertices += _quad(atlas.shadow, x, y - drop, across + reach, up + reach, angle)
                shadow_x, shadow_y = x, y
            vertices += _quad(atlas.card(sprite.showing, sprite.goal[2:]), x, y, across, up, angle)
            if sprite.dimmed and not sprite.flying:
                vertices += _quad(atlas.shade, x, y, across, up, angle)
        mesh.texture, mesh.vertices = atlas.texture, vertices
        mesh.indices = _triangles(len(vertices) // 16)

    def _draw_words(self) -> None:
        """Draw the badges and captions at their zoomed size, and shrink them back, so that they are sharp."""
        zoom = self.atlas.style.zoom
        PushMatrix()
        Scale(1 / zoom, 1 / zoom, 1, origin=(self._widget.x, self._widget.top))
        for words, draw in (
            (self._scene.badges(), self._draw_badge),
            (self._scene.captions(), self._draw_caption),
        ):
            for box, text in words:
                draw(Box(*(length * zoom for length in box)), text)
        PopMatrix()

    def _draw_badge(self, card: Box, text: str) -> None:
        size = max(round(card.width * 0.16), dp(12))
        label = line_of_text(text, size, True)
        width, height = label.texture.width + size, size * 1.5
        x, y = self._widget.x + card.center[0], self._widget.top - card.y - card.height * 0.82
        draw_panel((0, 0, 0, 0.72), x - width / 2, y - height / 2, width, height, radius=99)
        draw_text(label, theme.TEXT, x, y)

    def _draw_tag(self, place: Box, text: str) -> None:
        """Draw at a place's top right, where a fan does not cover it and it hides no card's index."""
        size = min(max(round(place.width * 0.18), dp(11)), dp(16))
        label = line_of_text(text, size, True)
        width, height = max(label.texture.width + size / 2, size * 1.3), size * 1.4
        x, y = self._widget.x + place.right - width, self._widget.top - place.y - height
        draw_panel(theme.GOLD, x, y, width, height, radius=6)
        draw_text(label, theme.ON_GOLD, x + width / 2, y + height / 2)

    def _draw_caption(self, box: Box, text: str) -> None:
        size, width = (
            max(min(round(box.width * 0.24), dp(22), int(box.height * 0.8)), dp(11)),
            int(box.width * 1.06),
        )
        label = line_of_text(text, size, True)
        if label.texture.width > width:
            size = max(min(int(size * width / label.texture.width), size), dp(9))
            label = line_of_text(text, size, False, width)
            if (lines := int(box.height / size / 1.2)) > 1:
                label = wrapped_text(cut_to_lines(text, size, width, lines), size, width)
        draw_text(label, theme.TEXT, self._widget.x + box.center[0], self._widget.top - box.center[1])


def _white() -> Color:
    return Color(1, 1, 1, 1)


def _quad(region: Region, x: float, y: float, across: float, up: float, degrees: float) -> list[float]:
    """Return the corners around a centre, clockwise from the top left, each with its place in the atlas."""
    left, top, right, bottom = region
    cosine, sine = (cos(radians(degrees)), sin(radians(degrees))) if degrees else (1, 0)
    ax, ay, ux, uy = across * cosine, across * sine, -up * sine, up * cosine
    return [
        *(x - ax + ux, y - ay + uy, left, top),
        *(x + ax + ux, y + ay + uy, right, top),
        *(x + ax - ux, y + ay - uy, right, bottom),
        *(x - ax - ux, y - ay - uy, left, bottom),
    ]


@lru_cache(maxsize=16)
def _triangles(quads: int) -> list[int]:
    return [4 * quad + corner for quad in range(quads) for corner in (0, 1, 2, 2, 3, 0)]
