"""A scenario from a few choices, as the menu and `chandelle fly` make them."""

import dataclasses
from collections.abc import Mapping

from game.aircraft.description import HEAVIEST_MODEL_KG
from game.choices import SkyName
from game.files.folders import CONFIGS
from game.sim.scenario import Physics, Scenario, ScenarioFile, Start, gather
from game.sim.skies import SKIES
from game.world.runways import both_ends

_HILLS = str(CONFIGS / "worlds" / "hills.toml")
_TRAINER = str(CONFIGS / "aircraft" / "trainer.toml")
_SLOPE_WIND_M_S = 6.0
_THROWING_DAY = {"sun_thermals": True, "thermals_m_s": 3.5, "time_of_day_h": 13.0}


def free_flight(
    aircraft: str,
    world: str = "hills",
    where: str | None = None,
    runway: str | None = None,
    weather: Mapping[str, float] | None = None,
    physics: Physics | None = None,
    sky: SkyName = "usual",
    ballast: float | None = None,
) -> Scenario:
    """The weather is the world's, changed by the sky and then by `weather`.

    A ridge gets a wind that blows up it, and a thrown glider gets thermals.
    """
    file = ScenarioFile.model_construct(
        aircraft=aircraft, world=world, physics=physics or Physics()
    )
    scenario = gather(file)
    named, own = SKIES[sky], weather or {}
    start, changes = _start(scenario, where, runway, named.blind), {}
    start = start if ballast is None else start.model_copy(update={"ballast": ballast})
    if start.ridge is not None and scenario.world.ridge:
        changes = {
            "wind_m_s": max(_SLOPE_WIND_M_S, named.weather.get("wind_m_s") or 0),
            "wind_from_deg": scenario.world.ridge[0].heading_deg,
        }
    day = _THROWING_DAY if start.launch == "discus" else {}
    changed = scenario.world.weather.model_copy(update={**day, **named.weather, **changes, **own})
    file = file.model_copy(update={"start": start, "weather": changed})
    scenario = gather(file) if start.launch == "aerotow" else scenario
    ceiling_m = None if "cloud_base_m" in own else named.ceiling_m
    in_wave = named.in_wave and start.on_ground is False
    return dataclasses.replace(scenario, file=file, ceiling_m=ceiling_m, in_wave=in_wave)


def title_scenario(
    aircraft: str = "", world: str = "", time_of_day_h: float | None = None, sky: SkyName = "usual"
) -> Scenario:
    """By default shipped files, so that a player's broken one can't keep the menu shut."""
    weather = {} if time_of_day_h is None else {"time_of_day_h": time_of_day_h}
    return free_flight(aircraft or _TRAINER, world or _HILLS, weather=weather, sky=sky)


def lab_scenario() -> Scenario:
    return free_flight("foamie")


def hangar_scenario(aircraft: str) -> Scenario:
    """On the apron, with the hangars behind."""
    scenario = free_flight(aircraft, _HILLS, weather={"wind_m_s": 0})
    field = both_ends(scenario.world.runway, built_up=True)[0]
    north_m, east_m = field.place_m(field.apron_start_m + 120, 95).tolist()
    start = Start(
        on_ground=True, north_m=north_m, east_m=east_m, heading_deg=field.heading_deg - 50
    )
    file = scenario.file.model_copy(update={"start": start})
    return dataclasses.replace(scenario, file=file, display_only=True)


def _start(scenario: Scenario, where: str | None, runway: str | None, blind: bool) -> Start:
    aircraft, world = scenario.aircraft, scenario.world
    winged = aircraft.surface or aircraft.derivatives
    is_model = aircraft.mass.mass_kg < HEAVIEST_MODEL_KG
    if where is None and winged and aircraft.throwing_peg and world.runway:
        where = "runway"
    if where is None and (runway is not None or (aircraft.wheel and not winged)):
        where = "runway"
    if where is None and winged and is_model and not aircraft.engine and world.ridge:
        where = "ridge"
    if where is None and winged and blind and world.runway:
        where = "final"
    if runway is None and world.runway:
        # A model uses the smallest field.
        shortest = min(both_ends(world.runway)[::2], key=lambda each: each.table.length_m)
        runway = shortest.name if is_model else ""
    if where == "ridge":
        over_m = world.ridge[0].altitude_m + 120 if world.ridge else None
        return Start(ridge="") if is_model else Start(ridge="", altitude_m=over_m)
    if where == "aerotow":
        return Start(runway=runway, launch="aerotow")
    if where == "runway" and winged and aircraft.throwing_peg:
        return Start(runway=runway, launch="discus")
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
    placed = {"north_m": north_m, "east_m": east_m, "heading_deg": field.heading_deg}
    return Start(on_ground=False).model_copy(update=placed)  # it may lie past a file's limits
