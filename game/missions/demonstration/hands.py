"""Turning a wish for a turn, a climb and a speed into Controls."""

import math

from game.missions.demonstration.envelope import USABLE_LIFT, Envelope
from game.missions.tables.work import PassengersTable
from game.physics.air import GRAVITY_M_S2
from game.physics.records import Floats
from game.pilots.autopilot import Autopilot, limit, sense, turn_between
from game.sim.commands import Controls
from game.sim.pilot import Pilot, Rewindable
from game.sim.vehicle import Vehicle

EASY_BANK_RAD = math.radians(30)
_SLOWEST_STALLS = 1.25
_CONSIDERATE = 0.85  # of what passengers put up with
# The gains here are fitted to the shipped courses, flown with the whole fleet. Each goes with the
# aircraft's `pace`, so that none is a speed or a time of one size of aircraft.


def easy_bank_rad(passengers: PassengersTable | None) -> float:
    return min(
        EASY_BANK_RAD, _CONSIDERATE * math.radians(passengers.bank_deg if passengers else 90)
    )


class Hands(Rewindable):
    """It flies by load factor, which stays true at any bank, and upside down."""

    def __init__(self, vehicle: Vehicle, passengers: PassengersTable | None = None) -> None:
        self.passengers, self.easy_rad = passengers, easy_bank_rad(passengers)
        self.vehicle, self.aircraft, self.envelope = vehicle, vehicle.aircraft, Envelope(vehicle)
        self.pace, self.autopilot = self.aircraft.pace, Autopilot(self.aircraft)
        self.look(0.0)
        self.dodge_m_s2 = 0.0, 0.0  # right and up, to keep clear of others
        self._throttle = self._trim = self._load_g = self._lift_rad = 0.0
        self._pulled_s = -math.inf

    def look(self, dt_s: float) -> None:
        """Before anything else, at each look."""
        self.now, self.dt_s = sense(self.vehicle.motion), dt_s
        self._north_m, self._east_m, down_m = self.place_m.tolist()
        self.altitude_m: float = -down_m

    @property
    def place_m(self) -> Floats:
        return self.vehicle.motion.position_ned_m

    def way_to(self, place_m: Floats) -> tuple[float, float]:
        """The distance over the ground, and the bearing."""
        north_m, east_m, *_ = place_m.tolist()
        north_m, east_m = north_m - self._north_m, east_m - self._east_m
        return math.hypot(north_m, east_m), math.atan2(east_m, north_m)

    def handover(self) -> Controls:
        """As another pilot would take them, with all the elevator in the trim."""
        held = self.vehicle.controls
        return held._replace(trim=limit(held.trim + held.elevator, 1), elevator=0.0)

    def leave_to(self, pilot: Pilot) -> Controls:
        return pilot.fly(self.vehicle.motion, self.dt_s)

    def turn_for(self, track_rad: float) -> float:
        """The sideways acceleration that brings it onto a track."""
        return 0.4 * self.pace * turn_between(self.now.track_rad, track_rad) * self.now.ground_m_s

    def climb_for(self, altitude_m: float) -> float:
        return limit(0.2 * self.pace * (altitude_m - self.altitude_m), 0.12 * self.now.true_m_s)

    def climb_at(self, speed_m_s: float) -> float:
        """The rate of climb that brings it to this speed, with the present power and air."""
        spare_m = (self.now.indicated_m_s - speed_m_s) * self.now.true_m_s / GRAVITY_M_S2
        return self.vehicle.motion.vario_m_s + 0.25 * self.pace * spare_m

    def glide(self, turn_m_s2: float, speed_m_s: float) -> Controls:
        return self.fly(turn_m_s2, limit(self.climb_at(speed_m_s), 0.3 * self.now.true_m_s), 0.0)

    def fly(
        self,
        turn_m_s2: float,
        climb_m_s: float,
        speed_m_s: float,
        bank_rad: float = EASY_BANK_RAD,
        slowest_m_s: float | None = None,
        haste: float = 1.0,
    ) -> Controls:
        """Speed comes first, the climb next, and the turn has the lift that is left."""
        now, motion, envelope = self.now, self.vehicle.motion, self.envelope
        stall_m_s = self.aircraft.traits.stall_speed_m_s(motion.flaps)
        throttle = self._throttle_for(speed_m_s, climb_m_s) if envelope.powered else 0.0
        speed = now.indicated_m_s / stall_m_s
        gain_per_s = min(self.pace, 0.35 * speed / self.aircraft.traits.lift_lag_s)
        if self.passengers:
            bank_rad = min(bank_rad, self.easy_rad)
            climb_m_s = max(climb_m_s, -_CONSIDERATE * self.passengers.sink_m_s)
            gentle_m_s = 0.5 * self.passengers.g * GRAVITY_M_S2 / gain_per_s
            climb_m_s = now.climb_m_s + limit(climb_m_s - now.climb_m_s, gentle_m_s)
        climb_m_s += self.dodge_m_s2[1] / gain_per_s
        climb_m_s = min(climb_m_s, self.climb_at(slowest_m_s or _SLOWEST_STALLS * stall_m_s))
        climb_m_s = max(climb_m_s, self.climb_at(envelope.safe_m_s), -0.5 * now.true_m_s)
        most_g = min(USABLE_LIFT * speed**2, envelope.most_g)
        right_g = (turn_m_s2 + self.dodge_m_s2[0]) / GRAVITY_M_S2
        up_g = math.cos(now.pitch_rad) + gain_per_s * (climb_m_s - now.climb_m_s) / GRAVITY_M_S2
        up_g = max(up_g, 0.3, min(abs(right_g), 0.8))  # a wing that is unloaded can't turn
        up_g = min(up_g, max(1 + 0.6 * (most_g - 1), 1.05))
        most_rad = min(bank_rad, max(math.acos(min(up_g / most_g, 1)), 0.25))
        roll_rad = limit(math.atan2(right_g, max(up_g, 0.8)), most_rad)
        upright = math.cos(now.roll_rad)
        return Controls(
            elevator=self.pull(up_g * upright / max(upright**2, 0.02)),
            aileron=self.autopilot.aileron(now, roll_rad, self.dt_s, haste),
            rudder=self.autopilot.rudder(now, self.dt_s),
            throttle=throttle,
            gear=0.0,
        )

    def pull(self, load_g: float) -> float:
        """The elevator for this load factor, or for what the wing and the airframe can give."""
        now, motion, traits = self.now, self.vehicle.motion, self.aircraft.traits
        airframe, dt_s = self.aircraft.model.airframe[0], self.dt_s
        slowness = min(traits.stall_m_s / now.indicated_m_s, 1.2)
        per_g_rad = traits.stall_lift_rad * slowness**2
        if motion.time_s > self._pulled_s:  # another pilot has been flying
            self._trim, self._throttle = self.handover().trim, self.vehicle.controls.throttle
            self._load_g, self._lift_rad = motion.load_factor, motion.load_factor * per_g_rad
        self._pulled_s = motion.time_s + 1.5 * dt_s

        margin_rad = float(airframe["warning_margin_rad"])
        above_rad = motion.stall_alpha_rad - margin_rad - motion.alpha_rad
        below_rad = float(airframe["stall_inverted_rad"]) + margin_rad - motion.alpha_rad
        load_g = min(load_g, motion.load_factor + above_rad / per_g_rad, self.envelope.most_g)
        load_g = max(load_g, motion.load_factor + below_rad / per_g_rad, self.envelope.least_g)
        self._load_g += (load_g - self._load_g) * min(5 * self.pace * dt_s, 1)

        per_rad = 1 / max(traits.alpha_per_elevator_rad, 0.1)
        lift_rad = self._load_g * per_g_rad
        error_rad = (self._load_g - motion.load_factor) * per_g_rad
        learned_rad = lift_rad - self._lift_rad + 0.8 * self.pace * error_rad * dt_s
        self._trim, self._lift_rad = limit(self._trim + per_rad * learned_rad, 1), lift_rad
        weight_g = math.cos(now.pitch_rad) * math.cos(now.roll_rad)
        steady_rad_s = GRAVITY_M_S2 * (self._load_g - weight_g) / now.true_m_s
        damping_s = min(0.35 / self.pace, traits.lift_lag_s)
        change_rad = 0.4 * error_rad + damping_s * (steady_rad_s - now.q_rad_s)
        return limit(self._trim + min(1.5 * slowness, 1.3) * per_rad * change_rad, 1)

    def _throttle_for(self, speed_m_s: float, climb_m_s: float) -> float:
        now, worth_m_s = self.now, self.envelope.throttle_m_s(self.now.indicated_m_s)
        lack_m = (speed_m_s - now.indicated_m_s) * now.true_m_s / GRAVITY_M_S2
        more = 0.6 * self.pace * lack_m / worth_m_s
        throttle = self._throttle + more + climb_m_s / worth_m_s
        if 0 < throttle < 1 or (throttle >= 1) == (more < 0):
            self._throttle += 0.12 * self.pace * more * self.dt_s
        return min(max(throttle, 0), 1)
