"""Smoke, vapor, spray, dust, fire and the aircraft's lights, as sprites."""

import dataclasses
import math
from collections.abc import Mapping

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.aircraft.ballast import valves_m
from game.aircraft.mesh.assembly import Mesh
from game.physics.environment import Environment
from game.physics.records import DIVERGED, FLYING, HIT_WATER, PAVEMENT, Floats
from game.physics.wind import wind_at
from game.sim.frame import Frame
from game.sim.snapshot import Snapshot
from game.view.axes import columns, vector
from game.view.camera import View
from game.view.scars import Tracks
from game.view.sprite_rows import NO_SPRITES, sprite_rows
from game.view.wreckage import Wreckage

_MOST_PARTICLES = 900
_CLOSE = 60.0  # in its own radii
# A particle's columns. Its glow is 1 if it makes its own light.
_PLACE, _VELOCITY, _COLOR = slice(0, 3), slice(3, 6), slice(6, 10)
_FIRST_RADIUS, _LAST_RADIUS, _AGE, _LIFE, _RISE, _GLOW, _COLUMNS = range(10, 17)
_SMOKE, _VAPOR, _RUBBER = (0.96, 0.96, 0.96, 0.6), (1, 1, 1, 0.4), (0.85, 0.86, 0.9, 0.45)
_DUST, _SOOT, _SPRAY = (0.66, 0.6, 0.44, 0.35), (0.2, 0.19, 0.19, 0.45), (0.9, 0.96, 1, 0.75)
_FLAME, _EMBER = (1.0, 0.93, 0.55, 1.0), np.array([0.95, 0.3, 0.06])
_CLODS, _WATER = (0.24, 0.19, 0.14, 1.0), (0.92, 0.97, 1, 0.5)
_LAMPS = (0.2, 1.0, 0.4, 1.0), (1.0, 0.15, 0.1, 1.0), (1.0, 1.0, 1.0, 1.0)  # right, left, tail


