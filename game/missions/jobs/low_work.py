"""Jobs that are done near the ground: searching, dropping, fighting fires and spraying."""

import cmath
import math
from functools import partial

import numpy as np
from numpy.typing import NDArray

from game.missions.demonstration.dropping import DROP_CLEARANCES
from game.missions.demonstration.navigator import DESCENT_SLOPE, PULL_UP
from game.missions.demonstration.run_in import NEAR_ENOUGH, RUN_IN_S, way_in
from game.missions.demonstration.working import LEVEL_OFF_S, SEARCH_HEIGHT, sweep_radius_m
from game.missions.jobs.carrying import tidy_kg
from game.missions.jobs.land import Places, disc_m
from game.missions.jobs.order import Draft, Order
from game.missions.jobs.route import Route, need, spot

_SUPPLIES = "Food", "Medicine", "Batteries", "Blankets", "Radio spares", "Mail"
_COUNTS = "", "One", "Two", "Three"
_CLEAR_SLOPE = 0.045  # under which all lies, beyond the ends of a field


def search(order: Order) -> Draft:
    land, sight_m = order.land, round(order.by_level(15, 13, 11) * order.own.slow_m_s, -1)
    area_m = round(sight_m * order.by_level(1.8, 2.1, 2.4), -1)
    sweep_m = sweep_radius_m(area_m, sight_m)
    work_s = (math.pi * sweep_m + area_m) / order.own.slow_m_s
    route, lost = order.begin(0, work_s), order.one_of(("boat", "walker"))
    offset_m = cmath.rect(order.between(1.05 * sight_m, 0.9 * area_m), order.between(0, math.tau))
    offset_m = complex(*spot(offset_m).values())

    def fits(middles_m: Places) -> NDArray[np.bool_]:
        around_m = middles_m[:, None] + offset_m + disc_m(0, 40, 1)
        wet = land.wet(middles_m[:, None] + disc_m(0, area_m, 2)).mean(axis=1)
        if lost == "boat":
            return np.asarray(land.wet(around_m).all(axis=1) & (wet > 0.6))
        return np.asarray(land.open(around_m).all(axis=1) & (wet < 0.25))

    def sweep(middle_m: complex) -> Route:
        at_m, own = middle_m + offset_m, order.own
        top_m = land.tops_m(
            disc_m(middle_m, area_m + route.flying.turn_m, 10), own.clearance_m
        ).max()
        grounds_m = land.ground_at_m(middle_m), land.ground_at_m(at_m)
        altitude_m = max(top_m + 2 * own.clearance_m, grounds_m[0] + SEARCH_HEIGHT * sight_m)
        need(altitude_m - min(grounds_m) < 0.45 * sight_m)
        there = order.onward(route, middle_m, lambda each: each.to(middle_m))
        there = there.between(altitude_m - 0.15 * sight_m, altitude_m + 0.15 * sight_m)
        # How long it takes is luck, and the plan allows for the usual.
        found = there.then(at_m, cmath.phase(offset_m * 1j), altitude_m, work_s)
        keys = {"lost": lost, **spot(middle_m), "radius_m": area_m, "sight_m": sight_m}
        keys["offset_m"] = list(spot(offset_m).values())
        return order.home(found.asking("Fly to the search area", search=keys))

    route, middle_m = order.first_of(order.sites_m(route, work_s, fits)[:4].tolist(), sweep)
    if order.level.number == 3:
        order.weather |= {"visibility_m": max(round(7 * sight_m, -2), 3000), "cloud_cover": 0.9}
    brief = (
        f"A {lost} is overdue {order.where(middle_m)}, and will light a flare on hearing you.",
        f"Sweep the area, fly low over them to fix the place{order.ending}",
    )
    return Draft(f"Lost {lost} {order.where(middle_m)}", brief, route)


def _over_target(order: Order, route: Route, target_m: complex) -> Route:
    """Low over it, and then straight on while the load falls."""
    own = order.own
    top_m = float(order.land.tops_m(disc_m(target_m, 4 * own.clearance_m, 2), 30).max())
    ground_m = order.land.ground_at_m(target_m)
    altitude_m = max(ground_m + DROP_CLEARANCES * own.clearance_m, top_m + 2 * own.clearance_m)
    need(altitude_m < ground_m + 4.5 * own.clearance_m + 22)
    over = route.to(target_m, 0, 1.5 * own.clearance_m, speed_m_s=0.0)
    over = over.between(altitude_m - 0.5 * own.clearance_m, altitude_m + own.clearance_m)
    return over.to(over.ahead_m(6 * own.slow_m_s), speed_m_s=own.slow_m_s)


