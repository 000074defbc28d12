"""Time in the air and on the ground, and the facts of the latest landing."""

import math

from game.physics.environment import Environment
from game.physics.ground import runway_at
from game.physics.kernel import Record, kernel
from game.physics.quaternion import quaternion, to_world
from game.physics.vector import store, vector

LANDED_AFTER_S = 2.5
STOPPED_M_S = 1.0

_SHORTEST_BOUNCE_S, _LONGEST_BOUNCE_S = 0.15, 4.0
_STRAIGHTENED_AFTER_S = 1.5  # until then, a crab is the touchdown's fault
# Below about 12 kt, or this share of a model's landing speed, a turn is taken to be meant.
_TAXI_M_S, _TAXI_SHARE, _TURNED_OFF_RAD = 6.0, 0.35, 0.5


@kernel
def note_landing(
    motion: Record, environment: Environment, touched: bool, sink_m_s: float, dt_s: float
) -> None:
    if touched and not motion["on_ground"]:
        if motion["airborne_s"] > _LONGEST_BOUNCE_S:
            _touch_down(motion, sink_m_s)
        elif motion["airborne_s"] > _SHORTEST_BOUNCE_S and motion["grounded_s"] < LANDED_AFTER_S:
            motion["bounces"] += 1
            motion["grounded_s"] = 0.0
    motion["on_ground"] = touched
    motion["airborne_s"] = 0.0 if touched else motion["airborne_s"] + dt_s
    motion["grounded_s"] += dt_s if touched else 0.0
    if touched and motion["rolling_out"]:
        _roll_out(motion, environment)


@kernel
def _touch_down(motion: Record, sink_m_s: float) -> None:
    motion["landings"] += 1
    motion["bounces"], motion["touchdown_sink_m_s"] = 0, max(sink_m_s, 0.0)
    store(motion["touchdown_ned_m"], vector(motion["position_ned_m"]))
    store(motion["touchdown_ned_m_s"], vector(motion["velocity_ned_m_s"]))
    store(motion["touchdown_nose_ned"], to_world(quaternion(motion["attitude"]), (1.0, 0.0, 0.0)))
    motion["grounded_s"], motion["swerve_rad"] = 0.0, 0.0
    motion["rolling_out"], motion["left_runway"] = 1, 0


@kernel
def _roll_out(motion: Record, environment: Environment) -> None:
    """It lasts until the aircraft stops, or turns off at a taxiing pace."""
    north_m, east_m, _ = vector(motion["position_ned_m"])
    motion["left_runway"] |= runway_at(environment, north_m, east_m) < 0
    store(motion["rollout_ned_m"], vector(motion["position_ned_m"]))
    motion["rollout_s"] = motion["grounded_s"]

    north_m_s, east_m_s, _ = vector(motion["touchdown_ned_m_s"])
    nose = to_world(quaternion(motion["attitude"]), (1.0, 0.0, 0.0))
    swerve_rad = math.atan2(
        abs(nose[1] * north_m_s - nose[0] * east_m_s), nose[0] * north_m_s + nose[1] * east_m_s
    )
    speed_m_s = math.hypot(motion["velocity_ned_m_s"][0], motion["velocity_ned_m_s"][1])
    taxiing = speed_m_s < min(_TAXI_M_S, _TAXI_SHARE * math.hypot(north_m_s, east_m_s))
    if speed_m_s < STOPPED_M_S or (taxiing and swerve_rad > _TURNED_OFF_RAD):
        motion["rolling_out"] = 0
    elif not taxiing and motion["grounded_s"] > _STRAIGHTENED_AFTER_S:
        motion["swerve_rad"] = max(motion["swerve_rad"], swerve_rad)
