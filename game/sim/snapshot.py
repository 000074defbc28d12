"""What the picture and the sound need to know about one instant."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.physics import attitude
from game.physics.readings import Readings, readings_of
from game.physics.records import Floats, Records, State
from game.sim.commands import Controls

_STRAIGHT_STEP_S = 0.009  # in one this short, no curve could be seen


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
    readings: Readings  # a MOTION, from the latest step
    controls: Controls


class Pose(NamedTuple):
    """The parts of a state that are drawn between steps."""

    motion: Records
    panels_rad: Floats
    legs: Records


def copy_state(state: State) -> State:
    return State._make(map(_copied, state))


def copy_to_show(state: State) -> State:
    """It shares the contact solver's rows, which are most of it, and which no picture reads."""
    return State._make(part if part is state.rows else _copied(part) for part in state)


def pose_of(state: State) -> Pose:
    return Pose(_copied(state.motion), state.panels_rad.copy(), _copied(state.legs))


def _copied(values: Records) -> Records:
    # As bytes, since numpy copies records a field at a time.
    return np.ndarray(values.shape, values.dtype, bytearray(values.tobytes()))


def interpolate(before: State | Pose, after: State, share: float, controls: Controls) -> Snapshot:
    """The instant that lies `share` of the way from one step to the next."""
    old, new = Readings(before.motion[0]), readings_of(after)

    def blend(first: Floats, second: Floats) -> Floats:
        return first + (second - first) * share

    position_m, then_s = blend(old.position_ned_m, new.position_ned_m), old.time_s
    to_world = attitude.to_matrix(attitude.between(old.attitude, new.attitude, share))
    dt_s = new.time_s - then_s
    if dt_s > _STRAIGHT_STEP_S and not (old.on_ground or new.on_ground or new.outcome):
        # A step holds its loads, so its path is a parabola. A zigzag is all in that curve: the
        # wings rock out and back within each step, and are level at both its ends.
        bulge_s = dt_s * share * (1 - share) / 2
        position_m += bulge_s * (old.velocity_ned_m_s - new.velocity_ned_m_s)
        turn_rad = bulge_s * (old.rates_body_rad_s - new.rates_body_rad_s)
        to_world = to_world @ attitude.to_matrix(attitude.from_angles(*turn_rad.tolist()))
    return Snapshot(
        then_s + dt_s * share,
        position_m,
        blend(old.velocity_ned_m_s, new.velocity_ned_m_s),
        to_world,
        blend(before.panels_rad, after.panels_rad),
        after.engines["rev_s"],
        blend(before.legs["rise_m"], after.legs["rise_m"]),
        blend(before.legs["spin_rad"], after.legs["spin_rad"]),
        after,
        new,
        controls,
    )
