import numpy as np
import pygame
import pytest

from game.aircraft.mesh.assembly import build_mesh, cached_mesh
from game.choices import CAMERAS
from game.physics.ground import ground_altitude
from game.physics.scenery import TALLEST_TREE_M, list_trees
from game.sim.commands import Controls
from game.sim.snapshot import copy_state, interpolate
from game.view.camera import Camera
from game.view.effects import Effects
from tests.support.flying import simulation_of


def frames(sim, controls, count):
    for _ in range(count):
        sim.advance(controls, 6)
        state = copy_state(sim.player.state)
        yield interpolate(state, state, 1.0, controls)


@pytest.mark.parametrize("name", CAMERAS)
@pytest.mark.parametrize("aircraft", ["foamie", "aerobat"])
def test_no_camera_goes_underground_or_loses_the_aircraft(name, aircraft):
    start = {"altitude_m": 25, "airspeed_m_s": 30, "roll_deg": 150, "heading_deg": 200}
    sim = simulation_of(aircraft, {"terrain": {"slope_deg": 30}}, start=start)
    camera = Camera(cached_mesh(sim.player.aircraft, True), sim.world, sim.environment)
    camera.name = name
    camera.drag(0, -0.4)
    for snapshot in frames(sim, Controls(elevator=0.04), 400):
        view = camera.follow(snapshot, 0.05)
        assert -view.position_m[2] > ground_altitude(sim.environment, *view.position_m[:2])
        assert view.up @ view.forward == pytest.approx(0, abs=1e-6)
        assert view.inside or view.project(
            snapshot.position_ned_m - view.position_m, 2, 2
        ) == pytest.approx((1, 1), abs=0.7)
    assert sim.player.over


def test_the_ground_pilot_stands_still_and_zooms_in():
    sim = simulation_of("foamie", start={"launch": "hand"})
    camera = Camera(build_mesh(sim.player.aircraft), sim.world, sim.environment)
    camera.name = "ground"
    views = [camera.follow(each, 0.05) for each in frames(sim, sim.player.initial.controls, 200)]
    assert np.array_equal(views[0].position_m, views[-1].position_m)
    assert views[0].fov_deg > 5 * views[-1].fov_deg


def test_the_head_turns_in_the_cockpit_and_the_panel_stays_put(game):
    running = game(size=(480, 270))
    running.tap("C")
    assert {"KNOTS", "FEET", "RPM × 100"} <= set(running.display.canvas.words)
    ahead = running.pixels()
    running.post(pygame.MOUSEMOTION, pos=(0, 0), rel=(30, 0), buttons=(1, 0, 0))

    def attitude_sky_x(pixels):
        red, _, blue = pixels[160:200, 125:355].transpose(2, 0, 1)
        return np.nonzero((blue > 180) & (red < 80))[1].mean()

    assert attitude_sky_x(running.pixels()) == pytest.approx(attitude_sky_x(ahead) - 51, abs=6)
    running.tap("C", "C", "C", "C", "C", "C")
    running.key("L", True)
    running.run(0.5)
    assert np.abs(running.pixels() - ahead).mean() > 15


@pytest.mark.parametrize(
    ("aircraft", "start", "controls", "expected"),
    [
        ("aerobat", {}, Controls(throttle=1), False),
        ("aerobat", {}, Controls(smoke=1), True),
        ("aerobat", {}, Controls(elevator=0.5), True),
        ("trainer", {"altitude_m": 1.7, "airspeed_m_s": 24, "trim": False}, Controls(), True),
        ("trainer", {"altitude_m": 9, "pitch_deg": -50}, Controls(), True),
    ],
)
def test_smoke_vapor_tires_and_crashes_leave_something_in_the_air(
    aircraft, start, controls, expected
):
    sim = simulation_of(aircraft, start=start)
    effects = Effects(sim.player.aircraft, sim.environment, 1.0)
    for snapshot in frames(sim, controls, 16):
        effects.follow(snapshot)
    assert (
        len(effects.sprites(snapshot, snapshot.position_ned_m - 50, inside=True)) > 5
    ) == expected


