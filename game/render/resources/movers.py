"""Small things that move: turbine blades, windsocks, birds and cables."""

import math
from functools import cache

import numpy as np

from game.physics.convection import DEPTH, by_day
from game.physics.environment import Environment
from game.physics.ground import ground_altitude
from game.physics.records import Floats
from game.physics.wind import wind_at
from game.render.resources.shapes import Indexed, flat_mesh
from game.sim.frame import Frame, Part
from game.view.cables import cable_lines
from game.world.grids import Mask
from game.world.runways import VERGE_M, nearest_repeat
from game.world.structures import TURBINE_HUB_M
from game.world.weather import thermals_near
from game.world.world import World

_UP = np.array([0.0, 0.0, -1.0])
_WHITE, _ORANGE, _DARK = np.array([(0.85, 0.85, 0.82), (0.9, 0.2, 0.02), (0.03, 0.025, 0.02)])
_CABLE, _CABLE_RADIUS_M = np.array([3.0, 1.9, 0.35]), 0.012
_DETAIL_M = 1200.0  # within which a turbine's blades have a thickness
# Forward, outward, and the share of the wing's flap.
_BIRD = np.array(
    [[(0.5, 0, 0), (-0.6, 0, 0), (0.1, 1.7, 1)], [(-0.6, 0, 0), (0.5, 0, 0), (0.1, -1.7, 1)]]
)
_BIRDS_A_THERMAL = 5
# A blade's tip may go straight for this long, times the root of the picture's height in metres
# there, and stray under a pixel.
_STRAIGHT_S, _SHORTEST_S, _LONGEST_S = 1 / 150, 0.04, 0.25
_FULL_SOCK_M_S = 7.7  # 15 kt


