"""Advice for any goal: dangers, the take-off, and levers left in the wrong place."""

import math

import numpy as np

from game.missions.best_glide import best_glide
from game.missions.skyline import tops_m
from game.pilots.autopilot import Senses, turn_between
from game.sim.commands import Controls
from game.sim.vehicle import Vehicle

_LOOKS_AHEAD_S = 9.0
_SWERVE_RAD, _SWING_RAD_S = math.radians(7), math.radians(9)


def upset(vehicle: Vehicle, controls: Controls, now: Senses) -> str:
    """For a stall that no goal asks for."""
    if not vehicle.motion.stalled_share:
        return ""
    if abs(now.r_rad_s) > 0.6 * vehicle.aircraft.pace:
        against = "left" if now.r_rad_s > 0 else "right"
        return f"Spinning: opposite rudder with {{rudder_{against}}}, then {{nose_down}}"
    power = ", and add {throttle_up}" if vehicle.powered and controls.throttle < 0.9 else ""
    return f"Stalled: lower the nose with {{nose_down}}{power}"


def ground_ahead(vehicle: Vehicle, controls: Controls, now: Senses, within_m: float) -> str:
    """If the path as it is meets the ground or a wood in a few seconds, and before `within_m`."""
    motion = vehicle.motion
    ahead_s = min(_LOOKS_AHEAD_S / vehicle.aircraft.pace, within_m / max(now.ground_m_s, 1))
    if ahead_s < 1.5:
        return ""
    path_m = motion.position_ned_m + np.outer(np.linspace(1, ahead_s, 16), motion.velocity_ned_m_s)
    if (tops_m(vehicle.world, path_m[:, :2]) < -path_m[:, 2]).all():
        return ""
    if abs(now.roll_rad) > 0.8:
        side = "left" if now.roll_rad > 0 else "right"
        return f"Ground ahead: level the wings with {{roll_{side}}}, then pull up"
    powered = vehicle.powered
    if now.indicated_m_s < 1.35 * vehicle.aircraft.traits.stall_m_s and (
        controls.throttle > 0.9 or not powered
    ):
        return "Ground ahead, and too slow to climb: turn toward lower land"
    power = "full {throttle_up}, and " if powered and controls.throttle < 0.9 else ""
    return f"Ground ahead: {power}climb with {{nose_up}}"


def overspeed(vehicle: Vehicle, controls: Controls, now: Senses) -> str:
    if now.indicated_m_s < vehicle.aircraft.never_exceed_m_s:
        return ""
    if vehicle.powered and controls.throttle > 0.3:
        return "Too fast for the airframe: close the throttle with {throttle_down}"
    return "Too fast for the airframe: ease the nose up with {nose_up}"


def swerve(vehicle: Vehicle, now: Senses) -> str:
    """On a runway, by where the nose will point in a moment."""
    if now.ground_m_s < 0.25 * vehicle.aircraft.traits.stall_m_s:
        return ""
    for runway in vehicle.world.runways:
        past_m, right_m = runway.locate(vehicle.motion.position_ned_m, vehicle.world.period_m)
        off_rad = turn_between(math.radians(runway.heading_deg), now.heading_rad)
        table = runway.table
        if not (0 < past_m < table.length_m and abs(right_m) < table.width_m and abs(off_rad) < 1):
            continue
        coming_rad = off_rad + now.r_rad_s * _SWERVE_RAD / _SWING_RAD_S
        coming_m = right_m + 2 * now.ground_m_s * math.sin(off_rad)
        if abs(coming_rad) > _SWERVE_RAD:
            way, back = ("right", "left") if coming_rad > 0 else ("left", "right")
            return f"Swinging {way}: stop it at once with {{rudder_{back}}}"
        if abs(coming_m) > 0.35 * table.width_m:
            back = "left" if coming_m > 0 else "right"
            return f"Steer back to the center line with {{rudder_{back}}}"
    return ""


def take_off(vehicle: Vehicle, controls: Controls, now: Senses) -> str:
    stall_m_s = vehicle.aircraft.traits.stall_speed_m_s(controls.flaps)
    if controls.throttle < 0.95:
        return "To take off, hold {throttle_up} for full throttle"
    if now.indicated_m_s > 1.15 * stall_m_s:
        return "Fast enough to fly: lift off with {nose_up}"
    return f"Keep straight, and wait for {{{1.15 * stall_m_s:.1f} m/s}}"


def levers(vehicle: Vehicle, controls: Controls, now: Senses, arriving: bool) -> str:
    """What has been forgotten. Drag is left alone when it is `arriving` to land."""
    aircraft, motion = vehicle.aircraft, vehicle.motion
    if motion.on_ground:
        dragging = controls.brake > 0.5 and controls.throttle > 0.5
        return "The brakes are on: let go of {brake}, or press {parking_brake}" if dragging else ""
    if controls.fail_engine and aircraft.has("feather") and not controls.feather:
        return "Feather the stopped propeller with {feather}, or from the pause menu"
    stall_m_s = aircraft.traits.stall_m_s
    if arriving or motion.height_m < 1.5 * stall_m_s:
        return ""
    climbing = controls.throttle > 0.9 and vehicle.powered
    if aircraft.has("flaps") and controls.flaps > 0.2 and climbing:
        return "The flaps are holding you back: raise them with {flaps_up}"
    if aircraft.has("airbrake") and controls.airbrake > 0.5 and now.indicated_m_s < 1.8 * stall_m_s:
        return "The airbrakes are still out: shut them with {airbrake}"
    return (
        "Raise the gear with {gear}"
        if aircraft.has("gear") and climbing and controls.gear > 0.5
        else ""
    )


def speed(vehicle: Vehicle, controls: Controls, now: Senses) -> str:
    """In a climb that is too steep, or with an engine that has stopped."""
    aircraft = vehicle.aircraft
    if vehicle.powered:
        if now.indicated_m_s > 1.22 * aircraft.traits.stall_speed_m_s(vehicle.motion.flaps):
            return ""
        if controls.throttle < 0.9:
            return "Getting slow: add throttle with {throttle_up}"
        return "Too slow to climb well: lower the nose a little with {nose_down}"
    best_m_s = best_glide(aircraft).speed_m_s
    share, words = now.indicated_m_s / best_m_s, f"{{{best_m_s:.1f} m/s}}"
    if share < 0.85:
        return f"No engine, so the nose sets the speed: lower it with {{nose_down}} for {words}"
    wasteful = share > 1.2 and bool(aircraft.file.engine)  # a glider may be racing
    return (
        f"Speed wastes height. Raise the nose with {{nose_up}}, and glide at {words}"
        if wasteful
        else ""
    )
