"""The game's sounds, synthesised: soft flicks of card and soft chimes."""

import io
import math
import random
import wave
from array import array
from collections.abc import Callable, MutableSequence

_RATE = 22050
_PEAK = 32767 * 10 ** (-6 / 20)
_FADE_IN_SECONDS = 0.003
_FADE_OUT_SECONDS = 0.02
_C5, _E5, _G5, _C6 = 523.25, 659.26, 783.99, 1046.5

Samples = MutableSequence[float]  # arrays, since lists of floats would leave megabytes of heap behind


def _flick(seconds: float, brightness: float, seed: int) -> Samples:
    """Return a puff of filtered noise. Brightness runs from 0 (dull) to 1 (hiss)."""
    noise = random.Random(seed)
    count = round(seconds * _RATE)
    samples = array("d")
    smooth = smoother = rumble = 0.0
    for index in range(count):
        smooth += brightness * (2 * noise.random() - 1 - smooth)
        smoother += brightness * (smooth - smoother)
        rumble += 0.06 * (smoother - rumble)
        progress = index / count
        samples.append((smoother - rumble) * min(1, progress * 10) * math.exp(-5 * progress))
    return samples


def _chime(hertz: float, seconds: float) -> Samples:
    """Return a struck note whose octave dies away first."""
    count = round(seconds * _RATE)
    step = math.tau * hertz / _RATE
    samples = array("d")
    for index in range(count):
        level = math.exp(-5 * index / count)
        samples.append(level * (math.sin(step * index) + 0.25 * level * math.sin(2 * step * index)))
    return samples


def _mix(*parts: tuple[float, float, Samples]) -> Samples:
    """Add up (start in seconds, gain, samples), fading each part in and out so that none clicks."""
    mixed = array("d", [0.0]) * max(round(start * _RATE) + len(samples) for start, _, samples in parts)
    fade_in, fade_out = _FADE_IN_SECONDS * _RATE, _FADE_OUT_SECONDS * _RATE
    for start, gain, samples in parts:
        offset, last = round(start * _RATE), len(samples) - 1
        for index, sample in enumerate(samples):
            mixed[offset + index] += gain * sample * min(1, index / fade_in, (last - index) / fade_out)
    return mixed


def _riffle() -> Samples:
    flicks = 14
    gains = [math.sin(math.pi * (index + 1) / (flicks + 1)) for index in range(flicks)]
    return _mix(*((index * 0.032, gain, _flick(0.06, 0.42, index)) for index, gain in enumerate(gains)))


def _fanfare() -> Samples:
    rising = ((index * 0.12, 0.8, _chime(note, 0.55)) for index, note in enumerate((_C5, _E5, _G5)))
    return _mix(*rising, (0.38, 0.8, _chime(_C6, 0.9)), (0.38, 0.4, _chime(_E5, 0.9)))


_RECIPES: dict[str, Callable[[], Samples]] = {
    "move": lambda: _mix((0, 1, _flick(0.08, 0.3, 1)), (0.004, 0.1, _chime(180, 0.06))),
    "draw": lambda: _mix((0, 1, _flick(0.11, 0.48, 2))),
    "home": lambda: _mix((0, 1, _flick(0.06, 0.3, 3)), (0.01, 0.5, _chime(_G5, 0.3))),
    "refuse": lambda: _mix((0, 1, _chime(247, 0.1)), (0.09, 0.9, _chime(196, 0.14))),
    "shuffle": _riffle,
    "win": _fanfare,
}
SOUNDS = tuple(_RECIPES)


def wav_bytes(name: str) -> bytes:
    """Return one of SOUNDS as a mono 16-bit WAV file that peaks at -6 dBFS, the same every time."""
    if name not in _RECIPES:
        raise ValueError(f"There is no sound called {name!r}. Choose from {', '.join(SOUNDS)}.")
    samples = _RECIPES[name]()
    gain = _PEAK / max(map(abs, samples))
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setnchannels(1)
        writer.setsampwidth(2)
        writer.setframerate(_RATE)
        # Native byte order: the wave module converts it.
        writer.writeframes(array("h", (round(sample * gain) for sample in samples)))
    return file.getvalue()
