"""Jobs that are about the flying itself: a race, a soaring task, a tow and a failed engine."""

import cmath
import math
from functools import partial

import numpy as np

from game.files.folders import shipped
from game.files.schema import Keys
from game.missions.jobs.land import as_place, disc_m
from game.missions.jobs.order import Draft, Order
from game.missions.jobs.performance import Performance
from game.missions.jobs.route import Route, given, need, spot
from game.missions.jobs.strips import End, dead_stick_slope
from game.missions.words import plain_name
from game.physics.air import GRAVITY_M_S2
from game.pilots.tug import OWN_STALLS, TOW_STALLS, TURN_RAD
from game.world.description import Weather
from game.world.weather import thermals_near

# The shipped one's, as measured. They stand here so that a board needn't wait to measure it.
GLIDER = Performance(mass_kg=470, radius_m=8.53, stall_m_s=16.9, glide_slope=0.0318)
_GATE_S = 17.0  # from one to the next, for a light aircraft
_ROPE_AND_TUG_M = 75.0
_STRONG_THERMAL = 0.9  # of its best
_FELT = 0.58  # of a core's lift, in a circle some hundreds of metres up
_CLOUDS_ABOVE_M = 1300.0  # the start


def race(order: Order) -> Draft:
    route, own = order.begin(0, 60, windiness=0.6), order.own
    speed_m_s = 0.9 * min(own.top_m_s, 3.8 * own.stall_m_s) if own.engines else 1.4 * own.glide_m_s
    apart_m = _GATE_S * speed_m_s / min(own.pace, 1.3) * max(speed_m_s / 70, 1) ** 0.5
    radius_m = round(order.by_level(9, 6, 4.2) * max(own.radius_m, 0.085 * speed_m_s, 1.2))
    most = int(order.range_m(route, 20) / apart_m * order.between(0.65, 0.95))
    count = min(most, order.by_level(8, 12, 14) + 6 * (not order.goal))
    need(count >= 4)
    if not own.engines:  # it needs a steeper path to keep that speed
        route = route.changing(performance=own._replace(glide_slope=1.2 * own.glide_slope))

    def gate(start: Route, place_m: complex) -> Route:
        margin_m = max(1.5 * own.clearance_m, 0.8 * radius_m)
        there = start.to(place_m, 0, margin_m, 0.3 * apart_m, speed_m_s)
        around_m = order.land.tops_m(disc_m(place_m, 0.25 * apart_m, 2), own.clearance_m)
        there = there.between(float(around_m.max()) + margin_m, math.inf)
        return there.asking(gate=spot(place_m) | {"altitude_m": None, "radius_m": radius_m})

    passed_m = [route.place_m]
    for left in reversed(range(count)):
        # Where the land is lowest, unless that leads too far from home or back over the course.
        turns_rad = np.linspace(-1, 1, 9) * order.by_level(0.7, 0.9, 1.0)
        first = len(passed_m) == 1
        ways_m = (
            apart_m
            * (1.4 if first else 1)
            * np.exp(1j * (route.heading_rad + turns_rad / (1 + first)))
        )
        places_m = (route.place_m + ways_m).round(-1)
        costs_m = order.land.tops_m(route.place_m + np.outer(ways_m, (0.4, 0.7, 1, 1.4, 2))).mean(
            axis=1
        )
        costs_m += [order.between(0, 0.04 * apart_m) for _ in ways_m] - 0.02 * apart_m * np.abs(
            turns_rad
        )
        costs_m += apart_m * (np.abs(places_m[:, None] - passed_m).min(axis=1) < 0.5 * apart_m)
        if order.goal:
            costs_m += 0.3 * np.maximum(
                np.abs(places_m - order.to_m) - (0.6 * left + 1.5) * apart_m, 0
            )
        if math.isfinite(max(order.land.world.mapped_m)):  # it turns back in time from a map's edge
            costs_m += np.maximum(np.abs(places_m + ways_m) - order.edge_m, 0)
        best_m = places_m[np.argsort(costs_m.round(1), kind="stable")[:4]].tolist()
        route, place_m = order.first_of(best_m, partial(gate, route))
        passed_m.append(place_m)
    route = order.home(route.changing(performance=own))
    where = order.where(passed_m[len(passed_m) // 2])
    how = "low through the land" if own.engines else "on a long glide"
    brief = (
        f"{count} gates, {how} {where}, against the clock.",
        f"Take each from the front{order.ending}"
        + " The clock stops when you do." * bool(order.goal),
    )
    return Draft(f"Race {where}", brief, route, timed=True)


def soaring(order: Order) -> Draft:
    """One climb is enough, in a thermal that is known to be there."""
    route, own, land = order.begin(0, 200, windiness=0.35), order.own, order.land
    strength_m_s = round(
        order.by_level(5.8, 5.1, 4.5) + 1.3 * own.glide_slope * own.glide_m_s - 1, 1
    )
    order.weather |= {"thermals_m_s": strength_m_s, "sun_thermals": True, "turbulence": 0.0}
    order.weather["cloud_base_m"] = base_m = round(route.high_m + _CLOUDS_ABOVE_M, -2)
    del order.weather["cloud_cover"]  # so that each thermal has its cloud
    environment = land.world.environment(Weather(**order.weather))
    start_m = np.array([route.place_m.real, route.place_m.imag, -route.low_m])
    now, later = (thermals_near(environment, start_m, time_s, 1) for time_s in (40.0, 330.0))
    lasting = np.isin(now[:, 5], later[later[:, 3] > _STRONG_THERMAL, 5])
    thermals = now[lasting & (now[:, 3] > _STRONG_THERMAL)].round(1)
    need(len(thermals))
    thermal = min(thermals, key=lambda each: abs(as_place(each) - route.place_m))
    thermal_m = as_place(thermal)
    climb_m_s = _FELT * thermal[4] - 1.5 * own.glide_slope * own.glide_m_s
    need(abs(thermal_m - route.place_m) < 70 * own.glide_m_s and climb_m_s > 0.8)
    drift_m = 200 * route.flying.wind_m_s
    bottom_m = float(land.tops_m(disc_m(thermal_m, 300 + drift_m, 4), 50).max()) + 170
    hint = "Head for the lift under the cloud"
    route = route.beacon(thermal_m, "the thermal", hint).between(bottom_m, math.inf)
    gain_m = climb_m_s * order.between(*order.by_level((60, 80), (90, 130), (120, 170)))
    top_m = round(route.low_m + gain_m, -1)
    route = route.then(thermal_m, route.heading_rad, top_m, 15 + (top_m - route.low_m) / climb_m_s)
    hint = f"Circle in the lift, tightest where it is strongest, up to {{{top_m:.0f} m}}"
    route = route.asking(hint, hold={"altitude_m": [top_m, 20_000]})
    need(top_m + 300 < base_m)
    spare_m = top_m - (given(order.goal).altitude_m if order.goal else bottom_m - 170) - 110
    glide_m = spare_m / -route.flying.climb_slope(top_m) - drift_m
    named = [(as_place(each.place_m), plain_name(each.name)) for each in land.places]
    named += [(route.ahead_m(glide_m * order.between(0.2, 0.7), turn), "") for turn in range(12)]

    def task_m(stop: tuple[complex, str]) -> float:
        return abs(stop[0] - thermal_m) + abs(stop[0] - order.to_m) * bool(order.goal)

    stops = [each for each in named if 0.45 * glide_m < task_m(each) < glide_m]
    climbed, hint = route, "Leave the lift, and glide for the turning point"
    route, (place_m, name) = order.first_of(
        sorted(stops, key=lambda each: order.between(0, 1) - bool(each[1]))[:4],
        lambda stop: order.home(climbed.beacon(stop[0], stop[1] or "the turning point", hint)),
    )
    turn = name or f"a point {order.where(place_m)}"
    brief = (
        f"You are too low for the task: find the thermal, and climb {gain_m:.0f} m in it.",
        f"Then glide to {turn} against the clock{order.ending}",
    )
    return Draft(f"Soaring to {name}" if name else "Soaring task", brief, route, timed=True)


def with_glider(tug: Performance) -> Performance | None:
    """The two as one aircraft, at the speed of the tow. None if they climb too poorly."""
    glider = GLIDER
    speed_m_s = max(TOW_STALLS * glider.stall_m_s, OWN_STALLS * tug.stall_m_s)
    mass_kg = tug.mass_kg + glider.mass_kg
    low, high = (
        (slope * tug.mass_kg - 1.4 * glider.glide_slope * glider.mass_kg) / mass_kg
        for slope in (tug.climb_slope, tug.high_climb_slope)
    )
    lift_off = 0.9 * speed_m_s / (1.15 * tug.stall_m_s)
    both = tug._replace(
        stall_m_s=lift_off * tug.stall_m_s,
        climb_m_s=speed_m_s,
        climb_slope=min(low, 0.11),
        high_climb_slope=min(high, 0.11),
        radius_m=glider.radius_m,
        takeoff_m=tug.takeoff_m * lift_off**2 * (mass_kg / tug.mass_kg) ** 1.3,
    )
    return both if low > 0.045 else None


def tow(order: Order) -> Draft:
    tug, both = order.own, given(with_glider(order.own))
    flying = order.choose(200, False, 0.6)
    given(order.origin)
    route = order.depart(flying._replace(performance=both), _ROPE_AND_TUG_M)
    field_m, speed_m_s = given(order.origin).altitude_m, both.climb_m_s
    slope = both.climb_slope_at(field_m + 150)
    radius_m = speed_m_s**2 / (GRAVITY_M_S2 * math.tan(TURN_RAD))
    height_m = round(
        slope * speed_m_s * order.between(*order.by_level((70, 90), (100, 140), (120, 170))), -1
    )
    height_m = min(max(height_m, 180), 500)
    straight = route.to(
        route.ahead_m(max(2 * speed_m_s - tug.clearance_m, 10) / slope), speed_m_s=speed_m_s
    )
    circling_m = max((height_m - 2 * speed_m_s) / slope, 100)

    def circle(side: int) -> Route:
        middle_m = straight.ahead_m(radius_m, side * math.pi / 2)
        ways = np.exp(
            1j * (straight.heading_rad + side * np.linspace(0, circling_m / radius_m, 80))
        )
        for share in (0.8, 1.25, 1.0):
            path_m = middle_m - side * 1j * share * radius_m * ways
            path_m[:8] = straight.place_m + ways[:8] * np.linspace(0, circling_m * 7 / 79, 8)
            up = straight.along(path_m, ways, circling_m, speed_m_s=speed_m_s)
        free = up.then(up.place_m, up.heading_rad, field_m + height_m, 10)
        keys = {"glider": "glider", **spot(middle_m), "radius_m": round(1.3 * radius_m, -1)}
        hint = f"Climb at {{{speed_m_s:.0f} m/s}}, in a wide circle round the beacon"
        return order.home(free.asking(hint, tow=keys).changing(performance=tug, descent=0.095))

    route, _ = order.first_of(order.one_of(((-1, 1), (1, -1))), circle)
    start = order.start | {"launch": "aerotow", "release_height_m": height_m}
    glider: Keys = {"name": "glider", "aircraft": shipped("aircraft", "glider")}
    order.start = {}
    brief = (
        f"Tow a glider {height_m:.0f} m up from {order.from_name}, to let go by the beacon.",
        f"Hold your speed and turn gently{order.ending}",
    )
    keys = {"traffic": [glider | {"autopilot": "thermal", "start": start}]}
    return Draft(f"Glider tow at {order.from_name}", brief, route, keys)


def failure(order: Order) -> Draft:
    """It stops just past a gate, from which the runway is within a glide."""
    route, own = order.begin(0, 40, windiness=0.6), order.own
    goal = given(order.goal)
    # There is no second try, so it needs a plain runway with room for an error.
    need(goal.spare_length(own) > 1.25 * order.level.spare_length and goal.slope < 0.07)
    need(goal.runway.table.length_m > 20 * own.approach_m_s and abs(goal.runway.rise) < 0.03)
    off_rad = order.one_of((-1, 1)) * order.between(
        *order.by_level((0, 0.25), (0.3, 0.8), (0.8, 1.3))
    )
    away_m = order.between(50, 65) * own.slow_m_s
    gate_m = goal.before_m(0) - cmath.rect(away_m, goal.heading_rad + off_rad)
    final_m = goal.before_m(3 * route.flying.turn_m)
    heading_rad, single = cmath.phase(final_m - gate_m), own.engines == 1
    if single:
        wind_rad = math.radians(order.weather["wind_from_deg"]) - heading_rad
        slope = dead_stick_slope(own) / (
            1 - route.flying.wind_m_s * math.cos(wind_rad) / own.glide_m_s
        )
        corner_m = 0.3 * min(away_m * abs(math.sin(off_rad)), 3 * route.flying.turn_m)
        altitude_m = goal.altitude_m + slope * (away_m + corner_m)
        altitude_m -= ((1.1 * own.slow_m_s) ** 2 - own.glide_m_s**2) / (2 * GRAVITY_M_S2)
        _check_glide(order, goal, off_rad, away_m, own.glide_slope)
    else:
        gate_m = goal.before_m(0) - cmath.rect(2 * away_m, goal.heading_rad + off_rad / 2)
        heading_rad = cmath.phase(order.to_m - gate_m)
        altitude_m = goal.altitude_m + 0.05 * 2 * away_m

    def climb(start: Route) -> Route:
        before_m = gate_m - cmath.rect(3.5 * start.flying.turn_m, heading_rad)
        if abs(cmath.phase((gate_m - start.place_m) / cmath.rect(1, heading_rad))) > 0.8:
            aside_m = 1j * cmath.rect(2.4 * start.flying.turn_m, heading_rad)
            before_m += aside_m * math.copysign(0.7, ((start.place_m - gate_m) / aside_m).real)
            start = start.guide(before_m, "the turning point", "Keep climbing: height is safety")
        return start.to(gate_m).between(altitude_m, altitude_m + 15)

    route = order.onward(route, gate_m, climb)
    keys = spot(gate_m) | {"altitude_m": None, "radius_m": round(2.2 * own.slow_m_s, -1)}
    keys["heading_deg"] = round(math.degrees(route.heading_rad)) % 360
    route = route.asking("Climb to the gate: height is safety", gate=keys)
    stopping = {
        "after_goal": sum(len(leg.goals) for leg in route.legs),
        "at_s": round(order.between(1, 3)),
    }
    if single:
        seconds = (
            1.1 * away_m / own.glide_m_s
            + 2.3 * own.landing_run_m(*goal.ground(0)) / own.approach_m_s
        )
        hint = f"Glide at {{{own.glide_m_s:.0f} m/s}} to {goal.name}. Save the flaps for last"
        route = route.then(goal.before_m(0), goal.heading_rad, goal.altitude_m, seconds)
        zone_m = round(
            0.5 * goal.runway.table.length_m if goal.runway.table.length_m < 800 else 400
        )
        route = route.asking(hint, land={"runway": goal.runway.name, "zone_m": zone_m})
        advice = "Arrive high, through the gate, and be ready to glide."
    else:
        lame = own._replace(
            climb_slope=own.one_engine_slope, high_climb_slope=own.one_engine_slope - 0.02
        )
        route = order.home(
            route.changing(performance=lame, climb_used=1.0),
            "Ease the rudder as the power comes off",
        )
        route = route.changing(performance=own)
        advice = "If it stops, hold it straight with the rudder, and feather it."
        stopping["engine"] = order.one_of(range(1, round(own.engines) + 1))
    what = (
        f"An air test round {goal.name}"
        if order.returns
        else f"A ferry flight to the workshop at {goal.name}"
    )
    brief = f"{what}: {'the' if single else 'one'} engine has been running rough.", advice
    name = f"Air test at {goal.name}" if order.returns else f"Rough engine to {goal.name}"
    return Draft(name, brief, route, {"failure": stopping})


def _check_glide(order: Order, goal: End, off_rad: float, away_m: float, slope: float) -> None:
    """All between the gate and the center line lies under its best glide."""
    ranges_m = np.linspace(goal.runway.aiming_m + 400, 1.1 * away_m, 25)
    bearings_rad = np.linspace(min(off_rad, 0) - 0.25, max(off_rad, 0) + 0.25, 11)
    places_m = goal.before_m(0) - np.outer(np.exp(1j * (goal.heading_rad + bearings_rad)), ranges_m)
    tops_m = order.land.tops_m(places_m, 60) + order.own.clearance_m
    need((tops_m < goal.altitude_m + slope * ranges_m).all())
