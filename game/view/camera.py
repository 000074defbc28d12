"""Where the flight is seen from."""

import dataclasses
import math
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np
from pygame import Vector3
from pyrr import matrix44

from game.aircraft.mesh.assembly import Mesh
from game.choices import CAMERAS, FIELD_OF_VIEW_DEG, CameraName
from game.physics.environment import Environment
from game.physics.ground import ground_altitude
from game.physics.kernel import pinned
from game.physics.records import HIT_TREE, Floats
from game.physics.scenery import TALLEST_TREE_M
from game.sim.snapshot import Snapshot
from game.view.axes import UP, UPWARD, Matrix, array, columns, orthonormal, rolled, vector
from game.view.chase import Chase
from game.view.head import Head, HeadPose
from game.view.spectators import Spectators
from game.world.world import World

_MOST_LOOK_RAD = np.array([2.7, 1.3])
_ORBIT_DRIFT_RAD_S = 0.15


@lru_cache(1)
def _lens(aspect: float, near_m: float, far_m: float) -> tuple[float, float, float, float]:
    """Its terms at a right angle from top to bottom, since a chase zooms in every frame."""
    terms = matrix44.create_perspective_projection(90.0, aspect, near_m, far_m).tolist()
    return terms[0][0], terms[1][1], terms[2][2], terms[3][2]


class Axes(NamedTuple):
    forward: Vector3
    right: Vector3
    up: Vector3


@dataclass(frozen=True, eq=False)
class View:
    """A camera's pose, in world axes."""

    position_m: Floats
    forward: Floats
    up: Floats
    fov_deg: float  # top to bottom
    near_m: float
    inside: bool = False  # in the cockpit
    standing: bool = False  # not travelling with the aircraft
    axes: Axes = dataclasses.field(init=False)

    def __post_init__(self) -> None:
        forward, up = vector(self.forward), vector(self.up)
        object.__setattr__(self, "axes", Axes(forward, forward.cross(up), up))

    @cached_property
    def right(self) -> Floats:
        return array(self.axes.right)

    def matrix(self, aspect: float, far_m: float) -> Matrix:
        """From a place, measured from the camera, to OpenGL's clip space."""
        across, high, deep, shift = _lens(aspect, self.near_m, far_m)
        (forward, right, up), zoom = self.axes, 1 / math.tan(math.radians(self.fov_deg) / 2)
        x, y, z, w = right * (across * zoom), up * (high * zoom), forward * -deep, forward
        return x.x, y.x, z.x, w.x, x.y, y.y, z.y, w.y, x.z, y.z, z.z, w.z, 0.0, 0.0, shift, 0.0

    def turned(self, right_rad: float) -> "View":
        forward = self.forward * math.cos(right_rad) + self.right * math.sin(right_rad)
        return dataclasses.replace(self, forward=forward)

    def project(
        self, direction: Floats | Vector3, width: float, height: float
    ) -> tuple[float, float] | None:
        """Where a direction appears in a picture of this size; None if it is behind."""
        forward, right, up = self.axes
        way = direction if isinstance(direction, Vector3) else vector(direction)
        depth = way.dot(forward)
        if depth < 0.05:
            return None
        zoom = height / (2 * depth * math.tan(math.radians(self.fov_deg) / 2))
        return width / 2 + zoom * way.dot(right), height / 2 - zoom * way.dot(up)


