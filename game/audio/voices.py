"""Loops of sound that are played faster or slower, louder or softer, without a click."""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]

SAMPLE_RATE_HZ = 44_100
BLOCK = 1764  # 40 ms
_RAMP = np.arange(1, BLOCK + 1) / BLOCK
_CYCLE, _NOISE = 2048, 1 << 16


def tone(*harmonics: tuple[float, float]) -> Samples:
    """One cycle, from pairs of harmonic number and strength."""
    turn = 2 * np.pi * np.arange(_CYCLE) / _CYCLE
    wave = np.sum([size * np.sin(number * turn + number**2) for number, size in harmonics], axis=0)
    return np.asarray(wave / np.abs(wave).max())


def hiss(center_hz: float, octaves: float, seed: int) -> Samples:
    """Noise in a band, which loops every second and a half."""
    hertz = np.fft.rfftfreq(_NOISE, 1 / SAMPLE_RATE_HZ)[1:]
    sizes = np.exp(-0.5 * (np.log2(hertz / center_hz) / octaves) ** 2) / np.sqrt(hertz)
    phases = np.random.RandomState(seed).uniform(0, 2 * np.pi, len(sizes))
    wave = np.fft.irfft(np.append(0, sizes * np.exp(1j * phases)))
    return np.asarray(wave / (3 * wave.std()))


class Voice:
    def __init__(self, loop: Samples) -> None:
        self._loop = np.append(loop, loop[0])
        # A tone's pace is its frequency. A noise's is a multiple of its own pitch.
        self._step = len(loop) / SAMPLE_RATE_HZ if len(loop) == _CYCLE else 1.0
        self._place = self._pace = self._gain = 0.0

    def play(self, pace: float, gain: float) -> Samples | float:
        """One block, gliding from the last pace and gain to these."""
        last_pace, last_gain = self._pace if self._gain else pace, self._gain
        self._pace, self._gain = pace, gain
        if not gain and not last_gain:
            return 0.0
        steps = self._step * (last_pace + (pace - last_pace) * _RAMP)
        places = (self._place + np.cumsum(steps)) % (len(self._loop) - 1)
        self._place, slots = places[-1], places.astype(int)
        wave = self._loop[slots] + (self._loop[slots + 1] - self._loop[slots]) * (places - slots)
        return np.asarray(wave * (last_gain + (gain - last_gain) * _RAMP))
