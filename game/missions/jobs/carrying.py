"""Jobs that carry freight or people."""

import cmath
import math
from functools import partial

import numpy as np

from game.files.schema import Keys
from game.missions.demonstration.hands import easy_bank_rad
from game.missions.goals.photo import BEST_DOWN_RAD, BEST_RANGE
from game.missions.jobs.land import as_place
from game.missions.jobs.order import Draft, Order
from game.missions.jobs.route import Route, given, need, spot
from game.missions.tables.work import PassengersTable
from game.missions.words import plain_name
from game.units import list_words, significant
from game.world.places import NamedPlace

_FREIGHT = (
    "Mail",
    "Fuel drums",
    "Fence wire",
    "Engine parts",
    "Flour",
    "Roof slates",
    "Seed",
    "Tools",
)
_PERSON_KG = 75
_NAMES = "Ada Ben Cleo Dev Elsa Femi Greta Hugo Ines Jun Kofi Lena Mateo Nia Otto Priya"
# Each follows one name, or several.
_ERRANDS = (
    ("is late for a wedding at", "are late for a wedding at"),
    ("is going fishing at", "are going fishing at"),
    ("has a sick calf to see at", "have a sick calf to see at"),
    ("is playing at a dance at", "are playing at a dance at"),
    ("is going home to", "are going home to"),
)
_TREATS = (
    (
        "A first flight",
        "has never flown, and wants a ride out",
        "have never flown, and want a ride out",
    ),
    ("A birthday ride", "has a birthday ride out", "have a birthday ride out"),
    ("A prize flight", "has won a ride out", "have won a ride out"),
    ("House hunting", "wants a look at a house", "want a look at a house"),
)


def tidy_kg(mass_kg: float) -> float:
    return significant(mass_kg, 2)


def cargo(order: Order) -> Draft:
    share = order.between(*order.by_level((0.05, 0.1), (0.1, 0.2), (0.1, 0.28)))
    load_kg, freight = tidy_kg(share * order.own.mass_kg), order.one_of(_FREIGHT)
    route = order.begin(load_kg, elsewhere=True)
    goal = given(order.goal)
    speed = f"{{{order.own.approach_m_s:.0f} m/s}}"
    route = order.home(route, f"Heavy, it stalls sooner: fly the approach at {speed}")
    table = goal.runway.table
    strip = f"{table.length_m:.0f} m of {'grass' if table.surface == 'grass' else 'pavement'}"
    brief = (
        f"{freight} for {goal.name}: {load_kg:g} kg, so expect a long roll and a slow climb.",
        f"Set it down gently on {strip}{', uphill' * (goal.runway.rise > 0.02)}.",
    )
    return Draft(f"{freight} to {goal.name}", brief, route, {"load": {"cabin_kg": load_kg}})


def _aboard(
    order: Order, limits: Keys, elsewhere: bool, work_s: float = 0.0
) -> tuple[Route, Keys, int]:
    """The route's start, the keys, and how many they are."""
    people = max(
        round(
            order.between(0.05, order.by_level(0.1, 0.15, 0.15)) * order.own.mass_kg / _PERSON_KG
        ),
        1,
    )
    bank_rad = easy_bank_rad(PassengersTable(**limits))
    route = order.begin(people * _PERSON_KG, work_s, elsewhere, 0.8, bank_rad)
    if order.own.engines:
        sinking = 0.8 * limits["sink_m_s"] / order.own.touring_m_s
        route = route.changing(descent=min(route.flying.descent, sinking))
    names = sorted(_NAMES.split(), key=lambda _: order.between(0, 1))[: min(people, 3)]
    keys = {"load": {"cabin_kg": people * _PERSON_KG}, "passengers": limits | {"names": names}}
    return route, keys, people


def _limits(order: Order) -> Keys:
    bank_deg, g, sink_m_s = order.by_level((40, 0.6, 6.0), (32, 0.4, 4.5), (26, 0.3, 3.5))
    return {
        "bank_deg": bank_deg,
        "g": g,
        "sink_m_s": round(sink_m_s * max(order.own.slow_m_s / 42, 1), 1),
    }


def passengers(order: Order) -> Draft:
    limits = _limits(order)
    route, keys, people = _aboard(order, limits, elsewhere=False)
    names, seen = keys["passengers"]["names"], list[str]()
    who = list_words(names if people == len(names) else [*names[:2], f"{people - 2} others"])
    if order.goal and not order.returns and order.own.engines:
        name = f"Charter to {order.goal.name}"
        first = f"{who} {order.one_of(_ERRANDS)[people > 1]} {order.goal.name}."
    else:
        sights = _sights(order, route, 0)[:2] if order.between(0, 1) < 0.8 else []
        stops = [(as_place(each.place_m), plain_name(each.name)) for each in sights]
        sites_m = order.sites_m(route, 0, lambda places_m: np.ones(len(places_m), bool))
        stops += [(place_m, "") for place_m in sites_m[:2].tolist()]
        start = route
        route, (place_m, title) = order.first_of(
            stops,
            lambda stop: order.onward(
                start, stop[0], lambda each: each.beacon(stop[0], stop[1] or "the turning point")
            ),
        )
        where = f"over {title}" if title else order.where(place_m)
        treat, *wishes = order.one_of(_TREATS)
        name, seen = f"{treat} {where}", [title]
        first = f"{who} {wishes[people > 1]} {where}. Fly there{order.ending}"
    second = f"Bank no more than {limits['bank_deg']}°, go easy on the stick, and come down slowly."
    route = order.home(route, "Softly, for your passengers")
    return Draft(name, (first, second), route, keys, sights=seen)


