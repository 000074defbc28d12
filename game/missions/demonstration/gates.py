"""Flying through a gate, and coming round again after a miss."""

import math

import numpy as np

from game.missions.demonstration.lookout import slope_to_clear
from game.missions.demonstration.navigator import Navigator
from game.missions.goals.places import Gate
from game.physics.air import GRAVITY_M_S2
from game.physics.records import Floats
from game.pilots.autopilot import limit, turn_between
from game.sim.commands import Controls
from game.sim.pilot import Rewindable

_HOMING = 3.5  # the gain of proportional navigation: over 2, it turns early and arrives straight
_CORNERING, _ROLL_IN_S = 0.45, 2.5  # fitted to the shipped courses, in calm air and in gusts


def bend_m(from_m: Floats, at_m: Floats, to_m: Floats | None) -> float:
    """The radius of the tightest turn from one leg onto the next."""
    if to_m is None:
        return math.inf
    into, out = (complex(*(end - start)[:2]) for start, end in ((from_m, at_m), (at_m, to_m)))
    turn_rad = abs(turn_between(np.angle(into).item(), np.angle(out).item()))
    return abs(out) / (2 * math.sin(min(turn_rad, math.pi / 2)) + 1e-9)


class GateRun(Rewindable):
    def __init__(
        self, navigator: Navigator, gate: Gate, place_m: Floats, next_m: Floats | None, pace: float
    ) -> None:
        """`place_m` is where it passes through, and `next_m` is where it goes after that."""
        self._navigator, self._gate, self._place_m = navigator, gate, place_m
        hands, envelope = navigator.hands, navigator.hands.envelope
        self._bank_rad = math.acos(1 / min(max(envelope.most_g, 1.2), 5.0))
        self._roll_per_m = max(hands.aircraft.traits.roll_per_aileron_rad_m, 1e-4)
        flat_out_m_s = envelope.safe_m_s if pace == 1 else pace * envelope.top_m_s
        self._speed_m_s = max(flat_out_m_s, envelope.slow_m_s)
        self._next_m, self._corner_m_s = next_m, math.inf
        if next_m is not None:
            # At this speed the turn just fits in what is left of the next leg after rolling in.
            cornering_m_s2 = _CORNERING * GRAVITY_M_S2 * math.tan(self._bank_rad)
            squared_m2_s2 = cornering_m_s2 * bend_m(hands.place_m, place_m, next_m)
            lag_m_s = squared_m2_s2 * _ROLL_IN_S / hands.pace / (math.dist(place_m, next_m) + 1e-9)
            self._corner_m_s = math.sqrt(squared_m2_s2 + lag_m_s**2 / 4) - lag_m_s / 2
        self._side = 0.0  # that it comes round on, after a miss
        self._floor, self._looked_s = -1.0, -math.inf

    def fly(self) -> Controls:
        navigator, altitude_m = self._navigator, -float(self._place_m[2])
        busy = navigator.take_off() or navigator.soar_for(self._place_m, altitude_m)
        return busy or self._come_round(altitude_m) or self._run_in(altitude_m)

    def _come_round(self, altitude_m: float) -> Controls | None:
        """Back past the gate, until there is room to turn in, and to climb or sink to it."""
        hands, facing = self._navigator.hands, self._gate.facing
        right, offset_m = np.array([-facing[1], facing[0], 0]), hands.place_m - self._place_m
        before_m = -float(offset_m @ facing)
        if before_m < -0.5 * hands.now.ground_m_s * hands.dt_s and not self._side:
            self._side = math.copysign(1, float(offset_m @ right))
        if not self._side:
            return None
        speed_m_s = hands.envelope.slow_m_s
        radius_m = hands.envelope.turn_radius_m(speed_m_s, math.radians(40))
        if before_m > 3 * radius_m:
            self._side = 0.0
            return None
        distance_m, bearing_rad = hands.way_to(
            self._place_m + radius_m * (2 * self._side * right - 4 * facing)
        )
        bank_rad = math.radians(45)
        return self._navigator.cruise(bearing_rad, altitude_m, speed_m_s, distance_m, bank_rad)

    def _run_in(self, altitude_m: float) -> Controls:
        hands, envelope = self._navigator.hands, self._navigator.hands.envelope
        now, (distance_m, bearing_rad) = hands.now, hands.way_to(self._place_m)
        ground_m_s = max(now.ground_m_s, 1.0)
        # Nearer than it can answer, a sharper correction only rocks the wings.
        answer_s = max(0.8 / hands.pace, 0.8 / (self._roll_per_m * now.true_m_s))
        off_rad = turn_between(now.track_rad, bearing_rad)
        to_go_s = min(max(distance_m / ground_m_s, answer_s), 12 / hands.pace)
        turn_m_s2 = _HOMING * ground_m_s * math.sin(limit(off_rad, 1.5)) / to_go_s
        sure = distance_m * abs(math.sin(off_rad)) < 0.25 * self._gate.radius_m
        if self._next_m is not None and sure and distance_m < answer_s * ground_m_s:
            turn_m_s2 = hands.turn_for(hands.way_to(self._next_m)[1])  # too late to miss it now
        slope = 1.5 * (altitude_m - hands.altitude_m) / max(distance_m, ground_m_s / hands.pace)
        slope = limit(max(slope, self._clearing(distance_m, bearing_rad)), 0.3)
        slowing_m2_s2 = 0.15 * GRAVITY_M_S2 * distance_m
        speed_m_s = min(self._speed_m_s, math.sqrt(self._corner_m_s**2 + slowing_m2_s2))
        speed_m_s = min(max(speed_m_s, envelope.slow_m_s), 2 * envelope.top_m_s)
        controls = hands.fly(turn_m_s2, slope * ground_m_s, speed_m_s, self._bank_rad, haste=5)
        return controls._replace(
            airbrake=min(max(10 * (now.indicated_m_s / speed_m_s - 1.05), 0), 1)
        )

    def _clearing(self, distance_m: float, bearing_rad: float) -> float:
        """The slope over the land on the way. The gate itself may be low, or under a bridge."""
        hands, vehicle = self._navigator.hands, self._navigator.hands.vehicle
        if vehicle.motion.time_s >= self._looked_s + 0.3 / hands.pace:
            self._looked_s, near_m = vehicle.motion.time_s, hands.now.ground_m_s / hands.pace
            by_m = hands.envelope.clearance_m * min(distance_m / (8 * near_m + 1), 1)
            by_m = max(by_m, 1.2 * hands.aircraft.shape.radius_m)
            reach_m = max(distance_m - near_m, 1.0)
            self._floor = max(
                slope_to_clear(vehicle, bearing_rad, reach_m, by_m, structures=False),
                slope_to_clear(vehicle, hands.now.track_rad, min(reach_m, 3 * near_m), by_m, False),
            )
        return self._floor
