"""Surfaces that touch act as one."""

import math
import tomllib

import pytest

from benchmarks import accuracy
from game.aircraft.tunnel import Tunnel
from game.analysis.advice import shape_advice
from game.analysis.report import flight_test
from tests.support import SAMPLES
from tests.support.flying import built, surface

AVL = tomllib.loads((SAMPLES / "lattices" / "avl.toml").read_text("utf-8"))
ELEVATOR = [{"input": "elevator", "flap_fraction": 0.4, "max_deg": 25}]
FUSELAGE = [(2, 0.05, 0.05), (1.2, 0.55, 0.7), (0.2, 0.6, 0.85), (-1, 0.6, 0.65), (-4.8, 0.12, 0.2)]


def glider(*spans_m, body=True):
    """With a wing of one surface for each pair of distances from the middle."""
    wings = [
        surface([(0, at_m, 0, 0.94) for at_m in span_m], mirror=True, zero_lift_aoa_deg=-4)
        for span_m in spans_m
    ]
    tail = surface([(-4.2, 0, -0.1, 0.6), (-4.2, 1.4, -0.1, 0.6)], mirror=True, control=ELEVATOR)
    fin = surface([(-4, 0, -0.1, 1), (-4.3, 0, -1.4, 0.7)])
    stations = [{"center_m": [f, 0, 0.1], "width_m": w, "height_m": h} for f, w, h in FUSELAGE]
    mass = {"mass_kg": 350, "center_m": [-0.3, 0, 0]}
    return built(
        {"mass": mass, "surface": [*wings, tail, fin], "body": [{"stations": stations}] * body}
    )


def figures(aircraft):
    report = flight_test(aircraft)
    return {
        "area_m2": aircraft.reference.area_m2,
        **{name: report.derivatives[name] for name in ("CL_alpha", "Cl_p", "Cm_q")},
        **{
            name: report.performance[name]
            for name in ("best_glide_ratio", "min_sink_m_s", "stall_clean_m_s")
        },
    }


@pytest.mark.parametrize(
    "spans_m",
    [
        [(0, 3.75), (3.75, 7.5)],
        [(3.75, 7.5), (0, 3.75)],
        [(0, 1), (1, 6.5), (7.5, 6.5)],
        [(0, 3.75), (3.76, 7.5)],
        [(0.3, 7.5)],
    ],
)
def test_a_wing_flies_the_same_however_it_is_divided(spans_m):
    divided = glider(*spans_m)
    assert figures(divided) == pytest.approx(figures(glider((0, 7.5))), rel=0.015)
    assert shape_advice(divided) == []


def test_a_real_gap_costs_and_is_pointed_out():
    leaky = glider((0, 3.75), (3.95, 7.7))
    assert figures(leaky)["best_glide_ratio"] < 0.9 * figures(glider((0, 7.5)))["best_glide_ratio"]
    assert "gap of 20 cm between surface 1 and surface 2" in shape_advice(leaky)[0].warning


@pytest.mark.parametrize("layout", AVL)
def test_derivatives_follow_avl(layout):
    missed = {row.figure.strip("`"): row for row in accuracy.layouts()[layout] if not row.met}
    # docs/accuracy.md shows these two.
    assert set(missed) <= ({"Cl_beta", "static_margin"} if layout == "box" else set())
    assert all(abs(row.model - row.published) < 2 * row.or_within for row in missed.values())


@pytest.mark.parametrize("layout", AVL)
def test_induced_drag_follows_avl(layout):
    data = tomllib.loads((SAMPLES / "lattices" / f"{layout}.toml").read_text("utf-8"))
    for each in data["surface"]:
        each["skin_friction"] = 0
    tunnel, alpha_rad = Tunnel(built(data).model, 1.225), math.radians(3)
    forward, _, down = tunnel.loads(30, alpha_rad)[0] / (0.6125 * 30**2 * 14)
    drag = -forward * math.cos(alpha_rad) - down * math.sin(alpha_rad)
    lift = forward * math.sin(alpha_rad) - down * math.cos(alpha_rad)
    assert drag / lift**2 == pytest.approx(AVL[layout]["induced_per_lift_squared"], rel=0.1)
