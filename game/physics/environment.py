"""The ground and the air, as the frozen data that kernels work on."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.physics.records import INDEX, REAL, VECTOR, Records, record

SITE = record(
    wind_ned_m_s=VECTOR,
    rise_north=REAL,  # the ground is this plane plus the height grid
    rise_east=REAL,
    base_m=REAL,
    cell_m=REAL,
    period_m=REAL,  # of the grid and all that stands on it; infinite for a plane
    surface=INDEX,  # of dry land
    water_by_cover=INDEX,  # 1 where waters have their own levels, which the heights hold
    latitude_rad=REAL,
    cloud_base_m=REAL,
    rotor=INDEX,  # 1 if the flow parts from the ground behind a crest
    wave_cell_m=REAL,  # 0 with no wave
    wave_floor_m=REAL,  # the altitude and the depth of the stable layer that traps it
    wave_depth_m=REAL,
)

THERMAL = record(offset_m=("f8", 2), radius_m=REAL, strength_m_s=REAL, life_s=REAL, phase_rad=REAL)

DAY_STEPS = 96

# A lattice of thermals that follow the sun. Pairs of lengths are downwind and to the right.
FAMILY = record(
    downwind=("f8", 2),  # north and east
    drift_m_s=REAL,
    lean=REAL,  # downwind, for each metre up
    cell_m=("f8", 2),
    shift_m=("f8", 2),
    leeway_m=("f8", 2),  # how far from its cell's middle a thermal may stand
    salt=INDEX,
    life_s=REAL,
    gain=REAL,  # on a THERMAL's strength
    roll_m_s=REAL,  # the lift along a street, between its thermals
    radius_m=REAL,  # this and the next scale the profiles with height
    mixed_m=REAL,
    depth_m=REAL,  # the usual height of a thermal
    top_m=REAL,  # over the ground; infinite for those that reach the cloud base
    base_m=REAL,
    map_cell_m=REAL,  # of the warmth
    start_h=REAL,
    day=("f8", (DAY_STEPS, 4)),  # from midnight; physics/convection.py names the columns
)

# A box or a drum. Its top may be smaller, or have a ridged roof, and it may slope along its length.
SOLID = record(
    center_m=("f8", 2),
    along=("f8", 2),
    half_m=("f8", 2),
    bottom_m=REAL,
    top_m=REAL,
    taper=REAL,
    gable_m=REAL,
    rise_m=REAL,
    round=REAL,
    color=VECTOR,
    top_color=VECTOR,
)

RUNWAY = record(
    center_m=("f8", 2), along=("f8", 2), half_length_m=REAL, half_width_m=REAL, surface=INDEX
)

GUST = record(amplitude_ned_m_s=VECTOR, wave_ned_rad_m=VECTOR, frequency_rad_s=REAL, phase_rad=REAL)


Map = Annotated[NDArray[np.float32], np.float32, 3]  # [north, east, field]


class Environment(NamedTuple):
    site: Annotated[Records, SITE]  # one
    gusts: Annotated[Records, GUST]
    thermals: Annotated[Records, THERMAL]  # with `convection`, only their strengths count
    convection: Annotated[Records, FAMILY]  # none unless thermals follow the sun
    # These two cover the world's grid more coarsely.
    warmth: Map  # physics/convection.py names the fields
    wave: Map  # half way up: the air's climb in m/s, and its rise in metres
    runways: Annotated[Records, RUNWAY]
    # [north, east]; square, a power of two wide, and repeating. It is measured from the sea's
    # level, and where it is negative there is water, unless the cover says land.
    # In every world, a point's third field of cover is under 128 just where it is water.
    elevation_m: Annotated[NDArray[np.float32], np.float32, 2]
    # On the same grid. game/world/cover.py gives its fields.
    cover: Annotated[NDArray[np.uint8], np.uint8, 3]
    solids: Annotated[Records, SOLID]  # from south to north
