"""How an approach stands, and what to do about it."""

import math
from typing import NamedTuple

from game.missions.approach import slope_for
from game.missions.best_glide import best_glide
from game.missions.goals.landing import Land
from game.physics.air import GRAVITY_M_S2
from game.physics.records import Floats
from game.pilots.autopilot import Senses, turn_between
from game.sim.commands import Controls
from game.sim.vehicle import Vehicle

_WEAVING_S = 2.5  # of flight: the least height for it
_AHEAD_S = 5.0  # advice goes by where it will be then, so that a correction ends it
_FINAL_S, _FLARE_S = 60.0, 0.3  # of flight: how far out an approach begins, and how high a flare
# How much steeper than the best glide a good one is, so that drag can correct it either way.
_GLIDE_MARGIN, _AIRBRAKE_SLOPE = 1.25, 0.035


class Standing(NamedTuple):
    """Each is a share of the error that can be borne, so over 1 or under −1 is a fault."""

    high: float
    fast: float
    right: float

    @property
    def worst(self) -> float:
        return max(map(abs, self))

    @property
    def words(self) -> str:
        """Such as "fast and high". The line counts only when the energy is right."""
        named = zip((self.fast, self.high), (("slow", "fast"), ("low", "high")), strict=True)
        faults = [ends[int(error > 0)] for error, ends in named if abs(error) > 1]
        aside = (
            f"{'right' if self.right > 0 else 'left'} of the line" if abs(self.right) > 1 else ""
        )
        return " and ".join(faults) or aside


