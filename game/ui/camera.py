"""Where the flight is seen from."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.aircraft.mesh.assembly import Mesh
from game.choices import CAMERAS, CameraName
from game.flight.snapshot import Snapshot
from game.physics.ground import ground_altitude
from game.physics.records import Environment, Floats

_UP = np.array([0.0, 0.0, -1.0])
_CHASE_LAG_S = 0.28
_ORBIT_DRIFT_RAD_S = 0.15


@dataclass(frozen=True, eq=False)
class View:
    """A camera's pose, in world axes."""

    position_m: Floats
    forward: Floats
    up: Floats
    fov_deg: float  # top to bottom
    near_m: float
    inside: bool = False  # in the cockpit

    @cached_property
    def right(self) -> Floats:
        return _cross(self.forward, self.up)

    def project(self, direction: Floats, width: float, height: float) -> tuple[float, float] | None:
        """Where a direction appears in a picture of this size; None if it is behind."""
        depth = float(direction @ self.forward)
        if depth < 0.05:
            return None
        zoom = height / (2 * depth * math.tan(math.radians(self.fov_deg) / 2))
        across, up = float(direction @ self.right), float(direction @ self.up)
        return width / 2 + zoom * across, height / 2 - zoom * up


class Camera:
    def __init__(self, mesh: Mesh, environment: Environment, name: CameraName = "chase") -> None:
        self.name = name
        self._mesh = mesh
        self._environment = environment
        self._trailing: tuple[Floats, Floats] | None = None  # the chase camera's forward and up
        self._bearing_rad, self._elevation_rad = math.radians(140), math.radians(12)
        self._zoom = 1.0
        self._dragged = False

    def cycle(self) -> None:
        self.name = CAMERAS[(CAMERAS.index(self.name) + 1) % len(CAMERAS)]

    def reset(self) -> None:
        self._trailing = None

    def drag(self, across: float, down: float) -> None:
        """Swing the orbit camera, by a drag measured in window heights."""
        if self.name == "orbit":
            self._dragged = True
            self._bearing_rad += math.pi * across
            self._elevation_rad = min(max(self._elevation_rad + math.pi * down, -1.5), 1.5)

    def zoom(self, notches: float) -> None:
        self._zoom = min(max(self._zoom * 0.9**notches, 0.6), 8.0)

    def follow(self, snapshot: Snapshot, dt_s: float) -> View:
        """Move on by `dt_s` of real time, and return the view."""
        forward, up = self._trail(snapshot, dt_s)
        radius_m = self._mesh.radius_m
        if self.name == "cockpit":
            nose, roof = snapshot.to_world[:, 0], -snapshot.to_world[:, 2]
            eye_m = snapshot.position_ned_m + snapshot.to_world @ self._mesh.eye_m
            ahead, above = _squared(nose - 0.06 * roof, roof)
            return View(eye_m, ahead, above, 62.0, 0.015 * radius_m, inside=True)
        if self.name == "chase":
            radius_m = max(radius_m, 2.2 * self._mesh.depth_m)
            offset_m = (0.62 * up - 2.75 * forward) * radius_m * self._zoom
            return self._outside(snapshot, offset_m, 0.4 * radius_m * up, up, 52.0)
        if not self._dragged:
            self._bearing_rad += _ORBIT_DRIFT_RAD_S * dt_s
        bearing_rad = self._bearing_rad + math.atan2(-forward[1], -forward[0])
        level = np.array([math.cos(bearing_rad), math.sin(bearing_rad), 0.0])
        away = level * math.cos(self._elevation_rad) + _UP * math.sin(self._elevation_rad)
        return self._outside(snapshot, away * 2.7 * radius_m * self._zoom, np.zeros(3), _UP, 42.0)

    def _trail(self, snapshot: Snapshot, dt_s: float) -> tuple[Floats, Floats]:
        """Lag behind the nose, and keep the horizon nearly level without flipping in a loop."""
        nose, roof = snapshot.to_world[:, 0], -snapshot.to_world[:, 2]
        velocity = snapshot.velocity_ned_m_s
        aim = _unit(nose + 0.6 * velocity / (math.sqrt(velocity @ velocity) + 3.0))
        forward, up = self._trailing or _squared(aim, _UP + 0.25 * roof + 1e-6 * _cross(nose, roof))
        share = 1 - math.exp(-dt_s / _CHASE_LAG_S)
        forward, up = _squared(forward + (aim - forward) * min(share, 0.99), up)
        right = _cross(forward, up)
        wanted = _UP * (1 - forward[2] ** 2) + 0.25 * roof
        roll_rad = share * math.atan2(wanted @ right, wanted @ up)
        self._trailing = forward, up * math.cos(roll_rad) + right * math.sin(roll_rad)
        return self._trailing

    def _outside(
        self, snapshot: Snapshot, offset_m: Floats, target_m: Floats, up: Floats, fov_deg: float
    ) -> View:
        position_m = snapshot.position_ned_m + offset_m
        ground_m = ground_altitude(self._environment, float(position_m[0]), float(position_m[1]))
        near_m = 0.15 * self._mesh.radius_m
        position_m[2] = min(position_m[2], -ground_m - 2 * near_m)
        forward, up = _squared(snapshot.position_ned_m + target_m - position_m, up)
        return View(position_m, forward, up, fov_deg, near_m)


def _unit(vector: Floats) -> Floats:
    return vector / max(math.sqrt(vector @ vector), 1e-300)


def _squared(forward: Floats, up: Floats) -> tuple[Floats, Floats]:
    """Unit vectors at right angles, keeping the first one's direction."""
    forward = _unit(forward)
    return forward, _unit(up - forward * (up @ forward))


def _cross(a: Floats, b: Floats) -> Floats:
    """Ten times as quick as numpy's, for one pair."""
    (ax, ay, az), (bx, by, bz) = a.tolist(), b.tolist()
    return np.array([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
