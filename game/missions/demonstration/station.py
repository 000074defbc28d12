"""Joining a leader, and holding station."""

import math

import numpy as np

from game.missions.demonstration.navigator import Navigator
from game.missions.goals.formation import Formation
from game.physics.air import GRAVITY_M_S2
from game.pilots.autopilot import limit, sense, turn_between
from game.sim.commands import Controls

_STEEPEST_RAD = math.radians(65)


def keep_station(navigator: Navigator, goal: Formation) -> Controls:
    if leaving := navigator.take_off():
        return leaving
    hands, leader = navigator.hands, sense(goal.leader.motion)
    now, pace, station_m = hands.now, hands.pace, goal.station_m
    along = np.array([math.cos(leader.track_rad), math.sin(leader.track_rad), 0])
    right = np.array([-along[1], along[0], 0])
    to_go_m = station_m - hands.place_m
    if math.hypot(*to_go_m[:2]) > 20 * now.true_m_s / pace:
        return navigator.go_to(station_m, -float(station_m[2]), hands.envelope.top_m_s)

    # In a turn the station swings wide of the leader's own path.
    turning_rad_s = GRAVITY_M_S2 * math.tan(limit(leader.roll_rad, 1.3)) / leader.true_m_s
    arm_m = station_m - goal.leader.motion.position_ned_m
    forward_m_s = leader.ground_m_s - turning_rad_s * float(arm_m @ right)
    ahead_m = float(to_go_m @ along)
    # No faster than its drag can take off again.
    closing_m_s = limit(0.15 * pace * ahead_m, math.sqrt(0.06 * GRAVITY_M_S2 * abs(ahead_m)))
    aside_m_s = turning_rad_s * float(arm_m @ along)
    aside_m_s += limit(0.2 * pace * float(to_go_m @ right), 0.3 * now.true_m_s)
    track_rad = leader.track_rad + math.atan2(aside_m_s, max(forward_m_s, 1.0))
    turn_rad_s = turning_rad_s + 0.6 * pace * turn_between(now.track_rad, track_rad)
    speed_m_s = now.indicated_m_s + forward_m_s + closing_m_s - now.ground_m_s
    controls = hands.fly(
        turn_rad_s * now.ground_m_s,
        leader.climb_m_s + 1.5 * hands.climb_for(-float(station_m[2])),
        max(speed_m_s, 1.3 * hands.envelope.stall_m_s),
        _STEEPEST_RAD,
        haste=2,
    )
    return controls._replace(
        airbrake=min(max(20 * (1 - speed_m_s / now.indicated_m_s) - 0.3, 0), 1)
    )