def medical(order: Order) -> Draft:
    limits = _limits(order)
    route, keys, _ = _aboard(order, limits, elsewhere=True)
    goal = given(order.goal)
    route = order.home(route)
    sky = order.by_level("dusk", order.one_of(("night", "cloud")), order.one_of(("night", "rain")))
    if sky in ("dusk", "night"):
        hour = order.between(*((17.2, 18.2) if sky == "dusk" else (21.0, 23.9)))
        order.weather |= {"time_of_day_h": round(hour, 1), "cloud_cover": 0.1}
    else:
        base_m = round(route.flown(order.start_low_m).highest_m + order.by_level(150, 110, 70), -1)
        order.weather |= {"cloud_cover": 1.0, "cloud_base_m": max(base_m, 200)}
        order.weather |= (
            {"visibility_m": 4000, "rain": 0.7} if sky == "rain" else {"visibility_m": 9000}
        )
    when = {
        "dusk": "before the light goes",
        "night": "tonight: trust the beacons' heights, and look for the lights",
        "cloud": "under low cloud: stay beneath it",
        "rain": "through rain and low cloud: stay beneath it",
    }[sky]
    brief = (
        f"A patient must reach {goal.name} {when}.",
        f"The clock runs, and rough flying or over {limits['bank_deg']}° of bank adds seconds.",
    )
    return Draft(f"Patient to {goal.name}", brief, route, keys, timed=True)


def _sights(order: Order, route: Route, work_s: float) -> list[NamedPlace]:
    """Those that there is time for. The ones that the board has already come last."""
    places = order.land.places
    places_m = np.array([as_place(each.place_m) for each in places], complex)
    aways_m = np.abs(places_m - route.place_m)
    fits = order.in_range(route, places_m, work_s) & (aways_m > 3 * route.flying.turn_m)
    found, visits = [places[at] for at in np.flatnonzero(fits).tolist()], order.setting.visits
    return sorted(found, key=lambda each: visits[plain_name(each.name)] + order.between(0, 1))


def sightseeing(order: Order) -> Draft:
    load_kg = 0 if order.own.is_model else _PERSON_KG
    route, names = order.begin(load_kg, 40), list[str]()
    range_m = round(order.by_level(22, 18, 15) * order.own.slow_m_s, -1)
    whole: tuple[Route, list[str]] | None = None
    for _ in range(order.by_level(2, 3, 4)):
        fresh = [each for each in _sights(order, route, 0) if plain_name(each.name) not in names]
        found = order.attempt(fresh[:3], partial(_photograph, order, route, range_m))
        if not found:
            break
        route, names = found[0], [*names, plain_name(found[1].name)]
        if home := order.attempt([route], order.home):
            whole = home[0], names
    route, names = given(whole)
    need(len(names) >= order.by_level(1, 2, 2))
    brief = (
        f"Get {'pictures' if names[1:] else 'a picture'} of {list_words(names)}{order.ending}",
        "Follow the diamond past each, wings level: the camera looks out past the wing tip.",
    )
    keys = {"load": {"cabin_kg": load_kg}} if load_kg else {}
    return Draft(f"Pictures of {names[0]}", brief, route, keys, sights=names)


def _photograph(order: Order, route: Route, range_m: float, sight: NamedPlace) -> Route:
    subject_m, best_m = complex(*spot(as_place(sight.place_m)).values()), BEST_RANGE * range_m
    altitude_m = order.land.ground_at_m(subject_m) + best_m * math.tan(BEST_DOWN_RAD)
    side = -1 if order.level.number == 1 else order.one_of((-1, 1))
    window = "either" if order.level.number == 1 else "right" if side > 0 else "left"
    keys = {"name": plain_name(sight.name), **spot(subject_m), "range_m": range_m, "side": window}

    def pass_it(start: Route) -> Route:
        way_m = subject_m - start.place_m
        need(abs(way_m) > 2 * best_m + start.flying.turn_m)
        off_rad = math.asin(best_m / abs(way_m))
        view_m = start.place_m + way_m * cmath.rect(math.cos(off_rad), -side * off_rad)
        there = start.to(view_m).between(
            altitude_m - 0.1 * best_m, altitude_m + 0.2 * best_m, altitude_m
        )
        sight_line_m = np.linspace(subject_m, view_m, 12)
        need(
            (
                order.land.ground_m(sight_line_m)
                < np.linspace(altitude_m - 0.2 * best_m, altitude_m, 12)
            ).all()
        )
        hint = "Follow the diamond, to pass with it off " + (
            "either wing" if window == "either" else f"your {window} wing"
        )
        return there.asking(hint, photo=keys)

    return order.onward(route, subject_m, pass_it)
