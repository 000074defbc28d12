"""Arriving at a runway with no engine, by spending its height with care."""

import math

from game.missions.demonstration.hands import EASY_BANK_RAD
from game.missions.demonstration.landing import Landing
from game.missions.demonstration.lookout import slope_to_clear
from game.missions.demonstration.navigator import Navigator
from game.missions.goals.landing import Land
from game.physics.air import GRAVITY_M_S2
from game.physics.wind import wind_at
from game.pilots.autopilot import limit, turn_between
from game.sim.commands import Controls

# These are fitted to glides of the whole fleet, from all round a runway. The first are how much
# more steeply than it need it plans to come down, and the others are in turn radii.
_MARGIN, _MARGIN_WITH_DRAG, _AIRBRAKE_SLOPE = 1.1, 1.3, 0.03
_FARTHEST, _CIRCLE = 14.0, 7.0


def landing_for(navigator: Navigator, goal: Land) -> Landing:
    return (Landing if navigator.hands.envelope.powered else GlideLanding)(navigator, goal)


class GlideLanding(Landing):
    """Height to spare goes on a longer downwind leg, then on drag, and then on S-turns."""

    def __init__(self, navigator: Navigator, goal: Land) -> None:
        super().__init__(navigator, goal)
        aircraft = navigator.hands.aircraft
        self._has_airbrake = aircraft.has("airbrake")
        self._has_drag = self._has_airbrake or aircraft.has("flaps")
        self._weave, self._drag = 1.0, 0.0

    def fly(self) -> Controls:
        """Airbrakes that are out stay out, and keep it from floating."""
        controls = super().fly()
        return controls._replace(airbrake=max(controls.airbrake, self._drag))

    def _approach(self, to_go_m: float, right_m: float, above_m: float) -> Controls | None:
        hands, now = self._navigator.hands, self._navigator.hands.now
        clear_m = hands.vehicle.motion.height_m - hands.aircraft.legs_m
        if clear_m < 0.2 * now.true_m_s:
            return None
        speed_m_s, slope = self._plan()
        radius_m = hands.envelope.turn_radius_m(speed_m_s, EASY_BANK_RAD)
        turn_rad = abs(turn_between(now.track_rad, self._line_rad - math.atan2(right_m, radius_m)))
        way_m = math.hypot(to_go_m, right_m) + 0.3 * min(abs(right_m), 4 * radius_m)
        way_m += radius_m * (turn_rad - math.sin(turn_rad))
        # Speed that drag can't take off is floated off, which lengthens the glide.
        last_m_s = speed_m_s if self._has_drag else hands.aircraft.approach_m_s
        range_m = (above_m + (now.indicated_m_s**2 - last_m_s**2) / (2 * GRAVITY_M_S2)) / slope

        spare, to_go = (range_m - way_m) / radius_m, to_go_m / radius_m
        if to_go > _FARTHEST or (self._side and spare < 1 < to_go):
            self._side = 0.0
        elif not self._side and (spare > _CIRCLE or (to_go < 0 and range_m > _CIRCLE * radius_m)):
            self._side = math.copysign(1, right_m)
        track_rad, self._drag = self._track_rad(right_m, radius_m), 0.0
        if way_m > max(_FARTHEST * radius_m, range_m) and (
            soaring := self._navigator.soar_for(self._goal.place_m, None)
        ):
            return soaring
        if self._side:
            return hands.glide(hands.turn_for(track_rad), speed_m_s)

        # A turn costs height, so drag waits until it is over.
        excess = range_m / max(way_m, 1.0) - 1 - 0.1 * turn_rad
        self._drag = min(max(0.5 + 5 * excess, 0), 1)
        weaving_m = to_go_m - max(3 * radius_m, 18 / hands.pace * speed_m_s)
        if (
            weaving_m > 0
            and (too_high := excess - (0.12 if self._has_airbrake else 0.05) * self._has_drag) > 0
        ):
            off_rad = min(math.acos(1 / (1 + 3 * too_high)), 1.3)
            if self._weave * right_m > 0.15 * weaving_m:
                self._weave = -self._weave
            weave_rad, by_m = self._line_rad + self._weave * off_rad, hands.envelope.clearance_m
            if slope_to_clear(hands.vehicle, weave_rad, 12 * speed_m_s, by_m) < -2 * slope:
                track_rad = weave_rad
            speed_m_s *= 1 + min(2 * too_high, 0.3)
        climb_m_s = limit(hands.climb_at(speed_m_s), 0.3 * now.true_m_s)
        if weaving_m < 0:  # what is still left over goes into speed
            steepest = limit(above_m / max(to_go_m, 1), 1.2 * slope)
            climb_m_s = min(climb_m_s, -now.ground_m_s * steepest)
        climb_m_s = max(climb_m_s, -0.35 * hands.pace * clear_m)  # a steep glide rounds out early
        controls = hands.fly(hands.turn_for(track_rad), climb_m_s, 0.0)
        return controls._replace(flaps=self._drag, gear=float(self._drag > 0.3 or weaving_m < 0))

    def _plan(self) -> tuple[float, float]:
        """The speed and the slope for a final approach in this wind."""
        hands, envelope = self._navigator.hands, self._navigator.hands.envelope
        north_m, east_m, down_m = hands.place_m.tolist()
        where = hands.vehicle.environment, (north_m, east_m, down_m), hands.vehicle.motion.time_s
        tailwind_m_s = float(self._goal.runway.along @ wind_at(*where)[:2])
        speed_m_s = max(envelope.glide_m_s(), 1.35 * envelope.stall_m_s) - 0.4 * min(
            tailwind_m_s, 0
        )
        slope = -envelope.climb_m_s(speed_m_s) / max(speed_m_s + tailwind_m_s, 0.3 * speed_m_s)
        slope *= _MARGIN_WITH_DRAG if self._has_drag else _MARGIN
        return speed_m_s, max(slope + _AIRBRAKE_SLOPE * self._has_airbrake, 0.01)
