"""The player's options. Each takes effect, and is saved, at once."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from fortyfold import parse_cards
from fortyfold.i18n import N_, _, languages, pgettext
from fortyfold_kivy import theme
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.system.vibration import CAN_VIBRATE
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.controls import Toggle
from fortyfold_kivy.widgets.parts import Still, Text, chips, column, flow, heading
from fortyfold_kivy.widgets.pictures import paint_row

_SAMPLE = parse_cards("<AS> KS QH JC TD")
_SCALES = (75, 100, 125, 150, 175, 200)
_SCORINGS = {
    "game": N_("The game's own"),
    "timed": N_("Timed"),
    "standard": N_("Standard"),
    "none": N_("None"),
}
_TAPS = {"move": N_("Moves it to its best place"), "choose": N_("Picks it up; a second tap puts it down")}
_FACES = {"classic": N_("Classic"), "plain": N_("Plain"), "large": N_("Large print")}
_BACKS = {"navy": N_("Navy"), "crimson": N_("Crimson"), "forest": N_("Forest"), "charcoal": N_("Charcoal")}
_SPEEDS = {"slow": N_("Slow"), "normal": N_("Normal"), "fast": N_("Fast"), "none": N_("Off")}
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


class OptionsPage(Page):
    """A control for each setting, named after it."""

    title = N_("Options")

    def content(self) -> Iterator[Widget]:
        yield heading(pgettext("heading of options", "Play"))
        yield self._choice("scoring", _("Scoring"), _translated(_SCORINGS))
        yield self._choice("tap", _("A tap on a card"), _translated(_TAPS))
        yield self._switch("autoplay", _("Autoplay"), _("Makes moves that cannot cost the win"))
        yield self._switch("winnable_deals", _("Winnable deals"), _("Only deals that are proven to come out"))
        yield self._switch(
            "move_runs",
            _("A tap moves runs too"),
            _("In one-card games. A drag always does, if there is room"),
        )
        yield self._switch("state_goal", _("State the goal"), _("On your first deal of each game"))
        yield self._switch(
            "fan_waste", _("Fan out the waste"), _("Off shows only its top card, for the strict game")
        )
        yield self._switch("dim_blocked", _("Dim blocked cards"), _("Darkens the cards that cannot be moved"))
        yield self._switch("show_clock", _("Show the clock"), _("Your time is kept either way"))

        yield heading(_("Look and sound"))
        yield Still(paint_row(_SAMPLE, min(dp(84), self.inner // 6)), dp(12))
        yield self._choice("face", _("Card faces"), _translated(_FACES))
        yield self._choice("back", _("Card backs"), _translated(_BACKS))
        yield self._choice("table", pgettext("the cloth that cards lie on", "Table"), _translated(_TABLES))
        yield self._choice("animation", _("Animation"), _translated(_SPEEDS))
        yield self._switch("four_color", _("Four-colour deck"), _("Orange diamonds and blue clubs"))
        yield self._switch("sound", _("Sound"), _("Quiet sounds as cards move"))
        if CAN_VIBRATE:
            yield self._switch("vibration", _("Vibration"), _("When you drop a card or a move is refused"))

        yield heading(_("Comfort"))
        yield self._switch("left_handed", _("Left-handed"), _("Mirrors the table and its controls"))
        percentages = {scale: _("{percent}%").format(percent=scale) for scale in _SCALES}
        yield self._choice("scale", _("Interface scale"), percentages)
        yield self._choice("language", _("Language"), {"system": _("As the system")} | languages())

    def _change(self, setting: str, value: object) -> None:
        self.presenter.change_settings(**{setting: value})
        self.refresh()

    def _switch(self, setting: str, title: str, detail: str) -> Widget:
        is_on = getattr(self.profile.settings, setting)
        return Toggle(title, detail, is_on, partial(self._change, setting), name=setting)

    def _choice(self, setting: str, title: str, labels: Mapping[Any, str]) -> Widget:
        buttons = chips(
            setting, labels, getattr(self.profile.settings, setting), partial(self._change, setting)
        )
        return column([Text(title, self.inner, 14, theme.MUTED), flow(buttons)], 4, padding=(0, 0, 0, dp(6)))


def _translated(labels: Mapping[str, str]) -> dict[str, str]:
    return {value: _(label) for value, label in labels.items()}