class Movers:
    def __init__(self, world: World, environment: Environment) -> None:
        self._world, self._environment = world, environment
        turbines = [
            (mark.north_m, mark.east_m) for mark in world.file.landmark if mark.kind == "turbine"
        ]
        self._hubs_m = self._standing(turbines) + TURBINE_HUB_M * _UP
        socks = [tuple(at.tolist()) for each in world.runways for at in each.windsock_places_m()]
        fields = [each.footprint.grown(VERGE_M) for each in world.runways[::2]]
        for ridge in world.file.ridge:
            crest_m = np.array([ridge.north_m, ridge.east_m])
            if all(field.distances_m(crest_m, world.period_m) > 0 for field in fields):
                socks.append((ridge.north_m, ridge.east_m))
        self._socks_m = self._standing(socks)

    def _standing(self, places_m: list[tuple[float, float]]) -> Floats:
        return np.reshape(
            [(*at, -ground_altitude(self._environment, *at)) for at in places_m], (-1, 3)
        )

    def timed(
        self, time_s: float, camera_m: Floats, forward: Floats, fov_deg: float
    ) -> tuple[Indexed | None, float]:
        """Those that follow from the time alone, and how long they may go straight.

        Each corner folds to where it will be after that long.
        """
        socks_m = self._in_sight(self._socks_m - camera_m, forward, 900)
        hubs_m = self._in_sight(self._hubs_m - camera_m, forward, 11_000)
        thermals = thermals_near(self._environment, camera_m[:2], time_s, 1)
        offsets_m = thermals[:, :2] - camera_m[:2]
        gaps_m = np.hypot(*offsets_m.T)
        close = (
            (thermals[:, 3] > 0.3)
            & (thermals[:, 4] > 0.2)
            & (gaps_m < 2200)
            & (offsets_m @ forward[:2] > -300)
        )
        thermals = thermals[close]

        def parts(at_s: float, thermals: Floats) -> list[Part]:
            found = [self._sock(foot_m, camera_m, at_s) for foot_m in socks_m]
            found += [self._heads(hubs_m, camera_m, at_s)] if len(hubs_m) else []
            return found + ([self._birds(thermals, camera_m, at_s)] if len(thermals) else [])

        if not (now := parts(time_s, thermals)):
            return None, _LONGEST_S
        rows, indices = _thin_mesh(now)
        nearest_m = math.sqrt(np.einsum("ij,ij->i", rows[:, :3], rows[:, :3]).min())
        across_m = nearest_m * math.radians(fov_deg)
        lasts_s = min(max(_STRAIGHT_S * math.sqrt(across_m), _SHORTEST_S), _LONGEST_S)
        if len(thermals):
            later = thermals_near(self._environment, camera_m[:2], time_s + lasts_s, 1).tolist()
            known = {row[5]: row for row in later}
            thermals = np.array([known.get(row[5], row) for row in thermals.tolist()])
        corners_m = np.concatenate(
            [corners_m for corners_m, _ in parts(time_s + lasts_s, thermals)]
        )
        rows[:, 3:6] = corners_m.reshape(-1, 3)
        return (rows, indices), lasts_s

    def flown(self, frame: Frame, camera_m: Floats) -> Indexed | None:
        """Cables, and a course's marks."""
        parts = [_line(each - camera_m) for each in cable_lines(frame, self._environment)]
        if (marks := frame.marks) and len(marks[0]):
            parts.append((marks[0] - camera_m, marks[1]))
        return _thin_mesh(parts) if parts else None

    def _in_sight(self, offsets_m: Floats, forward: Floats, reach_m: float) -> Floats:
        offsets_m[:, :2] = nearest_repeat(offsets_m[:, :2], self._world.period_m)
        gaps_m = np.abs(offsets_m).max(axis=1)
        near: Floats = offsets_m[(gaps_m < reach_m) & (offsets_m @ forward > -80)]
        return near

    def _heads(self, hubs_m: Floats, camera_m: Floats, time_s: float) -> Part:
        north, east, _ = self._environment.site[0]["wind_ned_m_s"]
        from_rad = math.atan2(-east, -north)
        cos, sin = math.cos(from_rad), math.sin(from_rad)
        axes = np.array([(cos, sin, 0), (-sin, cos, 0), _UP])
        rate_rad_s = min(0.7 + 0.1 * math.hypot(north, east), 1.7)
        phases = np.round((hubs_m + camera_m)[:, 0] % min(self._world.period_m, 1e9))
        turns = np.exp(1j * (rate_rad_s * time_s + phases))[:, None]
        parts, near = [], np.abs(hubs_m).max(axis=1) < _DETAIL_M
        for detailed in set(near.tolist()):
            (places_m, turning), chosen = _turbine_head(detailed), near == detailed
            disc_m = (places_m[:, 1] + 1j * places_m[:, 2]) * np.where(turning, turns[chosen], 1)
            flat_m = disc_m.real[..., None] * axes[1] + disc_m.imag[..., None] * axes[2]
            parts.append(
                (hubs_m[chosen, None] + places_m[:, :1] * axes[0] + flat_m).reshape(-1, 3, 3)
            )
        corners_m = np.concatenate(parts)
        return corners_m, np.tile(_WHITE, (len(corners_m), 1))

    def _sock(self, foot_m: Floats, camera_m: Floats, time_s: float) -> Part:
        north_m, east_m, down_m = (foot_m + camera_m).tolist()
        north, east, _ = wind_at(self._environment, (north_m, east_m, down_m - 10.0), time_s)
        full = min(math.hypot(north, east) / _FULL_SOCK_M_S, 1)
        to_rad = math.atan2(east, north) + 0.08 * full * math.sin(5 * time_s)
        level = np.array([math.cos(to_rad), math.sin(to_rad), 0])
        # Each of its five stripes lifts for another 3 kt.
        droops = np.clip((np.arange(5) + 1) / 5 - full + 0.05, 0.03, 0.45)[:, None] * 3
        steps_m = np.vstack([np.zeros(3), 1.1 * (np.cos(droops) * level - np.sin(droops) * _UP)])
        spine_m = np.vstack(
            [foot_m - _UP, foot_m + 7.7 * _UP, foot_m + 7 * _UP + np.cumsum(steps_m, axis=0)]
        )
        side = level[[1, 0, 2]] * (-1, 1, 0)
        overs = np.vstack([level, level, _UP, np.sin(droops) * level + np.cos(droops) * _UP])
        sides = 10 if np.abs(foot_m).max() < 120 else 5
        angles = math.tau * np.arange(sides)[:, None] / sides
        radii_m = np.array([0.1, 0.08, 0.65, 0.58, 0.5, 0.43, 0.36, 0.3])[:, None, None]
        rings_m = spine_m[:, None] + radii_m * (
            np.cos(angles) * side + np.sin(angles) * overs[:, None]
        )
        stripes = [_WHITE, *[_ORANGE, _WHITE] * 2, _ORANGE]
        rings_m[2:] += 0.15 * level
        return np.vstack([_skin(rings_m[:2]), _skin(rings_m[2:])]).reshape(-1, 3, 3), np.repeat(
            stripes, 2 * sides, axis=0
        )

    def _birds(self, thermals: Floats, camera_m: Floats, time_s: float) -> Part:
        flock = np.repeat(thermals, _BIRDS_A_THERMAL, axis=0)
        ranks = np.arange(len(flock)) % _BIRDS_A_THERMAL
        angles = 0.3 * time_s + 2.4 * ranks + flock[:, 5]
        out = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
        base_m, cores_m = self._environment.site[0]["cloud_base_m"], flock[:, :2]
        altitudes_m = base_m * (0.3 + 0.11 * ranks + 0.03 * np.sin(angles / 9))
        for family in self._environment.convection[:1]:  # these lean, and stand on the hills
            ground_m = self._world.ground_m(cores_m)
            share = altitudes_m / base_m * by_day(family, time_s, DEPTH)
            altitudes_m = ground_m + share * (base_m - ground_m)
            cores_m = cores_m - np.outer(
                family["lean"] * (base_m - altitudes_m), family["downwind"]
            )
        places_m = (
            np.column_stack([cores_m, -altitudes_m]) + out * (35 + 6 * ranks[:, None]) - camera_m
        )
        flaps = 0.35 + 0.3 * np.sin(7 * time_s + ranks) * (np.sin(0.7 * time_s + ranks) > 0.5)
        axes = np.stack(
            [out[:, [1, 0, 2]] * (-1, 1, 0), out + 0.4 * _UP, flaps[:, None] * _UP], axis=1
        )
        # Drawn larger with distance, since they are there to be seen.
        sizes = np.maximum(np.linalg.norm(places_m, axis=1) / 330, 1)[:, None, None, None]
        corners_m = places_m[:, None, None] + sizes * (_BIRD @ axes[:, None])
        return corners_m.reshape(-1, 3, 3), np.tile(_DARK, (2 * len(flock), 1))


