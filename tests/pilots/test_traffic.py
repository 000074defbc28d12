import cmath
import math

import numpy as np
import pytest
from PIL import Image

from benchmarks.traffic_hour import Watch, beside_the_runway
from game.pilots.crew import crewed
from game.pilots.soaring import ThermalPilot
from game.pilots.traffic.lookout import sighting
from game.pilots.traffic.populate import populate
from game.sim.commands import Controls
from game.sim.free_flight import free_flight
from game.sim.pilot import HeldControls
from game.sim.scenario import Physics, ScenarioFile, Start, gather
from game.sim.simulation import Simulation
from game.sim.start import begin
from game.world.weather import thermals_near
from tests.support.flying import shipped, simulation_of

QUICK = {"rate_hz": 30}
AWAY = {"on_ground": True, "north_m": 600, "east_m": 2500, "engine": False}
ROUTINE = ["taxi out", "holding", "lining up", "takeoff", "circuit", "flare", "rollout", "taxi in"]
ON_THE_RUNWAY = {"lining up", "takeoff", "flare", "rollout"}


def plane(*runways, **terrain):
    return {"format": 1, "terrain": terrain, "runway": list(runways)}


def alive(world="flat", aircraft="trainer", start=AWAY, only="", **weather):
    """A watch over traffic, of which only those whose names start with `only` are kept."""
    sim = simulation_of(aircraft, world, start=start, weather=weather, physics=QUICK)
    populate(sim)
    sim.vehicles[1:] = [each for each in sim.vehicles[1:] if each.name.startswith(only)]
    return Watch(sim)


def move_player(sim, place_m=None, way=1, **start):
    if place_m is not None:
        heading_deg = math.degrees(cmath.phase(way))
        start |= {"north_m": place_m.real, "east_m": place_m.imag, "heading_deg": heading_deg}
    player = sim.player
    begun = begin(player.aircraft, sim.world, sim.environment, Start(**start), Controls())
    player.put(begun.state)
    player.initial = begun
    player.seat(HeldControls(begun.controls))


def local_m(vehicle):
    return vehicle.pilot.pattern.strip.local_m(sighting(vehicle).place_m)


def is_on_final(vehicle, within_m):
    at_m = local_m(vehicle)
    return abs(at_m.imag) < 20 and -within_m < at_m.real < 0


def kinds(watch):
    return [each.aircraft.name for each in watch.traffic]


def test_the_hills_are_alive_and_nothing_comes_to_harm():
    populate(sim := Simulation(beside_the_runway()))
    watch, lifts_m_s = Watch(sim), []
    assert list(watch.phases) == ["Cub 2", "Trainer 2", "Glider 2", "Glider 3", "Foamie 2"]
    cub, trainer, *gliders, foamie = watch.traffic
    assert foamie.pilot.pattern.strip.runway.table.name == "RC field"
    for _ in range(35):
        watch.fly(10)
        for glider in gliders:
            place_m = glider.motion.position_ned_m[:2]
            thermals = thermals_near(sim.environment, glider.motion.position_ned_m, sim.time_s, 1)
            lifts_m_s.append(thermals[np.hypot(*(thermals[:, :2] - place_m).T) < 150, 4].sum())
    assert watch.phases[cub.name][:10] == [*ROUTINE, "parked", "taxi out"]
    assert watch.phases[trainer.name][:10] == [*ROUTINE[4:], "parked", *ROUTINE[:5]]
    assert watch.phases[foamie.name][:10] == [*ROUTINE[4:], "parked", *ROUTINE[:5]]
    assert np.mean(np.array(lifts_m_s) > 1) > 0.6
    assert not watch.mishaps
    assert watch.aloft_m > 100
    assert watch.aground_m > 10
    assert watch.standstill_s < 120
    assert all(each.motion.fuel_kg == math.inf for each in (cub, trainer, foamie))


def test_it_holds_short_and_goes_around_for_as_long_as_the_player_is_on_the_runway():
    watch = alive(start={"runway": "36"})
    cub, trainer = watch.traffic
    watch.fly(370)
    assert trainer.pilot.go_arounds == 2
    assert cub.pilot.phase == "holding"
    assert abs(local_m(cub).imag) > 45 / 2 + 2 * cub.aircraft.shape.radius_m
    assert not ON_THE_RUNWAY & {*watch.phases[cub.name], *watch.phases[trainer.name]}
    move_player(watch.sim, **AWAY)
    watch.fly(60, lambda: cub.pilot.phase == "takeoff")
    assert cub.pilot.phase == "takeoff"
    assert not watch.mishaps


