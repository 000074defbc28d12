"""The stall horn."""

import numpy as np
import pygame
from numpy.typing import NDArray

SAMPLE_RATE_HZ = 44_100
_PITCH_HZ = 840  # a whole number of cycles fits the one-second loop, so it has no click
_FADE_MS = 60


def horn_samples() -> NDArray[np.int16]:
    """A reed: strong odd harmonics, with a slight flutter."""
    turn = 2 * np.pi * np.arange(SAMPLE_RATE_HZ) / SAMPLE_RATE_HZ
    phase = _PITCH_HZ * turn + 0.5 * np.sin(9 * turn)
    wave = sum(size * np.sin(n * phase) for n, size in ((1, 1), (2, 0.2), (3, 0.35), (5, 0.1)))
    return np.asarray(4500 * wave, np.int16)


class Horn:
    """Silent, but otherwise the same, on a machine with no sound device."""

    def __init__(self) -> None:
        self.sounding = False
        self._sound: pygame.mixer.Sound | None = None
        try:
            pygame.mixer.init(SAMPLE_RATE_HZ, size=-16, channels=1, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return
        self._sound = pygame.mixer.Sound(buffer=horn_samples().tobytes())

    def set(self, sounding: bool) -> None:
        if self._sound and sounding and not self.sounding:
            self._sound.play(loops=-1, fade_ms=_FADE_MS)
        elif self._sound and self.sounding and not sounding:
            self._sound.fadeout(_FADE_MS)
        self.sounding = sounding
