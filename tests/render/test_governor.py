import pygame
import pytest

from game.render.quality import PRESETS, Governor


def shown_s(governor, duration_s, frame_ms):
    """How long each preset was in use. `frame_ms` is one time, or one for each preset."""
    times_s = dict.fromkeys(PRESETS, 0.0)
    while sum(times_s.values()) < duration_s:
        frame_s = (frame_ms[governor.name] if isinstance(frame_ms, dict) else frame_ms) / 1000
        times_s[governor.name] += frame_s
        governor.watch(frame_s)
    return times_s


@pytest.mark.parametrize("spell_s", [3.2, 8, 600])
def test_a_slow_spell_is_not_for_ever_though_vsync_hides_the_time_to_spare(spell_s):
    governor = Governor("high")
    for _ in range(3):
        shown_s(governor, spell_s, 50)
        assert governor.name != "high"
        assert shown_s(governor, 120, 16.7)["high"] > 90


def test_a_preset_that_is_too_slow_is_seldom_tried_again():
    times_s = shown_s(Governor("high"), 1800, {"low": 16.7, "medium": 16.7, "high": 33.3})
    assert (times_s["low"], 0 < times_s["high"] < 12) == (0, True)


def test_a_preset_that_was_never_reached_is_not_tried():
    assert shown_s(Governor("low"), 300, 16.7)["medium"] == 0


def test_a_screen_of_30_hz_is_not_a_slow_machine():
    assert shown_s(Governor("high", refresh_s=1 / 30), 30, 33.3)["medium"] == 0
    assert shown_s(Governor("high", refresh_s=1 / 30), 30, 66.7)["low"] > 20


def test_frames_dont_count_while_programs_compile_or_with_no_focus(game, monkeypatch):
    def preset_after_slow_frames():
        for _ in range(100):
            running.app.time_frame(0.05)
        return running.display.quality

    monkeypatch.setattr("game.services.stage.is_software", lambda: False)
    running = game(size=(64, 40))
    running.app.preferences.set(graphics="auto")
    assert preset_after_slow_frames() is PRESETS["high"]
    running.post(pygame.WINDOWFOCUSLOST)
    running.screen.picture.scene.warming_up = False
    assert preset_after_slow_frames() is PRESETS["high"]
    running.post(pygame.WINDOWFOCUSGAINED)
    assert preset_after_slow_frames() is PRESETS["medium"]
