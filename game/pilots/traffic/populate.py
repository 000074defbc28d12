"""Adding the traffic to a flight."""

import cmath
import math

import numpy as np

from game.errors import UserError
from game.pilots.traffic.fleet import CUB, FOAMIE, GLIDER, TRAINER, Type
from game.pilots.traffic.giving_way import Course, room
from game.pilots.traffic.gliding import CIRCLING_M_S, GliderPilot, Home
from game.pilots.traffic.lift import Lift
from game.pilots.traffic.lookout import sighting
from game.pilots.traffic.planning import airfields, glider_homes, routine_for, true_m_s
from game.pilots.traffic.powered import PoweredPilot, Routine
from game.sim.commands import Controls
from game.sim.scenario import Start
from game.sim.simulation import Simulation
from game.sim.start import begin
from game.sim.trim import TrimError
from game.sim.vehicle import Vehicle

_MODEL_FIELD_M = 300.0  # any longer, and the cub could use it
_MODEL_APART_M = 250.0  # from the line that the others land on
_MODEL_LAPS = 3
_COURTESY_S = 2.0, 14.0
_UNDER_CLOUD_M = 150.0, 320.0


def populate(sim: Simulation) -> None:
    """Call it once, before the first step. What the world or the weather rules out is absent."""
    files = [each.path.read_bytes() for each in (CUB, TRAINER, GLIDER, FOAMIE)]
    facts = sim.scenario.file.weather, [*map(sighting, sim.vehicles)], files
    club, homes, model = sim.world.cached(
        "traffic", lambda: _plan(sim), *facts, shared=sim.environment
    )
    for number, routine in enumerate(club):
        _add_powered(sim, routine, parked=number == 0)
    for home, under_cloud_m in zip(homes, _UNDER_CLOUD_M, strict=False):
        _add_glider(sim, home, float(sim.environment.site[0]["cloud_base_m"]) - under_cloud_m)
    if model:
        _add_powered(sim, model, parked=False)


def _plan(sim: Simulation) -> tuple[list[Routine], list[Home], Routine | None]:
    club, soarable = _club(sim), len(sim.environment.thermals) > 0
    homes = glider_homes(sim, [each.taxiways for each in club]) if soarable else []
    return club, homes, _model(sim, club)


def _club(sim: Simulation) -> list[Routine]:
    """Two aircraft that share the nearest runway that either can use."""
    for built, ends in airfields(sim, 1.0):
        for strip in ends:
            found = [routine_for(sim, each, strip, built, 1, 0.0) for each in (CUB, TRAINER)]
            if routines := [each for each in found if each]:
                both = routines[0], routines[-1]
                return [
                    each._replace(courtesy_s=at_s)
                    for each, at_s in zip(both, _COURTESY_S, strict=True)
                ]
    return []


def _model(sim: Simulation, club: list[Routine]) -> Routine | None:
    for built, ends in airfields(sim, FOAMIE.size):
        for strip in ends if built.length_m < _MODEL_FIELD_M else []:
            routine = routine_for(sim, FOAMIE, strip, built, _MODEL_LAPS, _COURTESY_S[0])
            if routine and not any(_is_under(routine, each) for each in club):
                return routine
    return None


def _is_under(model: Routine, other: Routine) -> bool:
    """Whether it would fly under the other's final, runway or climb."""
    strip = other.pattern.strip
    theirs_m, ours_m = (
        (each.pattern.route.places_m - strip.place_m(0)) / strip.way for each in (other, model)
    )
    lined_up_m = theirs_m[abs(theirs_m.imag) < other.type.turn_m]
    return bool(abs(lined_up_m[:, None] - ours_m).min() < _MODEL_APART_M)


def _add_powered(sim: Simulation, routine: Routine, parked: bool) -> None:
    """At the stand if it is wanted there and there is room, or else in the circuit."""
    pattern, strip = routine.pattern, routine.pattern.strip
    stand_m = strip.place_m(routine.taxiways.stand_m)
    starts: list[tuple[Start, float | None]] = [
        (_start(stand_m, -strip.way, on_ground=True), None)
    ] * parked
    for share in (0.55, 0.45, 0.65, 0.35):
        run_m = share * pattern.route.length_m
        altitude_m = pattern.descent_m(pattern.route.length_m - run_m)
        speed_m_s = true_m_s(routine.type.circuit_m_s, altitude_m)
        starts.append(
            (_start(*pattern.route.at(run_m), altitude_m=altitude_m, airspeed_m_s=speed_m_s), run_m)
        )
    for start, at_m in starts:
        if vehicle := _added(sim, routine.type, start):
            vehicle.seat(PoweredPilot(vehicle, sim.vehicles, routine, at_m))
            return


def _add_glider(sim: Simulation, home: Home, ceiling_m: float) -> None:
    """In the nearest thermal that is free, and from which it can get home."""
    near_m = sighting(sim.player).place_m
    lift = Lift(sim.world, home.pattern, near_m)
    for around_m in (near_m, complex(home.pattern.route.places_m[0])):
        cores_m, _ = lift.usable(around_m, ceiling_m / 2, 0.0)
        for core_m in sorted(cores_m.tolist(), key=lambda each: abs(each - near_m)):
            altitude_m = float(lift.lowest_m(np.array([core_m]))[0]) + 250
            speed_m_s = true_m_s(CIRCLING_M_S, altitude_m)
            start = _start(core_m - 100j, 1, altitude_m=altitude_m, airspeed_m_s=speed_m_s)
            if altitude_m < ceiling_m and (vehicle := _added(sim, GLIDER, start)):
                vehicle.seat(GliderPilot(vehicle, sim.vehicles, home, lift, ceiling_m))
                return


def _start(place_m: complex, way: complex, **rest: float) -> Start:
    heading_deg = math.degrees(cmath.phase(way))
    placed = {"north_m": place_m.real, "east_m": place_m.imag, "heading_deg": heading_deg}
    return Start().model_copy(update=placed | rest)


def _added(sim: Simulation, type_: Type, start: Start) -> Vehicle | None:
    """None if it would be near another vehicle, or soon."""
    aircraft, place = type_.aircraft, (sim.world, sim.environment)
    try:
        initial = begin(aircraft, *place, start, Controls())
    except (TrimError, UserError):
        return None
    taken = {each.name.casefold() for each in sim.vehicles}
    names = (f"{aircraft.name} {number}" for number in range(2, len(taken) + 3))
    vehicle = Vehicle(
        next(each for each in names if each.casefold() not in taken), aircraft, initial, *place
    )
    own = sighting(vehicle)
    for other in (sighting(each, own.place_m) for each in sim.vehicles):
        gap_m = math.hypot(abs(other.place_m - own.place_m), other.altitude_m - own.altitude_m)
        course = Course(cmath.phase(own.velocity_m_s), 0.0)
        if gap_m < other.radius_m + own.size * (500 if own.flying and other.flying else 50):
            return None
        if own.flying and other.flying and room(own, course, other) < 1.5:
            return None
    vehicle.background = True
    sim.add(vehicle)
    return vehicle
