"""What the picture and the sound need to know about one instant."""

from dataclasses import dataclass

import numpy as np

from game.flight.commands import Controls
from game.physics import attitude
from game.physics.kernel import Record
from game.physics.records import Floats, State


@dataclass(frozen=True, eq=False)
class Snapshot:
    time_s: float
    position_ned_m: Floats
    velocity_ned_m_s: Floats
    to_world: Floats  # the body's axes, as columns
    panels_rad: Floats
    engines_rev_s: Floats
    wheel_rises_m: Floats
    wheel_spins_rad: Floats
    state: State  # of the latest step, for what needs no smoothing
    readings: Record  # a MOTION, from the latest step
    controls: Controls


def copy_state(state: State) -> State:
    # As bytes, since numpy copies records a field at a time.
    return State._make(
        np.frombuffer(bytearray(each.tobytes()), each.dtype).reshape(each.shape) for each in state
    )


def interpolate(before: State, after: State, share: float, controls: Controls) -> Snapshot:
    """The instant that lies `share` of the way from one step to the next."""
    old, new = before.motion[0], after.motion[0]

    def blend(first: Floats, second: Floats) -> Floats:
        return first + (second - first) * share

    return Snapshot(
        float(blend(old["time_s"], new["time_s"])),
        blend(old["position_ned_m"], new["position_ned_m"]),
        blend(old["velocity_ned_m_s"], new["velocity_ned_m_s"]),
        attitude.to_matrix(attitude.between(old["attitude"], new["attitude"], share)),
        blend(before.panels_rad, after.panels_rad),
        after.engines["rev_s"],
        blend(before.legs["rise_m"], after.legs["rise_m"]),
        blend(before.legs["spin_rad"], after.legs["spin_rad"]),
        after,
        new,
        controls,
    )
