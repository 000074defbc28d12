"""Each task's actions, observations and rewards, compiled. docs/learning.md gives them in words.

They are one file that imports only game.physics, because the kernels' cache notices a change in
that package and in a kernel's own file, and in no other.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.physics.air import GRAVITY_M_S2
from game.physics.compiler.intrinsics import Shelf, fetch, stow, take_number
from game.physics.environment import Environment
from game.physics.ground import height_above_ground
from game.physics.kernel import Record, kernel
from game.physics.landing import STOPPED_M_S
from game.physics.quaternion import quaternion, to_world
from game.physics.records import FLYING, INDEX, REAL, Floats, Model, Records, State, record
from game.physics.rows import angles_of, set_demands
from game.physics.step import advance
from game.physics.vector import add, add_scaled, clamp, store, vector
from game.physics.wind import wind_at

Observations = NDArray[np.float32]
Copy = tuple[State, Environment]

HOLD, LAND, SOAR = range(3)
RATE_HZ = 120.0
COMMON = 11  # observations that every task begins with
LARGEST = 5.0  # of an observation

TASK = record(
    kind=INDEX,
    stepping=INDEX,
    engine_on=INDEX,
    speed_m_s=REAL,  # that it starts at
    time_s=REAL,  # that it takes to answer: 1 for a light aircraft
    length_m=REAL,  # their product
    reach_m=REAL,  # from the middle to a wing tip
    # A landing is to the north, along the line where east is 0, onto ground at sea level.
    aim_m=REAL,
    final_m=REAL,
    slope=REAL,
    end_m=REAL,
    legs_m=REAL,
    ruinous=INDEX,  # the damage that spoils it
)

EPISODE = record(
    steps=INDEX,
    reward=REAL,
    terminated=INDEX,
    crashed=INDEX,
    success=INDEX,
    # What is to be held. The altitude moves at that climb, for an aircraft that must come down.
    heading_rad=REAL,
    altitude_m=REAL,
    climb_m_s=REAL,
    speed_m_s=REAL,
    nearest_m=REAL,  # to the aiming point, so far
    touched=INDEX,
    first_energy_m=REAL,
    energy_m=REAL,
)

_STRAYED_LENGTHS = 6.0
_APPROACH, _TOUCHDOWN, _STOP, _FAILURE = 20.0, 40.0, 40.0, -20.0


@kernel
def stow_copy(shelf: Shelf, index: int, copy: Copy) -> None:
    stow(shelf, index, copy)


@kernel
def begin(
    tasks: Records,
    shelf: Shelf,
    index: int,
    copy: Copy,
    episodes: Records,
    observations: Observations,
) -> None:
    """Stow a copy, whose velocity is still the one through the air."""
    stow(shelf, index, copy)
    state, environment = copy
    task, episode, motion = tasks[0], episodes[index], state.motion[0]
    position_m = vector(motion["position_ned_m"])
    wind_m_s = wind_at(environment, position_m, 0.0)
    store(motion["velocity_ned_m_s"], add(vector(motion["velocity_ned_m_s"]), wind_m_s))
    motion["height_m"] = height_above_ground(environment, position_m)
    motion["vario_m_s"] -= wind_m_s[2]
    episode["nearest_m"] = task["aim_m"] - position_m[0]
    episode["first_energy_m"] = episode["energy_m"] = _energy_m(motion)
    _look(task, episode, motion, environment, observations[index])
    episode["reward"] = 0.0


@kernel
def step_copies(
    turns: NDArray[np.int64],
    threads: NDArray[np.int64],
    chosen: NDArray[np.int64],
    actions: Floats,
    model: Model,
    like: Copy,
    tasks: Records,
    shelf: Shelf,
    episodes: Records,
    observations: Observations,
    rows: Records,
    demands: Floats,
    logs: Records,
) -> None:
    """Step the chosen copies. Threads that share the counts share the work, a copy at a time."""
    task, log = tasks[0], logs[take_number(threads)]
    for _ in range(len(chosen)):
        turn = take_number(turns)
        if turn >= len(chosen):
            return
        index = chosen[turn]
        state, environment = fetch(shelf, index, like)
        episode = episodes[index]
        _act(task, rows[index], actions[index])
        set_demands(demands[index], rows[index], task["engine_on"] > 0)
        for step in range(len(log)):
            log[step]["time_s"] = (episode["steps"] * len(log) + step + 1) / RATE_HZ
        advance(model, state, environment, demands[index], task["stepping"], 1.0 / RATE_HZ, log)
        episode["steps"] += 1
        _look(task, episode, state.motion[0], environment, observations[index])


@kernel
def _act(task: Record, row: Record, action: Floats) -> None:
    """tasks.py's `action_for` is its inverse."""
    row["elevator"], row["aileron"] = clamp(action[0], -1.0, 1.0), clamp(action[1], -1.0, 1.0)
    row["rudder"] = clamp(action[2], -1.0, 1.0)
    if len(action) > 3 and task["engine_on"]:
        row["throttle"] = clamp(0.5 + 0.5 * action[3], 0.0, 1.0)
    elif len(action) > 3:
        row["airbrake"] = clamp(-action[3], 0.0, 1.0)
    if len(action) > 4:
        row["brake_left"] = clamp(action[4], 0.0, 1.0)
        row["brake_right"] = clamp(action[5], 0.0, 1.0)


