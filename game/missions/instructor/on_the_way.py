"""Advice on the way to a place, and on a range that is to be held."""

import math

from game.missions.goals.hold import Hold
from game.physics.air import GRAVITY_M_S2
from game.physics.records import Floats
from game.pilots.autopilot import Senses, turn_between
from game.sim.commands import Controls
from game.sim.vehicle import Vehicle

_ROLL_OUT_S, _LONGEST_AIM_S = 1.2, 20.0
_TOW_BAND_M = 7.0


def steering(vehicle: Vehicle, now: Senses, place_m: Floats, radius_m: float, name: str) -> str:
    """It is quiet while a turn is going the right way."""
    north_m, east_m = (place_m[:2] - vehicle.motion.position_ned_m[:2]).tolist()
    off_rad = turn_between(now.track_rad, math.atan2(east_m, north_m))
    turn_rad_s = GRAVITY_M_S2 * math.sin(now.roll_rad) / max(now.ground_m_s, 1)
    allowed_rad = max(math.atan2(0.7 * radius_m, math.hypot(north_m, east_m)), 0.14)
    side, banked = "right" if off_rad > 0 else "left", abs(now.roll_rad) > 0.2
    left_rad = off_rad - _ROLL_OUT_S * turn_rad_s
    if banked and abs(off_rad) < allowed_rad and left_rad * turn_rad_s < 0:
        back = "left" if now.roll_rad > 0 else "right"
        return f"That's the way to {name}: level the wings with {{roll_{back}}}"
    if abs(off_rad) < allowed_rad or (banked and (off_rad * turn_rad_s > 0 or abs(off_rad) > 2.4)):
        return ""
    where = "behind you" if abs(off_rad) > 2.2 else f"to the {side}"
    return f"{name[0].upper()}{name[1:]} is {where}: bank with {{roll_{side}}}"


def leveling(
    vehicle: Vehicle, controls: Controls, now: Senses, place_m: Floats, radius_m: float, name: str
) -> str:
    """By how far over or under the place its present climb would take it."""
    here_m = vehicle.motion.position_ned_m
    to_go_s = math.dist(here_m[:2], place_m[:2]) / max(now.ground_m_s, 1)
    lack_m = float(here_m[2] - place_m[2])
    miss_m = now.climb_m_s * to_go_s - lack_m
    allowed_m = 0.65 * radius_m + max(to_go_s - _LONGEST_AIM_S, 0) * 0.04 * now.ground_m_s
    powered = vehicle.powered
    if abs(miss_m) < allowed_m or (miss_m < 0 and not powered):
        return ""
    if miss_m > 0:
        return f"You will pass over {name}: lower the nose with {{nose_down}}"
    if lack_m > 0 and controls.throttle < 0.9:
        return f"Low for {name}: climbing takes power, so hold {{throttle_up}}"
    can_climb = now.indicated_m_s > 1.35 * vehicle.aircraft.traits.stall_m_s
    return f"You will pass under {name}: raise the nose with {{nose_up}}" if can_climb else ""


def clearing(vehicle: Vehicle, controls: Controls, now: Senses, place_m: Floats) -> str:
    """`place_m` lies on a line that clears the land."""
    here_m = vehicle.motion.position_ned_m
    slope = float(here_m[2] - place_m[2]) / max(math.dist(here_m[:2], place_m[:2]), 1)
    if now.climb_m_s > (slope - 0.015) * now.ground_m_s:
        return ""
    if slope > 0 and controls.throttle < 0.9:
        return "High ground on the way: hold {throttle_up}, and climb to the diamond"
    can_climb = now.indicated_m_s > 1.35 * vehicle.aircraft.traits.stall_m_s
    return "High ground on the way: raise the nose to the diamond with {nose_up}" * can_climb


def on_tow(vehicle: Vehicle) -> str:
    motion = vehicle.motion
    over_m = float(motion.tug_ned_m[2] - motion.position_ned_m[2])
    over_m += 1.5 * float(motion.tug_ned_m_s[2] - motion.velocity_ned_m_s[2])
    if motion.on_ground or abs(over_m) < _TOW_BAND_M:
        return ""
    if over_m > 0:
        return "Above the tug, and lifting its tail: nudge {nose_down}"
    return "Below the tug: nudge {nose_up}"


def holding(goal: Hold, vehicle: Vehicle, controls: Controls, now: Senses) -> str:
    """The range that is missed and its cure, unless that is under way."""
    table, powered = goal.table, vehicle.powered
    full, idle = not powered or controls.throttle > 0.9, not powered or controls.throttle < 0.05
    level, speed = table.altitude_m or table.height_m or [0, 0], table.airspeed_m_s or [0, 0]
    stall_m_s = vehicle.aircraft.traits.stall_m_s
    rate_m_s = 0.03 * stall_m_s
    lower = "lower the nose with {nose_down}"
    lift = "raise the nose with {nose_up}"
    climb = lift if full else "hold {throttle_up} for the power to climb"
    if full and now.indicated_m_s < 1.3 * stall_m_s:
        climb = "let the speed build first, with the nose a little lower"
    match goal.fault:
        case "too low" if not powered:
            rising = vehicle.motion.vario_m_s > rate_m_s and abs(now.roll_rad) < 0.3
            return "This is lift: bank about 35°, and circle in it" if rising else ""
        case "too low" if now.climb_m_s < rate_m_s:
            return f"Below {{{level[0]} m}}: {climb}"
        case "too high" if now.climb_m_s > -rate_m_s:
            return f"Above {{{level[1]} m}}: {lower}"
        case "too slow":
            cure = (
                (lower if now.climb_m_s > -rate_m_s or not powered else "")
                if full
                else "add {throttle_up}"
            )
            return cure and f"Slower than {{{speed[0]:.1f} m/s}}: {cure}"
        case "too fast":
            by_nose = (
                idle or now.climb_m_s < -3 * rate_m_s or bool(table.climb_m_s or table.height_m)
            )
            cure = (
                (lift if now.climb_m_s < 4 * rate_m_s else "")
                if by_nose
                else "ease off with {throttle_down}"
            )
            return cure and f"Faster than {{{speed[1]:.1f} m/s}}: {cure}"
        case "sinking too fast" if powered:
            return f"{'Sinking' if now.climb_m_s < 0 else 'Not climbing enough'}: {climb}"
        case "left of the heading" if now.roll_rad > 0.15:
            return ""
        case "right of the heading" if now.roll_rad < -0.15:
            return ""
    return _PLAIN_CURES.get(goal.fault, "")


_PLAIN_CURES = {
    "climbing too fast": "Climbing too fast: lower the nose with {nose_down}",
    "left of the heading": "Left of the heading: bank right with {roll_right}",
    "right of the heading": "Right of the heading: bank left with {roll_left}",
    "banked too far left": "Roll to the right with {roll_right}",
    "banked too far right": "Roll to the left with {roll_left}",
    "short of throttle": "More throttle: hold {throttle_up}",
    "using too much throttle": "Less throttle: hold {throttle_down}",
    "pushing": "Let go of {nose_down}",
    "still pulling": "Let go of {nose_up}",
    "short of flaps": "More flaps, with {flaps_down}",
    "using too much flap": "Less flap, with {flaps_up}",
    "still near the stall": "Still near the stall: lower the nose with {nose_down}",
    "still stalled": "Still stalled: lower the nose with {nose_down}",
    "still on the cable": "Let go of the cable with {release}",
}
