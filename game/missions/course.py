"""Laying a challenge's goals out in its world."""

import copy
import math

import numpy as np

from game.errors import UserError
from game.files.checking import file_error
from game.missions.challenge import Challenge
from game.missions.goals.aloft import Aloft
from game.missions.goals.figure import Figure
from game.missions.goals.fire import Fire
from game.missions.goals.formation import Formation
from game.missions.goals.glide import Glide
from game.missions.goals.goal import Goal, on_the_ground_m
from game.missions.goals.hold import Hold
from game.missions.goals.landing import Land
from game.missions.goals.laps import Laps
from game.missions.goals.photo import Photo
from game.missions.goals.places import Drop, Gate, Reach
from game.missions.goals.search import Search
from game.missions.goals.spin import Spin
from game.missions.goals.spray import Spray
from game.missions.goals.tow import Tow
from game.missions.goals.zone import Zone
from game.missions.skyline import tops_m
from game.missions.tables.goals import GateTable, GoalTable
from game.physics.readings import Readings, readings_of
from game.physics.records import Floats
from game.pilots.autopilot import sense, turn_between
from game.sim.simulation import Simulation
from game.sim.vehicle import Vehicle
from game.world.world import World

_ASIDE_RAD, _EASY_SLOPE = 0.2, 0.04  # a gate that has moved still takes a small turn


def traffic_named(sim: Simulation, name: str) -> Vehicle:
    wanted = name.strip().casefold()
    return next(each for each in sim.vehicles[1:] if each.name.casefold() == wanted)


def lay_out(challenge: Challenge, sim: Simulation, vehicle: Vehicle) -> list[Goal]:
    """The gates stand the same for every vehicle, as seen from the player's start."""
    tables, limit_s, problems = challenge.file.goal, challenge.file.time_limit_s, []
    whose = "" if vehicle is sim.player else f"traffic ({vehicle.name}), "
    payloads = list(range(vehicle.aircraft.payloads))
    goals: list[Goal] = []
    last_m = readings_of(sim.player.initial.state).position_ned_m
    for number, table in enumerate(tables, start=1):
        following = next((each.gate for each in tables[number : number + 1]), None)
        try:
            goals.append(_goal(table, sim, vehicle, last_m, following, payloads, limit_s))
            last_m = last_m if goals[-1].place_m is None else goals[-1].place_m
        except UserError as error:
            problems.append(f"{whose}goal {number}: {error}")
    if problems:
        raise file_error(challenge.path, problems)
    return goals


def placed(goals: list[Goal], index: int, world: World, motion: Readings) -> list[Goal]:
    """As they stand once that one's turn has come: a gate that may move is then within reach."""
    gate = goals[index]
    if not (isinstance(gate, Gate) and (ahead_m := gate.or_ahead_m)):
        return goals
    here_m, track_rad = motion.position_ned_m, sense(motion).track_rad
    way_m = gate.place_m - here_m
    turns_rad = [
        turn_between(track_rad, math.atan2(east, north)) for north, east, _ in (way_m, gate.facing)
    ]
    near = 0.5 < math.hypot(*way_m) / ahead_m < 1.5 and abs(way_m[2]) < _EASY_SLOPE * ahead_m
    if near and max(map(abs, turns_rad)) < 2 * _ASIDE_RAD:
        return goals
    facing = np.array([math.cos(track_rad + _ASIDE_RAD), math.sin(track_rad + _ASIDE_RAD), 0])
    path_m = here_m + np.outer(np.linspace(0, 1.3 * ahead_m, 40), facing)
    lowest_m = float(tops_m(world, path_m[:, :2], gate.radius_m).max()) + gate.radius_m
    moved = copy.copy(gate)
    moved.place_m, moved.facing, moved.moved = here_m + ahead_m * facing, facing, True
    moved.place_m[2] = min(here_m[2], -lowest_m)
    return [*goals[:index], moved, *goals[index + 1 :]]


def _goal(
    table: GoalTable,
    sim: Simulation,
    vehicle: Vehicle,
    last_m: Floats,
    following: GateTable | None,
    payloads: list[int],
    time_limit_s: float,
) -> Goal:
    aircraft = vehicle.aircraft
    if table.gate:
        gate = _gate(table.gate, vehicle, last_m, following)
        gate.title = gate.title.replace("Fly", "Drive" if aircraft.is_car else "Fly")
        gate.or_ahead_m = table.gate.or_ahead_m
        return gate
    if table.reach:
        return Reach(table.reach, vehicle)
    if table.zone:
        return Zone(table.zone, vehicle)
    if (table.drop or table.fire) and not payloads:
        raise UserError(
            f"{aircraft.name} has no `[[payload]]` left to drop. Give it more with `load.drops`."
        )
    if table.drop:
        return Drop(table.drop, vehicle, payloads.pop(0))
    if table.fire:
        return Fire(table.fire, vehicle, payloads.pop(0))
    from_the_air = aircraft.is_car and (table.photo or table.search or table.spray or table.glide)
    if from_the_air or (not aircraft.traits.stall_m_s and (table.laps or table.aloft)):
        raise UserError(f"{aircraft.name} has no wing, and this is done from the air.")
    if table.photo:
        return Photo(table.photo, vehicle)
    if table.search:
        return Search(table.search, vehicle)
    if table.spray:
        return Spray(table.spray, vehicle)
    if table.glide:
        return Glide(table.glide)
    if table.laps:
        return Laps(table.laps, vehicle)
    if table.aloft:
        return Aloft(table.aloft, vehicle, time_limit_s)
    if table.tow:
        return Tow(table.tow, vehicle, traffic_named(sim, table.tow.glider))
    if table.land:
        if not aircraft.traits.stall_m_s:
            raise UserError(f"{aircraft.name} has no wing, so it can't land.")
        return Land(table.land, vehicle)
    if table.hold:
        return Hold(table.hold)
    if table.formation:
        return Formation(table.formation, vehicle, traffic_named(sim, table.formation.leader))
    assert table.figure
    return Spin() if table.figure == "spin" else Figure(table.figure)


def _gate(table: GateTable, vehicle: Vehicle, last_m: Floats, following: GateTable | None) -> Gate:
    """With no heading, it faces halfway between the way in and the way on."""
    place_m = on_the_ground_m(vehicle, table.north_m, table.east_m)
    if table.altitude_m is not None and table.altitude_m + table.radius_m < -place_m[2]:
        raise UserError(f"the gate is under the ground, which is at {-place_m[2]:.0f} m there.")
    place_m[2] = (
        place_m[2] - (table.height_m or 0) if table.altitude_m is None else -table.altitude_m
    )
    if table.heading_deg is not None:
        heading_rad = math.radians(table.heading_deg)
    else:
        legs_m = [place_m[:2] - last_m[:2]]
        if following:
            legs_m.append(np.array([following.north_m, following.east_m]) - place_m[:2])
        north, east = np.sum(
            [(1 - 0.01 * i) * leg / (math.hypot(*leg) + 1e-9) for i, leg in enumerate(legs_m)],
            axis=0,
        )
        heading_rad = math.atan2(east, north)
    return Gate(
        place_m, np.array([math.cos(heading_rad), math.sin(heading_rad), 0]), table.radius_m
    )
