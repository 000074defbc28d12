"""Doing what a `hold` goal names."""

import math

from game.missions.demonstration.glide_landing import landing_for
from game.missions.demonstration.hands import EASY_BANK_RAD
from game.missions.demonstration.landing import Landing
from game.missions.demonstration.navigator import Navigator
from game.missions.goals.landing import Land
from game.missions.tables.goals import HoldTable, LandTable
from game.physics.air import GRAVITY_M_S2
from game.pilots.autopilot import turn_between
from game.sim.commands import Controls
from game.sim.pilot import Rewindable


def inside(ends: list[float] | None, value: float, margin: float) -> float:
    """The nearest value that is well inside a range, if there is one."""
    if not ends:
        return value
    margin = min(margin, (ends[1] - ends[0]) / 2)
    return min(max(value, ends[0] + margin), ends[1] - margin)


def _lever(ends: list[float] | None, position: float) -> float:
    """A range that takes in one end of a lever's travel means that end."""
    if ends and (ends[0] <= 0) != (ends[1] >= 1):
        return float(ends[1] >= 1)
    return inside(ends, position, 0.02)


class Holding(Rewindable):
    def __init__(self, navigator: Navigator, table: HoldTable, throttle: float | None) -> None:
        """`throttle` is where an earlier goal had it put, which stands unless this one needs it."""
        self._navigator, self._table, hands = navigator, table, navigator.hands
        self._track_rad, self._speed_m_s = hands.now.track_rad, hands.now.indicated_m_s
        self._altitude_m, vehicle = hands.altitude_m, hands.vehicle
        self.throttle = _lever(table.throttle, throttle or 0.5) if table.throttle else throttle
        if not table.throttle and (table.altitude_m or table.height_m or table.for_s > 10):
            self.throttle = None
        self._landing: Landing | None = None
        if table.on_ground and not vehicle.motion.on_ground and vehicle.world.runways:
            nearest = min(vehicle.world.runways, key=lambda each: hands.way_to(each.place_m(0))[0])
            self._landing = landing_for(navigator, Land(LandTable(runway=nearest.name), vehicle))

    def fly(self) -> Controls:
        table, controls = self._table, self._flown()
        return controls._replace(
            elevator=inside(table.elevator, controls.elevator, 0.02),
            throttle=_lever(table.throttle, controls.throttle),
            flaps=_lever(table.flaps, controls.flaps),
        )

    def _flown(self) -> Controls:
        table, hands, vehicle = self._table, self._navigator.hands, self._navigator.hands.vehicle
        if self._landing:
            return self._landing.fly()
        if vehicle.motion.on_ground and table.on_ground and not table.airspeed_m_s:
            return Controls(brake=1.0)
        if leaving := self._navigator.take_off():
            self._track_rad, self._altitude_m = hands.now.track_rad, hands.altitude_m
            return leaving
        if table.stalled or table.stall_warning:
            return self._stalling()
        controls = self._steady()
        return controls if self.throttle is None else controls._replace(throttle=self.throttle)

    def _stalling(self) -> Controls:
        hands, vehicle = self._navigator.hands, self._navigator.hands.vehicle
        # For the horn alone, it eases off as the wing lets go.
        way = -1 if vehicle.motion.stalled_share and not self._table.stalled else 1
        return Controls(
            elevator=min(hands.handover().trim + way * 0.3 * hands.pace * hands.dt_s, 1),
            aileron=hands.autopilot.aileron(hands.now, 0.0, 0.0),
            rudder=hands.autopilot.rudder(hands.now, 0.0),
            gear=vehicle.controls.gear,
        )

    def _steady(self) -> Controls:
        table, navigator, hands = self._table, self._navigator, self._navigator.hands
        now, envelope = hands.now, hands.envelope
        stall_m_s, ground_m = envelope.stall_m_s, hands.altitude_m - hands.vehicle.motion.height_m
        altitude_m = inside(table.altitude_m, self._altitude_m, stall_m_s)
        altitude_m = ground_m + inside(table.height_m, altitude_m - ground_m, stall_m_s)
        leveled = bool(table.altitude_m or table.height_m)
        usual_m_s = (
            max(self._speed_m_s, 1.5 * stall_m_s) if envelope.powered else envelope.glide_m_s()
        )
        speed_m_s = inside(table.airspeed_m_s, usual_m_s, 0.15 * stall_m_s)

        turn_m_s2, bank_rad = hands.turn_for(self._track_rad), EASY_BANK_RAD
        if table.heading_deg:
            wanted_rad = math.radians(sum(table.heading_deg) / 2)
            turn_m_s2 = hands.turn_for(now.track_rad + turn_between(now.heading_rad, wanted_rad))
        if table.roll_deg:
            roll_deg = inside(table.roll_deg, math.degrees(math.atan2(turn_m_s2, GRAVITY_M_S2)), 12)
            bank_rad = min(abs(math.radians(roll_deg)), 1.4)
            turn_m_s2 = math.copysign(10 * GRAVITY_M_S2, roll_deg)

        climb_m_s = hands.climb_for(altitude_m) if leveled else 0.0
        if not envelope.powered:
            wants_lift = climb_m_s > 0 or (table.climb_m_s or [0])[0] > 0
            if wants_lift and not (table.roll_deg or table.heading_deg):
                return navigator.soar()
            climb_m_s = min(hands.climb_at(speed_m_s), 0.2 * now.true_m_s)
        elif not (leveled or table.climb_m_s or table.roll_deg or table.heading_deg) and (
            self.throttle is None and not table.airspeed_m_s
        ):
            return navigator.cruise(self._track_rad, altitude_m, speed_m_s)
        climb_m_s = inside(table.climb_m_s, climb_m_s, 0.03 * stall_m_s)
        slowest_m_s = min(1.25 * stall_m_s, 0.97 * speed_m_s)
        if table.airspeed_m_s:  # what the throttle can't do, the nose does
            least_m_s, most_m_s = table.airspeed_m_s
            slowest_m_s = max(slowest_m_s, min(least_m_s + 0.05 * stall_m_s, speed_m_s))
            climb_m_s = max(climb_m_s, hands.climb_at(max(most_m_s - 0.05 * stall_m_s, speed_m_s)))
            climb_m_s = min(climb_m_s, 0.25 * now.true_m_s)
        controls = hands.fly(turn_m_s2, climb_m_s, speed_m_s, bank_rad, slowest_m_s)
        too_high = not envelope.powered and leveled and hands.altitude_m > altitude_m + stall_m_s
        return controls._replace(airbrake=float(too_high))
