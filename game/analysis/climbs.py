"""What a glider's recent track says of the air: its climbs, the wind and a thermal's core.

It all comes afresh from the recording, so a rewind or a jump in a replay needs no care.
Places over the ground are complex numbers, north + i·east.
"""

import cmath
import math
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from game.analysis.polar import Polar
from game.physics import attitude
from game.physics.air import GRAVITY_M_S2
from game.physics.records import Floats

Places = NDArray[np.complexfloating]

_TURN_WINDOW_S, _LEAST_TURN_RAD = 10.0, math.radians(60)
_LONGEST_STRAIGHT_S = 8.0  # to shift a circle, or to turn the other way
_CIRCLING_RAD = math.radians(240)  # more than a turn at the end of a ridge
# One circle can't tell a near, narrow core from a far, wide one. This width is assumed, in radii
# of the circle, and gives way as the circles move. Both are fitted to flights in
# the game's thermals.
_USUAL_WIDTH, _WIDTH_WEIGHT = 2.0, 0.1
_FURTHEST_CORE, _CENTERED = 2.5, 0.25  # in radii
_WIDENING_RAD, _LEAD_RAD = math.radians(40), math.radians(25)
_LEAST_LIFT_M_S = 0.3
# Against the scatter of the lift round the circle: how much better one side must be for the core
# to be marked, or else how strong the whole. Under both, gusts often put it on the wrong side.
_CLEAR_SLOPE, _CLEAR_LIFT = 1.8, 5.0


class Recording(Protocol):
    """A tape's track or a replay's channels. Each channel is [frame, number]."""

    def get(self, name: str, /) -> NDArray[Any] | None: ...


class Fixes(NamedTuple):
    time_s: Floats
    place_m: Places
    energy_m: Floats  # the altitude, plus what the airspeed is worth
    airspeed_m_s: Floats
    load: Floats
    through_air_m_s: Places
    wind_m_s: Places
    free: NDArray[np.bool_]  # off the ground, and off the cable

    def since(self, time_s: float) -> "Fixes":
        """The last one at least."""
        first = min(int(np.searchsorted(self.time_s, time_s)), len(self.time_s) - 1)
        return Fixes._make(each[first:] for each in self)

    @property
    def climb_m_s(self) -> float:
        """From the first to the last."""
        duration_s = self.time_s[-1] - self.time_s[0]
        return float((self.energy_m[-1] - self.energy_m[0]) / duration_s) if duration_s else 0.0


class Climb(NamedTuple):
    start_s: float
    end_s: float
    gain_m: float

    @property
    def mean_m_s(self) -> float:
        return self.gain_m / (self.end_s - self.start_s)


class Thermal(NamedTuple):
    """Its places have drifted with the wind to where that air is at `time_s`."""

    time_s: float
    trail_m: Places  # the last circle
    lift_m_s: Floats  # of the air along it
    radius_m: float  # of the circle
    center_m: complex  # of the circle that it is now on, which the last one's lags behind
    lead_rad: float  # how far the nose turns before a change of bank takes hold
    core_m: complex | None

    @property
    def lifts(self) -> bool:
        """Anywhere on the last circle."""
        return bool(self.lift_m_s.max() >= _LEAST_LIFT_M_S)

    @property
    def off_center_m(self) -> complex:
        """From the middle of the circle to the core; 0 if that is too little to matter."""
        off_m = 0j if self.core_m is None else self.core_m - self.center_m
        return off_m if abs(off_m) > _CENTERED * self.radius_m else 0j

    def widen(self, heading: complex) -> bool:
        """A circle moves the way that the glider flies while its wings are nearer level."""
        return (
            bool(self.off_center_m)
            and abs(cmath.phase(self.off_center_m / heading) - self.lead_rad) < _WIDENING_RAD
        )