class Camera:
    def __init__(self, mesh: Mesh, world: World, environment: Environment) -> None:
        self.name: CameraName = "chase"
        self.field_of_view_deg = FIELD_OF_VIEW_DEG
        self._spectators = Spectators(world, environment, mesh.radius_m)
        self._look_rad = np.zeros(2)  # in the cockpit: to the right, and up
        self.mesh = mesh
        self._ground_m = partial(pinned(ground_altitude, environment, 0.0, 0.0), environment)
        self._chase, self.head = Chase(), Head()
        self._bearing_rad, self._elevation_rad = math.radians(140), math.radians(12)
        self._zoom, self._raised_m = 1.0, 0.0
        self._dragged = self._glancing = False

    def cycle(self) -> None:
        self.name = CAMERAS[(CAMERAS.index(self.name) + 1) % len(CAMERAS)]
        self._look_rad[:] = 0

    def frame(self, bearing_deg: float, elevation_deg: float, distance: float) -> None:
        """Hold the orbit camera still at this place."""
        self._bearing_rad, self._elevation_rad = (
            math.radians(bearing_deg),
            math.radians(elevation_deg),
        )
        self._zoom, self._dragged = distance, True

    def lose_track(self) -> None:
        """After a jump in time."""
        self._chase.lose_track()
        self.head.lose_track()
        self._raised_m = 0.0

    def reset(self) -> None:
        self.lose_track()
        self._look_rad[:] = 0
        self._spectators.reset()

    def drag(self, across: float, down: float) -> None:
        """Swing the orbit camera or turn the pilot's head, by a drag in window heights."""
        if self.name == "cockpit":
            self._look_rad = np.clip(
                self._look_rad + 2 * np.array([across, -down]), -_MOST_LOOK_RAD, _MOST_LOOK_RAD
            )
        if self.name == "orbit":
            self._dragged = True
            self._bearing_rad += math.pi * across
            self._elevation_rad = min(max(self._elevation_rad + math.pi * down, -1.5), 1.5)

    def glance(self, right: float, up: float, dt_s: float) -> None:
        """With keys or a stick. In the cockpit the head turns back when they are let go."""
        if self.name == "cockpit" and (right or up or self._glancing):
            wanted_rad = np.array([1.6 * right, 0.9 * up])
            self._look_rad += (wanted_rad - self._look_rad) * -math.expm1(-7 * dt_s)
            self._glancing = bool(right or up or np.abs(self._look_rad).max() > 1e-3)
            self._look_rad *= self._glancing
        elif right or up:
            self.drag(0.5 * right * dt_s, 0.3 * up * dt_s)

    def _cockpit(self, snapshot: Snapshot) -> View:
        head = self._head_pose()
        nose, wing, floor = columns(snapshot.to_world)
        center_m = vector(snapshot.state.balance["center_m"][0])
        ahead_m, right_m, down_m = vector(self.mesh.eye_m) + Vector3(head[:3]) - center_m
        eye_m = vector(snapshot.position_ned_m) + ahead_m * nose + right_m * wing + down_m * floor
        near_m = 0.012 * min(self.mesh.radius_m, 12)
        eye_m[2] = min(eye_m[2], self._lowest_m(eye_m, near_m))
        level = nose * math.cos(head.yaw_rad) + wing * math.sin(head.yaw_rad)
        ahead, above = orthonormal(level - math.tan(head.pitch_rad - 0.14) * floor, -floor)
        above = rolled(ahead, above, head.roll_rad)
        fov_deg = self.field_of_view_deg + 10
        return View(array(eye_m), array(ahead), array(above), fov_deg, near_m, inside=True)

    def _head_pose(self) -> HeadPose:
        """With the turn that keys or the mouse have added."""
        head, (right_rad, up_rad) = self.head.pose(self.mesh.radius_m), self._look_rad.tolist()
        most_rad = float(_MOST_LOOK_RAD[1])
        pitch_rad = min(max(head.pitch_rad + up_rad, -most_rad), most_rad)
        return head._replace(yaw_rad=head.yaw_rad + right_rad, pitch_rad=pitch_rad)

    def _lowest_m(self, place_m: Vector3, near_m: float) -> float:
        return -self._ground_m(place_m.x, place_m.y) - 2 * near_m

    def _watching(
        self, snapshot: Snapshot, place_m: Floats, widest_deg: float, fill: float
    ) -> View:
        """Zoomed so that the aircraft fills about this share of the height."""
        offset_m = snapshot.position_ned_m - place_m
        distance_m = math.hypot(*offset_m) + 1e-3
        fov_deg = math.degrees(2 * math.atan(self.mesh.radius_m * self._zoom / (fill * distance_m)))
        fov_deg = min(max(fov_deg, 0.5), widest_deg)
        forward, up = orthonormal(offset_m + 1e-3 * snapshot.to_world[:, 0], UP + 1e-6)
        return View(place_m, forward, up, fov_deg, min(0.2 * distance_m, 1.0), standing=True)

    def zoom(self, notches: float) -> None:
        self._zoom = min(max(self._zoom * 0.9**notches, 0.6), 8.0)

    def follow(self, snapshot: Snapshot, dt_s: float) -> View:
        """Move on by `dt_s` of real time, and return the view."""
        chase, radius_m = self._chase, self.mesh.radius_m
        chase.follow(snapshot, radius_m, dt_s)
        # The trees round a wreck would hide it, so the camera climbs over them.
        wanted_m = 1.3 * TALLEST_TREE_M * (snapshot.readings.outcome == HIT_TREE)
        self._raised_m += (wanted_m - self._raised_m) * -math.expm1(-3 * dt_s)
        self._spectators.note_start(snapshot)
        if self.name == "cockpit":
            self.head.follow(snapshot)
            return self._cockpit(snapshot)
        if self.name == "flyby":
            return self._watching(snapshot, self._spectators.flyby(snapshot), 50.0, 0.42)
        if self.name == "tower":
            return self._watching(snapshot, self._spectators.tower(snapshot), 45.0, 0.25)
        if self.name == "ground":
            return self._watching(snapshot, self._spectators.ground(), 55.0, 0.12)
        if self.name == "chase":
            size_m = max(radius_m, 2.2 * self.mesh.depth_m)
            offset_m, target_m, fov_deg = chase.framing(
                snapshot.time_s, size_m, self._zoom, self.field_of_view_deg
            )
            return self._outside(snapshot, offset_m, target_m, chase.up, fov_deg)
        if not self._dragged:
            self._bearing_rad += _ORBIT_DRIFT_RAD_S * dt_s
        bearing_rad = self._bearing_rad + math.atan2(-chase.forward[1], -chase.forward[0])
        level = Vector3(math.cos(bearing_rad), math.sin(bearing_rad), 0.0)
        away = level * math.cos(self._elevation_rad) + UPWARD * math.sin(self._elevation_rad)
        return self._outside(snapshot, away * 2.7 * radius_m * self._zoom, Vector3(), UPWARD, 42.0)

    def _outside(
        self, snapshot: Snapshot, offset_m: Vector3, target_m: Vector3, up: Vector3, fov_deg: float
    ) -> View:
        aircraft_m = vector(snapshot.position_ned_m)
        position_m = aircraft_m + offset_m + self._raised_m * UPWARD
        near_m = 0.15 * self.mesh.radius_m
        position_m[2] = min(position_m[2], self._lowest_m(position_m, near_m))
        forward, up = orthonormal(aircraft_m + target_m - position_m, up)
        return View(array(position_m), array(forward), array(up), fov_deg, near_m)
