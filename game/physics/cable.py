"""The pull of a cable on a hook. Its other end is a winch's drum, or another vehicle's hook."""

import math

from game.physics.air import GRAVITY_M_S2
from game.physics.kernel import Record, kernel
from game.physics.quaternion import quaternion, to_body, turned_against
from game.physics.records import BRAKE_LEFT, BRAKE_RIGHT, FLYING, RELEASE, Floats, State
from game.physics.vector import ZERO, Vector, add, clamp, cross, length, scale, subtract, vector

# The winch's driver and the wing runner are estimates of club practice.
_MOST_PULL = 1.3  # of the weight
_TAKING_UP_S = 2.5
_RELEASE_SINE, _SHORTEST_M = math.sin(math.radians(68.0)), 80.0
_RUNNER_PER_S2, _RUNNER_PER_S = 9.0, 5.0  # stiffness and damping in roll


@kernel
def cable_loads(state: State, demands: Floats, dt_s: float) -> tuple[Vector, Vector]:
    """A rope's pull depends on both its ends, so it is set between steps, by sim/rope.py."""
    motion, balance = state.motion[0], state.balance[0]
    attitude = quaternion(motion["attitude"])
    if motion["rope_m"] > 0.0:
        force = to_body(attitude, vector(motion["rope_ned_n"]))
        # The hook swings during the step. Without that, each swing would gain a little energy.
        turning = turned_against(force, scale(vector(motion["rates_body_rad_s"]), 0.5 * dt_s))
    elif motion["winch_m_s"] > 0.0:
        force = turning = _drum_pull(motion, balance["mass_kg"] * GRAVITY_M_S2, demands, dt_s)
    else:
        return ZERO, ZERO
    motion["cable_n"] = length(force)
    moment = cross(vector(motion["hook_m"]), turning)
    # A helper runs with the wing tip, until the ailerons can hold it.
    if motion["on_ground"] and motion["airspeed_m_s"] < motion["runner_m_s"]:
        bank = to_body(attitude, (0.0, 0.0, 1.0))[1]
        levelling = -balance["inertia_kg_m2"][0, 0] * (
            _RUNNER_PER_S2 * bank + _RUNNER_PER_S * motion["rates_body_rad_s"][0]
        )
        moment = add(moment, (levelling, 0.0, 0.0))
    return force, moment


@kernel
def _drum_pull(motion: Record, weight_n: float, demands: Floats, dt_s: float) -> Vector:
    """It starts once the brakes are off. The cable drops when it pulls nearly straight down."""
    cable_m = subtract(vector(motion["winch_ned_m"]), vector(motion["position_ned_m"]))
    done = cable_m[2] > _RELEASE_SINE * length(cable_m) or length(cable_m) < _SHORTEST_M
    if done or demands[RELEASE] > 0.0 or motion["outcome"] != FLYING:
        motion["winch_m_s"] = motion["runner_m_s"] = 0.0
        motion["cable_releases"] = 1.0 if demands[RELEASE] > 0.0 else 0.0
        return ZERO
    if motion["winch_s"] > 0.0 or max(demands[BRAKE_LEFT], demands[BRAKE_RIGHT]) < 0.5:
        motion["winch_s"] += dt_s

    # The driver eases off as the glider nears its speed, and is gentle until it is well up.
    pull = clamp(5.0 * (1.0 - motion["airspeed_m_s"] / motion["winch_m_s"]) + 0.75, 0.0, _MOST_PULL)
    pull = min(pull, 0.55 + motion["height_m"] / 60.0) * min(motion["winch_s"] / _TAKING_UP_S, 1.0)
    to_drum_m = to_body(quaternion(motion["attitude"]), cable_m)
    return scale(to_drum_m, pull * weight_n / length(cable_m))