@kernel
def _look(
    task: Record, episode: Record, motion: Record, environment: Environment, seen: Observations
) -> None:
    """Observe, and judge the step that has just been flown."""
    roll_rad, pitch_rad, heading_rad = angles_of(quaternion(motion["attitude"]))
    p_rad_s, q_rad_s, r_rad_s = vector(motion["rates_body_rad_s"])
    speed_m_s, time_s = task["speed_m_s"], task["time_s"]
    common = (
        (motion["airspeed_m_s"] / speed_m_s - 1.0) / 0.2,
        motion["alpha_rad"] / math.radians(10.0),
        motion["beta_rad"] / math.radians(5.0),
        p_rad_s * time_s / math.radians(30.0),
        q_rad_s * time_s / math.radians(15.0),
        r_rad_s * time_s / math.radians(15.0),
        2.0 * math.sin(roll_rad),
        math.cos(roll_rad),
        pitch_rad / math.radians(15.0),
        -motion["velocity_ned_m_s"][2] / (0.1 * speed_m_s),
        motion["load_factor"] - 1.0,
    )
    _note(seen, 0, common)
    episode["terminated"] = episode["crashed"] = motion["outcome"] != FLYING
    if task["kind"] == HOLD:
        _hold(task, episode, motion, heading_rad, seen)
    elif task["kind"] == LAND:
        _land(task, episode, motion, heading_rad, seen)
    else:
        _soar(task, episode, motion, environment, heading_rad, seen)


@kernel
def _hold(
    task: Record, episode: Record, motion: Record, heading_rad: float, seen: Observations
) -> None:
    turn_deg = (math.degrees(episode["heading_rad"] - heading_rad) + 180.0) % 360.0 - 180.0
    altitude_m = episode["altitude_m"] + episode["climb_m_s"] * motion["time_s"]
    rise = (altitude_m + motion["position_ned_m"][2]) / task["length_m"]
    gain = (episode["speed_m_s"] - motion["airspeed_m_s"]) / task["speed_m_s"]
    _note(seen, COMMON, (turn_deg / 45.0, rise / 0.5, gain / 0.1))
    episode["terminated"] |= abs(rise) > _STRAYED_LENGTHS
    held = (_near(turn_deg / 20.0) + _near(rise / 0.25) + _near(gain / 0.05)) / 3.0
    slip = motion["beta_rad"] / math.radians(10.0)
    episode["reward"] = 0.0 if episode["terminated"] else held / (1.0 + slip * slip)
    within = abs(turn_deg) < 5.0 and abs(rise) < 0.15 and abs(gain) < 0.05
    episode["success"] = within and not episode["terminated"]