def drop(order: Order) -> Draft:
    count, land = order.by_level(1, 2, 3), order.land
    parcel_kg = tidy_kg(min(0.02 * order.own.mass_kg, 120))
    route, supplies = order.begin(count * parcel_kg, 25 * count), order.one_of(_SUPPLIES)
    radius_m = round(order.by_level(3.0, 2.2, 1.6) * order.own.slow_m_s, -1)
    sight, targets_m = order.level.number < 3, list[complex]()

    def clearing(places_m: Places) -> NDArray[np.bool_]:
        return np.asarray(land.open(places_m[:, None] + disc_m(0, 0.6 * radius_m, 1)).all(axis=1))

    def run_in(start: Route, target_m: complex) -> Route:
        def step(each: Route) -> Route:
            need(abs(target_m - each.place_m) > 5 * each.flying.turn_m)
            return _over_target(order, each, target_m)

        keys = {
            "name": "the camp",
            "camp": True,
            **spot(target_m),
            "radius_m": radius_m,
            "sight": sight,
        }
        when = "in the green hoop" if sight else "early: it keeps your speed"
        return order.onward(start, target_m, step).asking(
            f"Run in low and slow, and drop with {{release}} {when}", drop=keys
        )

    for number in range(count):
        within_m = 9 * route.flying.turn_m if number else math.inf
        sites_m = order.sites_m(route, 35 * (count - number - 1), clearing, within_m)
        route, target_m = order.first_of(sites_m[:4].tolist(), partial(run_in, route))
        targets_m.append(target_m)
    camps = f"{_COUNTS[count].lower()} camps" if count > 1 else "a camp"
    brief = (
        f"{supplies} for {camps} {order.where(targets_m[0])}, with nowhere to land.",
        f"Run in low, drop {'each' if count > 1 else 'the'} parcel on the target{order.ending}",
    )
    keys = {"load": {"drops": count, "drop_kg": parcel_kg}}
    return Draft(f"{supplies} drop {order.where(targets_m[0])}", brief, order.home(route), keys)


def _lined_up(
    order: Order, route: Route, place_m: complex, heading_rad: float, altitude_m: float
) -> Route:
    """At the start of a run in to that place and altitude."""
    own, turn_m = order.own, route.flying.turn_m
    length_m = RUN_IN_S * own.slow_m_s / own.pace
    entry_m = place_m - cmath.rect(length_m, heading_rad)
    for point_m in way_in(route.place_m, entry_m, heading_rad, turn_m):
        route = route.to(point_m, NEAR_ENOUGH * turn_m)
    altitude_m += DESCENT_SLOPE * length_m
    return route.between(altitude_m - own.clearance_m, altitude_m + 0.5 * own.clearance_m)


def fire(order: Order) -> Draft:
    count, land = order.by_level(1, 2, order.one_of((2, 3))), order.land
    water_kg = tidy_kg(order.between(0.1, 0.18) * order.own.mass_kg / max(count, 1.5))
    route, fires_m = order.begin(count * water_kg, 40 * count), list[complex]()
    radius_m = round(order.by_level(3.6, 2.8, 2.2) * order.own.slow_m_s, -1)
    sight = order.level.number < 3

    def forest(places_m: Places) -> NDArray[np.bool_]:
        return np.asarray(land.wooded(places_m[:, None] + disc_m(0, radius_m / 2, 1)).all(axis=1))

    def run_in(start: Route, fire_m: complex) -> Route:
        heading_deg = round(
            math.degrees(cmath.phase(fire_m - start.place_m)) + order.between(-65, 65)
        )
        low_m = land.ground_at_m(fire_m) + 22 + 2 * order.own.clearance_m

        def step(each: Route) -> Route:
            lined = _lined_up(order, each, fire_m, math.radians(heading_deg), low_m)
            return _over_target(order, lined, fire_m)

        keys = spot(fire_m) | {
            "heading_deg": heading_deg % 360,
            "radius_m": radius_m,
            "sight": sight,
        }
        when = "in the green hoop" if sight else "well before it"
        hint = f"Line up along the flames, low, and drop with {{release}} {when}"
        return order.onward(start, fire_m, step).asking(hint, fire=keys)

    for number in range(count):
        within_m = 9 * route.flying.turn_m if number else math.inf
        sites_m = order.sites_m(route, 45 * (count - number - 1) + 15, forest, within_m)
        route, fire_m = order.first_of(sites_m[:4].tolist(), partial(run_in, route))
        fires_m.append(fire_m)
    order.weather |= {"cloud_cover": 0.0, "visibility_m": 16_000}
    fires = f"{_COUNTS[count]} fires are" if count > 1 else "A fire is"
    brief = (
        f"{fires} burning in the woods {order.where(fires_m[0])}, and you carry "
        f"{count * water_kg:g} kg of water.",
        f"Lay {'a load' if count > 1 else 'it'} low along the line of the flames{order.ending}",
    )
    keys = {"load": {"drops": count, "drop_kg": water_kg}}
    return Draft(f"Fire {order.where(fires_m[0])}", brief, order.home(route), keys)


