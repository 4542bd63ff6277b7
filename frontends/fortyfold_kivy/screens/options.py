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
from fortyfold_kivy.widgets.controls import Entry, Toggle
from fortyfold_kivy.widgets.parts import Still, Text, chips, column, flow, heading, stepper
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
_SPEEDS = {"slow": N_("Slow"), "normal": N_("Normal"), "fast": N_("Fast"), "none": N_("Off")}
_VOLUME_STEP = 10


class SettingsPage(Page):
    """A page of controls for settings, each named after its setting."""

    def _set(self, **settings: object) -> None:
        self.presenter.change_settings(**settings)
        self.refresh()

    def _change(self, setting: str, value: object) -> None:
        self._set(**{setting: value})

    def _switch(self, setting: str, title: str, detail: str) -> Widget:
        is_on = getattr(self.profile.settings, setting)
        return Toggle(title, detail, is_on, partial(self._change, setting), name=setting)

    def _chips(self, setting: str, labels: Mapping[Any, str]) -> Widget:
        chosen = getattr(self.profile.settings, setting)
        return flow(chips(setting, labels, chosen, partial(self._change, setting)))

    def _choice(self, setting: str, title: str, labels: Mapping[Any, str]) -> Widget:
        return self._titled(title, self._chips(setting, labels))

    def _titled(self, title: str, control: Widget) -> Widget:
        return column([Text(title, self.inner, 14, theme.MUTED), control], 4, padding=(0, 0, 0, dp(6)))


class OptionsPage(SettingsPage):
    title = N_("Options")

    def content(self) -> Iterator[Widget]:
        yield heading(pgettext("heading of options", "Play"))
        yield self._choice("scoring", _("Scoring"), translated(_SCORINGS))
        yield self._choice("tap", _("A tap on a card"), translated(_TAPS))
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
        detail = _("Decks, backs, tables, celebrations and your own pictures")
        yield Entry(_("Cards and table"), detail, partial(self.shell.open, "looks"), "next", name="looks")
        yield self._choice("animation", _("Animation"), translated(_SPEEDS))
        yield self._switch("sound", _("Sound"), _("Quiet sounds as cards move"))
        if self.profile.settings.sound:
            yield self._titled(_("Volume"), self._volume())
        if CAN_VIBRATE:
            yield self._switch("vibration", _("Vibration"), _("When you drop a card or a move is refused"))

        yield heading(_("Comfort"))
        yield self._switch("less_motion", _("Less motion"), _("Nothing glides, spins or coasts by itself"))
        yield self._switch("left_handed", _("Left-handed"), _("Mirrors the table and its controls"))
        percentages = {scale: _("{percent}%").format(percent=scale) for scale in _SCALES}
        yield self._choice("scale", _("Interface scale"), percentages)
        yield self._choice("language", _("Language"), {"system": _("As the system")} | languages())

    def _volume(self) -> Widget:
        volume = self.profile.settings.volume

        def step(way: int) -> None:
            self._set(volume=min(max(volume + way * _VOLUME_STEP, _VOLUME_STEP), 100))

        shown = _("{percent}%").format(percent=volume)
        return stepper("volume", shown, step, less=volume > _VOLUME_STEP, more=volume < 100)


def translated(labels: Mapping[str, str]) -> dict[str, str]:
    return {value: _(label) for value, label in labels.items()}
