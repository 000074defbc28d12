"""Short sounds that play once: the menus', the fanfares, the shutter and the gear's lock."""

from functools import cache
from typing import Literal

import numpy as np

from game.audio.voices import SAMPLE_RATE_HZ, Samples

Knock = Literal[
    "move", "choose", "back", "shutter", "gear_lock", "count", "passed", "medal", "licence"
]

_ATTACK_S, _RINGS = 0.003, 7.0
_MIDDLE_C_HZ = 261.63
Strike = tuple[float, float, float, float]


def _tune(*notes: tuple[float, int, float]) -> tuple[Strike, ...]:
    """From each note's start, its semitones above middle C and its decay. Overtones fade first."""
    return tuple(
        (
            start_s,
            overtone * _MIDDLE_C_HZ * 2 ** (semitones / 12),
            decay_s / overtone**0.4,
            0.6 / overtone,
        )
        for start_s, semitones, decay_s in notes
        for overtone in (1, 2, 3, 4)
    )


# Each strike's start in seconds, its hertz, its decay in seconds and its strength.
_STRIKES: dict[Knock, tuple[Strike, ...]] = {
    "move": ((0, 880, 0.011, 0.6), (0, 1760, 0.005, 0.12)),
    "choose": ((0, 660, 0.02, 0.7), (0.05, 990, 0.03, 0.8), (0.05, 1980, 0.012, 0.1)),
    "back": ((0, 660, 0.018, 0.7), (0.05, 440, 0.028, 0.8)),
    "shutter": (
        *((0, hertz, 0.004, 0.5) for hertz in (1270, 2310, 3730)),
        *((0.07, hertz, 0.007, 0.4) for hertz in (410, 930, 1790, 2870)),
    ),
    "count": ((0, 1320, 0.008, 0.45),),
    "passed": _tune((0, 7, 0.07), (0.12, 12, 0.2)),
    "medal": _tune(
        (0, 7, 0.07), (0.1, 12, 0.07), (0.2, 16, 0.07), (0.32, 19, 0.22), (0.32, 12, 0.2)
    ),
    "licence": _tune(
        *((start_s, 7, 0.05) for start_s in (0, 0.11, 0.22)),
        *((0.33, semitones, 0.14) for semitones in (8, 12)),
        *((0.63, semitones, 0.14) for semitones in (10, 14)),
        *((0.93, semitones, 0.3) for semitones in (0, 12, 16, 19)),
    ),
    "gear_lock": (
        (0, 68, 0.06, 0.6),
        (0, 143, 0.035, 0.4),
        (0, 390, 0.015, 0.25),
        (0.085, 97, 0.04, 0.35),
        (0.085, 810, 0.008, 0.15),
    ),
}


@cache
def knock(name: Knock) -> Samples:
    """It begins and ends in silence, and stays within −1 to 1."""
    length_s = max(start_s + _RINGS * decay_s for start_s, _, decay_s, _ in _STRIKES[name])
    times_s = np.arange(0, length_s, 1 / SAMPLE_RATE_HZ)
    wave = np.zeros(len(times_s))
    for start_s, hertz, decay_s, size in _STRIKES[name]:
        age_s = np.maximum(times_s - start_s, 0)
        swell = np.sin(np.pi / 2 * np.minimum(age_s / _ATTACK_S, 1)) ** 2
        wave += size * swell * np.exp(-age_s / decay_s) * np.sin(2 * np.pi * hertz * age_s)
    wave *= np.minimum((times_s[-1] - times_s) / _ATTACK_S, 1)
    return wave / max(float(np.abs(wave).max()), 1.0)