def test_it_goes_around_wide_of_a_winch_launch():
    watch = alive(aircraft="glider", only="Trainer")
    sim, (trainer,) = watch.sim, watch.traffic
    watch.fly(200, lambda: is_on_final(trainer, 900))
    move_player(sim, runway="36", launch="winch")
    sim.player.seat(ThermalPilot(sim.player.aircraft, sim.environment, sim.player.initial.controls))
    watch.fly(50)
    assert sim.player.motion.height_m > 200
    assert trainer.pilot.go_arounds == 1
    assert watch.aloft_m > 100


def test_it_gives_way_to_a_player_who_comes_head_on():
    watch = alive(only="Trainer")
    sim, (trainer,) = watch.sim, watch.traffic
    saved, own = sim.checkpoint(), sighting(trainer)
    watch.fly(20)
    meeting = sighting(trainer)
    sim.restore(saved)
    way = -own.velocity_m_s / abs(own.velocity_m_s)
    start_m = meeting.place_m - 20 * 52 * way
    move_player(sim, start_m, way, altitude_m=meeting.altitude_m, airspeed_m_s=52)
    player = sighting(watch.fly(20).sim.player)
    assert (
        math.hypot(abs(player.place_m - meeting.place_m), player.height_m - meeting.height_m) < 10
    )
    watch.fly(10)
    assert watch.aloft_m > 100
    move_player(sim, **AWAY)
    assert watch.fly(150, lambda: watch.landings).landings == {trainer.name: 1}


def test_it_stops_for_a_player_on_the_taxiway_whatever_they_swap_to():
    watch = alive(only="Cub", world=plane({"buildings": True}))
    sim, (cub,) = watch.sim, watch.traffic
    taxiways = cub.pilot.routine.taxiways
    move_player(sim, taxiways.strip.place_m(taxiways.hold_m), on_ground=True, engine=False)
    sim.swap_aircraft(shipped("jumbo"))
    watch.fly(50)
    assert cub.pilot.phase == "taxi out"
    assert watch.standstill_s > 20
    assert 2 < watch.aground_m < 20
    move_player(sim, **AWAY)
    assert "takeoff" in watch.fly(60).phases[cub.name]


def test_it_gives_up_its_takeoff_and_leaves_the_runway_when_the_player_blocks_it():
    watch = alive(only="Cub")
    sim, (cub,) = watch.sim, watch.traffic
    watch.fly(90, lambda: cub.motion.airspeed_m_s > 15)
    move_player(sim, sighting(cub).place_m + 150, on_ground=True)
    watch.fly(60)
    assert watch.phases[cub.name][3:] == [
        "takeoff",
        "rollout",
        "taxi in",
        "pulling off",
        "pulled off",
    ]
    assert abs(local_m(cub).imag) > 45 / 2 + cub.aircraft.shape.radius_m
    assert watch.aground_m > 10
    move_player(sim, **AWAY)
    assert "parked" in watch.fly(120, lambda: cub.pilot.phase == "parked").phases[cub.name]
    assert not watch.mishaps


def test_it_holds_short_for_a_player_on_final():
    watch = alive(start={"final": True}, only="Cub")
    watch.fly(50)
    assert watch.phases["Cub 2"] == ["taxi out", "holding"]


def test_it_keeps_clear_of_a_scenarios_own_traffic():
    tug = {"name": "Cub 2", "aircraft": "cub", "autopilot": "circuit", "start": {"runway": "36"}}
    keys = {"aircraft": "glider", "start": AWAY, "traffic": [tug], "physics": QUICK}
    populate(sim := crewed(gather(ScenarioFile.model_validate(keys))))
    watch = Watch(sim).fly(260, lambda: sim.vehicles[1].motion.landings)
    assert list(watch.phases) == ["Cub 3", "Trainer 2"]
    assert sim.vehicles[1].motion.landings == 1
    assert watch.aloft_m > 60
    assert watch.aground_m > 10
    assert not watch.mishaps


def test_gliders_land_beside_the_runway_when_the_thermals_die():
    watch = alive(only="Glider", start=AWAY | {"east_m": 300}, thermals_m_s=3, turbulence=0.3)
    watch.sim.environment.thermals["strength_m_s"] = 0
    watch.fly(600, lambda: all(each.motion.grounded_s > 20 for each in watch.traffic))
    assert watch.landings == {"Glider 2": 1, "Glider 3": 1}
    for glider in watch.traffic:
        past_m, right_m = watch.sim.world.runway("36").locate(glider.motion.position_ned_m)
        assert 0 < past_m < 1000
        assert 45 / 2 + glider.aircraft.shape.radius_m < abs(right_m) < 45 / 2 + 45
    assert watch.aloft_m > 50
    assert watch.aground_m > 5
    assert not watch.mishaps


