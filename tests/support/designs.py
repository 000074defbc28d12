"""Judging a design by flying it."""

import math

from tests.support.flying import built, fly


def flies_hands_off(data):
    """Rocked about 10° from its trim and left for half a minute, it stays near level and near its
    speed. An aerobatic one may lean further, since it has little dihedral on purpose.
    """
    aircraft = built(data)
    rolling_rad_s = aircraft.traits.roll_per_aileron_rad_m * aircraft.cruise_m_s
    aileron = min(math.radians(10) / (0.5 * rolling_rad_s), 1)
    nudge = [
        {"at_s": 1, "aileron": aileron, "elevator": 0.05},
        {"at_s": 1.5, "aileron": 0, "elevator": 0},
    ]
    flown = fly(data, duration_s=31.5, start={"altitude_m": 500, "trim": True}, input=nudge)
    steepest_deg = 45 if aircraft.aerobatic else 30
    return bool(
        not flown.crashed.any()
        and abs(flown.roll_deg).max() < steepest_deg
        and abs(flown.airspeed_m_s / flown.airspeed_m_s[0] - 1).max() < 0.2
    )
