"""What twist and camber do in a sideslip."""

import math

import pytest

from game.analysis.balance import Airframe, Condition
from game.analysis.derivatives import measure_derivatives
from tests.support.flying import built


def cl_beta(tip_m, tip_chord_m, alpha_deg, twist_deg=0.0, **keys):
    sections = [
        {"leading_edge_m": [0, 0, 0], "chord_m": 1.0, "twist_deg": twist_deg},
        {"leading_edge_m": tip_m, "chord_m": tip_chord_m, "twist_deg": twist_deg},
    ]
    wing = {"mirror": True, "sections": sections, **keys}
    aircraft = built({"mass": {"mass_kg": 200}, "surface": [wing]})
    at = Condition(30.0, math.radians(alpha_deg))
    return measure_derivatives(Airframe(aircraft, 0), at)["Cl_beta"]


def test_a_swept_wing_rolls_the_same_in_a_file_that_draws_it_tilted():
    tilt_rad = math.radians(4)
    tilted_m = [-2 * math.cos(tilt_rad), 4, 2 * math.sin(tilt_rad)]
    flat = cl_beta([-2, 4, 0], 1.0, 4)
    assert flat < -0.02
    assert cl_beta(tilted_m, 1.0, 0, twist_deg=4) == pytest.approx(flat, rel=0.1)


def test_camber_acts_as_anhedral_on_a_tapered_wing_but_not_on_a_plank():
    assert cl_beta([0, 4, 0], 1.0, 0, airfoil="NACA 6412") == pytest.approx(0, abs=1e-3)
    assert cl_beta([-0.15, 4, 0], 0.4, 0, airfoil="NACA 6412") > 0.01