@kernel
def _land(
    task: Record, episode: Record, motion: Record, heading_rad: float, seen: Observations
) -> None:
    north_m, right_m, _ = vector(motion["position_ned_m"])
    north_m_s, east_m_s, _ = vector(motion["velocity_ned_m_s"])
    length_m, to_go_m = task["length_m"], task["aim_m"] - north_m
    clear_m = motion["height_m"] - task["legs_m"]
    high_m = clear_m - task["slope"] * max(to_go_m, 0.0)
    own = (
        2.0 * to_go_m / task["final_m"],
        right_m / (0.5 * length_m),
        high_m / (0.25 * length_m),
        clear_m / (0.1 * length_m),
        heading_rad / math.radians(15.0),
        north_m_s / task["speed_m_s"],
        east_m_s / (0.1 * task["speed_m_s"]),
        1.0 * motion["on_ground"],
    )
    _note(seen, COMMON, own)

    failed = episode["crashed"] or motion["left_runway"] or motion["damage"] & task["ruinous"]
    astray = max(abs(right_m), high_m, to_go_m - task["final_m"]) > _STRAYED_LENGTHS * length_m
    if failed or astray or north_m > task["end_m"]:
        episode["terminated"], episode["reward"] = 1, _FAILURE
        return
    gained_m = max(episode["nearest_m"] - max(to_go_m, 0.0), 0.0)
    episode["nearest_m"] -= gained_m
    on_path = 0.5 * (_near(right_m / (0.25 * length_m)) + _near(high_m / (0.1 * length_m)))
    episode["reward"] = _APPROACH * on_path * gained_m / task["final_m"]
    if motion["landings"] and not episode["touched"]:
        north_m, right_m, _ = vector(motion["touchdown_ned_m"])
        placed = _near((north_m - task["aim_m"]) / (5.0 * length_m))
        placed += _near(right_m / (0.1 * length_m))
        episode["reward"] += _TOUCHDOWN * (placed + _near(motion["touchdown_sink_m_s"])) / 3.0
        episode["touched"] = 1
    if motion["on_ground"] and math.hypot(north_m_s, east_m_s) < STOPPED_M_S:
        episode["reward"] += _STOP
        episode["terminated"], episode["success"] = 1, 1


@kernel
def _soar(
    task: Record,
    episode: Record,
    motion: Record,
    environment: Environment,
    heading_rad: float,
    seen: Observations,
) -> None:
    place_m, time_s = vector(motion["position_ned_m"]), motion["time_s"]
    ahead = math.cos(heading_rad), math.sin(heading_rad), 0.0
    right = to_world(quaternion(motion["attitude"]), (0.0, 1.0, 0.0))
    rising_m_s, reach_m = -wind_at(environment, place_m, time_s)[2], task["reach_m"]
    # What a pilot feels: the surge of the last second, and one wing being lifted.
    behind_m = add_scaled(place_m, ahead, -task["length_m"])
    surge_m_s = rising_m_s + wind_at(environment, behind_m, time_s)[2]
    tilt_m_s = wind_at(environment, add_scaled(place_m, right, -reach_m), time_s)[2]
    tilt_m_s -= wind_at(environment, add_scaled(place_m, right, reach_m), time_s)[2]
    own = (
        motion["vario_m_s"] / 2.0,
        rising_m_s / 2.0,
        surge_m_s / (0.02 * task["length_m"]),
        tilt_m_s / (0.04 * reach_m),
        motion["height_m"] / 1000.0,
    )
    _note(seen, COMMON, own)
    episode["terminated"] |= motion["on_ground"]
    energy_m = 0.0 if episode["terminated"] else _energy_m(motion)
    episode["reward"], episode["energy_m"] = energy_m - episode["energy_m"], energy_m
    episode["success"] = energy_m > episode["first_energy_m"]


@kernel
def _energy_m(motion: Record) -> float:
    return float(motion["height_m"] + motion["airspeed_m_s"] ** 2 / (2.0 * GRAVITY_M_S2))


@kernel
def _near(error: float) -> float:
    """1 with no error, and a half with an error of 1."""
    return 1.0 / (1.0 + abs(error))


@kernel
def _note(seen: Observations, first: int, values: tuple[Any, ...]) -> None:
    for index in range(len(values)):
        seen[first + index] = clamp(values[index], -LARGEST, LARGEST)
