"""Standing an aircraft on the ground, at rest."""

import math

import numpy as np

from game.aircraft.undercarriage import resting_plane
from game.physics import attitude
from game.physics.environment import Environment
from game.physics.ground import clearance, ground_altitude, ground_at
from game.physics.kernel import pinned
from game.physics.readings import readings_of
from game.physics.records import AUTO, MOTION, Floats, Model, State, new_state
from game.physics.step import advance
from game.physics.vector import ZERO
from game.sim.hitch import Hitch
from game.sim.steady import settle_flow

_DT_S = 1 / 120
_KEPT_SPEED = 0.88  # each step, while it sinks onto its springs
_MOST_STEPS = 4000
_AT_REST_M_S = 1e-7


def parked_state(
    model: Model,
    environment: Environment,
    place_m: tuple[float, float],
    heading_rad: float,
    idling: Floats,
    hitch: Hitch | None = None,
) -> State:
    """Settled under the demands `idling`. On a cable, a helper holds the wings level."""
    state, (north_m, east_m) = new_state(model), place_m
    motion = readings_of(state)
    if hitch:
        hitch.hook_on(motion)
    altitude_m, up_ned = ground_at(environment, north_m, east_m)
    down_body, _ = resting_plane(model.wheels["bottom_m"])
    motion.attitude = _level_with(-np.array(up_ned), down_body, heading_rad)
    spot_m = np.array([north_m, east_m, -altitude_m])
    points_m = np.concatenate([model.wheels["bottom_m"], model.hull["position_m"]])
    points_m = spot_m + points_m @ attitude.to_matrix(motion.attitude).T
    lowest_m = min(clearance(environment, tuple(point))[0] for point in points_m.tolist())
    motion.position_ned_m = spot_m + np.array([0, 0, lowest_m / -up_ned[2]])
    _settle(_chocked(model), state, environment, idling)

    # Settling leans it downhill a little, so put it back where it was asked for.
    north_now_m, east_now_m, _ = motion.position_ned_m.tolist()
    drop_m = ground_altitude(environment, north_now_m, east_now_m) - altitude_m
    shift_m = np.array([north_m - north_now_m, east_m - east_now_m, drop_m])
    motion.position_ned_m += shift_m
    state.legs["anchor_ned_m"] += shift_m
    state.legs["foot_ned_m"] += shift_m
    motion.damage = motion.landings = motion.bounces = 0
    motion.velocity_ned_m_s = motion.rates_body_rad_s = ZERO
    state.engines["wrecked"] = 0  # a propeller that can't clear the ground strikes in plain view
    return state


def _level_with(down_ned: Floats, down_body: Floats, heading_rad: float) -> Floats:
    """The attitude on this heading that turns the second direction into the first."""
    ahead = down_ned[0] * math.cos(heading_rad) + down_ned[1] * math.sin(heading_rad)
    tilt = min(max(down_body[0] / math.hypot(ahead, down_ned[2]), -1), 1)
    pitch_rad = math.atan2(ahead, down_ned[2]) - math.asin(tilt)
    _, right, down = down_ned @ attitude.to_matrix(attitude.from_angles(0, pitch_rad, heading_rad))
    roll_rad = math.atan2(down_body[1], down_body[2]) - math.atan2(right, down)
    return attitude.from_angles(roll_rad, pitch_rad, heading_rad)


def _chocked(model: Model) -> Model:
    """A copy that can't roll or slide away while it settles, and burns no fuel."""
    wheels, engines = model.wheels.copy(), model.engines.copy()
    engines["fuel_kg_s"] = 0
    braked = wheels["brake_n"] > 0
    wheels["brake_n"][braked | ~braked.any()] = math.inf
    wheels["static_grip"] = wheels["kinetic_grip"] = 20
    wheels["side_share"] *= np.where(wheels["side_share"] < 1, model.wheels["static_grip"] / 20, 1)
    return model._replace(wheels=wheels, engines=engines)


def _settle(model: Model, state: State, environment: Environment, demands: Floats) -> None:
    settle_flow(model, state, environment, demands)
    motion, log = readings_of(state), np.zeros(1, MOTION)
    velocity_m_s, rates_rad_s = motion.velocity_ned_m_s, motion.rates_body_rad_s
    given = model, state, environment, demands, AUTO, _DT_S
    take_steps = pinned(advance, *given, log[:0])
    for step in range(_MOST_STEPS):
        take_steps(*given, log)
        velocity_m_s *= _KEPT_SPEED
        rates_rad_s *= _KEPT_SPEED
        speeds = velocity_m_s.tolist() + rates_rad_s.tolist()
        if step > 10 and math.hypot(*speeds) < _AT_REST_M_S:
            return