def fixes_of(recording: Recording, end_s: float, back_s: float, every_s: float) -> Fixes | None:
    """The frames just before these instants. None if there is none by `end_s`."""
    if (clock := recording.get("motion.time_s")) is None:
        return None
    first_s = max(end_s - back_s, float(clock[0, 0]))
    wanted_s = np.append(every_s * np.arange(math.ceil(first_s / every_s), end_s / every_s), end_s)
    rows = np.unique(np.searchsorted(clock[:, 0], wanted_s + 1e-6) - 1)
    if rows[0] < 0:
        return None

    def read(name: str, width: int = 1, usual: float = 0.0) -> Floats:
        values = recording.get(f"motion.{name}")
        if values is None or values.shape[1] != width:
            return np.full((len(rows), width), usual)
        return np.asarray(values[rows], float)

    position_m, velocity_m_s = read("position_ned_m", 3), read("velocity_ned_m_s", 3)
    airspeed_m_s, alpha, beta = (
        read(name)[:, 0] for name in ("airspeed_m_s", "alpha_rad", "beta_rad")
    )
    roll, pitch, heading = attitude.to_angles(read("attitude", 4))
    ahead, right, down = np.cos(alpha) * np.cos(beta), np.sin(beta), np.sin(alpha) * np.cos(beta)
    level = ahead * np.cos(pitch) + (right * np.sin(roll) + down * np.cos(roll)) * np.sin(pitch)
    aside = right * np.cos(roll) - down * np.sin(roll)
    through_air_m_s = airspeed_m_s * (level + 1j * aside) * np.exp(1j * heading)
    return Fixes(
        np.asarray(clock[rows, 0], float),
        position_m[:, :2] @ (1, 1j),
        airspeed_m_s**2 / (2 * GRAVITY_M_S2) - position_m[:, 2],
        airspeed_m_s,
        read("load_factor", usual=1.0)[:, 0],
        through_air_m_s,
        velocity_m_s[:, :2] @ (1, 1j) - through_air_m_s,
        (read("on_ground") + read("rope_m") + read("winch_m_s"))[:, 0] == 0,
    )


def netto_m_s(fixes: Fixes, polar: Polar, flaps: float, mean_wind_m_s: complex) -> Floats:
    """How fast the air rose between each fix and the next.

    Speed counts against the mean wind, or each gust on the nose would pass for lift.
    """
    steady_m_s = np.abs(fixes.through_air_m_s + fixes.wind_m_s - mean_wind_m_s)
    gusts_m = (np.abs(fixes.through_air_m_s) ** 2 - steady_m_s**2) / (2 * GRAVITY_M_S2)
    sinks_m_s = polar.sink_m_s(fixes.airspeed_m_s, fixes.load, flaps)
    rising_m_s = np.diff(fixes.energy_m - gusts_m) / np.diff(fixes.time_s)
    return np.asarray(rising_m_s + (sinks_m_s[1:] + sinks_m_s[:-1]) / 2)


def climbs_in(fixes: Fixes) -> list[Climb]:
    """Each spell of circling, whether it gained or not. One that goes on ends at the last fix."""
    time_s, heading_rad = fixes.time_s, np.unwrap(np.angle(fixes.through_air_m_s))
    before_rad = np.interp(time_s - _TURN_WINDOW_S, time_s, heading_rad)
    turning = np.flatnonzero((np.abs(heading_rad - before_rad) > _LEAST_TURN_RAD) & fixes.free)
    climbs = []
    for run in np.split(
        turning, np.flatnonzero(np.diff(time_s[turning]) > _LONGEST_STRAIGHT_S) + 1
    ):
        if not len(run):
            continue
        # A turn shows half a window late, and ends as late.
        first, last = np.searchsorted(time_s, time_s[run[[0, -1]]] - _TURN_WINDOW_S / 2).tolist()
        if fixes.free[-1] and time_s[-1] - time_s[run[-1]] < _LONGEST_STRAIGHT_S / 2:
            last = len(time_s) - 1
        if np.ptp(heading_rad[first : last + 1]) > _CIRCLING_RAD:
            gain_m = float(fixes.energy_m[last] - fixes.energy_m[first])
            climbs.append(Climb(float(time_s[first]), float(time_s[last]), gain_m))
    return climbs


