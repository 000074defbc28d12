"""Thermals that follow the ground, the sun and the wind.

A family of them is a lattice that lies along the wind and drifts with it. Each cell holds one
thermal after another, at the warmest of a few spots. All follows from the cell's numbers and the
time, so nothing is stored and any instant can be asked for.
"""

import math
from typing import Annotated

from game.physics.environment import DAY_STEPS, FAMILY, THERMAL, Environment, Map
from game.physics.kernel import Record, kernel
from game.physics.records import Floats, Records
from game.physics.vector import Vector, clamp, ease

# The fields of `Environment.warmth`, and the columns of a family's `day`.
HEAT, HEAT_NORTH, HEAT_EAST, INLAND, DRY = range(5)
STRENGTH, DEPTH, SUN_NORTH, SUN_EAST = range(4)
# Shares of a thermal's life. Its cloud outlasts its lift.
GROWN, TIRING, SPENT = 0.14, 0.62, 0.8
REACH = math.sqrt(5.0)  # in radii, to the outside of its ring of sink
FADES_M = 150.0  # under its top

_SPOTS, _BEST_AGE = 4, 0.35
_PEAK = 0.4579  # of Lenschow and Stephens's profile
_FOOT_M = 8.0  # air can't blow through the ground
_BITS = 0xFFFFFFFF


@kernel
def convection_m_s(
    environment: Environment, position_ned_m: Vector, height_m: float, time_s: float
) -> float:
    families, warmth, first = environment.convection, environment.warmth, environment.convection[0]
    north_m, east_m, down_m = position_ned_m
    under_base_m = first["base_m"] + down_m
    under_top_m = by_day(first, time_s, DEPTH) * (height_m + under_base_m) - height_m
    strength = by_day(first, time_s, STRENGTH) * ease(under_top_m / FADES_M)
    if strength == 0.0:
        return 0.0
    rising_m_s = 0.0
    for number in range(len(families)):
        family = families[number]
        if height_m >= family["top_m"]:
            continue
        along_m, across_m = _on_lattice(family, north_m, east_m, under_base_m, time_s)
        row = math.floor(along_m / family["cell_m"][0] + 0.5)
        column = math.floor(across_m / family["cell_m"][1] + 0.5)
        # Lenschow and Stephens (1980), as Allen (2006) uses them: `level` is z / z_i.
        level = min(height_m, family["depth_m"]) / family["mixed_m"]
        root = level ** (1.0 / 3.0)
        radius_m = family["radius_m"] * max(root * (1.0 - 0.25 * level), 0.1)
        lift_m_s = _lift_m_s(environment, family, row, column, along_m, across_m, radius_m, time_s)
        if family["roll_m_s"]:
            # A narrow line of lift between broad bands of sink, which together move no air.
            line = (0.5 + 0.5 * math.cos(math.tau * across_m / family["cell_m"][1])) ** 4
            heat = sample(warmth, family["map_cell_m"], north_m, east_m, HEAT)
            lift_m_s += family["roll_m_s"] * heat * (line - 35.0 / 128.0)
        fading = ease(2.0 - 2.0 * height_m / family["top_m"])
        rising_m_s += lift_m_s * fading * root * (1.0 - 1.1 * level) / _PEAK
    dry = sample(warmth, first["map_cell_m"], north_m, east_m, DRY)
    return strength * dry * rising_m_s * height_m / (height_m + _FOOT_M)


@kernel
def _lift_m_s(
    environment: Environment,
    family: Record,
    row: int,
    column: int,
    along_m: float,
    across_m: float,
    radius_m: float,
    time_s: float,
) -> float:
    """From the thermal of this cell, at the height where it is strongest."""
    name, age = _in_cell(family, row, column, time_s)
    if age >= SPENT:
        return 0.0
    own = environment.thermals[name % len(environment.thermals)]
    core_along_m, core_across_m, source = _source(
        family, environment.warmth, row, column, name, time_s + (_BEST_AGE - age) * family["life_s"]
    )
    out = (along_m - core_along_m) ** 2 + (across_m - core_across_m) ** 2
    out /= (radius_m * _size(name)) ** 2
    if out >= REACH**2:
        return 0.0
    fed, inland = _feed(family, environment.warmth, core_along_m, core_across_m, source, time_s)
    core_m_s = family["gain"] * own["strength_m_s"] * _vigor(age) * fed * inland
    # A rising core in a ring of sink, which together move no air.
    return float(core_m_s * (1.0 - out) * (1.0 - out / REACH**2) ** 3)


