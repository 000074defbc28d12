"""The data that kernels work on: a frozen Model and Environment, and a small State."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Records = NDArray[Any]

# Places in the array of demands: what the pilot asks of the aircraft, with trim added in.
DEMANDS = (
    *("elevator", "aileron", "rudder", "flaps", "airbrake", "throttle", "ignition"),
    *("brake_left", "brake_right", "steering", "gear", "reverse", "release"),
    *("fail_engine", "feather"),
)
ELEVATOR, AILERON, RUDDER, FLAPS, AIRBRAKE, THROTTLE, IGNITION = range(7)
BRAKE_LEFT, BRAKE_RIGHT, STEERING, GEAR, REVERSE, RELEASE, FAIL_ENGINE, FEATHER = range(
    7, len(DEMANDS)
)

PLAIN, AVERAGED, AUTO, ADAMS = range(4)
STEPPING_CODES = {"plain": PLAIN, "averaged": AVERAGED, "auto": AUTO, "adams-bashforth": ADAMS}

JET, PISTON, ELECTRIC, TURBOPROP = range(4)
ENGINE_CODES = {"jet": JET, "piston": PISTON, "electric": ELECTRIC, "turboprop": TURBOPROP}

# How a flight ends.
FLYING, HIT_GROUND, HIT_WATER, OVERTURNED, OVERSTRESSED, OVERSPEED, DIVERGED = range(7)
HIT_TREE, HIT_STRUCTURE, HIT_VEHICLE = range(7, 10)
# How a cable came off: at this end or by the winch, at its other end, or at the weak link.
RELEASED, DROPPED, BROKE = range(3)
# Damage that it survives, as bits.
WING_SCRAPE, TAIL_STRIKE, BELLY_SCRAPE, PROPELLER_STRIKE, LEG_COLLAPSE, PANEL_LOSS = (
    1 << bit for bit in range(6)
)

PAVEMENT, GRASS, WATER = range(3)

# The rows of one contact: the strut's spring, the rigid stop behind it, and friction.
SPRING, STOP, ROLL, SIDE = range(4)

SHELTER_ANGLES = 37
POLAR_FIRST, POLAR_STEP, POLAR_POINTS = -1.8, 0.1, 43  # the lifts at which a strip has its drag
POLAR_LIFTS = POLAR_FIRST + POLAR_STEP * np.arange(POLAR_POINTS)

_REAL, _INDEX, _VECTOR, _MATRIX = "f8", "i8", ("f8", 3), ("f8", (3, 3))


def _record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


AIRFRAME = _record(
    radius_m=_REAL,  # of a sphere round the center of mass that holds everything
    damping_m2_kg=_REAL,  # the fastest of roll, pitch, yaw and heave dies at λ = this × ρV
    swing_per_m=_REAL,  # λ = this × V stands in for weathercocking, which long steps excite
    span_m=_REAL,  # 0 with no wing
    wing_m=_VECTOR,  # where the wing is, for ground effect
    flap_actuator=_INDEX,  # −1 with no flaps
    stall_clean_rad=_REAL,  # the body's angle of attack when the wing's first strip stalls
    stall_flaps_rad=_REAL,
    stall_inverted_rad=_REAL,
    warning_margin_rad=_REAL,
    drive_power_w=_REAL,  # for each driven wheel
    drive_fuel_kg_s=_REAL,  # for them all, at full throttle
    drive_numbers=("i8", 2),  # of the first and the last engine that turns the wheels
    gear_per_s=_REAL,  # 0 for fixed gear
    strongest_g=_REAL,
    strongest_negative_g=_REAL,
    strongest_m_s=_REAL,  # an equivalent airspeed
)

BALANCE = _record(
    mass_kg=_REAL,
    center_m=_VECTOR,  # from where the file has it, which is the origin of the model's positions
    inertia_kg_m2=_MATRIX,
    inverse_inertia=_MATRIX,
)

STRIP = _record(
    quarter_chord_m=_VECTOR,
    control_point_m=_VECTOR,  # where coupled strips sample the airflow
    forward=_VECTOR,
    normal=_VECTOR,  # the lift side
    area_m2=_REAL,
    chord_m=_REAL,
    aspect_ratio=_REAL,  # of the whole surface, with those that follow on from it
    slope_share=_REAL,  # its lift slope over its section's
    rad_per_lift=_REAL,  # the slope's inverse, since dividing is slow
    lift_slope=_REAL,
    zero_lift_rad=_REAL,
    stall_high_rad=_REAL,
    stall_low_rad=_REAL,
    stall_width_rad=_REAL,
    skin_friction=_REAL,  # at the Reynolds number of 1 m/s at sea level
    suction=_REAL,
    induced_drag=_REAL,  # over the lift squared; 0 where the wakes give it
    drag_per_lift_squared=_REAL,  # besides that, and the section's own
    slender=_REAL,  # from 0 to 1: how far it lifts by vortices, as a delta does
    vortex_onset_rad=_REAL,  # a round leading edge holds its flow up to this
    compressible=_REAL,  # its share of Prandtl and Glauert's gain in lift
    critical_mach=_REAL,  # with no lift
    mach_per_lift=_REAL,
    of_wing=_INDEX,
    zero_lift_moment=_REAL,
    plate_relief=_REAL,  # how much less a stalled plate of this aspect ratio resists
    piece=_INDEX,  # the outer panel that it breaks off with, or −1
    sweep=_REAL,  # its quarter-chord line's forward run for each metre along normal × forward
    taper=_REAL,  # how much its chord grows for each metre that way
    slip_upwash=_REAL,  # for each m/s of sideslip, from a body and from its own spanwise slope
    outboard=_REAL,  # from −1 at its surface's left tip to 1 at the right; 0 on a fin
    wake_m=_REAL,  # how far the other surfaces' wakes travel to reach it
    shelter=("f8", SHELTER_ANGLES),  # the dynamic pressure left in stalled wakes, from α = −π to π
    profile_drag=("f8", POLAR_POINTS),  # scaled as the skin friction is
)

# A piece of a body, a wheel or a strut.
ELEMENT = _record(
    position_m=_VECTOR,
    drag_area_m2=_REAL,
    cross_area_m2=("f8", 2),  # its added drag area in flow from the side and from below
    growth_m2=("f8", 2),  # how much its apparent section grows toward the tail, for the same
    retracts=_INDEX,
    suction=_REAL,  # the share that is left, as the flow parts from square corners
)

# Names as in aircraft files. The controls' are for full travel.
DERIVATIVE_NAMES = (
    *("CL", "CD", "Cm", "CL_alpha", "Cm_alpha", "CL_alphadot", "Cm_alphadot", "CL_q", "Cm_q"),
    *("CL_u", "CD_u", "Cm_u", "CL_de", "CD_de", "Cm_de", "CL_flaps", "CD_flaps", "Cm_flaps"),
    *(f"{axis}_{by}" for axis in ("CY", "Cl", "Cn") for by in ("beta", "p", "r", "da", "dr")),
    *("CD_gear", "CD_airbrake"),
)
DERIVATIVES = _record(
    area_m2=_REAL,
    span_m=_REAL,
    chord_m=_REAL,
    airspeed_m_s=_REAL,
    alpha_rad=_REAL,  # of the stability axes
    stall_high_rad=_REAL,  # from there
    stall_low_rad=_REAL,
    drag_per_lift=("f8", 2),  # for the change in CL, and for its square
    critical_mach=_REAL,
    first_actuator=_INDEX,  # of five, in the order of their demands
    **dict.fromkeys(DERIVATIVE_NAMES, _REAL),
)

# Fuel in a tank, or a payload.
STORE = _record(position_m=_VECTOR, mass_kg=_REAL, is_fuel=_INDEX, drag_area_m2=_REAL)
CARRIED = _record(
    mass_kg=_REAL, dropped=_INDEX, position_ned_m=_VECTOR, velocity_ned_m_s=_VECTOR, landed=_INDEX
)

# What the loads depend on besides the airflow.
AIR = _record(
    density_kg_m3=_REAL,
    friction=_REAL,  # the skin friction's multiple at this Reynolds number
    sound_m_s=_REAL,
    mach=_REAL,
    stall_delay_rad=_REAL,  # at the right tip, in a sideslip
    compression=_REAL,  # Prandtl and Glauert's factor, less 1
    free_air=_REAL,  # the share of induced flow that the ground leaves
    dt_s=_REAL,  # infinite in a steady flow
    last_flow_m_s=_VECTOR,
    alpha_rate_m_s2=_REAL,  # times the airspeed, which keeps it finite at rest
    stalled_share=_REAL,  # of the wing, when loads were last found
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
    attachment=_REAL,  # the share of its ideal effect that it has at small angles
    effectiveness=_REAL,
    stall_share=_REAL,
    drag_factor=_REAL,
    moment_factor=_REAL,
)

ENGINE = _record(
    kind=_INDEX,
    number=_INDEX,  # from 1, in the file's order
    position_m=_VECTOR,
    direction=_VECTOR,  # of its thrust, and of its propeller's shaft
    thrust_n=_REAL,  # a jet's, or that of a turboprop's exhaust
    power_w=_REAL,
    rated_rev_s=_REAL,  # of its propeller
    reduction=_REAL,  # the engine's turns for each of the propeller's
    critical_kg_m3=_REAL,  # the density down to which it keeps its power
    feathers=_INDEX,
    disc_area_m2=_REAL,
    radius_m=_REAL,
    blade_area_m2=_REAL,
    pitches=_INDEX,  # rows in its propeller's table: 1 for fixed pitch
    inertia_kg_m2=_REAL,
    spin=_REAL,  # 1 if clockwise from behind, else −1
    spool_s=_REAL,
    fuel_kg_s=_REAL,  # at full power or thrust
)

RUNNING = _record(
    rev_s=_REAL,
    wash_m_s=_REAL,  # what the propeller adds to the air's speed at its disc
    swirl_rad_s=_REAL,
    thrust_n=_REAL,
    output=_REAL,  # the share of full power or thrust
    fuel_kg_s=_REAL,
    spool=_REAL,  # a turboprop's gas generator, as the share of full power that it offers
    feathered=_REAL,  # from 0 to 1
    stopped=_INDEX,
    wrecked=_INDEX,
)

WHEEL = _record(
    bottom_m=_VECTOR,  # of the tire, unloaded
    radius_m=_REAL,
    spring_n_m=_REAL,
    damper_n_s_m=_REAL,
    travel_m=_REAL,
    stowage_m=_REAL,  # how far it rises to retract; 0 if it is fixed
    strongest_m_s=_REAL,
    steer_rad=_REAL,
    wheelbase_m=_REAL,  # how far it is ahead of the wheels that don't steer
    tire_n_m=_REAL,
    tire_n_s_m=_REAL,
    relaxation_m=_REAL,
    static_grip=_REAL,
    kinetic_grip=_REAL,
    side_share=_REAL,  # of its grip, past which a caster swivels
    rolling_resistance=_REAL,
    brake_n=_REAL,  # infinite if the brake can lock it under any load
    left_share=_REAL,  # of its braking that follows the left pedal
    drive_n=_REAL,
    skid=_INDEX,
    forces_only=_INDEX,  # the lab's bad example: its friction cancels forces, and no more
)

LEG = _record(
    rise_m=_REAL,  # of the wheel, by compression and retraction
    slack_m=_REAL,  # what more it would rise to stand on the ground
    steer_rad=_REAL,
    swivel_rad=_REAL,  # where the wheel points, which on a caster is not where it is steered
    spin_rad=_REAL,
    spin_rad_s=_REAL,
    locked=_INDEX,
    buckling=_INDEX,
    collapsed=_INDEX,
    foot_ned_m=_VECTOR,
    anchor_ned_m=_VECTOR,  # where the tread grips the ground
    anchored=_INDEX,
    stretch_m=("f8", 2),  # of the tire, along and across
    veer_m=_REAL,
    relaxing=_REAL,  # the share of its side stretch that a rolling tire keeps each step
)

HULL_POINT = _record(
    position_m=_VECTOR,
    scrape=_INDEX,  # the damage bit that touching sets
    piece=_INDEX,  # the outer panel that it belongs to, or −1
)

# Where a wheel or a hull point meets the ground. Vectors are in body axes.
CONTACT = _record(
    active=_INDEX,
    surface=_INDEX,
    gap_m=_REAL,  # to the rigid stop
    closing_m_s=_REAL,  # before the contacts act
    sliding_m_s=_REAL,
    grip=_REAL,
    side_share=_REAL,
    lean=("f8", 2),  # a tilted strut passes this share of each friction force to the ground
    drive_n_s=_REAL,
    resistance=_REAL,  # against rolling, as a share of the load
    resistance_n_s=_REAL,
    load_n=_REAL,
    rolling=_INDEX,
    swivelling=_INDEX,
    sliding=_INDEX,
)

# It asks that direction·v + lever·ω + bias + softness × impulse be zero.
ROW = _record(
    direction=_VECTOR,
    lever_m=_VECTOR,
    turning=_VECTOR,  # the change of ω for a unit impulse
    mobility=_REAL,  # the change of the row's speed for a unit impulse
    softness=_REAL,
    bias_m_s=_REAL,
    impulse_n_s=_REAL,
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
    wash_m_s=_VECTOR,
    swirl_m_s=_REAL,
    windward=_REAL,  # the sine of the sideslip, times how far out on the windward side it is
    downwash_rad=_REAL,  # by which the wakes tilt its lift back
    load_rad=_REAL,  # what they add to a slender wing's lift, without bringing its stall on
    speed_m_s=_REAL,
    per_m_s=_REAL,  # its inverse
    alpha_rad=_REAL,
    stalled=_INDEX,
    force_per_density=_VECTOR,
    # What lags, and where it is headed.
    separation=_REAL,
    separating=_REAL,
    wake_m_s=_REAL,
    arriving_m_s=_REAL,
)

MOTION = _record(
    time_s=_REAL,
    position_ned_m=_VECTOR,
    velocity_ned_m_s=_VECTOR,
    attitude=("f8", 4),
    rates_body_rad_s=_VECTOR,
    outcome=_INDEX,
    last_force_n=_VECTOR,  # the air's, for Adams-Bashforth stepping; zero before the first step
    last_moment_nm=_VECTOR,
    unstable_s=_REAL,  # counts down from when the step was last past its stability limit
    gear=_REAL,
    strain_g=_REAL,  # the air's load factor, smoothed as the structure feels it
    damage=_INDEX,
    ending_value=_REAL,  # the speed or the g that ended the flight
    on_ground=_INDEX,
    ground_force_n=_VECTOR,
    ground_moment_nm=_VECTOR,
    airborne_s=_REAL,
    grounded_s=_REAL,
    # A cable, from a hook to a winch or, as a rope, to another vehicle.
    hook_m=_VECTOR,
    cable_n=_REAL,
    runner_m_s=_REAL,  # the airspeed up to which a helper holds the wings level
    rope_m=_REAL,  # its length when unstretched; 0 with no rope
    rope_ned_n=_VECTOR,
    tug_ned_m=_VECTOR,  # its hook, as a towed pilot sees it
    tug_ned_m_s=_VECTOR,
    release_altitude_m=_REAL,
    cable_fate=_INDEX,
    winch_ned_m=_VECTOR,
    winch_m_s=_REAL,  # the airspeed that its driver aims for; 0 with no winch
    winch_s=_REAL,  # since it began to pull
    cable_releases=_REAL,  # 1 if the first pull of the release went to the cable
    # The latest landing.
    landings=_INDEX,
    bounces=_INDEX,
    touchdown_sink_m_s=_REAL,
    touchdown_ned_m=_VECTOR,
    touchdown_ned_m_s=_VECTOR,
    touchdown_nose_ned=_VECTOR,
    rolling_out=_INDEX,
    rollout_ned_m=_VECTOR,  # where its roll-out has got to, or ended
    rollout_s=_REAL,
    swerve_rad=_REAL,  # the most that the nose has left the line of the touchdown
    left_runway=_INDEX,
    # Instrument readings, which follow from the rest.
    height_m=_REAL,
    airspeed_m_s=_REAL,
    alpha_rad=_REAL,
    beta_rad=_REAL,
    load_factor=_REAL,
    side_m_s2=_REAL,
    vario_m_s=_REAL,  # the climb, plus what a change of airspeed is worth in height
    flaps=_REAL,
    mass_kg=_REAL,
    fuel_kg=_REAL,
    thrust_n=_REAL,
    rpm=_REAL,  # of the first engine
    stall_alpha_rad=_REAL,
    stall_warning=_INDEX,
    stalled_share=_REAL,
    damping_per_s=_REAL,
)

SITE = _record(
    wind_ned_m_s=_VECTOR,
    rise_north=_REAL,  # the ground is this plane plus the height grid
    rise_east=_REAL,
    base_m=_REAL,
    cell_m=_REAL,
    period_m=_REAL,  # of the grid and all that stands on it; infinite for a plane
    surface=_INDEX,  # of dry land
    cloud_base_m=_REAL,
)

THERMAL = _record(
    offset_m=("f8", 2), radius_m=_REAL, strength_m_s=_REAL, life_s=_REAL, phase_rad=_REAL
)

# A box or a drum. Its top may be smaller, or have a ridged roof, and it may slope along its length.
SOLID = _record(
    center_m=("f8", 2),
    along=("f8", 2),
    half_m=("f8", 2),
    bottom_m=_REAL,
    top_m=_REAL,
    taper=_REAL,
    gable_m=_REAL,
    rise_m=_REAL,
    round=_REAL,
    color=_VECTOR,
    top_color=_VECTOR,
)

RUNWAY = _record(
    center_m=("f8", 2), along=("f8", 2), half_length_m=_REAL, half_width_m=_REAL, surface=_INDEX
)

GUST = _record(
    amplitude_ned_m_s=_VECTOR, wave_ned_rad_m=_VECTOR, frequency_rad_s=_REAL, phase_rad=_REAL
)


class Model(NamedTuple):
    airframe: Records  # one AIRFRAME
    balance: Records  # one BALANCE, as the file has it
    strips: Records
    # [strip, felt]: from each one's upwash to what every strip feels of it, three times over: as an
    # angle of attack if the two are joined, likewise if they are not, and as downwash. With no
    # rows, the strips are independent.
    coupling: Floats
    elements: Records
    derivatives: Records  # one in place of strips and elements, or none
    wash: Floats  # [engine, strip or element, axial or swirl]: multiples of a propeller's
    propellers: Floats  # [engine, pitch, advance angle, thrust or torque]; last, feathered
    stores: Records
    actuators: Records
    drives: Records
    covers: Records
    engines: Records
    wheels: Records
    hull: Records


class Environment(NamedTuple):
    site: Records  # one SITE
    gusts: Records
    thermals: Records
    runways: Records
    # [north, east]; square, a power of two wide, and repeating. It is measured from the sea's
    # level, and where it is negative there is water, unless the cover says land.
    elevation_m: NDArray[np.float32]
    cover: NDArray[np.uint8]  # on the same grid; game/world/cover.py gives its fields
    solids: Records  # from south to north


class State(NamedTuple):
    motion: Records  # one MOTION
    balance: Records
    air: Records  # one AIR
    stores: Records  # CARRIED
    actuators: Floats  # positions, in the units of their demands
    panels_rad: Floats  # trailing edge away from the lift side is positive
    engines: Records  # RUNNING
    flow: Records
    # Packed, for speed: what the strips feel through Model.coupling, and then each one's upwash,
    # the flow across its chord that would give its lift, were it attached.
    wakes_m_s: Floats
    legs: Records
    lost: NDArray[np.bool_]  # which outer panels have broken off
    contacts: Records  # the wheels', then the hull's
    rows: Records  # [contact, row]


def new_state(model: Model) -> State:
    motion = np.zeros(1, MOTION)
    motion["attitude"], motion["gear"] = (1.0, 0.0, 0.0, 0.0), 1.0
    contacts = len(model.wheels) + len(model.hull)
    stores = np.zeros(len(model.stores), CARRIED)
    stores["mass_kg"] = model.stores["mass_kg"]
    return State(
        motion,
        model.balance.copy(),
        np.zeros(1, AIR),
        stores,
        np.zeros(len(model.actuators)),
        np.zeros(model.drives["panel"].max(initial=-1) + 1),
        np.zeros(len(model.engines), RUNNING),
        np.zeros(len(model.strips), FLOW),
        np.zeros(4 * len(model.strips)),
        np.zeros(len(model.wheels), LEG),
        np.zeros(model.hull["piece"].max(initial=-1) + 1, np.bool_),
        np.zeros(contacts, CONTACT),
        np.zeros((contacts, 4), ROW),
    )
