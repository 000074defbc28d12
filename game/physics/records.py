"""The data that kernels work on: a frozen Model and a small State."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# Where a kernel must know an array's type beforehand, it is annotated with its dtype, and with its
# number of axes if that isn't one.
Floats = Annotated[NDArray[np.float64], np.float64]
Records = NDArray[Any]

# Places in the array of demands: what the pilot asks of the aircraft, with trim added in.
DEMANDS = (
    *("elevator", "aileron", "rudder", "flaps", "airbrake", "throttle", "ignition"),
    *("brake_left", "brake_right", "steering", "gear", "reverse", "release"),
    *("fail_engine", "feather", "dump"),
)
ELEVATOR, AILERON, RUDDER, FLAPS, AIRBRAKE, THROTTLE, IGNITION = range(7)
BRAKE_LEFT, BRAKE_RIGHT, STEERING, GEAR, REVERSE, RELEASE, FAIL_ENGINE, FEATHER, DUMP = range(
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

LANES = 4  # how many strips are worked on at once
SHELTER_ANGLES = 37
POLAR_FIRST, POLAR_STEP, POLAR_POINTS = -1.8, 0.1, 43  # the lifts at which a strip has its drag
POLAR_LIFTS = POLAR_FIRST + POLAR_STEP * np.arange(POLAR_POINTS)

REAL, INDEX, VECTOR, MATRIX = "f8", "i8", ("f8", 3), ("f8", (3, 3))


def record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


AIRFRAME = record(
    radius_m=REAL,  # of a sphere round the center of mass that holds everything
    damping_m2_kg=REAL,  # the fastest of roll, pitch, yaw and heave dies at λ = this × ρV
    swing_per_m=REAL,  # λ = this × V stands in for weathercocking, which long steps excite
    span_m=REAL,  # 0 with no wing
    wing_m=VECTOR,  # where the wing is, for ground effect
    flap_actuator=INDEX,  # −1 with no flaps
    stall_clean_rad=REAL,  # the body's angle of attack when the wing's first strip stalls
    stall_flaps_rad=REAL,
    stall_reflex_rad=REAL,
    stall_inverted_rad=REAL,
    warning_margin_rad=REAL,
    drive_power_w=REAL,  # for each driven wheel
    drive_fuel_kg_s=REAL,  # for them all, at full throttle
    drive_numbers=("i8", 2),  # of the first and the last engine that turns the wheels
    gear_per_s=REAL,  # 0 for fixed gear
    strongest_g=REAL,
    strongest_negative_g=REAL,
    strongest_m_s=REAL,  # an equivalent airspeed
)

BALANCE = record(
    mass_kg=REAL,
    center_m=VECTOR,  # from where the file has it, which is the origin of the model's positions
    inertia_kg_m2=MATRIX,
    inverse_inertia=MATRIX,
)

STRIP = record(
    quarter_chord_m=VECTOR,
    control_point_m=VECTOR,  # where coupled strips sample the airflow
    forward=VECTOR,
    normal=VECTOR,  # the lift side
    area_m2=REAL,
    chord_m=REAL,
    aspect_ratio=REAL,  # of the whole surface, with those that follow on from it
    slope_share=REAL,  # its lift slope over its section's
    rad_per_lift=REAL,  # the slope's inverse, since dividing is slow
    lift_slope=REAL,
    zero_lift_rad=REAL,
    stall_high_rad=REAL,
    stall_low_rad=REAL,
    stall_width_rad=REAL,
    skin_friction=REAL,  # at the Reynolds number of 1 m/s at sea level
    suction=REAL,
    induced_drag=REAL,  # over the lift squared; 0 where the wakes give it
    drag_per_lift_squared=REAL,  # besides that, and the section's own
    slender=REAL,  # from 0 to 1: how far it lifts by vortices, as a delta does
    vortex_onset_rad=REAL,  # a round leading edge holds its flow up to this
    compressible=REAL,  # its share of Prandtl and Glauert's gain in lift
    critical_mach=REAL,  # with no lift
    mach_per_lift=REAL,
    of_wing=REAL,  # 1 or 0
    zero_lift_moment=REAL,
    plate_relief=REAL,  # how much less a stalled plate of this aspect ratio resists
    piece=INDEX,  # the outer panel that it breaks off with, or −1
    sweep=REAL,  # its quarter-chord line's forward run for each metre along normal × forward
    taper=REAL,  # how much its chord grows for each metre that way
    slip_upwash=REAL,  # for each m/s of sideslip, from a body and from its own spanwise slope
    outboard=REAL,  # from −1 at its surface's left tip to 1 at the right; 0 on a fin
    wake_m=REAL,  # how far the other surfaces' wakes travel to reach it
    shelter=("f8", SHELTER_ANGLES),  # the dynamic pressure left in stalled wakes, from α = −π to π
    profile_drag=("f8", POLAR_POINTS),  # scaled as the skin friction is
)

# A piece of a body, a wheel or a strut.
ELEMENT = record(
    position_m=VECTOR,
    drag_area_m2=REAL,
    cross_area_m2=("f8", 2),  # its added drag area in flow from the side and from below
    growth_m2=("f8", 2),  # how much its apparent section grows toward the tail, for the same
    retracts=REAL,  # 1 or 0
    suction=REAL,  # the share that is left, as the flow parts from square corners
)

# Names as in aircraft files. The controls' are for full travel.
DERIVATIVE_NAMES = (
    *("CL", "CD", "Cm", "CL_alpha", "Cm_alpha", "CL_alphadot", "Cm_alphadot", "CL_q", "Cm_q"),
    *("CL_u", "CD_u", "Cm_u", "CL_de", "CD_de", "Cm_de", "CL_flaps", "CD_flaps", "Cm_flaps"),
    *(f"{axis}_{by}" for axis in ("CY", "Cl", "Cn") for by in ("beta", "p", "r", "da", "dr")),
    *("CD_gear", "CD_airbrake"),
)
DERIVATIVES = record(
    area_m2=REAL,
    span_m=REAL,
    chord_m=REAL,
    airspeed_m_s=REAL,
    alpha_rad=REAL,  # of the stability axes
    stall_high_rad=REAL,  # from there
    stall_low_rad=REAL,
    drag_per_lift=("f8", 2),  # for the change in CL, and for its square
    critical_mach=REAL,
    first_actuator=INDEX,  # of five, in the order of their demands
    **dict.fromkeys(DERIVATIVE_NAMES, REAL),
)

# Fuel in a tank, a payload, or water, which alone can be dumped.
STORE = record(position_m=VECTOR, mass_kg=REAL, is_fuel=INDEX, drag_area_m2=REAL, dump_kg_s=REAL)
CARRIED = record(
    mass_kg=REAL, dropped=INDEX, position_ned_m=VECTOR, velocity_ned_m_s=VECTOR, landed=INDEX
)

# What the loads depend on besides the airflow.
AIR = record(
    density_kg_m3=REAL,
    friction=REAL,  # the skin friction's multiple at this Reynolds number
    sound_m_s=REAL,
    mach=REAL,
    stall_delay_rad=REAL,  # at the right tip, in a sideslip
    compression=REAL,  # Prandtl and Glauert's factor, less 1
    free_air=REAL,  # the share of induced flow that the ground leaves
    dt_s=REAL,  # infinite in a steady flow
    last_flow_m_s=VECTOR,
    alpha_rate_m_s2=REAL,  # times the airspeed, which keeps it finite at rest
    stalled_share=REAL,  # of the wing, when loads were last found
)

# An actuator follows one demand at a finite rate. Drives link actuators to hinged panels, and
# covers link panels to the strips that they lie on.
ACTUATOR = record(demand=INDEX, rate_per_s=REAL, least=REAL)
DRIVE = record(actuator=INDEX, panel=INDEX, positive_rad=REAL, negative_rad=REAL)
COVER = record(
    panel=INDEX,
    strip=INDEX,
    share=REAL,
    all_moving=INDEX,
    attachment=REAL,  # the share of its ideal effect that it has at small angles
    effectiveness=REAL,
    stall_share=REAL,
    drag_factor=REAL,
    faired_sine=REAL,  # of the deflection up to which it adds no drag
    moment_factor=REAL,
)

ENGINE = record(
    kind=INDEX,
    number=INDEX,  # from 1, in the file's order
    position_m=VECTOR,
    direction=VECTOR,  # of its thrust, and of its propeller's shaft
    thrust_n=REAL,  # a jet's, or that of a turboprop's exhaust
    power_w=REAL,
    rated_rev_s=REAL,  # of its propeller
    reduction=REAL,  # the engine's turns for each of the propeller's
    critical_kg_m3=REAL,  # the density down to which it keeps its power
    feathers=INDEX,
    disc_area_m2=REAL,
    radius_m=REAL,
    blade_area_m2=REAL,
    pitches=INDEX,  # rows in its propeller's table: 1 for fixed pitch
    inertia_kg_m2=REAL,
    spin=REAL,  # 1 if clockwise from behind, else −1
    spool_s=REAL,
    fuel_kg_s=REAL,  # at full power or thrust
)

RUNNING = record(
    rev_s=REAL,
    wash_m_s=REAL,  # what the propeller adds to the air's speed at its disc
    swirl_rad_s=REAL,
    thrust_n=REAL,
    output=REAL,  # the share of full power or thrust
    fuel_kg_s=REAL,
    spool=REAL,  # a turboprop's gas generator, as the share of full power that it offers
    feathered=REAL,  # from 0 to 1
    stopped=INDEX,
    wrecked=INDEX,
)

WHEEL = record(
    bottom_m=VECTOR,  # of the tire, unloaded
    radius_m=REAL,
    spring_n_m=REAL,
    damper_n_s_m=REAL,
    travel_m=REAL,
    stowage_m=REAL,  # how far it rises to retract; 0 if it is fixed
    strongest_m_s=REAL,
    steer_rad=REAL,
    wheelbase_m=REAL,  # how far it is ahead of the wheels that don't steer
    tire_n_m=REAL,
    tire_n_s_m=REAL,
    relaxation_m=REAL,
    static_grip=REAL,
    kinetic_grip=REAL,
    side_share=REAL,  # of its grip, past which a caster swivels
    rolling_resistance=REAL,
    brake_n=REAL,  # infinite if the brake can lock it under any load
    left_share=REAL,  # of its braking that follows the left pedal
    drive_n=REAL,
    skid=INDEX,
    forces_only=INDEX,  # the lab's bad example: its friction cancels forces, and no more
)

LEG = record(
    rise_m=REAL,  # of the wheel, by compression and retraction
    slack_m=REAL,  # what more it would rise to stand on the ground
    steer_rad=REAL,
    swivel_rad=REAL,  # where the wheel points, which on a caster is not where it is steered
    spin_rad=REAL,
    spin_rad_s=REAL,
    locked=INDEX,
    buckling=INDEX,
    collapsed=INDEX,
    foot_ned_m=VECTOR,
    anchor_ned_m=VECTOR,  # where the tread grips the ground
    anchored=INDEX,
    stretch_m=("f8", 2),  # of the tire, along and across
    veer_m=REAL,
    relaxing=REAL,  # the share of its side stretch that a rolling tire keeps each step
)

HULL_POINT = record(
    position_m=VECTOR,
    scrape=INDEX,  # the damage bit that touching sets
    piece=INDEX,  # the outer panel that it belongs to, or −1
)

# Where a wheel or a hull point meets the ground. Vectors are in body axes.
CONTACT = record(
    active=INDEX,
    surface=INDEX,
    gap_m=REAL,  # to the rigid stop
    closing_m_s=REAL,  # before the contacts act
    sliding_m_s=REAL,
    grip=REAL,
    side_share=REAL,
    lean=("f8", 2),  # a tilted strut passes this share of each friction force to the ground
    drive_n_s=REAL,
    resistance=REAL,  # against rolling, as a share of the load
    resistance_n_s=REAL,
    load_n=REAL,
    rolling=INDEX,
    swivelling=INDEX,
    sliding=INDEX,
)

# It asks that direction·v + lever·ω + bias + softness × impulse be zero.
ROW = record(
    direction=VECTOR,
    lever_m=VECTOR,
    turning=VECTOR,  # the change of ω for a unit impulse
    mobility=REAL,  # the change of the row's speed for a unit impulse
    softness=REAL,
    bias_m_s=REAL,
    impulse_n_s=REAL,
)

# From one strip's upwash to what each of a group feels of it. Single precision keeps a whole
# aircraft in the processor's nearest cache.
COUPLING = record(
    joined=("f4", LANES),  # an angle of attack, if the two are joined
    apart=("f4", LANES),  # the same, if they are not
    downwash=("f4", LANES),
)

WASH = record(wash_m_s=VECTOR)

FLOW = record(
    # What the control panels do to this strip.
    turn_rad=REAL,
    deflection_rad=REAL,
    lift_shift_rad=REAL,
    stall_shift_rad=REAL,
    flap_drag=REAL,
    flap_moment=REAL,
    # The airflow when forces were last found.
    wash_m_s=VECTOR,
    swirl_m_s=REAL,
    windward=REAL,  # the sine of the sideslip, times how far out on the windward side it is
    downwash_rad=REAL,  # by which the wakes tilt its lift back
    load_rad=REAL,  # what they add to a slender wing's lift, without bringing its stall on
    along_m_s=REAL,  # its chord
    across_m_s=REAL,
    speed_m_s=REAL,
    per_m_s=REAL,  # its inverse
    alpha_rad=REAL,
    upwash_m_s=REAL,  # the flow across its chord that would give its lift, were it attached
    stalled=INDEX,
    coefficients=VECTOR,  # of lift, drag and pitching moment
    exposure=REAL,  # the share of its loads that other strips' stalled wakes leave
    force_per_density=VECTOR,
    # What lags, and where it is headed.
    separation=REAL,
    separating=REAL,
    wake_m_s=REAL,
    arriving_m_s=REAL,
)

MOTION = record(
    time_s=REAL,
    position_ned_m=VECTOR,
    velocity_ned_m_s=VECTOR,
    attitude=("f8", 4),
    rates_body_rad_s=VECTOR,
    outcome=INDEX,
    last_force_n=VECTOR,  # the air's, for Adams-Bashforth stepping; zero before the first step
    last_moment_nm=VECTOR,
    unstable_s=REAL,  # counts down from when the step was last past its stability limit
    gear=REAL,
    strain_g=REAL,  # the air's load factor, smoothed as the structure feels it
    damage=INDEX,
    ending_value=REAL,  # the speed or the g that ended the flight
    on_ground=INDEX,
    ground_force_n=VECTOR,
    ground_moment_nm=VECTOR,
    airborne_s=REAL,
    grounded_s=REAL,
    # A cable, from a hook to a winch or, as a rope, to another vehicle.
    hook_m=VECTOR,
    cable_n=REAL,
    runner_m_s=REAL,  # the airspeed up to which a helper holds the wings level
    rope_m=REAL,  # its length when unstretched; 0 with no rope
    rope_ned_n=VECTOR,
    tug_ned_m=VECTOR,  # its hook, as a towed pilot sees it
    tug_ned_m_s=VECTOR,
    release_altitude_m=REAL,
    cable_fate=INDEX,
    winch_ned_m=VECTOR,
    winch_m_s=REAL,  # the airspeed that its driver aims for; 0 with no winch
    winch_s=REAL,  # since it began to pull
    cable_releases=REAL,  # 1 if the first pull of the release went to the cable
    # The latest landing.
    landings=INDEX,
    bounces=INDEX,
    touchdown_sink_m_s=REAL,
    touchdown_ned_m=VECTOR,
    touchdown_ned_m_s=VECTOR,
    touchdown_nose_ned=VECTOR,
    rolling_out=INDEX,
    rollout_ned_m=VECTOR,  # where its roll-out has got to, or ended
    rollout_s=REAL,
    swerve_rad=REAL,  # the most that the nose has left the line of the touchdown
    left_runway=INDEX,
    # Instrument readings, which follow from the rest.
    height_m=REAL,
    airspeed_m_s=REAL,
    alpha_rad=REAL,
    beta_rad=REAL,
    load_factor=REAL,
    side_m_s2=REAL,
    vario_m_s=REAL,  # the climb, plus what a change of airspeed is worth in height
    flaps=REAL,
    mass_kg=REAL,
    fuel_kg=REAL,
    ballast_kg=REAL,
    thrust_n=REAL,
    rpm=REAL,  # of the first engine
    stall_alpha_rad=REAL,
    stall_warning=INDEX,
    stalled_share=REAL,
    damping_per_s=REAL,
)


class Model(NamedTuple):
    airframe: Annotated[Records, AIRFRAME]  # one
    balance: Annotated[Records, BALANCE]  # one, with everything aboard
    strips: Annotated[Records, STRIP]
    # [group of strips, source]. With no groups, the strips are independent.
    coupling: Annotated[Records, COUPLING, 2]
    elements: Annotated[Records, ELEMENT]
    derivatives: Annotated[Records, DERIVATIVES]  # one, or none where there are strips
    # [engine, strip or element, axial or swirl]: multiples of a propeller's
    wash: Annotated[Floats, 3]
    # [engine, pitch, advance angle, thrust or torque]; the last pitch is feathered
    propellers: Annotated[Floats, 4]
    stores: Annotated[Records, STORE]
    actuators: Annotated[Records, ACTUATOR]
    drives: Annotated[Records, DRIVE]
    covers: Annotated[Records, COVER]
    engines: Annotated[Records, ENGINE]
    wheels: Annotated[Records, WHEEL]
    hull: Annotated[Records, HULL_POINT]


class State(NamedTuple):
    motion: Annotated[Records, MOTION]  # one
    balance: Annotated[Records, BALANCE]
    air: Annotated[Records, AIR]  # one
    stores: Annotated[Records, CARRIED]
    actuators: Floats  # positions, in the units of their demands
    panels_rad: Floats  # trailing edge away from the lift side is positive
    engines: Annotated[Records, RUNNING]
    flow: Annotated[Records, FLOW]
    washes: Annotated[Records, WASH]  # at the elements
    legs: Annotated[Records, LEG]
    lost: Annotated[NDArray[np.bool_], np.bool_]  # which outer panels have broken off
    contacts: Annotated[Records, CONTACT]  # the wheels', then the hull's
    rows: Annotated[Records, ROW, 2]  # [contact, row]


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
        np.zeros(len(model.elements), WASH),
        np.zeros(len(model.wheels), LEG),
        np.zeros(model.hull["piece"].max(initial=-1) + 1, np.bool_),
        np.zeros(contacts, CONTACT),
        np.zeros((contacts, 4), ROW),
    )