@kernel
def list_thermals(
    families: Annotated[Records, FAMILY],
    number: int,
    thermals: Annotated[Records, THERMAL],
    warmth: Map,
    place_ned_m: Vector,
    reach_m: float,
    time_s: float,
    rows: Annotated[Floats, 2],
) -> int:
    """It fills rows as `world.weather.thermals_near` gives them, followed by the age, the ground's
    warmth and how far inland it is. It returns their count.
    """
    family, count = families[number], 0
    north_m, east_m, down_m = place_ned_m
    under_base_m = max(family["base_m"] + down_m, 0.0)
    along_m, across_m = _on_lattice(family, north_m, east_m, under_base_m, time_s)
    long_m, wide_m = family["cell_m"][0], family["cell_m"][1]
    strength = by_day(family, time_s, STRENGTH)
    level = 0.5 * family["depth_m"] / family["mixed_m"]
    radius_m = family["radius_m"] * level ** (1.0 / 3.0) * (1.0 - 0.25 * level)
    for row in range(round((along_m - reach_m) / long_m), round((along_m + reach_m) / long_m) + 1):
        for column in range(
            round((across_m - reach_m) / wide_m), round((across_m + reach_m) / wide_m) + 1
        ):
            name, age = _in_cell(family, row, column, time_s)
            best_s = time_s + (_BEST_AGE - age) * family["life_s"]
            core_along_m, core_across_m, source = _source(family, warmth, row, column, name, best_s)
            if math.hypot(core_along_m - along_m, core_across_m - across_m) > reach_m:
                continue
            fed, inland = _feed(family, warmth, core_along_m, core_across_m, source, time_s)
            if strength * fed * inland == 0.0 or count == len(rows):
                continue
            north_m, east_m = _on_ground(family, core_along_m, core_across_m, under_base_m, time_s)
            vigor = _vigor(age) * sample(warmth, family["map_cell_m"], north_m, east_m, DRY)
            best_m_s = family["gain"] * thermals[name % len(thermals)]["strength_m_s"]
            found = rows[count]
            found[0], found[1], found[2], found[3] = north_m, east_m, radius_m * _size(name), vigor
            found[4], found[5] = best_m_s * strength * vigor * fed * inland, name
            found[6], found[7], found[8] = age, strength * fed, inland
            count += 1
    return count


@kernel
def by_day(family: Annotated[Record, FAMILY, 0], time_s: float, column: int) -> float:
    steps = (family["start_h"] + time_s / 3600.0) * (DAY_STEPS / 24.0)
    step = math.floor(steps)
    before = family["day"][step % DAY_STEPS, column]
    return float(before + (steps - step) * (family["day"][(step + 1) % DAY_STEPS, column] - before))


@kernel
def _vigor(age: float) -> float:
    return ease(age / GROWN) * ease((SPENT - age) / (SPENT - TIRING))


@kernel
def _size(name: int) -> float:
    """From 0.85 to 1.15."""
    return 0.85 + 0.3 * (name >> 24) / 255.0


@kernel
def _stirred(number: int) -> int:
    """32 bits, each of which depends on all of this number's."""
    number &= _BITS
    number = ((number ^ (number >> 16)) * 0x45D9F3B) & _BITS
    number = ((number ^ (number >> 16)) * 0x45D9F3B) & _BITS
    return number ^ (number >> 16)


@kernel
def _in_cell(family: Record, row: int, column: int, time_s: float) -> tuple[int, float]:
    """The number that names its thermal, and the share of that one's life which has passed."""
    cell = _stirred(_stirred(int(family["salt"]) + row) + column)
    lives = time_s / family["life_s"] + cell / _BITS
    return _stirred(cell + math.floor(lives)), lives - math.floor(lives)


