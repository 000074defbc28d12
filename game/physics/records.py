"""The data that kernels work on: a frozen Model and Environment, and a small State."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Records = NDArray[Any]

# Places in the array of demands: what the pilot asks of the aircraft, with trim added in.
DEMANDS = ("elevator", "aileron", "rudder", "flaps", "airbrake", "throttle", "ignition")
ELEVATOR, AILERON, RUDDER, FLAPS, AIRBRAKE, THROTTLE, IGNITION = range(len(DEMANDS))

PLAIN, AVERAGED, AUTO = range(3)
STEPPING_CODES = {"plain": PLAIN, "averaged": AVERAGED, "auto": AUTO}

JET, PISTON, ELECTRIC = range(3)
ENGINE_CODES = {"jet": JET, "piston": PISTON, "electric": ELECTRIC}

FLYING, HIT_GROUND, DIVERGED = range(3)

_REAL, _INDEX, _VECTOR, _MATRIX = "f8", "i8", ("f8", 3), ("f8", (3, 3))


def _record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


AIRFRAME = _record(
    mass_kg=_REAL,
    inertia_kg_m2=_MATRIX,
    drag_area_m2=_REAL,
    radius_m=_REAL,  # of a sphere round the center of mass that holds everything
    damping_m2_kg=_REAL,  # the fastest of roll, pitch, yaw and heave dies at λ = this × ρV
    swing_per_m=_REAL,  # λ = this × V stands in for weathercocking, which long steps excite
    wing_strips=_INDEX,  # the first strips belong to the first surface
    flap_actuator=_INDEX,  # −1 with no flaps
    stall_clean_rad=_REAL,  # the body's angle of attack when the wing's first strip stalls
    stall_flaps_rad=_REAL,
    stall_inverted_rad=_REAL,
    warning_margin_rad=_REAL,
)

STRIP = _record(
    quarter_chord_m=_VECTOR,
    control_point_m=_VECTOR,  # where coupled strips sample the airflow
    forward=_VECTOR,
    normal=_VECTOR,  # the lift side
    area_m2=_REAL,
    chord_m=_REAL,
    aspect_ratio=_REAL,  # of the whole surface
    section_slope=_REAL,
    lift_slope=_REAL,
    zero_lift_rad=_REAL,
    stall_high_rad=_REAL,
    stall_low_rad=_REAL,
    stall_width_rad=_REAL,
    skin_friction=_REAL,
    suction=_REAL,
    span_efficiency=_REAL,
    zero_lift_moment=_REAL,
    plate_relief=_REAL,  # how much less a stalled plate of this aspect ratio resists
)

# An actuator follows one demand at a finite rate. Drives link actuators to hinged panels, and
# covers link panels to the strips that they lie on.
ACTUATOR = _record(demand=_INDEX, rate_per_s=_REAL)
DRIVE = _record(actuator=_INDEX, panel=_INDEX, positive_rad=_REAL, negative_rad=_REAL)
COVER = _record(
    panel=_INDEX,
    strip=_INDEX,
    share=_REAL,
    all_moving=_INDEX,
    effectiveness=_REAL,
    stall_share=_REAL,
    drag_factor=_REAL,
    moment_factor=_REAL,
)

ENGINE = _record(
    kind=_INDEX,
    position_m=_VECTOR,
    thrust_n=_REAL,
    power_w=_REAL,
    rated_rev_s=_REAL,
    disc_area_m2=_REAL,
    pitch_m=_REAL,  # 0 for a constant-speed propeller
)

FLOW = _record(
    # What the control panels do to this strip.
    turn_rad=_REAL,
    deflection_rad=_REAL,
    lift_shift_rad=_REAL,
    stall_shift_rad=_REAL,
    flap_drag=_REAL,
    flap_moment=_REAL,
    # The airflow when forces were last found.
    speed_m_s=_REAL,
    alpha_rad=_REAL,
    upwash_m_s=_REAL,  # the flow across the chord that would give this lift, were it attached
    stalled=_INDEX,
)

MOTION = _record(
    time_s=_REAL,
    position_ned_m=_VECTOR,
    velocity_ned_m_s=_VECTOR,
    attitude=("f8", 4),
    rates_body_rad_s=_VECTOR,
    outcome=_INDEX,
    unstable_s=_REAL,  # counts down from when the step was last past its stability limit
    # Instrument readings, which follow from the rest.
    height_m=_REAL,
    airspeed_m_s=_REAL,
    alpha_rad=_REAL,
    beta_rad=_REAL,
    load_factor=_REAL,
    flaps=_REAL,
    stall_alpha_rad=_REAL,
    stall_warning=_INDEX,
    stalled_share=_REAL,
    damping_per_s=_REAL,
)

SITE = _record(
    wind_ned_m_s=_VECTOR,
    rise_north=_REAL,  # the ground is this plane plus the height grid
    rise_east=_REAL,
    cell_m=_REAL,
)

GUST = _record(
    amplitude_ned_m_s=_VECTOR, wave_ned_rad_m=_VECTOR, frequency_rad_s=_REAL, phase_rad=_REAL
)


class Model(NamedTuple):
    airframe: Records  # one AIRFRAME
    strips: Records
    coupling: Floats  # G − I; with no rows, the strips are independent
    actuators: Records
    drives: Records
    covers: Records
    engines: Records
    hull_m: Floats  # the points that can touch the ground


class Environment(NamedTuple):
    site: Records  # one SITE
    gusts: Records
    heights_m: NDArray[np.float32]  # [north, east]; square, a power of two wide, and repeating


class State(NamedTuple):
    motion: Records  # one MOTION
    actuators: Floats  # positions, in the units of their demands
    panels_rad: Floats  # trailing edge away from the lift side is positive
    engines_rev_s: Floats
    flow: Records


def new_state(model: Model) -> State:
    motion = np.zeros(1, MOTION)
    motion["attitude"] = (1.0, 0.0, 0.0, 0.0)
    return State(
        motion,
        np.zeros(len(model.actuators)),
        np.zeros(model.drives["panel"].max(initial=-1) + 1),
        np.zeros(len(model.engines)),
        np.zeros(len(model.strips), FLOW),
    )