class Approach:
    """The slope and the speed for one landing, with an engine or without."""

    def __init__(self, goal: Land, vehicle: Vehicle, powered: bool) -> None:
        self.goal, self.powered, self._vehicle = goal, powered, vehicle
        aircraft = vehicle.aircraft
        self.line_rad = math.radians(goal.runway.heading_deg)
        self.speed_m_s, self.slope = aircraft.approach_m_s, slope_for(goal, vehicle)
        if not powered:
            self.speed_m_s, slope = best_glide(aircraft)
            self.slope = _GLIDE_MARGIN * slope + _AIRBRAKE_SLOPE * aircraft.has("airbrake")

    def locate(self, place_m: Floats) -> tuple[float, float, float]:
        """How far it is to the aiming point, right of the line, and above that point."""
        goal, vehicle = self.goal, self._vehicle
        past_m, right_m = goal.runway.locate(place_m, vehicle.world.period_m)
        above_m = float(goal.place_m[2] - place_m[2]) - vehicle.aircraft.legs_m
        return goal.aiming_m - past_m, right_m, above_m

    def is_on_final(self, place_m: Floats, now: Senses) -> bool:
        to_go_m, right_m, _ = self.locate(place_m)
        near = max(to_go_m, 3 * abs(right_m)) < _FINAL_S * max(now.true_m_s, self.speed_m_s)
        before_the_end = self.goal.aiming_m - to_go_m < self.goal.runway.table.length_m
        return near and before_the_end and abs(turn_between(self.line_rad, now.track_rad)) < 0.7

    def is_flaring(self, place_m: Floats, height_m: float, now: Senses) -> bool:
        over_it = self.goal.aiming_m - self.locate(place_m)[0] > -3 * now.true_m_s
        return over_it and height_m - self._vehicle.aircraft.legs_m < _FLARE_S * now.true_m_s

    def standing(self, place_m: Floats, now: Senses, ahead_s: float = 0.0) -> Standing:
        to_go_m, right_m, above_m = self.locate(place_m)
        off_rad, out_m = turn_between(self.line_rad, now.track_rad), max(to_go_m, 0)
        right_m += ahead_s * now.ground_m_s * (math.sin(off_rad) + 0.3 * now.roll_rad)
        over_m = above_m - out_m * self.slope
        speed = now.indicated_m_s / self.speed_m_s - 1
        if self.powered:
            over_m += min(ahead_s, out_m / self.speed_m_s) * (
                now.climb_m_s + self.slope * now.ground_m_s
            )
            high = over_m / (5 + 0.008 * out_m)
        else:  # speed is height, and a glide has the whole zone to land in
            over_m += (now.indicated_m_s**2 - self.speed_m_s**2) / (2 * GRAVITY_M_S2)
            high = over_m / (self.slope * (0.15 * out_m + 0.4 * self.goal.zone_m))
        fast = speed / (0.15 + 0.15 * out_m / (_FINAL_S * self.speed_m_s))
        slow = speed / (0.1 if self.powered else 0.2)
        width_m = 0.3 * self.goal.runway.table.width_m + 0.02 * out_m
        return Standing(high, fast if speed > 0 else slow, right_m / width_m)

    def advice(self, controls: Controls, now: Senses) -> str | None:
        """None until it is on final, and empty when all is well there."""
        goal, motion = self.goal, self._vehicle.motion
        idle = not self.powered or controls.throttle < 0.05
        if goal.touch:
            if not goal.stops:
                return "Let it roll for a moment"
            return "Hold {brake} to stop" if idle else "Close the throttle with {throttle_down}"
        place_m = motion.position_ned_m
        if motion.on_ground or not self.is_on_final(place_m, now):
            return None
        to_go_m = self.locate(place_m)[0]
        left_m = goal.runway.table.length_m - goal.aiming_m
        if self.powered and -to_go_m > 0.65 * left_m:
            return "Too far down the runway. Go round with {throttle_up}, or {restart} to retry"
        hopping = self.powered and to_go_m > goal.zone_m + 5 * self.speed_m_s
        if self.is_flaring(place_m, motion.height_m, now) and not hopping:
            return self._flare(now) if idle else "Close the throttle with {throttle_down}"
        if self._vehicle.aircraft.has("gear") and controls.gear < 0.5:
            return "Lower the gear with {gear}"
        standing = self.standing(place_m, now, _AHEAD_S)
        energy = (self._under_power if self.powered else self._gliding)(standing, controls)
        if (
            abs(standing.right) > 1
            and standing.fast > -1
            and standing.worst < 2 * abs(standing.right)
        ):
            side = "left" if standing.right > 0 else "right"
            return f"Bank a little {side} with {{roll_{side}}} to line up"
        return energy

    def _flare(self, now: Senses) -> str:
        crab_rad = turn_between(self.line_rad, now.heading_rad)
        rising_m_s = now.climb_m_s - self.goal.runway.rise * now.ground_m_s
        straighten = f"straighten the nose with {{rudder_{'left' if crab_rad > 0 else 'right'}}}"
        if rising_m_s < -0.03 * now.true_m_s:
            also = f", and {straighten}" if abs(crab_rad) > 0.07 else " until it is barely sinking"
            return f"Flare: hold {{nose_up}}{also}"
        if abs(crab_rad) > 0.07:
            return straighten.capitalize()
        return "Tap {nose_down}: it is floating" if rising_m_s > 0.1 else "Let it settle"

    def _drag(self, controls: Controls) -> str:
        """The next way to add some, if there is one."""
        aircraft = self._vehicle.aircraft
        if aircraft.has("airbrake") and controls.airbrake < 0.5:
            return "open the airbrakes with {airbrake}"
        return (
            "add flaps with {flaps_down}" if aircraft.has("flaps") and controls.flaps < 0.9 else ""
        )

    def _under_power(self, standing: Standing, controls: Controls) -> str:
        speed = f"{{{self.speed_m_s:.1f} m/s}}"
        closing = "close the throttle with {throttle_down}" if controls.throttle > 0.05 else ""
        hopeless = "go round with {throttle_up}" if standing.high > 4 else "tap {nose_down}"
        cures = {
            "fast and high": closing or self._drag(controls) or hopeless,
            "fast and low": "raise the nose with {nose_up}, which cures both",
            "slow and high": "lower the nose with {nose_down}, which cures both",
            "slow and low": "add throttle now, with {throttle_up}",
            "fast": f"ease off with {{throttle_down}} to {speed}"
            if closing
            else self._drag(controls),
            "slow": f"add throttle with {{throttle_up}}, for {speed}",
            "high": "tap {nose_down}",
            "low": "tap {nose_up}",
        }
        if standing.fast > 2 and not (closing or self._drag(controls)):
            return f"Far above {speed}: level off to slow down, or go round with {{throttle_up}}"
        if cure := cures.get(standing.words):
            return f"{standing.words.capitalize()}: {cure}"
        flapless = self._vehicle.aircraft.has("flaps") and controls.flaps < 0.6
        return "Add flaps with {flaps_down}" if flapless else ""

    def _gliding(self, standing: Standing, controls: Controls) -> str:
        speed = f"{{{self.speed_m_s:.1f} m/s}}"
        if standing.fast < -1:
            return f"Slow: {{nose_down}} for {speed}. Pulling won't stretch a glide"
        if standing.high > 1:
            roomy = self._vehicle.motion.height_m > _WEAVING_S * self.speed_m_s
            weave = "weave left and right to lose height" if standing.high > 2.5 and roomy else ""
            return f"High: {cure}" if (cure := self._drag(controls) or weave) else ""
        if standing.high < -1 and controls.airbrake > 0.5:
            return "Low: shut the airbrakes with {airbrake}"
        if standing.fast > 1:
            return f"Fast: raise the nose with {{nose_up}} for {speed}"
        return f"Low: hold {speed}, fly straight, and add no drag" if standing.high < -1.5 else ""
