"""The looks of the cards, the table and a win: ours, and the player's own pictures."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from kivy.clock import Clock
from kivy.uix.widget import Widget
from PIL import Image

from fortyfold.app import Job
from fortyfold.i18n import N_, _, pgettext
from fortyfold_kivy import theme
from fortyfold_kivy.art import bitmaps, importing
from fortyfold_kivy.art.card_style import chosen_style
from fortyfold_kivy.screens.dialogs import ConfirmPage
from fortyfold_kivy.screens.files import ask_for_file, ask_for_folder
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.screens.options import SettingsPage, translated
from fortyfold_kivy.system import documents
from fortyfold_kivy.widgets import swatches
from fortyfold_kivy.widgets.controls import PushButton
from fortyfold_kivy.widgets.parts import flow, heading, note
from fortyfold_kivy.widgets.swatches import Swatch

_DECKS = {"classic": N_("Classic"), "poster": N_("Poster"), "midnight": N_("Midnight")}
_DECKS_BACKS = {"classic": "navy", "poster": "poster", "midnight": "midnight"}
_FACES = {"classic": N_("With pictures"), "plain": N_("Plain"), "large": N_("Large print")}
_BACKS = {
    "navy": N_("Navy"),
    "crimson": N_("Crimson"),
    "forest": N_("Forest"),
    "charcoal": N_("Charcoal"),
    "poster": N_("Poster"),
    "midnight": N_("Midnight"),
}
_TABLES = {
    "green": N_("Green"),
    "blue": N_("Blue"),
    "wine": N_("Wine"),
    "dark": N_("Dark"),
    "teal": N_("Teal"),
    "violet": N_("Violet"),
    "walnut": N_("Walnut"),
    "slate": N_("Slate"),
}
_CELEBRATIONS = {
    "wheel": N_("Wheel"),
    "fountain": N_("Fountain"),
    "fireworks": N_("Fireworks"),
    "ribbon": N_("Ribbon"),
    "heart": N_("Heart"),
}


class LooksPage(SettingsPage):
    """A swatch for each deck, back, table and celebration. It is named "setting: value"."""

    title = N_("Cards and table")

    def __init__(self, shell: Navigator) -> None:
        super().__init__(shell)
        self._own = self.profile.own_pictures
        self._reading: Job[None] | None = None  # a deck that is being added
        self._read_soon = Clock.create_trigger(self._read_a_card, 0)

    def content(self) -> Iterator[Widget]:
        yield heading(_("Deck"))
        yield self._swatches("deck", _DECKS, (2, 3), _deck_picture)
        folder = {} if documents.HAS_PICKER else {"folder": _("Add a folder of cards")}
        yield self._buttons("deck", {"zip": _("Add a zip file of cards"), **folder})
        yield self._choice("face", _("Card faces"), translated(_FACES))
        yield self._switch("four_color", _("Four-colour deck"), _("Orange diamonds and blue clubs"))

        yield heading(_("Card backs"))
        yield self._swatches("back", _BACKS, (3, 6), swatches.back_picture)
        yield self._buttons("back", {"picture": _("Add a picture")})

        yield heading(pgettext("the cloth that cards lie on", "Table"))
        yield self._swatches("table", _TABLES, (3, 4), swatches.table_picture)
        yield self._buttons("table", {"picture": _("Add a picture")})

        yield heading(_("When you win"))
        yield from self._celebrations()

    def _swatches(
        self,
        kind: str,
        ours: Mapping[str, str],
        columns: tuple[int, int],
        paint: Callable[[str | Path, int], Image.Image],
    ) -> Widget:
        width = Swatch.picture_width(self.inner, *columns)
        chosen = self._chosen_file(kind) or getattr(self.profile.settings, kind)
        looks: dict[str | Path, str] = dict(translated(ours).items())
        looks |= dict.fromkeys(self._own.files(kind), _("Your own"))
        return flow(
            Swatch(
                paint(look, width),
                label,
                look == chosen,
                partial(self._choose, kind, look),
                name=f"{kind}: {Path(look).name}",
            )
            for look, label in looks.items()
        )

    def _buttons(self, kind: str, sources: Mapping[str, str]) -> Widget:
        buttons = [
            PushButton(label, partial(self._ask, kind, source, label), "plus", name=f"add {kind}: {source}")
            for source, label in sources.items()
        ]
        if file := self._chosen_file(kind):
            question = _("Delete your own picture from Fortyfold? The file that you chose stays where it is.")
            confirm = partial(ConfirmPage, self, _("Delete"), question, partial(self._delete, kind, file))
            buttons.append(
                PushButton(_("Delete"), lambda: self.shell.open(confirm()), "delete", name=f"delete {kind}")
            )
        return flow(buttons)

    def _celebrations(self) -> Iterator[Widget]:
        settings = self.profile.settings
        if settings.less_motion or settings.animation == "none":
            yield note(
                _("The cards stay still, since animation is off or you chose less motion."), self.inner
            )
        width = Swatch.picture_width(self.inner, 3, 5)
        yield flow(
            Swatch(
                swatches.celebration_picture(name, width),
                label,
                name == settings.celebration,
                partial(self._change, "celebration", name),
                name=f"celebration: {name}",
            )
            for name, label in translated(_CELEBRATIONS).items()
        )
        yield self._chips("celebration", {"any": _("Any of them"), "none": _("No celebration")})

    def _chosen_file(self, kind: str) -> Path | None:
        return self._own.find(kind, getattr(self.profile.settings, f"own_{kind}"))

    def _choose(self, kind: str, look: str | Path) -> None:
        if isinstance(look, Path):
            self._set(**{f"own_{kind}": look.name})
            return
        changes, settings = {kind: look, f"own_{kind}": ""}, self.profile.settings
        if kind == "deck" and settings.back == _DECKS_BACKS[settings.deck]:  # unless the player chose another
            changes["back"] = _DECKS_BACKS[look]
        self._set(**changes)

    def _delete(self, kind: str, file: Path) -> None:
        self._own.delete(file.name)
        bitmaps.forget("face", "back", "own_table")  # so that no copy of it stays behind
        self._set(**{f"own_{kind}": ""})

    def _ask(self, kind: str, source: str, title: str) -> None:
        if source == "folder":
            ask_for_folder(self, title, _("Use the cards in this folder"), self._start_reading)
        elif source == "zip":
            ask_for_file(self, title, [".zip"], self._start_reading)
        else:
            ask_for_file(self, title, importing.SUFFIXES, partial(self._add_picture, kind))

    def _add_picture(self, kind: str, file: Path) -> None:
        content = importing.table_from(file) if kind == "table" else importing.back_from(file)
        self._set(**{f"own_{kind}": self._own.add(kind, content)})

    def _start_reading(self, source: Path) -> None:
        self._reading = self._adding_deck(source)
        self._read_soon()

    def _adding_deck(self, source: Path) -> Job[None]:
        deck = yield from importing.deck_from(source)
        changes = {"own_deck": self._own.add("deck", deck.faces)}
        if deck.back:
            changes["own_back"] = self._own.add("back", deck.back)
        self._set(**changes)

    def _read_a_card(self, _elapsed: float) -> None:
        """One card a frame, since large pictures take seconds in all. Leaving the page gives the deck up."""
        if self._reading is None or not self.get_root_window():
            self._reading = None
            return
        with self.reporting():
            if (progress := next(self._reading, None)) is not None:
                self.say(_("Reading the cards: {percent}%").format(percent=round(100 * progress)), theme.TEXT)
                self._read_soon()


def _deck_picture(deck: str | Path, width: int) -> Image.Image:
    return swatches.deck_picture(chosen_style()._replace(deck=deck), width)
