import numpy as np
import pytest

from game.aircraft.loading import load_aircraft
from game.aircraft.mesh.assembly import build_mesh
from game.aircraft.tunnel import Tunnel
from tests.support import SAMPLES
from tests.support.flying import SHIPPED, built, data_of, shipped


@pytest.mark.parametrize("name", SHIPPED)
def test_the_model_is_finite_and_fills_the_hull(name):
    aircraft = shipped(name)
    solid = build_mesh(aircraft).solid
    assert np.isfinite(solid.view(np.float32)).all()
    size_m, hull_m = np.ptp(solid["position_m"], axis=0), np.ptp(aircraft.shape.extremes_m, axis=0)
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
    solid = build_mesh(aircraft).solid
    angles = np.concatenate([[0], tunnel.state.panels_rad, np.zeros(64)])
    angle = angles[solid["joint"][:, 0].astype(int), None]
    motion = angle * np.cross(solid["axis"], solid["position_m"] - solid["pivot_m"])
    chosen = (angle[:, 0] != 0) & (solid["position_m"][:, 1] * side >= 0)
    assert sign * motion[chosen, axis].mean() > 0.01
