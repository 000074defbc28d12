"""Keeping rivals apart: each has its own way through a gate, and its own level afterward."""

import math
from typing import NamedTuple

import numpy as np

from game.missions.challenge import Challenge
from game.missions.goals.places import Gate
from game.missions.skyline import tops_m
from game.physics.attitude import to_matrix
from game.physics.readings import readings_of
from game.physics.records import Floats
from game.sim.simulation import Simulation
from game.sim.vehicle import Vehicle

_OUT = 0.55  # of the gate's radius


class Lane(NamedTuple):
    """The player's is the middle of each gate."""

    number: int = 0
    right: float = 0.0
    up: float = 0.0

    def through_m(self, gate: Gate, vehicle: Vehicle) -> Floats:
        size_m, (north, east, _) = vehicle.aircraft.shape.radius_m, gate.facing.tolist()
        out_m = max(min(_OUT * gate.radius_m, gate.radius_m - 1.5 * size_m), 0)
        # A gate that stands in the ground, or among trees, is taken high.
        sunk_m = float(tops_m(vehicle.world, gate.place_m[None, :2])[0] + gate.place_m[2])
        up_m = max(out_m * self.up, min(sunk_m + 3 * size_m, out_m)) * (not vehicle.aircraft.is_car)
        offset_m: Floats = np.array([-east * out_m * self.right, north * out_m * self.right, -up_m])
        return gate.place_m + offset_m


def lane_of(challenge: Challenge, sim: Simulation, vehicle: Vehicle) -> Lane:
    """Rivals share the upper half of the rim, in the order that they start from left to right."""
    names = challenge.file.rival_names
    if vehicle.name not in names:
        return Lane()
    right = to_matrix(readings_of(sim.player.initial.state).attitude)[:, 1]
    rivals = sorted(
        (each for each in sim.vehicles if each.name in names),
        key=lambda each: float(readings_of(each.initial.state).position_ned_m @ right),
    )
    number = rivals.index(vehicle)
    angle_rad = math.pi * number / max(len(rivals) - 1, 1)
    return Lane(1 + number, -math.cos(angle_rad), math.sin(angle_rad))
