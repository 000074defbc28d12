"""Keeping the sound device fed, whatever the frame rate."""

import threading

import numpy as np
import pygame

from game.audio.mix import Cues, Mix
from game.audio.voices import SAMPLE_RATE_HZ

_POLL_S = 0.008


class Speaker:
    """Silent, but otherwise the same, on a machine with no sound device."""

    def __init__(self) -> None:
        self.cues = Cues()
        self.mix: Mix | None = None
        self.volume, self._thump = 1.0, 0.0
        self._stop, self._thread = (
            threading.Event(),
            threading.Thread(target=self._feed, daemon=True),
        )
        try:
            pygame.mixer.init(SAMPLE_RATE_HZ, size=-16, channels=1, buffer=512, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return
        self._thread.start()

    def hear(self, cues: Cues) -> None:
        self.cues, self._thump = cues, max(self._thump, cues.thump)

    def close(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join()
            pygame.mixer.Channel(0).fadeout(30)
            pygame.time.wait(40)

    def _feed(self) -> None:
        channel = pygame.mixer.Channel(0)
        while not self._stop.wait(_POLL_S):
            if (mix := self.mix) and channel.get_queue() is None:
                thump, self._thump = self._thump, 0.0
                # Two blocks at a time, so that a slow frame can't starve the device.
                blocks = [mix.block(self.cues._replace(thump=each)) for each in (thump, 0.0)]
                samples = (30_000 * self.volume**2 * np.concatenate(blocks)).astype(np.int16)
                channel.queue(pygame.mixer.Sound(buffer=samples.tobytes()))
