from functools import lru_cache

import numpy as np
import pytest

from game.aircraft.loading import load_aircraft
from game.aircraft.mesh.assembly import build_mesh
from game.aircraft.mesh.builder import BLADE, CLEAR
from game.aircraft.tunnel import Tunnel
from game.physics.records import new_state
from game.sim.commands import Controls
from game.sim.snapshot import interpolate
from tests.support import SAMPLES
from tests.support.flying import SHIPPED, built, data_of, shipped, simulation_of
from tests.support.meshes import placed_m

mesh_of = lru_cache(maxsize=1)(build_mesh)


@pytest.mark.parametrize("name", SHIPPED)
def test_the_model_is_finite_and_fills_the_hull(name):
    aircraft = shipped(name)
    solid = build_mesh(aircraft).solid
    assert np.isfinite(solid.view(np.float32)).all()
    airframe_m = solid["position_m"][solid["finish"][:, 3] != BLADE]
    touching_m = np.vstack([aircraft.model.hull["position_m"], aircraft.model.wheels["bottom_m"]])
    size_m, hull_m = np.ptp(airframe_m, axis=0), np.ptp(touching_m, axis=0)
    assert size_m == pytest.approx(hull_m, abs=0.08 * aircraft.shape.radius_m)


def test_a_longer_wing_in_the_file_is_a_longer_wing_in_the_picture():
    data = data_of("trainer")
    data["surface"][0]["sections"][-1]["leading_edge_m"][1] = 8
    assert build_mesh(built(data)).solid["position_m"][:, 1].max() == pytest.approx(8, abs=0.1)


def test_files_with_no_body_still_have_something_to_draw():
    assert len(build_mesh(built({"mass": {"mass_kg": 2}})).solid) >= 36
    nose_m = build_mesh(load_aircraft(SAMPLES / "example.toml")).solid["position_m"][:, 0].max()
    assert nose_m > 2


@pytest.mark.parametrize(
    ("control", "side", "axis", "sign"),
    [("elevator", 1, 2, -1), ("aileron", 1, 2, -1), ("aileron", -1, 2, 1), ("rudder", 0, 1, 1)],
)
def test_trailing_edges_move_as_on_a_real_aircraft(control, side, axis, sign):
    aircraft = shipped("trainer")
    tunnel = Tunnel(aircraft.model, 1.225)
    tunnel.loads(30, **{control: 1})
    motion_m = posed_m(aircraft, tunnel.state) - build_mesh(aircraft).solid["position_m"]
    rest_m = build_mesh(aircraft).solid["position_m"]
    chosen = (np.abs(motion_m).max(axis=1) > 1e-5) & (rest_m[:, 1] * side >= 0)
    assert sign * motion_m[chosen, axis].mean() > 0.01


def posed_m(aircraft, state):
    """The vertices as aircraft.vert places them."""
    mesh, legs = mesh_of(aircraft), state.legs
    turns = np.zeros(len(state.engines))
    rows = mesh.rig.pose(state, state.panels_rad, turns, legs["rise_m"], legs["spin_rad"])
    return placed_m(mesh.solid, rows)


@pytest.mark.parametrize("name", ["cub"])
def test_drawn_wheels_stand_on_the_ground_through_a_hard_bump_and_a_turn(name):
    sim = simulation_of(name, "ramp", start={"on_ground": True, "heading_deg": 70})
    sim.player.motion.velocity_ned_m_s[2] = 2.5
    rises_m = []
    for _ in range(36):
        sim.advance(Controls(rudder=1, throttle=0.8), 5)
        snapshot = interpolate(sim.player.state, sim.player.state, 1.0, Controls())
        state = sim.player.state._replace(legs=sim.player.state.legs.copy())
        state.legs["rise_m"] = snapshot.wheel_rises_m
        points_m = (
            snapshot.position_ned_m + posed_m(sim.player.aircraft, state) @ snapshot.to_world.T
        )
        heights_m = -points_m[:, 2] - points_m[:, 0] * np.tan(np.radians(10))
        assert heights_m.min() > -0.005
        assert heights_m.min() < 0.01 or not sim.player.motion.on_ground
        rises_m.append(state.legs["rise_m"][0])
    assert np.ptp(rises_m) > 0.05
    assert np.abs(sim.player.state.legs["spin_rad"]).min() > 0.1
    assert np.abs(sim.player.state.legs["steer_rad"]).max() > 0.15


def test_main_legs_swing_inward_and_a_nose_leg_aft():
    aircraft = shipped("twin")
    state, rest_m = new_state(aircraft.model), mesh_of(aircraft).solid["position_m"]
    state.motion["gear"] = 0.3
    motion_m = posed_m(aircraft, state) - rest_m
    right, left, nose = (
        motion_m[np.linalg.norm(rest_m - bottom_m, axis=1).argmin()]
        for bottom_m in aircraft.model.wheels["bottom_m"]
    )
    assert max(right[1], -left[1], nose[0]) < -0.8
    assert max(right[2], left[2], nose[2]) < -0.5


def test_a_bare_fuselage_gets_stripes_unless_its_file_asks_for_none():
    def colors(data):
        return len(np.unique(build_mesh(built(data), fine=False).solid["finish"], axis=0))

    data = data_of("v-tail")
    striped = colors(data)
    data["body"][0]["paint"] = []
    assert colors(data) == striped - 2


def test_glass_is_clear_only_where_there_is_somebody_behind_it():
    for name, manned in (("cub", True), ("foamie", False)):
        mesh = build_mesh(shipped(name), fine=False)
        clear = (mesh.solid["finish"][:, 3] == CLEAR).any()
        assert clear == bool(len(mesh.pilot)) == bool(len(mesh.letters)) == manned