class Effects:
    def __init__(self, aircraft: Aircraft, environment: Environment, brightness: float) -> None:
        self._aircraft, self._environment, self.brightness = aircraft, environment, brightness
        self._size_m = float(aircraft.model.airframe[0]["radius_m"])
        hull_m = aircraft.model.hull["position_m"]
        tail = np.argmin(hull_m[:, 0] + 10 * np.abs(hull_m[:, 1]) - 0.5 * hull_m[:, 2])
        self._tips_m = hull_m[[hull_m[:, 1].argmax(), hull_m[:, 1].argmin(), tail]]
        self._vapor_g = min(0.55 * float(aircraft.model.airframe[0]["strongest_g"]), 4.5)
        self._valves_m = valves_m(aircraft.file, aircraft.shape.center_m)
        self.reset()

    def reset(self) -> None:
        self._particles, self._random = np.zeros((0, _COLUMNS)), np.random.RandomState(1)
        self._last: Snapshot | None = None
        self._wrecked_s: float | None = None

    def follow(self, snapshot: Snapshot) -> None:
        """It runs on the flight's clock, so it stops in a pause."""
        last, self._last = self._last, snapshot
        if last is None or snapshot.time_s <= last.time_s:
            return
        self._dt_s, self._path_m = (
            snapshot.time_s - last.time_s,
            snapshot.position_ned_m - last.position_ned_m,
        )
        self._drift(snapshot)
        if snapshot.readings.outcome == FLYING:
            self._trail(snapshot)
            self._scuff(snapshot, last)
        elif snapshot.readings.outcome != DIVERGED:
            self._burn(snapshot)

    def sprites(self, snapshot: Snapshot, camera_m: Floats, inside: bool) -> Floats:
        rows = self._particle_rows(camera_m) if len(self._particles) else NO_SPRITES
        if (
            inside
            or not (self._aircraft.file.engine and self._aircraft.traits.stall_m_s)
            or self._size_m < 2
        ):
            return rows
        if snapshot.readings.outcome != FLYING:
            return rows
        (nose, wing, floor), middle_m = columns(snapshot.to_world), vector(snapshot.position_ned_m)
        whole, lamps = not any(snapshot.state.lost.tolist()[:2]), []
        glow_m = self._size_m * (0.03 - 0.017 * self.brightness)
        glows_m = glow_m * whole, glow_m * whole, 2 * glow_m * (snapshot.time_s % 1.3 < 0.08)
        for (x, y, z), radius_m, color in zip(self._tips_m.tolist(), glows_m, _LAMPS, strict=True):
            if radius_m:
                place_m = middle_m + 1.02 * (x * nose + y * wing + z * floor)
                lamps.append((*place_m, radius_m, *color, 0.0, 0.8))
        return np.concatenate([rows, lamps]) if lamps else rows

    def _particle_rows(self, camera_m: Floats) -> Floats:
        particles = self._particles
        first_m, last_m, age_s, life_s, _, glow = particles[:, _FIRST_RADIUS:].T
        grown = np.sqrt(old := age_s / life_s)
        radii_m, offsets_m = first_m + (last_m - first_m) * grown, particles[:, _PLACE] - camera_m
        distances_m = np.sqrt(np.einsum("ij,ij->i", offsets_m, offsets_m))
        rows = sprite_rows(particles[:, _PLACE], radii_m, particles[:, _COLOR], softness=0.9)
        colors, opacities = rows[:, 4:7], rows[:, 7]
        colors *= np.maximum(glow, self.brightness)[:, None]
        if self._wrecked_s is not None:
            colors += (_EMBER - colors) * (glow * grown)[:, None]
        # What is about to fill the screen thins away, which saves the most drawing too.
        opacities *= (1 - old) ** 1.5 * np.minimum(distances_m / (4 * radii_m) - 1, 1)
        order = (0.5 * self._size_m * glow - distances_m).argsort()  # fire shines through
        shown: Floats = rows.take(order[opacities[order] > 0.01], axis=0)
        return shown

    def _drift(self, snapshot: Snapshot) -> None:
        if not len(particles := self._particles):
            return
        particles[:, _AGE] += self._dt_s
        particles = self._particles = particles.compress(
            particles[:, _AGE] < particles[:, _LIFE], 0
        )
        north_m, east_m, down_m = snapshot.position_ned_m.tolist()
        air_m_s = wind_at(self._environment, (north_m, east_m, down_m), snapshot.time_s)
        velocities_m_s, share = particles[:, _VELOCITY], -math.expm1(-2.5 * self._dt_s)
        velocities_m_s += (air_m_s - velocities_m_s) * share
        velocities_m_s[:, 2] -= particles[:, _RISE] * share
        particles[:, _PLACE] += velocities_m_s * self._dt_s

    def _emit(
        self,
        place_m: Floats,
        per_s: float,
        color: tuple[float, ...],
        radii: tuple[float, float],
        life_s: float,
        spread: float = 0.1,
        rise: float = 0.0,
        thrown: float = 0.0,
    ) -> None:
        """Along the last frame's path. Sizes and speeds are in the aircraft's radii."""
        random, size_m = self._random, self._size_m
        if not (count := min(int(per_s * self._dt_s + random.rand()), 80)):
            return
        new = np.empty((count, _COLUMNS))
        new[:, _PLACE] = place_m - self._path_m * ((np.arange(count) + 0.5) / count)[:, None]
        new[:, _VELOCITY] = random.normal(size=(count, 3)) * (spread * size_m)
        if thrown:
            new[:, _VELOCITY][:, 2] -= thrown * size_m * random.rand(count)
        sizes_m = radii[0] * size_m, radii[1] * size_m
        new[:, _COLOR.start :] = *color, *sizes_m, 0.0, life_s, rise * size_m, color is _FLAME
        new[:, _COLOR][:, :3] *= random.uniform(0.88, 1, (count, 1))
        new[:, _LIFE] *= random.uniform(0.7, 1, count)
        self._particles = np.concatenate([self._particles, new])[-_MOST_PARTICLES:]

    def _trail(self, snapshot: Snapshot) -> None:
        readings = snapshot.readings
        if snapshot.controls.smoke >= 0.5:
            per_s = 60 + 8 * readings.airspeed_m_s / self._size_m**0.75
            self._emit(self._tip_m(snapshot, 2), per_s, _SMOKE, (0.11, 0.65), 700 / per_s)
        if snapshot.controls.dump and readings.ballast_kg > 0:
            per_s = 640 * snapshot.controls.dump / len(self._valves_m)
            for valve_m in snapshot.position_ned_m + self._valves_m @ snapshot.to_world.T:
                self._emit(valve_m, per_s, _WATER, (0.014, 0.075), 1.2, 0.03, -0.3)
        strain = abs(readings.strain_g) / self._vapor_g
        if strain > 1 and self._size_m > 2:
            for tip_m in (self._tip_m(snapshot, 0), self._tip_m(snapshot, 1)):
                self._emit(
                    tip_m, 420, (*_VAPOR[:3], min(strain - 0.85, _VAPOR[3])), (0.028, 0.06), 0.5, 0
                )

    def _tip_m(self, snapshot: Snapshot, number: int) -> Floats:
        arm_m: Floats = snapshot.to_world @ self._tips_m[number]
        return snapshot.position_ned_m + arm_m

    def _scuff(self, snapshot: Snapshot, last: Snapshot) -> None:
        model, contacts = self._aircraft.model, snapshot.state.contacts
        if not any(contacts["load_n"].tolist()):
            return
        for index in np.flatnonzero((contacts["load_n"] > 0) & (contacts["sliding_m_s"] > 1))[
            :6
        ].tolist():
            contact, wheels = contacts[index], len(model.wheels)
            spinning_up = last.readings.airborne_s > 0.3 or snapshot.readings.grounded_s < 0.25
            paved = contact["surface"] == PAVEMENT
            if not (
                contact["sliding"] or spinning_up or (not paved and contact["sliding_m_s"] > 8)
            ):
                continue
            point_m = (
                model.wheels[index]["bottom_m"]
                if index < wheels
                else model.hull[index - wheels]["position_m"]
            )
            place_m = snapshot.position_ned_m + snapshot.to_world @ (0.9 * point_m)
            self._emit(
                place_m,
                60 if paved else 20,
                _RUBBER if paved else _DUST,
                (0.04, 0.22),
                1.4,
                rise=0.08,
            )

    def _burn(self, snapshot: Snapshot) -> None:
        if self._wrecked_s is None:
            self._wrecked_s = snapshot.time_s
        since_s, place_m = snapshot.time_s - self._wrecked_s, snapshot.position_ned_m
        if snapshot.readings.outcome == HIT_WATER:
            splashing = since_s < 0.5
            self._emit(place_m, 160 * splashing, _SPRAY, (0.1, 0.45), 2.2, 1.1, 0.3)
            self._emit(place_m, 700 * splashing, _SPRAY, (0.03, 0.07), 1.7, 1.2, -0.7, 4.5)
            return
        self._emit(place_m, 200 * (since_s < 0.3), _DUST, (0.15, 0.6), 2.5, 1.3, 0.2)
        self._emit(place_m, 300 * (since_s < 0.25), _CLODS, (0.02, 0.025), 1.5, 1.4, -0.9, 3.5)
        if snapshot.readings.on_ground and math.hypot(*snapshot.velocity_ned_m_s) > 4:
            self._emit(place_m, 40, _DUST, (0.12, 0.5), 2.2, 0.5, 0.1)
        if self._aircraft.model.engines["fuel_kg_s"].any():
            self._emit(place_m, 14, _SOOT, (0.1, 0.7), 7, 0.3, 0.8, 1.0)
            self._emit(
                place_m,
                170 if since_s < 0.35 else 45,
                _FLAME,
                (0.2, 0.07),
                0.8,
                1.0 if since_s < 0.35 else 0.25,
                0.9,
            )