def thermal_in(fixes: Fixes, polar: Polar, flaps: float) -> Thermal | None:
    """For fixes that end in circling. The last circle counts most, and the one before it some."""
    now_s, turns_rad = float(fixes.time_s[-1]), np.diff(np.unwrap(np.angle(fixes.through_air_m_s)))
    circles_ago = np.cumsum(np.abs(turns_rad)[::-1])[::-1] / math.tau
    if (last := circles_ago < 1).sum() < 4 or not circles_ago[last].any():
        return None
    wind_m_s = complex(fixes.wind_m_s[1:][last].mean())
    drifted_m = fixes.place_m + wind_m_s * (now_s - fixes.time_s)
    lift_m_s = netto_m_s(fixes, polar, flaps, wind_m_s)
    places_m = (drifted_m[1:] + drifted_m[:-1]) / 2
    middle_m = places_m[last].mean()
    radius_m = max(float(np.abs(places_m[last] - middle_m).mean()), 0.1)
    weights = np.clip(2 - circles_ago, 0, 1) ** 2
    core = _peak((places_m - middle_m) / radius_m, lift_m_s, weights)
    core_m = None if core is None else complex(middle_m + radius_m * core)
    lead_rad = math.copysign(_LEAD_RAD, turns_rad[last].sum())
    inward = cmath.rect(
        1, cmath.phase(fixes.through_air_m_s[-1]) + math.copysign(math.pi / 2, lead_rad)
    )
    circle = radius_m, complex(drifted_m[-1] + radius_m * inward), lead_rad
    return Thermal(now_s, places_m[last], lift_m_s[last], *circle, core_m)


def _stands_out(places: Places, lift_m_s: Floats, weights: Floats) -> bool:
    """From the gusts, which are what a plane through the lift leaves over."""
    rows, roots = np.column_stack([np.ones(len(places)), places.real, places.imag]), weights**0.5
    plane_m_s = np.linalg.lstsq(rows * roots[:, None], lift_m_s * roots)[0]
    gusts_m_s = math.sqrt(np.average((lift_m_s - rows @ plane_m_s) ** 2, weights=weights))
    mean_m_s, north_m_s, east_m_s = plane_m_s.tolist()
    slope_m_s = math.hypot(north_m_s, east_m_s)
    return bool(slope_m_s > _CLEAR_SLOPE * gusts_m_s or mean_m_s > _CLEAR_LIFT * gusts_m_s)


def _peak(places: Places, lift_m_s: Floats, weights: Floats) -> complex | None:
    """The top of the bell that best fits the lift: in its logarithm, a paraboloid."""
    if (most_m_s := lift_m_s[weights > 0.25].max()) < _LEAST_LIFT_M_S:
        return None
    if not _stands_out(places, lift_m_s, weights):
        return None
    shares = np.clip(lift_m_s / most_m_s, 0.15, 1)
    # An error in a small lift is a large one in its logarithm.
    trust = weights * shares
    rows = np.column_stack([np.ones(len(places)), places.real, places.imag, -(abs(places) ** 2)])
    normal, known = (rows.T * trust) @ rows, (rows.T * trust) @ np.log(shares)
    usual = 1 / _USUAL_WIDTH**2
    normal[3, 3] += _WIDTH_WEIGHT * trust.sum()
    known[3] += _WIDTH_WEIGHT * trust.sum() * usual
    _, north, east, bend = np.linalg.lstsq(normal, known)[0].tolist()
    peak = complex(north, east) / (2 * max(bend, usual / 4))
    return peak / max(abs(peak) / _FURTHEST_CORE, 1)
