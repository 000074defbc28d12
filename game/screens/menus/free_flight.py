"""Choosing a free flight."""

from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from game.controls.labels import literal
from game.errors import UserError
from game.files.folders import find
from game.physics.records import Floats
from game.screens import destinations as to
from game.screens.menus.entries import aircraft_entries, chosen, world_entries
from game.screens.menus.settings import ballast_items, traffic_item
from game.screens.screen import Feature, Screen
from game.services.settings import Preferences
from game.sim.free_flight import free_flight
from game.sim.scenario import Scenario
from game.sim.skies import SKIES
from game.ui.canvas import Canvas
from game.ui.menu import Box, Item, Page, choice
from game.ui.postcards import draw_framed, strip_postcard
from game.world.earthworks import axes_of
from game.world.finding import read_world
from game.world.runways import both_ends

if TYPE_CHECKING:
    from game.screens.menus.places import PlaceMaker

_WORLD_ROW = 2
_TIMES = (
    (6.0, "Dawn"),
    (9.0, "Morning"),
    (12.0, "Noon"),
    (15.5, "Afternoon"),
    (18.2, "Sunset"),
    (19.1, "Dusk"),
    (23.0, "Night"),
)
_WAYS = {"runway": "On the runway", "final": "On final", "aerotow": "Behind a tug"}
_WEATHER: dict[str, dict[str, float]] = {
    "Fair": {},
    "Calm": {"wind_m_s": 0, "turbulence": 0, "thermals_m_s": 0},
    "Soaring": {"thermals_m_s": 5},
    "Crosswind": {"wind_m_s": 6, "turbulence": 0.1},
    "Rough": {"wind_m_s": 9, "turbulence": 0.6},
}
_WEATHER_WORDS = {
    "Fair": "The world's own wind and thermals.",
    "Calm": "No wind, no bumps and no thermals.",
    "Soaring": "Strong thermals. Look under the clouds.",
    "Crosswind": "A wind of {6 m/s} across the runway, from the left.",
    "Rough": "A wind of {9 m/s}, with hard gusts.",
}


class _Spot(NamedTuple):
    where: str | None = None
    runway: str | None = None
    about: str = ""
    place_m: Floats | None = None


def place_maker(screen: Screen, preferences: Preferences, feature: Feature) -> "PlaceMaker":
    from game.screens.menus.places import PlaceMaker  # slow to import

    def arrive(world: str) -> None:
        preferences.set(world=world, place="Its usual start")
        feature(world=world)
        del screen.menu.pages[1:]
        screen.menu.open(free_flight_page(screen, preferences, feature))

    return PlaceMaker(screen, arrive)


def real_place_item(screen: Screen, preferences: Preferences, feature: Feature) -> Item:
    return Item(
        "Add a real place",
        lambda: place_maker(screen, preferences, feature).open_search(),
        about="Your own valley and airfield, or any on Earth, from public maps.",
    )


