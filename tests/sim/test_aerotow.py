import numpy as np
import pytest

from game.api import Flight
from game.errors import UserError
from game.physics import attitude
from game.physics.air import GRAVITY_M_S2
from game.pilots.crew import seat_pilots
from game.sim.commands import Controls
from game.sim.events import Crash, Release, Touchdown
from game.sim.pilot import HeldControls
from game.sim.rope import hook_of
from game.view.cables import sag_m
from tests.support.flying import built, data_of, fly, shipped, simulation_of, tracks_of

WEIGHT_N = shipped("glider").mass_kg * GRAVITY_M_S2


def towed(world="flat", start=None, **keys):
    start = {"runway": "", "launch": "aerotow", **(start or {})}
    seat_pilots(sim := simulation_of("glider", world, start=start, **keys))
    return sim


def releases(track):
    return {each.vehicle: each.cause for each in track.events if isinstance(each, Release)}


def test_the_glider_is_towed_to_its_height_in_a_gusty_crosswind_and_the_tug_lands():
    weather = {"wind_m_s": 3, "wind_from_deg": 290, "turbulence": 0.2, "thermals_m_s": 3}
    sim = towed(
        "hills", {"runway": "Lakeside"}, autopilot="thermal", weather=weather, duration_s=450
    )
    glider, tug = tracks_of(sim)
    on_tow = glider.log["rope_m"] > 0
    assert glider.altitude_m[on_tow].max() - glider.altitude_m[0] == pytest.approx(500, abs=3)
    assert releases(glider) == {"": "released", "tug": "dropped"}
    pull = glider.cable_n[on_tow & (glider.height_m > 20)] / WEIGHT_N
    # The glider's drag, and its weight along a climb of about one in nine.
    assert pull.mean() == pytest.approx(1 / 30 + 0.11, abs=0.02)
    assert 0.05 < pull.min() < pull.max() < 0.3
    assert tug.cable_n == pytest.approx(glider.cable_n)
    assert not glider.cable_n[~on_tow].any()
    assert np.abs(tug.roll_deg[on_tow]).max() < 20
    assert np.abs(glider.roll_deg[(glider.on_ground == 1) & on_tow]).max() < 3
    past_m, right_m = sim.world.runway("Lakeside").locate(tug.log["position_ned_m"][-1])
    assert (0 < past_m < 2400, abs(right_m) < 10, tug.ground_speed_m_s[-1] < 0.1) == (True,) * 3
    assert [each.vehicle for each in tug.events if isinstance(each, Touchdown)] == ["tug"]
    assert (glider.damage[-1], tug.damage[-1]) == (0, 0)


@pytest.mark.parametrize(("tug", "rate_hz"), [("tug", 5)])
def test_other_tugs_and_low_rates_tow_too(tug, rate_hz):
    start = {"tug": tug, "release_height_m": 60}
    sim = towed(start=start, autopilot="thermal", physics={"rate_hz": rate_hz})
    events = sim.run_to(200, lambda: not sim.player.motion.on_cable)
    assert events == [Release("", "released"), Release("tug", "dropped")]
    assert sim.player.motion.height_m == pytest.approx(60, abs=2)


def test_the_slack_is_taken_up_gently_once_the_brake_is_off():
    glider, tug = tracks_of(towed(duration_s=24, input=[{"brake": 1}, {"at_s": 12, "brake": 0}]))
    assert np.ptp(tug.north_m[tug.time_s < 12]) < 0.2
    taut = np.argmax(glider.cable_n > 0)
    assert tug.north_m[taut] - tug.north_m[0] == pytest.approx(3, abs=0.3)
    assert tug.ground_speed_m_s[taut] < 1.5
    assert np.ptp(glider.north_m[:taut]) < 0.05
    assert glider.cable_n.max() < 0.35 * WEIGHT_N
    assert glider.ground_speed_m_s[-1] > 5