def _thin_mesh(parts: list[Part]) -> Indexed:
    """Each triangle is lit on the side that is seen."""
    corners_m, colors = (np.concatenate(each) for each in zip(*parts, strict=True))
    rows, indices = flat_mesh(corners_m, colors)
    rows[:, 6:9] *= -np.sign(np.einsum("ij,ij->i", rows[:, 6:9], rows[:, :3]))[:, None]
    return rows, indices


def _skin(rings_m: Floats) -> Floats:
    """Triangles' corners, from closed outlines as [outline, point, xyz]."""
    after_m = np.roll(rings_m, -1, axis=1)
    a, b, c, d = rings_m[:-1], after_m[:-1], rings_m[1:], after_m[1:]
    return np.stack([a, b, c, b, d, c], axis=2).reshape(-1, 3)


@cache
def _turbine_head(detailed: bool) -> tuple[Floats, Mask]:
    """Corners upwind, right and up from the tower's top, and which of them turn."""
    if detailed:
        # Out along a blade: its chord, thickness and twist.
        stations = [
            (0.8, 1.7, 1.7, 0.6),
            (3, 1.8, 1.6, 0.5),
            (9, 3.9, 0.9, 0.3),
            (39, 1, 0.2, 0),
            (42, 0.1, 0, 0),
        ]
        out, chord, thick, twist = np.array(stations).T[..., None]
        section = (chord * (0.3, 0, -0.7, 0) + 1j * thick * (0, 0.5, 0, -0.5)) * np.exp(-1j * twist)
        blade = _skin(np.stack(np.broadcast_arrays(4.3 + section.imag, section.real, out), axis=-1))
        profile = [
            (-5.2, 0),
            (-5, 1.7),
            (-2, 2.4),
            (2.6, 2.3),
            (3, 1.7),
            (5, 1.7),
            (6.2, 1),
            (6.7, 0),
        ]
    else:
        flat = [(0, 0.8), (9, -2.9), (42, 0.4), (0, 0.8), (0, -0.8), (9, -2.9)]
        blade = np.array([(4.3, across, out) for out, across in flat])
        profile = [(-5.2, 0), (0, 3), (6.7, 0)]
    sides = 8 if detailed else 3
    (along, radius), turns = (
        np.array(profile).T[..., None],
        math.tau * (np.arange(sides) + 0.5) / sides,
    )
    rings = np.broadcast_arrays(along, radius * np.cos(turns), radius * np.sin(turns))
    housing = _skin(np.stack(rings, axis=-1))
    discs = np.outer(
        np.exp(1j * math.tau * np.arange(3) / 3), blade[:, 1] + 1j * blade[:, 2]
    ).ravel()
    places_m = np.vstack(
        [housing, np.column_stack([np.tile(blade[:, 0], 3), discs.real, discs.imag])]
    )
    return places_m, np.arange(len(places_m)) >= len(housing)


def _line(points_m: Floats) -> Part:
    """A ribbon that faces the camera, and is never under about a pixel wide."""
    sides = np.cross(points_m, np.gradient(points_m, axis=0))
    sides /= np.linalg.norm(sides, axis=1, keepdims=True) + 1e-12
    sides *= np.maximum(0.0011 * np.linalg.norm(points_m, axis=1, keepdims=True), _CABLE_RADIUS_M)
    left, right = points_m - sides, points_m + sides
    corners_m = np.stack([left[:-1], right[:-1], left[1:], right[:-1], right[1:], left[1:]], axis=1)
    return corners_m.reshape(-1, 3, 3), np.tile(_CABLE, (2 * len(corners_m), 1))