def free_flight_page(screen: Screen, preferences: Preferences, feature: Feature) -> Page:
    fleet, worlds = aircraft_entries(), world_entries()
    worlds.sort(key=lambda each: each.name not in ("hills", "islands"))

    @cache
    def places(world: str) -> dict[str, _Spot]:
        found = {"Its usual start": _Spot(), "In the air": _Spot("air")}
        try:
            file = read_world(find("world", world))
        except UserError:
            return found  # flying it says why
        ends = both_ends(file.runway)
        for runway, back in zip(ends[::2], ends[1::2], strict=True):
            table, out = runway.table, back if runway.rise > 0 else runway  # leave downhill
            about = table.description or f"{table.length_m:g} m, {table.surface}."
            found |= {
                f"{runway.title} {where}": _Spot(
                    where, (runway if where == "final" else out).name, about, runway.center_m
                )
                for where in _WAYS
            }
        for ridge in file.ridge[:1]:
            found["Over the ridge"] = _Spot("ridge", None, ridge.description, axes_of(ridge)[0])
        return found

    def draw_spot(world: str, spot: _Spot, canvas: Canvas, area: Box) -> None:
        """Once its world is the one behind the menu."""
        if spot.place_m is not None and screen.sim.scenario.world_path == find("world", world):
            side = min(area.width, area.height, 300)
            box = Box(canvas.width - side - 24, area.y, side, side)
            chart = screen.stage.chart_of(screen.sim.world)
            chart.draw(canvas, box, None, 0.0, [spot.place_m], 20_000)

    def draw_world(world: str, canvas: Canvas, area: Box) -> None:
        strips = (key.rpartition(" ")[0] for key, spot in places(world).items() if spot.runway)
        draw_framed(canvas, area, strip_postcard(world, next(strips, "")))

    def place(world: str) -> str:
        """One that was saved before its runway had a letter is the first that it could mean."""
        saved = preferences.settings.place
        name, _, kind = saved.rpartition(" ")
        near = (each for each in places(world) if each.startswith(name) and each.endswith(kind))
        return saved if saved in places(world) else next(near, "Its usual start")

    def scenario() -> Scenario:
        now = preferences.settings
        world, weather = chosen(worlds, now.world).name, _WEATHER.get(now.weather, {})
        where = places(world)[place(world)][:2]
        if now.weather == "Crosswind":
            ends = both_ends(read_world(find("world", world)).runway)
            used = [each.heading_deg for each in ends if where[1] in (None, each.name)]
            weather = weather | {"wind_from_deg": next(iter(used), 0.0) - 90}
        if SKIES[now.sky].weather.get("thermals_m_s") == 0:  # none rise with no sun on the ground
            weather = weather | {"thermals_m_s": 0}
        return free_flight(
            chosen(fleet, now.aircraft).name,
            world,
            *where,
            weather | {"time_of_day_h": now.time_of_day_h},
            sky=now.sky,
            ballast=now.ballast,
        )

    def place_items(world: str) -> list[Item]:
        """A strip is one place, with a row of its own for the way to start there."""
        spots, now = places(world), place(world)
        spot = spots[now]
        way = spot.where if spot.runway else "runway"
        others = [
            (key, key.removesuffix(f" {way}") if each.runway else key)
            for key, each in spots.items()
            if each.where == way or not each.runway
        ]
        ways = [(f"{now.rpartition(' ')[0]} {each}", words) for each, words in _WAYS.items()]
        rows = [("Place", others), ("Start", ways)][: 1 + bool(spot.runway)]
        return [
            choice(
                label, options, now, lambda new: preferences.set(place=new), literal(spot.about)
            )._replace(card=partial(draw_spot, world, spot))
            for label, options in rows
        ]

    def items() -> list[Item]:
        now = preferences.settings
        aircraft, world = chosen(fleet, now.aircraft), chosen(worlds, now.world)
        return [
            Item("Fly", lambda: screen.go(to.ToFreeFlight(scenario)), about=aircraft.about),
            choice(
                "Aircraft",
                [each[:2] for each in fleet],
                aircraft.name,
                lambda new: preferences.set(aircraft=new),
                aircraft.about,
            ),
            choice(
                "World",
                [each[:2] for each in worlds],
                world.name,
                lambda new: preferences.set(world=new),
                world.about,
            )._replace(card=partial(draw_world, world.name)),
            *place_items(world.name),
            choice(
                "Time", _TIMES, now.time_of_day_h, lambda new: preferences.set(time_of_day_h=new)
            ),
            choice(
                "Sky",
                [(each, each.capitalize()) for each in SKIES],
                now.sky,
                lambda new: preferences.set(sky=new),
                SKIES[now.sky].about,
            ),
            choice(
                "Wind",
                [(each, each.replace("Fair", "Usual")) for each in _WEATHER],
                now.weather,
                lambda new: preferences.set(weather=new),
                _WEATHER_WORDS.get(now.weather, ""),
            ),
            *ballast_items(preferences, aircraft.name),
            traffic_item(preferences),
            real_place_item(screen, preferences, feature),
        ]

    def tick(_: float) -> None:
        """A world can take many seconds to make, so not each one that is stepped past."""
        now = preferences.settings
        if page.focus != _WORLD_ROW:
            feature(
                aircraft=chosen(fleet, now.aircraft).name,
                world=chosen(worlds, now.world).name,
                time_of_day_h=now.time_of_day_h,
                sky=now.sky,
            )

    page = Page("Free flight", items, tick=tick)
    return page
