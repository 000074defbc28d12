import math

import numpy as np
import pytest

from game.pilots.assists import Assists
from tests.support.flying import SHIPPED, Hands, data_of, fly, simulation_of, tabulate

WINGED = [name for name in SHIPPED if name != "car"]
POWERED = [name for name in WINGED if "engine" in data_of(name)]


def helped(name, duration_s, level="none", start=None, stick=lambda time_s: {}, **holds):
    sim = simulation_of(name, start={"altitude_m": 2000, **(start or {})})
    given = sim.player.initial.controls
    assists, runs = Assists(sim.player.aircraft, given, level, hands := Hands(given)), []
    vars(assists).update(holds)
    for step in range(round(120 * duration_s)):
        hands.controls = given._replace(**stick(step / 120))
        controls = assists.fly(sim.player.motion, 1 / 120)
        given = given._replace(trim=controls.trim)
        runs.append((sim.advance(controls), controls))
        if sim.player.over:
            break
    assert not sim.player.over, sim.player.ending
    return tabulate(sim, runs)


@pytest.mark.parametrize("name", ["trainer", "aerobat", "discus"])
def test_the_stall_guard_holds_a_full_pull_short_of_the_stall(name):
    flown = helped(name, 20, "beginner", stick=lambda _: {"elevator": 1, "throttle": 0})
    assert np.mean(flown.stalled_share > 0.2) < 0.02 or flown.sim.player.aircraft.aerobatic
    fast = flown.airspeed_m_s > flown.sim.player.aircraft.traits.stall_m_s
    assert np.mean(flown.stalled_share[fast] > 0.2) < 0.05
    assert flown.alpha_deg.max() > 0.6 * flown.stall_alpha_deg.max()


def test_without_the_guard_the_same_pull_stalls():
    flown = helped("trainer", 20, "some", stick=lambda _: {"elevator": 1, "throttle": 0})
    assert flown.stalled_share.max() > 0.3


@pytest.mark.parametrize("name", ["trainer", "foamie"])
def test_heading_and_altitude_hold_work_for_any_aircraft(name):
    # Up here, the jumbo's approach speed is too near the stall to hold height in a turn.
    start = {"airspeed_m_s": 120} if name == "jumbo" else {}
    flown = helped(name, 90, start=start, heading_rad=math.radians(60), altitude_m=2000)
    assert np.abs(flown.heading_deg[-600:] - 60).max() < 2
    assert np.abs(flown.altitude_m[-600:] - 2000).max() < 4
    assert np.abs(flown.altitude_m - 2000).max() < 25


@pytest.mark.parametrize("name", ["trainer", "glider", "jumbo"])
def test_the_button_levels_the_wings_from_a_steep_dive(name):
    roll_deg = 60 if name == "jumbo" else 140
    start = {"trim": False, "roll_deg": roll_deg, "pitch_deg": -15}
    flown = helped(name, 25, start=start, stick=lambda _: {"throttle": 0.5}, levelling=True)
    assert abs(flown.roll_deg[-1]) < 4
    assert abs(flown.climb_m_s[-1]) < 0.15 * flown.airspeed_m_s[-1]


@pytest.mark.parametrize("name", ["aerobat", "jumbo"])
def test_mouse_aim_flies_where_it_points(name):
    flown = helped(name, 45, aim_rad=(-0.6, -0.05))
    north, east, down = flown.log["velocity_ned_m_s"][-1]
    assert math.atan2(east, north) == pytest.approx(-0.6, abs=0.04)
    assert math.atan2(-down, math.hypot(north, east)) == pytest.approx(-0.05, abs=0.015)


@pytest.mark.parametrize("name", ["trainer", "cub", "glider", "navion", "skyhawk"])
def test_turns_are_coordinated(name):
    def rolling(time_s):
        return {"aileron": 0.5 * (time_s < (1.5 if name == "glider" else 0.4))}

    slips = [
        np.abs(helped(name, 6, level, stick=rolling).beta_deg).mean() for level in ("none", "some")
    ]
    assert slips[1] < max(0.75 * slips[0], 0.3)


def test_a_beginner_who_holds_the_roll_key_just_turns():
    flown = helped("trainer", 15, "beginner", stick=lambda _: {"aileron": 1})
    assert 45 < flown.roll_deg[-1] <= flown.roll_deg.max() < 68
    assert np.abs(flown.altitude_m - 2000).max() < 60


def test_assists_only_move_the_controls():
    flown = helped("trainer", 3, "beginner", stick=lambda time_s: {"elevator": 1.0 * (time_s < 1)})
    again = simulation_of(start={"altitude_m": 2000})
    for controls in flown.controls:
        again.advance(controls)
    assert again.player.state.motion.tobytes() == flown.sim.player.state.motion.tobytes()


def test_a_scenario_gets_assists_only_if_it_asks():
    keys = {
        "duration_s": 15,
        "start": {"altitude_m": 900},
        "input": [{"elevator": 1, "throttle": 0}],
    }
    assert (
        fly(**keys).stalled_share.max() > 0.3 > fly(assists="beginner", **keys).stalled_share.max()
    )
