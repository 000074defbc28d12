"""One key for jitter, its cure, and normal again."""

import io

import numpy as np
import pygame
import pytest

from game.play.play import Play
from game.replay.playback import Playback
from game.sim.csv_log import CsvLog
from tests.support.flying import SHIPPED, data_of, simulation_of
from tests.support.pads import VirtualDevice


def mine(name, roll_inertia):
    data = data_of(name) | {"name": f"{name} with {roll_inertia} times the roll inertia"}
    inertia = data["mass"]["inertia_kg_m2"]
    inertia["zz"] += (roll_inertia - 1) * inertia["xx"]
    inertia["xx"] *= roll_inertia
    return data


FLEET = [name for name in SHIPPED if name != "car"]
OWN = [mine("trainer", 0.3), mine("trainer", 3), mine("foamie", 0.3), mine("glider", 0.5)]


def watch(play, seconds):
    """The swing of the picture about its slow motion, in degrees, for each ten seconds."""
    frames = []
    for _ in range(60 * seconds):
        play.run(1 / 60)
        frames.append(play.frame().snapshot.to_world)
    turns = np.einsum("tji,tjk->tik", frames[:-1], frames[1:])
    angles_deg = np.degrees(np.cumsum(turns[:, [2, 0, 1], [1, 2, 0]], axis=0))
    parts = np.array_split(angles_deg, max(seconds // 10, 1))
    times = [np.arange(len(part)) for part in parts]
    slow = [np.vander(t, 3) @ np.polyfit(t, part, 2) for t, part in zip(times, parts, strict=True)]
    return [np.ptp(part - trend, axis=0).max() for part, trend in zip(parts, slow, strict=True)]


@pytest.mark.parametrize(
    "aircraft", ["trainer", OWN[2]], ids=lambda each: each if type(each) is str else each["name"]
)
def test_it_shakes_plainly_for_as_long_as_it_is_watched_and_averaging_cures_it(aircraft):
    play = Play(sim := simulation_of(aircraft, start={"altitude_m": 600}))
    play.set_assists("beginner")
    play.next_jitter_stage()
    shaking_deg = watch(play, 60)
    quick = aircraft == "discus" or aircraft not in FLEET
    assert min(shaking_deg) > (1.5 if quick else 3)  # a quicker shake is smaller
    assert (sim.stepping, sim.player.over, sim.player.motion.damage) == ("plain", False, 0)
    assert sim.player.motion.height_m > 480

    rate_hz = sim.rate_hz
    play.next_jitter_stage()
    assert watch(play, 20)[-1] < 0.15 * np.median(shaking_deg)
    assert (sim.rate_hz, sim.stepping) == (rate_hz, "averaged")
    play.next_jitter_stage()
    assert (sim.rate_hz, sim.stepping, sim.player.over) == (120, "auto", False)


def test_the_shake_is_the_plain_steps_own():
    """Given only the same bump, rates and calm controls, a second flight shakes just the same."""
    play = Play(
        sim := simulation_of(start={"altitude_m": 600}), CsvLog(text := io.StringIO(), None)
    )
    play.next_jitter_stage()
    twin = simulation_of(start={"altitude_m": 600}, physics={"stepping": "plain"})
    twin.player.state.motion[:] = sim.player.state.motion
    for _ in range(100):
        play.single_step()
        twin.rate_hz = sim.rate_hz
        twin.advance(play.controls)
        assert abs(play.controls.aileron + play.controls.aileron_trim) < 0.03
    assert twin.player.state.motion.tobytes() == sim.player.state.motion.tobytes()
    rows = np.genfromtxt(io.StringIO(text.getvalue()), delimiter=",", names=True)[1:]
    assert (rows["p_deg_s"][1:] * rows["p_deg_s"][:-1] < -(30**2)).all()
    assert rows["rate_hz"] == pytest.approx(sim.player.motion.damping_per_s / 2, rel=0.12)


@pytest.mark.parametrize("name", ["trainer"])
def test_it_keeps_clear_of_the_hills_in_rough_air_from_a_turn(name):
    sim = simulation_of(name, "hills", weather={"turbulence": 0.3, "wind_m_s": 4})
    play = Play(sim)
    play.pilot.change("roll_left", True, 0)
    play.pilot.change("roll_left", False, 0.4)
    watch(play, 1)
    play.next_jitter_stage()
    for _ in range(4 * 300):
        play.run(0.25)
    assert play.jitter and not sim.player.over


def test_near_the_ground_it_ends_by_itself_and_wont_start():
    play = Play(sim := simulation_of("glider", start={"altitude_m": 40, "heading_deg": 90}))
    play.next_jitter_stage()
    play.pilot.toggle("airbrake")
    while play.jitter:
        play.run(0.25)
    assert "ground is near" in play.remark
    assert (sim.rate_hz, sim.stepping, sim.player.over) == (120, "auto", False)
    for name, words in (("trainer", "climb first"), ("car", "has none")):
        parked = Play(simulation_of(name, start={"on_ground": True}))
        parked.next_jitter_stage()
        assert (parked.sim.rate_hz, words in parked.remark) == (120, True)


def test_the_key_says_what_is_happening(game):
    running = game(size=(640, 360))
    running.tap("\\")
    running.run(1)
    assert all(part in running.words for part in ("plain jitters", "ROLL RATE", "overshoots"))
    running.tap("\\")
    assert all(part in running.words for part in ("averaged smooth", "averages its forces"))
    running.tap("\\")
    assert "Back to normal" in running.words
    assert "Hz" not in running.words


def test_a_gamepad_finds_it_in_the_pause_menu(game):
    running, pad = game(size=(64, 40)), VirtualDevice()
    running.run(0)

    def press(button):
        for down in (True, False):
            pad.button(button, down)
            running.run(0)

    for label, stepping in (("See it", "plain"), ("Cure", "averaged"), ("normal", "auto")):
        press(pygame.CONTROLLER_BUTTON_START)
        down, choose = pygame.CONTROLLER_BUTTON_DPAD_DOWN, pygame.CONTROLLER_BUTTON_A
        running.pick(label, down=lambda at=down: press(at), choose=lambda at=choose: press(at))
        assert (running.screen.flying, running.sim.stepping) == (True, stepping)


def test_it_survives_a_rewind_shows_in_the_replay_and_ends_with_a_restart(game):
    running = game(size=(64, 40))
    running.tap("\\")
    running.run(4)
    running.key("Backspace", True)
    running.run(0.3)
    running.key("Backspace", False)
    running.run(3)
    assert abs(running.sim.player.motion.rates_body_rad_s[0]) > 0.7
    playback = Playback(running.screen.replay(), running.sim.player.aircraft)
    banks = [playback.snapshot(playback.end_s - at).to_world[2, 1] for at in np.linspace(0, 1, 60)]
    assert np.degrees(np.ptp(banks)) > 4
    assert not running.play.sets_records
    running.tap("R")
    assert (running.sim.rate_hz, running.sim.stepping) == (120, "auto")
    assert running.play.sets_records
