"""chandelle fly"""

import argparse
import contextlib
import dataclasses

from game.cli.output import text_file
from game.flight.scenario import Physics, Scenario, ScenarioFile, Start, gather
from game.world.description import Weather, WorldFile
from game.world.runways import both_ends

_MODEL_KG = 25.0
_SLOPE_WIND_M_S = 6.0
_WEATHER_OPTIONS = {
    "time_of_day_h": "time",
    "wind_m_s": "wind",
    "wind_from_deg": "wind_from",
    "turbulence": "turbulence",
    "thermals_m_s": "thermals",
}


def run(options: argparse.Namespace) -> None:
    physics = Physics(rate_hz=options.physics_hz, stepping=options.stepping)
    file = ScenarioFile.model_construct(
        aircraft=options.aircraft, world=options.world, physics=physics
    )
    scenario = gather(file)
    start = _start(scenario, options.start, options.runway)
    file = file.model_copy(update={"start": start, "weather": _weather(scenario, start, options)})
    from game.app.game import run_game  # after the files are checked, so that errors are quick

    log = text_file(options.log) if options.log else contextlib.nullcontext()
    run_game(dataclasses.replace(scenario, file=file), options.size, options.quality, log)


def _start(scenario: Scenario, where: str | None, runway: str | None) -> Start:
    aircraft, world = scenario.aircraft, scenario.world
    winged, is_model = aircraft.surface or aircraft.derivatives, aircraft.mass.mass_kg < _MODEL_KG
    if where is None and (runway is not None or (aircraft.wheel and not winged)):
        where = "runway"
    if where is None and winged and is_model and not aircraft.engine and world.ridge:
        where = "ridge"
    if runway is None and world.runway:
        # A model uses the smallest field.
        shortest = min(world.runway, key=lambda each: each.length_m)
        runway = shortest.name if is_model else ""
    if where == "ridge":
        return Start(ridge="") if is_model else Start(ridge="", altitude_m=_over_the_ridge_m(world))
    if where == "runway" and winged and not aircraft.wheel:
        return Start(runway=runway, launch="hand")
    if where == "runway" and winged and not aircraft.engine:
        return Start(runway=runway, launch="winch")
    if where == "runway":
        return Start(on_ground=True, runway=runway, trim=True)
    if where == "final":
        return Start(final=True, runway=runway)
    if not world.runway or world.terrain.kind == "plane":
        return Start(on_ground=False)
    # With the airfield in sight.
    field = both_ends(world.runway)[0]
    north_m, east_m = field.place_m(-1500, -650).tolist()
    return Start(on_ground=False, north_m=north_m, east_m=east_m, heading_deg=field.heading_deg)


def _over_the_ridge_m(world: WorldFile) -> float | None:
    return world.ridge[0].altitude_m + 120 if world.ridge else None


def _weather(scenario: Scenario, start: Start, options: argparse.Namespace) -> Weather:
    """The world's, changed by the options. A start on a ridge gets a wind that blows up it."""
    changes = {}
    if start.ridge is not None and scenario.world.ridge:
        changes = {
            "wind_m_s": _SLOPE_WIND_M_S,
            "wind_from_deg": scenario.world.ridge[0].heading_deg,
        }
    for key, option in _WEATHER_OPTIONS.items():
        if (value := getattr(options, option)) is not None:
            changes[key] = value
    return scenario.world.weather.model_copy(update=changes)