def test_the_camera_climbs_over_the_trees_that_a_wreck_lies_in():
    start = {"north_m": -1400, "east_m": 4200, "airspeed_m_s": 40, "pitch_deg": -30, "trim": False}
    sim = simulation_of(world="hills", start=start)
    camera = Camera(build_mesh(sim.player.aircraft), sim.world, sim.environment)
    trees = np.empty((64, 4))
    list_trees(sim.environment, -90, 260, 8, trees)
    sim.player.motion.position_ned_m = trees[0, 0] - 12, trees[0, 1], -trees[0, 2] - 15
    views = [camera.follow(each, 0.05) for each in frames(sim, Controls(), 80)]
    assert "a tree" in sim.player.ending.message
    north_m, east_m, down_m = views[-1].position_m
    assert -down_m > ground_altitude(sim.environment, north_m, east_m) + TALLEST_TREE_M


def camera_of(sim, name="chase"):
    camera = Camera(build_mesh(sim.player.aircraft), sim.world, sim.environment)
    camera.name = name
    return camera


def seen_at(view, place_m):
    """Across and down, from 0 to 1."""
    return view.project(place_m - view.position_m, 1, 1)


@pytest.mark.parametrize("aircraft", ["trainer", "cub", "glider", "warbird", "jumbo"])
def test_on_final_the_runway_shows_over_the_aircraft(aircraft):
    sim = simulation_of(aircraft, start={"final": True})
    camera, runway, gaps = camera_of(sim), sim.world.runways[0], []
    aim_m = np.append(runway.place_m(runway.aiming_m), 0)
    for snapshot in frames(sim, sim.player.initial.controls, 1200):
        view = camera.follow(snapshot, 0.05)
        to_go_m = aim_m[0] - snapshot.position_ned_m[0]
        if min(2 * snapshot.readings.height_m, to_go_m / 12) < camera.mesh.radius_m:
            break
        if round(20 * snapshot.time_s) % 20 == 0 and snapshot.readings.height_m < 80:
            skin_m = camera.mesh.solid["position_m"] @ snapshot.to_world.T
            rays = skin_m + snapshot.position_ned_m - view.position_m
            top = rays[np.argmax(rays @ view.up / (rays @ view.forward))]
            gaps.append(view.project(top, 1, 1)[1] - seen_at(view, aim_m)[1])
    assert len(gaps) > 5
    assert min(gaps) > (0.05 if aircraft == "glider" else 0.12)  # which arrives high


def test_the_chase_camera_widens_with_speed_and_the_aircraft_rides_up_in_a_pull():
    def after(airspeed_m_s, elevator):
        sim = simulation_of("aerobat", start={"airspeed_m_s": airspeed_m_s, "altitude_m": 900})
        camera, held = camera_of(sim), sim.player.initial.controls
        for snapshot in frames(sim, held._replace(elevator=elevator), 24):
            view = camera.follow(snapshot, 0.05)
        return view.fov_deg, seen_at(view, snapshot.position_ned_m)[1]

    (slow_deg, _), (fast_deg, level), (_, pulling) = after(35, 0), after(80, 0), after(80, 0.25)
    assert fast_deg > slow_deg + 7
    assert pulling < level - 0.05


@pytest.mark.parametrize(
    ("controls", "axis", "way"),
    [({"elevator": 0.3}, 2, 1), ({"elevator": -0.3}, 2, -1), ({"rudder": 1}, 1, -1)],
)
def test_g_moves_the_head_a_little(controls, axis, way):
    sim = simulation_of("aerobat", start={"airspeed_m_s": 75, "altitude_m": 900})
    camera, held, shifts_m = camera_of(sim, "cockpit"), sim.player.initial.controls, []
    for now in (held, held._replace(**controls)):
        for snapshot in frames(sim, now, 16):
            eye_m = camera.follow(snapshot, 0.05).position_m - snapshot.position_ned_m
        shifts_m.append(eye_m @ snapshot.to_world - camera.mesh.eye_m)
    assert np.abs(shifts_m[0]).max() < 0.002
    assert 0.01 < way * shifts_m[1][axis] < 0.05
