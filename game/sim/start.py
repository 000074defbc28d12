"""Turning a scenario's start into a state and the controls that hold it."""

import contextlib
import math
from typing import NamedTuple

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.errors import UserError
from game.physics import attitude
from game.physics.air import SEA_LEVEL_DENSITY_KG_M3, density_at
from game.physics.environment import Environment
from game.physics.ground import ground_altitude, surface_at
from game.physics.probe import airflow_from_angles
from game.physics.readings import readings_of
from game.physics.records import WATER, Floats, State, new_state
from game.physics.wind import wind_at
from game.sim import discus
from game.sim.commands import Controls
from game.sim.hitch import Hitch, to_a_glider, to_a_tug, to_a_winch, tug_lead_m
from game.sim.parking import parked_state
from game.sim.scenario import Start
from game.sim.steady import settle_flow
from game.sim.trim import TrimError, find_trim, steady_climb_m_s
from game.world.earthworks import axes_of
from game.world.runways import GLIDE_SLOPE_RAD, Runway
from game.world.world import World

LINED_UP_M = 36.0  # from the threshold to the aircraft, at a start on a runway
_LOOK_AHEAD_S = 90.0
_GLIDE_MARGIN = 1.3
_FINAL_S, _OVER_TREES_M = 50.0, 60.0


class InitialState(NamedTuple):
    state: State
    controls: Controls
    engine_on: bool
    remark: str  # what the user should know about it, if anything
    thrown_s: float = 0.0  # for how long a discus launch flies it


def begin(
    aircraft: Aircraft,
    world: World,
    environment: Environment,
    start: Start,
    held: Controls,
    towing: Aircraft | None = None,
) -> InitialState:
    """A trimmed start balances with the flaps, airbrake and gear of `held`.

    A tug takes the start of the glider that it is `towing`, and stands ahead of it.
    """
    runway = None
    try:
        if start.ridge is not None:
            ridge = world.ridge(start.ridge)
            crest_m, facing, _ = axes_of(ridge)
            place_m, heading_deg = crest_m + 0.6 * ridge.altitude_m * facing, ridge.heading_deg
        elif start.runway is not None or start.final or start.launch == "aerotow":
            runway = world.runway(start.runway or "")
            past_m = min(LINED_UP_M + (towing or aircraft).shape.radius_m, runway.aiming_m)
            place_m = runway.place_m(past_m + (tug_lead_m(aircraft, towing) if towing else 0))
            heading_deg = runway.heading_deg
        else:
            place_m, heading_deg = given_place_m(start, world), start.heading_deg
    except UserError as error:
        raise UserError(f"start: {error}") from None
    if runway and start.final:
        return _on_final(aircraft, environment, start, held, runway)

    given = {"altitude_m", "airspeed_m_s"} & start.model_fields_set
    on_ground = start.on_ground
    if on_ground is None:
        on_ground = not (start.posed or given) and (runway is not None or aircraft.is_car)
    by_hand = start.launch == "hand" or (start.ridge is not None and not (given or on_ground))
    north_m, east_m = place_m.tolist()
    start = start.model_copy(
        update={"north_m": north_m, "east_m": east_m, "heading_deg": heading_deg}
    )
    if start.launch and not aircraft.traits.stall_m_s:
        key, use = ("tug", "to tow with") if towing else ("launch", "to be launched on")
        raise UserError(f"start.{key}: {aircraft.name} has no wing {use}.")
    if start.launch == "winch":
        return _on_the_winch(aircraft, environment, start, held, runway)
    if start.launch == "aerotow":
        return _on_tow(aircraft, environment, start, held, towing)
    if start.launch == "discus":
        return _swung(aircraft, environment, start, held)
    if by_hand:
        return _thrown(aircraft, environment, start, held)
    return (_on_ground if on_ground else _in_the_air)(aircraft, environment, start, held)


def given_place_m(start: Start, world: World) -> Floats:
    if start.latitude_deg is None or start.longitude_deg is None:
        return np.array([start.north_m, start.east_m])
    if not world.globe:
        raise UserError(f"{world.name} is no real place, so it has no `latitude_deg`.")
    place_m = world.globe.places_m((start.latitude_deg, start.longitude_deg))
    if (2 * np.abs(place_m) > world.mapped_m).any():
        middle = "{:.4f}, {:.4f}".format(*world.globe.origin_deg)
        given = f"{start.latitude_deg:g}, {start.longitude_deg:g}"
        raise UserError(f"{given} is off the map of {world.name}, whose middle is at {middle}.")
    return place_m