def test_a_rewind_and_a_restart_give_the_same_flight():
    populate(sim := Simulation(free_flight("trainer", physics=Physics(**QUICK))))

    def flown_to(time_s):
        sim.run_to(time_s, lambda: False)
        return [(each.state.motion.tobytes(), each.controls) for each in sim.vehicles]

    early = flown_to(25.1)
    saved, first = sim.checkpoint(), flown_to(65)
    assert sim.vehicles[1].pilot.phase == "circuit"
    sim.restore(saved)
    assert flown_to(65) == first
    sim.restart()
    assert flown_to(25.1) == early


@pytest.mark.parametrize(
    ("start", "wind_m_s", "numbers"),
    [
        (AWAY, 2, {"18"}),
        ({"runway": "36"}, 2, {"36"}),
        ({"runway": "36", "final": True}, 2, {"36"}),
        ({"runway": "36"}, 6, set()),
    ],
)
def test_it_takes_off_into_wind_but_never_toward_the_player(start, wind_m_s, numbers):
    watch = alive(start=start, wind_m_s=wind_m_s, wind_from_deg=180)
    assert {each.pilot.pattern.strip.runway.number for each in watch.traffic} == numbers


def test_nothing_starts_near_the_player():
    usual = alive(thermals_m_s=3).traffic
    assert len(usual) == 4
    for own in map(sighting, usual):
        start = {"north_m": own.place_m.real, "east_m": own.place_m.imag}
        start |= {"altitude_m": own.altitude_m} if own.flying else {"on_ground": True}
        watch = alive(start=start, thermals_m_s=3).fly(0.2)
        assert len(watch.traffic) == 4
        assert min(watch.aloft_m, watch.aground_m) > 50
        assert watch.aloft_m > 400


CROSSED = plane({"buildings": True}, {"heading_deg": 90}, {"east_m": 70, "length_m": 90})


@pytest.mark.parametrize(
    ("world", "weather", "expected"),
    [
        ("ramp", {"thermals_m_s": 3}, []),
        (plane({}, slope_deg=10), {"thermals_m_s": 3}, []),
        (plane({"length_m": 10, "width_m": 2}), {}, []),
        (plane({"length_m": 90, "surface": "grass"}), {}, ["Foamie"]),
        (plane({"length_m": 350, "surface": "grass"}), {}, ["Cub", "Cub"]),
        (plane({"length_m": 10_000, "width_m": 500}), {}, ["Cub", "Trainer"]),
        (plane({"north_m": 1e7}, slope_deg=1), {"thermals_m_s": 3}, []),
        (CROSSED, {}, ["Cub", "Trainer"]),
        ("flat", {"wind_m_s": 9, "turbulence": 0.6, "thermals_m_s": 3}, ["Trainer", "Trainer"]),
        ("flat", {"wind_m_s": 150, "turbulence": 1, "thermals_m_s": 15}, []),
        ("flat", {"thermals_m_s": 3, "cloud_base_m": 200}, ["Cub", "Trainer"]),
    ],
)
def test_only_what_suits_the_world_and_the_weather_flies(world, weather, expected):
    watch = alive(world, start={"east_m": 2500}, **weather).fly(5)
    assert kinds(watch) == expected
    assert not watch.mishaps


def test_on_real_elevation_it_turns_away_from_a_mountain(tmp_path):
    heights_m = np.full((256, 256), 30, np.uint16)
    heights_m[:, :120], heights_m[:, 140:] = 900, 0  # to the west, and the sea to the east
    Image.fromarray(heights_m).save(tmp_path / "coast.png")
    terrain = {"kind": "heightmap", "file": str(tmp_path / "coast.png"), "width_m": 12_000}
    watch = alive(plane({}, **terrain), start={"runway": "36"}, only="Trainer")
    (trainer,) = watch.traffic
    assert trainer.pilot.pattern.side == 1
    move_player(watch.sim, 200 + 100j, on_ground=True)
    assert watch.fly(200, lambda: watch.landings).landings == {trainer.name: 1}
    assert not watch.mishaps


def test_a_plan_from_the_cache_gives_the_same_flight(tmp_path, monkeypatch):
    sims = [Simulation(free_flight("trainer")) for _ in range(2)]
    monkeypatch.setattr("game.files.cache.cache_folder", lambda: tmp_path)
    for sim in sims:
        populate(sim)
        monkeypatch.setattr("game.pilots.traffic.populate._plan", None)
        while sim.time_s < 5:
            sim.step(120)
    planned, from_cache = ([each.state.motion.tobytes() for each in sim.vehicles] for sim in sims)
    assert len(planned) == 6 and from_cache == planned
