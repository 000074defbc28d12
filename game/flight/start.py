"""Turning a scenario's start into a state and the controls that hold it."""

import math
from typing import NamedTuple

import numpy as np

from game.aircraft.loading import Aircraft
from game.errors import UserError
from game.flight.commands import Controls
from game.flight.scenario import Start
from game.flight.trim import TrimError, find_trim
from game.physics import attitude
from game.physics.air import density_at, wind_at
from game.physics.ground import ground_altitude
from game.physics.instruments import read_instruments
from game.physics.probe import airflow_from_angles, steady_loads
from game.physics.records import Environment, State, new_state

_LOOK_AHEAD_S = 90.0


class Beginning(NamedTuple):
    state: State
    controls: Controls
    engine_on: bool
    remark: str  # what the user should know about it, if anything


def begin(aircraft: Aircraft, environment: Environment, start: Start, held: Controls) -> Beginning:
    """A trimmed start balances with the flaps and airbrake of `held`."""
    airspeed_m_s = aircraft.cruise_m_s if start.airspeed_m_s is None else start.airspeed_m_s
    altitude_m = _altitude_m(aircraft, environment, start, airspeed_m_s)
    trimmed = start.trim
    if trimmed is None:
        trimmed = not start.posed and aircraft.traits.stall_m_s > 0

    controls, remark = Controls(), ""
    airflow_m_s = airflow_from_angles(airspeed_m_s, 0.0)
    roll_rad, pitch_rad = math.radians(start.roll_deg), math.radians(start.pitch_deg)
    if trimmed:
        try:
            trim = find_trim(aircraft, airspeed_m_s, altitude_m, start.engine, held)
        except TrimError as error:
            raise TrimError(f"{aircraft.name} can't be trimmed: {error}.") from None
        controls, roll_rad, pitch_rad = trim.controls, trim.roll_rad, trim.pitch_rad
        airflow_m_s = airflow_from_angles(airspeed_m_s, trim.alpha_rad, trim.beta_rad)
        if start.engine and aircraft.file.engine and abs(trim.climb_m_s) > 1e-3:
            remark = (
                f"{aircraft.name} can't fly level at {airspeed_m_s:g} m/s, so it starts "
                f"{'climbing' if trim.climb_m_s > 0 else 'descending'} "
                f"at {abs(trim.climb_m_s):.2g} m/s."
            )

    state = new_state(aircraft.model)
    motion = state.motion[0]
    position_m = (start.north_m, start.east_m, -altitude_m)
    p, q, r = (math.radians(rate) for rate in start.rates_deg_s)
    motion["position_ned_m"] = position_m
    motion["attitude"] = attitude.from_angles(roll_rad, pitch_rad, math.radians(start.heading_deg))
    through_air_m_s = attitude.to_matrix(motion["attitude"]) @ airflow_m_s
    motion["velocity_ned_m_s"] = through_air_m_s + wind_at(environment, position_m, 0.0)
    motion["rates_body_rad_s"] = p, q, r
    demands = controls.demands(start.engine)
    force_n, _ = steady_loads(
        aircraft.model, state, demands, airflow_m_s, (p, q, r), density_at(altitude_m)
    )
    read_instruments(aircraft.model, state, environment, force_n)
    return Beginning(state, controls, start.engine, remark)


def _altitude_m(
    aircraft: Aircraft, environment: Environment, start: Start, airspeed_m_s: float
) -> float:
    """The given altitude, or one that clears the ground ahead by a height that suits the size."""
    if start.altitude_m is not None:
        ground_m = ground_altitude(environment, start.north_m, start.east_m)
        if start.altitude_m < ground_m:
            raise UserError(
                f"start.altitude_m: is {start.altitude_m:g}, but the ground there is at "
                f"{ground_m:.1f} m; start above that."
            )
        return start.altitude_m
    heading_rad = math.radians(start.heading_deg)
    highest_m = max(
        ground_altitude(
            environment,
            start.north_m + ahead_m * math.cos(heading_rad),
            start.east_m + ahead_m * math.sin(heading_rad),
        )
        for ahead_m in np.linspace(0, airspeed_m_s * _LOOK_AHEAD_S, 200).tolist()
    )
    return float(round(highest_m + min(max(50 * aircraft.shape.radius_m, 80), 300), -1))