def _thrown(
    aircraft: Aircraft, environment: Environment, start: Start, held: Controls
) -> InitialState:
    """Trimmed, from over the thrower's head, at flying speed."""
    altitude_m = (
        ground_altitude(environment, start.north_m, start.east_m) + 2 + aircraft.shape.radius_m
    )
    throw = {"altitude_m": altitude_m, "airspeed_m_s": 1.7 * aircraft.traits.stall_m_s}
    begun = _in_the_air(aircraft, environment, start.model_copy(update=throw), held)
    return begun._replace(remark="")


def _swung(
    aircraft: Aircraft, environment: Environment, start: Start, held: Controls
) -> InitialState:
    """As it leaves the hand, with the trim of the glide that is to follow."""
    span_m = float(aircraft.model.airframe[0]["span_m"])
    if aircraft.mass_kg > discus.HEAVIEST_KG or span_m > discus.WIDEST_M:
        raise UserError(
            f"start.launch: {aircraft.name} weighs {aircraft.mass_kg:g} kg and spans "
            f"{span_m:.1f} m; the most that an arm can swing is {discus.HEAVIEST_KG:g} kg "
            f"and {discus.WIDEST_M:g} m."
        )
    ground_m = ground_altitude(environment, start.north_m, start.east_m)
    glide = {"altitude_m": ground_m + 50, "airspeed_m_s": 1.5 * aircraft.traits.stall_m_s}
    begun = _in_the_air(aircraft, environment, start.model_copy(update=glide), held)
    motion, heading_rad = readings_of(begun.state), math.radians(start.heading_deg)
    motion.position_ned_m = (start.north_m, start.east_m, -ground_m - discus.RELEASE_HEIGHT_M)
    motion.attitude = attitude.from_angles(0.0, discus.RELEASE_RAD, heading_rad)
    motion.velocity_ned_m_s = attitude.to_matrix(motion.attitude)[:, 0] * discus.release_m_s(
        aircraft
    )
    settle_flow(aircraft.model, begun.state, environment, begun.controls.demands(start.engine))
    return begun._replace(remark="", thrown_s=discus.throw_s(aircraft))


def _on_the_winch(
    aircraft: Aircraft,
    environment: Environment,
    start: Start,
    held: Controls,
    runway: Runway | None,
) -> InitialState:
    cable_m = min(max(runway.table.length_m if runway else 0, 120 * aircraft.shape.radius_m), 1300)
    heading_rad = math.radians(start.heading_deg)
    north_m = start.north_m + cable_m * math.cos(heading_rad)
    east_m = start.east_m + cable_m * math.sin(heading_rad)
    drum_ned_m = north_m, east_m, -ground_altitude(environment, north_m, east_m) - 1
    return _on_ground(aircraft, environment, start, held, to_a_winch(aircraft, drum_ned_m))


def _on_tow(
    aircraft: Aircraft,
    environment: Environment,
    start: Start,
    held: Controls,
    towing: Aircraft | None,
) -> InitialState:
    """The glider's brake is off, which tells the tug to go."""
    if towing:
        if not (aircraft.shape.engines and len(aircraft.model.wheels)):
            raise UserError(f"start.tug: {aircraft.name} needs an engine and wheels to tow.")
        running = start.model_copy(update={"engine": True})
        return _on_ground(aircraft, environment, running, held, to_a_glider(aircraft, towing))
    field_m = ground_altitude(environment, start.north_m, start.east_m)
    hitch = to_a_tug(aircraft, field_m + start.release_height_m)
    begun = _on_ground(aircraft, environment, start, held, hitch)
    return begun._replace(controls=begun.controls._replace(brake=0.0))


def _on_ground(
    aircraft: Aircraft,
    environment: Environment,
    start: Start,
    held: Controls,
    hitch: Hitch | None = None,
) -> InitialState:
    model, heading_rad = aircraft.model, math.radians(start.heading_deg)
    if surface_at(environment, start.north_m, start.east_m) == WATER:
        raise UserError("start.on_ground: there is water here; move `north_m` or `east_m`.")
    controls = held._replace(brake=1.0, gear=1.0)
    if start.trim or hitch:
        with contextlib.suppress(TrimError):
            climbing = find_trim(
                aircraft, 1.45 * aircraft.traits.stall_m_s, 0.0, start.engine, held
            )
            controls = controls._replace(trim=climbing.controls.trim)
    place_m, idling = (
        (start.north_m, start.east_m),
        controls._replace(throttle=0.0).demands(start.engine),
    )
    state = parked_state(model, environment, place_m, heading_rad, idling, hitch)
    settle_flow(model, state, environment, controls.demands(start.engine))
    return InitialState(state, controls, start.engine, "")