def test_a_glider_that_climbs_too_high_lifts_the_tugs_tail_and_is_let_go():
    sim = towed(autopilot="thermal")
    sim.run_to(60)
    glider, tug = sim.vehicles
    level_rad = attitude.to_angles(tug.motion.attitude)[1]
    while glider.motion.on_cable and sim.time_s < 70:
        sim.advance(glider.controls._replace(elevator=0.45))
    assert glider.motion.position_ned_m[2] < tug.motion.position_ned_m[2] - 8
    assert attitude.to_angles(tug.motion.attitude)[1] < level_rad - 0.03
    assert tug.controls.release == 1
    assert not [each for each in sim.run_to(sim.time_s + 5) if isinstance(each, Crash)]


def test_a_tug_that_runs_out_of_runway_lets_go_and_stops():
    world = {"runway": [{"length_m": 260, "surface": "grass"}]}
    glider, tug = tracks_of(towed(world, {"tug": "cub"}, autopilot="thermal", duration_s=90))
    assert releases(glider) == {"": "dropped", "tug": "released"}
    assert (glider.crashed[-1], tug.crashed[-1], tug.height_m.max() < 2) == (0, 0, True)
    assert tug.ground_speed_m_s[-1] < 0.1


def test_letting_go_drops_no_payload():
    data = data_of("glider") | {"payload": [{"mass_kg": 5, "position_m": [0, 0, 0.5]}]}
    pulls = [{"at_s": 1, "release": 1}, {"at_s": 2, "release": 2}]
    flown = fly(data, start={"launch": "aerotow"}, input=pulls, duration_s=3)
    assert flown.mass_kg[0] - flown.mass_kg[[0, 180, -1]] == pytest.approx([0, 0, 5])


def in_a_vacuum(parting_m_s, rate_hz=120):
    """The two on their rope, far above the air, falling freely with no engine."""
    sim = towed(physics={"rate_hz": rate_hz})
    for vehicle in sim.vehicles:
        vehicle.initial = vehicle.initial._replace(engine_on=False)
        vehicle.state.engines[:] = 0
        vehicle.motion.position_ned_m[2] -= 2e6
        vehicle.motion.on_ground = False
        vehicle.seat(HeldControls(Controls()))
    sim.vehicles[1].motion.velocity_ned_m_s = parting_m_s
    return sim


def momenta_and_energy(sim):
    """Linear and angular momentum, and the energy in motion and in the rope, as seen falling."""
    linear, angular, energy_j = np.zeros(3), np.zeros(3), 0.0
    for vehicle in sim.vehicles:
        motion, inertia = vehicle.motion, vehicle.state.balance[0]["inertia_kg_m2"]
        fall = np.array([0, 0, GRAVITY_M_S2 * sim.time_s])
        velocity, rates = motion.velocity_ned_m_s - fall, motion.rates_body_rad_s
        place_m = motion.position_ned_m - fall * sim.time_s / 2 + (0, 0, 2e6)
        linear += motion.mass_kg * velocity
        angular += attitude.to_matrix(motion.attitude) @ inertia @ rates
        angular += motion.mass_kg * np.cross(place_m, velocity)
        energy_j += (motion.mass_kg * velocity @ velocity + rates @ inertia @ rates) / 2
    (rope,) = sim.ropes
    line_m = hook_of(rope.tug.motion)[0] - hook_of(rope.glider.motion)[0]
    stretch_m = np.linalg.norm(line_m) - 60
    energy_j += rope.stiffness_n_m * max(stretch_m, 0) ** 2 / 2
    return linear, angular, energy_j, line_m, stretch_m


@pytest.mark.parametrize("rate_hz", [10, 30, 120])
@pytest.mark.parametrize("parting_m_s", [(3, 0, 0), (2, 4, -3), (0, 7, 0)], ids=str)
def test_a_rope_keeps_momentum_and_never_pushes_or_adds_energy(parting_m_s, rate_hz):
    sim = in_a_vacuum(parting_m_s, rate_hz)
    linear, angular, first_j, _, _ = momenta_and_energy(sim)
    least_j, tensions_n = first_j, []
    for _ in range(8 * rate_hz):
        sim.step()
        now = momenta_and_energy(sim)
        assert now[0] == pytest.approx(linear, abs=1e-5)
        assert now[1] == pytest.approx(angular, abs=1e-3 * np.linalg.norm(linear) * 60)
        assert now[2] < least_j + 1e-5 * first_j
        assert sim.player.motion.rope_ned_n @ now[3] >= 0
        assert not sim.player.motion.cable_n or now[4] > -0.2
        least_j, tensions_n = min(least_j, now[2]), [*tensions_n, sim.player.motion.cable_n]
    assert (tensions_n[0], max(tensions_n) > 300, least_j < first_j) == (0, True, True)


