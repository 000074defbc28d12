import pytest

from game.exchange.balancing import stability_of
from tests.support.avl import design, fin, imported, tailplane, wing
from tests.support.flying import built

POUND_KG, SLUG_KG = 0.45359237, 14.5939


def scaled(by, **header):
    scale = f"SCALE;{by} {by} {by}"
    return design(wing(scale), tailplane(scale), xref=0.5 * by, **header)


def span_m(data):
    return 2 * data["surface"][0]["sections"][-1]["leading_edge_m"][1]


@pytest.mark.parametrize(
    ("text", "options", "expected_m"),
    [
        (scaled(0.2), {}, 2),
        (scaled(10), {}, 2.54),
        (scaled(200), {}, 2),
        (scaled(11, mach=0.78), {}, 33.528),
        (scaled(3.6), {"mass_kg": 1100}, 10.973),
        (scaled(1), {"unit": "ft"}, 3.048),
        ("# Units: ft and lb\n" + scaled(1), {}, 3.048),
        ("# check consistency of area unit and length units in this file\n" + scaled(1), {}, 10),
    ],
)
def test_the_unit_of_length(tmp_path, text, options, expected_m):
    data, said = imported(tmp_path, text, **options)
    assert span_m(data) == pytest.approx(expected_m, rel=1e-3)
    assert f"the span is {expected_m:.3g} m" in said


@pytest.mark.parametrize(
    ("heading", "length_m", "mass_kg"),
    [
        ("Lunit = 0.0254 m\nMunit = 0.001 kg", 0.0254, 0.001),
        ("Lunit = 1.0 ft\nMunit = 1.0 lbm", 0.3048, POUND_KG),
        ("lunit=12in\nMUNIT = 1 slug ! as weighed", 0.3048, SLUG_KG),
        ("Lunit = 0.3048\nMunit = 1.0 kg\ng = 32.17", 0.3048, 1),
        ("#  Units: slugs, feet", 0.3048, SLUG_KG),
        ("", 1, 1),
    ],
)
def test_a_mass_files_units_size_both_files(tmp_path, heading, length_m, mass_kg):
    data, _ = imported(tmp_path, scaled(1), {"TEST.MASS": f"{heading}\n400 .5 0 .2\n"})
    assert span_m(data) == pytest.approx(10 * length_m, rel=1e-3)
    assert data["mass"]["mass_kg"] == pytest.approx(400 * mass_kg, rel=1e-4)
    assert data["mass"]["center_m"] == pytest.approx(
        [-0.5 * length_m, 0, -0.2 * length_m], abs=1e-3
    )
    assert "inertia_kg_m2" not in data["mass"]  # a point has none


ROWS = """Lunit = 1 m
Munit = 1 kg
* 2 1 1 1 10
50 0 3 0 1 2 3  ! right
50 0 -3 0 1 2 3
* 1
+ 0 1
100 2 0 1 0 0 0 0 5
100 -2 0 -1
"""


def test_inertias_are_moved_to_the_center_of_mass(tmp_path):
    mass = imported(tmp_path, scaled(1), {"test.mass": ROWS})[0]["mass"]
    assert (mass["mass_kg"], mass["center_m"]) == (400, [-0.5, 0, 0])
    xx, yy, zz = 200 * 9, 200 * 0.5**2 + 100 * 2.5**2 + 100 * 1.5**2, 200  # ∫y², ∫x² and ∫z²
    assert mass["inertia_kg_m2"] == {
        "xx": xx + zz + 20,
        "yy": yy + zz + 4,
        "zz": xx + yy + 6,
        "xz": 100 * 2.5 + 100 * 1.5 + 5,  # aft and up, so forward and down too
    }
    heavier = imported(tmp_path, scaled(1), mass_kg=800)[0]["mass"]
    assert heavier["center_m"] == mass["center_m"]
    assert heavier["inertia_kg_m2"]["xx"] == 2 * mass["inertia_kg_m2"]["xx"]


@pytest.mark.parametrize("xref", [0, -3, 5])
def test_a_moment_center_that_is_no_center_of_mass_is_replaced(tmp_path, xref):
    data, said = imported(tmp_path, design(wing(), tailplane(), fin(), xref=xref))
    assert 0.07 < stability_of(built(data)).margin < 0.26
    assert "Xref, since the static margin about that is" in said


def test_an_unstable_design_stays_as_it_is_and_is_called_so(tmp_path):
    data, said = imported(tmp_path, design(wing(), tailplane(), fin(), xref=0.95))
    assert data["mass"]["center_m"] == [-0.95, 0, 0]
    assert "so it is unstable" in said