def _on_final(
    aircraft: Aircraft, environment: Environment, start: Start, held: Controls, runway: Runway
) -> InitialState:
    """On the glide slope with flaps down, crabbed into the wind."""
    if not aircraft.traits.stall_m_s:
        raise UserError(f"{aircraft.name} has no wing, so it can't start on final.")
    field_m = ground_altitude(environment, *runway.place_m(runway.aiming_m).tolist())
    true_per_indicated = math.sqrt(SEA_LEVEL_DENSITY_KG_M3 / density_at(field_m))
    airspeed_m_s = start.airspeed_m_s or aircraft.approach_m_s * true_per_indicated
    distance_m = _FINAL_S * airspeed_m_s
    north_m, east_m = runway.place_m(runway.aiming_m - distance_m).tolist()
    height_m = distance_m * math.tan(GLIDE_SLOPE_RAD) + 0.2 * aircraft.shape.radius_m
    altitude_m = field_m + height_m
    wind_m_s = np.array(wind_at(environment, (north_m, east_m, -altitude_m), 0.0)[:2])
    crab_rad = -math.asin(min(max(wind_m_s @ runway.right / airspeed_m_s, -0.7), 0.7))
    ground_m_s = airspeed_m_s * math.cos(crab_rad) + wind_m_s @ runway.along
    if not aircraft.file.engine:  # it can't stretch its glide, so it may need a steeper one
        sink_m_s = -_GLIDE_MARGIN * (
            steady_climb_m_s(aircraft, airspeed_m_s, altitude_m, None) or 0.0
        )
        altitude_m = max(
            altitude_m, field_m + sink_m_s * distance_m / max(ground_m_s, 0.3 * airspeed_m_s)
        )
    lowest_m = ground_altitude(environment, north_m, east_m) + min(height_m, _OVER_TREES_M)
    placed = {
        "north_m": north_m,
        "east_m": east_m,
        "altitude_m": max(altitude_m, lowest_m),
        "airspeed_m_s": airspeed_m_s,
        "heading_deg": runway.heading_deg + math.degrees(crab_rad),
    }
    held = held._replace(flaps=float(aircraft.has("flaps")))
    climb_m_s = -ground_m_s * math.tan(GLIDE_SLOPE_RAD)
    begun = _in_the_air(aircraft, environment, start.model_copy(update=placed), held, climb_m_s)
    return begun._replace(remark="")


def _in_the_air(
    aircraft: Aircraft,
    environment: Environment,
    start: Start,
    held: Controls,
    climb_m_s: float = 0.0,
) -> InitialState:
    airspeed_m_s = aircraft.cruise_m_s if start.airspeed_m_s is None else start.airspeed_m_s
    altitude_m = _altitude_m(aircraft, environment, start, airspeed_m_s)
    trimmed = start.trim
    if trimmed is None:
        trimmed = not start.posed and aircraft.traits.stall_m_s > 0

    controls, remark = held, ""
    airflow_m_s = airflow_from_angles(airspeed_m_s, 0.0)
    roll_rad, pitch_rad = math.radians(start.roll_deg), math.radians(start.pitch_deg)
    if trimmed:
        height_m = altitude_m - ground_altitude(environment, start.north_m, start.east_m)
        try:
            trim = find_trim(
                aircraft, airspeed_m_s, altitude_m, start.engine, held, climb_m_s, height_m
            )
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
    motion = readings_of(state)
    position_m = (start.north_m, start.east_m, -altitude_m)
    motion.position_ned_m = position_m
    motion.attitude = attitude.from_angles(roll_rad, pitch_rad, math.radians(start.heading_deg))
    through_air_m_s = attitude.to_matrix(motion.attitude) @ airflow_m_s
    motion.velocity_ned_m_s = through_air_m_s + wind_at(environment, position_m, 0.0)
    motion.rates_body_rad_s = np.radians(start.rates_deg_s)
    motion.airborne_s = math.inf
    if aircraft.has("gear"):
        motion.gear = controls.gear
        state.legs["rise_m"] = (1 - controls.gear) * aircraft.model.wheels["stowage_m"]
    settle_flow(aircraft.model, state, environment, controls.demands(start.engine))
    return InitialState(state, controls, start.engine, remark)


def _altitude_m(
    aircraft: Aircraft, environment: Environment, start: Start, airspeed_m_s: float
) -> float:
    """The given altitude, or one that clears the ground ahead by a height that suits the size."""
    if start.altitude_m is not None:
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
