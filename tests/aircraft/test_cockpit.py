from functools import cache

import numpy as np
import pytest

from game.aircraft.mesh.assembly import build_mesh
from game.aircraft.mesh.builder import BLADE, CLEAR, PANEL
from game.aircraft.mesh.rig import INPUTS
from game.aircraft.mesh.skin import section_of
from game.physics.records import new_state
from tests.support.flying import SHIPPED, built, data_of, shipped, simulation_of
from tests.support.meshes import first_hit, placed_m

MODELS = "discus", "ds-racer", "foamie", "slope-wing"
MANNED = [name for name in SHIPPED if name not in MODELS]


@cache
def mesh_of(name):
    return build_mesh(shipped(name), fine=name in ("trainer", "glider", "car"))


def opaque(mesh):
    outside = mesh.solid[~np.isin(mesh.solid["finish"][:, 3], (BLADE, CLEAR))]
    return np.concatenate([mesh.cabin, outside])


@pytest.mark.parametrize("name", [name for name in MANNED if name != "car"])
def test_the_runway_is_in_sight_on_final(name):
    sim = simulation_of(name, start={"final": True})
    sim.advance(sim.player.initial.controls, 1)
    mesh, under_rad = mesh_of(name), sim.player.motion.alpha_rad + np.radians(1)
    assert first_hit(opaque(mesh), mesh.eye_m, (np.cos(under_rad), 0, np.sin(under_rad))) is None


@pytest.mark.parametrize("name", MANNED)
def test_the_pilot_sees_all_of_every_dial_without_turning(name):
    mesh = mesh_of(name)
    sheet = mesh.cockpit.sheet
    for cell in sheet.cells:
        for x, y in ((0, 34), (0, -34), (-25, -25), (25, -25)):
            sight_m = sheet.place_m(cell.x + x, cell.y + y) - mesh.eye_m
            assert first_hit(mesh.cabin, mesh.eye_m, sight_m)["finish"][3] == PANEL
            assert np.all(np.abs(sight_m[1:] / sight_m[0]) < (0.95, 0.78))


@pytest.mark.parametrize(("name", "up"), [("trainer", 0.15), ("aerobat", -0.3), ("twin", -0.2)])
def test_the_wing_is_seen_from_the_seat(name, up):
    mesh = mesh_of(name)
    tip_m = shipped(name).shape.wing[1].point_m(0.7, 0.5)
    assert np.sign(mesh.eye_m[2] - tip_m[2]) == np.sign(up)
    assert first_hit(opaque(mesh), mesh.eye_m, tip_m - mesh.eye_m)["position_m"][1] < -1


def test_the_cockpit_suits_the_kind():
    def instruments(name):
        return [cell.instrument for cell in mesh_of(name).cockpit.sheet.cells]

    assert [instruments(name).count("rpm") for name in ("glider", "cub", "twin", "jumbo")] == [
        0,
        1,
        2,
        4,
    ]
    assert [name for name in MANNED if "variometer" in instruments(name)] == ["glider", "racer"]
    steering = [mesh_of(name).cockpit.steered_by for name in ("cub", "trainer", "car")]
    assert steering == ["stick", "yoke", "wheel"]
    assert [build_mesh(shipped(name), fine=False).cockpit for name in MODELS] == [None] * 4


@pytest.mark.parametrize(
    ("name", "control", "axis", "sign"),
    [
        ("cub", "elevator", 0, -1),
        ("cub", "aileron", 1, 1),
        ("cub", "throttle", 0, 1),
        ("trainer", "elevator", 0, -1),
        ("trainer", "flaps", 0, -1),
        ("glider", "airbrake", 0, -1),
        ("glider", "slip", 1, -1),  # wind from the right blows the string to the left
        ("car", "steering", 1, 1),
        ("car", "brake", 0, 1),
    ],
)
def test_the_top_of_each_control_moves_the_way_that_a_hand_would_move_it(name, control, axis, sign):
    rest_m, motion_m = moved(name, control)
    moving = np.flatnonzero(np.abs(motion_m).max(axis=1) > 1e-4)
    assert sign * motion_m[moving[rest_m[moving, 2].argmin()], axis] > 0.02


def test_right_rudder_pushes_the_right_pedal_and_right_aileron_lowers_the_right_horn():
    for control, axis in (("rudder", 0), ("aileron", 2)):
        rest_m, motion_m = moved("trainer", control)
        moving = np.flatnonzero(np.abs(motion_m).max(axis=1) > 1e-4)
        left, right = moving[rest_m[moving, 1].argmin()], moving[rest_m[moving, 1].argmax()]
        assert motion_m[left, axis] < -0.02 < 0.02 < motion_m[right, axis]


def moved(name, control):
    mesh, state = mesh_of(name), new_state(shipped(name).model)
    turns, legs = np.zeros(len(state.engines)), state.legs
    rows = mesh.rig.pose(state, state.panels_rad, turns, legs["rise_m"], legs["spin_rad"])
    rest_m = placed_m(mesh.cabin, rows)
    mesh.rig.move_controls(rows, [0.6 * (each == control) for each in INPUTS])
    return rest_m, placed_m(mesh.cabin, rows) - rest_m


@pytest.mark.parametrize(
    ("window", "eye_m"),
    [
        ({"forward_m": [0.3, 0.3]}, None),
        ({"forward_m": [90, 80]}, [1.66, 0, 0]),
        ({}, [-0.4, 0, -9]),
    ],
)
def test_any_window_and_any_eye_give_a_sound_model(window, eye_m):
    data = data_of("trainer") | {"eye_m": eye_m}
    data["body"][0]["window"] = [window]
    mesh = build_mesh(built({key: value for key, value in data.items() if value}), bool(eye_m))
    for vertices in (mesh.solid, mesh.cabin, mesh.pilot, mesh.letters):
        assert np.isfinite(vertices.view(np.float32)).all()


@pytest.mark.parametrize("name", ["trainer", "jumbo", "twin"])
def test_the_cabin_stays_inside_the_fuselage(name):
    mesh = mesh_of(name)
    points_m = mesh.cabin["position_m"].astype(float)
    assert section_of(mesh.cockpit.shell, points_m[:, 0]).level(points_m).max() < 1.04
