"""The synthesised sounds, checked by their samples."""

import io
import math
import wave
from array import array

import pytest

from fortyfold_kivy.audio.tones import SOUNDS, wav_bytes


def samples_of(name: str) -> list[int]:
    with wave.open(io.BytesIO(wav_bytes(name))) as reader:
        assert (reader.getnchannels(), reader.getsampwidth(), reader.getframerate()) == (1, 2, 22050)
        return array("h", reader.readframes(reader.getnframes())).tolist()


def test_there_are_six_different_sounds() -> None:
    assert SOUNDS == ("move", "draw", "home", "refuse", "shuffle", "win")
    assert len({wav_bytes(name) for name in SOUNDS}) == 6


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_is_short_and_leaves_headroom(name: str) -> None:
    samples = samples_of(name)
    assert 0.05 < len(samples) / 22050 < (1.5 if name == "win" else 0.5)
    assert 20 * math.log10(max(map(abs, samples)) / 32767) == pytest.approx(-6, abs=0.1)


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_does_not_click(name: str) -> None:
    samples = samples_of(name)
    assert samples[0] == samples[-1] == 0
    assert max(map(abs, samples[:3] + samples[-20:])) < 200
    assert abs(sum(samples) / len(samples)) < 80


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_is_the_same_every_time(name: str) -> None:
    assert wav_bytes(name) == wav_bytes(name)


def test_an_unknown_sound_is_refused() -> None:
    with pytest.raises(ValueError, match="shuffle"):
        wav_bytes("trumpet")