def spray(order: Order) -> Draft:
    count, land = order.by_level(2, order.one_of((2, 3)), 3), order.land
    load_kg = tidy_kg(order.between(0.03, 0.08) * order.own.mass_kg)
    work_s = 30 + 75 * (count - 1)
    route, own = order.begin(load_kg, work_s, windiness=0.45), order.own
    width_m, height_m = order.by_level((32, 5), (24, 3), (18, 3))
    length_m = round(10 * own.slow_m_s, -1)
    heading_deg = round(order.between(0, 360))
    along = cmath.rect(1, math.radians(heading_deg))
    rights_m = width_m * (np.arange(count) - (count - 1) / 2)
    half_m, level_m = rights_m[-1] + own.radius_m + 9, LEVEL_OFF_S * own.slow_m_s + length_m / 2
    reach_m = length_m / 2 + RUN_IN_S * own.slow_m_s / own.pace
    need(route.flying.climb_slope(500) > 0.8 * _CLEAR_SLOPE)

    def level(middles_m: Places) -> NDArray[np.bool_]:
        grid_m = np.linspace(-level_m, level_m, 13)[:, None] + 1j * np.array([-half_m, 0, half_m])
        places_m = middles_m[:, None, None] + along * grid_m
        grounds_m = land.ground_m(places_m)
        even = np.abs(np.diff(grounds_m, 2, axis=1)).max(axis=(1, 2)) < 1.3
        even &= np.abs(np.diff(grounds_m, axis=1)).max(axis=(1, 2)) < 0.045 * level_m / 6
        even &= np.abs(np.diff(grounds_m, axis=2)).max(axis=(1, 2)) < 0.07 * half_m
        farmed = land.farmed(places_m).mean(axis=(1, 2)) > 0.6
        return np.asarray(even & farmed & land.open(places_m).all(axis=(1, 2)))

    def check_ends(middle_m: complex) -> None:
        """Nothing stands in the field, or above a shallow slope from either end."""
        pasts_m = np.linspace(-reach_m, reach_m, 120)
        widths_m = half_m + 0.15 * np.maximum(np.abs(pasts_m) - level_m - 200, 0)
        grid_m = pasts_m + 1j * np.outer((-1, -0.5, 0, 0.5, 1), widths_m)
        grounds_m = land.ground_m(middle_m + along * np.clip(pasts_m, -level_m, level_m))
        most_m = grounds_m + _CLEAR_SLOPE * np.maximum(np.abs(pasts_m) - level_m, 0)
        need((land.tops_m(middle_m + along * grid_m, 12, houses=True) < most_m + 3.5).all())
        trees_m, tops_m = land.trees(middle_m, level_m + 400)
        trees_m = (trees_m - middle_m) / along
        high = tops_m > np.interp(trees_m.real, pasts_m, most_m)
        need(not (high & (np.abs(trees_m.imag) < half_m + 4)).any())

    def swath(start: Route, middle_m: complex, way: int) -> Route:
        heading_rad = cmath.phase(way * along)
        ends_m = middle_m + way * along * length_m * np.array([-0.5, 0.5])
        near_m, far_m = (land.ground_m(ends_m) + height_m).tolist()
        lined = _lined_up(order, start, complex(ends_m[0]), heading_rad, near_m)
        out_m = 2 * own.slow_m_s + PULL_UP * own.clearance_m / max(own.climb_slope, 0.05)
        seconds = (reach_m + length_m / 2 + out_m + start.flying.turn_m) / own.slow_m_s
        pose = (
            complex(ends_m[1]) + way * along * out_m,
            heading_rad,
            far_m + PULL_UP * own.clearance_m,
        )
        keys = spot(middle_m) | {"heading_deg": round(math.degrees(heading_rad)) % 360}
        keys |= {"length_m": length_m, "width_m": width_m, "height_m": height_m}
        hint = f"Line up on the arrows, and fly between the flags at {{{height_m} m}}"
        return lined.then(*pose, seconds)._replace(margin_m=0.0).asking(hint, spray=keys)

    def work(middle_m: complex) -> Route:
        check_ends(middle_m)
        way = 1 if ((middle_m - route.place_m) / along).real > 0 else -1
        first, *others = (middle_m + 1j * along * rights_m).tolist()
        done = order.onward(route, middle_m, lambda each: swath(each, first, way))
        for place_m in others:
            done = swath(done, place_m, way := -way)
        return order.home(done)

    sites_m = order.sites_m(route, work_s, land.farmed, count=900)[:300]
    route, middle_m = order.first_of(sites_m[level(sites_m)][:10].tolist(), work)
    brief = (
        f"A field {order.where(middle_m)} needs {_COUNTS[count].lower()} swaths, up and back.",
        f"Fly each dead straight with the wheels {height_m} m off the crop{order.ending}",
    )
    return Draft(f"Spraying {order.where(middle_m)}", brief, route, {"load": {"cabin_kg": load_kg}})
