import sys
import threading
import time
from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from game.audio.speaker import Speaker
from game.audio.voices import BLOCK


class CountedMix:
    def __init__(self):
        self.blocks = threading.Semaphore(0)

    def block(self, _):
        self.blocks.release()
        return np.zeros(BLOCK)


def keeps_playing(speaker):
    """More blocks are taken than the channel and its queue can hold."""
    speaker.mix = mix = CountedMix()
    return all(mix.blocks.acquire(timeout=20) for _ in range(8))


@pytest.fixture
def speaker():
    speaker = Speaker()
    yield speaker
    speaker.close()


def test_sound_comes_back_after_a_block_is_queued_just_as_the_last_one_ends(speaker):
    # pygame frees a sound twice if two threads work one channel, so the speaker's own stands aside.
    speaker._stop.set()
    speaker._thread = speaker._thread.join()
    while pygame.mixer.get_busy():
        time.sleep(0.01)
    channel, usual_s = pygame.mixer.Channel(0), sys.getswitchinterval()
    first, late = (pygame.mixer.Sound(buffer=bytes(8000)) for _ in range(2))
    sys.setswitchinterval(60)  # so that pygame's callback finds no queue, and then has to wait
    try:
        channel.play(first)
        while channel.get_busy():
            pass
        until_s = time.monotonic() + 0.1
        while time.monotonic() < until_s:
            pass
        channel.queue(late)
    finally:
        sys.setswitchinterval(usual_s)
    speaker.open()
    assert keeps_playing(speaker)


def test_sound_comes_back_after_it_has_run_dry(speaker):
    assert keeps_playing(speaker)
    held_up = threading.Event()
    speaker.mix = SimpleNamespace(block=lambda _: held_up.wait(20) * np.zeros(BLOCK))
    while pygame.mixer.get_busy():
        time.sleep(0.01)
    held_up.set()
    assert keeps_playing(speaker)


def test_a_lost_device_gives_way_to_another_or_to_one_that_comes_later(game, monkeypatch):
    running = game(size=(64, 40))
    running.post(pygame.AUDIODEVICEREMOVED, which=2, iscapture=0)
    assert keeps_playing(running.app.stage.speaker)
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    running.post(pygame.AUDIODEVICEREMOVED, which=2, iscapture=0)
    assert not pygame.mixer.get_init()
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    running.fly(running.sim)
    assert keeps_playing(running.app.stage.speaker)
