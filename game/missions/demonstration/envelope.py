"""What an aircraft can do, found by trimming its model at a few speeds."""

import math

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.physics.air import GRAVITY_M_S2, true_per_indicated
from game.physics.readings import readings_of
from game.physics.records import Floats
from game.physics.scenery import TALLEST_TREE_M
from game.physics.wind import WIND_ALOFT
from game.sim.trim import steady_climb_m_s
from game.sim.vehicle import Vehicle

USABLE_LIFT = 0.75  # of the most that the wing has
_SAFE_G_SHARE, _HARDEST_G = 0.6, 7.0  # the second is for the pilot's sake
_SAFE_SPEED_SHARE = 0.85
_SPEEDS = np.geomspace(1.25, 7.0, 13)  # times the stall speed
_USUAL_GLIDE_SLOPE = 0.1


class Abilities:
    """Speeds are indicated."""

    def __init__(
        self, aircraft: Aircraft, powered: bool, altitude_m: float, wind_m_s: float
    ) -> None:
        airframe = aircraft.model.airframe[0]
        self.stall_m_s = aircraft.traits.stall_m_s
        self.powered = powered
        self.most_g = min(_SAFE_G_SHARE * float(airframe["strongest_g"]), _HARDEST_G)
        self.least_g = max(_SAFE_G_SHARE * float(airframe["strongest_negative_g"]), -_HARDEST_G)
        self.safe_m_s = _SAFE_SPEED_SHARE * float(airframe["strongest_m_s"])
        # Slow enough for a tight turn, and fast enough to make way against the wind.
        self.slow_m_s = min(max(1.6 * self.stall_m_s, 1.8 * wind_m_s), self.safe_m_s)
        # The least height over treetops, and a comfortable one over the ground.
        self.clearance_m = 2 * aircraft.shape.radius_m + 0.3 * self.stall_m_s
        self.height_m = TALLEST_TREE_M + 4 * self.stall_m_s

        speeds_m_s, climbs_m_s = _polar(aircraft, powered, altitude_m)
        self._speeds_m_s, self._climbs_m_s = speeds_m_s, climbs_m_s
        best = int(climbs_m_s.argmax())
        self.climb_slope = float((climbs_m_s / speeds_m_s).max())  # the steepest that lasts
        self.climb_speed_m_s = float(
            np.clip(speeds_m_s[best], 0.85 * self.slow_m_s, 1.05 * self.slow_m_s)
        )
        level_m_s = float(np.interp(0, -climbs_m_s[best:], speeds_m_s[best:]))
        self.top_m_s = min(level_m_s if self.powered else 2 * self.glide_m_s(), self.safe_m_s)
        # Between the beacons of a planned route, whose turns would be too wide at top speed.
        self.touring_m_s = max(min(0.95 * self.top_m_s, 2.3 * self.stall_m_s), self.slow_m_s)

    def turn_radius_m(self, speed_m_s: float, bank_rad: float) -> float:
        return speed_m_s**2 / (GRAVITY_M_S2 * math.tan(bank_rad))

    def climb_m_s(self, speed_m_s: float) -> float:
        """At full throttle, or in a glide if it has no engine."""
        return float(np.interp(speed_m_s, self._speeds_m_s, self._climbs_m_s))

    def glide_m_s(self, thermal_m_s: float = 0.0) -> float:
        """The speed to fly toward a climb of this rate. With none, it is the best glide's."""
        slowness = (thermal_m_s - self._climbs_m_s) / self._speeds_m_s
        return float(self._speeds_m_s[slowness.argmin()])

    def throttle_m_s(self, speed_m_s: float) -> float:
        """The rate of climb that the throttle's whole travel is worth."""
        return max(self.climb_m_s(speed_m_s), 0) + _USUAL_GLIDE_SLOPE * speed_m_s


class Envelope(Abilities):
    """At the altitude of a vehicle's start, and in its wind."""

    def __init__(self, vehicle: Vehicle) -> None:
        altitude_m = -float(readings_of(vehicle.initial.state).position_ned_m[2])
        wind_m_s = WIND_ALOFT * math.hypot(*vehicle.environment.site[0]["wind_ned_m_s"])
        super().__init__(vehicle.aircraft, vehicle.powered, altitude_m, wind_m_s)


def _polar(aircraft: Aircraft, powered: bool, altitude_m: float) -> Floats:
    """A row of speeds and a row of rates of climb, up to a speed that is plainly too high."""
    stall_m_s, points = aircraft.traits.stall_m_s, list[tuple[float, float]]()
    for speed_m_s in (stall_m_s * _SPEEDS).tolist() if stall_m_s else ():
        true_m_s = speed_m_s * true_per_indicated(altitude_m)
        climb_m_s = steady_climb_m_s(aircraft, true_m_s, altitude_m, 1.0 if powered else None)
        if climb_m_s is None:
            continue
        points.append((speed_m_s, climb_m_s))
        if len(points) > 2 and climb_m_s < 0 and (powered or speed_m_s > 2.2 * stall_m_s):
            break
    guess_m_s = max(aircraft.cruise_m_s, 1.0)  # for one that can't be trimmed at all
    return np.transpose(points or [(guess_m_s, -_USUAL_GLIDE_SLOPE * guess_m_s)])
