import numpy as np
import pytest

from game.aircraft.tunnel import Tunnel
from tests.support.flying import built, shipped, surface


def controls(*inputs):
    return [{"input": name} for name in inputs]


WING = surface([(0.3, 0, 0, 1), (0.3, 4, 0, 1)], mirror=True, control=controls("aileron"))
FIN = [(-3, 0, 0, 0.8), (-3.2, 0, -1, 0.5)]
LAYOUTS = {
    "canard": [
        WING,
        surface([(3, 0, 0, 0.4), (3, 1, 0, 0.4)], mirror=True, control=controls("elevator")),
        surface(FIN, control=controls("rudder")),
    ],
    "v-tail": [
        WING,
        surface(
            [(-3, 0, 0, 0.7), (-3, 1, -0.8, 0.5)],
            mirror=True,
            control=controls("elevator", "rudder"),
        ),
    ],
    "elevons and winglets": [
        surface(
            [(1, 0, 0, 1.5), (-1, 4, 0, 0.7)], mirror=True, control=controls("elevator", "aileron")
        ),
        surface([(-1, 4, 0, 0.7), (-1.3, 4, -1, 0.4)], mirror=True, control=controls("rudder")),
    ],
    "drawn to the left, and tip first": [
        surface([(0.3, 0, 0, 1), (0.3, -4, 0, 1)], mirror=True, control=controls("aileron")),
        surface(
            [(-3, 1, 0, 0.5), (-3, -1, 0, 0.5)], control=[{"input": "elevator", "flap_fraction": 1}]
        ),
        surface(FIN[::-1], control=controls("rudder")),
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_loader_finds_every_sign(layout):
    tunnel = Tunnel(built({"mass": {"mass_kg": 300}, "surface": LAYOUTS[layout]}).model, 1.225)
    for axis, name in enumerate(("aileron", "elevator", "rudder")):
        change_nm = tunnel.loads(30, **{name: 0.5})[1] - tunnel.loads(30)[1]
        assert change_nm[axis] > 20, name


def test_ailerons_go_up_further_than_down():
    tunnel = Tunnel(shipped("trainer").model, 1.225)
    tunnel.loads(30, aileron=1)
    moved_deg = np.degrees(tunnel.state.panels_rad)
    assert sorted(moved_deg[moved_deg != 0]) == pytest.approx([-20, 15])


def test_estimated_inertia_is_near_the_published_estimate():
    data = shipped("trainer").file.model_dump(exclude_unset=True)
    del data["mass"]["inertia_kg_m2"]
    estimate = np.diag(built(data).model.balance[0]["inertia_kg_m2"])
    assert estimate == pytest.approx([1285, 1825, 2667], rel=0.5)