@kernel
def _source(
    family: Record, warmth: Map, row: int, column: int, name: int, best_s: float
) -> tuple[float, float, float]:
    """The thermal's place on the lattice, and the warmth under its foot when it is at its best."""
    sun_north, sun_east = by_day(family, best_s, SUN_NORTH), by_day(family, best_s, SUN_EAST)
    best, wrap = (0.0, 0.0, -math.inf), len(warmth) - 1
    for _ in range(_SPOTS):
        name = _stirred(name + 1)
        along_m = family["cell_m"][0] * row + family["leeway_m"][0] * ((name >> 16) / 32768.0 - 1.0)
        across_m = family["cell_m"][1] * column
        across_m += family["leeway_m"][1] * ((name & 0xFFFF) / 32768.0 - 1.0)
        north_m, east_m = _on_ground(family, along_m, across_m, family["depth_m"], best_s)
        north = math.floor(north_m / family["map_cell_m"] + 0.5) & wrap
        east = math.floor(east_m / family["map_cell_m"] + 0.5) & wrap
        heat = warmth[north, east, HEAT] + sun_north * warmth[north, east, HEAT_NORTH]
        heat += sun_east * warmth[north, east, HEAT_EAST]
        if heat > best[2]:
            best = (along_m, across_m, float(heat))
    return best


@kernel
def _feed(
    family: Record, warmth: Map, along_m: float, across_m: float, source: float, time_s: float
) -> tuple[float, float]:
    """Its strength by the ground that it rose from and is over now, and how far inland its top is.

    The first is 1 over a flat, dry field. Ground with a fifth of that warmth gives no thermal.
    """
    cell_m = family["map_cell_m"]
    north_m, east_m = _on_ground(family, along_m, across_m, family["depth_m"], time_s)
    heat = sample(warmth, cell_m, north_m, east_m, HEAT)
    heat += by_day(family, time_s, SUN_NORTH) * sample(warmth, cell_m, north_m, east_m, HEAT_NORTH)
    heat += by_day(family, time_s, SUN_EAST) * sample(warmth, cell_m, north_m, east_m, HEAT_EAST)
    north_m, east_m = _on_ground(family, along_m, across_m, 0.0, time_s)
    fed = clamp(1.25 * (0.5 * (heat + source) - 0.2), 0.0, 1.3)
    return fed, sample(warmth, cell_m, north_m, east_m, INLAND)


@kernel
def _on_lattice(
    family: Record, north_m: float, east_m: float, under_base_m: float, time_s: float
) -> tuple[float, float]:
    """Downwind and to the right, for the top of the leaning column that this place is in."""
    north, east = family["downwind"][0], family["downwind"][1]
    moved_m = family["drift_m_s"] * time_s - family["lean"] * under_base_m + family["shift_m"][0]
    return (
        north_m * north + east_m * east - moved_m,
        east_m * north - north_m * east - family["shift_m"][1],
    )


@kernel
def _on_ground(
    family: Record, along_m: float, across_m: float, under_base_m: float, time_s: float
) -> tuple[float, float]:
    """The other way: north and east."""
    north, east = family["downwind"][0], family["downwind"][1]
    along_m += family["drift_m_s"] * time_s - family["lean"] * under_base_m + family["shift_m"][0]
    across_m += family["shift_m"][1]
    return along_m * north - across_m * east, along_m * east + across_m * north


@kernel
def sample(grid: Map, cell_m: float, north_m: float, east_m: float, field: int) -> float:
    """Between the points of a square grid that repeats, a power of two wide."""
    north, east = north_m / cell_m, east_m / cell_m
    row, column, wrap = math.floor(north), math.floor(east), len(grid) - 1
    north, east = north - row, east - column
    near = (1.0 - east) * float(grid[row & wrap, column & wrap, field])
    near += east * float(grid[row & wrap, (column + 1) & wrap, field])
    far = (1.0 - east) * float(grid[(row + 1) & wrap, column & wrap, field])
    far += east * float(grid[(row + 1) & wrap, (column + 1) & wrap, field])
    return near + north * (far - near)
