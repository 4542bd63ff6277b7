"""Plays the tones, loading each when it is first wanted."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from kivy.core.audio import SoundLoader

from fortyfold_kivy.audio.tones import wav_bytes
from fortyfold_kivy.play.notices import Cue

_FOR_CUE = {
    "deal": "shuffle",
    "rewind": "move",
    **{name: name for name in ("move", "draw", "home", "win", "refuse")},
}


class Sounds:
    def __init__(self, volume: int) -> None:
        self._volume = volume
        self._loaded: dict[str, Any] = {}

    def play(self, cue: Cue, volume: int) -> None:
        """Play the sound of a cue, if it has one, at a volume in percent. A new volume gets a sample."""
        if cue == "settings" and volume != self._volume:
            cue = "home"
        self._volume = volume
        if (name := _FOR_CUE.get(cue)) and (sound := self._sound(name)):
            sound.stop()
            sound.volume = (volume / 100) ** 2  # so that the steps sound even
            sound.play()

    def preload(self) -> bool:
        """Load one more sound, so that no move has to wait for it. Return False once all are loaded."""
        name = next((name for name in _FOR_CUE.values() if name not in self._loaded), None)
        if name:
            self._sound(name)
        return name is not None

    def _sound(self, name: str) -> Any:
        if name not in self._loaded:
            deaf = bool(self._loaded) and not any(self._loaded.values())  # no device: do not ask again
            self._loaded[name] = None if deaf else _load(name)
        return self._loaded[name]


def _load(name: str) -> Any:
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # Kivy loads only from files
            file = Path(folder) / f"{name}.wav"
            file.write_bytes(wav_bytes(name))
            sound = SoundLoader.load(str(file))
    except OSError:
        return None
    return sound if sound and sound.length else None  # with no audio device, a sound loads with length 0