class SkyEffects:
    """The effects of each of a frame's things that is close, or else makes smoke."""

    def __init__(self, environment: Environment, meshes: Mapping[Aircraft, Mesh]) -> None:
        self._environment, self._meshes = environment, meshes
        self._each: dict[int, Effects] = {}
        self._remains: dict[int, tuple[Wreckage, Tracks]] = {}

    def reset(self) -> None:
        """After a jump in time. What lies on the ground knows when it got there, and stays."""
        self._each = {}

    def follow(self, frame: Frame, followed: int) -> None:
        here_m, kept, remains = frame.things[followed].snapshot.position_ned_m.tolist(), {}, {}
        for number, (_, aircraft, snapshot, ghost) in enumerate(frame.things):
            close = (
                math.dist(snapshot.position_ned_m.tolist(), here_m)
                < _CLOSE * aircraft.shape.radius_m
            )
            if not ghost and (close or snapshot.controls.smoke or snapshot.readings.outcome):
                kept[number] = self._of(frame, number)
                remains[number] = self._remains.get(number) or (
                    Wreckage(self._meshes[aircraft].rig, self._environment),
                    Tracks(aircraft, self._environment),
                )
                for each in (kept[number], *remains[number]):
                    each.follow(snapshot)
        self._each, self._remains = kept, remains

    def littered(self, frame: Frame) -> Frame:
        """With the parts that have broken off, and the marks on the ground."""
        shed, scars = {}, []
        for number, (wreckage, tracks) in self._remains.items():
            if wreckage.shed:
                shed[frame.things[number].snapshot] = wreckage.shed
            scars += [rows for rows in (tracks.rows, tracks.wreck) if len(rows)]
        if not (shed or scars):
            return frame
        return dataclasses.replace(frame, shed=shed, scars=np.vstack(scars) if scars else None)

    def sprites(self, frame: Frame, followed: int, view: View, brightness: float) -> Floats:
        rows = []
        for number in (*(self._each.keys() - {followed}), followed):
            effects, inside = self._of(frame, number), view.inside and number == followed
            effects.brightness = brightness
            rows.append(effects.sprites(frame.things[number].snapshot, view.position_m, inside))
        return np.concatenate(rows) if len(rows) > 1 else rows[0]

    def _of(self, frame: Frame, number: int) -> Effects:
        if number not in self._each:
            self._each[number] = Effects(frame.things[number].aircraft, self._environment, 1.0)
        return self._each[number]
