"""Where each moving part of the 3D model is at an instant."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.aircraft.mesh.builder import Joint
from game.aircraft.planform import unit
from game.physics.readings import readings_of
from game.physics.records import PROPELLER_STRIKE, Floats, Records, State

# What moves things in the cockpit.
INPUTS = (
    *("elevator", "aileron", "rudder", "steering", "throttle", "flaps", "airbrake", "brake"),
    *("reverse", "slip", "flutter"),
)
CONTROL_JOINTS = 10
_STEPS = 500  # in a control's travel


class Numbers(NamedTuple):
    """The first joint of each kind, and the count of them all."""

    panels: int
    engines: int
    wheels: int
    legs: int
    mounts: int  # the legs' upper ends
    controls: int
    blades: int
    pieces: int
    payloads: int
    total: int


class Part(NamedTuple):
    """One that can break off."""

    number: int
    middle_m: Floats
    halves_m: Floats  # of the box round it


def joint_numbers(aircraft: Aircraft) -> Numbers:
    shape = aircraft.shape
    engines, wheels = len(shape.engines), len(shape.wheels)
    counts = 1, len(aircraft.panels), engines, wheels, wheels, wheels, CONTROL_JOINTS, engines
    return Numbers(*np.cumsum([*counts, len(shape.halves), aircraft.payloads]).tolist())


class Rig:
    def __init__(
        self, aircraft: Aircraft, joints: dict[int, Joint], gains: Floats | None, vertices: Records
    ) -> None:
        """`gains` are those of the cockpit's controls."""
        self._numbers, self._vertices = joint_numbers(aircraft), vertices
        self._gains = None if gains is None else gains.reshape(len(INPUTS), -1)
        self._used = [] if self._gains is None else [bool(each.any()) for each in self._gains]
        self._moved: tuple[list[int], Floats, Floats] | None = None
        self._stowages_m = aircraft.model.wheels["stowage_m"]
        self._retracting = np.flatnonzero(self._stowages_m > 0)
        self._rest, self._axes = (
            np.zeros((self._numbers.total, 12)),
            np.zeros((self._numbers.total, 3)),
        )
        self._rest[:, [3, 7]] = 1.0
        for number, joint in joints.items():
            self._rest[number, 4:7], self._axes[number] = joint.pivot_m, joint.axis
        self._hinges = self._axes[1 : self._numbers.wheels].tolist()
        self._axles = self._axes[self._numbers.wheels : self._numbers.legs, 1].tolist()

    def pose(
        self,
        state: State,
        panels_rad: Floats,
        turns: Iterable[float],
        rises_m: Floats,
        spins_rad: Floats,
    ) -> Floats:
        """Rows of (x, y, z, w) of a turn, a pivot and a scale, and then a shift.

        `turns` are the propellers', in revolutions. What has broken off has a scale of 0.
        """
        first, rows = self._numbers, self._rest.copy()
        angles_rad = [*panels_rad.tolist(), *(math.tau * each for each in turns)]
        turned = []
        for (x, y, z), angle_rad in zip(self._hinges, angles_rad, strict=True):
            sine = math.sin(angle_rad / 2)
            turned.append((x * sine, y * sine, z * sine, math.cos(angle_rad / 2)))
        # A wheel spins about its axle, and is then steered about its leg.
        wheels = zip(
            self._axles, spins_rad.tolist(), state.legs["swivel_rad"].tolist(), strict=True
        )
        for axle, spin_rad, swivel_rad in wheels:
            y, w = axle * math.sin(-spin_rad / 2), math.cos(spin_rad / 2)
            sine, cosine = math.sin(swivel_rad / 2), math.cos(swivel_rad / 2)
            turned.append((-sine * y, cosine * y, sine * w, cosine * w))
        if turned:
            rows[1 : first.legs, :4] = turned
        rows[first.wheels : first.mounts, 10] = [-each for each in rises_m.tolist()] * 2
        if len(self._retracting) and (gear := readings_of(state).gear) < 1:
            self._swing(rows, 1 - gear)
        if broken := self.broken(state):
            rows[broken, 7] = 0
        rows[:, 8:11] -= state.balance["center_m"]
        return rows

    def _swing(self, rows: Floats, stowed: float) -> None:
        """Each leg turns about its mount, and shrinks at the last into a bay that isn't drawn."""
        first = self._numbers
        mounts = first.mounts + self._retracting
        half_rad = np.pi / 4 * stowed * stowed * (3 - 2 * stowed)
        swung = self._rest[mounts]
        swung[:, :3], swung[:, 3] = self._axes[mounts] * math.sin(half_rad), math.cos(half_rad)
        swung[:, 7] = min(1, 8 * (1 - stowed))
        for start in (first.wheels, first.legs, first.mounts):
            rows[start + self._retracting] = swung

    def move_controls(self, rows: Floats, inputs: Sequence[float]) -> None:
        """In the order of INPUTS."""
        if self._gains is None:
            return
        # Most frames move them too little to see.
        steps = [round(_STEPS * each) * used for each, used in zip(inputs, self._used, strict=True)]
        if (moved := self._moved) is None or moved[0] != steps:
            motions = (np.dot(steps, self._gains) / _STEPS).reshape(-1, 6)
            angles_rad = np.linalg.norm(motions[:, :3], axis=1, keepdims=True) + 1e-9
            axes = motions[:, :3] / angles_rad
            turns = np.hstack([axes * np.sin(angles_rad / 2), np.cos(angles_rad / 2)])
            self._moved = moved = steps, turns, motions[:, 3:]
        own = rows[self._numbers.controls : self._numbers.blades]
        own[:, :4] = moved[1]
        own[:, 8:11] += moved[2]

    def broken(self, state: State) -> list[int]:
        """The joints of the parts that have broken off."""
        first, struck = self._numbers, []
        if state.motion["damage"].item(0) & PROPELLER_STRIKE:
            # A replay doesn't say which propeller struck, but that one has stopped.
            struck = (state.engines["rev_s"] == 0).tolist()
        flags = state.legs["collapsed"].tolist(), struck, state.lost.tolist()
        return [
            start + at
            for start, each in zip((first.legs, first.blades, first.pieces), flags, strict=True)
            if any(each)
            for at, gone in enumerate(each)
            if gone
        ]

    def part(self, number: int) -> Part | None:
        points_m = self._vertices["position_m"][self._vertices["joints"][:, 1] == number]
        if not len(points_m):
            return None
        least_m, most_m = points_m.min(axis=0).astype(float), points_m.max(axis=0).astype(float)
        return Part(number, (least_m + most_m) / 2, (most_m - least_m) / 2)

    def place_payloads(
        self, rows: Floats, state: State, position_m: Floats, to_world: Floats
    ) -> None:
        """Put those that have been dropped where they are, as seen from the aircraft."""
        for number, carried in zip(
            range(self._numbers.payloads, len(rows)), state.stores, strict=False
        ):
            if carried["dropped"]:
                away_m = (carried["position_ned_m"] - position_m) @ to_world
                rows[number, 8:11] = away_m - self._rest[number, 4:7]


def place_shed(rows: Floats, part: Part, to_body: Floats, middle_m: Floats) -> None:
    """Show a part that has broken off, in body axes. A scale of −1 overrules its own hinges."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = to_body.tolist()
    products = np.array(  # each row is the quaternion, times four of one of its parts
        [
            (1 + xx - yy - zz, xy + yx, xz + zx, zy - yz),
            (xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx),
            (xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy),
            (zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz),
        ]
    )
    turn = unit(products[products.diagonal().argmax()])
    rows[part.number, :11] = *turn, *part.middle_m, -1, *(middle_m - part.middle_m)