def test_a_snatch_breaks_the_weak_link():
    sim = in_a_vacuum((15, 0, 0))
    glider, _ = tracks_of(sim, lambda: sim.time_s > 2)
    assert releases(glider) == {"": "broke", "tug": "broke"}
    assert glider.cable_n.max() == pytest.approx(1.3 * WEIGHT_N, rel=0.1)


def test_a_winch_cable_has_its_tension_too():
    flown = fly("glider", start={"runway": "", "launch": "winch"}, autopilot="thermal")
    assert 0.6 * WEIGHT_N < flown.cable_n.max() <= 1.3 * WEIGHT_N + 1e-6
    assert (flown.cable_n[-1], releases(flown)) == (0, {"": "released"})


def test_the_drawn_sag_has_the_ropes_length_when_slack_and_shrinks_with_tension():
    along = np.linspace(0, 1, 1000)
    dips_m = 4 * sag_m(57, 60, 0.045, 0) * along * (1 - along)
    assert np.hypot(57 * np.diff(along), np.diff(dips_m)).sum() == pytest.approx(60, rel=0.003)
    assert sag_m(60.5, 60, 0.045, 600) == pytest.approx(
        0.045 * 9.81 * 60.5**2 / (8 * 600), rel=1e-3
    )


def test_a_script_can_be_towed():
    flight = Flight("glider", launch="aerotow")
    assert flight.fly(14)["cable_n"].max() > 0.1 * WEIGHT_N
    assert flight.fly(1, release=1)["cable_n"].max() == 0


@pytest.mark.parametrize(
    ("start", "words"),
    [
        ({"tug": "glider"}, "start.tug: Glider needs an engine and wheels"),
        ({"tug": "car"}, "start.tug: .* has no wing"),
        ({"tug": "nothing"}, "start.tug: "),
        ({"launch": "winch", "tug": "cub"}, "`tug` is for an aerotow"),
        ({"release_height_m": 0}, "release_height_m"),
        ({"altitude_m": 100}, "leaves no room"),
    ],
)
def test_a_tow_that_cannot_be_is_explained(start, words):
    with pytest.raises(UserError, match=words):
        towed(start=start)


def test_an_aircraft_that_is_edited_on_tow_stays_on_it():
    sim = towed(autopilot="thermal")
    sim.run_to(40)
    data = data_of("glider")
    data["mass"]["mass_kg"] += 60
    sim.swap_aircraft(built(data))
    assert sim.run_to(60) == []
    assert sim.player.motion.cable_n > 0.12 * WEIGHT_N


@pytest.mark.parametrize("other", ["slope-wing", "glider"])
def test_the_tug_stands_to_suit_an_edited_glider_after_a_restart(other):
    first = "glider" if other == "slope-wing" else "slope-wing"
    seat_pilots(sim := simulation_of(first, start={"launch": "aerotow"}))
    sim.swap_aircraft(shipped(other))
    sim.restart()
    fresh = simulation_of(other, start={"launch": "aerotow"})
    assert sim.vehicles[1].state.motion.tobytes() == fresh.vehicles[1].state.motion.tobytes()


def test_traffic_that_is_named_like_a_tug_is_not_roped():
    other = {"name": "tug tug", "aircraft": "cub"}
    assert [(each.glider.name, each.tug.name) for each in towed(traffic=[other]).ropes] == [
        ("", "tug")
    ]


def test_a_pilot_who_cannot_fly_a_tow_is_refused():
    with pytest.raises(UserError, match="can't fly a tow"):
        towed(autopilot="circuit")
