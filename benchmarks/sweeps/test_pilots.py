"""The long cases of `tests/pilots`."""

import numpy as np

from benchmarks.sweeps.widening import cases, widened
from benchmarks.traffic_hour import Watch, beside_the_runway
from game.pilots.crew import crewed
from game.pilots.traffic.populate import populate
from game.sim.events import Crash, Damage, Touchdown
from game.sim.free_flight import free_flight
from game.sim.scenario import Physics, gather
from game.sim.simulation import Simulation
from tests.pilots import test_assists, test_circuit, test_roll_out, test_soaring
from tests.pilots.test_assists import POWERED, WINGED
from tests.pilots.test_traffic import QUICK
from tests.support.flying import SHIPPED

test_every_aircraft_stops_straight_on_the_runway = widened(
    test_roll_out.test_every_aircraft_stops_straight_on_the_runway,
    cases("crosswind", [0, 0.3, -0.2]),
    cases("name", [name for name in SHIPPED if name != "car"]),
)


test_heading_and_altitude_hold_work_for_any_aircraft = widened(
    test_assists.test_heading_and_altitude_hold_work_for_any_aircraft, cases("name", POWERED)
)


test_mouse_aim_flies_where_it_points = widened(
    test_assists.test_mouse_aim_flies_where_it_points, cases("name", POWERED)
)


test_the_button_levels_the_wings_from_a_steep_dive = widened(
    test_assists.test_the_button_levels_the_wings_from_a_steep_dive, cases("name", WINGED)
)


test_the_stall_guard_holds_a_full_pull_short_of_the_stall = widened(
    test_assists.test_the_stall_guard_holds_a_full_pull_short_of_the_stall, cases("name", WINGED)
)


test_the_autopilot_flies_a_circuit_and_stops_on_the_runway = widened(
    test_circuit.test_the_autopilot_flies_a_circuit_and_stops_on_the_runway,
    cases("rate_hz", [30, 60, 120]),
    cases(("wind_m_s", "wind_from_deg"), [(0, 0), (5.14, 90), (5.14, 270)]),
)


test_the_rest_of_the_fleet_takes_off_and_lands_unharmed = widened(
    test_circuit.test_the_rest_of_the_fleet_takes_off_and_lands_unharmed,
    cases("name", ["aerobat", "navion", "skyhawk", "jumbo"]),
)


def test_a_tow_shares_the_airfield_with_the_traffic_and_the_tug_clears_the_runway():
    scenario = free_flight("glider", where="aerotow")
    start = scenario.file.start.model_copy(update={"release_height_m": 350.0})
    sim = crewed(gather(scenario.file.model_copy(update={"start": start, "autopilot": "thermal"})))
    populate(sim)
    events = sim.run_to(420, lambda: False)
    assert not [each for each in events if isinstance(each, Crash | Damage) and each.vehicle]
    tug = sim.vehicles[1].motion
    assert sim.world.runway("").locate(tug.position_ned_m)[1] < -50
    assert np.linalg.norm(tug.velocity_ned_m_s) < 0.1
    later = sim.run_to(1000, lambda: False)
    assert {"Cub 2", "Trainer 2"} & {each.vehicle for each in later if isinstance(each, Touchdown)}


def test_in_other_land_it_leaves_a_runway_that_hills_shut_in_for_a_grass_strip():
    populate(sim := Simulation(beside_the_runway(4, physics=Physics(**QUICK))))
    del sim.vehicles[3:]
    watch = Watch(sim)
    assert {each.pilot.pattern.strip.runway.table.name for each in watch.traffic} == {"Meadow"}
    watch.fly(600, lambda: all("parked" in each for each in watch.phases.values()))
    assert all("parked" in each for each in watch.phases.values())
    assert not watch.mishaps
    assert watch.aloft_m > 100
    assert watch.aground_m > 10


test_the_glider_gains_300_m_in_a_thermal = widened(
    test_soaring.test_the_glider_gains_300_m_in_a_thermal, cases("wind_m_s", [0, 4])
)
